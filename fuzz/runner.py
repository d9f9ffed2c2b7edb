"""Runs batches of programs on CPython and translated, and finds those that differ."""

import gc
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NoReturn

from fuzz.generator import Program
from translator import collector, output, pipeline, vms
from translator.backends.registry import BUILT_IN, suffix_of
from translator.cache import Cache
from translator.python.runtime import load_runtime
from translator.python.translation import Settings, specialize_program

_START = "\n=== program ===\n"
# It keeps the exceptions, and so the programs' generators, which CPython would else finalize.
_DRIVER_PART = """
print({start!r}, end="", flush=True)
try:
    import {name}
except Exception as error:
    errors.append(error)
    print("uncaught", repr(error))
"""
# Seconds of CPU, which do not depend on the machine's load. They only end what hangs.
_ORACLE_SECONDS, _VM_SECONDS, _TRANSLATOR_SECONDS = 3, 30, 90
_TRANSLATOR_BYTES, _ORACLE_BYTES = 8 << 30, 1 << 30


@dataclass(frozen=True)
class Target:
    backend: str
    fails_guards: bool = False

    def __str__(self) -> str:
        return self.backend + (" with failing guards" if self.fails_guards else "")


@dataclass(frozen=True)
class Fault:
    target: Target
    kind: str  # a smaller program has the same fault if it has the same kind
    details: str


class Unfit(Exception):
    """CPython gives no output to compare with."""


class Runner:
    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self.options = pipeline.Options()
        for backend in BUILT_IN:
            pipeline.build_runtime(load_runtime(cache), backend, cache, self.options)
        gc.freeze()  # a fork that scanned the runtime would have to copy it

    def check(self, programs: Sequence[Program], targets: Sequence[Target]) -> dict[Program, Fault]:
        """The first fault of each program that has one."""
        with tempfile.TemporaryDirectory(prefix="twinpath-fuzz-") as name:
            driver = _write(programs, Path(name))
            expected = _expected(driver)
            if crash := self._translate(driver, targets):
                return self._blame(programs, targets, crash)
            faults: dict[Program, Fault] = {}
            for target in targets:
                result = _run(vms.command(target.backend, _output(driver, target)), _VM_SECONDS)
                if result.returncode != 0:
                    kind = f"exit status {result.returncode}"
                    return self._blame(programs, targets, Fault(target, kind, result.stderr[:2000]))
                actual = result.stdout.split(_START)[1:-1]
                for program, wanted, found in zip(programs, expected, actual, strict=True):
                    if wanted != found:
                        faults.setdefault(program, _difference(target, wanted, found))
            return faults

    def _blame(
        self, programs: Sequence[Program], targets: Sequence[Target], fault: Fault
    ) -> dict[Program, Fault]:
        """Find by halves the programs that brought down a batch. If it takes several of them
        together, they all have the fault."""
        half = len(programs) // 2
        faults = {}
        for part in (programs[:half], programs[half:]) if half else ():
            faults.update(self.check(part, targets))
        return faults or dict.fromkeys(programs, fault)

    def _translate(self, driver: Path, targets: Sequence[Target]) -> Fault | None:
        """In a fork, which may hang or run out of memory, and leaves no garbage."""
        report = driver.with_name("crash.txt")
        if (child := os.fork()) == 0:
            self._translate_and_exit(driver, targets, report)
        status = os.waitpid(child, 0)[1]
        if status == 0:
            return None
        target = next((t for t in targets if not _output(driver, t).exists()), targets[-1])
        details = report.read_text() if report.exists() else f"wait status {status}"
        places = re.findall(r", in (\S+)\n", details)
        return Fault(target, f"the translator fails in {''.join(places[-1:])}", details[-2000:])

    def _translate_and_exit(
        self, driver: Path, targets: Sequence[Target], report: Path
    ) -> NoReturn:
        try:
            collector.scan_only_once()
            signal.signal(signal.SIGXCPU, signal.default_int_handler)
            _limit(_TRANSLATOR_SECONDS, _TRANSLATOR_BYTES)
            units = {}
            for target in targets:
                if (guards := target.fails_guards) not in units:
                    settings = Settings(test_guards=guards)
                    units[guards] = specialize_program(driver, self.cache, self.options, settings)
                path = _output(driver, target)
                unit, backend = units[guards], target.backend
                files = pipeline.build(unit, backend, path.name, self.cache, self.options)
                output.write(path, files)
            os._exit(0)
        except BaseException:
            report.write_text(traceback.format_exc())
        finally:
            os._exit(1)


def _write(programs: Sequence[Program], folder: Path) -> Path:
    """Each program is a module, and the driver imports them in turn."""
    parts = ["errors = []"]
    for program in programs:
        (folder / f"{program.name}.py").write_text(program.source, encoding="utf-8")
        parts.append(_DRIVER_PART.format(start=_START, name=program.name))
    driver = folder / "driver.py"
    driver.write_text("".join(parts) + f"print({_START!r})\n")
    return driver


def _output(driver: Path, target: Target) -> Path:
    stem = "guards" if target.fails_guards else "app"
    return driver.with_name(stem + suffix_of(target.backend))


def _expected(driver: Path) -> list[str]:
    command = [sys.executable, "-BS", "-Wignore", str(driver)]
    result = _run(command, _ORACLE_SECONDS, _ORACLE_BYTES)
    if result.returncode != 0 or " at 0x" in result.stdout:
        raise Unfit(result.stderr or "it shows an address, or does not end")
    return result.stdout.split(_START)[1:-1]


def _run(
    command: list[str], seconds: int, memory: int | None = None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="backslashreplace",
        env=os.environ | {"TWINPATH_FAIL_GUARDS": "random", "PYTHONIOENCODING": "utf-8:strict"},
        preexec_fn=lambda: _limit(seconds, memory),
    )


def _limit(seconds: int, memory: int | None) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 5))
    if memory is not None:
        resource.setrlimit(resource.RLIMIT_AS, (memory, resource.getrlimit(resource.RLIMIT_AS)[1]))


def _difference(target: Target, expected: str, actual: str) -> Fault:
    pairs = zip_longest(expected.splitlines(True), actual.splitlines(True), fillvalue="")
    wanted, found = next(pair for pair in pairs if pair[0] != pair[1])
    start = max(0, len(os.path.commonprefix([wanted, found])) - 100)
    details = f"expected {wanted[start : start + 200]!r}\nfound    {found[start : start + 200]!r}"
    return Fault(target, "the output differs", details)
