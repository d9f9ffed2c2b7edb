"""The values of `int` beyond a word, and arithmetic on every mix of int classes.

A value always has the smallest class that holds it. `W_Wide` is there for 64-bit hashing, whose
products and shifts would otherwise each make an array of limbs.
"""

from __future__ import annotations

from typing import Final

from interp.objects import bigs, errors, float_parts, types, unsigned
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.bigs import BigInt
from interp.objects.floats import new_float
from interp.objects.ints import HASH_MODULUS, W_Bool, W_Int, compare_words, new_bool, new_int
from interp.objects.limbs import BITS
from interp.objects.singletons import w_NotImplemented
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline, out_of_line, pure, specialized
from translator.restricted.host import leading_zeros, multiply_high
from translator.restricted.words import (
    WORD_MAX,
    WORD_MIN,
    truncated_rem,
    unsigned_lt,
    unsigned_shr,
    wrap_add,
    wrap_mul,
    wrap_shl,
    wrap_sub,
)


class W_Long(W_Root):
    @inline
    def type_of(self) -> W_Type:
        return types.INT

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        return binary(op, self, w_other) if is_int(w_other) else w_NotImplemented

    @inline
    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        return binary(op, w_other, self) if is_int(w_other) else w_NotImplemented

    @inline
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        return w_NotImplemented

    @pure
    def unary(self, op: int) -> W_Root:
        if op == ops.POS or (op == ops.ABS and sign_of(self) > 0):
            return self
        if op != ops.INVERT:
            return from_big(bigs.negate(to_big(self)))
        return binary(ops.SUB, new_int(-1), self)

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if is_int(w_other):
            return new_bool(compare_words(op, order(self, w_other), 0))
        return w_NotImplemented

    def equals(self, w_other: W_Root) -> bool:
        return order(self, w_other) == 0 if is_int(w_other) else super().equals(w_other)

    @inline
    def is_true(self) -> bool:
        return True

    def to_repr(self) -> str:
        from interp.objects import int_text

        return int_text.to_decimal(self)

    def to_str(self) -> str:
        return self.to_repr()

    def to_format(self, spec: str) -> str:
        from interp.objects import number_format

        return number_format.format_int(self, spec)


class W_Wide(W_Long):
    """From 2**63 up to 2**128, in two unsigned words."""

    high: Final[int]
    low: Final[int]

    @inline
    def __init__(self, high: int, low: int) -> None:
        self.high = high
        self.low = low

    @pure
    def to_hash(self) -> int:
        # 2**61 is 1 under the modulus, so the number's 61-bit digits can be summed.
        middle = (unsigned_shr(self.low, 61) | wrap_shl(self.high, 3)) & HASH_MODULUS
        return ((self.low & HASH_MODULUS) + middle + unsigned_shr(self.high, 58)) % HASH_MODULUS


class W_Big(W_Long):
    value: Final[BigInt]

    def __init__(self, value: BigInt) -> None:
        self.value = value

    @pure
    def to_hash(self) -> int:
        value, total = self.value, 0
        for index in range(value.size - 1, -1, -1):
            # Under the modulus, multiplying by 2**60 rotates the 61 bits to the right.
            total = ((total & 1) << 60 | total >> 1) + value.limbs[index]
            total -= HASH_MODULUS & ((HASH_MODULUS - 1 - total) >> 63)
        return -2 if total * value.sign == -1 else total * value.sign


def prebuilt_int(value: int) -> W_Root:
    """The int that the translating Python has as `value`. Not restricted Python."""
    return from_big(bigs.prebuilt(value))


@inline
def is_int(w_object: W_Root) -> bool:
    return (
        isinstance(w_object, W_Int) or isinstance(w_object, W_Long) or isinstance(w_object, W_Bool)
    )


@pure
def from_words(high: int, low: int) -> W_Root:
    """The int whose unsigned words these are."""
    return new_int(low) if high == 0 and low >= 0 else W_Wide(high, low)


@pure
def from_big(value: BigInt) -> W_Root:
    if value.size > 3 or (value.size == 3 and value.limbs[2] >> (128 - 2 * BITS) != 0):
        return W_Big(value)
    bits = bigs.bit_length(value)
    if bits < 64 or (bits == 64 and value.sign < 0 and bigs.to_word(value) == WORD_MIN):
        return new_int(bigs.to_word(value))
    if bits > 128 or value.sign < 0:
        return W_Big(value)
    return W_Wide(bigs.word_at(value, 64), bigs.word_at(value, 0))


