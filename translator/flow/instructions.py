"""CPython bytecode as a flat list, with jumps resolved and asserts taken out.

Of `assert isinstance(x, C) and x.size > 0`, there remains `isinstance(x, C)` and an `ASSUME`.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass
from types import CodeType
from typing import Any, NamedTuple

from bytecode import Bytecode, Instr, Label
from bytecode.instr import TryBegin, TryEnd

from translator.flow.source import Position, SourceNotes


class Handler(NamedTuple):
    target: int
    depth: int  # of the stack that the handler keeps
    pushes_offset: bool


@dataclass(slots=True)
class Instruction:
    name: str
    arg: Any
    position: Position
    target: int | None = None  # the index that it may jump to
    handler: Handler | None = None


def decode(code: CodeType, notes: SourceNotes) -> list[Instruction]:
    items = Bytecode.from_code(code, conserve_exception_block_stackdepth=True)
    indexes: dict[object, int] = {}
    count = 0
    for item in items:
        if isinstance(item, Label):
            indexes[item] = count
        count += isinstance(item, Instr)

    instructions: list[Instruction] = []
    handler = None
    for item in items:
        if isinstance(item, Instr):
            name, arg, location = item.name, item.arg, item.location
            position = (location.lineno or 0, location.col_offset or 0) if location else (0, 0)
            target = None
            if isinstance(arg, Label):
                target = indexes[arg]
                name = name.replace("_FORWARD", "").replace("_BACKWARD", "")
            instructions.append(Instruction(name, arg, position, target, handler))
        elif isinstance(item, TryBegin):
            assert isinstance(item.stack_depth, int)
            handler = Handler(indexes[item.target], item.stack_depth, item.push_lasti)
        elif isinstance(item, TryEnd):
            handler = None

    for index, instruction in enumerate(instructions):
        if instruction.name == "LOAD_ASSERTION_ERROR":
            _remove_assert(instructions, index, notes)
    return instructions


def _remove_assert(instructions: list[Instruction], failure: int, notes: SourceNotes) -> None:
    """Rewrite the test that ends at `failure`, keeping every instruction's index."""
    line = instructions[failure].position[0]
    first, last = notes.asserts.get(line, ((line, 0), (line, sys.maxsize)))
    start = failure
    while first <= instructions[start - 1].position <= last:
        if instructions[start - 1].name in ("RESUME", "RAISE_VARARGS", "UNREACHABLE"):
            break
        start -= 1
    instructions[failure].name = "UNREACHABLE"
    test = instructions[start:failure]
    jumps = [jump for jump in test if jump.target is not None]
    exits = [jump.target for jump in jumps if not start <= (jump.target or 0) <= failure]
    kept = _class_tests(test, failure) if exits else []
    for instruction in test:
        if not any(instruction is part for clause in kept for part in clause):
            instruction.name, instruction.target = "NOP", None
    for clause in kept:
        clause[-1].name, clause[-1].target = "ASSUME", None
    if exits:
        instructions[failure].name, instructions[failure].target = "JUMP", exits[-1]


def _class_tests(test: list[Instruction], failure: int) -> list[list[Instruction]]:
    """The `isinstance` clauses that hold whenever the whole test does, but for a None."""
    clauses: list[list[Instruction]] = [[]]
    for instruction in test:
        if instruction.name != "NOP":
            clauses[-1].append(instruction)
        if instruction.target is not None:
            clauses.append([])
    found = []
    optional = None  # the `x` of `x is None or ...`
    for index, clause in enumerate(clauses[:-1]):
        jump = clause[-1]
        is_last = index == len(clauses) - 2 and not clauses[-1]
        if jump.name == "POP_JUMP_IF_NONE" and jump.target != failure and len(clause) == 2:
            if optional is not None:
                break
            optional = clause[0].arg
            continue
        if jump.target != failure and not is_last:
            break
        if (
            jump.name == ("POP_JUMP_IF_TRUE" if is_last else "POP_JUMP_IF_FALSE")
            and clause[0].arg == (True, "isinstance")
            and clause[-2].name == "CALL"
            and (optional is None or (clause[1].arg == optional and clause[2].name != "LOAD_ATTR"))
        ):
            found.append(clause)
    return found
