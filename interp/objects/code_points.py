"""How code points are laid out in a host string.

A code point in the Basic Multilingual Plane that is no surrogate is one unit; any other is wide:
three units, a high surrogate and two low ones. No code point's units occur inside another's, so
searching, splitting, joining, hashing and equality work on the units as they are, and only
counting, indexing and ordering need to know about the wide ones. An offset counts units.
"""

from translator.restricted import host
from translator.restricted.hints import pure
from translator.restricted.host import Builder

MAX_POINT = 0x10FFFF
# Beyond this many units, a call into the host beats a loop.
SHORT = 32


def is_surrogate(point: int) -> bool:
    return point >> 11 == 0x1B


def width_at(text: str, offset: int) -> int:
    return 3 if is_surrogate(ord(text[offset])) else 1


@pure
def offset_after(text: str, offset: int) -> int:
    return offset + 1 if ord(text[offset]) >> 10 != 0x36 else offset + 3


def offset_before(text: str, offset: int) -> int:
    return offset - width_at(text, offset - 1)


def point_at(text: str, offset: int) -> int:
    unit = ord(text[offset])
    if not is_surrogate(unit):
        return unit
    middle, last = ord(text[offset + 1]) & 0x3FF, ord(text[offset + 2]) & 0x3FF
    return (unit & 1) << 20 | middle << 10 | last


def add_point(builder: Builder, point: int) -> None:
    if point <= 0xFFFF and not is_surrogate(point):
        host.builder_add_unit(builder, point)
    else:
        host.builder_add_unit(builder, 0xD800 | point >> 20)
        host.builder_add_unit(builder, 0xDC00 | point >> 10 & 0x3FF)
        host.builder_add_unit(builder, 0xDC00 | point & 0x3FF)


def point_text(point: int) -> str:
    if point <= 0xFFFF and not is_surrogate(point):
        return chr(point)
    builder = host.builder_new()
    add_point(builder, point)
    return host.builder_text(builder)


def count_points(text: str) -> int:
    if len(text) > SHORT and all_below(text, 128):
        return len(text)
    return len(text) - 2 * count_wide(text)


def count_wide(text: str) -> int:
    wide = 0
    for offset in range(len(text)):
        if ord(text[offset]) >> 10 == 0x36:
            wide += 1
    return wide


def first_points(text: str, count: int) -> str:
    offset = 0
    while count > 0 and offset < len(text):
        offset += width_at(text, offset)
        count -= 1
    return text[:offset]


@pure
def all_below(text: str, limit: int) -> bool:
    # Every wide code point has a pair of surrogates, which takes four bytes.
    asks_host = len(text) > SHORT and limit == 128
    for offset in range(8 if asks_host else len(text)):
        if ord(text[offset]) >= limit:
            return False
    return not asks_host or host.str_utf8_length(text) == len(text)


@pure
def order(a: str, b: str) -> int:
    """A number whose sign says how `a` compares with `b`, code point by code point."""
    start, stop = 0, min(len(a), len(b))
    if stop > SHORT:
        start = _equal_start(a, b, stop)
    for offset in range(start, stop):
        first, second = ord(a[offset]), ord(b[offset])
        if first != second:
            # Inside two wide code points the units are in order; where one begins they may not be.
            if first >> 10 == 0x36 or second >> 10 == 0x36:
                return point_at(a, offset) - point_at(b, offset)
            return first - second
    return len(a) - len(b)


def _equal_start(a: str, b: str, stop: int) -> int:
    """An offset before which the two are equal, and soon after which they differ or end."""
    for offset in range(8):
        if a[offset] != b[offset]:
            return offset
    if len(a) == len(b) and a == b:
        return stop
    start, size = 0, SHORT
    while size >= SHORT:
        if start + size <= stop and a[start : start + size] == b[start : start + size]:
            start += size
            size *= 2
        else:
            size >>= 2
    return start
