"""The methods of `bytearray`. Those that only read are `bytes`'s, applied to a snapshot."""

from __future__ import annotations

from interp.objects import (
    byte_arrays,
    bytes_methods,
    errors,
    gateway,
    lists,
    space,
    text_algorithms,
    text_methods,  # noqa: F401
)
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.byte_arrays import (
    BYTEARRAY_ITERATOR,
    W_ByteArray,
    W_ByteArrayIterator,
    new_byte_array,
)
from interp.objects.byte_strings import W_Bytes, data_of, new_byte_string, to_byte
from interp.objects.descriptors import W_Builtin
from interp.objects.gateway import class_method, constructor, method
from interp.objects.ints import W_Int
from interp.objects.lists import W_List
from interp.objects.slices import from_end
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.objects.type_methods import get_name
from interp.objects.types import BYTEARRAY, BYTES
from translator.restricted import host
from translator.restricted.arrays import Array, array_of, copy_items, new_array
from translator.restricted.hints import contained, inline, promote, pure

_FIRST_WINDOW, _SEARCHED_AT_ONCE = 256, 2048
_W_EXAMPLE = W_ByteArray(0)  # only inference looks at it

expose(
    W_ByteArray,
    BYTEARRAY,
    binary=[ops.ADD, ops.MUL, ops.MOD],
    reflected=[ops.MUL, ops.MOD],
    inplace=[ops.ADD, ops.MUL],
    hashable=False,
)
expose(W_ByteArrayIterator, BYTEARRAY_ITERATOR)


