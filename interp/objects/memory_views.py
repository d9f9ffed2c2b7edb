"""`memoryview`, in one dimension, over any bytes-like object.

Nothing tells when a view has been dropped, so a view does not keep its `bytearray` from being
resized. Each access checks instead that its bytes are still there.
"""

from __future__ import annotations

from typing import Final

from interp.objects import (
    buffers,
    byte_strings,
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
from interp.objects.gateway import constructor
from interp.objects.ints import W_Int, new_bool, new_int
from interp.objects.iterators import W_SequenceIterator
from interp.objects.singletons import w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.slots import expose
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from interp.objects.types import MEMORYVIEW
from translator.restricted import binary, host
from translator.restricted.hints import inline
from translator.restricted.words import wrap_mul

FORMATS, _SIZES = "cbB?hHiIlLqQnNPdfw", "111122448888888844"
_SIGNED, BYTE_FORMATS = "bhilqn", "cbB"
_NOT_EQUAL_AS_BYTES, _COMPARED_AT_ONCE = "?dfw", 1024


class W_MemoryView(W_Exporter):
    w_owner: Final[W_Root]
    offset: int
    stride: int
    count: int
    format: str
    kind: str  # the format without its prefix
    item_size: int
    is_readonly: bool
    is_released: bool

    def __init__(self, w_owner: W_Root) -> None:
        self.w_owner = w_owner
        self.offset = 0
        w_plain = w_owner.plain()
        self.set_format(w_plain.item_format() if isinstance(w_plain, W_Exporter) else "B")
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
        w_view.format, w_view.kind, w_view.item_size = self.format, self.kind, self.item_size
        w_view.offset, w_view.stride, w_view.count = self.offset, self.stride, self.count
        w_view.is_readonly = self.is_readonly
        return w_view

    def set_format(self, format_: str) -> None:
        self.format, self.kind = format_, format_[len(format_) - 1 :]
        size = _SIZES[host.str_find_unit(FORMATS, ord(format_[-1]), 0)]
        self.item_size = self.stride = ord(size) - ord("0")

    def is_contiguous(self) -> bool:
        return self.live().count == 1 or self.stride == self.item_size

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
        return self.length() * self.item_size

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
        size = self.item_size
        if self.is_contiguous():
            return new_byte_string(self.read(0, self.count * size))
        builder = host.builder_new()
        for index in range(self.count):
            host.builder_add(builder, self.read(index, size))
        return new_byte_string(host.builder_text(builder))

    def length(self) -> int:
        return self.live().count

    def item(self, index: int) -> W_Root:
        kind, size = self.kind, self.item_size
        if kind == "B":
            return new_int(buffers.byte_at(self.w_owner, self._start_of(index, 1)))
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
        if isinstance(w_key, W_Int) and 0 <= w_key.value < self.live().count:
            return w_key.value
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
        w_view.count = slices.count_from(first, stop, step, self.count)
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
            if self.kind == "B" and isinstance(w_value, W_Int) and 0 <= w_value.value < 256:
                buffers.set_byte(self.w_owner, self._start_of(index, 1), w_value.value)
            else:
                self.write(index, self._pack(w_value))
            return
        data, size = byte_strings.data_of(w_value), self.item_size
        w_target, w_source = self._slice(w_key), new_view(w_value)
        if w_source.kind != self.kind or w_source.count != w_target.count:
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
        kind, size = self.kind, self.item_size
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
        return errors.error(w_type, f"memoryview: invalid {what} for format '{self.kind}'")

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
        if self.kind == w_view.kind and self.kind not in _NOT_EQUAL_AS_BYTES:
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
        if self.kind not in BYTE_FORMATS:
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
