"""Formatting ints, floats and complex numbers by a format specification."""

from __future__ import annotations

from interp.objects import errors, float_text, int_text, longs, text_algorithms, text_case
from interp.objects.base import W_Root
from interp.objects.code_points import MAX_POINT, count_points, point_text
from interp.objects.float_parts import has_sign, is_finite
from interp.objects.format_spec import ABSENT, Spec, after_digits, not_allowed, parse_spec
from interp.objects.ints import W_Bool, W_Int, new_int
from translator.restricted import host
from translator.restricted.arrays import MAX_ARRAY_LENGTH
from translator.restricted.hints import foldable, inline, pure

_FLOAT_KINDS = "eEfFgG%"


@pure
def format_int(w_int: W_Root, spec_text: str) -> str:
    if isinstance(w_int, W_Int):
        return format_word(w_int.value, spec_text)
    if len(spec_text) == 0:
        return int_text.to_decimal(w_int)
    return _int_by_kind(w_int, _int_spec(spec_text, "bool" if isinstance(w_int, W_Bool) else "int"))


@inline
def format_word(value: int, spec_text: str) -> str:
    if len(spec_text) == 0:
        return int_text.word_text(value)
    return _word_by_kind(value, _int_spec(spec_text, "int"))


@foldable
def _int_spec(spec_text: str, type_name: str) -> Spec:
    spec = parse_spec(spec_text, type_name, ord("d"))
    if spec.kind != ord("d") and not spec.kind_is("xXbocn"):
        if spec.kind_is(_FLOAT_KINDS):
            return spec
        raise spec.unknown_kind(type_name)
    if spec.precision != ABSENT:
        raise not_allowed("Precision", "integer")
    if spec.drops_negative_zero:
        raise not_allowed("Negative zero coercion (z)", "integer")
    return spec


@pure
def _word_by_kind(value: int, spec: Spec) -> str:
    return (
        word_by_spec(value, spec) if spec.kind == ord("d") else _int_by_kind(new_int(value), spec)
    )


@pure
def word_by_spec(value: int, spec: Spec) -> str:
    """In decimal."""
    if value >= 0 and spec.sign == spec.separator == spec.precision == ABSENT:
        return spec.pad(int_text.word_text(value))
    return int_by_spec(new_int(value), spec)


def _int_by_kind(w_int: W_Root, spec: Spec) -> str:
    if spec.kind == ord("c"):
        return spec.pad(_character(w_int, spec))
    if spec.kind_is(_FLOAT_KINDS):
        return float_by_spec(longs.to_float(w_int), spec)
    return int_by_spec(w_int, spec)


def _character(w_int: W_Root, spec: Spec) -> str:
    if spec.sign != ABSENT:
        raise errors.value_error("Sign not allowed with integer format specifier 'c'")
    if spec.alternate:
        raise errors.value_error("Alternate form (#) not allowed with integer format specifier 'c'")
    if isinstance(w_int, longs.W_Long):
        raise errors.overflow_error("Python int too large to convert to C long")
    return character_of(longs.clamped(w_int))


def character_of(point: int) -> str:
    if not 0 <= point <= MAX_POINT:
        raise errors.overflow_error("%c arg not in range(0x110000)")
    return point_text(point)


def int_by_spec(w_int: W_Root, spec: Spec) -> str:
    """A precision is the least number of digits, as `%` has it."""
    lead = _sign(longs.sign_of(w_int) < 0, spec.sign)
    kind = spec.kind
    if kind == ord("d") or not spec.kind_is("xXbo"):
        digits, group = int_text.decimal_digits(w_int), 3
    else:
        bits = 1 if kind == ord("b") else 3 if kind == ord("o") else 4
        alphabet = int_text.UPPER_DIGITS if kind == ord("X") else int_text.LOWER_DIGITS
        digits, group = int_text.binary_digits(w_int, bits, alphabet), 4
        if spec.alternate:
            lead = f"{lead}0{chr(kind)}"
    digits = text_algorithms.pad(digits, spec.precision - len(digits), 0, ord("0"))
    return _lay_out(spec, lead, digits, group, "")


def _sign(is_negative: bool, option: int) -> str:
    if is_negative:
        return "-"
    return "" if option == ABSENT or option == ord("-") else chr(option)


