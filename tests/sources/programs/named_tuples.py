"""Named tuples, used busily and then changed."""

import collections
from collections import namedtuple
from typing import NamedTuple

Point = namedtuple("Point", "x, y", defaults=[-1.5])
Renamed = namedtuple("Renamed", "x x", rename=True)


class Edge(NamedTuple):
    source: int
    target: str
    weight: float = 0.5

    def doubled(self):
        return self.weight * 2


class Span(collections.namedtuple("Span", ["start", "stop"])):
    def length(self):
        return self.stop - self.start


def called(count):
    total = 0.0
    for index in range(count):
        point = Point(index)
        x, y = Point(y=2.0, x=1)
        total += point.x * point.y + point[0] + x * y
    return total


def declared(count):
    total = 0.0
    for edge in [Edge(index, "far") for index in range(count)]:
        total += edge.source + len(edge.target) + edge.doubled()
    return total


def derived(count):
    total = 0
    for index in range(count):
        total += Span(1, index).length()
    return total


print(called(1000), declared(1000), derived(1000), Renamed(1, 2), Span(1, 2), Edge._field_defaults)
print(Point(1)._replace(y=3), Edge._make([1, "a", 2.0])._asdict(), {Point(1, 2): 3}[1, 2])
print(Point.__new__.__defaults__, Span.__new__.__defaults__, Edge.__new__.__qualname__)
try:
    Edge(1)
except TypeError as error:
    print(error)
swapped = {"x": Point.y, "y": Point.x}
for name, getter in swapped.items():
    setattr(Point, name, getter)
print([Point(index, 7).x for index in range(3)])
