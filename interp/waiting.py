"""Waiting for what another thread of the engine will do."""

from __future__ import annotations

from typing import Final

from interp import interrupts
from interp.engine import Engine
from interp.objects import errors
from interp.threads import Strand
from translator.restricted.context import current
from translator.restricted.hints import contained


class Waiters:
    strands: Final[list[Strand]]

    def __init__(self) -> None:
        self.strands = []

    def wait(self, milliseconds: int) -> None:
        """It may end before it is woken."""
        threads = current(Engine).threads
        if threads is None:
            interrupts.pause(milliseconds)
            return
        strand = threads.running
        self.strands.append(strand)
        try:
            interrupts.pause(milliseconds)
        finally:
            index = 0
            while self.strands[index] is not strand:
                index += 1
            del self.strands[index]

    @contained
    def wake_first(self) -> None:
        if self.strands:
            self.strands[0].wake()

    def wake_all(self) -> None:
        for strand in self.strands:
            strand.wake()


class Exclusion:
    """Keeps other threads out of a file while it calls what may let them run."""

    holder: int = 0

    def enter(self) -> None:
        number = current(Engine).thread_number
        if self.holder == number:
            raise errors.runtime_error("reentrant call inside a file object")
        while self.holder != 0:
            interrupts.pause(1)
        self.holder = number

    def leave(self) -> None:
        self.holder = 0
