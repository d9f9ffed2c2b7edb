"""Branches, loops, calls and tuples."""

from collections.abc import Callable
from typing import TypeVar

from support.output import say

from translator.restricted import hints
from translator.restricted.arrays import Array, array_of

T = TypeVar("T")
Operator = Callable[[int, int], int]
VERBOSE = False
VOWELS = ("a", "e", "i", "o", "u")


def name_of(digit: int) -> str:
    if digit == 0:
        name = "zero"
    elif digit == 1:
        name = "one"
    elif digit == 2:
        return "two"
    elif digit == 5:
        name = "five"
    elif digit == 1000:
        name = "thousand"
    else:
        name = "many"
    return name + "!"


def first_factor(n: int) -> int:
    for candidate in range(2, n):
        if candidate * candidate > n:
            continue
        if n % candidate == 0:
            break
    else:
        return n
    return candidate


def collatz(n: int) -> int:
    steps = 0
    while n != 1:
        steps += 1
        if n & 1:
            n = 3 * n + 1
            continue
        n //= 2
        if steps > 100:
            break
    else:
        steps = -steps
    return steps


def fibonacci(n: int) -> int:
    a, b = 0, 1
    while True:
        if not n:
            return a
        a, b, n = b, a + b, n - 1


def ackermann(m: int, n: int) -> int:
    return n + 1 if m == 0 else ackermann(m - 1, ackermann(m, n - 1) if n else 1)


def classify(x: int) -> str:
    if VERBOSE:
        print("never translated")
    assert x > -100 and name_of(x) != "", f"too small: {x!r}"
    if 0 <= x < 10 and x not in (3, 4):
        return "digit"
    return "odd" if x % 2 or x in {100, 200} else "even"


def scaled(value: int, factor: int = 2, *, offset: int = 0, unit: str = "m") -> str:
    return f"{value * factor + offset}{unit}"


def split(n: int) -> tuple[int, str, bool]:
    if n < 0:
        return 0, "negative", False
    return n // 10, str(n % 10), True


def swapped(pair: tuple[T, T]) -> tuple[T, T]:
    return pair[1], pair[0]


def choose(first: bool, a: T, b: T) -> T:
    return a if first else b


def add(a: int, b: int) -> int:
    return a + b


def multiply(a: int, b: int) -> int:
    return a * b


OPERATORS = array_of(Operator, [add, multiply])


def fold(operator: Operator, count: int) -> int:
    result = 1
    for value in range(count, 0, -2):
        result = operator(result, value)
    return result


def hinted(x: int) -> int:
    if hints.is_constant(x) or hints.sketching():
        hints.rare()
    return hints.promote(x) + 1


def main(argv: Array[str]) -> int:
    for n in (0, 1, 2, 3, 5, 1000):
        say(f"{name_of(n)} {classify(n)} {fibonacci(n % 90)}")
    say(f"{first_factor(91)} {first_factor(97)} {collatz(6)} {collatz(27)} {ackermann(2, 3)}")
    say(scaled(1) + scaled(2, 3) + scaled(3, offset=1) + scaled(unit="s", factor=0, value=4))
    tens, ones, valid = split(42)
    result = split(-1)
    say(f"{tens} {ones} {valid} {result[1]} {swapped((1, 2))[0]} {swapped(('a', 'b'))[0]}")
    say(f"{choose(True, 1, 2)} {choose(False, 'x', 'y')} {hinted(4)} {'e' in VOWELS}")
    for operator in OPERATORS:
        say(f"{fold(operator, 7)} {operator is add}")
    say(str(fold(add if len(argv) > 50 else multiply, 6)))
    total = 0
    for row in reversed(range(4)):
        for column in range(row):
            if (product := row * column) > 3:
                break
            total = total * 7 + product
    say(str(total))
    return 3
