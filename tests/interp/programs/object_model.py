"""Corners of classes, descriptors, iterators and warnings."""

import codecs
import copy
import gc
import sys
import types
import warnings


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Left:
    def side(self):
        return "left"


class Right:
    def side(self):
        return "right"


class Mixing(type):
    def mro(cls):
        return [cls, Right, *super().mro()[1:]]


class Mixed(Left, metaclass=Mixing):
    pass


print([each.__name__ for each in Mixed.__mro__], Mixed().side(), Right.__subclasses__())
print(list(vars(Left)))


class Child(Left):
    def side(self):
        return "child of " + self.parent.side()


Child.parent = super(Child)
print(Child().side(), Child.parent)
type("Passing", (Left,), {})
gc.collect()
print([each.__name__ for each in Left.__subclasses__()], bool in int.__subclasses__())


class Attributes(dict):
    def __init__(self):
        self.__dict__ = self


record = Attributes()
record.x, record["y"] = 1, 2
print(record, record.y, vars(record) is record)


class Slotted:
    __slots__ = ("b", "a")


print(list(vars(Slotted)), isinstance(Slotted.a, types.MemberDescriptorType))
for slots in (["a b"], ["__dict__", "__dict__"], ["a", "b"], ["a"]):
    attempt(lambda: setattr(Slotted(), "__class__", type("Other", (), {"__slots__": slots})))
attempt(lambda: type("Point", (tuple,), {"__slots__": ["x"]}))
attempt(lambda: type("Cell", (), {"__classcell__": 1}))
print(int.__add__, type((1).__add__), complex.real, len.__doc__, list.append.__doc__)
wrapper = classmethod(attempt)
wrapper.tag = 1
print(sorted(vars(wrapper)))


class Text(str):
    def __str__(self):
        return self


class Pair(tuple):
    def __init__(self, items, *, label):
        self.label = label


print(type(str(Text("a"))).__name__, Pair([1, 2], label="p").label)

sources = [[1, 2, 3], (1, 2, 3), "a\U0001f600c", b"abc", bytearray(b"abc"), {1: 2, 3: 4}]
for source in (*sources, range(5), range(2**70, 2**70 + 3)):
    for make in (iter, reversed, enumerate, lambda items: map(str, items)):
        next(iterator := make(source))
        print(ascii(list(copy.deepcopy(iterator))), len(list(iterator)), end=" ")
    print()


def rename_keys(table):
    for key in table:
        del table[key]
        table[key + 1] = None


attempt(lambda: rename_keys(dict.fromkeys([0])))
sys.set_int_max_str_digits(640)
attempt(lambda: len(str(10**639)))
attempt(lambda: str(10**640))
attempt(lambda: int("1" * 641))


class Truthy:
    def __index__(self):
        return True


with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    print([0, 1][Truthy()], bool(NotImplemented))
    for text in ("x is 1", "assert (x, 1)", "[1 (2)]", "[[1] [1, 2]]", "1if x else 2", r"'\d'"):
        compile(text, "<text>", "exec")
for warning in caught:
    print(warning.category.__name__, warning.message)
warnings.simplefilter("error")
attempt(lambda: compile("x is 1", "<text>", "eval"))

codecs.register_error("count", lambda error: (f"<{error.end - error.start}>", error.end))
shouting = codecs.CodecInfo(lambda text, errors=None: (text.upper().encode(), len(text)), None)
codecs.register({"shouting": shouting}.get)
print("a\xe9\U0001f600b".encode("ascii", "count"), b"a\xffb".decode("utf-8", "count"))
print("quiet".encode("shouting"), type(copy.copy(zip("a", "b", strict=True))))
attempt(lambda: "text".encode("hex"))
attempt(lambda: "text".encode("unheard-of"))
sys.breakpointhook = print
breakpoint("stopped", end="!\n")


class Abstract:
    def __init__(self, *bases):
        self.__bases__ = bases


class Sized:
    def __iter__(self):
        return iter("ab")

    def __len__(self):
        print("asked for its length")
        return 2


class Refusal(OSError):
    def __new__(cls, message, *, reason):
        return super().__new__(cls, message)


root = Abstract()
print(issubclass(Abstract(Abstract(root)), root), issubclass(Abstract(), int), isinstance(1, root))
print(list(Sized()), Refusal("no", reason=1).args, OSError(2, "absent", "file"))
print(types.CellType() < types.CellType(1), copy.copy(*tuple[int]), type(copy.__builtins__))
