"""Calls small methods of many objects, each of which needs a guard on its class."""

import sys
import time


class Square:
    def __init__(self, side):
        self.side = side

    def area(self):
        return self.side * self.side


class Rectangle:
    def __init__(self, width, height):
        self.width = width
        self.height = height

    def area(self):
        return self.width * self.height


def count_larger(shapes):
    count = 0
    for first in shapes:
        for second in shapes:
            if first.area() > second.area():
                count += 1
    return count


def main(size, repeats):
    shapes = [Square(n * 0.5) if n % 2 else Rectangle(n * 0.25, n + 1.0) for n in range(size)]
    for _ in range(repeats):
        start = time.perf_counter()
        result = count_larger(shapes)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)


main(int(sys.argv[1]), int(sys.argv[2]))
