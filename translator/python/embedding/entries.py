"""Methods of the host's classes that evaluate a Python expression."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from translator.facade import model
from translator.facade.model import VOID, Class, Member, Method, Parameter, Ref, Step
from translator.facade.wiring import call_slot
from translator.python.embedding.api import LENT, NONE, Shape
from translator.python.embedding.glue import Glue, read_slot, write_slot
from translator.python.embedding.host_types import HostTypes

HANDLE = Shape("handle")  # a host object as it is


class Converter(Protocol):
    def to_host(self, shape: Shape, value: str) -> str: ...

    def from_host(self, shape: Shape, value: str, loans: str = "None") -> str: ...


class Argument(NamedTuple):
    variable: str  # in the expression
    shape: Shape
    name: str = ""  # in the host's method, if it is not the same
    default: object = model.REQUIRED
    declared: Ref | None = None  # in place of the shape's type


class Call(NamedTuple):
    expression: str
    arguments: Sequence[Argument] = ()
    result: Shape = NONE
    # Makes `self`, the Python object: the kind of the receiver's link, or the shape of an enum.
    receiver: str | Shape | None = None
    declared: Ref | None = None  # in place of the result's type
    is_busy: bool = True


def lends(shape: Shape) -> bool:
    """Whether Python may get a copy of a collection, and change it."""
    return shape.name in LENT or shape.name != "callable" and any(map(lends, shape.arguments))


def lent_kind(shape: Shape) -> str:
    return f"lent {shape}"


class Entries:
    def __init__(self, glue: Glue, types: HostTypes, converter: Converter) -> None:
        self.glue = glue
        self.types = types
        self.converter = converter
        self.engine = glue.support("PythonEngine")

    def parameters(self, arguments: Sequence[Argument]) -> list[Parameter]:
        return [
            Parameter(
                each.name or each.variable,
                each.declared or self.types.of(each.shape),
                each.default,
                each.shape.name == "rest",
            )
            for each in arguments
        ]

    def method(self, class_: Class, name: str, call: Call, doc: str = "") -> Method:
        """It is static if the call has no receiver. It is not added to the class."""
        this, params = [("argument", 0)], self.parameters(call.arguments)
        is_static, result = call.receiver is None, call.declared or self.types.of(call.result)
        values = [
            ([("argument", number)], each.type) for number, each in enumerate(params, not is_static)
        ]
        link = self._selected_link()
        if isinstance(call.receiver, str):
            link = [*this, ("use", self.glue.link_field(class_.ref, model.GET))]
            values.insert(0, (link, self.glue.wiring.link))
        elif call.receiver is not None:
            values.insert(0, (this, class_.ref))
        code = [*self.glue.wiring.call(link, values, self._entry(call), result), ("finish",)]
        return Method(model.STATIC if is_static else model.VIRTUAL, name, params, result, code, doc)

    def add(self, class_: Class, name: str, call: Call, doc: str = "") -> Method:
        class_.methods.append(method := self.method(class_, name, call, doc))
        return method

    def constructor(self, class_: Class, call: Call, doc: str = "", label: str = "") -> Method:
        """The expression gets the new host object as `this`, and any label as `label`."""
        hidden, params = class_.methods[0], self.parameters(call.arguments)
        code: list[Step] = [("argument", 0), *[("null",)] * len(hidden.params)]
        code.append(("use", class_.member(hidden)._replace(use=model.DIRECT)))
        values: list[tuple[list[Step], Ref]] = [([("argument", 0)], class_.ref)]
        values += [([("argument", number)], each.type) for number, each in enumerate(params, 1)]
        values += [([("str", label)], model.STRING)] * bool(label)
        labels = [Argument("label", Shape("str"))] * bool(label)
        entry = self._entry(
            call._replace(arguments=[Argument("this", HANDLE), *call.arguments, *labels])
        )
        code += [*self.glue.wiring.call(self._selected_link(), values, entry, VOID), ("finish",)]
        return Method(model.NEW, "", params, VOID, code, doc)

    def _selected_link(self) -> list[Step]:
        name = self.glue.dialect.member_name("current")
        current = Member(model.STATIC, self.engine, name, (), self.engine)
        return [("use", current), ("use", self.glue.link_field(self.engine, model.GET))]

    def _entry(self, call: Call) -> int:
        arguments, convert = list(call.arguments), self.converter
        if call.receiver is not None:
            arguments.insert(
                0, Argument("self", HANDLE if isinstance(call.receiver, str) else call.receiver)
            )
        reads = [
            f"{each.variable} = {read_slot(call_slot(number), self.types.of(each.shape))}"
            for number, each in enumerate(arguments)
        ]
        has_loans = any(lends(each.shape) for each in arguments)
        lines = [f"self = linked(self, {call.receiver!r})"] * isinstance(call.receiver, str)
        for variable, shape, *_ in arguments:
            converted = convert.from_host(shape, variable, "loans" if has_loans else "None")
            lines += [f"{variable} = {converted}"] * (converted != variable)
        writes = []
        if call.result == NONE:
            lines.append(call.expression)
        else:
            converted = convert.to_host(call.result, "result")
            if has_loans and call.result.name in LENT:
                converted = f"host_for(result, {lent_kind(call.result)!r}) or {converted}"
            lines += [f"result = {call.expression}", f"result = {converted}"]
            writes.append(write_slot(call_slot(0), self.types.of(call.result), "result"))
        if has_loans:
            lines = [
                "loans = []",
                "try:",
                *(f"    {each}" for each in lines),
                "finally:",
                "    settle(loans)",
            ]
        return self.glue.add_entry(reads + lines + writes, len(arguments), call.is_busy)
