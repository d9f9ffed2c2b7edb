"""The `_heapq` module. It compares what CPython's compares, in the same order."""

from __future__ import annotations

from typing import TypeVar

from interp.modules.registry import BuiltinModule
from interp.objects import errors, sorting, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.floats import W_Float
from interp.objects.ints import W_Int
from interp.objects.lists import ITEMS, W_List
from interp.objects.tuples import W_Tuple, unknown_word
from translator.restricted.arrays import Array
from translator.restricted.hints import contained, inline, recalls_only, sketching

N = TypeVar("N", int, float)

MODULE = BuiltinModule("_heapq", home=__name__)
_NO_RANK = float("nan")


@contained
def _raise_number(items: Array[N], top: int, at: int) -> None:
    item = items[at]
    while at > top:
        parent = (at - 1) >> 1
        if not item < items[parent]:
            break
        items[at] = items[parent]
        at = parent
    items[at] = item


@contained
def _sink_number(items: Array[N], top: int, size: int) -> None:
    """Move the item all the way down and then back up, which takes fewer comparisons."""
    item, at = items[top], top
    while (child := 2 * at + 1) < size:
        if child + 1 < size:
            child += int(not items[child] < items[child + 1])
        items[at] = items[child]
        at = child
    items[at] = item
    _raise_number(items, top, at)


def _rank(w_item: W_Root) -> float:
    """The commonest entry is a tuple that starts with a number. Ranks that differ decide as the
    entries would, since rounding keeps order. Any other entry has a NaN."""
    if isinstance(w_item, W_Tuple) and len(w_item.items) != 0:
        w_first = w_item.items[0]
        if isinstance(w_first, W_Float):
            return w_first.value
        if isinstance(w_first, W_Int):
            return float(w_first.value)
    return _NO_RANK


def _precedes(w_heap: W_List, w_a: W_Root, w_b: W_Root, is_max: bool) -> bool:
    size, items = w_heap.size, w_heap.objects
    result = sorting.is_less(w_b, w_a) if is_max else sorting.is_less(w_a, w_b)
    if w_heap.size != size or w_heap.objects is not items:
        raise errors.runtime_error("list changed size during iteration")
    return result


def _raise_object(w_heap: W_List, top: int, at: int, is_max: bool) -> None:
    items = w_heap.box_items()
    w_item = items[at]
    rank = _NO_RANK if is_max else _rank(w_item)
    while at > top:
        parent = (at - 1) >> 1
        other = _rank(items[parent])
        if not rank < other:
            items[at] = w_item  # the comparison may fail, or look at the heap
            if rank > other or not _precedes(w_heap, w_item, items[parent], is_max):
                return
        items[at] = items[parent]
        at = parent
    items[at] = w_item


def _sink_object(w_heap: W_List, top: int, is_max: bool) -> None:
    items, size, at = w_heap.box_items(), w_heap.size, top
    w_item = items[top]
    while (child := 2 * at + 1) < size:
        if child + 1 < size:
            left, right = _rank(items[child]), _rank(items[child + 1])
            if abs(left - right) > 0.0 and not is_max:
                child += int(right < left)
            else:
                items[at] = w_item
                child += int(not _precedes(w_heap, items[child], items[child + 1], is_max))
        items[at] = items[child]
        at = child
    items[at] = w_item
    _raise_object(w_heap, top, at, is_max)


@inline
def _sketch_comparison(w_heap: W_List) -> None:
    if sketching() and not recalls_only(w_heap, ITEMS, W_Tuple):
        w_item = w_heap.item(unknown_word())
        space.truth(space.compare(ops.LT, w_item, w_item))


@inline
def _raise_last(w_heap: W_List) -> None:
    _sketch_comparison(w_heap)
    words, floats = w_heap.words, w_heap.floats
    if recalls_only(w_heap, ITEMS, W_Int) and words is not None:
        _raise_number(words, 0, w_heap.size - 1)
    elif recalls_only(w_heap, ITEMS, W_Float) and floats is not None:
        _raise_number(floats, 0, w_heap.size - 1)
    else:
        _raise_any(w_heap)


