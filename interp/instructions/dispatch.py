"""One step of the interpreter. The specializer unrolls this over constant code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interp.code import Code
from interp.frame import Frame
from interp.instructions import (  # noqa: F401
    awaiting,
    by_name,
    calls,
    containers,
    control,
    expressions,
    patterns,
    variables,
)
from interp.instructions.encoding import INSTRUCTIONS as INSTRUCTIONS
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline

_HANDLER_TYPE: Any = Callable[[Frame, Code, int], int]
HANDLERS: Array[Callable[[Frame, Code, int], int]] = array_of(
    _HANDLER_TYPE, [instruction.handler for instruction in INSTRUCTIONS]
)


@inline
def step(frame: Frame, code: Code, pc: int) -> int:
    return HANDLERS[code.ops[pc]](frame, code, pc)
