"""The code that moves values between a port's slots and the host's stack, in both directions.

An operation's values are in the even slots and a call's in the odd ones, so a finalizer that prints
as a call starts does no harm. A result takes the place of the first argument.
"""

from collections.abc import Sequence
from typing import NamedTuple

from translator.facade import model
from translator.facade.model import LONG, OBJECT, VOID, Class, Member, Method, Parameter, Ref, Step
from translator.facade.notation import Operation
from translator.flow import types
from translator.optimizer.declarations import Declarations
from translator.optimizer.entry import CREATE, ENTRY
from translator.restricted.embedding import BRIDGE_CLASS

WORDS, REALS, OBJECTS = "words", "reals", "objects"
_BRIDGE = Ref(BRIDGE_CLASS, model.NATIVE)
_GROUP_BITS = 5  # a JIT compiler does best with small methods


class Services(NamedTuple):
    """The names of the runtime's functions."""

    engine_link: str
    port_for_call: str
    call: str
    recover: str


def channel_of(type_: Ref) -> str:
    if type_ in (model.BOOL, model.CHAR, model.INT, LONG) or type_.kind == model.ENUM:
        return WORDS
    return REALS if type_ == model.DOUBLE else OBJECTS


def operation_slot(position: int) -> int:
    return 2 * position


def call_slot(position: int) -> int:
    return 2 * position + 1


class Wiring:
    def __init__(self, declarations: Declarations, services: Services) -> None:
        self._declarations = declarations
        self._targets = {name: declarations.function(name).target for name in services}
        self._services = services
        self.link = Ref(self._targets[services.engine_link].result, model.NATIVE)
        self.port = Ref(self._targets[services.port_for_call].result, model.NATIVE)

    def new_engine(self) -> list[Step]:
        """Gives its link."""
        return [
            *[("call", CREATE), ("dup",), ("int32", 0), ("new_array", types.array_of(types.STR))],
            *[("call", ENTRY), ("drop",), ("cast", self._declarations.context)],
            ("call", self._targets[self._services.engine_link]),
        ]

    def call(
        self, link: list[Step], values: Sequence[tuple[list[Step], Ref]], entry: int, result: Ref
    ) -> list[Step]:
        """Run an entry in the engine of a link, and give its result."""
        code = [*link, self._field(self.link, "engine")]
        code.append(("call", self._targets[self._services.port_for_call]))
        for position, (value, type_) in enumerate(values):
            code += [("dup",), *self._store(call_slot(position), value, type_)]
        code += [("dup",), ("int", entry), self._own("call", (self.port, LONG), VOID)]
        if result == VOID:
            return [*code, ("drop",)]
        if channel_of(result) == OBJECTS:
            return [*code, self._own("take", (self.port,), OBJECT), ("from_object", result)]
        return code + self._load(call_slot(0), result)

    def bridge(self, operations: Sequence[Operation]) -> Class:
        port, number = ("argument", 0), ("argument", 1)
        engine = [port, self._field(self.port, "engine"), port]
        thrown = self._field(self.port, "thrown")
        set_thrown = ("setfield", *thrown[1:])
        both = (self.port, LONG)
        attempt = _method(
            "attempt", both, [*engine, number, ("call", self._targets[self._services.call])]
        )
        attempt.handler = [*engine, ("call", self._targets[self._services.recover]), ("throw",)]
        call = [port, number, self._own("attempt", both, VOID)]
        call += [port, thrown, ("jump_if", "null", "eq", 0)]
        call += [port, thrown, port, ("null",), set_thrown, ("throw",), ("label", 0), ("finish",)]
        take = [port, *self._load(call_slot(0), OBJECT)]
        take += [port, *self._store(call_slot(0), [("null",)], OBJECT), ("finish",)]
        typed = [port, ("cast", self.port.name)]
        perform = _method(
            "perform", (OBJECT, LONG), [*typed, number, self._own("choose", both, VOID)]
        )
        perform.handler = [*typed, self._own("keep", (OBJECT, self.port), VOID)]
        keep = [("argument", 1), ("argument", 0), set_thrown, ("finish",)]
        methods = [attempt, _method("call", both, call), _method("take", both[:1], take, OBJECT)]
        methods += [perform, _method("keep", (OBJECT, self.port), keep)]

        size, groups = 1 << _GROUP_BITS, []
        for start in range(0, len(operations), size):
            cases = [self._operation(each) for each in operations[start : start + size]]
            index = [number, ("int", size - 1), ("int_and",)]
            methods.append(_method(f"from{start}", both, _switch(index, cases)))
            groups.append([port, number, self._own(f"from{start}", both, VOID)])
        index = [number, ("int32", _GROUP_BITS), ("int_shr",)]
        methods.append(_method("choose", both, _switch(index, groups)))
        return Class(_BRIDGE, methods=methods, is_hidden=True, is_static=True)

    def _operation(self, operation: Operation) -> list[Step]:
        code = list(operation.before)
        for position, type_ in enumerate(operation.inputs):
            code += [("argument", 0), *self._load(operation_slot(position), type_)]
        code += operation.code
        if operation.result == VOID:
            return code
        return [("argument", 0), *self._store(operation_slot(0), code, operation.result)]

    def _load(self, slot: int, type_: Ref) -> list[Step]:
        array = self._field(self.port, channel_of(type_))
        code = [array, ("int32", slot), ("array_get", array[-1])]
        if channel_of(type_) == OBJECTS:
            return [*code, ("from_object", type_)]
        return code if type_ in (LONG, model.DOUBLE) else [*code, ("narrow",)]

    def _store(self, slot: int, value: list[Step], type_: Ref) -> list[Step]:
        array = self._field(self.port, channel_of(type_))
        code = [array, ("int32", slot), ("array_slot", array[-1]), *value]
        if channel_of(type_) == OBJECTS:
            code.append(("to_object", type_))
        elif type_ not in (LONG, model.DOUBLE):
            code.append(("widen",))
        return [*code, ("array_set", array[-1])]

    def _field(self, owner: Ref, name: str) -> Step:
        return ("getfield", *self._declarations.field(owner.name, name))

    def _own(self, name: str, params: tuple[Ref, ...], result: Ref) -> Step:
        return ("use", Member(model.STATIC, _BRIDGE, name, params, result))


def _method(name: str, params: Sequence[Ref], code: list[Step], result: Ref = VOID) -> Method:
    named = [Parameter(f"value{number}", each) for number, each in enumerate(params)]
    return Method(model.STATIC, name, named, result, code)


def _switch(index: list[Step], cases: list[list[Step]]) -> list[Step]:
    code = [*index, ("narrow",), ("switch", tuple(range(len(cases))))]
    for label, case in enumerate(cases):
        code += [("label", label), *case, ("finish",)]
    return code
