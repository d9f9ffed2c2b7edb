"""From a typed unit to the files of a program: every pass, in order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from translator.backends.interface import Backend, Extras
from translator.backends.linker import Linker, Runtime
from translator.backends.registry import backend_named
from translator.cache import Cache
from translator.collector import scanning_only_once
from translator.flow.model import Const, Graph
from translator.flow.printer import format_graph
from translator.flow.program import Scope, Unit
from translator.flow.verifier import verify
from translator.optimizer.context import thread_context
from translator.optimizer.dead_code import remove_dead_code
from translator.optimizer.declarations import Declarations
from translator.optimizer.emission import emit_method
from translator.optimizer.folding import fold_constants
from translator.optimizer.hints import drop_hints
from translator.optimizer.jumps import thread_jumps
from translator.optimizer.stack_code import Instruction, Method, format_method
from translator.optimizer.switches import split_switches


class Pass(NamedTuple):
    name: str
    required: bool
    run: Callable[[Graph, Declarations], Graph]
    reason: str  # for its place in the order


PASSES = (
    Pass("hints", True, drop_hints, "it makes the copy that the others edit"),
    Pass("fold", False, fold_constants, "dropped hints leave constant conditions"),
    Pass("dead-code", False, remove_dead_code, "folding leaves values unused"),
    Pass("jumps", False, thread_jumps, "removing dead code empties blocks"),
    Pass("switches", True, split_switches, "folding may have decided a switch"),
    Pass("context", True, thread_context, "joined blocks show which calls are last"),
)
# Then emission lays out the blocks, nests expressions, assigns slots and writes stack code.
EMISSION = "stack-code"
SPECIALIZATION = "specialize"  # comes before the passes, unless the program is restricted Python
PASS_NAMES = (*(each.name for each in PASSES), EMISSION)


def _ignore(text: str) -> None:
    pass


@dataclass(frozen=True)
class Options:
    dump_after: str | None = None
    dump: Callable[[str], None] = print
    verify: bool = False  # check each graph before every pass
    progress: Callable[[str], None] = _ignore
    optimize: bool = True  # run the optional passes


def after_specializing(graphs: Iterable[Graph], options: Options) -> Options:
    """Dump the derived graphs if that is asked for. Gives the options to build them with."""
    if options.dump_after != SPECIALIZATION:
        return options
    for graph in graphs:
        options.dump(format_graph(graph))
    return replace(options, dump_after=None)


def build(
    unit: Unit,
    backend: str,
    output_name: str,
    cache: Cache,
    options: Options,
    extras: Extras | None = None,
) -> dict[str, bytes]:
    """The files of the program `unit`, by name. `output_name` is that of the one to run."""
    if options.dump_after not in (None, *PASS_NAMES):
        raise ValueError(
            f"no pass is named {options.dump_after}; there are {', '.join(PASS_NAMES)}"
        )
    runtime = None if unit.base is None else build_runtime(unit.base, backend, cache, options)
    with scanning_only_once():
        return _linker(unit, backend, cache, options).program(
            runtime, output_name, extras or Extras()
        )


def build_runtime(unit: Unit, backend: str, cache: Cache, options: Options) -> Runtime:
    """Build a base unit, or find it in the cache. Call this before running any of the unit's code,
    so that what the code caches in prebuilt objects does not reach the output."""
    with scanning_only_once():
        return _linker(unit, backend, cache, replace(options, dump_after=None)).runtime()


def _linker(unit: Unit, backend: str, cache: Cache, options: Options) -> Linker:
    lower = partial(_lower, Scope(unit), backend_named(backend), options)
    variant = f"optimize={options.optimize} verify={options.verify}"
    usable = cache if options.dump_after is None else None
    return Linker(unit, backend, backend_named(backend), lower, variant, usable, options.progress)


def _lower(
    scope: Scope,
    backend: Backend,
    options: Options,
    function: str,
    declarations: Declarations,
    load_constant: Callable[[Const], Instruction],
) -> Method:
    graph = scope.graph(function)
    stage = "the front end"
    try:
        for each in PASSES:
            if options.verify:
                verify(graph, scope)
            stage = each.name
            if each.required or options.optimize:
                graph = each.run(graph, declarations)
            if options.dump_after == stage:
                options.dump(format_graph(graph))
        stage = EMISSION
        method = emit_method(graph, declarations, load_constant, backend.private_slots)
    except Exception as error:
        error.add_note(f"in {function}, at {stage}")
        raise
    if options.dump_after == EMISSION:
        options.dump(format_method(method))
    return method
