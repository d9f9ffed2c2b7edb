"""Instructions for jumps, loops, generators, exceptions and `with`."""

from __future__ import annotations

from typing import NoReturn

from interp import interrupts
from interp.code import GENERATOR, Code
from interp.engine import Engine
from interp.instructions.encoding import Flow, instruction
from interp.objects import (
    coroutines,
    errors,
    exception_groups,
    exceptions,
    generators,
    iterators,
    pouring,
    space,
    special,
)
from interp.objects.base import OperationError, W_Root
from interp.objects.exceptions import W_Exception
from interp.objects.functions import W_Function
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current
from translator.restricted.hints import is_quiet_turn, is_virtual, pure, remember


@instruction(Flow.JUMPS)
def jump() -> None:
    pass


@instruction()
def poll() -> None:
    """Each turn of a loop has one."""
    interrupts.poll()


@instruction()
def poll_iteration(w_iterator: W_Root) -> None:
    """`poll` for a `for` loop. One that soon ends anyway is left free for the VM to optimize."""
    if not (is_quiet_turn() and is_virtual(w_iterator) and w_iterator.ends_soon()):
        interrupts.poll()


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


@instruction()
def enter_loop(w_iterator: W_Root) -> None:
    iterators.get_ready(w_iterator)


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


@instruction()
def get_delegate(w_function: W_Function, w_iterable: W_Root) -> W_Root:
    """The iterator for `yield from`."""
    if not isinstance(w_iterable, coroutines.W_Coroutine):
        return w_iterable.iterate()
    return _delegate_to_coroutine(w_function, w_iterable)


@pure
def _delegate_to_coroutine(w_function: W_Function, w_iterable: W_Root) -> W_Root:
    # Not inlined, since `types.coroutine` copies the code that compiled paths take as constant.
    if w_function.code.flavor == GENERATOR:
        raise errors.type_error(
            "cannot 'yield from' a coroutine object in a non-coroutine generator"
        )
    return w_iterable


@instruction()
def offer(w_consumer: W_Root, w_value: W_Root) -> bool:
    """Skips the `yield` of a generator expression, if its consumer takes the value."""
    return w_consumer is not w_None and pouring.offer(w_consumer, w_value)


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
        raise _not_a_manager(w_manager, name.text)
    return w_method.bind(w_manager, w_manager.type_of())


@pure
def _not_a_manager(w_manager: W_Root, lacking: str) -> OperationError:
    kind = "asynchronous context" if lacking.startswith("__a") else "context"
    missed = f" (missed {lacking} method)" if "exit" in lacking else ""
    return errors.type_error(
        f"'{errors.type_name(w_manager)}' object does not support "
        f"the {kind} manager protocol{missed}"
    )


@instruction()
def exit_context(w_exit: W_Root, w_exception: W_Root) -> W_Root:
    assert isinstance(w_exception, W_Exception)
    w_traceback = w_exception.traceback_or_none()
    return w_exit.call(array_of(W_Root, [w_exception.w_type, w_exception, w_traceback]), None)


@instruction()
def match_group(w_exception: W_Root, w_classes: W_Root) -> Array[W_Root]:
    """An `except*` clause: what it leaves, and what it catches. Either may be Python's None."""
    return exception_groups.catch_part(w_exception, w_classes)


@instruction()
def combine_raised(w_original: W_Root, w_left: W_Root) -> W_Root:
    assert isinstance(w_left, W_List)
    return exception_groups.combine_raised(w_original, w_left)
