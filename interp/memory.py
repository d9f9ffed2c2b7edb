"""Raises MemoryError before the VM runs out, since its own error cannot be caught at every call.

A large allocation asks first. For many small ones, the VM raises an alarm that loops poll.
"""

from __future__ import annotations

from translator.restricted import process
from translator.restricted.arrays import MAX_ARRAY_LENGTH
from translator.restricted.hints import out_of_line, pure

_LARGE = 1 << 18
# The share of the heap that live objects may fill. It is below the one that raises the alarm.
_USABLE_PERCENT = 75


@pure
def require(count: int, item_bytes: int) -> None:
    """To be called before allocating an array or a string of that many items."""
    if count >= _LARGE:
        _require(count, item_bytes)


@out_of_line
def _require(count: int, item_bytes: int) -> None:
    from interp.objects import errors

    if count > MAX_ARRAY_LENGTH or not has_room(count * item_bytes):
        raise errors.memory_error()


def has_room(size: int) -> bool:
    most = process.heap_limit() // 100 * _USABLE_PERCENT - size
    if most >= 0 and process.heap_used() > most:
        process.collect_garbage()
    return most >= 0 and process.heap_used() <= most
