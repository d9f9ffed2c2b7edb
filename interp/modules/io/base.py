"""The abstract classes of `_io`. Their methods call the others by name, so subclasses count."""

from __future__ import annotations

from errno import EAGAIN

from interp.engine import Engine
from interp.modules.filesystem.failures import raised
from interp.modules.registry import BuiltinModule
from interp.objects import attributes, buffers, errors, exceptions, gateway, numbers, space, types
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_arrays import W_ByteArray
from interp.objects.byte_strings import W_Bytes, new_byte_string
from interp.objects.dict_holders import W_WithDict
from interp.objects.dicts import W_Dict
from interp.objects.gateway import getter, method, static_method
from interp.objects.instantiation import allocate, class_to_make
from interp.objects.ints import W_Int, new_bool, new_int
from interp.objects.iterators import remember_items
from interp.objects.lists import ITEMS, W_List
from interp.objects.singletons import W_None, w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuples import new_pair
from interp.objects.typeobject import W_Type
from interp.objects.with_dict import give_dict
from translator.restricted import host
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current
from translator.restricted.hints import fresh, inline, rare

BUFFER_SIZE = 8192
CLOSED_FILE = "I/O operation on closed file."
CLOSE, CLOSED, FLUSH, FILENO, ISATTY = map(intern, "close closed flush fileno isatty".split())
READ, READ1, READALL, READINTO, READLINE = map(
    intern, "read read1 readall readinto readline".split()
)
READABLE, WRITABLE, SEEKABLE = map(intern, "readable writable seekable".split())
WRITE, SEEK, TELL, TRUNCATE, NAME, MODE = map(intern, "write seek tell truncate name mode".split())
_IS_CLOSED, _UNSUPPORTED = intern("__IOBase_closed"), intern("UnsupportedOperation")


def _start(w_members: W_Dict) -> None:
    # `io` changes this class, so each engine has its own.
    w_body = W_Dict()
    w_body.put(new_str("__module__"), new_str("io"))
    args = array_of(W_Root, [_UNSUPPORTED, new_pair(errors.OS_ERROR, errors.VALUE_ERROR), w_body])
    w_members.put(_UNSUPPORTED, types.TYPE.call(args, None))


MODULE = BuiltinModule("_io", _start)
MODULE.constant("DEFAULT_BUFFER_SIZE", W_Int(BUFFER_SIZE))
MODULE.constant("BlockingIOError", errors.BLOCKING_IO_ERROR)


def io_type(name: str, *bases: W_Type) -> W_Type:
    """Not restricted Python."""
    w_type = MODULE.new_type(f"_io.{name}", *bases, can_subclass=True, is_member=True)
    if name.endswith("Base"):
        w_type.w_solid = types.OBJECT
    return give_dict(w_type)


class W_IO(W_WithDict):
    """An object of one of the concrete classes."""

    @inline
    def get_own(self, name: W_Str) -> W_Root | None:
        w_dict = self.w_dict
        if w_dict is None:
            return None
        rare()
        return w_dict.get(name)

    @inline
    def iterate(self) -> W_Root:
        check_open(self)
        return self


IO_BASE = io_type("_IOBase")
RAW_BASE = io_type("_RawIOBase", IO_BASE)
BUFFERED_BASE = io_type("_BufferedIOBase", IO_BASE)
TEXT_BASE = io_type("_TextIOBase", IO_BASE)


def unsupported(message: str) -> OperationError:
    from interp.importing import import_by_name

    w_class = attributes.get_attribute(import_by_name("_io"), _UNSUPPORTED)
    return raised(space.call1(w_class, new_str(message)))


def would_block(written: int) -> OperationError:
    args = [new_int(EAGAIN), new_str("write could not complete without blocking"), new_int(written)]
    return raised(errors.BLOCKING_IO_ERROR.call(array_of(W_Root, args), None))


@inline
def bytes_or_none(data: str | None) -> W_Root:
    if data is None:
        rare()
        return w_None
    return new_byte_string(data)


def send(w_object: W_Root, name: W_Str) -> W_Root:
    return attributes.call_method(w_object, name, array_of(W_Root, [w_object]), None)


def send1(w_object: W_Root, name: W_Str, w_a: W_Root) -> W_Root:
    return attributes.call_method(w_object, name, array_of(W_Root, [w_object, w_a]), None)


