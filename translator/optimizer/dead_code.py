"""Remove the operations and block parameters that nothing needs.

    v1 = getfield size(v0)
    v2 = int_add(v1, 1)         =>      goto b1(v0)       if b1 only uses its first parameter
    goto b1(v0, v2)

Values that only feed each other around a loop go too. Control flow is left alone.
"""

from translator.flow.editing import is_harmless, remove_unused
from translator.flow.model import Graph, Op
from translator.optimizer.declarations import Declarations


def remove_dead_code(graph: Graph, declarations: Declarations) -> Graph:
    def is_droppable(op: Op) -> bool:
        if op.name != "call":
            return is_harmless(op)
        callee = declarations.function(op.attr)
        return "pure" in callee.hints and not callee.can_raise

    remove_unused(graph, is_droppable)
    return graph
