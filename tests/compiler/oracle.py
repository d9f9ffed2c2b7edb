"""Runs the run-time compiler directly on CPython, beside CPython's own."""

import ast
import sys
import sysconfig
import warnings
from pathlib import Path
from types import CodeType, SimpleNamespace

from interp import catalog  # noqa: F401
from interp.compiler.driver import Compiler
from interp.modules.machine import DESCRIPTION

LIBRARY = Path(sysconfig.get_path("stdlib"))
FILENAME = "<source>"


class Parts(SimpleNamespace):
    """What a code object would be made of."""

    __eq__, __hash__ = object.__eq__, object.__hash__


_COMPILER = Compiler(SimpleNamespace(**DESCRIPTION, new_code=Parts))


def library_files():
    return sorted(path for path in LIBRARY.rglob("*.py") if "site-packages" not in path.parts)


def ours(source, mode="exec", flags=0):
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(100_000)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _COMPILER.compile(source, FILENAME, mode, flags, -1, 3000)
    finally:
        sys.setrecursionlimit(limit)


def cpythons(source, mode="exec", flags=0):
    with warnings.catch_warnings(action="ignore"):
        return compile(source, FILENAME, mode, flags, dont_inherit=True)


def outcome(compiler, *arguments):
    """The result, or the error for a source that is not Python. Any other error is raised."""
    try:
        return compiler(*arguments)
    except (SyntaxError, ValueError) as error:
        return error


def flatten(node):
    """All that `ast.dump` shows with positions, for the nodes of either compiler."""
    if isinstance(node, list):
        return [flatten(item) for item in node]
    if not hasattr(node, "_fields"):
        return ascii(node)
    names = node._fields + node._attributes
    return type(node).__name__, [(name, flatten(getattr(node, name))) for name in names]


def signatures(code):
    """The names and variables of a code object and of all those inside it."""
    if isinstance(code, CodeType):
        inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        own = code.co_qualname, code.co_firstlineno, code.co_cellvars, code.co_freevars
    else:
        inner = [constant for constant in code.constants if isinstance(constant, Parts)]
        frees = code.variables[len(code.variables) - code.free_count :]
        own = code.qualname, code.first_line, [code.variables[n] for n in code.cells], frees
    found = {(*own[:2], frozenset(own[2]), tuple(own[3]))}
    return found.union(*map(signatures, inner))


def difference(source, mode="exec"):
    """How the compilers disagree on a source, or None."""
    for flags in (ast.PyCF_ONLY_AST, 0):
        expected, actual = (outcome(each, source, mode, flags) for each in (cpythons, ours))
        if isinstance(expected, Exception) or isinstance(actual, Exception):
            if all(isinstance(each, Exception) for each in (expected, actual)):
                if isinstance(actual, SyntaxError) or type(actual) is type(expected):
                    return None
            return f"expected {expected!r}, got {actual!r}"[:400]
        if flags and flatten(expected) != flatten(actual):
            return "the trees differ"
    # CPython drops the functions in dead code.
    missing = signatures(expected) - signatures(actual)
    return f"no code like {sorted(missing, key=str)[0]}" if missing else None


def describe(error):
    if not isinstance(error, SyntaxError):
        return type(error).__name__
    return type(error).__name__, error.msg, error.lineno, error.offset, error.text
