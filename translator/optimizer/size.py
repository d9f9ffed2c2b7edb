"""A cheap guess at the size of a graph's JVM code, for those who decide what to inline or split."""

from translator.flow.model import Const, Graph

# An operation's own bytes, without its operands. Calls include the test for an exception.
_BYTES = {
    **dict.fromkeys(("call", "call_method", "call_indirect"), 12),
    **dict.fromkeys(("getfield", "setfield", "isinstance", "checked_cast", "new_array"), 3),
    **dict.fromkeys(("cast", "host", "array_copy", "raise"), 4),
    **{"new": 9, "catch": 10, "guard": 2},
}
_FREE = ("hint", "context")
_JUMP = 3


def estimated_size(graph: Graph) -> int:
    """In bytes. Code that lowering will find dead is counted too."""
    size = 0
    for block in graph.blocks():
        size += 1 + _JUMP * len(block.exit_links()) + len(block.params)
        for op in block.ops:
            if op.name not in _FREE:
                size += _BYTES.get(op.name, 1)
                # About half of all variables stay on the stack, at no cost.
                for arg in op.args:
                    size += 2 if isinstance(arg, Const) else 1
    return size
