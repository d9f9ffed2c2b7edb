"""`StringIO` and `BytesIO`."""

from __future__ import annotations

from interp import memory
from interp.modules.filesystem.descriptors import FROM_END, FROM_HERE, FROM_START
from interp.modules.io import base
from interp.modules.io.base import BUFFERED_BASE, TEXT_BASE, W_IO, io_type, to_limit
from interp.modules.io.newlines import Newlines, newlines_for
from interp.objects import buffers, errors, numbers, reduction
from interp.objects.base import W_Root
from interp.objects.byte_arrays import W_ByteArray, new_byte_array
from interp.objects.byte_strings import W_Bytes, data_of, new_byte_string
from interp.objects.code_points import add_point, count_wide, point_at, width_at
from interp.objects.gateway import constructor, getter, method
from interp.objects.memory_views import new_view
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str, w_empty_str
from interp.objects.texts import MAX_UNITS
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.arrays import MAX_ARRAY_LENGTH, Array, Int32s, copy_items, new_int32s
from translator.restricted.hints import contained, inline, out_of_line
from translator.restricted.host import Builder
from translator.restricted.words import WORD_MAX

STRING_IO, BYTES_IO = io_type("StringIO", TEXT_BASE), io_type("BytesIO", BUFFERED_BASE)
_LINE_FEED = intern("\n")


class W_InMemory(W_IO):
    position: int = 0  # it may be past the end
    is_closed: bool = False

    def check_open(self) -> None:
        if self.is_closed:
            stop = "" if isinstance(self, W_StringIO) else "."
            raise errors.value_error(f"I/O operation on closed file{stop}")

    def read_end(self, limit: int, size: int) -> int:
        self.check_open()
        if self.position >= size:
            return self.position
        return size if limit < 0 or limit > size - self.position else self.position + limit

    def check_room(self, count: int) -> None:
        if self.position > MAX_ARRAY_LENGTH - count:
            raise errors.memory_error()


class W_StringIO(W_InMemory):
    """Most are filled and then read. Until one is used otherwise, or gets a character that takes
    more than a unit, its text is in `builder`; after that it is in `points`."""

    builder: Builder | None
    flat: str | None = None  # the builder's text, once it has been read
    points: Int32s
    size: int = 0
    newlines: Newlines

    def __init__(self) -> None:
        self.clear()
        self.newlines = Newlines("\n", False)

    def clear(self) -> None:
        self.builder, self.flat = host.builder_new(), None
        self.points, self.size = new_int32s(0), 0

    @inline
    def type_of(self) -> W_Type:
        return STRING_IO

    @contained
    def write(self, text: str) -> None:
        self.check_open()
        if self.newlines.is_universal():
            self.newlines.note(text)
        self.store(self.newlines.outgoing(self.newlines.incoming(text)))

    def store(self, text: str) -> None:
        if len(text) == 0:
            return
        self.check_room(len(text))
        builder, end = self.builder, self.position + len(text)
        if builder is None or self.position != self.size or self.flat is not None:
            self._store_points(text)
        elif count_wide(text) != 0 or end > MAX_UNITS:
            self._store_points(text)
        else:
            # A builder's room doubles, so ask only when the length passes a power of two.
            if self.size ^ end > self.size:
                memory.require(end, 4)
            host.builder_add(builder, text)
            self.position = self.size = end

    def leave_builder(self) -> None:
        if self.builder is not None:
            text, position = self.between(0, self.size), self.position
            self.builder, self.flat, self.position, self.size = None, None, 0, 0
            self._store_points(text)
            self.position = position

    @out_of_line
    def _store_points(self, text: str) -> None:
        self.leave_builder()
        at, offset = self.position, 0
        if at + len(text) > len(self.points):
            capacity = max(at + len(text), min(2 * len(self.points), MAX_ARRAY_LENGTH))
            memory.require(capacity, 4)
            kept, self.points = self.points, new_int32s(capacity)
            copy_items(kept, 0, self.points, 0, self.size)
        points = self.points
        for gap in range(self.size, at):
            points[gap] = 0
        while offset < len(text):
            points[at] = point_at(text, offset)
            offset += width_at(text, offset)
            at += 1
        self.position, self.size = at, max(self.size, at)

    def between(self, start: int, stop: int) -> str:
        if start == stop:
            return ""
        if self.flat is not None:
            return self.flat[start:stop]
        if self.builder is not None:
            return host.builder_slice(self.builder, start, stop)
        builder = host.builder_new()
        for index in range(start, stop):
            add_point(builder, self.points[index])
        return host.builder_text(builder)

    @contained
    def read(self, limit: int, one_line: bool) -> str:
        start, stop = self.position, self.read_end(limit, self.size)
        if self.builder is not None and self.flat is None:
            self.flat = host.builder_text(self.builder)
        self.position = self._line_end(start, stop) if one_line and start < stop else stop
        return self.between(start, self.position)

    def _line_end(self, start: int, stop: int) -> int:
        if self.flat is not None and stop == self.size:
            end = self.newlines.line_end(self.flat, start)
            return stop if end < 0 else end
        self.leave_builder()
        points, ending = self.points, self.newlines.given
        for index in range(start, stop):
            if points[index] == ord("\n"):
                if len(ending) == 0 or ending == "\n":
                    return index + 1
            elif points[index] == ord("\r") and ending != "\n":
                is_pair = ending != "\r" and index + 1 < stop and points[index + 1] == ord("\n")
                if is_pair or len(ending) < 2:
                    return index + 1 + int(is_pair)
        return stop

    @inline
    def next(self) -> W_Root | None:
        line = self.read(-1, True)
        return None if len(line) == 0 else new_str(line)


