"""The operators and built-ins on numbers that are more than one machine operation."""

from typing import TypeVar

from translator.restricted.hints import foldable, inline
from translator.restricted.words import truncated_div, truncated_rem

N = TypeVar("N", int, float)


@inline
@foldable
def floor_div(a: int, b: int) -> int:
    remainder = truncated_rem(a, b)
    return truncated_div(a, b) - int((remainder != 0) & (remainder ^ b < 0))


@inline
@foldable
def floor_mod(a: int, b: int) -> int:
    remainder = truncated_rem(a, b)
    return remainder + b if (remainder != 0) & (remainder ^ b < 0) else remainder


@inline
@foldable
def floor_div_by_positive(a: int, b: int) -> int:
    return truncated_div(a, b) + (truncated_rem(a, b) >> 63)


@inline
@foldable
def floor_mod_by_positive(a: int, b: int) -> int:
    remainder = truncated_rem(a, b)
    return remainder + (remainder >> 63 & b)


@inline
@foldable
def absolute(a: int) -> int:
    return -a if a < 0 else a


@inline
@foldable
def minimum(a: N, b: N) -> N:
    return b if b < a else a


@inline
@foldable
def maximum(a: N, b: N) -> N:
    return b if b > a else a
