"""Native interfaces, inferred from what compiled code does with values of many classes.

Each operation on such a value becomes a method, whose body in each class is the interpreter's
function specialized to that class. Operations on the same classes are merged into one interface,
and an interface extends those that all of its classes implement.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import Block, Const, Graph, Var
from translator.flow.program import ClassDef, Function
from translator.flow.types import Type
from translator.specializer.calls import Caller
from translator.specializer.cases import Case
from translator.specializer.outlines import Outline, outline_of_arguments
from translator.specializer.unit import MODULE
from translator.specializer.values import FALSE, Outcomes, State, Unknown, Value

if TYPE_CHECKING:
    from translator.specializer.compiler import Compiler

# Up to this many classes, testing for each is faster than an interface.
_MOST_TESTED = 7


class Interfaces:
    def __init__(self, compiler: Compiler) -> None:
        self.compiler = compiler
        self.world = compiler.world
        self.unit = compiler.world.unit
        self._by_classes: dict[frozenset[Type], ClassDef] = {}
        self._methods: dict[Hashable, str] = {}
        self._unbuilt: list[tuple[str, str, Outline, Case]] = []

    def call(self, caller: Caller, state: State, name: str, args: list[Value]) -> Outcomes | None:
        receiver = state.resolve(args[0])
        if not isinstance(receiver, Unknown) or caller.exact_class(receiver):
            return None
        cases, rest = caller.cases_of(receiver.prediction)
        natives = [case for case in cases if case.type in self.world.language.natives]
        if len(natives) <= _MOST_TESTED:
            return None
        interface = self._interface(frozenset(case.type for case in natives))
        has_others = bool(rest) or any(c.constant is None and c not in natives for c in cases)
        test = caller.emit(state, "isinstance", [receiver], types.BOOL, interface.name)
        outcomes: Outcomes = []
        for side, implements in caller.sides(state, test, True, has_others):
            if implements:
                side, tainted = caller.expect(side, self._is_tainted(caller, side, receiver), False)
                outcomes += self._call_method(caller, side, interface, natives, name, args)
                if tainted is None:
                    continue
                side = tainted
            outcomes += caller.residual(side, *self._generic_call(name, args))
        return outcomes

    def _generic_call(
        self, name: str, args: list[Value]
    ) -> tuple[Function, list[Value], str, object]:
        function = self.world.function(name)
        if function.owner is None:
            return function, args, "call", name
        return function, args, "call_method", (function.owner, name.rpartition(".")[2])

    def _is_tainted(self, caller: Caller, state: State, receiver: Value) -> Unknown:
        function = self.world.function(self.world.language.services.is_tainted)
        instance = caller.emit(state, "cast", [receiver], function.params[0])
        return caller.emit(state, "call", [instance], types.BOOL, function.name)

    def _interface(self, classes: frozenset[Type]) -> ClassDef:
        if classes not in self._by_classes:
            name = self.unit.new_name("Interface")
            self._by_classes[classes] = self.unit.classes[name] = ClassDef(
                name, MODULE, is_interface=True
            )
        return self._by_classes[classes]

    def _call_method(
        self,
        caller: Caller,
        state: State,
        interface: ClassDef,
        natives: list[Case],
        name: str,
        args: list[Value],
    ) -> Outcomes:
        outline = outline_of_arguments(caller, state, args, with_predictions=True)
        values = outline.values
        result = self.world.function(name).result
        key = (interface.name, name, outline.key)
        if key not in self._methods:
            texts = [
                getattr(value.value, "text", "") for value in values if isinstance(value, Const)
            ]
            method = "_".join(
                [name.rpartition(".")[2], *filter(None, texts), str(len(self._methods))]
            )
            params = (interface.name, *(leaf.type for leaf in outline.leaves[1:]))
            declared = self.unit.new_name(f"{interface.name.partition('.')[2]}.{method}")
            self.unit.functions[declared] = Function(
                declared, MODULE, params, result, interface.name
            )
            interface.methods[method] = declared
            self._methods[key] = method
            self._unbuilt += [(method, name, outline, case) for case in natives]
        method = self._methods[key]
        receiver = caller.emit(state, "cast", [values[0]], interface.name)
        function = self.unit.functions[interface.methods[method]]
        passed: list[Value] = [receiver, *outline.leaves[1:]]
        return caller.residual(state, function, passed, "call_method", (interface.name, method))

    def build_next(self) -> bool:
        """Give one class one of its methods. False if all are there."""
        if not self._unbuilt:
            return False
        method, name, outline, case = self._unbuilt.pop()
        caller = Caller(self.compiler)
        entry = Block([Var(case.type), *(Var(leaf.type) for leaf in outline.leaves[1:])])
        state = State(entry)
        args = outline.rebuild(state, entry.params)
        instance = Unknown(entry.params[0], case.prediction or ANY, True)
        state.known[instance.key] = instance
        # The caller has made sure of this.
        ((_, tainted),) = caller.inline(state, self.world.language.services.is_tainted, [instance])
        assert isinstance(tainted, Unknown)
        state.known[tainted.key] = FALSE
        result = self.world.function(name).result
        caller.return_each(caller.call(state, self._override(name, case.type), args), result)
        graph = Graph(self.unit.new_name(f"{case.type.partition('.')[2]}.{method}"), entry, result)
        self.unit.classes[case.type].methods[method] = self.unit.add(
            caller.keep_depth(graph), owner=case.type
        )
        return True

    def _override(self, name: str, class_: Type) -> str:
        if self.world.function(name).owner is None:
            return name
        return self.world.scope.method(class_, name.rpartition(".")[2]).name

    def link(self) -> None:
        for classes, interface in self._by_classes.items():
            wider = [other for other in self._by_classes if classes < other]
            nearest = [other for other in wider if not any(between < other for between in wider)]
            interface.interfaces = [self._by_classes[other].name for other in nearest]
            for class_ in sorted(classes):
                self.unit.classes[class_].interfaces.append(interface.name)
