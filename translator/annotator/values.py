"""What an expression can be during inference: a machine value, or one that exists only then."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeGuard

from translator.annotator.declarations import Member
from translator.annotator.places import Refusal, Route
from translator.flow.model import Const, Value, Var
from translator.flow.serialize import External
from translator.flow.types import BOOL, FLOAT, INT, NULL, STR, Type


@dataclass(frozen=True, slots=True)
class Static:
    """A module, a function, a class, or any other global that has no machine type."""

    kind: str  # as `Declarations.describe` gives it
    name: Any
    route: Route


@dataclass(frozen=True, slots=True)
class TypeValue:
    type: Type


@dataclass(frozen=True, slots=True)
class Items:
    """A tuple, or with a `site` a list display, that is built only if it has to be."""

    items: tuple[Abstract, ...]
    site: object = None


@dataclass(frozen=True, slots=True)
class Bound:
    """A method with its receiver. Those of strings have no member."""

    receiver: Value
    name: str
    member: Member | None = None
    exact: bool = False


@dataclass(frozen=True, slots=True)
class Special:
    """A "range", "enumerate", "reversed", "zip", "slice" or "super"; a "noop" to call; or an
    "abort" to raise."""

    kind: str
    parts: tuple[Any, ...] = ()


Abstract = Var | Const | Static | TypeValue | Items | Bound | Special

NONE = Const(None, NULL)
_ZEROS: dict[Type, object] = {INT: 0, FLOAT: 0.0, BOOL: False}


def constant(value: object) -> Abstract:
    if value is None:
        return NONE
    if isinstance(value, tuple | frozenset):
        return Items(tuple(map(constant, sorted(value) if isinstance(value, frozenset) else value)))
    if isinstance(value, bool):
        return Const(value, BOOL)
    for class_, type_ in ((int, INT), (float, FLOAT), (str, STR)):
        if isinstance(value, class_):
            return Const(class_(value), type_)
    raise Refusal(f"a {type(value).__name__} constant is not restricted Python")


def integer(value: int) -> Const:
    return Const(value, INT)


def boolean(value: bool) -> Const:
    return Const(value, BOOL)


def zero(type_: Type) -> Const:
    return Const(_ZEROS[type_], type_) if type_ in _ZEROS else NONE


def is_known(value: Abstract) -> TypeGuard[Const]:
    """Whether this is a constant whose value is at hand."""
    return isinstance(value, Const) and not isinstance(value.value, External)


def is_none(value: Abstract) -> bool:
    return isinstance(value, Var | Const) and value.type == NULL


def description(value: Abstract) -> str:
    if isinstance(value, Var | Const):
        return type_text(value.type)
    if isinstance(value, Static):
        return (
            f"a global {value.name}" if value.kind == "other" else f"the {value.kind} {value.name}"
        )
    if isinstance(value, Special):
        return f"`{value.kind}`"
    if isinstance(value, Items):
        return "a list" if value.site else "a tuple"
    return "a bound method" if isinstance(value, Bound) else "a class"


def type_text(type_: Type) -> str:
    if type_[0] == "[":
        return f"Array[{type_text(type_[1:])}]"
    text = type_.replace("translator.restricted.lists.List<", "list<")
    return (
        "None" if type_ == NULL else text.replace("translator.restricted.tuples.Tuple<", "tuple<")
    )
