"""What a compiled call that has no frame needs from the interpreter."""

from __future__ import annotations

from typing import Final

from interp import interrupts
from interp.code import Code
from interp.engine import Engine, too_deep
from interp.frame import Frame, run_entered
from interp.objects.base import OperationError, W_Root
from interp.objects.exceptions import note_traceback
from translator.restricted.context import Error, current
from translator.restricted.hints import inline, not_none, pure, rare

# Compiled code wants room for all that it may have inlined, which is less than this.
_INLINED_LEVELS = 8


class Unexpected(Error):
    """Carries a result that does not fit the unboxed type that a compiled function returns."""

    w_result: Final[W_Root]

    def __init__(self, w_result: W_Root) -> None:
        self.w_result = w_result


@pure
def call_depth() -> int:
    return current(Engine).call_depth


@inline
def set_call_depth(depth: int) -> None:
    current(Engine).call_depth = depth


@inline
def expect_depth(depth: int) -> None:
    if depth > current(Engine).depth_limit:
        rare()


def resume(frame: Frame, depth: int) -> W_Root:
    """Run the frame of a call that has left its fast path, perhaps before it was counted."""
    engine = current(Engine)
    if depth + _INLINED_LEVELS > engine.depth_limit:
        engine.deepen(depth)
    if depth > engine.depth_limit:
        raise too_deep("")
    engine.call_depth = depth
    try:
        if frame.pc == 0:
            interrupts.poll()
        return run_entered(frame)
    finally:
        if depth <= engine.deepened_at:
            not_none(engine.port).take_back(depth - 1)


def note_failure(code: Code, pc: int, depth: int) -> None:
    engine = current(Engine)
    error = engine.pending
    assert isinstance(error, OperationError)
    engine.pending = None
    engine.call_depth = depth
    note_traceback(error, code, pc)
    engine.pending = error


def give_unexpected(w_result: W_Root) -> None:
    current(Engine).pending = Unexpected(w_result)


def take_unexpected() -> W_Root | None:
    engine = current(Engine)
    pending = engine.pending
    if not isinstance(pending, Unexpected):
        return None
    engine.pending = None
    return pending.w_result