def send2(w_object: W_Root, name: W_Str, w_a: W_Root, w_b: W_Root) -> W_Root:
    return attributes.call_method(w_object, name, array_of(W_Root, [w_object, w_a, w_b]), None)


def forward(name: W_Str, w_target: W_Root, args: Array[W_Root]) -> W_Root:
    return attributes.call_method(w_target, name, space.prepend(w_target, args), None)


@inline
def to_limit(w_size: W_Root) -> int:
    """-1 stands for none."""
    if isinstance(w_size, W_None):
        return -1
    if not isinstance(w_size, W_Int) and not numbers.has_index(w_size):
        given = errors.type_name(w_size)
        raise errors.type_error(f"argument should be integer or None, not '{given}'")
    return max(numbers.to_count(w_size), -1)


def data_from(w_result: W_Root, name: str) -> str:
    w_data = w_result.plain()
    if not isinstance(w_data, W_Bytes):
        raise errors.type_error(f"{name}() should return bytes")
    return w_data.text


def is_closed(w_file: W_Root) -> bool:
    w_closed = attributes.find_attribute(w_file, CLOSED)
    return w_closed is not None and w_closed.is_true()


def close_after(w_other: W_Root, action: W_Str, w_inner: W_Root) -> None:
    """Close a file, whether or not that method of another succeeds."""
    try:
        send(w_other, action)
    except OperationError as first:
        try:
            send(w_inner, CLOSE)
        except OperationError as second:
            exceptions.set_context(second.instance(), first.instance())
            raise
        raise first
    send(w_inner, CLOSE)


def name_for_repr(w_self: W_Root) -> str:
    try:
        w_name = attributes.find_attribute(w_self, NAME)
    except OperationError as error:
        if not error.matches(errors.VALUE_ERROR):
            raise
        return ""
    return "" if w_name is None else f" name={w_name.to_repr()}"


