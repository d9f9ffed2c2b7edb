"""Finds where a translated program's run first differs from CPython's."""

import io
import os
import re
import sys
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Literal

from translator.comparison.observing import Outcome
from translator.comparison.results import Difference, Machine, Run

_HEADER = re.compile(rb"(?:  \+ Exception Group |(?<![|+] )(?<!Group ))Traceback \(most recent")
_CHAIN_LINKS = (
    b"\nThe above exception was the direct cause of the following exception:\n\n",
    b"\nDuring handling of the above exception, another exception occurred:\n\n",
)
_PATH_COUNTS = re.compile(rb"^paths: .* entries=\d+ exits=\d+\n", re.MULTILINE)
_EXCERPT_WIDTH = 100
_STDERR_LINES, _STDERR_BYTES = 20, 4000


def judge(machine: Machine, expected: Outcome, actual: Outcome, with_traceback: bool) -> Run:
    if actual.stopped is not None:
        return Run(machine, "stopped", actual.seconds, stopped=actual.stopped)
    stderr, stderr_end = _PATH_COUNTS.sub(b"", actual.stderr), []
    found = [*_first_difference("stdout", expected.stdout, actual.stdout)]
    if actual.status != expected.status:
        found.append(Difference("exit status", None, str(expected.status), str(actual.status)))
        if actual.status != 0:
            lines = stderr[-_STDERR_BYTES:].splitlines()[-_STDERR_LINES:]
            stderr_end = [line.decode(errors="backslashreplace") for line in lines]
    elif expected.status != 0 and with_traceback:
        found += _first_difference("traceback", *map(last_traceback, (expected.stderr, stderr)))
    verdict: Literal["agrees", "differs"] = "differs" if found else "agrees"
    return Run(machine, verdict, actual.seconds, actual.status, (*found,), None, (*stderr_end,))


def last_traceback(stderr: bytes) -> bytes:
    """The end of `stderr`, from the first exception of the last chain that it shows."""
    starts = [match.start() for match in _HEADER.finditer(stderr)]
    if not starts:
        return b""
    start = starts.pop()
    while link := next((each for each in _CHAIN_LINKS if stderr.endswith(each, 0, start)), b""):
        # An exception that was never raised has no header, only its own line.
        start = starts.pop() if starts else stderr.rfind(b"\n", 0, start - len(link) - 1) + 1
    return stderr[start:]


def with_relative_paths(stderr: bytes, program: Path) -> bytes:
    """Name each file from its import root, as a translated program does."""
    # CPython names the main file by joining its path to the current folder, unresolved.
    folders = {program.absolute().parent, program.resolve().parent}
    folders.update(Path(entry).absolute() for entry in sys.path[0 if sys.flags.safe_path else 1 :])
    roots = [os.fsencode(os.path.join(folder, "")) for folder in folders]
    innermost_first = sorted(roots, key=len, reverse=True)
    return re.sub(b'File "(?:%b)' % b"|".join(map(re.escape, innermost_first)), b'File "', stderr)


def _first_difference(
    aspect: Literal["stdout", "traceback"], expected: bytes, actual: bytes
) -> Iterator[Difference]:
    pairs = zip_longest(io.BytesIO(expected), io.BytesIO(actual), fillvalue=b"")
    for number, (wanted, found) in enumerate(pairs, 1):
        if wanted != found:
            column = len(os.path.commonprefix([wanted, found]))
            start = max(0, column - _EXCERPT_WIDTH // 2)
            yield Difference(aspect, number, _excerpt(wanted, start), _excerpt(found, start))
            return


def _excerpt(line: bytes, start: int) -> str | None:
    if not line:
        return None
    end = start + _EXCERPT_WIDTH
    text = line[start:end].decode(errors="surrogateescape")
    return ("..." if start else "") + text + ("..." if end < len(line) else "")
