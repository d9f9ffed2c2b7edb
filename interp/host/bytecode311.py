"""Reads a CPython 3.11 code object: its instructions, its handlers and which locals are bound."""

from __future__ import annotations

import dis
from dataclasses import dataclass
from types import CodeType

JUMPS = frozenset(dis.opname[opcode] for opcode in dis.hasjrel)
_GOTOS = frozenset({"JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT"})
ENDINGS = _GOTOS | {"RETURN_VALUE", "RAISE_VARARGS", "RERAISE"}
_INDEXING = (lambda self, index: self.items[index]).__code__.co_code


def indexed_attribute(code: CodeType) -> str | None:
    """Its name, if the code only indexes an attribute of its first variable with its second."""
    return code.co_names[0] if code.co_code == _INDEXING else None


@dataclass(frozen=True)
class HostHandler:
    target: int
    depth: int
    pushes_offset: bool


class HostCode:
    def __init__(self, code: CodeType, parameter_count: int) -> None:
        self.instructions = list(dis.get_instructions(code))
        self.index_of = {instr.offset: index for index, instr in enumerate(self.instructions)}
        self.handlers: list[HostHandler | None] = [None] * len(self.instructions)
        for entry in dis.Bytecode(code).exception_entries:  # type: ignore[attr-defined]
            handler = HostHandler(self.index_of[entry.target], entry.depth, entry.lasti)
            index = self.index_of[entry.start]
            while index < len(self.instructions) and self.instructions[index].offset < entry.end:
                self.handlers[index] = handler
                index += 1
        self.targets = {
            self.index_of[instr.argval] for instr in self.instructions if instr.opname in JUMPS
        }
        # Before each reachable instruction, a bit for each local that is certain to have a value.
        self.bound = self._find_bound((1 << parameter_count) - 1)

    def _find_bound(self, at_start: int) -> dict[int, int]:
        bound = {0: at_start}
        work = [0]
        while work:
            index = work.pop()
            instr, after = self.instructions[index], bound[index]
            successors = []
            if (handler := self.handlers[index]) is not None:
                successors.append((handler.target, after))
            if instr.opname in ("STORE_FAST", "LOAD_FAST"):
                after |= 1 << (instr.arg or 0)
            elif instr.opname == "DELETE_FAST":
                after &= ~(1 << (instr.arg or 0))
            if instr.opname in JUMPS:
                successors.append((self.index_of[instr.argval], after))
            if instr.opname not in ENDINGS:
                successors.append((index + 1, after))
            for successor, incoming in successors:
                merged = bound.get(successor, incoming) & incoming
                if bound.get(successor) != merged:
                    bound[successor] = merged
                    work.append(successor)
        return bound
