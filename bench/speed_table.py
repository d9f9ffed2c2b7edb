"""Whole programs on CPython, on PyPy and translated: warm, cold, and their peak memory."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import geometric_mean

from bench import write_suite
from bench.measuring import (
    Failure,
    Setup,
    Timing,
    best_time,
    default_arguments,
    print_heading,
    print_row,
    run,
    translated,
)
from translator.backends.registry import BUILT_IN

_BENCH = Path(__file__).parent
_CHART = _BENCH.parent / "docs" / "speed.svg"
SUITE = [
    *sorted(path.stem for path in _BENCH.glob("programs/*.py")),
    *(f"bm_{name}" for name in write_suite.BENCHMARKS),
]
HELD_OUT = sorted(path.stem for path in _BENCH.glob("held_out/*.py"))

# A program's timings by runtime. One that failed there has none.
Row = dict[str, Timing]


def report(setup: Setup) -> bool:
    rows = _report(setup, "The suite", chosen(setup, SUITE, setup.folder))
    if len(rows) == len(SUITE) and is_complete(list(rows.values()), ["PyPy", *BUILT_IN]):
        from bench import chart  # matplotlib is slow to import

        chart.draw({name: _speed_ups(row) for name, row in rows.items()}, _CHART)
        print(f"\nThe chart is in {_CHART}")
    return is_complete(list(rows.values()), ["PyPy", *setup.backends])


def _speed_ups(row: Row) -> dict[str, float]:
    return {runtime: warm(row["CPython"]) / warm(timing) for runtime, timing in row.items()}


def report_held_out(setup: Setup) -> bool:
    programs = chosen(setup, HELD_OUT, _BENCH / "held_out")
    rows = _report(setup, "Programs that the compiler was not tuned on", programs)
    return is_complete(list(rows.values()), ["PyPy", *setup.backends])


def chosen(setup: Setup, names: Sequence[str], folder: Path) -> list[Path]:
    return [folder / f"{name}.py" for name in names if name in (setup.programs or names)]


def measure(setup: Setup, program: Path, runtimes: Sequence[str], *options: str) -> Row:
    def command_for(runtime: str) -> list[str]:
        if runtime == "PyPy":
            return [setup.pypy, str(program)]
        return translated(program, runtime, setup.folder, *options)

    return measure_commands(setup, program, [setup.python], command_for, runtimes)


def measure_commands(
    setup: Setup,
    program: Path,
    python: Sequence[str],
    command_for: Callable[[str], list[str]],
    runtimes: Sequence[str],
) -> Row:
    """Time a program on CPython, and on each runtime where it prints the same."""
    arguments = default_arguments(program, setup.repeats)
    row = {"CPython": best_time([*python, program, *arguments])}
    for runtime in runtimes:
        try:
            row[runtime] = best_time([*command_for(runtime), *arguments], row["CPython"].output)
        except Failure as failure:
            print(f"{program.stem} on {runtime}: {failure}", file=sys.stderr)
    return row


def warm(timing: Timing) -> float:
    return timing.seconds


def print_speed_ups(
    name: str, row: Row, runtimes: Sequence[str], seconds: Callable[[Timing], float]
) -> None:
    cells = [_mean_speed_up([row], runtime, "CPython", seconds) for runtime in runtimes]
    print_row(name, f"{seconds(row['CPython']):.3f}", *cells)


def print_mean(
    rows: Sequence[Row], runtimes: Sequence[str], base: str, seconds: Callable[[Timing], float]
) -> None:
    cells = [_mean_speed_up(rows, runtime, base, seconds) for runtime in runtimes]
    print_row(f"geometric mean, over {base}", "", *cells)


def is_complete(rows: Sequence[Row], runtimes: Sequence[str]) -> bool:
    return all(runtime in row for row in rows for runtime in runtimes)


def _mean_speed_up(
    rows: Sequence[Row], runtime: str, base: str, seconds: Callable[[Timing], float]
) -> str:
    # A mean over only the programs that work would flatter.
    if not is_complete(rows, [runtime, base]):
        return "failed"
    return f"{geometric_mean(seconds(row[base]) / seconds(row[runtime]) for row in rows):.2f}x"


def _cold(timing: Timing) -> float:
    return timing.cold_seconds


def _report(setup: Setup, subject: str, programs: Sequence[Path]) -> dict[str, Row]:
    """Print the tables, and give the timings by program."""
    if not programs:
        return {}
    print(f"\nPyPy is {setup.pypy}: {' '.join(run([setup.pypy, '-V']).stdout.split())}")
    runtimes = ["PyPy", *setup.backends]
    columns = ["program", "CPython, s", *runtimes]
    method = f"as the best of {setup.repeats} repeats in one process"
    print_heading(f"{subject}, warm: speed-up over CPython, {method}", *columns)
    rows = {}
    for program in programs:
        rows[program.stem] = measure(setup, program, runtimes)
        print_speed_ups(program.stem, rows[program.stem], runtimes, warm)
    for base in ("CPython", "PyPy"):
        print_mean(list(rows.values()), runtimes, base, warm)

    method = "from the launch of that process to the end of its first repeat"
    print_heading(f"{subject}, cold: speed-up over CPython, {method}", *columns)
    for name, row in rows.items():
        print_speed_ups(name, row, runtimes, _cold)
    print_mean(list(rows.values()), runtimes, "CPython", _cold)

    everywhere = ["CPython", *runtimes]
    title = f"{subject}: peak resident megabytes of that process, with no limit on its heap"
    print_heading(title, "program", *everywhere)
    for name, row in rows.items():
        peaks = [f"{row[each].peak_bytes / 1e6:.0f}" if each in row else "-" for each in everywhere]
        print_row(name, *peaks)
    return rows
