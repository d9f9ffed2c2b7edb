"""The `math` module."""

from __future__ import annotations

from interp.modules import math_integers, math_special
from interp.modules.registry import BuiltinModule
from interp.objects import bigs, errors, float_math, lists, longs, names, numbers, space, special
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.float_parts import (
    INFINITY,
    NAN,
    copy_sign,
    exponent_of,
    is_finite,
    is_infinite,
    is_nan,
    magnitude_of,
    scale,
    truncate,
)
from interp.objects.floats import W_Float, new_float
from interp.objects.ints import W_Int, new_int
from interp.objects.lists import W_List
from interp.objects.longs import W_Long
from interp.objects.real_functions import (
    LN_2,
    Precise,
    exp_minus_one,
    hypotenuse,
    norm,
    precise_log,
    sum_error,
)
from interp.objects.singletons import W_None, w_None
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import W_Tuple, new_pair
from translator.restricted import host
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import inline, promote, pure
from translator.restricted.host import float_abs

MODULE = BuiltinModule("math", home=__name__)
function = MODULE.function

_PI = 3.141592653589793
_FLOOR, _CEIL = intern("__floor__"), intern("__ceil__")
_ONE = new_int(1)
# The hyperbolic sine and cosine overflow beyond this.
_HYPERBOLIC_LIMIT = 710.4758600739439
# Below the first, x**2 is nothing beside 1; above the second, 1 is nothing beside x**2.
_TINY, _HUGE = 1e-17, 1e17

MODULE.constant("pi", new_float(_PI))
MODULE.constant("tau", new_float(2 * _PI))
MODULE.constant("e", new_float(2.718281828459045))
MODULE.constant("inf", new_float(INFINITY))
MODULE.constant("nan", new_float(NAN))


@pure
def domain_error() -> OperationError:
    return errors.value_error("math domain error")


@pure
def range_error() -> OperationError:
    return errors.overflow_error("math range error")


@inline
def _in_range(result: float, x: float) -> float:
    if is_infinite(result) and is_finite(x):
        raise range_error()
    return result


@inline
def _angle(x: float) -> float:
    if is_infinite(x):
        raise domain_error()
    return x


@inline
def _within_one(x: float) -> float:
    if float_abs(x) > 1.0:
        raise domain_error()
    return x


@inline
def _positive(x: float) -> float:
    if x <= 0.0:
        raise domain_error()
    return x


# Classifying, rounding and taking apart.
@function()
@inline
def isfinite(x: float, /) -> bool:
    return is_finite(x)


@function()
@inline
def isinf(x: float, /) -> bool:
    return is_infinite(x)


@function()
@inline
def isnan(x: float, /) -> bool:
    return is_nan(x)


@function()
@pure
def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0.0 or abs_tol < 0.0:
        raise errors.value_error("tolerances must be non-negative")
    if a == b or is_infinite(a) or is_infinite(b):
        return a == b
    gap = float_abs(b - a)
    return gap <= float_abs(rel_tol * b) or gap <= float_abs(rel_tol * a) or gap <= abs_tol


@function()
@inline
def fabs(x: float, /) -> float:
    return float_abs(x)


@function()
@inline
def copysign(x: float, y: float, /) -> float:
    return copy_sign(x, y)


@inline
def _to_whole(w_x: W_Root, name: W_Str, direction: float) -> W_Root:
    if not isinstance(w_x, W_Float):
        w_method = special.find(w_x, name)
        if w_method is not None:
            return special.invoke(w_method, w_x)
    return numbers.float_to_int(direction * host.float_floor(direction * space.to_float(w_x)))


@function()
@inline
def floor(w_x: W_Root, /) -> W_Root:
    return _to_whole(w_x, _FLOOR, 1.0)


@function()
@inline
def ceil(w_x: W_Root, /) -> W_Root:
    return _to_whole(w_x, _CEIL, -1.0)


@function()
@inline
def trunc(w_x: W_Root, /) -> W_Root:
    w_method = special.find(w_x, names.TRUNC)
    if w_method is None:
        raise errors.type_error(f"type {errors.type_name(w_x)} doesn't define __trunc__ method")
    return special.invoke(w_method, w_x)


@function()
@inline
def modf(x: float, /) -> W_Tuple:
    return new_pair(new_float(_fraction(x)), new_float(truncate(x)))


@pure
def _fraction(x: float) -> float:
    return copy_sign(0.0 if is_infinite(x) else x - truncate(x), x)


