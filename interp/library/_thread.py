"""Locks and thread identity, for a program that has one thread."""

import time
from typing import Any, NoReturn

error = RuntimeError
TIMEOUT_MAX = 9223372036.0
_MAIN_THREAD = 1


def get_ident() -> int:
    return _MAIN_THREAD


get_native_id = get_ident


def _set_sentinel() -> "lock":
    return lock()


def _count() -> int:
    return 0


def stack_size(size: int = 0, /) -> int:
    return 0


def start_new_thread(function: Any, args: Any, kwargs: Any = None, /) -> NoReturn:
    raise NotImplementedError("Twinpath does not support threads yet")


class lock:  # noqa: N801
    __slots__ = ("__weakref__", "_count")

    def __init__(self) -> None:
        self._count = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not self._count:
            self._count = 1
            return True
        # No other thread could release it.
        if blocking:
            time.sleep(TIMEOUT_MAX if timeout < 0 else timeout)
        return False

    def release(self) -> None:
        if not self._count:
            raise RuntimeError("release unlocked lock")
        self._count = 0

    def locked(self) -> bool:
        return self._count > 0

    __enter__ = acquire

    def __exit__(self, *details: object) -> None:
        self.release()


class RLock:
    __slots__ = ("__weakref__", "_count")

    def __init__(self) -> None:
        self._count = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        self._count += 1
        return True

    def release(self) -> None:
        if not self._count:
            raise RuntimeError("cannot release un-acquired lock")
        self._count -= 1

    def _is_owned(self) -> bool:
        return self._count > 0

    def _recursion_count(self) -> int:
        return self._count

    def _release_save(self) -> int:
        count, self._count = self._count, 0
        return count

    def _acquire_restore(self, count: int) -> None:
        self._count = count

    __enter__ = acquire

    def __exit__(self, *details: object) -> None:
        self.release()


class _local:  # noqa: N801
    """The one thread sees all of its attributes."""


LockType = allocate_lock = lock
