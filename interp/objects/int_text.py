"""Ints to and from digits: text in any base, and bytes, which are digits in base 256."""

from __future__ import annotations

from interp.objects import bigs, errors, limbs, longs, text_repr, unicode_data
from interp.objects.base import W_Root
from interp.objects.bigs import BigInt
from interp.objects.code_points import first_points, point_at, width_at
from interp.objects.ints import W_Int, new_int
from interp.objects.limbs import BITS
from interp.objects.longs import W_Wide
from interp.objects.texts import W_Text
from translator.restricted import host
from translator.restricted.arrays import Array, Bytes, new_bytes, nullable_array
from translator.restricted.binary import bytes_to_data, data_to_bytes
from translator.restricted.context import current
from translator.restricted.hints import pure
from translator.restricted.words import WORD_MIN, truncated_div, unsigned_lt, unsigned_shr, wrap_shl

LOWEST_LIMIT = 640
_ADVICE = "; use sys.set_int_max_str_digits() to increase the limit"
LOWER_DIGITS = "0123456789abcdef"
UPPER_DIGITS = "0123456789ABCDEF"
_SMALL_NUMERALS = nullable_array(str, 256)  # each is made when it is first needed
_DECIMALS_PER_LIMB = 18
_DECIMAL_LIMB = 10**_DECIMALS_PER_LIMB


@pure
def word_text(value: int) -> str:
    if not unsigned_lt(value, len(_SMALL_NUMERALS)):
        return str(value)
    text = _SMALL_NUMERALS[value]
    if text is None:
        text = _SMALL_NUMERALS[value] = str(value)
    return text


@pure
def to_decimal(w_int: W_Root) -> str:
    if isinstance(w_int, W_Int):
        return word_text(w_int.value)
    return sign_text(w_int) + decimal_digits(w_int)


def sign_text(w_int: W_Root) -> str:
    return "-" if longs.sign_of(w_int) < 0 else ""


