"""Dataclasses of every sort, used busily."""

from __future__ import annotations

import dataclasses
from dataclasses import KW_ONLY, InitVar, dataclass, field
from typing import ClassVar

NAMES = [f"n{index}" for index in range(3)]


@dataclass(order=True)
class Point:
    x: int
    y: float = -0.5
    made: ClassVar[int] = 0
    tags: list = field(default_factory=list, compare=False)
    note: str = field(default="none", repr=False)


@dataclass(order=True)
class Solid(Point):
    _: KW_ONLY
    z: int = 3
    scale: InitVar[int] = 1

    def __post_init__(self, scale):
        self.z *= scale


@dataclass(frozen=True, slots=True)
class Key:
    row: int
    name: str = "key"


@dataclass(slots=True)
class Tally:
    count: int = 0
    seen: dict = field(default_factory=dict)

    def add(self, key):
        self.count += 1
        self.seen[key] = self.count


def plain(count):
    total = 0.0
    for index in range(count):
        point, other = Point(index), Point(x=5, y=1.5)
        point.tags.append(index)
        total += point.x * point.y + len(point.tags) + len(point.note)
        total += (point < other) + (point == other) + (point >= other)
    return total


def inherited(count):
    total = 0
    for index in range(count):
        solid = Solid(index, 2.0, scale=2)
        total += solid.z + solid.x + (solid > Solid(7, z=1))
    return total


def slotted(count):
    tally = Tally()
    for index in range(count):
        key = Key(index % 10, NAMES[index % 3])
        tally.add(key)
        tally.count += key.row + (key == Key(1))
    return tally.count, len(tally.seen)


def local(count):
    @dataclass
    class Pair:
        left: int
        right: int

    return sum([Pair(index, 2).left * Pair(1, index).right for index in range(count)])


def unforeseen(is_frozen):
    @dataclass(frozen=is_frozen)
    class Cell:
        value: int

    return Cell(1), Cell(1) == Cell(1), Cell.__hash__ is None


print(plain(1000), inherited(1000), slotted(1000), local(1000), unforeseen(True), unforeseen(False))
print(Solid(1), Key(2), Tally(), dataclasses.replace(Key(1), name="b"), vars(Point("x", None)))
print(Solid.__init__.__annotations__, Solid.__init__.__kwdefaults__, Key.__eq__.__qualname__)
print(Point.__doc__, Key.__slots__)
for action in (Point, lambda: Point(1) < Solid(1), lambda: setattr(Key(1), "row", 2)):
    try:
        action()
    except (TypeError, AttributeError) as error:
        print(repr(error))
