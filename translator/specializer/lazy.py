"""Values that never change while a program runs, and are fetched only where they are used.

Most are never used outside exits, since what compiled code wants is one of their fields.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from translator.flow.model import Block, Const, Graph, Op, Return, Value, Var
from translator.flow.types import Type

if TYPE_CHECKING:
    from translator.specializer import values


class Lazy(Var):
    """Defined nowhere. It stands for a call of that function, which has no effect and gives
    no prebuilt object."""

    __slots__ = ("argument", "fetched", "fields", "function")

    def __init__(self, type_: Type, function: str, argument: Const, fetched: Type) -> None:
        super().__init__(type_)
        self.function = function
        self.argument = argument
        self.fetched = fetched  # what the function is declared to return
        # What some of its fields hold, each with the assumption that this rests on, or None.
        self.fields: dict[Hashable, tuple[Hashable, values.Value]] = {}


def fetch_lazy_values(graph: Graph) -> Graph:
    for block in graph.blocks():
        _fetch_in(block)
    return graph


def _fetch_in(block: Block) -> None:
    ops: list[Op] = []
    fetched: dict[Value, Var] = {}

    def real(value: Value) -> Value:
        if not isinstance(value, Lazy):
            return value
        if value not in fetched:
            result = fetched[value] = Var(value.fetched)
            ops.append(Op("call", [value.argument], result, value.function))
            if value.type != value.fetched:
                fetched[value] = Var(value.type)
                ops.append(Op("cast", [result], fetched[value]))
        return fetched[value]

    for op in block.ops:
        op.args = list(map(real, op.args))
        ops.append(op)
    for link in block.exit_links():
        link.args = list(map(real, link.args))
    if isinstance(block.exit, Return) and block.exit.value is not None:
        block.exit = Return(real(block.exit.value))
    block.ops = ops
