"""Strings, arrays and lists."""

from typing import TypeVar

from support.output import say

from translator.restricted import host
from translator.restricted.arrays import (
    Array,
    array_of,
    copy_items,
    new_array,
    new_bytes,
    new_int32s,
)

T = TypeVar("T")
GREETINGS = array_of(str, ["hello", "h\xe9\u20ac", "", "\ud83d\ude00"])


class Animal:
    def sound(self) -> str:
        return "..."


class Dog(Animal):
    def sound(self) -> str:
        return "woof"


class Cat(Animal):
    def sound(self) -> str:
        return "meow"


def strings(text: str, other: str | None) -> None:
    say(f"[{text}] {len(text)} {text + '!'} {text * 2} {2 * '-'} {bool(text)} {not other}")
    say(f"{text < 'help'} {text >= 'h'} {text == 'hello'} {other != 'x'} {'ll' in text}")
    say(f"{text.startswith('he')} {text.endswith('lo')} {text.find('l')} {text.find('l', 3)}")
    if len(text) > 2:
        say(f"{text[1:]} {text[:2]} {text[1:-1]} {text[0]} {ord(text[-1])} {text.rfind('l')}")
    vowels = 0
    for char in text:
        vowels += char in "aeiou" or char == "\xe9"
    say(chr(48 + vowels))


def show(numbers: list[int]) -> None:
    parts = []
    for number in numbers:
        parts.append(str(number))
    say("[" + ", ".join(parts) + "]")


def lists() -> None:
    numbers = [3, 1, 4]
    for n in range(10):
        numbers.append(n * n)
    numbers.insert(1, -1)
    numbers.insert(99, -2)
    numbers[0] += 10
    say(f"{numbers.pop()} {numbers.pop(2)} {numbers[-1]} {16 in numbers} {17 not in numbers}")
    numbers.reverse()
    numbers.extend([7, 8])
    numbers += numbers[1:3]
    del numbers[0]
    del numbers[2:5]
    show(numbers)
    show([0] * 3 + numbers.copy())
    while numbers:
        numbers.pop()
    numbers.extend(array_of(int, [5, 6]))
    show(numbers)
    numbers.clear()
    show(numbers)


def zoo() -> list[Animal]:
    animals = []
    animals.append(Dog())
    animals.append(Cat())
    return animals


def last(items: Array[T]) -> T:
    return items[len(items) - 1]


def filled(item_type: type[T], item: T, length: int) -> Array[T]:
    items = new_array(item_type, length)
    for index in range(length):
        items[index] = item
    return items


def arrays() -> None:
    data, wide, flags = new_bytes(4), new_int32s(2), new_array(bool, 2)
    data[3], wide[1], flags[1] = 255, -(1 << 31), True
    say(f"{last(data)} {last(wide)} {last(flags)} {flags[0]} {last(filled(str, 's', 2))}")
    numbers = array_of(int, [1, 2, 3, 4, 5])
    copy_items(numbers, 0, numbers, 1, 4)
    for position, number in enumerate(numbers, 1):
        say(f"{position}: {number}")
    grid = new_array(Array[float], 2)
    grid[1] = filled(float, 1.5, 3)
    say(str(int(grid[1][2] * 4)))


def main(argv: Array[str]) -> int:
    for text in GREETINGS:
        strings(text, text if len(text) > 2 else None)
    lists()
    arrays()
    pairs: list[tuple[str, Animal]] = []
    for name, animal in zip(["rex", "tom", "nobody"], zoo(), strict=False):
        pairs.append((name, animal))
    builder = host.builder_new()
    for name, animal in reversed(pairs):
        host.builder_add(builder, f"{name} says {animal.sound()}; ")
    say(host.builder_text(builder))
    return 0
