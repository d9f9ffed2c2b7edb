"""Constant frozensets, such as the one behind `{1, 2, 3}`."""

from __future__ import annotations

import ctypes
from collections.abc import Callable

from interp.objects.base import W_Root
from interp.objects.set_table import MIN_SLOTS, free_slot
from interp.objects.sets import W_FrozenSet
from translator.restricted.arrays import new_array, nullable_array


def prebuilt_frozenset(
    value: frozenset[object], convert: Callable[[object], W_Root]
) -> W_FrozenSet:
    is_numeric = all(map(_is_numeric, value))
    slots = _host_slots(value)
    w_set = W_FrozenSet()
    w_set.keys = nullable_array(W_Root, max(len(slots), MIN_SLOTS))
    w_set.hashes = new_array(int, len(w_set.keys))
    w_set.size = w_set.filled = len(value)
    slot_of = {address: slot for slot, address in enumerate(slots)}
    # The host's order of other things changes from run to run, and the output must not.
    for item in sorted(value, key=repr):
        w_item = convert(item)
        hash_ = w_item.to_hash()
        slot = slot_of[id(item)] if is_numeric else free_slot(w_set.keys, hash_)
        w_set.keys[slot], w_set.hashes[slot] = w_item, hash_
    return w_set


def _is_numeric(item: object) -> bool:
    if isinstance(item, tuple):
        return all(map(_is_numeric, item))
    return isinstance(item, int | float | complex) and item == item


class _HostSet(ctypes.Structure):
    _fields_ = (
        ("header", ctypes.c_byte * object.__basicsize__),
        ("filled", ctypes.c_ssize_t),
        ("size", ctypes.c_ssize_t),
        ("mask", ctypes.c_ssize_t),
        ("table", ctypes.POINTER(ctypes.c_size_t)),
    )


def _host_slots(value: frozenset[object]) -> list[int]:
    """The address of the key in each slot of the host's table. Where colliding keys lie depends on
    the order in which the compiler added them, which nothing else reveals."""
    host = _HostSet.from_address(id(value))
    return [host.table[2 * slot] for slot in range(host.mask + 1)]
