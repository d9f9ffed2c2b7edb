"""The method that a backend's launcher calls to run a program."""

from translator.flow.program import Scope, Unit
from translator.flow.types import INT32, STR, VOID, array_of
from translator.optimizer.declarations import Declarations
from translator.optimizer.stack_code import Assembler, NativeClass, Target

ENTRY = Target("static", "program.#entry", "run", (array_of(STR),), INT32)
STACK_BYTES = 1 << 30
INTERNAL_ERROR_STATUS = 70  # EX_SOFTWARE
INTERNAL_ERROR_MESSAGE = "internal error: "


def entry_class(unit: Unit, declarations: Declarations) -> NativeClass:
    assert unit.entry is not None
    code = Assembler(ENTRY, unit.context_class, INT32)
    context, failed = code.load(1), code.label()
    pending = (context, ("getfield", *declarations.field(unit.context_class, "pending")))
    code.add(("new", unit.context_class), code.store(1))
    scope = Scope(unit)
    for class_def in scope.ancestors(unit.context_class):
        name = f"{class_def.name}.__init__"
        if any(name in each.functions for each in scope.units):
            code.add(context, context, ("call", declarations.function(name).target))
            code.add(*pending, ("jump_if", "null", "ne", failed))
            break
    main = declarations.function(unit.entry).target
    code.add(context, code.load(0), ("call", main))
    if main.result != VOID:
        code.add(("narrow",), code.store(2))
    code.finish(*pending, ("jump_if", "null", "ne", failed), code.load(2))
    code.add(("label", failed), *pending, ("uncaught",))
    return NativeClass(ENTRY.holder, methods=[code.method])
