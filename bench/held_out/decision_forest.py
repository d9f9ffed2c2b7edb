"""Predict which subscribers will leave. A forest of decision trees is grown on resampled
rows, each split chosen by Gini impurity among a few random columns, and is scored on rows
that it has not seen, with a confusion matrix and the importance of each column."""

import math
import sys
import time

SIZE = 2600

COLUMNS = ["months", "fee", "calls", "outages", "usage", "discount"]
TREES = 12
DEEPEST = 7
SMALLEST = 8


class Random:
    def __init__(self, seed):
        self.state = seed

    def below(self, limit):
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def random(self):
        return self.below(1000000) / 1000000

    def sample(self, items, count):
        pool = list(items)
        return [pool.pop(self.below(len(pool))) for _ in range(count)]


class Leaf:
    def __init__(self, rows):
        self.share = sum(left for _, left in rows) / len(rows)

    def predict(self, features):
        return self.share

    def size(self):
        return 1


class Split:
    def __init__(self, column, threshold, low, high):
        self.column = column
        self.threshold = threshold
        self.low = low
        self.high = high

    def predict(self, features):
        branch = self.low if features[self.column] <= self.threshold else self.high
        return branch.predict(features)

    def size(self):
        return 1 + self.low.size() + self.high.size()


def impurity(positives, count):
    share = positives / count
    return 2 * share * (1 - share) * count


def best_threshold(rows, column):
    ordered = sorted(rows, key=lambda row: row[0][column])
    total = sum(left for _, left in ordered)
    whole = impurity(total, len(ordered))
    best_gain, best = 0.0, None
    positives = 0
    for count, ((features, left), (following, _)) in enumerate(zip(ordered, ordered[1:]), 1):
        positives += left
        if features[column] == following[column]:
            continue
        gain = whole - impurity(positives, count) - impurity(total - positives, len(ordered) - count)
        if gain > best_gain:
            best_gain, best = gain, (features[column] + following[column]) / 2
    return best_gain, best


class Forest:
    def __init__(self, rng):
        self.rng = rng
        self.trees = []
        self.importance = [0.0] * len(COLUMNS)

    def fit(self, rows):
        for _ in range(TREES):
            resampled = [rows[self.rng.below(len(rows))] for _ in rows]
            self.trees.append(self.grow(resampled, depth=0))
        return self

    def grow(self, rows, depth):
        if depth == DEEPEST or len(rows) < SMALLEST:
            return Leaf(rows)
        options = [(*best_threshold(rows, column), column)
                   for column in self.rng.sample(range(len(COLUMNS)), 3)]
        gain, threshold, column = max(options, key=lambda option: option[0])
        if threshold is None:
            return Leaf(rows)
        self.importance[column] += gain
        low = [row for row in rows if row[0][column] <= threshold]
        high = [row for row in rows if row[0][column] > threshold]
        return Split(column, threshold, self.grow(low, depth + 1), self.grow(high, depth + 1))

    def predict(self, features):
        return sum(tree.predict(features) for tree in self.trees) / len(self.trees)


def make_subscriber(rng):
    months, fee = 1 + rng.below(72), round(15 + 80 * rng.random(), 2)
    calls, outages = rng.below(9), rng.below(5)
    usage, discount = 40 * rng.random() ** 2, 5 * rng.below(4)
    odds = 0.04 * (fee - discount) - 0.06 * months + 0.15 * calls * outages - 0.05 * usage
    return [months, fee, calls, outages, usage, discount], rng.random() < 1 / (1 + math.exp(-odds))


def run(n):
    rng = Random(2001)
    forest = Forest(rng).fit([make_subscriber(rng) for _ in range(n)])
    confusion = [[0, 0], [0, 0]]
    loss = 0.0
    for _ in range(n):
        features, left = make_subscriber(rng)
        chance = min(max(forest.predict(features), 0.01), 0.99)
        confusion[left][chance > 0.5] += 1
        loss -= math.log(chance if left else 1 - chance)
    ranked = [name for _, name in sorted(zip(forest.importance, COLUMNS), reverse=True)]
    nodes = sum(tree.size() for tree in forest.trees)
    return f"nodes={nodes} confusion={confusion} loss={loss / n:.4f} importance={','.join(ranked)}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
