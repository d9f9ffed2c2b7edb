"""Takes apart the templates of `str.format`, for `string.Formatter`."""

from collections.abc import Iterator
from typing import Any


def _check(text: Any) -> None:
    if not isinstance(text, str):
        raise TypeError(f"expected str, got {type(text).__name__}")


def formatter_parser(text: str, /) -> Iterator[tuple[Any, ...]]:
    _check(text)
    return _pieces(text)


def _pieces(text: str) -> Iterator[tuple[Any, ...]]:
    start = 0
    while start < len(text):
        at = start
        while at < len(text) and text[at] not in "{}":
            at += 1
        brace = text[at : at + 1]
        if not brace or text[at + 1 : at + 2] == brace:
            yield text[start : at + 1], None, None, None
            start = at + 2
        elif brace == "}" or at + 1 == len(text):
            raise ValueError(f"Single '{brace}' encountered in format string")
        else:
            name, spec, conversion, end = _field(text, at + 1)
            yield text[start:at], name, spec, conversion
            start = end


def _field(text: str, start: int) -> tuple[str, str, Any, int]:
    at = start
    while at < len(text) and text[at] not in "}:!":
        if text[at] == "{":
            raise ValueError("unexpected '{' in field name")
        at = (text + "]").index("]", at) + 1 if text[at] == "[" else at + 1
    if at >= len(text):
        raise ValueError("expected '}' before end of string")
    name, conversion = text[start:at], None
    if text[at] == "!":
        if at + 1 == len(text):
            raise ValueError("end of string while looking for conversion specifier")
        conversion, at = text[at + 1], at + 2
        if text[at : at + 1] not in ("", "}", ":"):
            raise ValueError("expected ':' after conversion specifier")
    if text[at : at + 1] == "}":
        return name, "", conversion, at + 1
    depth = 1
    for end in range(at + 1, len(text)):
        depth += (text[end] == "{") - (text[end] == "}")
        if depth == 0:
            return name, text[at + 1 : end], conversion, end + 1
    raise ValueError("unmatched '{' in format spec")


def _name_end(text: str, at: int) -> int:
    while at < len(text) and text[at] not in ".[":
        at += 1
    return at


def _key(name: str) -> Any:
    return int(name) if name.isdecimal() else name


def formatter_field_name_split(text: str, /) -> tuple[Any, Iterator[tuple[bool, Any]]]:
    _check(text)
    end = _name_end(text, 0)
    return _key(text[:end]), _steps(text, end)


def _steps(text: str, at: int) -> Iterator[tuple[bool, Any]]:
    while at < len(text):
        if text[at] not in ".[":
            raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
        is_attribute = text[at] == "."
        end = _name_end(text, at + 1) if is_attribute else text.find("]", at)
        if end < 0:
            raise ValueError("Missing ']' in format string")
        name = text[at + 1 : end]
        if not name:
            raise ValueError("Empty attribute in format string")
        yield is_attribute, name if is_attribute else _key(name)
        at = end + (not is_attribute)
