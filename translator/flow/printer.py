"""Flow graphs as text. Variables and blocks are numbered per graph, so that dumps diff cleanly."""

from translator.flow.model import (
    Block,
    Branch,
    Exit,
    FunctionRef,
    Goto,
    Graph,
    Link,
    Op,
    Return,
    Switch,
    Value,
    Var,
)


def format_graph(graph: Graph) -> str:
    return Printer(graph).text()


class Printer:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._blocks = {block: f"b{index}" for index, block in enumerate(graph.blocks())}
        self._variables: dict[Var, str] = {}
        for block in self._blocks:
            for variable in [*block.params, *(op.result for op in block.ops if op.result)]:
                self.value(variable)

    def text(self) -> str:
        graph = self._graph
        lines = [f"function {graph.name} -> {graph.result}"]
        for block in self._blocks:
            lines.append(self._header(block))
            lines += [f"    {self.op(op)}" for op in block.ops]
            lines.append(f"    {self.exit(block.exit)}")
        return "\n".join(lines) + "\n"

    def value(self, value: Value) -> str:
        if isinstance(value, Var):
            return self._variables.setdefault(value, f"v{len(self._variables)}")
        if isinstance(value.value, FunctionRef):
            return f"&{value.value.name}"
        if value.value is None or isinstance(value.value, int | float | str):
            return repr(value.value)
        return f"<{value.type}>"

    def op(self, op: Op) -> str:
        text = op.name
        if op.attr is not None:
            parts = op.attr if isinstance(op.attr, tuple) else (op.attr,)
            text += f"[{'.'.join(map(str, parts))}]"
        text += f"({self._values(op.args)})"
        if op.result is not None:
            text = f"{self._declaration(op.result)} = {text}"
        return text if op.link is None else f"{text} else {self._link(op.link)}"

    def exit(self, exit_: Exit) -> str:
        if isinstance(exit_, Goto):
            return f"goto {self._link(exit_.link)}"
        if isinstance(exit_, Branch):
            if_true, if_false = self._link(exit_.if_true), self._link(exit_.if_false)
            return f"if {self.value(exit_.condition)} then {if_true} else {if_false}"
        if isinstance(exit_, Switch):
            cases = ", ".join(f"{key}: {self._link(link)}" for key, link in exit_.cases.items())
            return f"switch {self.value(exit_.value)} {{{cases}}} else {self._link(exit_.default)}"
        if isinstance(exit_, Return) and exit_.value is not None:
            return f"return {self.value(exit_.value)}"
        return type(exit_).__name__.lower()

    def _header(self, block: Block) -> str:
        params = ", ".join(map(self._declaration, block.params))
        text = self._blocks[block] + (f"({params})" if params else "")
        return text + (": cold" if block.cold else ":")

    def _declaration(self, variable: Var) -> str:
        return self.value(variable) + (f": {variable.type}" if variable.type else "")

    def _values(self, values: list[Value]) -> str:
        return ", ".join(map(self.value, values))

    def _link(self, link: Link) -> str:
        return self._blocks[link.target] + (f"({self._values(link.args)})" if link.args else "")
