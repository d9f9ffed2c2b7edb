"""How a list holds its items: as words, floats, bools or objects.

At most one of the four arrays is there. A list that is empty takes the kind of the first item
that it gets, and one of numbers becomes one of objects, for good, when it gets anything else.
Compiled code expects a list that has only ever held one kind of number to hold them unboxed, so
build every list through these methods.

A long list of objects whose first item is popped keeps its array in a `_Queue`, and the items stay
where they are. Call `settle` before working on the arrays.
"""

from __future__ import annotations

from typing import Final, TypeVar

from interp import memory
from interp.objects.base import W_Root
from interp.objects.floats import W_Float, new_float
from interp.objects.ints import W_Bool, W_Int, new_bool, new_int
from translator.restricted.arrays import (
    MAX_ARRAY_LENGTH,
    Array,
    as_nullable,
    copy_items,
    new_array,
)
from translator.restricted.hints import contained, inline, not_none, out_of_line, pure

T = TypeVar("T")


# Below this length, moving the items costs less than keeping a queue.
_SHORTEST_QUEUE = 16
# Longer runs of items are moved by the VM, and shorter ones faster by a loop.
_LONGEST_LOOP = 8
# A comprehension is not given room for more at the start, since it may fail long before its end.
_MOST_EXPECTED = 1 << 17


class _Queue:
    items: Final[Array[W_Root]]
    head: int

    def __init__(self, items: Array[W_Root]) -> None:
        self.items = items
        self.head = 0


