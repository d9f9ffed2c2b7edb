"""`tuple`."""

from __future__ import annotations

from typing import Final

from interp import memory
from interp.objects import errors, slices, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.ints import W_Int, compare_words, hash_word, new_bool
from interp.objects.iterators import W_Iterator
from interp.objects.singletons import w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of, copy_items, new_array
from translator.restricted.hints import (
    foldable,
    inline,
    is_constant,
    is_single,
    not_none,
    pure,
    sketching,
)
from translator.restricted.words import unsigned_lt, unsigned_shr, wrap_add, wrap_mul, wrap_shl

TUPLE_ITERATOR = types.builtin_type("tuple_iterator")

# xxHash's primes: with CPython's hash, a set of tuples of numbers has CPython's order.
_PRIME_1 = 11400714785074694791 - (1 << 64)
_PRIME_2 = 14029467366897019727 - (1 << 64)
PRIME_5 = 2870177450012600261
_LONGEST_UNROLLED = 8


class W_Tuple(W_Root):
    items: Final[Array[W_Root]]
    # 0 until it is asked for, and for good unless all items are ints, strings or such tuples.
    cached_hash: int

    @inline
    def __init__(self, items: Array[W_Root]) -> None:
        self.items = items
        self.cached_hash = 0

    @inline
    def type_of(self) -> W_Type:
        return types.TUPLE

    @inline
    def length(self) -> int:
        return len(self.items)

    @inline
    def is_true(self) -> bool:
        return len(self.items) != 0

    @inline
    def getitem(self, w_key: W_Root) -> W_Root:
        slices.expect_position(w_key)
        if isinstance(w_key, W_Slice):
            if sketching():
                return self._like()
            step = w_key.step()
            return self._slice(w_key.start(), w_key.stop(), step)
        position = slices.to_position(w_key, "tuple")
        items = self.items
        index = slices.from_end(position, len(items))
        if not unsigned_lt(index, len(items)):
            raise errors.index_error("tuple index out of range")
        return items[index]

    @inline
    def _like(self) -> W_Tuple:
        return sketch_tuple(self.items[unknown_word()])

    @pure
    def _slice(self, start: int, stop: int, step: int) -> W_Tuple:
        from interp.objects.list_storage import picked

        length = len(self.items)
        first = slices.first_index(start, step, length)
        count = slices.count_from(first, stop, step, length)
        if count == length and step == 1:
            return self
        return W_Tuple(picked(self.items, first, step, new_array(W_Root, count)))

    @inline
    def contains(self, w_item: W_Root) -> bool:
        if is_constant(self) and _is_short_and_plain(self) and is_single(w_item):
            if isinstance(w_item, W_Int) or isinstance(w_item, W_Str):
                return self._has_constant(w_item)
        return self._contains(w_item)

    @inline
    def _has_constant(self, w_item: W_Root) -> bool:
        is_found = False
        for w_own in self.items:
            if isinstance(w_own, W_Int) and isinstance(w_item, W_Int):
                is_found |= w_own.value == w_item.value
            elif isinstance(w_own, W_Str) and isinstance(w_item, W_Str):
                is_found = _or_same_text(is_found, w_item, w_own)
        return is_found

    def _contains(self, w_item: W_Root) -> bool:
        for w_own in self.items:
            if space.same_or_equal(w_own, w_item):
                return True
        return False

    @inline
    def iterate(self) -> W_Root:
        return W_TupleIterator(self.items)

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.ADD and isinstance(w_other, W_Tuple):
            if sketching():
                return self._like() if unknown_word() == 0 else w_other._like()
            return self._concat(w_other)
        return self.reflected(op, w_other)

    @inline
    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        if op != ops.MUL or not is_count(w_other):
            return w_NotImplemented
        return self._like() if sketching() else self._repeat(space.to_word(w_other))

    @pure
    def _concat(self, w_other: W_Tuple) -> W_Tuple:
        if len(self.items) == 0 or len(w_other.items) == 0:
            return w_other if len(self.items) == 0 else self
        memory.require(len(self.items) + len(w_other.items), 8)
        items = new_array(W_Root, len(self.items) + len(w_other.items))
        copy_items(self.items, 0, items, 0, len(self.items))
        copy_items(w_other.items, 0, items, len(self.items), len(w_other.items))
        return W_Tuple(items)

    @pure
    def _repeat(self, times: int) -> W_Tuple:
        if times == 1:
            return self
        length = len(self.items)
        memory.require(slices.repeated_length(length, times), 8)
        items = new_array(W_Root, slices.repeated_length(length, times))
        filled = 0
        while filled < len(items):
            copy_items(self.items, 0, items, filled, length)
            filled += length
        return W_Tuple(items)

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_Tuple):
            return w_NotImplemented
        from interp.objects import sequences

        order = sequences.order_of_tuples(self, w_other)
        if order != sequences.UNDECIDED or sketching():
            return new_bool(compare_words(op, order, 0))
        return sequences.compare_tuples(op, self, w_other)

    def equals(self, w_other: W_Root) -> bool:
        if not isinstance(w_other, W_Tuple):
            return super().equals(w_other)
        from interp.objects import sequences

        order = sequences.plain_order(self, w_other)
        if order != sequences.UNDECIDED:
            return order == 0
        mine, theirs = self.items, w_other.items
        return len(mine) == len(theirs) and sequences.first_difference(mine, theirs) == len(mine)

    def to_hash(self) -> int:
        return self.cached_hash if self.cached_hash != 0 else self._compute_hash()

    def _compute_hash(self) -> int:
        total, is_fixed = PRIME_5, True
        for w_item in self.items:
            if isinstance(w_item, W_Int):
                lane = hash_word(w_item.value)
            elif isinstance(w_item, W_Tuple):
                lane = w_item.cached_hash if w_item.cached_hash != 0 else _inner_hash(w_item)
                is_fixed &= w_item.cached_hash != 0
            else:
                lane = w_item.to_hash()
                is_fixed &= isinstance(w_item, W_Str)
            total = with_lane(total, lane)
        total = finished_hash(total, len(self.items))
        if is_fixed:
            self.cached_hash = total
        return total

    def to_repr(self) -> str:
        from interp.objects import sequences

        closing = ",)" if len(self.items) == 1 else ")"
        return sequences.items_repr(self, "(", closing, "(...)")