@static_method(IO_BASE, "__new__")
def new_base(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_class = class_to_make(IO_BASE, args)
    if w_class.w_solid is not types.OBJECT:
        raise errors.type_error(f"_io._IOBase.__new__({w_class.name}) is not safe")
    return allocate(w_class)


def _refuse(name: str, w_self: W_Root, rest: Array[W_Root], /) -> W_Root:
    raise unsupported(name)


def _deny(w_self: W_Root, /) -> bool:
    return False


def _unknown(w_self: W_Root) -> None:
    return None


def _require(ability: W_Str, w_self: W_Root, w_message: W_Root = w_None, /) -> W_Root:
    return require(w_self, ability)


def require(w_file: W_Root, ability: W_Str) -> W_Root:
    if not send(w_file, ability).is_true():
        raise unsupported(f"File or stream is not {ability.text}.")
    return new_bool(True)


for _w_type, _names in (
    (IO_BASE, "seek truncate fileno"),
    (BUFFERED_BASE, "read read1 write detach"),
    (TEXT_BASE, "read readline write detach"),
):
    for _name in _names.split():
        gateway.add_method(_w_type, _name, _refuse, _name)
for _ability in (READABLE, WRITABLE, SEEKABLE):
    gateway.add_method(IO_BASE, _ability.text, _deny)
    gateway.add_method(IO_BASE, f"_check{_ability.text.capitalize()}", _require, _ability)
for _name in ("encoding", "errors", "newlines"):
    getter(TEXT_BASE, _name)(_unknown)


@method(RAW_BASE, "readinto")
@method(RAW_BASE, "write")
def _not_implemented(w_self: W_Root, rest: Array[W_Root], /) -> None:
    raise OperationError(errors.NOT_IMPLEMENTED_ERROR, None, None)


@getter(IO_BASE)
def closed(w_self: W_Root) -> bool:
    return w_self.get_own(_IS_CLOSED) is not None


@method(IO_BASE, "_checkClosed")
def check_open(w_self: W_Root, w_message: W_Root = w_None, /) -> None:
    if is_closed(w_self):
        raise errors.value_error(CLOSED_FILE)


@method(IO_BASE)
def flush(w_self: W_Root, /) -> None:
    if closed(w_self):
        raise errors.value_error(CLOSED_FILE)


@method(IO_BASE)
def close(w_self: W_Root, /) -> None:
    if not closed(w_self):
        try:
            send(w_self, FLUSH)
        finally:
            w_self.set_own(_IS_CLOSED, new_bool(True))


@method(IO_BASE)
def __del__(w_self: W_Root, /) -> None:
    """For instances of subclasses. The built-in files have cheaper ways to be closed."""
    for backlog in current(Engine).files.other_backlogs.copy():
        backlog.flush_into(w_self)
    try:
        if not is_closed(w_self):
            send(w_self, CLOSE)
    except OperationError:
        return  # CPython tells of it only in its development mode


@method(IO_BASE)
def tell(w_self: W_Root, /) -> W_Root:
    return send2(w_self, SEEK, new_int(0), new_int(1))


@method(IO_BASE)
def isatty(w_self: W_Root, /) -> bool:
    check_open(w_self)
    return False


@method(IO_BASE, "__iter__")
@method(IO_BASE)
@inline
def __enter__(w_self: W_Root, /) -> W_Root:
    check_open(w_self)
    return w_self


@method(IO_BASE)
def __exit__(w_self: W_Root, rest: Array[W_Root], /) -> None:
    send(w_self, CLOSE)


@method(IO_BASE, "__next__")
def next_line(w_self: W_Root, /) -> W_Root:
    w_line = send(w_self, READLINE)
    if w_line.length() == 0:
        raise OperationError(errors.STOP_ITERATION, None, None)
    return w_line


@method(IO_BASE)
def readline(w_self: W_Root, w_size: W_Root = w_None, /) -> W_Root:
    limit, line, byte = to_limit(w_size), host.builder_new(), ""
    while limit != 0 and byte != "\n":
        w_byte = send1(w_self, READ, new_int(1))
        if not isinstance(w_byte.plain(), W_Bytes):
            message = (
                f"read() should have returned a bytes object, not '{errors.type_name(w_byte)}'"
            )
            raise errors.error(errors.OS_ERROR, message)
        byte = data_from(w_byte, "read")
        host.builder_add(line, byte)
        limit = 0 if byte == "" else limit - 1
    return new_byte_string(host.builder_text(line))


@method(IO_BASE)
@inline
def readlines(w_self: W_Root, w_hint: W_Root = w_None, /) -> W_Root:
    w_lines = fresh(_lines_of(w_self, to_limit(w_hint)))
    remember_items(w_lines, ITEMS, w_self)
    return w_lines


def _lines_of(w_file: W_Root, hint: int) -> W_List:
    w_lines, w_iterator, total = W_List(), w_file.iterate(), 0
    while (hint <= 0 or total <= hint) and (w_line := w_iterator.next()) is not None:
        w_lines.add(w_line)
        total += w_line.length() if hint > 0 else 0
    return w_lines


@method(IO_BASE)
def writelines(w_self: W_Root, w_lines: W_Root, /) -> None:
    check_open(w_self)
    w_iterator = w_lines.iterate()
    while (w_line := w_iterator.next()) is not None:
        send1(w_self, WRITE, w_line)


@method(RAW_BASE, "read")
def raw_read(w_self: W_Root, size: int = -1, /) -> W_Root:
    if size < 0:
        return send(w_self, READALL)
    w_array = W_ByteArray(size)
    w_count = send1(w_self, READINTO, w_array)
    if w_count is w_None:
        return w_None
    count = space.to_word(w_count)
    if not 0 <= count <= w_array.size:
        raise errors.value_error(f"readinto returned {count} outside buffer size {size}")
    return new_byte_string(buffers.read(w_array, 0, count))


@method(RAW_BASE)
def readall(w_self: W_Root, /) -> W_Root:
    parts: list[str] = []
    while (w_part := send1(w_self, READ, new_int(BUFFER_SIZE))) is not w_None:
        if data_from(w_part, "read") == "":
            return new_byte_string("".join(parts))
        parts.append(data_from(w_part, "read"))
    return w_None if len(parts) == 0 else new_byte_string("".join(parts))


def _read_into(name: W_Str, w_self: W_Root, w_buffer: W_Root, /) -> int:
    size = buffers.writable_length(w_buffer, "readinto() ")
    data = data_from(send1(w_self, name, new_int(size)), "read")
    if len(data) > size:
        raise errors.value_error(
            f"read() returned too much data: {size} bytes requested, {len(data)} returned"
        )
    buffers.write(w_buffer, 0, data)
    return len(data)


gateway.add_method(BUFFERED_BASE, "readinto", _read_into, READ)
gateway.add_method(BUFFERED_BASE, "readinto1", _read_into, READ1)


def refuse_pickling(w_self: W_Root, rest: Array[W_Root], /) -> None:
    raise errors.type_error(f"cannot pickle '{errors.type_name(w_self)}' object")
