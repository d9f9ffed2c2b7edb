"""The method that a backend's launcher calls to run a program."""

from translator.flow.program import Scope, Unit
from translator.flow.types import INT32, STR, VOID, array_of
from translator.optimizer.declarations import Declarations
from translator.optimizer.stack_code import OBJECT, Assembler, NativeClass, Target

# A launcher makes the context and runs the program in it. If the VM runs out of memory, it gets the
# exit status from the context's `out_of_memory` method, or -1 if there is none.
CREATE = Target("static", "program.#entry", "create", (), OBJECT)
ENTRY = Target("static", CREATE.holder, "run", (OBJECT, array_of(STR)), INT32)
EXHAUSTED = Target("static", CREATE.holder, "exhausted", (OBJECT,), INT32)
STACK_BYTES = 1 << 30
INTERNAL_ERROR_STATUS = 70  # EX_SOFTWARE
INTERNAL_ERROR_MESSAGE = "internal error: "


def entry_class(unit: Unit, declarations: Declarations) -> NativeClass:
    assert unit.entry is not None
    scope = Scope(unit)

    def own_method(name: str) -> Target | None:
        for class_def in scope.ancestors(unit.context_class):
            if any(f"{class_def.name}.{name}" in each.functions for each in scope.units):
                return declarations.function(f"{class_def.name}.{name}").target
        return None

    create = Assembler(CREATE)
    create.finish(("new", unit.context_class))

    code = Assembler(ENTRY, unit.context_class, INT32)
    context, failed = code.load(2), code.label()
    pending = (context, ("getfield", *declarations.field(unit.context_class, "pending")))
    code.add(code.load(0), ("cast", unit.context_class), code.store(2))
    if (initializer := own_method("__init__")) is not None:
        code.add(context, context, ("call", initializer))
        code.add(*pending, ("jump_if", "null", "ne", failed))
    main = declarations.function(unit.entry).target
    code.add(context, code.load(1), ("call", main))
    if main.result != VOID:
        code.add(("narrow",), code.store(3))
    code.finish(*pending, ("jump_if", "null", "ne", failed), code.load(3))
    code.add(("label", failed), *pending, ("uncaught",))

    last = Assembler(EXHAUSTED)
    if (handler := own_method("out_of_memory")) is None:
        last.finish((INT32, -1))
    else:
        given = (last.load(0), ("cast", unit.context_class))
        last.finish(*given, *given, ("call", handler), ("narrow",))
    return NativeClass(ENTRY.holder, methods=[create.method, code.method, last.method])
