"""The safe path: each instruction's handler called on boxed values in a real frame.

It relies on no prediction, and a switch at the top enters it wherever a fast path can be left.
Along a straight run of instructions values stay in variables, and only those that are needed
afterwards reach the frame.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from translator.annotator.predictions import ANY, Prediction
from translator.flow import types
from translator.flow.model import Block, Const, Goto, Graph, Link, Propagate, Return, Switch, Var
from translator.restricted.stepping import FINISHED, resume_point
from translator.specializer.evaluator import Evaluator
from translator.specializer.language import Routine
from translator.specializer.values import NONE, VOID, State, Unknown, Value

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
        self.entries: set[int] = set()
        self._runs: dict[int, State] = {}  # that go on at these instructions
        self.entry = Block([Var(self.language.frame)])
        self.frame = Unknown(self.entry.params[0], ANY, True)
        self.array = compiler.registers_of(State(self.entry), self.frame)

    def compile(self, entries: list[int]) -> Graph:
        start = State(self.entry)
        pc = self.emit(start, "getfield", [self.frame], types.INT, (self.language.frame, "pc"))
        cases = {entry: Link(self.blocks[entry], []) for entry in entries}
        self.entry.exit = Switch(pc.var, cases, Link(self.compiler.interpret(self.frame), []))
        self.entries = set(entries)
        for at, block in self.blocks.items():
            self._compile(at, self._runs.pop(at) if at in self._runs else self._new_state(block))
        name = self.world.unit.new_name(f"{self.routine.name}.safe")
        return Graph(name, self.entry, self.language.root)

    def can_afford(self, state: State, count: int) -> bool:
        return False

    def holding(self, value: Unknown, owner: Prediction, slots: tuple[Hashable, ...]) -> Unknown:
        return value

    def _new_state(self, block: Block) -> State:
        """A register is VOID until it is read or written, and `stored` tells what the frame has."""
        state = State(block)
        state.registers = [VOID] * self.routine.register_count
        state.stored = [VOID] * self.routine.register_count
        return state

    def read_register(self, state: State, index: int) -> Value:
        if state.registers[index] is not VOID:
            return state.registers[index]
        args: list[Value] = [self.array, Const(index, types.INT)]
        return self.emit(state, "array_get", args, self.language.root)

    def write_register(self, state: State, index: int, value: Value) -> None:
        real = self.realize(state, value)
        if isinstance(real, Unknown):
            # What is known of it would only make the next instruction's code longer.
            real = Unknown(real.var, ANY)
            real.type = self.language.root
        state.set_register(index, real)
        # Assigning to a variable, or clearing a register, must let go of what it held.
        if index in self.routine.variables or (
            real is NONE and index != self.language.result_register
        ):
            self._store(state, [index])
        if index in self.routine.visible:
            state.set_register(index, VOID)  # other code may change it

    def _store(self, state: State, indexes: Iterable[int]) -> None:
        for index in indexes:
            if (value := state.registers[index]) not in (VOID, state.stored[index]):
                args: list[Value] = [self.array, Const(index, types.INT), value]
                self.emit(state, "array_set", args, types.VOID)
                state.stored = [*state.stored[:index], value, *state.stored[index + 1 :]]

    def _compile(self, pc: int, state: State) -> None:
        live, handler = self.routine.live, self.routine.steps[pc].handler
        self._store(state, () if handler is None else live[handler[0]])
        self.compiler.store_pc(state, self.frame, Const(pc, types.INT))
        outcomes = self.step(state, self.routine, pc)
        arrivals = Counter(each.value for _, each in outcomes if isinstance(each, Const))
        for side, next_pc in outcomes:
            if not isinstance(next_pc, Const):
                side.block.exit = Propagate()
            elif next_pc.value < 0:
                is_finished = next_pc.value == FINISHED
                stop = FINISHED if is_finished else resume_point(next_pc.value)
                result = self.language.result_register
                self._store(side, () if is_finished else (at for at in live[stop] if at != result))
                self._stop(side, stop, side.registers[result])
            elif next_pc.value <= pc:
                self._store(side, live[next_pc.value])
                self._turn(side, next_pc.value)
            elif arrivals[next_pc.value] == 1 and self._is_only_way_to(next_pc.value):
                self._run_on(side, next_pc.value)
            else:
                self._store(side, live[next_pc.value])
                self._go_to(side, next_pc.value)

    def _is_only_way_to(self, pc: int) -> bool:
        is_inner = pc in self.blocks and pc not in self.entries
        return is_inner and len(self.routine.predecessors[pc]) == 1

    def _run_on(self, state: State, pc: int) -> None:
        onward = self._runs[pc] = self._new_state(self.blocks[pc])
        for index in self.routine.live[pc]:
            onward.registers[index] = state.registers[index]
            onward.stored[index] = state.stored[index]
        self._go_to(state, pc)

    def _turn(self, state: State, pc: int) -> None:
        ask = self.language.services.should_retry
        retrying, staying = self.fork(
            state, self.emit(state, "call", [self.frame], types.BOOL, ask)
        )
        self._stop(retrying, pc, NONE)
        self._go_to(staying, pc)

    def _go_to(self, state: State, pc: int) -> None:
        if pc in self.blocks:
            state.block.exit = Goto(Link(self.blocks[pc], []))
        else:
            self._stop(state, pc, NONE)

    def _stop(self, state: State, pc: int, result: Value) -> None:
        self.compiler.store_pc(state, self.frame, Const(pc, types.INT))
        state.block.exit = Return(self.lower(state, result))
