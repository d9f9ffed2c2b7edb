"""Pipes and pairs of sockets, which live inside the engine, and waiting for them."""

from __future__ import annotations

from errno import EAGAIN, EBADF, EPIPE
from typing import Final

from interp.engine import Engine
from interp.modules.filesystem import descriptors
from interp.modules.filesystem.calls import MODULE
from interp.modules.filesystem.descriptors import StandardInput
from interp.modules.filesystem.failures import os_error
from interp.modules.filesystem.state import OpenFile
from interp.objects import errors, space
from interp.objects.base import W_Root
from interp.objects.ints import new_int
from interp.objects.lists import W_List
from interp.objects.tuples import new_pair
from interp.waiting import Waiters
from translator.restricted import binary
from translator.restricted.arrays import Bytes
from translator.restricted.context import current
from translator.restricted.threads import LONGEST_WAIT_MS

# Linux's. A write of up to the second size is never split.
_CAPACITY, _ATOMIC = 1 << 16, 1 << 12


def _watchers() -> Waiters:
    """The threads that wait for any pipe to change."""
    known = current(Engine).files
    watchers = known.pipe_watchers
    if watchers is None:
        watchers = known.pipe_watchers = Waiters()
    return watchers


class Pipe:
    data: str = ""
    is_broken: bool = False  # one of its ends is closed


class PipeEnd(OpenFile):
    incoming: Final[Pipe | None]
    outgoing: Final[Pipe | None]

    def __init__(self, incoming: Pipe | None, outgoing: Pipe | None) -> None:
        self.incoming = incoming
        self.outgoing = outgoing

    def _wait(self) -> None:
        if not self.is_blocking:
            raise os_error(EAGAIN)
        _watchers().wait(LONGEST_WAIT_MS)

    def read(self, count: int) -> str:
        pipe = self.incoming
        if pipe is None:
            raise os_error(EBADF)
        while count > 0 and pipe.data == "" and not pipe.is_broken:
            self._wait()
        count = min(count, len(pipe.data))
        data, pipe.data = pipe.data[:count], pipe.data[count:]
        _watchers().wake_all()
        return data

    def write(self, data: Bytes, count: int) -> None:
        if self.write_some(data, count) < count:
            raise os_error(EAGAIN)

    def write_some(self, data: Bytes, count: int) -> int:
        pipe, text, done = self.outgoing, binary.bytes_to_data(data, 0, count), 0
        if pipe is None:
            raise os_error(EBADF)
        while done < count:
            if pipe.is_broken:
                raise os_error(EPIPE)
            size = min(count - done, _CAPACITY - len(pipe.data))
            if size == count or (size > 0 and count > _ATOMIC):
                pipe.data += text[done : done + size]
                done += size
                _watchers().wake_all()
            elif done > 0 and not self.is_blocking:
                break
            else:
                self._wait()
        return done

    def close(self) -> None:
        if self.incoming is not None:
            self.incoming.is_broken = True
        if self.outgoing is not None:
            self.outgoing.is_broken = True
        _watchers().wake_all()


@MODULE.function()
def connected_pair(is_duplex: bool, /) -> W_Root:
    """Unless both do both, the first descriptor reads and the second writes."""
    forth, back = Pipe(), Pipe() if is_duplex else None
    first = descriptors.add(PipeEnd(forth, back))
    return new_pair(new_int(first), new_int(descriptors.add(PipeEnd(back, forth))))


@MODULE.function()
def is_ready(number: int, for_writing: bool, /) -> bool:
    file = descriptors.file_at(number)
    if isinstance(file, StandardInput):
        raise errors.unsupported("select.select on standard input")
    if not isinstance(file, PipeEnd):
        return True
    pipe = file.outgoing if for_writing else file.incoming
    if pipe is None:
        return False
    return pipe.is_broken or (
        len(pipe.data) <= _CAPACITY - _ATOMIC if for_writing else pipe.data != ""
    )


@MODULE.function()
def await_pipes(w_readers: W_List, w_writers: W_List, milliseconds: int, /) -> None:
    """It returns at once if one of those descriptors is ready."""
    for w_number in w_readers.to_array():
        if is_ready(space.to_word(w_number), False):
            return
    for w_number in w_writers.to_array():
        if is_ready(space.to_word(w_number), True):
            return
    _watchers().wait(milliseconds)


@MODULE.function()
def get_blocking(number: int, /) -> bool:
    return descriptors.file_at(number).is_blocking


@MODULE.function()
def set_blocking(number: int, is_blocking: bool, /) -> None:
    file = descriptors.file_at(number)
    if isinstance(file, StandardInput) and not is_blocking:
        raise errors.unsupported("standard input that does not block")
    file.is_blocking = is_blocking
