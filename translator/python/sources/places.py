"""Names the places that a profile talks about by their source text, so that it outlives edits
elsewhere, and releases that compile the same text to other instructions."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from interp.code import FIRST_VARIABLE, Code
from interp.instructions.encoding import Decoded, decode
from translator.python.sources.syntax import (
    Definition,
    Function,
    Source,
    Span,
    parameters_of,
    span_at,
    span_of,
)

PARAMETER, VALUE, TARGET, LINE = ROLES = ("parameter", "value", "target", "line")
_LONGEST_TEXT = 80
# The nodes whose values are watched, by the instruction that computes them.
_COMPUTED: dict[str, type] = {
    **dict.fromkeys(("call", "call_method", "call_found", "call_spread"), ast.Call),
    **dict.fromkeys(("load_global", "load_cell"), ast.Name),
    "get_attribute": ast.Attribute,
    "get_item": ast.Subscript,
    "binary": ast.BinOp,
    "inplace": ast.AugAssign,
}
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Place(NamedTuple):
    module: str
    function: str  # the names of the definitions around it, joined by dots
    role: str
    text: str
    nth: int  # among the places that are otherwise the same, from 1


class Watch(NamedTuple):
    """Just after an instruction, or at the start of a call if that is None, a register has the
    value of a place."""

    after: Decoded | None
    register: int
    place: Place


class Places:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._encoded = [line.encode("utf-8", "surrogatepass") for line in source.lines]
        self._places: dict[tuple[ast.AST, str], Place] = {}
        self._by_span: dict[tuple[type, Span], ast.AST] = {}
        # CPython moves the start of an attribute or a method call that spans lines.
        self._by_end: dict[tuple[type, int, int], ast.AST] = {}
        self._scope_of_line = [""] * (len(source.lines) + 1)
        self._seen: Counter[tuple[str, str, str]] = Counter()
        for node, scope in sorted(_scoped(source.tree), key=lambda each: _order(each[0])):
            self._add(node, scope)
        self.lines = {
            number: self._numbered(self._scope_of_line[number], LINE, line)
            for number, line in enumerate(source.lines, 1)
        }

    def _add(self, node: ast.expr | ast.stmt | ast.arg, scope: str) -> None:
        line, last_line, _, end_column = span = span_of(node)
        self._by_span[type(node), span] = self._by_end[type(node), last_line, end_column] = node
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            inner = f"{scope}.{node.name}" if scope else node.name
            self._scope_of_line[line : last_line + 1] = [inner] * (last_line + 1 - line)
        elif isinstance(node, ast.arg):
            self._places[node, PARAMETER] = self._numbered(scope, PARAMETER, node.arg)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            self._places[node, TARGET] = self._numbered(scope, TARGET, self.text_of(span))
        elif type(node) in _COMPUTED.values():
            self._places[node, VALUE] = self._numbered(scope, VALUE, self.text_of(span))

    def text_of(self, span: Span) -> str:
        line, last_line, column, end_column = span
        parts = []
        for number in range(line, min(last_line, line + _LONGEST_TEXT) + 1):
            start = column if number == line else 0
            stop = end_column if number == last_line else len(self._encoded[number - 1])
            parts.append(self._encoded[number - 1][start : min(stop, start + 8 * _LONGEST_TEXT)])
        return b" ".join(parts).decode("utf-8", "ignore")

    def _numbered(self, scope: str, role: str, text: str) -> Place:
        key = (scope, role, " ".join(text.split())[:_LONGEST_TEXT])
        self._seen[key] += 1
        return Place(self.source.name, *key, self._seen[key])

    def watches(self, code: Code) -> Iterator[Watch]:
        function = self.source.definition_of(code)
        for position, arg in enumerate(
            parameters_of(function) if isinstance(function, Function) else ()
        ):
            yield Watch(None, FIRST_VARIABLE + position, self._places[arg, PARAMETER])
        loops: Counter[Span] = Counter()
        for decoded in decode(code):
            name, span = decoded.instruction.name, span_at(code, decoded.pc)
            nodes: list[ast.AST | None] = []
            role = VALUE if name in _COMPUTED else TARGET
            if name in _COMPUTED:
                by_end = self._by_end.get((_COMPUTED[name], span[1], span[3]))
                nodes = [self._by_span.get((_COMPUTED[name], span), by_end)]
                if not isinstance(getattr(nodes[0], "ctx", None), ast.Load | None):
                    role = TARGET  # what `+=` reads
            elif name == "next_item":
                nodes = [*self._loop_targets(span)[loops[span] :][:1]]
                loops[span] += code.name.text.startswith("<") and code.name.text != "<module>"
            elif name in ("unpack", "unpack_star"):
                target = self._by_span.get((ast.Tuple, span)) or self._by_span.get((ast.List, span))
                nodes = getattr(target, "elts", [])
            for node, register in zip(nodes, decoded.writes, strict=False):
                if node is not None and (node, role) in self._places:
                    yield Watch(decoded, register, self._places[node, role])

    def _loop_targets(self, span: Span) -> list[ast.expr]:
        for class_ in (ast.For, *_Comprehension.__args__):
            node = self._by_span.get((class_, span))
            if isinstance(node, ast.For):
                return [node.target]
            if isinstance(node, _Comprehension):
                return [generator.target for generator in node.generators]
        return []


def _order(node: ast.expr | ast.stmt | ast.arg) -> tuple[int, int, int, int]:
    """As in the text, and the outer of two first."""
    line, last_line, column, end_column = span_of(node)
    return line, column, -last_line, -end_column


def _scoped(tree: ast.Module) -> Iterator[tuple[ast.expr | ast.stmt | ast.arg, str]]:
    work: list[tuple[ast.AST, str]] = [(tree, "")]
    for node, scope in work:
        if isinstance(node, ast.expr | ast.stmt | ast.arg):
            yield node, scope
        if isinstance(node, Definition) and not isinstance(node, ast.Lambda):
            scope = f"{scope}.{node.name}" if scope else node.name
        work += [(child, scope) for child in ast.iter_child_nodes(node)]
