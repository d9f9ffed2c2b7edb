"""`complex`: its arithmetic and other protocols."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, float_math, longs, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.float_parts import INFINITY, NAN, is_finite, is_infinite
from interp.objects.floats import W_Float, new_float
from interp.objects.ints import W_Int, new_bool
from interp.objects.real_functions import cosine, hypotenuse, sine
from interp.objects.singletons import w_NotImplemented
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline, pure
from translator.restricted.host import float_abs, float_atan2, float_exp, float_log
from translator.restricted.words import wrap_add, wrap_mul

_IMAGINARY_HASH = 1000003


class W_Complex(W_Root):
    real: Final[float]
    imag: Final[float]

    @inline
    def __init__(self, real: float, imag: float) -> None:
        self.real = real
        self.imag = imag

    @inline
    def type_of(self) -> W_Type:
        return types.COMPLEX

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if isinstance(w_other, W_Complex):
            return _arithmetic(op, self.real, self.imag, w_other.real, w_other.imag)
        if _is_real(w_other):
            return _arithmetic(op, self.real, self.imag, _real_value(w_other), 0.0)
        return w_NotImplemented

    @inline
    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        if isinstance(w_other, W_Complex):
            return w_other.binary(op, self)
        if _is_real(w_other):
            return _arithmetic(op, _real_value(w_other), 0.0, self.real, self.imag)
        return w_NotImplemented

    @inline
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        return w_NotImplemented

    @inline
    def unary(self, op: int) -> W_Root:
        if op == ops.NEG:
            return W_Complex(-self.real, -self.imag)
        if op == ops.ABS:
            return new_float(_absolute(self.real, self.imag))
        return self if op == ops.POS else super().unary(op)

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if op != ops.EQ and op != ops.NE:
            return w_NotImplemented
        if isinstance(w_other, W_Complex):
            is_equal = (self.real == w_other.real) & (self.imag == w_other.imag)
        elif isinstance(w_other, W_Float):
            is_equal = (self.real == w_other.value) & (self.imag == 0.0)
        elif longs.is_int(w_other):
            is_equal = (float_math.excess_over(self.real, w_other) == 0.0) & (self.imag == 0.0)
        else:
            return w_NotImplemented
        return new_bool(is_equal if op == ops.EQ else not is_equal)

    @inline
    def is_true(self) -> bool:
        return (self.real != 0.0) | (self.imag != 0.0)

    def to_hash(self) -> int:
        imaginary = wrap_mul(float_math.hash_float(self.imag), _IMAGINARY_HASH)
        result = wrap_add(float_math.hash_float(self.real), imaginary)
        return -2 if result == -1 else result

    def to_repr(self) -> str:
        return self.to_format("")

    def to_format(self, spec: str) -> str:
        from interp.objects import number_format

        return number_format.format_complex(self.real, self.imag, spec)


@inline
def _is_real(w_number: W_Root) -> bool:
    return isinstance(w_number, W_Float) or longs.is_int(w_number)


@inline
def _real_value(w_number: W_Root) -> float:
    if isinstance(w_number, W_Float):
        return w_number.value
    return float(w_number.value) if isinstance(w_number, W_Int) else longs.to_float(w_number)


@pure
def _absolute(real: float, imag: float) -> float:
    result = hypotenuse(real, imag)
    if result == INFINITY and is_finite(real) and is_finite(imag):
        raise errors.overflow_error("absolute value too large")
    return result


# From here on, the operands are a + bj and c + dj.
@inline
def _arithmetic(op: int, a: float, b: float, c: float, d: float) -> W_Root:
    if op == ops.ADD:
        return W_Complex(a + c, b + d)
    if op == ops.SUB:
        return W_Complex(a - c, b - d)
    if op == ops.MUL:
        return W_Complex(a * c - b * d, a * d + b * c)
    if op == ops.TRUEDIV:
        return _divide(a, b, c, d)
    return power(a, b, c, d) if op == ops.POW else w_NotImplemented


@pure
def _divide(a: float, b: float, c: float, d: float) -> W_Complex:
    """Smith's method, which scales by the divisor's larger part so as not to overflow."""
    if c == 0.0 and d == 0.0:
        raise errors.zero_division_error("complex division by zero")
    if float_abs(c) >= float_abs(d):
        ratio = d / c
        size = c + d * ratio
        return W_Complex((a + b * ratio) / size, (b - a * ratio) / size)
    if float_abs(d) >= float_abs(c):
        ratio = c / d
        size = c * ratio + d
        return W_Complex((a * ratio + b) / size, (b * ratio - a) / size)
    return W_Complex(NAN, NAN)


@pure
def power(a: float, b: float, c: float, d: float) -> W_Complex:
    if d == 0.0 and float_abs(c) <= 100.0 and float_math.is_whole(c):
        w_result = _whole_power(a, b, int(float_abs(c)))
        if c < 0.0:
            _refuse_zero(w_result.real, w_result.imag)
            w_result = _divide(1.0, 0.0, w_result.real, w_result.imag)
    else:
        if d != 0.0 or c < 0.0:
            _refuse_zero(a, b)
        w_result = W_Complex(0.0, 0.0) if a == 0.0 and b == 0.0 else _polar_power(a, b, c, d)
    if is_infinite(w_result.real) or is_infinite(w_result.imag):
        raise errors.overflow_error("complex exponentiation")
    return w_result


def _refuse_zero(real: float, imag: float) -> None:
    if real == 0.0 and imag == 0.0:
        raise errors.zero_division_error("0.0 to a negative or complex power")


def _whole_power(a: float, b: float, exponent: int) -> W_Complex:
    real, imag = 1.0, 0.0
    while exponent != 0:
        if exponent & 1 != 0:
            real, imag = real * a - imag * b, real * b + imag * a
        a, b = a * a - b * b, a * b + b * a
        exponent >>= 1
    return W_Complex(real, imag)


def _polar_power(a: float, b: float, c: float, d: float) -> W_Complex:
    radius, angle = hypotenuse(a, b), float_atan2(b, a)
    length, phase = float_math.ieee_power(radius, c), angle * c
    if d != 0.0:
        damping = float_exp(angle * d)
        length = length * INFINITY if damping == 0.0 else length / damping
        phase += d * float_log(radius)
    return W_Complex(length * cosine(phase), length * sine(phase))
