"""The constructors and methods of `list`, `tuple` and `slice`."""

from __future__ import annotations

from interp.objects import (
    errors,
    gateway,
    lists,
    names,
    numbers,
    ranges,
    slices,
    sorting,
    space,
    tuples,
)
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import W_Int
from interp.objects.iterators import EXHAUSTED, SEQUENCE_ITERATOR, W_SequenceIterator
from interp.objects.lists import ITEMS, W_List
from interp.objects.pouring import can_pour
from interp.objects.reversals import W_ReversedList
from interp.objects.singletons import W_None, w_None, w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple, sketch_tuple, unknown_word, w_empty_tuple
from interp.objects.types import LIST, SLICE, TUPLE
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import contained, inline, is_constant, promote, remember, sketching
from translator.restricted.words import unsigned_lt

_OPERATORS = [ops.ADD, ops.MUL]

expose(W_List, LIST, binary=_OPERATORS, reflected=[ops.MUL], inplace=_OPERATORS, hashable=False)
expose(W_Tuple, TUPLE, binary=_OPERATORS, reflected=[ops.MUL])
expose(W_Slice, SLICE, hashable=False)
expose(lists.W_ListIterator, lists.LIST_ITERATOR)
expose(tuples.W_TupleIterator, tuples.TUPLE_ITERATOR)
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


def _search_bound(w_bound: W_Root | None, omitted: int, length: int) -> int:
    if w_bound is None:
        return omitted
    if not numbers.has_index(w_bound):
        raise errors.type_error("slice indices must be integers or have an __index__ method")
    return max(slices.from_end(slices.to_bound(w_bound), length), 0)


@method(LIST, "index")
def list_index(
    self: W_List, w_item: W_Root, w_start: W_Root | None = None, w_stop: W_Root | None = None, /
) -> int:
    start = _search_bound(w_start, 0, self.size)
    position = self.find(w_item, start, _search_bound(w_stop, EXHAUSTED, self.size))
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


@constructor(TUPLE)
@inline
def new_tuple(w_iterable: W_Root | None = None, /) -> W_Root:
    if w_iterable is None:
        return w_empty_tuple
    if isinstance(w_iterable, W_Tuple):
        return w_iterable
    if sketching():
        w_item = w_iterable.iterate().next()
        if w_item is None:
            raise errors.value_error("")
        return sketch_tuple(w_item)
    return tuple_from(w_iterable)


@inline
def tuple_from(w_iterable: W_Root) -> W_Tuple:
    return _tuple_from(lists.list_from(w_iterable) if can_pour(w_iterable) else w_iterable)


def _tuple_from(w_iterable: W_Root) -> W_Tuple:
    w_list = w_iterable if isinstance(w_iterable, W_List) else lists.list_from(w_iterable)
    return w_empty_tuple if w_list.size == 0 else W_Tuple(w_list.to_array())


@method(TUPLE, "index")
def tuple_index(
    self: W_Tuple, w_item: W_Root, w_start: W_Root | None = None, w_stop: W_Root | None = None, /
) -> int:
    length = len(self.items)
    start = _search_bound(w_start, 0, length)
    for index in range(start, min(_search_bound(w_stop, length, length), length)):
        if space.same_or_equal(self.items[index], w_item):
            return index
    raise errors.value_error("tuple.index(x): x not in tuple")


@method(TUPLE, "count")
def tuple_count(self: W_Tuple, w_item: W_Root, /) -> int:
    count = 0
    for w_own in self.items:
        count += int(space.same_or_equal(w_own, w_item))
    return count


@method(TUPLE, "__getnewargs__")
def tuple_arguments(self: W_Tuple, /) -> W_Root:
    return W_Tuple(array_of(W_Root, [self]))


@constructor(SLICE)
@inline
def new_slice(w_first: W_Root, w_stop: W_Root | None = None, w_step: W_Root = w_None, /) -> W_Root:
    return W_Slice(w_None, w_first, w_None) if w_stop is None else W_Slice(w_first, w_stop, w_step)


@getter(SLICE)
@inline
def start(self: W_Slice) -> W_Root:
    return self.w_start


@getter(SLICE)
@inline
def stop(self: W_Slice) -> W_Root:
    return self.w_stop


@getter(SLICE)
@inline
def step(self: W_Slice) -> W_Root:
    return self.w_step


@method(SLICE)
def indices(self: W_Slice, w_length: W_Root, /) -> W_Root:
    w_count = numbers.to_index(w_length)
    if numbers.sign_of(w_count) < 0:
        raise errors.value_error("length should not be negative")
    return W_Tuple(ranges.slice_indices(self, w_count))


def _parts(w_slice: W_Slice) -> W_Tuple:
    return W_Tuple(array_of(W_Root, [w_slice.w_start, w_slice.w_stop, w_slice.w_step]))


@method(SLICE, "__repr__")
def slice_repr(self: W_Slice, /) -> str:
    return "slice" + _parts(self).to_repr()


def _compare_slices(op: int, self: W_Slice, w_other: W_Root, /) -> W_Root:
    if not isinstance(w_other, W_Slice):
        return w_NotImplemented
    return _parts(self).compare(op, _parts(w_other))


for _op, _name in enumerate(ops.COMPARISON_NAMES):
    gateway.add_method(SLICE, f"__{_name}__", _compare_slices, _op)
