"""Source text as the tokenizer reads it, and errors that quote it.

Columns count UTF-8 bytes, so the text has one character for each byte.
"""

from __future__ import annotations

from interp.compiler.options import Options

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def decoded(units: str, errors: str = "strict") -> str:
    return units if units.isascii() else units.encode("latin-1").decode("utf-8", errors)


def is_plain_latin(text: str) -> bool:
    """Whether normalizing surely leaves the identifiers in the text as they are."""
    return text.isascii() or (max(text) < "\u0132" and set(text).isdisjoint("\xaa\xb5\xba"))


class Source:
    def __init__(self, text: str, filename: str, first_line: int = 1, prefix: str = "") -> None:
        self.text = text
        self.filename = filename
        self.first_line = first_line
        # What the messages of the parser's errors start with.
        self.prefix = prefix

    def line(self, number: int) -> str:
        """With its line break, if it has one."""
        lines, index = self.text.split("\n"), number - self.first_line
        if not 0 <= index < len(lines):
            return ""
        return lines[index] + ("\n" if index < len(lines) - 1 else "")

    def error(
        self,
        message: str,
        span: tuple[int, int, int, int],
        whole_line: bool = False,
        kind: type[SyntaxError] = SyntaxError,
    ) -> SyntaxError:
        """`span` is the line and offset, from 1, of the start and of the end."""
        number, start, last_number, end = span
        line = self.line(number)
        if not line.isascii():
            start, end = (_characters(line, offset) for offset in (start, end))
        text = decoded(line if whole_line else line.rstrip("\n"), "replace")
        return kind(message, (self.filename, number, start, text, last_number, end))


def _characters(line: str, offset: int) -> int:
    return len(decoded((line + " ")[:offset], "replace")) if offset > 0 else offset


def read(given: str | bytes, options: Options) -> Source:
    data = given.encode() if isinstance(given, str) else given
    if b"\0" in data:
        raise SyntaxError("source code string cannot contain null bytes")
    # CPython does not see that a final CRLF ends the last line.
    is_open = not data.endswith((b"\n", b"\r")) or data.endswith(b"\r\n")
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if is_open and options.mode == "exec":
        data += b"\n"
    if not isinstance(given, str):
        data = _to_utf8(data, options.filename)
    return Source(data.decode("latin-1"), options.filename)


def _to_utf8(data: bytes, filename: str) -> bytes:
    has_mark = data.startswith(_BYTE_ORDER_MARK)
    data = data.removeprefix(_BYTE_ORDER_MARK)
    encoding = _declared_encoding(data)
    if encoding == "utf-8":
        return data
    problem = f"encoding problem: {encoding} with BOM"
    if not has_mark:
        try:
            return data.decode(encoding).encode()
        except (LookupError, ValueError) as error:
            problem = str(error)
    raise SyntaxError(problem, (filename, 0, -1, None))


def _declared_encoding(data: bytes) -> str:
    for raw in data.split(b"\n", 2)[:-1]:
        line = raw.decode("latin-1").lstrip(" \t\f")
        if line and line[0] != "#":
            break
        for rest in line.split("coding")[1:]:
            name = ""
            for char in rest[1:].lstrip(" \t") if rest[:1] in (":", "=") else "":
                if not (char.isascii() and char.isalnum() or char in "-_."):
                    break
                name += char
            if name:
                return _usual_name(name)
    return "utf-8"


def _usual_name(name: str) -> str:
    spelling = name[:12].lower().replace("_", "-") + "-"
    if spelling.startswith("utf-8-"):
        return "utf-8"
    return (
        "iso-8859-1" if spelling.startswith(("latin-1-", "iso-8859-1-", "iso-latin-1-")) else name
    )
