"""Tuples as the keys of dicts and sets, where finding them runs no other code."""

from __future__ import annotations

from interp.objects.base import W_Root
from interp.objects.ints import W_Int, hash_word
from interp.objects.strings import W_Str
from interp.objects.tuples import PRIME_5, W_Tuple, finished_hash, with_lane
from translator.restricted.arrays import Array
from translator.restricted.hints import inline, is_single, is_virtual, predicted, pure

_LONGEST_NEW_KEY = 4


@predicted
@inline
def seems_plain(w_key: W_Root) -> bool:
    """Whether this is predicted to be a tuple of ints, strings and tuples of those."""
    return False


@pure
def plain_hash(w_key: W_Root) -> int:
    """0 unless it is such a tuple, or a deeper one that has been hashed."""
    if not isinstance(w_key, W_Tuple):
        return 0
    return w_key.cached_hash if w_key.cached_hash != 0 else _new_plain_hash(w_key, True)


def _new_plain_hash(w_key: W_Tuple, may_nest: bool) -> int:
    total = PRIME_5
    for w_item in w_key.items:
        if isinstance(w_item, W_Int):
            lane = hash_word(w_item.value)
        elif isinstance(w_item, W_Str):
            lane = w_item.to_hash()
        elif isinstance(w_item, W_Tuple):
            lane = w_item.cached_hash
            if lane == 0 and (not may_nest or (lane := _new_plain_hash(w_item, False)) == 0):
                return 0
        else:
            return 0
        total = with_lane(total, lane)
    w_key.cached_hash = finished_hash(total, len(w_key.items))
    return w_key.cached_hash


def are_equal(w_a: W_Root, w_b: W_Root) -> bool:
    """Of two objects, one of which has a `plain_hash`. If the other has none, False is unsure."""
    if not isinstance(w_a, W_Tuple) or not isinstance(w_b, W_Tuple):
        return False
    a, b = w_a.items, w_b.items
    if len(a) != len(b):
        return False
    for index, w_item in enumerate(b):
        if isinstance(w_item, W_Int):
            if not _has_word(a, index, w_item.value):
                return False
        elif not _has_item(a, index, w_item) and not _are_equal_nested(a[index], w_item):
            return False
    return True


def _are_equal_nested(w_a: W_Root, w_b: W_Root) -> bool:
    from interp.engine import enter_nested, leave_nested

    enter_nested()
    try:
        return are_equal(w_a, w_b)
    finally:
        leave_nested()


@inline
def is_new_key(w_key: W_Root) -> bool:
    """Whether compiled code has a short tuple of ints, strings and tuples that it has not
    allocated, and need not in order to look for it."""
    if not is_virtual(w_key) or not isinstance(w_key, W_Tuple) or not is_virtual(w_key.items):
        return False
    for w_item in w_key.items:
        if is_virtual(w_item) or not is_single(w_item):
            return False
        if not (
            isinstance(w_item, W_Int) or isinstance(w_item, W_Str) or isinstance(w_item, W_Tuple)
        ):
            return False
    return len(w_key.items) <= _LONGEST_NEW_KEY


@inline
def hash_of_new_key(w_key: W_Root) -> int:
    """0 if it takes `to_hash` to tell."""
    assert isinstance(w_key, W_Tuple)
    total, is_sure = PRIME_5, True
    for w_item in w_key.items:
        if isinstance(w_item, W_Tuple):
            lane = w_item.cached_hash
            is_sure &= lane != 0
        else:
            lane = w_item.to_hash()
        total = with_lane(total, lane)
    return finished_hash(total, len(w_key.items)) & -int(is_sure)


@inline
def is_surely_key(w_stored: W_Root | None, w_key: W_Root) -> bool:
    assert isinstance(w_key, W_Tuple)
    items = _items_if_as_long(w_stored, len(w_key.items))
    if items is None:
        return False
    is_same = True
    for index, w_item in enumerate(w_key.items):
        if isinstance(w_item, W_Int):
            is_same &= _has_word(items, index, w_item.value)
        else:
            is_same &= _has_item(items, index, w_item)
    return is_same


@pure
def _items_if_as_long(w_stored: W_Root | None, length: int) -> Array[W_Root] | None:
    return (
        w_stored.items if isinstance(w_stored, W_Tuple) and len(w_stored.items) == length else None
    )


@pure
def _has_word(items: Array[W_Root], index: int, value: int) -> bool:
    w_own = items[index]
    return isinstance(w_own, W_Int) and w_own.value == value


@pure
def _has_item(items: Array[W_Root], index: int, w_item: W_Root) -> bool:
    w_own = items[index]
    if w_own is w_item:
        return True
    return isinstance(w_own, W_Str) and isinstance(w_item, W_Str) and w_own.text == w_item.text
