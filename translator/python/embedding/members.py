"""The host's methods and properties for a Python class's or module's members."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from translator.facade import model
from translator.facade.model import Method
from translator.python.embedding import api
from translator.python.embedding.api import (
    ANY,
    BIG_INT,
    DYNAMIC,
    INT,
    NONE,
    Attribute,
    Function,
    Shape,
)
from translator.python.embedding.conversions import Conversions
from translator.python.embedding.entries import Argument, Call
from translator.python.embedding.naming import Names, camel_case, pascal_case

_OPERATORS = {
    **{"__getitem__": "get", "__setitem__": "set", "__delitem__": "remove"},
    **{"__contains__": "contains", "__call__": "invoke", "__neg__": "negate"},
    **{"__add__": "plus", "__sub__": "minus", "__mul__": "times", "__truediv__": "divided_by"},
    **{"__lt__": "is_less_than"},
}
_SPELLINGS = {api.POSITIONAL: "{1}", api.KEYWORD: "{0}={1}", api.REST: "*{1}", api.OPTIONS: "**{1}"}
_LITERALS = (api.BOOL, INT, api.FLOAT, api.STR)


@dataclass
class Offer:
    """A method that a class may get."""

    name: str
    call: Call
    doc: str
    source: Function | Attribute
    property_name: str = ""

    def finish(self, method: Method) -> Method:
        return replace(method, property_name=self.property_name)


class Offers:
    def __init__(self, conversions: Conversions) -> None:
        self.types = conversions.types
        self.dialect = conversions.glue.dialect
        self.enum_numbers: dict[Shape, dict[str, int]] = {}

    def of(
        self,
        members: api.Members,
        names: Names,
        owner: str,
        receiver: str | Shape | None,
        is_exact: bool = False,
    ) -> Iterator[Offer]:
        """`owner` is the class or module in Python. The methods of an interface are exact: each has
        one form, and what has no type is the host's `Object` both ways."""
        for name, member in members.items():
            if name[0] != "_" or name in (*_OPERATORS, "__len__", "__iter__"):
                place = f"{owner if member.is_static else 'self'}.{name}"
                if isinstance(member, Attribute):
                    offers = self._accessors(member, names, place, is_exact)
                else:
                    offers = self._methods(member, names, place, is_exact)
                for offer in offers:
                    offer.call = offer.call._replace(
                        receiver=None if member.is_static else receiver
                    )
                    yield offer

    def _accessors(
        self, attribute: Attribute, names: Names, place: str, is_exact: bool
    ) -> Iterator[Offer]:
        shape = DYNAMIC if attribute.shape == ANY and not is_exact else attribute.shape
        calls = {"get": Call(place, [], shape)}
        if attribute.is_writable:
            calls["set"] = Call(f"{place} = value", [Argument("value", shape)])
        for verb, call in calls.items():
            name = pascal_case(attribute.name)
            if self.dialect.is_erased:
                is_question = (
                    verb == "get"
                    and shape == api.BOOL
                    and attribute.name.startswith(("is_", "has_"))
                )
                wanted = camel_case(attribute.name) if is_question else verb + name
                yield Offer(
                    names.claim((verb, attribute.name), wanted), call, attribute.doc, attribute
                )
            else:
                name = names.claim(attribute.name, name)
                yield Offer(f"{verb}_{name}", call, attribute.doc, attribute, name)

    def _methods(
        self, function: Function, names: Names, place: str, is_exact: bool
    ) -> Iterator[Offer]:
        name, doc, result = function.name, function.doc, function.result
        if name in ("__len__", "__iter__"):
            own = names.claim(name, self.dialect.special_names[name])
            if name == "__iter__":
                items = result.arguments if result.name in ("iterator", "iterable") else (ANY,)
                if not is_exact:
                    yield Offer(
                        own, Call("Cursor(self)", [], Shape("cursor", items)), doc, function
                    )
            elif self.dialect.is_erased:
                yield Offer(own, Call("len(self)", [], Shape("int32")), doc, function)
            else:
                yield Offer(f"get_{own}", Call("len(self)", [], Shape("int32")), doc, function, own)
            return
        own = names.claim(name, self.dialect.member_name(_OPERATORS.get(name, name)))
        result = DYNAMIC if result == ANY and not is_exact else result
        for call in self.calls(function, place, is_exact):
            yield Offer(own, call._replace(result=result), doc, function)
        if _widened(result) != result and not is_exact:
            own = names.claim(("big", name), f"{own.rstrip('_')}Big")
            widened = [each._replace(shape=_widened(each.shape)) for each in function.parameters]
            for call in self.calls(replace(function, parameters=widened), place):
                yield Offer(
                    own, call._replace(result=_widened(result), is_busy=False), doc, function
                )

    def calls(self, function: Function, callee: str, is_exact: bool = False) -> Iterator[Call]:
        """With all its arguments, and then with fewer. C# fills in literal defaults by itself."""
        params = function.parameters
        order = sorted(range(len(params)), key=lambda number: params[number].is_optional)
        names = Names(self.dialect.keywords)
        while True:
            arguments = [
                Argument(
                    f"a{number}",
                    params[number].shape,
                    names.claim(number, camel_case(params[number].name)),
                )
                for number in order
            ]
            spelled = (
                _SPELLINGS[params[number].kind].format(params[number].name, f"a{number}")
                for number in sorted(order)
            )
            expression = f"{callee}({', '.join(spelled)})"
            while (
                order
                and not is_exact
                and (default := self._constant(params[order[-1]])) is not model.REQUIRED
            ):
                order.pop()
                arguments[len(order)] = arguments[len(order)]._replace(default=default)
            yield Call(expression, arguments, NONE)
            if is_exact or not order or not params[order.pop()].is_optional:
                return

    def _constant(self, parameter: api.Parameter) -> object:
        shape, node = parameter.shape, parameter.default
        if node is None or self.dialect.is_erased:
            return model.REQUIRED
        if isinstance(node, ast.Attribute) and shape.name.endswith(f".{ast.unparse(node.value)}"):
            return self.enum_numbers.get(shape, {}).get(node.attr, model.REQUIRED)
        with suppress(ValueError):
            value = ast.literal_eval(node)
            if value is None and shape.name in ("optional", "any"):
                return None
            # Only where the type is the same: a default of 1 for a float must stay an int.
            if type(value).__name__ == shape.name and shape in _LITERALS:
                return model.REQUIRED if shape == INT and abs(value) >> 63 else value
        return model.REQUIRED


def _widened(shape: Shape) -> Shape:
    return {INT: BIG_INT, api.optional(INT): api.optional(BIG_INT)}.get(shape, shape)
