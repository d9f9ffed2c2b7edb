"""Tidy a graph that was just built: no needless parameter, block or operation stays in it.

Nothing here folds constants or looks into another function.
"""

from collections import Counter
from itertools import pairwise

from translator.flow.editing import is_harmless, join_blocks, keep_params, remove_unused
from translator.flow.model import (
    Block,
    Branch,
    Const,
    Goto,
    Graph,
    Link,
    Propagate,
    Return,
    Switch,
    Value,
)

_MIN_SWITCH_CASES = 4


def simplify(graph: Graph) -> None:
    changed = True
    while changed:
        remove_trivial_params(graph)
        remove_unused(graph, is_harmless)
        join_blocks(list(graph.blocks()))
        changed = _remove_reraises(graph) | _skip_empty_blocks(graph)
    _make_switches(graph)


def same_value(a: object, b: object) -> bool:
    if isinstance(a, Const) and isinstance(b, Const):
        # By text for floats, since 0.0 == -0.0.
        return a.type == b.type and (
            repr(a.value) == repr(b.value) if isinstance(a.value, float) else a.value == b.value
        )
    return a is b


def count_uses(blocks: list[Block]) -> Counter[Value]:
    used: list[Value] = []
    for block in blocks:
        used += block.exit_operands()
        for op in block.ops:
            used += op.args
        for link in block.links():
            used += link.args
    return Counter(used)


def _incoming(graph: Graph) -> dict[Block, list[Link]]:
    incoming: dict[Block, list[Link]] = {block: [] for block in graph.blocks()}
    for block in incoming:
        for link in block.links():
            incoming[link.target].append(link)
    return incoming


def remove_trivial_params(graph: Graph) -> None:
    """Replace each parameter that only ever receives one value by that value."""
    incoming = _incoming(graph)
    joins = [(block, links) for block, links in incoming.items() if block.params and links]
    replaced: dict[Value, Value] = {}

    def resolve(value: Value) -> Value:
        while value in replaced:
            value = replaced[value]
        return value

    count = -1
    while count != len(replaced):
        count = len(replaced)
        for block, links in joins:
            for index, param in enumerate(block.params):
                if param not in replaced:
                    values = [v for link in links if (v := resolve(link.args[index])) is not param]
                    if all(same_value(values[0], value) for value in values[1:]):
                        replaced[param] = values[0]
    if not replaced:
        return
    for block, links in joins:
        keep_params(block, links, lambda param: param not in replaced)
    for block, links in incoming.items():
        for link in links:
            link.args = [resolve(arg) for arg in link.args]
        for op in block.ops:
            op.args = [resolve(arg) for arg in op.args]
        exit_ = block.exit
        if isinstance(exit_, Branch):
            exit_.condition = resolve(exit_.condition)
        elif isinstance(exit_, Switch | Return) and exit_.value is not None:
            exit_.value = resolve(exit_.value)


def _remove_reraises(graph: Graph) -> bool:
    """Catching an exception only to raise it again is the same as leaving it pending."""
    blocks = list(graph.blocks())
    pairs = [
        (block, catch, following)
        for block in blocks
        for catch, following in pairwise(block.ops)
        if following.name == "raise" and catch.name == "catch" and following.args[0] is catch.result
    ]
    uses = count_uses(blocks) if pairs else Counter()
    needless = [pair for pair in pairs if uses[pair[2].args[0]] == 1]
    for block, catch, following in needless:
        block.ops.remove(catch)
        block.ops.remove(following)
    return bool(needless)


def _skip_empty_blocks(graph: Graph) -> bool:
    changed = False
    for block in list(graph.blocks()):
        for link in block.links():
            visited = {block}  # an empty loop has no end
            while _is_empty(target := link.target) and isinstance(target.exit, Goto):
                if target in visited or target.exit.link.target is target:
                    break
                visited.add(target)
                link.target, link.args = target.exit.link.target, target.exit.link.args[:]
                changed = True
        for op in block.ops:
            if op.link and _is_empty(op.link.target) and isinstance(op.link.target.exit, Propagate):
                op.link = None
                changed = True
        exit_ = block.exit
        if isinstance(exit_, Branch) and exit_.if_true.target is exit_.if_false.target:
            if all(map(same_value, exit_.if_true.args, exit_.if_false.args)):
                block.exit = Goto(exit_.if_true)
                changed = True
        elif isinstance(exit_, Goto) and _is_empty(exit_.link.target):
            if isinstance(exit_.link.target.exit, Propagate):
                block.exit = Propagate()
                changed = True
    return changed


def _is_empty(block: Block) -> bool:
    return not block.ops and not block.params


def _make_switches(graph: Graph) -> None:
    if sum(_equality_test(block) is not None for block in graph.blocks()) < _MIN_SWITCH_CASES:
        return
    incoming = _incoming(graph)
    uses = count_uses(list(incoming))
    absorbed: set[Block] = set()
    for head in incoming:
        if head in absorbed or (first := _equality_test(head)) is None:
            continue
        cases: dict[int, Link] = {}
        chain: list[Block] = []
        block, default = head, first[2].if_false
        while (test := _equality_test(block)) is not None:
            subject, key, branch = test
            if subject is not first[0] or uses[branch.condition] > 1:
                break
            cases.setdefault(key, branch.if_true)
            chain.append(block)
            default = branch.if_false
            block = default.target
            if len(incoming[block]) > 1 or len(block.ops) > 1:
                break
        if len(cases) >= _MIN_SWITCH_CASES:
            head.ops.pop()
            head.exit = Switch(first[0], cases, default)
            absorbed.update(chain)


def _equality_test(block: Block) -> tuple[Value, int, Branch] | None:
    """For a block that ends by branching on `subject == constant`, those two and the branch."""
    branch = block.exit
    if isinstance(branch, Branch) and block.ops:
        test = block.ops[-1]
        if test.name == "int_eq" and test.result is branch.condition:
            subject, key = test.args
            if isinstance(key, Const) and isinstance(key.value, int):
                return subject, key.value, branch
    return None
