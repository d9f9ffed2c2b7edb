"""The values of number and string literals. A malformed one raises ValueError with the message."""

from __future__ import annotations

from interp.compiler.source import decoded

_ESCAPES = dict(zip("\\'\"abfnrtv\n", [*"\\'\"\a\b\f\n\r\t\v", ""], strict=True))
_HEX_WIDTHS = {"x": 2, "u": 4, "U": 8}
_HEX_DIGITS, _OCTAL_DIGITS = "0123456789abcdefABCDEF", "01234567"


def number(text: str) -> int | float | complex:
    text = text.replace("_", "").lower()
    if text[-1] == "j":
        return complex(0.0, float(text[:-1]))
    if text[:2] in ("0x", "0o", "0b"):
        return int(text, 0)
    return int(text.lstrip("0") or "0") if text.isdigit() else float(text)


def split_string(text: str) -> tuple[str, int, int]:
    """A string token's prefix in lower case, and where its contents start and end."""
    start = text.index(text[-1])
    width = 3 if text.startswith(text[-1] * 3, start) else 1
    return text[:start].lower(), start + width, len(text) - width


def bytes_value(units: str, is_raw: bool) -> bytes:
    return (units if is_raw else _unescape(units, False)).encode("latin-1")


def str_value(units: str, is_raw: bool) -> str:
    try:
        text = decoded(units)
    except UnicodeDecodeError as error:
        raise ValueError(f"(unicode error) {error}") from None
    return text if is_raw or "\\" not in text else _unescape(text, True)


def unknown_escape(units: str, is_text: bool) -> str | None:
    """The warning about the first one."""
    at = 0
    while 0 <= (start := units.find("\\", at)) < len(units) - 1:
        char, at = units[start + 1], start + 2
        if char in _OCTAL_DIGITS:
            if char > "3" and _skip(units, start + 1, 3, _OCTAL_DIGITS) == start + 4:
                return f"invalid octal escape sequence '{units[start : start + 4]}'"
        elif char not in _ESCAPES and char not in ("xuUN" if is_text else "x") and char.isascii():
            return f"invalid escape sequence '\\{char}'"
    return None


def _unescape(text: str, is_text: bool) -> str:
    parts, at = [], 0
    while 0 <= (start := text.find("\\", at)) < len(text) - 1:
        parts.append(text[at:start])
        char, at = text[start + 1], start + 2
        if char in _ESCAPES:
            parts.append(_ESCAPES[char])
        elif char in _OCTAL_DIGITS:
            at = _skip(text, start + 1, 3, _OCTAL_DIGITS)
            parts.append(chr(int(text[start + 1 : at], 8) & (0x1FF if is_text else 0xFF)))
        elif char == "x" or (is_text and char in _HEX_WIDTHS):
            width = _HEX_WIDTHS[char]
            at = _skip(text, at, width, _HEX_DIGITS)
            if at < start + 2 + width:
                if not is_text:
                    raise ValueError(f"(value error) invalid \\x escape at position {start}")
                raise _bad_escape(text, start, at, f"truncated \\{char}{'X' * width} escape")
            point = int(text[start + 2 : at], 16)
            if point > 0x10FFFF:
                raise _bad_escape(text, start, at, "illegal Unicode character")
            parts.append(chr(point))
        elif char == "N" and is_text:
            char, at = _named(text, start)
            parts.append(char)
        else:
            parts.append(text[start:at])
    return "".join(parts) + text[at:]


def _skip(text: str, at: int, most: int, digits: str) -> int:
    part = text[at : at + most]
    return at + len(part) - len(part.lstrip(digits))


def _named(text: str, start: int) -> tuple[str, int]:
    is_opened, end = text.startswith("{", start + 2), text.find("}", start)
    if not is_opened or end <= start + 3:
        stop = start + 2 if not is_opened else len(text) if end < 0 else end
        raise _bad_escape(text, start, stop, "malformed \\N character escape")
    import unicodedata

    try:
        char = unicodedata.lookup(text[start + 3 : end])
    except KeyError:
        char = ""
    if len(char) != 1:
        raise _bad_escape(text, start, end + 1, "unknown Unicode character name")
    return char, end + 1


def _bad_escape(text: str, start: int, stop: int, reason: str) -> ValueError:
    # CPython counts in a copy where each character beyond ASCII is a ten-character escape.
    first, last = (sum([1 if c.isascii() else 10 for c in text[:at]]) for at in (start, stop))
    place = f"bytes in position {first}-{last - 1}"
    return ValueError(f"(unicode error) 'unicodeescape' codec can't decode {place}: {reason}")
