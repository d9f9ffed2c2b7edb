"""The syntax of the program's own modules, and the node that each code or instruction is from."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from functools import cached_property

from interp.code import CLASS_BODY, MODULE_BODY, Code
from interp.host.loading import LoadedProgram
from interp.host.modules import ModuleBuilder
from interp.objects import code_points

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Definition = Function | ast.ClassDef
Span = tuple[int, int, int, int]  # line, last line, column, end column
OWN_PACKAGE = "twinpath"


class Source:
    def __init__(self, builder: ModuleBuilder) -> None:
        self.builder = builder
        self.name = plain_text(builder.module.name.text)
        self._source = builder.module.source

    @cached_property
    def text(self) -> str:
        return plain_text(self._source)

    @cached_property
    def tree(self) -> ast.Module:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(self.text)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """Those at the top level."""
        return {node.name: node for node in self.tree.body if isinstance(node, ast.FunctionDef)}

    @cached_property
    def _by_first_line(self) -> dict[int, list[Definition]]:
        found: dict[int, list[Definition]] = {}
        for node in self.nodes:
            if isinstance(node, Definition):
                start = node if isinstance(node, ast.Lambda) else [*node.decorator_list, node][0]
                found.setdefault(start.lineno, []).append(node)
        return found

    def definition_of(self, code: Code) -> Definition | None:
        """None for a module or a comprehension."""
        if code.kind == MODULE_BODY:
            return None
        name = plain_text(code.name.text)
        nodes = [
            node
            for node in self._by_first_line.get(code.first_line, ())
            if getattr(node, "name", "<lambda>") == name
            and isinstance(node, ast.ClassDef) == (code.kind == CLASS_BODY)
        ]
        if len(nodes) > 1:
            # Of the lambdas on a line, it is the innermost whose body holds all its instructions.
            spans = [span for span in _spans(code) if span[3] > 0]
            nodes = [n for n in nodes if isinstance(n, ast.Lambda) and _holds(n.body, spans)]
        return nodes[-1] if nodes else None


def own_sources(loaded: LoadedProgram) -> list[Source]:
    """Those of the modules that are neither of the standard library nor Twinpath's."""
    return [
        Source(builder)
        for name, builder in loaded.builders.items()
        if builder.module.body is not None
        and builder.module.filename
        and (builder.module.source or name == "__main__")
        and not builder.is_standard
        and name.partition(".")[0] != OWN_PACKAGE
    ]


def plain_text(text: str) -> str:
    """The inverse of `encode_text`."""
    if text.isascii():
        return text
    points, offset = [], 0
    while offset < len(text):
        points.append(chr(code_points.point_at(text, offset)))
        offset += code_points.width_at(text, offset)
    return "".join(points)


def span_at(code: Code, pc: int) -> Span:
    start = code.position_at(pc)
    line, last_line, column, end_column = code.positions[start + 1 : start + 5]
    return line, last_line, column, end_column


def span_of(node: ast.expr | ast.stmt | ast.arg) -> Span:
    return node.lineno, node.end_lineno or 0, node.col_offset, node.end_col_offset or 0


def _spans(code: Code) -> Iterator[Span]:
    return (span_at(code, pc) for pc in code.positions[::5])


def _holds(node: ast.expr, spans: list[Span]) -> bool:
    line, last_line, column, end_column = span_of(node)
    return all(
        (line, column) <= (s[0], s[2]) and (s[1], s[3]) <= (last_line, end_column) for s in spans
    )


def parameters_of(function: Function) -> list[ast.arg]:
    """In the order of the code's variables."""
    args = function.args
    starred = [arg for arg in (args.vararg, args.kwarg) if arg is not None]
    return [*args.posonlyargs, *args.args, *args.kwonlyargs, *starred]


def own_nodes(scope: Definition | ast.Module) -> Iterator[ast.AST]:
    """Those of its body, short of the definitions inside it."""
    work: list[ast.AST] = [scope.body] if isinstance(scope, ast.Lambda) else [*scope.body]
    for node in work:
        yield node
        if not isinstance(node, Definition):
            work += ast.iter_child_nodes(node)


def last_name(node: ast.AST | None) -> str:
    """`List` for `List` and for `typing.List`; empty for what is no name."""
    return (
        node.id
        if isinstance(node, ast.Name)
        else node.attr
        if isinstance(node, ast.Attribute)
        else ""
    )
