"""Asynchronous generators, the awaitables that step them, and asynchronous iteration."""

from __future__ import annotations

from typing import Final

from interp.engine import Engine
from interp.objects import (
    aliases,
    attributes,
    coroutines,
    errors,
    exceptions,
    gateway,
    generator_methods,
    generators,
    names,
    space,
    special,
    types,
)
from interp.objects.base import OperationError, W_Root
from interp.objects.coroutines import W_Suspendable
from interp.objects.errors import type_name
from interp.objects.gateway import class_method, getter, method
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current
from translator.restricted.hints import inline

ASYNC_GENERATOR = types.builtin_type("async_generator")
_ASEND = types.builtin_type("async_generator_asend")
_ATHROW = types.builtin_type("async_generator_athrow")
_YIELDED = types.builtin_type("async_generator_wrapped_value")
_WITH_DEFAULT = types.builtin_type("anext_awaitable")

AITER, ANEXT = intern("__aiter__"), intern("__anext__")

_FRESH, _STARTED, _SPENT = range(3)


class W_Yielded(W_Root):
    """Tells what a `yield` gives from what an `await` passes through."""

    w_value: Final[W_Root]

    @inline
    def __init__(self, w_value: W_Root) -> None:
        self.w_value = w_value

    @inline
    def type_of(self) -> W_Type:
        return _YIELDED


class W_AsyncGenerator(W_Suspendable):
    was_used: bool = False
    is_closed: bool = False
    # From the first step of an awaitable to its last, though the frame may be suspended.
    is_awaited: bool = False
    w_finalizer: W_Root | None = None

    @inline
    def type_of(self) -> W_Type:
        return ASYNC_GENERATOR

    def note_use(self) -> None:
        if not self.was_used:
            self.was_used = True
            self.w_finalizer = current(Engine).w_finalizer_hook
            w_hook = current(Engine).w_first_iteration_hook
            if w_hook is not None:
                space.call1(w_hook, self)

    def advance(self, w_sent: W_Root, error: OperationError | None) -> W_Root:
        try:
            if error is None:
                w_item = generators.send_into(self.body, w_sent)
            else:
                w_item = self.body.throw(error, False)
            if w_item is None:
                raise OperationError(errors.STOP_ASYNC_ITERATION, None, None)
        except OperationError as escaped:
            self.is_closed |= _ends_iteration(escaped)
            raise
        if self.body.guardian is not None and self.body.guardian.w_object is self.body:
            self.body.guardian.w_object = self
        return w_item

    def abandon(self) -> None:
        if self.w_finalizer is None or self.is_closed:
            generator_methods.abandon(self.body)
        else:
            space.call1(self.w_finalizer, self)


def _ends_iteration(error: OperationError) -> bool:
    return error.matches(errors.STOP_ASYNC_ITERATION) or error.matches(errors.GENERATOR_EXIT)


class W_Step(W_Root):
    """An awaitable that runs the generator up to its next `yield`."""

    w_generator: Final[W_AsyncGenerator]
    state: int

    def __init__(self, w_generator: W_AsyncGenerator) -> None:
        w_generator.note_use()
        self.w_generator = w_generator
        self.state = _FRESH

    def send(self, w_sent: W_Root) -> W_Root:
        raise AssertionError

    def check_unspent(self) -> None:
        if self.state == _SPENT:
            spent = "__anext__()/asend()" if isinstance(self, W_Send) else "aclose()/athrow()"
            raise errors.runtime_error(f"cannot reuse already awaited {spent}")

    def is_closing(self) -> bool:
        return False

    def run(self, w_sent: W_Root, error: OperationError | None) -> W_Root:
        """What an `await` in the generator passes through. StopIteration carries the result."""
        try:
            w_item = self.w_generator.advance(w_sent, error)
            if not isinstance(w_item, W_Yielded):
                return w_item
            if self.is_closing():
                raise errors.runtime_error("async generator ignored GeneratorExit")
            raise generators.stop_with(w_item.w_value)
        except OperationError as escaped:
            self.w_generator.is_awaited = False
            self.state = _SPENT
            if self.is_closing() and _ends_iteration(escaped):
                raise generators.stop_with(w_None)  # noqa: B904
            raise


class W_Send(W_Step):
    w_first: Final[W_Root]

    def __init__(self, w_generator: W_AsyncGenerator, w_first: W_Root) -> None:
        super().__init__(w_generator)
        self.w_first = w_first

    @inline
    def type_of(self) -> W_Type:
        return _ASEND

    def send(self, w_sent: W_Root) -> W_Root:
        self.check_unspent()
        if self.state == _FRESH:
            if self.w_generator.is_awaited:
                raise errors.runtime_error("anext(): asynchronous generator is already running")
            self.state = _STARTED
            w_sent = self.w_first if w_sent is w_None else w_sent
        self.w_generator.is_awaited = True
        return self.run(w_sent, None)


