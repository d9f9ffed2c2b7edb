"""A position in the tokens, and the choice of the error to report."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interp.compiler import nodes as ast
from interp.compiler.options import INCOMPLETE_INPUT, Options
from interp.compiler.source import Source
from interp.compiler.tokenizer import Token, Tokenizer

# Where CPython's parser runs out of stack.
_DEEPEST = 6000


class Mismatch(Exception):
    """The tokens fit no rule, and there is nothing more helpful to say."""


class Cursor:
    def __init__(self, source: Source, options: Options) -> None:
        self.source = source
        self.options = options
        self.tokenizer = Tokenizer(source)
        self.tokens = self.tokenizer.tokens
        # The last token that a failed rule looked at.
        self.furthest = 0
        self.depth = 0
        self.margin = 0
        self.go_to(0)

    def shift(self, margin: int) -> None:
        """The first line stands that far into a line of the file, as an f-string's field does."""
        self.margin = margin
        for token in self.tokens:
            if token.end_lineno == self.source.first_line:
                token.col_offset += margin
                token.end_col_offset += margin

    def go_to(self, index: int) -> None:
        self.index = index
        self.token = self.tokens[index]
        self.kind = self.token.kind

    def advance(self) -> Token:
        token = self.token
        self.index += 1
        self.token = following = self.tokens[self.index]
        self.kind = following.kind
        return token

    def at(self, kind: str) -> bool:
        return self.kind == kind

    def peek(self) -> str:
        return self.tokens[min(self.index + 1, len(self.tokens) - 1)].kind

    def accept(self, kind: str) -> bool:
        if self.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str) -> Token:
        if self.kind != kind:
            raise self.mismatch()
        return self.advance()

    def demand(self, kind: str) -> None:
        if not self.accept(kind):
            raise self.error(f"expected '{kind}'")

    def finish(self, node: Any, first: Any) -> Any:
        """Make the node span from `first` to the last token that was taken."""
        return ast.place(node, first, self.tokens[self.index - 1])

    def descend(self, levels: int = 1) -> None:
        self.depth += levels
        if self.depth > _DEEPEST:
            raise MemoryError

    def mismatch(self) -> Mismatch:
        self.furthest = max(self.furthest, self.index)
        return Mismatch()

    def error(
        self,
        message: str,
        first: Any = None,
        last: Any = None,
        kind: type[SyntaxError] = SyntaxError,
    ) -> SyntaxError:
        """An error that spans nodes or tokens; by default, the current token."""
        self.furthest = max(self.furthest, self.index)
        first = first or self.token
        last = last or first
        base = 1 - self.margin if first.lineno == self.source.first_line else 1
        span = (first.lineno, first.col_offset + base, last.end_lineno, last.end_col_offset + base)
        whole_line = self.tokens[self.furthest].end_lineno <= first.lineno
        return self.source.error(self.source.prefix + message, span, whole_line, kind)

    def error_from(self, message: str, first: Any) -> SyntaxError:
        """An error that spans up to the last character of the current token."""
        error = self.error(message, first, self.token)
        error.end_offset = (error.end_offset or 1) - 1
        error.args = (message, (*error.args[1][:5], error.end_offset))
        return error

    def look_ahead(self, rule: Callable[[], Any]) -> Any:
        """For explaining errors: what a rule matches here, or None and no move."""
        index, furthest, depth = self.index, self.furthest, self.depth
        try:
            return rule()
        except Mismatch:
            self.go_to(index)
            if self.tokens[self.furthest].kind != "ERROR":
                self.furthest = furthest
            self.depth = depth
            return None

    def run(self, rule: Callable[[], Any]) -> Any:
        error: SyntaxError | None = None
        try:
            return rule()
        except Mismatch:
            pass
        except SyntaxError as raised:
            error = raised
        raise self._best_error(error)

    def _best_error(self, error: SyntaxError | None) -> SyntaxError:
        tokenizer, last = self.tokenizer, self.tokens[self.furthest]
        is_at_end = last.col_offset + 1 >= len(self.source.line(last.lineno)) or not last.text
        if self.options.flags & INCOMPLETE_INPUT and tokenizer.ran_out and is_at_end:
            if not any([token.text.strip() for token in self.tokens[self.furthest :]]):
                return self.error("incomplete input", last)
        if tokenizer.error is not None and last.kind == "ERROR":
            return tokenizer.error
        if error is None and last.kind in ("INDENT", "DEDENT"):
            message = "unexpected indent" if last.kind == "INDENT" else "unexpected unindent"
            return self.error(message, last, last, IndentationError)
        if tokenizer.error is not None:
            if tokenizer.error_wins:
                return tokenizer.error
            if tokenizer.brackets and last.lineno > tokenizer.brackets[-1].lineno:
                return tokenizer.unclosed_bracket()
        if last.kind in ("END", "NEWLINE") and last.end_col_offset < 0:
            last = Token("END", "", last.lineno if self.source.text else 0, -1, -1, 0)
        return error or self.error("invalid syntax", last)
