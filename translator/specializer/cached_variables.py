"""Keeps outside variables, such as a script's globals, in registers while an innermost loop runs.

They are stored before other code runs and when the loop or the fast path is left, and are loaded
again afterwards. A register past the routine's own holds each, or NONE once it has been stored.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, TypeVar

from translator.annotator.predictions import Prediction
from translator.flow import types
from translator.flow.model import Block, Goto, Graph, Link, Op, Return, Var
from translator.specializer.frame_paths import FramePath
from translator.specializer.inference import Clone, Table
from translator.specializer.outlines import Outline
from translator.specializer.values import (
    NONE,
    Box,
    Checkpoint,
    Choice,
    State,
    Value,
)

if TYPE_CHECKING:
    from translator.specializer.inlining import Inliner

T = TypeVar("T")


class _Needed(Exception):
    """A callee that is being inlined needs the variables to have been stored."""


class CachingPath(FramePath):
    def __init__(self, inliner: Inliner, clones: list[Clone], table: Table, pcs: range) -> None:
        self.variables = inliner.compiler.language.variables
        routine, table = clones[0].routine, dict(table)
        self.registers: dict[Hashable, int] = {}
        self.cached_at: dict[int, dict[int, Prediction]] = {}
        for header, loop in routine.loops.items():
            is_innermost = not any(header < other <= loop.end for other in routine.loops)
            if is_innermost and header in pcs and loop.end in pcs:
                cached = {
                    self.registers.setdefault(
                        key, routine.register_count + len(self.registers)
                    ): held
                    for key, held in self.variables.worth_caching(routine, header).items()
                }
                for pc in table.keys() & range(header, loop.end + 1):
                    self.cached_at[pc], table[pc] = cached, table[pc] | cached
        super().__init__(inliner, clones, table, pcs)
        self.register_count += len(self.registers)
        self._at_call: State | None = None

    def live(self, pc: int) -> tuple[int, ...]:
        return self.routine.live[pc] + tuple(self.cached_at.get(pc, ()))

    def checkpoint(self, state: State, pc: int) -> None:
        wanted = self.cached_at.get(pc, {})
        if any(index not in wanted for index in self._held(state.registers).values()):
            self._store_all(state)
        super().checkpoint(state, pc)

    def go_to(self, state: State, pc: int) -> None:
        for key, index in self.registers.items():
            if index in self.cached_at.get(pc, ()) and state.registers[index] is NONE:
                loaded = self.variables.load(self, state, key)
                is_unbound = self.emit(state, "ref_eq", [loaded, NONE], types.BOOL)
                self.expect(state, is_unbound, False)
                state.set_register(index, loaded.refined(self.cached_at[pc][index], True))
        super().go_to(state, pc)

    def cached(self, state: State, key: Hashable) -> Value | None:
        return self._value_of(state if state.stored else self._at_call, key)

    def _value_of(self, state: State | None, key: Hashable) -> Value | None:
        value = (
            NONE
            if state is None or key not in self.registers
            else state.registers[self.registers[key]]
        )
        return None if value is NONE else value

    def cache(self, state: State, key: Hashable, value: Value) -> bool:
        if self.cached(state, key) is None:
            return False
        if not state.stored:
            raise _Needed
        value = state.resolve(value)
        is_bare = isinstance(value, Box | Choice)
        state.set_register(self.registers[key], value if is_bare else self.realize(state, value))
        return True

    def with_callee(self, state: State, inline: Callable[[], T]) -> T:
        self._at_call, spent = state, self.inliner.spent
        try:
            return inline()
        except _Needed:
            self.inliner.spent = spent
            self._store_all(state)
            return inline()
        finally:
            self._at_call = None

    def before_call(self, state: State) -> None:
        if state.stored:
            self._store_all(state)
        elif self._at_call is not None and self._held(self._at_call.registers):
            raise _Needed
        super().before_call(state)

    def must_catch(self) -> bool:
        return bool(self.cached_at.get(self.pc)) or super().must_catch()

    def propagate(self, state: State) -> None:
        self._store_all(state)
        super().propagate(state)

    def exit_block(self, checkpoint: Checkpoint) -> Block:
        if checkpoint.exit is None:
            onward, call = super().exit_block(checkpoint), self._storing(checkpoint.registers)
            checkpoint.exit = Block([], call, Goto(Link(onward, [])), cold=True)
        return checkpoint.exit

    def _held(self, registers: list[Value]) -> dict[Hashable, int]:
        return {key: at for key, at in self.registers.items() if registers[at] is not NONE}

    def _store_all(self, state: State) -> None:
        if call := self._storing(state.registers):
            state.block.ops += call
            self.forget_loads(state, keep_stable=True)
            for index in self._held(state.registers).values():
                state.set_register(index, NONE)

    def _storing(self, registers: list[Value]) -> list[Op]:
        if not (held := self._held(registers)):
            return []
        outline = Outline([registers[index] for index in held.values()], {})
        key = ("store", *held, outline.key)
        if key not in self.compiler.exits:
            state = State(
                entry := Block([Var(leaf.type) for leaf in outline.leaves], exit=Return(None))
            )
            for variable, value in zip(held, outline.rebuild(state, entry.params), strict=True):
                self.variables.store(self, state, variable, value)
            graph = Graph(self.world.unit.new_name(f"{self.routine.name}.store"), entry, types.VOID)
            self.compiler.exits[key] = self.world.unit.add(graph, can_raise=False)
        return [Op("call", outline.arguments, None, self.compiler.exits[key])]
