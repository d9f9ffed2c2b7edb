"""Classes in the host's own terms, with the host's own types, for a backend to encode.

A method's code is stack code whose labels have an empty stack, with these steps besides:
("argument", number), ("use", Member), ("allocate", Ref) before a constructor's arguments,
("to_object", Ref), ("from_object", Ref), ("is", Ref), ("array", Ref), ("dup",), ("drop",),
("throw",) and ("finish",). The JVM adds ("class", Ref). The CLR adds ("address", Member),
("store_at", Ref) and ("clear_at", Ref).
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from translator.flow import types
from translator.optimizer import stack_code

Step = tuple[Any, ...]
# The kinds of types. A native one is a type of the flow graphs, and a variable's name is a number.
NATIVE, CLASS, INTERFACE, STRUCT, ENUM, VARIABLE, ARRAY, REFERENCE = range(8)
# How a member is used. `DIRECT` calls a constructor on an object that is being made.
STATIC, VIRTUAL, NEW, DIRECT, GET, SET, GET_STATIC, SET_STATIC = range(8)
REQUIRED = ...  # in place of a default


class Ref(NamedTuple):
    name: str
    kind: int = CLASS
    arguments: tuple[Ref, ...] = ()
    assembly: str = ""  # on the CLR, unless the type is the facade's own

    def of(self, *arguments: Ref) -> Ref:
        return self._replace(arguments=arguments)

    def within(self, owner: Ref) -> Ref:
        """With the owner's arguments in place of its variables."""
        if self.kind == VARIABLE:
            return owner.arguments[int(self.name)]
        return self.of(*[each.within(owner) for each in self.arguments])

    @property
    def is_value(self) -> bool:
        return self.kind in (STRUCT, ENUM) or self in (BOOL, INT, LONG, DOUBLE)


VOID, BOOL, INT, LONG, DOUBLE, STRING, OBJECT = (
    Ref(name, NATIVE)
    for name in (
        *(types.VOID, types.BOOL, types.INT32, types.INT, types.FLOAT, types.STR),
        stack_code.OBJECT,
    )
)
CHAR = Ref("char", NATIVE)  # on the JVM
BYTES = Ref(types.array_of(types.BYTE), NATIVE)


def array_of(item: Ref) -> Ref:
    return Ref("", ARRAY, (item,))


def reference_to(target: Ref) -> Ref:
    return Ref("", REFERENCE, (target,))


class Member(NamedTuple):
    use: int
    owner: Ref
    name: str  # empty for a constructor
    params: tuple[Ref, ...]
    result: Ref  # or a field's type


class Parameter(NamedTuple):
    name: str
    type: Ref
    default: object = REQUIRED
    is_rest: bool = False  # an array that takes the remaining arguments


@dataclass
class Method:
    use: int  # `STATIC`, `VIRTUAL` or `NEW`. The host's initializer of a class is `NEW` and named.
    name: str
    params: list[Parameter]
    result: Ref
    code: list[Step]  # none in an interface
    doc: str = ""
    is_hidden: bool = False
    # Gets whatever the code throws. The method returns nothing, and neither part has a "finish".
    handler: list[Step] = field(default_factory=list)
    implements: Member | None = None  # needed if it is hidden
    property_name: str = ""  # of which it is the getter or the setter
    is_extension: bool = False

    @property
    def types(self) -> tuple[Ref, ...]:
        return tuple(each.type for each in self.params)

    @property
    def widest_call(self) -> int:
        """The most arguments that it passes at once, which bounds its stack."""
        steps = (*self.code, *self.handler)
        return max([len(step[1].params) for step in steps if step[0] == "use"], default=0)


class Field(NamedTuple):
    name: str
    type: Ref
    constant: int | None = None  # makes it a member of an enum
    is_static: bool = False
    is_final: bool = False


@dataclass
class Class:
    ref: Ref  # whose arguments are the class's variables
    base: Ref = OBJECT
    interfaces: list[Ref] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    methods: list[Method] = field(default_factory=list)
    doc: str = ""
    is_hidden: bool = False
    is_final: bool = False
    is_static: bool = False

    def member(self, method: Method) -> Member:
        return Member(method.use, self.ref, method.name, method.types, method.result)


class Package(NamedTuple):
    """What the build tools know a library by."""

    name: str
    namespace: str
    version: str
    description: str