class W_TupleIterator(W_Iterator):
    items: Final[Array[W_Root]]
    index: int

    @inline
    def __init__(self, items: Array[W_Root]) -> None:
        self.items = items
        self.index = 0

    @inline
    def type_of(self) -> W_Type:
        return TUPLE_ITERATOR

    @inline
    def ends_soon(self) -> bool:
        return True

    @inline
    def next(self) -> W_Root | None:
        index = unknown_word() if sketching() else self.index
        if index >= len(self.items):
            return None
        self.index = index + 1
        return not_none(self.items[index])


@foldable
def _is_short_and_plain(w_tuple: W_Tuple) -> bool:
    for w_item in w_tuple.items:
        if not isinstance(w_item, W_Int) and not isinstance(w_item, W_Str):
            return False
    return len(w_tuple.items) <= _LONGEST_UNROLLED


@pure
def _or_same_text(is_found: bool, w_a: W_Str, w_b: W_Str) -> bool:
    return is_found or w_a.text == w_b.text


@inline
def with_lane(total: int, lane: int) -> int:
    total = wrap_add(total, wrap_mul(lane, _PRIME_2))
    return wrap_mul(wrap_shl(total, 31) | unsigned_shr(total, 33), _PRIME_1)


@pure
def finished_hash(total: int, length: int) -> int:
    total = wrap_add(total, length ^ PRIME_5 ^ 3527539)
    return 1546275796 if total == -1 else total


def _inner_hash(w_tuple: W_Tuple) -> int:
    from interp.engine import enter_nested, leave_nested

    enter_nested()
    try:
        return w_tuple.to_hash()
    finally:
        leave_nested()


w_empty_tuple = W_Tuple(new_array(W_Root, 0))


@inline
def new_pair(w_first: W_Root, w_second: W_Root) -> W_Tuple:
    return W_Tuple(array_of(W_Root, [w_first, w_second]))


@inline
def is_count(w_other: W_Root) -> bool:
    """Whether a sequence can be multiplied by this."""
    from interp.objects import numbers

    return isinstance(w_other, W_Int) or numbers.has_index(w_other)


@inline
def sketch_tuple(w_item: W_Root) -> W_Tuple:
    """For a sketch: a tuple of any length whose items are like this one."""
    items = new_array(W_Root, unknown_word())
    items[unknown_word()] = w_item
    return W_Tuple(items)


@inline
def either(w_first: W_Root, w_second: W_Root) -> W_Root:
    """For a sketch: a value that may be like either of these."""
    return array_of(W_Root, [w_first, w_second])[unknown_word()]


@pure
def unknown_word() -> int:
    """For a sketch: a number that inference knows nothing about."""
    return 0
