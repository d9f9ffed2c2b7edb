"""Floats to and from text, in decimal and in hexadecimal."""

from __future__ import annotations

from interp.objects import bigs, errors, float_digits, int_text, text_repr
from interp.objects.float_parts import (
    EXACT_TENS,
    HIDDEN_BIT,
    INFINITY,
    NAN,
    exponent_of,
    has_sign,
    is_finite,
    is_infinite,
    is_nan,
    mantissa_of,
    scale,
)
from interp.objects.int_text import digit_value
from interp.objects.ints import new_int
from interp.objects.text_algorithms import pad, strip_spaces, translate_in_place
from interp.objects.texts import W_Text
from translator.restricted import host
from translator.restricted.binary import data_to_bytes
from translator.restricted.context import current
from translator.restricted.hints import pure

# Exponents are read up to here, which is beyond the length of any text.
_HUGE_EXPONENT = 1 << 40
# Scaling a mantissa by up to this many bits neither rounds nor overflows.
_SURELY_NORMAL = 960
_INVALID_HEX = "invalid hexadecimal floating-point string"


def shows_minus(value: float) -> bool:
    return has_sign(value) and not is_nan(value)


@pure
def float_repr(value: float) -> str:
    text = magnitude_text(value, "r", 0, False, True)
    return "-" + text if shows_minus(value) else text


def magnitude_text(
    value: float, style: str, precision: int, alternate: bool, as_float: bool
) -> str:
    """`abs(value)` in the style "e", "f" or "g" of `printf`, or "r" for the shortest.

    `as_float` adds ".0" to what would look like an int; `alternate` keeps a point and its zeros.
    """
    if not is_finite(value):
        return "nan" if is_nan(value) else "inf"
    if style == "f":
        digits = float_digits.scaled(value, precision)
        return _positional(digits, len(digits) - precision, "." if alternate else "")
    if style == "e":
        digits, point = float_digits.significant(value, precision + 1)
        return _scientific(digits, point, alternate)
    if style == "r":
        digits, point = float_digits.shortest(value)
        limit = 16
    else:
        digits, point = float_digits.significant(value, max(precision, 1))
        limit = len(digits) - int(as_float)
        if not alternate:
            digits = _without_trailing_zeros(digits)
    if point <= -4 or point > limit:
        return _scientific(digits, point, alternate)
    return _positional(digits, point, ".0" if as_float else "." if alternate else "")


def _without_trailing_zeros(digits: str) -> str:
    stop = len(digits)
    while stop > 1 and ord(digits[stop - 1]) == 48:
        stop -= 1
    return digits[:stop]


def _positional(digits: str, point: int, ending_if_whole: str) -> str:
    if point <= 0:
        return "0." + pad(digits, -point, 0, ord("0"))
    if point < len(digits):
        return host.str_concat3(digits[:point], ".", digits[point:])
    return pad(digits, 0, point - len(digits), ord("0")) + ending_if_whole


def _scientific(digits: str, point: int, alternate: bool) -> str:
    sign = "-" if point < 1 else "+"
    padding = "0" if abs(point - 1) < 10 else ""
    return f"{_positional(digits, 1, '.' if alternate else '')}e{sign}{padding}{abs(point - 1)}"


@pure
def parse_float(w_text: W_Text) -> float:
    text = strip_spaces(w_text.text, True, True, True)
    if len(text) == 0 or numeral_end(text, 0) != len(text):
        text = without_underscores(int_text.numeral_of(w_text))
        if len(text) == 0 or numeral_end(text, 0) != len(text):
            shown = text_repr.literal(w_text.text, w_text.is_bytes())
            raise errors.value_error(f"could not convert string to float: {shown}")
    return numeral_value(text, 0, len(text))


def without_underscores(text: str) -> str:
    """Drop the underscores that stand between two digits."""
    if "_" not in text:
        return text
    builder = host.builder_new()
    for index in range(len(text)):
        is_between = index > 0 and _is_digit(text, index - 1) and _is_digit(text, index + 1)
        if ord(text[index]) != 95 or not is_between:
            host.builder_add_unit(builder, ord(text[index]))
    return host.builder_text(builder)


def _is_digit(text: str, index: int) -> bool:
    return index < len(text) and 48 <= ord(text[index]) <= 57


def _is_letter(text: str, index: int, lower: str) -> bool:
    return index < len(text) and ord(text[index]) | 32 == ord(lower)


def after_sign(text: str, index: int) -> int:
    return index + int(index < len(text) and ord(text[index]) in (43, 45))


def _after_digits(text: str, index: int, base: int) -> int:
    while index < len(text) and digit_value(ord(text[index])) < base:
        index += 1
    return index


def _after_mantissa(text: str, start: int, base: int) -> int:
    """The end of digits with perhaps a point among them, or `start` if there is no digit."""
    stop = _after_digits(text, start, base)
    if stop == len(text) or ord(text[stop]) != 46:
        return stop
    stop = _after_digits(text, stop + 1, base)
    return stop if stop > start + 1 else start


