"""The part of `time` that knows of dates and zones. The locale is always C."""

import sys
import time
from typing import Any

from _local_zone import choose, is_summer_at, name_at, offset_at
from _records import record_type

struct_time = record_type(
    "time",
    "struct_time",
    "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst",
    "tm_zone tm_gmtoff",
)
_STRUCT_TM_ITEMS = 11
CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID = range(4)
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = (
    "January February March April May June July August September October November December".split()
)
_DAY, _ERA_DAYS, _EPOCH_DAYS = 86400, 146097, 719468
_LIMITS = (
    (1, 0, 12, "month"),
    (2, 0, 31, "day of month"),
    (3, 0, 23, "hour"),
    (4, 0, 59, "minute"),
    (5, 0, 61, "seconds"),
    (6, -1, 1 << 31, "day of week"),
    (7, 0, 366, "day of year"),
)
_SHORTHANDS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "x": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "T": "%H:%M:%S",
    "X": "%H:%M:%S",
    "R": "%H:%M",
    "r": "%I:%M:%S %p",
    "h": "%b",
    "n": "\n",
    "t": "\t",
    "%": "%%",
}


def day_number(year: int, month: int, day: int) -> int:
    """Days since 1970. Years that start in March have their leap day last."""
    year, month = divmod(12 * year + month - 3, 12)
    return (
        365 * year
        + year // 4
        - year // 100
        + year // 400
        + (153 * month + 2) // 5
        + day
        - 1
        - _EPOCH_DAYS
    )


