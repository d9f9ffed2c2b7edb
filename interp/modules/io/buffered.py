"""`BufferedReader`, `BufferedWriter` and `BufferedRandom`."""

from __future__ import annotations

from typing import Final

from interp import memory
from interp.modules.filesystem.descriptors import FROM_END, FROM_HERE, FROM_START
from interp.modules.io import base, raw
from interp.modules.io.base import BUFFER_SIZE, BUFFERED_BASE, W_IO, io_type, send, to_limit
from interp.modules.io.output import Output
from interp.modules.io.raw import W_FileIO
from interp.objects import attributes, buffers, errors, gateway, space
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_arrays import W_ByteArray
from interp.objects.byte_strings import W_Bytes, data_of, new_byte_string
from interp.objects.gateway import getter, method
from interp.objects.instantiation import construct
from interp.objects.ints import new_int
from interp.objects.memory_views import new_view
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.arrays import Array
from translator.restricted.hints import inline
from translator.restricted.words import wrap_sub

READER = io_type("BufferedReader", BUFFERED_BASE)
WRITER = io_type("BufferedWriter", BUFFERED_BASE)
RANDOM = io_type("BufferedRandom", BUFFERED_BASE)


class W_Buffered(W_IO):
    """It holds input that was read ahead or output that waits, never both."""

    w_class: Final[W_Type]
    # Its raw file is None until it is initialized, and once it is detached.
    output: Output
    ahead: str = ""
    at: int = 0
    is_detached: bool = False
    would_block: bool = False  # when the raw file was last read

    def __init__(self, w_class: W_Type) -> None:
        self.w_class = w_class
        self.output = Output(w_None, 0)

    @inline
    def type_of(self) -> W_Type:
        return self.w_class

    def attach(self, w_raw: W_Root, size: int) -> W_Buffered:
        if size <= 0:
            raise errors.value_error("buffer size must be strictly positive")
        memory.require(size, 1)
        self.output, self.is_detached = Output(w_raw, size), False
        self.ahead, self.at = "", 0
        return self

    def raw(self) -> W_Root:
        if self.output.w_raw is w_None:
            raise errors.value_error(
                "raw stream has been detached"
                if self.is_detached
                else "I/O operation on uninitialized object"
            )
        return self.output.w_raw

    def is_closed(self) -> bool:
        w_raw = self.raw()
        return w_raw.number < 0 if isinstance(w_raw, W_FileIO) else base.is_closed(w_raw)

    def check_open(self, doing: str) -> None:
        if self.is_closed():
            raise errors.value_error(f"{doing} closed file")

    def unread(self) -> int:
        return len(self.ahead) - self.at

    def rewind(self) -> None:
        """Give back to the raw file what was read ahead."""
        if self.unread() > 0:
            base.send2(self.raw(), base.SEEK, new_int(-self.unread()), new_int(FROM_HERE))
        self.ahead, self.at = "", 0

    def write(self, data: str) -> None:
        if len(data) > 64 or not self.output.add_if_below(data, 256):
            self.check_open("write to")
            self.rewind()
            self.output.add(data)

    def _read_raw(self, size: int) -> str | None:
        w_raw = self.raw()
        if isinstance(w_raw, W_FileIO):
            return w_raw.read_some(size)
        w_array = W_ByteArray(size)
        w_count = base.send1(w_raw, base.READINTO, new_view(w_array))
        if w_count is w_None:
            return None
        try:
            count = space.to_word(w_count)
        except OperationError as cause:
            error = errors.error(errors.OS_ERROR, "raw readinto() failed")
            error.instance().w_cause = cause.instance()
            raise error from None
        if not 0 <= count <= size:
            raise errors.error(
                errors.OS_ERROR,
                f"raw readinto() returned invalid length {count} "
                f"(should have been between 0 and {size})",
            )
        return buffers.read(w_array, 0, count)

    def fill(self, size: int) -> bool:
        """Read at least a buffer's worth if nothing is left. False at the end of the file."""
        if self.unread() == 0:
            output = self.output
            output.flush()
            output.limit = -1
            output.exclusion.enter()
            try:
                # Another thread may have read meanwhile.
                if self.unread() == 0:
                    data = self._read_raw(max(size, output.capacity))
                    self.ahead, self.at = "" if data is None else data, 0
                    self.would_block = data is None
            finally:
                output.exclusion.leave()
        return self.unread() > 0

    def take_data(self, limit: int) -> str:
        start = self.at
        self.at += min(limit, self.unread())
        return self.ahead[start : self.at]

    def read_some(self, size: int) -> str:
        self.check_open("read of")
        return self.take_data(size) if size > 0 and self.fill(size) else ""

    def read(self, size: int) -> str:
        if 0 < size <= self.unread():
            return self.take_data(size)
        self.check_open("read of")
        parts = [self.take_data(self.unread() if size < 0 else size)]
        if size < 0 and attributes.find_attribute(self.raw(), base.READALL) is not None:
            self.output.flush()
            w_rest = send(self.raw(), base.READALL)
            self.would_block = w_rest is w_None
            return parts[0] if self.would_block else parts[0] + base.data_from(w_rest, "readall")
        missing = size - len(parts[0])
        while missing != 0 and self.fill(missing):
            parts.append(self.take_data(self.unread() if size < 0 else missing))
            missing -= len(parts[-1])
        return "".join(parts)

    def read_line(self, limit: int) -> str:
        end = host.str_find_unit(self.ahead, ord("\n"), self.at)
        if end >= 0 and limit < 0:
            return self.take_data(end + 1 - self.at)
        self.check_open("readline of")
        parts: list[str] = []
        while limit != 0 and self.fill(0):
            end = host.str_find_unit(self.ahead, ord("\n"), self.at)
            count = self.unread() if end < 0 else end + 1 - self.at
            parts.append(self.take_data(count if limit < 0 else min(count, limit)))
            limit = 0 if end >= 0 else limit - len(parts[-1])
        return "".join(parts)

    @inline
    def next(self) -> W_Root | None:
        line = self.next_line()
        return None if len(line) == 0 else new_byte_string(line)

    def next_line(self) -> str:
        if self.w_class is WRITER:
            raise base.unsupported("read")
        return self.read_line(-1)


