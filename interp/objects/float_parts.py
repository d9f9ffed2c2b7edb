"""Taking floats apart and putting them together."""

from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, pure
from translator.restricted.host import (
    float_abs,
    float_floor,
    float_from_bits,
    float_to_bits,
    leading_zeros,
)
from translator.restricted.words import WORD_MAX, WORD_MIN

INFINITY = float("inf")
NAN = float("nan")
HIDDEN_BIT = 1 << 52
LEAST_EXPONENT = -1074
# Floats of a smaller magnitude than this truncate to a word.
WORD_LIMIT = float(1 << 63)
# All the powers of ten that are exact as floats.
EXACT_TENS = array_of(float, [float(10**power) for power in range(23)])


@inline
def is_finite(value: float) -> bool:
    return float_abs(value) < INFINITY


@inline
def is_infinite(value: float) -> bool:
    return float_abs(value) == INFINITY


@inline
def is_nan(value: float) -> bool:
    return value != value


@inline
def has_sign(value: float) -> bool:
    return float_to_bits(value) < 0


@inline
def copy_sign(magnitude: float, sign: float) -> float:
    return float_from_bits(float_to_bits(magnitude) & WORD_MAX | float_to_bits(sign) & WORD_MIN)


@inline
def round_to_even(value: float) -> float:
    magnitude = float_abs(value)
    if magnitude >= 4503599627370496.0:
        return value
    # Adding 2**52 pushes the fraction out, and the hardware breaks the tie.
    return copy_sign(magnitude + 4503599627370496.0 - 4503599627370496.0, value)


@inline
def truncate(value: float) -> float:
    return copy_sign(float_floor(float_abs(value)), value)


# The magnitude of a finite float is `mantissa_of(value) * 2 ** exponent_of(value)`.
def mantissa_of(value: float) -> int:
    bits = float_to_bits(value) & WORD_MAX
    return bits if bits < HIDDEN_BIT else bits & (HIDDEN_BIT - 1) | HIDDEN_BIT


def exponent_of(value: float) -> int:
    return max(float_to_bits(value) >> 52 & 0x7FF, 1) - 1075


@pure
def magnitude_of(value: float) -> int:
    """The least `n` such that `abs(value) < 2 ** n`, for a finite value that is not zero."""
    return exponent_of(value) + 64 - leading_zeros(mantissa_of(value))


@pure
def scale(value: float, exponent: int) -> float:
    """`value * 2 ** exponent`, rounded once."""
    exponent = max(-2200, min(exponent, 2200))
    while exponent > 1023:
        value *= _power_of_two(1023)
        exponent -= 1023
    while exponent < -1022:
        # A step this short leaves a result that matters clear of the subnormal range.
        value *= _power_of_two(-969)
        exponent += 969
    return value * _power_of_two(exponent)


def _power_of_two(exponent: int) -> float:
    return float_from_bits((exponent + 1023) << 52)
