"""Spelling text as a literal."""

from interp.objects import unicode_data
from interp.objects.code_points import all_below, point_at, width_at
from translator.restricted import host
from translator.restricted.hints import pure
from translator.restricted.host import Builder


def hex_digits(value: int, least: int) -> str:
    builder = host.builder_new()
    _add_hex(builder, value, max(least, (67 - host.leading_zeros(value)) >> 2))
    return host.builder_text(builder)


def _add_hex(builder: Builder, value: int, count: int) -> None:
    for shift in range(4 * count - 4, -4, -4):
        host.builder_add_unit(builder, ord("0123456789abcdef"[value >> shift & 15]))


def escape(point: int) -> str:
    builder = host.builder_new()
    _add_escape(builder, point)
    return host.builder_text(builder)


def _add_escape(builder: Builder, point: int) -> None:
    host.builder_add(builder, "\\x" if point < 0x100 else "\\u" if point < 0x10000 else "\\U")
    _add_hex(builder, point, 2 if point < 0x100 else 4 if point < 0x10000 else 8)


def _after_plain(text: str, offset: int, quote: int, is_bytes: bool) -> int:
    """The end of the run of code points that stand for themselves."""
    while offset < len(text):
        unit = ord(text[offset])
        if unit == quote or unit == ord("\\"):
            break
        if 32 <= unit < 127:
            offset += 1
        elif unicode_data.flags_in(point_at(text, offset), is_bytes) & unicode_data.PRINTABLE != 0:
            offset += width_at(text, offset)
        else:
            break
    return offset


@pure
def literal(text: str, is_bytes: bool) -> str:
    quote = '"' if "'" in text and '"' not in text else "'"
    start, stop = 0, _after_plain(text, 0, ord(quote), is_bytes)
    if stop < len(text):
        builder = host.builder_new()
        while stop < len(text):
            host.builder_add_slice(builder, text, start, stop)
            _add_special(builder, point_at(text, stop))
            start = stop + width_at(text, stop)
            stop = _after_plain(text, start, ord(quote), is_bytes)
        host.builder_add_slice(builder, text, start, stop)
        text = host.builder_text(builder)
    return host.str_concat4("b" if is_bytes else "", quote, text, quote)


def _add_special(builder: Builder, point: int) -> None:
    if 32 <= point < 127:
        host.builder_add_unit(builder, ord("\\"))
        host.builder_add_unit(builder, point)
    elif point == 9 or point == 10 or point == 13:
        host.builder_add(builder, "\\t" if point == 9 else "\\n" if point == 10 else "\\r")
    else:
        _add_escape(builder, point)


@pure
def to_ascii(text: str) -> str:
    """What `ascii` makes of a `repr`."""
    if all_below(text, 128):
        return text
    builder = host.builder_new()
    offset = 0
    while offset < len(text):
        point = point_at(text, offset)
        offset += width_at(text, offset)
        if point < 128:
            host.builder_add_unit(builder, point)
        else:
            _add_escape(builder, point)
    return host.builder_text(builder)
