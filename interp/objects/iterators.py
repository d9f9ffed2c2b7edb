"""What all built-in iterators share, and the iterator over anything that has `__getitem__`."""

from __future__ import annotations

from interp.objects import errors, types
from interp.objects.base import OperationError, W_Root
from interp.objects.ints import new_int
from interp.objects.singletons import w_None
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline, is_known, is_virtual, remember, sketching

# The index of a sequence iterator that has ended, and stays so though the sequence may grow.
EXHAUSTED = 1 << 62

SEQUENCE_ITERATOR = types.builtin_type("iterator")


class W_Iterator(W_Root):
    @inline
    def iterate(self) -> W_Root:
        return self

    @inline
    def get_ready(self) -> None:
        """`next` follows at once, in a loop. Compiled code may do here what only the first does."""


@inline
def get_ready(w_iterator: W_Root) -> None:
    if is_virtual(w_iterator) and isinstance(w_iterator, W_Iterator):
        w_iterator.get_ready()


class W_IndexIterator(W_Iterator):
    """Goes through a sequence that may change its length meanwhile."""

    index: int

    def sequence(self) -> W_Root:
        raise AssertionError


class W_SequenceIterator(W_IndexIterator):
    w_sequence: W_Root

    @inline
    def __init__(self, w_sequence: W_Root) -> None:
        self.w_sequence = w_sequence
        self.index = 0

    @inline
    def type_of(self) -> W_Type:
        return SEQUENCE_ITERATOR

    def sequence(self) -> W_Root:
        return self.w_sequence

    def next(self) -> W_Root | None:
        if self.index == EXHAUSTED:
            return None
        w_item = _item_if_any(self.w_sequence, self.index)
        if w_item is None:
            self.index, self.w_sequence = EXHAUSTED, w_None
        else:
            self.index += 1
        return w_item


def _item_if_any(w_sequence: W_Root, index: int) -> W_Root | None:
    from interp.objects import attribute_cache, names
    from interp.objects.functions import W_Function
    from interp.objects.instance import W_Instance
    from interp.objects.lists import W_List

    # A wrapper of a list, such as an XML element, is spared a call and the exception at its end.
    if isinstance(w_sequence, W_Instance):
        w_getter = w_sequence.w_type.lookup(names.GETITEM)
        if isinstance(w_getter, W_Function) and w_getter.code.indexed_attribute is not None:
            w_items = attribute_cache.held_attribute(w_sequence, w_getter.code.indexed_attribute)
            if isinstance(w_items, W_List):
                return w_items.load(index) if index < w_items.size else None
    try:
        return w_sequence.getitem(new_int(index))
    except OperationError as error:
        if not error.matches(errors.INDEX_ERROR) and not error.matches(errors.STOP_ITERATION):
            raise
        return None


@inline
def inner_next(w_iterator: W_Root) -> W_Root | None:
    """`next`, for an iterator within another. Such nesting has no other bound."""
    return w_iterator.next() if is_known(w_iterator) or sketching() else _counted_next(w_iterator)


def _counted_next(w_iterator: W_Root) -> W_Root | None:
    from interp.engine import enter_nested, leave_nested

    enter_nested()
    try:
        return w_iterator.next()
    finally:
        leave_nested()


@inline
def remember_items(w_owner: W_Root, slot: str, w_iterable: W_Root) -> None:
    """Tell inference that the items of `w_iterable` go into that slot."""
    if sketching():
        w_item = w_iterable.iterate().next()
        if w_item is not None:
            remember(w_owner, slot, w_item)
