"""Which classes can change, and that compiled code checks all of those."""

import pytest

from interp.host.loading import load_program
from translator.python.sources.reach import Reach
from translator.python.sources.syntax import own_sources
from twinpath import FrozenType

CLASS = "class C:\n    def m(self):\n        return 1\nc = C()\n"
HARMLESS = [
    "print(isinstance(c, (int, C)), issubclass(C, C), C.m(c))",
    "class D(C):\n    def m(self):\n        return super(D, self).m()",
    "def f(a: C, b: list[C] | None) -> C: pass",
    "print(type(c) is C, type(c).__name__, c.__class__.__name__)",
    "match c:\n    case C(m=found): pass",
    "print(getattr(c, 'm'), hasattr(c, input()))",
    "import math, heapq",
    "def f(type): return type",
]
REACHING = [
    "D = C",
    "print(C)",
    "[C][0].m = 1",
    "C == c",
    "C.__init__ = 1",
    "type(c).m = 1",
    "type(int)(c).m = 1",
    "c.__class__.m = 1",
    "c.__class__ = int",
    "C.m.__code__ = 1",
    "exec(input(), {})",
    "globals()['C']",
    "getattr(c, input())",
    "getattr(c, '__class__')",
    "setattr(c, input(), 1)",
    "import sys\nsys.modules['__main__']",
    "import __main__\n__main__.C.m\nd = __main__.C",
    "from __main__ import C as D",
    "import builtins",
    "import collections",
    "class D(C): pass\nD.mro()",
    "class D:\n    def __get__(self, instance, owner): pass",
    "class D(C):\n    def __init_subclass__(cls): pass",
    "class D(C):\n    @classmethod\n    def f(cls): return cls",
    "f = classmethod(print)",
    "class M(type): pass",
    "def isinstance(a, b): pass\nisinstance(c, C)",
    "class D:\n    def __ror__(self, other): pass\nx: C | D() = 1",
    "try: C.nothing\nexcept AttributeError as error: error.obj",
    "match c:\n    case C(__class__=found): pass",
    "class D(C):\n    def f(self): return __class__",
]


def reach_of(folder, source):
    (folder / "app.py").write_text(CLASS + source + "\n")
    loaded = load_program(folder / "app.py")
    return Reach(loaded, own_sources(loaded), {"C"})


@pytest.mark.parametrize("source", HARMLESS)
def test_harmless_uses(folder, source):
    assert reach_of(folder, source).cause_for("C") is None


@pytest.mark.parametrize("source", REACHING)
def test_ways_to_a_class(folder, source):
    assert reach_of(folder, source).cause_for("C") is not None


@pytest.mark.parametrize(
    "source, word",
    [
        ("type.__setattr__(C, 'm', 1)", "__setattr__"),
        ("exec('c.__class__ = D')", "__class__"),
        ("C.m.__code__ = 1", "__code__"),
        ("object.__setattr__(c, 'm', c.__class__)", None),
    ],
)
def test_ways_around_frozen_type(folder, source, word):
    bypass = reach_of(folder, source).bypass
    assert (bypass and (bypass.what.split()[0], bypass.line)) == (word and (word, 5))


def test_frozen_type_on_cpython():
    class Point(metaclass=FrozenType):
        size = 1

    with pytest.raises(TypeError, match="cannot set 'size' attribute of frozen class 'Point'"):
        Point.size = 2
    with pytest.raises(TypeError, match="cannot delete 'size' attribute of frozen class 'Point'"):
        del Point.size
    point = Point()
    point.size = 3
    assert (Point.size, point.size) == (1, 3)


def test_only_classes_that_can_change_are_guarded(explain):
    explanation = explain("changing.py")
    for name in ("Steady", "Patched", "Counted"):
        assert "need no guard on their class" in explanation[f"class {name}"]
    assert "Passed is used as a value (changing.py:" in explanation["class Passed"]
    assert "its base Passed may change" in explanation["class Derived"]


def test_frozen_classes_are_sealed_beside_exec(explain):
    explanation = explain("frozen.py")
    assert "no guard on their class, since it is frozen" in explanation["class Point"]
    assert "no guard on their class, since it is frozen" in explanation["class Labelled"]
    assert "its base Loose may change" in explanation["class OnLoose"]


def test_a_frozen_class_loses_its_guard(explain, folder):
    (folder / "app.py").write_text(
        "from twinpath import FrozenType\n"
        "class Open:\n    size = 1\n"
        "class Shut(metaclass=FrozenType):\n    size = 1\n"
        "def f(one, other):\n"
        "    print()\n    first = one.size\n"
        "    print()\n    second = other.size\n"
        "    return first, second\n"
        "exec('', {})\nf(Open(), Shut())\n"
    )
    explanation = explain("app.py")
    assert "no change to" in explanation["first ="]
    assert "no change to" not in explanation["second ="]


def test_sealed_and_changing_classes_agree_with_cpython(warm_command, folder):
    (folder / "bypass.py").write_text(
        (folder / "frozen.py").read_text()
        + "type.__setattr__(Point, 'size', lambda self: 7)\nprint(total(points))\n"
    )
    report = warm_command.ok("--compare", "changing.py", "frozen.py", "bypass.py").stdout
    assert report.count("agree") >= 3


def test_a_hidden_way_around_frozen_type_stops_the_program(warm_command, folder):
    (folder / "app.py").write_text(
        "from twinpath import FrozenType\n"
        "class C(metaclass=FrozenType):\n    m = None\n"
        "def f(c):\n    return 1 if c.m is None else 2\n"
        "print(f(c := C()))\n"
        "getattr(type, '__rttates__'[::-1])(C, 'm', 2)\n"
        "print(f(c))\n"
    )
    result = warm_command("--backend=jvm", "--run", "app.py")
    assert (result.returncode, result.stdout) == (1, "1\n")
    assert "NotImplementedError: changing the frozen class 'C'" in result.stderr
