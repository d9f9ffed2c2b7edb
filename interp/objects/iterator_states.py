"""How far a built-in iterator has come: for `copy` and `pickle`."""

from __future__ import annotations

from interp.engine import Engine
from interp.importing import import_by_name
from interp.objects import (
    adapters,
    attributes,
    byte_arrays,
    dict_views,
    dicts,
    iterators,
    length_hints,
    lists,
    numbers,
    ranges,
    reversals,
    sets,
    space,
    text_iterators,
    tuples,
)
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.byte_strings import new_byte_string
from interp.objects.code_points import count_points, first_points
from interp.objects.gateway import method
from interp.objects.ints import new_int, w_True
from interp.objects.iterators import EXHAUSTED, W_IndexIterator
from interp.objects.lists import W_List
from interp.objects.strings import W_Str, intern, new_str, w_empty_str
from interp.objects.tuples import W_Tuple, new_pair, w_empty_tuple
from translator.restricted.arrays import array_of
from translator.restricted.context import current

_ITER, _REVERSED = intern("iter"), intern("reversed")


def _builtin(name: W_Str) -> W_Root:
    return attributes.get_attribute(current(Engine).w_builtins, name)


def _over(w_maker: W_Root, w_source: W_Root) -> W_Root:
    return new_pair(w_maker, W_Tuple(array_of(W_Root, [w_source])))


def _at(w_maker: W_Root, w_source: W_Root, index: int) -> W_Root:
    w_args = W_Tuple(array_of(W_Root, [w_source]))
    return W_Tuple(array_of(W_Root, [w_maker, w_args, new_int(index)]))


def recipe_for_iter(w_source: W_Root) -> W_Root:
    """How an iterator of a built-in module is made again."""
    return _over(_builtin(_ITER), w_source)


def _position(index: int, length: int) -> int:
    return max(0, min(index, length))


@method(lists.LIST_ITERATOR, "__reduce__")
@method(byte_arrays.BYTEARRAY_ITERATOR, "__reduce__")
@method(iterators.SEQUENCE_ITERATOR, "__reduce__")
def reduce_indexed(self: W_IndexIterator, /) -> W_Root:
    w_iter = _builtin(_ITER)
    if self.index == EXHAUSTED:
        return _over(w_iter, W_List() if isinstance(self, lists.W_ListIterator) else w_empty_tuple)
    return _at(w_iter, self.sequence(), self.index)


@method(lists.LIST_ITERATOR, "__setstate__")
@method(byte_arrays.BYTEARRAY_ITERATOR, "__setstate__")
def seek_indexed(self: W_IndexIterator, index: int, /) -> None:
    if self.index != EXHAUSTED:
        self.index = _position(index, self.sequence().length())


@method(reversals.REVERSED_LIST, "__reduce__")
def reduce_reversed_list(self: reversals.W_ReversedList, /) -> W_Root:
    w_reversed = _builtin(_REVERSED)
    if self.index == reversals.ENDED:
        return _over(_builtin(_ITER), W_List())
    return _at(w_reversed, self.w_list, self.index)


@method(reversals.REVERSED_LIST, "__setstate__")
def seek_in_reversed_list(self: reversals.W_ReversedList, index: int, /) -> None:
    if self.index != reversals.ENDED:
        self.index = max(-1, min(index, self.w_list.size - 1))


@method(reversals.REVERSED, "__reduce__")
def reduce_reversed(w_self: W_Root, /) -> W_Root:
    w_plain = w_self.plain()
    assert isinstance(w_plain, reversals.W_Reversed)
    if w_plain.index == reversals.ENDED:
        return _over(w_self.type_of(), w_empty_tuple)
    return _at(w_self.type_of(), w_plain.w_sequence, w_plain.index)


@method(reversals.REVERSED, "__setstate__")
def seek_in_reversed(self: reversals.W_Reversed, index: int, /) -> None:
    if self.index != reversals.ENDED:
        self.index = max(-1, min(index, self.w_sequence.length() - 1))


@method(tuples.TUPLE_ITERATOR, "__reduce__")
def reduce_tuple(self: tuples.W_TupleIterator, /) -> W_Root:
    w_iter = _builtin(_ITER)
    if length_hints.left_in_tuple(self) == 0:
        return _over(w_iter, w_empty_tuple)
    return _at(w_iter, W_Tuple(self.items), self.index)


@method(tuples.TUPLE_ITERATOR, "__setstate__")
def seek_in_tuple(self: tuples.W_TupleIterator, index: int, /) -> None:
    self.index = _position(index, len(self.items))


