"""`memoryview`, in one dimension, over any bytes-like object.

Nothing tells when a view has been dropped, so a view does not keep its `bytearray` from being
resized. Each access checks instead that its bytes are still there.
"""

from __future__ import annotations

from typing import Final

from interp.objects import (
    buffers,
    byte_strings,
    bytes_methods,
    errors,
    int_text,
    longs,
    numbers,
    slices,
    space,
)
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.buffers import W_Exporter
from interp.objects.byte_strings import W_Bytes, new_byte_string
from interp.objects.descriptors import address_of
from interp.objects.floats import new_float
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import new_bool, new_int
from interp.objects.iterators import W_SequenceIterator
from interp.objects.list_methods import tuple_from
from interp.objects.lists import W_List
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.slots import expose
from interp.objects.tuples import W_Tuple, w_empty_tuple
from interp.objects.typeobject import W_Type
from interp.objects.types import MEMORYVIEW
from translator.restricted import binary, host
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline
from translator.restricted.words import wrap_mul

_FORMATS, _SIZES = "cbB?hHiIlLqQnNPdfw", "111122448888888844"
_SIGNED, _BYTE_FORMATS = "bhilqn", "cbB"
_NOT_EQUAL_AS_BYTES, _COMPARED_AT_ONCE = "?dfw", 1024


