"""Splits source into tokens. An error becomes the last token, since an earlier one may win."""

from __future__ import annotations

from interp.compiler import cautions
from interp.compiler.source import Source, decoded, is_plain_latin

_KEYWORDS = frozenset(
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield".split()
)
_LONG_OPERATORS = frozenset(
    "!= %= &= ** **= *= += -= -> ... // //= /= := << <<= <= <> == >= >> >>= @= ^= |=".split()
)
_DIGITS = frozenset("0123456789")
_NAME_PARTS = frozenset([chr(c) for c in range(256) if c > 127 or chr(c).isalnum()] + ["_"])
_STRING_PREFIXES = frozenset("b r u f br rb fr rf".split())
_BASES = {
    "x": ("hexadecimal", frozenset("0123456789abcdefABCDEF")),
    "o": ("octal", frozenset("01234567")),
    "b": ("binary", frozenset("01")),
}
_OPENERS = {")": "(", "]": "[", "}": "{"}
_MOST_BRACKETS, _MOST_INDENTS = 200, 100
_END = "\0"
LAYOUT = ("NEWLINE", "INDENT", "DEDENT", "END")


class Token:
    """The kind of a keyword or an operator is its text. Other kinds are in capitals."""

    __slots__ = ("kind", "text", "lineno", "col_offset", "end_lineno", "end_col_offset", "depth")

    def __init__(self, kind: str, text: str, line: int, start: int, end: int, depth: int) -> None:
        self.kind = kind
        self.text = text
        self.lineno = self.end_lineno = line
        self.col_offset = start
        self.end_col_offset = end
        self.depth = depth  # of the brackets that are open after it


