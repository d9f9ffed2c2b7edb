"""Programs that spend their time in packages and in the standard library."""

import sysconfig
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from bench import speed_table
from bench.measuring import (
    CHECKOUT,
    Setup,
    best_time,
    default_arguments,
    print_heading,
    print_row,
)
from translator import output, pipeline, vms
from translator.backends.registry import suffix_of
from translator.cache import Cache
from translator.collector import scan_only_once
from translator.python.runtime import load_runtime
from translator.python.translation import Settings, specialize_program

PROGRAMS = [
    *sorted(CHECKOUT.glob("examples/packages/*.py")),
    *sorted(CHECKOUT.glob("bench/library/*.py")),
]
_HOT_LOOP, _IMPORTED = "sequence_alignment", ("logging", "typing", "dataclasses")

Commands = dict[str, list[str]]  # by backend


def report(setup: Setup) -> bool:
    programs = [each for each in PROGRAMS if each.stem in (setup.programs or [each.stem])]
    if not programs:
        return True
    translations = _translate_all(setup, programs)
    title = (
        f"Libraries: speed-up over CPython, as the best of {setup.repeats} repeats in one process"
    )
    print_heading(title, "program", "CPython, s", *setup.backends)
    # The CPython that runs beside them finds the same packages.
    python = ["env", f"PYTHONPATH={sysconfig.get_path('purelib')}", setup.python]
    rows = []
    for program, commands in zip(programs, translations, strict=True):
        rows.append(
            speed_table.measure_commands(
                setup, program, python, commands.__getitem__, setup.backends
            )
        )
        speed_table.print_speed_ups(program.stem, rows[-1], setup.backends, speed_table.warm)
    speed_table.print_mean(rows, setup.backends, "CPython", speed_table.warm)
    return speed_table.is_complete(rows, setup.backends)


def report_imports(setup: Setup) -> bool:
    programs = [plain := setup.folder / f"{_HOT_LOOP}.py"]
    for module in _IMPORTED:
        programs.append(setup.folder / f"{_HOT_LOOP}_with_{module}.py")
        programs[-1].write_text(f"import {module}\n{plain.read_text('utf-8')}", "utf-8")
    arguments = default_arguments(plain, setup.repeats)
    translations = _translate_all(setup, programs)
    title = f"Milliseconds of {_HOT_LOOP} with one more import, as the best of {setup.repeats}"
    print_heading(title, "", *setup.backends)
    for name, commands in zip(("nothing", *_IMPORTED), translations, strict=True):
        timings = [best_time([*command, *arguments]) for command in commands.values()]
        print_row(name, *(f"{timing.seconds * 1e3:.1f}" for timing in timings))
    return True


def _translate_all(setup: Setup, programs: Sequence[Path]) -> list[Commands]:
    """On every core, and before anything is timed."""
    with ProcessPoolExecutor(initializer=scan_only_once, max_tasks_per_child=1) as pool:
        return list(pool.map(partial(_translate, setup.backends, setup.folder), programs))


def _translate(backends: Sequence[str], folder: Path, program: Path) -> Commands:
    """The backends share one specialization, which is most of the work."""
    cache, options = Cache.default(), pipeline.Options()
    for backend in backends:
        pipeline.build_runtime(load_runtime(cache), backend, cache, options)
    unit = specialize_program(program, cache, options, Settings())
    paths = {backend: folder / f"{program.stem}{suffix_of(backend)}" for backend in backends}
    for backend, path in paths.items():
        output.write(path, pipeline.build(unit, backend, path.name, cache, options))
    return {backend: vms.command(backend, path) for backend, path in paths.items()}