class W_ListStorage(W_Root):
    size: int
    words: Array[int] | None
    floats: Array[float] | None
    bools: Array[bool] | None
    objects: Array[W_Root] | None
    queue: _Queue | None

    @pure
    def load(self, index: int) -> W_Root:
        objects = self.objects
        if objects is not None:
            return objects[index]
        words = self.words
        if words is not None:
            return new_int(words[index])
        floats = self.floats
        if floats is not None:
            return new_float(floats[index])
        queue = self.queue
        if queue is not None:
            return queue.items[queue.head + index]
        return new_bool(not_none(self.bools)[index])

    @contained
    def store(self, index: int, w_item: W_Root) -> None:
        objects = self.objects
        if objects is not None:
            objects[index] = w_item
        elif self.words is not None and isinstance(w_item, W_Int):
            self.words[index] = w_item.value
        elif self.floats is not None and isinstance(w_item, W_Float):
            self.floats[index] = w_item.value
        elif self.bools is not None and isinstance(w_item, W_Bool):
            self.bools[index] = w_item.value
        elif self.queue is not None:
            self.queue.items[self.queue.head + index] = w_item
        else:
            self.box_items()[index] = w_item

    @contained
    def store_float(self, index: int, value: float) -> None:
        floats = self.floats
        if floats is not None:
            floats[index] = value
        else:
            self.store(index, new_float(value))

    @contained
    def add(self, w_item: W_Root) -> None:
        objects, size = self.objects, self.size
        if objects is not None and size < len(objects):
            objects[size] = w_item
            self.size = size + 1
        else:
            self._add_other(w_item)

    @out_of_line
    def _add_other(self, w_item: W_Root) -> None:
        size, queue = self.size, self.queue
        if queue is not None:
            if queue.head + size == len(queue.items):
                # Moving the items down must free enough room to pay for itself.
                self.reserve(size + (size >> 1) + 1)
        elif size == 0:
            self.prepare_for(w_item, 4)
        elif size == self.capacity():
            self.reserve(size + 1)
        self.size = size + 1
        self.store(size, w_item)

    @contained
    def add_word(self, value: int) -> None:
        words, size = self.words, self.size
        if words is not None and size < len(words):
            words[size] = value
            self.size = size + 1
        else:
            self._add_word_slowly(value)

    def _add_word_slowly(self, value: int) -> None:
        size = self.size
        if self.words is None and self.capacity() != 0:
            self.add(new_int(value))
            return
        words = new_array(int, _grown(size, size + 1))
        self.words = words if self.words is None else _moved(self.words, words, size)
        words[size] = value
        self.size = size + 1

    @contained
    def add_float(self, value: float) -> None:
        floats, size = self.floats, self.size
        if floats is not None and size < len(floats):
            floats[size] = value
            self.size = size + 1
        else:
            self._add_float_slowly(value)

    def _add_float_slowly(self, value: float) -> None:
        size = self.size
        if self.floats is None and self.capacity() != 0:
            self.add(new_float(value))
            return
        floats = new_array(float, _grown(size, size + 1))
        self.floats = floats if self.floats is None else _moved(self.floats, floats, size)
        floats[size] = value
        self.size = size + 1

    @contained
    def add_all(self, items: Array[W_Root]) -> None:
        if self.size == 0 and len(items) > 0:
            self.prepare_for(items[0], len(items))
        for w_item in items:
            self.add(w_item)

    @contained
    def add_progression(self, start: int, step: int, count: int) -> None:
        if count > 0:
            self.add_word(start)
            self.reserve(self.size + count - 1)
        for index in range(1, count):
            self.add_word(start + index * step)

    def prepare_for(self, w_item: W_Root, capacity: int) -> None:
        """Give an empty list room for items like this one."""
        if self.capacity() > 0:
            self.reserve(capacity)
        elif isinstance(w_item, W_Int):
            self.words = new_array(int, capacity)
        elif isinstance(w_item, W_Float):
            self.floats = new_array(float, capacity)
        elif isinstance(w_item, W_Bool):
            self.bools = new_array(bool, capacity)
        else:
            self.objects = new_array(W_Root, capacity)

    def prepare_like(self, other: W_ListStorage, capacity: int) -> None:
        """Give a new list room for items like those of one that is not empty."""
        memory.require(capacity, 8)
        if other.words is not None:
            self.words = new_array(int, capacity)
        elif other.floats is not None:
            self.floats = new_array(float, capacity)
        elif other.bools is not None:
            self.bools = new_array(bool, capacity)
        else:
            self.objects = new_array(W_Root, capacity)

    def settle(self) -> None:
        queue = self.queue
        if queue is not None:
            self.objects, self.queue = queue.items, None
            self.size += queue.head
            self.shift_tail(queue.head, 0)

    def capacity(self) -> int:
        self.settle()
        if self.objects is not None:
            return len(self.objects)
        if self.words is not None:
            return len(self.words)
        if self.floats is not None:
            return len(self.floats)
        return 0 if self.bools is None else len(self.bools)

    @out_of_line
    def reserve(self, needed: int) -> None:
        """Make room in a list that has a kind."""
        if needed <= self.capacity():
            return
        size = self.size
        capacity = _grown(size, needed)
        if self.objects is not None:
            self.objects = _moved(self.objects, new_array(W_Root, capacity), size)
        elif self.words is not None:
            self.words = _moved(self.words, new_array(int, capacity), size)
        elif self.floats is not None:
            self.floats = _moved(self.floats, new_array(float, capacity), size)
        else:
            self.bools = _moved(not_none(self.bools), new_array(bool, capacity), size)

    def box_items(self) -> Array[W_Root]:
        self.settle()
        objects = self.objects
        if objects is None:
            objects = self._boxed(self.capacity())
            self.drop_arrays()
            self.objects = objects
        return objects

    @pure
    def to_array(self) -> Array[W_Root]:
        """A new array of just the items."""
        return self._boxed(self.size)

    def _boxed(self, length: int) -> Array[W_Root]:
        items, words = new_array(W_Root, length), self.words
        if self.objects is not None:
            copy_to(self.objects, items, 0, self.size)
        elif words is not None:
            for index in range(self.size):
                items[index] = new_int(words[index])
        else:
            for index in range(self.size):
                items[index] = self.load(index)
        return items

    def fill_from(self, source: W_ListStorage, first: int, step: int, count: int) -> None:
        """Fill a new list with a slice of another."""
        if count == 0:
            return
        memory.require(count, 8)
        source.settle()
        self.size = count
        if source.objects is not None:
            self.objects = picked(source.objects, first, step, new_array(W_Root, count))
        elif source.words is not None:
            self.words = picked(source.words, first, step, new_array(int, count))
        elif source.floats is not None:
            self.floats = picked(source.floats, first, step, new_array(float, count))
        else:
            self.bools = picked(not_none(source.bools), first, step, new_array(bool, count))

    @contained
    def replace(self, start: int, count: int, source: W_ListStorage) -> None:
        """Put the items of another list in place of `count` items."""
        added = source.size
        if self.capacity() == 0:
            self.fill_from(source, 0, 1, added)
            return
        if added != count:
            self.shift_tail(start + count, start + added)
        if added == 0:
            return
        if self.words is not None and source.words is not None:
            copy_to(source.words, self.words, start, added)
        elif self.floats is not None and source.floats is not None:
            copy_to(source.floats, self.floats, start, added)
        elif self.objects is not None and source.objects is not None:
            copy_to(source.objects, self.objects, start, added)
        else:
            for index in range(added):
                self.store(start + index, source.load(index))

    def shift_tail(self, start: int, target: int) -> None:
        """Move the items from `start` on to `target`, in a list that has a kind. This opens a gap
        for the caller to fill, or closes one."""
        count = self.size - start
        self.reserve(target + count)
        objects = self.objects
        if objects is not None:
            _shift(objects, start, target, count)
            for index in range(target + count, self.size):
                as_nullable(objects)[index] = None
        elif self.words is not None:
            _shift(self.words, start, target, count)
        elif self.floats is not None:
            _shift(self.floats, start, target, count)
        elif self.bools is not None:
            _shift(self.bools, start, target, count)
        self.size = target + count

    @contained
    def insert_at(self, index: int, w_item: W_Root) -> None:
        if index >= self.size:
            self.add(w_item)
        else:
            self.shift_tail(index, index + 1)
            self.store(index, w_item)

    @contained
    def remove_at(self, index: int) -> None:
        if index == self.size - 1 and self.queue is None:
            self.size = index
            if self.objects is not None:
                as_nullable(self.objects)[index] = None
        else:
            self.shift_tail(index + 1, index)

    @contained
    def remove_first(self) -> None:
        if self.objects is not None and self.size >= _SHORTEST_QUEUE:
            self.queue, self.objects = _Queue(self.objects), None
        queue = self.queue
        if queue is None:
            self.remove_at(0)
        else:
            as_nullable(queue.items)[queue.head] = None
            queue.head += 1
            self.size -= 1

    @contained
    def clear(self) -> None:
        self.size = 0
        self.drop_arrays()

    @inline
    def drop_arrays(self) -> None:
        self.words = None
        self.floats = None
        self.bools = None
        self.objects = None
        self.queue = None


