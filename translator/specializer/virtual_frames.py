"""A frame that has not been allocated: where it may go on, and what a loop around it carries."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from translator.annotator.predictions import NOTHING, Prediction, widen
from translator.flow.model import Const
from translator.specializer.bounds import bounds_of
from translator.specializer.inference import Clone
from translator.specializer.language import Routine
from translator.specializer.values import NONE, State, Value, Virtual

if TYPE_CHECKING:
    from translator.specializer.compiler import Compiler


@dataclass(frozen=True)
class VirtualFrame:
    virtual: Virtual
    registers: Virtual
    pc: Value
    clone: Clone

    def given(self, state: State) -> dict[int, Value]:
        items = state.virtuals[self.registers].items()
        return {index: state.resolve(value) for index, value in items if value is not NONE}

    def starts(self, state: State) -> list[int]:
        """The pcs that it may stand at."""
        low, high = bounds_of(state, self.pc)
        return [pc for pc in self._stops() if low <= pc <= high]

    def _stops(self) -> list[int]:
        routine = self.clone.routine
        pcs = {0, end_of_prologue(routine)}
        pcs.update(step.successors[0] for step in routine.steps.values() if step.suspends)
        return sorted(pcs & self.clone.table.keys())

    def varying(self, state: State, result_register: int) -> dict[int, Prediction]:
        """The registers that may differ from one stop to the next."""
        routine, first = self.clone.routine, bounds_of(state, self.pc)[0]
        stops = [pc for pc in self._stops() if pc > 0 or first <= 0]
        last = max([*stops, *(loop.end for pc, loop in routine.loops.items() if pc <= stops[-1])])
        first = min([first, *(pc for pc, loop in routine.loops.items() if loop.end >= first)])
        between = (step for pc, step in routine.steps.items() if first <= pc <= last)
        written = {index for step in between for index in step.writes} - {result_register}
        varying: dict[int, Prediction] = {}
        for pc in stops:
            for index in sorted(written & self.clone.table[pc].keys()):
                varying[index] = widen(varying.get(index, NOTHING), self.clone.table[pc][index])
        return varying


def virtual_frame(compiler: Compiler, state: State, value: Value) -> VirtualFrame | None:
    """The frame that this is, if its routine can be inlined."""
    language, frame = compiler.language, state.resolve(value)
    if not isinstance(frame, Virtual) or frame.type != language.frame or language.exposes_frames:
        return None
    fields = {name: state.resolve(item) for (_, name), item in state.virtuals[frame].items()}
    code, registers = fields["code"], fields["registers"]
    if not isinstance(code, Const) or not isinstance(registers, Virtual):
        return None
    clones = compiler.clones.get(language.routine_of(code.value))
    return VirtualFrame(frame, registers, fields["pc"], clones[0]) if clones else None


def end_of_prologue(routine: Routine) -> int:
    """The header of the first loop, if no run can suspend or end before it. Else 0."""
    header = next(iter(routine.loops), 0)
    for pc, step in routine.steps.items():
        gives_result = step.suspends or (step.writes and not step.successors)
        if pc < header and (gives_result or max(step.successors, default=0) > header):
            return 0
    return header
