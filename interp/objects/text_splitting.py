"""Splitting a `str` or a `bytes` into a list, and joining one. A negative limit is no limit."""

from __future__ import annotations

from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import frozen
from interp.objects.lists import W_List
from interp.objects.text_algorithms import after_spaces, before_spaces, find, find_last
from interp.objects.texts import W_Text, require_units
from interp.objects.unicode_data import is_space
from translator.restricted import host
from translator.restricted.arrays import new_array
from translator.restricted.hints import out_of_line, pure
from translator.restricted.words import unsigned_lt

_USUAL_PARTS = 6
_LINE_BREAKS = "\n\r\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"


def require_separator(separator: str) -> None:
    if len(separator) == 0:
        raise errors.value_error("empty separator")


def _new_parts(w_text: W_Text) -> W_List:
    w_parts = W_List()
    w_parts.prepare_for(w_text, _USUAL_PARTS)
    return w_parts


@pure
@out_of_line
def split_at(w_text: W_Text, separator: str, limit: int) -> W_List:
    require_separator(separator)
    text, w_parts, start = w_text.text, _new_parts(w_text), 0
    while w_parts.size != limit:
        found = find(text, separator, start, len(text))
        if found < 0:
            break
        w_parts.add(w_text.part(text[start:found]))
        start = found + len(separator)
    w_parts.add(w_text.part(text[start:]))
    return w_parts


@pure
@out_of_line
def split_backwards_at(w_text: W_Text, separator: str, limit: int) -> W_List:
    require_separator(separator)
    text, w_parts, stop = w_text.text, _new_parts(w_text), len(w_text.text)
    while w_parts.size != limit:
        found = find_last(text, separator, 0, stop)
        if found < 0:
            break
        w_parts.add(w_text.part(text[found + len(separator) : stop]))
        stop = found
    w_parts.add(w_text.part(text[:stop]))
    return _reversed(w_parts)


@pure
@out_of_line
def split_words(w_text: W_Text, limit: int) -> W_List:
    text, is_bytes, w_parts = w_text.text, w_text.is_bytes(), _new_parts(w_text)
    start = after_spaces(text, 0, is_bytes)
    while start < len(text):
        stop = len(text) if w_parts.size == limit else start + 1
        while stop < len(text) and not is_space(ord(text[stop]), is_bytes):
            stop += 1
        w_parts.add(w_text.part(text[start:stop]))
        start = after_spaces(text, stop, is_bytes)
    return w_parts


@pure
def split_words_backwards(w_text: W_Text, limit: int) -> W_List:
    text, is_bytes, w_parts = w_text.text, w_text.is_bytes(), _new_parts(w_text)
    stop = before_spaces(text, len(text), is_bytes)
    while stop > 0:
        start = 0 if w_parts.size == limit else stop - 1
        while start > 0 and not is_space(ord(text[start - 1]), is_bytes):
            start -= 1
        w_parts.add(w_text.part(text[start:stop]))
        stop = before_spaces(text, start, is_bytes)
    return _reversed(w_parts)


def _reversed(w_parts: W_List) -> W_List:
    w_result = W_List()
    w_result.fill_from(w_parts, w_parts.size - 1, -1, w_parts.size)
    return w_result


def _ends_line(unit: int, is_bytes: bool) -> bool:
    if unsigned_lt(unit - 31, 0x85 - 31):
        return False
    if is_bytes or unit == 10:
        return unit == 10 or unit == 13
    return host.str_find_unit(_LINE_BREAKS, unit, 0) >= 0


@pure
def split_lines(w_text: W_Text, keep_ends: bool) -> W_List:
    text, is_bytes, w_lines, start = w_text.text, w_text.is_bytes(), _new_parts(w_text), 0
    while start < len(text):
        stop = start
        while stop < len(text) and not _ends_line(ord(text[stop]), is_bytes):
            stop += 1
        following = stop + 2 if text.startswith("\r\n", stop) else min(stop + 1, len(text))
        w_lines.add(w_text.part(text[start : following if keep_ends else stop]))
        start = following
    return w_lines


@pure
@out_of_line
def join(w_separator: W_Text, w_items: W_List) -> str:
    texts, units = new_array(str, w_items.size), 0
    for index in range(len(texts)):
        w_item = w_items.load(index)
        w_text = w_item if isinstance(w_item, W_Text) else frozen(w_item)
        if not w_separator.is_like(w_text):
            raise _cannot_join(w_separator, index, w_item)
        assert isinstance(w_text, W_Text)
        texts[index] = w_text.text
        units += len(texts[index])
    if len(texts) == 1:
        return texts[0]
    require_units(units + (len(texts) - 1) * len(w_separator.text))
    return host.str_join(w_separator.text, texts)


def _cannot_join(w_separator: W_Text, index: int, w_item: W_Root) -> OperationError:
    expected = "a bytes-like object" if w_separator.is_bytes() else "str instance"
    given = errors.type_name(w_item)
    return errors.type_error(f"sequence item {index}: expected {expected}, {given} found")
