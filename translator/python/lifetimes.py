"""Finds the functions whose variables must hold their objects for just as long as on CPython.

A native method keeps dead locals alive, or lets go of a variable after its last use, as the VM
pleases. A frame does neither.
"""

from collections.abc import Iterator
from functools import lru_cache

from interp.code import CLASS_BODY, FIRST_VARIABLE, Code, ModuleCode
from interp.instructions.encoding import Decoded

_TEMPORARY = frozenset({"NamedTemporaryFile", "TemporaryDirectory"})


def shows_lifetimes(code: Code, instructions: list[Decoded]) -> bool:
    """Whether it seems to call `gc.collect` or a function that is named after that, to make a
    temporary file, or to put in a variable a new instance of a class that has `__del__`."""
    names = {name.text for name in code.names}
    loaded: dict[int, str] = {}  # by register
    for each in instructions:
        if each.instruction.name == "load_global":
            names.add(name := code.module.slot_names[code.ops[each.pc + 1]].text)
            loaded[each.writes[0]] = name
        elif each.instruction.name == "call" and len(each.reads) > 1 and each.reads[1] in loaded:
            is_kept = FIRST_VARIABLE <= each.writes[0] < FIRST_VARIABLE + len(code.variables)
            if loaded.pop(each.reads[1]) in _finalized_classes(code.module) and is_kept:
                return True
    words = {word for name in names for word in name.split("_")}
    return {"gc", "collect"} <= words or not _TEMPORARY.isdisjoint(names)


@lru_cache
def _finalized_classes(module: ModuleCode) -> frozenset[str]:
    return frozenset(
        body.name.text
        for body in _class_bodies(module)
        if any(name.text == "__del__" for name in body.names)
    )


def _class_bodies(module: ModuleCode) -> Iterator[Code]:
    for constant in () if module.body is None else module.body.constants:
        if isinstance(constant, Code) and constant.kind == CLASS_BODY:
            yield constant
