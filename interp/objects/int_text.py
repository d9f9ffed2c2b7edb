"""Ints to and from digits: text in any base, and bytes, which are digits in base 256."""

from __future__ import annotations

from interp.objects import bigs, errors, longs, text_repr, unicode_data
from interp.objects.base import W_Root
from interp.objects.code_points import first_points, point_at, width_at
from interp.objects.ints import W_Int, new_int
from interp.objects.longs import W_Wide
from interp.objects.texts import W_Text
from translator.restricted import host
from translator.restricted.hints import pure
from translator.restricted.host import BigInt, Builder, leading_zeros
from translator.restricted.words import unsigned_shr, wrap_shl

MAX_DIGITS = 4300
_BITS_OF_FIRST_REFUSED = (10**MAX_DIGITS).bit_length()
_LIMIT = f"Exceeds the limit ({MAX_DIGITS} digits) for integer string conversion"
_ADVICE = "; use sys.set_int_max_str_digits() to increase the limit"
LOWER_DIGITS = "0123456789abcdef"
UPPER_DIGITS = "0123456789ABCDEF"
_BYTE_DIGITS = "".join(map(chr, range(256)))


@pure
def to_decimal(w_int: W_Root) -> str:
    if isinstance(w_int, W_Int):
        return str(w_int.value)
    return sign_text(w_int) + decimal_digits(w_int)


def sign_text(w_int: W_Root) -> str:
    return "-" if longs.sign_of(w_int) < 0 else ""


def decimal_digits(w_int: W_Root) -> str:
    """The digits of the magnitude."""
    if isinstance(w_int, W_Int) and longs.bit_length(w_int) < 64:
        return str(abs(w_int.value))
    magnitude = bigs.absolute(longs.to_big(w_int))
    if host.big_bit_length(magnitude) >= _BITS_OF_FIRST_REFUSED:
        if host.big_compare(magnitude, bigs.power_of_ten(MAX_DIGITS)) >= 0:
            raise errors.value_error(_LIMIT + _ADVICE)
    return host.big_to_decimal(magnitude)


