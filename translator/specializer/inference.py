"""Gradual inference over the whole program, by the Cartesian Product Algorithm.

A routine has a clone for each combination of argument shapes that it is called with. Each
instruction of a clone is specialized to the predictions of the registers that it reads, and again
only when one of those, or a heap cell that it read, has widened.

Work is counted in the interpreter's functions that are evaluated. An instruction that has cost much
waits until the others are done, and in the end is taken to give anything. Past a budget for the
whole program, calls of routines that have not been seen give anything too.
"""

import heapq
import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_

from translator.annotator.predictions import ANY, NOTHING, NULL, Cell, Filter, Prediction, widen
from translator.flow.model import Block, Const, Var
from translator.restricted.stepping import FINISHED, resume_point
from translator.specializer.evaluator import Evaluator, Fallback
from translator.specializer.language import Routine, Step
from translator.specializer.shapes import Shape, shape_of
from translator.specializer.values import NONE, VOID, Outcomes, State, Unknown, Value
from translator.specializer.world import World

MAX_CLONES = 12
_SHORT = 16
_MOST_SEARCHED = 200
# The work on one instruction after which it first waits, and that after which it is given up.
_COSTLY, _HOPELESS = 150, 4000
# Once this share of the budget is spent, a library's routines get fewer clones and less work.
_THRIFTY_SHARE, _THRIFTY_CLONES, _THRIFTY_HOPELESS = 0.25, 2, 300
# The most work on code that has no call in sight, whatever is left of the budget.
_FOR_UNCALLED = 250_000
# An evaluation that takes no more than this is always worth repeating.
_CHEAP = 24

# Before each instruction, the prediction of each live register.
Table = dict[int, dict[int, Prediction]]
# A pc that an instruction goes on to, and the registers that it has changed by then.
_Edges = dict[int, dict[int, Prediction]]
# From one pc to the next, or with None from anywhere to the second.
Edge = tuple[int | None, int]
Entry = tuple[Routine, list[Prediction]]


class Advisor:
    """Knows more about some values than inference can find. This one knows nothing."""

    def arguments(self, routine: Routine, arguments: list[Prediction]) -> list[Prediction]:
        return arguments

    def filters(self, routine: Routine) -> Mapping[Edge, Mapping[int, Filter]]:
        """By edge and register: what narrows its prediction on the way."""
        return {}

    def is_guess(self, routine: Routine) -> bool:
        """Whether the advice on an uncalled routine may well describe calls that never happen."""
        return False


@dataclass(eq=False)
class Clone:
    number: int
    routine: Routine
    shapes: tuple[Shape, ...]
    arguments: list[Prediction]
    guess_round: int = 0  # if it is there only because of a guess, the round that made that
    table: Table = field(default_factory=dict)
    callees: dict[int, list["Clone"]] = field(default_factory=dict)  # by pc
    evaluated: dict[int, tuple[list[Prediction], _Edges]] = field(default_factory=dict)
    work: dict[int, int] = field(default_factory=dict)  # by pc, in evaluations that were not cheap
    stale: set[int] = field(default_factory=set)  # a cell that they read has widened since
    given_up: set[int] = field(default_factory=set)

    @property
    def result_cell(self) -> Cell:
        return (self, "result")

    def along(self, edge: Edge, register: int) -> Prediction:
        """What is live in that register; for one instruction's edge, before any advice."""
        source, target = edge
        arrived = self.table.get(target, {}).get(register, NOTHING)
        if source is None or arrived == NOTHING:
            return arrived
        edges = self.evaluated[source][1] if source in self.evaluated else {}
        return edges.get(target, {}).get(register, NOTHING)

    @cached_property
    def repeats(self) -> bool:
        """Once inference is over: whether it is resumed, or may call itself. A large call graph is
        not searched, and counts as a yes."""
        if self.routine.suspends:
            return True
        seen: set[Clone] = set()
        for clone in (work := [self]):
            callees = {callee for each in clone.callees.values() for callee in each} - seen
            seen |= callees
            work += callees
            if self in seen or len(seen) > _MOST_SEARCHED:
                return True
        return False


