"""Lists the built-ins that are much slower than CPython's, or whose time grows faster."""

import re
from collections.abc import Sequence
from pathlib import Path

from bench.cliffs import program
from bench.cliffs.cases import RECIPES, Case, all_cases
from bench.measuring import Failure, Setup, print_heading, print_row, run, translated

_SIZES = (8, 500, 50_000)
_SLOWEST = 2
# Caches can explain a rise in the time for each item of up to about this.
_STEEPEST = 8

# Nanoseconds a turn, by size.
Times = dict[int, float]


def report(setup: Setup) -> bool:
    cases, untimed = all_cases(RECIPES.read_text(encoding="utf-8"))
    cases = [case for case in cases if re.search(setup.builtins, case.name)]
    times: dict[Case, list[Times]] = {}
    for number, batch in enumerate(program.batches(cases)):
        times |= _measure(setup, batch, setup.folder / f"builtins_{number}.py")
    title = (
        "Built-ins: time as a multiple of CPython's, for a turn of a loop that stores the result "
        f"in a global, as the best of {setup.repeats} rounds of short batches. Inputs have "
        f"{', '.join(map(str, _SIZES))} items, or bits for an int. "
    )
    if not setup.builtins:
        title += f"Only cases over {_SLOWEST}x, or that grow, are listed. "
    title += (
        f"A case grows if, between the last two sizes, its time rises {_STEEPEST} times more than "
        f"CPython's, and than the size too where CPython's own rises over {_STEEPEST}-fold."
    )
    print_heading(
        title, "", *(f"{backend} {size}" for backend in setup.backends for size in _SIZES)
    )
    for case in sorted(times, key=lambda case: -_worst(*times[case])):
        oracle, *ours = times[case]
        grows = any(_grows(oracle, each) for each in ours)
        if setup.builtins or grows or _worst(oracle, *ours) > _SLOWEST:
            cells = [_multiple(oracle, each, size) for each in ours for size in _SIZES]
            print_row(case.name, *cells, f"  {'grows: ' * grows}{case.statements}")
    for index, backend in enumerate(setup.backends, 1):
        slow = sum(_worst(each[0], each[index]) > _SLOWEST for each in times.values())
        growing = sum(_grows(each[0], each[index]) for each in times.values())
        print(f"{backend}: of {len(times)} cases, {slow} are over {_SLOWEST}x and {growing} grow")
    print("Not timed:", "; ".join(f"{name} ({reason})" for name, reason in untimed.items()))
    return True


def _measure(setup: Setup, cases: Sequence[Case], path: Path) -> dict[Case, list[Times]]:
    """Each case's times on CPython, and then on each backend."""
    path.write_text(program.source(cases), encoding="utf-8")
    commands = {"CPython": [setup.python, str(path)]}
    commands |= {backend: translated(path, backend, setup.folder) for backend in setup.backends}
    times: dict[Case, list[Times]] = {case: [{} for _ in commands] for case in cases}
    checksums: dict[tuple[Case, str], str] = {}
    for column, (runtime, command) in enumerate(commands.items()):
        for line in run([*command, str(setup.repeats), *map(str, _SIZES)]).stdout.splitlines():
            index, size, nanoseconds, checksum = line.split()
            case = cases[int(index)]
            times[case][column][int(size)] = float(nanoseconds)
            if checksums.setdefault((case, size), checksum) != checksum:
                raise Failure(f"{case.statements} differs from CPython on {runtime} at size {size}")
    return times


def _multiple(oracle: Times, ours: Times, size: int) -> str:
    return f"{ours[size] / oracle[size]:.2f}x" if size in oracle else ""


def _worst(oracle: Times, *ours: Times) -> float:
    return max(each[size] / oracle[size] for each in ours for size in oracle)


def _grows(oracle: Times, ours: Times) -> bool:
    medium, large = _SIZES[-2:]
    if large not in oracle:
        return False
    rise, expected = ours[large] / ours[medium], max(1, oracle[large] / oracle[medium])
    # A time that follows the size may only seem to rise less, where overheads hide it at first.
    return rise > _STEEPEST * (max(expected, large / medium) if expected > _STEEPEST else expected)
