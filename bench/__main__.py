"""Measure translated programs beside CPython and PyPy, and the time that translating them takes."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench import (
    by_hand_table,
    embedding_table,
    fibo_table,
    heap_table,
    language_table,
    library_table,
    scaling_table,
    sources_table,
    speed_table,
    start_up_table,
    translation_table,
    worst_case_table,
    write_suite,
)
from bench.cliffs import table as cliffs_table
from bench.measuring import CHECKOUT, Failure, Setup, run
from translator.backends.registry import BUILT_IN
from translator.errors import TranslationError

TABLES = {
    "speed": speed_table.report,
    "held-out": speed_table.report_held_out,
    "libraries": library_table.report,
    "imports": library_table.report_imports,
    "start-up": start_up_table.report,
    "embedding": embedding_table.report,
    "language": language_table.report,
    "by-hand": by_hand_table.report,
    "fibo": fibo_table.report,
    "safe-path": worst_case_table.report_suite,
    "worst-loops": worst_case_table.report_loops,
    "heap": heap_table.report,
    "sources": sources_table.report,
    "cliffs": cliffs_table.report,
    "translation": translation_table.report,
    "scaling": scaling_table.report,
}
# Distributions build with profile-guided optimization, which a Python built from source may lack.
DEFAULT_PYTHON = shutil.which("/usr/bin/python3.11") or sys.executable
DEFAULT_PYPY = str(CHECKOUT / ".tools" / "pypy" / "bin" / "pypy3")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    add = parser.add_argument
    add(
        "--tables",
        nargs="+",
        choices=TABLES,
        help="default: all, or the first three with --programs",
    )
    add(
        "--programs",
        nargs="+",
        metavar="NAME",
        choices=[
            *speed_table.SUITE,
            *speed_table.HELD_OUT,
            *(each.stem for each in library_table.PROGRAMS),
        ],
        help="for the speed, held-out, libraries and safe-path tables, out of: %(choices)s",
    )
    add(
        "--builtins",
        default="",
        metavar="REGEX",
        help="for the cliffs table: time and list the names that match, such as str.split",
    )
    add("--backends", nargs="+", choices=BUILT_IN, default=list(BUILT_IN))
    add("--repeats", type=int, default=10, help="in one process, of which the best counts")
    add("--python", default=DEFAULT_PYTHON, help="the CPython to run beside; default: %(default)s")
    add("--pypy", default=DEFAULT_PYPY, help="the PyPy to run beside; default: %(default)s")
    arguments = parser.parse_args()
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    tables = arguments.tables or (list(TABLES)[:3] if arguments.programs else list(TABLES))
    with tempfile.TemporaryDirectory(prefix="twinpath-bench-") as name:
        setup = Setup(
            Path(name),
            arguments.python,
            arguments.pypy,
            arguments.backends,
            arguments.repeats,
            arguments.programs or [],
            arguments.builtins,
        )
        write_suite.main(setup.folder)
        if not _attempt(_name_python, setup):
            return 1
        complete = [_attempt(TABLES[table], setup) for table in tables]
    return 0 if all(complete) else 1


def _name_python(setup: Setup) -> bool:
    print(f"CPython is {setup.python}: {run([setup.python, '-VV']).stdout.strip()}")
    return True


def _attempt(report: Callable[[Setup], bool], setup: Setup) -> bool:
    """A table that fails does not cost the others."""
    try:
        return report(setup)
    except (Failure, TranslationError) as failure:
        print(failure, file=sys.stderr)
        return False


if __name__ == "__main__":
    sys.exit(main())
