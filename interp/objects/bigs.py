"""Integers of any size, and Python's arithmetic on them."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, float_parts, limbs
from interp.objects import operators as ops
from interp.objects.limbs import BITS, MASK
from translator.restricted.arrays import Array, array_of, copy_items, new_array
from translator.restricted.words import unsigned_shr, wrap_mul, wrap_shl, wrap_sub

# Making a longer int raises MemoryError.
MAX_BITS = 1 << 31
# From this many limbs, three products of half the length beat one.
_KARATSUBA_SIZE = 48


class BigInt:
    """Immutable. The first `size` limbs are the magnitude, and the last of them is not zero."""

    limbs: Final[Array[int]]
    size: Final[int]
    sign: Final[int]

    def __init__(self, magnitude: Array[int], size: int, sign: int) -> None:
        while size > 0 and magnitude[size - 1] == 0:
            size -= 1
        self.limbs = magnitude
        self.size = size
        self.sign = sign if size != 0 else 0


def prebuilt(value: int) -> BigInt:
    """Not restricted Python."""
    magnitude = [abs(value) >> shift & MASK for shift in range(0, value.bit_length(), BITS)]
    return from_limbs(array_of(int, magnitude), -1 if value < 0 else 1)


def from_limbs(magnitude: Array[int], sign: int) -> BigInt:
    return BigInt(magnitude, len(magnitude), sign)


ZERO, ONE = prebuilt(0), prebuilt(1)


def from_word(word: int) -> BigInt:
    magnitude = wrap_sub(0, word) if word < 0 else word
    return from_limbs(
        array_of(int, [magnitude & MASK, unsigned_shr(magnitude, BITS)]), word >> 63 | 1
    )


def from_words(high: int, low: int) -> BigInt:
    """Both words are unsigned."""
    middle = (unsigned_shr(low, BITS) | wrap_shl(high, 64 - BITS)) & MASK
    return from_limbs(array_of(int, [low & MASK, middle, unsigned_shr(high, 2 * BITS - 64)]), 1)


def word_at(a: BigInt, position: int) -> int:
    """64 bits of the magnitude, from that position up."""
    return limbs.word_at(a.limbs, a.size, position)


def to_word(a: BigInt) -> int:
    """The lowest 64 bits, in two's complement."""
    low = a.limbs[0] if a.size > 0 else 0
    return wrap_mul(low | wrap_shl(a.limbs[1], BITS) if a.size > 1 else low, a.sign)


def bit_length(a: BigInt) -> int:
    return 0 if a.size == 0 else (a.size - 1) * BITS + limbs.length_of(a.limbs[a.size - 1])


def has_bit(a: BigInt, position: int) -> bool:
    """Whether the magnitude has it."""
    index = position // BITS
    return index < a.size and a.limbs[index] >> position % BITS & 1 != 0


