"""Reads the variable `TZ` as POSIX has it, and the files that it may name (RFC 8536)."""

import re
from _bisect import bisect_right
from posix import environ
from typing import Any

from _calendar_time import day_number, gmtime

_NAME, _CLOCK = r"([A-Za-z]{3,}|<[-+\w]{3,}>)", r"([-+]?\d+(?::\d+){0,2})"
_CHANGE = rf",(J?\d+|M\d+\.\d\.\d)(?:/{_CLOCK})?"
_RULE = re.compile(f"{_NAME}{_CLOCK}?(?:{_NAME}{_CLOCK}?(?:{_CHANGE}{_CHANGE})?)?")
_HOUR, _DAY, _HEADER = 3600, 86400, 44


def current_rule() -> Any:
    """A function from the seconds since 1970 to the offset, whether it is summer, and the name."""
    setting = environ.get(b"TZ", b"/etc/localtime").removeprefix(b":")
    folder = (
        b"" if setting.startswith(b"/") else environ.get(b"TZDIR", b"/usr/share/zoneinfo") + b"/"
    )
    try:
        with open(folder + setting, "rb") as file:
            data = file.read()
    except OSError:
        data = b""
    return _from_file(data) if data.startswith(b"TZif") else _from_text(setting.decode("latin-1"))


def _numbers(data: bytes, start: int, size: int, count: int) -> list[int]:
    starts = range(start, start + size * count, size)
    return [int.from_bytes(data[at : at + size], signed=size > 1) for at in starts]


def _from_file(data: bytes, size: int = 4) -> Any:
    universal, standard, leaps, count, kind_count, letters = _numbers(data, 20, 4, 6)
    kinds_start = _HEADER + (size + 1) * count
    names_start = kinds_start + 6 * kind_count
    rest = data[names_start + letters + (size + 4) * leaps + standard + universal :]
    if size == 4 and data[4]:
        return _from_file(rest, 8)
    changes = _numbers(data, _HEADER, size, count)
    kinds = [
        (
            _numbers(data, at, 4, 1)[0],
            data[at + 4],
            data[names_start + data[at + 5] :].partition(b"\0")[0].decode(),
        )
        for at in range(kinds_start, names_start, 6)
    ]
    periods = [kinds[index] for index in (0, *data[kinds_start - count : kinds_start])]
    afterwards = _from_text(rest.strip().decode()) if rest.strip() else None

    def rule(seconds: int) -> Any:
        index = bisect_right(changes, seconds)
        return afterwards(seconds) if afterwards and index == count else periods[index]

    return rule


def _seconds(clock: str) -> int:
    parts = clock.lstrip("+-").split(":")
    size = sum(int(part) * unit for part, unit in zip(parts, (_HOUR, 60, 1), strict=False))
    return -size if clock.startswith("-") else size


def _day_of_change(year: int, day: str) -> Any:
    if day.startswith("J"):
        number = int(day[1:])
        return day_number(year, 1, number) if number < 60 else day_number(year, 3, number - 59)
    if not day.startswith("M"):
        return day_number(year, 1, int(day) + 1)
    month, week, weekday = map(int, day[1:].split("."))
    start = day_number(year, month + 1, -6) if week == 5 else day_number(year, month, 7 * week - 6)
    return start + (weekday - start - 4) % 7


def _from_text(text: str) -> Any:
    found = _RULE.match(text) or _RULE.match("UTC")
    assert found
    name, west, summer_name, summer_west, first, first_clock, last, last_clock = found.groups()
    winter = (-_seconds(west or "0"), False, name.strip("<>"))
    if summer_name is None:
        return lambda seconds: winter
    offset = winter[0] + _HOUR if summer_west is None else -_seconds(summer_west)
    summer = (offset, True, summer_name.strip("<>"))

    def rule(seconds: int) -> Any:
        year = gmtime(seconds).tm_year
        start = _day_of_change(year, first or "M3.2.0") * _DAY + _seconds(first_clock or "2")
        end = _day_of_change(year, last or "M11.1.0") * _DAY + _seconds(last_clock or "2")
        start, end = start - winter[0], end - offset
        is_summer = start <= seconds < end if start < end else not end <= seconds < start
        return summer if is_summer else winter

    return rule
