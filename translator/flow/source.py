"""What only source text tells: where an assert begins, and how a local is annotated."""

import ast
import linecache
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

Position = tuple[int, int]  # line and column


class SourceNotes(NamedTuple):
    asserts: dict[int, tuple[Position, Position]]  # each line of an assert -> its start and end
    annotations: dict[Position, str]  # the name in `name: T = value` -> T


def source_notes(file: str) -> SourceNotes:
    """Empty for generated code, which has no file."""
    linecache.checkcache(file)
    return _parse("".join(linecache.getlines(file)))


@lru_cache(maxsize=256)
def _parse(source: str) -> SourceNotes:
    notes = SourceNotes({}, {})
    for node in _statements(ast.parse(source)):
        if isinstance(node, ast.Assert):
            end = (node.end_lineno or node.lineno, node.end_col_offset or 0)
            for line in range(node.lineno, end[0] + 1):
                notes.asserts[line] = ((node.lineno, node.col_offset), end)
        elif isinstance(node, ast.AnnAssign) and node.value is not None:
            notes.annotations[node.lineno, node.col_offset] = ast.unparse(node.annotation)
    return notes


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for field in ("body", "orelse", "handlers", "finalbody", "cases"):
        for child in getattr(node, field, ()):
            yield child
            yield from _statements(child)
