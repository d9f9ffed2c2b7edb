"""Operations on finite decimals. One that gives None has changed nothing, and is left to
`_pydecimal`."""

from __future__ import annotations

from interp.modules.decimals import coefficients, contexts
from interp.modules.decimals.coefficients import HALF, NOTHING, POWERS, WORD_DIGITS
from interp.modules.decimals.contexts import Settings
from interp.modules.decimals.values import WORD_LIMIT, W_Decimal, from_limbs
from translator.restricted.arrays import Array
from translator.restricted.host import leading_zeros
from translator.restricted.words import truncated_div

# The most that are appended to a coefficient. `_pydecimal` avoids writing out more.
_MOST_ZEROS = 20_000


def fit(number: W_Decimal, settings: Settings) -> W_Decimal | None:
    """Round to the context's precision."""
    if not settings.allows(number.exponent):
        return None
    if number.word >= 0 and settings.precision >= WORD_DIGITS:
        return number
    excess = number.digit_count() - settings.precision
    if excess <= 0:
        return number
    if not settings.allows(number.exponent + excess + 1):
        return None
    rounded = _shortened(number, excess, settings.rounding, settings)
    # Rounding nines up gives one digit more.
    if rounded is not None and rounded.digit_count() > settings.precision:
        return _shortened(rounded, 1, contexts.DOWN, settings)
    return rounded


def _shortened(
    number: W_Decimal, count: int, rounding: int, settings: Settings
) -> W_Decimal | None:
    is_negative, exponent = number.is_negative, number.exponent + count
    if number.word >= 0 and count <= WORD_DIGITS:
        word = truncated_div(number.word, POWERS[count])
        share = coefficients.share_of(number.word - word * POWERS[count], POWERS[count])
        word += int(_rounds_up(rounding, is_negative, word, share))
        result = W_Decimal(is_negative, word, None, exponent)
    else:
        limbs, share = coefficients.without_digits(number.coefficient(), count)
        if _rounds_up(rounding, is_negative, limbs[0], share):
            coefficients.increment(limbs)
        result = from_limbs(is_negative, limbs, exponent)
    return result if settings.note_rounding(share != NOTHING) else None


def _rounds_up(rounding: int, is_negative: bool, last_digits: int, share: int) -> bool:
    if rounding == contexts.HALF_EVEN:
        return share + (last_digits & 1) > HALF
    if rounding == contexts.HALF_UP:
        return share >= HALF
    if rounding == contexts.HALF_DOWN:
        return share > HALF
    if share == NOTHING:
        return False
    if rounding == contexts.ZERO_FIVE_UP:
        return last_digits % 5 == 0
    away = contexts.FLOOR if is_negative else contexts.CEILING
    return rounding == contexts.UP or rounding == away


def _word_at(number: W_Decimal, exponent: int) -> int:
    """The coefficient for an exponent that is no greater than its own, or -1 if that is long."""
    zeros = number.exponent - exponent
    if zeros > WORD_DIGITS or not 0 <= number.word < POWERS[WORD_DIGITS - zeros]:
        return -1
    return number.word * POWERS[zeros]


def _limbs_at(number: W_Decimal, exponent: int) -> Array[int]:
    return coefficients.with_zeros(number.coefficient(), number.exponent - exponent)


def add(a: W_Decimal, b: W_Decimal, is_b_negative: bool, settings: Settings) -> W_Decimal | None:
    exponent, is_negative = min(a.exponent, b.exponent), a.is_negative
    first, second = _word_at(a, exponent), _word_at(b, exponent)
    sign = 1 if is_negative == is_b_negative else -1
    if first >= 0 and second >= 0 and (word := first + sign * second) < WORD_LIMIT:
        total = W_Decimal(is_negative != (word < 0), abs(word), None, exponent)
    elif abs(a.exponent - b.exponent) > _MOST_ZEROS:
        return None
    else:
        larger, smaller = _limbs_at(a, exponent), _limbs_at(b, exponent)
        if sign < 0 and coefficients.compare(larger, smaller) < 0:
            larger, smaller, is_negative = smaller, larger, is_b_negative
        total = from_limbs(is_negative, coefficients.add(larger, smaller, sign), exponent)
    if total.word == 0 and sign < 0:
        total = W_Decimal(settings.rounding == contexts.FLOOR, 0, None, exponent)
    return fit(total, settings)


