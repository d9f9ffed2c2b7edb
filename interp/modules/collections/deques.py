"""`deque`: a ring of items, its protocols and its iterator."""

from __future__ import annotations

from typing import Final

from interp import memory
from interp.modules.registry import BuiltinModule
from interp.objects import errors, numbers, sequences, slices, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.ints import W_Int, compare_words, new_bool
from interp.objects.iterators import W_Iterator, remember_items
from interp.objects.lists import ITEMS, list_from
from interp.objects.singletons import w_NotImplemented
from interp.objects.tuples import is_count
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, copy_items, nullable_array
from translator.restricted.hints import contained, inline, not_none, recall, remember
from translator.restricted.host import leading_zeros
from translator.restricted.words import WORD_MAX, unsigned_lt

MODULE = BuiltinModule("_collections", home=__package__)
DEQUE = MODULE.new_type("collections.deque", can_subclass=True)
DEQUE.collection_kind = types.SEQUENCE_KIND
FORWARD_ITERATOR = MODULE.new_type("_collections._deque_iterator", is_member=True)
REVERSE_ITERATOR = MODULE.new_type("_collections._deque_reverse_iterator", is_member=True)

UNBOUNDED = WORD_MAX
_FIRST_CAPACITY = 8


class W_Deque(W_Root):
    ring: Array[W_Root | None]  # its length is a power of two
    head: int
    size: int
    limit: int
    changes: int  # counts those that move items, so that loops can notice

    @inline
    def __init__(self, limit: int) -> None:
        self.ring = nullable_array(W_Root, _FIRST_CAPACITY)
        self.head = self.size = self.changes = 0
        self.limit = limit

    @inline
    def type_of(self) -> W_Type:
        return DEQUE

    @inline
    def length(self) -> int:
        return self.size

    @inline
    def is_true(self) -> bool:
        return self.size != 0

    @inline
    def slot(self, index: int) -> int:
        return (self.head + index) & (len(self.ring) - 1)

    @inline
    def item(self, index: int) -> W_Root:
        return recall(self, ITEMS, not_none(self.ring[self.slot(index)]))

    @contained
    def push(self, w_item: W_Root, at_front: bool) -> None:
        if self.size == len(self.ring):
            self.rearrange(self.size + 1)
        if at_front:
            self.head = self.slot(-1)
        self.ring[self.slot(0 if at_front else self.size)] = w_item
        self.size += 1
        self.changes += 1
        if self.size > self.limit:
            self.drop(not at_front)

    def rearrange(self, needed: int) -> None:
        """Move the items to the start of a new ring, with room for that many."""
        capacity = 1 << (64 - leading_zeros(needed - 1))
        memory.require(capacity, 8)
        ring, unwrapped = (
            nullable_array(W_Root, capacity),
            min(self.size, len(self.ring) - self.head),
        )
        copy_items(self.ring, self.head, ring, 0, unwrapped)
        copy_items(self.ring, 0, ring, unwrapped, self.size - unwrapped)
        self.ring = ring
        self.head = 0

    @contained
    def drop(self, at_front: bool) -> None:
        self.size -= 1
        self.changes += 1
        self.ring[self.slot(0 if at_front else self.size)] = None
        if at_front:
            self.head = self.slot(1)

    @inline
    def take_end(self, at_front: bool) -> W_Root:
        if self.size == 0:
            raise errors.index_error("pop from an empty deque")
        w_item = self.item(0 if at_front else self.size - 1)
        self.drop(at_front)
        return w_item

    @inline
    def extend(self, w_iterable: W_Root, at_front: bool) -> None:
        remember_items(self, ITEMS, w_iterable)
        self._extend(w_iterable, at_front)

    def _extend(self, w_iterable: W_Root, at_front: bool) -> None:
        if isinstance(w_iterable, W_Deque) and self.limit == UNBOUNDED and not at_front:
            self._append_ring(w_iterable)
            return
        w_iterator = (list_from(self) if w_iterable.plain() is self else w_iterable).iterate()
        while (w_item := w_iterator.next()) is not None:
            self.push(w_item, at_front)

    def _append_ring(self, w_other: W_Deque) -> None:
        count, done = w_other.size, 0
        if self.size + count > len(self.ring):
            self.rearrange(self.size + count)
        while done < count:
            start, at = w_other.slot(done), self.slot(self.size + done)
            run = min(count - done, min(len(w_other.ring) - start, len(self.ring) - at))
            copy_items(w_other.ring, start, self.ring, at, run)
            done += run
        self.size += count
        self.changes += count

    @contained
    def clear(self) -> None:
        self.ring = nullable_array(W_Root, _FIRST_CAPACITY)
        self.head = self.size = 0
        self.changes += 1

    @contained
    def rotate(self, steps: int) -> None:
        if self.size > 1:
            steps %= self.size
            rightwards = steps <= self.size >> 1
            for _ in range(steps if rightwards else self.size - steps):
                self.push(self.take_end(not rightwards), rightwards)

    @contained
    def insert(self, index: int, w_item: W_Root) -> None:
        self.rotate(-index)
        self.push(w_item, True)
        self.rotate(index)

    def remove_at(self, index: int) -> None:
        self.rotate(-index)
        self.drop(True)
        self.rotate(index)

    def copy(self) -> W_Deque:
        w_copy = W_Deque(self.limit)
        w_copy.extend(self, False)
        return w_copy

    @inline
    def _position(self, w_key: W_Root) -> int:
        if not isinstance(w_key, W_Int) and not numbers.has_index(w_key):
            given = errors.type_name(w_key)
            raise errors.type_error(f"sequence index must be integer, not '{given}'")
        index = slices.from_end(slices.to_position(w_key, "deque"), self.size)
        if not unsigned_lt(index, self.size):
            raise errors.index_error("deque index out of range")
        return index

    @inline
    def getitem(self, w_key: W_Root) -> W_Root:
        return self.item(self._position(w_key))

    @inline
    def setitem(self, w_key: W_Root, w_value: W_Root) -> None:
        remember(self, ITEMS, w_value)
        slot = self.slot(self._position(w_key))
        self.ring[slot] = w_value

    def delitem(self, w_key: W_Root) -> None:
        self.remove_at(self._position(w_key))

    def find(self, w_item: W_Root, start: int, stop: int, w_complaint: W_Type) -> int:
        changes = self.changes
        for index in range(start, min(stop, self.size)):
            is_equal = space.same_or_equal(self.item(index), w_item)
            if self.changes != changes:
                raise errors.error(w_complaint, "deque mutated during iteration")
            if is_equal:
                return index
        return -1

    def contains(self, w_item: W_Root) -> bool:
        return self.find(w_item, 0, self.size, errors.RUNTIME_ERROR) >= 0

    @inline
    def iterate(self) -> W_Root:
        return W_DequeIterator(self, False)

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_Deque):
            return w_NotImplemented
        if op in (ops.EQ, ops.NE) and (self is w_other or self.size != w_other.size):
            return new_bool((self is w_other) == (op == ops.EQ))
        w_ours, w_theirs = self.iterate(), w_other.iterate()
        while True:
            w_a, w_b = w_ours.next(), w_theirs.next()
            if w_a is None or w_b is None:
                return new_bool(compare_words(op, int(w_a is not None), int(w_b is not None)))
            if isinstance(w_a, W_Int) and isinstance(w_b, W_Int) and w_a.value == w_b.value:
                continue
            if not sequences.items_equal(w_a, w_b):
                return new_bool(space.truth(space.compare(op, w_a, w_b)))

    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.ADD and isinstance(w_other, W_Deque):
            return self.copy().inplace(op, w_other)
        return self.reflected(op, w_other)

    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        return self.copy().inplace(op, w_other) if op == ops.MUL else w_NotImplemented

    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.ADD:
            self.extend(w_other, False)
        elif op == ops.MUL and is_count(w_other):
            self._repeat(numbers.to_count(w_other))
        else:
            return w_NotImplemented
        return self

    def _repeat(self, times: int) -> None:
        w_items = self.copy()
        times = min(times, self.limit) if self.size > 0 else 0
        memory.require(slices.repeated_length(self.size, times), 16)
        self.clear()
        for _ in range(times):
            self.extend(w_items, False)


class W_DequeIterator(W_Iterator):
    w_deque: Final[W_Deque]
    changes: Final[int]
    is_reversed: Final[bool]
    left: int

    @inline
    def __init__(self, w_deque: W_Deque, is_reversed: bool) -> None:
        self.w_deque = w_deque
        self.changes = w_deque.changes
        self.is_reversed = is_reversed
        self.left = w_deque.size

    @inline
    def type_of(self) -> W_Type:
        return REVERSE_ITERATOR if self.is_reversed else FORWARD_ITERATOR

    @inline
    def next(self) -> W_Root | None:
        w_deque, left = self.w_deque, self.left
        if w_deque.changes != self.changes:
            raise errors.runtime_error("deque mutated during iteration")
        if left == 0:
            return None
        w_item = w_deque.item(left - 1 if self.is_reversed else w_deque.size - left)
        self.left = left - 1
        return w_item
