"""Send links past blocks that do nothing, and join a block to its only predecessor.

    b0: goto b1(True)
    b1(v0): branch v0 b2() b3()     =>      b0: return 1
    b2: return 1

A block whose parameters are used further on is not bypassed.
"""

from translator.flow.editing import join_blocks
from translator.flow.model import Block, Branch, Const, Goto, Graph, Link, Value
from translator.optimizer.declarations import Declarations

_MAX_HOPS = 8  # an empty loop would go on for ever


def thread_jumps(graph: Graph, declarations: Declarations) -> Graph:
    blocks = list(graph.blocks())
    empty = _empty_blocks(blocks[1:])
    if empty:
        for block in blocks:
            for link in block.links():
                if link.target in empty:
                    _thread(link, empty)
        blocks = list(graph.blocks())
    for block in blocks:
        _drop_idle_tests(block)
    join_blocks(blocks)
    return graph


def _drop_idle_tests(block: Block) -> None:
    """Remove a last branch or guard that goes to the same place either way."""
    if isinstance(block.exit, Branch) and _is_same_jump(block.exit.if_true, block.exit.if_false):
        block.exit = Goto(block.exit.if_true)
    while isinstance(block.exit, Goto) and block.ops and block.ops[-1].name == "guard":
        if not _is_same_jump(block.ops[-1].link, block.exit.link):
            break
        block.ops.pop()


def _is_same_jump(first: Link | None, second: Link) -> bool:
    return first is not None and first.target is second.target and first.args == second.args


def _empty_blocks(blocks: list[Block]) -> set[Block]:
    empty = {each for each in blocks if not each.ops and isinstance(each.exit, Goto | Branch)}
    homes: dict[Value, Block] = {param: each for each in empty for param in each.params}
    if homes:
        for block in blocks:
            used = block.exit_operands()
            for op in block.ops:
                used += op.args
            for link in block.links():
                used += link.args
            empty.difference_update({homes[each] for each in homes.keys() & used} - {block})
    return empty


def _thread(link: Link, empty: set[Block]) -> None:
    for _ in range(_MAX_HOPS):
        block = link.target
        if block not in empty:
            return
        given: dict[Value, Value] = dict(zip(block.params, link.args, strict=True))
        if isinstance(block.exit, Branch):
            condition = given.get(block.exit.condition)
            if not isinstance(condition, Const):
                return
            onward = block.exit.if_true if condition.value else block.exit.if_false
        else:
            onward = block.exit_links()[0]
        link.target, link.args = onward.target, [given.get(arg, arg) for arg in onward.args]
