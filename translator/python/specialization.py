"""Derives the compiled code of a loaded Python program, and attaches it to the program's codes."""

from collections.abc import Callable

from interp import main
from interp.code import CLASS_BODY, MODULE_BODY, Code
from interp.host.loading import LoadedProgram
from translator.annotator.unit import RestrictedUnit
from translator.flow import types
from translator.flow.model import Block, FunctionRef, Graph, Op, Return, Var
from translator.python import natives
from translator.python.expressions import dissolve_expressions
from translator.python.hooks import Hooks
from translator.python.pinning import Pinning
from translator.python.runtime import describe_language
from translator.specializer.compiler import Compiler, Derived, Testing
from translator.specializer.inference import Inference
from translator.specializer.unit import DerivedUnit
from translator.specializer.world import World


def specialize(
    runtime: RestrictedUnit,
    loaded: LoadedProgram,
    *,
    fast_paths: bool,
    testing: Testing,
    progress: Callable[[str], None],
) -> DerivedUnit:
    program = loaded.program
    world = World(DerivedUnit(runtime), describe_language(runtime, program))
    hooks = Hooks(world, loaded)
    natives.Constructors(world)
    progress("inferring types")
    body = program.modules[0].body
    assert body is not None
    world.language.uncalled = hooks.uncalled
    world.language.is_interpreted = hooks.is_interpreted
    clones = Inference(world).run(hooks.routine(body), [hooks.function_atom(body)])
    predicted_classes = list(hooks.classes.all.values()) if fast_paths else []
    for predicted in hooks.classes.all.values():
        natives.declare_fields(world, predicted)

    pinning = Pinning(hooks)
    dissolve_expressions(hooks)
    compiler = Compiler(world, clones if fast_paths else {}, testing)
    derived: dict[Code, Derived] = {}
    for number, routine in enumerate(clones, 1):
        progress(f"compiling function {number} of {len(clones)}")
        code: Code = routine.code.value
        # A body that runs once is interpreted, except for its loops.
        if code.kind == MODULE_BODY:
            derived[code] = Derived(fast_path=compiler.compile_frame_path(routine, is_whole=False))
        elif code.kind != CLASS_BODY:
            derived[code] = compiler.compile_function(routine)
    compiler.finish()

    roots = [natives.complete(world, predicted) for predicted in predicted_classes]
    for code, functions in derived.items():
        for attribute, name in vars(functions).items():
            if name is not None:
                setattr(code, attribute, FunctionRef(name))
                roots.append(name)
    program.assumptions = pinning.table(compiler.assumptions)
    program.plan_count = len(predicted_classes)
    program.counts_paths = testing.counts
    program.tests_guards = testing.guards

    unit = world.unit
    arguments, status = Var(types.array_of(types.STR)), Var(types.INT)
    call = Op(
        "call", [world.constant(program), arguments], status, runtime.name_of(main.run_program)
    )
    entry = Block([arguments], [call], Return(status))
    unit.entry = unit.add(Graph(unit.new_name("main"), entry, types.INT))
    unit.drop_unused(roots)
    return unit
