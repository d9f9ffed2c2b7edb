"""Iterators over other iterators: `enumerate`, `zip`, `map` and `filter`; and `iter(f, end)`."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, numbers, space, types
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.gateway import constructor
from interp.objects.ints import W_Int, new_int
from interp.objects.iterators import W_Iterator, get_ready, inner_next
from interp.objects.pouring import next_in_turn
from interp.objects.singletons import W_None
from interp.objects.slots import expose
from interp.objects.tuples import W_Tuple, new_pair, sketch_tuple, unknown_word
from interp.objects.typeobject import W_Type
from interp.turns import Turns, take_turns
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import (
    inline,
    is_constant,
    is_virtual,
    promote,
    pure,
    rare,
    sketching,
    unwrapped,
)

ENUMERATE = types.builtin_type("enumerate", can_subclass=True)
ZIP = types.builtin_type("zip", can_subclass=True)
MAP = types.builtin_type("map", can_subclass=True)
FILTER = types.builtin_type("filter", can_subclass=True)
CALLABLE_ITERATOR = types.builtin_type("callable_iterator")

# Counting from below this never overflows a word.
_HIGHEST_START = 1 << 62


class W_Enumerate(W_Iterator):
    w_iterator: Final[W_Root]
    w_offset: Final[W_Root | None]  # a start that is too high for `index`
    index: int

    @inline
    def __init__(self, w_iterator: W_Root, index: int, w_offset: W_Root | None) -> None:
        self.w_iterator = w_iterator
        self.w_offset = w_offset
        self.index = index

    @inline
    def type_of(self) -> W_Type:
        return ENUMERATE

    @inline
    def ends_soon(self) -> bool:
        return is_virtual(self.w_iterator) and self.w_iterator.ends_soon()

    @inline
    def get_ready(self) -> None:
        get_ready(self.w_iterator)

    @inline
    def next(self) -> W_Root | None:
        w_item = inner_next(self.w_iterator)
        if w_item is None:
            return None
        w_index: W_Root = new_int(self.index)
        self.index = unwrapped(self.index + 1)
        if self.w_offset is not None:
            w_index = _add(self.w_offset, w_index)
        return new_pair(w_index, w_item)


def _add(w_a: W_Root, w_b: W_Root) -> W_Root:
    return space.binary(ops.ADD, w_a, w_b)


@constructor(ENUMERATE)
@inline
def new_enumerate(w_iterable: W_Root | None = None, w_start: W_Root | None = None) -> W_Root:
    if w_iterable is None:
        raise errors.type_error("enumerate() missing required argument 'iterable'")
    if w_start is None:
        return W_Enumerate(w_iterable.iterate(), 0, None)
    if isinstance(w_start, W_Int) and w_start.value < _HIGHEST_START:
        return W_Enumerate(w_iterable.iterate(), w_start.value, None)
    rare()
    w_offset = numbers.to_index(w_start)
    return W_Enumerate(w_iterable.iterate(), 0, w_offset)


@inline
def _iterate_each(iterables: Array[W_Root]) -> Array[W_Root]:
    if is_constant(promote(len(iterables))):
        return _iterate_unrolled(iterables)
    if sketching():
        return sketch_tuple(iterables[unknown_word()].iterate()).items
    return _iterate_any(iterables)


def _iterate_any(iterables: Array[W_Root]) -> Array[W_Root]:
    return _iterate_unrolled(iterables)


@inline
def _iterate_unrolled(iterables: Array[W_Root]) -> Array[W_Root]:
    iterators = new_array(W_Root, promote(len(iterables)))
    for index in range(len(iterators)):
        iterators[index] = iterables[index].iterate()
    return iterators


@inline
def _next_of_each(iterators: Array[W_Root], strict: bool) -> Array[W_Root] | None:
    if is_constant(promote(len(iterators))):
        return _next_unrolled(iterators, strict)
    if sketching():
        w_item = iterators[unknown_word()].next()
        return None if w_item is None else sketch_tuple(w_item).items
    return _next_of_any(iterators, strict)


def _next_of_any(iterators: Array[W_Root], strict: bool) -> Array[W_Root] | None:
    return _next_unrolled(iterators, strict)


@inline
def _next_unrolled(iterators: Array[W_Root], strict: bool) -> Array[W_Root] | None:
    items = new_array(W_Root, promote(len(iterators)))
    for index in range(len(items)):
        w_item = inner_next(iterators[index])
        if w_item is None:
            if strict:
                _check_all_ended(iterators, index)
            return None
        items[index] = w_item
    return items if len(items) > 0 else None


def _check_all_ended(iterators: Array[W_Root], ended: int) -> None:
    if ended > 0:
        raise _uneven(ended, "shorter")
    for index in range(1, len(iterators)):
        if iterators[index].next() is not None:
            raise _uneven(index, "longer")


def _uneven(index: int, how: str) -> OperationError:
    others = "argument 1" if index == 1 else f"arguments 1-{index}"
    return errors.value_error(f"zip() argument {index + 1} is {how} than {others}")


class W_Zip(W_Iterator):
    iterators: Final[Array[W_Root]]
    strict: Final[bool]

    @inline
    def __init__(self, iterators: Array[W_Root], strict: bool) -> None:
        self.iterators = iterators
        self.strict = strict

    @inline
    def type_of(self) -> W_Type:
        return ZIP

    @inline
    def next(self) -> W_Root | None:
        items = _next_of_each(self.iterators, self.strict)
        return None if items is None else W_Tuple(items)


@constructor(ZIP)
@inline
def new_zip(rest: Array[W_Root], *, strict: bool = False) -> W_Root:
    return W_Zip(_iterate_each(rest), strict)


@inline
def _call_until_stopped(w_function: W_Root, args: Array[W_Root]) -> W_Root | None:
    """A function that raises StopIteration ends the iterator that calls it."""
    try:
        return w_function.call(args, None)
    except OperationError as error:
        if _is_stop(error):
            return None
        raise


@pure
def _is_stop(error: OperationError) -> bool:
    return error.matches(errors.STOP_ITERATION)


class W_Map(W_Iterator):
    w_function: Final[W_Root]
    iterators: Final[Array[W_Root]]

    @inline
    def __init__(self, w_function: W_Root, iterators: Array[W_Root]) -> None:
        self.w_function = w_function
        self.iterators = iterators

    @inline
    def type_of(self) -> W_Type:
        return MAP

    @inline
    def next(self) -> W_Root | None:
        items = _next_of_each(self.iterators, False)
        return None if items is None else _call_until_stopped(self.w_function, items)


@constructor(MAP)
@inline
def new_map(rest: Array[W_Root], /) -> W_Root:
    if promote(len(rest)) < 2:
        raise errors.type_error("map() must have at least two arguments.")
    return W_Map(rest[0], _iterate_each(space.skip(rest, 1)))


class W_Filter(W_Iterator):
    w_test: Final[W_Root]
    w_iterator: Final[W_Root]

    @inline
    def __init__(self, w_test: W_Root, w_iterator: W_Root) -> None:
        self.w_test = w_test
        self.w_iterator = w_iterator

    @inline
    def type_of(self) -> W_Type:
        return FILTER

    @inline
    def next(self) -> W_Root | None:
        sifting = _Sifting(self.w_test, self.w_iterator)
        if sketching():
            sifting.turn()
            return sifting.w_found
        try:
            take_turns(sifting)
        except OperationError as error:
            if not _is_stop(error):
                raise
        return sifting.w_found


class _Sifting(Turns):
    w_test: Final[W_Root]
    w_iterator: Final[W_Root]
    w_found: W_Root | None

    @inline
    def __init__(self, w_test: W_Root, w_iterator: W_Root) -> None:
        self.w_test = w_test
        self.w_iterator = w_iterator
        self.w_found = None

    @inline
    def turn(self) -> bool:
        w_item, w_test = next_in_turn(self.w_iterator), self.w_test
        if w_item is None:
            return False
        if space.truth(w_item if isinstance(w_test, W_None) else space.call1(w_test, w_item)):
            self.w_found = w_item
            return False
        return True


@constructor(FILTER)
@inline
def new_filter(w_test: W_Root, w_iterable: W_Root, /) -> W_Root:
    return W_Filter(w_test, w_iterable.iterate())


class W_CallableIterator(W_Iterator):
    w_function: Final[W_Root]
    w_sentinel: Final[W_Root]
    has_ended: bool

    @inline
    def __init__(self, w_function: W_Root, w_sentinel: W_Root) -> None:
        self.w_function = w_function
        self.w_sentinel = w_sentinel
        self.has_ended = False

    @inline
    def type_of(self) -> W_Type:
        return CALLABLE_ITERATOR

    @inline
    def next(self) -> W_Root | None:
        if self.has_ended:
            return None
        w_item = _call_until_stopped(self.w_function, new_array(W_Root, 0))
        if w_item is None or self.has_ended or space.same_or_equal(self.w_sentinel, w_item):
            self.has_ended = True
            return None
        return w_item


expose(W_Enumerate, ENUMERATE)
expose(W_Zip, ZIP)
expose(W_Map, MAP)
expose(W_Filter, FILTER)
expose(W_CallableIterator, CALLABLE_ITERATOR)
