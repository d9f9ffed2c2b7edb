"""The buffer in which output waits for a raw file. Data is a string with a unit for each byte."""

from __future__ import annotations

from typing import Final

from interp.engine import Engine
from interp.modules.filesystem.descriptors import DiskFile
from interp.modules.filesystem.state import Backlog
from interp.modules.io import base
from interp.modules.io.raw import W_FileIO
from interp.objects import errors, space
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import new_byte_string
from interp.objects.memory_views import new_view
from interp.objects.singletons import w_None
from interp.waiting import Exclusion
from translator.restricted import binary
from translator.restricted.arrays import Bytes, copy_items, new_bytes
from translator.restricted.context import current

_NOTHING = new_bytes(0)


class Output(Backlog):
    w_raw: Final[W_Root]
    capacity: Final[int]
    array: Bytes
    count: int = 0
    # The capacity while the engine lists this buffer and its file is ready to be written, else -1.
    limit: int = -1
    is_listed: bool = False
    exclusion: Final[Exclusion]

    def __init__(self, w_raw: W_Root, capacity: int) -> None:
        self.w_raw = w_raw
        self.capacity = capacity
        self.array = _NOTHING
        self.exclusion = Exclusion()

    def add_if_below(self, text: str, bound: int) -> bool:
        """The quick way, if there is room and each unit is a byte below the bound."""
        array, count = self.array, self.count
        if len(text) > self.limit - count:
            return False
        for offset in range(len(text)):
            unit = ord(text[offset])
            if unit >= bound:
                return False
            array[count + offset] = unit
        self.count = count + len(text)
        return True

    def add(self, data: str) -> None:
        self._enlist()
        if len(data) <= self.capacity - self.count:
            self.add_if_below(data, 256)
            return
        self.exclusion.enter()
        try:
            self._add_much(data)
        finally:
            self.exclusion.leave()

    def _add_much(self, data: str) -> None:
        done, is_blocked = 0, not self._drain()
        while not is_blocked and len(data) - done > self.capacity - self.count:
            if self.count > 0:
                is_blocked = not self._drain()
            elif (sent := self._send(binary.data_to_bytes(data[done:]), len(data) - done)) < 0:
                is_blocked = True
            else:
                done += sent
        self._enlist()
        end = min(len(data), done + self.capacity - self.count)
        self.add_if_below(data[done:end], 256)
        if end < len(data):
            raise base.would_block(end)

    def _enlist(self) -> None:
        if self.array is _NOTHING:
            self.array = new_bytes(self.capacity)
        if not self.is_listed:
            w_raw, known = self.w_raw, current(Engine).files
            is_on_disk = isinstance(w_raw, W_FileIO) and isinstance(w_raw.file(), DiskFile)
            (known.disk_backlogs if is_on_disk else known.other_backlogs).append(self)
            self.is_listed = True
        self.limit = self.capacity

    def flush(self) -> None:
        if self.count > 0:
            self.exclusion.enter()
            try:
                if not self._drain():
                    raise base.would_block(0)
            finally:
                self.exclusion.leave()

    def _drain(self) -> bool:
        """False if the raw file would block. Other threads may add to the buffer meanwhile."""
        while self.count > 0:
            try:
                sent = min(self._send(self.array, self.count), self.count)
            except OperationError as error:
                # A disk may have room later, but a broken pipe stays so.
                if error.matches(errors.BROKEN_PIPE_ERROR) and isinstance(self.w_raw, W_FileIO):
                    self.count = 0
                raise
            if sent < 0:
                return False
            self.count -= sent
            copy_items(self.array, sent, self.array, 0, self.count)
        return True

    def _send(self, data: Bytes, count: int) -> int:
        """How much the raw file took, or -1 if it would block."""
        w_raw = self.w_raw
        if isinstance(w_raw, W_FileIO) and w_raw.blocks():
            return w_raw.file_to_write().write_some(data, count)
        w_data = new_byte_string(binary.bytes_to_data(data, 0, count))
        w_sent = base.send1(w_raw, base.WRITE, new_view(w_data))
        if w_sent is w_None:
            return -1
        sent = space.to_word(w_sent)
        if not 0 <= sent <= count:
            raise errors.error(
                errors.OS_ERROR,
                f"raw write() returned invalid length {sent} "
                f"(should have been between 0 and {count})",
            )
        return sent

    def give_up_output(self) -> None:
        self.is_listed, self.limit = False, -1
        self.flush()

    def flush_into(self, w_file: W_Root) -> None:
        if self.w_raw is w_file:
            self.flush()

    def abandon(self) -> None:
        self.count, self.limit, self.array = 0, -1, _NOTHING
        if self.is_listed:
            known = current(Engine).files
            self.is_listed = False
            self._leave(known.disk_backlogs)
            self._leave(known.other_backlogs)

    def _leave(self, backlogs: list[Backlog]) -> None:
        for index in range(len(backlogs) - 1, -1, -1):
            if backlogs[index] is self:
                del backlogs[index]
                return
