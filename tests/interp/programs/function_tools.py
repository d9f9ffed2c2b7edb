"""`functools`, `operator` and named tuples."""

import copy
import operator
from collections import namedtuple
from functools import cache, cmp_to_key, lru_cache, partial, reduce
from operator import attrgetter, itemgetter, methodcaller

from support import show


@cache
def paths(rows, columns):
    return 1 if rows == 0 or columns == 0 else paths(rows - 1, columns) + paths(rows, columns - 1)


@lru_cache(maxsize=2)
def echo(value, other=None):
    """Gives its argument."""
    return value


class Account:
    @lru_cache(typed=True)  # noqa: B019
    def rate(self, years):
        return years * 2


def describe(*args, **options):
    return args, options


Point = namedtuple("Point", "x y", defaults=[0])
Wide = namedtuple("Wide", [f"f{index}" for index in range(20)], defaults=[18, 19])
points = [Point(x % 3, y=-x) for x in range(5)]
bound = partial(partial(describe, 1, a=2), 3, b=4)
account = Account()
show(
    lambda: (paths(40, 40), paths.cache_info(), paths.cache_parameters()),
    lambda: ([echo(value) for value in (1, 2, 1, 3, 2, 1.0, True, "a")], echo.cache_info()),
    lambda: (echo(1, other=2), echo(1, 2), echo.cache_clear(), echo.cache_info()),
    lambda: (echo.__name__, echo.__doc__, echo.__wrapped__(5), copy.copy(echo) is echo),
    lambda: echo([]),
    lambda: (account.rate(1), account.rate(1.0), account.rate(1), Account.rate.cache_info()),
    lambda: (bound(5, a=6), bound.args, bound.keywords, copy.copy(bound)()),
    lambda: ([partial(divmod, 7)(n) for n in (1, 2.0)], partial(int, "7", base=8)),
    lambda: partial(1),
    lambda: (reduce(operator.mul, range(1, 30)), reduce(lambda a, b: [a, b], "abc", 0)),
    lambda: reduce(max, []),
    lambda: reduce(max, 1),
    lambda: sorted(["bb", "a", "ccc"], key=cmp_to_key(lambda a, b: len(b) - len(a))),
    lambda: (sorted(points, key=itemgetter(0, -1)), max(points, key=attrgetter("y"))),
    lambda: (attrgetter("x.real", "y")(points[1]), methodcaller("split", maxsplit=1)("a b c")),
    lambda: (itemgetter(1, "a"), attrgetter("a.b"), copy.copy(methodcaller("f", 1, k=2))),
    lambda: attrgetter(1),
    lambda: itemgetter(1)(),
    lambda: (operator.iadd([1], "a"), operator.not_(0), operator.index(True), operator.is_(1, 1)),
    lambda: (operator.countOf("aba", "a"), operator.length_hint(iter([1])), operator.inv(1)),
    lambda: operator.concat(1, 2),
    lambda: operator.index(1.5),
    lambda: (Point(1), Point(y=1, x=2)._asdict(), Wide(*range(17), f17=1, f19=2)[15:]),
    lambda: Point(),
    lambda: Point(1, z=2),
    lambda: Wide(*range(15)),
    lambda: Wide(1, f0=1),
)
