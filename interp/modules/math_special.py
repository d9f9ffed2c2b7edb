"""The error and gamma functions."""

from __future__ import annotations

from decimal import Decimal, localcontext

from interp.objects.float_math import is_whole
from interp.objects.float_parts import INFINITY, copy_sign, is_nan, round_to_even, scale
from interp.objects.real_functions import LN_2, Precise, precise_log, product_error
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import baked, pure
from translator.restricted.host import float_abs, float_cos, float_exp, float_sin

_PI = Precise(3.141592653589793, 1.2246467991473532e-16)
_HALF_LOG_TAU = Precise(0.9189385332046728, -3.8782941580672414e-17)
_ROOT_PI = 1.772453850905516

# The series of erf are centred on the multiples of 1/16 up to 4.
_CENTRES_PER_UNIT, _LAST_CENTRE, _TERMS = 16, 4, 13
_ROW = _TERMS + 2

# The coefficients of 1/x, 1/x**3... in Stirling's series, which is used from 10 up.
_STIRLING = array_of(
    float, [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156, -3617 / 122400]
)
_STIRLING_FROM = 10.0


@baked
def _erf_series() -> Array[float]:
    """For each centre: erfc there, in two parts, then the Taylor coefficients of erf."""
    rows: list[Decimal] = []
    with localcontext(prec=60):
        root_pi = (Decimal(_PI.high) + Decimal(_PI.low)).sqrt()
        for step in range(_CENTRES_PER_UNIT * _LAST_CENTRE + 1):
            x = Decimal(step) / _CENTRES_PER_UNIT
            slope = 2 / root_pi * (-x * x).exp()
            term, complement = slope * x, Decimal(1)
            for order in range(3, 300, 2):
                complement -= term
                term *= 2 * x * x / order
            nearest = Decimal(float(complement))
            rows += [nearest, complement - nearest]
            previous, current = Decimal(0), slope
            for order in range(1, _TERMS + 1):
                rows.append(current / order)
                previous, current = current, -2 * (x * current + previous) / order
    return array_of(float, map(float, rows))


def _complement_from(start: float, sign: float, x: float) -> float:
    """`start + sign * erfc(x)` for an `x` that is not negative, with no loss where they cancel."""
    if x > _LAST_CENTRE:
        return start + sign * _far_complement(x)
    series = _erf_series()
    step = int(x * _CENTRES_PER_UNIT + 0.5)
    distance, row = x - float(step) / _CENTRES_PER_UNIT, step * _ROW
    change = 0.0
    for index in range(row + _ROW - 1, row + 1, -1):
        change = (change + series[index]) * distance
    centre = Precise(start, sign * series[row])
    return centre.high + (centre.low + sign * (series[row + 1] - change))


def _far_complement(x: float) -> float:
    """Laplace's continued fraction."""
    if x > 28.0:
        return 0.0
    denominator = x
    for order in range(28, 0, -1):
        denominator = x + 0.5 * float(order) / denominator
    factor = 1.0 / (denominator * _ROOT_PI)
    return float_exp(-x * x) * (factor - factor * product_error(x, x))


@pure
def erf(x: float) -> float:
    return x if is_nan(x) else copy_sign(_complement_from(1.0, -1.0, float_abs(x)), x)


@pure
def erfc(x: float) -> float:
    if is_nan(x):
        return x
    return _complement_from(2.0, -1.0, -x) if x < 0.0 else _complement_from(0.0, 1.0, x)


def _log_gamma_of_positive(x: Precise) -> Precise:
    product = Precise(1.0, 0.0)
    while x.high < _STIRLING_FROM:
        product = product.times(x)
        x = x.plus_float(1.0)
    inverse, series = 1.0 / x.high, 0.0
    for index in range(len(_STIRLING) - 1, -1, -1):
        series = series * inverse * inverse + _STIRLING[index]
    result = precise_log(x).times(x.plus_float(-0.5)).plus(x.times_float(-1.0))
    result = result.plus(_HALF_LOG_TAU).plus_float(series * inverse)
    return result.plus(precise_log(product).times_float(-1.0))


def _log_gamma(x: float) -> Precise:
    """The logarithm of the magnitude, away from the poles and for an `x` of moderate size."""
    if float_abs(x) < 1e-20:
        return precise_log(Precise(float_abs(x), 0.0)).times_float(-1.0)
    if x > 0.0:
        return _log_gamma_of_positive(Precise(x, 0.0))
    # gamma(x) * gamma(1 - x) = pi / sin(pi * x)
    angle = _PI.times_float(float_abs(x - round_to_even(x)))
    sine = Precise(float_sin(angle.high), float_cos(angle.high) * angle.low)
    reflected = _log_gamma_of_positive(Precise(1.0, -x))
    return precise_log(_PI.over(sine)).plus(reflected.times_float(-1.0))


@pure
def lgamma(x: float) -> float:
    """`x` is finite and no pole."""
    if x > 1e290:
        return x * precise_log(Precise(x, 0.0)).plus_float(-1.0).high
    return 0.0 if x == 1.0 or x == 2.0 else _log_gamma(x).high


@pure
def gamma(x: float) -> float:
    """`x` is finite and no pole."""
    if x > 172.0:
        return INFINITY
    if is_whole(x):
        product = Precise(1.0, 0.0)
        for factor in range(2, int(x)):
            product = product.times_float(float(factor) / 64.0)
        return scale(product.high, 6 * max(int(x) - 2, 0))
    is_negative = x < 0.0 and int(x) & 1 == 0
    logarithm = _log_gamma(max(x, -250.5))
    twos = round_to_even(logarithm.high / LN_2.high)
    rest = logarithm.plus(LN_2.times_float(-twos))
    magnitude = scale(float_exp(rest.high) + rest.low, int(twos))
    return -magnitude if is_negative else magnitude
