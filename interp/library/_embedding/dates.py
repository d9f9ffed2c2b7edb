"""Dates and times. What the host has beyond microseconds is dropped."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import Any

import _host_calls as host
import _host_dialect as dialect
from _embedding import values
from _embedding.errors import mismatch, present
from _host_dialect import TICKS_PER_MICROSECOND

_MILLION = 1_000_000


def to_date(value: date) -> Any:
    if not isinstance(value, date):
        mismatch(value, "date")
    return host.new_date(value.toordinal() - dialect.FIRST_DAY)


def from_date(handle: Any) -> date:
    return date.fromordinal(host.day_number(present(handle)) + dialect.FIRST_DAY)


def to_time(value: time | datetime) -> Any:
    if not isinstance(value, time | datetime):
        mismatch(value, "time")
    if value.tzinfo is not None:
        raise ValueError(f"{value!r} has a time zone, which the host's type would lose")
    seconds = (value.hour * 60 + value.minute) * 60 + value.second
    return host.new_time((seconds * _MILLION + value.microsecond) * TICKS_PER_MICROSECOND)


def from_time(handle: Any) -> time:
    seconds, microseconds = divmod(
        host.time_ticks(present(handle)) // TICKS_PER_MICROSECOND, _MILLION
    )
    return time(seconds // 3600, seconds // 60 % 60, seconds % 60, microseconds)


def to_datetime(value: datetime) -> Any:
    return host.new_moment(to_date(value), to_time(value))


def from_datetime(handle: Any) -> datetime:
    return datetime.combine(
        from_date(host.date_part(present(handle))), from_time(host.time_part(handle))
    )


def to_timedelta(value: timedelta) -> Any:
    return host.new_duration(value // timedelta(microseconds=1) * TICKS_PER_MICROSECOND)


def from_timedelta(handle: Any) -> timedelta:
    return timedelta(microseconds=host.duration_ticks(present(handle)) // TICKS_PER_MICROSECOND)


def _natural(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Where no type is asked for, a value with a time zone stays Python's."""
    return lambda value: convert(value) if value.tzinfo is None else values.TO_HOST[object](value)


values.TO_HOST |= {
    date: to_date,
    time: _natural(to_time),
    datetime: _natural(to_datetime),
    timedelta: to_timedelta,
}
values.FROM_HOST |= {dialect.DATE: from_date, dialect.TIME: from_time}
values.FROM_HOST |= {dialect.DATETIME: from_datetime, dialect.DURATION: from_timedelta}
