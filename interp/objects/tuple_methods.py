"""The constructor and methods of `tuple`."""

from __future__ import annotations

from interp.objects import (
    errors,
    lists,
    slices,
    space,
    tuples,
)
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, method
from interp.objects.lists import W_List
from interp.objects.pouring import can_pour
from interp.objects.slots import expose
from interp.objects.tuples import W_Tuple, sketch_tuple, w_empty_tuple
from interp.objects.types import TUPLE
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, sketching

expose(W_Tuple, TUPLE, binary=[ops.ADD, ops.MUL], reflected=[ops.MUL])
expose(tuples.W_TupleIterator, tuples.TUPLE_ITERATOR)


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
    start = slices.search_bound(w_start, 0, length)
    for index in range(start, min(slices.search_bound(w_stop, length, length), length)):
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
