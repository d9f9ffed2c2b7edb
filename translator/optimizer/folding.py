"""Fold constants and copies, and prune the branches that they decide and links that no call takes.

    v1 = int_add(1, 2)
    v2 = int_lt(v1, 5)          =>      goto b1()       and b1 uses 3 for its parameter
    branch v2 b1(v1) b2()

One sweep in reverse postorder, so the parameters of a loop header are left alone.
"""

from translator.flow.editing import keep_params
from translator.flow.model import (
    Block,
    Branch,
    Const,
    Goto,
    Graph,
    Link,
    Op,
    Return,
    Switch,
    Value,
)
from translator.flow.operations import OPERATIONS, SHIFTS
from translator.flow.types import BOOL, INT
from translator.optimizer.declarations import Declarations
from translator.restricted.words import WORD_MAX, WORD_MIN

_FOLDS = {name: each.fold for name, each in OPERATIONS.items() if each.fold is not None}
# The right operand that leaves the left one unchanged.
_NEUTRAL = {
    **dict.fromkeys(("int_add", "int_sub", "int_or", "int_xor", *SHIFTS), 0),
    **{"int_mul": 1, "int_and": -1, "bool_and": True, "bool_or": False, "bool_xor": False},
}


def fold_constants(graph: Graph, declarations: Declarations) -> Graph:
    blocks = list(graph.blocks())
    headers = _loop_headers(blocks)
    known: dict[Value, Value] = {}
    incoming: dict[Block, list[Link]] = {graph.entry: []}
    for block in blocks:
        if block not in headers:
            if block not in incoming:
                continue
            if block.params and block is not graph.entry:
                _fold_parameters(block, incoming[block], known)
        _fold_block(block, known, declarations)
        for link in block.links():
            if link.args:
                link.args = [known.get(arg, arg) for arg in link.args]
            incoming.setdefault(link.target, []).append(link)
    return graph


def _loop_headers(blocks: list[Block]) -> set[Block]:
    seen: set[Block] = set()
    headers: set[Block] = set()
    for block in blocks:
        seen.add(block)
        headers.update([link.target for link in block.links() if link.target in seen])
    return headers


def _fold_parameters(block: Block, links: list[Link], known: dict[Value, Value]) -> None:
    for index, param in enumerate(block.params):
        first = links[0].args[index]
        if all(link.args[index] is first for link in links):
            is_null = isinstance(first, Const) and first.value is None
            known[param] = Const(None, param.type) if is_null else first
    keep_params(block, links, lambda param: param not in known)


def _fold_block(block: Block, known: dict[Value, Value], declarations: Declarations) -> None:
    ops = []
    for op in block.ops:
        args = op.args = [known.get(arg, arg) for arg in op.args]
        if op.link is None:
            if args and op.result is not None and (value := _fold(op, op.result.type)) is not None:
                known[op.result] = value
                continue
        elif op.name != "guard":
            if not declarations.callee(op).can_raise:
                op.link = None
        elif isinstance(args[0], Const) and isinstance(args[1], Const):
            if args[0].value == args[1].value:
                continue
            block.exit = Goto(op.link)
            break
        ops.append(op)
    block.ops = ops
    exit_ = block.exit
    if isinstance(exit_, Branch):
        value = exit_.condition = known.get(exit_.condition, exit_.condition)
        if isinstance(value, Const):
            block.exit = Goto(exit_.if_true if value.value else exit_.if_false)
    elif isinstance(exit_, Switch):
        value = exit_.value = known.get(exit_.value, exit_.value)
        if isinstance(value, Const):
            block.exit = Goto(exit_.cases.get(value.value, exit_.default))
    elif isinstance(exit_, Return) and exit_.value is not None:
        exit_.value = known.get(exit_.value, exit_.value)


def _fold(op: Op, result_type: str) -> Value | None:
    name, first, last = op.name, op.args[0], op.args[-1]
    if name == "cast" and first.type == result_type:
        return first
    if not isinstance(last, Const):
        return None
    if not isinstance(first, Const):
        return first if name in _NEUTRAL and _NEUTRAL[name] == last.value else None
    if name == "ref_eq" and (first.value is None or last.value is None):
        return Const(first.value is last.value, BOOL)
    if name == "isinstance" and first.value is None:
        return Const(False, BOOL)
    # Code that never runs may break an operation's conditions.
    if name not in _FOLDS or (name in SHIFTS and not 0 <= last.value < 64):
        return None
    try:
        value = _FOLDS[name](*[arg.value for arg in op.args if isinstance(arg, Const)])
    except (ArithmeticError, ValueError):
        return None
    if result_type == INT and not WORD_MIN <= value <= WORD_MAX:
        return None
    return Const(value, result_type)
