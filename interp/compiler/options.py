"""What one call of `compile` asks for, and the errors that are found after parsing."""

from __future__ import annotations

from typing import Any

DONT_IMPLY_DEDENT = 0x200
ONLY_AST = 0x400
TYPE_COMMENTS = 0x1000
TOP_LEVEL_AWAIT = 0x2000
INCOMPLETE_INPUT = 0x4000
FLUFL = 0x400000
ANNOTATIONS = 0x1000000
ALL_FUTURES = 0x1FE0000
ALL_FLAGS = ALL_FUTURES | 0x10 | 0x7600


class Options:
    def __init__(self, filename: str, mode: str, flags: int, optimize: int, depth: int) -> None:
        self.filename = filename
        self.mode = mode
        self.flags = flags
        self.optimize = optimize
        # How deep a syntax tree may be.
        self.depth = depth
        # The future statements that are where they belong.
        self.futures: list[object] = []
        # Backtracking and `finally` go over the same source again.
        self.warned: set[object] = set()

    def warn(self, category: type[Warning], error: SyntaxError) -> None:
        from interp.compiler import cautions

        if (key := (error.msg, error.lineno, error.offset)) not in self.warned:
            cautions.warn(category, error)
            self.warned.add(key)

    def error(self, message: str, node: Any) -> SyntaxError:
        start, end = node.col_offset + 1, node.end_col_offset + 1
        return SyntaxError(message, (self.filename, node.lineno, start, None, node.end_lineno, end))

    def scope_error(self, message: str, node: Any) -> SyntaxError:
        """CPython leaves the place of these out of `args`."""
        error = self.error(message, node)
        error.args = (message,)
        return error
