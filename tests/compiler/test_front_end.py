"""The run-time compiler, run on CPython, agrees with CPython's own."""

import ast
import random

import pytest

from interp.compiler import nodes
from interp.compiler.unparsing import unparse
from tests.compiler import mangling, oracle

MISTAKES = [
    *(
        "x = (1,\n2",
        "x = [1)",
        "x = 1)",
        "'abc",
        "'''abc\n\n",
        "1abc",
        "0xg",
        "0b2",
        "1__0",
        "a ? b",
    ),
    *("é = €", "a \\ b", "x = 1 + \\", "if a\n  b", "else: a", "def f:\n  a", "class A\n  a"),
    *(
        "if a:\nb",
        "def f():\n",
        "  a",
        "if a:\n    b\n  c",
        "if a:\n\tb\n        c",
        "try:\n  a\nb",
    ),
    *("if a = 1: b", "f() = 1", "a + 1 += 1", "a, 1 = b", "None = 1", "del f()", "for 1 in a: b"),
    *("with a as 1: b", "(a.b := 1)", "a, b: int", "a if b", "[a b]", "print 'a'", "{1: 2, 3}"),
    *("{1:}", "[*a for a in b]", "[a, b for a in c]", "f(a=1, b)", "f(**a, *b)", "f(a.b=1)"),
    *("f(a for a in b, c)", "f(a=1, a=2)", "def f(a=1, b): c", "def f(*): a", "def f(**a, b): c"),
    *("lambda a, /, b, /: c", "from a import b,", "try: a\nexcept b, c: d", "b'é'", "'a' b'b'"),
    *(
        "'\\x1'",
        "'\\N{no such}'",
        "f'{}'",
        "f'{a'",
        "f'}'",
        "f'{a!x}'",
        "f'{a b}'",
        "f'{a:{b:{c}}}'",
    ),
    *("return", "yield", "break", "continue", "def f(): await a", "*a = b", "*a, *b = c", "*a"),
    *("def f(a, a): b", "def f(a): global a", "def f():\n  nonlocal a", "def f(): from a import *"),
    *(
        "[a := 1 for a in b]",
        "[(yield) for a in b]",
        "__debug__ = 1",
        "try: a\nexcept: b\nexcept c: d",
    ),
    *("a\nfrom __future__ import annotations", "from __future__ import nothing"),
    *(
        "match a:\n  case b: c\n  case d: e",
        "match a:\n  case [b, b]: c",
        "match a:\n  case b | 1: c",
    ),
    "for a in b:\n  try: c\n  except* d: break",
    "".join(f"{' ' * depth}while a:\n" for depth in range(21)) + " " * 21 + "b",
]
ANNOTATIONS = [
    *(
        "a.b[c, ...] | None",
        "(a, b)",
        "a[(b,)][::c, *d]",
        "-(a + b) ** c * (d - (e - f))",
        "1 .real",
    ),
    *("not a or (b and c) < d", "a if b else (lambda c, /, d=1, *e, f, **g: 0)", "f(a for a in b)"),
    *("f(*a, b=1, **c)", "{**a, b: [c for c, d in e if f]}", "{1e999, 2j, b'a', u'b'}"),
    "f'{a!r:>{b}} {{}} { {c} }'",
]


@pytest.mark.parametrize(
    "path", random.Random(3).sample(oracle.library_files(), 30), ids=lambda path: path.name
)
def test_library_file(path):
    assert oracle.difference(path.read_bytes()) is None


def test_mangled_source():
    cases = list(mangling.mangled(seed=2, count=5000))
    assert [case for case in cases if oracle.difference(*case)] == []
    refused = sum(isinstance(oracle.outcome(oracle.ours, *case), Exception) for case in cases[:500])
    assert 100 < refused < 450


@pytest.mark.parametrize("source", MISTAKES)
def test_mistake(source):
    expected, actual = (oracle.outcome(each, source) for each in (oracle.cpythons, oracle.ours))
    assert isinstance(expected, SyntaxError)
    assert oracle.describe(actual) == oracle.describe(expected)


@pytest.mark.parametrize("source", ANNOTATIONS)
def test_postponed_annotation(source):
    namespace = {}
    exec(f"from __future__ import annotations\nx: {source}", namespace)
    tree = oracle.ours(source, "eval", ast.PyCF_ONLY_AST)
    assert unparse(tree.body) == namespace["__annotations__"]["x"]


@pytest.mark.parametrize(
    "source", ["() -> a", "(a, *b, **c) -> d[e]", "(a,) -> b", "(**a, *b) -> c"]
)
def test_function_type(source):
    expected, actual = (
        oracle.outcome(each, source, "func_type", ast.PyCF_ONLY_AST)
        for each in (oracle.cpythons, oracle.ours)
    )
    assert type(actual).__name__ == type(expected).__name__
    assert isinstance(actual, SyntaxError) or oracle.flatten(actual) == oracle.flatten(expected)


def test_node_classes():
    def shape(class_):
        optional = [n for n in class_._fields + class_._attributes if hasattr(class_, n)]
        return class_.__base__.__name__, class_._fields, class_._attributes, optional

    theirs = {name: c for name, c in vars(__import__("_ast")).items() if isinstance(c, type)}
    theirs.pop("__loader__")
    assert {n: shape(c) for n, c in nodes.CLASSES.items()} == {
        n: shape(c) for n, c in theirs.items()
    }
