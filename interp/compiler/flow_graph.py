"""The control-flow graph of one code object.

A block is entered at its top, has one exception handler, and may jump out at any step. Without a
final jump it falls into the block that was placed after it.
"""

from __future__ import annotations

from typing import Any

from interp.compiler.machine import Instruction

# The source operand for no value.
NOTHING = ~0


class Step:
    __slots__ = ("instruction", "operands", "node")

    def __init__(self, instruction: Instruction, operands: list[Any], node: Any) -> None:
        self.instruction = instruction
        self.operands = operands
        self.node = node


class Block:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.following: Block | None = None
        # Where an exception goes, and the register that receives it.
        self.handler: tuple[Block, int] | None = None
        # A bit for each variable's register that surely has a value on entry. None if unreached.
        self.bound: int | None = None
        self.pc = -1


class FlowGraph:
    def __init__(self) -> None:
        self.last = Block()
        self.blocks = [self.last]
        self.handler: tuple[Block, int] | None = None
        # For each `yield from`: where it resumes, its iterator's register, and where it ends.
        self.delegations: list[tuple[Block, int, Block]] = []

    def place(self, block: Block) -> Block:
        block.handler = self.handler
        self.last.following = block
        self.last = block
        self.blocks.append(block)
        return block

    def protect(self, handler: tuple[Block, int] | None) -> None:
        """Choose the handler for what is added next."""
        if handler is not self.handler:
            self.handler = handler
            self.place(Block())

    def simplify(self, bound: int, first_temporary: int) -> None:
        """Drop what is never reached, and the checks of variables that surely have values."""
        pending = [self.blocks[0]]
        self.blocks[0].bound = bound
        while pending:
            for successor, incoming in _trace(pending.pop(), first_temporary)[1]:
                merged = incoming if successor.bound is None else successor.bound & incoming
                if merged != successor.bound:
                    successor.bound = merged
                    pending.append(successor)
        self.blocks = [block for block in self.blocks if block.bound is not None]
        for block in self.blocks:
            block.steps = _trace(block, first_temporary)[0]
        self.delegations = [record for record in self.delegations if record[0].bound is not None]


def _trace(block: Block, first_temporary: int) -> tuple[list[Step], list[tuple[Block, int]]]:
    """The steps that are needed, and each successor with what is bound on the way to it."""
    bound = throughout = block.bound or 0
    needed, exits = [], []
    for step in block.steps:
        instruction, operands = step.instruction, step.operands
        if instruction.name == "check_bound":
            if bound >> operands[0] & 1:
                continue
            bound |= 1 << operands[0]
        needed.append(step)
        if instruction.jumps:
            exits.append((operands[-1], bound))
        if instruction.is_ending:
            break
        if instruction.target >= 0 and operands[instruction.target] < first_temporary:
            bit = 1 << operands[instruction.target]
            bound |= bit
            if instruction.name == "move" and operands[0] == NOTHING:
                bound ^= bit
                throughout &= ~bit
    else:
        if block.following is not None:
            exits.append((block.following, bound))
    if block.handler is not None and needed:
        exits.append((block.handler[0], throughout))
    return needed, exits
