"""The fast path as a function of a real frame, for a range of a routine's instructions.

This is how generators are resumed, how the safe path comes back at a loop header, and how code
that is too large for one method is split. Registers live in variables, and are written back only
when the path is left or when running code could look at the frame.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import Block, Const, Goto, Graph, Link, Op, Return, Switch, Var
from translator.restricted.stepping import FINISHED
from translator.specializer.fast_path import FastPath
from translator.specializer.inference import Clone, Table
from translator.specializer.loops import Header
from translator.specializer.outlines import Outline
from translator.specializer.values import NONE, Checkpoint, State, Unknown, Value, Virtual

if TYPE_CHECKING:
    from translator.specializer.inlining import Inliner


class FramePath(FastPath):
    def __init__(self, inliner: Inliner, clones: list[Clone], table: Table, pcs: range) -> None:
        super().__init__(inliner, clones, table)
        self.pcs = pcs
        self.register_count = self.routine.register_count
        self.entries = [pc for pc in sorted(self.routine.entries(pcs)) if pc in table]
        self.entry = Block([Var(self.language.frame)])
        self.frame = Unknown(self.entry.params[0], ANY, True)
        self.start = State(self.entry)
        self.array = self.compiler.registers_of(self.start, self.frame)
        callee = self.emit(self.start, "cast", [self._load(self.start, 0)], self.language.callee)
        self.callee = callee.refined(self.table[0][0], True)

    def compile(self) -> Graph:
        failure = State(self.failure)
        self.compiler.store_pc(failure, self.frame, Unknown(self.failure.params[0], ANY))
        pc = self.emit(self.start, "getfield", [self.frame], types.INT, (self.language.frame, "pc"))
        cases = {entry: Link(self._enter_at(entry), []) for entry in self.entries}
        declining = self.compiler.decline(self.frame)
        for side, is_usual in self.test_callee(self.start, self.routine, self.callee):
            otherwise = Link(declining, [])
            side.block.exit = Switch(pc.var, cases, otherwise) if is_usual else Goto(otherwise)
        self.run()
        name = self.world.unit.new_name(f"{self.routine.name}.resume")
        return self.keep_depth(Graph(name, self.entry, self.language.root))

    def _load(self, state: State, index: int) -> Unknown:
        return self.emit(
            state, "array_get", [self.array, Const(index, types.INT)], self.language.root
        )

    def _new_state(self, block: Block, values: dict[int, Value], clean: Iterable[int]) -> State:
        state = State(block)
        state.registers = [NONE] * self.register_count
        state.stored = [None] * self.register_count
        for index, value in {**values, 0: self.callee}.items():
            state.registers[index] = value
        self.language.callees.note_usual(state, self.routine, self.callee)
        for index in (0, *clean):
            state.stored[index] = state.registers[index]
        return state

    def _enter_at(self, pc: int) -> Block:
        block = Block()
        self.compiler.count(block, self.services.count_entry, self.routine)
        loader = State(block)
        values: dict[int, Value] = {at: self._load(loader, at) for at in self.routine.live[pc][1:]}
        state = self._new_state(block, values, values)
        self.checkpoint(state, pc)
        assert state.checkpoint is not None
        state.checkpoint.refuses = pc in self.routine.loops
        self.go_to(self.guard_depth(state), pc)
        return block

    def covers(self, pc: int) -> bool:
        return pc in self.pcs

    def go_to(self, state: State, pc: int) -> None:
        if pc not in self.pcs:
            self.compiler.safe_entries.setdefault(self.routine, set()).add(pc)
            self._stop(state, self.routine.live[pc], pc, NONE)
        elif pc in self.routine.loops:
            # The frame keeps what the loop does not change, so exits need not write it.
            live = self.routine.live[pc][1:]
            unchanged = [index for index in live if index not in self.routine.loops[pc].writes]
            if pc not in self.headers:
                header = self.headers[pc] = Header(
                    self, list(self.live(pc)[1:]), self.table.get(pc, {})
                )
                inside = self._new_state(header.block, header.values, unchanged)
                self.note_assumptions(inside)
                self.schedule(inside, pc)
            self.check_assumptions(state)
            if self._write_back(state, unchanged):
                state.checkpoint = None
                self.checkpoint(state, pc)
            self.headers[pc].enter_from(state)
        else:
            self.schedule(state, pc)

    def _write_back(self, state: State, indexes: Iterable[int]) -> bool:
        dirty = [index for index in indexes if state.stored[index] is not state.registers[index]]
        if dirty:
            state.stored = state.stored.copy()
        for index in dirty:
            value = state.registers[index]
            self.emit(state, "array_set", [self.array, Const(index, types.INT), value], types.VOID)
            if isinstance(value, Virtual):
                state.set_register(index, state.resolve(value))
            state.stored[index] = state.registers[index]
        return bool(dirty)

    def _stop(self, state: State, needed: Iterable[int], pc: int, result: Value) -> None:
        self._write_back(state, needed)
        self.compiler.store_pc(state, self.frame, Const(pc, types.INT))
        state.block.exit = Return(self.lower(state, result))

    def finish(self, state: State, value: Value) -> None:
        self._stop(state, sorted(self.routine.visible), FINISHED, value)

    def suspend(self, state: State, value: Value, pc: int) -> None:
        result = self.language.result_register
        self._stop(state, [index for index in self.routine.live[pc] if index != result], pc, value)

    def before_call(self, state: State) -> None:
        if self.language.exposes_frames or self.language.notes_positions:
            # An inlined callee's state has its own registers, and not this frame's.
            self._write_back(state, sorted(self.routine.visible) if state.stored else ())
            self.compiler.store_pc(state, self.frame, Const(self.pc, types.INT))

    def exit_block(self, checkpoint: Checkpoint) -> Block:
        if checkpoint.exit is None:
            values, stored = checkpoint.registers, checkpoint.stored
            live = self.routine.live[checkpoint.pc]
            dirty = tuple(index for index in live if stored[index] is not values[index])
            outline = Outline([values[index] for index in dirty], checkpoint.virtuals)
            self.compiler.safe_entries.setdefault(self.routine, set()).add(checkpoint.pc)
            args = [self.frame.var, Const(checkpoint.pc, types.INT), *outline.arguments]
            key = (self.routine, checkpoint.refuses, dirty, outline.key)
            if key not in self.compiler.exits:
                self.compiler.exits[key] = self._exit_function(dirty, outline, checkpoint.refuses)
            call = Op("call", args, None, self.compiler.exits[key])
            checkpoint.exit = Block([], [call], Return(NONE), cold=True)
        return checkpoint.exit

    def _exit_function(self, indexes: tuple[int, ...], outline: Outline, refuses: bool) -> str:
        leaves = [Var(leaf.type) for leaf in outline.leaves]
        entry = Block([Var(self.language.frame), Var(types.INT), *leaves], exit=Return(None))
        state = State(entry)
        frame, pc = (Unknown(var, ANY) for var in entry.params[:2])
        self.compiler.store_registers(state, frame, indexes, outline.rebuild(state, leaves))
        self.compiler.store_pc(state, frame, pc)
        notice = (refuses and self.services.entry_refused) or self.services.guard_failed
        self.emit(state, "call", [frame], types.VOID, notice)
        self.compiler.count(entry, self.services.count_exit, self.routine)
        graph = Graph(self.world.unit.new_name(f"{self.routine.name}.exit"), entry, types.VOID)
        return self.world.unit.add(graph, "cold", can_raise=False)
