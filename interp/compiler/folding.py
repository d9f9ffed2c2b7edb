"""Replaces operations on constants by their results: `-1`, `(1, 2)`, `x in {3, 4}`.

What would raise, or give a large value, is left to happen when the code runs.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interp.compiler import nodes as ast
from interp.compiler.options import ANNOTATIONS, Options

_MOST_BITS, _MOST_ITEMS, _MOST_CHARACTERS = 128, 256, 4096
_OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Add: lambda a, b: a + b,
    ast.Sub: lambda a, b: a - b,
    ast.Mult: lambda a, b: a * b,
    ast.Div: lambda a, b: a / b,
    ast.FloorDiv: lambda a, b: a // b,
    ast.Mod: lambda a, b: a % b,
    ast.Pow: lambda a, b: a**b,
    ast.LShift: lambda a, b: a << b,
    ast.RShift: lambda a, b: a >> b,
    ast.BitOr: lambda a, b: a | b,
    ast.BitXor: lambda a, b: a ^ b,
    ast.BitAnd: lambda a, b: a & b,
    ast.USub: lambda a: -a,
    ast.UAdd: lambda a: +a,
    ast.Invert: lambda a: ~a,
    ast.Not: lambda a: not a,
    ast.Subscript: lambda a, b: a[b],
    ast.Tuple: lambda *items: items,
}


def fold(node: Any, options: Options) -> Any:
    """Changes the tree in place, and gives what stands for its root."""
    kind = type(node)
    if kind is ast.Name:
        if node.id == "__debug__" and type(node.ctx) is ast.Load:
            return _constant(options.optimize == 0, node)
        return node
    for field in ast.BRANCHES[kind]:
        value = getattr(node, field)
        if type(value) is list:
            had_docstring = ast.docstring(value) is not None
            value[:] = [item and fold(item, options) for item in value]
            if not had_docstring and ast.docstring(value) is not None:
                value.insert(0, ast.place(ast.Pass(), value[0], value[0]))
        elif value and not (options.flags & ANNOTATIONS and field in ("annotation", "returns")):
            setattr(node, field, fold(value, options))
    if kind is ast.BinOp:
        return _apply(type(node.op), [node.left, node.right], node)
    if kind is ast.UnaryOp:
        return _apply(type(node.op), [node.operand], node)
    if (kind is ast.Tuple or kind is ast.Subscript) and type(node.ctx) is ast.Load:
        return _apply(kind, node.elts if kind is ast.Tuple else [node.value, node.slice], node)
    if kind is ast.For or kind is ast.comprehension:
        node.iter = _freeze(node.iter)
    elif kind is ast.Compare and type(node.ops[-1]) in (ast.In, ast.NotIn):
        node.comparators[-1] = _freeze(node.comparators[-1])
    return node


def _constant(value: Any, original: ast.AST) -> Any:
    return ast.place(ast.Constant(value, None), original, original)


def constant_values(operands: list[Any]) -> list[Any] | None:
    values = [operand.value for operand in operands if type(operand) is ast.Constant]
    return values if len(values) == len(operands) else None


def constant_set(values: list[Any]) -> frozenset[Any]:
    # CPython builds it twice, which can change the order of colliding items.
    return frozenset(tuple(frozenset(values)))


def _apply(operation: type, operands: list[Any], node: ast.expr) -> Any:
    values = constant_values(operands)
    if values is None or operation not in _OPERATIONS:
        return node
    if len(values) == 2 and _is_costly(operation, values[0], values[1]):
        return node
    try:
        return _constant(_OPERATIONS[operation](*values), node)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return node


def _is_costly(operation: type, a: Any, b: Any) -> bool:
    if isinstance(a, int) and isinstance(b, int):
        if operation is ast.Mult:
            return a.bit_length() + b.bit_length() > _MOST_BITS
        if operation is ast.Pow:
            return a.bit_length() * b > _MOST_BITS
        return operation is ast.LShift and a.bit_length() + b > _MOST_BITS
    if operation is ast.Mult and (isinstance(a, int) or isinstance(b, int)):
        count, items = (a, b) if isinstance(a, int) else (b, a)
        if isinstance(items, tuple):
            return bool(count * _size(items) > _MOST_ITEMS)
        return isinstance(items, (str, bytes)) and count * len(items) > _MOST_CHARACTERS
    return operation is ast.Mod and isinstance(a, (str, bytes))


def _size(items: tuple[Any, ...]) -> int:
    return len(items) + sum([_size(item) for item in items if isinstance(item, tuple)])


def _freeze(node: Any) -> Any:
    """A display that is only searched or iterated over can be a constant."""
    if type(node) in (ast.List, ast.Set) and (values := constant_values(node.elts)) is not None:
        return _constant(tuple(values) if type(node) is ast.List else constant_set(values), node)
    return node
