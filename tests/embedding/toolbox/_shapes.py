import abc
import enum
from collections.abc import Iterable


class Color(enum.Enum):
    DARK_RED = "r"
    GREEN = "g"

    def other(self) -> "Color":
        return Color.GREEN if self is Color.DARK_RED else Color.DARK_RED


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self) -> float: ...

    def describe(self) -> str:
        return f"area {self.area()}"


class Circle(Shape):
    def __init__(self, radius: float):
        self.radius = radius

    def area(self) -> float:
        return 3 * self.radius**2

    def grown(self) -> "Circle":
        return Ring(self.radius + 1)


class Ring(Circle):
    def area(self) -> float:
        return 1.0


class Square(Shape):
    def area(self) -> float:
        return 4


def total_area(shapes: Iterable[Shape]) -> str:
    return ", ".join(each.describe() for each in shapes)
