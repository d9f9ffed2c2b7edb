"""`bytearray`: its storage and its protocols."""

from __future__ import annotations

from typing import Final

from interp import memory
from interp.objects import byte_strings, errors, numbers, slices, special, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Buffer, W_Bytes, new_byte_string, to_byte
from interp.objects.code_points import SHORT
from interp.objects.errors import type_name
from interp.objects.ints import W_Int, new_bool, new_int
from interp.objects.iterators import EXHAUSTED, W_IndexIterator
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.strings import W_Str
from interp.objects.tuples import is_count
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import MAX_ARRAY_LENGTH, Bytes, copy_items, new_bytes
from translator.restricted.binary import bytes_to_data, data_to_bytes
from translator.restricted.hints import contained, inline, pure
from translator.restricted.words import unsigned_lt

BYTEARRAY_ITERATOR = types.builtin_type("bytearray_iterator")
_NO_BYTES = new_bytes(0)


class W_ByteArray(W_Buffer):
    data: Bytes
    # Deleting from the front moves `first`, so that a buffer can be consumed in linear time.
    first: int
    size: int
    # The contents as `bytes`, whose methods it borrows. Every change drops this.
    w_snapshot: W_Bytes | None

    def __init__(self, size: int) -> None:
        memory.require(size, 1)
        self.data = _NO_BYTES if size == 0 else new_bytes(size)
        self.first = 0
        self.size = size
        self.w_snapshot = None

    @inline
    def type_of(self) -> W_Type:
        return types.BYTEARRAY

    @inline
    def length(self) -> int:
        return self.size

    @inline
    def is_true(self) -> bool:
        return self.size != 0

    @pure
    def snapshot(self) -> W_Bytes:
        w_snapshot = self.w_snapshot
        if w_snapshot is None:
            w_snapshot = self.w_snapshot = new_byte_string(self.read(0, 1, self.size))
        return w_snapshot

    def read(self, start: int, step: int, count: int) -> str:
        if step == 1:
            return bytes_to_data(self.data, self.first + start, count)
        return bytes_to_data(self.pick(start, step, count).data, 0, count)

    def pick(self, start: int, step: int, count: int) -> W_ByteArray:
        w_part, data, first = W_ByteArray(count), self.data, self.first + start
        if step == 1:
            copy_items(data, first, w_part.data, 0, count)
        else:
            picked = w_part.data
            for index in range(count):
                picked[index] = data[first + index * step]
        return w_part

    def write(self, start: int, step: int, text: str) -> None:
        self.w_snapshot = None
        if step == 1 and len(text) > SHORT:
            copy_items(data_to_bytes(text), 0, self.data, self.first + start, len(text))
            return
        for index in range(len(text)):
            self.data[self.first + start + index * step] = ord(text[index])

    def resize_part(self, start: int, count: int, new_count: int) -> None:
        """Turn `count` bytes into `new_count`, which the caller then fills."""
        self.w_snapshot = None
        size, tail = self.size - count + new_count, self.size - start - count
        data, first = self.data, self.first
        if start == 0 and new_count <= count:
            self.first += count - new_count
        else:
            if first + size > len(data):
                capacity = max(size, min(self.size + (self.size >> 1) + 8, MAX_ARRAY_LENGTH))
                memory.require(capacity, 1)
                self.data = new_bytes(capacity)
                self.first = 0
                copy_items(data, first, self.data, 0, start)
            if tail > 0 and (new_count != count or self.data is not data):
                target = self.first + start + new_count
                copy_items(data, first + start + count, self.data, target, tail)
        self.size = size

    def replace(self, start: int, count: int, text: str) -> None:
        self.resize_part(start, count, len(text))
        self.write(start, 1, text)

    def splice(self, start: int, count: int, w_source: W_ByteArray) -> None:
        """`replace`, without making a text of the source."""
        if w_source is self:
            w_source = self.pick(0, 1, self.size)
        self.resize_part(start, count, w_source.size)
        copy_items(w_source.data, w_source.first, self.data, self.first + start, w_source.size)

    @contained
    def add(self, byte: int) -> None:
        if self.first + self.size < len(self.data):
            self.size += 1
            self.w_snapshot = None
        else:
            self.resize_part(self.size, 0, 1)
        self.data[self.first + self.size - 1] = byte

    def take_over(self, w_other: W_ByteArray) -> None:
        """Become an array that is not used again."""
        self.data, self.first, self.size = w_other.data, w_other.first, w_other.size
        self.w_snapshot = None

    @inline
    def position(self, index: int) -> int:
        index = slices.from_end(index, self.size)
        if not unsigned_lt(index, self.size):
            raise errors.index_error("bytearray index out of range")
        return index

    @inline
    def getitem(self, w_key: W_Root) -> W_Root:
        if isinstance(w_key, W_Slice):
            step = w_key.step()
            return self._slice(w_key.start(), w_key.stop(), step)
        index = self.position(slices.to_position(w_key, "bytearray"))
        return new_int(self.data[self.first + index])

    @pure
    def _slice(self, start: int, stop: int, step: int) -> W_ByteArray:
        first = slices.first_index(start, step, self.size)
        count = slices.count_from(first, stop, step, self.size)
        return self.pick(first, step, count)

    @inline
    def setitem(self, w_key: W_Root, w_value: W_Root) -> None:
        if isinstance(w_key, W_Slice):
            self._assign_slice(w_key, w_value)
            return
        given = slices.to_position(w_key, "bytearray")
        byte = to_byte(w_value, "byte")
        self.set_byte(self.position(given), byte)

    @inline
    def set_byte(self, index: int, byte: int) -> None:
        self.data[self.first + index] = byte
        self.w_snapshot = None

    def _assign_slice(self, w_key: W_Slice, w_value: W_Root) -> None:
        if not isinstance(w_value, W_ByteArray) or w_key.w_step is not w_None:
            self._set_slice(w_key, _assigned(w_value))
            return
        start, stop = w_key.start(), w_key.stop()
        first = slices.first_index(start, 1, self.size)
        count = slices.count_from(first, stop, 1, self.size)
        self.splice(first, count, w_value)

    def _set_slice(self, w_key: W_Slice, text: str) -> None:
        step = w_key.step()
        start, stop = w_key.start(), w_key.stop()
        first = slices.first_index(start, step, self.size)
        count = slices.count_from(first, stop, step, self.size)
        if step == 1:
            self.replace(first, count, text)
        elif len(text) == count:
            self.write(first, step, text)
        elif len(text) == 0:
            self._delete_strided(first + (count - 1) * step if step < 0 else first, step, count)
        else:
            raise errors.value_error(
                f"attempt to assign bytes of size {len(text)} to extended slice of size {count}"
            )

    def _delete_strided(self, lowest: int, step: int, count: int) -> None:
        kept, last = lowest, lowest + (count - 1) * abs(step)
        for index in range(lowest, last):
            if (index - lowest) % step != 0:
                self.data[self.first + kept] = self.data[self.first + index]
                kept += 1
        self.resize_part(kept, count, 0)

    def delitem(self, w_key: W_Root) -> None:
        if isinstance(w_key, W_Slice):
            self._set_slice(w_key, "")
        else:
            self.resize_part(self.position(slices.to_position(w_key, "bytearray")), 1, 0)

    def contains(self, w_item: W_Root) -> bool:
        return self.snapshot().contains(w_item)

    @inline
    def iterate(self) -> W_Root:
        return W_ByteArrayIterator(self)

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        is_alike = isinstance(w_other, W_Bytes) or isinstance(w_other, W_ByteArray)
        if op in (ops.EQ, ops.NE) and is_alike and w_other.length() != self.size:
            return new_bool(op == ops.NE)
        return self.snapshot().compare(op, byte_strings.frozen(w_other))

    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.MUL and is_count(w_other):
            return self._repeat(numbers.to_count(w_other))
        if op == ops.ADD and isinstance(w_other, W_ByteArray):
            w_sum = W_ByteArray(self.size + w_other.size)
            w_sum.splice(0, self.size, self)
            w_sum.splice(self.size, w_other.size, w_other)
            return w_sum
        w_operand = byte_strings.frozen(w_other) if op == ops.ADD else w_other
        w_result = self.snapshot().binary(op, w_operand)
        return new_byte_array(w_result.text) if isinstance(w_result, W_Bytes) else w_result

    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        return self.binary(op, w_other) if op == ops.MUL else super().reflected(op, w_other)

    def _repeat(self, times: int) -> W_ByteArray:
        w_result = W_ByteArray(slices.repeated_length(self.size, times))
        filled = min(self.size, w_result.size)
        copy_items(self.data, self.first, w_result.data, 0, filled)
        while filled < w_result.size:
            count = min(filled, w_result.size - filled)
            copy_items(w_result.data, 0, w_result.data, filled, count)
            filled += count
        return w_result

    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.ADD and isinstance(w_other, W_ByteArray):
            self.splice(self.size, 0, w_other)
            return self
        w_bytes = byte_strings.frozen(w_other)
        if op == ops.ADD and isinstance(w_bytes, W_Bytes):
            self.replace(self.size, 0, w_bytes.text)
        elif op == ops.MUL and is_count(w_other):
            self.take_over(self._repeat(numbers.to_count(w_other)))
        else:
            return w_NotImplemented
        return self


