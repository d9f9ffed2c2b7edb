"""Operands of varying length, for the generated handlers."""

from __future__ import annotations

from interp.code import Code
from interp.frame import Frame
from interp.objects.base import W_Root
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import inline, not_none


@inline
def read_all(frame: Frame, code: Code, at: int) -> Array[W_Root]:
    ops = code.ops
    values = new_array(W_Root, ops[at])
    for index in range(len(values)):
        source = ops[at + 1 + index]
        w_value = frame.registers[source] if source >= 0 else code.constants[~source]
        values[index] = not_none(w_value)
    return values


@inline
def write_all(frame: Frame, code: Code, at: int, values: Array[W_Root]) -> None:
    ops = code.ops
    for index in range(ops[at]):
        frame.registers[ops[at + 1 + index]] = not_none(values[index])
