"""The speed suite on CPython and translated."""

import runpy
import sys
from pathlib import Path
from statistics import geometric_mean

from bench import write_suite
from bench.measuring import Failure, Setup, best_time, print_heading, print_row, translated

_OWN = sorted(path.stem for path in (Path(__file__).parent / "programs").glob("*.py"))
_CLASSICS = "nbody spectral_norm fannkuch nqueens float richards deltablue barnes_hut".split()
DEFAULT_PROGRAMS = [*_OWN, *(f"bm_{name}" for name in _CLASSICS)]
ALL_PROGRAMS = [*_OWN, *(f"bm_{name}" for name in write_suite.BENCHMARKS)]


def report(setup: Setup) -> bool:
    """Print the table, and tell whether every program ran and printed what CPython prints."""
    columns = [column for backend in setup.backends for column in (backend, "speed-up")]
    title = f"Seconds, as the best of {setup.repeats} repeats in one process"
    print_heading(title, "program", "CPython", *columns)
    ratios: dict[str, list[float]] = {backend: [] for backend in setup.backends}
    failures = []
    for name in setup.programs:
        program = setup.folder / f"{name}.py"
        arguments = [str(runpy.run_path(str(program))["SIZE"]), str(setup.repeats)]
        oracle = best_time([setup.python, program, *arguments])
        cells = [f"{oracle.seconds:.4f}"]
        for backend in setup.backends:
            try:
                command = translated(program, backend, setup.folder)
                seconds = best_time([*command, *arguments], oracle.output).seconds
            except Failure as failure:
                failures.append(f"{name} on {backend}: {failure}")
                cells += ["failed", ""]
            else:
                ratios[backend].append(oracle.seconds / seconds)
                cells += [f"{seconds:.4f}", f"{ratios[backend][-1]:.2f}x"]
        print_row(name, *cells)
    cells = [""]
    for found in ratios.values():
        # A mean over only the programs that work would flatter.
        cells += ["", f"{geometric_mean(found):.2f}x" if len(found) == len(setup.programs) else "-"]
    print_row("geometric mean", *cells)
    for text in failures:
        print(text, file=sys.stderr)
    return not failures
