"""The constructor and the methods of `deque`."""

from __future__ import annotations

from interp.modules.collections.deques import (
    DEQUE,
    FORWARD_ITERATOR,
    REVERSE_ITERATOR,
    UNBOUNDED,
    W_Deque,
    W_DequeIterator,
)
from interp.objects import aliases, errors, numbers, reduction, sequences, sorting, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import class_method, constructor, getter, method
from interp.objects.ints import new_int
from interp.objects.lists import ITEMS
from interp.objects.singletons import w_None
from interp.objects.slices import first_index, last_bound, to_bound
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.tuples import new_pair
from interp.objects.type_methods import get_name
from translator.restricted.arrays import Array
from translator.restricted.hints import inline, remember

expose(
    W_Deque,
    DEQUE,
    binary=[ops.ADD, ops.MUL],
    reflected=[ops.MUL],
    inplace=[ops.ADD, ops.MUL],
    hashable=False,
)
expose(W_DequeIterator, FORWARD_ITERATOR)
expose(W_DequeIterator, REVERSE_ITERATOR)
class_method(DEQUE, "__class_getitem__")(aliases.new_alias)
reduction.delegate(DEQUE, "__reduce__", "reduce_deque")


@inline
def _limit(w_maxlen: W_Root) -> int:
    if w_maxlen is w_None:
        return UNBOUNDED
    if not numbers.has_index(w_maxlen):
        raise errors.type_error("an integer is required")
    limit = space.to_word(w_maxlen)
    if limit < 0:
        raise errors.value_error("maxlen must be non-negative")
    return limit


def _empty(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_Deque(UNBOUNDED)


@constructor(DEQUE, _empty)
@inline
def new_deque(w_iterable: W_Root | None = None, w_maxlen: W_Root = w_None) -> W_Root:
    w_deque = W_Deque(_limit(w_maxlen))
    if w_iterable is not None:
        w_deque.extend(w_iterable, False)
    return w_deque


@method(DEQUE)
def __init__(self: W_Deque, /, w_iterable: W_Root | None = None, w_maxlen: W_Root = w_None) -> None:
    self.limit = _limit(w_maxlen)
    self.clear()
    if w_iterable is not None:
        self.extend(w_iterable, False)


@getter(DEQUE)
def maxlen(self: W_Deque) -> W_Root:
    return w_None if self.limit == UNBOUNDED else new_int(self.limit)


@method(DEQUE)
@inline
def append(self: W_Deque, w_item: W_Root, /) -> None:
    remember(self, ITEMS, w_item)
    self.push(w_item, False)


@method(DEQUE)
@inline
def appendleft(self: W_Deque, w_item: W_Root, /) -> None:
    remember(self, ITEMS, w_item)
    self.push(w_item, True)


@method(DEQUE)
@inline
def pop(self: W_Deque, /) -> W_Root:
    return self.take_end(False)


@method(DEQUE)
@inline
def popleft(self: W_Deque, /) -> W_Root:
    return self.take_end(True)


@method(DEQUE)
@inline
def extend(self: W_Deque, w_iterable: W_Root, /) -> None:
    self.extend(w_iterable, False)


@method(DEQUE)
@inline
def extendleft(self: W_Deque, w_iterable: W_Root, /) -> None:
    self.extend(w_iterable, True)


@method(DEQUE)
@inline
def clear(self: W_Deque, /) -> None:
    self.clear()


@method(DEQUE)
@inline
def rotate(self: W_Deque, steps: int = 1, /) -> None:
    self.rotate(steps)


@method(DEQUE)
@inline
def insert(self: W_Deque, index: int, w_item: W_Root, /) -> None:
    remember(self, ITEMS, w_item)
    if self.size == self.limit:
        raise errors.index_error("deque already at its maximum size")
    self.insert(first_index(max(index, -self.size), 1, self.size), w_item)


@method(DEQUE)
def reverse(self: W_Deque, /) -> None:
    if self.head + self.size > len(self.ring):
        self.rearrange(self.size)
    sorting.reverse(self.ring, self.head, self.head + self.size)
    self.changes += 1


@method(DEQUE)
def remove(self: W_Deque, w_item: W_Root, /) -> None:
    self.remove_at(_found(self.find(w_item, 0, self.size, errors.INDEX_ERROR), w_item))


def _found(index: int, w_item: W_Root) -> int:
    if index < 0:
        raise errors.value_error(f"{w_item.to_repr()} is not in deque")
    return index


@method(DEQUE)
def index(
    self: W_Deque, w_item: W_Root, w_start: W_Root = w_None, w_stop: W_Root = w_None, /
) -> int:
    start, stop = to_bound(w_start), to_bound(w_stop)
    first, last = first_index(start, 1, self.size), last_bound(stop, 1, self.size)
    return _found(self.find(w_item, first, last, errors.RUNTIME_ERROR), w_item)


@method(DEQUE)
def count(self: W_Deque, w_item: W_Root, /) -> int:
    total = start = 0
    while (start := self.find(w_item, start, self.size, errors.RUNTIME_ERROR) + 1) > 0:
        total += 1
    return total


@method(DEQUE)
@method(DEQUE, "__copy__")
def copy(w_self: W_Root, /) -> W_Root:
    w_deque = w_self.plain()
    assert isinstance(w_deque, W_Deque)
    if w_deque is w_self:
        return w_deque.copy()
    if w_deque.limit == UNBOUNDED:
        return space.call1(w_self.type_of(), w_self)
    return space.call2(w_self.type_of(), w_self, maxlen(w_deque))


@method(DEQUE)
@inline
def __reversed__(self: W_Deque, /) -> W_Root:
    return W_DequeIterator(self, True)


@method(DEQUE, "__repr__")
def deque_repr(w_self: W_Root, /) -> str:
    w_deque = w_self.plain()
    assert isinstance(w_deque, W_Deque)
    bound = "" if w_deque.limit == UNBOUNDED else f", maxlen={w_deque.limit}"
    return sequences.items_repr(w_self, get_name(w_self.type_of()) + "([", f"]{bound})", "[...]")


@method(FORWARD_ITERATOR)
@method(REVERSE_ITERATOR)
def __length_hint__(self: W_DequeIterator, /) -> int:
    return self.left


def _new_iterator(w_deque: W_Deque, is_reversed: bool, taken: int) -> W_Root:
    w_iterator = W_DequeIterator(w_deque, is_reversed)
    w_iterator.left -= max(0, min(taken, w_deque.size))
    return w_iterator


@constructor(FORWARD_ITERATOR)
def new_forward_iterator(w_deque: W_Deque, taken: int = 0, /) -> W_Root:
    return _new_iterator(w_deque, False, taken)


@constructor(REVERSE_ITERATOR)
def new_reverse_iterator(w_deque: W_Deque, taken: int = 0, /) -> W_Root:
    return _new_iterator(w_deque, True, taken)


@method(FORWARD_ITERATOR, "__reduce__")
@method(REVERSE_ITERATOR, "__reduce__")
def reduce_iterator(self: W_DequeIterator, /) -> W_Root:
    return new_pair(self.type_of(), new_pair(self.w_deque, new_int(self.w_deque.size - self.left)))
