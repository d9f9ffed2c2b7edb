"""Inlines one run of a virtual frame, from where it stands to where it finishes or suspends.

A frame that stands inside a loop would give that loop a second entrance. So the rest of that turn
is compiled apart, and the loop is then entered at its header like any other.
"""

from __future__ import annotations

from dataclasses import replace

from translator.flow import types
from translator.flow.model import Const
from translator.restricted.stepping import FINISHED
from translator.specializer.arithmetic import compute
from translator.specializer.fast_path import FastPath
from translator.specializer.inlined_path import InlinedPath, lent
from translator.specializer.language import Loop
from translator.specializer.loops import Refutations
from translator.specializer.values import NONE, TRUE, Outcomes, State, Unknown, Value
from translator.specializer.virtual_frames import VirtualFrame

_OUTSIDE = -1  # in place of the header of a loop around a pc that is in none


class InlinedFrame(InlinedPath):
    def __init__(
        self, outer: FastPath, refuted: Refutations, frame: VirtualFrame, until: int | None
    ) -> None:
        super().__init__(outer, frame.clone, refuted)
        self.frame = frame
        self.until = until
        # By the innermost loop that they are in: the states that wait, and their pcs.
        self._waiting: dict[int, list[tuple[State, int]]] = {}
        self._around = _OUTSIDE

    def loop_at(self, header: int) -> Loop:
        """Only a step that suspends writes the result register, and here it leaves the loop."""
        loop = super().loop_at(header)
        return replace(loop, writes=loop.writes - {self.language.result_register})

    def run_from_start(self, state: State) -> None:
        *others, last = self.frame.starts(state)
        for pc in others:
            test = compute(self, state, "int_eq", [self.frame.pc, Const(pc, types.INT)])
            if test is TRUE:
                last = pc
                break
            if isinstance(test, Unknown):
                there, state = self.fork(state, test)
                self._wait(there, pc)
        self._wait(state, last)
        while self._waiting:
            self._around, self.headers = max(self._waiting), {}
            for waiting, pc in self._waiting.pop(self._around):
                self.go_to(waiting, pc)
            self.run()

    def _wait(self, state: State, pc: int) -> None:
        self.checkpoint(state, pc)
        loops = self.routine.loops.items()
        around = max((at for at, loop in loops if at < pc <= loop.end), default=_OUTSIDE)
        self._waiting.setdefault(around, []).append((state, pc))

    def covers(self, pc: int) -> bool:
        around = self._around
        return pc != self.until and (around == _OUTSIDE or around < pc <= self.loop_at(around).end)

    def go_to(self, state: State, pc: int) -> None:
        if pc == self.until:
            self.suspend(state, NONE, pc)
        elif self.covers(pc):
            super().go_to(state, pc)
        else:
            self._wait(state, pc)

    def finish(self, state: State, value: Value) -> None:
        self._stop(state, value, FINISHED, {})

    def suspend(self, state: State, value: Value, pc: int) -> None:
        kept = (at for at in self.routine.live[pc] if at != self.language.result_register)
        self._stop(state, value, pc, {at: state.registers[at] for at in kept})

    def _stop(self, state: State, value: Value, pc: int, registers: dict[int, Value]) -> None:
        super().finish(state, value)
        state.virtuals[self.frame.registers] = registers
        self.set_field(state, self.frame.virtual, (self.language.frame, "pc"), Const(pc, types.INT))

    def go_on_with(self, state: State, frame: Unknown) -> Outcomes:
        del state.virtuals[self.frame.virtual]
        state.known[self.frame.virtual] = frame
        return super().go_on_with(state, frame) if self.until is None else [(state, NONE)]


def can_inline(path: FastPath, state: State, frame: VirtualFrame, owner: Value) -> bool:
    """Not if the code could reach what owns its frame, and so see that it is running."""
    return (
        bool(frame.starts(state))
        and path.inliner.has_room(path, state, frame.clone.routine, is_made=True)
        and owner not in lent(state, list(frame.given(state).values()))
    )


def inline_frame(
    path: FastPath, state: State, frame: VirtualFrame, until: int | None = None
) -> Outcomes:
    """With `until`, it only goes as far as that instruction, and gives no result."""
    return path.inliner.run(
        path,
        state,
        frame.clone,
        frame.given(state),
        lambda refuted: InlinedFrame(path, refuted, frame, until),
    )
