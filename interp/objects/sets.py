"""`set` and `frozenset`: their protocols and their algebra."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, names, sequences, special, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict, is_plain_key
from interp.objects.ints import W_Int, compare_words, hash_word, new_bool, new_int
from interp.objects.iterators import EXHAUSTED, W_Iterator, remember_items
from interp.objects.lists import ITEMS, W_List
from interp.objects.set_table import UNSURE, W_SetTable, word_key
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.tuple_keys import hash_of_new_key, is_new_key, plain_hash
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.hints import (
    fresh,
    inline,
    not_none,
    out_of_line,
    pure,
    rare,
    recall,
    recalls_only,
    remember,
    transfer,
)
from translator.restricted.words import unsigned_shr, wrap_add, wrap_mul, wrap_shl

OPERATORS = (ops.OR, ops.AND, ops.SUB, ops.XOR)
SET_ITERATOR = types.builtin_type("set_iterator")


class W_AnySet(W_SetTable):
    def new_empty(self) -> W_AnySet:
        raise AssertionError

    @inline
    def length(self) -> int:
        return self.size

    @inline
    def is_true(self) -> bool:
        return self.size != 0

    @inline
    def iterate(self) -> W_Root:
        return W_SetIterator(self)

    @inline
    def slot_of(self, w_item: W_Root) -> int:
        """`probe`, for an item that is looked for. Compiled code finds strings and ints with calls
        that are known to run no other code."""
        if _is_plain(w_item):
            slot = self.probe_plainly(_plain_key(w_item), _plain_hash(w_item))
            if slot != UNSURE:
                return slot
            rare()
        return self._slot_of(w_item)

    def _slot_of(self, w_item: W_Root) -> int:
        # A set can be looked for, as the frozenset that equals it.
        w_plain = w_item.plain()
        if isinstance(w_plain, W_Set) and special.find(w_item, names.HASH) is w_None:
            return self.probe(w_plain, w_plain.content_hash())
        return self.probe(w_item, _hash(w_item))

    @inline
    def contains(self, w_item: W_Root) -> bool:
        if is_new_key(w_item) and (hash_ := hash_of_new_key(w_item)) != 0 and self.lacks(hash_):
            return False
        return self.slot_of(w_item) >= 0

    @inline
    def add(self, w_item: W_Root) -> None:
        remember(self, ITEMS, w_item)
        if not self.take(w_item):
            self._add(w_item)

    @inline
    def _add_plainly(self, w_item: W_Root) -> bool:
        w_key, hash_ = _plain_key(w_item), _plain_hash(w_item)
        if (slot := self.probe_plainly(w_key, hash_)) == UNSURE:
            rare()
            return False
        if slot < 0:
            self.insert_at(~slot, w_key, hash_)
        return True

    def _add(self, w_item: W_Root) -> None:
        self.insert(w_item, _hash(w_item))

    @inline
    def update(self, w_iterable: W_Root) -> None:
        from interp.objects import pouring

        remember_items(self, ITEMS, w_iterable)
        if pouring.can_pour(w_iterable):
            if (w_item := pouring.pour(w_iterable, self)) is None:
                return
            self.add(w_item)
        self.add_all(w_iterable)

    @out_of_line
    def add_all(self, w_iterable: W_Root) -> None:
        w_plain = w_iterable.plain()
        if isinstance(w_plain, W_AnySet):
            self.merge(w_plain)
        elif isinstance(w_iterable, W_Dict):
            self.expect(w_iterable.size)
            entry = -1
            while (entry := w_iterable.next_entry(entry + 1)) >= 0:
                self.insert(not_none(w_iterable.key_at(entry)), w_iterable.hashes[entry])
        elif isinstance(w_iterable, W_List) and w_iterable.words is not None:
            self._add_words(w_iterable)
        else:
            w_iterator = w_iterable.iterate()
            while (w_item := w_iterator.pour_into(self)) is not None:
                self._add(w_item)

    def _add_words(self, w_list: W_List) -> None:
        index = 0
        while index < w_list.size:
            if (words := w_list.words) is None:  # an `__eq__` has changed it
                self._add(w_list.load(index))
            else:
                self.insert(word_key(words[index]), hash_word(words[index]))
            index += 1

    @inline
    def take(self, w_item: W_Root) -> bool:
        """Only what runs no code here, where an exception would seem to be the generator's."""
        return _is_plain(w_item) and self._add_plainly(w_item)

    @inline
    def take_word(self, value: int) -> bool:
        self.add(new_int(value))
        return True

    def copy(self) -> W_AnySet:
        w_copy = self.new_empty()
        w_copy.merge(self)
        return w_copy

    @inline
    def holding_same(self, w_new: W_AnySet) -> W_AnySet:
        """Tell inference that a set just made by a call is of this class and holds what it does."""
        if isinstance(self, W_Set):
            assert isinstance(w_new, W_Set)
            w_fresh: W_AnySet = fresh(w_new)
        else:
            assert isinstance(w_new, W_FrozenSet)
            w_fresh = fresh(w_new)
        transfer(self, ITEMS, w_fresh, ITEMS)
        return w_fresh

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if not is_set_operator(op) or not isinstance(w_other, W_AnySet):
            return w_NotImplemented
        return self.combined(op, w_other)

    @inline
    def combined(self, op: int, w_other: W_Root) -> W_AnySet:
        w_result = self.holding_same(self.combine(op, w_other))
        if op != ops.SUB:
            remember_items(w_result, ITEMS, w_other)
        return w_result

    def combine(self, op: int, w_other: W_Root) -> W_AnySet:
        """A new set, from an operator and any iterable."""
        if op == ops.AND:
            return self._intersection(w_other)
        if op == ops.SUB:
            return self._difference(w_other)
        if op == ops.OR:
            w_result = self.copy()
            if w_other is not self:
                w_result.add_all(w_other)
        else:
            w_result = self.new_empty()
            w_result.add_all(w_other)
            w_result._toggle_all(self)
        return w_result

    def change(self, op: int, w_other: W_Root) -> None:
        """`combine`, in place."""
        if op == ops.AND:
            self.take_over(self._intersection(w_other))
        elif op == ops.OR:
            self.add_all(w_other)
        elif w_other.plain() is self:
            self.clear()
        elif op == ops.SUB:
            self._discard_all(w_other)
        elif isinstance(w_other, W_Dict):
            entry = -1
            while (entry := w_other.next_entry(entry + 1)) >= 0:
                self._toggle(not_none(w_other.key_at(entry)), w_other.hashes[entry])
        else:
            self._toggle_all(as_set(w_other))

    def _intersection(self, w_other: W_Root) -> W_AnySet:
        w_plain = w_other.plain()
        if w_plain is self:
            return self.copy()
        w_result = self.new_empty()
        if not isinstance(w_plain, W_AnySet):
            w_iterator = w_other.iterate()
            while (w_item := w_iterator.next()) is not None:
                hash_ = w_item.to_hash()
                if self.holds(w_item, hash_):
                    w_result.insert(w_item, hash_)
                    if w_result.size >= self.size:
                        break
        elif w_plain.size > self.size:
            self._select(w_plain, True, w_result)
        else:
            w_plain._select(self, True, w_result)
        return w_result

    def _select(self, w_other: W_AnySet, wanted: bool, w_result: W_AnySet) -> None:
        slot = -1
        while (slot := self.next_slot(slot + 1)) >= 0:
            w_key, hash_ = self.stored_at(slot), self.hashes[slot]
            if w_other.holds(w_key, hash_) == wanted:
                w_result.insert(w_key, hash_)

    def _difference(self, w_other: W_Root) -> W_AnySet:
        w_plain, w_result = w_other.plain(), self.new_empty()
        if isinstance(w_plain, W_AnySet) and self.size >> 2 <= w_plain.size:
            self._select(w_plain, False, w_result)
        elif isinstance(w_other, W_Dict) and self.size >> 2 <= w_other.size:
            slot = -1
            while (slot := self.next_slot(slot + 1)) >= 0:
                w_key, hash_ = self.key_at(slot), self.hashes[slot]
                if w_other.find(w_key, hash_) < 0:
                    w_result.insert(w_key, hash_)
        else:
            w_result.merge(self)
            w_result._discard_all(w_other)
        return w_result

    def _discard_all(self, w_other: W_Root) -> None:
        w_plain = w_other.plain()
        if isinstance(w_plain, W_AnySet):
            w_keys = self._intersection(w_plain) if w_plain.size >> 3 > self.size else w_plain
            slot = -1
            while (slot := w_keys.next_slot(slot + 1)) >= 0:
                self.discard(w_keys.stored_at(slot), w_keys.hashes[slot])
        else:
            w_iterator = w_other.iterate()
            while (w_item := w_iterator.next()) is not None:
                self.discard(w_item, w_item.to_hash())
        self.sweep()

    def _toggle_all(self, w_other: W_AnySet) -> None:
        slot = -1
        while (slot := w_other.next_slot(slot + 1)) >= 0:
            self._toggle(w_other.stored_at(slot), w_other.hashes[slot])

    def _toggle(self, w_key: W_Root, hash_: int) -> None:
        if not self.discard(w_key, hash_):
            self.insert(w_key, hash_)

    def is_subset(self, w_other: W_AnySet) -> bool:
        return self.size <= w_other.size and not self.has_any_in(w_other, False)

    def has_any_in(self, w_other: W_AnySet, contained: bool) -> bool:
        slot = -1
        while (slot := self.next_slot(slot + 1)) >= 0:
            if w_other.holds(self.stored_at(slot), self.hashes[slot]) == contained:
                return True
        return False

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_AnySet):
            return w_NotImplemented
        return new_bool(self._is_related(op, w_other))

    def _is_related(self, op: int, w_other: W_AnySet) -> bool:
        from interp.engine import enter_call, leave_call

        if op == ops.NE:
            return not self._is_related(ops.EQ, w_other)
        if not compare_words(op, self.size, w_other.size):
            return False
        enter_call(" in comparison")
        try:
            return w_other.is_subset(self) if op in (ops.GT, ops.GE) else self.is_subset(w_other)
        finally:
            leave_call()

    def content_hash(self) -> int:
        """CPython's, which decides the order of a set of frozensets."""
        total = 0
        for slot in range(len(self.keys)):
            if self.keys[slot] is not None:
                hash_ = self.hashes[slot]
                total ^= wrap_mul(hash_ ^ 89869747 ^ wrap_shl(hash_, 16), 3644798167)
        total ^= wrap_mul(self.size + 1, 1927868237)
        total ^= unsigned_shr(total, 11) ^ unsigned_shr(total, 25)
        total = wrap_add(wrap_mul(total, 69069), 907133923)
        return 590923713 if total == -1 else total

    def to_repr(self) -> str:
        return self.repr_as(self.type_of())

    def repr_as(self, w_type: W_Type) -> str:
        name = w_type.name
        if self.size == 0:
            return name + "()"
        if w_type is types.SET:
            return sequences.items_repr(self, "{", "}", "set(...)")
        return sequences.items_repr(self, name + "({", "})", name + "(...)")


