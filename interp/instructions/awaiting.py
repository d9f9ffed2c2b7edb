"""Instructions for `await`, `async for` and asynchronous generators."""

from __future__ import annotations

from interp.instructions.encoding import instruction
from interp.objects import async_generators, coroutines, errors, exceptions
from interp.objects.base import W_Root


@instruction()
def get_awaitable(w_object: W_Root, origin: int) -> W_Root:
    """Gives an iterator for the loop of `yield from`. `coroutines` numbers the origins."""
    return coroutines.start_awaiting(w_object, origin)


@instruction()
def get_async_iterator(w_iterable: W_Root) -> W_Root:
    return async_generators.start_loop(w_iterable)


@instruction()
def next_awaitable(w_iterator: W_Root) -> W_Root:
    return async_generators.next_turn(w_iterator)


@instruction()
def end_async_for(w_exception: W_Root) -> None:
    """The handler for what getting and awaiting the next item raised."""
    if not exceptions.matches(w_exception, errors.STOP_ASYNC_ITERATION).value:
        exceptions.reraise(w_exception)


@instruction()
def wrap_yielded(w_value: W_Root) -> W_Root:
    """Precedes each `yield` that an asynchronous generator spells out."""
    return async_generators.W_Yielded(w_value)