def _grown(size: int, needed: int) -> int:
    """The capacity to move to. Short lists grow fast, since moving is what costs them most."""
    roomy = (
        4 if size == 0 else 4 * size if size < 64 else size + (size if size < 1024 else size >> 1)
    )
    capacity = max(needed, min(roomy, MAX_ARRAY_LENGTH))
    memory.require(capacity, 8)
    return capacity


def _moved(source: Array[T], target: Array[T], count: int) -> Array[T]:
    copy_items(source, 0, target, 0, count)
    return target


def _shift(items: Array[T], start: int, target: int, count: int) -> None:
    if count > _LONGEST_LOOP:
        copy_items(items, start, items, target, count)
    elif target < start:
        for index in range(count):
            items[target + index] = items[start + index]
    else:
        for index in range(count - 1, -1, -1):
            items[target + index] = items[start + index]


def _is_expected(count: int) -> bool:
    return 0 < count <= _MOST_EXPECTED


@pure
def room_for_words(count: int) -> Array[int] | None:
    return new_array(int, count) if _is_expected(count) else None


@pure
def room_for_floats(count: int) -> Array[float] | None:
    return new_array(float, count) if _is_expected(count) else None


@pure
def room_for_objects(count: int) -> Array[W_Root] | None:
    return new_array(W_Root, count) if _is_expected(count) else None


def copy_to(source: Array[T], target: Array[T], at: int, count: int) -> None:
    if count > _LONGEST_LOOP:
        copy_items(source, 0, target, at, count)
    else:
        for index in range(count):
            target[at + index] = source[index]


@pure
def picked_words(words: Array[int] | None, first: int, step: int, count: int) -> Array[int] | None:
    if words is None or count == 0:
        return None
    memory.require(count, 8)
    return picked(words, first, step, new_array(int, count))


def picked(source: Array[T], first: int, step: int, target: Array[T]) -> Array[T]:
    if step == 1 and len(target) > _LONGEST_LOOP:
        copy_items(source, first, target, 0, len(target))
    else:
        for index in range(len(target)):
            target[index] = source[first + index * step]
    return target
