"""Powers of a positive float. Those that physics and geometry use are worked out directly."""

from translator.restricted.hints import inline, is_constant, pure, rare
from translator.restricted.host import float_abs, float_pow, float_sqrt, fused_multiply_add

# Between these, the cube of a number and its rounding error neither overflow nor underflow.
_TINY, _HUGE = 1e-80, 1e80


@inline
def positive_power(base: float, exponent: float) -> float:
    """Both are finite."""
    if not is_constant(exponent):
        return _any_power(base, exponent)
    if _has_short_chain(exponent):
        if (base > _TINY) & (base < _HUGE):
            return _chained_power(base, exponent)
        rare()
    return float_pow(base, exponent)


@pure
def _any_power(base: float, exponent: float) -> float:
    if _has_short_chain(exponent) and _TINY < base < _HUGE:
        return _chained_power(base, exponent)
    return float_pow(base, exponent)


@inline
def _has_short_chain(exponent: float) -> bool:
    size = float_abs(exponent)
    return size == 1.5 or size == 3.0 or exponent == -0.5 or exponent == -2.0


@inline
def _chained_power(base: float, exponent: float) -> float:
    """By a root or products, each with its rounding error carried along, so that the result is as
    close as the host's `pow` gives."""
    size = float_abs(exponent)
    if size == 2.0 or size == 3.0:
        high = base * base
        low = fused_multiply_add(base, base, -high)
    else:
        high = float_sqrt(base)
        low = fused_multiply_add(-high, high, base)
        low = low * 0.5 * high if size == 1.5 else low * 0.5 / high
    if size == 1.5 or size == 3.0:
        factor, high = high, high * base
        low = fused_multiply_add(factor, base, -high) + (low if size == 1.5 else low * base)
    if exponent > 0.0:
        return high + low
    inverse = 1.0 / high
    error = fused_multiply_add(-inverse, high, 1.0) - inverse * low
    return fused_multiply_add(inverse, error, inverse)
