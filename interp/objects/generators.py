"""Generators: frames that are resumed, and `yield from`."""

from __future__ import annotations

from typing import Final

from interp.code import DELEGATION_SIZE, RESULT_REGISTER, Code
from interp.engine import Engine
from interp.frame import Frame, frame_for, run_nested, unwind
from interp.objects import attributes, errors, exceptions, space, types
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import address_of
from interp.objects.exceptions import W_Exception, W_Traceback
from interp.objects.functions import W_Function
from interp.objects.gateway import getter, method
from interp.objects.iterators import W_Iterator
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import intern
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.hints import inline, not_none, pure, recall, sketching
from translator.restricted.stepping import FINISHED

# Where inference remembers what a generator's code yields.
YIELDS = "yields"

_SEND, _THROW, _CLOSE, _VALUE = intern("send"), intern("throw"), intern("close"), intern("value")


class W_Generator(W_Iterator):
    code: Final[Code]
    frame: Frame | None  # None once it has finished
    running: bool
    w_handling: W_Exception | None

    def __init__(self, frame: Frame) -> None:
        self.code = frame.code
        self.frame = frame
        self.running = False
        self.w_handling = None

    @inline
    def type_of(self) -> W_Type:
        return types.GENERATOR

    @inline
    def next(self) -> W_Root | None:
        w_item = self.resume(w_None, None)
        return None if w_item is None else recall(self.code, YIELDS, w_item)

    def resume(self, w_sent: W_Root, error: OperationError | None) -> W_Root | None:
        """What it yields next, after `error` is raised in it if there is one. None if it returns,
        and then `take_result` gives the value."""
        frame = self.frame
        if frame is None or self.running:
            return self._resume_in_vain(error)
        code = self.code
        if code.receives:
            frame.registers[RESULT_REGISTER] = w_sent
        frame.wait -= 1
        self.running = True
        try:
            if len(code.handlers) == 0 and error is None:
                w_result = run_nested(frame)
            else:
                w_result = self._run_with_own_exceptions(frame, error)
        except OperationError as escaped:
            self.running = False
            self.frame = None
            raise _without_stop_iteration(escaped)  # noqa: B904
        self.running = False
        if frame.pc != FINISHED:
            return w_result
        self.frame = None
        current(Engine).w_returned = w_result
        return None

    def _resume_in_vain(self, error: OperationError | None) -> W_Root | None:
        if self.running:
            raise errors.value_error("generator already executing")
        if error is not None:
            raise error
        current(Engine).w_returned = w_None
        return None

    def _run_with_own_exceptions(self, frame: Frame, error: OperationError | None) -> W_Root:
        engine = current(Engine)
        w_handling, w_outer = engine.w_handling, engine.w_outer_handling
        engine.w_outer_handling = engine.current_exception()
        engine.w_handling = self.w_handling
        try:
            if error is not None:
                exceptions.set_context(error.instance(), self.w_handling)
                # The pc before the frame's lies within the yield that it stopped at.
                frame.pc = unwind(frame, self.code, max(frame.pc - 1, 0), error)
            return run_nested(frame)
        finally:
            self.w_handling = engine.w_handling
            engine.w_handling = w_handling
            engine.w_outer_handling = w_outer

    def delegation(self) -> int:
        """Where in its code's `delegations` the `yield from` that it is in starts, or -1."""
        frame, delegations = self.frame, self.code.delegations
        if frame is not None and not self.running:
            for start in range(0, len(delegations), DELEGATION_SIZE):
                if delegations[start] == frame.pc:
                    return start
        return -1

    def throw(self, error: OperationError) -> W_Root | None:
        start = self.delegation()
        if start < 0:
            return self.resume(w_None, error)
        frame = not_none(self.frame)
        w_inner = not_none(frame.registers[self.code.delegations[start + 1]])
        self.running = True
        try:
            w_item = _throw_into(w_inner, error)
        except OperationError as escaped:
            self.running = False
            return self.resume(w_None, escaped)
        self.running = False
        if w_item is not None:
            return w_item
        frame.pc = self.code.delegations[start + 2]
        return self.resume(w_None, None)

    def to_repr(self) -> str:
        return f"<generator object {self.code.qualname.text} at {address_of(self)}>"


@pure
def start_generator(w_function: W_Function, args: Array[W_Root]) -> W_Root:
    """The `entry` of a generator's code."""
    return W_Generator(frame_for(w_function, args))


def _without_stop_iteration(error: OperationError) -> OperationError:
    if not error.matches(errors.STOP_ITERATION):
        return error
    return exceptions.caused_by(errors.runtime_error("generator raised StopIteration"), error)