def has_bits_below(a: BigInt, position: int) -> bool:
    whole = min(position // BITS, a.size)
    for index in range(whole):
        if a.limbs[index] != 0:
            return True
    return whole < a.size and a.limbs[whole] & ((1 << position % BITS) - 1) != 0


def with_sign(a: BigInt, sign: int) -> BigInt:
    return a if a.sign == sign else BigInt(a.limbs, a.size, sign)


def negate(a: BigInt) -> BigInt:
    return with_sign(a, -a.sign)


def absolute(a: BigInt) -> BigInt:
    return with_sign(a, 1)


def _compare_magnitudes(a: BigInt, b: BigInt) -> int:
    if a.size != b.size:
        return a.size - b.size
    for index in range(a.size - 1, -1, -1):
        if a.limbs[index] != b.limbs[index]:
            return a.limbs[index] - b.limbs[index]
    return 0


def compare(a: BigInt, b: BigInt) -> int:
    """A number with the sign of `a - b`."""
    return a.sign - b.sign if a.sign != b.sign else a.sign * _compare_magnitudes(a, b)


def add(a: BigInt, b: BigInt) -> BigInt:
    return _sum(a, a.sign, b, b.sign)


def subtract(a: BigInt, b: BigInt) -> BigInt:
    return _sum(a, a.sign, b, -b.sign)


def _sum(a: BigInt, a_sign: int, b: BigInt, b_sign: int) -> BigInt:
    if (a.size - b.size if a_sign == b_sign else _compare_magnitudes(a, b)) < 0:
        a, a_sign, b, b_sign = b, b_sign, a, a_sign
    if b.size == 0:
        return with_sign(a, a_sign)
    if a_sign == b_sign:
        return from_limbs(limbs.add(a.limbs, a.size, b.limbs, b.size), a_sign)
    return from_limbs(limbs.subtract(a.limbs, a.size, b.limbs, b.size), a_sign)


def multiply(a: BigInt, b: BigInt) -> BigInt:
    if a.size < b.size:
        a, b = b, a
    if b.size == 0:
        return b
    if b.size == 1 and b.limbs[0] == 1:
        return with_sign(a, a.sign * b.sign)
    if b.size < _KARATSUBA_SIZE:
        return from_limbs(limbs.multiply(a.limbs, a.size, b.limbs, b.size), a.sign * b.sign)
    return from_limbs(_multiply_by_halves(a, b), a.sign * b.sign)


def _part(a: BigInt, start: int, stop: int) -> BigInt:
    """Those limbs of the magnitude."""
    if start == 0:
        return BigInt(a.limbs, stop, 1)
    part = new_array(int, stop - start)
    copy_items(a.limbs, start, part, 0, stop - start)
    return from_limbs(part, 1)


def _multiply_by_halves(a: BigInt, b: BigInt) -> Array[int]:
    """Karatsuba's method. `a` is the longer, and is split alone if it is much longer."""
    result, half = limbs.zeros(a.size + b.size), a.size >> 1
    a_low, a_high = _part(a, 0, half), _part(a, half, a.size)
    if b.size <= half:
        low, middle = multiply(a_low, b), multiply(a_high, b)
    else:
        b_low, b_high = _part(b, 0, half), _part(b, half, b.size)
        low, high = multiply(a_low, b_low), multiply(a_high, b_high)
        middle = subtract(multiply(add(a_low, a_high), add(b_low, b_high)), add(low, high))
        copy_items(high.limbs, 0, result, 2 * half, high.size)
    copy_items(low.limbs, 0, result, 0, low.size)
    limbs.add_into(result, half, middle.limbs, middle.size)
    return result


def _divide_magnitudes(a: BigInt, b: BigInt) -> tuple[BigInt, BigInt]:
    if a.size < b.size:
        return ZERO, absolute(a)
    if b.size == 1:
        quotient = limbs.zeros(a.size)
        remainder = limbs.divide_by_limb(a.limbs, a.size, b.limbs[0], quotient)
        return from_limbs(quotient, 1), from_word(remainder)
    shift = BITS - limbs.length_of(b.limbs[b.size - 1])
    rest = limbs.shift_left(a.limbs, a.size, shift)
    quotient = limbs.divide(rest, limbs.shift_left(b.limbs, b.size, shift), b.size)
    return from_limbs(quotient, 1), from_limbs(limbs.shift_right(rest, b.size, shift), 1)


def _quotient_of_magnitudes(a: BigInt, b: BigInt) -> tuple[BigInt, bool]:
    """With whether there is a remainder. The leading limbs nearly always settle a short one."""
    dropped = b.size - (a.size - b.size + 3)
    if dropped > 0 and a.size >= b.size:
        quotient, rest = _divide_magnitudes(_part(a, dropped, a.size), _part(b, dropped, b.size))
        # What was dropped from the divisor takes less than `quotient` from this remainder.
        if compare(rest, quotient) > 0:
            return quotient, True
    quotient, rest = _divide_magnitudes(a, b)
    return quotient, rest.size != 0


def _floored(quotient: BigInt, sign: int, is_inexact: bool) -> BigInt:
    return with_sign(add(quotient, ONE) if sign < 0 and is_inexact else quotient, sign)


def _remainder(rest: BigInt, a: BigInt, b: BigInt) -> BigInt:
    """Python's remainder, from that of the magnitudes."""
    return (
        _sum(rest, a.sign, b, b.sign)
        if a.sign != b.sign and rest.size != 0
        else with_sign(rest, b.sign)
    )


# In these three, `b` is not zero.
def divide(a: BigInt, b: BigInt) -> tuple[BigInt, BigInt]:
    quotient, rest = _divide_magnitudes(a, b)
    return _floored(quotient, a.sign * b.sign, rest.size != 0), _remainder(rest, a, b)


def floor_divide(a: BigInt, b: BigInt) -> BigInt:
    if b.size == 1:
        magnitude, sign = limbs.zeros(a.size), a.sign * b.sign
        rest = limbs.divide_by_limb(a.limbs, a.size, b.limbs[0], magnitude)
        if sign < 0 and rest != 0:
            return _one_more(magnitude, a.size, sign)
        return from_limbs(magnitude, sign)
    quotient, is_inexact = _quotient_of_magnitudes(a, b)
    return _floored(quotient, a.sign * b.sign, is_inexact)


def modulo(a: BigInt, b: BigInt) -> BigInt:
    if b.size == 1:
        return _remainder(from_word(limbs.divide_by_limb(a.limbs, a.size, b.limbs[0], None)), a, b)
    return _remainder(_divide_magnitudes(a, b)[1], a, b)


def divide_to_even(a: BigInt, b: BigInt) -> BigInt:
    """The nearest integer to `a / b`, where `b` is positive."""
    quotient, rest = divide(a, b)
    excess = compare(shift_left(rest, 1), b)
    return add(quotient, ONE) if excess > 0 or (excess == 0 and has_bit(quotient, 0)) else quotient


def shift_left(a: BigInt, count: int) -> BigInt:
    return from_limbs(limbs.shift_left(a.limbs, a.size, count), a.sign)


def shift_right(a: BigInt, count: int) -> BigInt:
    """Rounds down."""
    magnitude = limbs.shift_right(a.limbs, a.size, count)
    if a.sign >= 0 or not has_bits_below(a, count):
        return from_limbs(magnitude, a.sign)
    return _one_more(magnitude, len(magnitude), -1)


def _one_more(magnitude: Array[int], size: int, sign: int) -> BigInt:
    """For a magnitude that nothing else holds, which is changed in place if no carry arises."""
    if size == 0 or magnitude[0] == MASK:
        return with_sign(add(BigInt(magnitude, size, 1), ONE), sign)
    magnitude[0] += 1
    return BigInt(magnitude, size, sign)


def twos_complement(a: BigInt, size: int) -> Array[int]:
    """The lowest `size` limbs, in a new array."""
    result = limbs.zeros(size)
    copy_items(a.limbs, 0, result, 0, min(a.size, size))
    if a.sign < 0:
        limbs.negate(result)
    return result


def bitwise(op: int, a: BigInt, b: BigInt) -> BigInt:
    """`op` is AND, OR or XOR."""
    size = max(a.size, b.size) + 1
    if op == ops.AND:
        size = min(a.size if a.sign >= 0 else size, b.size if b.sign >= 0 else size)
    result, other, count = twos_complement(a, size), b.limbs, min(b.size, size)
    if b.sign < 0:
        other, count = twos_complement(b, size), size
    if op == ops.AND:
        is_negative = a.sign < 0 and b.sign < 0
        for index in range(count):
            result[index] &= other[index]
    elif op == ops.OR:
        is_negative = a.sign < 0 or b.sign < 0
        for index in range(count):
            result[index] |= other[index]
    else:
        is_negative = (a.sign < 0) != (b.sign < 0)
        for index in range(count):
            result[index] ^= other[index]
    if is_negative:
        limbs.negate(result)
    return from_limbs(result, -1 if is_negative else 1)


def power(base: BigInt, exponent: int) -> BigInt:
    result = ONE
    for position in range(limbs.length_of(exponent) - 1, -1, -1):
        result = multiply(result, result)
        if exponent >> position & 1 != 0:
            result = multiply(result, base)
    return result


def power_of_ten(exponent: int) -> BigInt:
    return power(from_word(10), exponent)


def power_modulo(base: BigInt, exponent: BigInt, modulus: BigInt) -> BigInt:
    """By the magnitude of the exponent. The modulus is positive."""
    base, result = modulo(base, modulus), modulo(ONE, modulus)
    for position in range(bit_length(exponent) - 1, -1, -1):
        result = modulo(multiply(result, result), modulus)
        if has_bit(exponent, position):
            result = modulo(multiply(result, base), modulus)
    return result


def inverse_modulo(a: BigInt, modulus: BigInt) -> BigInt:
    a, b = modulo(a, modulus), modulus
    factor, next_factor = ONE, ZERO
    while b.size != 0:
        quotient, rest = divide(a, b)
        a, b = b, rest
        factor, next_factor = next_factor, subtract(factor, multiply(quotient, next_factor))
    if compare(a, ONE) != 0:
        raise errors.value_error("base is not invertible for the given modulus")
    return factor


def to_scaled_float(a: BigInt, exponent: int) -> float:
    """`a * 2 ** exponent`, or an infinity."""
    shift = max(bit_length(a) - 62, 0)
    # Made odd if anything was lost, the leading bits round as the whole does.
    leading = word_at(a, shift) | int(has_bits_below(a, shift))
    return float_parts.scale(float(leading * a.sign), shift + exponent)


def from_float(value: float) -> BigInt:
    """The whole part of a finite float."""
    mantissa = from_word(float_parts.mantissa_of(value))
    exponent = float_parts.exponent_of(value)
    whole = shift_left(mantissa, exponent) if exponent >= 0 else shift_right(mantissa, -exponent)
    return negate(whole) if value < 0.0 else whole


def true_divide(a: BigInt, b: BigInt) -> float:
    """The float nearest to `a / b`, or an infinity. `b` is not zero."""
    # The quotient is taken to two or three more bits than the float keeps.
    shift = max(bit_length(a) - bit_length(b), -1021) - 55
    if shift < 0:
        quotient, is_inexact = _quotient_of_magnitudes(shift_left(a, -shift), b)
    else:
        quotient, is_inexact = _quotient_of_magnitudes(a, shift_left(b, shift))
    word = to_word(quotient) | int(is_inexact)
    half = 4 if word >= 1 << 55 else 2
    if word & half != 0 and word & (3 * half - 1) != 0:
        word += half
    result = float_parts.scale(float(word & -(2 * half)), shift)
    return -result if (a.sign < 0) != (b.sign < 0) else result
