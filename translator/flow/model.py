"""Flow graphs in SSA form, with block parameters in place of phis.

A variable may be used wherever its definition dominates. A block may be left early, through the
`link` of one of its operations, so a run of guards and calls stays one block.

Exceptions are checked returns. `raise` makes one pending in the context; it stays pending along
a call's `link` and through `Propagate`, until `catch` takes it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from translator.flow.types import Type


@dataclass(eq=False, slots=True)
class Var:
    type: Type


@dataclass(eq=False, slots=True)
class Const:
    """A number, a string, None, a `FunctionRef`, or a live prebuilt object or array."""

    value: Any
    type: Type


Value = Var | Const


@dataclass(frozen=True, slots=True)
class FunctionRef:
    """A function as a value. Prebuilt objects may hold these, or plain Python functions."""

    name: str


@dataclass(eq=False, slots=True)
class Link:
    target: Block
    args: list[Value]


@dataclass(eq=False, slots=True)
class Op:
    """One operation of `operations.OPERATIONS`, which says what `attr` and `link` mean for it."""

    name: str
    args: list[Value]
    result: Var | None = None
    attr: Any = None
    link: Link | None = None
    line: int = 0


@dataclass(eq=False, slots=True)
class Goto:
    link: Link


@dataclass(eq=False, slots=True)
class Branch:
    condition: Value
    if_true: Link
    if_false: Link


@dataclass(eq=False, slots=True)
class Switch:
    value: Value
    cases: dict[int, Link]
    default: Link


@dataclass(eq=False, slots=True)
class Return:
    value: Value | None


@dataclass(eq=False, slots=True)
class Propagate:
    """Return to the caller with the exception still pending."""


@dataclass(eq=False, slots=True)
class Unreachable:
    """Getting here is a bug in the translated program, which then stops."""


Exit = Goto | Branch | Switch | Return | Propagate | Unreachable


@dataclass(eq=False, slots=True)
class Block:
    params: list[Var] = field(default_factory=list)
    ops: list[Op] = field(default_factory=list)
    exit: Exit = field(default_factory=Unreachable)
    cold: bool = False  # laid out after all other blocks

    def exit_links(self) -> list[Link]:
        exit_ = self.exit
        if isinstance(exit_, Goto):
            return [exit_.link]
        if isinstance(exit_, Branch):
            return [exit_.if_true, exit_.if_false]
        if isinstance(exit_, Switch):
            return [*exit_.cases.values(), exit_.default]
        return []

    def exit_operands(self) -> list[Value]:
        """What the exit reads, apart from the arguments of its links: one value at most."""
        exit_ = self.exit
        if isinstance(exit_, Branch):
            return [exit_.condition]
        if isinstance(exit_, (Switch, Return)) and exit_.value is not None:
            return [exit_.value]
        return []

    def links(self) -> list[Link]:
        return [op.link for op in self.ops if op.link is not None] + self.exit_links()


@dataclass(eq=False, slots=True)
class Graph:
    """A function's body. The entry block's parameters are the function's; nothing links to it."""

    name: str
    entry: Block
    result: Type
    file: str = ""

    def blocks(self) -> Iterator[Block]:
        """The reachable blocks in reverse postorder."""
        order: list[Block] = []
        seen = {self.entry}
        stack = [(self.entry, self.entry.links())]
        while stack:
            block, links = stack[-1]
            if not links:
                order.append(block)
                stack.pop()
            elif (target := links.pop().target) not in seen:
                seen.add(target)
                stack.append((target, target.links()))
        return reversed(order)
