"""Classes, functions and units: what surrounds the flow graphs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from translator.flow.model import Graph
from translator.flow.types import Type


@dataclass(eq=False, slots=True)
class Field:
    type: Type
    final: bool = False  # set by `__init__` alone


@dataclass(eq=False, slots=True)
class ClassDef:
    name: str
    module: str
    base: str | None = None
    fields: dict[str, Field] = field(default_factory=dict)  # those that this class declares
    # Method name -> function name, for the dispatched methods that this class defines or overrides.
    # An interface's functions have a signature and no graph.
    methods: dict[str, str] = field(default_factory=dict)
    interfaces: list[str] = field(default_factory=list)
    is_interface: bool = False
    final: bool = False  # has no subclass, in this unit or any other
    hints: frozenset[str] = frozenset()


@dataclass(eq=False, slots=True)
class Function:
    """A function's declaration. A method's first parameter is `self`."""

    name: str
    module: str
    params: tuple[Type, ...]
    result: Type
    # For a function in `ClassDef.methods`, that class. All others are static functions.
    owner: str | None = None
    # The names of its `restricted.hints` decorators, and "noreturn" if it always raises.
    hints: frozenset[str] = frozenset()
    # For a dispatched method, true if any method that it overrides or that overrides it can raise.
    can_raise: bool = True


class Unit(Protocol):
    """What becomes one assembly, or one set of class files: a restricted program or a runtime,
    or the code that the specializer derives from a runtime, which is then its `base`."""

    name: str
    base: Unit | None
    # These two cover this unit alone; `Scope` looks through the bases too.
    classes: dict[str, ClassDef]
    functions: dict[str, Function]
    context_class: str
    # `main(argv: Array[str]) -> int`; None for a runtime.
    entry: str | None

    def graph(self, function: str) -> Graph:
        """The body of one of `functions`. It is shared: a pass that edits it must copy it."""

    def module_key(self, module: str) -> str | None:
        """A digest of that module's classes, functions and graphs; None if it is not to be
        cached. It does not cover what other modules declare."""

    def prebuilt(self) -> dict[str, Any]:
        """The live objects and arrays that this unit's graphs hold as constants, and any others
        that it exports, by names that are stable from one translation to the next."""

    def exported(self) -> dict[str, Any]:
        """The part of `prebuilt` that is cheap to get: all but slow baked tables. A unit built on
        this one may hold whatever these reach as a constant."""

    def class_of(self, instance: object) -> Type:
        """The type of a live prebuilt object or array."""

    def name_of(self, function: object) -> str:
        """The name in `functions` of a live Python function."""


class Scope:
    """Questions about the classes and functions of a unit and of its bases."""

    def __init__(self, unit: Unit) -> None:
        self.units: list[Unit] = []
        next_unit: Unit | None = unit
        while next_unit is not None:
            self.units.append(next_unit)
            next_unit = next_unit.base

    def class_def(self, name: str) -> ClassDef:
        for unit in self.units:
            if (found := unit.classes.get(name)) is not None:
                return found
        raise KeyError(name)

    def function(self, name: str) -> Function:
        for unit in self.units:
            if (found := unit.functions.get(name)) is not None:
                return found
        raise KeyError(name)

    def graph(self, name: str) -> Graph:
        return next(unit for unit in self.units if name in unit.functions).graph(name)

    def ancestors(self, name: str) -> Iterator[ClassDef]:
        """The class, then its bases."""
        next_name: str | None = name
        while next_name is not None:
            class_def = self.class_def(next_name)
            yield class_def
            next_name = class_def.base

    def is_subclass(self, name: str, other: str) -> bool:
        """Whether `name` is, extends or implements `other`."""
        return any(
            class_def.name == other
            or any(self.is_subclass(interface, other) for interface in class_def.interfaces)
            for class_def in self.ancestors(name)
        )

    def method(self, class_name: str, method: str) -> Function:
        """The function that a dispatched call on an instance of exactly that class reaches."""
        for class_def in self.ancestors(class_name):
            if method in class_def.methods:
                return self.function(class_def.methods[method])
        raise KeyError(f"{class_name}.{method}")