def _lay_out(spec: Spec, lead: str, digits: str, group: int, rest: str) -> str:
    """Put together the sign and prefix, the digits before any point, and what follows them."""
    is_split = spec.align == ord("=")
    if spec.separator != ABSENT and len(digits) != 0:
        room = spec.width - len(lead) - len(rest) if is_split and spec.fill == ord("0") else 0
        digits = _grouped(digits, group, spec.separator, room)
    body = digits if len(rest) == 0 else digits + rest
    if is_split:
        body = text_algorithms.pad(body, spec.width - len(lead) - count_points(body), 0, spec.fill)
    text = body if len(lead) == 0 else lead + body
    return text if is_split else spec.pad(text)


def _grouped(digits: str, group: int, separator: int, room: int) -> str:
    """Separate the groups, after adding enough zeros that the result fills `room`."""
    needed = room - (room - 1) // (group + 1)
    digits = text_algorithms.pad(digits, needed - len(digits), 0, ord("0"))
    builder = host.builder_new()
    for index in range(len(digits)):
        if index != 0 and (len(digits) - index) % group == 0:
            host.builder_add_unit(builder, separator)
        host.builder_add_unit(builder, ord(digits[index]))
    return host.builder_text(builder)


@inline
def format_float(value: float, spec_text: str) -> str:
    if len(spec_text) == 0:
        return float_text.float_repr(value)
    return float_by_spec(value, _float_spec(spec_text))


@foldable
def _float_spec(spec_text: str) -> Spec:
    spec = parse_spec(spec_text, "float", ABSENT)
    if spec.kind != ABSENT and not spec.kind_is(_FLOAT_KINDS) and spec.kind != ord("n"):
        raise spec.unknown_kind("float")
    return spec


@pure
def float_by_spec(value: float, spec: Spec) -> str:
    return _float_part(value, spec, spec.kind == ABSENT)


def _float_part(value: float, spec: Spec, as_float: bool) -> str:
    if spec.precision > MAX_ARRAY_LENGTH:
        raise errors.value_error("precision too big")
    kind = spec.kind
    if kind == ord("%"):
        value *= 100.0
    if kind | 32 == ord("f") or kind == ord("%"):
        style = "f"
    elif kind | 32 == ord("e"):
        style = "e"
    else:
        style = "r" if kind == ABSENT and spec.precision == ABSENT else "g"
    precision = 6 if spec.precision == ABSENT else spec.precision
    text = float_text.magnitude_text(value, style, precision, spec.alternate, as_float)
    is_negative = float_text.shows_minus(value)
    if spec.drops_negative_zero and is_finite(value) and _is_zero(text):
        is_negative = False
    if ord("E") <= kind <= ord("G"):
        text = text_case.upper(text, True)
    elif kind == ord("%"):
        text += "%"
    whole = 0 if spec.separator == ABSENT else after_digits(text, 0)
    lead = _sign(is_negative, spec.sign)
    if whole == 0 and spec.width == 0:
        return text if len(lead) == 0 else lead + text
    return _lay_out(spec, lead, text[:whole], 3, text[whole:])


def _is_zero(text: str) -> bool:
    for index in range(len(text)):
        if ord("1") <= ord(text[index]) <= ord("9"):
            return False
    return True


@pure
def format_complex(real: float, imag: float, spec_text: str) -> str:
    spec = parse_spec(spec_text, "complex", ABSENT)
    if spec.kind != ABSENT and not spec.kind_is("eEfFgGn"):
        raise spec.unknown_kind("complex")
    if spec.fill == ord("0"):
        raise errors.value_error("Zero padding is not allowed in complex format specifier")
    if spec.align == ord("="):
        raise errors.value_error("'=' alignment flag is not allowed in complex format specifier")
    width, spec.width = spec.width, 0
    if spec.kind == ABSENT and real == 0.0 and not has_sign(real):
        text = _float_part(imag, spec, False) + "j"
    else:
        text = _float_part(real, spec, False)
        spec.sign = ord("+")
        text += _float_part(imag, spec, False) + "j"
        if spec.kind == ABSENT:
            text = f"({text})"
    spec.width = width
    return spec.pad(text)
