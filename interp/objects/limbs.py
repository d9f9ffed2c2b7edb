"""The loops of arithmetic on natural numbers that are arrays of limbs, least significant first.

A limb has 60 bits: sums of a few limbs stay within a signed word, and a limb is a whole number of
binary, octal or hexadecimal digits.
"""

from interp import memory
from interp.objects import unsigned
from translator.restricted.arrays import Array, copy_items, new_array
from translator.restricted.hints import inline
from translator.restricted.host import leading_zeros, multiply_high, multiply_high_naturals
from translator.restricted.words import (
    truncated_div,
    truncated_rem,
    unsigned_shr,
    wrap_mul,
    wrap_shl,
)

BITS = 60
MASK = (1 << BITS) - 1


def zeros(count: int) -> Array[int]:
    memory.require(count, 8)
    return new_array(int, count)


def length_of(limb: int) -> int:
    return 64 - leading_zeros(limb)


@inline
def _high(a: int, b: int) -> int:
    """The upper limb of the product of two limbs."""
    return multiply_high_naturals(a << 1, b << 3)


@inline
def _low(a: int, b: int) -> int:
    return wrap_mul(a, b) & MASK


def add(a: Array[int], a_size: int, b: Array[int], b_size: int) -> Array[int]:
    """`a` is at least as long as `b`."""
    result, carry = zeros(a_size + 1), 0
    for index in range(b_size):
        carry += a[index] + b[index]
        result[index] = carry & MASK
        carry >>= BITS
    copy_items(a, b_size, result, b_size, a_size - b_size)
    _carry_into(result, b_size, carry)
    return result


def subtract(a: Array[int], a_size: int, b: Array[int], b_size: int) -> Array[int]:
    """`a` is at least `b`."""
    result, carry = zeros(a_size), 0
    for index in range(b_size):
        carry += a[index] - b[index]
        result[index] = carry & MASK
        carry >>= BITS
    copy_items(a, b_size, result, b_size, a_size - b_size)
    _carry_into(result, b_size, carry)
    return result


def _carry_into(target: Array[int], at: int, carry: int) -> None:
    while carry != 0:
        carry += target[at]
        target[at] = carry & MASK
        carry >>= BITS
        at += 1


def add_into(target: Array[int], at: int, source: Array[int], size: int) -> None:
    """The sum fits the target."""
    _carry_into(target, at + size, _add_within(target, at, source, size))


def _add_within(target: Array[int], at: int, source: Array[int], size: int) -> int:
    carry = 0
    for index in range(size):
        carry += target[at + index] + source[index]
        target[at + index] = carry & MASK
        carry >>= BITS
    return carry


def negate(target: Array[int]) -> None:
    """Take the two's complement, in place."""
    carry = 0
    for index in range(len(target)):
        carry -= target[index]
        target[index] = carry & MASK
        carry >>= BITS


def scale(source: Array[int], size: int, factor: int, addend: int, target: Array[int]) -> None:
    """Put `source * factor + addend` in `size + 1` limbs of a target that may be the source."""
    carry = addend
    for index in range(size):
        limb = source[index]
        carry += _low(limb, factor)
        target[index] = carry & MASK
        carry = (carry >> BITS) + _high(limb, factor)
    target[size] = carry


def multiply(a: Array[int], a_size: int, b: Array[int], b_size: int) -> Array[int]:
    """Long multiplication, with a row for each limb of `b`, which has some."""
    result = zeros(a_size + b_size)
    scale(a, a_size, b[0], 0, result)
    for row in range(1, b_size):
        result[row + a_size] = _add_row(result, row, a, a_size, b[row])
    return result


def _add_row(target: Array[int], at: int, source: Array[int], size: int, factor: int) -> int:
    carry = 0
    for index in range(size):
        limb = source[index]
        carry += target[at + index] + _low(limb, factor)
        target[at + index] = carry & MASK
        carry = (carry >> BITS) + _high(limb, factor)
    return carry


def _subtract_row(target: Array[int], at: int, source: Array[int], size: int, factor: int) -> int:
    carry = 0
    for index in range(size):
        limb = source[index]
        carry += target[at + index] - _low(limb, factor)
        target[at + index] = carry & MASK
        carry = (carry >> BITS) - _high(limb, factor)
    return carry


