"""Changing the case of text, and testing what kinds of character it has."""

from interp.objects import unicode_data
from interp.objects.code_points import SHORT, all_below, offset_before, point_at, width_at
from interp.objects.strings import character_at
from interp.objects.text_algorithms import translate_bytes, translate_in_place
from interp.objects.unicode_data import CASE_IGNORABLE, CASED, LOWER, TITLE, UPPER, flags_in
from translator.restricted import host
from translator.restricted.binary import bytes_to_data, data_to_bytes
from translator.restricted.hints import inline, out_of_line, pure
from translator.restricted.host import Builder

_TO_UPPER, _TO_LOWER, _TO_TITLE, _TO_FOLDED, _UNCHANGED = range(5)
_SIGMA, _FINAL_SIGMA = 0x3A3, 0x3C2
# What each byte becomes. These serve for `bytes`, and for a `str` that is ASCII.
_UPPER_BYTES, _LOWER_BYTES, _SWAPPED_BYTES = (
    change(bytes(range(256))).decode("latin-1")
    for change in (bytes.upper, bytes.lower, bytes.swapcase)
)


def _add_converted(builder: Builder, text: str, offset: int, case: int) -> None:
    unit = ord(text[offset])
    if case == _UNCHANGED:
        host.builder_add_slice(builder, text, offset, offset + width_at(text, offset))
    elif unit >= 128:
        _add_beyond_ascii(builder, text, offset, case)
    elif case == _TO_UPPER or case == _TO_TITLE:
        host.builder_add_unit(builder, ord(_UPPER_BYTES[unit]))
    else:
        host.builder_add_unit(builder, ord(_LOWER_BYTES[unit]))


def _add_beyond_ascii(builder: Builder, text: str, offset: int, case: int) -> None:
    point = point_at(text, offset)
    if case == _TO_UPPER:
        unicode_data.add_upper(builder, point)
    elif case == _TO_TITLE:
        unicode_data.add_title(builder, point)
    elif case == _TO_FOLDED:
        unicode_data.add_folded(builder, point)
    elif point == _SIGMA and _cased_before(text, offset) and not _cased_from(text, offset + 1):
        host.builder_add_unit(builder, _FINAL_SIGMA)
    else:
        unicode_data.add_lower(builder, point)


def _cased_before(text: str, offset: int) -> bool:
    while offset > 0:
        offset = offset_before(text, offset)
        flags = unicode_data.flags_of(point_at(text, offset))
        if flags & CASE_IGNORABLE == 0:
            return flags & CASED != 0
    return False


def _cased_from(text: str, offset: int) -> bool:
    while offset < len(text):
        flags = unicode_data.flags_of(point_at(text, offset))
        if flags & CASE_IGNORABLE == 0:
            return flags & CASED != 0
        offset += width_at(text, offset)
    return False


def _convert(text: str, first_case: int, case: int) -> str:
    builder = host.builder_new()
    offset = 0
    while offset < len(text):
        _add_converted(builder, text, offset, first_case if offset == 0 else case)
        offset += width_at(text, offset)
    return host.builder_text(builder)


def _is_plain(text: str, is_bytes: bool) -> bool:
    return is_bytes or all_below(text, 128)


@out_of_line
def _to_case(text: str, case: int, is_bytes: bool) -> str:
    table = _UPPER_BYTES if case == _TO_UPPER else _LOWER_BYTES
    if not all_below(text, 128):
        return translate_bytes(text, table) if is_bytes else _convert(text, case, case)
    if len(text) > SHORT:  # the CLR's own is slow on a long text
        return translate_bytes(text, table)
    if len(text) == 1:
        return character_at(table, ord(text[0])).text
    return host.ascii_upper(text) if case == _TO_UPPER else host.ascii_lower(text)


@pure
def upper(text: str, is_bytes: bool) -> str:
    return _to_case(text, _TO_UPPER, is_bytes)


@pure
def lower(text: str, is_bytes: bool) -> str:
    return _to_case(text, _TO_LOWER, is_bytes)


@pure
def casefold(text: str) -> str:
    return _to_case(text, _TO_FOLDED, False)


@pure
def capitalize(text: str, is_bytes: bool) -> str:
    if len(text) != 0 and _is_plain(text, is_bytes):
        array = data_to_bytes(text)
        translate_in_place(array, _LOWER_BYTES)
        array[0] = ord(_UPPER_BYTES[array[0]])
        return bytes_to_data(array, 0, len(array))
    return _convert(text, _TO_TITLE, _TO_LOWER)


@pure
def title(text: str, is_bytes: bool) -> str:
    if _is_plain(text, is_bytes):
        return _title_bytes(text)
    builder = host.builder_new()
    offset, in_word = 0, False
    while offset < len(text):
        _add_converted(builder, text, offset, _TO_LOWER if in_word else _TO_TITLE)
        in_word = unicode_data.flags_of(point_at(text, offset)) & CASED != 0
        offset += width_at(text, offset)
    return host.builder_text(builder)


def _title_bytes(data: str) -> str:
    array, in_word = data_to_bytes(data), False
    for index in range(len(array)):
        small = array[index] | 32
        is_letter = ord("a") <= small <= ord("z")
        if is_letter:
            array[index] = small if in_word else small - 32
        in_word = is_letter
    return bytes_to_data(array, 0, len(array))


@pure
def swapcase(text: str, is_bytes: bool) -> str:
    if _is_plain(text, is_bytes):
        return translate_bytes(text, _SWAPPED_BYTES)
    builder = host.builder_new()
    offset = 0
    while offset < len(text):
        flags = unicode_data.flags_of(point_at(text, offset))
        case = _TO_LOWER if flags & UPPER != 0 else _TO_UPPER if flags & LOWER != 0 else _UNCHANGED
        _add_converted(builder, text, offset, case)
        offset += width_at(text, offset)
    return host.builder_text(builder)


@pure
def all_have(text: str, flags: int, is_bytes: bool) -> bool:
    """Whether there are characters, and each has one of these flags."""
    table = unicode_data.latin_flags(is_bytes)
    if len(text) == 1:
        return _flags_at(text, 0, table, flags) & flags != 0
    return _all_have(text, flags, table)


def _all_have(text: str, flags: int, table: str) -> bool:
    for offset in range(len(text)):
        if _flags_at(text, offset, table, flags) & flags == 0:
            return False
    return len(text) != 0


@inline
def _flags_at(text: str, offset: int, table: str, otherwise: int) -> int:
    """The flags of the code point that begins there, if one does."""
    unit = ord(text[offset])
    if unit < 256:
        return ord(table[unit])
    return otherwise if unit >> 10 == 0x37 else unicode_data.flags_of(point_at(text, offset))


@pure
def has_only_case(text: str, case: int, is_bytes: bool) -> bool:
    table, seen = unicode_data.latin_flags(is_bytes), 0
    for offset in range(len(text)):
        seen |= _flags_at(text, offset, table, 0)
    return seen & CASED == case


@pure
def is_title(text: str, is_bytes: bool) -> bool:
    offset, in_word, has_word = 0, False, False
    while offset < len(text):
        case = flags_in(point_at(text, offset), is_bytes) & CASED
        if case != 0 and in_word == (case & (UPPER | TITLE) != 0):
            return False
        in_word = case != 0
        has_word = has_word or in_word
        offset += width_at(text, offset)
    return has_word


@pure
def is_identifier(text: str) -> bool:
    if not all_have(text, unicode_data.CONTINUES_NAME, False):
        return False
    return unicode_data.flags_of(point_at(text, 0)) & unicode_data.STARTS_NAME != 0
