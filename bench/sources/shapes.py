"""Calls a small method on objects of many classes, each of which is guarded unless it is sealed."""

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


class Triangle(Rectangle):
    def area(self):
        return self.width * self.height / 2


class Ellipse(Rectangle):
    def area(self):
        return self.width * self.height * 0.785


class Circle(Square):
    def area(self):
        return self.side * self.side * 0.785


def make_shape(n):
    if n % 500 < 200:
        return Square(n * 0.5) if n % 500 < 100 else Circle(n * 0.5)
    if n % 500 < 400:
        return Rectangle(n * 0.25, n + 1.0) if n % 500 < 300 else Ellipse(n * 0.25, n + 1.0)
    return Triangle(n * 0.5, n + 1.0)


def count_larger(shapes):
    count = 0
    for first in shapes:
        for second in shapes:
            if first.area() > second.area():
                count += 1
    return count


def main(size, repeats):
    shapes = [make_shape(n) for n in range(size)]
    for _ in range(repeats):
        start = time.perf_counter()
        result = count_larger(shapes)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)


main(int(sys.argv[1]), int(sys.argv[2]))
