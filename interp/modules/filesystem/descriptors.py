"""File descriptors: the standard streams, files on disk, and the table that numbers them."""

from __future__ import annotations

from errno import EBADF, EEXIST, EINVAL, EISDIR, EMFILE, ENOTDIR, EPIPE, EROFS, ESPIPE
from os import O_ACCMODE, O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_TRUNC, O_WRONLY
from typing import Final

from interp import finalization, interrupts, memory, threads
from interp.engine import Engine
from interp.modules.filesystem import carried, paths, state
from interp.modules.filesystem.failures import last_number, os_error
from interp.modules.filesystem.paths import Path
from interp.modules.filesystem.state import Descriptor, OpenFile
from interp.objects.base import OperationError, W_Root
from interp.waiting import Exclusion
from translator.restricted import binary, files, host, process
from translator.restricted.arrays import Bytes, new_bytes
from translator.restricted.context import current
from translator.restricted.words import wrap_add

INPUT, OUTPUT, ERROR = range(3)
FROM_START, FROM_HERE, FROM_END = range(3)
_INPUT_CAPACITY = 8192
_LONGEST_READ = 1 << 24
_MOST_DESCRIPTORS = 1 << 20


class StandardInput(OpenFile):
    array: Bytes | None = None
    unread: str = ""
    exclusion: Final[Exclusion]

    def __init__(self) -> None:
        self.exclusion = Exclusion()

    def read(self, count: int) -> str:
        self.exclusion.enter()
        try:
            while self.unread == "" and count > 0 and not self._fill():
                interrupts.attend()
        finally:
            self.exclusion.leave()
        data = self.unread[: min(count, len(self.unread))]
        self.unread = self.unread[len(data) :]
        return data

    def _fill(self) -> bool:
        """False if nothing has come yet."""
        array = self.array
        if array is None:
            array = self.array = new_bytes(_INPUT_CAPACITY)
        strand = threads.step_aside()
        count = process.read_input(array, interrupts.NAP_MS)
        threads.come_back(strand)
        self.unread = binary.bytes_to_data(array, 0, max(count, 0))
        return count >= 0


class StandardOutput(OpenFile):
    number: Final[int]

    def __init__(self, number: int) -> None:
        self.number = number

    def write(self, data: Bytes, count: int) -> None:
        if not host.write_stream(self.number, data, count):
            raise os_error(EPIPE)


class DiskFile(OpenFile):
    handle: Final[int]
    path: Final[Path]
    flags: Final[int]
    reopenings: int = 0  # of its path, while it is open

    def __init__(self, handle: int, path: Path, flags: int) -> None:
        self.handle = handle
        self.path = path
        self.flags = flags

    def read(self, count: int) -> str:
        if self.flags & O_ACCMODE == O_WRONLY:
            raise os_error(EBADF)
        state.settle_disk()
        memory.require(min(count, _LONGEST_READ), 2)
        array = new_bytes(min(count, _LONGEST_READ))
        return binary.bytes_to_data(
            array, 0, _checked(files.file_read(self.handle, array, len(array)))
        )

    def write(self, data: Bytes, count: int) -> None:
        if self.flags & O_ACCMODE == O_RDONLY:
            raise os_error(EBADF)
        if self.flags & O_APPEND != 0 and self.position() >= 0:
            files.file_seek(self.handle, self.size())
        done = 0
        while done < count:
            done += _checked(files.file_write(self.handle, data, done, count - done))

    def position(self) -> int:
        return files.file_position(self.handle)

    def size(self) -> int:
        return _checked(files.file_size(self.handle))

    def seek(self, offset: int, whence: int) -> int:
        position = self.position()
        if position < 0:
            raise os_error(ESPIPE)
        if whence == FROM_END:
            state.settle_disk()
        start = 0 if whence == FROM_START else position if whence == FROM_HERE else self.size()
        target = wrap_add(start, offset)
        if target < 0 or not FROM_START <= whence <= FROM_END:
            raise os_error(EINVAL)
        if target != position:
            _check(files.file_seek(self.handle, target))
        return target

    def truncate(self, size: int) -> None:
        if size < 0 or self.flags & O_ACCMODE == O_RDONLY:
            raise os_error(EINVAL)
        position = self.position()
        if size <= self.size():
            _check(files.file_shorten(self.handle, size))
        elif self.flags & O_APPEND != 0:
            while (missing := min(size - self.size(), _INPUT_CAPACITY)) > 0:
                self.write(new_bytes(missing), missing)
        else:
            self.seek(size - 1, FROM_START)
            self.write(new_bytes(1), 1)
        self.seek(position, FROM_START)

    def sync(self) -> None:
        _check(files.file_sync(self.handle))

    def close(self) -> None:
        _check(files.file_close(self.handle))


def _check(succeeded: bool) -> None:
    if not succeeded:
        raise os_error(last_number())


def _checked(result: int) -> int:
    _check(result >= 0)
    return result


