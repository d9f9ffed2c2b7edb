"""The constructors and methods of `set` and `frozenset`."""

from __future__ import annotations

from interp.objects import errors, sets
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, method
from interp.objects.iterators import remember_items
from interp.objects.lists import ITEMS
from interp.objects.sets import W_AnySet, W_FrozenSet, W_Set
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.types import FROZENSET, SET
from translator.restricted.arrays import Array
from translator.restricted.hints import inline, is_constant, promote, recall

expose(W_Set, SET, binary=sets.OPERATORS, inplace=sets.OPERATORS, hashable=False)
expose(W_FrozenSet, FROZENSET, binary=sets.OPERATORS)
expose(sets.W_SetIterator, sets.SET_ITERATOR)


@inline
def _empty_set(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_Set()


@constructor(SET, empty=_empty_set)
@inline
def new_set(w_iterable: W_Root | None = None, /) -> W_Root:
    return W_Set() if w_iterable is None else sets.set_from(w_iterable)


@constructor(FROZENSET)
@inline
def new_frozenset(w_iterable: W_Root | None = None, /) -> W_Root:
    if isinstance(w_iterable, W_FrozenSet):
        return w_iterable
    w_set = W_FrozenSet()
    if w_iterable is not None:
        w_set.update(w_iterable)
    return w_set


@method(SET, "__init__")
@inline
def initialize(self: W_Set, w_iterable: W_Root | None = None, /) -> None:
    self.clear()
    if w_iterable is not None:
        self.update(w_iterable)


@method(SET, "__repr__")
@method(FROZENSET, "__repr__")
def set_repr(w_self: W_Root, /) -> str:
    return sets.as_set(w_self).repr_as(w_self.type_of())


@method(SET)
@inline
def add(self: W_Set, w_item: W_Root, /) -> None:
    self.add(w_item)


@method(SET)
@inline
def discard(self: W_Set, w_item: W_Root, /) -> None:
    slot = self.slot_of(w_item)
    if slot >= 0:
        self.vacate(slot)


@method(SET)
@inline
def remove(self: W_Set, w_item: W_Root, /) -> None:
    slot = self.slot_of(w_item)
    if slot < 0:
        raise errors.key_error(w_item)
    self.vacate(slot)


@method(SET)
@inline
def pop(self: W_Set, /) -> W_Root:
    if self.size == 0:
        raise errors.error(errors.KEY_ERROR, "pop from an empty set")
    return recall(self, ITEMS, self.remove_any())


@method(SET)
def clear(self: W_Set, /) -> None:
    self.clear()


@method(SET)
@method(FROZENSET)
@inline
def copy(w_self: W_Root, /) -> W_Root:
    if isinstance(w_self, W_FrozenSet):
        return w_self
    w_set = w_self.plain()
    assert isinstance(w_set, W_AnySet)
    return w_set.holding_same(w_set.copy())


@inline
def _combine_all(op: int, w_set: W_AnySet, others: Array[W_Root]) -> W_Root:
    if is_constant(promote(len(others))) and len(others) == 1:
        return w_set.combined(op, others[0])
    return _combine_many(op, w_set, others)


def _combine_many(op: int, w_set: W_AnySet, others: Array[W_Root]) -> W_AnySet:
    if len(others) == 0:
        return w_set.copy()
    w_result = w_set.combine(op, others[0])
    for index in range(1, len(others)):
        w_result.change(op, others[index])
    return w_result


@inline
def _change_by_all(op: int, w_set: W_Set, others: Array[W_Root]) -> None:
    if is_constant(promote(len(others))):
        for w_other in others:
            if op != ops.SUB:
                remember_items(w_set, ITEMS, w_other)
    _change_by_many(op, w_set, others)


def _change_by_many(op: int, w_set: W_Set, others: Array[W_Root]) -> None:
    for w_other in others:
        w_set.change(op, w_other)


@method(SET)
@method(FROZENSET)
@inline
def union(self: W_AnySet, rest: Array[W_Root], /) -> W_Root:
    return _combine_all(ops.OR, self, rest)


@method(SET)
@method(FROZENSET)
@inline
def intersection(self: W_AnySet, rest: Array[W_Root], /) -> W_Root:
    return _combine_all(ops.AND, self, rest)


@method(SET)
@method(FROZENSET)
@inline
def difference(self: W_AnySet, rest: Array[W_Root], /) -> W_Root:
    return _combine_all(ops.SUB, self, rest)


@method(SET)
@method(FROZENSET)
@inline
def symmetric_difference(self: W_AnySet, w_other: W_Root, /) -> W_Root:
    return self.combined(ops.XOR, w_other)


@method(SET)
@inline
def update(self: W_Set, rest: Array[W_Root], /) -> None:
    _change_by_all(ops.OR, self, rest)


@method(SET)
@inline
def intersection_update(self: W_Set, rest: Array[W_Root], /) -> None:
    _change_by_all(ops.AND, self, rest)


@method(SET)
@inline
def difference_update(self: W_Set, rest: Array[W_Root], /) -> None:
    _change_by_all(ops.SUB, self, rest)


@method(SET)
@inline
def symmetric_difference_update(self: W_Set, w_other: W_Root, /) -> None:
    remember_items(self, ITEMS, w_other)
    self.change(ops.XOR, w_other)


@method(SET)
@method(FROZENSET)
def issubset(self: W_AnySet, w_other: W_Root, /) -> bool:
    return self.is_subset(sets.as_set(w_other))


@method(SET)
@method(FROZENSET)
def issuperset(self: W_AnySet, w_other: W_Root, /) -> bool:
    w_plain = w_other.plain()
    if isinstance(w_plain, W_AnySet):
        return w_plain.is_subset(self)
    return not sets.has_any(self, w_other, False)


@method(SET)
@method(FROZENSET)
def isdisjoint(self: W_AnySet, w_other: W_Root, /) -> bool:
    if isinstance(w_other, W_AnySet) and w_other.size > self.size:
        return not sets.has_any(w_other, self, True)
    return not sets.has_any(self, w_other, True)
