import sys

from support import show


def outer(a, b=2, /, c=3, *rest, d: int = 4, **options) -> str:
    "Some text."
    hidden = a

    def inner():
        return hidden, sorted(locals())

    return inner


class Thing:
    names = sorted(locals())

    def method(self):
        "A method."


def caller():
    frame = sys._getframe(1)
    return frame.f_code.co_name, frame.f_lineno, frame.f_locals, frame.f_globals is globals()


def variables(x):
    y = [x]
    del x
    return caller(), dir(), vars()


def first(x=1):
    return "first", x


def second(x):
    return "second", x


def failing():
    try:
        [][0]
    except IndexError:
        kind, error, traceback = sys.exc_info()
        return (
            kind,
            error is sys.exception(),
            traceback.tb_lineno,
            traceback.tb_frame.f_code.co_name,
        )


code, inner, thing = outer.__code__, outer(1), Thing()
outer.mark = 1
show(
    lambda: (outer.__name__, inner.__qualname__, outer.__doc__, outer.__module__, outer.__dict__),
    lambda: (outer.__defaults__, outer.__kwdefaults__, outer.__annotations__, outer.__closure__),
    lambda: (code.co_varnames, code.co_cellvars, inner.__code__.co_freevars, code.co_argcount),
    lambda: (code.co_flags, inner.__code__.co_flags, code.co_posonlyargcount, code.co_kwonlyargcount),
    lambda: (setattr(inner.__closure__[0], "cell_contents", 9), inner()),
    lambda: (delattr(inner.__closure__[0], "cell_contents"), inner()),
    lambda: inner.__closure__[0].cell_contents,
    lambda: (setattr(first, "__code__", second.__code__), first(), first.__name__),
    lambda: (setattr(first, "__defaults__", (5,)), first()),
    lambda: setattr(first, "__code__", inner.__code__), lambda: setattr(first, "__name__", 1),
    lambda: (setattr(first, "__qualname__", "renamed"), first(1, 2)),
    lambda: (thing.method.__self__ is thing, thing.method.__func__ is Thing.method, Thing.names),
    lambda: (thing.method == thing.method, thing.method.__name__, thing.method.__doc__),
    lambda: type(thing.method)(second, 7)(), lambda: second.__get__(8)(), lambda: second.__call__(x=1),
    lambda: (len, len.__name__, list.append, [].append.__name__, [].append.__qualname__, type(len)),
    lambda: list.append(1, 2), lambda: list.append(), lambda: staticmethod(second)(1),
    lambda: (classmethod(second).__func__ is second, staticmethod(second).__name__),
    lambda: variables(1), lambda: failing(), lambda: sys.exc_info(), lambda: sys._getframe(99),
    lambda: (sys.maxsize, sys.version_info[:2], sys.version_info >= (3, 8), sys.version_info.major),
    lambda: (sys.float_info, sys.intern("a b") is sys.intern("a" + " b"), sys.getrecursionlimit()),
    lambda: sys.setrecursionlimit(0), lambda: sys.modules["sys"] is __import__("sys"),
    lambda: print(1, 2, sep="é😀", end="|"), lambda: print(sep=1), lambda: print(x=1),
    lambda: print("x" * 9000, file=sys.stdout, flush=True), lambda: sys.stdout.write("é\n"),
    lambda: sys.stdout.write(1), lambda: print(1, file=1),
)  # fmt: skip


class Recorder:
    def __init__(self):
        self.parts = []

    def write(self, text):
        self.parts.append(text)


sys.stdout = recorder = Recorder()
print(1, "two")
sys.stdout = sys.__stdout__
print(recorder.parts)


class Options:
    def __init__(self, names):
        self.names = names

    def keys(self):
        return self.names

    def __getitem__(self, name):
        print("asked for", name)
        return name.upper()


class Reordered(dict):
    def __iter__(self):
        return iter("aa")

    def keys(self):
        return "aa"


def named(**options):
    return options


show(
    lambda: named(**Options("ab")), lambda: named(**Options("aba")), lambda: named(b=1, **Options("abc")),
    lambda: named(**Options("a"), **{"a": 1}), lambda: named(**Reordered(a=1)), lambda: dict(**Options("aa")),
    lambda: named(**Options(None)), lambda: {**Options(1)}, lambda: dict(Options(1)), lambda: {**Options("aa")},
)  # fmt: skip
