"""Unsigned ints of 64 and 128 bits, as compiled code carries them through a hash or a generator.

Whether such a value is a `W_Int` or a `W_Wide` is a matter of chance, so the question is put off.
The two classes here exist only in the specializer, which turns to `concrete` where the real class
matters, and to `from_bits` or `from_words` where the object does.
"""

from __future__ import annotations

from typing import Final

from interp.objects import longs, unsigned
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.ints import W_Int, compare_words, new_bool, new_int
from interp.objects.longs import W_Wide
from translator.restricted.hints import (
    boxes,
    inline,
    is_constant,
    is_single,
    is_view,
    natural,
    predicted,
    pure,
    rare,
    within,
)
from translator.restricted.words import (
    WORD_MIN,
    unsigned_lt,
    unsigned_shr,
    wrap_add,
    wrap_mul,
    wrap_shl,
    wrap_sub,
)

# Besides a number of bits, a width can be one of these.
NO_INT, PERHAPS_INT = 0, -1
WORD, BITS, MODULUS, PRODUCT, PAIR = 63, 64, 65, 127, 128
# Multiplying by a constant that is wider than this is seldom meant to stay within a word.
LARGE_FACTOR = 48


class W_Bits(W_Root):
    value: Final[int]

    def __init__(self, value: int) -> None:
        self.value = value


class W_Pair(W_Root):
    high: Final[int]
    low: Final[int]

    def __init__(self, high: int, low: int) -> None:
        self.high = high
        self.low = low


@boxes
def new_bits(value: int) -> W_Bits:
    return W_Bits(value)


@predicted
@inline
def new_pair(width: int, high: int, low: int) -> W_Root:
    return longs.from_words(high, low)


@predicted
@inline
def width_of(w_value: W_Root) -> int:
    """How many bits it is predicted to have at most."""
    return NO_INT


@pure
def from_bits(value: int) -> W_Root:
    return longs.from_words(0, value)


@inline
def concrete(w_view: W_Root) -> W_Root:
    high, low = _high(w_view), low_word(w_view)
    return new_int(natural(low)) if (high == 0) & (low >= 0) else W_Wide(high, low)


@inline
def fits_bits(w_value: W_Root) -> bool:
    return _high(w_value) == 0


@inline
def _high(w_value: W_Root) -> int:
    """-1 also for what is negative, or is no int of up to 128 bits."""
    if is_view(w_value):
        return w_value.high if isinstance(w_value, W_Pair) else 0
    if is_single(w_value):
        if isinstance(w_value, W_Int):
            return w_value.value >> 63
        if isinstance(w_value, W_Wide):
            return w_value.high
    return _any_high(w_value)


@pure
def _any_high(w_value: W_Root) -> int:
    if isinstance(w_value, W_Int):
        return w_value.value >> 63
    return w_value.high if isinstance(w_value, W_Wide) else -1


@inline
def low_word(w_value: W_Root) -> int:
    if is_view(w_value):
        if isinstance(w_value, W_Bits):
            return w_value.value
        assert isinstance(w_value, W_Pair)
        return w_value.low
    if is_single(w_value):
        if isinstance(w_value, W_Int):
            return w_value.value
        if isinstance(w_value, W_Wide):
            return w_value.low
    return _any_low(w_value)


@pure
def _any_low(w_value: W_Root) -> int:
    if isinstance(w_value, W_Int):
        return w_value.value
    return w_value.low if isinstance(w_value, W_Wide) else 0


@inline
def binary(op: int, w_a: W_Root, w_b: W_Root) -> W_Root | None:
    """None where this is not the way to do it."""
    a, b = width_of(w_a), width_of(w_b)
    if op == ops.AND and b == BITS and a == PERHAPS_INT:
        if not _is_int(w_a):
            rare()
            return None
        return new_bits(_any_low(longs.binary(op, w_a, w_b)))
    if min(a, b) <= 0 or not _applies(op, a, b, is_constant(w_b)):
        return None
    if op == ops.AND and b <= BITS and _is_surely_int(w_a):
        if not _is_as_wide(w_b, b):
            rare()
            return None
        return _of_width(b, 0, low_word(w_a) & low_word(w_b))
    if _is_as_wide(w_a, a) & _is_as_wide(w_b, b):
        a_high, b_high = 0 if a <= BITS else _high(w_a), 0 if b <= BITS else _high(w_b)
        w_result = _on_words(op, a, a_high, low_word(w_a), b, b_high, low_word(w_b))
        if w_result is not None:
            return w_result
    rare()
    return None


