"""What all the iterators of `itertools` share."""

from __future__ import annotations

from typing import TypeVar

from interp.engine import enter_nested, leave_nested
from interp.modules.registry import BuiltinModule
from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from interp.objects.iterators import W_Iterator, remember_items
from interp.objects.lists import ITEMS
from interp.objects.slots import expose
from interp.objects.typeobject import W_Type
from translator.restricted.hints import fresh, inline, recall

MODULE = BuiltinModule("itertools", home=__package__)


class W_Tool(W_Iterator):
    def advance(self) -> W_Root | None:
        raise AssertionError

    @inline
    def next(self) -> W_Root | None:
        w_item = self._next()
        return None if w_item is None else recall(self, ITEMS, w_item)

    def _next(self) -> W_Root | None:
        enter_nested()
        try:
            return self.advance()
        except OperationError as error:
            # A function that raises StopIteration ends the iterator that calls it.
            if error.matches(errors.STOP_ITERATION):
                return None
            raise
        finally:
            leave_nested()


T = TypeVar("T", bound=W_Tool)


def tool_type(name: str, class_: type[W_Tool]) -> W_Type:
    """Not restricted Python."""
    w_type = MODULE.new_type(f"itertools.{name}", can_subclass=name[0] != "_", is_member=True)
    expose(class_, w_type)
    return w_type


@inline
def giving_items_of(w_tool: T, w_iterator: W_Root) -> T:
    """Tell inference what a new iterator gives."""
    w_fresh = fresh(w_tool)
    remember_items(w_fresh, ITEMS, w_iterator)
    return w_fresh
