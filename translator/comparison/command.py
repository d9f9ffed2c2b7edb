"""Compares every program that the command line names, and writes the reports."""

import gc
import os
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from translator import output, vms
from translator.arguments import Arguments
from translator.backends.registry import backend_names
from translator.comparison import text
from translator.comparison.programs import select
from translator.comparison.report_files import as_json, as_junit
from translator.comparison.results import Machine, Result
from translator.comparison.trial import Trial
from translator.comparison.workers import in_forks
from translator.driver import Driver


def compare(arguments: Arguments) -> int:
    start = time.monotonic()
    programs, helpers = select(arguments.programs, arguments.include)
    for report in filter(None, (arguments.junit, arguments.json)):
        output.check(report, programs, arguments.profiles)
    machines, driver = [*_machines(arguments)], Driver(arguments)
    driver.prepare({machine.backend: None for machine in machines})
    gc.freeze()  # a fork that scanned the runtime would have to copy it
    _show(f"{helper}: left out, as it is a helper" for helper in helpers)
    results: list[Result] = []
    with tempfile.TemporaryDirectory(prefix="twinpath-") as scratch:
        trial = Trial(arguments, driver, machines, Path(scratch), _saved_input(Path(scratch)))
        with closing(in_forks(trial.run, programs, arguments.jobs, trial.lost)) as finished:
            warned: set[str] = set()
            for result in finished:
                for warning in result.warnings:
                    if warning not in warned:
                        warned.add(warning)
                        print(warning, file=sys.stderr)
                _show(text.describe(result))
                results.append(result)
    if arguments.junit is not None:
        output.write(arguments.junit, {arguments.junit.name: as_junit(results)})
    if arguments.json is not None:
        output.write(arguments.json, {arguments.json.name: as_json(results, helpers)})
    _show([text.summary(results, time.monotonic() - start)])
    return 0 if all(result.agrees for result in results) else 1


def _machines(arguments: Arguments) -> Iterator[Machine]:
    for backend in [arguments.backend] if arguments.backend else backend_names():
        chosen = [executable for name, executable in arguments.vms if name == backend]
        for executable in dict.fromkeys(chosen):
            yield Machine(f"{backend}={executable}", backend, vms.find(backend, executable))
        if not chosen:
            yield Machine(backend, backend, vms.find(backend))


def _saved_input(scratch: Path) -> Path:
    """Every run reads the same: stdin if it is a file, since a pipe may never end, else nothing."""
    if sys.stdin is None or not stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode):
        return Path(os.devnull)
    with open(scratch / "stdin", "wb") as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
    return scratch / "stdin"


def _show(lines: Iterable[str]) -> None:
    sys.stdout.flush()
    for line in lines:
        encoded = f"{text.printable(line)}\n".encode(sys.stdout.encoding, "backslashreplace")
        sys.stdout.buffer.write(encoded)
    sys.stdout.flush()
