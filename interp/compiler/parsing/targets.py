"""Targets are parsed as expressions, and then checked and given their context."""

from __future__ import annotations

from interp.compiler import nodes as ast
from interp.compiler.spelling import DELETE

SINGLE_TARGETS = (ast.Name, ast.Attribute, ast.Subscript)
_DESCRIPTIONS: dict[type, str] = {
    ast.Call: "function call",
    ast.BoolOp: "expression",
    ast.BinOp: "expression",
    ast.UnaryOp: "expression",
    ast.GeneratorExp: "generator expression",
    ast.Yield: "yield expression",
    ast.YieldFrom: "yield expression",
    ast.Await: "await expression",
    ast.ListComp: "list comprehension",
    ast.SetComp: "set comprehension",
    ast.DictComp: "dict comprehension",
    ast.Dict: "dict literal",
    ast.Set: "set display",
    ast.JoinedStr: "f-string expression",
    ast.Compare: "comparison",
    ast.IfExp: "conditional expression",
    ast.NamedExpr: "named expression",
}


def describe(node: ast.AST) -> str:
    if isinstance(node, ast.Constant):
        if node.value is None or isinstance(node.value, bool):
            return str(node.value)
        return "ellipsis" if node.value is ... else "literal"
    return _DESCRIPTIONS.get(type(node)) or type(node).__name__.lower()


def make_target(node: ast.expr, context: ast.expr_context) -> ast.expr | None:
    """Gives the first part that cannot be a target, if there is one."""
    if isinstance(node, (ast.Tuple, ast.List)):
        node.ctx = context
        for item in node.elts:
            if invalid := make_target(item, context):
                return invalid
        return None
    if isinstance(node, ast.Starred) and context is not DELETE:
        node.ctx = context
        return make_target(node.value, context)
    if isinstance(node, SINGLE_TARGETS):
        node.ctx = context
        return None
    return node
