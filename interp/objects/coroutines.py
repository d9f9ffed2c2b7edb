"""Coroutines, and what `await` accepts. Each holds a generator that runs its frame."""

from __future__ import annotations

from typing import Final

from interp import code as codes
from interp.objects import errors, gateway, generator_methods, generators, special, types
from interp.objects.base import W_Root
from interp.objects.descriptors import address_of
from interp.objects.errors import type_name
from interp.objects.gateway import getter, method
from interp.objects.generators import W_Generator
from interp.objects.iterators import W_Iterator
from interp.objects.names import NEXT
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import intern
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline

COROUTINE = types.builtin_type("coroutine")
COROUTINE_WRAPPER = types.builtin_type("coroutine_wrapper")

AWAIT = intern("__await__")

# What an awaited value came from.
EXPRESSION, ENTERING, EXITING = range(3)


class W_Suspendable(W_Root):
    body: Final[W_Generator]

    def __init__(self, body: W_Generator) -> None:
        self.body = body

    def to_repr(self) -> str:
        return f"<{type_name(self)} object {self.body.qualname().text} at {address_of(self)}>"


class W_Coroutine(W_Suspendable):
    @inline
    def type_of(self) -> W_Type:
        return COROUTINE

    def unfinished(self) -> W_Generator:
        if self.body.frame is None:
            raise errors.runtime_error("cannot reuse already awaited coroutine")
        return self.body


class W_CoroutineWrapper(W_Iterator):
    w_coroutine: Final[W_Coroutine]

    def __init__(self, w_coroutine: W_Coroutine) -> None:
        self.w_coroutine = w_coroutine

    @inline
    def type_of(self) -> W_Type:
        return COROUTINE_WRAPPER

    def next(self) -> W_Root | None:
        return self.w_coroutine.unfinished().resume(w_None, None)


def is_coroutine(w_object: W_Root) -> bool:
    if isinstance(w_object, W_Generator):
        return w_object.code.flavor == codes.AWAITABLE_GENERATOR
    return isinstance(w_object, W_Coroutine)


def iterator_to_await(w_object: W_Root) -> W_Root:
    if is_coroutine(w_object):
        return w_object
    w_method = special.find(w_object, AWAIT)
    if w_method is None:
        raise errors.type_error(f"object {type_name(w_object)} can't be used in 'await' expression")
    w_iterator = special.invoke(w_method, w_object)
    if is_coroutine(w_iterator):
        raise errors.type_error("__await__() returned a coroutine")
    if special.find(w_iterator, NEXT) is None:
        given = type_name(w_iterator)
        raise errors.type_error(f"__await__() returned non-iterator of type '{given}'")
    return w_iterator


def start_awaiting(w_object: W_Root, origin: int) -> W_Root:
    if origin != EXPRESSION and not is_coroutine(w_object):
        if special.find(w_object, AWAIT) is None:
            source = "__aenter__" if origin == ENTERING else "__aexit__"
            raise errors.type_error(
                f"'async with' received an object from {source} "
                f"that does not implement __await__: {type_name(w_object)}"
            )
    if isinstance(w_object, W_Coroutine) and w_object.body.delegation() >= 0:
        raise errors.runtime_error("coroutine is being awaited already")
    return iterator_to_await(w_object)


expose(W_Coroutine, COROUTINE)
expose(W_CoroutineWrapper, COROUTINE_WRAPPER)


@method(COROUTINE)
def __await__(self: W_Coroutine, /) -> W_Root:
    return W_CoroutineWrapper(self)


def _coroutine_of(w_self: W_Root) -> W_Coroutine:
    w_coroutine = w_self.w_coroutine if isinstance(w_self, W_CoroutineWrapper) else w_self
    assert isinstance(w_coroutine, W_Coroutine)
    return w_coroutine


@method(COROUTINE_WRAPPER)
def __next__(w_self: W_Root, /) -> W_Root:
    return send(w_self, w_None)


@method(COROUTINE)
@method(COROUTINE_WRAPPER)
def send(w_self: W_Root, w_value: W_Root, /) -> W_Root:
    return generator_methods.send(_coroutine_of(w_self).unfinished(), w_value)


@method(COROUTINE)
@method(COROUTINE_WRAPPER)
def throw(
    w_self: W_Root, w_raised: W_Root, w_value: W_Root = w_None, w_traceback: W_Root = w_None, /
) -> W_Root:
    error = generator_methods.error_to_throw(w_raised, w_value, w_traceback)
    return generators.yielded(_coroutine_of(w_self).unfinished().throw(error))


@method(COROUTINE)
@method(COROUTINE_WRAPPER)
def close(w_self: W_Root, /) -> None:
    generator_methods.close(_coroutine_of(w_self).body)


@getter(COROUTINE)
def cr_running(self: W_Coroutine) -> bool:
    return self.body.is_running()


@getter(COROUTINE)
def cr_suspended(self: W_Coroutine) -> bool:
    return generator_methods.gi_suspended(self.body)


@getter(COROUTINE)
def cr_origin(self: W_Coroutine) -> W_Root:
    """Origins are tracked only in asyncio's debug mode, which cannot be turned on."""
    return w_None


def _frame(self: W_Suspendable) -> W_Root:
    return generator_methods.gi_frame(self.body)


def _code(self: W_Suspendable) -> W_Root:
    return self.body.code


def _awaited(self: W_Suspendable) -> W_Root:
    return generator_methods.gi_yieldfrom(self.body)


def _name(self: W_Suspendable) -> W_Root:
    return generator_methods.name(self.body)


def _set_name(self: W_Suspendable, w_value: W_Root | None = None) -> None:
    generator_methods.set_name(self.body, w_value)


def _qualname(self: W_Suspendable) -> W_Root:
    return self.body.qualname()


def _set_qualname(self: W_Suspendable, w_value: W_Root | None = None) -> None:
    generator_methods.set_qualname(self.body, w_value)


def describe_body(w_type: W_Type, prefix: str) -> None:
    """Add the attributes that show the frame and the code. Not restricted Python."""
    gateway.add_attribute(w_type, f"{prefix}_frame", _frame, None)
    gateway.add_attribute(w_type, f"{prefix}_code", _code, None)
    gateway.add_attribute(w_type, f"{prefix}_await", _awaited, None)
    gateway.add_attribute(w_type, "__name__", _name, _set_name)
    gateway.add_attribute(w_type, "__qualname__", _qualname, _set_qualname)


describe_body(COROUTINE, "cr")
