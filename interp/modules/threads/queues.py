"""The `_queue` module, which has the queue that thread pools use."""

from __future__ import annotations

from typing import Final

from interp import interrupts
from interp.modules import time
from interp.modules.collections.deques import UNBOUNDED, W_Deque
from interp.modules.registry import BuiltinModule
from interp.modules.threads.locks import FOREVER
from interp.objects import aliases, errors
from interp.objects.base import OperationError, W_Root
from interp.objects.gateway import class_method, constructor, method
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from interp.waiting import Waiters
from translator.restricted import host
from translator.restricted.arrays import Array
from translator.restricted.hints import inline

MODULE = BuiltinModule("_queue", home="interp.modules.threads")
EMPTY = MODULE.new_exception("_queue.Empty", errors.EXCEPTION)
QUEUE = MODULE.new_type("_queue.SimpleQueue", can_subclass=True)
class_method(QUEUE, "__class_getitem__")(aliases.new_alias)


class W_SimpleQueue(W_Root):
    w_items: Final[W_Deque]
    waiters: Final[Waiters]

    def __init__(self) -> None:
        self.w_items = W_Deque(UNBOUNDED)
        self.waiters = Waiters()

    @inline
    def type_of(self) -> W_Type:
        return QUEUE


def _for_subclass(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_SimpleQueue()


@constructor(QUEUE, _for_subclass)
def new_queue() -> W_SimpleQueue:
    return W_SimpleQueue()


@method(QUEUE)
def put(
    self: W_SimpleQueue, /, w_item: W_Root, block: bool = True, w_timeout: W_Root = w_None
) -> None:
    put_nowait(self, w_item)


@method(QUEUE)
def put_nowait(self: W_SimpleQueue, /, w_item: W_Root) -> None:
    self.w_items.push(w_item, False)
    self.waiters.wake_first()


@method(QUEUE)
def get(self: W_SimpleQueue, /, block: bool = True, w_timeout: W_Root = w_None) -> W_Root:
    patience = (
        0 if not block else FOREVER if w_timeout is w_None else time.to_nanoseconds(w_timeout)
    )
    if patience < 0:
        raise errors.value_error("'timeout' must be a non-negative number")
    start = host.monotonic_ns() if empty(self) else 0
    try:
        while empty(self) and (remaining := interrupts.milliseconds_left(start, patience)) > 0:
            self.waiters.wait(remaining)
        return get_nowait(self)
    finally:
        # Several items may have come before the one waiter that they all woke could run.
        if not empty(self):
            self.waiters.wake_first()


@method(QUEUE)
def get_nowait(self: W_SimpleQueue, /) -> W_Root:
    if empty(self):
        raise OperationError(EMPTY, None, None)
    return self.w_items.take_end(True)


@method(QUEUE)
@inline
def empty(self: W_SimpleQueue, /) -> bool:
    return self.w_items.size == 0


@method(QUEUE)
@inline
def qsize(self: W_SimpleQueue, /) -> int:
    return self.w_items.size
