"""The edits to a graph that both the front end and the optimizer make."""

from collections import Counter
from collections.abc import Callable

from translator.flow.model import Block, Goto, Graph, Link, Op, Value, Var
from translator.flow.operations import OPERATIONS, Effect
from translator.restricted.host import PRIMITIVES

_HARMLESS = {name for name, op in OPERATIONS.items() if op.effect in (Effect.NONE, Effect.READS)}


def is_harmless(op: Op) -> bool:
    """Whether it changes nothing, as far as one can tell without looking into a callee."""
    return op.name in _HARMLESS or (op.name == "host" and PRIMITIVES[op.attr].pure)


def keep_params(block: Block, links: list[Link], keep: Callable[[Var], bool]) -> None:
    """Drop the other parameters, and their arguments in `links`, which are all that lead here."""
    kept = [index for index, param in enumerate(block.params) if keep(param)]
    if len(kept) < len(block.params):
        block.params = [block.params[index] for index in kept]
        for link in links:
            link.args = [link.args[index] for index in kept]


def remove_unused(graph: Graph, is_droppable: Callable[[Op], bool]) -> None:
    """Drop the parameters and the droppable operations that nothing depends on."""
    blocks = list(graph.blocks())
    inputs: dict[Value, list[Value]] = {}
    needed: list[Value] = []
    optional: set[Op] = set()
    incoming: dict[Block, list[Link]] = {}
    for block in blocks:
        for op in block.ops:
            if is_droppable(op):
                optional.add(op)
                if op.result is not None:
                    inputs[op.result] = op.args
            else:
                needed += op.args
        needed += block.exit_operands()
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
        keep_params(block, links, lambda param: param not in inputs)


def join_blocks(blocks: list[Block]) -> None:
    """Append each block to its only predecessor, if that goes nowhere else. The entry is first."""
    entrances = Counter([link.target for block in blocks for link in block.links()])
    joined: set[Block] = set()
    for block in blocks:
        while block not in joined and isinstance(block.exit, Goto):
            following = block.exit.link.target
            if following.params or entrances[following] > 1:
                break
            block.ops += following.ops
            block.exit = following.exit
            block.cold |= following.cold and block is not blocks[0]
            joined.add(following)
