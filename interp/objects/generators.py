"""Generators: frames that are resumed, and `yield from`."""

from __future__ import annotations

from typing import Final

from interp import code as codes
from interp import finalization
from interp.callers import note_position
from interp.code import DELEGATION_SIZE, RESULT_REGISTER, Code
from interp.engine import Engine
from interp.finalization import Guardian
from interp.frame import (
    Frame,
    filled_frame,
    frame_for,
    raise_in_suspended,
    run_nested,
    run_new,
    run_prologue,
)
from interp.objects import attributes, errors, exceptions, space, types
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import address_of
from interp.objects.exceptions import W_Exception
from interp.objects.functions import W_Function
from interp.objects.iterators import W_Iterator
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current
from translator.restricted.hints import (
    contained,
    inline,
    is_virtual,
    not_none,
    predicted,
    pure,
    recall,
    sketching,
)
from translator.restricted.stepping import FINISHED

# Where inference remembers what a generator's code yields.
YIELDS = "yields"

_SEND, _THROW, _CLOSE, _VALUE = intern("send"), intern("throw"), intern("close"), intern("value")
# By flavor, for messages.
NOUNS = array_of(str, ["generator", "generator", "coroutine", "async generator"])


class W_Generator(W_Iterator):
    code: Final[Code]
    frame: Frame | None  # None once it has finished
    running: bool  # see also `is_running`
    w_handling: W_Exception | None
    names: Array[W_Str] | None  # as a function has them
    # While it waits in `yield from`: the generator that can be resumed in its place, if any.
    inner: W_Generator | None = None
    outer: W_Generator | None = None  # the last one whose `inner` this was
    # How far along the chain of `inner` the last resume got, and in how many steps.
    innermost: W_Generator | None = None
    distance: int = 0

    guardian: Guardian | None = None  # once it has stopped where it has a handler

    @inline
    def __init__(self, frame: Frame, names: Array[W_Str] | None) -> None:
        self.names = names
        self.code = frame.code
        self.frame = frame
        self.running = False
        self.w_handling = None

    @inline
    def type_of(self) -> W_Type:
        return types.GENERATOR

    @inline
    def next(self) -> W_Root | None:
        w_item = self.run_inline(w_None) if self.runs_inline() else self.resume(w_None, None)
        return None if w_item is None else recall(self.code, YIELDS, w_item)

    def pour_into(self, w_consumer: W_Root) -> W_Root | None:
        return self.resume(w_consumer if self.code.pours else w_None, None)

    @inline
    def runs_inline(self) -> bool:
        """Whether compiled code has this one's frame in variables, and takes its code in. Both
        answers must lead to the same result."""
        # A handler would need its own exception state, and `yield from` another way to resume.
        if not is_virtual(self) or len(self.code.handlers) + len(self.code.delegations) != 0:
            return False
        frame = self.frame
        return is_virtual(frame) and can_run_inline(not_none(frame), self)

    @inline
    def get_ready(self) -> None:
        if self.runs_inline():
            frame = not_none(self.frame)
            self.frame = None
            try:
                run_prologue(frame)
            except OperationError as escaped:
                raise _without_stop_iteration(escaped, codes.GENERATOR)  # noqa: B904
            self.frame = frame

    @inline
    def run_inline(self, w_consumer: W_Root) -> W_Root | None:
        """`pour_into`, for one that `runs_inline`."""
        frame = not_none(self.frame)
        w_result = self._step_inline(frame, w_consumer)
        return None if frame.pc == FINISHED else w_result

    @inline
    def next_or_stop(self) -> W_Root:
        """`next`, except that StopIteration carries what it returns."""
        if self.runs_inline():
            frame = not_none(self.frame)
            w_item = self._step_inline(frame, w_None)
            if frame.pc == FINISHED:
                raise stop_with(w_item)
        elif (w_next := self.resume(w_None, None)) is None:
            raise stop_iteration()
        else:
            w_item = w_next
        return recall(self.code, YIELDS, w_item)

    @inline
    def _step_inline(self, frame: Frame, w_consumer: W_Root) -> W_Root:
        frame.registers[RESULT_REGISTER] = w_consumer
        self.frame = None
        try:
            w_result = run_new(frame)
        except OperationError as escaped:
            raise _without_stop_iteration(escaped, codes.GENERATOR)  # noqa: B904
        if frame.pc != FINISHED:
            self.frame = frame
        return w_result

    def resume(self, w_sent: W_Root, error: OperationError | None) -> W_Root | None:
        """What it yields next, after `error` is raised in it if there is one. None if it returns,
        and then `take_result` gives the value."""
        if self._is_chained():
            if self.is_running():
                return self._resume_in_vain(error)
            self._leave_chain()
        if self.inner is not None and error is None and not self.running:
            return self._resume_innermost(w_sent)
        return self._resume_own(w_sent, error)

    def is_running(self) -> bool:
        """One that is skipped in a chain of `yield from` counts as running."""
        generator = self
        while not generator.running:
            if not generator._is_chained():
                return False
            generator = not_none(generator.outer)
        return True

    def _leave_chain(self) -> None:
        """It is resumed by other code than the generator that waits for it."""
        generator = self
        while generator._is_chained():
            generator = not_none(generator.outer)
            generator.innermost = None
        not_none(self.outer).inner = self.innermost = None

    def _resume_innermost(self, w_sent: W_Root) -> W_Root | None:
        """Those in between are not run, yet count as running calls."""
        engine, generator, distance = current(Engine), self, 0
        depth = engine.call_depth
        if self.innermost is not None and not engine.tracks_frames:
            generator, distance = self.innermost, self.distance
        while (inner := generator.inner) is not None:
            distance += 1
            if engine.tracks_frames and depth + distance < engine.depth_limit:
                note_position(generator.code, not_none(generator.frame).pc - 1, depth + distance)
            generator = inner
        if depth + distance >= engine.depth_limit:
            return self._resume_own(w_sent, None)
        self.running = True
        error: OperationError | None = None
        while generator is not self:
            engine.call_depth = depth + distance
            try:
                w_item = generator._resume_own(w_sent, error)
                error = None
            except OperationError as escaped:
                w_item, error = None, escaped
            if w_item is not None:
                # Storing a reference costs the collector's barrier.
                if self.innermost is not generator:
                    self.innermost = generator
                self.running, self.distance, engine.call_depth = False, distance, depth
                return w_item
            generator, w_sent, distance = not_none(generator.outer), w_None, distance - 1
            if error is None:
                frame = not_none(generator.frame)
                frame.pc = generator.code.delegations[generator._delegation_at(frame.pc) + 2]
        self.running, engine.call_depth = False, depth
        return self._resume_own(w_sent, error)

    def _find_inner(self, frame: Frame) -> None:
        start, program = self._delegation_at(frame.pc), current(Engine).program
        if (
            start >= 0
            and self.w_handling is None
            and (program.notes_positions or not program.tracks_frames)
        ):
            w_inner = frame.registers[self.code.delegations[start + 1]]
            if isinstance(w_inner, W_Generator) and w_inner._can_be_chained():
                self.inner, w_inner.outer = w_inner, self
                self.innermost = w_inner.innermost = None

    def _can_be_chained(self) -> bool:
        is_free = not self.running and not self._is_chained()
        return is_free and self.frame is not None and not self.code.pours

    def _is_chained(self) -> bool:
        return self.outer is not None and self.outer.inner is self

    def _resume_own(self, w_sent: W_Root, error: OperationError | None) -> W_Root | None:
        frame = self.frame
        if frame is None or self.running:
            return self._resume_in_vain(error)
        code = self.code
        if code.receives:
            frame.registers[RESULT_REGISTER] = w_sent
        frame.wait -= 1
        self.inner = None
        self.running = True
        try:
            if len(code.handlers) == 0 and error is None:
                w_result = run_nested(frame)
            else:
                w_result = self._run_with_own_exceptions(frame, error)
        except OperationError as escaped:
            self.running = False
            self.frame = None
            # As after a yield, it is the pc before the frame's that tells where it stopped.
            frame.pc += 1
            raise _without_stop_iteration(escaped, code.flavor)  # noqa: B904
        self.running = False
        if frame.pc != FINISHED:
            if len(code.delegations) != 0:
                self._find_inner(frame)
            return w_result
        self.frame = None
        current(Engine).w_returned = w_result
        return None

    def _resume_in_vain(self, error: OperationError | None) -> W_Root | None:
        if self.is_running():
            raise errors.value_error(f"{NOUNS[self.code.flavor]} already executing")
        if error is not None:
            raise error
        current(Engine).w_returned = w_None
        return None

    def _run_with_own_exceptions(self, frame: Frame, error: OperationError | None) -> W_Root:
        engine = current(Engine)
        w_handling, w_outer = engine.w_handling, engine.w_outer_handling
        engine.w_outer_handling = engine.current_exception()
        engine.w_handling = self.w_handling
        is_suspended = False
        try:
            if error is not None:
                exceptions.set_context(error.instance(), self.w_handling)
                raise_in_suspended(frame, error)
            w_result = run_nested(frame)
            is_suspended = frame.pc != FINISHED
            return w_result
        finally:
            self.w_handling = engine.w_handling
            engine.w_handling = w_handling
            engine.w_outer_handling = w_outer
            self._keep_guard(frame, is_suspended)

    def _keep_guard(self, frame: Frame, is_suspended: bool) -> None:
        guardian = self.guardian
        if guardian is None:
            if is_suspended and self.code.handler_at(frame.pc - 1) >= 0:
                self.guardian = finalization.guard(self, True)
        elif not is_suspended:
            self.guardian = None
            finalization.dismiss(guardian)

    def delegation(self) -> int:
        """Where in its code's `delegations` the `yield from` that it is in starts, or -1."""
        frame = self.frame
        return -1 if frame is None or self.is_running() else self._delegation_at(frame.pc)

    def _delegation_at(self, pc: int) -> int:
        delegations = self.code.delegations
        for start in range(0, len(delegations), DELEGATION_SIZE):
            if delegations[start] == pc:
                return start
        return -1

    def throw(self, error: OperationError, closes_inner: bool = True) -> W_Root | None:
        start = self.delegation()
        if start < 0:
            return self.resume(w_None, error)
        frame = not_none(self.frame)
        w_inner = not_none(frame.registers[self.code.delegations[start + 1]])
        if self._is_chained():
            self._leave_chain()
        self.running, self.inner = True, None
        try:
            w_item = _throw_from(frame, w_inner, error, closes_inner)
        except OperationError as escaped:
            self.running = False
            return self.resume(w_None, escaped)
        self.running = False
        if w_item is not None:
            return w_item
        frame.pc = self.code.delegations[start + 2]
        return self.resume(w_None, None)

    def qualname(self) -> W_Str:
        return self.code.qualname if self.names is None else self.names[1]

    def to_repr(self) -> str:
        return f"<generator object {self.qualname().text} at {address_of(self)}>"