class W_BytesIO(W_InMemory):
    w_array: W_ByteArray

    def __init__(self) -> None:
        self.w_array = W_ByteArray(0)

    @inline
    def type_of(self) -> W_Type:
        return BYTES_IO

    @contained
    def read(self, limit: int, one_line: bool) -> str:
        w_array, start = self.w_array, self.position
        stop = self.read_end(limit, w_array.size)
        if one_line:
            for index in range(start, stop):
                if w_array.data[w_array.first + index] == ord("\n"):
                    stop = index + 1
                    break
        self.position = stop
        return "" if start == stop else buffers.read(w_array, start, stop - start)

    @inline
    def next(self) -> W_Root | None:
        line = self.read(-1, True)
        return None if len(line) == 0 else new_byte_string(line)


def _can(self: W_InMemory, /) -> bool:
    self.check_open()
    return True


def flush(self: W_InMemory, /) -> None:
    if isinstance(self, W_BytesIO):
        self.check_open()


def tell(self: W_InMemory, /) -> int:
    self.check_open()
    return self.position


def close(self: W_InMemory, /) -> None:
    self.is_closed = True
    if isinstance(self, W_StringIO):
        self.clear()
    elif isinstance(self, W_BytesIO):
        self.w_array = W_ByteArray(0)


def closed(self: W_InMemory) -> bool:
    return self.is_closed


for _w_type in (STRING_IO, BYTES_IO):
    for _name in (base.READABLE, base.WRITABLE, base.SEEKABLE):
        method(_w_type, _name.text)(_can)
    for _body in (flush, tell, close):
        method(_w_type)(_body)
    getter(_w_type)(closed)
    reduction.delegate(_w_type, "__reduce__", "reduce_memory_file")
    reduction.delegate(_w_type, "__getstate__", "state_of_memory_file")
    reduction.delegate(_w_type, "__setstate__", "restore_memory_file")


