"""What an engine knows of its files.

Nothing tells when a file object has been dropped, which is when CPython flushes and closes it.
So output that waits in a buffer is written before anything could miss it, and a descriptor is
closed once the VM has collected its owner.
"""

from __future__ import annotations

from errno import EBADF, ESPIPE

from interp.engine import Engine
from interp.modules.filesystem.failures import os_error
from interp.objects.base import OperationError, W_Root
from interp.waiting import Waiters
from translator.restricted.arrays import Bytes
from translator.restricted.context import current
from translator.restricted.host import Weak


class OpenFile:
    """What one or more descriptors stand for."""

    users: int = 1
    is_blocking: bool = True

    def read(self, count: int) -> str:
        raise os_error(EBADF)

    def write(self, data: Bytes, count: int) -> None:
        raise os_error(EBADF)

    def write_some(self, data: Bytes, count: int) -> int:
        """Less than all only if it does not block."""
        self.write(data, count)
        return count

    def position(self) -> int:
        """-1 if it has none."""
        return -1

    def seek(self, offset: int, whence: int) -> int:
        raise os_error(ESPIPE)

    def close(self) -> None:
        pass


class Descriptor:
    file: OpenFile
    owner: Weak | None

    def __init__(self, file: OpenFile) -> None:
        self.file = file
        self.owner = None


class Backlog:
    """A buffer that may hold output."""

    def give_up_output(self) -> None:
        """Write it out. The buffer has been struck off its list."""
        raise AssertionError

    def flush_into(self, w_file: W_Root) -> None:
        """Write it out, if it is for that file."""
        raise AssertionError


class Files:
    descriptors: list[Descriptor | None]
    open_count: int = 0
    # How many may be open before those of dropped files are looked for.
    sweep_count: int = 256
    # None while it is the one that the process started in.
    folder: str | None = None
    disk_backlogs: list[Backlog]
    other_backlogs: list[Backlog]
    pipe_watchers: Waiters | None = None
    # Negative while it is the process's own, which neither VM can change.
    umask: int

    def __init__(self) -> None:
        self.descriptors = []
        self.umask = -1
        self.disk_backlogs = []
        self.other_backlogs = []


def settle_disk() -> None:
    """Write what waits for files on disk. A buffer that fails tries again when it is flushed."""
    state = current(Engine).files
    if len(state.disk_backlogs) > 0:
        backlogs, state.disk_backlogs = state.disk_backlogs, []
        for backlog in backlogs:
            try:
                backlog.give_up_output()
            except OperationError:
                state.other_backlogs.append(backlog)
