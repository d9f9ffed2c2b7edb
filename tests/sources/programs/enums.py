"""Enumerations and generic classes, used busily and then changed."""

import enum
from enum import Enum, Flag, IntEnum, auto
from typing import Generic, TypeVar, cast

T = TypeVar("T")


class Color(Enum):
    RED = 1
    GREEN = 2
    BLUE = auto()
    CRIMSON = 1

    def is_warm(self):
        return self is Color.RED


class Level(IntEnum):
    LOW = 10
    HIGH = 20


class Step(enum.Enum):
    UP = (0, 1)
    RIGHT = (1, 0)

    def __init__(self, dx, dy):
        self.dx = dx


class Word(enum.StrEnum):
    YES = "yes"
    NO = "no"


class Access(Flag):
    READ = auto()
    WRITE = auto()


class Stack(Generic[T]):
    def __init__(self):
        self.items = []


class Counts(Stack[int]):
    def total(self):
        return sum(self.items)


def members(count):
    total, color = 0, Color.RED
    for _ in range(count):
        color = Color.GREEN if color == Color.RED else Color.RED
        total += color.value + len(color.name) + color.is_warm() + (color != Color.BLUE)
    return total


def lookups(count):
    total = 0
    for index in range(count):
        total += Color(index % 3 + 1).value + Color["BLUE"].value
        for each in Color:
            total += each.value
    return total


def mixed(count):
    total = 0
    for index in range(count):
        total += Level.HIGH + (index < Level.LOW) + Step.UP.value[1] + Step.RIGHT.dx
        total += (Word.YES == "yes") + len(Word.NO.value)
    return total


def generic(count):
    counts = Counts()
    for index in range(count):
        counts.items.append(cast(int, index))
    return counts.total()


def changed():
    changes = {"_value_": "one", "is_warm": lambda self: 7, "__call__": lambda cls, value: "called"}
    for owner, name in zip([Color.RED, Color, type(Color)], changes, strict=True):
        setattr(owner, name, changes[name])
    return Color.RED.value, Color.GREEN.is_warm(), Color(1)


print(members(1000), lookups(1000), mixed(1000), generic(1000))
print(list(Color), Color.CRIMSON, vars(Level.LOW), vars(Step.UP), {Word.NO: 1}["no"])
print(Access.READ | Access.WRITE, Access.READ in ~Access.WRITE, Counts.__orig_bases__)
try:
    Color(9)
except ValueError as error:
    print(error)
print(changed())
