"""Real functions that the hosts lack, and the arithmetic in twice the precision that they need."""

from __future__ import annotations

from decimal import Decimal, localcontext
from typing import Final

from interp.objects.float_parts import (
    INFINITY,
    NAN,
    is_finite,
    is_infinite,
    magnitude_of,
    scale,
)
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import baked, pure
from translator.restricted.host import (
    float_abs,
    float_cos,
    float_exp,
    float_sin,
    float_sqrt,
    fused_multiply_add,
)


def sum_error(a: float, b: float) -> float:
    """What rounding `a + b` loses, exactly."""
    total = a + b
    from_b = total - a
    return (a - (total - from_b)) + (b - from_b)


def product_error(a: float, b: float) -> float:
    """What rounding `a * b` loses, exactly, for numbers of moderate size."""
    return fused_multiply_add(a, b, -(a * b))


class Precise:
    """The exact sum of two floats: the nearest float, and the rest."""

    high: Final[float]
    low: Final[float]

    def __init__(self, a: float, b: float) -> None:
        self.high = a + b
        self.low = sum_error(a, b)

    def plus(self, other: Precise) -> Precise:
        rest = sum_error(self.high, other.high) + self.low + other.low
        return Precise(self.high + other.high, rest)

    def plus_float(self, value: float) -> Precise:
        return Precise(self.high + value, sum_error(self.high, value) + self.low)

    def times(self, other: Precise) -> Precise:
        rest = product_error(self.high, other.high) + self.high * other.low + self.low * other.high
        return Precise(self.high * other.high, rest)

    def times_float(self, value: float) -> Precise:
        return Precise(self.high * value, product_error(self.high, value) + self.low * value)

    def over(self, other: Precise) -> Precise:
        quotient = self.high / other.high
        return Precise(quotient, self.plus(other.times_float(-quotient)).high / other.high)

    def root(self) -> Precise:
        root = float_sqrt(self.high)
        excess = self.high - root * root - product_error(root, root) + self.low
        return Precise(root, 0.0 if root == 0.0 else excess / (2.0 * root))


LN_2 = Precise(0.6931471805599453, 2.3190468138462996e-17)
_ROOT_HALF = 0.7071067811865476
# Logarithms are looked up near the multiples of 1/128 from the root of a half to that of 2.
_CENTRES_PER_UNIT, _FIRST_CENTRE, _LAST_CENTRE = 128, 90, 181
# The coefficients of log(1 + r) from r**9 down to r**2, and the ratios of those of exp(x).
_LOG_SERIES = array_of(float, [(-1) ** (order + 1) / order for order in range(9, 1, -1)])
_EXP_RATIOS = array_of(float, [1 / order for order in range(20, 2, -1)])


@baked
def _centre_logs() -> Array[float]:
    """For each centre: its inverse, then minus the logarithm of that float, in two parts."""
    rows: list[float] = []
    with localcontext(prec=40):
        for centre in range(_FIRST_CENTRE, _LAST_CENTRE + 1):
            inverse = _CENTRES_PER_UNIT / centre
            log = -Decimal(inverse).ln()
            rows += [inverse, float(log), float(log - Decimal(float(log)))]
    return array_of(float, rows)


def precise_log(x: Precise) -> Precise:
    """The natural logarithm of a positive, finite number, to about 18 digits and 20 places."""
    exponent = magnitude_of(x.high)
    if scale(x.high, -exponent) < _ROOT_HALF:
        exponent -= 1
    high, low = scale(x.high, -exponent), scale(x.low, -exponent)
    logs, row = _centre_logs(), 3 * (int(high * _CENTRES_PER_UNIT + 0.5) - _FIRST_CENTRE)
    inverse = logs[row]
    r = Precise(high * inverse - 1.0, product_error(high, inverse) + low * inverse)
    series = 0.0
    for coefficient in _LOG_SERIES:
        series = (series + coefficient) * r.high
    near_one = Precise(r.high, series * r.high + r.low * (1.0 - r.high))
    centre = Precise(logs[row + 1], logs[row + 2])
    return near_one.plus(centre.plus(LN_2.times_float(float(exponent))))


@pure
def exp_minus_one(x: float) -> float:
    if not float_abs(x) < 1.0:
        return float_exp(x) - 1.0
    if float_abs(x) < 1e-17:
        return x
    tail = 0.0
    for ratio in _EXP_RATIOS:
        tail = (tail + 1.0) * (x * ratio)
    return Precise(1.0, tail).times_float(0.5 * x).plus_float(1.0).times_float(x).high


def sine(x: float) -> float:
    return float_sin(x) if is_finite(x) else NAN


def cosine(x: float) -> float:
    return float_cos(x) if is_finite(x) else NAN


@pure
def hypotenuse(x: float, y: float) -> float:
    if not 1e-130 < float_abs(x) + float_abs(y) < 1e130:
        return norm(array_of(float, [x, y]))
    rest = sum_error(x * x, y * y) + product_error(x, x) + product_error(y, y)
    return Precise(x * x + y * y, rest).root().high


@pure
def norm(coordinates: Array[float]) -> float:
    largest, roughly = 0.0, 0.0
    for value in coordinates:
        if is_infinite(value):
            return INFINITY
        largest = max(largest, float_abs(value))
        roughly += float_abs(value)
    if not roughly > 0.0:
        return roughly
    exponent = magnitude_of(largest)
    total, rest = 0.0, 0.0
    for value in coordinates:
        scaled = scale(value, -exponent)
        rest += sum_error(total, scaled * scaled) + product_error(scaled, scaled)
        total += scaled * scaled
    return scale(Precise(total, rest).root().high, exponent)
