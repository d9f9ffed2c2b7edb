"""Operands of varying length, for the generated handlers."""

from __future__ import annotations

from interp.code import Code
from interp.frame import Frame
from interp.objects.base import W_Root
from translator.restricted.arrays import Array, array_of, new_array
from translator.restricted.hints import inline, is_constant, not_none


@inline
def _read(frame: Frame, code: Code, at: int) -> W_Root:
    source = code.ops[at]
    return not_none(frame.registers[source] if source >= 0 else code.constants[~source])


@inline
def read_all(frame: Frame, code: Code, at: int) -> Array[W_Root]:
    ops = code.ops
    if not is_constant(at):
        # The VMs make and fill an array much sooner if they know its length.
        if ops[at] == 1:
            return array_of(W_Root, [_read(frame, code, at + 1)])
        if ops[at] == 2:
            return array_of(W_Root, [_read(frame, code, at + 1), _read(frame, code, at + 2)])
        if ops[at] == 3:
            w_first, w_second = _read(frame, code, at + 1), _read(frame, code, at + 2)
            return array_of(W_Root, [w_first, w_second, _read(frame, code, at + 3)])
    values = new_array(W_Root, ops[at])
    for index in range(len(values)):
        values[index] = _read(frame, code, at + 1 + index)
    return values


@inline
def write_all(frame: Frame, code: Code, at: int, values: Array[W_Root]) -> None:
    ops = code.ops
    for index in range(ops[at]):
        frame.registers[ops[at + 1 + index]] = not_none(values[index])
