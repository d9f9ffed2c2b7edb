"""The constructor and the methods of `array.array`."""

from __future__ import annotations

from interp.modules.arrays import kinds
from interp.modules.arrays.kinds import Kind
from interp.modules.arrays.storage import (
    ARRAY,
    ARRAY_ITERATOR,
    MODULE,
    W_Array,
    W_ArrayIterator,
    new_empty,
)
from interp.objects import attributes, buffers, errors, numbers, slices, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.byte_arrays import W_ByteArray
from interp.objects.byte_strings import W_Bytes, data_of, new_byte_string
from interp.objects.exception_methods import positional
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import new_int
from interp.objects.iterators import EXHAUSTED
from interp.objects.lists import ITEMS, W_List
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import new_pair, unknown_word
from interp.objects.type_methods import get_name
from translator.restricted import host
from translator.restricted.arrays import Array
from translator.restricted.hints import fresh, inline, promote, remember, sketching
from translator.restricted.words import unsigned_lt

_OPERATORS = [ops.ADD, ops.MUL]
_READ, _WRITE = intern("read"), intern("write")
_BLOCK = 1 << 16

expose(W_Array, ARRAY, binary=_OPERATORS, reflected=[ops.MUL], inplace=_OPERATORS, hashable=False)
expose(W_ArrayIterator, ARRAY_ITERATOR)
MODULE.constant("ArrayType", ARRAY)
MODULE.constant("typecodes", intern(kinds.CODES))


@inline
def _kind_of(w_code: W_Root) -> Kind:
    w_text = promote(w_code).plain()
    kind = kinds.kind_named(w_text) if isinstance(w_text, W_Str) else None
    if kind is not None:
        return kind
    if isinstance(w_text, W_Str) and w_text.length() == 1:
        raise errors.value_error("bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")
    given = errors.type_name(w_code)
    raise errors.type_error(f"array() argument 1 must be a unicode character, not {given}")


