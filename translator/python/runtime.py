"""The interpreter as a library unit, which every translated program is built on."""

from collections.abc import Iterator
from functools import cache

from interp import catalog, code, frame, main  # noqa: F401  (the catalog fills the type tables)
from interp.instructions import dispatch
from interp.modules.registry import MODULES
from interp.objects import generators, plans, types
from translator.annotator.unit import RestrictedUnit, load_library
from translator.cache import Cache


def _roots() -> Iterator[object]:
    """What a program's constants and compiled code may refer to."""
    yield from (main.run_program, frame.call_in_frame, frame.interpret, generators.start_generator)
    yield from (code.Code, code.KeywordNames, code.ModuleCode, code.Program)
    yield from (plans.ClassPlan, plans.Ancestor, plans.PlannedLookup)
    yield from (dispatch.HANDLERS, *types.ALL, *MODULES.values())


@cache
def load_runtime(store: Cache) -> RestrictedUnit:
    return load_library("runtime", _roots, ["interp"], store)
