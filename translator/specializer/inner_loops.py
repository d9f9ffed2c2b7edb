"""Compiles a loop of the interpreter's own, within one instruction.

All that the loop works on is in one virtual object, and one function does a turn. A guard that
fails goes back to the start of its turn, and calls the loop as it is written.
"""

from __future__ import annotations

from functools import partial

from translator.flow.model import Block, Goto, Link
from translator.specializer.fast_path import FastPath
from translator.specializer.language import Loop
from translator.specializer.loops import DominatingHeader, Refutations
from translator.specializer.memory import ASSUMPTIONS
from translator.specializer.values import (
    RAISED,
    TRUE,
    VOID,
    Checkpoint,
    Outcomes,
    State,
    Virtual,
    is_same,
)
from translator.specializer.virtual_frames import virtual_frame

# What a loop counts for, in instructions, against the function's allowance for inlining.
_COST = 12


def can_loop(path: FastPath, state: State) -> bool:
    is_simple = not state.plain and state.cases == 1
    return is_simple and path.inliner.can_spend(state, _COST, is_made=True)


class InnerLoop:
    def __init__(self, path: FastPath, turns: Virtual, turn: str, whole: str) -> None:
        self.path = path
        self.turns = turns
        self.turn = turn  # (turns) -> whether there is another
        self.whole = path.world.function(whole)  # (turns), for all that are left
        self.refuted: Refutations = set()
        self.keeps_assumptions = True
        self.can_dissolve = True

    def compile(self, state: State) -> Outcomes | None:
        spent = self.path.inliner.spent
        while self.can_dissolve:
            self.path.inliner.spent = spent + _COST
            start = Block()
            if (outcomes := self._attempt(state.continued_in(start))) is not None:
                state.block.exit = Goto(Link(start, []))
                return outcomes
        self.path.inliner.spent = spent
        return None

    def _attempt(self, state: State) -> Outcomes | None:
        """None if something that the header has assumed is refuted."""
        path, before = self.path, state.continued_in(state.block)
        # Each part has a register of its own, so that it can be allocated without the others.
        parts = [item for item in state.virtuals[self.turns].values() if isinstance(item, Virtual)]
        state.registers, state.stored = [*parts, self.turns], []
        live = tuple(range(len(state.registers)))
        loop, frames = Loop(0, frozenset(live), frozenset()), partial(virtual_frame, path.compiler)
        header = DominatingHeader(path, 0, loop, live, {}, self.refuted, frames)
        outcomes: Outcomes = []
        state.checkpoint = self._checkpoint(state, before, outcomes)
        inside = header.open(state)
        if inside is None or self.turns not in inside.virtuals:
            self.can_dissolve = False
            return None
        _restore(inside, before)
        assumes = self.keeps_assumptions and ASSUMPTIONS in before.loads
        if assumes:
            path.note_assumptions(inside)
        inside.checkpoint = self._checkpoint(inside, before, outcomes)
        for side, goes_on in self._turn(inside):
            if goes_on is not TRUE:
                side.checkpoint = None
                outcomes.append((side, RAISED if goes_on is RAISED else VOID))
            elif side.plain or side.leaving:
                outcomes += self._call_whole(side)
            else:
                self._go_round(header, side, before, outcomes)
                self.keeps_assumptions &= not assumes or ASSUMPTIONS in side.loads
        for side, _ in outcomes:
            side.cases = before.cases
        is_refuted = header.is_refuted or (assumes and not self.keeps_assumptions)
        return None if is_refuted or not self.can_dissolve else self._reached(outcomes, before)

    def _turn(self, state: State) -> Outcomes:
        self.path.inner_loops += 1
        try:
            results = self.path.inline(state, self.turn, [self.turns])
        finally:
            self.path.inner_loops -= 1
        outcomes: Outcomes = []
        for side, result in results:
            if result is RAISED:
                outcomes.append((side, result))
            else:
                sides = self.path.sides(side, side.resolve(result), True, True)
                outcomes += [(each, TRUE if truth else VOID) for each, truth in sides]
        return outcomes

    def _go_round(
        self, header: DominatingHeader, state: State, before: State, outcomes: Outcomes
    ) -> None:
        self.can_dissolve &= all(map(is_same, state.registers, before.registers))
        self.can_dissolve &= self.turns in state.virtuals
        if self.can_dissolve:
            state.checkpoint = self._checkpoint(state, before, outcomes)
            header.enter_from(state)

    def _checkpoint(self, state: State, before: State, outcomes: Outcomes) -> Checkpoint:
        rest = state.continued_in(Block(cold=True))
        _restore(rest, before)
        checkpoint = Checkpoint(self, 0, [], {}, [], exit=rest.block)
        rest.checkpoint, rest.plain, rest.leaving = None, True, True
        outcomes += self._call_whole(rest)
        return checkpoint

    def _call_whole(self, state: State) -> Outcomes:
        return self.path.residual(state, self.whole, [self.turns])

    def _reached(self, outcomes: Outcomes, before: State) -> Outcomes:
        """Without the exits that no guard takes."""
        blocks = {before.block}
        for block in (work := [before.block]):
            work += [link.target for link in block.links() if link.target not in blocks]
            blocks.update(link.target for link in block.links())
        return [(state, value) for state, value in outcomes if state.block in blocks]


def _restore(state: State, before: State) -> None:
    """Give back what the header had no need to know of."""
    state.registers, state.stored = before.registers, before.stored
    for key, value in before.known.items():
        state.known.setdefault(key, value)
    for virtual, contents in before.virtuals.items():
        if virtual not in state.known:
            state.virtuals.setdefault(virtual, contents)
