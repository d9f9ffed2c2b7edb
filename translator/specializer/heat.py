"""Estimates how busy each routine is, and chooses those that are worth compiling.

Heat is the number of loops and recursions around the calls that lead to a clone.
"""

from collections.abc import Callable

from translator.specializer.inference import Clone
from translator.specializer.language import Routine

Clones = dict[Routine, list[Clone]]
_HOTTEST = 4
# Besides those that are sure to be busy, how many instructions of clones are compiled.
_COMPILED, _COMPILED_IN_FULL = 20_000, 2500


def heat_from(roots: list[Clone]) -> dict[Clone, int]:
    """For the clones that those call, directly or not."""
    heat = dict.fromkeys(roots, 0)
    for clone in (work := list(roots)):
        for pc, callees in clone.callees.items():
            depth = clone.routine.loop_depth(pc) if callees else 0
            for callee in callees:
                reached = min(heat[clone] + depth + callee.repeats, _HOTTEST)
                if reached > heat.get(callee, -1):
                    heat[callee] = reached
                    work.append(callee)
    return heat


def uncalled_among(clones: list[Clone]) -> list[Clone]:
    called = {callee for clone in clones for each in clone.callees.values() for callee in each}
    return [clone for clone in clones if clone not in called]


def often_run(clones: list[Clone]) -> set[Clone]:
    """Those that a loop, a recursion or code that inference cannot see may call."""
    unseen = [clone for clone in uncalled_among(clones) if clone.number > 1]
    repeated = [clone for clone in clones if clone.repeats]
    looped = {clone for clone, heat in heat_from(clones).items() if heat}
    return looped | heat_from(unseen + repeated).keys()


def worth_compiling(
    clones: Clones, is_own: Callable[[Routine], bool]
) -> tuple[Clones, set[Routine]]:
    """The program's own routines that are sure to be busy, and then the busiest of the others.
    Also gives those among them that are to be compiled thriftily."""
    every = [clone for each in clones.values() for clone in each]
    in_sight = heat_from([clone for clone in every if clone.number == 1])
    anyhow = heat_from(every)

    def heat(routine: Routine, known: dict[Clone, int]) -> int:
        reached = [known[clone] for clone in clones[routine] if clone in known]
        return max(reached) + bool(routine.loops) if reached else 0

    def cost(routine: Routine) -> int:
        return len(routine.steps) * len(clones[routine])

    def rank(routine: Routine) -> float:
        return cost(routine) * 0.25 ** (heat(routine, anyhow) + is_own(routine))

    chosen = {routine for routine in clones if is_own(routine) and heat(routine, in_sight)}
    thrifty: set[Routine] = set()
    spent = 0
    for routine in sorted(clones, key=rank):
        if routine not in chosen and spent + cost(routine) <= _COMPILED:
            spent += cost(routine)
            chosen.add(routine)
            thrifty.update([routine] if spent > _COMPILED_IN_FULL else ())
    return {routine: each for routine, each in clones.items() if routine in chosen}, thrifty
