"""Copy a graph, so that later passes may edit it, and drop its hints on the way.

v1 = hint promote(v0)
v2 = hint sketching()       =>      branch False b1(v0) b2()
branch v2 b1(v1) b2()
"""

from translator.flow.model import Block, Branch, Const, Goto, Graph, Link, Op, Return, Switch, Value
from translator.flow.types import BOOL
from translator.optimizer.declarations import Declarations
from translator.restricted import hints


def drop_hints(graph: Graph, declarations: Declarations) -> Graph:
    copies: dict[Block, Block] = {}
    unfilled: list[Block] = []  # a block is filled after those that dominate it
    given: dict[Value, Value] = {}

    def copy_block(block: Block) -> Block:
        copy = copies.get(block)
        if copy is None:
            copy = copies[block] = Block(block.params[:], [], block.exit, block.cold)
            unfilled.append(block)
        return copy

    def copy_values(values: list[Value]) -> list[Value]:
        return [given.get(value, value) for value in values] if given else values[:]

    def copy_link(link: Link) -> Link:
        return Link(copy_block(link.target), copy_values(link.args))

    entry = copy_block(graph.entry)
    while unfilled:
        block = unfilled.pop()
        copy = copies[block]
        for op in block.ops:
            if op.name != "hint":
                link = op.link and copy_link(op.link)
                copy.ops.append(
                    Op(op.name, copy_values(op.args), op.result, op.attr, link, op.line)
                )
            elif op.result is not None:
                is_question = getattr(hints, op.attr).__annotations__["return"] is bool
                value = Const(False, BOOL) if is_question else copy_values(op.args)[-1]
                if value.type == op.result.type:
                    given[op.result] = value
                else:
                    copy.ops.append(Op("cast", [value], op.result, line=op.line))
        exit_ = block.exit
        if isinstance(exit_, Goto):
            copy.exit = Goto(copy_link(exit_.link))
        elif isinstance(exit_, Branch):
            copy.exit = Branch(
                given.get(exit_.condition, exit_.condition),
                copy_link(exit_.if_true),
                copy_link(exit_.if_false),
            )
        elif isinstance(exit_, Switch):
            cases = {key: copy_link(link) for key, link in exit_.cases.items()}
            copy.exit = Switch(given.get(exit_.value, exit_.value), cases, copy_link(exit_.default))
        elif isinstance(exit_, Return):
            copy.exit = Return(exit_.value and given.get(exit_.value, exit_.value))
    return Graph(graph.name, entry, graph.result, graph.file)
