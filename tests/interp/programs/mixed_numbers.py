"""Fields, items and variables that hold an int at times and a float at others."""

NUMBERS = [0, -0.0, 3, -2.5, 2**53, 2**53 + 1, -(2**62), 1e300, float("inf")]


class Point:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def results(self):
        x, y = self.x, self.y
        return x + y, x - y, x * y, x / (y or 1), x * 2, x + 0.5, x < y, x == y, min(x, y)


def powers(base):
    return base**1.5, base**-1.5, base**-0.5, base**3, base**-2, base**-3


for first in NUMBERS:
    for second in NUMBERS:
        point = Point(1, 0.5)
        point.x, point.y = first, second
        print(point.x, point.y, point.results())

for base in (0.25, 1.0, 4.0, 16.0, 2.0**300, 2.0**-300):
    print(powers(base))
print([[f"{each:.14e}" for each in powers(0.37 * index)] for index in range(1, 9)])

counts = {(-1, 0): "a", (-2, 0): "b", (1.0, "x"): "c", ((1, 2), 3): "d"}
inner = (1, 2)
for index in range(-3, 3):
    print(counts.get((index, 0)), (index, "x") in counts, (inner, index + 1) in counts)
    print((index, 0) in {(-1, 0), (0.0, 0)}, {"a": 1, "b": 2, "ab"[index % 2]: 3})
