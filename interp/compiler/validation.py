"""Checks a syntax tree that a program has built, and copies it for the stages that change it."""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler.options import Options

_ROOTS = {"exec": "Module", "eval": "Expression", "single": "Interactive"}
_SCALARS = (type(None), type(...), bool, int, float, complex, str, bytes)
_MAY_HOLD_NONE = ("keys", "kw_defaults")
_NOT_EMPTY = ("body", "targets", "items", "names", "cases")
_TARGET_FIELDS = ("target", "targets", "optional_vars")
_LIKE_LENGTHS: dict[type, tuple[str, str, str]] = {
    ast.Dict: ("keys", "values", "Dict doesn't have the same number of keys as values"),
    ast.Compare: (
        "ops",
        "comparators",
        "Compare has a different number of comparators and operands",
    ),
    ast.arguments: (
        "kwonlyargs",
        "kw_defaults",
        "length of kwonlyargs is not the same as kw_defaults on arguments",
    ),
    ast.MatchMapping: (
        "keys",
        "patterns",
        "MatchMapping doesn't have the same number of keys as patterns",
    ),
    ast.MatchClass: (
        "kwd_attrs",
        "kwd_patterns",
        "MatchClass doesn't have the same number of keyword attributes as patterns",
    ),
}


def checked_copy(tree: ast.AST, options: Options) -> Any:
    root = _ROOTS[options.mode]
    if not isinstance(tree, ast.CLASSES[root]):
        raise TypeError(f"expected {root} node, got {type(tree).__name__}")
    copy = _copy(tree, "mod", options.depth)
    _check(copy, ast.Load)
    return copy


def _copy(given: Any, kind: str, depth: int) -> Any:
    if kind not in ast.CLASSES:
        return _scalar(given, kind)
    if depth == 0:
        raise RecursionError(f"maximum recursion depth exceeded while traversing '{kind}' node")
    classes = [class_ for class_ in type(given).__mro__ if class_ in ast.FIELDS]
    if not classes or not isinstance(given, ast.CLASSES[kind]):
        raise TypeError(f"expected some sort of {kind}, but got {given!r}")
    node, owner = classes[0](), classes[0].__name__
    for field in node._attributes:
        if not hasattr(given, field):
            raise TypeError(f'required field "{field}" missing from {kind}')
        value = getattr(given, field)
        if value is None and field.startswith("end_"):
            value = getattr(node, field[4:])
        setattr(node, field, _scalar(value, "int"))
    for field, declared in ast.FIELDS[classes[0]]:
        value = getattr(given, field, node)
        if value is node:
            raise TypeError(f'required field "{field}" missing from {owner}')
        if declared[-1] == "*":
            if not isinstance(value, list):
                problem = f"must be a list, not a {type(value).__name__}"
                raise TypeError(f'{owner} field "{field}" {problem}')
            value = [_item(item, declared[:-1], owner, field, depth - 1) for item in value]
        elif value is not None:
            value = _copy(value, declared.rstrip("?"), depth - 1)
        elif declared[-1] != "?" and declared != "constant":
            raise ValueError(f"field '{field}' is required for {owner}")
        setattr(node, field, value)
    return node


def _item(given: Any, kind: str, owner: str, field: str, depth: int) -> Any:
    if given is not None or kind not in ("expr", "stmt"):
        return _copy(given, kind, depth)
    if field not in _MAY_HOLD_NONE or owner == "MatchMapping":
        raise ValueError(
            f"None disallowed in {'expression' if kind == 'expr' else 'statement'} list"
        )
    return None


def _scalar(given: Any, kind: str) -> Any:
    if kind == "int" and not isinstance(given, int):
        raise ValueError(f"invalid integer value: {given!r}")
    if kind in ("identifier", "string") and type(given) is not str:
        raise TypeError(f"AST {kind} must be of type str")
    if kind == "constant" and type(given) not in _SCALARS:
        if type(given) not in (tuple, frozenset):
            raise TypeError(f"got an invalid type in Constant: {type(given).__name__}")
        for item in given:
            _scalar(item, kind)
    return given


