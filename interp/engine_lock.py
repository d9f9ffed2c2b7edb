"""The lock that lets one thread at a time run an engine's code. Threads get it in order."""

from __future__ import annotations

from typing import Final

from translator.restricted import host, process
from translator.restricted.host import Handle
from translator.restricted.threads import (
    LONGEST_WAIT_MS,
    semaphore_acquire,
    semaphore_new,
    semaphore_release,
)

NS_PER_MS = 1_000_000


class EngineLock:
    """It starts out held by the thread that makes it."""

    guard: Final[Handle]  # of the other fields
    is_held: bool = True
    held_since: int
    queue: Final[list[Handle]]

    def __init__(self) -> None:
        self.guard = semaphore_new(1)
        self.held_since = host.monotonic_ns()
        self.queue = []

    def acquire(self, ticket: Handle, interval_ns: int) -> None:
        """`ticket` is a semaphore of the calling thread's own. While the holder has had the lock
        for more than the interval, the alarm is raised again and again."""
        self._enter()
        was_held, self.is_held = self.is_held, True
        if was_held:
            self.queue.append(ticket)
        else:
            self.held_since = host.monotonic_ns()
        self._leave()
        patience = min(interval_ns // NS_PER_MS + 1, LONGEST_WAIT_MS)
        while was_held and not semaphore_acquire(ticket, patience):
            if self.is_overdue(interval_ns):
                process.raise_alarm()

    def release(self) -> None:
        self._enter()
        self.is_held = len(self.queue) > 0
        if self.is_held:
            self.held_since = host.monotonic_ns()
            semaphore_release(self.queue.pop(0))
        self._leave()

    def is_overdue(self, interval_ns: int) -> bool:
        self._enter()
        is_overdue = len(self.queue) > 0 and host.monotonic_ns() - self.held_since >= interval_ns
        self._leave()
        return is_overdue

    def _enter(self) -> None:
        while not semaphore_acquire(self.guard, LONGEST_WAIT_MS):
            pass

    def _leave(self) -> None:
        semaphore_release(self.guard)
