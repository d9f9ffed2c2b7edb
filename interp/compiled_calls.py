"""What a compiled call that has no frame needs from the interpreter."""

from __future__ import annotations

from typing import Final

from interp import interrupts
from interp.code import Code
from interp.engine import Engine, enter_call, leave_call
from interp.objects.base import OperationError, W_Root
from interp.objects.exceptions import note_traceback
from translator.restricted.context import Error, current
from translator.restricted.hints import inline, rare


class Unexpected(Error):
    """Carries a result that does not fit the unboxed type that a compiled function returns."""

    w_result: Final[W_Root]

    def __init__(self, w_result: W_Root) -> None:
        self.w_result = w_result


@inline
def enter() -> None:
    enter_call("")


@inline
def enter_recursive() -> None:
    interrupts.poll()
    enter_call("")


@inline
def expect_headroom(levels: int) -> None:
    if current(Engine).headroom < levels:
        rare()


def note_failure(code: Code, pc: int) -> None:
    engine = current(Engine)
    error = engine.pending
    assert isinstance(error, OperationError)
    engine.pending = None
    note_traceback(error, code, pc)
    engine.pending = error
    leave_call()


def give_unexpected(w_result: W_Root) -> None:
    current(Engine).pending = Unexpected(w_result)


def take_unexpected() -> W_Root | None:
    engine = current(Engine)
    pending = engine.pending
    if not isinstance(pending, Unexpected):
        return None
    engine.pending = None
    return pending.w_result
