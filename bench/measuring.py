"""Translating, timing and tabulating, for all the tables."""

import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from translator import vms
from translator.arguments import SUFFIXES

CHECKOUT = Path(__file__).parent.parent
TRANSLATE = (sys.executable, "-m", "translator")


class Failure(Exception):
    """A measurement that does not count, with the reason."""


@dataclass(frozen=True)
class Setup:
    folder: Path  # temporary, and holds the programs of the suite
    python: str
    backends: Sequence[str]
    repeats: int
    programs: Sequence[str]


class Timing(NamedTuple):
    seconds: float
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
        ending = "\n".join((result.stdout + result.stderr).splitlines()[-15:])
        raise Failure(f"{shlex.join(words)} exited with {result.returncode}:\n{ending}")
    return result


def translated(program: Path, backend: str, folder: Path, *options: str) -> list[str]:
    """Translate into `folder`, and give the command that runs the result."""
    output = folder / (program.stem + SUFFIXES[backend])
    run([*TRANSLATE, f"--backend={backend}", *options, program, "-o", output])
    return vms.command(backend, output)


def best_time(command: Sequence[str | Path], expected: str | None = None) -> Timing:
    """Run a program that prints the seconds of each repeat on stderr and its result on stdout."""
    result = run(command)
    if expected is not None and result.stdout != expected:
        raise Failure(f"printed {result.stdout!r} where CPython printed {expected!r}")
    try:
        return Timing(min(map(float, result.stderr.splitlines())), result.stdout)
    except ValueError:
        raise Failure(f"printed {result.stderr!r} in place of its times") from None


def print_heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)


def print_row(label: str, *cells: str) -> None:
    print(f"{label:<32}" + "".join(f"{cell:>11}" for cell in cells), flush=True)
