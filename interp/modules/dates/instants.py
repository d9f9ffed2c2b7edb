"""`datetime` and `time`."""

from __future__ import annotations

from interp.importing import import_by_name
from interp.modules.dates import calendar, days, states, zones
from interp.modules.dates.calendar import DAY, HOUR, MINUTE, SECOND
from interp.modules.dates.days import like, word_or
from interp.modules.dates.deltas import COMPARISONS, hash_delta, total_seconds
from interp.modules.dates.values import (
    DATE,
    DATETIME,
    TIME,
    TIME_DATE,
    W_AnyDate,
    W_Clocked,
    W_Date,
    W_DateTime,
    W_Delta,
    W_Time,
    as_class,
    check_year,
    checked_clock,
    checked_zone,
    moved,
    new_delta,
    plain_clocked,
    plain_datetime,
)
from interp.modules.dates.zones import EPOCH, NAIVE, W_Timezone, offset_of
from interp.objects import attributes, errors, gateway, numbers, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.float_parts import is_nan, round_to_even, truncate
from interp.objects.floats import W_Float
from interp.objects.gateway import class_method, constructor, getter, method
from interp.objects.ints import compare_words, new_bool
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, pure

_STRPTIME = intern("_strptime_datetime")
# Far beyond the last year, and still a word in microseconds.
_MOST_SECONDS = 1 << 42

for _w_type, _w_min, _w_max in (
    (TIME, W_Time(TIME_DATE, 0, w_None, 0), W_Time(TIME_DATE, DAY - 1, w_None, 0)),
    (
        DATETIME,
        W_DateTime(days.FIRST_DATE, 0, w_None, 0),
        W_DateTime(days.LAST_DATE, DAY - 1, w_None, 0),
    ),
):
    gateway.define(_w_type.members, "min", _w_min)
    gateway.define(_w_type.members, "max", _w_max)
    gateway.define(_w_type.members, "resolution", W_Delta(0, 1))


@constructor(DATETIME)
@inline
def new_datetime(
    w_year: W_Root | None = None,
    w_month: W_Root | None = None,
    w_day: W_Root | None = None,
    hour: int = 0,
    minute: int = 0,
    second: int = 0,
    microsecond: int = 0,
    w_tzinfo: W_Root = w_None,
    *,
    fold: int = 0,
) -> W_DateTime:
    if w_year is not None and w_day is None and states.is_state(w_year, states.DATETIME_SIZE):
        return states.datetime_in(w_year, w_month)
    date = days.given_date(w_year, w_month, w_day)
    clock = checked_clock(hour, minute, second, microsecond, fold)
    return W_DateTime(date, clock, checked_zone(w_tzinfo), fold)


@constructor(TIME)
@inline
def new_time(
    w_hour: W_Root | None = None,
    w_minute: W_Root | None = None,
    second: int = 0,
    microsecond: int = 0,
    w_tzinfo: W_Root = w_None,
    *,
    fold: int = 0,
) -> W_Time:
    if w_hour is not None and states.is_state(w_hour, states.TIME_SIZE):
        return states.time_in(w_hour, w_minute)
    clock = checked_clock(word_or(w_hour, 0), word_or(w_minute, 0), second, microsecond, fold)
    return W_Time(TIME_DATE, clock, checked_zone(w_tzinfo), fold)


@inline
def _clock_field(unit: int, limit: int, self: W_Clocked) -> int:
    return self.clock // unit % limit


@inline
def tzinfo(self: W_Clocked) -> W_Root:
    return self.w_zone


@inline
def fold(self: W_Clocked) -> int:
    return self.fold