def _raise_any(w_heap: W_List) -> None:
    if w_heap.words is not None:
        _raise_number(w_heap.words, 0, w_heap.size - 1)
    elif w_heap.floats is not None:
        _raise_number(w_heap.floats, 0, w_heap.size - 1)
    else:
        _raise_object(w_heap, 0, w_heap.size - 1, False)


@inline
def _sink_first(w_heap: W_List) -> None:
    _sketch_comparison(w_heap)
    words, floats = w_heap.words, w_heap.floats
    if recalls_only(w_heap, ITEMS, W_Int) and words is not None:
        _sink_number(words, 0, w_heap.size)
    elif recalls_only(w_heap, ITEMS, W_Float) and floats is not None:
        _sink_number(floats, 0, w_heap.size)
    else:
        _sink_any(w_heap, 0)


def _sink_any(w_heap: W_List, top: int) -> None:
    if w_heap.words is not None:
        _sink_number(w_heap.words, top, w_heap.size)
    elif w_heap.floats is not None:
        _sink_number(w_heap.floats, top, w_heap.size)
    else:
        _sink_object(w_heap, top, False)


@inline
def _first(w_heap: W_List) -> W_Root:
    if w_heap.size == 0:
        raise errors.index_error("index out of range")
    return w_heap.item(0)


@MODULE.function()
@inline
def heappush(w_heap: W_List, w_item: W_Root, /) -> None:
    w_heap.append(w_item)
    _raise_last(w_heap)


@MODULE.function()
@inline
def heappop(w_heap: W_List, /) -> W_Root:
    w_first = _first(w_heap)
    _sketch_comparison(w_heap)
    words, floats = w_heap.words, w_heap.floats
    if recalls_only(w_heap, ITEMS, W_Int) and words is not None:
        _drop_number(w_heap, words)
    elif recalls_only(w_heap, ITEMS, W_Float) and floats is not None:
        _drop_number(w_heap, floats)
    else:
        _drop_any(w_heap)
    return w_first


@contained
def _drop_number(w_heap: W_List, items: Array[N]) -> None:
    size = w_heap.size = w_heap.size - 1
    items[0] = items[size]
    _sink_number(items, 0, size)


def _drop_any(w_heap: W_List) -> None:
    last = w_heap.size - 1
    w_heap.store(0, w_heap.load(last))
    w_heap.remove_at(last)
    if last > 0:
        _sink_any(w_heap, 0)


@MODULE.function()
@inline
def heapreplace(w_heap: W_List, w_item: W_Root, /) -> W_Root:
    w_first = _first(w_heap)
    w_heap.set_item(0, w_item)
    _sink_first(w_heap)
    return w_first


@MODULE.function()
@inline
def heappushpop(w_heap: W_List, w_item: W_Root, /) -> W_Root:
    if w_heap.size != 0 and space.truth(space.compare(ops.LT, w_heap.item(0), w_item)):
        return heapreplace(w_heap, w_item)
    return w_item


@MODULE.function()
@inline
def heapify(w_heap: W_List, /) -> None:
    _sketch_comparison(w_heap)
    _heapify(w_heap)


def _heapify(w_heap: W_List) -> None:
    for top in range((w_heap.size >> 1) - 1, -1, -1):
        _sink_any(w_heap, top)


@MODULE.function()
def _heapify_max(w_heap: W_List, /) -> None:
    for top in range((w_heap.size >> 1) - 1, -1, -1):
        _sink_object(w_heap, top, True)


@MODULE.function()
@inline
def _heapreplace_max(w_heap: W_List, w_item: W_Root, /) -> W_Root:
    w_first = _first(w_heap)
    w_heap.set_item(0, w_item)
    _sink_object(w_heap, 0, True)
    return w_first


@MODULE.function()
@inline
def _heappop_max(w_heap: W_List, /) -> W_Root:
    w_first, last = _first(w_heap), w_heap.size - 1
    w_heap.store(0, w_heap.load(last))
    w_heap.remove_at(last)
    if last > 0:
        _sink_object(w_heap, 0, True)
    return w_first
