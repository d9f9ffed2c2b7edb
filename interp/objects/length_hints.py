"""`__length_hint__`: how many items a built-in iterator has left."""

from __future__ import annotations

from interp.objects import (
    byte_arrays,
    dict_views,
    dicts,
    errors,
    iterators,
    lists,
    names,
    numbers,
    ranges,
    reversals,
    sets,
    slices,
    space,
    special,
    text_iterators,
    tuples,
    types,
)
from interp.objects.base import OperationError, W_Root
from interp.objects.code_points import count_points
from interp.objects.gateway import method
from interp.objects.ints import new_int
from interp.objects.iterators import EXHAUSTED
from interp.objects.singletons import w_NotImplemented
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline


@method(lists.LIST_ITERATOR, "__length_hint__")
def left_in_list(self: lists.W_ListIterator, /) -> int:
    return max(self.w_list.size - self.index, 0)


@method(reversals.REVERSED_LIST, "__length_hint__")
def left_in_reversed_list(self: reversals.W_ReversedList, /) -> int:
    return self.index + 1 if 0 <= self.index < self.w_list.size else 0


@method(reversals.REVERSED, "__length_hint__")
def left_in_reversed(self: reversals.W_Reversed, /) -> int:
    return self.index + 1 if 0 <= self.index < self.w_sequence.length() else 0


@method(tuples.TUPLE_ITERATOR, "__length_hint__")
def left_in_tuple(self: tuples.W_TupleIterator, /) -> int:
    return len(self.items) - self.index


@method(text_iterators.STR_ITERATOR, "__length_hint__")
@method(text_iterators.BYTES_ITERATOR, "__length_hint__")
def left_in_text(self: text_iterators.W_TextIterator, /) -> int:
    return count_points(self.text[self.offset :])


@method(byte_arrays.BYTEARRAY_ITERATOR, "__length_hint__")
def left_in_bytearray(self: byte_arrays.W_ByteArrayIterator, /) -> int:
    return max(self.w_array.size - self.index, 0)


@method(iterators.SEQUENCE_ITERATOR, "__length_hint__")
def left_in_sequence(self: iterators.W_SequenceIterator, /) -> W_Root:
    if self.index == EXHAUSTED:
        return new_int(0)
    if special.find(self.w_sequence, names.LEN) is None:
        return w_NotImplemented
    return new_int(max(self.w_sequence.length() - self.index, 0))


@method(ranges.RANGE_ITERATOR, "__length_hint__")
def left_in_range(self: ranges.W_RangeIterator, /) -> int:
    return slices.count_between(self.current, self.stop, self.step)


def rest_of_range(w_iterator: W_Root) -> ranges.W_AnyRange:
    if isinstance(w_iterator, ranges.W_RangeIterator):
        w_start, w_stop = new_int(w_iterator.current), new_int(w_iterator.stop)
        args = array_of(W_Root, [w_start, w_stop, new_int(w_iterator.step)])
    else:
        assert isinstance(w_iterator, ranges.W_LongRangeIterator)
        args = array_of(W_Root, [w_iterator.w_current, w_iterator.w_stop, w_iterator.w_step])
    w_range = types.RANGE.call(args, None)
    assert isinstance(w_range, ranges.W_AnyRange)
    return w_range


@method(ranges.LONG_RANGE_ITERATOR, "__length_hint__")
def left_in_long_range(w_self: W_Root, /) -> W_Root:
    return rest_of_range(w_self).count()


def forward_of(w_iterator: W_Root) -> dicts.W_DictIterator:
    if isinstance(w_iterator, dict_views.W_ReversedDict):
        return w_iterator.w_forward
    assert isinstance(w_iterator, dicts.W_DictIterator)
    return w_iterator


def left_in_dict(w_self: W_Root, /) -> int:
    w_forward = forward_of(w_self)
    has_ended = w_forward.entry == EXHAUSTED or w_forward.w_dict.size != w_forward.size
    return 0 if has_ended else w_forward.left


@method(sets.SET_ITERATOR, "__length_hint__")
def left_in_set(self: sets.W_SetIterator, /) -> int:
    count, slot = 0, self.slot - 1
    while self.w_set.size == self.size and (slot := self.w_set.next_slot(slot + 1)) >= 0:
        count += 1
    return count


DICT_ITERATORS = (
    *(dicts.KEY_ITERATOR, dicts.VALUE_ITERATOR, dicts.ITEM_ITERATOR),
    *(dict_views.REVERSED_KEYS, dict_views.REVERSED_VALUES, dict_views.REVERSED_ITEMS),
)
for _w_type in DICT_ITERATORS:
    method(_w_type, "__length_hint__")(left_in_dict)


@inline
def items_left(w_iterator: W_Root) -> int:
    """0 where it is not quick to tell."""
    if isinstance(w_iterator, lists.W_ListIterator):
        return left_in_list(w_iterator)
    if isinstance(w_iterator, tuples.W_TupleIterator):
        return left_in_tuple(w_iterator)
    return left_in_range(w_iterator) if isinstance(w_iterator, ranges.W_RangeIterator) else 0


def estimate(w_object: W_Root, default: int) -> int:
    w_method = special.find(w_object, names.LENGTH_HINT)
    try:
        if special.find(w_object, names.LEN) is not None:
            return w_object.length()
        w_hint = w_NotImplemented if w_method is None else special.invoke(w_method, w_object)
    except OperationError as error:
        if not error.matches(errors.TYPE_ERROR):
            raise
        return default
    if w_hint is w_NotImplemented:
        return default
    if numbers.exact_int(w_hint) is None:
        raise errors.type_error(
            f"__length_hint__ must be an integer, not {errors.type_name(w_hint)}"
        )
    if space.to_word(w_hint) < 0:
        raise errors.value_error("__length_hint__() should return >= 0")
    return space.to_word(w_hint)
