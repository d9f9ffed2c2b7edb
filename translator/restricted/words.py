"""Arithmetic on 64-bit words. Each function here is one operation when translated.

The ordinary operators on `int` must not overflow in restricted Python; use these where they may.
"""

WORD_MIN = -(1 << 63)
WORD_MAX = (1 << 63) - 1
_MASK = (1 << 64) - 1


def _wrap(value: int) -> int:
    return ((value - WORD_MIN) & _MASK) + WORD_MIN


def wrap_add(a: int, b: int) -> int:
    return _wrap(a + b)


def wrap_sub(a: int, b: int) -> int:
    return _wrap(a - b)


def wrap_mul(a: int, b: int) -> int:
    return _wrap(a * b)


def wrap_shl(a: int, count: int) -> int:
    return _wrap(a << count)


def unsigned_shr(a: int, count: int) -> int:
    return _wrap((a & _MASK) >> count)


def unsigned_lt(a: int, b: int) -> bool:
    return (a & _MASK) < (b & _MASK)


def truncated_div(a: int, b: int) -> int:
    """Divide, rounding towards zero. `b` is not 0, and the quotient fits a word."""
    quotient = abs(a) // abs(b)
    return quotient if (a < 0) == (b < 0) else -quotient


def truncated_rem(a: int, b: int) -> int:
    """The remainder of `truncated_div`, under the same conditions."""
    return a - b * truncated_div(a, b)