def _for_subclass(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    """The keywords are for its `__init__`."""
    return ARRAY.call(positional(space.prepend(ARRAY, args), keywords), None)


@constructor(ARRAY, _for_subclass)
@inline
def new_array_of(w_code: W_Root, w_initial: W_Root | None = None, /) -> W_Root:
    w_array = new_empty(_kind_of(w_code))
    if w_initial is not None:
        _sketch_items(w_initial)
        _fill(w_array, w_initial)
    return w_array


@inline
def _sketch_items(w_iterable: W_Root) -> None:
    if sketching():
        w_iterable.iterate().next()


def _fill(w_array: W_Array, w_initial: W_Root) -> None:
    w_plain, code = w_initial.plain(), w_array.kind.code
    is_text = isinstance(w_plain, W_Array) and w_plain.kind.code == "u"
    if code != "u" and (is_text or isinstance(w_plain, W_Str)):
        source = "unicode array" if is_text else "str"
        raise errors.type_error(
            f"cannot use a {source} to initialize an array with typecode '{code}'"
        )
    if isinstance(w_plain, W_Bytes) or isinstance(w_plain, W_ByteArray):
        frombytes(w_array, w_plain)
    elif isinstance(w_plain, W_Array) and w_plain.kind is w_array.kind:
        w_array.add_array(w_plain)
    else:
        if isinstance(w_plain, W_List):
            w_array.reallocate(w_plain.size)
        w_array.add_each(w_initial)


@getter(ARRAY)
def typecode(self: W_Array) -> str:
    return self.kind.code


@getter(ARRAY)
def itemsize(self: W_Array) -> int:
    return self.kind.size


@method(ARRAY)
@inline
def append(self: W_Array, w_item: W_Root, /) -> None:
    self.add_bits(self.to_bits(w_item))


@method(ARRAY)
@inline
def extend(self: W_Array, w_iterable: W_Root, /) -> None:
    _sketch_items(w_iterable)
    self.extend(w_iterable)


@method(ARRAY)
def insert(self: W_Array, position: int, w_item: W_Root, /) -> None:
    bits = self.to_bits(w_item)
    index = min(max(slices.from_end(position, self.size), 0), self.size)
    self.resize_part(index, 0, 1)
    self.set_bits(index, bits)


@method(ARRAY)
@inline
def pop(self: W_Array, position: int = -1, /) -> W_Root:
    index = slices.from_end(position, self.size)
    if not unsigned_lt(index, self.size):
        is_empty = self.size == 0
        raise errors.index_error("pop from empty array" if is_empty else "pop index out of range")
    w_item = self.item(index)
    self.resize_part(index, 1, 0)
    return w_item


@method(ARRAY)
def remove(self: W_Array, w_item: W_Root, /) -> None:
    index = self.find(w_item, 0, EXHAUSTED)
    if index < 0:
        raise errors.value_error("array.remove(x): x not in array")
    if index < self.size:
        self.resize_part(index, 1, 0)


@method(ARRAY)
def index(
    self: W_Array, w_item: W_Root, w_start: W_Root | None = None, w_stop: W_Root | None = None, /
) -> int:
    start = 0 if w_start is None else numbers.to_clamped(w_start)
    stop = EXHAUSTED if w_stop is None else numbers.to_clamped(w_stop)
    start, stop = max(slices.from_end(start, self.size), 0), slices.from_end(stop, self.size)
    found = self.find(w_item, start, stop)
    if found < 0:
        raise errors.value_error("array.index(x): x not in array")
    return found


@method(ARRAY)
def count(self: W_Array, w_item: W_Root, /) -> int:
    total = start = 0
    while (start := self.find(w_item, start, EXHAUSTED) + 1) > 0:
        total += 1
    return total


@method(ARRAY)
def reverse(self: W_Array, /) -> None:
    for low in range(self.size >> 1):
        high, bits = self.size - 1 - low, self.bits_at(low)
        self.set_bits(low, self.bits_at(high))
        self.set_bits(high, bits)


@method(ARRAY)
def byteswap(self: W_Array, /) -> None:
    data, size = self.snapshot().text, self.kind.size
    for at in range(self.size):
        self.set_bits(at, buffers.word_at(data, at * size, size, True))


@method(ARRAY)
def buffer_info(self: W_Array, /) -> W_Root:
    return new_pair(new_int(host.identity_hash(self) if self.size > 0 else 0), new_int(self.size))


@method(ARRAY)
@inline
def tolist(self: W_Array, /) -> W_Root:
    w_items = fresh(_to_list(self))
    if sketching():
        remember(w_items, ITEMS, self.item(unknown_word()))
    return w_items


def _to_list(w_array: W_Array) -> W_List:
    w_items = W_List()
    for at in range(w_array.size):
        w_items.add(w_array.item(at))
    return w_items


@method(ARRAY)
def fromlist(self: W_Array, w_items: W_Root, /) -> None:
    if not isinstance(w_items.plain(), W_List):
        raise errors.type_error("arg must be list")
    w_added = self.blank()
    w_added.add_each(w_items.plain())
    self.add_array(w_added)


@method(ARRAY)
def tobytes(self: W_Array, /) -> W_Bytes:
    return self.snapshot()


@method(ARRAY)
def frombytes(self: W_Array, w_data: W_Root, /) -> None:
    data, start = data_of(w_data), self.byte_length()
    if len(data) % self.kind.size != 0:
        raise errors.value_error("bytes length not a multiple of item size")
    self.resize_part(self.size, 0, len(data) // self.kind.size)
    self.write_bytes(start, data)


@method(ARRAY)
def tofile(self: W_Array, w_file: W_Root, /) -> None:
    start = 0
    while (size := min(self.byte_length() - start, _BLOCK)) > 0:
        w_block = new_byte_string(self.read_bytes(start, size))
        space.call1(attributes.get_attribute(w_file, _WRITE), w_block)
        start += size


@method(ARRAY)
def fromfile(self: W_Array, w_file: W_Root, wanted: int, /) -> None:
    if wanted < 0:
        raise errors.value_error("negative count")
    size = slices.repeated_length(self.kind.size, wanted)
    w_data = space.call1(attributes.get_attribute(w_file, _READ), new_int(size)).plain()
    if not isinstance(w_data, W_Bytes):
        raise errors.type_error("read() didn't return bytes")
    frombytes(self, w_data)
    if len(w_data.text) != size:
        raise errors.error(errors.EOF_ERROR, "read() didn't return enough bytes")


@method(ARRAY)
def tounicode(self: W_Array, /) -> str:
    _check_is_text(self, "tounicode")
    builder = host.builder_new()
    for at in range(self.size):
        host.builder_add(builder, self.item(at).to_str())
    return host.builder_text(builder)


@method(ARRAY)
def fromunicode(self: W_Array, w_text: W_Str, /) -> None:
    _check_is_text(self, "fromunicode")
    self.add_each(w_text)


def _check_is_text(w_array: W_Array, name: str) -> None:
    if w_array.kind.code != "u":
        raise errors.value_error(f"{name}() may only be called on unicode type arrays")


@method(ARRAY)
@inline
def __copy__(self: W_Array, /) -> W_Root:
    return self.copy()


@method(ARRAY)
def __deepcopy__(self: W_Array, w_memo: W_Root, /) -> W_Root:
    return self.copy()


@method(ARRAY, "__repr__")
def array_repr(w_self: W_Root, /) -> str:
    w_array = w_self.plain()
    assert isinstance(w_array, W_Array)
    start = f"{get_name(w_self.type_of())}('{w_array.kind.code}'"
    if w_array.size == 0:
        return start + ")"
    w_items = W_Str(tounicode(w_array)) if w_array.kind.code == "u" else _to_list(w_array)
    return f"{start}, {w_items.to_repr()})"