class W_ByteArrayIterator(W_IndexIterator):
    w_array: Final[W_ByteArray]

    @inline
    def __init__(self, w_array: W_ByteArray) -> None:
        self.w_array = w_array
        self.index = 0

    @inline
    def type_of(self) -> W_Type:
        return BYTEARRAY_ITERATOR

    def sequence(self) -> W_Root:
        return self.w_array

    @inline
    def next(self) -> W_Root | None:
        index, w_array = self.index, self.w_array
        if index >= w_array.size:
            self.index = EXHAUSTED
            return None
        self.index = index + 1
        return new_int(w_array.data[w_array.first + index])


@pure
def new_byte_array(text: str) -> W_ByteArray:
    memory.require(len(text), 1)
    w_array = W_ByteArray(0)
    w_array.data, w_array.size = data_to_bytes(text), len(text)
    return w_array


def collect_bytes(w_source: W_Root) -> str | None:
    """The contents of a buffer, or the items of an iterable. None for anything else."""
    w_bytes = byte_strings.frozen(w_source)
    if isinstance(w_bytes, W_Bytes):
        return w_bytes.text
    return byte_strings.items_of(w_source, "byte") if special.is_iterable(w_source) else None


def _assigned(w_value: W_Root) -> str:
    if isinstance(w_value, W_Int) or numbers.is_real(w_value) or isinstance(w_value.plain(), W_Str):
        raise errors.type_error(
            "can assign only bytes, buffers, or iterables of ints in range(0, 256)"
        )
    return bytes_to_hold(w_value)


def bytes_to_hold(w_source: W_Root) -> str:
    text = collect_bytes(w_source)
    if text is None:
        raise errors.type_error(f"cannot convert '{type_name(w_source)}' object to bytearray")
    return text
