"""Give each variable a slot, shared with the block parameters that it flows into.

    b1(v1): v2 = int_add(v1, 1); goto b1(v2)    =>      v1 and v2 share a slot; the link is a jump

A slot keeps one type. A variable's lifetime is a bit set over the function's statements, so that
two variables can share a slot exactly when their sets are disjoint.
"""

from dataclasses import dataclass

from translator.flow.model import Block, Link, Value, Var
from translator.flow.types import Type
from translator.optimizer.trees import Forest


@dataclass(slots=True)
class Slots:
    types: list[Type]
    of: dict[Value, int]  # a variable that is never used has no slot
    live_in: dict[Block, set[Var]]  # without the block's own parameters


def assign_slots(blocks: list[Block], forest: Forest, private: int, has_receiver: bool) -> Slots:
    """Unrelated variables only share slots once `private` of them are taken."""
    links = {block: block.links() for block in blocks}
    live_in = _liveness(blocks, links, forest)
    lifetimes = _lifetimes(blocks, live_in, forest)
    params = blocks[0].params
    for param in params:
        lifetimes[param] = lifetimes.get(param, 0) | 1
    if has_receiver:
        lifetimes[params[0]] = -1
    webs = _coalesce(blocks, links, lifetimes)

    slots = Slots([], {}, live_in)
    busy: list[int] = []
    by_type: dict[Type, list[int]] = {}
    variables = params + [each for block in blocks for each in _defined(block) if each in lifetimes]
    for variable in variables:
        if variable in slots.of:
            continue
        web = webs.get(variable) or [variable]
        lifetime = lifetimes[web[0]]
        candidates = by_type.setdefault(variable.type, [])
        for slot in candidates if len(busy) >= private else ():
            if not busy[slot] & lifetime:
                busy[slot] |= lifetime
                break
        else:
            slot = len(busy)
            busy.append(lifetime)
            candidates.append(slot)
            slots.types.append(variable.type)
        for member in web:
            slots.of[member] = slot
    return slots


def _defined(block: Block) -> list[Var]:
    return block.params + [op.result for op in block.ops if op.result is not None]


def _liveness(
    blocks: list[Block], links: dict[Block, list[Link]], forest: Forest
) -> dict[Block, set[Var]]:
    defined = {block: set(_defined(block)) for block in blocks}
    live_in: dict[Block, set[Var]] = {}
    predecessors: dict[Block, set[Block]] = {block: set() for block in blocks}
    for block in blocks:
        used = {arg for link in links[block] for arg in link.args if isinstance(arg, Var)}
        live_in[block] = used.union(*forest.loads[block]) - defined[block]
        for link in links[block]:
            predecessors[link.target].add(block)
    stale = set(blocks)
    while stale:
        for block in reversed(blocks):
            if block in stale:
                stale.remove(block)
                for predecessor in predecessors[block]:
                    if more := live_in[block] - defined[predecessor] - live_in[predecessor]:
                        live_in[predecessor] |= more
                        stale.add(predecessor)
    if live_in[blocks[0]]:
        raise AssertionError("a variable is used where its definition does not dominate")
    return live_in


def _lifetimes(
    blocks: list[Block], live_in: dict[Block, set[Var]], forest: Forest
) -> dict[Value, int]:
    """Bit n is set where the variable must be kept until statement n starts."""
    lifetimes: dict[Value, int] = {}
    point = 0
    for block in blocks:
        start = 1 << point
        born: dict[Value, int] = {}
        last_use: dict[Value, int] = {}
        loads = forest.loads[block]
        for op, loaded in zip(block.ops, loads, strict=False):
            point += 1
            for variable in loaded:
                last_use[variable] = point
            if op.link is not None:
                if live := live_in[op.link.target]:
                    last_use.update(dict.fromkeys(live, point))
                for arg in op.link.args:
                    last_use[arg] = point
            elif op.result is not None:
                born[op.result] = 1 << point
        point += 1
        leaving: list[Value] = [*loads[-1]]
        for link in block.exit_links():
            leaving += link.args
            leaving += live_in[link.target]
        last_use.update(dict.fromkeys(leaving, point))
        for value, end in last_use.items():
            if isinstance(value, Var):
                lifetimes[value] = lifetimes.get(value, 0) | (1 << end) - born.get(value, start)
    return lifetimes


def _coalesce(
    blocks: list[Block], links: dict[Block, list[Link]], lifetimes: dict[Value, int]
) -> dict[Value, list[Var]]:
    """Group variables into webs. The lifetime of a web's first member becomes that of them all."""
    webs: dict[Value, list[Var]] = {}
    position = {block: index for index, block in enumerate(blocks)}
    carrying = [
        (link.target.cold or block.cold, position[link.target] > position[block], link)
        for block in blocks
        for link in links[block]
        if link.args
    ]
    # Moves cost most on the back edges of warm loops.
    for _, _, link in sorted(carrying, key=lambda each: each[:2]):
        for param, arg in zip(link.target.params, link.args, strict=True):
            if isinstance(arg, Var) and arg.type == param.type and param in lifetimes:
                web, other = webs.get(param) or [param], webs.get(arg) or [arg]
                if not lifetimes[web[0]] & lifetimes[other[0]]:
                    if len(web) < len(other):
                        web, other = other, web
                    lifetimes[web[0]] |= lifetimes[other[0]]
                    web += other
                    for member in (web[0], *other):
                        webs[member] = web
    return webs
