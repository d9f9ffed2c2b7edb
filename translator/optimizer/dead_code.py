"""Remove the operations and block parameters that nothing needs.

    v1 = getfield size(v0)
    v2 = int_add(v1, 1)         =>      goto b1(v0)       if b1 only uses its first parameter
    goto b1(v0, v2)

Values that only feed each other around a loop go too. Control flow is left alone.
"""

from translator.flow.model import Block, Branch, Exit, Graph, Link, Op, Return, Switch, Value
from translator.flow.operations import OPERATIONS, Effect
from translator.optimizer.declarations import Declarations
from translator.restricted.host import PRIMITIVES

_HARMLESS = {name for name, op in OPERATIONS.items() if op.effect in (Effect.NONE, Effect.READS)}


def exit_operand(exit_: Exit) -> Value | None:
    if isinstance(exit_, Branch):
        return exit_.condition
    return exit_.value if isinstance(exit_, Switch | Return) else None


def remove_dead_code(graph: Graph, declarations: Declarations) -> Graph:
    blocks = list(graph.blocks())
    inputs: dict[Value, list[Value]] = {}
    needed: list[Value] = []
    optional: set[Op] = set()
    incoming: dict[Block, list[Link]] = {}
    for block in blocks:
        for op in block.ops:
            if op.name in _HARMLESS or _is_pure_call(op, declarations):
                optional.add(op)
                if op.result is not None:
                    inputs[op.result] = op.args
            else:
                needed += op.args
        if (operand := exit_operand(block.exit)) is not None:
            needed.append(operand)
        for link in block.links():
            if link.args:
                incoming.setdefault(link.target, []).append(link)
    for block, links in incoming.items():
        for index, param in enumerate(block.params):
            inputs[param] = [link.args[index] for link in links]

    for value in needed:
        needed += inputs.pop(value, ())

    # What is still in `inputs` was never needed.
    for block in blocks:
        block.ops = [
            op for op in block.ops if op not in optional or (op.result and op.result not in inputs)
        ]
    for block, links in incoming.items():
        kept = [index for index, param in enumerate(block.params) if param not in inputs]
        if len(kept) < len(block.params):
            block.params = [block.params[index] for index in kept]
            for link in links:
                link.args = [link.args[index] for index in kept]
    return graph


def _is_pure_call(op: Op, declarations: Declarations) -> bool:
    if op.name == "host":
        return PRIMITIVES[op.attr].pure
    if op.name != "call":
        return False
    callee = declarations.function(op.attr)
    return "pure" in callee.hints and not callee.can_raise
