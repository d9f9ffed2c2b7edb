"""Arithmetic on what is an int at times and a float at others, such as a sum that starts at 0.

Compiled code holds such a number as a float, with a mark. Ints that floats hold exactly can be
added and multiplied as floats, so one operation serves every case.
"""

from __future__ import annotations

from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.floats import W_Float, compare_floats, new_float
from interp.objects.ints import W_Int, is_exact_in_float, new_bool
from translator.restricted.hints import (
    inline,
    is_mixed,
    is_single,
    mixed_as_float,
    mixed_mark,
    mixed_word,
    rare,
)
from translator.restricted.host import float_abs

_EXACT = 2.0**53


@inline
def are_mixed(w_a: W_Root, w_b: W_Root) -> bool:
    return (is_mixed(w_a) or is_mixed(w_b)) and _is_bare(w_a) and _is_bare(w_b)


@inline
def _is_bare(w_value: W_Root) -> bool:
    if is_mixed(w_value):
        return True
    return is_single(w_value) and (isinstance(w_value, W_Float) or isinstance(w_value, W_Int))


@inline
def binary(op: int, w_a: W_Root, w_b: W_Root) -> W_Root | None:
    """For the four operators up to `/`. None where this is not the way to do it."""
    if not _is_exact(w_a) & _is_exact(w_b):
        rare()
        return None
    a, b = _as_float(w_a), _as_float(w_b)
    if op == ops.TRUEDIV:
        if b == 0.0:
            rare()
            return None
        return new_float(a / b)
    result = a + b if op == ops.ADD else a - b if op == ops.SUB else a * b
    if _mark(w_a) & _mark(w_b) == 0:
        return new_float(result)
    if float_abs(result) < _EXACT:
        # No int is -0.0.
        return mixed_word(result + 0.0 if op == ops.MUL else result, w_a)
    rare()
    return None


@inline
def compare(op: int, w_a: W_Root, w_b: W_Root) -> W_Root | None:
    if not _is_exact(w_a) & _is_exact(w_b):
        rare()
        return None
    return new_bool(compare_floats(op, _as_float(w_a), _as_float(w_b)))


@inline
def _is_exact(w_number: W_Root) -> bool:
    return (
        is_mixed(w_number) or not isinstance(w_number, W_Int) or is_exact_in_float(w_number.value)
    )


@inline
def _mark(w_number: W_Root) -> int:
    return mixed_mark(w_number, 0) if is_mixed(w_number) else -int(isinstance(w_number, W_Int))


@inline
def _as_float(w_number: W_Root) -> float:
    if is_mixed(w_number):
        return mixed_as_float(w_number, 0.0)
    if isinstance(w_number, W_Int):
        return float(w_number.value)
    assert isinstance(w_number, W_Float)
    return w_number.value
