"""What overflow checks cost on the fast path, and what leaving it costs."""

from pathlib import Path

from bench import host_programs
from bench.measuring import Setup, best_time, print_heading, print_row, translated

_PROGRAM = Path(__file__).parent / "fibo" / "fibo.py"
_WORD_CALLS = 2_000_000
_OVERFLOWING_CALLS = 20_000


def report(setup: Setup) -> bool:
    fast, safe, hand_written = [], [], []
    for backend in setup.backends:
        fast.append(translated(_PROGRAM, backend, setup.folder))
        safe.append(translated(_PROGRAM, backend, setup.folder, "--no-fast-paths"))
        hand_written.append(host_programs.built("Fibo", backend, setup.folder))
    title = f"Nanoseconds a call, as the best of {setup.repeats} repeats in one process"
    print_heading(title, "", *setup.backends)
    _compare(setup, 45, _WORD_CALLS, {"fast path": fast, "unchecked Java, C#": hand_written})
    _compare(setup, 200, _OVERFLOWING_CALLS, {"fast path, then safe": fast, "safe path only": safe})
    return True


def _compare(setup: Setup, n: int, calls: int, pair: dict[str, list[list[str]]]) -> None:
    """`pair` holds two variants by label, each with a command for each backend."""
    arguments = [str(n), "0", str(calls)]
    expected = best_time([setup.python, _PROGRAM, *arguments, "1"]).output
    rows = []
    for label, commands in pair.items():
        timings = [
            best_time([*each, *arguments, str(setup.repeats)], expected) for each in commands
        ]
        rows.append([timing.seconds / calls * 1e9 for timing in timings])
        print_row(f"fibo({n}), {label}", *(f"{nanoseconds:.1f}" for nanoseconds in rows[-1]))
    print_row("  ratio", *(f"{first / second:.2f}x" for first, second in zip(*rows, strict=True)))
