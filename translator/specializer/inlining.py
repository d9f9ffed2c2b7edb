"""Decides which calls to inline."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from translator.specializer.cases import MAX_CASES, MAX_COMBINATIONS
from translator.specializer.fast_path import MOST_LEVELS, FastPath
from translator.specializer.inference import Clone
from translator.specializer.inlined_path import InlinedPath, fits_register, holder_of, lent
from translator.specializer.language import Routine
from translator.specializer.loops import Refutations, Refuted
from translator.specializer.values import Outcomes, State, Value, Virtual

if TYPE_CHECKING:
    from translator.specializer.compiler import Compiler

# The most instructions in a callee: one of many; one of a few; the only one; one that is lent
# virtual objects.
_TRIVIAL, _TINY, _SHORT, _LONG = 4, 16, 48, 120


class Allowance(NamedTuple):
    steps: int  # how many instructions one function may gain
    made_steps: int  # and how many more, from functions that are made just to be called
    cases: int = MAX_CASES


# The next is tried if a function comes out too large.
ALLOWANCES = (Allowance(300, 300), Allowance(80, 300), Allowance(0, 200), Allowance(0, 50))
NO_INLINING = Allowance(0, 0)
# The last resort before a frame: a value of more classes than this is left to generic code.
FEW_CASES = Allowance(0, 0, 2)
THRIFTY = (Allowance(0, 40, 2), FEW_CASES)


class Inliner:
    """For one function that is being written."""

    def __init__(self, compiler: Compiler, allowance: Allowance, number: int | None) -> None:
        self.compiler = compiler
        self.number = number  # under which its assumptions are kept, if it may make any
        self.allowance = allowance
        self.spent = 0

    def count_step(self, path: FastPath) -> None:
        self.spent += path.level > 0

    def call(
        self, outer: FastPath, state: State, clone: Clone, args: list[Value]
    ) -> Outcomes | None:
        given = dict(zip(clone.routine.parameters, map(state.resolve, args), strict=True))
        if not self._pays(outer, state, clone.routine, list(given.values())):
            return None
        return self.run(outer, state, clone, given, partial(InlinedPath, outer, clone))

    def run(
        self,
        outer: FastPath,
        state: State,
        clone: Clone,
        given: dict[int, Value],
        new_path: Callable[[Refutations], InlinedPath],
    ) -> Outcomes:
        _realize_strays(outer, state, list(given.values()))
        given = {index: state.resolve(value) for index, value in given.items()}
        refuted = self.compiler.refuted_when_inlined.setdefault(clone, set())
        spent = self.spent
        while True:
            try:
                return outer.with_callee(state, lambda: new_path(refuted).compile(state, given))
            except Refuted:
                self.spent = spent

    def _pays(self, outer: FastPath, state: State, routine: Routine, args: list[Value]) -> bool:
        length = len(routine.steps)
        if not self.has_room(outer, state, routine, is_made=isinstance(args[0], Virtual)):
            return False
        if state.cases > MAX_COMBINATIONS:
            return length <= _TRIVIAL
        # A loop is better compiled apart, unless its function was made for this call alone.
        if lent(state, args[:1] if routine.loops else args):
            return length <= (_LONG if state.cases == 1 else _SHORT)
        return not routine.loops and length <= (_SHORT if state.cases == 1 else _TINY)

    def has_room(self, outer: FastPath, state: State, routine: Routine, *, is_made: bool) -> bool:
        *inlined, outermost = paths = _enclosing(outer)
        if outer.level >= MOST_LEVELS or any(path.routine is routine for path in inlined):
            return False
        repeats = bool(routine.loops) or any(path.is_in_loop() for path in paths)
        is_hot = repeats or any(clone in self.compiler.hot for clone in outermost.clones)
        return is_hot and self.can_spend(state, len(routine.steps), is_made=is_made)

    def can_spend(self, state: State, steps: int, *, is_made: bool) -> bool:
        allowed = self.allowance.steps + is_made * self.allowance.made_steps
        return not state.block.cold and not state.leaving and self.spent + steps <= allowed


def _enclosing(path: FastPath) -> list[FastPath]:
    return [path, *_enclosing(path.outer)] if isinstance(path, InlinedPath) else [path]


def _realize_strays(path: FastPath, state: State, args: list[Value]) -> None:
    """Allocate what a callee's exit would have no way to hand back."""
    held = lent(state, args)
    for virtual in held:
        is_held = virtual.type not in path.language.views and holder_of(path, state, held, virtual)
        if not fits_register(path, virtual) and not is_held:
            path.realize(state, virtual)
            _realize_strays(path, state, args)
            return
