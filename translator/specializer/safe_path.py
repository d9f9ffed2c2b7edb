"""The safe path: each instruction's handler called on boxed values in a real frame.

It relies on no prediction, and a switch at the top enters it wherever a fast path can be left.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from translator.annotator.predictions import ANY, Prediction
from translator.flow import types
from translator.flow.model import Block, Const, Goto, Graph, Link, Propagate, Return, Switch, Var
from translator.restricted.stepping import FINISHED, resume_point
from translator.specializer.evaluator import Evaluator
from translator.specializer.language import Routine
from translator.specializer.values import NONE, State, Unknown, Value

if TYPE_CHECKING:
    from translator.specializer.compiler import Compiler


class SafePath(Evaluator):
    # The step, the handler, the instruction, and what it calls to choose a generic operation.
    max_depth = 3

    def __init__(self, compiler: Compiler, routine: Routine, pcs: list[int]) -> None:
        super().__init__(compiler.world)
        self.compiler = compiler
        self.routine = routine
        self.blocks = {pc: Block() for pc in pcs}
        self.entry = Block([Var(self.language.frame)])
        self.frame = Unknown(self.entry.params[0], ANY, True)
        self.array = compiler.registers_of(State(self.entry), self.frame)

    def compile(self, entries: list[int]) -> Graph:
        start = State(self.entry)
        pc = self.emit(start, "getfield", [self.frame], types.INT, (self.language.frame, "pc"))
        cases = {entry: Link(self.blocks[entry], []) for entry in entries}
        self.entry.exit = Switch(pc.var, cases, Link(self.compiler.interpret(self.frame), []))
        for at, block in self.blocks.items():
            self._compile(at, State(block))
        name = self.world.unit.new_name(f"{self.routine.name}.safe")
        return Graph(name, self.entry, self.language.root)

    def can_afford(self, state: State, count: int) -> bool:
        return False

    def holding(self, value: Unknown, owner: Prediction, slots: tuple[Hashable, ...]) -> Unknown:
        return value

    def read_register(self, state: State, index: int) -> Value:
        args: list[Value] = [self.array, Const(index, types.INT)]
        return self.emit(state, "array_get", args, self.language.root)

    def write_register(self, state: State, index: int, value: Value) -> None:
        if index == self.language.result_register:
            state.registers = [value]
        else:
            self.emit(state, "array_set", [self.array, Const(index, types.INT), value], types.VOID)

    def _compile(self, pc: int, state: State) -> None:
        self.compiler.store_pc(state, self.frame, Const(pc, types.INT))
        for side, next_pc in self.step(state, self.routine, pc):
            if not isinstance(next_pc, Const):
                side.block.exit = Propagate()
            elif next_pc.value < 0:
                is_finished = next_pc.value == FINISHED
                stop = FINISHED if is_finished else resume_point(next_pc.value)
                self._stop(side, stop, side.registers[0])
            elif next_pc.value > pc:
                self._go_to(side, next_pc.value)
            else:
                ask = self.language.services.should_retry
                retrying, staying = self.fork(
                    side, self.emit(side, "call", [self.frame], types.BOOL, ask)
                )
                self._stop(retrying, next_pc.value, NONE)
                self._go_to(staying, next_pc.value)

    def _go_to(self, state: State, pc: int) -> None:
        if pc in self.blocks:
            state.block.exit = Goto(Link(self.blocks[pc], []))
        else:
            self._stop(state, pc, NONE)

    def _stop(self, state: State, pc: int, result: Value) -> None:
        self.compiler.store_pc(state, self.frame, Const(pc, types.INT))
        state.block.exit = Return(self.lower(state, result))