class W_Throw(W_Step):
    thrown: Final[Array[W_Root] | None]  # the arguments of `athrow`, or None for `aclose`

    def __init__(self, w_generator: W_AsyncGenerator, thrown: Array[W_Root] | None) -> None:
        super().__init__(w_generator)
        self.thrown = thrown

    @inline
    def type_of(self) -> W_Type:
        return _ATHROW

    def is_closing(self) -> bool:
        return self.thrown is None

    def send(self, w_sent: W_Root) -> W_Root:
        self.check_unspent()
        w_generator, thrown = self.w_generator, self.thrown
        if w_generator.body.frame is None:
            self.state = _SPENT
            raise generators.stop_with(w_None)
        if self.state == _STARTED:
            return self.run(w_sent, None)
        if w_generator.is_awaited:
            self.state = _SPENT
            name = "aclose" if thrown is None else "athrow"
            raise errors.runtime_error(f"{name}(): asynchronous generator is already running")
        if w_generator.is_closed:
            self.state = _SPENT
            raise OperationError(errors.STOP_ASYNC_ITERATION, None, None)
        if w_sent is not w_None:
            raise errors.runtime_error("can't send non-None value to a just-started coroutine")
        if thrown is None:
            w_generator.is_closed = True
            error = OperationError(errors.GENERATOR_EXIT, None, None)
        else:
            error = generator_methods.error_to_throw(thrown[0], thrown[1], thrown[2])
        self.state = _STARTED
        w_generator.is_awaited = True
        return self.run(w_None, error)


class W_NextOrDefault(W_Root):
    """What `anext(iterator, default)` gives."""

    w_awaitable: Final[W_Root]
    w_default: Final[W_Root]

    def __init__(self, w_awaitable: W_Root, w_default: W_Root) -> None:
        self.w_awaitable = w_awaitable
        self.w_default = w_default

    @inline
    def type_of(self) -> W_Type:
        return _WITH_DEFAULT


def start_loop(w_iterable: W_Root) -> W_Root:
    w_method = special.find(w_iterable, AITER)
    if w_method is None:
        given = type_name(w_iterable)
        raise errors.type_error(
            f"'async for' requires an object with __aiter__ method, got {given}"
        )
    w_iterator = special.invoke(w_method, w_iterable)
    if special.find(w_iterator, ANEXT) is None:
        raise errors.type_error(
            "'async for' received an object from __aiter__ "
            f"that does not implement __anext__: {type_name(w_iterator)}"
        )
    return w_iterator


def next_turn(w_iterator: W_Root) -> W_Root:
    """The iterator to await for the next item of an `async for`."""
    if isinstance(w_iterator, W_AsyncGenerator):
        return W_Send(w_iterator, w_None)
    w_method = special.find(w_iterator, ANEXT)
    if w_method is None:
        given = type_name(w_iterator)
        raise errors.type_error(
            f"'async for' requires an iterator with __anext__ method, got {given}"
        )
    w_awaitable = special.invoke(w_method, w_iterator)
    try:
        return coroutines.iterator_to_await(w_awaitable)
    except OperationError as error:
        message = f"'async for' received an invalid object from __anext__: {type_name(w_awaitable)}"
        raise exceptions.caused_by(errors.type_error(message), error)  # noqa: B904


expose(W_AsyncGenerator, ASYNC_GENERATOR)
class_method(ASYNC_GENERATOR, "__class_getitem__")(aliases.new_alias)
coroutines.describe_body(ASYNC_GENERATOR, "ag")


@getter(ASYNC_GENERATOR)
def ag_running(self: W_AsyncGenerator) -> bool:
    return self.is_awaited


@method(ASYNC_GENERATOR, "__aiter__")
@method(_ASEND, "__await__")
@method(_ASEND, "__iter__")
@method(_ATHROW, "__await__")
@method(_ATHROW, "__iter__")
@method(_WITH_DEFAULT, "__await__")
@method(_WITH_DEFAULT, "__iter__")
def itself(w_self: W_Root, /) -> W_Root:
    return w_self


@method(ASYNC_GENERATOR)
def __anext__(self: W_AsyncGenerator, /) -> W_Root:
    return W_Send(self, w_None)


@method(ASYNC_GENERATOR)
def asend(self: W_AsyncGenerator, w_value: W_Root, /) -> W_Root:
    return W_Send(self, w_value)


@method(ASYNC_GENERATOR)
def athrow(
    self: W_AsyncGenerator,
    w_raised: W_Root,
    w_value: W_Root = w_None,
    w_traceback: W_Root = w_None,
    /,
) -> W_Root:
    return W_Throw(self, array_of(W_Root, [w_raised, w_value, w_traceback]))


@method(ASYNC_GENERATOR)
def aclose(self: W_AsyncGenerator, /) -> W_Root:
    return W_Throw(self, None)


@method(_ASEND)
@method(_ATHROW)
def __next__(self: W_Step, /) -> W_Root:
    return self.send(w_None)


@method(_ASEND)
@method(_ATHROW)
def send(self: W_Step, w_value: W_Root, /) -> W_Root:
    return self.send(w_value)


@method(_ASEND)
@method(_ATHROW)
def throw(
    self: W_Step, w_raised: W_Root, w_value: W_Root = w_None, w_traceback: W_Root = w_None, /
) -> W_Root:
    self.check_unspent()
    return self.run(w_None, generator_methods.error_to_throw(w_raised, w_value, w_traceback))


@method(_ASEND)
@method(_ATHROW)
def close(self: W_Step, /) -> None:
    self.state = _SPENT


def _forward(name: W_Str, self: W_NextOrDefault, rest: Array[W_Root], /) -> W_Root:
    w_iterator = coroutines.iterator_to_await(self.w_awaitable)
    if isinstance(w_iterator, coroutines.W_Coroutine):
        w_iterator = coroutines.W_CoroutineWrapper(w_iterator)
    try:
        return attributes.get_attribute(w_iterator, name).call(rest, None)
    except OperationError as error:
        if error.matches(errors.STOP_ASYNC_ITERATION):
            raise generators.stop_with(self.w_default)  # noqa: B904
        raise


for _name in (names.NEXT, *map(intern, ("send", "throw", "close"))):
    gateway.add_method(_WITH_DEFAULT, _name.text, _forward, _name)
