"""`float`: the arithmetic that compiled code inlines. The rest is in `float_math`."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.ints import W_Bool, W_Int, is_exact_in_float, new_bool
from interp.objects.powers import positive_power
from interp.objects.singletons import w_NotImplemented
from interp.objects.typeobject import W_Type
from translator.restricted.hints import boxes, inline, is_constant, often_caught, rare
from translator.restricted.host import float_abs, float_sqrt

INFINITY = float("inf")


class W_Float(W_Root):
    value: Final[float]

    def __init__(self, value: float) -> None:
        self.value = value

    @inline
    def type_of(self) -> W_Type:
        return types.FLOAT

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if isinstance(w_other, W_Float):
            return float_binary(op, self.value, w_other.value)
        if isinstance(w_other, W_Int):
            return float_binary(op, self.value, float(w_other.value))
        if isinstance(w_other, W_Bool):
            return float_binary(op, self.value, float(int(w_other.value)))
        from interp.objects import float_math

        return float_math.with_long(op, self, w_other)

    @inline
    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        if isinstance(w_other, W_Int):
            return float_binary(op, float(w_other.value), self.value)
        if isinstance(w_other, W_Bool):
            return float_binary(op, float(int(w_other.value)), self.value)
        if isinstance(w_other, W_Float):
            return float_binary(op, w_other.value, self.value)
        from interp.objects import float_math

        return float_math.with_long(op, w_other, self)

    @inline
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        return w_NotImplemented

    @inline
    def unary(self, op: int) -> W_Root:
        if op == ops.NEG:
            return new_float(-self.value)
        if op == ops.ABS:
            return new_float(float_abs(self.value))
        return self if op == ops.POS else super().unary(op)

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if isinstance(w_other, W_Float):
            return new_bool(compare_floats(op, self.value, w_other.value))
        if isinstance(w_other, W_Int):
            if is_exact_in_float(w_other.value):
                return new_bool(compare_floats(op, self.value, float(w_other.value)))
            rare()
        from interp.objects import float_math

        return float_math.compare_with_int(op, self.value, w_other)

    @inline
    def is_true(self) -> bool:
        return self.value != 0.0

    def to_hash(self) -> int:
        from interp.objects import float_math

        return float_math.hash_float(self.value)

    def to_repr(self) -> str:
        from interp.objects import float_text

        return float_text.float_repr(self.value)

    def to_str(self) -> str:
        return self.to_repr()

    def to_format(self, spec: str) -> str:
        from interp.objects import number_format

        return number_format.format_float(self.value, spec)


@boxes
def new_float(value: float) -> W_Float:
    return W_Float(value)


@inline
def float_binary(op: int, a: float, b: float) -> W_Root:
    if op == ops.ADD:
        return new_float(a + b)
    if op == ops.SUB:
        return new_float(a - b)
    if op == ops.MUL:
        return new_float(a * b)
    if op == ops.TRUEDIV:
        if b == 0.0:
            often_caught()
            raise errors.zero_division_error("float division by zero")
        return new_float(a / b)
    return _divide_or_power(op, a, b)


@inline
def _divide_or_power(op: int, a: float, b: float) -> W_Root:
    from interp.objects import float_math

    if op == ops.MOD:
        return new_float(float_math.modulo(a, b))
    if op == ops.FLOORDIV:
        return new_float(float_math.floor_divide(a, b))
    if op == ops.DIVMOD:
        return float_math.divide_with_remainder(a, b)
    if op != ops.POW:
        return w_NotImplemented
    if is_constant(b) and b == 2.0:
        if a * a < INFINITY:
            return new_float(a * a)
    elif is_constant(b) and b == 0.5:
        if a > 0.0:
            return new_float(float_sqrt(a))
    elif (a > 0.0) & (a < INFINITY) & (float_abs(b) < INFINITY):
        result = positive_power(a, b)
        if result < INFINITY:
            return new_float(result)
    # Only a negative base and a fractional exponent give a complex.
    if a >= 0.0 or float_math.is_whole(b):
        return new_float(float_math.real_power(a, b))
    rare()
    return float_math.power(a, b)


@inline
def compare_floats(op: int, a: float, b: float) -> bool:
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
