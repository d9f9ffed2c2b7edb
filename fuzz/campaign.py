"""Checks the programs of many seeds in batches, and saves those that have faults."""

import textwrap
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from fuzz.generator import Program, generate
from fuzz.runner import Fault, Runner, Target, Unfit
from fuzz.shrinker import shrink
from translator.backends.registry import BUILT_IN

BATCH_SIZE = 20


@dataclass(frozen=True)
class Batch:
    programs: list[Program]
    targets: list[Target]


def batches(seeds: Iterable[int]) -> Iterator[Batch]:
    """Each runs on both VMs, and they take turns to run it with failing guards."""
    backends = list(BUILT_IN)
    for number, programs in enumerate(_groups(map(generate, seeds))):
        failing = Target(backends[number % len(backends)], fails_guards=True)
        yield Batch(programs, [*map(Target, backends), failing])


def _groups(programs: Iterable[Program]) -> Iterator[list[Program]]:
    # One module that looks at frames changes how all the others are compiled.
    waiting: dict[bool, list[Program]] = {False: [], True: []}
    for program in programs:
        waiting[program.sees_frames].append(program)
        if len(waiting[program.sees_frames]) == BATCH_SIZE:
            yield waiting[program.sees_frames]
            waiting[program.sees_frames] = []
    yield from filter(None, waiting.values())


def save(runner: Runner, program: Program, fault: Fault, folder: Path, seconds: float) -> Path:
    """Shrink the program for at most that long, and write it with its fault in a comment."""
    deadline = time.monotonic() + seconds

    def has_fault(source: str) -> bool:
        nonlocal fault
        if time.monotonic() >= deadline:
            return False
        candidate = replace(program, source=source)
        try:
            found = runner.check([candidate], [fault.target]).get(candidate)
        except Unfit:
            return False
        if found is None or found.kind != fault.kind:
            return False
        fault = found
        return True

    source = program.source
    note = ""
    if has_fault(source):
        source = shrink(source, has_fault)
    elif seconds > 0:
        note = "\nIt needs the rest of its batch for that."
    header = textwrap.indent(f"On {fault.target}, {fault.kind}:\n{fault.details}{note}", "# ")
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{program.name}.py"
    path.write_text(f"{header}\n{source}", encoding="utf-8")
    return path
