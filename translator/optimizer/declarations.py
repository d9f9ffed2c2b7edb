"""What lowering may know about the world outside the graph in hand.

Every answer is recorded, so that code lowered earlier can be reused while they all still hold.
"""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from translator.flow.model import Op
from translator.flow.program import ClassDef, Function, Scope, Unit
from translator.flow.types import Type, is_array, is_class, signature_of
from translator.optimizer.stack_code import OBJECT, Target

F = TypeVar("F", bound=Callable[..., Any])
Facts = dict[tuple[str, ...], Any]

# A VM verifies a class as a whole, so what seldom runs is kept apart, in small classes.
_FUNCTIONS_PER_CLASS = {"functions": 24, "cold": 16}


class Callee(NamedTuple):
    target: Target
    can_raise: bool
    hints: frozenset[str]


class ClassShape(NamedTuple):
    kind: str
    base: str | None
    interfaces: tuple[str, ...]
    fields: tuple[tuple[str, Type], ...]
    methods: tuple[str, ...]  # function names


def role_of(unit: Unit) -> str:
    """Keeps the classes that are generated for a unit apart from those of its base."""
    return "runtime" if unit.entry is None else "program"


def _recorded(question: F) -> F:
    name = question.__name__

    @wraps(question)
    def ask(self: "Declarations", *args: str) -> Any:
        key = (name, *args)
        answer = self.facts.get(key)
        if answer is None:
            answer = self.facts[key] = question(self, *args)
        return answer

    return cast(F, ask)


class Declarations:
    def __init__(self, unit: Unit) -> None:
        self.facts: Facts = {}
        self.context = unit.context_class
        self._scope = Scope(unit)
        self._holders: dict[str, str] = {}
        if unit.base is not None:
            statics = [each for each in unit.functions.values() if each.owner is None]
            statics.sort(key=lambda each: each.module)
            for kind, size in _FUNCTIONS_PER_CLASS.items():
                names = [
                    each.name for each in statics if ("cold" in each.hints) == (kind == "cold")
                ]
                for number, name in enumerate(names):
                    self._holders[name] = f"program.#{kind}{number // size}"

    def still_hold(self, facts: Facts) -> bool:
        try:
            return all(getattr(self, key[0])(*key[1:]) == answer for key, answer in facts.items())
        except KeyError:
            return False

    @_recorded
    def function(self, name: str) -> Callee:
        """The callee of a `call`."""
        function = self._scope.function(name)
        if function.owner is None:
            holder = self._holders.get(name) or f"{function.module}.#functions"
            params = (self.context, *function.params)
            target = Target("static", holder, name, params, function.result)
        else:
            owner = self._scope.class_def(function.owner)
            method = next(key for key, value in owner.methods.items() if value == name)
            target = self._method_target(owner, method)
            if not (owner.final or owner.is_interface):
                target = target._replace(dispatch="exact")
        return Callee(target, function.can_raise, function.hints)

    @_recorded
    def method(self, class_name: str, method: str) -> Callee:
        """The callee of a `call_method`. An override need not share a method's hints."""
        for owner in self._supertypes(class_name):
            if method in owner.methods:
                can_raise = self._scope.function(owner.methods[method]).can_raise
                return Callee(self._method_target(owner, method), can_raise, frozenset())
        raise KeyError(f"{class_name}.{method}")

    def callee(self, op: Op) -> Callee:
        if op.name == "call":
            return self.function(op.attr)
        if op.name == "call_method":
            return self.method(*op.attr)
        return Callee(self.indirect(op.args[0].type), True, frozenset())

    def indirect(self, function_type: Type) -> Target:
        """The target of a `call_indirect`. A function type names its own abstract class."""
        params, result = signature_of(function_type)
        return Target("virtual", function_type, "invoke", (self.context, *params), result)

    @_recorded
    def field(self, class_name: str, name: str) -> tuple[str, str, Type]:
        for owner in self._scope.ancestors(class_name):
            if name in owner.fields:
                return owner.name, name, owner.fields[name].type
        raise KeyError(f"{class_name}.{name}")

    @_recorded
    def shape(self, class_name: str) -> ClassShape:
        found = self._scope.class_def(class_name)
        return ClassShape(
            "interface" if found.is_interface else "final" if found.final else "open",
            found.base,
            tuple(found.interfaces),
            tuple((name, field.type) for name, field in found.fields.items()),
            tuple(found.methods.values()),
        )

    @_recorded
    def fits(self, source: Type, target: Type) -> bool:
        """Whether a value of type `source` is a `target` with no cast."""
        if target in (source, OBJECT):
            return True
        if is_array(source) and is_array(target):
            return self.fits(source[1:], target[1:])
        if source == OBJECT or not (is_class(source) and is_class(target)):
            return False
        return self._scope.is_subclass(source, target)

    def _supertypes(self, class_name: str) -> Iterator[ClassDef]:
        ancestors = list(self._scope.ancestors(class_name))
        yield from ancestors
        for ancestor in ancestors:
            for interface in ancestor.interfaces:
                yield from self._supertypes(interface)

    def _method_target(self, owner: ClassDef, method: str) -> Target:
        # The VMs match an override by its signature, so it takes that of the first declaration.
        first = [each for each in self._scope.ancestors(owner.name) if method in each.methods][-1]
        declared: Function = self._scope.function(first.methods[method])
        dispatch = "interface" if owner.is_interface else "virtual"
        params = (self.context, *declared.params[1:])
        return Target(dispatch, owner.name, method, params, declared.result)
