"""What a comparison finds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

Verdict = Literal["agrees", "differs", "stopped", "error"]


class Machine(NamedTuple):
    """One installation of a backend's VM."""

    label: str
    backend: str
    executable: str


class Difference(NamedTuple):
    """The first place where one aspect of two runs differs. A line that is absent is None."""

    aspect: Literal["stdout", "exit status", "traceback"]
    line: int | None
    expected: str | None
    actual: str | None


class Run(NamedTuple):
    machine: Machine
    verdict: Verdict
    seconds: float | None = None
    status: int | None = None
    differences: tuple[Difference, ...] = ()
    stopped: str | None = None
    stderr_end: tuple[str, ...] = ()  # of a run that has failed where CPython has not


@dataclass
class Result:
    """One program on every machine. If there is an error, so is the verdict of every run."""

    program: Path
    runs: list[Run] = field(default_factory=list)
    error: str | None = None
    warnings: list[str] = field(default_factory=list)
    cpython_seconds: float | None = None
    translation_seconds: float | None = None

    @property
    def agrees(self) -> bool:
        return all(run.verdict == "agrees" for run in self.runs)
