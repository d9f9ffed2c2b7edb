"""`array.array`: its protocols, and a class for each way of holding items.

Inference knows an array's class from where it was made, and so the type of its items.
"""

from __future__ import annotations

from typing import Final

from interp import memory
from interp.engine import Engine
from interp.modules.arrays import kinds
from interp.modules.arrays.kinds import Kind
from interp.modules.registry import BuiltinModule
from interp.objects import attributes, buffers, errors, longs, numbers, slices, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.buffers import W_Exporter
from interp.objects.code_points import MAX_POINT, point_at
from interp.objects.dicts import W_Dict
from interp.objects.floats import new_float
from interp.objects.ints import W_Int, compare_words, new_bool, new_int
from interp.objects.iterators import EXHAUSTED, W_IndexIterator
from interp.objects.singletons import w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.strings import W_Str, from_point, intern
from interp.objects.tuples import is_count
from interp.objects.typeobject import W_Type
from translator.restricted import binary, host
from translator.restricted.arrays import (
    MAX_ARRAY_LENGTH,
    Array,
    Bytes,
    Int32s,
    copy_items,
    new_array,
    new_bytes,
    new_int32s,
)
from translator.restricted.context import current
from translator.restricted.hints import contained, inline, natural, often_caught, pure, rare
from translator.restricted.words import unsigned_lt, wrap_shl

_ABCS, _SEQUENCE, _REGISTER = map(intern, ("_collections_abc", "MutableSequence", "register"))


def _start(w_members: W_Dict) -> None:
    """If the abstract classes are imported later, they register it themselves."""
    w_module = current(Engine).modules.get(_ABCS)
    if w_module is not None:
        w_class = attributes.get_attribute(w_module, _SEQUENCE)
        space.call1(attributes.get_attribute(w_class, _REGISTER), ARRAY)


MODULE = BuiltinModule("array", _start, home=__package__)
ARRAY = MODULE.new_type("array.array", can_subclass=True)
ARRAY.collection_kind = types.SEQUENCE_KIND
ARRAY_ITERATOR = MODULE.new_type("array.arrayiterator", is_member=False)


