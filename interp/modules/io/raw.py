"""`FileIO`: a descriptor as a file object."""

from __future__ import annotations

from errno import EISDIR
from os import O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY

from interp import memory
from interp.modules.filesystem import descriptors, masks, paths
from interp.modules.filesystem.descriptors import FROM_END, FROM_HERE, DiskFile
from interp.modules.filesystem.paths import Path
from interp.modules.filesystem.state import OpenFile
from interp.modules.io import base
from interp.modules.io.base import BUFFER_SIZE, RAW_BASE, W_IO, io_type, to_limit, unsupported
from interp.objects import attributes, buffers, errors, numbers, space
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import data_of, new_byte_string
from interp.objects.gateway import constructor, getter, method, setter
from interp.objects.ints import new_int
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted import binary, process
from translator.restricted.arrays import Array
from translator.restricted.hints import inline

FILE_IO = io_type("FileIO", RAW_BASE)
_BLOCK_SIZE = 4096


class W_FileIO(W_IO):
    number: int = -1
    flags: int = O_RDONLY
    owns_descriptor: bool = True
    w_name: W_Root | None = None

    @inline
    def type_of(self) -> W_Type:
        return FILE_IO

    def can_read(self) -> bool:
        return self.flags & O_WRONLY == 0

    def can_write(self) -> bool:
        return self.flags & (O_WRONLY | O_RDWR) != 0

    def file(self) -> OpenFile:
        return descriptors.file_at(fileno(self))

    def file_to_read(self) -> OpenFile:
        file = self.file()
        if not self.can_read():
            raise unsupported("File not open for reading")
        return file

    def blocks(self) -> bool:
        return self.file().is_blocking

    def read_some(self, size: int) -> str | None:
        """None if it would have to block, and may not."""
        try:
            return self.file_to_read().read(size)
        except OperationError as error:
            if error.matches(errors.BLOCKING_IO_ERROR):
                return None
            raise

    def file_to_write(self) -> OpenFile:
        file = self.file()
        if not self.can_write():
            raise unsupported("File not open for writing")
        return file


def _flags_of(mode: str) -> int:
    flags, purposes, pluses = 0, 0, 0
    for letter in mode:
        if letter == "+":
            pluses += 1
        elif letter in "rwax":
            purposes += 1
            flags = O_TRUNC if letter == "w" else O_APPEND if letter == "a" else O_EXCL
            flags = O_RDONLY if letter == "r" else flags | O_WRONLY | O_CREAT
        elif letter != "b":
            raise errors.value_error(f"invalid mode: {mode}")
    if purposes != 1 or pluses > 1:
        raise errors.value_error(
            "Must have exactly one of create/read/write/append mode and at most one plus"
        )
    return flags if pluses == 0 else flags & ~O_WRONLY | O_RDWR


