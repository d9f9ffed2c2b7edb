"""Finds the operators and subscripts that a traceback marks apart from their operands."""

from __future__ import annotations

import ast

from translator.restricted.arrays import Int32s, new_int32s


def find_anchors(tree: ast.AST, source: str) -> Int32s:
    """Records of `code.ANCHOR_SIZE`, for the expressions that fit on one line."""
    lines = source.encode().split(b"\n")
    records = new_int32s(0)
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp | ast.Subscript) and node.lineno == node.end_lineno:
            line, end = lines[node.lineno - 1], node.end_col_offset or 0
            if isinstance(node, ast.Subscript):
                left, right = line.find(b"[", node.value.end_col_offset), end
            else:
                left, right = _operator(line, node.left.end_col_offset or 0, node.right.col_offset)
            if node.col_offset <= left < right <= end:
                records.extend((node.lineno, node.col_offset, end, left, right))
    return records


def _operator(line: bytes, start: int, stop: int) -> tuple[int, int]:
    between = line[start:stop].lstrip(b" \t\f)")
    left = stop - len(between)
    # As in CPython, whatever directly follows the first character is taken for a second one.
    return left, left + (2 if between[1:2].strip() else 1)
