"""The compiler's warnings, and the slips that it looks for in a tree."""

from __future__ import annotations

import sys
from typing import Any

from interp.compiler import nodes as ast

_KINDS = {
    ast.Tuple: "tuple",
    ast.List: "list",
    ast.ListComp: "list",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.Set: "set",
    ast.SetComp: "set",
    ast.GeneratorExp: "generator",
    ast.Lambda: "function",
    ast.JoinedStr: "str",
    ast.FormattedValue: "str",
}
_WITHOUT_ITEMS = "NoneType ellipsis bool int float complex set frozenset generator function".split()
_HINT = "; perhaps you missed a comma?"


def warn(category: type[Warning], error: SyntaxError) -> None:
    """A filter that makes the warning an error gets `error`. Only a program that has imported
    `warnings` hears of it."""
    warnings: Any = sys.modules.get("warnings")
    if warnings is None:
        return
    try:
        warnings.warn_explicit(error.msg, category, error.filename, error.lineno)
        return
    except category:
        pass
    raise error


def _kind_of(node: Any) -> str | None:
    """The name of its type, where the syntax shows that."""
    return type(node.value).__name__ if type(node) is ast.Constant else _KINDS.get(type(node))


def in_call(node: ast.Call) -> str | None:
    kind = _kind_of(node.func)
    return None if kind in (None, "function") else f"'{kind}' object is not callable{_HINT}"


def in_subscript(node: ast.Subscript) -> str | None:
    kind = _kind_of(node.value)
    if kind in _WITHOUT_ITEMS:
        return f"'{kind}' object is not subscriptable{_HINT}"
    if kind in ("str", "bytes", "tuple", "list"):
        if (index := _kind_of(node.slice)) not in (None, "int", "bool"):
            return f"{kind} indices must be integers or slices, not {index}{_HINT}"
    return None


def in_comparison(node: ast.Compare) -> str | None:
    left = node.left
    for index, right in enumerate(node.comparators):
        operator = type(node.ops[index])
        if operator in (ast.Is, ast.IsNot) and (_is_literal(left) or _is_literal(right)):
            written, meant = ("is", "==") if operator is ast.Is else ("is not", "!=")
            return f'"{written}" with a literal. Did you mean "{meant}"?'
        left = right
    return None


def _is_literal(node: Any) -> bool:
    return type(node) is ast.Constant and _kind_of(node) not in ("NoneType", "bool", "ellipsis")


def in_assertion(node: ast.Assert) -> str | None:
    test: Any = node.test
    if _kind_of(test) == "tuple" and (test.elts if type(test) is ast.Tuple else test.value):
        return "assertion is always true, perhaps remove parentheses?"
    return None
