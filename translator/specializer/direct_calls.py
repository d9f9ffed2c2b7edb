"""The fast path of a clone as a function of its own: unboxed arguments and result, and no frame.

A failed guard calls an exit function, which builds the frame and finishes the call on the safe
path. A result that is not of the expected shape travels like an exception.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import Block, Graph, Op, Propagate, Return, Var
from translator.specializer.calls import Caller
from translator.specializer.frameless import FramelessPath
from translator.specializer.inference import Clone
from translator.specializer.loops import Refutations
from translator.specializer.shapes import Shape, carried, carriers, fit, new_carriers
from translator.specializer.values import NONE, Checkpoint, State, Unknown, Value

if TYPE_CHECKING:
    from translator.specializer.inlining import Inliner


class DirectPath(FramelessPath):
    def __init__(self, inliner: Inliner, clone: Clone, refuted: Refutations) -> None:
        super().__init__(inliner, clone, refuted)
        self.shape = self.compiler.result_shape(clone)
        self.function = self.compiler.direct_function(clone)
        self._rest = Block([Var(self.language.frame)], cold=True)

    def compile(self, *, through_frame: bool = False) -> Graph:
        """With `through_frame`, the function only hands its arguments to a frame."""
        entry = Block([self.base_depth.var])
        state = State(entry)
        state.registers = [NONE] * self.routine.register_count
        clone = self.clone
        state.registers[0] = self.language.callees.stand_in(self.routine) or NONE
        given = list(zip(self.routine.parameters, clone.arguments, strict=True))
        for (index, prediction), shape in self.passed(clone, given):
            variables = new_carriers(self.world, shape)
            entry.params += variables
            state.registers[index] = carried(shape, variables, prediction, True)
        self.language.callees.note_usual(state, self.routine, state.registers[0])
        self.note_failure(State(self.failure), Unknown(self.failure.params[0], ANY))
        self.checkpoint(state, 0)
        assert state.checkpoint is not None
        if through_frame:
            state.checkpoint.refuses = True
            self.leave(state)
        else:
            self.compiler.count(entry, self.services.count_entry, self.routine)
            state = self.guard_depth(state)
            if clone.repeats and self.services.poll:
                ((state, _),) = self.inline(state, self.services.poll, [])
            self.go_to(state, 0)
            self.run()
        return Graph(self.function.name, entry, self.function.result)

    def finish(self, state: State, value: Value) -> None:
        if (packing := self.compiler.packing(self.clone)) is None:
            _return(self, state, value, self.shape, guard=True)
            return
        for side, result in self.inline(state, self.services.pack, [value, packing]):
            side.block.exit = Return(self.lower(side, result))

    def exit_block(self, checkpoint: Checkpoint) -> Block:
        if checkpoint.exit is None:
            if not self._rest.ops:
                args, result = [*self._rest.params, self.base_depth.var], Var(self.function.result)
                self._rest.ops.append(Op("call", list(args), result, self._finisher()))
                self._rest.exit = Return(result)
            checkpoint.exit = self.leave_for(self._rest, checkpoint, checkpoint.registers)
        return checkpoint.exit

    def _finisher(self) -> str:
        """The function that runs a frame to its end, and returns as this clone would have."""
        if self.shape not in self.compiler.exits:
            caller = Caller(self.compiler)
            entry = Block([Var(self.language.frame), caller.base_depth.var])
            resume = self.world.function(self.services.resume)
            args: list[Value] = [Unknown(param, ANY) for param in entry.params]
            ((state, value),) = caller.residual(State(entry), resume, args)
            _return(caller, state, value, self.shape, guard=False)
            (result,) = carriers(self.world, self.shape)
            graph = Graph(self.world.unit.new_name("finish_call"), entry, result)
            self.compiler.exits[self.shape] = self.world.unit.add(
                graph, "cold", "takes_over", can_raise=False
            )
        return self.compiler.exits[self.shape]


def _return(caller: Caller, state: State, value: Value, shape: Shape, *, guard: bool) -> None:
    for side, fitted in fit(caller, state, value, shape, guard=guard):
        if fitted is None:
            caller.emit(side, "call", [value], types.VOID, caller.services.give_unexpected)
            side.block.exit = Propagate()
        else:
            side.block.exit = Return(fitted[0])