@function()
@inline
def frexp(x: float, /) -> W_Tuple:
    exponent = _binary_exponent(x)
    return new_pair(new_float(scale(x, -exponent)), new_int(exponent))


@pure
def _binary_exponent(x: float) -> int:
    return magnitude_of(x) if is_finite(x) and x != 0.0 else 0


@function()
@pure
def ldexp(x: float, w_i: W_Root, /) -> float:
    if not longs.is_int(w_i.plain()):
        raise errors.type_error("Expected an int as second argument to ldexp.")
    return _in_range(scale(x, longs.clamped(w_i.plain())), x)


@function()
@pure
def nextafter(x: float, y: float, /) -> float:
    if is_nan(x) or is_nan(y) or x == y:
        return y if x == y else NAN
    if x == 0.0:
        return copy_sign(5e-324, y)
    return host.float_from_bits(host.float_to_bits(x) + (1 if (y > x) == (x > 0.0) else -1))


@function()
@pure
def ulp(x: float, /) -> float:
    return scale(1.0, exponent_of(x)) if is_finite(x) else float_abs(x)


@function()
@pure
def fmod(x: float, y: float, /) -> float:
    if is_nan(x) or is_nan(y):
        return NAN
    if is_infinite(x) or y == 0.0:
        raise domain_error()
    return x if is_infinite(y) else float_math.truncated_remainder(x, y)


@function()
@pure
def remainder(x: float, y: float, /) -> float:
    size = float_abs(y)
    below = fmod(float_abs(x), size)
    above = size - below
    if below == above:
        # Halfway: go to the even multiple.
        is_odd = fmod(0.5 * (float_abs(x) - below), size) != 0.0
        return copy_sign(1.0, x) * (-below if is_odd else below)
    return copy_sign(1.0, x) * (below if below < above else -above)


# Powers and logarithms.
@function()
@inline
def sqrt(x: float, /) -> float:
    if x < 0.0:
        raise domain_error()
    return host.float_sqrt(x)


@function()
@inline
def cbrt(x: float, /) -> float:
    return host.float_cbrt(x)


@function()
@inline
def exp(x: float, /) -> float:
    return _in_range(host.float_exp(x), x)


@function()
@pure
def exp2(x: float, /) -> float:
    return _in_range(float_math.ieee_power(2.0, x), x)


@function()
@pure
def expm1(x: float, /) -> float:
    return _in_range(exp_minus_one(x), x)


@function()
@pure
def pow_(x: float, y: float, /) -> float:
    if not is_finite(x) or not is_finite(y):
        return float_math.ieee_power(x, y)
    if (x == 0.0 and y < 0.0) or float_math.has_complex_power(x, y):
        raise domain_error()
    return _in_range(float_math.ieee_power(x, y), x)


@pure
def _log_of_long(w_long: W_Long, base: int) -> float:
    """Scale an int that may be too large for a float. The base is 2, 10, or 0 for e."""
    value = longs.to_big(w_long)
    x = _positive(bigs.to_scaled_float(value, 0))
    if is_finite(x):
        return _log_of_float(x, base)
    twos = longs.bit_length(w_long)
    leading = bigs.to_scaled_float(value, -twos)
    return _log_of_float(leading, base) + _log_of_float(2.0, base) * float(twos)


@inline
def _log_of_float(x: float, base: int) -> float:
    if base == 2:
        return _binary_log(x)
    return host.float_log10(x) if base == 10 else host.float_log(x)


@pure
def _binary_log(x: float) -> float:
    return precise_log(Precise(x, 0.0)).over(LN_2).high if is_finite(x) else x


@inline
def _log(w_x: W_Root, base: int) -> float:
    w_plain = w_x.plain()
    if isinstance(w_plain, W_Long):
        return _log_of_long(w_plain, base)
    return _log_of_float(_positive(space.to_float(w_x)), base)


@function()
@inline
def log(w_x: W_Root, w_base: W_Root | None = None, /) -> float:
    natural = _log(w_x, 0)
    if w_base is None:
        return natural
    divisor = _log(w_base, 0)
    if divisor == 0.0:
        raise errors.zero_division_error("float division by zero")
    return natural / divisor


@function()
@inline
def log2(w_x: W_Root, /) -> float:
    return _log(w_x, 2)


@function()
@inline
def log10(w_x: W_Root, /) -> float:
    return _log(w_x, 10)


