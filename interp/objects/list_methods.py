"""The constructor and methods of `list`."""

from __future__ import annotations

from interp.objects import (
    errors,
    lists,
    names,
    slices,
    sorting,
    space,
)
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, method
from interp.objects.ints import W_Int
from interp.objects.iterators import EXHAUSTED, SEQUENCE_ITERATOR, W_SequenceIterator
from interp.objects.lists import ITEMS, W_List
from interp.objects.reversals import W_ReversedList
from interp.objects.singletons import W_None, w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.tuples import unknown_word
from interp.objects.types import LIST
from translator.restricted.arrays import Array
from translator.restricted.hints import contained, inline, is_constant, promote, remember, sketching
from translator.restricted.words import unsigned_lt

_OPERATORS = [ops.ADD, ops.MUL]

expose(W_List, LIST, binary=_OPERATORS, reflected=[ops.MUL], inplace=_OPERATORS, hashable=False)
expose(lists.W_ListIterator, lists.LIST_ITERATOR)
expose(W_SequenceIterator, SEQUENCE_ITERATOR)


@inline
def _empty_list(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_List()


@constructor(LIST, empty=_empty_list)
@inline
def new_list(w_iterable: W_Root | None = None, /) -> W_Root:
    return W_List() if w_iterable is None else lists.list_from(w_iterable)


@method(LIST, "__init__")
@inline
def initialize(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    # Keywords may be meant for a subclass's `__new__`.
    if keywords is not None and args[0].type_of().lookup(names.NEW) is LIST.lookup(names.NEW):
        raise errors.type_error("list() takes no keyword arguments")
    w_list, count = args[0].plain(), promote(len(space.without_keywords(args, keywords))) - 1
    assert isinstance(w_list, W_List)
    if count > 1:
        raise errors.type_error(f"list expected at most 1 argument, got {count}")
    w_list.clear()
    if count == 1:
        w_list.extend(args[1])


@method(LIST)
@inline
def append(self: W_List, w_item: W_Root, /) -> None:
    self.append(w_item)


@method(LIST)
@inline
def extend(self: W_List, w_iterable: W_Root, /) -> None:
    self.extend(w_iterable)


@method(LIST)
@inline
def insert(self: W_List, index: int, w_item: W_Root, /) -> None:
    remember(self, ITEMS, w_item)
    position = slices.from_end(index, self.size)
    self.insert_at(position & ~(position >> 63), w_item)


@method(LIST)
@inline
def pop(self: W_List, index: int = -1, /) -> W_Root:
    position = slices.from_end(index, self.size)
    if not unsigned_lt(position, self.size):
        is_empty = self.size == 0
        raise errors.index_error("pop from empty list" if is_empty else "pop index out of range")
    w_item = self.item(position)
    if is_constant(index) and index == 0:
        remember(self, lists.QUEUED, w_None)
        if self.seems_a_queue():
            self.remove_first()
            return w_item
    self.remove_at(position)
    return w_item


@method(LIST)
def remove(self: W_List, w_item: W_Root, /) -> None:
    position = self.find(w_item, 0, EXHAUSTED)
    if position < 0:
        raise errors.value_error("list.remove(x): x not in list")
    if position < self.size:
        self.remove_at(position)


@method(LIST)
@contained
def clear(self: W_List, /) -> None:
    self.clear()


@method(LIST)
@inline
def copy(self: W_List, /) -> W_Root:
    return self.copy()


@method(LIST)
@contained
def reverse(self: W_List, /) -> None:
    self.settle()
    if self.objects is not None:
        sorting.reverse(self.objects, 0, self.size)
    elif self.words is not None:
        sorting.reverse(self.words, 0, self.size)
    elif self.floats is not None:
        sorting.reverse(self.floats, 0, self.size)
    elif self.bools is not None:
        sorting.reverse(self.bools, 0, self.size)


@method(LIST, "__reversed__")
@inline
def reversed_list(self: W_List, /) -> W_Root:
    return W_ReversedList(self)


@method(LIST)
@inline
def sort(self: W_List, /, *, w_key: W_Root = w_None, reverse: int = 0) -> None:
    if sketching():
        w_item = self.item(unknown_word())
        w_rank = w_item if isinstance(w_key, W_None) else space.call1(w_key, w_item)
        space.compare(ops.LT, w_rank, w_rank)
    elif isinstance(w_key, W_None):
        sorting.sort_list(self, reverse != 0)
    else:
        sorting.sort_by_key(self, w_key, reverse != 0)


@method(LIST, "index")
def list_index(
    self: W_List, w_item: W_Root, w_start: W_Root | None = None, w_stop: W_Root | None = None, /
) -> int:
    start = slices.search_bound(w_start, 0, self.size)
    position = self.find(w_item, start, slices.search_bound(w_stop, EXHAUSTED, self.size))
    if position < 0:
        raise errors.value_error(f"{w_item.to_repr()} is not in list")
    return position


@method(LIST, "count")
def list_count(self: W_List, w_item: W_Root, /) -> int:
    count = 0
    words = self.words
    if words is not None and isinstance(w_item, W_Int):
        for index in range(self.size):
            count += int(words[index] == w_item.value)
        return count
    position = -1
    while (position := self.find(w_item, position + 1, EXHAUSTED)) >= 0:
        count += 1
    return count
