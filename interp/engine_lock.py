"""The lock that lets one thread at a time run an engine's code.

Whoever finds it free takes it, which keeps short calls from many threads cheap. A thread that has
waited for a whole interval asks for it, and then the holder must let another have a turn.
"""

from __future__ import annotations

from typing import Final

from translator.restricted import process
from translator.restricted.host import Handle
from translator.restricted.threads import (
    LONGEST_WAIT_MS,
    mutex_acquire,
    mutex_new,
    mutex_release,
    mutex_try,
    semaphore_acquire,
    semaphore_new,
    semaphore_release,
)

NS_PER_MS = 1_000_000
_LONGEST_HANDOVER_MS = 10


class EngineLock:
    """It starts out held by the thread that makes it."""

    mutex: Final[Handle]
    is_wanted: bool = False
    is_offered: bool = False  # a thread waits on `handover` until another has taken the lock
    handover: Final[Handle]

    def __init__(self) -> None:
        self.mutex, self.handover = mutex_new(), semaphore_new(0)
        mutex_try(self.mutex)

    def acquire(self, interval_ns: int) -> None:
        if not mutex_try(self.mutex):
            self._wait(min(interval_ns // NS_PER_MS + 1, LONGEST_WAIT_MS))
        if self.is_offered:
            self.is_offered = self.is_wanted = False
            semaphore_release(self.handover)

    def _wait(self, patience: int) -> None:
        while not mutex_acquire(self.mutex, patience):
            self.is_wanted = True
            process.raise_alarm()
        self.is_wanted = False

    def release(self) -> None:
        is_offered = self.is_offered = self.is_wanted
        mutex_release(self.mutex)
        if is_offered:
            semaphore_acquire(self.handover, _LONGEST_HANDOVER_MS)
