import sys

from support import show


def nested(wrap, depth=400):
    value = ()
    for _ in range(depth):
        value = wrap(value)
    return value


def overflows(action):
    try:
        action()
    except RecursionError:
        return True
    return False


def delegating(depth):
    yield from delegating(depth + 1)


class Endless:
    def __getattr__(self, name):
        return self.other


class Circular:
    pass


def own_argument():
    error = KeyError()
    error.args = (error,)
    return error


class Reflecting:
    def __radd__(self, other):
        return "radd"

    def __rmul__(self, other):
        return "rmul"

    def __iter__(self):
        return iter([1])


def extended(sequence, other):
    sequence += other
    return sequence


sys.setrecursionlimit(150)
Circular.__call__ = Circular()
Circular.loop = property(lambda self: self.loop)
Method = type(Endless().__getattr__)
Echo = type("Echo", (), {})
Echo.__repr__, Echo.__hash__ = Method(repr, Echo()), Method(hash, Echo())
Echo.__len__ = Method(len, Echo())
actions = {
    "call": lambda: Circular()(),
    "property": lambda: Circular().loop,
    "getattr": lambda: Endless().name,
    "generator": lambda: next(delegating(0)),
    "repr of lists": lambda: repr(nested(lambda x: [x])),
    "repr of dicts": lambda: repr(nested(lambda x: {1: x})),
    "repr of sets": lambda: repr(nested(lambda x: frozenset([x]))),
    "repr of slices": lambda: repr(nested(slice)),
    "repr of aliases": lambda: repr(nested(lambda x: list[x])),
    "repr of an exception": lambda: repr(own_argument()),
    "str of an exception": lambda: str(own_argument()),
    "equal lists": lambda: nested(lambda x: [x]) == nested(lambda x: [x]),
    "equal dicts": lambda: nested(lambda x: {1: x}) == nested(lambda x: {1: x}),
    "equal sets": lambda: nested(lambda x: frozenset([x])) == nested(lambda x: frozenset([x])),
    "ordered tuples": lambda: nested(lambda x: (x,)) < nested(lambda x: (x, 1)),
    "ordered lists": lambda: nested(lambda x: [x]) < nested(lambda x: [x, 1]),
    "isinstance": lambda: isinstance(1, nested(lambda x: (x,))),
    "issubclass": lambda: issubclass(int, nested(lambda x: (x,))),
    "hash": lambda: hash(nested(lambda x: (x,))),
    "iterators": lambda: list(nested(lambda x: map(abs, x))),
    "built-in repr": lambda: repr(Echo()),
    "built-in hash": lambda: hash(Echo()),
    "built-in len": lambda: len(Echo()),
}
for name, action in actions.items():
    print(name, overflows(action))

show(
    lambda: [sequence + Reflecting() for sequence in ([], (), "", b"", bytearray())],
    lambda: [sequence * Reflecting() for sequence in ([], (), "", type("L", (list,), {})())],
    lambda: (extended([], Reflecting()), extended(type("L", (list,), {})(), Reflecting())),
    lambda: extended([0], type("L", (list,), {})([1])),
)
for action in (
    lambda: [0] * 10**12,
    lambda: (0,) * 10**12,
    lambda: "a" * 10**12,
    lambda: b"a" * 10**12,
    lambda: 1 << 10**14,
    lambda: bytearray(10**13),
    lambda: list(range(10**13)),
    lambda: "".ljust(10**13),
):
    show(action)
