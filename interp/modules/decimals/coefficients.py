"""Natural numbers as arrays of nine-digit limbs, the lowest first. The highest may be zeros."""

from __future__ import annotations

from translator.restricted import host
from translator.restricted.arrays import Array, array_of, new_array
from translator.restricted.hints import inline
from translator.restricted.words import truncated_div

LIMB_DIGITS, WORD_DIGITS = 9, 18
BASE = 1_000_000_000
POWERS = array_of(int, [10**count for count in range(WORD_DIGITS + 1)])
# How the digits that are dropped compare with half a unit of the last one that is kept.
NOTHING, BELOW_HALF, HALF, ABOVE_HALF = range(4)


def from_word(word: int) -> Array[int]:
    high = truncated_div(word, BASE)
    limbs = new_array(int, 1 if high == 0 else 2)
    limbs[0] = word - high * BASE
    if high != 0:
        limbs[1] = high
    return limbs


def from_text(digits: str) -> Array[int]:
    limbs = new_array(int, len(digits) // LIMB_DIGITS + 1)
    for offset in range(len(digits)):
        index = (len(digits) - 1 - offset) // LIMB_DIGITS
        limbs[index] = limbs[index] * 10 + ord(digits[offset]) - ord("0")
    return limbs


def to_text(limbs: Array[int]) -> str:
    text, top = host.builder_new(), size(limbs) - 1
    host.builder_add(text, str(limbs[top]))
    for index in range(top - 1, -1, -1):
        host.builder_add(text, str(BASE + limbs[index])[1:])
    return host.builder_text(text)


def size(limbs: Array[int]) -> int:
    """Zero has one limb."""
    count = len(limbs)
    while count > 1 and limbs[count - 1] == 0:
        count -= 1
    return count


@inline
def _limb(limbs: Array[int], index: int) -> int:
    return limbs[index] if index < len(limbs) else 0


def word_digit_count(word: int) -> int:
    estimate = (64 - host.leading_zeros(word | 1)) * 1233 >> 12
    return estimate + int(word | 1 >= POWERS[estimate])


def digit_count(limbs: Array[int]) -> int:
    top = size(limbs) - 1
    return top * LIMB_DIGITS + word_digit_count(limbs[top])


def trailing_zeros(limbs: Array[int]) -> int:
    """Of a number that is not zero."""
    index = 0
    while limbs[index] == 0:
        index += 1
    count, limb = index * LIMB_DIGITS, limbs[index]
    while limb % 10 == 0:
        count, limb = count + 1, limb // 10
    return count


def compare(a: Array[int], b: Array[int]) -> int:
    for index in range(max(len(a), len(b)) - 1, -1, -1):
        if (difference := _limb(a, index) - _limb(b, index)) != 0:
            return difference
    return 0


def add(a: Array[int], b: Array[int], sign: int) -> Array[int]:
    """`a + sign * b`, which is not negative."""
    total, carry = new_array(int, max(size(a), size(b)) + 1), 0
    for index in range(len(total)):
        limb = _limb(a, index) + sign * _limb(b, index) + carry
        carry = -1 if limb < 0 else int(limb >= BASE)
        total[index] = limb - carry * BASE
    return total


def increment(limbs: Array[int]) -> None:
    """There is room for the carry."""
    index = 0
    while limbs[index] == BASE - 1:
        limbs[index] = 0
        index += 1
    limbs[index] += 1


def multiply(a: Array[int], b: Array[int]) -> Array[int]:
    a_size, b_size = size(a), size(b)
    product = new_array(int, a_size + b_size)
    for index in range(a_size):
        _add_multiple(product, index, b, b_size, a[index])
    return product


def _add_multiple(total: Array[int], at: int, limbs: Array[int], count: int, factor: int) -> None:
    carry = 0
    for index in range(count):
        column = total[at + index] + limbs[index] * factor + carry
        carry = truncated_div(column, BASE)
        total[at + index] = column - carry * BASE
    total[at + count] = carry


def _times(limbs: Array[int], factor: int, shift: int) -> Array[int]:
    count = size(limbs)
    product = new_array(int, shift + count + 1)
    _add_multiple(product, shift, limbs, count, factor)
    return product


def with_zeros(limbs: Array[int], count: int) -> Array[int]:
    if count == 0:
        return limbs
    return _times(limbs, POWERS[count % LIMB_DIGITS], count // LIMB_DIGITS)


def without_digits(limbs: Array[int], count: int) -> tuple[Array[int], int]:
    """Drop at least one of the last digits. Gives room for a carry, and what was dropped."""
    skipped = (count - 1) // LIMB_DIGITS
    length = size(limbs) - skipped
    kept, unit = new_array(int, max(length, 0) + 1), POWERS[count - skipped * LIMB_DIGITS]
    rest = _divide_by_limb(limbs, skipped, length, unit, kept)
    lower = 0
    for index in range(min(skipped, len(limbs))):
        lower |= limbs[index]
    return kept, share_of(2 * rest + int(lower != 0), 2 * unit)


@inline
def share_of(rest: int, unit: int) -> int:
    if rest == 0:
        return NOTHING
    return BELOW_HALF if 2 * rest < unit else HALF if 2 * rest == unit else ABOVE_HALF


def _divide_by_limb(
    limbs: Array[int], start: int, count: int, divisor: int, quotient: Array[int]
) -> int:
    rest = 0
    for index in range(count - 1, -1, -1):
        rest = rest * BASE + limbs[start + index]
        if rest >= divisor:
            limb = quotient[index] = truncated_div(rest, divisor)
            rest -= limb * divisor
    return rest


def divide(a: Array[int], b: Array[int]) -> tuple[Array[int], bool]:
    """The quotient and whether it is exact, by Knuth's algorithm D. `a` is at least `b`."""
    a_size, b_size = size(a), size(b)
    quotient = new_array(int, a_size - b_size + 1)
    if b_size == 1:
        return quotient, _divide_by_limb(a, 0, a_size, b[0], quotient) == 0
    factor = BASE // (b[b_size - 1] + 1)
    rest, divisor = _times(a, factor, 0), _times(b, factor, 0)
    for at in range(a_size - b_size, -1, -1):
        top = rest[at + b_size] * BASE + rest[at + b_size - 1]
        guess = min(truncated_div(top, divisor[b_size - 1]), BASE - 1)
        _take_multiple(rest, at, divisor, guess)
        while rest[at + b_size] < 0:
            _take_multiple(rest, at, divisor, -1)
            guess -= 1
        quotient[at] = guess
    return quotient, size(rest) == 1 and rest[0] == 0


def _take_multiple(rest: Array[int], at: int, divisor: Array[int], factor: int) -> None:
    """The limb above the divisor's may become negative."""
    carry, count = 0, len(divisor) - 1
    for index in range(count):
        column = rest[at + index] - divisor[index] * factor + carry
        carry = column // BASE
        rest[at + index] = column - carry * BASE
    rest[at + count] += carry