def take_result() -> W_Root:
    """What the generator, or the subject of `yield from`, that has just finished returned."""
    return not_none(current(Engine).w_returned)


@inline
def delegate(w_iterator: W_Root, w_sent: W_Root) -> W_Root | None:
    """One step of `yield from`."""
    return w_iterator.next() if sketching() else _delegate(w_iterator, w_sent)


def _delegate(w_iterator: W_Root, w_sent: W_Root) -> W_Root | None:
    if isinstance(w_iterator, W_Generator):
        return _send(w_iterator, w_sent)
    if w_sent is not w_None:
        return _until_stopped(attributes.get_attribute(w_iterator, _SEND), w_sent)
    if not isinstance(w_iterator, W_Iterator):
        from interp.objects import names

        return _until_stopped(attributes.get_attribute(w_iterator, names.NEXT), None)
    w_item = w_iterator.next()
    current(Engine).w_returned = w_None
    return w_item


def _until_stopped(w_method: W_Root, w_argument: W_Root | None) -> W_Root | None:
    try:
        return space.call0(w_method) if w_argument is None else space.call1(w_method, w_argument)
    except OperationError as error:
        if not error.matches(errors.STOP_ITERATION):
            raise
        current(Engine).w_returned = attributes.get_attribute(error.instance(), _VALUE)
        return None


def _throw_into(w_inner: W_Root, error: OperationError) -> W_Root | None:
    if error.matches(errors.GENERATOR_EXIT):
        w_close = attributes.find_attribute(w_inner, _CLOSE)
        if w_close is not None:
            space.call0(w_close)
        raise error
    if isinstance(w_inner, W_Generator):
        return w_inner.throw(error)
    w_throw = attributes.find_attribute(w_inner, _THROW)
    if w_throw is None:
        raise error
    return _until_stopped(w_throw, error.instance())


def _send(w_generator: W_Generator, w_value: W_Root) -> W_Root | None:
    frame = w_generator.frame
    if w_value is not w_None and frame is not None and frame.pc == 0 and not w_generator.running:
        raise errors.type_error("can't send non-None value to a just-started generator")
    return w_generator.resume(w_value, None)


def _yielded(w_item: W_Root | None) -> W_Root:
    if w_item is None:
        raise stop_iteration()
    return w_item


def stop_iteration() -> OperationError:
    """The exception that stands for the return of the generator that has just finished."""
    w_result = take_result()
    if w_result is w_None:
        return OperationError(errors.STOP_ITERATION, None, None)
    return exceptions.with_argument(errors.STOP_ITERATION, w_result)


expose(W_Generator, types.GENERATOR)


@method(types.GENERATOR)
def __next__(self: W_Generator, /) -> W_Root:
    return _yielded(self.resume(w_None, None))


@method(types.GENERATOR)
def send(self: W_Generator, w_value: W_Root, /) -> W_Root:
    return _yielded(_send(self, w_value))


@method(types.GENERATOR)
def throw(
    self: W_Generator, w_raised: W_Root, w_value: W_Root = w_None, w_traceback: W_Root = w_None, /
) -> W_Root:
    if w_value is not w_None:
        if not isinstance(w_raised, W_Type):
            raise errors.type_error("instance exception may not have a separate value")
        if w_value.type_of().is_subtype(w_raised):
            w_raised = w_value
        elif isinstance(w_value, W_Tuple):
            w_raised = w_raised.call(w_value.items, None)
        else:
            w_raised = space.call1(w_raised, w_value)
    w_exception = exceptions.normalize(
        w_raised,
        "exceptions must be classes or instances deriving from BaseException, "
        f"not {errors.type_name(w_raised)}",
    )
    if isinstance(w_traceback, W_Traceback):
        w_exception.w_traceback = w_traceback
    elif w_traceback is not w_None:
        raise errors.type_error("throw() third argument must be a traceback object")
    return _yielded(self.throw(OperationError(w_exception.w_type, None, w_exception)))


@method(types.GENERATOR)
def close(self: W_Generator, /) -> None:
    try:
        w_item = self.throw(OperationError(errors.GENERATOR_EXIT, None, None))
    except OperationError as error:
        if error.matches(errors.GENERATOR_EXIT):
            return
        raise
    if w_item is not None:
        raise errors.runtime_error("generator ignored GeneratorExit")


@getter(types.GENERATOR)
def gi_running(self: W_Generator) -> bool:
    return self.running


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
def name(self: W_Generator) -> W_Root:
    return self.code.name


@getter(types.GENERATOR, "__qualname__")
def qualname(self: W_Generator) -> W_Root:
    return self.code.qualname