class Inference(Evaluator):
    inferring = True

    def __init__(
        self, world: World, advisor: Advisor | None = None, budget: float = math.inf
    ) -> None:
        super().__init__(world)
        self.advisor = advisor or Advisor()
        self.budget = budget
        self._thrifty_after = _THRIFTY_SHARE * budget
        self.work = 0
        self._by_shapes: dict[Routine, dict[tuple[tuple[Shape, ...], int, Prediction], Clone]] = {}
        self._roots: list[Clone] = []
        self.uncalled: list[Entry] = []  # what was inferred with no call in sight
        self._count = 0
        self._queue: list[tuple[int, int, int, Clone]] = []
        self._queued: set[tuple[Clone, int]] = set()
        self._stuck: dict[Cell, None] = {}
        self._awaited: list[Cell] = []
        self._callees: list[Clone] = []

    def run(self, main: Routine, arguments: list[Prediction]) -> dict[Routine, list[Clone]]:
        """The clones that are still called once nothing widens any more."""
        self.heap.wake = self._wake
        entries = [(main, arguments)]
        while entries:
            self.uncalled += entries if self.heap.round else []
            self._run_round((entry, self.advisor.is_guess(entry[0])) for entry in entries)
            if self.heap.round == 1:
                self.budget = self.work + _FOR_UNCALLED
            uncalled = self.language.uncalled() if self.work < self.budget else ()
            entries = [entry for entry in uncalled if entry[0] not in self._by_shapes]
        return self._live_clones()

    def guess(self, entries: Iterable[Entry]) -> dict[Routine, list[Clone]]:
        """After `run`, add clones for calls that may happen. No other prediction changes."""
        self._run_round((entry, True) for entry in entries)
        return self._live_clones()

    def is_thrifty(self, routine: Routine) -> bool:
        return self.work > (self.budget if self.language.is_own(routine) else self._thrifty_after)

    def can_follow(self, routine: Routine) -> bool:
        return self.work < self.budget or routine in self._by_shapes

    def _run_round(self, entries: Iterable[tuple[Entry, bool]]) -> None:
        """The first entries are the likeliest to be busy, should the budget run out."""
        for entry, is_guess in entries:
            if self.work < self.budget:
                self.heap.reader, self.heap.guess_round = None, self.heap.round if is_guess else 0
                self._roots.append(self.enter(*entry))
                self._drain()
        self._drain()
        self._reach_fixpoint()
        self.heap.reader, self.heap.guess_round = None, 0
        self.heap.round += 1

    def _live_clones(self) -> dict[Routine, list[Clone]]:
        live: set[Clone] = set()
        for clone in (work := list(self._roots)):
            if clone not in live and not self.language.is_interpreted(clone.routine):
                live.add(clone)
                work += [callee for callees in clone.callees.values() for callee in callees]
        by_routine: dict[Routine, list[Clone]] = {}
        for clone in sorted(live, key=lambda clone: clone.number):
            by_routine.setdefault(clone.routine, []).append(clone)
        return by_routine

    def _drain(self) -> None:
        while self._queue:
            _, _, pc, clone = heapq.heappop(self._queue)
            self._queued.discard((clone, pc))
            self._visit(clone, pc)

    def _reach_fixpoint(self) -> None:
        while self._stuck or self._awaited:
            # Nothing that inference can follow fills this cell, so it may hold anything.
            self.heap.reader, self.heap.guess_round = None, 0
            if self._stuck:
                del self._stuck[cell := next(iter(self._stuck))]
            else:
                cell = self._awaited.pop()
            if self.heap.read(cell) == NOTHING:
                self.heap.write(cell, ANY)
                self._drain()

    def stuck_on(self, cell: Cell) -> None:
        self._stuck[cell] = None

    def waits_for(self, cell: Cell) -> bool:
        """True until nothing else can go on, and no later wait can be given up instead."""
        if self.heap.read(cell) == NOTHING:
            self._awaited.append(cell)
        return self.heap.read(cell) == NOTHING

    def _wake(self, reader: Hashable) -> None:
        assert isinstance(reader, tuple)
        clone, pc = reader
        if pc not in clone.given_up:
            clone.stale.add(pc)
            self._enqueue(clone, pc)

    def _enqueue(self, clone: Clone, pc: int) -> None:
        # The newest clone goes first, so that callees are done before their callers go on.
        if (clone, pc) not in self._queued:
            self._queued.add((clone, pc))
            wait = 0 if pc in clone.given_up else (clone.work.get(pc, 0) // _COSTLY).bit_length()
            heapq.heappush(self._queue, (wait, -clone.number, pc, clone))

    def enter(self, routine: Routine, arguments: list[Prediction]) -> Clone:
        clones = self._by_shapes.setdefault(routine, {})
        arguments, guess_round = self.advisor.arguments(routine, arguments), self.heap.guess_round
        shapes = shapes_for(self.world, routine, arguments)
        most = _THRIFTY_CLONES if self.is_thrifty(routine) else MAX_CLONES
        if routine.suspends or (
            (shapes, guess_round, NOTHING) not in clones and len(clones) >= most
        ):
            shapes = shapes_for(self.world, routine, [ANY] * len(arguments))
        key = (shapes, guess_round, self._holders(routine, arguments))
        if key not in clones and len(clones) >= most // 2:
            key = (shapes, guess_round, NOTHING)
        if guess_round and (real := clones.get((shapes, 0, key[2]))) is not None:
            if routine.suspends or list(map(widen, real.arguments, arguments)) == real.arguments:
                return real
        if (clone := clones.get(key)) is None:
            self._count += 1
            clone = Clone(self._count, routine, shapes, [NOTHING] * len(arguments), guess_round)
            clones[key] = clone
        clone.arguments = list(map(widen, clone.arguments, arguments))
        given = dict(zip(routine.parameters, clone.arguments, strict=True))
        if routine.suspends:
            given[self.language.result_register] = ANY
        self._flow(clone, 0, {index: given.get(index, NULL) for index in routine.live[0]}, {})
        return clone

    def _holders(self, routine: Routine, arguments: list[Prediction]) -> Prediction:
        """A short routine, such as one that picks an item, is inferred apart for each container.
        Else the items of all of them would mix in its result."""
        if routine.suspends or routine.loops or len(routine.steps) > _SHORT:
            return NOTHING
        holders = sum(map(self.atoms.of_type, self.language.containers))
        return reduce(or_, arguments) & holders

    def call_routine(
        self, state: State, routine: Routine, args: list[Value], otherwise: Fallback
    ) -> Outcomes:
        clone = self.enter(routine, [self.predict(state, arg) for arg in args])
        self._callees.append(clone)
        result = self.heap.read(clone.result_cell)
        return [(state, Unknown(Var(self.language.root), result, True))] if result else []

    def _flow(
        self, clone: Clone, pc: int, before: dict[int, Prediction], changes: dict[int, Prediction]
    ) -> None:
        changes = self._narrowed(clone, (None, pc), before, changes)
        known = clone.table.get(pc)
        changed = known is None
        if known is None:
            known = clone.table[pc] = dict.fromkeys(clone.routine.live[pc], NOTHING)
        for index, old in known.items():
            new = changes.get(index) or before.get(index, NULL)
            if new != old and (new := widen(old, new)) != old:
                known[index] = new
                changed = True
        if changed:
            self._enqueue(clone, pc)

    def _narrowed(
        self,
        clone: Clone,
        edge: Edge,
        before: dict[int, Prediction],
        changes: dict[int, Prediction],
    ) -> dict[int, Prediction]:
        for index, narrow in self.advisor.filters(clone.routine).get(edge, {}).items():
            changes = changes | {index: narrow(changes.get(index) or before.get(index, NULL))}
        return changes

    def _visit(self, clone: Clone, pc: int) -> None:
        step, before = clone.routine.steps[pc], clone.table[pc]
        self.heap.reader, self.heap.guess_round = (clone, pc), clone.guess_round
        inputs = [before[index] for index in step.reads]
        earlier, edges = clone.evaluated.get(pc, (None, {}))
        if (earlier != inputs or pc in clone.stale) and pc not in clone.given_up:
            clone.stale.discard(pc)
            most = _THRIFTY_HOPELESS if self.is_thrifty(clone.routine) else _HOPELESS
            if clone.work.get(pc, 0) > most and step.successors:
                clone.given_up.add(pc)
                edges = _opened(step, edges)
            else:
                edges = self._evaluate(clone, pc)
            clone.evaluated[pc] = (inputs, edges)
        # Advice on what an instruction gives shows that it goes on, whatever inference expects.
        for following in () if edges else step.successors[:1]:
            is_advised = (pc, following) in self.advisor.filters(clone.routine)
            if is_advised and not self.waits_for((clone, pc)):
                edges[following] = dict.fromkeys(step.writes, ANY)
        for target, changes in edges.items():
            self._flow(clone, target, before, self._narrowed(clone, (pc, target), before, changes))
        if step.handler is not None:
            self._flow(clone, step.handler[0], before, {step.handler[1]: ANY})

    def _evaluate(self, clone: Clone, pc: int) -> _Edges:
        edges: _Edges = {}
        routine, before = clone.routine, clone.table[pc]
        step, result = routine.steps[pc], self.language.result_register
        self.clones = [clone]
        self._callees = clone.callees[pc] = []
        start = State(Block())
        registers: list[Value] = [VOID] * routine.register_count
        for index in step.reads:
            registers[index] = NONE
            if before[index] != NULL:
                nonnull = not before[index] & (NULL | ANY)
                registers[index] = Unknown(Var(self.language.root), before[index], nonnull)
        start.registers = registers
        work = self.work
        outcomes = self.step(start, routine, pc)
        if self.work - work > _CHEAP:
            clone.work[pc] = clone.work.get(pc, 0) + self.work - work
        for state, next_pc in outcomes:
            if not isinstance(next_pc, Const):
                continue
            if next_pc.value == FINISHED:
                self.heap.write(clone.result_cell, self.predict(state, state.registers[result]))
                continue
            changes = edges.setdefault(
                next_pc.value if next_pc.value >= 0 else resume_point(next_pc.value), {}
            )
            for index in (*step.reads, *step.writes):
                if state.registers[index] is VOID:
                    continue
                after = self.predict(state, state.registers[index])
                # Tests on the way may have narrowed what was only read.
                if state.registers[index] is registers[index] and after & ~before[index]:
                    after = before[index]
                changes[index] = widen(changes.get(index, NOTHING), after)
            if step.suspends:
                changes[result] = ANY
        return edges

    def inline(self, state: State, name: str, args: list[Value]) -> Outcomes:
        self.work += 1
        return super().inline(state, name, args)


def _opened(step: Step, edges: _Edges) -> _Edges:
    """The instruction may go anywhere, and give anything besides what it has been seen to."""
    first, *others = step.successors
    seen = edges.get(first, {})
    opened: _Edges = {target: {} for target in others}
    return opened | {first: {index: seen.get(index, NOTHING) | ANY for index in step.writes}}


def shapes_for(world: World, routine: Routine, arguments: list[Prediction]) -> tuple[Shape, ...]:
    given = (shape_of(world, argument, constants=True) for argument in arguments[1:])
    return (Shape(world.language.callee), *given)


def combined(clones: list[Clone]) -> Table:
    """Predictions that cover all of a routine's clones."""
    if len(clones) == 1:
        return clones[0].table
    table: Table = {}
    for clone in clones:
        for pc, registers in clone.table.items():
            known = table.setdefault(pc, {})
            for index, prediction in registers.items():
                known[index] = widen(known.get(index, NOTHING), prediction)
    return table
