"""Locks. The engine's own lock guards their fields, so one that is free costs a test."""

from __future__ import annotations

from interp import interrupts
from interp.engine import Engine
from interp.modules import time
from interp.modules.registry import BuiltinModule
from interp.objects import errors, gateway, space
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import address_of
from interp.objects.floats import W_Float
from interp.objects.gateway import constructor, method
from interp.objects.ints import new_int
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from interp.waiting import Waiters
from translator.restricted import host
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.hints import inline
from translator.restricted.words import WORD_MAX

MODULE = BuiltinModule("_thread", home="interp.modules.threads")
LOCK = MODULE.new_type("_thread.lock", is_member=False)
REENTRANT_LOCK = MODULE.new_type("_thread.RLock", can_subclass=True)
MODULE.constant("LockType", LOCK)
MODULE.constant("error", errors.RUNTIME_ERROR)
MODULE.constant("TIMEOUT_MAX", W_Float(time.LONGEST_WAIT))

FOREVER = WORD_MAX
_NO_TIMEOUT_NS = -1_000_000_000


class W_AnyLock(W_Root):
    count: int = 0
    owner: int = 0  # of a re-entrant one
    waiters: Waiters | None = None

    @inline
    def seize(self, patience_ns: int) -> bool:
        if self.count != 0 and (patience_ns == 0 or not self._await(patience_ns)):
            return False
        self.count = 1
        return True

    @inline
    def free(self) -> None:
        self.count = self.owner = 0
        waiters = self.waiters
        if waiters is not None:
            waiters.wake_first()

    def _await(self, patience_ns: int) -> bool:
        start, waiters = host.monotonic_ns(), self.waiters
        if waiters is None:
            waiters = self.waiters = Waiters()
        try:
            while self.count != 0:
                remaining = interrupts.milliseconds_left(start, patience_ns)
                if remaining == 0:
                    return False
                waiters.wait(remaining)
            return True
        except OperationError:
            # This thread may have been the one that was woken for the lock.
            waiters.wake_first()
            raise
        finally:
            if not waiters.strands:
                self.waiters = None


class W_Lock(W_AnyLock):
    @inline
    def type_of(self) -> W_Type:
        return LOCK


class W_RLock(W_AnyLock):
    @inline
    def type_of(self) -> W_Type:
        return REENTRANT_LOCK


@inline
def _patience(blocking: int, w_timeout: W_Root | None) -> int:
    if w_timeout is None or (timeout := time.to_nanoseconds(w_timeout)) == _NO_TIMEOUT_NS:
        return FOREVER if blocking != 0 else 0
    if blocking == 0:
        raise errors.value_error("can't specify a timeout for a non-blocking call")
    if timeout < 0:
        raise errors.value_error("timeout value must be positive")
    return timeout


@MODULE.function("allocate")
@MODULE.function()
@inline
def allocate_lock() -> W_Lock:
    return W_Lock()


@method(LOCK, "__enter__")
@method(LOCK, "acquire_lock")
@method(LOCK)
@inline
def acquire(self: W_Lock, blocking: int = 1, w_timeout: W_Root | None = None) -> bool:
    return self.seize(_patience(blocking, w_timeout))


@method(LOCK, "release_lock")
@method(LOCK)
@inline
def release(self: W_Lock, /) -> None:
    if self.count == 0:
        raise errors.runtime_error("release unlocked lock")
    self.free()


@method(LOCK)
@inline
def __exit__(self: W_Lock, rest: Array[W_Root], /) -> None:
    release(self)


@method(LOCK, "locked_lock")
@method(LOCK)
@inline
def locked(self: W_Lock, /) -> bool:
    return self.count != 0


def _describe(w_self: W_Root, /) -> str:
    w_lock, details = w_self.plain(), ""
    assert isinstance(w_lock, W_AnyLock)
    if isinstance(w_lock, W_RLock):
        details = f"owner={w_lock.owner} count={w_lock.count} "
    state = "unlocked" if w_lock.count == 0 else "locked"
    return f"<{state} {errors.type_name(w_self)} object {details}at {address_of(w_self)}>"


def _reset(self: W_AnyLock, /) -> None:
    self.free()


for _type in (LOCK, REENTRANT_LOCK):
    gateway.add_method(_type, "__repr__", _describe)
    gateway.add_method(_type, "_at_fork_reinit", _reset)


@constructor(REENTRANT_LOCK)
@inline
def new_reentrant_lock(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_RLock()


@method(REENTRANT_LOCK)
@inline
def _is_owned(self: W_RLock, /) -> bool:
    return self.owner == current(Engine).thread_number


@method(REENTRANT_LOCK, "__enter__")
@method(REENTRANT_LOCK, "acquire")
@inline
def acquire_again(self: W_RLock, blocking: int = 1, w_timeout: W_Root | None = None) -> bool:
    patience = _patience(blocking, w_timeout)
    if _is_owned(self):
        self.count += 1
    elif self.seize(patience):
        self.owner = current(Engine).thread_number
    else:
        return False
    return True


@inline
def _require_owned(self: W_RLock) -> None:
    if not _is_owned(self):
        raise errors.runtime_error("cannot release un-acquired lock")


@method(REENTRANT_LOCK, "release")
@inline
def release_once(self: W_RLock, /) -> None:
    _require_owned(self)
    if self.count == 1:
        self.free()
    else:
        self.count -= 1


@method(REENTRANT_LOCK, "__exit__")
@inline
def exit_once(self: W_RLock, rest: Array[W_Root], /) -> None:
    release_once(self)


@method(REENTRANT_LOCK)
def _recursion_count(self: W_RLock, /) -> int:
    return self.count if _is_owned(self) else 0


@method(REENTRANT_LOCK)
def _release_save(self: W_RLock, /) -> W_Root:
    _require_owned(self)
    w_state = new_pair(new_int(self.count), new_int(self.owner))
    self.free()
    return w_state


@method(REENTRANT_LOCK)
def _acquire_restore(self: W_RLock, w_state: W_Tuple, /) -> None:
    if len(w_state.items) != 2:
        raise errors.type_error("_acquire_restore() argument 1 must be sequence of length 2")
    count, owner = space.to_word(w_state.items[0]), space.to_word(w_state.items[1])
    self.seize(FOREVER)
    self.count, self.owner = count, owner
