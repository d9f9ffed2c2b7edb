import sys
import time
from collections.abc import Callable

_count = 0
log: list[str] = []


def bump() -> int:
    global _count
    _count += 1
    return _count


def add(first: int, second: int) -> int:
    return first + second


def apply(function: Callable[[int], int], value: int) -> int:
    return function(value) + 1


def guarded(action: Callable[[], None]) -> None:
    try:
        action()
    finally:
        log.append("finally")


def fail() -> None:
    try:
        {}["key"]
    except KeyError as error:
        raise ValueError("bad value") from error


def spin() -> None:
    while True:
        pass


def sleep() -> None:
    time.sleep(600)


def dive(depth: int) -> int:
    return 0 if depth == 0 else dive(depth - 1) + 1


def nest() -> str:
    nested = []
    for _ in range(900):
        nested = [nested]
    return repr(nested)


def leave() -> None:
    sys.exit(3)


def greet(name: str) -> None:
    print("hello", name)


def use_files(name: str) -> bool:
    for number in range(300):
        with open(name, "w") as file:
            file.write(f"{name} {number}")
        with open(name) as file:
            if file.read() != f"{name} {number}":
                return False
        try:
            open(f"{name}/inner" if name == "first" else f"{name}.missing")
        except OSError as error:
            if isinstance(error, FileNotFoundError) == (name == "first"):
                return False
    return True