@pure
def start_generator(w_function: W_Function, args: Array[W_Root]) -> W_Root:
    """The `entry` of a generator's code."""
    w_generator = W_Generator(frame_for(w_function, args), w_function.names)
    return w_generator if w_generator.code.flavor < codes.COROUTINE else _as_async(w_generator)


@inline
def start_inline(code: Code, w_function: W_Function, args: Array[W_Root]) -> W_Root:
    """`start_generator` for code that `may_run_inline`, which may never need to be allocated."""
    return W_Generator(filled_frame(code, w_function, args), w_function.names)


def may_run_inline(code: Code) -> bool:
    return code.flavor == codes.GENERATOR


@predicted
def can_run_inline(frame: Frame, w_generator: W_Generator) -> bool:
    return False


def _as_async(body: W_Generator) -> W_Root:
    from interp.objects.async_generators import W_AsyncGenerator
    from interp.objects.coroutines import W_Coroutine

    return W_Coroutine(body) if body.code.flavor == codes.COROUTINE else W_AsyncGenerator(body)


def _generator_in(w_iterator: W_Root) -> W_Generator | None:
    from interp.objects.coroutines import W_Coroutine

    if isinstance(w_iterator, W_Generator):
        return w_iterator
    return w_iterator.unfinished() if isinstance(w_iterator, W_Coroutine) else None


