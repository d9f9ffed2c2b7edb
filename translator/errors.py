"""Errors in the program that is being translated, as opposed to bugs in the toolchain."""

import linecache
from collections.abc import Sequence
from typing import NamedTuple


class Note(NamedTuple):
    """A second place that explains an error."""

    message: str
    file: str = ""
    line: int = 0


class TranslationError(Exception):
    def __init__(
        self, message: str, file: str = "", line: int = 0, notes: Sequence[Note] = ()
    ) -> None:
        super().__init__(message, file, line, tuple(notes))
        self.message = message
        self.file = file
        self.line = line
        self.notes = tuple(notes)

    def __str__(self) -> str:
        reports = [_report("error", self.message, self.file, self.line)]
        reports += [_report("note", *note) for note in self.notes]
        return "\n".join(reports)


class TranslationErrors(TranslationError):
    """Several errors found in one run. Its own message and place are those of the first."""

    def __init__(self, errors: Sequence[TranslationError]) -> None:
        first = errors[0]
        super().__init__(first.message, first.file, first.line, first.notes)
        self.errors = tuple(errors)
        self.args = (self.errors,)

    def __str__(self) -> str:
        return "\n".join([*map(str, self.errors), f"{len(self.errors)} errors"])


def _report(kind: str, message: str, file: str, line: int) -> str:
    place = f"{file}:{line}: " if file and line else f"{file}: " if file else ""
    source = linecache.getline(file, line).strip() if line else ""
    return f"{place}{kind}: {message}" + (f"\n    {source}" if source else "")
