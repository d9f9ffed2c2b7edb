"""The methods and attributes of generators, which coroutines share."""

from __future__ import annotations

from interp.objects import errors, exceptions, types
from interp.objects.base import NO_ARGS, OperationError, W_Root
from interp.objects.exceptions import W_Exception, W_Traceback
from interp.objects.gateway import getter, method, setter
from interp.objects.generators import NOUNS, W_Generator, send_into, yielded
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import array_of
from translator.restricted.hints import (
    not_none,
)

expose(W_Generator, types.GENERATOR)


@method(types.GENERATOR)
def __next__(self: W_Generator, /) -> W_Root:
    return yielded(self.resume(w_None, None))


@method(types.GENERATOR)
def send(self: W_Generator, w_value: W_Root, /) -> W_Root:
    return yielded(send_into(self, w_value))


@method(types.GENERATOR)
def throw(
    self: W_Generator, w_raised: W_Root, w_value: W_Root = w_None, w_traceback: W_Root = w_None, /
) -> W_Root:
    return yielded(self.throw(error_to_throw(w_raised, w_value, w_traceback)))


def error_to_throw(w_raised: W_Root, w_value: W_Root, w_traceback: W_Root) -> OperationError:
    if not isinstance(w_traceback, W_Traceback) and w_traceback is not w_None:
        raise errors.type_error("throw() third argument must be a traceback object")
    if isinstance(w_raised, W_Exception):
        if w_value is not w_None:
            raise errors.type_error("instance exception may not have a separate value")
        w_exception = w_raised
    elif isinstance(w_raised, W_Type) and w_raised.is_subtype(errors.BASE_EXCEPTION):
        w_exception = _exception_to_throw(w_raised, w_value)
    else:
        raise errors.type_error(
            "exceptions must be classes or instances deriving from BaseException, "
            f"not {errors.type_name(w_raised)}"
        )
    if isinstance(w_traceback, W_Traceback):
        w_exception.w_traceback = w_traceback
    return OperationError(w_exception.w_type, None, w_exception)


def _exception_to_throw(w_class: W_Type, w_value: W_Root) -> W_Exception:
    """If making it fails, the failure is thrown."""
    if isinstance(w_value, W_Exception) and w_value.w_type.is_subtype(w_class):
        return w_value
    args = NO_ARGS if w_value is w_None else array_of(W_Root, [w_value])
    try:
        return exceptions.instantiate(
            w_class, w_value.items if isinstance(w_value, W_Tuple) else args
        )
    except OperationError as error:
        return error.instance()


@method(types.GENERATOR)
def close(self: W_Generator, /) -> None:
    try:
        w_item = self.throw(OperationError(errors.GENERATOR_EXIT, None, None))
    except OperationError as error:
        if error.matches(errors.GENERATOR_EXIT):
            return
        raise
    if w_item is not None:
        raise errors.runtime_error(f"{NOUNS[self.code.flavor]} ignored GeneratorExit")


def abandon(w_generator: W_Generator) -> None:
    """At exit, another thread may still be running it."""
    if not gi_running(w_generator):
        close(w_generator)


@getter(types.GENERATOR)
def gi_running(self: W_Generator) -> bool:
    return self.is_running()


@getter(types.GENERATOR)
def gi_suspended(self: W_Generator) -> bool:
    frame = self.frame
    return frame is not None and frame.pc != 0 and not self.is_running()


@getter(types.GENERATOR)
def gi_frame(self: W_Generator) -> W_Root:
    return w_None if self.frame is None else self.frame


@getter(types.GENERATOR)
def gi_code(self: W_Generator) -> W_Root:
    return self.code


@getter(types.GENERATOR)
def gi_yieldfrom(self: W_Generator) -> W_Root:
    start = self.delegation()
    if start < 0:
        return w_None
    return not_none(not_none(self.frame).registers[self.code.delegations[start + 1]])


@getter(types.GENERATOR, "__name__")
def name(self: W_Generator) -> W_Str:
    return self.code.name if self.names is None else self.names[0]


@getter(types.GENERATOR, "__qualname__")
def qualname(self: W_Generator) -> W_Root:
    return self.qualname()


def _new_name(attribute: str, w_value: W_Root | None) -> W_Str:
    w_plain = None if w_value is None else w_value.plain()
    if not isinstance(w_plain, W_Str):
        raise errors.type_error(f"{attribute} must be set to a string object")
    return w_plain


@setter(types.GENERATOR, "__name__")
def set_name(self: W_Generator, w_value: W_Root | None = None) -> None:
    self.names = array_of(W_Str, [_new_name("__name__", w_value), self.qualname()])


@setter(types.GENERATOR, "__qualname__")
def set_qualname(self: W_Generator, w_value: W_Root | None = None) -> None:
    self.names = array_of(W_Str, [name(self), _new_name("__qualname__", w_value)])