def combine(a: Array[int], b: Array[int], size: int, p: int, q: int, r: int, s: int) -> None:
    """Set `a, b = a * p + b * q, a * r + b * s`, where the factors are signed limbs, and the
    results are not negative and fit `size` limbs."""
    a_carry = b_carry = 0
    for index in range(size):
        x, y = a[index], b[index]
        a_carry += _low(x, p) + _low(y, q)
        b_carry += _low(x, r) + _low(y, s)
        a[index], b[index] = a_carry & MASK, b_carry & MASK
        x, y = x << 2, y << 2
        a_carry = (a_carry >> BITS) + multiply_high(x, p * 4) + multiply_high(y, q * 4)
        b_carry = (b_carry >> BITS) + multiply_high(x, r * 4) + multiply_high(y, s * 4)


def shift_left(source: Array[int], size: int, count: int) -> Array[int]:
    """The result has one limb more than whole limbs of the shift would need."""
    whole, bits = truncated_div(count, BITS), truncated_rem(count, BITS)
    result, carried = zeros(size + whole + 1), 0
    for index in range(size):
        limb = source[index]
        result[whole + index] = wrap_shl(limb, bits) & MASK | carried
        carried = limb >> (BITS - bits)
    result[whole + size] = carried
    return result


def shift_right(source: Array[int], size: int, count: int) -> Array[int]:
    whole, bits = truncated_div(count, BITS), truncated_rem(count, BITS)
    result, carried = zeros(max(size - whole, 0)), 0
    for index in range(size - whole - 1, -1, -1):
        limb = source[whole + index]
        result[index] = limb >> bits | carried
        carried = wrap_shl(limb, BITS - bits) & MASK
    return result


# Division multiplies by a reciprocal, after Möller and Granlund's "Improved division by invariant
# integers". A divisor is first shifted, so that the top bit of its leading limb is set.
def _reciprocal(divisor: int) -> int:
    return unsigned.divide_pair((1 << (2 * BITS - 64)) - 1, -1, divisor) & MASK


@inline
def _quotient_limb(upper: int, lower: int, divisor: int, reciprocal: int) -> int:
    """`upper` is less than the divisor."""
    fraction = _low(upper, reciprocal) + lower
    quotient = _high(upper, reciprocal) + upper + (fraction >> BITS) + 1
    rest = (lower - _low(quotient, divisor)) & MASK
    too_high = ((fraction & MASK) - rest) >> 63
    if (rest + (too_high & divisor)) & MASK >= divisor:
        quotient += 1
    return (quotient + too_high) & MASK


def divide_by_limb(source: Array[int], size: int, divisor: int, target: Array[int] | None) -> int:
    """Put the quotient in a target that may be the source, and give the remainder."""
    shift = BITS - length_of(divisor)
    divisor <<= shift
    reciprocal, rest = _reciprocal(divisor), 0
    for index in range(size - 1, -1, -1):
        limb = source[index]
        lower = wrap_shl(limb, shift) & MASK
        quotient = _quotient_limb(rest | limb >> (BITS - shift), lower, divisor, reciprocal)
        rest = (lower - _low(quotient, divisor)) & MASK
        if target is not None:
            target[index] = quotient
    return rest >> shift


def divide(rest: Array[int], divisor: Array[int], size: int) -> Array[int]:
    """Knuth's long division of shifted operands, which leaves the remainder in `rest`. The divisor
    has `size` limbs, two at least, and its leading one is greater than the dividend's."""
    leading, second = divisor[size - 1], divisor[size - 2]
    reciprocal = _reciprocal(leading)
    quotient = zeros(len(rest) - size)
    for at in range(len(quotient) - 1, -1, -1):
        upper, lower = rest[at + size], rest[at + size - 1]
        if upper == leading:
            guess, spare = MASK, lower + leading
        else:
            guess = _quotient_limb(upper, lower, leading, reciprocal)
            spare = (lower - _low(guess, leading)) & MASK
        while _exceeds(guess, second, spare, rest[at + size - 2]):
            guess -= 1
            spare += leading
        if upper + _subtract_row(rest, at, divisor, size, guess) < 0:
            _add_within(rest, at, divisor, size)
            guess -= 1
        rest[at + size] = 0
        quotient[at] = guess
    return quotient


def _exceeds(a: int, b: int, upper: int, lower: int) -> bool:
    """Whether the product of two limbs is greater than a number of two limbs."""
    high = _high(a, b)
    return high > upper or (high == upper and _low(a, b) > lower)


def word_at(source: Array[int], size: int, position: int) -> int:
    """The 64 bits from that position up."""
    index, skipped = truncated_div(position, BITS), truncated_rem(position, BITS)
    word, filled = 0, -skipped
    while index < size and filled < 64:
        limb = source[index]
        word |= unsigned_shr(limb, skipped) if filled < 0 else wrap_shl(limb, filled)
        filled += BITS
        index += 1
    return word