def _empty(w_class: W_Type, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_Buffered(w_class)


def _initialize(self: W_Buffered, /, w_raw: W_Root, buffer_size: int = BUFFER_SIZE) -> None:
    self.attach(w_None, 1)
    if self.w_class is RANDOM:
        base.require(w_raw, base.SEEKABLE)
    if self.w_class is not WRITER:
        base.require(w_raw, base.READABLE)
    if self.w_class is not READER:
        base.require(w_raw, base.WRITABLE)
    self.attach(w_raw, buffer_size)


def _ask_raw(name: W_Str, self: W_Buffered, /) -> W_Root:
    return send(self.raw(), name)


def _raw_attribute(name: W_Str, self: W_Buffered) -> W_Root:
    return attributes.get_attribute(self.raw(), name)


def _raw(self: W_Buffered) -> W_Root:
    return self.output.w_raw


def flush(self: W_Buffered, /) -> None:
    self.check_open("flush of")
    self.output.flush()
    if self.w_class is RANDOM:
        self.rewind()


def close(w_self: W_Root, /) -> None:
    self = w_self.plain()
    assert isinstance(self, W_Buffered)
    if not self.is_closed():
        try:
            base.close_after(w_self, base.FLUSH, self.raw())
        finally:
            self.output.abandon()
            self.ahead, self.at = "", 0


def detach(w_self: W_Root, /) -> W_Root:
    self = w_self.plain()
    assert isinstance(self, W_Buffered)
    w_raw = self.raw()
    send(w_self, base.FLUSH)
    self.output.abandon()
    self.attach(w_None, 1).is_detached = True
    return w_raw


def _checked(position: int) -> int:
    if position < 0:
        raise errors.error(errors.OS_ERROR, f"Raw stream returned invalid position {position}")
    return position


def tell(self: W_Buffered, /) -> int:
    w_raw = self.raw()
    position = (
        raw.tell(w_raw) if isinstance(w_raw, W_FileIO) else space.to_word(send(w_raw, base.TELL))
    )
    return max(_checked(position) - self.unread() + self.output.count, 0)


def seek(self: W_Buffered, offset: int, whence: int = FROM_START, /) -> W_Root:
    if not FROM_START <= whence <= FROM_END:
        raise errors.value_error(f"whence value {whence} unsupported")
    self.check_open("seek of")
    base.require(self.raw(), base.SEEKABLE)
    if whence != FROM_END and self.unread() > 0:
        position = tell(self)
        step = offset if whence == FROM_HERE else wrap_sub(offset, position)
        if -self.at <= step <= self.unread():
            self.at += step
            return new_int(position + step)
    self.output.flush()
    offset = wrap_sub(offset, self.unread()) if whence == FROM_HERE else offset
    w_position = base.send2(self.raw(), base.SEEK, new_int(offset), new_int(whence))
    self.ahead, self.at = "", 0
    return new_int(_checked(space.to_word(w_position)))


def truncate(self: W_Buffered, w_size: W_Root = w_None, /) -> W_Root:
    self.check_open("truncate of")
    if self.w_class is READER:
        raise base.unsupported("truncate")
    flush(self)
    return base.send1(self.raw(), base.TRUNCATE, w_size)


def __repr__(w_self: W_Root, /) -> str:
    return f"<{errors.type_name(w_self)}{base.name_for_repr(w_self)}>"


for _w_type in (READER, WRITER, RANDOM):
    _w_maker = gateway.builtin(_empty, _w_type.qualname, fixed=(_w_type,))
    _w_new = gateway.builtin(construct, f"{_w_type.qualname}.__new__", fixed=(_w_type, _w_maker))
    gateway.define(_w_type.members, "__new__", _w_new)
    method(_w_type, "__init__")(_initialize)
    method(_w_type, "__getstate__")(base.refuse_pickling)
    getter(_w_type, "raw")(_raw)
    for _body in (flush, close, detach, tell, seek, truncate, __repr__):
        method(_w_type)(_body)
    for _name in (base.FILENO, base.ISATTY, base.SEEKABLE):
        gateway.add_method(_w_type, _name.text, _ask_raw, _name)
    for _name in (base.CLOSED, base.NAME, base.MODE):
        gateway.add_attribute(_w_type, _name.text, _raw_attribute, None, _name)
    if _w_type is not WRITER:
        gateway.add_method(_w_type, "readable", _ask_raw, base.READABLE)
    if _w_type is not READER:
        gateway.add_method(_w_type, "writable", _ask_raw, base.WRITABLE)


@method(WRITER)
@method(RANDOM)
def write(self: W_Buffered, w_data: W_Root, /) -> int:
    data = data_of(w_data)
    self.write(data)
    return len(data)


@method(READER)
@method(RANDOM)
@inline
def read(self: W_Buffered, w_size: W_Root = w_None, /) -> W_Root:
    size = to_limit(w_size)
    if size < 0 and w_size is not w_None and space.to_word(w_size) != -1:
        raise errors.value_error("read length must be non-negative or -1")
    data = self.read(size)
    return base.bytes_or_none(None if data == "" and size != 0 and self.would_block else data)


@method(READER)
@method(RANDOM)
def read1(self: W_Buffered, size: int = -1, /) -> W_Bytes:
    return new_byte_string(self.read_some(self.output.capacity if size < 0 else size))


@method(READER)
@method(RANDOM)
def readinto1(self: W_Buffered, w_buffer: W_Root, /) -> int:
    """After what was read ahead, it asks the raw file if more than a buffer's worth is left."""
    size, had_some = buffers.writable_length(w_buffer, "readinto1() "), self.unread() > 0
    data = self.read_some(size)
    if had_some and size - len(data) > self.output.capacity:
        data += self.read_some(size - len(data))
    buffers.write(w_buffer, 0, data)
    return len(data)


@method(READER)
@method(RANDOM)
def peek(self: W_Buffered, size: int = 0, /) -> W_Bytes:
    self.check_open("peek of")
    self.fill(0)
    return new_byte_string(self.ahead[self.at :])


@method(READER)
@method(RANDOM)
def readline(self: W_Buffered, w_size: W_Root = w_None, /) -> W_Bytes:
    return new_byte_string(self.read_line(to_limit(w_size)))
