"""The unit that holds what is derived from an interpreter for one program."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from translator.annotator.unit import RestrictedUnit
from translator.flow import types
from translator.flow.model import Block, Const, Graph, Op, Return, Var
from translator.flow.program import ClassDef, Function, Unit
from translator.flow.types import Type
from translator.specializer.lazy import fetch_lazy_values

MODULE = "program"


class DerivedUnit:
    def __init__(self, runtime: RestrictedUnit) -> None:
        self.name = MODULE
        self.runtime = runtime
        self.base: Unit | None = runtime
        self.classes: dict[str, ClassDef] = {}
        self.functions: dict[str, Function] = {}
        self.context_class = runtime.context_class
        self.entry: str | None = None
        self.notices = ""  # the licences of what the program carries
        self.graphs: dict[str, Graph] = {}
        self._uses: Counter[str] = Counter()

    def new_name(self, wanted: str) -> str:
        """A name for a function or a class."""
        name = f"{MODULE}." + "".join("_" if c in "(),[#" else c for c in wanted)
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name}#{self._uses[name]}"

    def add(
        self, graph: Graph, *hints: str, owner: str | None = None, can_raise: bool = True
    ) -> str:
        params = tuple(param.type for param in graph.entry.params)
        self.functions[graph.name] = Function(
            graph.name, MODULE, params, graph.result, owner, frozenset(hints), can_raise
        )
        self.graphs[graph.name] = fetch_lazy_values(graph)
        return graph.name

    def add_entry(self, run: str, given: Sequence[Const]) -> None:
        """The program calls `run` with those constants and its arguments."""
        arguments, status = Var(types.array_of(types.STR)), Var(types.INT)
        block = Block([arguments], [Op("call", [*given, arguments], status, run)], Return(status))
        self.entry = self.add(Graph(self.new_name("main"), block, types.INT))

    def drop_unused(self, roots: list[str]) -> None:
        """Remove the functions that only abandoned attempts at compiling something called."""
        used = dict.fromkeys(roots)
        for name, function in self.functions.items():
            if name == self.entry or function.owner is not None:
                used[name] = None
        for name in (work := list(used)):
            for block in self.graphs[name].blocks() if name in self.graphs else ():
                for op in block.ops:
                    if op.name == "call" and op.attr in self.functions and op.attr not in used:
                        used[op.attr] = None
                        work.append(op.attr)
        for name in [name for name in self.functions if name not in used]:
            del self.functions[name], self.graphs[name]

    def graph(self, function: str) -> Graph:
        return self.graphs[function]

    def module_key(self, module: str) -> str | None:
        return None

    def prebuilt(self) -> dict[str, Any]:
        return {}

    def exported(self) -> dict[str, Any]:
        return {}

    def class_of(self, instance: object) -> Type:
        return self.runtime.class_of(instance)

    def name_of(self, function: object) -> str:
        return self.runtime.name_of(function)
