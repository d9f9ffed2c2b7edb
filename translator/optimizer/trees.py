"""Nest each value that is used once, in its own block, into the operation that uses it.

    v1 = getfield size(v0)
    v2 = int_add(v1, 1)         =>      setfield size(v0, int_add(getfield size(v0), 1))
    setfield size(v0, v2)

A nested value lives on the stack and needs no slot. Pure operations move freely, reads move past
anything but a write, and writes keep their place among reads, writes and guards.
"""

from collections import Counter
from dataclasses import dataclass, field

from translator.flow.model import Block, Op, Value, Var
from translator.flow.operations import OPERATIONS, Effect
from translator.restricted.host import PRIMITIVES

_PURE, _READS, _WRITES = range(3)
_LEVELS = {
    name: {Effect.NONE: _PURE, Effect.READS: _READS}.get(operation.effect, _WRITES)
    for name, operation in OPERATIONS.items()
} | {"guard": _READS, "check_pending": _READS}
_MAX_HEIGHT = 24  # emission recurses

# An operation with those nested in it: the root, its level, its height, the variables it loads.
_Tree = tuple[Op, int, int, list[Var]]


@dataclass(slots=True)
class Forest:
    nested: dict[Value, Op] = field(default_factory=dict)
    # The variables that each statement of a block loads: its remaining ops, then its exit.
    loads: dict[Block, list[list[Var]]] = field(default_factory=dict)


def nest_expressions(blocks: list[Block]) -> Forest:
    operands: dict[Block, list[Value]] = {}
    everywhere: list[Value] = []
    for block in blocks:
        used = operands[block] = block.exit_operands()
        for op in block.ops:
            used += op.args
        everywhere += used
        for link in block.links():
            everywhere += link.args
    once = {value for value, count in Counter(everywhere).items() if count == 1}
    forest = Forest()
    for block in blocks:
        _nest_block(block, once.intersection(operands[block]), forest)
    return forest


def _nest_block(block: Block, nestable: set[Value], forest: Forest) -> None:
    nested = forest.nested
    waiting: dict[Value | None, _Tree] = {}
    ordered: list[Value | None] = []  # the waiting trees that are not pure, oldest first
    writers = 0  # how many of them write
    statements: list[Op] = []
    loads = forest.loads[block] = []

    def flush() -> None:
        nonlocal writers
        for value in ordered:
            tree = waiting.pop(value)
            statements.append(tree[0])
            loads.append(tree[3])
        ordered.clear()
        writers = 0

    last = Op("guard", block.exit_operands())  # stands for the exit
    for op in (*block.ops, last):
        level = _LEVELS[op.name]
        if op.name == "host" and PRIMITIVES[op.attr].pure:
            level = _PURE
        if writers:
            impure = [arg for arg in op.args if arg in waiting and waiting[arg][1]]
            if impure and impure != ordered[-len(impure) :]:
                flush()
        height = 0
        loaded: list[Var] = []
        for arg in op.args:
            if arg in waiting:
                child, child_level, child_height, child_loads = waiting.pop(arg)
                nested[arg] = child
                loaded += child_loads
                if child_height >= height:
                    height = child_height + 1
                if child_level:
                    ordered.remove(arg)
                    writers -= child_level == _WRITES
                    if child_level > level:
                        level = child_level
            elif isinstance(arg, Var):
                loaded.append(arg)
        if op.result in nestable and height < _MAX_HEIGHT:
            waiting[op.result] = (op, level, height, loaded)
            if level:
                ordered.append(op.result)
                writers += level == _WRITES
        else:
            if ordered and (level == _WRITES or (level and writers)):
                flush()
            statements.append(op)
            loads.append(loaded)
    block.ops = statements[:-1]