@inline
def _replaced(
    self: W_Clocked,
    w_hour: W_Root | None,
    w_minute: W_Root | None,
    w_second: W_Root | None,
    w_microsecond: W_Root | None,
    new_fold: int,
) -> int:
    clock = self.clock
    hour, minute = word_or(w_hour, clock // HOUR), word_or(w_minute, clock // MINUTE % 60)
    second = word_or(w_second, clock // SECOND % 60)
    return checked_clock(hour, minute, second, word_or(w_microsecond, clock % SECOND), new_fold)


@method(DATETIME, "replace")
@inline
def replace_in_datetime(
    w_self: W_Root,
    /,
    w_year: W_Root | None = None,
    w_month: W_Root | None = None,
    w_day: W_Root | None = None,
    w_hour: W_Root | None = None,
    w_minute: W_Root | None = None,
    w_second: W_Root | None = None,
    w_microsecond: W_Root | None = None,
    w_tzinfo: W_Root | None = None,
    *,
    w_fold: W_Root | None = None,
) -> W_Root:
    self = plain_clocked(w_self)
    date, new_fold = days.replaced_date(self, w_year, w_month, w_day), word_or(w_fold, self.fold)
    clock = _replaced(self, w_hour, w_minute, w_second, w_microsecond, new_fold)
    w_zone = self.w_zone if w_tzinfo is None else checked_zone(w_tzinfo)
    return like(w_self, W_DateTime(date, clock, w_zone, new_fold))


@method(TIME, "replace")
@inline
def replace_in_time(
    w_self: W_Root,
    /,
    w_hour: W_Root | None = None,
    w_minute: W_Root | None = None,
    w_second: W_Root | None = None,
    w_microsecond: W_Root | None = None,
    w_tzinfo: W_Root | None = None,
    *,
    w_fold: W_Root | None = None,
) -> W_Root:
    self = plain_clocked(w_self)
    new_fold = word_or(w_fold, self.fold)
    clock = _replaced(self, w_hour, w_minute, w_second, w_microsecond, new_fold)
    w_zone = self.w_zone if w_tzinfo is None else checked_zone(w_tzinfo)
    return like(w_self, W_Time(TIME_DATE, clock, w_zone, new_fold))


@method(DATETIME, "date")
@inline
def date_part(self: W_DateTime, /) -> W_Date:
    return W_Date(self.date)


@method(DATETIME, "time")
@inline
def time_part(self: W_DateTime, /) -> W_Time:
    return W_Time(TIME_DATE, self.clock, w_None, self.fold)


@method(DATETIME)
@inline
def timetz(self: W_DateTime, /) -> W_Time:
    return W_Time(TIME_DATE, self.clock, self.w_zone, self.fold)


@class_method(DATETIME)
@inline
def combine(
    w_class: W_Type, w_date: W_Root, w_time: W_Root, w_tzinfo: W_Root | None = None
) -> W_Root:
    date, time = w_date.plain(), w_time.plain()
    if not isinstance(date, W_AnyDate) or isinstance(date, W_Time):
        given = errors.type_name(w_date)
        raise errors.type_error(f"combine() argument 1 must be datetime.date, not {given}")
    if not isinstance(time, W_Time):
        given = errors.type_name(w_time)
        raise errors.type_error(f"combine() argument 2 must be datetime.time, not {given}")
    w_zone = time.w_zone if w_tzinfo is None else checked_zone(w_tzinfo)
    return as_class(w_class, W_DateTime(date.date, time.clock, w_zone, time.fold))


@inline
def _shift(sign: int, w_self: W_Root, delta: W_Delta) -> W_Root:
    self = plain_datetime(w_self)
    return as_class(
        w_self.type_of(), moved(self, sign * delta.days, sign * delta.clock, self.w_zone)
    )


@method(DATETIME, "__radd__")
@method(DATETIME)
@inline
def __add__(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    other = w_other.plain()
    return _shift(1, w_self, other) if isinstance(other, W_Delta) else w_NotImplemented


@method(DATETIME)
@inline
def __sub__(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    self, other = plain_datetime(w_self), w_other.plain()
    if isinstance(other, W_Delta):
        return _shift(-1, w_self, other)
    if not isinstance(other, W_DateTime):
        return w_NotImplemented
    gap = 0 if self.w_zone is other.w_zone else _offset_gap(w_self, w_other)
    if gap == NAIVE:
        raise errors.type_error("can't subtract offset-naive and offset-aware datetimes")
    return new_delta(0, self.microseconds() - other.microseconds() - gap)


def _offset_gap(w_a: W_Root, w_b: W_Root) -> int:
    """NAIVE if just one of them is."""
    first, second = offset_of(w_a), offset_of(w_b)
    return 0 if first == second else NAIVE if NAIVE in (first, second) else first - second


@inline
def _compare(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    self, other = plain_clocked(w_self), w_other.plain()
    if isinstance(other, W_Date) and isinstance(self, W_DateTime):
        return new_bool(
            _unrelated(op, f"{errors.type_name(w_self)} to {errors.type_name(w_other)}")
        )
    if not isinstance(other, W_Clocked) or self.type_of() is not other.type_of():
        return w_NotImplemented
    if self.w_zone is not other.w_zone:
        return new_bool(_compare_across_zones(op, w_self, w_other))
    return new_bool(compare_words(op, self.date * DAY + self.clock, other.date * DAY + other.clock))


@pure
def _unrelated(op: int, subjects: str) -> bool:
    if op != ops.EQ and op != ops.NE:
        raise errors.type_error(f"can't compare {subjects}")
    return op == ops.NE


def _compare_across_zones(op: int, w_a: W_Root, w_b: W_Root) -> bool:
    first, second, gap = plain_clocked(w_a), plain_clocked(w_b), _offset_gap(w_a, w_b)
    if gap == NAIVE:
        noun = "times" if isinstance(first, W_Time) else "datetimes"
        return _unrelated(op, f"offset-naive and offset-aware {noun}")
    difference = first.microseconds() - second.microseconds() - gap
    if difference == 0 and op in (ops.EQ, ops.NE) and (_is_ambiguous(w_a) or _is_ambiguous(w_b)):
        return op == ops.NE
    return compare_words(op, difference, 0)


def _offset_with_fold(w_self: W_Root, other_fold: int) -> int:
    self = plain_clocked(w_self)
    if self.fold == other_fold or isinstance(self, W_Time) or isinstance(self.w_zone, W_Timezone):
        return offset_of(w_self)
    return offset_of(like(w_self, W_DateTime(self.date, self.clock, self.w_zone, other_fold)))


def _is_ambiguous(w_self: W_Root) -> bool:
    """Such a moment equals none in another zone, so that its hash need not depend on its fold."""
    return _offset_with_fold(w_self, 0) != _offset_with_fold(w_self, 1)


def __hash__(w_self: W_Root, /) -> int:
    self, offset = plain_clocked(w_self), _offset_with_fold(w_self, 0)
    if offset == NAIVE:
        return self.date * 1_000_003 + self.clock // SECOND + self.clock % SECOND * 86413
    instant = (self.clock if isinstance(self, W_Time) else self.microseconds()) - offset
    return hash_delta(new_delta(0, instant))


for _w_type in (DATETIME, TIME):
    for _name, _unit, _limit in (
        *(("hour", HOUR, 24), ("minute", MINUTE, 60)),
        *(("second", SECOND, 60), ("microsecond", 1, SECOND)),
    ):
        gateway.add_attribute(_w_type, _name, _clock_field, None, _unit, _limit)
    for _w_name in (zones.UTCOFFSET, zones.DST, zones.TZNAME):
        gateway.add_method(_w_type, _w_name.text, zones.ask_about, _w_name)
    for _name, _op in COMPARISONS.items():
        gateway.add_method(_w_type, f"__{_name}__", _compare, _op)
    getter(_w_type)(tzinfo)
    getter(_w_type)(fold)
    method(_w_type)(__hash__)


# Instants, which are in microseconds from the start of ordinal 0.
@pure
def _at(instant: int, w_zone: W_Root, is_repeated: bool) -> W_DateTime:
    date = calendar.packed_date(instant // DAY)
    check_year(date >> 9)
    return W_DateTime(date, instant % DAY, w_zone, int(is_repeated))


def _instant_at(w_timestamp: W_Root, rounds_down: bool) -> int:
    w_plain, fraction = w_timestamp.plain(), 0.0
    if isinstance(w_plain, W_Float):
        if is_nan(w_plain.value):
            raise errors.value_error("Invalid value NaN (not a number)")
        whole = truncate(w_plain.value)
        fraction = (w_plain.value - whole) * 1e6
    else:
        whole = float(numbers.to_clamped(w_timestamp))
    if abs(whole) > _MOST_SECONDS:
        raise errors.overflow_error("timestamp out of range for platform time_t")
    rounded = host.float_floor(fraction) if rounds_down else round_to_even(fraction)
    return EPOCH + int(whole) * SECOND + int(rounded)


def _in_local_zone(instant: int) -> W_DateTime:
    return _at(instant + zones.local_offset(instant), w_None, zones.is_repeated(instant))


@inline
def _in_zone(w_class: W_Type, instant: int, w_zone: W_Root) -> W_Root:
    if w_zone is w_None:
        return as_class(w_class, _in_local_zone(instant))
    w_utc = _at(instant, checked_zone(w_zone), False)
    if isinstance(w_zone, W_Timezone) and w_class is DATETIME:
        return moved(w_utc, 0, w_zone.offset, w_zone)
    return space.call1(attributes.get_attribute(w_zone, zones.FROMUTC), as_class(w_class, w_utc))


@inline
def _now() -> int:
    return EPOCH + host.wall_clock_ns() // 1000


@class_method(DATE, "fromtimestamp")
@inline
def date_from_timestamp(w_class: W_Type, w_timestamp: W_Root, /) -> W_Root:
    return as_class(w_class, W_Date(_in_local_zone(_instant_at(w_timestamp, True)).date))


@class_method(DATETIME)
@inline
def fromtimestamp(w_class: W_Type, w_timestamp: W_Root, w_tz: W_Root = w_None) -> W_Root:
    return _in_zone(w_class, _instant_at(w_timestamp, False), w_tz)


@class_method(DATETIME)
@inline
def utcfromtimestamp(w_class: W_Type, w_timestamp: W_Root, /) -> W_Root:
    return as_class(w_class, _at(_instant_at(w_timestamp, False), w_None, False))


@class_method(DATETIME)
@inline
def now(w_class: W_Type, w_tz: W_Root = w_None) -> W_Root:
    return _in_zone(w_class, _now(), w_tz)


@class_method(DATETIME)
@inline
def utcnow(w_class: W_Type, /) -> W_Root:
    return as_class(w_class, _at(_now(), w_None, False))


def _instant_of(w_self: W_Root) -> int:
    """One with no offset is taken to be in the local zone."""
    self, offset = plain_datetime(w_self), offset_of(w_self)
    if offset == NAIVE:
        return zones.instant_of_local(self.microseconds(), self.fold)
    return self.microseconds() - offset


@method(DATETIME)
def timestamp(w_self: W_Root, /) -> float:
    if plain_datetime(w_self).w_zone is not w_None:
        if offset_of(w_self) == NAIVE:
            raise errors.type_error("can't subtract offset-naive and offset-aware datetimes")
        return total_seconds(new_delta(0, _instant_of(w_self) - EPOCH))
    elapsed = _instant_of(w_self) - EPOCH
    return float(elapsed // SECOND) + float(elapsed % SECOND) / 1e6


@method(DATETIME)
@inline
def astimezone(w_self: W_Root, /, w_tz: W_Root = w_None) -> W_Root:
    self = plain_datetime(w_self)
    if checked_zone(w_tz) is self.w_zone and w_tz is not w_None:
        return w_self
    instant = _instant_of(w_self)
    w_utc = moved(self, 0, instant - self.microseconds(), w_None)
    w_zone = zones.local_timezone(instant) if w_tz is w_None else w_tz
    return _in_zone(w_self.type_of(), w_utc.microseconds(), w_zone)


@method(DATETIME)
def timetuple(w_self: W_Root, /) -> W_Root:
    self, w_saving = plain_datetime(w_self), zones.ask_about(zones.DST, w_self)
    return days.time_tuple(self, self.clock, -1 if w_saving is w_None else int(w_saving.is_true()))


@method(DATETIME)
def utctimetuple(w_self: W_Root, /) -> W_Root:
    offset = offset_of(w_self)
    w_utc = moved(plain_datetime(w_self), 0, 0 if offset == NAIVE else -offset, w_None)
    return days.time_tuple(w_utc, w_utc.clock, 0)


@class_method(DATETIME)
def strptime(w_class: W_Type, w_text: W_Str, w_format: W_Str, /) -> W_Root:
    w_parse = attributes.get_attribute(import_by_name("_strptime"), _STRPTIME)
    return w_parse.call(array_of(W_Root, [w_class, w_text, w_format]), None)
