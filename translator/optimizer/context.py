"""Thread the context through every call, and turn exceptions into tests of its `pending` field.

    f(v0):                          f(c, v0):
      v1 = call g(v0)                 v1 = call g(c, v0)
      raise(v1)             =>        check_pending(c) -> a block that propagates
      propagate                       setfield pending(c, v1)
                                      propagate

From here on a call's `attr` is its `Callee`, and only `guard` and `check_pending` have links.
"""

from translator.flow.model import Block, Const, Goto, Graph, Link, Op, Propagate, Return, Value, Var
from translator.flow.types import NULL
from translator.optimizer.declarations import Declarations


def thread_context(graph: Graph, declarations: Declarations) -> Graph:
    context = Var(declarations.context)
    pending = (declarations.context, "pending")
    propagate = Block(exit=Propagate(), cold=True)
    aliases: dict[Value | None, Value] = {}
    for block in graph.blocks():
        ops: list[Op] = []
        for op in block.ops:
            name = op.name
            if aliases:
                op.args = [aliases.get(arg, arg) for arg in op.args]
            if name.startswith("call"):
                callee = declarations.callee(op)
                op.args.insert(callee.target.dispatch != "static", context)
                ops.append(Op("call", op.args, op.result, callee, None, op.line))
                if not callee.can_raise:
                    continue
                link = op.link
                if link is None or _only_propagates(link.target):
                    link = Link(propagate, [])
                if "noreturn" in callee.hints:
                    block.exit = Propagate() if link.target is propagate else Goto(link)
                    break
                # Callers ignore what a function returns with an exception pending.
                is_tail = op is block.ops[-1] and isinstance(block.exit, Return | Propagate)
                if not (is_tail and link.target is propagate):
                    ops.append(Op("check_pending", [context], None, None, link, op.line))
            elif name == "context":
                aliases[op.result] = context
            elif name == "raise":
                ops.append(Op("setfield", [context, op.args[0]], None, pending, line=op.line))
            elif name == "catch":
                ops.append(Op("getfield", [context], op.result, pending, line=op.line))
                nothing = Const(None, NULL)
                ops.append(Op("setfield", [context, nothing], None, pending, line=op.line))
            else:
                ops.append(op)
        block.ops = ops
        if aliases:
            for onward in block.links():
                onward.args = [aliases.get(arg, arg) for arg in onward.args]
            if isinstance(block.exit, Return) and block.exit.value in aliases:
                block.exit = Return(context)
    _take_native_parameters(graph, context, declarations)
    return graph


def _only_propagates(block: Block) -> bool:
    return not block.ops and isinstance(block.exit, Propagate)


def _take_native_parameters(graph: Graph, context: Var, declarations: Declarations) -> None:
    target = declarations.function(graph.name).target
    receiver = () if target.dispatch == "static" else (target.holder,)
    params = graph.entry.params
    params.insert(len(receiver), context)
    for index, (param, native) in enumerate(zip(params, receiver + target.params, strict=True)):
        if param.type != native:
            params[index] = Var(native)
            graph.entry.ops.insert(0, Op("cast", [params[index]], param))
    graph.result = target.result
