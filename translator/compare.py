"""Runs a program on CPython and translated, and reports where they first differ."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from translator.running import Outcome, observe

_ORACLE = "CPython"
_HEADER = re.compile(rb"(?:  \+ Exception Group |(?<![|+] )(?<!Group ))Traceback \(most recent")
_CHAIN_LINKS = (
    b"\nThe above exception was the direct cause of the following exception:\n\n",
    b"\nDuring handling of the above exception, another exception occurred:\n\n",
)
_PATH_COUNTS = re.compile(rb"^paths: .* entries=\d+ exits=\d+\n", re.MULTILINE)
_EXCERPT_WIDTH = 100


class Oracle:
    """What a program does on the CPython that is translating it."""

    def __init__(self, program: Path, arguments: Sequence[str], restricted: bool) -> None:
        self.program = program
        self.arguments = arguments
        self.restricted = restricted
        # A frozen module would have neither a path nor source lines in a traceback.
        python = [sys.executable, "-B", "-X", "frozen_modules=off"]
        runner = ["-P", "-m", "translator.untranslated"] if restricted else ["--"]
        outcome = self._observe([*python, *runner, str(program)])
        self.expected = outcome._replace(stderr=_with_relative_paths(outcome.stderr, program))

    def report_on(self, commands: Mapping[str, Sequence[str]]) -> bool:
        """Run the translations, print how they compare, and tell whether they all agree."""
        all_agree = True
        for backend, command in commands.items():
            if difference := list(self._differences(backend, self._observe(command))):
                all_agree = False
                print(f"{self.program}: {backend} differs from {_ORACLE}")
                print(*difference, sep="\n", flush=True)
            else:
                print(f"{self.program}: {backend} agrees with {_ORACLE}", flush=True)
        return all_agree

    def _observe(self, command: Sequence[str]) -> Outcome:
        outcome = observe([*command, *self.arguments])
        return outcome._replace(stderr=_PATH_COUNTS.sub(b"", outcome.stderr))

    def _differences(self, backend: str, actual: Outcome) -> Iterator[str]:
        expected = self.expected
        yield from _first_difference("stdout", expected.stdout, backend, actual.stdout)
        if actual.status != expected.status:
            yield "  exit status:"
            yield from _side_by_side(str(expected.status), backend, str(actual.status))
            if actual.status != 0 and actual.stderr:
                yield f"  stderr of {backend} ends with:"
                for line in actual.stderr.splitlines()[-20:]:
                    yield f"    {line.decode(errors='backslashreplace')}"
        # A restricted program that fails shows the VM's own trace.
        elif expected.status != 0 and not self.restricted:
            wanted, found = last_traceback(expected.stderr), last_traceback(actual.stderr)
            yield from _first_difference("traceback", wanted, backend, found)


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


def _with_relative_paths(stderr: bytes, program: Path) -> bytes:
    """Name each file from its import root, as a translated program does."""
    # CPython names the main file by joining its path to the current folder, unresolved.
    folders = {program.absolute().parent, program.resolve().parent}
    folders.update(Path(entry).absolute() for entry in sys.path[0 if sys.flags.safe_path else 1 :])
    roots = [os.fsencode(os.path.join(folder, "")) for folder in folders]
    innermost_first = sorted(roots, key=len, reverse=True)
    return re.sub(b'File "(?:%b)' % b"|".join(map(re.escape, innermost_first)), b'File "', stderr)


def _first_difference(what: str, expected: bytes, backend: str, actual: bytes) -> Iterator[str]:
    pairs = zip_longest(expected.splitlines(True), actual.splitlines(True), fillvalue=b"")
    for number, (wanted, found) in enumerate(pairs, 1):
        if wanted != found:
            column = len(os.path.commonprefix([wanted, found]))
            start = max(0, column - _EXCERPT_WIDTH // 2)
            yield f"  {what}, line {number}:"
            yield from _side_by_side(_excerpt(wanted, start), backend, _excerpt(found, start))
            return


def _excerpt(line: bytes, start: int) -> str:
    if not line:
        return "(no such line)"
    end = start + _EXCERPT_WIDTH
    text = repr(line[start:end].decode(errors="surrogateescape"))
    return ("..." if start else "") + text + ("..." if end < len(line) else "")


def _side_by_side(expected: str, backend: str, actual: str) -> Iterator[str]:
    yield f"    {_ORACLE}  {expected}"
    yield f"    {backend:{len(_ORACLE)}}  {actual}"
