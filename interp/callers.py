"""The chain of frames, in a program where only library code looks at it.

Compiled calls then still have no frames. Each notes where it is before it runs other code, and a
stand-in frame with no variables is made from that note when something asks.
"""

from __future__ import annotations

from interp.code import FUNCTION_REGISTER, Code
from interp.engine import Engine
from interp.frame import Frame
from interp.objects import errors
from interp.objects.base import NO_ARGS
from interp.objects.functions import W_Function
from translator.restricted.context import current

# Notes are kept for so many levels. A power of two.
DEEPEST_NOTED = 1 << 15


def note_position(code: Code, pc: int, depth: int) -> None:
    current(Engine).note_position((code.number + 1) << 32 | pc, depth)


def innermost_frame() -> Frame | None:
    """The running frame, with the links behind it complete."""
    engine = current(Engine)
    frame = engine.frame
    if not engine.program.notes_positions:
        return frame
    if engine.depth() >= DEEPEST_NOTED:
        raise errors.unsupported(f"frames in library code below {DEEPEST_NOTED} nested calls")
    while frame is not None:
        back = frame.back
        frame.back = _stand_ins(back, frame.depth - 1)
        frame = back
    return _stand_ins(engine.frame, engine.depth())


def _stand_ins(outer: Frame | None, deepest: int) -> Frame | None:
    engine = current(Engine)
    for depth in range(1 if outer is None else outer.depth + 1, deepest + 1):
        position = engine.positions[depth]
        if position != 0:
            inner = stand_in(engine.program.codes[(position >> 32) - 1], position & 0xFFFFFFFF)
            inner.depth = depth
            inner.back = outer
            outer = inner
    return outer


def stand_in(code: Code, pc: int) -> Frame:
    frame = Frame(code)
    frame.pc = pc
    frame.is_stand_in = True
    for globals_ in current(Engine).namespaces:
        if globals_.module is code.module:
            frame.registers[FUNCTION_REGISTER] = W_Function(code, globals_, NO_ARGS, NO_ARGS)
    return frame
