"""Spelling text as a literal."""

from interp.objects import unicode_data
from interp.objects.code_points import add_point, all_below, point_at, width_at
from translator.restricted import host
from translator.restricted.hints import pure


def hex_digits(value: int, least: int) -> str:
    digits = ""
    while value != 0 or len(digits) < least:
        digits = "0123456789abcdef"[value & 15] + digits
        value >>= 4
    return digits


def escape(point: int) -> str:
    if point < 0x100:
        return "\\x" + hex_digits(point, 2)
    return "\\u" + hex_digits(point, 4) if point < 0x10000 else "\\U" + hex_digits(point, 8)


@pure
def literal(text: str, is_bytes: bool) -> str:
    quote = ord('"') if "'" in text and '"' not in text else ord("'")
    builder = host.builder_new()
    if is_bytes:
        host.builder_add_unit(builder, ord("b"))
    host.builder_add_unit(builder, quote)
    offset = 0
    while offset < len(text):
        point = point_at(text, offset)
        offset += width_at(text, offset)
        if point == quote or point == ord("\\"):
            host.builder_add_unit(builder, ord("\\"))
        if unicode_data.flags_in(point, is_bytes) & unicode_data.PRINTABLE != 0:
            add_point(builder, point)
        elif point == 9 or point == 10 or point == 13:
            host.builder_add(builder, "\\t" if point == 9 else "\\n" if point == 10 else "\\r")
        else:
            host.builder_add(builder, escape(point))
    host.builder_add_unit(builder, quote)
    return host.builder_text(builder)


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
        host.builder_add(builder, chr(point) if point < 128 else escape(point))
    return host.builder_text(builder)
