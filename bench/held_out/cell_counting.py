"""Count and measure cells in microscope pictures. Each noisy picture is cleaned with a
median filter and a blur, cut at Otsu's threshold, and labelled with a union-find; the
regions are then measured by area, centre and convex hull."""

import sys
import time

SIZE = 10

WIDTH, HEIGHT = 160, 120
BLUR = [[1, 2, 1], [2, 4, 2], [1, 2, 1]]


class Random:
    def __init__(self, seed):
        self.state = seed

    def below(self, limit):
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


class Picture:
    def __init__(self, rows):
        self.rows = rows
        self.height = len(rows)
        self.width = len(rows[0])

    def at(self, x, y):
        return self.rows[min(max(y, 0), self.height - 1)][min(max(x, 0), self.width - 1)]

    def median(self):
        rows = [self.rows[0]]
        for above, row, below in zip(self.rows, self.rows[1:], self.rows[2:]):
            middle = [sorted(above[x:x + 3] + row[x:x + 3] + below[x:x + 3])[4]
                      for x in range(self.width - 2)]
            rows.append([row[0], *middle, row[-1]])
        return Picture(rows + [self.rows[-1]])

    def convolve(self, kernel):
        weight = sum(map(sum, kernel))
        rows = [[0] * self.width for _ in range(self.height)]
        for y in range(self.height):
            inside = 0 < y < self.height - 1
            for x in range(self.width):
                if not (inside and 0 < x < self.width - 1):
                    rows[y][x] = self.at(x, y)
                    continue
                total = 0
                for dy in range(3):
                    for dx in range(3):
                        total += kernel[dy][dx] * self.rows[y + dy - 1][x + dx - 1]
                rows[y][x] = total // weight
        return Picture(rows)

    def threshold(self):
        histogram = [0] * 256
        for row in self.rows:
            for value in row:
                histogram[value] += 1
        count = self.width * self.height
        total = sum(level * times for level, times in enumerate(histogram))
        best = best_spread = dark = dark_total = 0
        for level, times in enumerate(histogram):
            dark += times
            dark_total += level * times
            if 0 < dark < count:
                gap = dark_total / dark - (total - dark_total) / (count - dark)
                spread = dark * (count - dark) * gap * gap
                if spread > best_spread:
                    best, best_spread = level, spread
        return best


class Groups:
    def __init__(self):
        self.parents = {}

    def find(self, item):
        root = self.parents.setdefault(item, item)
        while root != self.parents[root]:
            root = self.parents[root]
        self.parents[item] = root
        return root

    def join(self, first, second):
        self.parents[self.find(first)] = self.find(second)


def regions(picture, level):
    groups = Groups()
    for y, row in enumerate(picture.rows):
        for x, value in enumerate(row):
            if value > level:
                groups.find((x, y))
                for neighbour in ((x - 1, y), (x, y - 1)):
                    if neighbour in groups.parents:
                        groups.join((x, y), neighbour)
    found = {}
    for point in list(groups.parents):
        found.setdefault(groups.find(point), []).append(point)
    return [points for points in found.values() if len(points) >= 12]


def half_hull(points):
    hull = []
    for x, y in points:
        while len(hull) > 1:
            (ax, ay), (bx, by) = hull[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            hull.pop()
        hull.append((x, y))
    return hull[:-1]


def hull_area(points):
    ordered = sorted(points)
    hull = half_hull(ordered) + half_hull(reversed(ordered))
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in zip(hull, hull[1:] + hull[:1])) / 2


def photograph(rng):
    rows = [[30 + rng.below(40) for _ in range(WIDTH)] for _ in range(HEIGHT)]
    for _ in range(30):
        cx, cy, radius = rng.below(WIDTH), rng.below(HEIGHT), 3 + rng.below(6)
        for y in range(max(0, cy - radius), min(HEIGHT, cy + radius + 1)):
            for x in range(max(0, cx - radius), min(WIDTH, cx + radius + 1)):
                if (x - cx) ** 2 + (y - cy) ** 2 <= radius ** 2:
                    rows[y][x] = 150 + rng.below(80)
    for _ in range(300):
        rows[rng.below(HEIGHT)][rng.below(WIDTH)] = 255 * rng.below(2)
    return Picture(rows)


def run(n):
    rng = Random(1665)
    cells = clumps = area = 0
    drift = 0.0
    for _ in range(n):
        picture = photograph(rng).median().convolve(BLUR)
        for points in regions(picture, picture.threshold()):
            cells += 1
            area += len(points)
            clumps += hull_area(points) > len(points)
            drift += sum(x for x, _ in points) / len(points) - WIDTH / 2
    return f"cells={cells} clumps={clumps} mean_area={area / cells:.2f} drift={drift / cells:.3f}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