@pure
def to_big(w_int: W_Root) -> BigInt:
    if isinstance(w_int, W_Big):
        return w_int.value
    if isinstance(w_int, W_Wide):
        return bigs.from_words(w_int.high, w_int.low)
    return bigs.from_word(_word_of(w_int))


def _word_of(w_int: W_Root) -> int:
    if isinstance(w_int, W_Int):
        return w_int.value
    assert isinstance(w_int, W_Bool)
    return int(w_int.value)


@pure
def sign_of(w_int: W_Root) -> int:
    if isinstance(w_int, W_Wide):
        return 1
    if isinstance(w_int, W_Big):
        return w_int.value.sign
    return max(-1, min(_word_of(w_int), 1))


@pure
def clamped(w_int: W_Root) -> int:
    """The nearest word that can be negated."""
    if isinstance(w_int, W_Long):
        return sign_of(w_int) * WORD_MAX
    return max(_word_of(w_int), -WORD_MAX)


@pure
def bit_length(w_int: W_Root) -> int:
    if isinstance(w_int, W_Wide):
        return _pair_length(w_int.high, w_int.low)
    if isinstance(w_int, W_Big):
        return bigs.bit_length(w_int.value)
    word = _word_of(w_int)
    return 64 if word == WORD_MIN else 64 - leading_zeros(abs(word))


def _pair_length(high: int, low: int) -> int:
    return 64 - leading_zeros(low) if high == 0 else 128 - leading_zeros(high)


@pure
def to_float(w_int: W_Root) -> float:
    if not isinstance(w_int, W_Long):
        return float(_word_of(w_int))
    if isinstance(w_int, W_Wide) and w_int.high == 0:
        return float(unsigned_shr(w_int.low, 1) | w_int.low & 1) * 2.0
    result = bigs.to_scaled_float(to_big(w_int), 0)
    if float_parts.is_infinite(result):
        raise errors.overflow_error("int too large to convert to float")
    return result


@pure
def from_float(value: float) -> W_Root:
    if float_parts.is_nan(value):
        raise errors.value_error("cannot convert float NaN to integer")
    if float_parts.is_infinite(value):
        raise errors.overflow_error("cannot convert float infinity to integer")
    return from_big(bigs.from_float(value))


@pure
def order(w_a: W_Root, w_b: W_Root) -> int:
    """A number with the sign of `a - b`."""
    if not isinstance(w_b, W_Long):
        if isinstance(w_a, W_Long):
            return sign_of(w_a)
        return int(_word_of(w_a) > _word_of(w_b)) - int(_word_of(w_a) < _word_of(w_b))
    if not isinstance(w_a, W_Long):
        return -sign_of(w_b)
    if isinstance(w_a, W_Wide) and isinstance(w_b, W_Wide):
        if w_a.high == w_b.high and w_a.low == w_b.low:
            return 0
        return -1 if _is_below(w_a.high, w_a.low, w_b.high, w_b.low) else 1
    return bigs.compare(to_big(w_a), to_big(w_b))


def _is_below(a_high: int, a_low: int, b_high: int, b_low: int) -> bool:
    return unsigned_lt(a_low, b_low) if a_high == b_high else unsigned_lt(a_high, b_high)