@pure
def _is_int(w_value: W_Root) -> bool:
    return longs.is_int(w_value)


@inline
def _is_surely_int(w_value: W_Root) -> bool:
    return is_view(w_value) or (is_single(w_value) and isinstance(w_value, W_Int))


@inline
def _applies(op: int, a: int, b: int, by_constant: bool) -> bool:
    if op == ops.MUL:
        return max(a, b) <= BITS and (max(a, b) == BITS or (by_constant and b > LARGE_FACTOR))
    if max(a, b) <= WORD:
        return False
    if op == ops.MOD:
        return b <= WORD or b == MODULUS
    if op == ops.LSHIFT or op == ops.RSHIFT:
        return b <= WORD and (op == ops.RSHIFT or a == BITS)
    return op == ops.ADD or op == ops.AND or op == ops.OR or op == ops.XOR


@inline
def _is_as_wide(w_value: W_Root, width: int) -> bool:
    high = _high(w_value)
    if width <= BITS:
        return (high == 0) & (low_word(w_value) >= 0) if width <= WORD else high == 0
    return is_view(w_value) or high != -1


@inline
def _of_width(width: int, high: int, low: int) -> W_Root:
    if width <= WORD:
        return new_int(natural(low))
    return (
        new_bits(low) if width == BITS else new_pair(PRODUCT if width < PAIR else PAIR, high, low)
    )


@inline
def _on_words(
    op: int, a: int, a_high: int, a_low: int, b: int, b_high: int, b_low: int
) -> W_Root | None:
    """`a` and `b` are the widths. Above 64 those are only likely, so each result is checked."""
    if op == ops.AND:
        return _of_width(min(a, b), a_high & b_high, a_low & b_low)
    if op == ops.OR:
        return _of_width(max(a, b), a_high | b_high, a_low | b_low)
    if op == ops.XOR:
        return _of_width(max(a, b), a_high ^ b_high, a_low ^ b_low)
    if op == ops.MUL:
        return _of_width(
            max(a + b, MODULUS), unsigned.product_high(a_low, b_low), wrap_mul(a_low, b_low)
        )
    if op == ops.ADD:
        low = wrap_add(a_low, b_low)
        high = wrap_add(wrap_add(a_high, b_high), int(unsigned_lt(low, a_low)))
        if max(a, b) > BITS and _carries(a_high, b_high, high):
            return None
        return _of_width(max(a, b, PRODUCT), high, low)
    if op == ops.MOD:
        return _remainder(a, a_high, a_low, b, b_high, b_low)
    if op == ops.RSHIFT:
        return _shifted_right(a, a_high, a_low, b_low)
    if b_low >= BITS:
        return None
    return _of_width(
        PRODUCT, unsigned_shr(unsigned_shr(a_low, 1), 63 - b_low), wrap_shl(a_low, b_low)
    )


@inline
def _carries(a: int, b: int, total: int) -> bool:
    return (a & b | (a | b) & ~total) < 0


@inline
def _remainder(a: int, a_high: int, a_low: int, b: int, b_high: int, b_low: int) -> W_Root | None:
    if b == MODULUS:
        return new_bits(a_low) if (b_high == 1) & (b_low == 0) else None
    if b_low == 0:
        return None
    if a <= BITS:
        low = wrap_sub(a_low, wrap_mul(unsigned.divide(a_low, b_low), b_low))
    else:
        low = unsigned.remainder_of_pair(a_high, a_low, b_low)
    return new_int(within(0, b_low - 1, low))


@inline
def _shifted_right(width: int, high: int, low: int, count: int) -> W_Root | None:
    if not is_constant(count):
        return new_bits(unsigned_shr(low, count)) if (high == 0) & (count < BITS) else None
    if count >= PAIR:
        return new_int(0)
    if count >= BITS:
        high, low = 0, unsigned_shr(high, count - BITS)
    elif count > 0:
        high, low = (
            unsigned_shr(high, count),
            unsigned_shr(low, count) | wrap_shl(high, BITS - count),
        )
    width -= count
    if width <= BITS and ((high != 0) | ((width <= WORD) & (low < 0))):
        return None
    return _of_width(width, high, low)


@inline
def compare(op: int, w_a: W_Root, w_b: W_Root) -> W_Root | None:
    a, b = width_of(w_a), width_of(w_b)
    if min(a, b) <= 0 or max(a, b) != BITS:
        return None
    if not fits_bits(w_a) & fits_bits(w_b):
        rare()
        return None
    return new_bool(compare_words(op, low_word(w_a) ^ WORD_MIN, low_word(w_b) ^ WORD_MIN))
