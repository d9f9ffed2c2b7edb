"""The arithmetic of `float` that is too long or too rare to inline."""

from __future__ import annotations

from interp.objects import bigs, errors, longs
from interp.objects.base import OperationError, W_Root
from interp.objects.float_parts import (
    INFINITY,
    copy_sign,
    exponent_of,
    is_finite,
    is_infinite,
    is_nan,
    mantissa_of,
)
from interp.objects.floats import W_Float, compare_floats, float_binary, new_float
from interp.objects.ints import HASH_MODULUS, new_bool, new_int
from interp.objects.longs import W_Long
from interp.objects.powers import positive_power
from interp.objects.singletons import w_NotImplemented
from interp.objects.tuples import new_pair
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, pure
from translator.restricted.host import (
    float_abs,
    float_floor,
    float_fmod,
    float_to_bits,
)
from translator.restricted.words import truncated_rem, wrap_shl

_INFINITY_HASH = 314159
_EXACT_LIMIT = float(1 << 53)
_ERANGE = 34


@inline
def with_long(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    """An operator between a float and anything but a float, a word or a bool."""
    if isinstance(w_a, W_Float) and isinstance(w_b, W_Long):
        return float_binary(op, w_a.value, longs.to_float(w_b))
    if isinstance(w_a, W_Long) and isinstance(w_b, W_Float):
        return float_binary(op, longs.to_float(w_a), w_b.value)
    return w_NotImplemented


@inline
def compare_with_int(op: int, value: float, w_other: W_Root) -> W_Root:
    if longs.is_int(w_other):
        return new_bool(compare_floats(op, excess_over(value, w_other), 0.0))
    return w_NotImplemented


@pure
def excess_over(value: float, w_int: W_Root) -> float:
    """A float that compares with zero as `value` does with the int."""
    if not is_finite(value):
        return value
    if longs.bit_length(w_int) <= 53:
        return value - longs.to_float(w_int)
    # The int is so large that a float with a fraction cannot be close to it.
    return float(bigs.compare(bigs.from_float(value), longs.to_big(w_int)))


@pure
def hash_float(value: float) -> int:
    if not is_finite(value):
        # A NaN's payload stands for its identity.
        payload = float_to_bits(value) & 0xFFFFFFFFFFFF
        return payload if is_nan(value) else int(copy_sign(float(_INFINITY_HASH), value))
    # Under the modulus 2**61 - 1, multiplying by a power of two is a rotation.
    mantissa, turn = mantissa_of(value), exponent_of(value) % 61
    result = wrap_shl(mantissa, turn) & HASH_MODULUS | mantissa >> (61 - turn)
    if value < 0.0:
        return -2 if result == 1 else -result
    return result


@pure
def is_whole(value: float) -> bool:
    return float_floor(value) == value


def truncated_remainder(a: float, b: float) -> float:
    """C's `fmod`, which the hosts take long over, with a short cut for whole numbers."""
    if float_abs(a) < _EXACT_LIMIT and 1.0 <= float_abs(b) < _EXACT_LIMIT:
        if is_whole(b):
            whole = int(a)
            return copy_sign(float(truncated_rem(whole, int(b))) + (a - float(whole)), a)
    return float_fmod(a, b)


@pure
def modulo(a: float, b: float) -> float:
    if b == 0.0:
        raise errors.zero_division_error("float modulo")
    remainder = truncated_remainder(a, b)
    if remainder == 0.0:
        return copy_sign(0.0, b)
    return remainder + b if (b < 0.0) != (remainder < 0.0) else remainder


@pure
def floor_divide(a: float, b: float) -> float:
    if b == 0.0:
        raise errors.zero_division_error("float floor division by zero")
    remainder = truncated_remainder(a, b)
    quotient = (a - remainder) / b
    if remainder != 0.0 and (b < 0.0) != (remainder < 0.0):
        quotient -= 1.0
    if quotient == 0.0:
        return copy_sign(0.0, a / b)
    floor = float_floor(quotient)
    return floor + 1.0 if quotient - floor > 0.5 else floor


@inline
def divide_with_remainder(a: float, b: float) -> W_Root:
    if b == 0.0:
        raise errors.zero_division_error("float divmod()")
    return new_pair(new_float(floor_divide(a, b)), new_float(modulo(a, b)))


@pure
def ieee_power(a: float, b: float) -> float:
    """C's `pow`, where zero has no negative exponent and a negative base no fractional one."""
    if b == 0.0 or a == 1.0:
        return 1.0
    if is_nan(a) or is_nan(b):
        return a + b
    base = float_abs(a)
    if base == 1.0:
        result = 1.0
    elif base == 0.0 or is_infinite(base) or is_infinite(b):
        result = INFINITY if (base > 1.0) == (b > 0.0) else 0.0
    else:
        result = positive_power(base, b)
    is_odd = is_whole(b) and not is_whole(b * 0.5)
    return copy_sign(result, a) if is_odd else result


@pure
def real_power(a: float, b: float) -> float:
    if a == 0.0 and b < 0.0 and is_finite(b):
        raise errors.zero_division_error("0.0 cannot be raised to a negative power")
    result = ieee_power(a, b)
    if is_infinite(result) and is_finite(a) and is_finite(b):
        raise _out_of_range()
    return result


def _out_of_range() -> OperationError:
    from interp.objects import exceptions
    from interp.objects.strings import new_str

    args = array_of(W_Root, [new_int(_ERANGE), new_str("Numerical result out of range")])
    return exceptions.with_arguments(errors.OVERFLOW_ERROR, args)


@inline
def has_complex_power(a: float, b: float) -> bool:
    return a < 0.0 and is_finite(a) and is_finite(b) and not is_whole(b)


@pure
def power(a: float, b: float) -> W_Root:
    from interp.objects import complexes

    if has_complex_power(a, b):
        return complexes.power(a, 0.0, b, 0.0)
    return new_float(real_power(a, b))