class W_Set(W_AnySet):
    @inline
    def type_of(self) -> W_Type:
        return types.SET

    def new_empty(self) -> W_AnySet:
        return W_Set()

    @inline
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        if not is_set_operator(op) or not isinstance(w_other, W_AnySet):
            return w_NotImplemented
        if op != ops.SUB:
            transfer(w_other, ITEMS, self, ITEMS)
        self.change(op, w_other)
        return self


class W_FrozenSet(W_AnySet):
    cached_hash: int = -1

    @inline
    def type_of(self) -> W_Type:
        return types.FROZENSET

    def new_empty(self) -> W_AnySet:
        return W_FrozenSet()

    def to_hash(self) -> int:
        if self.cached_hash == -1:
            self.cached_hash = self.content_hash()
        return self.cached_hash


class W_SetIterator(W_Iterator):
    w_set: Final[W_AnySet]
    size: Final[int]
    slot: int

    @inline
    def __init__(self, w_set: W_AnySet) -> None:
        self.w_set = w_set
        self.size = w_set.size
        self.slot = 0

    @inline
    def type_of(self) -> W_Type:
        return SET_ITERATOR

    @inline
    def next(self) -> W_Root | None:
        slot = _following(self.w_set, self.slot, self.size)
        if slot < 0:
            self.slot = EXHAUSTED
            return None
        w_key = self._key_at(slot)
        self.slot = slot + 1
        return w_key

    @inline
    def _key_at(self, slot: int) -> W_Root:
        w_set = self.w_set
        if recalls_only(w_set, ITEMS, W_Int):
            if isinstance(w_set.stored_at(slot), W_Int):
                return new_int(w_set.word_at(slot))
            rare()
        return recall(w_set, ITEMS, w_set.key_at(slot))


