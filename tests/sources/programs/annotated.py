"""Every value passes through `hidden`, so that only the annotations say what it is."""

from __future__ import annotations

import sys


def hidden(value):
    setattr(sys, name := "held" * len(sys.argv), value)
    return getattr(sys, name)


class Shape:
    weight: float

    def __init__(self, weight, name):
        self.weight = weight
        self.name: str = name


class Circle(Shape):
    pass


class Record:
    count: int
    ratio: float

    def __init__(self, **values):
        for name, value in values.items():
            setattr(self, name, value)


Row = list[float]
limit: int = hidden(7)


def scalars(a: int, b: "float", c: str | None, *rest: bool) -> int:
    doubled = a * 2 + limit
    half = b / 2
    return hidden(doubled + int(half) + len(c or "") + len(rest))


def containers(row: Row, counts: dict[str, int], pair: tuple[int, str], grid: list[list[int]]):
    first = row[0]
    count = counts["a"]
    number, text = pair
    cell = grid[0][1]
    return first, count, number, text, cell


def spelled(a: Optional[int], b: typing.Union[int, str], c: List[bytes], d: Sequence[int]):
    return a, b, c[0], d[0]


def objects(shape: Shape, record: Record):
    weight = shape.weight
    name = shape.name
    ratio = record.ratio * record.count
    return weight, name, ratio


def variables():
    level: float = hidden(2.5)
    shared: int = hidden(3)
    items: list[float] = []
    items.append(hidden(0.5))
    last = items[-1]
    return level, last, (lambda: shared + 1)()


def numbers() -> Iterator[int]:
    yield hidden(4)


def not_understood(a: 1 / 0, b: "][", c: Missing[int], d: int | Missing, e: list[int, int]):
    return a, b, c, d, e


def main(lie):
    total = scalars(hidden(lie or 1), hidden(lie or 3.0), hidden(None), hidden(lie or True))
    print(total)
    row, counts = [lie or 1.5], {"a": lie or 2}
    print(containers(hidden(row), hidden(counts), hidden((lie or 3, "x")), hidden([[4, lie or 5]])))
    print(spelled(hidden(lie), hidden(lie or "b"), hidden([lie or b"c"]), hidden(range(2))))
    record = Record(count=lie or 2, ratio=lie or 0.5)
    for shape in Shape(hidden(lie or 1.0), hidden("s")), Circle(hidden(2.0), hidden(lie or "c")):
        print(objects(hidden(shape), hidden(record)))
    for item in numbers():
        print(item, variables(), not_understood(*hidden("abcde")))


for each in (0, 2**70, 2.5, True, 0):
    main(hidden(each))
