"""Reads profiles. Users keep them, so every later release must read each version; docs/tuning.md
describes the format."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from translator.errors import TranslationError
from translator.python.sources.places import LINE, ROLES, Place

VERSION = 1
LARGEST_FILE = 256 << 20
_HEADING = "twinpath-profile"


@dataclass
class Profile:
    """The sums over any number of runs."""

    runs: int = 0
    types: dict[Place, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    failed_guards: Counter[Place] = field(default_factory=Counter)
    # How many instances of each class were tainted at a line.
    taints: dict[Place, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # By class and attribute: what was stored in tainted instances.
    stores: dict[tuple[str, str], Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )


def opening_of(place: Place) -> str:
    """The start of a record about that place, up to what the run adds."""
    record = {"module": place.module, "function": place.function, place.role: place.text}
    return json.dumps(record | ({"nth": place.nth} if place.nth > 1 else {})).removesuffix("}")


def read_profiles(paths: Iterable[Path]) -> Profile:
    profile = Profile()
    for path in paths:
        _read(path, profile)
    return profile


class _Damage(Exception):
    pass


def _read(path: Path, profile: Profile) -> None:
    try:
        with open(path, "rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise TranslationError(f"cannot read the profile: {error.strerror}", str(path)) from None
    if len(data) > LARGEST_FILE:
        raise TranslationError(f"a profile may have at most {LARGEST_FILE >> 20} MB", str(path))
    earlier_runs = profile.runs
    opened_at = 0  # the first line of a run that has not ended
    for number, line in enumerate(data.splitlines(), 1):
        try:
            # Files that were joined may each have had a byte order mark.
            if text := line.decode("utf-8-sig").strip():
                opened_at = _take(text, number, opened_at, profile)
        except UnicodeDecodeError:
            raise _error(path, number, "this line is not UTF-8 text") from None
        except _Damage as damage:
            raise _error(path, number, str(damage)) from None
    if opened_at:
        raise _error(path, opened_at, "the run that starts here has no end; it was cut short")
    if profile.runs == earlier_runs:
        raise _error(path, 1, "it is empty")


def _error(path: Path, line: int, cause: str) -> TranslationError:
    # With the line in the file's name, the report does not quote what may be binary data.
    return TranslationError(f"bad profile: {cause}", f"{path}:{line}")


def _take(text: str, number: int, opened_at: int, profile: Profile) -> int:
    """Add one line's record, and give the first line of the run that is open after it."""
    expected = f'a run starts with {{"{_HEADING}": {VERSION}}}, and this line is something else'
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too long or too deep")
        raise _Damage(f"this line is not JSON: {cause}" if opened_at else expected) from None
    if not isinstance(record, dict):
        raise _Damage("this line is not a JSON object" if opened_at else expected)
    if _HEADING in record:
        if opened_at:
            raise _Damage(f"the run that starts at line {opened_at} has no end; it was cut short")
        if (version := _field(record, _HEADING, int)) != VERSION:
            raise _Damage(f"it has version {version}, and this release reads version {VERSION}")
        return number
    if not opened_at:
        raise _Damage(expected)
    if record == {"end": True}:
        profile.runs += 1
        return 0
    _add(record, profile)
    return opened_at


def _add(record: dict[str, Any], profile: Profile) -> None:
    if "class" in record:
        key = (_field(record, "class", str), _field(record, "attribute", str))
        profile.stores[key].update(_counts(record, "types"))
        return
    roles = [role for role in ROLES if role in record]
    if len(roles) != 1:
        raise _Damage(f'a record has "class", or else exactly one of {", ".join(ROLES)}')
    module, function, text = (_field(record, key, str) for key in ("module", "function", *roles))
    nth = _field(record, "nth", int) if "nth" in record else 1
    place = Place(module, function, roles[0], text, nth)
    if place.role != LINE:
        profile.types[place].update(_counts(record, "types"))
    elif "tainted" in record:
        profile.taints[place].update(_counts(record, "tainted"))
    else:
        profile.failed_guards[place] += _field(record, "failed_guards", int)


def _field(record: dict[str, Any], key: str, type_: type) -> Any:
    if key not in record:
        raise _Damage(f'"{key}" is missing')
    if type(record[key]) is not type_ or (type_ is int and not 0 < record[key] < 1 << 63):
        wanted = {str: "a string", int: "a positive whole number", dict: "an object"}[type_]
        raise _Damage(f"{json.dumps(key)} must be {wanted}")
    return record[key]


def _counts(record: dict[str, Any], key: str) -> dict[str, int]:
    counts = _field(record, key, dict)
    return {name: _field(counts, name, int) for name in counts}
