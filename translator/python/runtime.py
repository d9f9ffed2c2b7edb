"""The interpreter as a library unit, which every translated program is built on."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from interp import (
    assumptions,
    callers,
    code,
    compiled_calls,
    frame,
    interrupts,
    main,
    packed_results,
    path_testing,
    profile_file,
    profiling,
)
from interp.embedding import calls, hosting
from interp.engine import Engine
from interp.instructions import dispatch
from interp.modules.registry import MODULES
from interp.objects import generators, loose_ints, plans, types
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes
from interp.objects.complexes import W_Complex
from interp.objects.floats import W_Float
from interp.objects.functions import W_Cell, W_Function
from interp.objects.instance import W_Derived, W_Instance
from interp.objects.ints import W_Bool, W_Int
from interp.objects.lists import W_List
from interp.objects.longs import W_Big, W_Wide
from interp.objects.module import W_Module
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.annotator.unit import RestrictedUnit, load_library
from translator.cache import Cache
from translator.specializer.language import Language, Services

_SERVICES: dict[str, Callable[..., Any]] = {
    "step": dispatch.step,
    "unwind": frame.unwind,
    "interpret": frame.interpret,
    "call_in_frame": frame.call_in_frame,
    "new_frame": frame.new_frame,
    "resume": compiled_calls.resume,
    "note_position": callers.note_position,
    "call_depth": compiled_calls.call_depth,
    "set_call_depth": compiled_calls.set_call_depth,
    "expect_depth": compiled_calls.expect_depth,
    "assumptions_hold": assumptions.hold,
    "poll": interrupts.poll,
    "note_failure": compiled_calls.note_failure,
    "give_unexpected": compiled_calls.give_unexpected,
    "pack": packed_results.pack,
    "unpack": packed_results.unpack,
    "take_unexpected": compiled_calls.take_unexpected,
    "should_retry": frame.should_retry,
    "guard_failed": frame.guard_failed,
    "entry_missing": frame.guard_failed,
    "entry_refused": frame.entry_refused,
    "is_tainted": W_Instance.is_tainted,
    "count_entry": path_testing.count_entry,
    "guard_must_fail": path_testing.guard_must_fail,
    "count_exit": path_testing.count_exit,
}
# What takes their place in an instrumented build.
_RECORDING_SERVICES: dict[str, Callable[..., Any]] = {
    "guard_failed": profiling.guard_failed,
    "entry_refused": profiling.entry_refused,
    "call_in_frame": profiling.call_in_frame,
}
_LEAVES = (W_Int, W_Bool, W_Float, W_Str, W_Bytes, W_Complex, W_Wide, W_Big)
_FOLLOWED_FIELDS = {
    W_Instance: ["w_type"],
    W_Derived: ["w_plain"],
    W_Type: ["plan"],
    W_Module: ["module"],
    W_Cell: ["w_value"],
    W_Function: ["code", "defaults", "w_keyword_defaults"],
}


def _roots() -> Iterator[object]:
    """What a program's constants and compiled code may refer to."""
    yield from (
        main.run_program,
        Engine.out_of_memory,
        generators.start_generator,
        generators.start_inline,
        *_SERVICES.values(),
    )
    yield from (calls.open_library, calls.engine_link, calls.port_for_call, calls.call)
    yield from (calls.recover, hosting.Bridge)
    yield from (profile_file.run_recorded, *_RECORDING_SERVICES.values())
    yield from (profiling.Legend, profiling.Probe)
    yield from (code.Code, code.KeywordNames, code.ModuleCode, code.Program)
    yield from (assumptions.Assumption, assumptions.Assumptions, assumptions.stand_in)
    yield from (assumptions.pinned, assumptions.pinned_getter, assumptions.first_globals)
    yield from (loose_ints.from_bits, loose_ints.concrete, loose_ints.fits_bits, loose_ints.W_Pair)
    yield from (plans.ClassPlan, plans.Ancestor, plans.PlannedLookup)
    yield from (dispatch.HANDLERS, *types.ALL, *MODULES.values())


@cache
def load_runtime(store: Cache) -> RestrictedUnit:
    return load_library("runtime", _roots, ["interp", __name__], store)


def describe_language(
    runtime: RestrictedUnit, program: code.Program, is_instrumented: bool
) -> Language:
    services = _SERVICES | (_RECORDING_SERVICES if is_instrumented else {})
    name = runtime.class_name
    return Language(
        Services(**{role: runtime.name_of(body) for role, body in services.items()}),
        root=name(W_Root),
        callee=name(W_Function),
        frame=name(frame.Frame),
        result_register=code.RESULT_REGISTER,
        leaves=frozenset(map(name, _LEAVES)),
        containers=frozenset(map(name, (W_List, W_Tuple))),
        followed_fields=frozenset(
            (name(class_), field) for class_, fields in _FOLLOWED_FIELDS.items() for field in fields
        ),
        exposes_frames=program.tracks_frames and not program.notes_positions,
        notes_positions=program.notes_positions,
    )