class Tokenizer:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text + _END * 3
        self.tokens: list[Token] = []
        self.brackets: list[Token] = []
        # Each indentation, measured with tabs of eight columns and of one.
        self.indents = [(0, 0)]
        self.line = source.first_line
        self.line_start = 0
        self.error: SyntaxError | None = None
        # Whether the error replaces one that the parser finds before it.
        self.error_wins = True
        self.ran_out = False
        try:
            self._scan()
        except SyntaxError as error:
            self.error = error
            self._add_mark("ERROR", self.line_start)

    def _scan(self) -> None:
        text, tokens, brackets = self.text, self.tokens, self.brackets
        at = self._start_line(0)
        while True:
            char = text[at]
            if char == " " or char == "\t" or char == "\f":
                at += 1
                continue
            start = at
            if char in _DIGITS or (char == "." and text[at + 1] in _DIGITS):
                at = self._number(at)
                kind, word = "NUMBER", text[start:at]
            elif char in _NAME_PARTS:
                at += 1
                while text[at] in _NAME_PARTS:
                    at += 1
                word = text[start:at]
                if text[at] in "'\"" and word.lower() in _STRING_PREFIXES:
                    at = self._string(start, at)
                    continue
                kind = word if word in _KEYWORDS else "NAME"
                if not word.isascii():
                    word = self._identifier(word, start)
            elif char == "\n" or char == "#":
                at = self._end_of_comment(at)
                if text[at] == "\n":
                    if not brackets:
                        self._add("NEWLINE", start, at)
                    self._next_line(at + 1)
                    at = at + 1 if brackets else self._start_line(at + 1)
                continue
            elif char == "'" or char == '"':
                at = self._string(start, at)
                continue
            elif char == "\\":
                at = self._continue_line(at)
                continue
            elif char == _END:
                return self._finish(at)
            elif char in "([{}])":
                self._bracket(char, at)
                at += 1
                continue
            else:
                if text[at : at + 3] in _LONG_OPERATORS:
                    at += 3
                elif text[at : at + 2] in _LONG_OPERATORS:
                    at += 2
                elif char.isprintable():
                    at += 1
                else:
                    raise self._bad_character(char, at + 1)
                kind = word = text[start:at]
            base = self.line_start
            tokens.append(Token(kind, word, self.line, start - base, at - base, len(brackets)))

    def _add(self, kind: str, start: int, end: int) -> Token:
        base, depth = self.line_start, len(self.brackets)
        token = Token(kind, self.text[start:end], self.line, start - base, end - base, depth)
        self.tokens.append(token)
        return token

    def _add_mark(self, kind: str, at: int) -> None:
        """A token with no text. Errors point just before it, and have no end."""
        self._add(kind, at - 1, at - 1).end_col_offset = -2

    def _fail(self, message: str, at: int) -> SyntaxError:
        offset = at - self.line_start
        return self.source.error(message, (self.line, offset, self.line, offset))

    def _fail_softly(
        self, message: str, offset: int, end: int = -1, kind: type[SyntaxError] = SyntaxError
    ) -> SyntaxError:
        self.error_wins = False
        return self.source.error(message, (self.line, offset, self.line, end), True, kind)

    def _next_line(self, at: int) -> None:
        if self.text[at] != _END:
            self.line += 1
            self.line_start = at

    def _end_of_comment(self, at: int) -> int:
        end = self.text.find("\n", at)
        return len(self.source.text) if end < 0 else end

    def _finish(self, at: int) -> None:
        self.ran_out = True
        if self.brackets:
            self.error_wins = False
            raise self.unclosed_bracket()
        self._add_mark("END", at)

    def unclosed_bracket(self) -> SyntaxError:
        opener = self.brackets[-1]
        span = (opener.lineno, opener.col_offset + 1, opener.lineno, 0)
        message = f"{self.source.prefix}'{opener.kind}' was never closed"
        return self.source.error(message, span, opener.lineno == self.line)

    def _continue_line(self, at: int) -> int:
        if self.text[at + 1] != "\n":
            offset = min(at + 2, len(self.source.text)) - self.line_start
            raise self._fail_softly(
                "unexpected character after line continuation character", offset, 0
            )
        if self.text[at + 2] == _END:
            self.ran_out = True
            if self.brackets:
                self._finish(at)
            raise self._fail_softly("unexpected EOF while parsing", at + 2 - self.line_start)
        self._next_line(at + 2)
        return at + 2

    def _start_line(self, at: int) -> int:
        """Skip blank lines, and account for the indentation of the next."""
        text = self.text
        wide = narrow = continued = 0
        while True:
            char = text[at]
            if char == " ":
                wide += 1
                narrow += 1
            elif char == "\t":
                wide, narrow = wide // 8 * 8 + 8, narrow + 1
            elif char == "\f":
                wide = narrow = 0
            elif char == "\\":
                continued = continued or wide
                at = self._continue_line(at) - 1
            elif char == "#" or char == "\n":
                at = self._end_of_comment(at)
                if text[at] == _END:
                    return at
                self._next_line(at + 1)
                wide = narrow = continued = 0
            else:
                self._indent(continued or wide, continued or narrow, at)
                return at
            at += 1

    def _indent(self, wide: int, narrow: int, at: int) -> None:
        indents = self.indents
        if wide > indents[-1][0]:
            if len(indents) >= _MOST_INDENTS:
                raise self._fail_softly("too many levels of indentation", 1, 0, IndentationError)
            if narrow > indents[-1][1]:
                indents.append((wide, narrow))
                self._add_mark("INDENT", at)
        level = len(indents) - 1
        while wide < indents[level][0]:
            level -= 1
        if wide != indents[level][0] and level < len(indents) - 1:
            message = "unindent does not match any outer indentation level"
            offset = len(self.source.line(self.line))
            raise self._fail_softly(message, offset, -1, IndentationError)
        if (wide, narrow) != indents[level]:
            message = "inconsistent use of tabs and spaces in indentation"
            raise self._fail_softly(message, 1, 0, TabError)
        while len(indents) > level + 1:
            indents.pop()
            self._add_mark("DEDENT", at)

    def _bracket(self, char: str, at: int) -> None:
        brackets = self.brackets
        if char not in _OPENERS:
            if len(brackets) >= _MOST_BRACKETS:
                raise self._fail("too many nested parentheses", at + 1)
            brackets.append(self._add(char, at, at + 1))
            brackets[-1].depth += 1
            return
        if not brackets:
            raise self._fail(f"unmatched '{char}'", at + 1)
        opener = brackets.pop()
        if opener.kind != _OPENERS[char]:
            where = "" if opener.lineno == self.line else f" on line {opener.lineno}"
            problem = f"does not match opening parenthesis '{opener.kind}'{where}"
            raise self._fail(f"closing parenthesis '{char}' {problem}", at + 1)
        self._add(char, at, at + 1)

    def _identifier(self, units: str, start: int) -> str:
        word = decoded(units, "replace")
        if not word.isidentifier():
            for index, char in enumerate(word):
                if not ("a" + char if index else char).isidentifier():
                    raise self._bad_character(char, start + len(word[: index + 1].encode()))
        if is_plain_latin(word):
            return word
        import unicodedata

        return unicodedata.normalize("NFKC", word)

    def _bad_character(self, char: str, end: int) -> SyntaxError:
        if char.isprintable():
            return self._fail(f"invalid character '{char}' (U+{ord(char):04X})", end)
        return self._fail(f"invalid non-printable character U+{ord(char):04X}", end)

    def _string(self, start: int, at: int) -> int:
        text = self.text
        quote = text[at] * 3 if text.startswith(text[at] * 3, at) else text[at]
        body = at + len(quote)
        end = self._find_unescaped(quote, body, len(text))
        line_end = self._find_unescaped("\n", body, end) if len(quote) == 1 else end
        if line_end < end or end == len(text):
            self.ran_out = line_end == len(text)
            last = self.line + text.count("\n", start, min(line_end, len(self.source.text) - 1))
            what = "string" if len(quote) == 1 else "triple-quoted string"
            raise self._fail(f"unterminated {what} literal (detected at line {last})", start + 1)
        end += len(quote)
        token = self._add("STRING", start, end)
        if "\n" in token.text:
            token.end_lineno = self.line = self.line + token.text.count("\n")
            self.line_start = text.rfind("\n", start, end) + 1
            token.end_col_offset = end - self.line_start
        return end

    def _find_unescaped(self, wanted: str, at: int, limit: int) -> int:
        text = self.text
        while (found := text.find(wanted, at, limit)) >= 0:
            before = found
            while text[before - 1] == "\\":
                before -= 1
            if (found - before) % 2 == 0:
                return found
            at = found + 1
        return limit

    def _number(self, start: int) -> int:
        text = self.text
        if text[start] == "0" and text[start + 1].lower() in _BASES:
            name, digits = _BASES[text[start + 1].lower()]
            at = self._digits(start + 2 + (text[start + 2] == "_"), name, digits)
            return self._end_number(at, name)
        at = whole = start if text[start] == "." else self._digits(start, "decimal", _DIGITS)
        if text[at] == ".":
            at += 1
            if text[at] in _DIGITS:
                at = self._digits(at, "decimal", _DIGITS)
        if text[at] in "eE":
            if text[at + 1] not in "+-" and text[at + 1] not in _DIGITS:
                return self._end_number(at, "decimal")
            at = self._digits(at + 1 + (text[at + 1] in "+-"), "decimal", _DIGITS)
        if text[at] in "jJ":
            return self._end_number(at + 1, "imaginary")
        if at == whole and text[start] == "0" and (rest := text[start:at].lstrip("0_")):
            base = self.line_start - 1
            raise self.source.error(
                "leading zeros in decimal integer literals are not permitted; "
                "use an 0o prefix for octal integers",
                (self.line, start - base, self.line, at - len(rest) - base),
            )
        return self._end_number(at, "decimal")

    def _digits(self, at: int, name: str, digits: frozenset[str]) -> int:
        text = self.text
        while True:
            start = at
            while text[at] in digits:
                at += 1
            if text[at] in _DIGITS:
                raise self._fail(f"invalid digit '{text[at]}' in {name} literal", at + 1)
            if at == start:
                raise self._fail(f"invalid {name} literal", at)
            if text[at] != "_":
                return at
            at += 1

    def _end_number(self, at: int, name: str) -> int:
        """A few keywords may follow a number directly."""
        text, end = self.text, at
        while text[end] in _NAME_PARTS:
            end += 1
        word = text[at:end]
        if word and word[0].isascii():
            error = self._fail(f"invalid {name} literal", at)
            if word[:2] not in ("if", "in", "is") and word not in (
                "and",
                "else",
                "for",
                "or",
                "not",
            ):
                raise error
            cautions.warn(SyntaxWarning, error)
        return at
