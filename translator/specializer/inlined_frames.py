"""Inlines the first run of a frame that is still virtual, up to where it finishes or suspends."""

from __future__ import annotations

from dataclasses import replace

from translator.flow import types
from translator.flow.model import Const
from translator.restricted.stepping import FINISHED
from translator.specializer.fast_path import FastPath
from translator.specializer.inference import Clone
from translator.specializer.inlined_path import InlinedPath, lent
from translator.specializer.language import Loop, Routine
from translator.specializer.loops import Refutations
from translator.specializer.values import NONE, Outcomes, State, Unknown, Value, Virtual


class InlinedFrame(InlinedPath):
    def __init__(self, outer: FastPath, clone: Clone, refuted: Refutations, frame: Virtual) -> None:
        super().__init__(outer, clone, refuted)
        self.frame = frame

    def loop_at(self, header: int) -> Loop:
        """Only a step that suspends writes the result register, and here it leaves the loop."""
        loop = super().loop_at(header)
        return replace(loop, writes=loop.writes - {self.language.result_register})

    def finish(self, state: State, value: Value) -> None:
        self._stop(state, value, FINISHED, {})

    def suspend(self, state: State, value: Value, pc: int) -> None:
        self._stop(state, value, pc, {at: state.registers[at] for at in self.routine.live[pc]})

    def _stop(self, state: State, value: Value, pc: int, registers: dict[int, Value]) -> None:
        super().finish(state, value)
        state.virtuals[_registers_of(self, state, self.frame)] = registers
        self.set_field(state, self.frame, (self.language.frame, "pc"), Const(pc, types.INT))

    def go_on_with(self, state: State, frame: Unknown) -> Outcomes:
        del state.virtuals[self.frame]
        state.known[self.frame] = frame
        return super().go_on_with(state, frame)


def _registers_of(path: FastPath, state: State, frame: Virtual) -> Virtual:
    array = state.virtuals[frame][path.language.frame, "registers"]
    assert isinstance(array, Virtual)
    return array


def _given(path: FastPath, state: State, frame: Virtual) -> dict[int, Value]:
    items = state.virtuals[_registers_of(path, state, frame)].items()
    return {index: state.resolve(value) for index, value in items if value is not NONE}


def can_inline(
    path: FastPath, state: State, routine: Routine, frame: Virtual, owner: Value
) -> bool:
    """Not if the code could reach what owns its frame, and so see that it is running."""
    fields = {name: state.resolve(value) for (_, name), value in state.virtuals[frame].items()}
    is_new = isinstance(pc := fields["pc"], Const) and pc.value == 0
    if not is_new or not isinstance(fields["registers"], Virtual):
        return False
    return (
        routine in path.compiler.clones
        and not path.language.exposes_frames
        and path.inliner.has_room(path, state, routine, is_made=True)
        and owner not in lent(state, list(_given(path, state, frame).values()))
    )


def inline_frame(path: FastPath, state: State, routine: Routine, frame: Virtual) -> Outcomes:
    clone, given = path.compiler.clones[routine][0], _given(path, state, frame)
    return path.inliner.run(
        path, state, clone, given, lambda refuted: InlinedFrame(path, clone, refuted, frame)
    )