@method(text_iterators.STR_ITERATOR, "__reduce__")
@method(text_iterators.BYTES_ITERATOR, "__reduce__")
def reduce_text(self: text_iterators.W_TextIterator, /) -> W_Root:
    w_iter, is_str = _builtin(_ITER), isinstance(self, text_iterators.W_StrIterator)
    if self.offset == len(self.text):
        return _over(w_iter, w_empty_str if is_str else w_empty_tuple)
    w_text = new_str(self.text) if is_str else new_byte_string(self.text)
    return _at(w_iter, w_text, count_points(self.text[: self.offset]))


@method(text_iterators.STR_ITERATOR, "__setstate__")
@method(text_iterators.BYTES_ITERATOR, "__setstate__")
def seek_in_text(self: text_iterators.W_TextIterator, index: int, /) -> None:
    self.offset = len(first_points(self.text, _position(index, len(self.text))))


@method(iterators.SEQUENCE_ITERATOR, "__setstate__")
def seek_in_sequence(self: iterators.W_SequenceIterator, index: int, /) -> None:
    if self.index != EXHAUSTED:
        self.index = _position(index, EXHAUSTED - 1)


@method(ranges.RANGE_ITERATOR, "__reduce__")
@method(ranges.LONG_RANGE_ITERATOR, "__reduce__")
def reduce_range(w_self: W_Root, /) -> W_Root:
    """It does not remember where it started, so the range begins at its next item."""
    return _at(_builtin(_ITER), length_hints.rest_of_range(w_self), 0)


@method(ranges.RANGE_ITERATOR, "__setstate__")
@method(ranges.LONG_RANGE_ITERATOR, "__setstate__")
def skip_in_range(w_self: W_Root, w_index: W_Root, /) -> None:
    w_range, w_count = length_hints.rest_of_range(w_self), numbers.to_index(w_index)
    if space.compare(ops.GT, w_count, w_range.count()).is_true():
        w_count = w_range.count()
    if numbers.sign_of(w_count) > 0:
        if isinstance(w_self, ranges.W_RangeIterator):
            w_self.current = space.to_word(w_range.value_at(w_count))
        elif isinstance(w_self, ranges.W_LongRangeIterator):
            w_self.w_current = w_range.value_at(w_count)


def reduce_dict(w_self: W_Root, /) -> W_Root:
    w_forward = length_hints.forward_of(w_self)
    entry, left = w_forward.entry, w_forward.left
    remaining = w_self.remaining if isinstance(w_self, dict_views.W_ReversedDict) else 0
    w_rest = lists.list_from(w_self)
    w_forward.entry, w_forward.left = entry, left
    if isinstance(w_self, dict_views.W_ReversedDict):
        w_self.remaining = remaining
    return _over(_builtin(_ITER), w_rest)


for _w_type in length_hints.DICT_ITERATORS:
    method(_w_type, "__reduce__")(reduce_dict)


@method(sets.SET_ITERATOR, "__reduce__")
def reduce_set(self: sets.W_SetIterator, /) -> W_Root:
    slot, w_rest = self.slot, lists.list_from(self)
    self.slot = slot
    return _over(_builtin(_ITER), w_rest)


@method(adapters.CALLABLE_ITERATOR, "__reduce__")
def reduce_callable(self: adapters.W_CallableIterator, /) -> W_Root:
    w_iter = _builtin(_ITER)
    if self.has_ended:
        return _over(w_iter, w_empty_tuple)
    return new_pair(w_iter, new_pair(self.w_function, self.w_sentinel))


@method(adapters.ENUMERATE, "__reduce__")
@method(adapters.FILTER, "__reduce__")
@method(adapters.MAP, "__reduce__")
@method(adapters.ZIP, "__reduce__")
def reduce_adapter(w_self: W_Root, /) -> W_Root:
    w_class, w_plain = w_self.type_of(), w_self.plain()
    if isinstance(w_plain, adapters.W_Enumerate):
        w_index: W_Root = new_int(w_plain.index)
        if w_plain.w_offset is not None:
            w_index = space.binary(ops.ADD, w_plain.w_offset, w_index)
        return new_pair(w_class, new_pair(w_plain.w_iterator, w_index))
    if isinstance(w_plain, adapters.W_Filter):
        return new_pair(w_class, new_pair(w_plain.w_test, w_plain.w_iterator))
    if isinstance(w_plain, adapters.W_Map):
        return new_pair(w_class, W_Tuple(space.prepend(w_plain.w_function, w_plain.iterators)))
    assert isinstance(w_plain, adapters.W_Zip)
    if w_plain.strict:
        (w_options := dicts.W_Dict()).put(new_str("strict"), w_True)
        w_maker = attributes.get_attribute(import_by_name("copyreg"), new_str("__newobj_ex__"))
        args = array_of(W_Root, [w_class, W_Tuple(w_plain.iterators), w_options])
        return new_pair(w_maker, W_Tuple(args))
    return new_pair(w_class, W_Tuple(w_plain.iterators))
