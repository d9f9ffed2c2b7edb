"""The `cmath` module.

The formulas are Kahan's ("Branch Cuts for Complex Elementary Functions"), and what is not finite
follows Annex G of C99. Each function works on the two parts, `x` and `y`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable

from interp.modules import math
from interp.modules.registry import BuiltinModule
from interp.objects import complex_methods, errors, gateway, numbers
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.complexes import W_Complex
from interp.objects.float_parts import (
    INFINITY,
    NAN,
    copy_sign,
    is_finite,
    is_infinite,
    is_nan,
    scale,
)
from interp.objects.floats import new_float
from interp.objects.real_functions import hypotenuse
from interp.objects.tuples import W_Tuple, new_pair
from translator.restricted import host
from translator.restricted.hints import inline, pure
from translator.restricted.host import float_abs, float_atan2, float_cos, float_log, float_sin

MODULE = BuiltinModule("cmath", home=__name__)
for _name in ("pi", "tau", "e", "inf", "nan"):
    MODULE.constant(_name, math.MODULE.member(_name))
MODULE.constant("infj", W_Complex(0.0, INFINITY))
MODULE.constant("nanj", W_Complex(0.0, NAN))

_HALF_PI, _E = 1.5707963267948966, 2.718281828459045
_LOG_2, _LOG_10 = 0.6931471805599453, 2.302585092994046
_LARGE, _LEAST_NORMAL = sys.float_info.max / 4, sys.float_info.min
_LARGE_ROOT, _LARGE_LOG, _SMALL_ROOT = _LARGE**0.5, float_log(_LARGE), _LEAST_NORMAL**0.5
_DIGITS = sys.float_info.mant_dig


@inline
def _to_complex(w_number: W_Root) -> W_Complex:
    return w_number if isinstance(w_number, W_Complex) else _convert(w_number)


def _convert(w_number: W_Root) -> W_Complex:
    w_plain = w_number.plain()
    if isinstance(w_plain, W_Complex):
        return w_plain
    w_complex = complex_methods.by_special_method(w_number)
    return W_Complex(numbers.real_to_float(w_number), 0.0) if w_complex is None else w_complex


@inline
def _are_finite(x: float, y: float) -> bool:
    return is_finite(x) and is_finite(y)


@inline
def _has_infinity(x: float, y: float) -> bool:
    return is_infinite(x) or is_infinite(y)


def _signed(size: float, sign: float) -> float:
    """A NaN counts as positive."""
    return size if is_nan(sign) else copy_sign(size, sign)


def _in_range(x: float, y: float) -> W_Complex:
    if _has_infinity(x, y):
        raise math.range_error()
    return W_Complex(x, y)


def _log_of_large(x: float, y: float) -> float:
    """Of twice the modulus, which may be too large for a float."""
    return float_log(hypotenuse(x / 2.0, y / 2.0)) + 2.0 * _LOG_2


@pure
def _sqrt(x: float, y: float) -> W_Complex:
    if is_infinite(y) or x == INFINITY:
        return W_Complex(INFINITY, copy_sign(0.0, y) if is_finite(y) else y)
    if is_infinite(x):
        return W_Complex(NAN if is_nan(y) else 0.0, _signed(INFINITY, y))
    if not _are_finite(x, y):
        return W_Complex(NAN, NAN)
    if x == 0.0 and y == 0.0:
        return W_Complex(0.0, y)
    a, b = float_abs(x), float_abs(y)
    if a < _LEAST_NORMAL and b < _LEAST_NORMAL:
        a = scale(a, _DIGITS)
        larger = scale(host.float_sqrt(a + hypotenuse(a, scale(b, _DIGITS))), -(_DIGITS + 1) // 2)
    else:
        larger = 2.0 * host.float_sqrt(a / 8.0 + hypotenuse(a / 8.0, b / 8.0))
    smaller = b / (2.0 * larger)
    if x >= 0.0:
        return W_Complex(larger, copy_sign(smaller, y))
    return W_Complex(smaller, copy_sign(larger, y))


@pure
def _log(x: float, y: float) -> W_Complex:
    a, b = max(float_abs(x), float_abs(y)), min(float_abs(x), float_abs(y))
    if not _are_finite(x, y):
        real = INFINITY if _has_infinity(x, y) else NAN
    elif a > _LARGE:
        real = float_log(hypotenuse(a / 2.0, b / 2.0)) + _LOG_2
    elif a == 0.0:
        raise math.domain_error()
    elif a < _LEAST_NORMAL:
        real = float_log(hypotenuse(scale(a, _DIGITS), scale(b, _DIGITS))) - _DIGITS * _LOG_2
    elif 0.71 <= (modulus := hypotenuse(a, b)) <= 1.73:
        real = math.log1p((a - 1.0) * (a + 1.0) + b * b) / 2.0
    else:
        real = float_log(modulus)
    return W_Complex(real, float_atan2(y, x))


@pure
def _log10(x: float, y: float) -> W_Complex:
    w_log = _log(x, y)
    return W_Complex(w_log.real / _LOG_10, w_log.imag / _LOG_10)


def _towards(size: float, angle: float) -> W_Complex:
    """The point at that angle, for a size that is zero or infinite."""
    cosine, sine = copy_sign(1.0, float_cos(angle)), copy_sign(1.0, float_sin(angle))
    return W_Complex(size * cosine, (copy_sign(0.0, size) if angle == 0.0 else size) * sine)


@pure
def _exp(x: float, y: float) -> W_Complex:
    if is_infinite(y) and x > -INFINITY:
        raise math.domain_error()
    if is_infinite(x):
        if is_finite(y):
            return _towards(max(x, 0.0), y)
        return W_Complex(INFINITY, NAN) if x > 0.0 else W_Complex(0.0, 0.0)
    if not _are_finite(x, y):
        return W_Complex(NAN, y if y == 0.0 else NAN)
    if x > _LARGE_LOG:
        size = host.float_exp(x - 1.0)
        return _in_range(size * float_cos(y) * _E, size * float_sin(y) * _E)
    size = host.float_exp(x)
    return W_Complex(size * float_cos(y), size * float_sin(y))


def _hyperbolic(x: float, y: float, is_sine: bool) -> W_Complex:
    if is_infinite(y) and not is_nan(x):
        raise math.domain_error()
    if is_infinite(x) and is_finite(y):
        w_far, sign = _towards(INFINITY, y), copy_sign(1.0, x)
        if is_sine:
            return W_Complex(w_far.real * sign, w_far.imag)
        return W_Complex(w_far.real, w_far.imag * sign)
    if not _are_finite(x, y):
        real = INFINITY if is_infinite(x) else 0.0 if is_sine and x == 0.0 else NAN
        if is_sine:
            return W_Complex(real, y if y == 0.0 else NAN)
        return W_Complex(real, 0.0 if x == 0.0 or y == 0.0 else NAN)
    factor = 1.0
    if float_abs(x) > _LARGE_LOG:
        x, factor = x - copy_sign(1.0, x), _E
    first, second = math.cosh(x), math.sinh(x)
    if is_sine:
        first, second = second, first
    return _in_range(float_cos(y) * first * factor, float_sin(y) * second * factor)


@pure
def _cosh(x: float, y: float) -> W_Complex:
    return _hyperbolic(x, y, False)


@pure
def _sinh(x: float, y: float) -> W_Complex:
    return _hyperbolic(x, y, True)


@pure
def _tanh(x: float, y: float) -> W_Complex:
    if is_infinite(y) and is_finite(x):
        raise math.domain_error()
    if is_infinite(x) and not is_finite(y):
        return W_Complex(copy_sign(1.0, x), 0.0)
    if is_nan(x) or is_nan(y):
        return W_Complex(NAN, y if y == 0.0 else NAN)
    if float_abs(x) > _LARGE_LOG:
        fading = 4.0 * float_sin(y) * float_cos(y) * host.float_exp(-2.0 * float_abs(x))
        return W_Complex(copy_sign(1.0, x), fading)
    along, across, secant = host.float_tanh(x), host.float_tan(y), 1.0 / host.float_cosh(x)
    divisor = 1.0 + (along * across) * (along * across)
    return W_Complex(along * (1.0 + across * across) / divisor, across / divisor * secant * secant)


def _is_large(x: float, y: float) -> bool:
    return not (float_abs(x) <= _LARGE and float_abs(y) <= _LARGE)


def _far_log(x: float, y: float) -> float:
    if _are_finite(x, y):
        return _log_of_large(x, y)
    return INFINITY if _has_infinity(x, y) else NAN


@pure
def _acos(x: float, y: float) -> W_Complex:
    if _is_large(x, y):
        angle = _HALF_PI if x == 0.0 else float_atan2(float_abs(y), x)
        return W_Complex(angle, _signed(_far_log(x, y), -y))
    w_a, w_b = _sqrt(1.0 - x, -y), _sqrt(1.0 + x, y)
    imag = math.asinh(w_b.real * w_a.imag - w_b.imag * w_a.real)
    return W_Complex(2.0 * float_atan2(w_a.real, w_b.real), imag)


@pure
def _acosh(x: float, y: float) -> W_Complex:
    if _is_large(x, y):
        return W_Complex(_far_log(x, y), float_atan2(y, x))
    w_a, w_b = _sqrt(x - 1.0, y), _sqrt(x + 1.0, y)
    real = math.asinh(w_a.real * w_b.real + w_a.imag * w_b.imag)
    return W_Complex(real, 2.0 * float_atan2(w_a.imag, w_b.real))


@pure
def _asinh(x: float, y: float) -> W_Complex:
    if _is_large(x, y):
        angle = y if y == 0.0 else float_atan2(y, float_abs(x))
        return W_Complex(_signed(_far_log(x, y), x), angle)
    w_a, w_b = _sqrt(1.0 + y, -x), _sqrt(1.0 - y, x)
    real = math.asinh(w_a.real * w_b.imag - w_b.real * w_a.imag)
    return W_Complex(real, float_atan2(y, w_a.real * w_b.real - w_a.imag * w_b.imag))


@pure
def _atanh(x: float, y: float) -> W_Complex:
    if _has_infinity(x, y):
        return W_Complex(_signed(0.0, x), NAN if is_nan(y) else copy_sign(_HALF_PI, y))
    if not _are_finite(x, y):
        return W_Complex(x if x == 0.0 else NAN, NAN)
    if x < 0.0:
        w_opposite = _atanh(-x, -y)
        return W_Complex(-w_opposite.real, -w_opposite.imag)
    b = float_abs(y)
    if x > _LARGE_ROOT or b > _LARGE_ROOT:
        half = hypotenuse(x / 2.0, y / 2.0)
        return W_Complex(x / 4.0 / half / half, copy_sign(_HALF_PI, y))
    if x == 1.0 and b < _SMALL_ROOT:
        if b == 0.0:
            raise math.domain_error()
        real = -float_log(host.float_sqrt(b) / host.float_sqrt(hypotenuse(b, 2.0)))
        return W_Complex(real, copy_sign(float_atan2(2.0, -b) / 2.0, y))
    real = math.log1p(4.0 * x / ((1.0 - x) * (1.0 - x) + b * b)) / 4.0
    return W_Complex(real, -float_atan2(-2.0 * y, (1.0 - x) * (1.0 + x) - b * b) / 2.0)


@pure
def _cos(x: float, y: float) -> W_Complex:
    return _cosh(-y, x)


@inline
def _apply(function: Callable[[float, float], W_Complex], w_z: W_Root, /) -> W_Complex:
    w_number = _to_complex(w_z)
    return function(w_number.real, w_number.imag)


@inline
def _apply_turned(function: Callable[[float, float], W_Complex], w_z: W_Root, /) -> W_Complex:
    """A circular function is its hyperbolic one, a quarter of a turn away."""
    w_number = _to_complex(w_z)
    w_result = function(-w_number.imag, w_number.real)
    return W_Complex(w_result.imag, -w_result.real)


for _function in (_sqrt, _log10, _exp, _cos, _cosh, _sinh, _tanh, _acos, _acosh, _asinh, _atanh):
    _name = _function.__name__[1:]
    MODULE.constant(_name, gateway.builtin(_apply, _name, module="cmath", fixed=(_function,)))
for _function in (_sinh, _tanh, _asinh, _atanh):
    _name = _function.__name__[1:-1]
    _turned = gateway.builtin(_apply_turned, _name, module="cmath", fixed=(_function,))
    MODULE.constant(_name, _turned)


@MODULE.function()
@inline
def log(w_z: W_Root, w_base: W_Root | None = None, /) -> W_Root:
    w_log = _apply(_log, w_z)
    if w_base is None:
        return w_log
    w_divisor = _apply(_log, w_base)
    if w_divisor.real == 0.0 and w_divisor.imag == 0.0:
        raise math.domain_error()
    return w_log.binary(ops.TRUEDIV, w_divisor)


@MODULE.function()
@inline
def phase(w_z: W_Root, /) -> float:
    w_number = _to_complex(w_z)
    angle = float_atan2(w_number.imag, w_number.real)
    if angle == 0.0 and w_number.imag != 0.0 and is_finite(w_number.real):
        raise math.range_error()  # as CPython does for an underflow, here alone
    return angle


@MODULE.function()
@inline
def polar(w_z: W_Root, /) -> W_Tuple:
    w_number = _to_complex(w_z)
    modulus = hypotenuse(w_number.real, w_number.imag)
    if is_infinite(modulus) and _are_finite(w_number.real, w_number.imag):
        raise math.range_error()
    return new_pair(new_float(modulus), new_float(float_atan2(w_number.imag, w_number.real)))


@MODULE.function()
@pure
def rect(r: float, phi: float, /) -> W_Complex:
    if _are_finite(r, phi):
        return W_Complex(r * float_cos(phi), r * float_sin(phi))
    if r == 0.0:
        return W_Complex(0.0, 0.0)
    if is_nan(r):
        return W_Complex(NAN, 0.0 if phi == 0.0 else NAN)
    if is_infinite(phi):
        raise math.domain_error()
    if is_nan(phi):
        return W_Complex(INFINITY if is_infinite(r) else NAN, NAN)
    return _towards(r, phi)


@MODULE.function()
@inline
def isfinite(w_z: W_Root, /) -> bool:
    w_number = _to_complex(w_z)
    return _are_finite(w_number.real, w_number.imag)


@MODULE.function()
@inline
def isinf(w_z: W_Root, /) -> bool:
    w_number = _to_complex(w_z)
    return _has_infinity(w_number.real, w_number.imag)


@MODULE.function()
@inline
def isnan(w_z: W_Root, /) -> bool:
    w_number = _to_complex(w_z)
    return is_nan(w_number.real) or is_nan(w_number.imag)


@MODULE.function()
def isclose(w_a: W_Root, w_b: W_Root, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    w_first, w_second = _to_complex(w_a), _to_complex(w_b)
    x, y, u, v = w_first.real, w_first.imag, w_second.real, w_second.imag
    if rel_tol < 0.0 or abs_tol < 0.0:
        raise errors.value_error("tolerances must be non-negative")
    if _has_infinity(x, y) or _has_infinity(u, v) or (x == u and y == v):
        return x == u and y == v
    gap = hypotenuse(x - u, y - v)
    return gap <= rel_tol * hypotenuse(x, y) or gap <= rel_tol * hypotenuse(u, v) or gap <= abs_tol
