"""Calls from compiled code: inlined, direct to a clone, or through an inferred interface."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from translator.annotator.predictions import ANY, NOTHING, NULL, Prediction
from translator.flow import types
from translator.flow.model import Block, Const, Graph, Link, Op, Propagate, Return, Var
from translator.specializer.cases import MAX_CASES
from translator.specializer.evaluator import Evaluator, Fallback
from translator.specializer.inference import Clone
from translator.specializer.language import Routine
from translator.specializer.shapes import Shape, carried, fit_all
from translator.specializer.values import NONE, RAISED, TRUE, Outcomes, State, Unknown, Value

if TYPE_CHECKING:
    from translator.specializer.compiler import Compiler

T = TypeVar("T")


class Caller(Evaluator):
    """The depth of calls is in a variable, and reaches memory only before other code runs."""

    def __init__(self, compiler: Compiler) -> None:
        super().__init__(compiler.world)
        self.compiler = compiler
        self.services = self.language.services
        self.predictions: dict[int, Prediction] = {}  # of the registers, at this instruction
        # The depth of the function that is being written, and how far below it this code is.
        self.base_depth = Unknown(Var(types.INT), ANY)
        self.level = 0
        self._propagation = Block(exit=Propagate(), cold=True)

    def depth(self, state: State, deeper: int = 0) -> Value:
        levels = Const(self.level + deeper, types.INT)
        if levels.value == 0:
            return self.base_depth
        # Not shared, since adding again is cheaper than keeping the sum.
        return self.emit(state, "int_add", [self.base_depth, levels], types.INT)

    def keep_depth(self, graph: Graph) -> Graph:
        """For a function that finds the depth in memory, and must leave it there as it was."""
        depth, blocks = self.base_depth.var, list(graph.blocks())
        graph.entry.ops.insert(0, Op("call", [], depth, self.services.call_depth))
        for block in blocks:
            if isinstance(block.exit, Return | Propagate):
                self.inline(State(block), self.services.set_call_depth, [self.base_depth])
        return graph

    def failure_link(self, state: State) -> Link:
        return Link(self._propagation, [])

    def before_call(self, state: State) -> None:
        """Called before any call that may run interpreted code, compiled or not."""

    def before_running_code(self, state: State) -> None:
        self.before_call(state)
        self.inline(state, self.services.set_call_depth, [self.depth(state)])

    def inline_call(self, state: State, clone: Clone, args: list[Value]) -> Outcomes | None:
        return None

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

    def call_interface(self, state: State, name: str, args: list[Value]) -> Outcomes | None:
        if self.most_cases < MAX_CASES:
            return None
        return self.compiler.interfaces.call(self, state, name, args)

    def call_routine(
        self, state: State, routine: Routine, args: list[Value], otherwise: Fallback
    ) -> Outcomes:
        clone = self.compiler.clone_for(routine, [self.predict(state, arg) for arg in args])
        if clone is None:
            return otherwise(state)
        outcomes: Outcomes = []
        for side, is_usual in self.test_callee(state, routine, args[0]):
            outcomes += (
                self._call_usual(side, clone, args, otherwise) if is_usual else otherwise(side)
            )
        return outcomes

    def test_callee(
        self, state: State, routine: Routine, callee: Value
    ) -> list[tuple[State, bool]]:
        callees = self.language.callees
        sides = self.sides(state, callees.is_usual(self, state, routine, callee), True, False)
        for side, is_usual in sides:
            if is_usual:
                callees.note_usual(side, routine, callee)
        return sides

    def passed(self, clone: Clone, args: list[T]) -> list[tuple[T, Shape]]:
        """Those of a call's values that the clone takes, with their shapes."""
        pairs = list(zip(args, clone.shapes, strict=True))
        return pairs if self.language.callees.stand_in(clone.routine) is None else pairs[1:]

    def _call_usual(
        self, state: State, clone: Clone, args: list[Value], otherwise: Fallback
    ) -> Outcomes:
        if (inlined := self.inline_call(state, clone, args)) is not None:
            return inlined
        outcomes: Outcomes = []
        for side, carriers in fit_all(self, state, self.passed(clone, args)):
            if carriers is None:
                outcomes += otherwise(side)
            else:
                outcomes += self.call_clone(side, clone, carriers)
        return outcomes

    def call_clone(self, state: State, clone: Clone, carriers: list[Var | Const]) -> Outcomes:
        shape = self.compiler.result_shape(clone)
        function = self.compiler.direct_function(clone)
        self.before_call(state)
        result = Var(function.result)
        op = Op("call", [self.lower(state, self.depth(state, 1)), *carriers], result, function.name)
        state.block.ops.append(op)
        self.forget_loads(state, keep_stable=False)
        failed = state.continued_in(Block(cold=True))
        outcomes = [(state, carried(shape, [result], self.heap.read(clone.result_cell), True))]
        if (packing := self.compiler.packing(clone)) is not None:
            test = self.emit(state, "ref_eq", [outcomes[0][1], NONE], types.BOOL)
            packed, whole = self.fork(state, test)
            outcomes = [
                *self.inline(packed, self.services.unpack, [packing]),
                (whole, outcomes[0][1]),
            ]
        if not shape.boxes and not self.catching:
            op.link = self.failure_link(failed)
            return outcomes
        op.link = Link(failed.block, [])
        if not shape.boxes:
            return [*outcomes, (failed, RAISED)]
        take = self.language.services.take_unexpected
        unexpected = self.emit(failed, "call", [], self.language.root, take)
        failed.plain = failed.leaving = True
        for side, is_null in self.test_identity(failed, unexpected, NONE):
            outcomes.append((side, RAISED if is_null is TRUE else side.resolve(unexpected)))
        return outcomes