def binary_digits(w_int: W_Root, bits: int, alphabet: str) -> str:
    """The digits of the magnitude in base `2 ** bits`."""
    builder = host.builder_new()
    length = longs.bit_length(w_int)
    count = max((length + bits - 1) // bits, 1)
    if isinstance(w_int, W_Int) and length < 64:
        _add_word(builder, abs(w_int.value), count, bits, alphabet)
    elif isinstance(w_int, W_Wide) and length == 64:
        _add_word(builder, w_int.low, count, bits, alphabet)
    else:
        _add_big(builder, bigs.absolute(longs.to_big(w_int)), count, bits, alphabet)
    return host.builder_text(builder)


def _add_word(builder: Builder, word: int, count: int, bits: int, alphabet: str) -> None:
    for position in range(count - 1, -1, -1):
        digit = unsigned_shr(word, position * bits) & ((1 << bits) - 1)
        host.builder_add_unit(builder, ord(alphabet[digit]))


def _add_big(builder: Builder, value: BigInt, count: int, bits: int, alphabet: str) -> None:
    if count * bits < 64:
        _add_word(builder, host.big_to_int(value), count, bits, alphabet)
        return
    half = count // 2
    _add_big(builder, host.big_shr(value, half * bits), count - half, bits, alphabet)
    _add_big(builder, bigs.low_bits(value, half * bits), half, bits, alphabet)


@pure
def to_big_endian(w_int: W_Root, count: int) -> str:
    """The lowest `count` bytes of the two's complement form."""
    builder = host.builder_new()
    if isinstance(w_int, W_Int) and count <= 8:
        _add_word(builder, w_int.value, count, 8, _BYTE_DIGITS)
    else:
        _add_big(builder, bigs.low_bits(longs.to_big(w_int), count * 8), count, 8, _BYTE_DIGITS)
    return host.builder_text(builder)


@pure
def from_bytes(data: str, is_little: bool) -> W_Root:
    """Read bytes as an unsigned number."""
    count = len(data)
    if count > 8:
        from interp.objects.text_algorithms import reverse_units

        return longs.from_big(combine(reverse_units(data) if is_little else data, 0, count, 256))
    word = 0
    for index in range(count):
        word = wrap_shl(word, 8) | ord(data[count - 1 - index if is_little else index])
    return longs.from_words(0, word)


def combine(digits: str, start: int, stop: int, base: int) -> BigInt:
    """The number whose digits are the values of these units, by halves."""
    bits = 64 - leading_zeros(base - 1)
    if (stop - start) * bits < 64:
        word = 0
        for index in range(start, stop):
            word = word * base + ord(digits[index])
        return host.big_from_int(word)
    middle = (start + stop) // 2
    upper = combine(digits, start, middle, base)
    if base == 1 << bits:
        upper = host.big_shl(upper, (stop - middle) * bits)
    else:
        upper = host.big_mul(upper, bigs.power(host.big_from_int(base), stop - middle))
    return host.big_add(upper, combine(digits, middle, stop, base))


def digit_value(unit: int) -> int:
    """The value of an ASCII digit or letter, or 99."""
    if 48 <= unit <= 57:
        return unit - 48
    return (unit | 32) - 87 if 97 <= unit | 32 <= 122 else 99


def numeral_of(w_text: W_Text) -> str:
    """The text as number parsers read it: stripped, and with other scripts' digits in ASCII."""
    text = w_text.text
    if not w_text.is_bytes() and not w_text.is_ascii():
        builder = host.builder_new()
        offset = 0
        while offset < len(text):
            host.builder_add_unit(builder, _ascii_stand_in(point_at(text, offset)))
            offset += width_at(text, offset)
        text = host.builder_text(builder)
    start, stop = 0, len(text)
    while start < stop and unicode_data.is_ascii_space(ord(text[start])):
        start += 1
    while start < stop and unicode_data.is_ascii_space(ord(text[stop - 1])):
        stop -= 1
    return text[start:stop]


def _ascii_stand_in(point: int) -> int:
    if point < 128:
        return point
    flags = unicode_data.flags_of(point)
    if flags & unicode_data.DECIMAL != 0:
        return 48 + unicode_data.decimal_value(point)
    return 32 if flags & unicode_data.SPACE != 0 else 63


@pure
def parse_int(w_text: W_Text, base: int) -> W_Root:
    text = w_text.text
    if base == 10 and 0 < len(text) <= 18:
        is_negative = len(text) > 1 and ord(text[0]) == 45
        index, value = int(is_negative), 0
        while index < len(text) and 48 <= ord(text[index]) <= 57:
            value = value * 10 + ord(text[index]) - 48
            index += 1
        if index == len(text):
            return new_int(-value if is_negative else value)
    w_int = _parse(numeral_of(w_text), base)
    if w_int is None:
        shown = first_points(text_repr.literal(text, w_text.is_bytes()), 200)
        raise errors.value_error(f"invalid literal for int() with base {base}: {shown}")
    return w_int


def _parse(text: str, base: int) -> W_Root | None:
    start = int(text.startswith("-") or text.startswith("+"))
    prefixed = _prefixed_base(text, start)
    must_be_zero = base == 0 and prefixed == 0 and text.startswith("0", start)
    if base == 0:
        base = 10 if prefixed == 0 else prefixed
    may_separate = base == prefixed
    builder = host.builder_new()
    for index in range(start + 2 if may_separate else start, len(text)):
        digit = digit_value(ord(text[index]))
        if digit < base and (digit == 0 or not must_be_zero):
            host.builder_add_unit(builder, digit)
        elif ord(text[index]) != 95 or not may_separate:
            return None
        may_separate = digit < base
    digits = host.builder_text(builder)
    if len(digits) == 0 or not may_separate:
        return None
    if len(digits) > MAX_DIGITS and base & (base - 1) != 0:
        raise errors.value_error(f"{_LIMIT}: value has {len(digits)} digits{_ADVICE}")
    value = combine(digits, 0, len(digits), base)
    return longs.from_big(host.big_neg(value) if text.startswith("-") else value)


def _prefixed_base(text: str, start: int) -> int:
    if start + 1 >= len(text) or text[start] != "0":
        return 0
    if text[start + 1] in "xX":
        return 16
    if text[start + 1] in "oO":
        return 8
    return 2 if text[start + 1] in "bB" else 0
