"""Searching, trimming and padding the host strings of `str` and `bytes`. Positions are offsets."""

from interp import memory
from interp.objects import errors
from interp.objects.code_points import add_point, offset_before, point_text, width_at
from interp.objects.unicode_data import is_space
from translator.restricted import host
from translator.restricted.arrays import MAX_ARRAY_LENGTH
from translator.restricted.hints import pure

# The shorter of the two hosts' limits.
_MAX_UNITS = MAX_ARRAY_LENGTH // 2


def find(text: str, part: str, start: int, stop: int) -> int:
    if stop == len(text):
        if len(part) == 1:
            return host.str_find_unit(text, ord(part[0]), start)
        return text.find(part, start)
    # The host's search would read on past `stop`.
    for offset in range(start, stop - len(part) + 1):
        if text.startswith(part, offset):
            return offset
    return -1


def find_last(text: str, part: str, start: int, stop: int) -> int:
    for offset in range(stop - len(part), start - 1, -1):
        if text.startswith(part, offset):
            return offset
    return -1


def count(text: str, part: str, start: int, stop: int) -> int:
    """`part` is not empty."""
    total = 0
    found = find(text, part, start, stop)
    while found >= 0:
        total += 1
        found = find(text, part, found + len(part), stop)
    return total


@pure
def replace(text: str, old: str, new: str, limit: int) -> str:
    """A negative limit is no limit."""
    found = find(text, old, 0, len(text))
    if found < 0:
        return text
    builder = host.builder_new()
    copied = 0
    while found >= 0 and limit != 0:
        host.builder_add_slice(builder, text, copied, found)
        host.builder_add(builder, new)
        copied = found + len(old)
        limit -= int(limit > 0)
        if len(old) != 0:
            found = find(text, old, copied, len(text))
        else:
            found = copied + width_at(text, copied) if copied < len(text) else -1
    host.builder_add_slice(builder, text, copied, len(text))
    return host.builder_text(builder)


def after_spaces(text: str, offset: int, is_bytes: bool) -> int:
    while offset < len(text) and is_space(ord(text[offset]), is_bytes):
        offset += 1
    return offset


def before_spaces(text: str, offset: int, is_bytes: bool) -> int:
    while offset > 0 and is_space(ord(text[offset - 1]), is_bytes):
        offset -= 1
    return offset


@pure
def strip_spaces(text: str, left: bool, right: bool, is_bytes: bool) -> str:
    start = after_spaces(text, 0, is_bytes) if left else 0
    stop = before_spaces(text, len(text), is_bytes) if right else len(text)
    return text[start : max(start, stop)]


@pure
def strip_any(text: str, left: bool, right: bool, unwanted: str) -> str:
    start, stop = 0, len(text)
    while left and start < stop and _is_among(text, start, unwanted):
        start += width_at(text, start)
    while right and start < stop and _is_among(text, offset_before(text, stop), unwanted):
        stop = offset_before(text, stop)
    return text[start:stop]


def _is_among(text: str, offset: int, characters: str) -> bool:
    if width_at(text, offset) == 1:
        return host.str_find_unit(characters, ord(text[offset]), 0) >= 0
    return text[offset : offset + 3] in characters


@pure
def without_prefix(text: str, prefix: str) -> str:
    return text[len(prefix) :] if text.startswith(prefix) else text


@pure
def without_suffix(text: str, suffix: str) -> str:
    return text[: len(text) - len(suffix)] if text.endswith(suffix) else text


@pure
def repeat(text: str, times: int) -> str:
    if times <= 0 or len(text) == 0:
        return ""
    if times > _MAX_UNITS // len(text):
        raise errors.memory_error()
    memory.require(len(text) * times, 3)
    if times <= 8:
        return text * times
    half = repeat(text, times >> 1)
    return half + half if times & 1 == 0 else half + text + half


@pure
def pad(text: str, before: int, after: int, fill: int) -> str:
    """Put a code point so many times on each side; a negative number is none."""
    if before <= 0 and after <= 0:
        return text
    if before > 64 or after > 64:
        return repeat(point_text(fill), before) + text + repeat(point_text(fill), after)
    builder = host.builder_new()
    for _ in range(before):
        add_point(builder, fill)
    host.builder_add(builder, text)
    for _ in range(after):
        add_point(builder, fill)
    return host.builder_text(builder)


def reverse_units(text: str) -> str:
    builder = host.builder_new()
    for offset in range(len(text) - 1, -1, -1):
        host.builder_add_unit(builder, ord(text[offset]))
    return host.builder_text(builder)


@pure
def expand_tabs(text: str, size: int) -> str:
    builder = host.builder_new()
    offset, column = 0, 0
    while offset < len(text):
        unit, following = ord(text[offset]), offset + width_at(text, offset)
        if unit != 9:
            host.builder_add_slice(builder, text, offset, following)
            column = 0 if unit == 10 or unit == 13 else column + 1
        elif size > 0:
            host.builder_add(builder, repeat(" ", size - column % size))
            column = 0
        offset = following
    return host.builder_text(builder)
