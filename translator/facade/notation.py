"""A short notation for the host's types, and for operations on its objects.

A type is `Name`, `Name<A,B>`, `!0` (its owner's first argument), `T[]` or `T&`. An operation is
`Owner.method(A,B)Result`, that after `static`, `new Owner(A,B)`, `get Owner.field()Type`,
`set Owner.field()Type`, `get_static Owner.field()Type`, `is T`, `box T` or `unbox T`.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from translator.facade import model
from translator.facade.model import BOOL, OBJECT, VOID, Member, Ref, Step

_BASIC = {
    **{"void": VOID, "bool": BOOL, "int": model.INT, "long": model.LONG, "double": model.DOUBLE},
    **{"string": model.STRING, "object": OBJECT, "bytes": model.BYTES},
}
_USES = {
    **{"": model.VIRTUAL, "static": model.STATIC, "new": model.NEW},
    **{"get": model.GET, "set": model.SET, "get_static": model.GET_STATIC},
}
_TOKEN = re.compile(r"!?\w+|\[]|\S")


class Operation(NamedTuple):
    inputs: tuple[Ref, ...]
    code: tuple[Step, ...]
    result: Ref
    before: tuple[Step, ...] = ()  # the inputs


def using(member: Member) -> Operation:
    owner, code = member.owner, (("use", member),)
    inputs = tuple(each.within(owner) for each in member.params)
    result = member.result.within(owner)
    if member.use == model.NEW:
        return Operation(inputs, code, owner, (("allocate", owner),))
    if member.use == model.SET:
        inputs, result = (result,), VOID
    if member.use not in (model.STATIC, model.GET_STATIC):
        inputs = (model.reference_to(owner) if owner.is_value else owner, *inputs)
    return Operation(inputs, code, result)


class Notation:
    def __init__(self, names: Mapping[str, Ref]) -> None:
        self.names = {**_BASIC, **names}

    def type(self, text: str, **given: Ref) -> Ref:
        return _Reader(text, self.names | given).type()

    def member(self, text: str, **given: Ref) -> Member:
        prefix, _, rest = text.rpartition(" ")
        reader = _Reader(rest, self.names | given)
        owner = reader.type()
        name = reader.take() if reader.skip(".") else ""
        reader.skip("(")
        params = reader.types(")")
        return Member(_USES[prefix], owner, name, params, reader.type() if name else VOID)

    def operation(self, text: str, **given: Ref) -> Operation:
        prefix, _, rest = text.rpartition(" ")
        if prefix in _USES:
            return using(self.member(text, **given))
        type_ = self.type(rest, **given)
        return {
            "is": Operation((OBJECT,), (("is", type_),), BOOL),
            "box": Operation((type_,), (("to_object", type_),), OBJECT),
            "unbox": Operation((OBJECT,), (("from_object", type_),), type_),
        }[prefix]


class _Reader:
    def __init__(self, text: str, names: Mapping[str, Ref]) -> None:
        self._tokens: list[str] = _TOKEN.findall(text)
        self._names = names

    def take(self) -> str:
        return self._tokens.pop(0)

    def skip(self, token: str) -> bool:
        return self._tokens[:1] == [token] and bool(self.take())

    def type(self) -> Ref:
        name = self.take()
        found = Ref(name[1:], model.VARIABLE) if name[0] == "!" else self._names[name]
        if self.skip("<"):
            found = found.of(*self.types(">"))
        if self.skip("[]"):
            found = model.array_of(found)
        return model.reference_to(found) if self.skip("&") else found

    def types(self, end: str) -> tuple[Ref, ...]:
        found = []
        while not self.skip(end):
            found.append(self.type())
            self.skip(",")
        return tuple(found)
