"""What fast paths that have no frame share: a clone as a function, and one that is inlined."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import Block, Const, Goto, Graph, Link, Op, Return, Var
from translator.specializer.fast_path import FastPath
from translator.specializer.inference import Clone
from translator.specializer.language import Loop
from translator.specializer.loops import DominatingHeader, Refutations
from translator.specializer.outlines import Outline
from translator.specializer.values import NONE, Checkpoint, State, Unknown, Value
from translator.specializer.virtual_frames import virtual_frame

if TYPE_CHECKING:
    from translator.specializer.inlining import Inliner


class FramelessPath(FastPath):
    def __init__(self, inliner: Inliner, clone: Clone, refuted: Refutations) -> None:
        super().__init__(inliner, [clone], clone.table)
        self.clone = clone
        self.refuted = refuted

    def loop_at(self, header: int) -> Loop:
        return self.routine.loops[header]

    def open_loop(self, state: State, pc: int) -> State | None:
        loop, predictions = self.loop_at(pc), self.table.get(pc, {})
        frames = partial(virtual_frame, self.compiler)
        header = DominatingHeader(self, pc, loop, self.live(pc), predictions, self.refuted, frames)
        self.headers[pc] = header
        self.check_assumptions(state)
        if (inside := header.open(state)) is not None:
            self.note_assumptions(inside)
        return inside

    def before_call(self, state: State) -> None:
        if self.language.notes_positions:
            place = [self.routine.code, Const(self.pc, types.INT), self.depth(state)]
            self.emit(state, "call", place, types.VOID, self.services.note_position)

    def note_failure(self, state: State, pc: Value) -> None:
        place = [self.routine.code, pc, self.depth(state)]
        self.emit(state, "call", place, types.VOID, self.services.note_failure)

    def leave_for(self, rest: Block, checkpoint: Checkpoint, registers: list[Value]) -> Block:
        """A block that puts those values in a frame that stands at the checkpoint, and takes it to
        `rest`. Exits whose values have the same structure share the function that does so."""
        indexes = tuple(index for index, value in enumerate(registers) if value is not NONE)
        outline = Outline([registers[index] for index in indexes], checkpoint.virtuals)
        key = (self.routine, checkpoint.refuses, len(registers), indexes, outline.key)
        if key not in self.compiler.exits:
            pc, *leaves = params = [Var(types.INT), *(Var(leaf.type) for leaf in outline.leaves)]
            state = State(entry := Block(params))
            spare = Const(len(registers) - self.routine.register_count, types.INT)
            new_frame, frame_class = self.services.new_frame, self.language.frame
            frame = self.emit(state, "call", [self.routine.code, spare], frame_class, new_frame)
            self.compiler.store_registers(state, frame, indexes, outline.rebuild(state, leaves))
            self.compiler.store_pc(state, frame, Unknown(pc, ANY))
            if not checkpoint.refuses:
                self.emit(state, "call", [frame], types.VOID, self.services.guard_failed)
                self.compiler.count(entry, self.services.count_exit, self.routine)
            entry.exit = Return(frame.var)
            graph = Graph(self.world.unit.new_name(f"{self.routine.name}.exit"), entry, frame_class)
            self.compiler.exits[key] = self.world.unit.add(graph, "cold", can_raise=False)
        self.compiler.safe_entries.setdefault(self.routine, set()).add(checkpoint.pc)
        args, made = [Const(checkpoint.pc, types.INT), *outline.arguments], Var(self.language.frame)
        call = Op("call", args, made, self.compiler.exits[key])
        return Block([], [call], Goto(Link(rest, [made])), cold=True)
