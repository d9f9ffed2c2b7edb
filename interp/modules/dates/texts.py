"""Dates, times and durations as text."""

from __future__ import annotations

from interp.importing import import_by_name
from interp.modules.dates import days, zones
from interp.modules.dates.calendar import HOUR, MINUTE, SECOND
from interp.modules.dates.values import (
    DATE,
    DATETIME,
    DELTA,
    TIME,
    W_AnyDate,
    W_Clocked,
    W_Date,
    W_Delta,
    W_Time,
    fields_of,
    plain_clocked,
    plain_date,
)
from interp.modules.dates.zones import offset_of, offset_text, padded, two_digits
from interp.objects import attributes, errors, space
from interp.objects.base import W_Root
from interp.objects.gateway import method
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from translator.restricted import host
from translator.restricted.arrays import array_of
from translator.restricted.hints import pure
from translator.restricted.host import Builder

_DAYS = array_of(str, "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split())
_MONTHS = array_of(
    str,
    "January February March April May June July August September October November December".split(),
)
_ISOFORMAT, _STRFTIME, _TIMETUPLE = map(intern, ("isoformat", "strftime", "timetuple"))
_T, _SPACE, _REPLACE, _PERCENT, _PERCENTS = map(intern, ("T", " ", "replace", "%", "%%"))
_TIMESPECS = array_of(str, "hours minutes seconds milliseconds microseconds".split())
_CLOCK_LENGTHS = array_of(int, [2, 5, 8, 12, 15])


def _add_pair(builder: Builder, before: str, number: int) -> None:
    host.builder_add(builder, before)
    host.builder_add_unit(builder, ord("0") + number // 10 % 10)
    host.builder_add_unit(builder, ord("0") + number % 10)


def _add_date(builder: Builder, self: W_AnyDate) -> None:
    _add_pair(builder, "", self.year() // 100)
    _add_pair(builder, "", self.year())
    _add_pair(builder, "-", self.month())
    _add_pair(builder, "-", self.day())


def _clock_text(clock: int, timespec: str) -> str:
    length = 8 if clock % SECOND == 0 else 15
    if timespec != "auto":
        length = 0
        for index, name in enumerate(_TIMESPECS):
            length = _CLOCK_LENGTHS[index] if name == timespec else length
        if length == 0:
            raise errors.value_error("Unknown timespec value")
    builder = host.builder_new()
    _add_pair(builder, "", clock // HOUR)
    _add_pair(builder, ":", clock // MINUTE % 60)
    _add_pair(builder, ":", clock // SECOND % 60)
    if length > 8:
        _add_pair(builder, ".", clock // 10000)
        _add_pair(builder, "", clock // 100)
        _add_pair(builder, "", clock)
    return host.builder_text(builder)[:length]


@method(DATE, "isoformat")
@pure
def date_text(self: W_AnyDate, /) -> str:
    builder = host.builder_new()
    _add_date(builder, self)
    return host.builder_text(builder)


@method(TIME, "isoformat")
def time_text(w_self: W_Root, /, timespec: str = "auto") -> str:
    return _clock_text(plain_clocked(w_self).clock, timespec) + offset_text(offset_of(w_self), ":")


@method(DATETIME, "isoformat")
def datetime_text(w_self: W_Root, /, w_sep: W_Str = _T, timespec: str = "auto") -> str:
    if w_sep.length() != 1:
        raise errors.type_error("isoformat() argument 1 must be a unicode character, not str")
    return date_text(plain_date(w_self)) + w_sep.text + time_text(w_self, timespec)


@method(DATE)
@method(TIME)
def __str__(w_self: W_Root, /) -> str:
    return space.call0(attributes.get_attribute(w_self, _ISOFORMAT)).to_str()


@method(DATETIME, "__str__")
def datetime_str(w_self: W_Root, /) -> str:
    return space.call1(attributes.get_attribute(w_self, _ISOFORMAT), _SPACE).to_str()


@method(DELTA, "__str__")
@pure
def delta_str(self: W_Delta, /) -> str:
    clock = _clock_text(self.clock, "auto")[int(self.clock < 10 * HOUR) :]
    if self.days == 0:
        return clock
    return f"{self.days} day{'' if abs(self.days) == 1 else 's'}, {clock}"


@method(DELTA, "__repr__")
def delta_repr(w_self: W_Root, /) -> str:
    self = w_self.plain()
    assert isinstance(self, W_Delta)
    parts: list[str] = []
    if self.days != 0:
        parts.append(f"days={self.days}")
    if self.clock >= SECOND:
        parts.append(f"seconds={self.clock // SECOND}")
    if self.clock % SECOND != 0:
        parts.append(f"microseconds={self.clock % SECOND}")
    return f"{errors.type_name(w_self)}({', '.join(parts) if parts else '0'})"


@method(DATE)
@method(DATETIME)
@method(TIME)
def __repr__(w_self: W_Root, /) -> str:
    self, options = plain_date(w_self), ""
    fields = fields_of(self)
    if isinstance(self, W_Clocked):
        for _ in range(2):
            if fields[-1] == 0:
                fields.pop()
        zone = "" if self.w_zone is w_None else ", tzinfo=" + self.w_zone.to_repr()
        fold = "" if self.fold == 0 else ", fold=1"
        options = zone + fold if isinstance(self, W_Time) else fold + zone
    parts: list[str] = []
    for field in fields:
        parts.append(str(field))
    return f"{errors.type_name(w_self)}({', '.join(parts)}{options})"


def _clock_of(self: W_AnyDate) -> int:
    return self.clock if isinstance(self, W_Clocked) else 0


@method(DATE)
def ctime(self: W_AnyDate, /) -> str:
    day = f"{_DAYS[days.weekday(self)][:3]} {_MONTHS[self.month() - 1][:3]}"
    clock, gap = _clock_text(_clock_of(self), "seconds"), "  " if self.day() < 10 else " "
    return f"{day}{gap}{self.day()} {clock} {padded(self.year(), 4)}"


def _common_directive(self: W_AnyDate, letter: str) -> str | None:
    clock = _clock_of(self)
    if letter == "Y":
        return str(self.year())
    if letter in "mdy":
        number = self.month() if letter == "m" else self.day() if letter == "d" else self.year()
        return two_digits(number % 100)
    if letter in "HMS":
        return two_digits(
            clock // (HOUR if letter == "H" else MINUTE if letter == "M" else SECOND) % 60
        )
    if letter in "aAbB":
        name = _DAYS[days.weekday(self)] if letter in "aA" else _MONTHS[self.month() - 1]
        return name[:3] if letter in "ab" else name
    if letter == "I":
        return two_digits((clock // HOUR + 11) % 12 + 1)
    if letter == "p":
        return "AM" if clock < 12 * HOUR else "PM"
    return padded(days.day_of_year(self), 3) if letter == "j" else None


def _own_directive(w_self: W_Root, letter: str) -> str | None:
    """Those that `time.strftime` cannot know."""
    self = plain_date(w_self)
    if letter == "f":
        return padded(_clock_of(self) % SECOND, 6)
    if letter not in "zZ":
        return None
    if isinstance(self, W_Date):
        return ""
    if letter == "z":
        return offset_text(offset_of(w_self), "")
    w_name = zones.ask_about(zones.TZNAME, w_self)
    if w_name is w_None:
        return ""
    w_quoted = space.call2(attributes.get_attribute(w_name, _REPLACE), _PERCENT, _PERCENTS).plain()
    if not isinstance(w_quoted, W_Str):
        raise errors.type_error("tzname.replace() did not return a string")
    return w_quoted.text


@method(DATE)
@method(TIME)
def strftime(w_self: W_Root, /, format_: str) -> str:
    self, builder, start, is_done = plain_date(w_self), host.builder_new(), 0, True
    while 0 <= (percent := format_.find("%", start)) < len(format_) - 1:
        letter = format_[percent + 1]
        part = _own_directive(w_self, letter)
        if part is None:
            part = _common_directive(self, letter)
        if part is None:
            part = format_[percent : percent + 2]
        host.builder_add_slice(builder, format_, start, percent)
        host.builder_add(builder, part)
        start, is_done = percent + 2, is_done and "%" not in part
    text = host.builder_text(builder) + format_[start:]
    if is_done:
        return text
    if isinstance(self, W_Time):
        w_fields = days.time_tuple(self, self.clock, -1)
    else:
        w_fields = space.call0(attributes.get_attribute(w_self, _TIMETUPLE))
    w_format = attributes.get_attribute(import_by_name("time"), _STRFTIME)
    return space.call2(w_format, new_str(text), w_fields).to_str()


@method(DATE)
@method(TIME)
def __format__(w_self: W_Root, w_format: W_Str, /) -> W_Root:
    if w_format.text == "":
        return new_str(w_self.to_str())
    return space.call1(attributes.get_attribute(w_self, _STRFTIME), w_format)