@pure
def _following(w_set: W_AnySet, start: int, size: int) -> int:
    if w_set.size != size and start != EXHAUSTED:
        raise errors.runtime_error("Set changed size during iteration")
    return w_set.next_slot(start)


@inline
def is_set_operator(op: int) -> bool:
    return op in (ops.OR, ops.AND, ops.SUB, ops.XOR)


@inline
def _is_plain(w_item: W_Root) -> bool:
    if not is_plain_key(w_item):
        return False
    if isinstance(w_item, W_Tuple) and plain_hash(w_item) == 0:
        rare()
        return False
    return True


@inline
def _plain_hash(w_item: W_Root) -> int:
    # Compiled code does not see that a pure call has cached a new tuple's hash.
    return plain_hash(w_item) if isinstance(w_item, W_Tuple) else w_item.to_hash()


@inline
def _plain_key(w_item: W_Root) -> W_Root:
    return word_key(w_item.value) if isinstance(w_item, W_Int) else w_item


def _hash(w_item: W_Root) -> int:
    # The test spares the commonest keys a dispatched call.
    return hash_word(w_item.value) if isinstance(w_item, W_Int) else w_item.to_hash()


@inline
def set_from(w_iterable: W_Root) -> W_Set:
    w_set = W_Set()
    w_set.update(w_iterable)
    return w_set


def has_any(w_container: W_Root, w_iterable: W_Root, contained: bool) -> bool:
    """Whether some item of the iterable is in the container, or is not."""
    if isinstance(w_container, W_AnySet) and isinstance(w_iterable, W_AnySet):
        return w_iterable.has_any_in(w_container, contained)
    w_iterator = w_iterable.iterate()
    while (w_item := w_iterator.next()) is not None:
        # Unlike `in`, a set's methods do not take a set for the frozenset that equals it.
        if isinstance(w_container, W_AnySet):
            is_there = w_container.holds(w_item, _hash(w_item))
        else:
            is_there = w_container.contains(w_item)
        if is_there == contained:
            return True
    return False


def as_set(w_iterable: W_Root) -> W_AnySet:
    w_plain = w_iterable.plain()
    return w_plain if isinstance(w_plain, W_AnySet) else set_from(w_iterable)
