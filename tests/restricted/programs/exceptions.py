"""Raising, catching, and every way out of a `finally`."""

from typing import NoReturn

from support.output import say

from translator.restricted.arrays import Array
from translator.restricted.context import Error


class Failure(Error):
    code: int

    def __init__(self, code: int) -> None:
        self.code = code


class Fatal(Failure):
    pass


class Stop(Error):
    pass


def fail(code: int) -> NoReturn:
    raise Fatal(code) if code > 2 else Failure(code)


def risky(n: int) -> int:
    if n == 1:
        raise Stop
    if n > 1:
        fail(n)
    return 10


def sorted_out(n: int) -> str:
    progress = 0
    try:
        progress = 1
        progress += risky(n)
        progress += risky(n + 1)
    except Fatal as error:
        return f"fatal {error.code} at {progress}"
    except (Failure, Stop):
        return f"other at {progress}"
    else:
        progress += 100
    finally:
        say("leaving")
    return f"done at {progress}"


def passed_on(n: int) -> int:
    try:
        try:
            return risky(n)
        except Failure as error:
            if error.code == 2:
                raise
            raise Failure(error.code * 10) from None
    finally:
        say(f"cleanup {n}")


def in_loop() -> int:
    total = 0
    for n in range(-1, 6):
        try:
            if n == 0:
                continue
            if n == 4:
                break
            total += risky(n)
        except Error:
            total += 1000
        finally:
            total += 1
    return total


def local_raise(n: int) -> int:
    try:
        if n:
            raise Failure(n)
    except Failure as outer:
        try:
            risky(1)
        except Stop:
            return outer.code
    return -1


def main(argv: Array[str]) -> int:
    for n in range(-1, 4):
        say(sorted_out(n))
        try:
            say(str(passed_on(n)))
        except Failure as error:
            say(f"failure {error.code}")
        except Stop:
            say("stop")
    say(f"{in_loop()} {local_raise(0)} {local_raise(8)}")
    return 0
