"""Measure translated programs beside CPython, and the time that translating them takes."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from bench import fibo_table, scaling_table, speed_table, translation_table, write_suite
from bench.measuring import Failure, Setup, run
from translator.arguments import SUFFIXES
from translator.errors import TranslationError

TABLES = {
    "speed": speed_table.report,
    "fibo": fibo_table.report,
    "translation": translation_table.report,
    "scaling": scaling_table.report,
}
# Distributions build with profile-guided optimization, which a Python built from source may lack.
DEFAULT_PYTHON = shutil.which("/usr/bin/python3.11") or sys.executable


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    add = parser.add_argument
    add("--tables", nargs="+", choices=TABLES, help="default: all, or speed with --programs")
    add(
        "--programs",
        nargs="+",
        metavar="NAME",
        choices=speed_table.ALL_PROGRAMS,
        help="for the speed table, out of: %(choices)s",
    )
    add("--backends", nargs="+", choices=SUFFIXES, default=list(SUFFIXES))
    add("--repeats", type=int, default=10, help="in one process, of which the best counts")
    add("--python", default=DEFAULT_PYTHON, help="the CPython to run beside; default: %(default)s")
    arguments = parser.parse_args()
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    programs = arguments.programs or speed_table.DEFAULT_PROGRAMS
    tables = arguments.tables or (["speed"] if arguments.programs else list(TABLES))
    with tempfile.TemporaryDirectory(prefix="twinpath-bench-") as name:
        setup = Setup(Path(name), arguments.python, arguments.backends, arguments.repeats, programs)
        write_suite.main(setup.folder)
        try:
            print(f"CPython is {setup.python}: {run([setup.python, '-VV']).stdout.strip()}")
            complete = [TABLES[table](setup) for table in tables]
        except (Failure, TranslationError) as failure:
            print(failure, file=sys.stderr)
            return 1
    return 0 if all(complete) else 1


sys.exit(main())