def _empty(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_ByteArray(0)


@constructor(BYTEARRAY, _empty)
def make_byte_array(
    w_source: W_Root | None = None, encoding: str | None = None, errors_: str | None = None
) -> W_ByteArray:
    is_text = w_source is not None and isinstance(w_source.plain(), W_Str)
    if w_source is None or is_text or encoding is not None or errors_ is not None:
        return new_byte_array(data_of(bytes_methods.make_bytes(w_source, encoding, errors_)))
    if isinstance(w_source, W_ByteArray):
        return copy(w_source)
    if (count := bytes_methods.zero_count(w_source)) >= 0:
        return W_ByteArray(count)
    return new_byte_array(byte_arrays.bytes_to_hold(w_source))


@method(BYTEARRAY)
def __init__(
    self: W_ByteArray,
    /,
    w_source: W_Root | None = None,
    encoding: str | None = None,
    errors_: str | None = None,
) -> None:
    self.take_over(make_byte_array(w_source, encoding, errors_))


@method(BYTEARRAY, "__repr__")
@method(BYTEARRAY, "__str__")
def array_repr(w_self: W_Root, /) -> str:
    w_array = w_self.plain()
    assert isinstance(w_array, W_ByteArray)
    literal = w_array.snapshot().to_repr()
    if literal.endswith('"'):
        # Unlike `bytes`, it escapes single quotes even between double ones.
        literal = text_algorithms.replace(literal, "'", "\\'", -1)
    return f"{get_name(w_self.type_of())}({literal})"


@class_method(BYTEARRAY)
def fromhex(w_class: W_Root, text: str, /) -> W_Root:
    return space.call1(w_class, bytes_methods.fromhex(BYTES, text))


@method(BYTEARRAY)
@inline
def append(self: W_ByteArray, w_item: W_Root, /) -> None:
    self.add(to_byte(w_item, "byte"))


@method(BYTEARRAY)
def extend(self: W_ByteArray, w_items: W_Root, /) -> None:
    if isinstance(w_items, W_ByteArray):
        self.splice(self.size, 0, w_items)
        return
    text = byte_arrays.collect_bytes(w_items)
    if text is None:
        raise errors.type_error(f"can't extend bytearray with {errors.type_name(w_items)}")
    self.replace(self.size, 0, text)


@method(BYTEARRAY)
def insert(self: W_ByteArray, index: int, w_item: W_Root, /) -> None:
    byte = to_byte(w_item, "byte")
    index = min(max(from_end(index, self.size), 0), self.size)
    self.resize_part(index, 0, 1)
    self.set_byte(index, byte)


@method(BYTEARRAY)
@contained
def pop(self: W_ByteArray, index: int = -1, /) -> int:
    if self.size == 0:
        raise errors.index_error("pop from empty bytearray")
    index = from_end(index, self.size)
    if not 0 <= index < self.size:
        raise errors.index_error("pop index out of range")
    byte = self.data[self.first + index]
    self.resize_part(index, 1, 0)
    return byte


@method(BYTEARRAY)
def remove(self: W_ByteArray, w_item: W_Root, /) -> None:
    byte = to_byte(w_item, "byte")
    for start in range(0, self.size, _SEARCHED_AT_ONCE):
        window = self.read(start, 1, min(self.size - start, _SEARCHED_AT_ONCE))
        if (index := host.str_find_unit(window, byte, 0)) >= 0:
            self.resize_part(start + index, 1, 0)
            return
    raise errors.value_error("value not found in bytearray")


@method(BYTEARRAY)
def clear(self: W_ByteArray, /) -> None:
    self.resize_part(0, self.size, 0)


@method(BYTEARRAY)
def copy(self: W_ByteArray, /) -> W_ByteArray:
    return self.pick(0, 1, self.size)


@method(BYTEARRAY)
def reverse(self: W_ByteArray, /) -> None:
    self.take_over(self.pick(self.size - 1, -1, self.size))


@inline
def _thawed(w_result: W_Root) -> W_Root:
    if isinstance(w_result, W_Bytes):
        return new_byte_array(w_result.text)
    if isinstance(w_result, W_List):
        return lists.holding(_thawed_parts(w_result), _W_EXAMPLE)
    if isinstance(w_result, W_Tuple):
        parts = w_result.items
        return W_Tuple(array_of(W_Root, [_part(parts[0]), _part(parts[1]), _part(parts[2])]))
    return w_result


@inline
def _part(w_bytes: W_Root) -> W_ByteArray:
    assert isinstance(w_bytes, W_Bytes)
    return new_byte_array(w_bytes.text)


@pure
def _thawed_parts(w_new: W_List) -> W_List:
    for index in range(w_new.size):
        w_new.store(index, _part(w_new.load(index)))
    return w_new


@inline
def _borrowed(w_method: W_Builtin, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_self = args[0].plain()
    assert isinstance(w_self, W_ByteArray)
    own_args = new_array(W_Root, promote(len(args)))
    copy_items(args, 1, own_args, 1, len(own_args) - 1)
    own_args[0] = w_self.snapshot()
    return _thawed(w_method.function(own_args, keywords))


def _searching(w_method: W_Builtin, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_self = args[0].plain()
    assert isinstance(w_self, W_ByteArray)
    if w_self.w_snapshot is None and len(args) == 2 and keywords is None:
        w_answer = _answer_from_part(w_method, w_self, args[1])
        if w_answer is not None:
            return w_answer
    return _borrowed(w_method, args, keywords)


def _answer_from_part(w_method: W_Builtin, w_self: W_ByteArray, w_part: W_Root) -> W_Root | None:
    """Spares a snapshot of the whole to a parser that keeps changing a long buffer."""
    name, size = w_method.name, w_self.size
    if isinstance(w_part, W_Bytes) and name in ("startswith", "endswith"):
        count = min(len(w_part.text), size)
        edge = w_self.read(size - count if name == "endswith" else 0, 1, count)
        return space.call2(w_method, new_byte_string(edge), w_part)
    window = _FIRST_WINDOW
    while name in ("find", "index") and window < size:
        w_found = space.call2(_W_FIND, new_byte_string(w_self.read(0, 1, window)), w_part)
        if isinstance(w_found, W_Int) and w_found.value >= 0:
            return w_found
        window *= 4
    return None


_W_FIND = gateway.own(BYTES, "find")
gateway.define(BYTEARRAY.members, "maketrans", gateway.own(BYTES, "maketrans"))
for _name in dir(bytes):
    if not _name.startswith("_") and _name not in ("fromhex", "maketrans"):
        _body = _searching if _name in ("find", "index", "startswith", "endswith") else _borrowed
        _w_method = gateway.renamed(gateway.own(BYTES, _name), f"bytearray.{_name}")
        gateway.add_method(BYTEARRAY, _name, _body, _w_method)