class W_Array(W_Exporter):
    """An item's bits are its bytes as a word. What lies above its size in them is ignored."""

    kind: Final[Kind]
    size: int

    @inline
    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.size = 0

    @inline
    def type_of(self) -> W_Type:
        return ARRAY

    def blank(self) -> W_Array:
        """An empty array of this kind."""
        raise AssertionError

    def item(self, index: int) -> W_Root:
        raise AssertionError

    def to_bits(self, w_value: W_Root) -> int:
        raise AssertionError

    def bits_at(self, index: int) -> int:
        raise AssertionError

    def set_bits(self, index: int, bits: int) -> None:
        raise AssertionError

    def capacity(self) -> int:
        raise AssertionError

    def reallocate(self, capacity: int) -> None:
        raise AssertionError

    def copy_from(self, source: W_Array, start: int, at: int, count: int) -> None:
        raise AssertionError

    @inline
    def int_bits(self, w_value: W_Root) -> int:
        if isinstance(w_value, W_Int):
            if self.kind.lowest <= w_value.value <= self.kind.highest:
                return w_value.value
            rare()
        return kinds.checked_bits(self.kind, w_value)

    @inline
    def length(self) -> int:
        return self.size

    @inline
    def is_true(self) -> bool:
        return self.size != 0

    def byte_length(self) -> int:
        return self.size * self.kind.size

    def item_format(self) -> str:
        return "w" if self.kind.code == "u" else self.kind.code

    def read_bytes(self, start: int, count: int) -> str:
        builder, size = host.builder_new(), self.kind.size
        for index in range(start // size, (start + count + size - 1) // size):
            buffers.add_word(builder, self.bits_at(index), size, False)
        return host.builder_text(builder)[start % size : start % size + count]

    def write_bytes(self, start: int, data: str) -> None:
        size, stop = self.kind.size, start + len(data)
        before, after = start % size, -stop % size
        if before != 0 or after != 0:
            data = self.read_bytes(start - before, before) + data + self.read_bytes(stop, after)
        for index in range(len(data) // size):
            self.set_bits(start // size + index, buffers.word_at(data, index * size, size, False))

    @contained
    def resize_part(self, start: int, count: int, new_count: int) -> None:
        """Turn `count` items into `new_count`, which the caller then fills."""
        size, tail = self.size - count + new_count, self.size - start - count
        if size > self.capacity():
            capacity = max(size, min(self.size + (self.size >> 2) + 8, MAX_ARRAY_LENGTH))
            memory.require(capacity, self.kind.size)
            self.reallocate(capacity)
        if tail > 0 and new_count != count:
            self.copy_from(self, start + count, start + new_count, tail)
        self.size = size
        if new_count < count and size < self.capacity() >> 2:
            self.reallocate(2 * size)

    @contained
    def add_bits(self, bits: int) -> None:
        if self.size < self.capacity():
            self.size += 1
        else:
            self.resize_part(self.size, 0, 1)
        self.set_bits(self.size - 1, bits)

    @contained
    def add_array(self, source: W_Array) -> None:
        at, count = self.size, source.size
        self.resize_part(at, 0, count)
        self.copy_from(source, 0, at, count)

    @inline
    def getitem(self, w_key: W_Root) -> W_Root:
        slices.expect_position(w_key)
        if isinstance(w_key, W_Slice):
            step, w_slice = w_key.step(), self.blank()
            w_slice._fill_with_slice(self, w_key.start(), w_key.stop(), step)
            return w_slice
        index = slices.from_end(_to_position(w_key), self.size)
        if not unsigned_lt(index, natural(self.size)):
            often_caught()
            raise errors.index_error("array index out of range")
        return self.item(index)

    @contained
    def _fill_with_slice(self, source: W_Array, start: int, stop: int, step: int) -> None:
        first = slices.first_index(start, step, source.size)
        count = slices.count_from(first, stop, step, source.size)
        self.resize_part(0, 0, count)
        if step == 1:
            self.copy_from(source, first, 0, count)
        else:
            for index in range(count):
                self.set_bits(index, source.bits_at(first + index * step))

    @inline
    def setitem(self, w_key: W_Root, w_value: W_Root) -> None:
        slices.expect_position(w_key)
        if isinstance(w_key, W_Slice):
            self._set_slice(w_key, w_value)
        else:
            self.set_item(_to_position(w_key), w_value)

    @inline
    def set_item(self, position: int, w_value: W_Root) -> None:
        # Converting may run code that resizes the array, so it comes first.
        bits = self.to_bits(w_value)
        self.set_bits(self.assigned_index(position), bits)

    @inline
    def assigned_index(self, position: int) -> int:
        index = slices.from_end(position, self.size)
        if not unsigned_lt(index, natural(self.size)):
            raise errors.index_error("array assignment index out of range")
        return index

    def _set_slice(self, w_key: W_Slice, w_value: W_Root) -> None:
        step = w_key.step()
        start, stop = w_key.start(), w_key.stop()
        source = w_value.plain()
        if not isinstance(source, W_Array):
            given = errors.type_name(w_value)
            raise errors.type_error(f'can only assign array (not "{given}") to array slice')
        self.check_same_kind(source)
        source = source.copy() if source is self else source
        first = slices.first_index(start, step, self.size)
        count = slices.count_from(first, stop, step, self.size)
        if step == 1:
            self.resize_part(first, count, source.size)
            self.copy_from(source, 0, first, source.size)
        elif source.size == count:
            for index in range(count):
                self.set_bits(first + index * step, source.bits_at(index))
        elif source.size == 0:
            self._delete_strided(
                first + (count - 1) * step if step < 0 else first, abs(step), count
            )
        else:
            raise errors.value_error(
                f"attempt to assign array of size {source.size} to extended slice of size {count}"
            )

    def _delete_strided(self, lowest: int, step: int, count: int) -> None:
        kept = lowest
        for index in range(lowest, lowest + (count - 1) * step):
            if (index - lowest) % step != 0:
                self.set_bits(kept, self.bits_at(index))
                kept += 1
        self.resize_part(kept, count, 0)

    def delitem(self, w_key: W_Root) -> None:
        if isinstance(w_key, W_Slice):
            self._set_slice(w_key, self.blank())
        else:
            self.resize_part(self.assigned_index(_to_position(w_key)), 1, 0)

    def check_same_kind(self, other: W_Array) -> None:
        if other.kind is not self.kind:
            raise errors.type_error("bad argument type for built-in operation")

    @inline
    def copy(self) -> W_Array:
        w_copy = self.blank()
        w_copy.add_array(self)
        return w_copy

    def find(self, w_item: W_Root, start: int, stop: int) -> int:
        index = start
        while index < stop and index < self.size:  # `__eq__` may resize the array
            if self.item(index).equals(w_item):
                return index
            index += 1
        return -1

    def contains(self, w_item: W_Root) -> bool:
        return self.find(w_item, 0, EXHAUSTED) >= 0

    @inline
    def iterate(self) -> W_Root:
        return W_ArrayIterator(self)

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_Array):
            return w_NotImplemented
        if self.size == w_other.size or (op != ops.EQ and op != ops.NE):
            for index in range(min(self.size, w_other.size)):
                if not self.item(index).equals(w_other.item(index)):
                    return space.compare(op, self.item(index), w_other.item(index))
        return new_bool(compare_words(op, self.size, w_other.size))

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if op != ops.ADD:
            return self.reflected(op, w_other)
        if not isinstance(w_other, W_Array):
            given = errors.type_name(w_other)
            raise errors.type_error(f'can only append array (not "{given}") to array')
        self.check_same_kind(w_other)
        w_sum = self.copy()
        w_sum.add_array(w_other)
        return w_sum

    @inline
    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        if op != ops.MUL:
            return super().reflected(op, w_other)
        if not is_count(w_other):
            return w_NotImplemented
        times, w_result = numbers.to_count(w_other), self.copy()
        w_result._repeat(times)
        return w_result

    @inline
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.MUL and is_count(w_other):
            self._repeat(numbers.to_count(w_other))
        elif op != ops.ADD:
            return w_NotImplemented
        elif isinstance(w_other, W_Array):
            self.extend(w_other)
        else:
            given = errors.type_name(w_other)
            raise errors.type_error(f'can only extend array with array (not "{given}")')
        return self

    @contained
    def _repeat(self, times: int) -> None:
        filled = self.size
        size = slices.repeated_length(filled, times)
        self.resize_part(min(filled, size), max(filled - size, 0), max(size - filled, 0))
        while filled < size:
            count = min(filled, size - filled)
            self.copy_from(self, 0, filled, count)
            filled += count

    def extend(self, w_iterable: W_Root) -> None:
        source = w_iterable.plain()
        if not isinstance(source, W_Array):
            self.add_each(w_iterable)
        elif source.kind is self.kind:
            self.add_array(source)
        else:
            raise errors.type_error("can only extend with array of same kind")

    def add_each(self, w_iterable: W_Root) -> None:
        w_iterator = w_iterable.iterate()
        while (w_item := w_iterator.next()) is not None:
            self.add_bits(self.to_bits(w_item))


@inline
def _to_position(w_key: W_Root) -> int:
    if not isinstance(w_key, W_Int) and not numbers.has_index(w_key):
        raise errors.type_error("array indices must be integers")
    return slices.to_position(w_key, "array")


_NO_BYTES, _NO_INT32S = new_bytes(0), new_int32s(0)
_NO_WORDS, _NO_FLOATS = new_array(int, 0), new_array(float, 0)


class W_ByteItems(W_Array):
    items: Bytes
    sign_bit: Final[int]

    @inline
    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        self.items = _NO_BYTES
        self.sign_bit = -kind.lowest

    @inline
    def blank(self) -> W_Array:
        return W_ByteItems(self.kind)

    @inline
    def item(self, index: int) -> W_Root:
        return new_int((self.items[index] ^ self.sign_bit) - self.sign_bit)

    @inline
    def to_bits(self, w_value: W_Root) -> int:
        return self.int_bits(w_value)

    def bits_at(self, index: int) -> int:
        return self.items[index]

    @inline
    def set_bits(self, index: int, bits: int) -> None:
        self.items[index] = bits & 0xFF

    def read_bytes(self, start: int, count: int) -> str:
        return binary.bytes_to_data(self.items, start, count)

    def capacity(self) -> int:
        return len(self.items)

    def reallocate(self, capacity: int) -> None:
        items, self.items = self.items, new_bytes(capacity)
        copy_items(items, 0, self.items, 0, self.size)

    def copy_from(self, source: W_Array, start: int, at: int, count: int) -> None:
        assert isinstance(source, W_ByteItems)
        copy_items(source.items, start, self.items, at, count)


class W_Int32Storage(W_Array):
    items: Int32s
    # Extends the sign of a stored item, and undoes that for an unsigned one.
    spare_bits: Final[int]
    mask: Final[int]

    @inline
    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        self.items = _NO_INT32S
        self.spare_bits = 64 - 8 * kind.size
        self.mask = kind.highest | kind.lowest

    def bits_at(self, index: int) -> int:
        return self.items[index]

    @inline
    def set_bits(self, index: int, bits: int) -> None:
        self.items[index] = wrap_shl(bits, self.spare_bits) >> self.spare_bits

    def capacity(self) -> int:
        return len(self.items)

    def reallocate(self, capacity: int) -> None:
        items, self.items = self.items, new_int32s(capacity)
        copy_items(items, 0, self.items, 0, self.size)

    def copy_from(self, source: W_Array, start: int, at: int, count: int) -> None:
        assert isinstance(source, W_Int32Storage)
        copy_items(source.items, start, self.items, at, count)


class W_Int32Items(W_Int32Storage):
    @inline
    def blank(self) -> W_Array:
        return W_Int32Items(self.kind)

    @inline
    def item(self, index: int) -> W_Root:
        return new_int(self.items[index] & self.mask)

    @inline
    def to_bits(self, w_value: W_Root) -> int:
        return self.int_bits(w_value)


class W_CharacterItems(W_Int32Storage):
    @inline
    def blank(self) -> W_Array:
        return W_CharacterItems(self.kind)

    @pure
    def item(self, index: int) -> W_Str:
        point = self.items[index]
        if not unsigned_lt(point, MAX_POINT + 1):
            digits = new_int(point & 0xFFFFFFFF).to_format("x")
            raise errors.value_error(f"character U+{digits} is not in range [U+0000; U+10ffff]")
        return from_point(point)

    def to_bits(self, w_value: W_Root) -> int:
        w_text = w_value.plain()
        if not isinstance(w_text, W_Str) or w_text.length() != 1:
            raise errors.type_error("array item must be unicode character")
        return point_at(w_text.text, 0)


class W_WordItems(W_Array):
    items: Array[int]

    @inline
    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        self.items = _NO_WORDS

    @inline
    def blank(self) -> W_Array:
        return W_WordItems(self.kind)

    @inline
    def item(self, index: int) -> W_Root:
        word = self.items[index]
        if word >= self.kind.lowest:
            return new_int(word)
        rare()
        return longs.from_words(0, word)

    @inline
    def to_bits(self, w_value: W_Root) -> int:
        return self.int_bits(w_value)

    def bits_at(self, index: int) -> int:
        return self.items[index]

    @inline
    def set_bits(self, index: int, bits: int) -> None:
        self.items[index] = bits

    def capacity(self) -> int:
        return len(self.items)

    def reallocate(self, capacity: int) -> None:
        items, self.items = self.items, new_array(int, capacity)
        copy_items(items, 0, self.items, 0, self.size)

    def copy_from(self, source: W_Array, start: int, at: int, count: int) -> None:
        assert isinstance(source, W_WordItems)
        copy_items(source.items, start, self.items, at, count)


class W_FloatItems(W_Array):
    items: Array[float]

    @inline
    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        self.items = _NO_FLOATS

    @inline
    def blank(self) -> W_Array:
        return W_FloatItems(self.kind)

    @inline
    def item(self, index: int) -> W_Root:
        return new_float(self.items[index])

    @inline
    def set_item(self, position: int, w_value: W_Root) -> None:
        value = space.to_float(w_value)
        self.items[self.assigned_index(position)] = value

    @inline
    def to_bits(self, w_value: W_Root) -> int:
        return host.float_to_bits(space.to_float(w_value))

    def bits_at(self, index: int) -> int:
        return host.float_to_bits(self.items[index])

    def set_bits(self, index: int, bits: int) -> None:
        self.items[index] = host.float_from_bits(bits)

    def capacity(self) -> int:
        return len(self.items)

    def reallocate(self, capacity: int) -> None:
        items, self.items = self.items, new_array(float, capacity)
        copy_items(items, 0, self.items, 0, self.size)

    def copy_from(self, source: W_Array, start: int, at: int, count: int) -> None:
        assert isinstance(source, W_FloatItems)
        copy_items(source.items, start, self.items, at, count)


class W_SingleItems(W_Int32Storage):
    @inline
    def blank(self) -> W_Array:
        return W_SingleItems(self.kind)

    @inline
    def item(self, index: int) -> W_Root:
        return new_float(binary.single_from_bits(self.items[index]))

    @inline
    def to_bits(self, w_value: W_Root) -> int:
        return binary.single_to_bits(space.to_float(w_value))


@inline
def new_empty(kind: Kind) -> W_Array:
    if kind.storage == kinds.BYTES:
        return W_ByteItems(kind)
    if kind.storage == kinds.INT32S:
        return W_Int32Items(kind)
    if kind.storage == kinds.WORDS:
        return W_WordItems(kind)
    if kind.storage == kinds.CHARACTERS:
        return W_CharacterItems(kind)
    return W_FloatItems(kind) if kind.size == 8 else W_SingleItems(kind)


class W_ArrayIterator(W_IndexIterator):
    w_array: W_Array

    @inline
    def __init__(self, w_array: W_Array) -> None:
        self.w_array = w_array
        self.index = 0

    @inline
    def type_of(self) -> W_Type:
        return ARRAY_ITERATOR

    def sequence(self) -> W_Root:
        return self.w_array

    @inline
    def next(self) -> W_Root | None:
        index = self.index
        if index >= self.w_array.size:
            self.index, self.w_array = EXHAUSTED, self.w_array.blank()
            return None
        w_item = self.w_array.item(index)
        self.index = index + 1
        return w_item
