"""Collects the instructions, registers and variables of one Sprig function."""

from __future__ import annotations

import machine
from machine import FIRST_PARAMETER, WIDTH, Code
from values import Value

from translator.restricted.arrays import array_of


class Variable:
    name: str
    owner: Assembler
    register: int
    in_cell: bool

    def __init__(self, name: str, owner: Assembler, register: int, in_cell: bool) -> None:
        self.name, self.owner, self.register, self.in_cell = name, owner, register, in_cell


class Assembler:
    ops: list[int]
    lines: list[int]
    constants: list[Value]
    names: list[str]
    captured: list[Variable]
    line: int = 1
    top: int = FIRST_PARAMETER  # the first free register
    register_count: int = FIRST_PARAMETER

    def __init__(self) -> None:
        self.ops, self.lines, self.constants, self.names, self.captured = [], [], [], [], []

    def emit(self, op: int, a: int, b: int = 0, c: int = 0) -> int:
        """Gives the instruction's pc."""
        self.ops += [op, a, b, c]
        self.lines.append(self.line)
        return len(self.ops) - WIDTH

    def land(self, jump: int) -> None:
        self.ops[jump + 3] = len(self.ops)

    def compute(self, base: int, op: int, b: int = 0, c: int = 0) -> int:
        """Free the registers from `base` on, and put the instruction's result in that one."""
        self.top, self.register_count = base + 1, max(self.register_count, base + 1)
        self.emit(op, base, b, c)
        return base

    def place(self, base: int, register: int) -> None:
        self.top = base + 1
        if register != base:
            self.compute(base, machine.MOVE, register)

    def constant(self, value: Value) -> int:
        self.constants.append(value)
        return len(self.constants) - 1

    def name(self, name: str) -> int:
        self.names.append(name)
        return len(self.names) - 1

    def load_constant(self, value: Value) -> int:
        return self.compute(self.top, machine.CONSTANT, self.constant(value))

    def cell_of(self, variable: Variable) -> int:
        if variable.owner is self:
            return variable.register
        for index, each in enumerate(self.captured):
            if each is variable:
                return self.compute(self.top, machine.CAPTURED, index)
        self.captured.append(variable)
        return self.cell_of(variable)

    def load(self, variable: Variable) -> int:
        if not variable.in_cell:
            return variable.register
        name = self.name(variable.name)
        return self.compute(self.top, machine.GET_CELL, self.cell_of(variable), name)

    def store(self, variable: Variable, register: int) -> None:
        op = machine.SET_CELL if variable.in_cell else machine.MOVE
        self.emit(op, self.cell_of(variable), register)

    def finish(self, name: str, arity: int) -> Code:
        code = Code(name)
        code.arity, code.captures, code.names = arity, len(self.captured), array_of(str, self.names)
        code.ops, code.lines = array_of(int, self.ops), array_of(int, self.lines)
        code.constants, code.register_count = array_of(Value, self.constants), self.register_count
        return code
