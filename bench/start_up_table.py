"""Start-up beside an empty Java or C# program, the size on disk, and the time to translate."""

import time
from collections.abc import Callable
from functools import partial

from bench import host_programs
from bench.measuring import CHECKOUT, Setup, print_heading, print_row, run, translated

_PROGRAMS = {"hello": "hello.py", "json, re and a dataclass": "three_imports.py"}


def report(setup: Setup) -> bool:
    columns = [_measure(setup, backend) for backend in setup.backends]
    title = f"Start-up, from launch to exit as the best of {setup.repeats} runs, and the output"
    print_heading(title, "", *setup.backends)
    for label in columns[0]:
        print_row(label, *(column[label] for column in columns))
    return True


def _measure(setup: Setup, backend: str) -> dict[str, str]:
    empty = _best(setup.repeats, partial(run, host_programs.built("Empty", backend, setup.folder)))
    cells = {"an empty Java or C# program, ms": f"{empty * 1e3:.0f}"}
    for label, name in _PROGRAMS.items():
        folder = setup.folder / f"start-{name}-{backend}"
        folder.mkdir()
        translate = partial(translated, CHECKOUT / "bench" / "probes" / name, backend, folder)
        seconds = _best(setup.repeats, partial(run, translate()))
        size = sum(file.stat().st_size for file in folder.iterdir())
        cells[f"{label}, ms"] = f"{seconds * 1e3:.0f}"
        cells[f"{label}, ratio"] = f"{seconds / empty:.1f}x"
        cells[f"{label}, MB"] = f"{size / 1e6:.2f}"
        cells[f"{label}, translating, s"] = f"{_best(1, translate):.1f}"
    return cells


def _best(count: int, action: Callable[[], object]) -> float:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)
