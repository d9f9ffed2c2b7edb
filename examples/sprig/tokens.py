"""Reads a Sprig file and splits it into tokens."""

from values import Failure

from translator.restricted import files, host
from translator.restricted.arrays import new_bytes

NAME, NUMBER, STRING, SYMBOL, END = range(5)
_KEYWORDS = " and else false fn if nil not or return true var while "


class Token:
    kind: int
    text: str
    line: int

    def __init__(self, kind: int, text: str, line: int) -> None:
        self.kind, self.text, self.line = kind, text, line

    def is_symbol(self, text: str) -> bool:
        return self.kind == SYMBOL and self.text == text


def read_source(path: str) -> str:
    file = files.file_open(path, files.READ, files.USUAL_PERMISSIONS)
    data, units = new_bytes(4096), host.builder_new()
    while (count := -1 if file < 0 else files.file_read(file, data, len(data))) > 0:
        for index in range(count):
            host.builder_add_unit(units, data[index])
    if count < 0 or not files.file_close(file):
        raise Failure("the file cannot be read")
    return host.str_from_utf8(host.builder_text(units))


def _run_of(source: str, at: int, allowed: str) -> int:
    while at < len(source) and source[at] in allowed:
        at += 1
    return at


def split(source: str) -> list[Token]:
    digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
    tokens: list[Token] = []
    at, line, source = 0, 1, source + "\n"
    while at < len(source):
        start, first = at, source[at]
        at += 1
        if first == "#":
            at = source.find("\n", at)
        elif first in digits:
            at = _run_of(source, at, digits)
            at = _run_of(source, at + 1, digits) if source[at] == "." else at
            tokens.append(Token(NUMBER, source[start:at], line))
        elif first in letters:
            at = _run_of(source, at, letters + digits)
            word = source[start:at]
            tokens.append(Token(SYMBOL if f" {word} " in _KEYWORDS else NAME, word, line))
        elif first == '"':
            at = source.find('"', at) + 1
            if at == 0 or "\n" in source[start:at]:
                raise Failure("the string does not end on its line", line)
            tokens.append(Token(STRING, source[start + 1 : at - 1], line))
        elif first not in " \t\r\n\ufeff":
            at += first in "<>=!" and source[at] == "="
            tokens.append(Token(SYMBOL, source[start:at], line))
        line += first == "\n"
    tokens.append(Token(END, "the end of the file", tokens[-1].line if tokens else 1))
    return tokens
