"""Unrolls the interpreter over a routine, with its registers in variables."""

from __future__ import annotations

import heapq
from typing import TYPE_CHECKING

from translator.flow import types
from translator.flow.model import Block, Const, Goto, Link, Op, Propagate, Var
from translator.restricted.stepping import FINISHED, resume_point
from translator.specializer.calls import Caller
from translator.specializer.inference import Clone, Table
from translator.specializer.loops import Header
from translator.specializer.merging import Merge, compact
from translator.specializer.values import FALSE, FRAME, Checkpoint, State, Value

if TYPE_CHECKING:
    from translator.specializer.compiler import Compiler


class FastPath(Caller):
    """Subclasses say how the path is entered and left."""

    def __init__(self, compiler: Compiler, clones: list[Clone], table: Table) -> None:
        super().__init__(compiler)
        self.clones = clones
        self.routine = clones[0].routine
        self.table = table
        self.services = self.language.services
        self.headers: dict[int, Header] = {}
        self.failure = Block([Var(types.INT)], exit=Propagate(), cold=True)
        self._arrivals: dict[int, list[State]] = {}
        self._queue: list[int] = []

    def finish(self, state: State, value: Value) -> None:
        raise NotImplementedError

    def suspend(self, state: State, value: Value, pc: int) -> None:
        raise NotImplementedError

    def go_to(self, state: State, pc: int) -> None:
        """Take a compact state that has a checkpoint to that instruction."""
        if pc in self.headers:
            self.headers[pc].enter_from(state)
        else:
            self.schedule(state, pc)

    def open_loop(self, state: State, pc: int) -> State | None:
        return state

    def schedule(self, state: State, pc: int) -> None:
        if pc not in self._arrivals:
            heapq.heappush(self._queue, pc)
        self._arrivals.setdefault(pc, []).append(state)

    def failure_link(self, state: State) -> Link:
        return Link(self.failure, [Const(self.pc, types.INT)])

    def offer_failure(self, state: State) -> None:
        if self.compiler.testing.guards and state.checkpoint is not None:
            number = Const(next(self.compiler.guard_numbers), types.INT)
            fails = self.emit(state, "call", [number], types.BOOL, self.services.guard_must_fail)
            link = Link(self.exit_block(state.checkpoint), [])
            state.block.ops.append(Op("guard", [fails.var, FALSE], link=link))

    def checkpoint(self, state: State, pc: int) -> None:
        compact(state, self.routine.live[pc])
        if state.checkpoint is None:
            state.checkpoint = Checkpoint(pc, state.registers, state.virtuals.copy(), state.stored)

    def run(self) -> None:
        while self._queue:
            pc = heapq.heappop(self._queue)
            state, *others = states = self._arrivals.pop(pc)
            if others:
                state = Merge(self, states).run(self.routine.live[pc], self.table.get(pc, {}))
                self.checkpoint(state, pc)
            inside = self.open_loop(state, pc) if pc in self.routine.loops else state
            if inside is not None:
                if inside.checkpoint is None:
                    self.checkpoint(inside, pc)
                self._compile(inside, pc)

    def _compile(self, state: State, pc: int) -> None:
        self.pc, self.predictions = pc, self.table.get(pc, {})
        self.has_handler = self.routine.steps[pc].handler is not None
        # A traceback shows the frame, which even a pure call that fails must leave up to date.
        self.catching = self.has_handler or self.language.exposes_frames
        state.cases = 1
        self.offer_failure(state)
        for side, next_pc in self.step(state, self.routine, pc):
            if not isinstance(next_pc, Const):
                self._fail(side)
            elif next_pc.value == FINISHED:
                self.finish(side, side.registers[self.language.result_register])
            elif next_pc.value < 0:
                value = side.registers[self.language.result_register]
                self.suspend(side, value, resume_point(next_pc.value))
            else:
                self._arrive(side, next_pc.value)

    def _fail(self, state: State) -> None:
        self.before_running_code(state)
        if not self.has_handler:
            state.block.exit = Goto(self.failure_link(state))
            return
        caught = self.emit(state, "catch", [], self.world.error_class)
        error_class = self.world.function(self.services.unwind).params[-1]
        error = self.emit(state, "checked_cast", [caught], error_class)
        state.checkpoint, state.leaving = None, False
        args: list[Value] = [FRAME, self.routine.code, Const(self.pc, types.INT), error]
        self.catching = False
        outcomes = self.inline(state, self.services.unwind, args)
        self.catching = True
        for side, handler_pc in outcomes:
            assert isinstance(handler_pc, Const)
            self._arrive(side, handler_pc.value)

    def _arrive(self, state: State, pc: int) -> None:
        self.checkpoint(state, pc)
        if state.leaving:
            self.leave(state)
        else:
            state.plain, state.cases = False, 1
            self.go_to(state, pc)
