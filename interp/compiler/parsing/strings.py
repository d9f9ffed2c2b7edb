"""Adjacent string literals, and the fields of f-strings.

Nodes get the positions that CPython 3.11 gives them: most parts span all the adjacent literals.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interp.compiler import nodes as ast
from interp.compiler.parsing import literals
from interp.compiler.parsing.cursor import Cursor
from interp.compiler.source import Source, decoded
from interp.compiler.tokenizer import Token

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MOST_BRACKETS = 200


def parse_strings(cursor: Cursor, parse_field: Callable[[Source, int], ast.expr]) -> Any:
    tokens = []
    while cursor.kind == "STRING":
        tokens.append(cursor.advance())
    try:
        return _Joiner(cursor, tokens, parse_field).join()
    except ValueError as error:
        problem = str(error)
    raise cursor.error(problem)


class _Joiner:
    def __init__(
        self, cursor: Cursor, tokens: list[Token], parse_field: Callable[[Source, int], ast.expr]
    ) -> None:
        self.cursor = cursor
        self.tokens = tokens
        self.parse_field = parse_field
        self.values: list[ast.expr] = []
        # The text since the last field.
        self.pending: list[str] = []

    def join(self) -> Any:
        first, last = self.tokens[0], self.tokens[-1]
        data: list[bytes] = []
        is_formatted = False
        for index, token in enumerate(self.tokens):
            prefix, start, end = literals.split_string(token.text)
            self.token, self.text, self.is_raw = token, token.text[:end], "r" in prefix
            if not self.is_raw and (slip := literals.unknown_escape(self.text, "b" not in prefix)):
                self.cursor.options.warn(DeprecationWarning, self.cursor.error(slip, token))
            if "b" in prefix:
                if not self.text.isascii():
                    message = "bytes can only contain ASCII literal characters"
                    raise self.cursor.error(message, token)
                data.append(literals.bytes_value(self.text[start:], self.is_raw))
            elif "f" not in prefix:
                self._add_text(start, end)
            if data and len(data) != index + 1:
                raise ValueError("cannot mix bytes and nonbytes literals")
            if "f" in prefix:
                is_formatted = True
                self._parts(start, 0)
        if data:
            return ast.place(ast.Constant(b"".join(data), None), first, last)
        return self._joined(first, last) if is_formatted else self._constant(first, last)

    def _add_text(self, start: int, end: int) -> None:
        if text := literals.str_value(self.text[start:end], self.is_raw):
            self.pending.append(text)

    def _constant(self, first: Token, last: Token) -> Any:
        node = ast.Constant("".join(self.pending), "u" if first.text[0] == "u" else None)
        self.pending = []
        return ast.place(node, first, last)

    def _joined(self, first: Token, last: Token) -> Any:
        if self.pending:
            self.values.append(self._constant(first, last))
        return ast.place(ast.JoinedStr(self.values), first, last)

    def _parts(self, at: int, nesting: int) -> int:
        """Read text and fields, up to the end or the brace that closes a format."""
        text, start = self.text, at
        while at < len(text):
            char = text[at]
            if char == "\\" and not self.is_raw:
                if text.startswith("N{", at + 1):
                    at = text.find("}", at) + 1 or len(text)
                else:
                    at += 1 if text[at + 1 : at + 2] in "{}" else 2
            elif char != "{" and char != "}":
                at += 1
            elif nesting == 0 and text.startswith(char, at + 1):
                self._add_text(start, at + 1)
                at = start = at + 2
            elif char == "{":
                self._add_text(start, at)
                at = start = self._field(at + 1, nesting)
            elif nesting == 0:
                raise ValueError("f-string: single '}' is not allowed")
            else:
                break
        self._add_text(start, at)
        return at

    def _field(self, start: int, nesting: int) -> int:
        if nesting >= 2:
            raise ValueError("f-string: expressions nested too deeply")
        text, first, last = self.text, self.tokens[0], self.tokens[-1]
        at = self._end_of_expression(start)
        value = self._expression(start, at)
        shows_source = text[at] == "="
        if shows_source:
            at = len(text) - len(text[at + 1 :].lstrip(" \t\n\r\f\v"))
            self.pending.append(decoded(text[start:at]))
        conversion, spec = -1, None
        if text.startswith("!", at) and at + 1 < len(text):
            if text[at + 1] not in "sra":
                raise ValueError(
                    "f-string: invalid conversion character: expected 's', 'r', or 'a'"
                )
            conversion, at = ord(text[at + 1]), at + 2
        if self.pending:
            self.values.append(self._constant(first, last))
        if text.startswith(":", at):
            outer, self.values = self.values, []
            at = self._parts(at + 1, nesting + 1)
            spec, self.values = self._joined(self.token, self.token), outer
        if not text.startswith("}", at):
            raise ValueError("f-string: expecting '}'")
        if shows_source and spec is None and conversion < 0:
            conversion = ord("r")
        self.values.append(ast.place(ast.FormattedValue(value, conversion, spec), first, last))
        return at + 1

    def _end_of_expression(self, at: int) -> int:
        text, quote = self.text, ""
        brackets: list[str] = []
        while at < len(text):
            char, step = text[at], 1
            if char == "\\":
                raise ValueError("f-string expression part cannot include a backslash")
            if quote:
                if text.startswith(quote, at):
                    step, quote = len(quote), ""
            elif char in "'\"":
                quote = char * 3 if text.startswith(char * 3, at) else char
                step = len(quote)
            elif char in _CLOSERS:
                if len(brackets) >= _MOST_BRACKETS:
                    raise ValueError("f-string: too many nested parenthesis")
                brackets.append(char)
            elif char == "#":
                raise ValueError("f-string expression part cannot include '#'")
            elif char in "!=<>" and text.startswith("=", at + 1):
                step = 2
            elif char in "!:}=" and not brackets:
                return at
            elif char in ")]}":
                if not brackets:
                    raise ValueError(f"f-string: unmatched '{char}'")
                if char != _CLOSERS[opener := brackets.pop()]:
                    problem = f"does not match opening parenthesis '{opener}'"
                    raise ValueError(f"f-string: closing parenthesis '{char}' {problem}")
            at += step
        if quote:
            raise ValueError("f-string: unterminated string")
        problem = f"unmatched '{brackets[-1]}'" if brackets else "expecting '}'"
        raise ValueError(f"f-string: {problem}")

    def _expression(self, start: int, end: int) -> ast.expr:
        text, token = self.text, self.token
        if not text[start:end].strip(" \t\n\f"):
            if text[end] == "}":
                raise ValueError("f-string: empty expression not allowed")
            raise ValueError(f"f-string: expression required before '{text[end]}'")
        lines = text.count("\n", 0, start)
        column = 0 if lines else token.col_offset
        if not text[start:end].lstrip(" \t\f").startswith("\n"):
            column += start - 2 - text.rfind("\n", 0, start)
        filename = self.cursor.source.filename
        source = Source(f"({text[start:end]})\n", filename, token.lineno + lines, "f-string: ")
        return self.parse_field(source, column)
