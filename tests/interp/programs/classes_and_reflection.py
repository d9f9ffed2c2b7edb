import sys

from support import show


class Base:
    "The base."

    count: int = 0

    def __init_subclass__(cls, tag="none", **options):
        super().__init_subclass__(**options)
        cls.tag = tag

    def method(self):
        return "base"

    @classmethod
    def make(cls):
        return cls.__name__

    @staticmethod
    def helper(n):
        return n + 1

    @property
    def size(self):
        "The size."
        return self._size

    @size.setter
    def size(self, value):
        self._size = value * 2


class Left(Base, tag="left"):
    def method(self):
        return "left " + super().method()


class Right(Base):
    def method(self):
        return "right " + super().method()


class Both(Left, Right):
    class Inner:
        pass


class Anything(type):
    def __instancecheck__(cls, instance):
        return instance == 42

    def __subclasscheck__(cls, other):
        return other is str

    def __repr__(cls):
        return "anything"


class Odd(metaclass=Anything):
    pass


class Pretender:
    __class__ = property(lambda self: int)


class Slotted:
    __slots__ = ("x",)


class Cached(property):
    def __init__(self, function):
        super().__init__(function)
        self.label = function.__name__


class Holder:
    @Cached
    def value(self):
        return 3


both = Both()
both.size = 4
show(
    lambda: (both.method(), both.make(), Both.helper(1), both.size, Left.tag, Both.tag, vars(both)),
    lambda: (Both.__mro__, Both.mro(), Both.__bases__, Both.__base__, Base.__subclasses__()),
    lambda: (Both.Inner, Both.Inner.__name__, Both.Inner.__qualname__, Both.__module__, int.__module__),
    lambda: (Base.__doc__, Both.__doc__, Base.size.__doc__, Base.__annotations__, Both.__annotations__),
    lambda: ("make" in Base.__dict__, "make" in vars(Both), Base.__dict__["count"], type(Base.__dict__)),
    lambda: [name for name in dir(both) if not name.startswith("__")],
    lambda: delattr(both, "size"), lambda: both.nothing, lambda: Both.nothing, lambda: Base().size,
    lambda: (isinstance(42, Odd), isinstance(1, Odd), issubclass(str, Odd), Odd, type(Odd)),
    lambda: (isinstance(Pretender(), int), isinstance(True, (str, (float, int))), isinstance(1, ())),
    lambda: (issubclass(Both, (int, Base)), issubclass(bool, int | None), isinstance(None, str | None)),
    lambda: isinstance(1, 1), lambda: issubclass(1, int), lambda: issubclass(int, 1),
    lambda: isinstance([], list[int]), lambda: (dict[str, list[int]], tuple[int, ...], tuple[()]),
    lambda: (int | str | int, None | Both, list[int] | None, list[int] == list[int], list[int]("ab")),
    lambda: (list[int].__origin__, (int | None).__args__, (int | str) == (str | int)), lambda: int[0],
    lambda: Slotted().x, lambda: setattr(Slotted(), "y", 1), lambda: Slotted().__dict__, lambda: vars(1),
    lambda: (Holder().value, Holder.value.label, isinstance(Holder.value, property)),
    lambda: setattr(Holder(), "value", 1), lambda: setattr(int, "x", 1), lambda: setattr(object(), "x", 1),
    lambda: setattr(both, "__class__", int), lambda: setattr(both, "__class__", Slotted),
    lambda: setattr(both, "__class__", 1), lambda: setattr(both, "__dict__", 1),
    lambda: (setattr(both, "__class__", Right), both.method(), both._size),
    lambda: (setattr(both, "__dict__", {"_size": 1}), both.size),
    lambda: (setattr(Both, "__bases__", (Right,)), Both().method(), Left.__subclasses__()),
    lambda: (setattr(Left, "__name__", "Port"), Left.make(), Left), lambda: setattr(Left, "__name__", 1),
    lambda: type("Made", (Base,), {"x": 1}, tag="made").tag, lambda: type("Made", (), {}), lambda: type(1, 2),
    lambda: type("Bad", (Base,), {}, colour=1), lambda: type("Bad", (Base, Left), {}),
    lambda: type("Bad", (bool,), {}), lambda: type("Bad", (int, str), {}), lambda: object(1),
    lambda: (type(None)(), type(...)(), NotImplemented, None.__class__, type(type), object.__bases__),
    lambda: (object() == object(), both != both, both.__eq__(1), repr(both).split(" at ")[0]),
    lambda: both < both, lambda: format(both, "x"), lambda: getattr(both, 1), lambda: len(both),
    lambda: (getattr(both, "x", 0), hasattr(both, "size"), callable(both), callable(Both), callable(len)),
    lambda: (id(both) == id(both), len({id(item) for item in [[] for _ in range(300)] * 2}), id(-1) == id(-2)),
    lambda: (type(sys)("made", "Doc").__doc__, type(sys)("made"), sys, sys.__name__), lambda: sys.nothing,
)  # fmt: skip
