"""Order the blocks: each loop's body together, and what seldom runs at the end.

    header, exit, handler, body     =>      header, body, exit, handler

A block is cold if it says so, or if only exceptions and cold blocks lead to it.
"""

from translator.flow.model import Block, Graph


def lay_out(graph: Graph) -> list[Block]:
    successors: dict[Block, list[Block]] = {}
    order = _reverse_postorder(graph.entry, successors)
    depths = _loop_depths(order, successors)
    if depths:
        for targets in successors.values():
            targets.sort(key=lambda target: -depths.get(target, 0))
        order = _reverse_postorder(graph.entry, successors)
    reached = {graph.entry}
    warm, cold = [], []
    for block in order:
        if block is graph.entry or (block in reached and not block.cold):
            warm.append(block)
            reached.update([link.target for link in block.exit_links()])
            reached.update([op.link.target for op in block.ops if op.link and op.name == "guard"])
        else:
            cold.append(block)
    return warm + cold


def _reverse_postorder(entry: Block, successors: dict[Block, list[Block]]) -> list[Block]:
    """Earlier successors come earlier. Fills in `successors` where it is missing."""

    def targets(block: Block) -> list[Block]:
        if block not in successors:
            found = [link.target for link in block.exit_links()]
            successors[block] = found + [op.link.target for op in block.ops if op.link]
        return successors[block][:]

    order = []
    seen = {entry}
    stack = [(entry, targets(entry))]
    while stack:
        rest = stack[-1][1]
        if not rest:
            order.append(stack.pop()[0])
        elif (target := rest.pop()) not in seen:
            seen.add(target)
            stack.append((target, targets(target)))
    return order[::-1]


def _loop_depths(order: list[Block], successors: dict[Block, list[Block]]) -> dict[Block, int]:
    position = {block: index for index, block in enumerate(order)}
    predecessors: dict[Block, list[Block]] = {block: [] for block in order}
    latches: dict[Block, list[Block]] = {}
    for block in order:
        for target in successors[block]:
            predecessors[target].append(block)
            if position[target] <= position[block]:
                latches.setdefault(target, []).append(block)
    depths: dict[Block, int] = {}
    for header, work in latches.items():
        body = {header}
        for block in work:
            if block not in body and position[block] > position[header]:
                body.add(block)
                work += predecessors[block]
        for block in body:
            depths[block] = depths.get(block, 0) + 1
    return depths
