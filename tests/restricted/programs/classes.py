"""Inheritance, dispatch, narrowing, prebuilt objects and the context."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar, Final, Generic, TypeVar

from support.output import say

from translator.restricted.arrays import Array, array_of, nullable_array
from translator.restricted.context import Context, current
from translator.restricted.hints import baked, not_none

T = TypeVar("T")


class Counters(Context):
    shapes: int
    log: list[str]

    def __init__(self) -> None:
        self.shapes = 0
        self.log = []


class Shape:
    __slots__ = ("name",)
    DIMENSIONS: ClassVar[int] = 2
    name: Final[str]

    def __init__(self, name: str) -> None:
        self.name = name

    def area(self) -> int:
        raise NotImplementedError

    def grown(self) -> Shape:
        return self

    def describe(self) -> str:
        return f"{self.name} of {self.area()}"

    @staticmethod
    def register(shape: Shape) -> Shape:
        current(Counters).shapes += 1
        current(Counters).log.append(shape.name)
        return shape


class Rectangle(Shape):
    width: int
    height: int

    def __init__(self, width: int, height: int = 1, name: str = "rectangle") -> None:
        super().__init__(name)
        self.width = width
        self.height = height

    def area(self) -> int:
        return self.width * self.height

    def grown(self) -> Rectangle:
        return Rectangle(self.width + 1, self.height + 1)

    @property
    def perimeter(self) -> int:
        return 2 * (self.width + self.height)


class Square(Rectangle):
    def __init__(self, side: int) -> None:
        Rectangle.__init__(self, side, side, name="square")

    def describe(self) -> str:
        return "a " + super().describe()


class Strip(Rectangle):
    pass


class Circle(Shape):
    radius: int = 10

    def area(self) -> int:
        return 3 * self.radius * self.radius


class Node:
    shape: Shape
    next: Node | None
    measure: Callable[[Shape], int]

    def __init__(self, shape: Shape, next: Node | None) -> None:
        self.shape = shape
        self.next = next
        self.measure = width_of


class Box(Generic[T]):
    content: T

    def __init__(self, content: T) -> None:
        self.content = content

    def swap(self, content: T) -> T:
        old, self.content = self.content, content
        return old


def width_of(shape: Shape) -> int:
    if isinstance(shape, Circle):
        return 2 * shape.radius
    if not isinstance(shape, (Square, Strip)):
        return -1
    return shape.width


def same_width(a: Shape, b: Shape | None) -> bool:
    return isinstance(a, Rectangle) and isinstance(b, Rectangle) and a.width == b.width


def height_of(node: Node) -> int:
    assert node.next is not None and isinstance(node.shape, Rectangle)
    return node.shape.height


UNIT = Square(1)
RING = Node(UNIT, Node(Circle("circle"), None))
not_none(RING.next).next = RING


@baked
def squares() -> Array[int]:
    return array_of(int, [n * n for n in range(10)])


@baked
def alphabet() -> str:
    return "".join(map(chr, range(97, 123)))


@baked
def strips() -> Array[Shape]:
    return array_of(Shape, [Strip(n) for n in range(3)])


@baked
def favourite() -> Shape:
    return Square(9)


def main(argv: Array[str]) -> int:
    shapes = array_of(Shape, [Rectangle(2, height=3), Square(4), Circle("disc"), Strip(4), UNIT])
    chain = None
    for shape in shapes:
        chain = Node(Shape.register(shape), chain)
        say(f"{shape.describe()} {width_of(shape)} {shape.grown().area()} {shape is UNIT}")
    largest = None
    while chain:
        if largest is None or chain.shape.area() > largest.area():
            largest = chain.shape
        chain = chain.next
    say(not_none(largest).name)
    say(f"{same_width(shapes[1], shapes[3])} {same_width(UNIT, None)} {UNIT.grown().perimeter}")
    node = RING
    for _ in range(3):
        say(f"{node.shape.name} {node.measure(node.shape)}")
        node = not_none(node.next)
    slots = nullable_array(Shape, Shape.DIMENSIONS)
    slots[1] = strips()[2]
    say(f"{slots[0] is None} {not_none(slots[1]).area()} {height_of(RING)}")
    say(f"{squares()[7]} {alphabet()[3:6]} {current(Counters).shapes}")
    say(",".join(current(Counters).log))
    chosen = favourite()
    if isinstance(chosen, Rectangle):
        say(str(chosen.width))
    number, text = Box[int](1), Box[str]("one")
    say(f"{number.swap(2)} {number.content} {text.swap('two')} {text.content}")
    return 0
