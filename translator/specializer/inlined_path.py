"""The fast path of a clone, written into its caller's.

Until the callee has changed something, its guards go back to the caller's checkpoint. Later ones
build the callee's frame and finish the call on the safe path, and then the caller leaves too.

Virtual objects that the arguments lead to stay virtual. The callee holds them in registers past its
own, so that the caller finds them again however the call ends.
"""

from __future__ import annotations

from collections.abc import Hashable

from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import Block, Const, Goto, Link, Var
from translator.specializer.fast_path import FastPath
from translator.specializer.frameless import FramelessPath
from translator.specializer.inference import Clone
from translator.specializer.loops import Refutations
from translator.specializer.merging import Merge, compact, reachable
from translator.specializer.values import (
    NONE,
    RAISED,
    Checkpoint,
    Outcomes,
    State,
    Unknown,
    Value,
    Virtual,
)


class InlinedPath(FramelessPath):
    def __init__(self, outer: FastPath, clone: Clone, refuted: Refutations) -> None:
        super().__init__(outer.inliner, clone, refuted)
        self.outer = outer
        self.base_depth, self.level = outer.base_depth, outer.level + 1
        self.before = State(Block())  # the caller's, at the call
        self.held: list[Virtual] = []
        self.outcomes: Outcomes = []
        self._spare: tuple[int, ...] = ()
        self._failed: list[State] = []
        self._rest = Block([Var(self.language.frame)], cold=True)
        self._has_exits = self._can_fail = False

    def compile(self, before: State, given: dict[int, Value]) -> Outcomes:
        """Run the callee from its start, with those values in its registers."""
        start = Block(cold=before.block.cold)
        self.compiler.count(start, self.services.count_entry, self.routine)
        self.before, state = before, before.continued_in(start)
        state.registers, state.stored = [NONE] * self.routine.register_count, []
        for index, value in given.items():
            state.registers[index] = value
        self.held = lent(before, list(given.values()))
        self._spare = tuple(range(len(state.registers), len(state.registers) + len(self.held)))
        state.registers += self.held
        self.run_from_start(state)
        self._gather_failures()
        if self._has_exits:
            self._finish_on_safe_path()
        before.block.exit = Goto(Link(start, []))
        return self.outcomes

    def run_from_start(self, state: State) -> None:
        self.checkpoint(state, 0)
        self.go_to(state, 0)
        self.run()

    def live(self, pc: int) -> tuple[int, ...]:
        return self.routine.live[pc] + self._spare

    def must_catch(self) -> bool:
        return self.outer.catching and bool(self.held)

    def before_call(self, state: State) -> None:
        self.outer.before_call(state)
        super().before_call(state)

    def cached(self, state: State, key: Hashable) -> Value | None:
        return self.outer.cached(state, key)

    def cache(self, state: State, key: Hashable, value: Value) -> bool:
        return self.outer.cache(state, key, value)

    def finish(self, state: State, value: Value) -> None:
        self.outcomes.append((self._give_back(state), value))

    def _give_back(self, state: State) -> State:
        """Make the callee's last state the caller's again."""
        before = self.before
        for key, value in before.known.items():
            if isinstance(key, Virtual):
                state.known[key] = value
        for virtual, index in zip(self.held, self._spare, strict=True):
            if state.registers[index] is not virtual:
                state.known[virtual] = state.resolve(state.registers[index])
        for virtual, contents in before.virtuals.items():
            if virtual not in self.held:
                state.virtuals[virtual] = contents
        state.registers, state.stored = before.registers, before.stored
        state.cases = before.cases
        if state.checkpoint is not before.checkpoint:
            state.checkpoint = None
        return state

    def _after_anything(self, block: Block) -> State:
        state = self.before.continued_in(block)
        self.forget_loads(state, keep_stable=False)
        return state

    def failure_link(self, state: State) -> Link:
        self._can_fail = True
        return super().failure_link(state)

    def propagate(self, state: State) -> None:
        if self.must_catch():
            state.set_register(0, Const(self.pc, types.INT))
            compact(state, (0, *self._spare))
            state.checkpoint = None
            self._failed.append(state)
        else:
            super().propagate(state)

    def note_failure(self, state: State, pc: Value) -> None:
        super().note_failure(state, pc)
        # The exception stays pending, and the caller goes on to deal with it.
        onward = Block(cold=True)
        state.block.ops[-1].link, state.block.exit = Link(onward, []), Goto(Link(onward, []))
        state.block = onward

    def _gather_failures(self) -> None:
        if self._failed:
            state = Merge(self, self._failed).run((0, *self._spare), {})
            state.block.cold = True
            self.note_failure(state, state.registers[0])
            self.outcomes.append((self._give_back(state), RAISED))
        if self._can_fail:
            state = self._after_anything(self.failure)
            self.note_failure(state, Unknown(self.failure.params[0], ANY))
            if self.outer.catching:
                self.outcomes.append((state, RAISED))
            else:
                state.block.exit = Goto(self.outer.failure_link(state))

    def exit_block(self, checkpoint: Checkpoint) -> Block:
        if checkpoint.path is not self:
            return self.outer.exit_block(checkpoint)
        if checkpoint.exit is None:
            registers = checkpoint.registers.copy()
            for virtual, index in zip(self.held, self._spare, strict=True):
                if not self._fits_register(virtual):
                    registers[index] = NONE
            checkpoint.exit = self.leave_for(self._rest, checkpoint, registers)
            self._has_exits = True
        return checkpoint.exit

    def _fits_register(self, virtual: Virtual) -> bool:
        return fits_register(self, virtual)

    def _finish_on_safe_path(self) -> None:
        state = self._after_anything(self._rest)
        state.plain = state.leaving = state.deserted = True
        frame = Unknown(self._rest.params[0], ANY, True)
        for virtual, index in zip(self.held, self._spare, strict=True):
            del state.virtuals[virtual]
            if self._fits_register(virtual):
                args: list[Value] = [
                    self.compiler.registers_of(state, frame),
                    Const(index, types.INT),
                ]
                item = self.emit(state, "array_get", args, self.language.root)
                found = self.emit(state, "cast", [item], virtual.type)
            else:
                owner, field = holder_of(self, self.before, self.held, virtual) or (NONE, None)
                found = self.emit(state, "getfield", [owner], virtual.type, field)
            state.known[virtual] = found.refined(virtual.atom, True)
        self.outcomes += self.go_on_with(state, frame)

    def go_on_with(self, state: State, frame: Unknown) -> Outcomes:
        resume = self.world.function(self.services.resume)
        return self.outer.residual(state, resume, [frame, self.depth(state)])


def lent(state: State, args: list[Value]) -> list[Virtual]:
    """The virtual objects that a callee can reach. Each comes after one that holds it."""
    return list(dict.fromkeys(each for arg in args for each in reachable(state, arg)))


def fits_register(path: FastPath, virtual: Virtual) -> bool:
    if virtual.length is not None or virtual.type in path.language.views:
        return False
    return path.world.is_subclass(virtual.type, path.language.root)


def holder_of(
    path: FastPath, state: State, held: list[Virtual], virtual: Virtual
) -> tuple[Virtual, Hashable] | None:
    """An earlier object, and its final field, through which this one can be found again."""
    for owner in held[: held.index(virtual)]:
        for slot, item in state.virtuals[owner].items():
            if item is virtual and owner.length is None and path.world.field(slot).final:
                return owner, slot
    return None
