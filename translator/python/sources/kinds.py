"""Types as a programmer spells them, which mean the same in every run of inference."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Kind:
    """One exact class: a built-in one by its name, or the program's as `module:Name`."""

    name: str
    # What each part of a container holds: items; keys and values; or each place of a tuple.
    contents: tuple[Expected, ...] = ()
    is_record: bool = False  # a tuple of a fixed length
    # Expected even where inference is sure that it cannot occur.
    is_forced: bool = False


Expected = tuple[Kind, ...]

ANYTHING = Kind("Any")
OPEN: Expected = (ANYTHING,)
NONE, LONG = "None", "long"


def union(kinds: Iterable[Kind]) -> Expected:
    """Containers of one class are merged, since no test tells them apart."""
    by_name: dict[str, Kind] = {}
    for kind in kinds:
        by_name[kind.name] = _merged(by_name.get(kind.name, kind), kind)
    return tuple(sorted(by_name.values()))


def _merged(first: Kind, second: Kind) -> Kind:
    if (len(first.contents), first.is_record) != (len(second.contents), second.is_record):
        return Kind(first.name)
    parts = tuple(union(a + b) for a, b in zip(first.contents, second.contents, strict=True))
    return Kind(first.name, parts, first.is_record, first.is_forced or second.is_forced)


def is_open(expected: Expected) -> bool:
    return any(kind.name == ANYTHING.name for kind in expected)


def is_own_class(name: str) -> bool:
    return ":" in name


def spell(expected: Expected) -> str:
    """As an annotation, with None and Any last."""
    ordered = sorted(expected, key=lambda kind: (kind.name == ANYTHING.name, kind.name == NONE))
    return " | ".join(dict.fromkeys(map(spell_kind, ordered))) or "nothing"


def spell_kind(kind: Kind) -> str:
    name = kind.name.rpartition(":")[2].rpartition(".")[2]
    parts = [spell(part) for part in kind.contents]
    if name == "tuple" and parts and not kind.is_record:
        parts.append("...")
    return f"{name}[{', '.join(parts)}]" if parts else name
