"""Keep account balances in a small transactional store. Keys live in a B+ tree with linked
leaves, transfers run in transactions that roll back from an undo log when an account would
be overdrawn or is missing, and audits scan ranges of keys."""

import sys
import time

SIZE = 70000

ORDER = 16
BRANCHES = 40


class Random:
    def __init__(self, seed):
        self.state = seed

    def below(self, limit):
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


class Overdrawn(Exception):
    pass


def position_after(keys, key):
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) // 2
        if key < keys[middle]:
            high = middle
        else:
            low = middle + 1
    return low


class Leaf:
    def __init__(self, keys, values, following=None):
        self.keys = keys
        self.values = values
        self.following = following

    def leaf_for(self, key):
        return self

    def insert(self, key, value):
        """Return the first key and the node that were split off, if any."""
        index = position_after(self.keys, key)
        if index and self.keys[index - 1] == key:
            self.values[index - 1] = value
            return None
        self.keys.insert(index, key)
        self.values.insert(index, value)
        if len(self.keys) <= ORDER:
            return None
        half = ORDER // 2
        self.following = Leaf(self.keys[half:], self.values[half:], self.following)
        del self.keys[half:], self.values[half:]
        return self.following.keys[0], self.following


class Inner:
    def __init__(self, keys, children):
        self.keys = keys
        self.children = children

    def leaf_for(self, key):
        return self.children[position_after(self.keys, key)].leaf_for(key)

    def insert(self, key, value):
        index = position_after(self.keys, key)
        split = self.children[index].insert(key, value)
        if split is None:
            return None
        self.keys.insert(index, split[0])
        self.children.insert(index + 1, split[1])
        if len(self.keys) <= ORDER:
            return None
        half = ORDER // 2
        middle, right = self.keys[half], Inner(self.keys[half + 1:], self.children[half + 1:])
        self.keys, self.children = self.keys[:half], self.children[:half + 1]
        return middle, right


class Tree:
    def __init__(self):
        self.root = Leaf([], [])

    def __getitem__(self, key):
        leaf = self.root.leaf_for(key)
        index = position_after(leaf.keys, key) - 1
        if index < 0 or leaf.keys[index] != key:
            raise KeyError(key)
        return leaf.values[index]

    def __setitem__(self, key, value):
        split = self.root.insert(key, value)
        if split:
            self.root = Inner([split[0]], [self.root, split[1]])

    def between(self, low, high):
        leaf = self.root.leaf_for(low)
        while leaf:
            for key, value in zip(leaf.keys, leaf.values):
                if key >= high:
                    return
                if key >= low:
                    yield key, value
            leaf = leaf.following


class Transaction:
    def __init__(self, tree):
        self.tree = tree
        self.undo = []

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        while kind and self.undo:
            key, value = self.undo.pop()
            self.tree[key] = value

    def adjust(self, key, amount):
        balance = self.tree[key]
        if balance + amount < 0:
            raise Overdrawn(key)
        self.undo.append((key, balance))
        self.tree[key] = balance + amount


def run(n):
    rng = Random(1494)
    tree = Tree()
    accounts = []
    outcomes = {"done": 0, "Overdrawn": 0, "KeyError": 0}
    audited = 0
    for step in range(n):
        if step % 4 == 0:
            accounts.append((rng.below(BRANCHES), rng.below(1000000)))
            tree[accounts[-1]] = 100 * rng.below(500)
        elif step % 199 == 0:
            branch = rng.below(BRANCHES)
            audited += sum(balance for _, balance in tree.between((branch, 0), (branch + 1, 0)))
        else:
            payer = accounts[rng.below(len(accounts))] if rng.below(30) else (BRANCHES, step)
            amount = rng.below(12000)
            try:
                with Transaction(tree) as transaction:
                    transaction.adjust(accounts[rng.below(len(accounts))], amount)
                    transaction.adjust(payer, -amount)
                outcomes["done"] += 1
            except (Overdrawn, KeyError) as error:
                outcomes[type(error).__name__] += 1
    richest = max(tree.between((0, 0), (BRANCHES, 0)), key=lambda entry: entry[1])
    return f"outcomes={outcomes} audited={audited} richest={richest}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