@function()
@pure
def log1p(x: float, /) -> float:
    if x <= -1.0:
        raise domain_error()
    return precise_log(Precise(1.0, x)).high if _TINY < float_abs(x) < INFINITY else x


# Angles and hyperbolas.
@function()
@inline
def degrees(x: float, /) -> float:
    return x * (180.0 / _PI)


@function()
@inline
def radians(x: float, /) -> float:
    return x * (_PI / 180.0)


@function()
@inline
def sin(x: float, /) -> float:
    return host.float_sin(_angle(x))


@function()
@inline
def cos(x: float, /) -> float:
    return host.float_cos(_angle(x))


@function()
@inline
def tan(x: float, /) -> float:
    return host.float_tan(_angle(x))


@function()
@inline
def asin(x: float, /) -> float:
    return host.float_asin(_within_one(x))


@function()
@inline
def acos(x: float, /) -> float:
    return host.float_acos(_within_one(x))


@function()
@inline
def atan(x: float, /) -> float:
    return host.float_atan(x)


@function()
@inline
def atan2(y: float, x: float, /) -> float:
    return host.float_atan2(y, x)


@inline
def _hyperbolic(x: float) -> float:
    if float_abs(x) > _HYPERBOLIC_LIMIT and is_finite(x):
        raise range_error()
    return x


@function()
@inline
def sinh(x: float, /) -> float:
    return host.float_sinh(_hyperbolic(x))


@function()
@inline
def cosh(x: float, /) -> float:
    return host.float_cosh(_hyperbolic(x))


@function()
@inline
def tanh(x: float, /) -> float:
    return host.float_tanh(x)


def _inverse_hyperbolic(x: float, offset: float) -> float:
    """`log(x + sqrt(x * x + offset))`, for a positive finite `x`."""
    if x > _HUGE:
        return precise_log(Precise(x, 0.0)).plus(LN_2).high
    root = Precise(x, 0.0).times_float(x).plus_float(offset).root()
    return precise_log(root.plus_float(x)).high


@function()
@pure
def asinh(x: float, /) -> float:
    if not 1e-8 < float_abs(x) < INFINITY:
        return x
    return copy_sign(_inverse_hyperbolic(float_abs(x), 1.0), x)


@function()
@pure
def acosh(x: float, /) -> float:
    if x < 1.0:
        raise domain_error()
    return _inverse_hyperbolic(x, -1.0) if is_finite(x) else x


@function()
@pure
def atanh(x: float, /) -> float:
    if float_abs(x) >= 1.0:
        raise domain_error()
    if not float_abs(x) > 1e-8:
        return x
    return 0.5 * precise_log(Precise(1.0, x).over(Precise(1.0, -x))).high


# Special functions.
@function()
@inline
def erf(x: float, /) -> float:
    return math_special.erf(x)


@function()
@inline
def erfc(x: float, /) -> float:
    return math_special.erfc(x)


def _refuse_pole(x: float) -> None:
    if x <= 0.0 and float_math.is_whole(x):
        raise domain_error()


@function()
@pure
def gamma(x: float, /) -> float:
    _refuse_pole(x)
    return _in_range(math_special.gamma(x), x) if is_finite(x) else x


@function()
@pure
def lgamma(x: float, /) -> float:
    if not is_finite(x):
        return float_abs(x)
    _refuse_pole(x)
    return _in_range(math_special.lgamma(x), x)


# Functions of many numbers.
@function()
@inline
def hypot(rest: Array[W_Root]) -> float:
    if promote(len(rest)) == 2:
        return hypotenuse(space.to_float(rest[0]), space.to_float(rest[1]))
    return norm(_floats_of(rest))


def _floats_of(items: Array[W_Root]) -> Array[float]:
    values = new_array(float, len(items))
    for index, w_item in enumerate(items):
        values[index] = space.to_float(w_item)
    return values


def _coordinates(w_point: W_Root) -> W_Root:
    return w_point if isinstance(w_point, W_Tuple) else lists.list_from(w_point)


def _coordinate(w_point: W_Root, index: int) -> float:
    if isinstance(w_point, W_Tuple):
        return space.to_float(w_point.items[index])
    assert isinstance(w_point, W_List)
    if w_point.floats is not None:
        return w_point.floats[index]
    words = w_point.words
    return space.to_float(w_point.load(index)) if words is None else float(words[index])


