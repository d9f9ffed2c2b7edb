"""Graphs as bytes. Equal graphs give equal bytes, and a long chain of blocks needs no recursion."""

import marshal
from collections.abc import Callable
from typing import Any, NamedTuple

from translator.flow.model import (
    Block,
    Branch,
    Const,
    Exit,
    FunctionRef,
    Goto,
    Graph,
    Link,
    Op,
    Propagate,
    Return,
    Switch,
    Unreachable,
    Value,
    Var,
)

_FORMAT_WITHOUT_SHARING = 2  # later formats depend on reference counts


class External(NamedTuple):
    """Stands for the value of a constant that lives outside the graph."""

    key: Any  # tuples of numbers and strings


def dump_graph(graph: Graph) -> bytes:
    """The graph, less its file. Each prebuilt constant must be an `External`."""
    blocks = {block: index for index, block in enumerate(graph.blocks())}
    variables: dict[Var, int] = {}

    def value(item: Value | None) -> Any:
        if item is None:
            return None
        if isinstance(item, Var):
            return variables.setdefault(item, len(variables))
        if isinstance(item.value, FunctionRef):
            return ("function", item.value.name, item.type)
        if isinstance(item.value, External):
            return ("external", item.value.key, item.type)
        return ("plain", item.value, item.type)

    def link(item: Link | None) -> Any:
        return item and (blocks[item.target], [value(arg) for arg in item.args])

    def exit_(item: Exit) -> Any:
        if isinstance(item, Goto):
            return ("Goto", link(item.link))
        if isinstance(item, Branch):
            return ("Branch", value(item.condition), link(item.if_true), link(item.if_false))
        if isinstance(item, Switch):
            cases = [(key, link(case)) for key, case in item.cases.items()]
            return ("Switch", value(item.value), cases, link(item.default))
        return ("Return", value(item.value)) if isinstance(item, Return) else (type(item).__name__,)

    def op(item: Op) -> Any:
        args = [value(arg) for arg in item.args]
        return (item.name, args, value(item.result), item.attr, link(item.link), item.line)

    rows = [
        (
            [value(p) for p in block.params],
            [op(o) for o in block.ops],
            exit_(block.exit),
            block.cold,
        )
        for block in blocks
    ]
    types = [variable.type for variable in variables]
    return marshal.dumps((graph.name, graph.result, types, rows), _FORMAT_WITHOUT_SHARING)


def load_graph(data: bytes, file: str, fetch: Callable[[Any], object]) -> Graph:
    """Undo `dump_graph`; `fetch` gives the value for the key of an `External`."""
    name, result, types, rows = marshal.loads(data)
    variables = [Var(type_) for type_ in types]
    blocks = [Block() for _ in rows]

    def value(item: Any) -> Value:
        if isinstance(item, int):
            return variables[item]
        kind, content, type_ = item
        if kind != "plain":
            content = FunctionRef(content) if kind == "function" else fetch(content)
        return Const(content, type_)

    def link(item: Any) -> Link:
        return Link(blocks[item[0]], [value(arg) for arg in item[1]])

    def exit_(kind: str, *parts: Any) -> Exit:
        if kind == "Goto":
            return Goto(link(parts[0]))
        if kind == "Branch":
            return Branch(value(parts[0]), link(parts[1]), link(parts[2]))
        if kind == "Switch":
            cases = {key: link(case) for key, case in parts[1]}
            return Switch(value(parts[0]), cases, link(parts[2]))
        if kind == "Return":
            return Return(None if parts[0] is None else value(parts[0]))
        return Propagate() if kind == "Propagate" else Unreachable()

    for block, (params, ops, exit_row, cold) in zip(blocks, rows, strict=True):
        block.params = [variables[index] for index in params]
        for op_name, args, index, attr, handler, line in ops:
            defined = None if index is None else variables[index]
            operands = [value(arg) for arg in args]
            block.ops.append(Op(op_name, operands, defined, attr, handler and link(handler), line))
        block.exit = exit_(*exit_row)
        block.cold = cold
    return Graph(name, blocks[0], result, file)