def _empty_text(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_StringIO()


@constructor(STRING_IO, _empty_text)
def new_string_io(
    w_initial_value: W_Root = w_empty_str, w_newline: W_Root = _LINE_FEED
) -> W_StringIO:
    w_file = W_StringIO()
    start_text(w_file, w_initial_value, w_newline)
    return w_file


@method(STRING_IO, "__init__")
def start_text(
    self: W_StringIO, /, w_initial_value: W_Root = w_empty_str, w_newline: W_Root = _LINE_FEED
) -> None:
    self.newlines = newlines_for(_text_or_none(w_newline, "newline"), w_newline.to_repr())
    initial = _text_or_none(w_initial_value, "initial_value")
    self.is_closed, self.position = False, 0
    self.clear()
    self.write("" if initial is None else initial)
    self.position = 0


def _text_or_none(w_text: W_Root, name: str) -> str | None:
    w_plain = w_text.plain()
    if not isinstance(w_plain, W_Str) and w_text is not w_None:
        raise errors.type_error(f"{name} must be str or None, not {errors.type_name(w_text)}")
    return w_plain.text if isinstance(w_plain, W_Str) else None


@method(STRING_IO, "write")
@inline
def write_text(self: W_StringIO, w_text: W_Root, /) -> int:
    w_plain = w_text.plain()
    if not isinstance(w_plain, W_Str):
        raise errors.type_error(f"string argument expected, got '{errors.type_name(w_text)}'")
    self.write(w_plain.text)
    return w_plain.length()


@method(STRING_IO, "getvalue")
@contained
def text_value(self: W_StringIO, /) -> str:
    self.check_open()
    return self.between(0, self.size)


@method(STRING_IO, "read")
@inline
def read_text(self: W_StringIO, w_size: W_Root = w_None, /) -> str:
    return self.read(to_limit(w_size), False)


@method(STRING_IO, "readline")
@inline
def read_text_line(self: W_StringIO, w_size: W_Root = w_None, /) -> str:
    return self.read(to_limit(w_size), True)


@method(STRING_IO, "seek")
def seek_text(self: W_StringIO, position: int, whence: int = FROM_START, /) -> int:
    self.check_open()
    if not FROM_START <= whence <= FROM_END:
        raise errors.value_error(f"Invalid whence ({whence}, should be 0, 1 or 2)")
    if position < 0 and whence == FROM_START:
        raise errors.value_error(f"Negative seek position {position}")
    if whence != FROM_START and position != 0:
        raise errors.error(errors.OS_ERROR, "Can't do nonzero cur-relative seeks")
    if whence != FROM_HERE:
        self.position = self.size if whence == FROM_END else position
    return self.position


def _size_to_keep(self: W_InMemory, w_size: W_Root, negative: str) -> int:
    to_limit(w_size)
    size = self.position if w_size is w_None else numbers.to_count(w_size)
    self.check_open()
    if size < 0:
        raise errors.value_error(f"{negative} size value {size}")
    return size


@method(STRING_IO, "truncate")
def truncate_text(self: W_StringIO, w_size: W_Root = w_None, /) -> int:
    size = _size_to_keep(self, w_size, "Negative")
    if size == 0:
        self.clear()
    elif size < self.size:
        self.leave_builder()
        self.size = size
    return size


@getter(STRING_IO)
def newlines(self: W_StringIO) -> W_Root:
    self.check_open()
    return self.newlines.met()


@getter(STRING_IO)
def line_buffering(self: W_StringIO) -> bool:
    self.check_open()
    return False


@method(STRING_IO, "_newline")
def given_newline(self: W_StringIO, /) -> W_Root:
    return w_None if self.newlines.translates else new_str(self.newlines.given)


@method(STRING_IO, "_store")
def store(self: W_StringIO, text: str, /) -> None:
    self.leave_builder()
    self.store(text)


def _empty_bytes(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_BytesIO()


@constructor(BYTES_IO, _empty_bytes)
def new_bytes_io(w_initial_bytes: W_Root = w_None) -> W_BytesIO:
    w_file = W_BytesIO()
    start_bytes(w_file, w_initial_bytes)
    return w_file


@method(BYTES_IO, "__init__")
def start_bytes(self: W_BytesIO, /, w_initial_bytes: W_Root = w_None) -> None:
    self.w_array = new_byte_array("" if w_initial_bytes is w_None else data_of(w_initial_bytes))
    self.position = 0


@method(BYTES_IO, "write")
def write_bytes(self: W_BytesIO, w_data: W_Root, /) -> int:
    self.check_open()
    data, w_array, at = data_of(w_data), self.w_array, self.position
    if len(data) > 0:
        self.check_room(len(data))
        if at > w_array.size:
            memory.require(at, 2)
            w_array.replace(w_array.size, 0, "\0" * (at - w_array.size))
        w_array.replace(at, min(len(data), w_array.size - at), data)
        self.position += len(data)
    return len(data)


@method(BYTES_IO, "getvalue")
def bytes_value(self: W_BytesIO, /) -> W_Bytes:
    self.check_open()
    return new_byte_string(buffers.read(self.w_array, 0, self.w_array.size))


@method(BYTES_IO)
def getbuffer(self: W_BytesIO, /) -> W_Root:
    self.check_open()
    return new_view(self.w_array)


@method(BYTES_IO, "read")
@method(BYTES_IO, "read1")
@inline
def read_bytes(self: W_BytesIO, w_size: W_Root = w_None, /) -> W_Bytes:
    return new_byte_string(self.read(to_limit(w_size), False))


@method(BYTES_IO, "readline")
@inline
def read_bytes_line(self: W_BytesIO, w_size: W_Root = w_None, /) -> W_Bytes:
    return new_byte_string(self.read(to_limit(w_size), True))


@method(BYTES_IO, "seek")
def seek_bytes(self: W_BytesIO, offset: int, whence: int = FROM_START, /) -> int:
    self.check_open()
    if offset < 0 and whence == FROM_START:
        raise errors.value_error(f"negative seek value {offset}")
    if not FROM_START <= whence <= FROM_END:
        raise errors.value_error(f"invalid whence ({whence}, should be 0, 1 or 2)")
    start = (
        0 if whence == FROM_START else self.position if whence == FROM_HERE else self.w_array.size
    )
    if offset > WORD_MAX - start:
        raise errors.overflow_error("new position too large")
    self.position = max(start + offset, 0)
    return self.position


@method(BYTES_IO, "truncate")
def truncate_bytes(self: W_BytesIO, w_size: W_Root = w_None, /) -> int:
    size = _size_to_keep(self, w_size, "negative")
    if size < self.w_array.size:
        self.w_array.replace(size, self.w_array.size - size, "")
    return size
