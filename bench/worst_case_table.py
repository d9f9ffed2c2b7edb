"""How fast programs are where the fast path does not help."""

from dataclasses import replace
from pathlib import Path

from bench import speed_table
from bench.measuring import Setup, best_time, print_heading, print_row, translated

_PROBES = Path(__file__).parent / "probes"
# These repeats are long enough for the VM to have compiled everything by the last.
_MOST_SAFE_REPEATS = 4
_TURNS = 2_000_000


def report_suite(setup: Setup) -> bool:
    setup = replace(setup, repeats=min(setup.repeats, _MOST_SAFE_REPEATS))
    programs = speed_table.chosen(setup, speed_table.SUITE, setup.folder)
    if not programs:
        return True
    title = (
        "The suite with --no-fast-paths: speed-up over CPython, "
        f"as the best of {setup.repeats} repeats in one process"
    )
    print_heading(title, "program", "CPython, s", *setup.backends)
    rows = []
    for program in programs:
        rows.append(speed_table.measure(setup, program, setup.backends, "--no-fast-paths"))
        speed_table.print_speed_ups(program.stem, rows[-1], setup.backends, speed_table.warm)
    speed_table.print_mean(rows, setup.backends, "CPython", speed_table.warm)
    return speed_table.is_complete(rows, setup.backends)


def report_loops(setup: Setup) -> bool:
    title = (
        f"Nanoseconds a turn of the loops in bench/probes/, as the best of {setup.repeats} repeats "
        f"of {_TURNS:,} turns in one process"
    )
    print_heading(title, "", "CPython", *setup.backends)
    for name in ("failing_guard", "tainted_objects"):
        slow = _print_loop(setup, name, name.replace("_", " "))
        _print_ratio(slow, _print_loop(setup, name, "  with --no-fast-paths", "--no-fast-paths"))
    slow = _print_loop(setup, "top_level_loop", "at the top level")
    _print_ratio(slow, _print_loop(setup, "function_loop", "  in a function"))
    return True


def _print_loop(setup: Setup, name: str, label: str, *options: str) -> list[float]:
    """Gives the seconds on each backend."""
    program, arguments = _PROBES / f"{name}.py", [str(_TURNS), str(setup.repeats)]
    oracle = best_time([setup.python, program, *arguments])
    commands = [translated(program, backend, setup.folder, *options) for backend in setup.backends]
    seconds = [best_time([*command, *arguments], oracle.output).seconds for command in commands]
    print_row(label, *(f"{each / _TURNS * 1e9:.1f}" for each in [oracle.seconds, *seconds]))
    return seconds


def _print_ratio(first: list[float], second: list[float]) -> None:
    print_row("  ratio", "", *(f"{a / b:.2f}x" for a, b in zip(first, second, strict=True)))
