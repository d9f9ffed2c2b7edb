"""Python's arithmetic on the host's big integers."""

from interp.objects import errors, float_parts
from translator.restricted.host import (
    BigInt,
    big_add,
    big_and,
    big_bit_length,
    big_compare,
    big_div,
    big_from_int,
    big_mul,
    big_neg,
    big_rem,
    big_shl,
    big_shr,
    big_sign,
    big_sub,
    big_to_int,
)
from translator.restricted.words import WORD_MAX, WORD_MIN, wrap_shl

# Both hosts hold integers of this many bits.
MAX_BITS = (1 << 31) - 256


def absolute(a: BigInt) -> BigInt:
    return big_neg(a) if big_sign(a) < 0 else a


def bit_length(a: BigInt) -> int:
    return big_bit_length(absolute(a))


def power_of_two(exponent: int) -> BigInt:
    return big_shl(big_from_int(1), exponent)


def low_bits(a: BigInt, count: int) -> BigInt:
    return big_and(a, big_sub(power_of_two(count), big_from_int(1)))


def is_odd(a: BigInt) -> bool:
    return big_sign(big_and(a, big_from_int(1))) != 0


def low_word(a: BigInt) -> int:
    """The lowest 64 bits."""
    lower = big_to_int(big_and(a, big_from_int(WORD_MAX)))
    return lower | wrap_shl(int(is_odd(big_shr(a, 63))), 63)


def from_unsigned(word: int) -> BigInt:
    if word >= 0:
        return big_from_int(word)
    return big_sub(big_from_int(word & WORD_MAX), big_from_int(WORD_MIN))


def floor_divide(a: BigInt, b: BigInt) -> BigInt:
    if big_sign(a) * big_sign(b) >= 0:
        return big_div(a, b)
    return big_sub(big_div(big_add(a, big_from_int(big_sign(b))), b), big_from_int(1))


def modulo(a: BigInt, b: BigInt) -> BigInt:
    remainder = big_rem(a, b)
    return big_add(remainder, b) if big_sign(remainder) * big_sign(b) < 0 else remainder


def divide_to_even(a: BigInt, b: BigInt) -> BigInt:
    """The nearest integer to `a / b`, where `b` is positive."""
    quotient = floor_divide(a, b)
    excess = big_compare(big_shl(big_sub(a, big_mul(quotient, b)), 1), b)
    if excess > 0 or (excess == 0 and is_odd(quotient)):
        return big_add(quotient, big_from_int(1))
    return quotient


def power(base: BigInt, exponent: int) -> BigInt:
    result = big_from_int(1)
    while exponent != 0:
        if exponent & 1 != 0:
            result = big_mul(result, base)
        exponent >>= 1
        if exponent != 0:
            base = big_mul(base, base)
    return result


def power_of_ten(exponent: int) -> BigInt:
    return power(big_from_int(10), exponent)


def power_modulo(base: BigInt, exponent: BigInt, modulus: BigInt) -> BigInt:
    """The exponent is not negative and the modulus is positive."""
    base = modulo(base, modulus)
    result = big_rem(big_from_int(1), modulus)
    while big_sign(exponent) != 0:
        if is_odd(exponent):
            result = big_rem(big_mul(result, base), modulus)
        exponent = big_shr(exponent, 1)
        base = big_rem(big_mul(base, base), modulus)
    return result


def inverse_modulo(a: BigInt, modulus: BigInt) -> BigInt:
    a, b = modulo(a, modulus), modulus
    factor, next_factor = big_from_int(1), big_from_int(0)
    while big_sign(b) != 0:
        quotient = big_div(a, b)
        a, b = b, big_sub(a, big_mul(quotient, b))
        factor, next_factor = next_factor, big_sub(factor, big_mul(quotient, next_factor))
    if big_compare(a, big_from_int(1)) != 0:
        raise errors.value_error("base is not invertible for the given modulus")
    return factor


def _leading_word(magnitude: BigInt, shift: int) -> int:
    """`magnitude >> shift`, made odd if that lost anything, so that it rounds as the whole does."""
    top = big_shr(magnitude, shift)
    return big_to_int(top) | int(big_compare(big_shl(top, shift), magnitude) != 0)


def to_scaled_float(a: BigInt, exponent: int) -> float:
    """`a * 2 ** exponent`, or an infinity."""
    magnitude = absolute(a)
    shift = max(big_bit_length(magnitude) - 62, 0)
    leading = _leading_word(magnitude, shift) * big_sign(a)
    return float_parts.scale(float(leading), shift + exponent)


def from_float(value: float) -> BigInt:
    """The whole part of a finite float."""
    mantissa = big_from_int(float_parts.mantissa_of(value))
    exponent = float_parts.exponent_of(value)
    whole = big_shl(mantissa, exponent) if exponent >= 0 else big_shr(mantissa, -exponent)
    return big_neg(whole) if value < 0.0 else whole


def true_divide(a: BigInt, b: BigInt) -> float:
    """The float nearest to `a / b`, or an infinity. `b` is not zero."""
    top, bottom = absolute(a), absolute(b)
    # The quotient is taken to two or three more bits than the float keeps.
    shift = max(big_bit_length(top) - big_bit_length(bottom), -1021) - 55
    if shift < 0:
        top = big_shl(top, -shift)
    else:
        bottom = big_shl(bottom, shift)
    quotient = big_div(top, bottom)
    word = big_to_int(quotient) | int(big_compare(big_mul(quotient, bottom), top) != 0)
    half = 4 if word >= 1 << 55 else 2
    if word & half != 0 and word & (3 * half - 1) != 0:
        word += half
    result = float_parts.scale(float(word & -(2 * half)), shift)
    return -result if (big_sign(a) < 0) != (big_sign(b) < 0) else result