def _host_options(flags: int) -> int:
    access = flags & O_ACCMODE
    options = files.READ if access == O_RDONLY else files.WRITE
    if access == O_WRONLY and flags & (O_APPEND | O_TRUNC) == O_APPEND:
        options |= files.APPEND
    elif access != O_RDONLY and access != O_WRONLY:
        options |= files.READ
    if flags & O_CREAT != 0:
        options |= files.WRITE | files.CREATE | (files.EXCLUSIVE if flags & O_EXCL != 0 else 0)
    return options | (files.WRITE | files.TRUNCATE if flags & O_TRUNC != 0 else 0)


def open_path(path: Path, flags: int, permissions: int) -> int:
    known = current(Engine).files
    if known.open_count >= known.sweep_count:
        _close_dropped(False)
    _finalize_writers(path)
    options = _host_options(flags)
    if options & files.CREATE == 0 or permissions == 0o666:
        permissions = files.USUAL_PERMISSIONS
    if path.must_be_folder and not paths.is_folder(path.find_status(True)):
        raise path.error(EISDIR if flags & O_CREAT != 0 else ENOTDIR)
    if carried.is_inside(path.absolute):
        content = carried.content(path.absolute)
        if content is None or options != files.READ:
            raise path.error(EISDIR if content is None else EROFS)
        return add(carried.CarriedFile(content))
    handle = files.file_open(path.absolute, options, permissions)
    if handle < 0 and last_number() == EMFILE:
        _close_dropped(True)
        handle = files.file_open(path.absolute, options, permissions)
    if handle < 0:
        number = path.last_number()
        is_folder = number != EEXIST and paths.is_folder(path.find_status(True))
        raise path.error(EISDIR if is_folder else number)
    return add(DiskFile(handle, path, flags))


def _finalize_writers(path: Path) -> None:
    """An object that was writing there may have been dropped, and its `__del__` have more to write.
    For one that turns out to be alive, the VM is asked to collect less and less often."""
    engine, is_due = current(Engine), False
    if engine.finalizers is None or not engine.finalizers.has_guarded_instances:
        return
    for descriptor in engine.files.descriptors:
        if descriptor is not None and isinstance(file := descriptor.file, DiskFile):
            if file.flags & O_ACCMODE != O_RDONLY and file.path.absolute == path.absolute:
                file.reopenings += 1
                is_due |= file.reopenings & (file.reopenings - 1) == 0
    if is_due:
        _close_dropped(True)
        state.settle_disk()


def _close_dropped(is_urgent: bool) -> None:
    """The VM is asked to collect only if it has not found enough by itself."""
    known = current(Engine).files
    for collects in (False, True):
        if collects and (is_urgent or 2 * known.open_count > known.sweep_count):
            process.collect_garbage()
        # A finalizer may yet write to a file that only its object holds.
        finalization.run_due(False)
        for number, descriptor in enumerate(known.descriptors):
            if descriptor is not None and descriptor.owner is not None:
                if process.weak_get(descriptor.owner, W_Root) is None:
                    _close_quietly(number)
    known.sweep_count = max(known.sweep_count, 2 * known.open_count)


def _close_quietly(number: int) -> None:
    try:
        close(number)
    except OperationError:
        return


def add(file: OpenFile) -> int:
    """Give a file the lowest free number."""
    descriptors = current(Engine).files.descriptors
    number = 0
    while number < len(descriptors) and descriptors[number] is not None:
        number += 1
    _put(number, file)
    return number


def _put(number: int, file: OpenFile) -> None:
    known = current(Engine).files
    while len(known.descriptors) <= number:
        known.descriptors.append(None)
    known.descriptors[number] = Descriptor(file)
    known.open_count += 1


def find(number: int) -> Descriptor | None:
    descriptors = current(Engine).files.descriptors
    return descriptors[number] if 0 <= number < len(descriptors) else None


def descriptor_at(number: int) -> Descriptor:
    descriptor = find(number)
    if descriptor is None:
        raise os_error(EBADF)
    return descriptor


def file_at(number: int) -> OpenFile:
    return descriptor_at(number).file


def disk_file_at(number: int) -> DiskFile:
    file = file_at(number)
    if not isinstance(file, DiskFile):
        raise os_error(EINVAL)
    return file


def close(number: int) -> None:
    known, file = current(Engine).files, file_at(number)
    known.descriptors[number] = None
    known.open_count -= 1
    file.users -= 1
    if file.users == 0:
        file.close()


def duplicate(number: int, target: int) -> int:
    """A negative target stands for the lowest free number."""
    file = file_at(number)
    if target >= _MOST_DESCRIPTORS:
        raise os_error(EBADF)
    file.users += 1
    if target < 0:
        return add(file)
    _close_quietly(target)
    _put(target, file)
    return target


def is_terminal(number: int) -> bool:
    """The hosts tell this of standard output alone, and the other two are taken to go with it."""
    descriptor = find(number)
    return (
        descriptor is not None
        and not isinstance(descriptor.file, DiskFile)
        and host.output_is_terminal()
    )
