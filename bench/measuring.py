"""Translating, timing and tabulating, for all the tables."""

import runpy
import shlex
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from translator import vms
from translator.backends.registry import suffix_of

CHECKOUT = Path(__file__).parent.parent
TRANSLATE = (sys.executable, "-m", "translator")
_LAUNCHER = (sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py")))


class Failure(Exception):
    """A measurement that does not count, with the reason."""


@dataclass(frozen=True)
class Setup:
    folder: Path  # temporary, and holds the programs of the suite
    python: str
    pypy: str
    backends: Sequence[str]
    repeats: int
    programs: Sequence[str]  # the only ones to run, unless it is empty
    builtins: str  # a regular expression, for the names of the built-ins to time


class Timing(NamedTuple):
    seconds: float  # of the best repeat
    cold_seconds: float  # from the launch to the end of the first repeat
    peak_bytes: int
    output: str


def run(
    command: Sequence[str | Path],
    folder: Path = CHECKOUT,
    environment: Mapping[str, str] | None = None,
) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    try:
        result = subprocess.run(
            words, cwd=folder, env=environment, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise Failure(f"cannot run {words[0]}: {error.strerror}") from None
    if result.returncode != 0:
        raise _exit_failure(words, result.returncode, result.stdout + result.stderr)
    return result


def _exit_failure(words: Sequence[str], status: int, printed: str) -> Failure:
    ending = "\n".join(printed.splitlines()[-15:])
    return Failure(f"{shlex.join(words)} exited with {status}:\n{ending}")


def translated(program: Path, backend: str, folder: Path, *options: str) -> list[str]:
    """Translate into `folder`, and give the command that runs the result."""
    flags = (option.partition("=")[0] if "/" in option else option for option in options)
    output = folder / ("".join([program.stem, *flags]) + suffix_of(backend))
    run([*TRANSLATE, f"--backend={backend}", *options, program, "-o", output])
    return vms.command(backend, output)


def default_arguments(program: Path, repeats: int) -> list[str]:
    """For a program that runs as `PROGRAM SIZE REPEATS`."""
    return [str(runpy.run_path(str(program))["SIZE"]), str(repeats)]


def best_time(command: Sequence[str | Path], expected: str | None = None) -> Timing:
    """Run a program that prints the seconds of each repeat on stderr and its result on stdout."""
    timing = _timing(tuple(str(word) for word in command))
    if expected is not None and timing.output != expected:
        raise Failure(f"printed {timing.output!r} where CPython printed {expected!r}")
    return timing


@cache
def _timing(words: tuple[str, ...]) -> Timing:
    """Tables that need the same run share it."""
    with tempfile.TemporaryFile("w+", errors="replace") as stdout:
        with subprocess.Popen(
            [*_LAUNCHER, *words], stdout=stdout, stderr=subprocess.PIPE, errors="replace"
        ) as process:
            assert process.stderr is not None
            printed = process.stderr.readline()
            first_ended = time.monotonic()
            printed += process.stderr.read()
        stdout.seek(0)
        output = stdout.read()
    if process.returncode != 0:
        raise _exit_failure(words, process.returncode, output + printed)
    *repeats, usage = printed.splitlines()
    try:
        launched, peak = usage.split()
        return Timing(min(map(float, repeats)), first_ended - float(launched), int(peak), output)
    except ValueError:
        raise Failure(f"printed {printed!r} in place of its times") from None


def print_heading(title: str, *columns: str) -> None:
    print(f"\n{textwrap.fill(title, 100)}\n")
    print_row(*columns)


def print_row(label: str, *cells: str) -> None:
    print(f"{label:<40}" + "".join(f" {cell:>11}" for cell in cells), flush=True)