def decimal_digits(w_int: W_Root) -> str:
    """The digits of the magnitude."""
    if isinstance(w_int, W_Int) and w_int.value != WORD_MIN:
        return word_text(abs(w_int.value))
    value = longs.to_big(w_int)
    # Each ten bits make over three digits, so a huge number is refused before any work.
    _check_count(bigs.bit_length(value) * 3 // 10, "")
    digits = big_decimal_digits(value)
    _check_count(len(digits), "")
    return digits


def _check_count(count: int, details: str) -> None:
    from interp.engine import Engine

    if count > LOWEST_LIMIT and 0 < (most := current(Engine).most_digits) < count:
        raise errors.value_error(
            f"Exceeds the limit ({most} digits) for integer string conversion{details}{_ADVICE}"
        )


def big_decimal_digits(value: BigInt) -> str:
    rest, size = bigs.twos_complement(bigs.absolute(value), value.size), value.size
    groups: list[int] = []
    while size > 0:
        groups.append(limbs.divide_by_limb(rest, size, _DECIMAL_LIMB, rest))
        size -= int(rest[size - 1] == 0)
    builder = host.builder_new()
    host.builder_add(builder, str(groups.pop()) if groups else "0")
    for group in reversed(groups):
        # The leading 1 keeps the group's zeros.
        host.builder_add_slice(builder, str(_DECIMAL_LIMB + group), 1, _DECIMALS_PER_LIMB + 1)
    return host.builder_text(builder)


def binary_digits(w_int: W_Root, bits: int, alphabet: str) -> str:
    """The digits of the magnitude in base `2 ** bits`."""
    length = longs.bit_length(w_int)
    count = max(truncated_div(length + bits - 1, bits), 1)
    if isinstance(w_int, W_Int) and length < 64:
        return _word_digits(abs(w_int.value), count, bits, alphabet)
    if isinstance(w_int, W_Wide) and length == 64:
        return _word_digits(w_int.low, count, bits, alphabet)
    value = longs.to_big(w_int)
    return _limb_digits(value.limbs, count, bits, alphabet)


def _word_digits(word: int, count: int, bits: int, alphabet: str) -> str:
    builder = host.builder_new()
    for position in range(count - 1, -1, -1):
        digit = unsigned_shr(word, position * bits) & ((1 << bits) - 1)
        host.builder_add_unit(builder, ord(alphabet[digit]))
    return host.builder_text(builder)


def _limb_digits(source: Array[int], count: int, bits: int, alphabet: str) -> str:
    digits, mask, per_limb = new_bytes(count), (1 << bits) - 1, truncated_div(BITS, bits)
    for limb in source:
        for _ in range(min(per_limb, count)):
            count -= 1
            digits[count] = ord(alphabet[limb & mask])
            limb >>= bits
    return bytes_to_data(digits, 0, len(digits))


@pure
def to_bytes(w_int: W_Root, count: int, is_little: bool) -> str:
    """The lowest `count` bytes of the two's complement form."""
    data, at, step = new_bytes(count), 0 if is_little else count - 1, 1 if is_little else -1
    size = count * 8 // BITS + 1
    source = None
    if not isinstance(w_int, W_Int) or count > 8:
        source = bigs.twos_complement(longs.to_big(w_int), size)
    for done in range(0, count, 8):
        word = w_int.value if isinstance(w_int, W_Int) else 0
        if source is not None:
            word = limbs.word_at(source, size, 8 * done)
        for _ in range(min(8, count - done)):
            data[at] = word & 255
            word >>= 8
            at += step
    return bytes_to_data(data, 0, count)


@pure
def from_bytes(data: str, is_little: bool) -> W_Root:
    """Read bytes as an unsigned number."""
    count = len(data)
    if count > 8:
        digits = data_to_bytes(data)
        if is_little:
            for index in range(count >> 1):
                digits[index], digits[count - 1 - index] = digits[count - 1 - index], digits[index]
        return longs.from_big(combine(digits, 256))
    word = 0
    for index in range(count):
        word = wrap_shl(word, 8) | ord(data[count - 1 - index if is_little else index])
    return longs.from_words(0, word)


def combine(digits: Bytes, base: int) -> BigInt:
    """The number whose digits have these values."""
    bits = limbs.length_of(base - 1)
    result = limbs.zeros(len(digits) * bits // BITS + 2)
    if base == 1 << bits:
        _pack(digits, bits, result)
        return bigs.from_limbs(result, 1)
    per_limb = _DECIMALS_PER_LIMB if base == 10 else truncated_div(BITS, bits)
    start = size = 0
    while start < len(digits):
        stop, group, weight = min(start + per_limb, len(digits)), 0, 1
        for index in range(start, stop):
            group = group * base + digits[index]
            weight *= base
        limbs.scale(result, size, weight, group, result)
        size += int(result[size] != 0)
        start = stop
    return bigs.from_limbs(result, 1)


def _pack(digits: Bytes, bits: int, target: Array[int]) -> None:
    at = limb = filled = 0
    for index in range(len(digits) - 1, -1, -1):
        digit = digits[index]
        limb |= wrap_shl(digit, filled)
        filled += bits
        if filled >= BITS:
            target[at] = limb & limbs.MASK
            at += 1
            filled -= BITS
            limb = digit >> (bits - filled)
    target[at] = limb


def digit_value(unit: int) -> int:
    """The value of an ASCII digit or letter, or 99."""
    if 48 <= unit <= 57:
        return unit - 48
    return (unit | 32) - 87 if 97 <= unit | 32 <= 122 else 99


DIGIT_VALUES = "".join(chr(digit_value(unit)) for unit in range(256))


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
    w_int = _parse_short(text, base)
    if w_int is None:
        w_int = _parse(numeral_of(w_text), base)
    if w_int is None:
        shown = first_points(text_repr.literal(text, w_text.is_bytes()), 200)
        raise errors.value_error(f"invalid literal for int() with base {base}: {shown}")
    return w_int


def _parse_short(text: str, base: int) -> W_Root | None:
    """The value of a numeral that surely fits a word, and has only digits and a minus sign."""
    if len(text) == 0 or len(text) > (18 if base <= 10 else 15 if base <= 16 else 12):
        return None
    is_negative, value = len(text) > 1 and ord(text[0]) == 45, 0
    for index in range(int(is_negative), len(text)):
        digit = digit_value(ord(text[index]))
        if digit >= base:
            return None
        value = value * base + digit
    return new_int(-value if is_negative else value)


def _parse(text: str, base: int) -> W_Root | None:
    w_short = _parse_short(text, base)
    if w_short is not None:
        return w_short
    start = int(text.startswith("-") or text.startswith("+"))
    prefixed = _prefixed_base(text, start)
    must_be_zero = base == 0 and prefixed == 0 and text.startswith("0", start)
    if base == 0:
        base = 10 if prefixed == 0 else prefixed
    numeral = text[start + 2 if base == prefixed else start :]
    if host.str_find_unit(numeral, ord("_"), 0) >= 0:
        if "__" in numeral or numeral[-1] == "_" or (numeral[0] == "_" and base != prefixed):
            return None
        numeral = host.str_replace(numeral, "_", "")
    digits, limit = data_to_bytes(numeral), 1 if must_be_zero else base
    if len(digits) == 0:
        return None
    for index in range(len(digits)):
        digit = digits[index] = ord(DIGIT_VALUES[digits[index]])
        if digit >= limit:
            return None
    if len(digits) > LOWEST_LIMIT and base & (base - 1) != 0:
        _check_count(len(digits), f": value has {len(digits)} digits")
    value = combine(digits, base)
    return longs.from_big(bigs.negate(value) if text.startswith("-") else value)


def _prefixed_base(text: str, start: int) -> int:
    if start + 1 >= len(text) or text[start] != "0":
        return 0
    if text[start + 1] in "xX":
        return 16
    if text[start + 1] in "oO":
        return 8
    return 2 if text[start + 1] in "bB" else 0
