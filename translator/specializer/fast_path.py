"""Unrolls the interpreter over a routine, with its registers in variables."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, TypeVar

from translator.flow import types
from translator.flow.model import Block, Const, Goto, Link, Op, Propagate, Var
from translator.restricted.stepping import FINISHED, resume_point
from translator.specializer.builder import QUIET_TURN
from translator.specializer.calls import Caller
from translator.specializer.inference import Clone, Table
from translator.specializer.loops import Header, Refuted
from translator.specializer.memory import ASSUMPTIONS
from translator.specializer.merging import Merge, compact
from translator.specializer.values import (
    FALSE,
    FRAME,
    TRUE,
    Checkpoint,
    Outcomes,
    State,
    Unknown,
    Value,
)

if TYPE_CHECKING:
    from translator.specializer.inlining import Inliner

T = TypeVar("T")

# How deeply inlined calls may nest.
MOST_LEVELS = 5
_MOST_REPEATS = 5


class FastPath(Caller):
    """Subclasses say how the path is entered and left."""

    inlines_calls = True

    def __init__(self, inliner: Inliner, clones: list[Clone], table: Table) -> None:
        super().__init__(inliner.compiler)
        self.clones = clones
        self.routine = clones[0].routine
        self.table = table
        self.inliner = inliner
        self.most_cases = inliner.allowance.cases
        self.headers: dict[int, Header] = {}
        self.failure = Block([Var(types.INT)], exit=Propagate(), cold=True)
        self._arrivals: dict[int, list[State]] = {}
        self._queue: list[int] = []
        self._turns: dict[int, Const] = {}
        self.inner_loops = 0  # that are being compiled, within the instruction

    def finish(self, state: State, value: Value) -> None:
        raise NotImplementedError

    def suspend(self, state: State, value: Value, pc: int) -> None:
        raise NotImplementedError

    def live(self, pc: int) -> tuple[int, ...]:
        return self.routine.live[pc]

    def is_in_loop(self) -> bool:
        return self.inner_loops > 0 or self.routine.is_in_loop(self.pc)

    def must_catch(self) -> bool:
        """Whether it matters what state an exception leaves, though there is no handler."""
        # A traceback shows the frame, which even a pure call that fails must leave up to date.
        return self.language.exposes_frames

    def propagate(self, state: State) -> None:
        state.block.exit = Goto(self.failure_link(state))

    def inline_call(self, state: State, clone: Clone, args: list[Value]) -> Outcomes | None:
        return self.inliner.call(self, state, clone, args)

    def with_callee(self, state: State, inline: Callable[[], T]) -> T:
        """Inline a call that is made in this state."""
        return inline()

    def rely(self, state: State, assumption: Hashable) -> bool:
        number = self.inliner.number
        if number is None or state.plain:
            return False
        if ASSUMPTIONS not in state.loads:
            if state.checkpoint is None:
                return False
            self.check_assumptions(state)
        self.compiler.assumptions[number][assumption] = None
        return True

    def check_assumptions(self, state: State) -> None:
        """One test covers all that the function relies on, until it runs other code."""
        if self.inliner.number is not None and ASSUMPTIONS not in state.loads:
            number: list[Value] = [Const(self.inliner.number, types.INT)]
            ((_, hold),) = self.inline(state, self.services.assumptions_hold, number)
            if isinstance(hold, Unknown):
                self.expect(state, hold, True)
            self.note_assumptions(state)

    def note_assumptions(self, state: State) -> None:
        state.loads[ASSUMPTIONS] = TRUE

    def is_quiet_turn(self, state: State) -> bool:
        around = [pc for pc, loop in self.routine.loops.items() if pc <= self.pc <= loop.end]
        return bool(around) and state.loads.get(QUIET_TURN, FALSE) is self._turns.get(around[-1])

    def guard_depth(self, state: State) -> State:
        """Once for the function, and all that is inlined in it."""
        deepest = self.depth(state, MOST_LEVELS)
        ((state, _),) = self.inline(state, self.services.expect_depth, [deepest])
        return state

    def go_to(self, state: State, pc: int) -> None:
        """Take a compact state that has a checkpoint to that instruction."""
        if pc in self.headers:
            self.check_assumptions(state)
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
        compact(state, self.live(pc))
        if state.checkpoint is None:
            state.checkpoint = Checkpoint(
                self, pc, state.registers, state.virtuals.copy(), state.stored
            )

    def run(self) -> None:
        while self._queue:
            pc = heapq.heappop(self._queue)
            state, *others = states = self._arrivals.pop(pc)
            if others:
                state = Merge(self, states).run(self.live(pc), self.table.get(pc, {}))
                self.checkpoint(state, pc)
            inside = self.open_loop(state, pc) if pc in self.routine.loops else state
            if inside is not None:
                if pc in self.routine.loops:
                    inside.loads[QUIET_TURN] = self._turns[pc] = Const(pc, types.INT)
                if inside.checkpoint is None:
                    self.checkpoint(inside, pc)
                self._compile(inside, pc)
        if any(header.is_refuted for header in self.headers.values()):
            raise Refuted

    def _compile(self, state: State, pc: int) -> None:
        self.inliner.count_step(self)
        self.pc, self.predictions = pc, self.table.get(pc, {})
        self.has_handler = self.routine.steps[pc].handler is not None
        self.catching = self.has_handler or self.must_catch()
        state.cases = 1
        self.offer_failure(state)
        outcomes, repeated = self.step(state, self.routine, pc), []
        for side, next_pc in outcomes:
            if not isinstance(next_pc, Const):
                self._fail(side)
            elif next_pc.value == FINISHED:
                self.finish(side, side.registers[self.language.result_register])
            elif next_pc.value < 0:
                value = side.registers[self.language.result_register]
                self.suspend(side, value, resume_point(next_pc.value))
            elif len(outcomes) > 1 and self._repeats(side, pc, next_pc.value):
                self.checkpoint(side, next_pc.value)
                repeated.append((side, next_pc.value))
            else:
                self._arrive(side, next_pc.value)
        for side, following in repeated:
            if len(repeated) > _MOST_REPEATS or len(repeated) == 1:
                self._arrive(side, following)
            else:
                self._compile(side, following)

    def _repeats(self, state: State, pc: int, following: int) -> bool:
        """Whether to compile the next instruction for each outcome of this one, and join after."""
        is_plain = (
            state.leaving or state.plain or state.block.cold or following in self.routine.loops
        )
        is_next = following > pc and self.covers(following)
        return (
            is_next
            and not is_plain
            and self.routine.steps[following].takes_apart
            and not self.routine.steps[pc].takes_apart
        )

    def covers(self, pc: int) -> bool:
        return True

    def _fail(self, state: State) -> None:
        if self.has_handler or self.language.exposes_frames:
            self.before_running_code(state)
        if not self.has_handler:
            self.propagate(state)
            return
        caught = self.emit(state, "catch", [], self.world.error_class)
        error_class = self.world.function(self.services.unwind).params[-1]
        error = self.emit(state, "checked_cast", [caught], error_class)
        state.checkpoint, state.leaving = None, state.deserted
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
