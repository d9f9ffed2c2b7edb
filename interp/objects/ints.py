"""`bool`, and the values of `int` that fit a word. Larger ones are in `longs`."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.singletons import w_NotImplemented
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import array_of
from translator.restricted.hints import (
    boxes,
    cannot_wrap,
    foldable,
    inline,
    is_constant,
    is_natural,
    natural,
    often_caught,
    predicted,
    pure,
    rare,
    specialized,
    unpredicted,
    unwrapped,
    within,
)
from translator.restricted.host import leading_zeros, multiply_high
from translator.restricted.words import (
    WORD_MAX,
    WORD_MIN,
    truncated_div,
    truncated_rem,
    unsigned_lt,
    wrap_add,
    wrap_mul,
    wrap_shl,
    wrap_sub,
)

HASH_MODULUS = (1 << 61) - 1
_EXACT_IN_FLOAT = 1 << 53


class W_Int(W_Root):
    value: Final[int]

    def __init__(self, value: int) -> None:
        self.value = value

    @inline
    def type_of(self) -> W_Type:
        return types.INT

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if isinstance(w_other, W_Int):
            return word_binary(op, self.value, w_other.value)
        if isinstance(w_other, W_Bool):
            return word_binary(op, self.value, int(w_other.value))
        return w_NotImplemented

    @inline
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        return w_NotImplemented

    @inline
    def unary(self, op: int) -> W_Root:
        value = self.value
        if op == ops.POS:
            return self
        if op == ops.INVERT:
            return new_int(~value)
        if value == WORD_MIN:
            rare()
            return _beyond_words(ops.SUB, 0, value)
        sign = -1 if op == ops.NEG else value >> 63
        return new_int((value ^ sign) - sign)

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if isinstance(w_other, W_Int):
            return new_bool(compare_words(op, self.value, w_other.value))
        if isinstance(w_other, W_Bool):
            return new_bool(compare_words(op, self.value, int(w_other.value)))
        return w_NotImplemented

    def equals(self, w_other: W_Root) -> bool:
        if isinstance(w_other, W_Int):
            return self.value == w_other.value
        return super().equals(w_other)

    @inline
    def is_true(self) -> bool:
        return self.value != 0

    @inline
    def to_hash(self) -> int:
        return hash_word(self.value)

    def to_repr(self) -> str:
        return str(self.value)

    def to_str(self) -> str:
        return str(self.value)

    def to_format(self, spec: str) -> str:
        from interp.objects import number_format

        return number_format.format_int(self, spec)


class W_Bool(W_Root):
    value: Final[bool]

    def __init__(self, value: bool) -> None:
        self.value = value

    @inline
    def type_of(self) -> W_Type:
        return types.BOOL

    @inline
    def as_int(self) -> W_Int:
        return new_int(int(self.value))

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if isinstance(w_other, W_Bool):
            if op == ops.AND:
                return new_bool(self.value & w_other.value)
            if op == ops.OR:
                return new_bool(self.value | w_other.value)
            if op == ops.XOR:
                return new_bool(self.value ^ w_other.value)
        return self.as_int().binary(op, w_other)

    @inline
    def unary(self, op: int) -> W_Root:
        return self.as_int().unary(op)

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        return self.as_int().compare(op, w_other)

    @inline
    def is_true(self) -> bool:
        return self.value

    def to_hash(self) -> int:
        return int(self.value)

    def to_repr(self) -> str:
        return "True" if self.value else "False"

    def to_format(self, spec: str) -> str:
        from interp.objects import number_format

        return self.to_repr() if spec == "" else number_format.format_int(self, spec)


w_True = W_Bool(True)
w_False = W_Bool(False)

_FIRST_SHARED, _SHARED_COUNT = -8, 264
_SHARED = array_of(W_Int, [W_Int(_FIRST_SHARED + index) for index in range(_SHARED_COUNT)])


@boxes
def new_int(value: int) -> W_Int:
    index = wrap_sub(value, _FIRST_SHARED)
    return _SHARED[index] if unsigned_lt(index, _SHARED_COUNT) else W_Int(value)


@boxes
def new_bool(value: bool) -> W_Bool:
    return w_True if value else w_False


@inline
def word_binary(op: int, a: int, b: int) -> W_Root:
    if op == ops.ADD:
        result = wrap_add(a, b)
        if _is_true_sum(result, a, b):
            return new_int(unwrapped(result))
    elif op == ops.SUB:
        result = wrap_sub(a, b)
        if _is_true_difference(result, a, b):
            return new_int(unwrapped(result))
    elif op == ops.MUL:
        result = wrap_mul(a, b)
        if _is_surely_true_product(result, a, b):
            return new_int(unwrapped(result))
    elif op == ops.AND:
        return new_int(a & b)
    elif op == ops.OR:
        return new_int(a | b)
    elif op == ops.XOR:
        return new_int(a ^ b)
    else:
        return _divide_or_shift(op, a, b)
    unpredicted()
    return _beyond_words(op, a, b)


@inline
def _is_true_sum(result: int, a: int, b: int) -> bool:
    if cannot_wrap(result):
        return True
    if is_natural(a) and is_natural(b):
        return result >= 0
    if is_constant(b):
        return a <= WORD_MAX - b if b >= 0 else a >= WORD_MIN - b
    if is_natural(b):
        return result >= a
    if is_natural(a):
        return result >= b
    return (a ^ result) & (b ^ result) >= 0


@inline
def _is_true_difference(result: int, a: int, b: int) -> bool:
    if cannot_wrap(result):
        return True
    if is_constant(b):
        return a >= WORD_MIN + b if b >= 0 else a <= WORD_MAX + b
    if is_natural(b):
        return result <= a
    return (a ^ b) & (a ^ result) >= 0


@inline
def _is_surely_true_product(result: int, a: int, b: int) -> bool:
    if cannot_wrap(result):
        return True
    if is_constant(a):
        a, b = b, a
    if is_constant(b) and b >= 2:
        most = truncated_div(WORD_MAX, b)
        return a <= most if is_natural(a) else unsigned_lt(wrap_add(a, most), 2 * most + 1)
    return multiply_high(a, b) == result >> 63


@inline
def _divide_or_shift(op: int, a: int, b: int) -> W_Root:
    if op == ops.MOD:
        if _is_plain_divisor(b):
            return new_int(_floor_mod(a, b))
    elif op == ops.FLOORDIV:
        if _is_plain_divisor(b):
            return new_int(_floor_div(a, b))
        if b == 0:
            often_caught()
            raise errors.zero_division_error("integer division or modulo by zero")
    elif op == ops.RSHIFT:
        if b >= 0:
            if is_constant(b < 64) and b < 64:
                return new_int(a >> b)
            too_far = -int(b > 63)
            return new_int(a >> ((b | too_far) & 63))
    elif op == ops.LSHIFT:
        if unsigned_lt(b, 64):
            result = wrap_shl(a, b)
            if cannot_wrap(result) or result >> b == a:
                return new_int(unwrapped(result))
        if not is_constant(b) and expects_long_ints():
            return _beyond_words(op, a, b)
    elif op == ops.TRUEDIV:
        return _true_divide(a, b)
    elif op == ops.DIVMOD:
        from interp.objects.tuples import new_pair

        if _is_plain_divisor(b):
            return new_pair(new_int(_floor_div(a, b)), new_int(_floor_mod(a, b)))
    elif op == ops.POW:
        return word_binary(ops.MUL, a, a) if is_constant(b) and b == 2 else _beyond_words(op, a, b)
    else:
        return w_NotImplemented
    unpredicted()
    return _beyond_words(op, a, b)


@predicted
@inline
def expects_long_ints() -> bool:
    """Whether inference is to expect a computed shift, or `int` of anything, to pass a word."""
    return False


@inline
def _true_divide(a: int, b: int) -> W_Root:
    from interp.objects.floats import new_float

    if b == 0:
        often_caught()
        raise errors.zero_division_error("division by zero")
    if is_exact_in_float(a) and is_exact_in_float(b):
        return new_float(float(a) / float(b))
    rare()
    return _beyond_words(ops.TRUEDIV, a, b)


@inline
def natural_like(result: int, a: int, b: int) -> int:
    """For a result that is not negative if neither operand is."""
    return natural(result) if is_natural(a) and is_natural(b) else result


@inline
def is_exact_in_float(value: int) -> bool:
    return unsigned_lt(wrap_add(value, _EXACT_IN_FLOAT), 2 * _EXACT_IN_FLOAT)


@inline
def _is_plain_divisor(b: int) -> bool:
    """Neither 0 nor -1, which can overflow."""
    return b != 0 if is_natural(b) else not unsigned_lt(wrap_add(b, 1), 2)


# These two have no branches, so that compiled code does not fork on the signs.
@inline
def _floor_mod(a: int, b: int) -> int:
    if is_constant(b) and b > 0 and b & (b - 1) == 0:
        return a & (b - 1)
    remainder = truncated_rem(a, b)
    result = remainder + (b & _rounding(remainder, b))
    return within(0, b - 1, result) if is_natural(b) else result


@inline
def _floor_div(a: int, b: int) -> int:
    if is_constant(b) and b > 0 and b & (b - 1) == 0:
        return a >> (63 - leading_zeros(b))
    quotient = truncated_div(a, b)
    return quotient + _rounding(natural_like(a - quotient * b, a, a), b)


@inline
def _rounding(remainder: int, b: int) -> int:
    """-1 if truncating rounded up, else 0."""
    if is_natural(b):
        return remainder >> 63
    return ((remainder ^ b) & (remainder | wrap_sub(0, remainder))) >> 63


@pure
@specialized
def _beyond_words(op: int, a: int, b: int) -> W_Root:
    from interp.objects import longs

    return longs.binary(op, new_int(a), new_int(b))


@inline
def compare_words(op: int, a: int, b: int) -> bool:
    if op == ops.LT:
        return a < b
    if op == ops.LE:
        return a <= b
    if op == ops.EQ:
        return a == b
    if op == ops.NE:
        return a != b
    if op == ops.GT:
        return a > b
    return a >= b


@inline
def hash_word(value: int) -> int:
    is_small = unsigned_lt(value, HASH_MODULUS)
    return value if is_constant(is_small) and is_small else _hash_word(value)


@foldable
def _hash_word(value: int) -> int:
    if unsigned_lt(value, HASH_MODULUS):
        return value
    remainder = truncated_rem(value, HASH_MODULUS)
    return -2 if remainder == -1 else remainder
