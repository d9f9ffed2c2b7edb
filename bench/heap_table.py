"""The heap that many small values take."""

import subprocess
from pathlib import Path

from bench import host_programs
from bench.measuring import Failure, Setup, print_heading, print_row, run, translated

_PROGRAM = Path(__file__).parent / "probes" / "live_values.py"
_COUNTS = {"objects": 1_000_000, "floats": 10_000_000}
_PATIENCE_SECONDS = 600
_TRACING = """
import runpy, sys, tracemalloc
del sys.argv[0]
tracemalloc.start()
kept = runpy.run_path(sys.argv[0])
print(tracemalloc.get_traced_memory()[0])
"""


def report(setup: Setup) -> bool:
    title = (
        "Megabytes of live heap for a list of values, less that for an empty one: by tracemalloc "
        "on CPython, and by the VM's own count after a full collection. An object has two float "
        "attributes and an int."
    )
    print_heading(title, "", "CPython", *setup.backends)
    probes = [
        [
            *host_programs.built("LiveHeap", backend, setup.folder),
            translated(_PROGRAM, backend, setup.folder)[-1],
        ]
        for backend in setup.backends
    ]
    for kind, count in _COUNTS.items():
        oracle = _traced(setup, kind, count) - _traced(setup, kind, 0)
        sizes = [_live(probe, kind, count) - _live(probe, kind, 0) for probe in probes]
        print_row(f"{count:,} {kind}", *(f"{size / 1e6:.1f}" for size in [oracle, *sizes]))
        print_row("  share of CPython's", "", *(f"{size / oracle:.0%}" for size in sizes))
    return True


def _traced(setup: Setup, kind: str, count: int) -> int:
    printed = run([setup.python, "-c", _TRACING, _PROGRAM, kind, str(count), "0"]).stdout
    return int(printed.split()[-1])


def _live(probe: list[str], kind: str, count: int) -> int:
    command = [*probe, kind, str(count), str(_PATIENCE_SECONDS)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout is not None
        built = process.stdout.readline()
        size, _ = process.communicate()
    if built != f"{count}\n" or not size.strip().isdigit():
        raise Failure(f"{_PROGRAM.name} printed {built + size!r} in place of its heap's size")
    return int(size)