@contained
def _without_stop_iteration(error: OperationError, flavor: int) -> OperationError:
    w_stop = errors.STOP_ITERATION
    if flavor == codes.ASYNC_GENERATOR and not error.matches(w_stop):
        w_stop = errors.STOP_ASYNC_ITERATION
    if not error.matches(w_stop):
        return error
    replacement = errors.runtime_error(f"{NOUNS[flavor]} raised {w_stop.name}")
    return exceptions.caused_by(replacement, error)


def take_result() -> W_Root:
    """What the generator, or the subject of `yield from`, that has just finished returned."""
    return not_none(current(Engine).w_returned)


@inline
def delegate(w_iterator: W_Root, w_sent: W_Root) -> W_Root | None:
    """One step of `yield from`."""
    return w_iterator.next() if sketching() else _delegate(w_iterator, w_sent)


def _delegate(w_iterator: W_Root, w_sent: W_Root) -> W_Root | None:
    w_generator = _generator_in(w_iterator)
    if w_generator is not None:
        return send_into(w_generator, w_sent)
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


def _throw_from(
    frame: Frame, w_inner: W_Root, error: OperationError, closes: bool
) -> W_Root | None:
    """A program that can look sees the waiting frame among the callers."""
    engine = current(Engine)
    if not engine.tracks_frames or engine.program.notes_positions:
        return _throw_into(w_inner, error, closes)
    caller = frame.back = engine.frame
    engine.frame, frame.pc = frame, frame.pc - 1
    try:
        return _throw_into(w_inner, error, closes)
    finally:
        engine.frame, frame.pc = caller, frame.pc + 1


