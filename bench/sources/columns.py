"""Filters a table whose column types are named by its input, so inference cannot know them."""

import sys
import time

CONVERTERS = {"count": int, "amount": float, "label": str}


def read_table(schema, lines):
    converters = [CONVERTERS[kind] for kind in schema.split(",")]
    columns = [[] for _ in converters]
    for line in lines:
        for column, convert, cell in zip(columns, converters, line.split(",")):
            column.append(convert(cell))
    return columns


def busiest_window(amounts: list[float], counts: list[int], width: int) -> tuple[float, int]:
    peak, where = amounts[0], 0
    for start in range(len(amounts) - width):
        total = amounts[start] * counts[start]
        for at in range(start + 1, start + width):
            if counts[at] > counts[start]:
                total += amounts[at] * counts[at]
            else:
                total -= amounts[at] - amounts[start]
        if total > peak:
            peak, where = total, start
    return peak, where


def main(size, repeats, schema):
    lines = [f"item{n % 7},{n * 37 % 1009 / 8},{n // 50 % 13}" for n in range(size)]
    _, amounts, counts = read_table(schema, lines)
    for _ in range(repeats):
        start = time.perf_counter()
        result = busiest_window(amounts, counts, 200)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)


main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
