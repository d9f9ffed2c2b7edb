import abc
import contextlib
import copy
import enum
import functools
import keyword
import numbers
import operator
import reprlib
import types
from collections import ChainMap, Counter, OrderedDict, UserList, defaultdict, deque
from collections import abc as kinds

from support import show


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    @abc.abstractmethod
    def name(self): ...


class Square(Shape):
    name = "square"

    def area(self):
        return 4


class Color(enum.Enum):
    RED = 1
    BLUE = enum.auto()


class Mode(enum.IntFlag):
    READ = 4
    WRITE = 2


@functools.total_ordering
class Version:
    __slots__ = ("__dict__", "parts")

    def __init__(self, *parts):
        self.parts, self.tags = list(parts), {"a"}

    def __eq__(self, other):
        return self.parts == other.parts

    def __lt__(self, other):
        return self.parts < other.parts


@functools.lru_cache(maxsize=8)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@contextlib.contextmanager
def noting(name):
    try:
        yield name
    finally:
        print("leaving", name)


@types.coroutine
def pause():
    return (yield "paused")


async def waiter():
    return await pause()


class Registered:
    def __len__(self):
        return 0


def kind(subject):
    match subject:
        case [*_]:
            return "sequence"
        case {}:
            return "mapping"


kinds.Mapping.register(Registered)
with contextlib.ExitStack() as stack, contextlib.suppress(KeyError):
    print(stack.enter_context(noting("a")), stack.enter_context(noting("b")))
    raise KeyError
original = Version(1, [2])
deep, ordered = copy.deepcopy(original), OrderedDict(a=1, b=2)
ordered.move_to_end("a")
values = [{1}, bytearray(b"a"), deque([1], 3), defaultdict(list, a=[1]), KeyError(1), ordered]
show(
    lambda: Shape(),
    lambda: (Square().area(), isinstance(Square(), Shape), sorted(Shape.__abstractmethods__)),
    lambda: (Color(2), Color["RED"], list(Color), Mode.READ | Mode.WRITE, Mode(2) + 1),
    lambda: enum.Enum("Level", "LOW HIGH").__module__,
    lambda: (fibonacci(20), fibonacci.cache_info(), fibonacci.__name__, Version(1) >= Version(2)),
    lambda: (functools.reduce(operator.mul, range(1, 6)), functools.partial(divmod, 7)(2)),
    lambda: (
        operator.itemgetter(1, 0)("ab"),
        operator.attrgetter("real")(2),
        keyword.iskeyword("if"),
    ),
    lambda: (
        deep.parts,
        deep.parts[1] is original.parts[1],
        copy.copy(original).tags is original.tags,
    ),
    lambda: (
        copy.deepcopy(values),
        copy.copy(types.SimpleNamespace(a=1)),
        copy.deepcopy(Color.RED),
    ),
    lambda: copy.copy(x for x in ""),
    lambda: (Counter("banana").most_common(2), ChainMap({1: 2}, {3: 4})[3], reprlib.repr([0] * 99)),
    lambda: [isinstance(x, numbers.Real) for x in (1, 1.5, 1j, "1")],
    lambda: [isinstance(x, kinds.Hashable) + isinstance(x, kinds.Sequence) for x in ("", [], {})],
    lambda: [kind(x) for x in (deque(), UserList(), Registered(), ordered, bytearray(), Square())],
    lambda: (waiter().send(None), isinstance(pause, types.FunctionType), types.FrameType),
)
