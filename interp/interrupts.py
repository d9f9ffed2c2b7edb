"""What the VM's alarm means: Ctrl-C, or a heap that is nearly full."""

from __future__ import annotations

from interp import memory
from interp.objects import errors
from interp.objects.base import OperationError
from translator.restricted import process
from translator.restricted.hints import inline, rare

# The longest that a wait for time or input goes without looking at the alarm.
NAP_MS = 20


@inline
def poll() -> None:
    if process.alarm_is_raised():
        rare()
        _attend()


def _attend() -> None:
    if process.take_interrupt():
        raise OperationError(errors.KEYBOARD_INTERRUPT, None, None)
    if not memory.has_room(0):
        raise errors.memory_error()
    process.rearm_heap_alarm()
