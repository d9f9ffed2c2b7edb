"""One use of each of the large modules that stand on the built-in ones."""

import argparse
import asyncio
import dataclasses
import enum
import inspect
import logging
import pickle
import shutil
import string
import sys
import tempfile
import time
import traceback
import typing
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypedDict, TypeVar


def show(*actions):
    for action in actions:
        try:
            print(action.__code__.co_firstlineno, repr(action()))
        except Exception as error:
            print(action.__code__.co_firstlineno, type(error).__name__, error)


T = TypeVar("T")


@dataclass(order=True, frozen=True)
class P:
    x: int
    y: list[int] = field(default_factory=list)


@dataclass(slots=True)
class S(Generic[T]):
    x: T | None = None
    k: typing.ClassVar[int] = 3


class C(enum.IntFlag):
    A = enum.auto()
    B = enum.auto()


class N(NamedTuple):
    a: int
    b: "str" = "x"


@typing.runtime_checkable
class Sized(Protocol):
    def __len__(self) -> int: ...


class TD(TypedDict, total=False):
    a: int


def f(a, /, b=1, *c, d: int = 2, **e) -> None:
    "doc"


def parse():
    p = argparse.ArgumentParser(prog="t", description="some thing")
    p.add_argument("-n", type=int, action="append", help="count")
    p.add_argument("rest", nargs="*")
    return p.parse_args(["-n", "3", "a"]), p.format_help()


def log():
    logging.basicConfig(
        stream=sys.stdout,
        level=logging.INFO,
        format="%(levelname)s %(name)s %(funcName)s %(lineno)d %(message)s",
    )
    logging.getLogger("a.b").info("x %s", 1)


def tb():
    try:
        divmod(1, 0)
    except Exception as e:
        return traceback.format_exception_only(e), len(traceback.format_exc()) > 9


def files():
    with tempfile.TemporaryDirectory() as d:
        p = Path(d) / "a" / "b.txt"
        p.parent.mkdir()
        p.write_text("hi")
        shutil.copy(p, p.with_name("c.txt"))
        with tempfile.NamedTemporaryFile("w+") as t:
            t.write("x")
            t.seek(0)
            r = t.read()
        with tempfile.TemporaryFile() as t:
            t.write(b"x")
        return r, sorted((q.name, q.read_text()) for q in Path(d).rglob("*.txt"))


async def later(turns):
    await asyncio.sleep(turns / 100)
    return turns


async def both():
    return await asyncio.gather(later(2), later(1), asyncio.to_thread(sum, range(5)))


show(
    lambda: asyncio.run(both()),
    lambda: logging.Formatter("%(asctime)s", "%Y").format(logging.makeLogRecord({"created": 1e9})),
    lambda: (
        P(1) < P(2),
        dataclasses.asdict(P(1, [2])),
        dataclasses.replace(P(1), x=3),
        S(),
        P.__doc__,
    ),
    lambda: (C.A | C.B, list(C), C(2).name, enum.Enum("E", "a b").a),
    lambda: (
        N(1),
        typing.get_type_hints(N),
        isinstance([], Sized),
        TD(a=1),
        S[int],
        dict[str, T][int],
        int | T,
        list[T].__parameters__,
    ),
    lambda: (
        typing.get_args(dict[str, int]),
        typing.get_origin(int | None),
        tuple[int, ...],
        typing.Callable[[int], str],
        (list[T] | None)[int],
    ),
    lambda: (
        inspect.signature(f),
        inspect.getdoc(f),
        inspect.getsource(f),
        inspect.isfunction(f),
        inspect.signature(P),
        [n for n, _ in inspect.getmembers(P, inspect.isfunction)][:3],
    ),
    lambda: (
        datetime(2024, 2, 29, 1, 2, 3, tzinfo=timezone(timedelta(hours=2))) + timedelta(400)
    ).strftime("%c %U %G-%V %z %-d"),
    lambda: (
        datetime.strptime("2020-03-04 5PM", "%Y-%m-%d %I%p"),
        datetime.fromtimestamp(1e9),
        date.today().year > 2000,
    ),
    lambda: (
        time.gmtime(-1e10),
        time.mktime((2020, 1, 1, 0, 0, 0, 0, 0, -1)),
        time.ctime(0),
        time.tzname,
    ),
    lambda: (
        Decimal(1) / 7,
        Decimal("1.005").quantize(Decimal("0.01")),
        Fraction("3/4") + Fraction(0.5),
    ),
    parse,
    log,
    tb,
    files,
    lambda: (
        string.Template("$a").substitute(a=1),
        string.Formatter().format("{0[0]!r:>{1}} {{", [1], 3),
    ),
    lambda: pickle.loads(pickle.dumps([P(1), N(2), C.A, {1: b"a"}, 1.5, date(2020, 1, 1)])),
)
