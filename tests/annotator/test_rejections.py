import linecache

import pytest

from translator.annotator.unit import load_program
from translator.cache import Cache
from translator.errors import TranslationError

# The line that ends in `#!` is the one to blame.
STATEMENTS = [
    ("y = {} #!", "dicts are not restricted Python"),
    ("y = [i for i in range(3)] #!", "closures and comprehensions"),
    ("print(x) #!", "`print` is not restricted Python"),
    ("y = missing #!", "`missing` is not defined"),
    ("y = x + 'a' #!", "`+` is not defined for int and str"),
    ("y = x + (1 << 63) #!", "does not fit a signed 64-bit word"),
    ("y = f'{x:3}' #!", "may not have a format"),
    ("y = Shape().side #!", "p.Shape has no declared attribute `side`"),
    ("Square().side = 'a' #!", "expected int, not str"),
    ("f() #!", "lacks the argument `x`"),
    ("f(None) #!", "argument `x` of p.f: expected int, not None"),
    ("return x #!", "expected None, not int"),
    ("raise Square() #!", "only a subclass of Error"),
    ("y = (1, 2)[x] #!", "index must be a constant"),
    ("range(0, 9, x) #!", "step of a range must be a constant"),
    ("y = len('\\U0001f600' * x) #!", "no character above U+FFFF"),
    ("y = []; len(y); len(y) #!", "cannot tell what this list holds"),
]
PROGRAMS = [
    *((f"def f(x: int) -> None:\n {statement}", message) for statement, message in STATEMENTS),
    ("T = [1]\ndef f(x: int) -> int:\n return len(T) #!", "a list cannot be prebuilt"),
    ("def f(x: int) -> None:\n global y\n y = x #!", "mutable globals"),
    ("def g(y) -> None: pass\ndef f(x: int) -> None:\n g(x) #!", "`y` of g is not annotated"),
    ("def g() -> int | None: pass\ndef f(x: int) -> None:\n g() #!", "a number cannot be None"),
    (
        "class B: #!\n items: list[int]\nb = B(); b.items = []\ndef f(x: int) -> B: return b",
        "p.b.items: a list cannot be prebuilt",
    ),
    (
        "from translator.restricted.context import Context, current\n"
        "class State(Context): #!\n turns: int = 3\n"
        "def f(x: int) -> int: return current(State).turns",
        "give `turns` its first value in `__init__`",
    ),
    (
        "s = Square(); s.side = 'a'\ndef f(x: int) -> Shape: return s",
        "the prebuilt p.s.side holds str, not int",
    ),
    (
        "class B(Shape):\n def area(self, y: int) -> int: return y #!\n"
        "def f(x: int) -> None: B().twice()",
        "must have the parameter types and defaults of Shape.area",
    ),
    (
        "class A:\n def m(self, y: int = 1) -> None: pass\n"
        "class B(A):\n def m(self, y: int = 2) -> None: pass #!\n"
        "def f(x: int) -> None: (A() if x else B()).m()",
        "must have the parameter types and defaults of A.m",
    ),
]


def source_line(place):
    linecache.checkcache(place.file)
    return linecache.getline(place.file, place.line).strip()


@pytest.mark.parametrize(("source", "message"), PROGRAMS)
def test_refusal(translate, tmp_path, source, message):
    with pytest.raises(TranslationError) as caught:
        translate(source, "f(1)")
    error = caught.value
    assert message in error.message
    assert error.file == str(tmp_path / "p.py")
    assert source_line(error).endswith("#!") == ("#!" in source)
    assert str(error).startswith(f"{error.file}:{error.line}: error: ")


@pytest.mark.parametrize("keyword", ["if", "while"])
def test_a_conflict_shows_both_origins(translate, keyword):
    source = f"def f(x: int) -> str:\n y = 1\n {keyword} x:\n  y = 'a'\n  x = 0\n return str(y)"
    with pytest.raises(TranslationError, match="have no common type") as caught:
        translate(source, "f(1)")
    origins = {(note.message, source_line(note)) for note in caught.value.notes}
    assert origins == {("here it is int", "y = 1"), ("here it is str", "y = 'a'")}


def test_every_bad_function_is_reported(translate):
    source = "def f() -> None:\n g()\n print()\ndef g() -> None: input()\ndef h() -> None: open()"
    with pytest.raises(TranslationError) as caught:
        translate(source, "f(); h()")
    assert [source_line(error)[-7:] for error in caught.value.errors] == [
        "print()",
        "input()",
        " open()",
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1", "there is no `main"),
        ("def main() -> int: return 0", "must be declared as"),
        ("def main(:", "bad.py:1: error"),
        ("\n1 / 0", "bad.py:2: error: importing the program raised ZeroDivisionError"),
    ],
)
def test_a_bad_program_file(tmp_path, source, message):
    (tmp_path / "bad.py").write_text(source)
    with pytest.raises(TranslationError, match=message):
        load_program(tmp_path / "bad.py", Cache(tmp_path / "cache"))
