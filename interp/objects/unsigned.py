"""Multiplying and dividing words that are read as unsigned."""

from translator.restricted.hints import inline, out_of_line, pure
from translator.restricted.host import leading_zeros, multiply_high
from translator.restricted.words import (
    truncated_div,
    unsigned_lt,
    unsigned_shr,
    wrap_add,
    wrap_mul,
    wrap_shl,
    wrap_sub,
)

_HALF = 0xFFFFFFFF


@inline
def product_high(a: int, b: int) -> int:
    return wrap_add(multiply_high(a, b), wrap_add(a >> 63 & b, b >> 63 & a))


@pure
def divide(a: int, b: int) -> int:
    if b < 0:
        return int(not unsigned_lt(a, b))
    quotient = wrap_shl(truncated_div(unsigned_shr(a, 1), b), 1)
    return quotient | int(not unsigned_lt(wrap_sub(a, wrap_mul(quotient, b)), b))


@out_of_line
def divide_pair(high: int, low: int, divisor: int) -> int:
    """The quotient of a two-word number, whose `high` word is less than the divisor."""
    if high == 0:
        return divide(low, divisor)
    shift = leading_zeros(divisor)
    if shift != 0:
        divisor = wrap_shl(divisor, shift)
        high = wrap_shl(high, shift) | unsigned_shr(low, 64 - shift)
        low = wrap_shl(low, shift)
    upper = _quotient_half(high, unsigned_shr(low, 32), divisor)
    rest = wrap_sub(wrap_shl(high, 32) | unsigned_shr(low, 32), wrap_mul(upper, divisor))
    return wrap_shl(upper, 32) | _quotient_half(rest, low & _HALF, divisor)


@pure
def remainder_of_pair(high: int, low: int, divisor: int) -> int:
    if not unsigned_lt(high, divisor):
        high = wrap_sub(high, wrap_mul(divide(high, divisor), divisor))
    return wrap_sub(low, wrap_mul(divide_pair(high, low, divisor), divisor))


def _quotient_half(top: int, next_half: int, divisor: int) -> int:
    """One step of long division in base 2**32. The divisor has its top bit set."""
    leading, trailing = unsigned_shr(divisor, 32), divisor & _HALF
    guess = divide(top, leading)
    rest = wrap_sub(top, wrap_mul(guess, leading))
    while rest <= _HALF and (
        guess > _HALF or unsigned_lt(wrap_shl(rest, 32) | next_half, wrap_mul(guess, trailing))
    ):
        guess -= 1
        rest += leading
    return guess
