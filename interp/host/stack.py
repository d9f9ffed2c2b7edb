"""CPython's value stack as the normalizer models it: each entry says where its value is."""

from __future__ import annotations

from dataclasses import dataclass

from interp.host.assembler import Assembler


@dataclass(frozen=True)
class Entry:
    source: int | None  # None for a marker, which has no value at run time
    # On the entry under a callee: how the call is made, and the name of a method.
    call: str = ""
    name: str = ""


class Stack:
    """At a label, the entry at each depth is in that depth's own register. Between labels it may
    be a constant, a variable, or another depth's register, which saves most moves."""

    def __init__(self, out: Assembler, first_register: int) -> None:
        self.out = out
        self.first = first_register
        self.register_count = first_register
        self.entries: list[Entry] = []

    def push(self, source: int) -> None:
        self.entries.append(Entry(source))

    def peek(self, depth: int = 1) -> int:
        source = self.entries[-depth].source
        assert source is not None
        return source

    def pop(self) -> int:
        source = self.peek()
        self.entries.pop()
        return source

    def pop_many(self, count: int) -> list[int]:
        return [self.pop() for _ in range(count)][::-1]

    def register_at(self, depth: int) -> int:
        self.register_count = max(self.register_count, self.first + depth + 1)
        return self.first + depth

    def free_register(self, *keep: int) -> int:
        """A register that no entry uses: the next depth's own, if it can be."""
        used = {entry.source for entry in self.entries}.union(keep)
        depth = len(self.entries)
        while self.first + depth in used:
            depth += 1
        return self.register_at(depth)

    def push_new(self, *keep: int) -> int:
        register = self.free_register(*keep)
        self.push(register)
        return register

    def uses(self, register: int) -> bool:
        return any(entry.source == register for entry in self.entries)

    def release(self, register: int, *keep: int) -> None:
        """Before a register is overwritten, copy it for the entries that stand for it."""
        if self.uses(register):
            copy = self.free_register(*keep)
            self.out.emit("move", register, copy)
            self.entries = [
                Entry(copy, entry.call, entry.name) if entry.source == register else entry
                for entry in self.entries
            ]

    def clear_unused(self, nothing: int) -> None:
        """Keep stale temporaries from holding objects alive through `gc.collect()`."""
        for register in range(self.first, self.register_count):
            if not self.uses(register):
                self.out.emit("move", nothing, register)

    def settle(self, depth: int) -> None:
        """Put each of the lowest entries in its own register."""
        for index in range(min(depth, len(self.entries))):
            register = self.register_at(index)
            if self.entries[index].source not in (None, register):
                self.release(register, *range(self.first, self.first + depth))
                entry = self.entries[index]
                self.out.emit("move", entry.source, register)
                self.entries[index] = Entry(register, entry.call, entry.name if entry.call else "")
