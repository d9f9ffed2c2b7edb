"""The decimal digits of a finite float's magnitude: the shortest, or a rounded number of them."""

from __future__ import annotations

from fractions import Fraction

from interp.objects import bigs, int_text
from interp.objects.float_parts import (
    HIDDEN_BIT,
    LEAST_EXPONENT,
    exponent_of,
    magnitude_of,
    mantissa_of,
)
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import baked
from translator.restricted.host import multiply_high
from translator.restricted.words import WORD_MAX, unsigned_shr, wrap_add, wrap_mul, wrap_shl

_TENS = array_of(int, [10**power for power in range(19)])
_LEAST_POWER, _GREATEST_POWER = -324, 292
# No float has a digit other than zero beyond this place.
_LAST_PLACE = 1074
# log10(2) and log10(4/3) times 2**41, and log2(10) times 2**38.
_LOG10_2, _LOG10_4_THIRDS, _LOG2_10 = 661971961083, 274743187321, 913124641741


@baked
def _reciprocals() -> Array[int]:
    """For each power of ten, the leading 126 bits of its reciprocal rounded up, in two halves."""
    halves: list[int] = []
    for power in range(_LEAST_POWER, _GREATEST_POWER + 1):
        shift = 125 - (-power * _LOG2_10 >> 38)
        halves += divmod(int(Fraction(10) ** -power * Fraction(2) ** shift) + 1, 1 << 63)
    return array_of(int, halves)


def _scaled_to_odd(factor: int, power: int) -> int:
    """`factor` times the reciprocal, over 2**127; odd if the division leaves a remainder."""
    upper = _reciprocals()[2 * (power - _LEAST_POWER)]
    lower = _reciprocals()[2 * (power - _LEAST_POWER) + 1]
    middle = wrap_add(unsigned_shr(wrap_mul(upper, factor), 1), multiply_high(lower, factor))
    return (multiply_high(upper, factor) + unsigned_shr(middle, 63)) | int(middle & WORD_MAX != 0)


def shortest(value: float) -> tuple[str, int]:
    """The fewest digits that read back as `value`, and how many of them precede the point.

    This is Giulietti's Schubfach method: at the right scale, the interval that rounds to the value
    holds at least one integer and at most one multiple of ten.
    """
    mantissa, exponent = mantissa_of(value), exponent_of(value)
    if mantissa == 0:
        return "0", 1
    is_lopsided = mantissa == HIDDEN_BIT and exponent != LEAST_EXPONENT
    power = (exponent * _LOG10_2 - (_LOG10_4_THIRDS if is_lopsided else 0)) >> 41
    shift = exponent + (-power * _LOG2_10 >> 38) + 2
    # In quarters. A tie reads back as the even mantissa, so an odd one's ends are excluded.
    exact = _scaled_to_odd(4 * mantissa << shift, power)
    least = _scaled_to_odd((4 * mantissa - 2 + int(is_lopsided)) << shift, power) + (mantissa & 1)
    most = _scaled_to_odd((4 * mantissa + 2) << shift, power) - (mantissa & 1)
    below = exact >> 2
    tens = below - below % 10
    if below >= 10 and (least <= 4 * tens) != (4 * tens + 40 <= most):
        digits = tens if least <= 4 * tens else tens + 10
    elif (least <= 4 * below) != (4 * below + 4 <= most):
        digits = below if least <= 4 * below else below + 1
    else:
        digits = below + int((exact & 3) + (below & 1) > 2)
    while digits % 10000 == 0:
        digits //= 10000
        power += 4
    while digits % 10 == 0:
        digits //= 10
        power += 1
    text = str(digits)
    return text, len(text) + power


def scaled_word(value: float, places: int) -> int:
    """`abs(value) * 10 ** places` rounded to even, or -1 where words cannot work that out."""
    mantissa, shift = mantissa_of(value), -exponent_of(value) - 1
    if not 0 <= places < len(_TENS) or shift < 1:
        return -1
    if shift >= 128:
        return 0
    high, low = multiply_high(mantissa, _TENS[places]), wrap_mul(mantissa, _TENS[places])
    if shift >= 64:
        halves = high >> (shift - 64)
        is_exact = low == 0 and halves << (shift - 64) == high
    elif high >> (shift - 1) != 0:
        return -1
    else:
        halves = high << (64 - shift) | unsigned_shr(low, shift)
        is_exact = wrap_shl(low, 64 - shift) == 0
    whole = halves >> 1
    return whole + (halves & (whole if is_exact else 1) & 1)


def scaled(value: float, places: int) -> str:
    """The digits of `abs(value) * 10 ** places`, rounded to even."""
    word = scaled_word(value, places)
    if word >= 0:
        return int_text.word_text(word)
    if places > _LAST_PLACE:
        return scaled(value, _LAST_PLACE) + "0" * (places - _LAST_PLACE)
    exponent = exponent_of(value)
    top = bigs.multiply(bigs.from_word(mantissa_of(value)), bigs.power_of_ten(max(places, 0)))
    top = bigs.shift_left(top, max(exponent, 0))
    bottom = bigs.shift_left(bigs.power_of_ten(max(-places, 0)), max(-exponent, 0))
    return int_text.big_decimal_digits(bigs.divide_to_even(top, bottom))


def significant(value: float, count: int) -> tuple[str, int]:
    """The first `count` digits, rounded, and how many digits precede the point."""
    if value == 0.0:
        return "0" * count, 1
    point = ((magnitude_of(value) - 1) * _LOG10_2 >> 41) + 1
    digits = scaled(value, count - point)
    while len(digits) > count:
        point += 1
        digits = scaled(value, count - point)
    return digits, point