def _split(seconds: int, is_summer: int, zone: str, offset: int) -> Any:
    days, rest = divmod(seconds + offset, _DAY)
    year = 1970 + days * 400 // _ERA_DAYS + 1
    while day_number(year, 1, 1) > days:
        year -= 1
    if not -(1 << 31) <= year - 1900 < 1 << 31:
        raise OSError(75, "Value too large for defined data type")
    month = min((days - day_number(year, 1, 1)) // 28 + 1, 12)
    while day_number(year, month, 1) > days:
        month -= 1
    date = (year, month, days - day_number(year, month, 0))
    clock = (rest // 3600, rest // 60 % 60, rest % 60)
    counts = ((days + 3) % 7, days - day_number(year, 1, 0))
    return struct_time((*date, *clock, *counts, is_summer, zone, offset))


def _whole(seconds: Any) -> int:
    seconds = time.time() if seconds is None else seconds
    if isinstance(seconds, float):
        if seconds != seconds:
            raise ValueError("Invalid value NaN (not a number)")
        seconds = int(max(min(seconds, 1e19), -1e19) // 1)
    whole = range(seconds).stop
    if not -(1 << 63) <= whole < 1 << 63:
        raise OverflowError("timestamp out of range for platform time_t")
    return whole


def _zone_at(seconds: int) -> tuple[int, int]:
    return int(is_summer_at(seconds)), offset_at(seconds)


def gmtime(seconds: Any = None, /) -> Any:
    return _split(_whole(seconds), 0, "GMT", 0)


def localtime(seconds: Any = None, /) -> Any:
    seconds = _whole(seconds)
    is_summer, offset = _zone_at(seconds)
    return _split(seconds, is_summer, name_at(seconds), offset)


def _fields(moment: Any, function: str) -> list[int]:
    if not isinstance(moment, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(moment) != 9:
        raise TypeError(f"{function}(): illegal time tuple argument")
    fields = [range(field).stop for field in moment]
    if any(not -(1 << 31) <= field < 1 << 31 for field in fields):
        raise OverflowError("signed integer is greater than maximum")
    if fields[0] - 1900 < -(1 << 31):
        raise OverflowError("year out of range")
    return fields


def mktime(moment: Any, /) -> float:
    year, month, day, hour, minute, second, _, _, is_summer = _fields(moment, "mktime")
    local = day_number(year, month, day) * _DAY + hour * 3600 + minute * 60 + second
    if is_summer >= 0 and daylight:
        is_so, offset = _zone_at(local + (altzone if is_summer else timezone))
        return float(
            local - offset
            if is_so == bool(is_summer)
            else local + (altzone if is_summer else timezone)
        )
    before, after = _zone_at(local - _DAY)[1], _zone_at(local + _DAY)[1]
    is_after = _zone_at(local - before)[1] != before and _zone_at(local - after)[1] == after
    return float(local - (after if is_after else before))


def _checked(moment: Any, function: str) -> list[int]:
    fields = _fields(moment, function)
    for index, lowest, highest, name in _LIMITS:
        if not lowest <= fields[index] <= highest:
            raise ValueError(f"{name} out of range")
    for index in (1, 2, 7):
        fields[index] = fields[index] or 1
    fields[6] %= 7
    return fields


def _iso_week(year: int, weekday: int, year_day: int) -> tuple[int, int]:
    """A week belongs to the year of its Thursday."""
    thursday = day_number(year, 1, year_day) - weekday + 3
    year += (thursday >= day_number(year + 1, 1, 1)) - (thursday < day_number(year, 1, 1))
    return year, (thursday - day_number(year, 1, 1)) // 7 + 1


def _number(letter: str, fields: list[int]) -> Any:
    """Its value, its width and what pads it. None if the letter stands for no number."""
    year, month, day, hour, minute, second, weekday, year_day, _ = fields
    if letter in "GgV":
        year, week = _iso_week(year, weekday, year_day)
        return (year, 1, "0") if letter == "G" else (week if letter == "V" else year % 100, 2, "0")
    if letter in "YCjuw":
        values = (year, year // 100, year_day, weekday + 1, (weekday + 1) % 7)
        return values["YCjuw".index(letter)], 3 if letter == "j" else 1, "0"
    if letter in "UW":
        return (year_day + 6 - (weekday + (letter == "U")) % 7) // 7, 2, "0"
    if letter not in "ymdeHkIlMS":
        return None
    twelve = (hour - 1) % 12 + 1
    pairs = (year % 100, month, day, day, hour, hour, twelve, twelve, minute, second)
    return pairs["ymdeHkIlMS".index(letter)], 2, " " if letter in "ekl" else "0"


def _words(letter: str, fields: list[int], moment: Any) -> Any:
    if letter in "aAbB":
        name = _DAYS[fields[6]] if letter in "aA" else _MONTHS[fields[1] - 1]
        return name[:3] if letter.islower() else name
    if letter in "pP":
        half = "AM" if fields[3] < 12 else "PM"
        return half if letter == "p" else half.lower()
    if letter == "Z":
        return getattr(moment, "tm_zone", None) or ("" if fields[8] < 0 else tzname[fields[8] > 0])
    if letter == "z":
        offset = getattr(moment, "tm_gmtoff", None) or 0
        hours, minutes = divmod(abs(offset) // 60, 60)
        return "" if fields[8] < 0 else f"{'-' if offset < 0 else '+'}{hours:02}{minutes:02}"
    if letter == "s":
        return str(int(mktime(tuple(fields))))
    if letter in _SHORTHANDS:
        return "%" if letter == "%" else _expand(_SHORTHANDS[letter], fields, moment)
    return None


def _expand(template: str, fields: list[int], moment: Any) -> str:
    parts, done = [], 0
    while (start := template.find("%", done)) >= 0:
        at = start + 1
        while at < len(template) and template[at] in "-_^#EO0123456789":
            at += 1
        if at == len(template):
            break
        flags = template[start + 1 : at]
        width = int("0" + "".join(filter(str.isdigit, flags)))
        if number := _number(template[at], fields):
            padding = " " if "_" in flags else "0" if flags.startswith("0") else number[2]
            text = str(number[0]).rjust(width or (0 if "-" in flags else number[1]), padding)
        elif (text := _words(template[at], fields, moment)) is None:
            text = template[start : at + 1]
        else:
            text = (text.upper() if "^" in flags else text).rjust(width)
        parts += [template[done:start], text]
        done = at + 1
    return "".join(parts) + template[done:]


def strftime(template: str, moment: Any = None, /) -> str:
    if not isinstance(template, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type(template).__name__}")
    if "\0" in template:
        raise ValueError("embedded null character")
    moment = localtime() if moment is None else moment
    return _expand(template, _checked(moment, "strftime"), moment)


def asctime(moment: Any = None, /) -> str:
    return _expand("%c", _checked(localtime() if moment is None else moment, "asctime"), None)


def ctime(seconds: Any = None, /) -> str:
    return asctime(localtime(seconds))


def strptime(*args: Any) -> Any:
    import _strptime

    return _strptime._strptime_time(*args)


def clock_gettime_ns(clock: int, /) -> int:
    clocks = (time.time_ns, time.monotonic_ns, time.process_time_ns, time.thread_time_ns)
    if clock not in range(len(clocks)):
        raise NotImplementedError(f"Twinpath does not support time.clock_gettime({clock}) yet")
    return clocks[clock]()


def clock_gettime(clock: int, /) -> float:
    return clock_gettime_ns(clock) / 1e9


def get_clock_info(name: str, /) -> Any:
    if name not in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        raise ValueError("unknown clock")
    is_wall = name == "time"
    namespace: Any = type(sys.implementation)
    return namespace(
        adjustable=is_wall, implementation="the VM's clock", monotonic=not is_wall, resolution=1e-07
    )


def tzset() -> None:
    from _zone_rules import current_rule

    choose(current_rule())
    _describe_zone()


def _describe_zone() -> None:
    global timezone, altzone, daylight, tzname
    new_year = int(time.time()) // 31557600 * 31557600
    winter, summer = sorted((new_year, new_year + 182 * _DAY), key=offset_at)
    timezone, altzone = -offset_at(winter), -offset_at(summer)
    daylight = int(timezone != altzone)
    tzname = (name_at(winter), name_at(summer))


timezone = altzone = daylight = 0
tzname = ("", "")
_describe_zone()
