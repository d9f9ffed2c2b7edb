"""What a library offers, in Python's terms."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import NamedTuple


class Shape(NamedTuple):
    """A type as far as it matters to a host. A class of the library has its dotted name."""

    name: str
    arguments: tuple[Shape, ...] = ()

    def __str__(self) -> str:
        return self.name + (f"[{', '.join(map(str, self.arguments))}]" if self.arguments else "")


NONE, BOOL, INT, BIG_INT, FLOAT, STR, BYTES = map(
    Shape, ("None", "bool", "int", "big_int", "float", "str", "bytes")
)
# A value of unknown type is the host's `Object`, except as a result, where it is `PythonObject`.
ANY, DYNAMIC = Shape("any"), Shape("dynamic")
# A tuple of any length is a "row". The last argument of a "callable" is its result.
LENT = ("list", "set", "dict")


def optional(shape: Shape) -> Shape:
    return (
        shape if shape in (ANY, NONE) or shape.name == "optional" else Shape("optional", (shape,))
    )


def union(shapes: list[Shape]) -> Shape:
    found = {each.arguments[0] if each.name == "optional" else each for each in shapes} - {NONE}
    merged = NONE if not found else found.pop() if len(found) == 1 else ANY
    return optional(merged) if any(each.name in ("None", "optional") for each in shapes) else merged


POSITIONAL, KEYWORD, REST, OPTIONS = range(4)


class Parameter(NamedTuple):
    name: str
    shape: Shape
    kind: int = POSITIONAL
    default: ast.expr | None = None

    @property
    def is_optional(self) -> bool:
        return self.default is not None or self.kind in (REST, OPTIONS)


@dataclass
class Function:
    name: str
    parameters: list[Parameter]
    result: Shape
    doc: str = ""
    is_static: bool = False
    is_abstract: bool = False


@dataclass
class Attribute:
    name: str
    shape: Shape
    is_writable: bool
    doc: str = ""
    is_static: bool = False
    is_abstract: bool = False


Members = dict[str, Function | Attribute]
PLAIN, ENUM, PROTOCOL, ABSTRACT, EXCEPTION = range(5)


@dataclass(eq=False)
class Class:
    module: str
    name: str
    doc: str
    kind: int = PLAIN
    bases: list[Class] = field(default_factory=list)
    builtin_base: str = ""  # of an exception
    members: Members = field(default_factory=dict)  # with those that it inherits
    fields: dict[str, Parameter] = field(default_factory=dict)  # of a dataclass
    constants: dict[str, ast.expr] = field(default_factory=dict)  # of an enum
    home: tuple[str, str] | None = None  # the first public module that exports it, and as what

    @property
    def shape(self) -> Shape:
        return Shape(f"{self.module}.{self.name}")

    @property
    def is_interface(self) -> bool:
        return self.kind in (PROTOCOL, ABSTRACT)

    def ancestors(self) -> list[Class]:
        found = (each for base in self.bases for each in (base, *base.ancestors()))
        return list(dict.fromkeys(found))


@dataclass
class Module:
    name: str
    doc: str
    members: Members


@dataclass
class Library:
    name: str
    version: str | None
    modules: list[Module]
    classes: dict[Shape, Class]
    imports: set[str]  # the modules that its own import
