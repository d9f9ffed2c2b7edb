"""Lets a generator expression run as a loop within the call that consumes it."""

from interp.frame import run_new
from interp.objects.generators import can_run_inline
from translator.flow.model import Const
from translator.python.hooks import Hooks
from translator.specializer.evaluator import Evaluator
from translator.specializer.fast_path import FastPath
from translator.specializer.inlined_frames import can_inline, inline_frame
from translator.specializer.language import Routine
from translator.specializer.values import FALSE, TRUE, Outcomes, State, Value, Virtual


def dissolve_expressions(hooks: Hooks) -> None:
    def routine_in(state: State, frame: Virtual) -> Routine:
        code = state.virtuals[frame][hooks.world.language.frame, "code"]
        assert isinstance(code, Const)
        return hooks.routine(code.value)

    def can_run(path: Evaluator, state: State, args: list[Value]) -> Outcomes:
        frame, owner = map(state.resolve, args)
        if not isinstance(path, FastPath) or not isinstance(frame, Virtual):
            return [(state, FALSE)]
        fits = can_inline(path, state, routine_in(state, frame), frame, owner)
        return [(state, TRUE if fits else FALSE)]

    def run(path: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        frame = state.resolve(args[0])
        if not isinstance(path, FastPath) or not isinstance(frame, Virtual) or state.plain:
            return None
        return inline_frame(path, state, routine_in(state, frame), frame)

    named = hooks.runtime.name_of
    hooks.world.language.hooks |= {named(can_run_inline): can_run, named(run_new): run}
