"""What is to be said about each line of a program."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum


class Mark(Enum):
    """From best to worst, each with its meaning."""

    FAST = "Machine operations on known types, with nothing to check."
    GUARDED = "The same, behind cheap checks. If one fails, slower code takes over for a while."
    GENERIC = "Finds out what to do as it runs, much as CPython does."
    ONCE = "Outside every function and loop, so it is interpreted; its speed does not matter."

    @property
    def label(self) -> str:
        return self.name.lower()


class Topic(Enum):
    CHECKS = "checks"
    WHY = "why"
    SEEN = "seen"  # in a profile
    FACT = "note"
    HELP = "try"


@dataclass(frozen=True)
class Note:
    topic: Topic
    text: str  # code is between backquotes


@dataclass
class Line:
    number: int
    text: str
    mark: Mark | None = None  # None if it has no code of its own
    types: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # How much a closer look may pay: by the loops around it, or by a profile.
    weight: int = 0

    def say(self, topic: Topic, text: str) -> None:
        if Note(topic, text) not in self.notes:
            self.notes.append(Note(topic, text))

    def reason(self) -> str:
        return next(note.text for note in self.notes if note.topic in (Topic.WHY, Topic.SEEN))


@dataclass
class File:
    name: str
    lines: list[Line]


@dataclass
class Report:
    files: list[File]  # the main one first
    profile_runs: int

    def worth_a_look(self, most: int = 8) -> list[tuple[File, Line]]:
        found = [(file, line) for file in self.files for line in file.lines if line.weight > 0]
        return sorted(found, key=lambda each: -each[1].weight)[:most]


def count_marks(files: Iterable[File]) -> Counter[Mark]:
    return Counter(line.mark for file in files for line in file.lines if line.mark is not None)


def visible(text: str) -> str:
    """With escapes for what a terminal would obey, or a browser would hide or reorder."""
    return "".join(
        char if char.isprintable() or char == "\t" else char.encode("unicode_escape").decode()
        for char in text
    )
