"""The `_bisect` module."""

from __future__ import annotations

from typing import TypeVar

from interp.modules.registry import BuiltinModule
from interp.objects import attributes, errors, list_methods, numbers, sorting, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.floats import W_Float
from interp.objects.ints import W_Int, new_int
from interp.objects.lists import ITEMS, W_List
from interp.objects.singletons import W_None, w_None
from interp.objects.strings import intern
from interp.objects.tuples import unknown_word
from translator.restricted.arrays import Array
from translator.restricted.hints import inline, natural, pure, recalls_only, sketching
from translator.restricted.words import unsigned_shr, wrap_add

N = TypeVar("N", int, float)

MODULE = BuiltinModule("_bisect", home=__name__)
_INSERT = intern("insert")


@pure
def _among_numbers(items: Array[N], item: N, low: int, high: int, after: bool) -> int:
    while low < high:
        middle = (low + high) >> 1
        if item < items[middle] if after else not items[middle] < item:
            high = middle
        else:
            low = middle + 1
    return low


def _among_any(
    w_items: W_Root, w_item: W_Root, low: int, high: int, w_key: W_Root, after: bool
) -> int:
    if isinstance(w_items, W_List) and w_key is w_None and high <= w_items.size:
        if w_items.words is not None and isinstance(w_item, W_Int):
            return _among_numbers(w_items.words, w_item.value, low, high, after)
        if w_items.floats is not None and isinstance(w_item, W_Float):
            return _among_numbers(w_items.floats, w_item.value, low, high, after)
    while low < high:
        middle = unsigned_shr(wrap_add(low, high), 1)
        if isinstance(w_items, W_List) and middle < w_items.size:
            w_middle = w_items.load(middle)
        else:
            w_middle = w_items.getitem(new_int(middle))
        if w_key is not w_None:
            w_middle = space.call1(w_key, w_middle)
        if sorting.is_less(w_item, w_middle) if after else not sorting.is_less(w_middle, w_item):
            high = middle
        else:
            low = middle + 1
    return low


@inline
def _position(
    w_items: W_Root, w_item: W_Root, low: int, w_high: W_Root, w_key: W_Root, after: bool
) -> int:
    high = -1 if isinstance(w_high, W_None) else _bound(w_high)
    if low < 0:
        raise errors.value_error("lo must be non-negative")
    if high == -1:
        high = w_items.length()
    if sketching():
        w_middle = w_items.getitem(new_int(unknown_word()))
        w_middle = w_middle if isinstance(w_key, W_None) else space.call1(w_key, w_middle)
        space.truth(space.compare(ops.LT, w_item, w_middle))
    if isinstance(w_items, W_List) and isinstance(w_key, W_None) and high <= w_items.size:
        words, floats = w_items.words, w_items.floats
        if recalls_only(w_items, ITEMS, W_Int) and isinstance(w_item, W_Int) and words is not None:
            return natural(_among_numbers(words, w_item.value, low, high, after))
        if recalls_only(w_items, ITEMS, W_Float) and isinstance(w_item, W_Float):
            if floats is not None:
                return natural(_among_numbers(floats, w_item.value, low, high, after))
    return natural(_among_any(w_items, w_item, low, high, w_key, after))


@inline
def _bound(w_bound: W_Root) -> int:
    if not isinstance(w_bound, W_Int) and not numbers.has_index(w_bound):
        given = errors.type_name(w_bound)
        raise errors.type_error(f"argument should be integer or None, not '{given}'")
    return numbers.to_count(w_bound)


@inline
def _insert(
    w_items: W_Root, w_item: W_Root, low: int, w_high: W_Root, w_key: W_Root, after: bool
) -> None:
    w_rank = w_item if isinstance(w_key, W_None) else space.call1(w_key, w_item)
    index = _position(w_items, w_rank, low, w_high, w_key, after)
    if isinstance(w_items, W_List):
        list_methods.insert(w_items, index, w_item)
    else:
        space.call2(attributes.get_attribute(w_items, _INSERT), new_int(index), w_item)


@MODULE.function()
@inline
def bisect_left(
    w_a: W_Root, w_x: W_Root, lo: int = 0, w_hi: W_Root = w_None, *, w_key: W_Root = w_None
) -> int:
    return _position(w_a, w_x, lo, w_hi, w_key, False)


@MODULE.function()
@inline
def bisect_right(
    w_a: W_Root, w_x: W_Root, lo: int = 0, w_hi: W_Root = w_None, *, w_key: W_Root = w_None
) -> int:
    return _position(w_a, w_x, lo, w_hi, w_key, True)


@MODULE.function()
@inline
def insort_left(
    w_a: W_Root, w_x: W_Root, lo: int = 0, w_hi: W_Root = w_None, *, w_key: W_Root = w_None
) -> None:
    _insert(w_a, w_x, lo, w_hi, w_key, False)


@MODULE.function()
@inline
def insort_right(
    w_a: W_Root, w_x: W_Root, lo: int = 0, w_hi: W_Root = w_None, *, w_key: W_Root = w_None
) -> None:
    _insert(w_a, w_x, lo, w_hi, w_key, True)
