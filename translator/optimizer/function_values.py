"""Give function values classes: an abstract one for each type, and few subclasses.

    class (int)int:  invoke(context, int)
    class #values0 extends it:  number;  invoke switches on `number` and calls one of 64 functions

Loading classes is most of a VM's start-up, so only a "hot" function has a class to itself, which
lets the VM's inline caches tell it from the others. A function has one value of each type.
"""

from translator.flow.types import INT, INT32, VOID, Type, array_of
from translator.optimizer.declarations import Declarations
from translator.optimizer.stack_code import (
    OBJECT,
    Assembler,
    Instruction,
    Method,
    NativeClass,
    initializer,
    zero,
)

_FUNCTIONS_PER_CLASS = 64

# (function type, function) -> the class of that value, and its number there
Places = dict[tuple[Type, str], tuple[str, int]]


def function_type_class(function_type: Type, declarations: Declarations) -> NativeClass:
    invoke = Method(declarations.indirect(function_type))
    return NativeClass(function_type, "abstract", methods=[invoke])


def load_function_value(class_name: str, *push_number: Instruction) -> list[Instruction]:
    table = array_of(OBJECT)
    return [("getstatic", class_name, "all", table), *push_number, ("array_get", table)]


class FunctionValues:
    def __init__(self, role: str, declarations: Declarations, inherited: Places) -> None:
        """`inherited` are the places of the base unit, whose values must stay the only ones."""
        self.places = dict(inherited)
        self._role = role
        self._declarations = declarations
        self._members: dict[str, tuple[Type, list[str]]] = {}
        self._unfilled: dict[Type, str] = {}

    def place(self, function_type: Type, function: str) -> tuple[str, int]:
        place = self.places.get((function_type, function))
        if place is None:
            is_hot = "hot" in self._declarations.function(function).hints
            name = None if is_hot else self._unfilled.pop(function_type, None)
            name = name or f"{self._role}.#values{len(self._members)}"
            members = self._members.setdefault(name, (function_type, []))[1]
            place = self.places[function_type, function] = (name, len(members))
            members.append(function)
            if not is_hot and len(members) < _FUNCTIONS_PER_CLASS:
                self._unfilled[function_type] = name
        return place

    def classes(self) -> list[NativeClass]:
        return [self._class(name, *members) for name, members in self._members.items()]

    def _class(self, name: str, function_type: Type, functions: list[str]) -> NativeClass:
        number = (name, "number", INT32)
        table = array_of(OBJECT)
        create = initializer(name, table, name, INT)
        values, value, index = create.load(0), create.load(1), (create.load(2), ("narrow",))
        create.add((INT32, len(functions)), ("new_array", table), create.store(0))
        with create.count(2, 0, (INT, len(functions))):
            create.add(("new", name), create.store(1), value, *index, ("setfield", *number))
            create.add(values, *index, ("array_slot", table), value, ("array_set", table))
        create.finish(values, ("setstatic", name, "all", table))

        invoke = Assembler(self._declarations.indirect(function_type)._replace(holder=name))
        if len(functions) == 1:
            self._forward(invoke, functions[0])
        else:
            invoke.add(invoke.load(0), ("getfield", *number))
            for case in invoke.switch(len(functions)):
                self._forward(invoke, functions[case])
        methods = [create.method, invoke.method]
        return NativeClass(
            name,
            base=function_type,
            fields=(number[1:],),
            statics=[("all", table)],
            methods=methods,
        )

    def _forward(self, invoke: Assembler, function: str) -> None:
        def convert(found: Type, wanted: Type) -> None:
            if not self._declarations.fits(found, wanted):
                invoke.add(("cast", wanted))

        target = self._declarations.function(function).target
        slots, params = list(range(1, invoke.method.arity)), target.params
        if target.dispatch != "static":
            slots[:2], params = (2, 1), (target.holder, *params)
        for slot, param in zip(slots, params, strict=True):
            invoke.add(invoke.load(slot))
            convert(invoke.method.slots[slot], param)
        invoke.add(("call", target))
        result = invoke.method.target.result
        if VOID not in (result, target.result):
            convert(target.result, result)
        elif result != target.result:
            invoke.add(("pop", target.result) if result == VOID else zero(result))
        invoke.finish()
