"""Keep prebuilt constants in final static fields, where the JIT compilers see through them.

    Const(<an object>)      =>      getstatic module.#constants0 c3

A module's code only names its own fields. The classes that fill them are made at link time, so
cached code does not depend on where the heap puts an object.
"""

from typing import Any, NamedTuple

from translator.flow.model import Const, FunctionRef
from translator.flow.program import Unit
from translator.flow.types import INT32, STR, Type, is_function
from translator.optimizer.function_values import FunctionValues, load_function_value
from translator.optimizer.heap import Heap, is_shelved
from translator.optimizer.heap_image import load_place
from translator.optimizer.stack_code import Instruction, NativeClass, initializer

_FIELDS_PER_CLASS = 256


class Constant(NamedTuple):
    holder: str
    field: str
    type: Type
    kind: str  # "function" or "named", with a name; "str"; or "live": not to be cached
    value: Any


class NamedObjects:
    """A unit's `prebuilt()`, placed on its heap."""

    def __init__(self, unit: Unit, heap: Heap) -> None:
        self.objects = {} if unit.base is not None else dict(sorted(unit.prebuilt().items()))
        self.names = {id(root): name for name, root in reversed(self.objects.items())}
        # Those that wait for their first use, and so must not share a class with other constants.
        self.apart = {
            name
            for name, root in self.objects.items()
            if heap.add(name, root)[0] != heap.shared.name
        }

    def still_hold(self, constants: list[Constant]) -> bool:
        return all(
            each.value in self.objects and (each.value in self.apart) == (each.field == "apart")
            for each in constants
            if each.kind == "named"
        )


class ConstantFields:
    """The constants of one module."""

    def __init__(self, prefix: str, unit: Unit, named: NamedObjects) -> None:
        self.constants: list[Constant] = []
        self._prefix, self._unit, self._named = prefix, unit, named
        self._loads: dict[tuple[Type, object], Instruction] = {}

    def load(self, constant: Const) -> Instruction:
        value, type_ = constant.value, constant.type
        if is_function(type_):
            kind = "function"
            value = value.name if isinstance(value, FunctionRef) else self._unit.name_of(value)
        elif type_ == STR:
            kind = type_
        elif id(value) in self._named.names:
            kind, value = "named", self._named.names[id(value)]
        else:
            kind = "live"
        key = (type_, (id(value),) if kind == "live" else value)
        load = self._loads.get(key)
        if load is None:
            number = len(self.constants)
            holder, field = f"{self._prefix}.#constants{number // _FIELDS_PER_CLASS}", f"c{number}"
            if kind == STR or is_shelved(value) or (kind == "named" and value in self._named.apart):
                holder, field = f"{self._prefix}.#constant{number}", "apart"
            self.constants.append(Constant(holder, field, type_, kind, value))
            load = self._loads[key] = ("getstatic", holder, field, type_)
        return load


def constant_classes(
    constants: list[Constant], named: NamedObjects, heap: Heap, functions: FunctionValues
) -> list[NativeClass]:
    by_holder: dict[str, list[Constant]] = {}
    for constant in constants:
        by_holder.setdefault(constant.holder, []).append(constant)
    live = [each.value for members in by_holder.values() for each in members if each.kind == "live"]
    for value in live:
        if not is_shelved(value):
            heap.add_shared(value)
    heap.add_shelved(list(filter(is_shelved, live)))
    classes = []
    for holder, members in by_holder.items():
        code = initializer(holder)
        for _, field, type_, kind, value in members:
            if kind == "function":
                class_name, number = functions.place(type_, value)
                code.add(*load_function_value(class_name, (INT32, number)), ("cast", type_))
            elif kind == STR:
                code.add((STR, value))
            else:
                place = heap.place(named.objects[value] if kind == "named" else value)
                code.add(*load_place(place), ("cast", type_))
            code.add(("setstatic", holder, field, type_))
        statics = [(each.field, each.type) for each in members]
        classes.append(NativeClass(holder, statics=statics, methods=[code.finish()]))
    return classes