@pure
@specialized
def binary(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    """Any operator on two ints of any classes, or NotImplemented for other operands."""
    if isinstance(w_a, W_Wide):
        a_high, a_low = w_a.high, w_a.low
    elif isinstance(w_a, W_Int) and w_a.value >= 0:
        a_high, a_low = 0, w_a.value
    else:
        return _general(op, w_a, w_b)
    if isinstance(w_b, W_Wide):
        b_high, b_low = w_b.high, w_b.low
    elif isinstance(w_b, W_Int) and (w_b.value >= 0 or op == ops.AND):
        b_high, b_low = w_b.value >> 63, w_b.value
    else:
        return _general(op, w_a, w_b)
    if op == ops.AND:
        return from_words(a_high & b_high, a_low & b_low)
    if op == ops.XOR:
        return from_words(a_high ^ b_high, a_low ^ b_low)
    if op == ops.OR:
        return from_words(a_high | b_high, a_low | b_low)
    if op == ops.MUL and a_high | b_high == 0:
        return from_words(unsigned.product_high(a_low, b_low), wrap_mul(a_low, b_low))
    w_result = _on_pairs(op, a_high, a_low, b_high, b_low)
    return _general(op, w_a, w_b) if w_result is None else w_result


# These give None where two words are not enough, and for errors.
@inline
def _on_pairs(op: int, a_high: int, a_low: int, b_high: int, b_low: int) -> W_Root | None:
    if op == ops.RSHIFT or op == ops.LSHIFT:
        if b_high != 0 or not unsigned_lt(b_low, 128):
            return None
        if op == ops.RSHIFT:
            return _shift_right(a_high, a_low, b_low)
        return _shift_left(a_high, a_low, b_low)
    if op == ops.ADD:
        low = wrap_add(a_low, b_low)
        high = wrap_add(wrap_add(a_high, b_high), int(unsigned_lt(low, a_low)))
        return None if _is_below(high, low, a_high, a_low) else from_words(high, low)
    if op == ops.SUB:
        return _subtract(a_high, a_low, b_high, b_low)
    if op == ops.MUL:
        return _multiply(a_high, a_low, b_high, b_low)
    if op == ops.MOD or op == ops.FLOORDIV or op == ops.DIVMOD:
        return _divide(op, a_high, a_low, b_high, b_low)
    return None


def _shift_right(high: int, low: int, count: int) -> W_Root:
    if count >= 64:
        return from_words(0, unsigned_shr(high, count - 64))
    carried = wrap_shl(wrap_shl(high, 1), 63 - count)
    return from_words(unsigned_shr(high, count), unsigned_shr(low, count) | carried)


def _shift_left(high: int, low: int, count: int) -> W_Root | None:
    if _pair_length(high, low) + count > 128:
        return None
    if count >= 64:
        return from_words(wrap_shl(low, count - 64), 0)
    carried = unsigned_shr(unsigned_shr(low, 1), 63 - count)
    return from_words(wrap_shl(high, count) | carried, wrap_shl(low, count))


def _subtract(a_high: int, a_low: int, b_high: int, b_low: int) -> W_Root | None:
    low = wrap_sub(a_low, b_low)
    high = wrap_sub(wrap_sub(a_high, b_high), int(unsigned_lt(a_low, b_low)))
    if not _is_below(a_high, a_low, b_high, b_low):
        return from_words(high, low)
    return new_int(low) if high == -1 and low < 0 and b_high >= 0 else None


def _multiply(a_high: int, a_low: int, b_high: int, b_low: int) -> W_Root | None:
    if _pair_length(a_high, a_low) + _pair_length(b_high, b_low) > 128:
        return None
    crossed = wrap_add(wrap_mul(a_high, b_low), wrap_mul(a_low, b_high))
    high = wrap_add(unsigned.product_high(a_low, b_low), crossed)
    return from_words(high, wrap_mul(a_low, b_low))


def _divide(op: int, a_high: int, a_low: int, b_high: int, b_low: int) -> W_Root | None:
    if b_high == 1 and b_low == 0 and op != ops.DIVMOD:
        return from_words(0, a_low if op == ops.MOD else a_high)
    if b_high != 0 or b_low == 0:
        return None
    if op == ops.MOD:
        return from_words(0, unsigned.remainder_of_pair(a_high, a_low, b_low))
    high = unsigned.divide(a_high, b_low)
    low = unsigned.divide_pair(wrap_sub(a_high, wrap_mul(high, b_low)), a_low, b_low)
    if op == ops.FLOORDIV:
        return from_words(high, low)
    return _pair(from_words(high, low), from_words(0, wrap_sub(a_low, wrap_mul(low, b_low))))


def _pair(w_quotient: W_Root, w_remainder: W_Root) -> W_Root:
    from interp.objects.tuples import new_pair

    return new_pair(w_quotient, w_remainder)


@out_of_line
def _general(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    if op == ops.MATMUL or not is_int(w_a) or not is_int(w_b):
        return w_NotImplemented
    if op == ops.POW:
        return _power(w_a, w_b)
    if op == ops.LSHIFT or op == ops.RSHIFT:
        return from_big(_shift_big(op, to_big(w_a), clamped(w_b)))
    if op == ops.AND and isinstance(w_a, W_Big) and isinstance(w_b, W_Int) and w_b.value >= 0:
        return new_int(bigs.to_word(w_a.value) & w_b.value)
    a, b = to_big(w_a), to_big(w_b)
    if op == ops.ADD:
        return from_big(bigs.add(a, b))
    if op == ops.SUB:
        return from_big(bigs.subtract(a, b))
    if op == ops.MUL:
        return from_big(bigs.multiply(a, b))
    if op in (ops.AND, ops.OR, ops.XOR):
        return from_big(bigs.bitwise(op, a, b))
    return _divide_big(op, a, b)


def _divide_big(op: int, a: BigInt, b: BigInt) -> W_Root:
    if b.sign == 0:
        if op == ops.TRUEDIV:
            raise errors.zero_division_error("division by zero")
        if op == ops.MOD:
            raise errors.zero_division_error("integer modulo by zero")
        raise errors.zero_division_error("integer division or modulo by zero")
    if op == ops.MOD:
        return from_big(bigs.modulo(a, b))
    if op == ops.TRUEDIV:
        result = bigs.true_divide(a, b)
        if float_parts.is_infinite(result):
            raise errors.overflow_error("integer division result too large for a float")
        return new_float(result)
    if op == ops.FLOORDIV:
        return from_big(bigs.floor_divide(a, b))
    quotient, rest = bigs.divide(a, b)
    return _pair(from_big(quotient), from_big(rest))


def _shift_big(op: int, a: BigInt, count: int) -> BigInt:
    if count < 0:
        raise errors.value_error("negative shift count")
    if op == ops.RSHIFT or a.sign == 0:
        return bigs.shift_right(a, min(count, bigs.bit_length(a)))
    if count == WORD_MAX:
        raise errors.overflow_error("too many digits in integer")
    if count > bigs.MAX_BITS - bigs.bit_length(a):
        raise errors.memory_error()
    return bigs.shift_left(a, count)


def _power(w_base: W_Root, w_exponent: W_Root) -> W_Root:
    exponent, bits = clamped(w_exponent), bit_length(w_base)
    if exponent < 0:
        from interp.objects import float_math

        return new_float(float_math.real_power(to_float(w_base), to_float(w_exponent)))
    if bits <= 1 and isinstance(w_exponent, W_Long):
        exponent = 1 if bigs.has_bit(to_big(w_exponent), 0) else 2
    if not isinstance(w_base, W_Long):
        w_word = _word_power(_word_of(w_base), exponent)
        if w_word is not None:
            return w_word
    if exponent > bigs.MAX_BITS // bits:
        raise errors.memory_error()
    if isinstance(w_base, W_Int) and w_base.value == 2:
        return binary(ops.LSHIFT, new_int(1), w_exponent)
    return from_big(bigs.power(to_big(w_base), exponent))


def _word_power(base: int, exponent: int) -> W_Int | None:
    result = 1
    while exponent != 0:
        if exponent & 1 != 0:
            if _overflows(result, base):
                return None
            result *= base
        exponent >>= 1
        if exponent != 0:
            if _overflows(base, base):
                return None
            base *= base
    return new_int(result)


def _overflows(a: int, b: int) -> bool:
    return multiply_high(a, b) != wrap_mul(a, b) >> 63


@pure
def power_modulo(w_base: W_Root, w_exponent: W_Root, w_modulus: W_Root) -> W_Root:
    if sign_of(w_modulus) == 0:
        raise errors.value_error("pow() 3rd argument cannot be 0")
    if isinstance(w_modulus, W_Int) and w_modulus.value > 0 and sign_of(w_exponent) >= 0:
        if not isinstance(w_base, W_Int):
            w_base = binary(ops.MOD, w_base, w_modulus)
        return new_int(_word_power_modulo(_word_of(w_base), to_big(w_exponent), w_modulus.value))
    base, modulus = to_big(w_base), to_big(w_modulus)
    if sign_of(w_exponent) < 0:
        base = bigs.inverse_modulo(base, bigs.absolute(modulus))
    result = bigs.power_modulo(base, to_big(w_exponent), bigs.absolute(modulus))
    return from_big(bigs.modulo(result, modulus))


def _word_power_modulo(base: int, exponent: BigInt, modulus: int) -> int:
    base, result = base % modulus, 1 % modulus
    for position in range(bigs.bit_length(exponent)):
        if bigs.has_bit(exponent, position):
            result = _product_modulo(result, base, modulus)
        base = _product_modulo(base, base, modulus)
    return result


def _product_modulo(a: int, b: int, modulus: int) -> int:
    if modulus <= 1 << 31:
        return truncated_rem(a * b, modulus)
    return unsigned.remainder_of_pair(multiply_high(a, b), wrap_mul(a, b), modulus)