def _after_exponent(text: str, index: int, letter: str) -> int:
    if _is_letter(text, index, letter) and _is_digit(text, after_sign(text, index + 1)):
        return _after_digits(text, after_sign(text, index + 1), 10)
    return index


def _read_exponent(text: str, letter_at: int, stop: int) -> int:
    if letter_at == stop:
        return 0
    exponent = 0
    for index in range(after_sign(text, letter_at + 1), stop):
        exponent = min(exponent * 10 + ord(text[index]) - 48, _HUGE_EXPONENT)
    return -exponent if ord(text[letter_at + 1]) == 45 else exponent


def _name_length(text: str, start: int) -> int:
    """The length of the name of an infinity or a NaN, or 0."""
    for name in ("infinity", "inf", "nan"):
        length = 0
        while length < len(name) and _is_letter(text, start + length, name[length]):
            length += 1
        if length == len(name):
            return length
    return 0


def numeral_end(text: str, start: int) -> int:
    """The end of the longest float that begins at `start`, which is `start` if none does."""
    first = after_sign(text, start)
    stop = _after_mantissa(text, first, 10)
    if stop > first:
        return _after_exponent(text, stop, "e")
    length = _name_length(text, first)
    return start if length == 0 else first + length


def numeral_value(text: str, start: int, stop: int) -> float:
    """The value of what `numeral_end` found."""
    first = after_sign(text, start)
    end = _after_mantissa(text, first, 10)
    if end == first:
        value = _new_nan() if _is_letter(text, first, "n") else INFINITY
    else:
        value = _decimal_value(text, first, end, _read_exponent(text, end, stop))
    return -value if ord(text[start]) == 45 else value


def _new_nan() -> float:
    """Floats with the same bits count as one object, so each NaN gets a payload of its own."""
    from interp.engine import Engine

    engine = current(Engine)
    engine.nan_count += 1
    return host.float_from_bits(host.float_to_bits(NAN) | engine.nan_count & 0xFFFFFFFFFFFF)


def _decimal_value(text: str, start: int, stop: int, exponent: int) -> float:
    point = _after_digits(text, start, 10)
    exponent -= max(stop - point - 1, 0)
    if stop - start <= 18 and abs(exponent) < len(EXACT_TENS):
        word = 0
        for index in range(start, stop):
            if index != point:
                word = word * 10 + ord(text[index]) - 48
        # With both operands exact, the one rounding is the right one.
        if word <= 2 * HIDDEN_BIT:
            tens = EXACT_TENS[abs(exponent)]
            return float(word) / tens if exponent < 0 else float(word) * tens
    digits = text[start:point] + text[min(point + 1, stop) : stop]
    return host.float_parse(f"{digits}e{max(-len(digits) - 400, min(exponent, 400))}")


@pure
def to_hex(value: float) -> str:
    if not is_finite(value):
        return float_repr(value)
    sign = "-" if has_sign(value) else ""
    if value == 0.0:
        return sign + "0x0.0p+0"
    # A bit above the mantissa keeps its leading zeros.
    digits = int_text.binary_digits(new_int(mantissa_of(value) | 1 << 56), 4, int_text.LOWER_DIGITS)
    exponent = exponent_of(value) + 52
    return f"{sign}0x{digits[1]}.{digits[2:]}p{'+' if exponent >= 0 else ''}{exponent}"


@pure
def parse_hex(w_text: W_Text) -> float:
    text = strip_spaces(w_text.text, True, True, True)
    first = after_sign(text, 0)
    if first < len(text) and first + _name_length(text, first) == len(text):
        return numeral_value(text, 0, len(text))
    if text.startswith("0", first) and _is_letter(text, first + 1, "x"):
        first += 2
    end = _after_mantissa(text, first, 16)
    stop = _after_exponent(text, end, "p")
    if end == first:
        raise errors.value_error(_INVALID_HEX)
    point = _after_digits(text, first, 16)
    digits = data_to_bytes(text[first:point] + text[min(point + 1, end) : end])
    translate_in_place(digits, int_text.DIGIT_VALUES)
    exponent = _read_exponent(text, end, stop) - 4 * max(end - point - 1, 0)
    exponent = max(-4 * len(digits) - 1100, min(exponent, 1100))
    mantissa = int_text.combine(digits, 16)
    if bigs.bit_length(mantissa) <= 53 and abs(exponent) <= _SURELY_NORMAL:
        value = scale(float(bigs.to_word(mantissa)), exponent)
    else:
        top = bigs.shift_left(mantissa, max(exponent, 0))
        value = bigs.true_divide(top, bigs.shift_left(bigs.ONE, max(-exponent, 0)))
    if is_infinite(value):
        raise errors.overflow_error("hexadecimal value too large to represent as a float")
    if stop != len(text):
        raise errors.value_error(_INVALID_HEX)
    return -value if text.startswith("-") else value
