"""What the host calls in the table of embedding."""

from collections.abc import Callable


def scale(value: float, factor: float) -> float:
    return value * factor + 1.0


def greet(name: str) -> str:
    return "hello " + name


class Tally:
    def __init__(self) -> None:
        self.count: int = 0

    def add(self, amount: int) -> int:
        self.count += amount
        return self.count


def total(values: list[float]) -> float:
    return sum(values)


def apply(function: Callable[[float], float], value: float) -> float:
    return function(value)


def work(turns: int) -> int:
    state = 1
    for _ in range(turns):
        state = (state * 48271) % 2147483647
    return state