def _empty(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_FileIO()


@constructor(FILE_IO, _empty)
def new_file(
    w_file: W_Root, mode: str = "r", closefd: bool = True, w_opener: W_Root = w_None
) -> W_FileIO:
    w_raw = W_FileIO()
    __init__(w_raw, w_file, mode, closefd, w_opener)
    return w_raw


@method(FILE_IO)
def __init__(
    self: W_FileIO,
    /,
    w_file: W_Root,
    mode: str = "r",
    closefd: bool = True,
    w_opener: W_Root = w_None,
) -> None:
    flags, is_number = _flags_of(mode), numbers.has_index(w_file)
    if is_number:
        number = space.to_word(w_file)
        if number < 0:
            raise errors.value_error("negative file descriptor")
    elif not closefd:
        raise errors.value_error("Cannot use closefd=False with file name")
    elif w_opener is w_None:
        number = masks.open_path(Path(paths.fspath(w_file)), flags, 0o666)
    else:
        w_number = numbers.exact_int(space.call2(w_opener, w_file, new_int(flags)))
        if w_number is None:
            raise errors.type_error("expected integer from opener")
        number = space.to_word(w_number)
        if number < 0:
            raise errors.value_error(f"opener returned {number}")
    descriptor = descriptors.descriptor_at(number)
    file = descriptor.file
    if isinstance(file, DiskFile):
        if flags == O_RDONLY and paths.is_folder(file.path.find_status(True)):
            if not is_number:
                descriptors.close(number)
            raise file.path.error(EISDIR)
        if flags & O_APPEND != 0 and file.position() >= 0:
            file.seek(0, FROM_END)
        if closefd:
            descriptor.owner = process.weak_new(self)
    self.number, self.flags, self.owns_descriptor, self.w_name = number, flags, closefd, w_file


@method(FILE_IO)
def fileno(self: W_FileIO, /) -> int:
    if self.number < 0:
        raise errors.value_error("I/O operation on closed file")
    return self.number


@method(FILE_IO)
def close(w_self: W_Root, /) -> None:
    self = w_self.plain()
    assert isinstance(self, W_FileIO)
    try:
        if self.number >= 0 and (self is not w_self or self.w_dict is not None):
            base.close(w_self)
    finally:
        number, self.number = self.number, -1
        if number >= 0 and self.owns_descriptor:
            descriptors.close(number)


@method(FILE_IO)
def flush(self: W_FileIO, /) -> None:
    if self.number < 0:
        raise errors.value_error(base.CLOSED_FILE)


@method(FILE_IO)
def read(self: W_FileIO, w_size: W_Root = w_None, /) -> W_Root:
    size = to_limit(w_size)
    return readall(self) if size < 0 else base.bytes_or_none(self.read_some(size))


@method(FILE_IO)
def readall(self: W_FileIO, /) -> W_Root:
    file, size = self.file_to_read(), BUFFER_SIZE
    if isinstance(file, DiskFile) and (position := file.position()) >= 0:
        size = max(file.size() - position, size)
    parts: list[str] = []
    total = 0
    while (part := self.read_some(max(size - total, BUFFER_SIZE))) is not None and part != "":
        parts.append(part)
        total += len(part)
        memory.require(total, 2)
    if part is None and total == 0:
        return w_None
    return new_byte_string(parts[0] if len(parts) == 1 else "".join(parts))


@method(FILE_IO)
def readinto(self: W_FileIO, w_buffer: W_Root, /) -> W_Root:
    data = self.read_some(buffers.writable_length(w_buffer, "readinto() "))
    if data is None:
        return w_None
    buffers.write(w_buffer, 0, data)
    return new_int(len(data))


@method(FILE_IO)
def write(self: W_FileIO, w_data: W_Root, /) -> W_Root:
    data = data_of(w_data)
    try:
        return new_int(self.file_to_write().write_some(binary.data_to_bytes(data), len(data)))
    except OperationError as error:
        if error.matches(errors.BLOCKING_IO_ERROR):
            return w_None
        raise


@method(FILE_IO)
def seek(self: W_FileIO, offset: int, whence: int = 0, /) -> int:
    return self.file().seek(offset, whence)


@method(FILE_IO)
def tell(self: W_FileIO, /) -> int:
    return self.file().seek(0, FROM_HERE)


@method(FILE_IO)
def truncate(self: W_FileIO, w_size: W_Root = w_None, /) -> int:
    self.file_to_write()
    size = tell(self) if w_size is w_None else space.to_word(w_size)
    descriptors.disk_file_at(self.number).truncate(size)
    return size


@method(FILE_IO)
def readable(self: W_FileIO, /) -> bool:
    return fileno(self) >= 0 and self.can_read()


@method(FILE_IO)
def writable(self: W_FileIO, /) -> bool:
    return fileno(self) >= 0 and self.can_write()


@method(FILE_IO)
def seekable(self: W_FileIO, /) -> bool:
    return self.file().position() >= 0


@method(FILE_IO)
def isatty(self: W_FileIO, /) -> bool:
    return descriptors.is_terminal(fileno(self))


@getter(FILE_IO)
def closed(self: W_FileIO) -> bool:
    return self.number < 0


@getter(FILE_IO)
def closefd(self: W_FileIO) -> bool:
    return self.owns_descriptor


@getter(FILE_IO)
def name(self: W_FileIO) -> W_Root:
    if self.w_name is None:
        raise attributes.no_attribute(self, base.NAME)
    return self.w_name


@getter(FILE_IO)
def _blksize(self: W_FileIO) -> int:
    return _BLOCK_SIZE


@setter(FILE_IO, "name")
def set_name(self: W_FileIO, w_name: W_Root | None = None) -> None:
    self.w_name = w_name


@getter(FILE_IO)
def mode(self: W_FileIO) -> str:
    purpose = "r" if self.can_read() else "w"
    purpose = "x" if self.flags & O_EXCL != 0 else "a" if self.flags & O_APPEND != 0 else purpose
    return purpose + ("b+" if self.flags & O_RDWR != 0 else "b")


@method(FILE_IO, "__repr__")
def file_repr(self: W_FileIO, /) -> str:
    if self.number < 0:
        return "<_io.FileIO [closed]>"
    details = f"mode='{mode(self)}' closefd={self.owns_descriptor}"
    subject = f"fd={self.number}" if self.w_name is None else f"name={self.w_name.to_repr()}"
    return f"<_io.FileIO {subject} {details}>"


method(FILE_IO, "__getstate__")(base.refuse_pickling)
