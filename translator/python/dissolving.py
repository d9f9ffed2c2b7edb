"""Lets generators, and the loops of built-in functions, run within the code that uses them."""

from functools import partial

from interp.frame import run_new, run_prologue
from interp.objects.generators import can_run_inline
from interp.turns import Turns, can_take_turns, take_turns
from translator.flow.model import Const
from translator.python.hooks.shared import Hooks
from translator.specializer.evaluator import Evaluator
from translator.specializer.fast_path import FastPath
from translator.specializer.inlined_frames import can_inline, inline_frame
from translator.specializer.inner_loops import InnerLoop, can_loop
from translator.specializer.values import FALSE, TRUE, VOID, Outcomes, State, Value, Virtual
from translator.specializer.virtual_frames import end_of_prologue, virtual_frame


def dissolve_loops(hooks: Hooks) -> None:
    named, language = hooks.runtime.name_of, hooks.world.language
    language.routine_of = hooks.routine
    language.hooks |= {
        named(can_run_inline): _can_run_inline,
        named(run_new): _run_new,
        named(run_prologue): _run_prologue,
        named(can_take_turns): _can_take_turns,
        named(take_turns): partial(_take_turns, named(take_turns)),
    }


def _can_run_inline(path: Evaluator, state: State, args: list[Value]) -> Outcomes:
    if not isinstance(path, FastPath) or state.plain:
        return [(state, FALSE)]
    frame = virtual_frame(path.compiler, state, args[0])
    if frame is None or not can_inline(path, state, frame, state.resolve(args[1])):
        return [(state, FALSE)]
    sides = path.test_callee(state, frame.clone.routine, frame.given(state)[0])
    return [(side, TRUE if is_usual else FALSE) for side, is_usual in sides]


def _run_new(path: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
    if not isinstance(path, FastPath) or state.plain:
        return None
    frame = virtual_frame(path.compiler, state, args[0])
    return None if frame is None else inline_frame(path, state, frame)


def _run_prologue(path: Evaluator, state: State, args: list[Value]) -> Outcomes:
    if isinstance(path, FastPath) and (frame := virtual_frame(path.compiler, state, args[0])):
        header = end_of_prologue(frame.clone.routine)
        if header > 0 and isinstance(frame.pc, Const) and frame.pc.value == 0:
            return inline_frame(path, state, frame, header)
    return [(state, VOID)]


def _can_take_turns(path: Evaluator, state: State, args: list[Value]) -> Outcomes:
    return [(state, TRUE if isinstance(path, FastPath) and can_loop(path, state) else FALSE)]


def _take_turns(name: str, path: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
    turns = state.resolve(args[0])
    if not isinstance(path, FastPath) or not isinstance(turns, Virtual):
        return None
    turn = path.world.scope.method(turns.type, Turns.turn.__name__).name
    return InnerLoop(path, turns, turn, name).compile(state) if can_loop(path, state) else None
