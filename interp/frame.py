"""Frames, and the loop that runs one on its fast path, its safe path or the interpreter."""

from __future__ import annotations

from typing import Final

from interp import interrupts
from interp.code import FIRST_VARIABLE, FUNCTION_REGISTER, RESULT_REGISTER, Code
from interp.engine import Engine, enter_call, leave_call
from interp.objects import types
from interp.objects.base import OperationError, W_Root
from interp.objects.exceptions import note_traceback
from interp.objects.functions import W_Function
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, as_nullable, copy_items, nullable_array
from translator.restricted.context import current
from translator.restricted.hints import inline, not_none, out_of_line, predicted, pure
from translator.restricted.stepping import FINISHED, resume_point

_LONGEST_WAIT = 1024


class Frame(W_Root):
    code: Final[Code]
    registers: Final[Array[W_Root | None]]
    pc: int
    back: Frame | None
    depth: int = 0  # of calls, where frames are linked
    is_stand_in: bool = False  # for a compiled call; see `callers`
    # Turns of a loop until the fast path is tried again, and how many the last refusal cost.
    wait: int
    patience: int
    w_locals: W_Root | None

    @inline
    def __init__(self, code: Code, spare: int = 0) -> None:
        self.code = code
        self.registers = nullable_array(W_Root, code.register_count + spare)
        self.pc = 0
        self.back = None
        self.wait = self.patience = 0
        self.w_locals = None

    @inline
    def type_of(self) -> W_Type:
        return types.FRAME

    def function(self) -> W_Function:
        w_function = self.registers[FUNCTION_REGISTER]
        assert isinstance(w_function, W_Function)
        return w_function


@pure
def new_frame(code: Code, spare: int) -> Frame:
    return Frame(code, spare)


def frame_for(w_function: W_Function, args: Array[W_Root]) -> Frame:
    return filled_frame(w_function.code, w_function, args)


@inline
def filled_frame(code: Code, w_function: W_Function, args: Array[W_Root]) -> Frame:
    frame = Frame(code)
    registers = frame.registers
    registers[FUNCTION_REGISTER] = w_function
    if len(args) > 4:
        copy_items(as_nullable(args), 0, registers, FIRST_VARIABLE, len(args))
    else:
        for index in range(len(args)):
            registers[FIRST_VARIABLE + index] = args[index]
    return frame


@out_of_line
def call_in_frame(w_function: W_Function, args: Array[W_Root]) -> W_Root:
    """The `entry` of code that has no better one."""
    return run_nested(frame_for(w_function, args))


def run_nested(frame: Frame) -> W_Root:
    """Run a frame as a call from the current one, until it returns or yields."""
    interrupts.poll()
    enter_call("")
    try:
        return run_entered(frame)
    finally:
        leave_call()


@predicted
def run_new(frame: Frame) -> W_Root:
    """`run_nested`, for a frame that compiled code has just made. The translator inlines it."""
    return run_nested(frame)


@predicted
def run_prologue(frame: Frame) -> None:
    """Compiled code takes a frame that it has just made as far as its first loop, so that what the
    loop iterates over can stay in variables. It is about to be run in any case."""


def run_entered(frame: Frame) -> W_Root:
    """`run_nested` for a call that has been counted already."""
    engine = current(Engine)
    if not engine.tracks_frames:
        return run(frame)
    caller = frame.back = engine.frame
    frame.depth = engine.depth()
    engine.frame = frame
    try:
        return run(frame)
    finally:
        engine.frame = caller


def run(frame: Frame) -> W_Root:
    code = frame.code
    while True:
        path = code.fast_path
        if path is None or frame.wait > 0:
            path = code.safe_path
        try:
            # Calling a function value takes two indirect jumps.
            w_result = interpret(frame) if path is interpret else path(frame)
            if w_result is not None:
                return w_result
        except OperationError as error:
            frame.pc = unwind(frame, code, frame.pc, error)
            error.w_value = None  # a VM may keep this variable until the call ends


def interpret(frame: Frame) -> W_Root | None:
    """The `safe_path` of code that is not compiled."""
    from interp.instructions.dispatch import run_forward

    code = frame.code
    pc = frame.pc
    while True:
        next_pc = run_forward(frame, code, pc)
        if next_pc < 0:
            frame.pc = FINISHED if next_pc == FINISHED else resume_point(next_pc)
            return not_none(frame.registers[RESULT_REGISTER])
        if should_retry(frame):
            frame.pc = next_pc
            return None
        pc = next_pc


@inline
def unwind(frame: Frame, code: Code, pc: int, error: OperationError) -> int:
    """The pc of the handler for an error at `pc`. Raises the error if there is none."""
    w_exception = note_traceback(error, code, pc)
    handler = code.handler_at(pc)
    if handler < 0:
        raise error
    frame.registers[code.handlers[handler + 3]] = w_exception
    return code.handlers[handler + 2]


def raise_in_suspended(frame: Frame, error: OperationError) -> None:
    """Send a frame that is not running to its handler for the error, or else raise that."""
    engine = current(Engine)
    caller = engine.frame
    if engine.tracks_frames:
        frame.depth = engine.depth()
        engine.frame = frame
    # The pc before the frame's lies within the yield that it stopped at, or before all its code.
    frame.pc -= 1
    try:
        frame.pc = unwind(frame, frame.code, frame.pc, error)
    finally:
        engine.frame = caller


def should_retry(frame: Frame) -> bool:
    """At a turn of a loop on the safe path: whether to try the fast path again."""
    frame.wait -= 1
    return frame.wait <= 0 and frame.code.fast_path is not None


def guard_failed(frame: Frame) -> None:
    frame.wait = 1


def entry_refused(frame: Frame) -> None:
    """The fast path could not even start, so it will probably refuse the next time too."""
    frame.wait = frame.patience = min(2 * frame.patience + 1, _LONGEST_WAIT)