def _check(node: Any, context: type) -> None:
    if problem := _position_problem(node) or _context_problem(node, context) or _problem(node):
        raise ValueError(problem)
    kind = type(node)
    for field in ast.BRANCHES[kind]:
        inner = context if kind in (ast.Tuple, ast.List, ast.Starred) else ast.Load
        if field in _TARGET_FIELDS:
            inner = ast.Del if kind is ast.Delete else ast.Store
        value = getattr(node, field)
        for child in value if type(value) is list else [value]:
            if type(child) is ast.MatchStar and kind is not ast.MatchSequence:
                raise ValueError("can't use MatchStar here")
            if child is not None:
                _check(child, inner)


def _position_problem(node: Any) -> str | None:
    if not node._attributes:
        return None
    line, column, last, end = [getattr(node, field) for field in ast.POSITION]
    if line > last:
        return f"AST node line range ({line}, {last}) is not valid"
    if (line < 0 and last != line) or (column < 0 and column != end):
        return (
            f"AST node column range ({column}, {end}) for line range ({line}, {last}) is not valid"
        )
    if line == last and column > end:
        return f"line {line}, column {column}-{end} is not a valid range"
    return None


def _context_problem(node: Any, context: type) -> str | None:
    if "ctx" not in node._fields:
        if context is not ast.Load:
            return f"expression which can't be assigned to in {context.__name__} context"
    elif type(node.ctx) is not context:
        actual = type(node.ctx).__name__
        return f"expression must have {context.__name__} context but has {actual} instead"
    return None


def _problem(node: Any) -> str | None:
    kind, name = type(node), type(node).__name__
    for field in () if isinstance(node, ast.mod) else node._fields:
        if field in _NOT_EMPTY and getattr(node, field) == []:
            return f"empty {field} on {name}"
    if kind is ast.Compare and not node.comparators:
        return "Compare with no comparators"
    if kind in _LIKE_LENGTHS:
        first, second, problem = _LIKE_LENGTHS[kind]
        if len(getattr(node, first)) != len(getattr(node, second)):
            return problem
    if kind is ast.Name and node.id in ("None", "True", "False"):
        return f"identifier field can't represent '{node.id}' constant"
    if kind is ast.BoolOp and len(node.values) < 2:
        return "BoolOp with less than 2 values"
    if "generators" in node._fields and not node.generators:
        return "comprehension with no generators"
    if kind is ast.arguments and len(node.defaults) > len(node.posonlyargs + node.args):
        return "more positional defaults than args on arguments"
    if kind is ast.ImportFrom and (node.level or 0) < 0:
        return "Negative ImportFrom level"
    if kind is ast.NamedExpr and type(node.target) is not ast.Name:
        raise TypeError("NamedExpr target isn't a Name")
    if kind is ast.AnnAssign and node.simple and type(node.target) is not ast.Name:
        raise TypeError("AnnAssign with simple non-Name target")
    if (kind is ast.Try or kind is ast.TryStar) and not node.handlers:
        if not node.finalbody:
            return f"{name} has neither except handlers nor finalbody"
        return f"{name} has orelse but no except handlers" if node.orelse else None
    return _pattern_problem(node) if isinstance(node, ast.pattern) else None


def _pattern_problem(node: Any) -> str | None:
    kind = type(node)
    if "_" in (getattr(node, "name", None), getattr(node, "rest", None)):
        return "can't capture name '_' in patterns"
    if kind is ast.MatchOr and len(node.patterns) < 2:
        return "MatchOr requires at least 2 patterns"
    if kind is ast.MatchAs and node.pattern and node.name is None:
        return "MatchAs must specify a target name if a pattern is given"
    if kind is ast.MatchSingleton and node.value is not None and type(node.value) is not bool:
        return "MatchSingleton can only contain None, True and False"
    if kind is ast.MatchClass and type(node.cls) not in (ast.Name, ast.Attribute):
        return "MatchClass cls field can only contain Name or Attribute nodes."
    return None
