"""`list`: its protocols, and what inference needs to know about them."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, slices, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.floats import W_Float, new_float
from interp.objects.instance import W_Instance
from interp.objects.ints import W_Bool, W_Int, new_bool, new_int
from interp.objects.iterators import EXHAUSTED, W_IndexIterator, remember_items
from interp.objects.list_storage import (
    W_ListStorage,
    copy_to,
    picked_words,
    room_for_floats,
    room_for_objects,
    room_for_words,
)
from interp.objects.singletons import w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple, is_count, unknown_word
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import MAX_ARRAY_LENGTH, Array
from translator.restricted.hints import (
    contained,
    fresh,
    inline,
    is_known,
    is_single,
    is_virtual,
    not_none,
    often_caught,
    out_of_line,
    pure,
    rare,
    recall,
    recalls,
    recalls_boxes,
    recalls_only,
    remember,
    sketching,
    specialized,
    transfer,
    within,
)
from translator.restricted.words import unsigned_lt

# Where inference remembers what a list or a set holds.
ITEMS = "items"
# Where it remembers anything at all, if a list's first item is popped.
QUEUED = "queued"

LIST_ITERATOR = types.builtin_type("list_iterator")


class W_List(W_ListStorage):
    @inline
    def __init__(self) -> None:
        self.size = 0
        self.drop_arrays()

    @inline
    def type_of(self) -> W_Type:
        return types.LIST

    @inline
    def length(self) -> int:
        return within(0, MAX_ARRAY_LENGTH, self.size)

    @inline
    def is_true(self) -> bool:
        return self.size != 0

    @inline
    def item(self, index: int) -> W_Root:
        """The item at an index that is in range."""
        if recalls_only(self, ITEMS, W_Int):
            words = self.words
            if words is not None:
                return new_int(words[index])
            rare()
        elif recalls_only(self, ITEMS, W_Float):
            floats = self.floats
            if floats is not None:
                return new_float(floats[index])
            rare()
        elif recalls_only(self, ITEMS, W_Bool):
            bools = self.bools
            if bools is not None:
                return new_bool(bools[index])
            rare()
        elif _holds_no_numbers(self):
            objects = self.objects
            if objects is not None:
                return recall(self, ITEMS, not_none(objects[index]))
            if not self.seems_a_queue():
                rare()
        elif recalls_boxes(self, ITEMS) and recalls(self, ITEMS, W_Float):
            return self._number(index)
        return recall(self, ITEMS, not_none(self.load(index)))

    @inline
    def _number(self, index: int) -> W_Root:
        """An item of a list that is predicted to hold floats at times, and ints at others."""
        floats = self.floats
        if floats is not None:
            return new_float(floats[index])
        words = self.words
        if words is not None and recalls(self, ITEMS, W_Int):
            return new_int(words[index])
        objects = self.objects
        if objects is None:
            rare()
            return self.load(index)
        w_item = recall(self, ITEMS, not_none(objects[index]))
        is_known(w_item)  # unboxes it
        return w_item

    @inline
    def set_item(self, index: int, w_item: W_Root) -> None:
        remember(self, ITEMS, w_item)
        if recalls_only(self, ITEMS, W_Int) and isinstance(w_item, W_Int):
            words = self.words
            if words is not None:
                words[index] = w_item.value
                return
            rare()
        elif recalls_only(self, ITEMS, W_Float) and isinstance(w_item, W_Float):
            floats = self.floats
            if floats is not None:
                floats[index] = w_item.value
                return
            rare()
        elif recalls_only(self, ITEMS, W_Bool) and isinstance(w_item, W_Bool):
            bools = self.bools
            if bools is not None:
                bools[index] = w_item.value
                return
            rare()
        elif _holds_no_numbers(self):
            objects = self.objects
            if objects is not None:
                objects[index] = w_item
                return
            if not self.seems_a_queue():
                rare()
        elif is_single(w_item) and isinstance(w_item, W_Float):
            self.store_float(index, w_item.value)
            return
        self.store(index, w_item)

    @inline
    def append(self, w_item: W_Root) -> None:
        remember(self, ITEMS, w_item)
        if is_single(w_item) and isinstance(w_item, W_Int):
            self.add_word(w_item.value)
        elif is_single(w_item) and isinstance(w_item, W_Float):
            self.add_float(w_item.value)
        else:
            self.add(w_item)

    @inline
    def expect(self, count: int) -> None:
        """Give a new list room for the items that it is predicted to get."""
        if recalls_only(self, ITEMS, W_Int):
            self.words = room_for_words(count)
        elif recalls_only(self, ITEMS, W_Float):
            self.floats = room_for_floats(count)
        elif _holds_no_numbers(self):
            self.objects = room_for_objects(count)

    @inline
    def seems_a_queue(self) -> bool:
        return recalls_only(self, QUEUED, W_Root)

    @inline
    def extend(self, w_iterable: W_Root) -> None:
        from interp.objects import pouring

        remember_items(self, ITEMS, w_iterable)
        if pouring.can_pour(w_iterable):
            if (w_item := pouring.pour(w_iterable, self)) is None:
                return
            self.add(w_item)
        self._extend(w_iterable)

    @out_of_line
    def _extend(self, w_iterable: W_Root) -> None:
        from interp.objects.ranges import W_Range

        if w_iterable.plain() is self:
            self.replace(self.size, 0, self._copy())
        elif isinstance(w_iterable, W_List):
            self.replace(self.size, 0, w_iterable)
        elif isinstance(w_iterable, W_Tuple):
            self.add_all(w_iterable.items)
        elif isinstance(w_iterable, W_Range) and w_iterable.is_modest():
            self.add_progression(w_iterable.start, w_iterable.step, w_iterable.length())
        elif isinstance(w_iterable, W_Str) and self.capacity() == 0 and w_iterable.is_true():
            self.objects, self.size = w_iterable.characters(), w_iterable.length()
        else:
            w_iterator = w_iterable.iterate()
            if isinstance(w_iterable, W_Instance):
                from interp.objects import length_hints

                length_hints.estimate(w_iterable, 0)  # a program can see that it is asked
            while (w_item := w_iterator.pour_into(self)) is not None:
                if isinstance(w_item, W_Int):
                    self.add_word(w_item.value)
                else:
                    self.add(w_item)

    @inline
    def take(self, w_item: W_Root) -> bool:
        self.add(w_item)
        return True

    @inline
    def take_word(self, value: int) -> bool:
        self.add_word(value)
        return True

    @inline
    def take_float(self, value: float) -> bool:
        self.add_float(value)
        return True

    @inline
    def holding_same(self, w_new: W_List) -> W_List:
        """Tell inference that a list just made by a call holds what this one does."""
        w_fresh = fresh(w_new)
        transfer(self, ITEMS, w_fresh, ITEMS)
        return w_fresh

    @inline
    def copy(self) -> W_List:
        return self.holding_same(self._copy())

    @pure
    def _copy(self) -> W_List:
        return self._slice(0, self.size, 1)

    @inline
    def getitem(self, w_key: W_Root) -> W_Root:
        slices.expect_position(w_key)
        if isinstance(w_key, W_Slice):
            step = w_key.step()
            start, stop = w_key.start(), w_key.stop()
            if recalls_only(self, ITEMS, W_Int):
                return self._slice_of_words(start, stop, step)
            return self.holding_same(self._slice(start, stop, step))
        index = slices.from_end(slices.to_position(w_key, "list"), self.size)
        if not unsigned_lt(index, self.length()):
            often_caught()
            raise errors.index_error("list index out of range")
        return self.item(index)

    @inline
    def _slice_of_words(self, start: int, stop: int, step: int) -> W_List:
        """Only its array need be allocated, if it is copied elsewhere at once."""
        first = slices.first_index(start, step, self.size)
        count = slices.count_from(first, stop, step, self.size)
        if self.words is None and count != 0:
            rare()
            return self.holding_same(self._slice(start, stop, step))
        w_slice = W_List()
        w_slice.size, w_slice.words = count, picked_words(self.words, first, step, count)
        return self.holding_same(w_slice)

    @pure
    @specialized
    def _slice(self, start: int, stop: int, step: int) -> W_List:
        first = slices.first_index(start, step, self.size)
        count = slices.count_from(first, stop, step, self.size)
        w_slice = W_List()
        w_slice.fill_from(self, first, step, count)
        return w_slice

    @inline
    def setitem(self, w_key: W_Root, w_value: W_Root) -> None:
        slices.expect_position(w_key)
        if isinstance(w_key, W_Slice):
            remember_items(self, ITEMS, w_value)
            step = w_key.step()
            start, stop = w_key.start(), w_key.stop()
            if is_virtual(w_value) and isinstance(w_value, W_List) and w_value is not self:
                if step == 1 and self._overwrite_words(start, stop, w_value.words, w_value.size):
                    return
            self._set_slice(start, stop, step, w_value)
            return
        index = slices.from_end(slices.to_position(w_key, "list"), self.size)
        if not unsigned_lt(index, self.length()):
            raise errors.index_error("list assignment index out of range")
        self.set_item(index, w_value)

    @contained
    def _overwrite_words(
        self, start: int, stop: int, source: Array[int] | None, count: int
    ) -> bool:
        first, words = slices.first_index(start, 1, self.size), self.words
        if (
            words is None
            or source is None
            or slices.last_bound(stop, 1, self.size) - first != count
        ):
            return False
        copy_to(source, words, first, count)
        return True

    @specialized
    def _set_slice(self, start: int, stop: int, step: int, w_value: W_Root) -> None:
        if isinstance(w_value, W_List) and w_value is not self:
            w_items = w_value
        else:
            w_items = _assigned_items(w_value, step)
        first = slices.first_index(start, step, self.size)
        count = slices.count_from(first, stop, step, self.size)
        if step == 1:
            self.replace(first, count, w_items)
        else:
            self._set_strided(first, step, count, w_items)

    def _set_strided(self, first: int, step: int, count: int, w_items: W_List) -> None:
        if count != w_items.size:
            raise errors.value_error(
                f"attempt to assign sequence of size {w_items.size} "
                f"to extended slice of size {count}"
            )
        for index in range(count):
            self.store(first + index * step, w_items.load(index))

    def delitem(self, w_key: W_Root) -> None:
        if not isinstance(w_key, W_Slice):
            index = slices.from_end(slices.to_position(w_key, "list"), self.size)
            if not unsigned_lt(index, self.length()):
                raise errors.index_error("list assignment index out of range")
            self.remove_at(index)
            return
        step = w_key.step()
        start, stop = w_key.start(), w_key.stop()
        first = slices.first_index(start, step, self.size)
        count = slices.count_from(first, stop, step, self.size)
        if count == 0:
            return
        if step < 0:
            first, step = first + (count - 1) * step, -step
        last = first + (count - 1) * step
        kept = first
        for index in range(first, last):
            if (index - first) % step != 0:
                self.store(kept, self.load(index))
                kept += 1
        self.shift_tail(last + 1, kept)

    @inline
    def contains(self, w_item: W_Root) -> bool:
        if recalls_only(self, ITEMS, W_Int) and is_single(w_item) and isinstance(w_item, W_Int):
            if (self.words is not None) | (self.size == 0):
                return self._find_word(w_item.value, 0, EXHAUSTED) >= 0
            rare()
        return self.find(w_item, 0, EXHAUSTED) >= 0

    @pure
    def _find_word(self, value: int, start: int, stop: int) -> int:
        words = self.words
        if words is not None:
            for index in range(start, min(stop, self.size)):
                if words[index] == value:
                    return index
        return -1

    def find(self, w_item: W_Root, start: int, stop: int) -> int:
        """The first index in that range of an item equal to this one, or -1."""
        if self.words is not None and isinstance(w_item, W_Int):
            return self._find_word(w_item.value, start, stop)
        floats = self.floats
        if floats is not None and isinstance(w_item, W_Float) and w_item.value == w_item.value:
            for index in range(start, min(stop, self.size)):
                if floats[index] == w_item.value:
                    return index
            return -1
        index = start
        while index < stop and index < self.size:  # `__eq__` may resize the list
            if space.same_or_equal(self.load(index), w_item):
                return index
            index += 1
        return -1

    @inline
    def iterate(self) -> W_Root:
        return W_ListIterator(self)

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.ADD and isinstance(w_other, W_List):
            w_sum = self.holding_same(self._concat(w_other))
            transfer(w_other, ITEMS, w_sum, ITEMS)
            return w_sum
        return self.reflected(op, w_other)

    @inline
    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.MUL and is_count(w_other):
            return self.holding_same(self._repeat(space.to_word(w_other)))
        return w_NotImplemented

    @inline
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.ADD:
            self.extend(w_other)
        elif op == ops.MUL and is_count(w_other):
            w_repeated = self._repeat(space.to_word(w_other))
            self.replace(0, self.size, w_repeated)
        else:
            return w_NotImplemented
        return self

    @pure
    def _concat(self, w_other: W_List) -> W_List:
        w_sum = W_List()
        if self.size != 0:
            w_sum.prepare_like(self, self.size + w_other.size)
            w_sum.replace(0, 0, self)
        w_sum.replace(w_sum.size, 0, w_other)
        return w_sum

    @pure
    def _repeat(self, times: int) -> W_List:
        w_result = W_List()
        length = slices.repeated_length(self.size, times)
        if length > 0 and self.size == 1:
            w_result.fill_from(self, 0, 0, length)
        elif length > 0:
            w_result.fill_from(self, 0, 1, self.size)
            w_result.reserve(length)
            while w_result.size < length:
                w_result.replace(w_result.size, 0, self)
        return w_result

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_List):
            return w_NotImplemented
        from interp.objects import sequences

        return sequences.compare_lists(op, self, w_other)

    def to_repr(self) -> str:
        from interp.objects import sequences

        return sequences.items_repr(self, "[", "]", "[...]")


class W_ListIterator(W_IndexIterator):
    w_list: Final[W_List]

    @inline
    def __init__(self, w_list: W_List) -> None:
        self.w_list = w_list
        self.index = 0

    @inline
    def type_of(self) -> W_Type:
        return LIST_ITERATOR

    def sequence(self) -> W_Root:
        return self.w_list

    @inline
    def ends_soon(self) -> bool:
        return True

    @inline
    def next(self) -> W_Root | None:
        index = self.index
        if index >= self.w_list.length():
            self.index = EXHAUSTED
            return None
        w_item = self.w_list.item(index)
        self.index = index + 1
        return w_item


@inline
def _holds_no_numbers(w_list: W_List) -> bool:
    return (
        recalls(w_list, ITEMS, W_Root)
        and not recalls(w_list, ITEMS, W_Int)
        and not recalls(w_list, ITEMS, W_Float)
        and not recalls(w_list, ITEMS, W_Bool)
    )


def _assigned_items(w_value: W_Root, step: int) -> W_List:
    from interp.objects import special

    if not special.is_iterable(w_value):
        raise errors.type_error(
            "can only assign an iterable" if step == 1 else "must assign iterable to extended slice"
        )
    return list_from(w_value)


@inline
def list_from(w_iterable: W_Root) -> W_List:
    w_list = W_List()
    w_list.extend(w_iterable)
    return w_list


@inline
def list_of(items: Array[W_Root]) -> W_List:
    w_list = fresh(_list_of(items))
    if sketching() and len(items) != 0:
        remember(w_list, ITEMS, items[unknown_word()])
    return w_list


@pure
def _list_of(items: Array[W_Root]) -> W_List:
    w_list = W_List()
    w_list.add_all(items)
    return w_list


@inline
def holding(w_new: W_List, w_example: W_Root) -> W_List:
    """Tell inference that a list just made by a call holds things like `w_example`."""
    w_fresh = fresh(w_new)
    remember(w_fresh, ITEMS, w_example)
    return w_fresh
