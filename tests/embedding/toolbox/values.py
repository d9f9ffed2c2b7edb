from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from twinpath import BigInt

limit: int = 3
_kept: dict[str, list[int]] = {"a": [1]}


class Point(NamedTuple):
    x: int
    y: int = 0


class Bag:
    def __init__(self, *words: str):
        self.words: list[str] = list(words)
        self.tags: set[str] = set()

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def to_string(self):
        return f"{len(self.words)} {sorted(self.tags)} {limit}"


def echo(value):
    return value


def shout(text: str, times: int = 2, *, end: str | None = None) -> str:
    return text.upper() * times + f"{len(text)}{end}"


def reverse(data: bytes) -> bytes:
    return data[::-1]


def squares(count: int) -> list[BigInt]:
    return [1 << 64 * each for each in range(count)]


def half(value: float | None) -> float | None:
    return None if value is None else value / 2


def later(moment: datetime, by: timedelta) -> datetime:
    return moment + by


def grow(rows: list[list[int]], counts: dict[str, int], seen: set[int]) -> list[int]:
    rows[0].append(9)
    rows.reverse()
    counts["rows"] = len(rows)
    seen.discard(1)
    return rows[-1]


def rescale(values: list[float], factors: Sequence[int]) -> float:
    values[-1] *= factors[-1]
    values.append(-0.0)
    return sum(values)


def kept() -> dict[str, list[int]]:
    return _kept


def adder(amount: int) -> Callable[[int], int]:
    return lambda value: value + amount


def fold(combine: Callable[[str, int, bool], str]) -> str:
    return combine(combine("", 1, True), 2, False)


def default(switch: bool) -> int:
    return "wrong" if switch else 0


def use_object(builder):
    for each in ("a", 1, 2.5):
        getattr(builder, "append" if hasattr(builder, "append") else "Append")(each)
    return str(builder)
