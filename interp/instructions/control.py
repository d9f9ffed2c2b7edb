"""Instructions for jumps, loops, generators, exceptions and `with`."""

from __future__ import annotations

from typing import NoReturn

from interp.code import Code
from interp.engine import Engine
from interp.instructions.encoding import Flow, instruction
from interp.objects import errors, exceptions, generators, names, space, special
from interp.objects.base import W_Root
from interp.objects.exceptions import W_Exception
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from translator.restricted.arrays import array_of
from translator.restricted.context import current
from translator.restricted.hints import remember


@instruction(Flow.JUMPS)
def jump() -> None:
    pass


@instruction()
def jump_if(wanted: int, w_value: W_Root) -> bool:
    return space.truth(w_value) == (wanted != 0)


@instruction()
def jump_if_none(wanted: int, w_value: W_Root) -> bool:
    if w_value is w_None:
        return wanted != 0
    return wanted == 0


@instruction()
def get_iterator(w_iterable: W_Root) -> W_Root:
    return w_iterable.iterate()


@instruction(Flow.ITERATES)
def next_item(w_iterator: W_Root) -> W_Root | None:
    return w_iterator.next()


@instruction(Flow.RETURNS)
def return_(w_value: W_Root) -> W_Root:
    return w_value


@instruction(Flow.YIELDS)
def yield_(code: Code, w_value: W_Root) -> W_Root:
    remember(code, generators.YIELDS, w_value)
    return w_value


@instruction(Flow.ITERATES)
def send(w_iterator: W_Root, w_value: W_Root) -> W_Root | None:
    return generators.delegate(w_iterator, w_value)


@instruction()
def delegated_result() -> W_Root:
    return generators.take_result()


@instruction()
def raise_(w_raised: W_Root, w_cause: W_Root | None) -> NoReturn:
    exceptions.raise_value(w_raised, w_cause)


@instruction()
def reraise(w_exception: W_Root | None) -> NoReturn:
    """With no operand, this is a bare `raise`."""
    exceptions.reraise(w_exception)


@instruction()
def enter_handler(w_exception: W_Root) -> W_Root | None:
    assert isinstance(w_exception, W_Exception)
    engine = current(Engine)
    w_previous = engine.w_handling
    engine.w_handling = w_exception
    return w_previous


@instruction()
def leave_handler(w_previous: W_Root | None) -> None:
    exceptions.restore_handling(w_previous)


@instruction()
def match_exception(w_exception: W_Root, w_classes: W_Root) -> W_Root:
    return exceptions.matches(w_exception, w_classes)


@instruction()
def find_context_method(w_manager: W_Root, name: W_Str) -> W_Root:
    w_method = special.find(w_manager, name)
    if w_method is None:
        missed = "" if name is names.ENTER else " (missed __exit__ method)"
        raise errors.type_error(
            f"'{errors.type_name(w_manager)}' object does not support "
            f"the context manager protocol{missed}"
        )
    return w_method.bind(w_manager, w_manager.type_of())


@instruction()
def exit_context(w_exit: W_Root, w_exception: W_Root) -> W_Root:
    assert isinstance(w_exception, W_Exception)
    w_traceback = w_exception.traceback_or_none()
    return w_exit.call(array_of(W_Root, [w_exception.w_type, w_exception, w_traceback]), None)


@instruction()
def unsupported(feature: W_Str) -> NoReturn:
    raise errors.unsupported(feature.text)
