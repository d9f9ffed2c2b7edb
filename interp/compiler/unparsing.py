"""The text of an annotation under `from __future__ import annotations`."""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler import spelling
from interp.compiler.spelling import ATOM, BIT_OR, POWER, SYMBOLS, TEST, TUPLE


def unparse(node: Any, lowest: int = TEST) -> str:
    """In parentheses if it binds less tightly than `lowest`."""
    text, level = _operation(node) or (_atom(node), ATOM)
    return f"({text})" if level < lowest else text


def _list(nodes: list[Any]) -> str:
    return ", ".join([unparse(node) for node in nodes])


def _operation(node: Any) -> tuple[str, int] | None:
    kind = type(node)
    if kind is ast.BoolOp:
        level = spelling.AND if type(node.op) is ast.And else spelling.OR
        parts = [unparse(value, level + 1) for value in node.values]
        return f" {SYMBOLS[type(node.op)]} ".join(parts), level
    if kind is ast.BinOp:
        symbol = SYMBOLS[type(node.op)]
        level = spelling.BINARY[symbol][1]
        left = unparse(node.left, level + (level == POWER))
        return f"{left} {symbol} {unparse(node.right, level + (level != POWER))}", level
    if kind is ast.UnaryOp:
        if type(node.op) is ast.Not:
            return "not " + unparse(node.operand, spelling.NOT), spelling.NOT
        return SYMBOLS[type(node.op)] + unparse(node.operand, spelling.FACTOR), spelling.FACTOR
    if kind is ast.Compare:
        text = unparse(node.left, BIT_OR)
        for op, right in zip(node.ops, node.comparators, strict=True):
            text += f" {SYMBOLS[type(op)]} {unparse(right, BIT_OR)}"
        return text, spelling.COMPARISON
    if kind is ast.IfExp:
        body, test = unparse(node.body, TEST + 1), unparse(node.test, TEST + 1)
        return f"{body} if {test} else {unparse(node.orelse)}", TEST
    if kind is ast.Lambda:
        gap = " " if node.args.posonlyargs or node.args.args else ""
        return f"lambda{gap}{_parameters(node.args)}: {unparse(node.body)}", TEST
    if kind is ast.NamedExpr:
        return f"{unparse(node.target, ATOM)} := {unparse(node.value, ATOM)}", TUPLE
    if kind is ast.Tuple and node.elts:
        return _list(node.elts) + "," * (len(node.elts) == 1), TUPLE
    if kind is ast.Await:
        return "await " + unparse(node.value, ATOM), spelling.AWAIT
    return None


def _atom(node: Any) -> str:
    kind = type(node)
    if kind is ast.Name:
        return str(node.id)
    if kind is ast.Constant:
        return "..." if node.value is ... else (node.kind or "") + _constant(node.value)
    if kind is ast.Attribute:
        is_int = type(node.value) is ast.Constant and type(node.value.value) is int
        return f"{unparse(node.value, ATOM)}{' ' * is_int}.{node.attr}"
    if kind is ast.Subscript:
        return f"{unparse(node.value, ATOM)}[{unparse(node.slice, TUPLE)}]"
    if kind is ast.Slice:
        parts = [node.lower, node.upper, *([node.step] if node.step else [])]
        return ":".join([unparse(part) if part else "" for part in parts])
    if kind is ast.Call:
        inside = _list(node.args + node.keywords)
        is_lone = len(node.args) == 1 and not node.keywords
        if is_lone and type(node.args[0]) is ast.GeneratorExp:
            inside = inside[1:-1]
        return f"{unparse(node.func, ATOM)}({inside})"
    if kind is ast.keyword:
        return (f"{node.arg}=" if node.arg else "**") + unparse(node.value)
    if kind is ast.Starred:
        return "*" + unparse(node.value, BIT_OR)
    if kind is ast.JoinedStr:
        return "f" + repr(_template(node))
    if kind is ast.FormattedValue:
        return _template(node)
    if kind is ast.Yield or kind is ast.YieldFrom:
        word = "yield" if kind is ast.Yield else "yield from"
        return f"({word} {unparse(node.value)})" if node.value else "(yield)"
    return _display(node)


def _display(node: Any) -> str:
    kind = type(node)
    if kind is ast.Dict:
        pairs = zip(node.keys, node.values, strict=True)
        inside = ", ".join([_pair(key, value) for key, value in pairs])
    elif kind in (ast.List, ast.Set, ast.Tuple):
        inside = _list(node.elts) or ("*()" if kind is ast.Set else "")
    else:
        inside = _pair(node.key, node.value) if kind is ast.DictComp else unparse(node.elt)
        for loop in node.generators:
            inside += f"{' async' * loop.is_async} for {unparse(loop.target, TUPLE)} in "
            inside += " if ".join([unparse(part, TEST + 1) for part in [loop.iter, *loop.ifs]])
    if kind is ast.Tuple or kind is ast.GeneratorExp:
        return f"({inside})"
    return f"[{inside}]" if kind is ast.List or kind is ast.ListComp else f"{{{inside}}}"


def _pair(key: ast.expr | None, value: ast.expr) -> str:
    return f"{unparse(key)}: {unparse(value)}" if key else "**" + unparse(value, BIT_OR)


def _constant(value: object) -> str:
    if isinstance(value, tuple):
        return f"({', '.join([_constant(item) for item in value])}{',' * (len(value) == 1)})"
    is_inexact = isinstance(value, (float, complex))
    return repr(value).replace("inf", "1e309") if is_inexact else repr(value)


def _template(node: Any) -> str:
    if type(node) is ast.Constant:
        return str(node.value).replace("{", "{{").replace("}", "}}")
    if type(node) is ast.JoinedStr:
        return "".join([_template(part) for part in node.values])
    text = unparse(node.value, TEST + 1)
    text = " " * text.startswith("{") + text
    if node.conversion > 0:
        text += "!" + chr(node.conversion)
    return f"{{{text}:{_template(node.format_spec)}}}" if node.format_spec else f"{{{text}}}"


def _parameters(args: ast.arguments) -> str:
    parts = [parameter.arg for parameter in args.posonlyargs + args.args]
    for index, default in enumerate(args.defaults, len(parts) - len(args.defaults)):
        parts[index] += "=" + unparse(default)
    if args.posonlyargs:
        parts.insert(len(args.posonlyargs), "/")
    if args.vararg or args.kwonlyargs:
        parts.append("*" + (args.vararg.arg if args.vararg else ""))
    for parameter, value in zip(args.kwonlyargs, args.kw_defaults, strict=True):
        parts.append(parameter.arg + ("=" + unparse(value) if value else ""))
    return ", ".join(parts + (["**" + args.kwarg.arg] if args.kwarg else []))
