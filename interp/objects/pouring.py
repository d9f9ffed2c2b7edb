"""Hands the items of a new iterator to what consumes them, in a loop of the compiled caller's."""

from __future__ import annotations

from typing import Final

from interp import interrupts
from interp.objects.base import W_Root
from interp.objects.floats import W_Float
from interp.objects.generators import W_Generator
from interp.objects.ints import W_Int
from interp.objects.iterators import W_Iterator, inner_next
from interp.turns import Turns, can_take_turns, take_turns
from translator.restricted.hints import inline, is_virtual


class _Pouring(Turns):
    w_iterator: Final[W_Root]
    w_consumer: Final[W_Root]
    w_refused: W_Root | None

    @inline
    def __init__(self, w_iterator: W_Root, w_consumer: W_Root) -> None:
        self.w_iterator = w_iterator
        self.w_consumer = w_consumer
        self.w_refused = None

    @inline
    def turn(self) -> bool:
        w_item = next_in_turn(self.w_iterator)
        if w_item is not None and offer(self.w_consumer, w_item):
            return True
        self.w_refused = w_item
        return False


@inline
def next_in_turn(w_iterator: W_Root) -> W_Root | None:
    """What is inlined makes no call, and so would never notice Ctrl-C."""
    if not (is_virtual(w_iterator) and w_iterator.ends_soon()):
        interrupts.poll()
    return inner_next(w_iterator)


@inline
def offer(w_consumer: W_Root, w_item: W_Root) -> bool:
    if isinstance(w_item, W_Int):
        return w_consumer.take_word(w_item.value)
    if isinstance(w_item, W_Float):
        return w_consumer.take_float(w_item.value)
    return w_consumer.take(w_item)


@inline
def can_pour(w_object: W_Root) -> bool:
    """Whether this is an iterator that compiled code has not had to allocate. Both answers must
    lead to the same result."""
    if not is_virtual(w_object) or not isinstance(w_object, W_Iterator):
        return False
    if isinstance(w_object, W_Generator):
        return w_object.runs_inline() and (w_object.code.pours or can_take_turns())
    return can_take_turns()


@inline
def pour(w_iterator: W_Root, w_consumer: W_Root) -> W_Root | None:
    """`pour_into`, for an iterator that `can_pour`."""
    assert isinstance(w_iterator, W_Iterator)
    if isinstance(w_iterator, W_Generator) and w_iterator.code.pours:
        return w_iterator.run_inline(w_consumer)
    w_iterator.get_ready()
    pouring = _Pouring(w_iterator, w_consumer)
    take_turns(pouring)
    return pouring.w_refused