class W_MemoryView(W_Exporter):
    w_owner: Final[W_Root]
    offset: int
    stride: int
    count: int
    format: str
    is_readonly: bool
    is_released: bool

    def __init__(self, w_owner: W_Root) -> None:
        self.w_owner = w_owner
        self.offset = 0
        w_plain = w_owner.plain()
        self.format = w_plain.item_format() if isinstance(w_plain, W_Exporter) else "B"
        self.stride = self.item_size()
        self.count = buffers.length_of(w_owner) // self.stride
        self.is_readonly = not buffers.is_writable(w_owner)
        self.is_released = False

    @inline
    def type_of(self) -> W_Type:
        return MEMORYVIEW

    def live(self) -> W_MemoryView:
        if self.is_released:
            raise errors.value_error("operation forbidden on released memoryview object")
        return self

    def clone(self) -> W_MemoryView:
        w_view = W_MemoryView(self.live().w_owner)
        w_view.offset, w_view.stride, w_view.count = self.offset, self.stride, self.count
        w_view.format, w_view.is_readonly = self.format, self.is_readonly
        return w_view

    def kind(self) -> str:
        return self.format[len(self.format) - 1 :]

    def item_size(self) -> int:
        return ord(_SIZES[host.str_find_unit(_FORMATS, ord(self.format[-1]), 0)]) - ord("0")

    def is_contiguous(self) -> bool:
        return self.live().count == 1 or self.stride == self.item_size()

    def _start_of(self, index: int, count: int) -> int:
        start = self.live().offset + index * self.stride
        if start + count > buffers.length_of(self.w_owner):
            name = errors.type_name(self.w_owner)
            raise errors.error(errors.BUFFER_ERROR, f"the viewed {name} has been resized")
        return start

    def read(self, index: int, count: int) -> str:
        """That many bytes, from the start of an item."""
        return buffers.read(self.w_owner, self._start_of(index, count), count)

    def write(self, index: int, text: str) -> None:
        buffers.write(self.w_owner, self._start_of(index, len(text)), text)

    def byte_length(self) -> int:
        return self.length() * self.item_size()

    def item_format(self) -> str:
        return self.format

    def is_writable(self) -> bool:
        return not self.is_readonly and self.is_contiguous()

    def read_bytes(self, start: int, count: int) -> str:
        if not self.is_contiguous():
            raise errors.error(
                errors.BUFFER_ERROR, "memoryview: underlying buffer is not C-contiguous"
            )
        return buffers.read(self.w_owner, self._start_of(0, start + count) + start, count)

    def write_bytes(self, start: int, data: str) -> None:
        buffers.write(self.w_owner, self._start_of(0, start + len(data)) + start, data)

    def snapshot(self) -> W_Bytes:
        size = self.item_size()
        if self.is_contiguous():
            return new_byte_string(self.read(0, self.count * size))
        builder = host.builder_new()
        for index in range(self.count):
            host.builder_add(builder, self.read(index, size))
        return new_byte_string(host.builder_text(builder))

    def length(self) -> int:
        return self.live().count

    def item(self, index: int) -> W_Root:
        kind, size = self.kind(), self.item_size()
        data = self.read(index, size)
        word = buffers.word_at(data, 0, size, False)
        if kind == "w":
            raise errors.error(errors.NOT_IMPLEMENTED_ERROR, "memoryview: format w not supported")
        if kind == "f":
            return new_float(binary.single_from_bits(word))
        if kind == "c":
            return new_byte_string(data)
        if kind == "?":
            return new_bool(word != 0)
        if kind == "d":
            return new_float(host.float_from_bits(word))
        if kind in _SIGNED:
            return new_int(buffers.with_sign(word, size))
        return longs.from_words(0, word)

    def _position(self, w_key: W_Root) -> int:
        if isinstance(w_key, W_Tuple) and len(w_key.items) == 1:
            w_key = w_key.items[0]
        if not numbers.has_index(w_key):
            raise errors.type_error("memoryview: invalid slice key")
        index = slices.from_end(slices.to_position(w_key, "memoryview"), self.live().count)
        if not 0 <= index < self.count:
            raise errors.index_error("index out of bounds on dimension 1")
        return index

    def _slice(self, w_key: W_Slice) -> W_MemoryView:
        step = w_key.step()
        start, stop = w_key.start(), w_key.stop()
        first = slices.first_index(start, step, self.count)
        w_view = self.clone()
        w_view.count = slices.count_between(first, slices.last_bound(stop, step, self.count), step)
        w_view.offset += first * self.stride if w_view.count > 0 else 0
        w_view.stride = wrap_mul(self.stride, step)
        return w_view

    def getitem(self, w_key: W_Root) -> W_Root:
        return (
            self._slice(w_key) if isinstance(w_key, W_Slice) else self.item(self._position(w_key))
        )

    def _check_writable(self) -> None:
        if self.live().is_readonly:
            raise errors.type_error("cannot modify read-only memory")

    def setitem(self, w_key: W_Root, w_value: W_Root) -> None:
        self._check_writable()
        if not isinstance(w_key, W_Slice):
            index = self._position(w_key)
            self.write(index, self._pack(w_value))
            return
        data, size = byte_strings.data_of(w_value), self.item_size()
        w_target, w_source = self._slice(w_key), new_view(w_value)
        if w_source.kind() != self.kind() or w_source.count != w_target.count:
            raise errors.value_error(
                "memoryview assignment: lvalue and rvalue have different structures"
            )
        if w_target.is_contiguous():
            w_target.write(0, data)
        else:
            for index in range(w_target.count):
                w_target.write(index, data[index * size : (index + 1) * size])

    def delitem(self, w_key: W_Root) -> None:
        self._check_writable()
        raise errors.type_error("cannot delete memory")

    def _pack(self, w_value: W_Root) -> str:
        kind, size = self.kind(), self.item_size()
        if kind == "?":
            return chr(int(w_value.is_true()))
        if kind == "c":
            w_bytes = w_value.plain()
            if not isinstance(w_bytes, W_Bytes):
                raise self._invalid(errors.TYPE_ERROR, "type")
            if len(w_bytes.text) != 1:
                raise self._invalid(errors.VALUE_ERROR, "value")
            return w_bytes.text
        if not (numbers.is_real(w_value) if kind in "df" else numbers.has_index(w_value)):
            raise self._invalid(errors.TYPE_ERROR, "type")
        if kind == "d":
            w_int: W_Root = new_int(host.float_to_bits(space.to_float(w_value)))
        elif kind == "f":
            w_int = new_int(binary.single_to_bits(space.to_float(w_value)))
        else:
            w_int = numbers.to_index(w_value)
            is_negative, is_signed = longs.sign_of(w_int) < 0, kind in _SIGNED
            bits = longs.bit_length(w_int.unary(ops.INVERT) if is_negative else w_int)
            if bits + int(is_signed) > 8 * size or (is_negative and not is_signed):
                raise self._invalid(errors.VALUE_ERROR, "value")
        return int_text.to_bytes(w_int, size, True)

    def _invalid(self, w_type: W_Type, what: str) -> OperationError:
        return errors.error(w_type, f"memoryview: invalid {what} for format '{self.kind()}'")

    def iterate(self) -> W_Root:
        return W_SequenceIterator(self.live())

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if op not in (ops.EQ, ops.NE) or not byte_strings.is_buffer(w_other):
            return w_NotImplemented
        if self.is_released or (isinstance(w_other, W_MemoryView) and w_other.is_released):
            return new_bool((self is w_other) == (op == ops.EQ))
        w_view = new_view(w_other)
        return new_bool(
            (self.count == w_view.count and self._has_items_of(w_view)) == (op == ops.EQ)
        )

    def _has_items_of(self, w_view: W_MemoryView) -> bool:
        if self.kind() == w_view.kind() and self.kind() not in _NOT_EQUAL_AS_BYTES:
            if self.is_contiguous() and w_view.is_contiguous():
                return self._has_bytes_of(w_view)
        for index in range(self.count):
            if not self.item(index).equals(w_view.item(index)):
                return False
        return True

    def _has_bytes_of(self, w_view: W_MemoryView) -> bool:
        """In pieces, so that an early difference ends the work."""
        start, length = 0, self.byte_length()
        while start < length:
            count = min(length - start, _COMPARED_AT_ONCE)
            if self.read_bytes(start, count) != w_view.read_bytes(start, count):
                return False
            start += count
        return True

    def to_hash(self) -> int:
        if not self.live().is_readonly:
            raise errors.value_error("cannot hash writable memoryview object")
        if self.kind() not in _BYTE_FORMATS:
            raise errors.value_error("memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
        self.w_owner.to_hash()
        return self.snapshot().to_hash()

    def to_repr(self) -> str:
        return f"<{'released ' if self.is_released else ''}memory at {address_of(self)}>"


expose(W_MemoryView, MEMORYVIEW)


@constructor(MEMORYVIEW)
def new_view(w_object: W_Root) -> W_MemoryView:
    if isinstance(w_object, W_MemoryView):
        return w_object.clone()
    if not byte_strings.is_buffer(w_object):
        given = errors.type_name(w_object)
        raise errors.type_error(f"memoryview: a bytes-like object is required, not '{given}'")
    return W_MemoryView(w_object)


@method(MEMORYVIEW)
def cast(self: W_MemoryView, /, format_: str, w_shape: W_Root | None = None) -> W_Root:
    if not self.is_contiguous():
        raise errors.type_error("memoryview: casts are restricted to C-contiguous views")
    kind = format_[1:] if format_.startswith("@") else format_
    if len(kind) != 1 or kind not in _FORMATS or kind == "w":
        raise errors.value_error(
            "memoryview: destination format must be a native single character format "
            "prefixed with an optional '@'"
        )
    if kind not in _BYTE_FORMATS and self.kind() not in _BYTE_FORMATS:
        raise errors.type_error("memoryview: cannot cast between two non-byte formats")
    w_view = self.clone()
    w_view.format = format_
    w_view.stride = w_view.item_size()
    if nbytes(self) % w_view.stride != 0:
        raise errors.type_error("memoryview: length is not a multiple of itemsize")
    w_view.count = nbytes(self) // w_view.stride
    if w_shape is not None:
        dimensions = tuple_from(w_shape).items
        if len(dimensions) != 1:
            raise errors.unsupported("a memoryview that does not have one dimension")
        if space.to_word(dimensions[0]) != w_view.count:
            raise errors.type_error("memoryview: product(shape) * itemsize != buffer size")
    return w_view


@method(MEMORYVIEW)
def tobytes(self: W_MemoryView, /, w_order: W_Root = w_None) -> W_Bytes:
    if w_order is not w_None and w_order.to_str() not in ("C", "F", "A"):
        raise errors.value_error("order must be 'C', 'F' or 'A'")
    return self.snapshot()


@method(MEMORYVIEW)
def tolist(self: W_MemoryView, /) -> W_Root:
    w_items = W_List()
    if self.kind() == "B":
        data = self.snapshot().text
        for index in range(len(data)):
            w_items.add_word(ord(data[index]))
        return w_items
    for index in range(self.length()):
        w_items.add(self.item(index))
    return w_items


@method(MEMORYVIEW, "hex")
def to_hex(self: W_MemoryView, /, w_sep: W_Root | None = None, bytes_per_sep: int = 1) -> str:
    return bytes_methods.to_hex(self.snapshot(), w_sep, bytes_per_sep)


@method(MEMORYVIEW)
def toreadonly(self: W_MemoryView, /) -> W_Root:
    w_view = self.clone()
    w_view.is_readonly = True
    return w_view


@method(MEMORYVIEW)
def release(self: W_MemoryView, /) -> None:
    self.is_released = True


@method(MEMORYVIEW)
def __enter__(self: W_MemoryView, /) -> W_Root:
    return self.live()


@method(MEMORYVIEW)
def __exit__(self: W_MemoryView, rest: Array[W_Root], /) -> None:
    release(self)


@getter(MEMORYVIEW)
def nbytes(self: W_MemoryView) -> int:
    return self.byte_length()


@getter(MEMORYVIEW)
def obj(self: W_MemoryView) -> W_Root:
    return self.live().w_owner


@getter(MEMORYVIEW)
def readonly(self: W_MemoryView) -> bool:
    return self.live().is_readonly


@getter(MEMORYVIEW)
def format_(self: W_MemoryView) -> str:
    return self.live().format


@getter(MEMORYVIEW)
def itemsize(self: W_MemoryView) -> int:
    return self.live().item_size()


@getter(MEMORYVIEW)
def shape(self: W_MemoryView) -> W_Tuple:
    return W_Tuple(array_of(W_Root, [new_int(self.length())]))


@getter(MEMORYVIEW)
def ndim(self: W_MemoryView) -> int:
    return len(shape(self).items)


@getter(MEMORYVIEW)
def strides(self: W_MemoryView) -> W_Root:
    return W_Tuple(array_of(W_Root, [new_int(self.live().stride)]))


@getter(MEMORYVIEW)
def suboffsets(self: W_MemoryView) -> W_Root:
    self.live()
    return w_empty_tuple


@getter(MEMORYVIEW)
@getter(MEMORYVIEW, "c_contiguous")
@getter(MEMORYVIEW, "f_contiguous")
def contiguous(self: W_MemoryView) -> bool:
    return self.is_contiguous()
