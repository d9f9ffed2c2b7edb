"""Derives the compiled code of a loaded Python program, and attaches it to the program's codes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from interp import main, profile_file
from interp.code import CLASS_BODY, Code, Program
from interp.embedding import calls
from interp.host.loading import LoadedProgram
from translator.annotator.unit import RestrictedUnit
from translator.explain.report import Report
from translator.python import natives
from translator.python.dissolving import dissolve_loops
from translator.python.embedding.bridge import HostBridge, Publication
from translator.python.explaining.evidence import Evidence
from translator.python.explaining.explainer import Explainer
from translator.python.loop_globals import LoopGlobals
from translator.python.packing import packing_for
from translator.python.pinning import Pinning
from translator.python.prediction import Predictions, predict
from translator.python.runtime import describe_language
from translator.python.sealed_guards import drop_sealed_guards
from translator.python.shelving import Shelves
from translator.python.sources.feedback import Feedback
from translator.python.sources.instrumentation import Instrumentation
from translator.python.sources.profiles import Profile
from translator.python.sources.sealing import Verdict, seal
from translator.python.sources.syntax import own_sources
from translator.python.tuple_keys import predict_tuple_keys
from translator.specializer.compiler import Compiler, Derived, Testing
from translator.specializer.heat import worth_compiling
from translator.specializer.unit import DerivedUnit
from translator.specializer.world import World


@dataclass(frozen=True)
class Settings:
    fast_paths: bool = True
    count_paths: bool = False
    test_guards: bool = False
    with_source: bool = True
    include: tuple[str, ...] = ()
    profile: Profile = field(default_factory=Profile)
    recorded_in: str | None = None  # the default file of an instrumented build's profile
    without: Sequence[str] = ()  # sources of types that are not to be used
    library: Publication | None = None
    warn: Callable[[str], None] = print


class Specialization:
    def __init__(
        self,
        runtime: RestrictedUnit,
        loaded: LoadedProgram,
        settings: Settings,
        progress: Callable[[str], None],
        bridge: HostBridge,
    ) -> None:
        self.bridge = bridge
        self.runtime = runtime
        self.loaded = loaded
        self.settings = settings
        self.progress = progress
        self.sources = own_sources(loaded)
        progress("inferring types")
        self.instrumentation = None
        if settings.recorded_in is not None:
            self.instrumentation = Instrumentation(loaded, self.sources, settings.recorded_in)
        self.found: Predictions = predict(
            runtime,
            loaded,
            self.sources,
            Feedback(settings.profile, self.sources),
            included=(*settings.include, *loaded.likely),
            is_instrumented=self.instrumentation is not None,
            without=settings.without,
        )
        self.verdicts: dict[Code, Verdict] = {}
        if "class-analysis" not in settings.without:
            self.verdicts = seal(loaded, self.sources, self.found.hooks.classes)

    def explain(self) -> Report:
        evidence = Evidence(self.found.world)
        self.found.world.note_step = evidence.note_step
        self.compile()
        explainer = Explainer(self.found, evidence.collect(), self.verdicts, self.settings.profile)
        return explainer.report(self.sources)

    def compile(self) -> DerivedUnit:
        settings, program = self.settings, self.loaded.program
        world, classes = self.found.world, self.found.hooks.classes
        for predicted in classes.all.values():
            natives.declare_fields(world, predicted)
        seen = {code.module for code in self.found.hooks.routines}
        # A profile counts every code by its number.
        shelves = Shelves(self.loaded, {*program.modules} if self.instrumentation else seen)
        derived = self._derive()
        planned = list(classes.all.values())
        roots = [natives.complete(world, predicted) for predicted in planned]
        for code, functions in derived.items():
            roots += functions.attach(code)
        program.plan_count = len(planned)
        program.counts_paths = settings.count_paths
        program.tests_guards = settings.test_guards
        for builder in () if settings.with_source else self.loaded.builders.values():
            builder.drop_source()
        roots += shelves.fill(world)
        roots += self.bridge.attach(world.unit, program)
        self._add_entry()
        world.unit.drop_unused(roots)
        world.unit.notices = self.loaded.notices
        return world.unit

    def _derive(self) -> dict[Code, Derived]:
        settings = self.settings
        clones, thrifty = worth_compiling(self.found.clones, self.found.world.language.is_own)
        testing = Testing(settings.count_paths, settings.test_guards)
        pinning = Pinning(self.found.hooks)
        LoopGlobals(pinning)
        dissolve_loops(self.found.hooks)
        predict_tuple_keys(self.found.world)
        self.found.world.language.packing = cache(partial(packing_for, self.found.world))
        drop_sealed_guards(self.found.hooks)
        compiler = Compiler(self.found.world, clones if settings.fast_paths else {}, testing)
        compiler.thrifty = thrifty if settings.fast_paths else set()
        derived: dict[Code, Derived] = {}
        for number, routine in enumerate(clones, 1):
            self.progress(f"compiling function {number} of {len(clones)}")
            code: Code = routine.code.value
            if routine.only_loops:
                fast_path = compiler.compile_frame_path(routine, is_whole=False)
                derived[code] = Derived(fast_path=fast_path)
            elif code.kind != CLASS_BODY:
                derived[code] = compiler.compile_function(routine)
        compiler.finish()
        self.loaded.program.assumptions = pinning.table(compiler.assumptions)
        return derived

    def _add_entry(self) -> None:
        world = self.found.world
        given = [world.constant(self.loaded.program)]
        run = self.runtime.name_of(
            calls.open_library if self.settings.library else main.run_program
        )
        if self.instrumentation is not None:
            given.append(world.constant(self.instrumentation.finish(self.found.hooks.classes)))
            run = self.runtime.name_of(profile_file.run_recorded)
        world.unit.add_entry(run, given)


def interpreted_unit(runtime: RestrictedUnit, program: Program) -> DerivedUnit:
    """A program with no compiled code, which is the quickest way to try `interp/` on a VM."""
    world = World(DerivedUnit(runtime), describe_language(runtime, program, False))
    run = runtime.name_of(main.run_program)
    world.unit.add_entry(run, [world.constant(program)])
    return world.unit