def multiply(a: W_Decimal, b: W_Decimal, settings: Settings) -> W_Decimal | None:
    is_negative, exponent = a.is_negative != b.is_negative, a.exponent + b.exponent
    if a.word >= 0 and b.word >= 0 and leading_zeros(a.word) + leading_zeros(b.word) > 64:
        if (word := a.word * b.word) < WORD_LIMIT:
            return fit(W_Decimal(is_negative, word, None, exponent), settings)
    limbs = coefficients.multiply(a.coefficient(), b.coefficient())
    return fit(from_limbs(is_negative, limbs, exponent), settings)


def divide(a: W_Decimal, b: W_Decimal, settings: Settings) -> W_Decimal | None:
    is_negative, ideal = a.is_negative != b.is_negative, a.exponent - b.exponent
    if b.word == 0 or not settings.allows(ideal):
        return None
    if a.word >= 0 and b.word > 0 and (word := truncated_div(a.word, b.word)) * b.word == a.word:
        return fit(W_Decimal(is_negative, word, None, ideal), settings)
    if a.word == 0:
        return W_Decimal(is_negative, 0, None, ideal)
    zeros = max(settings.precision + 1 + b.digit_count() - a.digit_count(), 0)
    if zeros > _MOST_ZEROS:
        return None
    limbs, is_exact = coefficients.divide(_limbs_at(a, a.exponent - zeros), b.coefficient())
    if not is_exact:
        # The last digit is dropped, and has only to show that something is left.
        limbs[0] += int(limbs[0] % 5 == 0)
    elif (spare := min(coefficients.trailing_zeros(limbs), zeros)) > 0:
        limbs, zeros = coefficients.without_digits(limbs, spare)[0], zeros - spare
    return fit(from_limbs(is_negative, limbs, ideal - zeros), settings)


def signed(number: W_Decimal, is_negative: bool, settings: Settings) -> W_Decimal | None:
    is_negative &= number.word != 0 or settings.rounding == contexts.FLOOR
    return fit(W_Decimal(is_negative, number.word, number.limbs, number.exponent), settings)


def quantize(
    number: W_Decimal, exponent: int, rounding: int, settings: Settings
) -> W_Decimal | None:
    if not settings.allows(exponent):
        return None
    if number.word == 0:
        return W_Decimal(number.is_negative, 0, None, exponent)
    excess = exponent - number.exponent
    if number.digit_count() - excess + int(excess > 0) > settings.precision:
        return None
    if excess > 0:
        return _shortened(number, excess, rounding, settings)
    if (word := _word_at(number, exponent)) >= 0:
        return W_Decimal(number.is_negative, word, None, exponent)
    if -excess > _MOST_ZEROS:
        return None
    return from_limbs(number.is_negative, _limbs_at(number, exponent), exponent)


def order(a: W_Decimal, b: W_Decimal) -> int:
    """Has the sign of `a - b`."""
    sign = _sign_of(a)
    if sign != _sign_of(b) or sign == 0:
        return sign - _sign_of(b)
    exponent = min(a.exponent, b.exponent)
    first, second = _word_at(a, exponent), _word_at(b, exponent)
    if first >= 0 and second >= 0:
        return sign * (first - second)
    if (longer := a.digit_count() + a.exponent - b.digit_count() - b.exponent) != 0:
        return sign * longer
    return sign * coefficients.compare(_limbs_at(a, exponent), _limbs_at(b, exponent))


def _sign_of(number: W_Decimal) -> int:
    return 0 if number.word == 0 else -1 if number.is_negative else 1
