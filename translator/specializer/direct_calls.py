"""The fast path of a clone as a function of its own: unboxed arguments and result, and no frame.

A failed guard calls an exit function, which builds the frame and finishes the call on the safe
path. A result that is not of the expected shape travels like an exception.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import Block, Const, Graph, Op, Propagate, Return, Var
from translator.specializer.calls import Caller
from translator.specializer.fast_path import FastPath
from translator.specializer.inference import Clone
from translator.specializer.loops import DominatingHeader, Refutations
from translator.specializer.outlines import Outline
from translator.specializer.shapes import Shape, carried, carriers, fit, new_carriers
from translator.specializer.values import NONE, RAISED, Checkpoint, State, Unknown, Value

if TYPE_CHECKING:
    from translator.specializer.compiler import Compiler


class DirectPath(FastPath):
    def __init__(self, compiler: Compiler, clone: Clone, refuted: Refutations) -> None:
        super().__init__(compiler, [clone], clone.table)
        self.clone = clone
        self.refuted = refuted
        self.shape = compiler.result_shape(clone)
        self.function = compiler.direct_function(clone)

    def compile(self, *, through_frame: bool = False) -> Graph:
        """With `through_frame`, the function only hands its arguments to a frame."""
        entry = Block()
        state = State(entry)
        state.registers = [NONE] * self.routine.register_count
        clone = self.clone
        given = zip(self.routine.parameters, clone.shapes, clone.arguments, strict=True)
        for index, shape, prediction in given:
            variables = new_carriers(self.world, shape)
            entry.params += variables
            state.registers[index] = carried(shape, variables, prediction, True)
        failure = State(self.failure)
        place: list[Value] = [self.routine.code, Unknown(self.failure.params[0], ANY)]
        self.emit(failure, "call", place, types.VOID, self.services.note_failure)
        self.catching = True
        enter = self.services.enter_recursive if clone.is_recursive() else self.services.enter
        for side, outcome in self.inline(state, enter, []):
            if outcome is RAISED:
                side.block.exit = Propagate()
                continue
            side.plain = side.leaving = False
            self.checkpoint(side, 0)
            assert side.checkpoint is not None
            if through_frame:
                side.checkpoint.refuses = True
                self.leave(side)
            else:
                self.compiler.count(side.block, self.services.count_entry, self.routine)
                self.go_to(side, 0)
        self.run()
        return Graph(self.function.name, entry, self.function.result)

    def open_loop(self, state: State, pc: int) -> State | None:
        loop, live = self.routine.loops[pc], self.routine.live[pc]
        header = DominatingHeader(self, pc, loop, live, self.table.get(pc, {}), self.refuted)
        self.headers[pc] = header
        return header.open(state)

    def before_running_code(self, state: State) -> None:
        if self.language.notes_positions:
            place: list[Value] = [self.routine.code, Const(self.pc, types.INT)]
            self.emit(state, "call", place, types.VOID, self.services.note_position)

    def finish(self, state: State, value: Value) -> None:
        _return(self, state, value, self.shape, guard=True)

    def exit_block(self, checkpoint: Checkpoint) -> Block:
        if checkpoint.exit is None:
            registers = [(at, v) for at, v in enumerate(checkpoint.registers) if v is not NONE]
            outline = Outline([value for _, value in registers], checkpoint.virtuals)
            indexes = tuple(index for index, _ in registers)
            key = (self.routine, self.shape, checkpoint.refuses, indexes, outline.key)
            if key not in self.compiler.exits:
                self.compiler.exits[key] = self._exit_function(indexes, outline, checkpoint.refuses)
            self.compiler.safe_entries.setdefault(self.routine, set()).add(checkpoint.pc)
            result = Var(self.function.result)
            args = [Const(checkpoint.pc, types.INT), *outline.arguments]
            call = Op("call", args, result, self.compiler.exits[key])
            checkpoint.exit = Block([], [call], Return(result), cold=True)
        return checkpoint.exit

    def _exit_function(self, indexes: tuple[int, ...], outline: Outline, stays_fast: bool) -> str:
        pc, *leaves = params = [Var(types.INT), *(Var(leaf.type) for leaf in outline.leaves)]
        state = State(Block(params))
        entry = state.block
        frame = self.emit(
            state, "call", [self.routine.code], self.language.frame, self.services.new_frame
        )
        self.compiler.store_registers(state, frame, indexes, outline.rebuild(state, leaves))
        self.compiler.store_pc(state, frame, Unknown(pc, ANY))
        if not stays_fast:
            self.emit(state, "call", [frame], types.VOID, self.services.guard_failed)
            self.compiler.count(entry, self.services.count_exit, self.routine)
        finisher = self._finisher()
        entry.exit = Return(self.emit(state, "call", [frame], self.function.result, finisher).var)
        graph = Graph(
            self.world.unit.new_name(f"{self.routine.name}.exit"), entry, self.function.result
        )
        # The caller returns at once whatever has happened, so it need not test for an exception.
        return self.world.unit.add(graph, can_raise=False)

    def _finisher(self) -> str:
        """The function that runs a frame to its end, and returns as this clone would have."""
        if self.shape not in self.compiler.exits:
            caller = Caller(self.compiler)
            caller.catching = True
            entry = Block([Var(self.language.frame)])
            resume = self.world.function(self.services.resume)
            for side, value in caller.residual(
                State(entry), resume, [Unknown(entry.params[0], ANY)]
            ):
                if value is RAISED:
                    caller.inline(side, self.services.leave, [])
                    side.block.exit = Propagate()
                else:
                    _return(caller, side, value, self.shape, guard=False)
            (result,) = carriers(self.world, self.shape)
            graph = Graph(self.world.unit.new_name("finish_call"), entry, result)
            self.compiler.exits[self.shape] = self.world.unit.add(graph, can_raise=False)
        return self.compiler.exits[self.shape]


def _return(caller: Caller, state: State, value: Value, shape: Shape, *, guard: bool) -> None:
    services = caller.language.services
    for side, fitted in fit(caller, state, value, shape, guard=guard):
        caller.inline(side, services.leave, [])
        if fitted is None:
            caller.emit(side, "call", [value], types.VOID, services.give_unexpected)
            side.block.exit = Propagate()
        else:
            side.block.exit = Return(fitted[0])
