"""`__length_hint__`: how many items a built-in iterator has left."""

from __future__ import annotations

from interp.objects import dicts, lists, ranges, slices, text_iterators, tuples
from interp.objects.base import W_Root
from interp.objects.code_points import count_points
from interp.objects.gateway import method
from translator.restricted.hints import inline


@method(lists.LIST_ITERATOR, "__length_hint__")
@inline
def left_in_list(self: lists.W_ListIterator, /) -> int:
    return slices.count_between(self.index, self.w_list.size, 1)


@method(tuples.TUPLE_ITERATOR, "__length_hint__")
@inline
def left_in_tuple(self: tuples.W_TupleIterator, /) -> int:
    return len(self.items) - self.index


@method(text_iterators.STR_ITERATOR, "__length_hint__")
@method(text_iterators.BYTES_ITERATOR, "__length_hint__")
def left_in_text(self: text_iterators.W_TextIterator, /) -> int:
    return count_points(self.text[self.offset :])


@method(ranges.RANGE_ITERATOR, "__length_hint__")
@inline
def left_in_range(self: ranges.W_RangeIterator, /) -> int:
    return slices.count_between(self.current, self.stop, self.step)


@method(dicts.KEY_ITERATOR, "__length_hint__")
@method(dicts.VALUE_ITERATOR, "__length_hint__")
@method(dicts.ITEM_ITERATOR, "__length_hint__")
def left_in_dict(self: dicts.W_DictIterator, /) -> int:
    count, entry = 0, self.entry - 1
    while self.w_dict.size == self.size and (entry := self.w_dict.next_entry(entry + 1)) >= 0:
        count += 1
    return count


@inline
def items_left(w_iterator: W_Root) -> int:
    """0 where it is not quick to tell."""
    if isinstance(w_iterator, lists.W_ListIterator):
        return left_in_list(w_iterator)
    if isinstance(w_iterator, tuples.W_TupleIterator):
        return left_in_tuple(w_iterator)
    return left_in_range(w_iterator) if isinstance(w_iterator, ranges.W_RangeIterator) else 0