@function()
def dist(w_p: W_Root, w_q: W_Root, /) -> float:
    w_first, w_second = _coordinates(w_p), _coordinates(w_q)
    if w_first.length() != w_second.length():
        raise errors.value_error("both points must have the same number of dimensions")
    gaps = new_array(float, w_first.length())
    for index in range(len(gaps)):
        gaps[index] = _coordinate(w_first, index) - _coordinate(w_second, index)
    return hypotenuse(gaps[0], gaps[1]) if len(gaps) == 2 else norm(gaps)


@function()
def fsum(w_seq: W_Root, /) -> float:
    """Shewchuk's method: the exact sum is kept as floats that do not overlap, smallest first."""
    parts: list[float] = []
    infinities, nans = 0.0, 0.0
    w_iterator = w_seq.iterate()
    while (w_item := w_iterator.next()) is not None:
        x = space.to_float(w_item)
        if is_finite(x):
            _add_exactly(parts, x)
            continue
        parts.clear()
        if is_nan(x):
            nans = x
        else:
            infinities += x
    if is_nan(infinities):
        raise errors.value_error("-inf + inf in fsum")
    return _rounded_sum(parts) if infinities + nans == 0.0 else infinities + nans


def _add_exactly(parts: list[float], x: float) -> None:
    kept = 0
    for index in range(len(parts)):
        lost = sum_error(x, parts[index])
        x += parts[index]
        if lost != 0.0:
            parts[kept] = lost
            kept += 1
    if not is_finite(x):
        raise errors.overflow_error("intermediate overflow in fsum")
    del parts[kept:]
    if x != 0.0:
        parts.append(x)


def _rounded_sum(parts: list[float]) -> float:
    total, lost = 0.0, 0.0
    while len(parts) != 0 and lost == 0.0:
        part = parts.pop()
        lost = sum_error(total, part)
        total += part
    # What looked like a tie is not one if smaller parts lie on the same side.
    if len(parts) != 0 and (lost < 0.0) == (parts.pop() < 0.0):
        if total + 2.0 * lost - total == 2.0 * lost:
            return total + 2.0 * lost
    return total


@function()
def prod(w_iterable: W_Root, /, *, w_start: W_Root = _ONE) -> W_Root:
    if isinstance(w_iterable, W_List) and w_iterable.floats is not None and w_iterable.size != 0:
        if isinstance(w_start, W_Int) or isinstance(w_start, W_Float):
            floats, product = w_iterable.floats, space.to_float(w_start)
            for index in range(w_iterable.size):
                product *= floats[index]
            return new_float(product)
    w_product, w_iterator = w_start, w_iterable.iterate()
    while (w_item := w_iterator.next()) is not None:
        w_product = space.binary(ops.MUL, w_product, w_item)
    return w_product


# Integers.
@function()
@inline
def gcd(rest: Array[W_Root]) -> W_Root:
    if promote(len(rest)) == 2:
        w_a, w_b = rest[0], rest[1]
        if isinstance(w_a, W_Int) and isinstance(w_b, W_Int):
            return numbers.usually_word(math_integers.gcd(w_a, w_b))
    return _gcd_of_all(rest)


def _gcd_of_all(integers: Array[W_Root]) -> W_Root:
    w_result: W_Root = new_int(0)
    for w_integer in integers:
        w_result = math_integers.gcd(w_result, numbers.to_index(w_integer))
    return w_result


@function()
def lcm(rest: Array[W_Root]) -> W_Root:
    w_result: W_Root = _ONE
    for w_integer in rest:
        w_result = math_integers.lcm(w_result, numbers.to_index(w_integer))
    return w_result


@function()
@inline
def isqrt(w_n: W_Root, /) -> W_Root:
    w_root = math_integers.isqrt(numbers.to_index(w_n))
    return numbers.usually_word(w_root) if isinstance(w_n, W_Int) else w_root


@function()
@inline
def factorial(w_n: W_Root, /) -> W_Root:
    return math_integers.factorial(numbers.to_index(w_n))


@function()
@inline
def perm(w_n: W_Root, w_k: W_Root = w_None, /) -> W_Root:
    if isinstance(w_k, W_None):
        return factorial(w_n)
    return math_integers.perm(numbers.to_index(w_n), numbers.to_index(w_k))


@function()
@inline
def comb(w_n: W_Root, w_k: W_Root, /) -> W_Root:
    return math_integers.comb(numbers.to_index(w_n), numbers.to_index(w_k))