def _throw_into(w_inner: W_Root, error: OperationError, closes: bool) -> W_Root | None:
    if closes and error.matches(errors.GENERATOR_EXIT):
        if (w_close := _find_close(w_inner)) is not None:
            space.call0(w_close)
        raise error
    w_generator = _generator_in(w_inner)
    if w_generator is not None:
        return w_generator.throw(error, closes)
    w_throw = attributes.find_attribute(w_inner, _THROW)
    if w_throw is None:
        raise error
    return _until_stopped(w_throw, error.instance())


def _find_close(w_inner: W_Root) -> W_Root | None:
    from interp import uncaught

    try:
        return attributes.find_attribute(w_inner, _CLOSE)
    except OperationError as error:
        uncaught.report_ignored(error, w_inner)
        return None


def send_into(w_generator: W_Generator, w_value: W_Root) -> W_Root | None:
    frame = w_generator.frame
    if w_value is not w_None and frame is not None and frame.pc == 0 and not w_generator.running:
        noun = NOUNS[w_generator.code.flavor]
        raise errors.type_error(f"can't send non-None value to a just-started {noun}")
    return w_generator.resume(w_None if w_generator.code.pours else w_value, None)


def yielded(w_item: W_Root | None) -> W_Root:
    if w_item is None:
        raise stop_iteration()
    return w_item


def stop_iteration() -> OperationError:
    """The exception that stands for the return of the generator that has just finished."""
    return stop_with(take_result())


def stop_with(w_result: W_Root) -> OperationError:
    if w_result is w_None:
        return OperationError(errors.STOP_ITERATION, None, None)
    return exceptions.with_argument(errors.STOP_ITERATION, w_result)
