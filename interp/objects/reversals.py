"""`reversed`, and the iterators that go backwards over sequences."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, names, special, types
from interp.objects.base import OperationError, W_Root
from interp.objects.gateway import constructor
from interp.objects.ints import new_int
from interp.objects.iterators import W_Iterator
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.typeobject import W_Type
from translator.restricted.hints import by_class, inline
from translator.restricted.words import unsigned_lt

REVERSED = types.builtin_type("reversed", can_subclass=True)
REVERSED_LIST = types.builtin_type("list_reverseiterator")
# The index of an iterator that has been asked for an item too many.
ENDED = -2


class W_ReversedList(W_Iterator):
    w_list: Final[W_List]
    index: int

    @inline
    def __init__(self, w_list: W_List) -> None:
        self.w_list = w_list
        self.index = w_list.size - 1

    @inline
    def type_of(self) -> W_Type:
        return REVERSED_LIST

    @inline
    def next(self) -> W_Root | None:
        index = self.index
        if not unsigned_lt(index, self.w_list.size):
            self.index = ENDED
            return None
        w_item = self.w_list.item(index)
        self.index = index - 1
        return w_item


class W_Reversed(W_Iterator):
    w_sequence: Final[W_Root]
    index: int

    @inline
    def __init__(self, w_sequence: W_Root, length: int) -> None:
        self.w_sequence = w_sequence
        self.index = length - 1

    @inline
    def type_of(self) -> W_Type:
        return REVERSED

    @inline
    def next(self) -> W_Root | None:
        index = self.index
        if index < 0:
            self.index = ENDED
            return None
        try:
            w_item = self.w_sequence.getitem(new_int(index))
        except OperationError as error:
            self.index = ENDED
            if error.matches(errors.INDEX_ERROR) or error.matches(errors.STOP_ITERATION):
                return None
            raise
        self.index = index - 1
        return w_item


expose(W_ReversedList, REVERSED_LIST)
expose(W_Reversed, REVERSED)


@constructor(REVERSED)
@by_class
def reverse(w_sequence: W_Root, /) -> W_Root:
    w_method = special.find(w_sequence, names.REVERSED)
    if w_method is None and special.find(w_sequence, names.GETITEM) is not None:
        return W_Reversed(w_sequence, w_sequence.length())
    if w_method is None or w_method is w_None:
        raise errors.type_error(f"'{errors.type_name(w_sequence)}' object is not reversible")
    return special.invoke(w_method, w_sequence)
