"""The interpreter's steps: one, which the specializer unrolls over constant code, and a run."""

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


def _generate_run() -> Any:
    """A switch around direct calls, which the VMs inline where they are frequent."""
    lines = ["def run_forward(frame, code, pc):", "while True:", "    frame.pc = pc"]
    lines.append("    opcode = code.ops[pc]")
    for each in INSTRUCTIONS:
        test = (
            "else"
            if each is INSTRUCTIONS[-1]
            else f"{'el' * (each.opcode > 0)}if opcode == {each.opcode}"
        )
        lines.append(f"    {test}: next_pc = handler{each.opcode}(frame, code, pc)")
    lines += ["    if next_pc <= pc: return next_pc", "    pc = next_pc"]
    scope: dict[str, Any] = {f"handler{each.opcode}": each.handler for each in INSTRUCTIONS}
    scope["__name__"] = __name__
    exec("\n    ".join(lines), scope)
    scope["run_forward"].__annotations__ = {"frame": Frame, "code": Code, "pc": int, "return": int}
    return scope["run_forward"]


# Runs instructions until one jumps back or stops the frame, and gives what that step gave.
run_forward: Callable[[Frame, Code, int], int] = _generate_run()
