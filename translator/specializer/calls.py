"""Calls from compiled code: inlined, direct to a clone, or through an inferred interface."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from translator.annotator.predictions import ANY, NOTHING, NULL, Prediction
from translator.flow import types
from translator.flow.model import Block, Const, Goto, Link, Op, Var
from translator.flow.program import Function
from translator.restricted.stepping import FINISHED
from translator.specializer.evaluator import Evaluator, Fallback
from translator.specializer.inference import Clone
from translator.specializer.language import Routine
from translator.specializer.shapes import carried, fit_all
from translator.specializer.values import NONE, RAISED, TRUE, Outcomes, State, Unknown, Value

if TYPE_CHECKING:
    from translator.specializer.compiler import Compiler

# An inlined callee has at most so many instructions, and is given up after so many on all paths.
_INLINED_LENGTH, _INLINED_STEPS, _INLINED_DEPTH = 40, 64, 3


class _Abandoned(Exception):
    """The callee that is being inlined turns out to need a frame of its own."""


class Caller(Evaluator):
    def __init__(self, compiler: Compiler) -> None:
        super().__init__(compiler.world)
        self.compiler = compiler
        self.predictions: dict[int, Prediction] = {}  # of the registers, at this instruction
        self.inlines = True
        self.has_inlined = False
        self._inlining: list[Routine] = []

    def read_register(self, state: State, index: int) -> Value:
        value = state.resolve(state.registers[index])
        inferred = self.predictions.get(index)
        if not isinstance(value, Unknown) or inferred is None:
            return value
        # Inference saw through calls that are opaque here; tests here may have narrowed it since.
        if value.prediction & (ANY | ~inferred) and value.prediction != inferred:
            shared = 0 if value.prediction & ANY else value.prediction & inferred & ~NULL
            value = state.known[value.key] = value.refined(shared or inferred, value.nonnull)
        if not inferred & (NULL | ANY) and not value.nonnull:
            state.facts["is expected", value.key] = TRUE
        return value

    def result_is_open(self) -> bool:
        for clone in self.clones:
            if isinstance(clone, Clone):
                step = clone.routine.steps[self.pc]
                after = clone.table.get(step.successors[0], {}) if step.successors else {}
                if any(after.get(index, NOTHING) & ANY for index in step.writes):
                    return True
        return False

    def cannot_leave(self) -> None:
        if self._inlining:
            raise _Abandoned

    def residual(
        self,
        state: State,
        function: Function,
        args: list[Value],
        kind: str = "call",
        attr: Any = None,
    ) -> Outcomes:
        if self._inlining and function.can_raise and "pure" not in function.hints:
            raise _Abandoned
        return super().residual(state, function, args, kind, attr)

    def call_interface(self, state: State, name: str, args: list[Value]) -> Outcomes | None:
        return self.compiler.interfaces.call(self, state, name, args)

    def call_routine(
        self, state: State, routine: Routine, args: list[Value], otherwise: Fallback
    ) -> Outcomes:
        clone = self.compiler.clone_for(routine, [self.predict(state, arg) for arg in args])
        if clone is None:
            return otherwise(state)
        if self._may_inline(state, routine) and (inlined := self._inline(state, clone, args)):
            return inlined
        outcomes: Outcomes = []
        for side, carriers in fit_all(self, state, list(zip(args, clone.shapes, strict=True))):
            if carriers is None:
                outcomes += otherwise(side)
            else:
                outcomes += self.call_clone(side, clone, carriers)
        return outcomes

    def call_clone(self, state: State, clone: Clone, carriers: list[Var | Const]) -> Outcomes:
        if self._inlining:
            raise _Abandoned
        shape = self.compiler.result_shape(clone)
        function = self.compiler.direct_function(clone)
        self.before_running_code(state)
        result = Var(function.result)
        op = Op("call", carriers, result, function.name)
        state.block.ops.append(op)
        self.forget_loads(state, keep_stable=False)
        outcomes = [(state, carried(shape, [result], self.heap.read(clone.result_cell), True))]
        if not shape.boxes and not self.catching:
            op.link = self.failure_link(state)
            return outcomes
        failed = state.continued_in(Block(cold=True))
        op.link = Link(failed.block, [])
        if not shape.boxes:
            return [*outcomes, (failed, RAISED)]
        take = self.language.services.take_unexpected
        unexpected = self.emit(failed, "call", [], self.language.root, take)
        failed.plain = failed.leaving = True
        for side, is_null in self.test_identity(failed, unexpected, NONE):
            outcomes.append((side, RAISED if is_null is TRUE else side.resolve(unexpected)))
        return outcomes

    def _may_inline(self, state: State, routine: Routine) -> bool:
        return (
            self.inlines
            and state.checkpoint is not None
            and len(routine.steps) <= _INLINED_LENGTH
            and len(self._inlining) < _INLINED_DEPTH
            and routine not in self._inlining
            and not routine.loops
            and all(step.handler is None for step in routine.steps.values())
        )

    def _inline(self, state: State, clone: Clone, args: list[Value]) -> Outcomes | None:
        """A guard that fails in the callee goes back to the caller's checkpoint, from where the
        safe path makes the call properly. So nothing may be changed before the last guard."""
        start = Block()
        self.compiler.count(start, self.language.services.count_entry, clone.routine)
        trial = state.continued_in(start)
        trial.registers = [NONE] * clone.routine.register_count
        for index, value in zip(clone.routine.parameters, args, strict=True):
            trial.registers[index] = value
        outer = self.predictions, self.catching, self.clones
        self._inlining.append(clone.routine)
        self.catching, self.clones = True, [clone]
        try:
            outcomes = self._run_inlined(trial, clone)
        except _Abandoned:
            return None
        finally:
            self._inlining.pop()
            self.predictions, self.catching, self.clones = outer
        if outcomes:
            self.has_inlined = True
            state.block.exit = Goto(Link(start, []))
        for side, _ in outcomes:
            side.registers, side.cases = state.registers, state.cases
        return outcomes

    def _run_inlined(self, state: State, clone: Clone) -> Outcomes:
        outcomes: Outcomes = []
        levels: list[Value] = [Const(len(self._inlining), types.INT)]
        entered = self.inline(state, self.language.services.expect_headroom, levels)
        work = [(side, 0) for side, _ in entered]
        for state, pc in work:
            if len(work) > _INLINED_STEPS:
                raise _Abandoned
            self.predictions, state.cases = clone.table.get(pc, {}), 1
            for side, next_pc in self.step(state, clone.routine, pc):
                if not isinstance(next_pc, Const):
                    self.emit(side, "catch", [], self.world.error_class)
                    self.leave(side)
                elif next_pc.value == FINISHED:
                    outcomes.append((side, side.registers[self.language.result_register]))
                else:
                    work.append((side, next_pc.value))
        return outcomes
