"""Finds the globals and the classes that a module's body makes exactly once."""

from collections import Counter
from collections.abc import Callable

from interp.code import CLASS_BODY, Code, ModuleCode
from interp.host.modules import ModuleBuilder
from interp.instructions.encoding import decode
from translator.specializer.language import Routine


def settled_slots(builder: ModuleBuilder) -> set[int]:
    """Those that have one store, in a statement that the module's body cannot skip."""
    stores: Counter[int] = Counter()
    certain = set()
    for code in builder.codes:
        horizon = 0  # of the jumps so far
        for decoded in decode(code):
            if decoded.instruction.name == "store_global":
                stores[slot := code.ops[decoded.pc + 1]] += 1
                is_skipped = horizon > decoded.pc or code.handler_at(decoded.pc) >= 0
                if code is builder.module.body and not is_skipped:
                    certain.add(slot)
            elif decoded.instruction.name == "delete_global":
                stores[builder.module.slot_of(code.names[code.ops[decoded.pc + 1]])] += 1
            horizon = max(horizon, decoded.label or 0)
    return {slot for slot in certain if stores[slot] == 1}


def classes_made_once(module: ModuleCode, routine_of: Callable[[Code], Routine]) -> set[Code]:
    """The bodies of the class statements that no function or loop repeats."""
    work = [module.body] if module.body else []
    for outer in work:
        for decoded in decode(outer):
            for constant in (outer.constants[index] for index in decoded.constants):
                if isinstance(constant, Code) and constant.kind == CLASS_BODY:
                    work += [] if routine_of(outer).is_in_loop(decoded.pc) else [constant]
    return set(work[1:])
