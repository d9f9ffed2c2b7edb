"""Collects instructions and their tables into a `Code`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from interp.code import Code
from interp.instructions.encoding import BY_NAME, Operand
from interp.objects.base import W_Root
from interp.objects.strings import W_Str, intern
from translator.restricted.arrays import Int32s, array_of, as_nullable, new_int32s

Position = tuple[int, int, int, int]


@dataclass(eq=False)
class Label:
    pc: int = -1


@dataclass(frozen=True)
class Handler:
    label: Label
    register: int


class Assembler:
    def __init__(self) -> None:
        self.ops: list[int | Label] = []
        self.position: Position = (0, 0, -1, -1)
        self.handler: Handler | None = None
        self.delegations: list[int | Label] = []
        self._constants: dict[W_Root | None, int] = {}
        self._names: dict[str, int] = {}
        self._positions: list[tuple[int, Position]] = []
        self._handlers: list[tuple[int, Handler | None]] = [(0, None)]

    def constant(self, w_value: W_Root | None) -> int:
        """The source operand for a constant."""
        return ~self._constants.setdefault(w_value, len(self._constants))

    def place(self, label: Label) -> None:
        label.pc = len(self.ops)

    def emit(self, name: str, *operands: Any) -> None:
        pc = len(self.ops)
        if not self._positions or self._positions[-1][1] != self.position:
            self._positions.append((pc, self.position))
        if self._handlers[-1][1] != self.handler:
            self._handlers.append((pc, self.handler))
        instruction = BY_NAME[name]
        self.ops.append(instruction.opcode)
        for kind, operand in zip(instruction.operands, operands, strict=True):
            if kind in (Operand.SOURCES, Operand.TARGETS):
                self.ops += [len(operand), *operand]
            elif kind is Operand.NAME:
                self.ops.append(self._names.setdefault(operand, len(self._names)))
            else:
                self.ops.append(operand)

    def note_lookup(self, pc: int, position: Position) -> None:
        """The instruction at `pc`, the last one, starts by finding a method that is spelled there.
        That position is recorded for `pc + 1`, where no instruction starts."""
        self._positions.append((pc + 1, position))

    def finish(self, code: Code) -> None:
        constants: list[Any] = list(self._constants)
        code.ops = _pack(self.ops)
        code.constants = as_nullable(array_of(W_Root, constants))
        code.names = array_of(W_Str, map(intern, self._names))
        code.positions = _pack([n for pc, position in self._positions for n in (pc, *position)])
        code.delegations = _pack(self.delegations)
        ends = [pc for pc, _ in self._handlers[1:]] + [len(self.ops)]
        records: list[int | Label] = []
        for (start, handler), end in zip(self._handlers, ends, strict=True):
            if handler is not None:
                records += [start, end, handler.label, handler.register]
        code.handlers = _pack(records)


def _pack(items: list[int | Label]) -> Int32s:
    packed = new_int32s(0)
    packed.extend(item.pc if isinstance(item, Label) else item for item in items)
    return packed
