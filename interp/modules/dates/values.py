"""The classes of `datetime`, and their constructors. A clock is the microseconds since midnight."""

from __future__ import annotations

from typing import Final

from interp.modules.dates import calendar
from interp.modules.dates.calendar import DAY, HOUR, LAST_ORDINAL, LAST_YEAR, MINUTE, SECOND
from interp.modules.registry import BuiltinModule
from interp.objects import errors, types
from interp.objects.base import OperationError, W_Root
from interp.objects.ints import W_Int, new_int
from interp.objects.singletons import W_None
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, pure

MODULE = BuiltinModule("_datetime", home="interp.modules.dates")
MODULE.constant("MINYEAR", W_Int(1))
MODULE.constant("MAXYEAR", W_Int(LAST_YEAR))
DELTA = MODULE.new_type("datetime.timedelta", can_subclass=True)
DATE = MODULE.new_type("datetime.date", can_subclass=True)
DATETIME = MODULE.new_type("datetime.datetime", DATE, can_subclass=True)
TIME = MODULE.new_type("datetime.time", can_subclass=True)
TZINFO = MODULE.new_type("datetime.tzinfo", can_subclass=True)
TIMEZONE = MODULE.new_type("datetime.timezone", TZINFO)
TZINFO.w_solid = types.OBJECT
for _w_type in (DELTA, DATE, DATETIME, TIME, TIMEZONE):
    _w_type.by_identity = False

MOST_DAYS = 999_999_999
_C_INT_LIMIT = 1 << 31
FOLD_KEYWORDS = array_of(W_Str, [W_Str("fold")])


class W_Delta(W_Root):
    days: Final[int]
    clock: Final[int]

    @inline
    def __init__(self, days: int, clock: int) -> None:
        self.days = days
        self.clock = clock

    @inline
    def type_of(self) -> W_Type:
        return DELTA


class W_AnyDate(W_Root):
    date: Final[int]  # packed

    @inline
    def __init__(self, date: int) -> None:
        self.date = date

    @inline
    def year(self) -> int:
        return self.date >> 9

    @inline
    def month(self) -> int:
        return self.date >> 5 & 15

    @inline
    def day(self) -> int:
        return self.date & 31

    @inline
    def ordinal(self) -> int:
        return calendar.ordinal_of(self.year(), self.month(), self.day())


class W_Date(W_AnyDate):
    @inline
    def type_of(self) -> W_Type:
        return DATE


class W_Clocked(W_AnyDate):
    """A `datetime`, or a `time`, whose date is 1 January 1900."""

    clock: Final[int]
    w_zone: Final[W_Root]
    fold: Final[int]

    @inline
    def __init__(self, date: int, clock: int, w_zone: W_Root, fold: int) -> None:
        super().__init__(date)
        self.clock = clock
        self.w_zone = w_zone
        self.fold = fold

    @inline
    def microseconds(self) -> int:
        """From the start of ordinal 0, by its own clock."""
        return self.ordinal() * DAY + self.clock


class W_DateTime(W_Clocked):
    @inline
    def type_of(self) -> W_Type:
        return DATETIME


class W_Time(W_Clocked):
    @inline
    def type_of(self) -> W_Type:
        return TIME


TIME_DATE = calendar.packed(1900, 1, 1)


@inline
def new_delta(days: int, microseconds: int) -> W_Delta:
    days += microseconds // DAY
    if not -MOST_DAYS <= days <= MOST_DAYS:
        raise too_many_days(days)
    return W_Delta(days, microseconds % DAY)


@pure
def too_many_days(days: int) -> OperationError:
    if not -_C_INT_LIMIT <= days < _C_INT_LIMIT:
        return errors.overflow_error("Python int too large to convert to C int")
    return errors.overflow_error(f"days={days}; must have magnitude <= {MOST_DAYS}")


@inline
def _check(value: int, lowest: int, highest: int, complaint: str) -> None:
    if not lowest <= value <= highest:
        raise _out_of_range(value, complaint)


@pure
def _out_of_range(value: int, complaint: str) -> OperationError:
    if value >= _C_INT_LIMIT:
        return errors.overflow_error("signed integer is greater than maximum")
    if value < -_C_INT_LIMIT:
        return errors.overflow_error("signed integer is less than minimum")
    return errors.value_error(f"year {value} is out of range" if complaint == "" else complaint)


@inline
def check_year(year: int) -> None:
    _check(year, 1, LAST_YEAR, "")


@pure
def checked_date(year: int, month: int, day: int) -> int:
    check_year(year)
    _check(month, 1, 12, "month must be in 1..12")
    _check(day, 1, calendar.month_length(year, month), "day is out of range for month")
    return calendar.packed(year, month, day)


@pure
def checked_clock(hour: int, minute: int, second: int, microsecond: int, fold: int) -> int:
    _check(hour, 0, 23, "hour must be in 0..23")
    _check(minute, 0, 59, "minute must be in 0..59")
    _check(second, 0, 59, "second must be in 0..59")
    _check(microsecond, 0, SECOND - 1, "microsecond must be in 0..999999")
    _check(fold, 0, 1, "fold must be either 0 or 1")
    return hour * HOUR + minute * MINUTE + second * SECOND + microsecond


@inline
def checked_zone(w_zone: W_Root) -> W_Root:
    if not isinstance(w_zone, W_None) and not w_zone.type_of().is_subtype(TZINFO):
        given = errors.type_name(w_zone)
        raise errors.type_error(
            f"tzinfo argument must be None or of a tzinfo subclass, not type '{given}'"
        )
    return w_zone


@pure
def days_later(date: int, days: int) -> int:
    if 1 <= (date & 31) + days <= 28:
        return date + days
    ordinal = calendar.ordinal_of(date >> 9, date >> 5 & 15, date & 31) + days
    if not 1 <= ordinal <= LAST_ORDINAL:
        raise errors.overflow_error("date value out of range")
    return calendar.packed_date(ordinal)


@inline
def moved(w_start: W_DateTime, days: int, microseconds: int, w_zone: W_Root) -> W_DateTime:
    clock = w_start.clock + microseconds
    return W_DateTime(days_later(w_start.date, days + clock // DAY), clock % DAY, w_zone, 0)


@inline
def as_class(w_class: W_Type, w_value: W_AnyDate) -> W_Root:
    """A subclass is called with the value's fields."""
    return w_value if w_class is w_value.type_of() else _call_with_fields(w_class, w_value)


def _call_with_fields(w_class: W_Type, w_value: W_AnyDate) -> W_Root:
    args: list[W_Root] = []
    for field in fields_of(w_value):
        args.append(new_int(field))
    if isinstance(w_value, W_Clocked):
        args.append(w_value.w_zone)
        if w_value.fold != 0:
            args.append(new_int(1))
            return w_class.call(array_of(W_Root, args), FOLD_KEYWORDS)
    return w_class.call(array_of(W_Root, args), None)


def fields_of(w_value: W_AnyDate) -> list[int]:
    fields = [w_value.year(), w_value.month(), w_value.day()]
    if isinstance(w_value, W_Time):
        fields.clear()
    if isinstance(w_value, W_Clocked):
        clock = w_value.clock
        fields += [clock // HOUR, clock // MINUTE % 60, clock // SECOND % 60, clock % SECOND]
    return fields


@inline
def plain_date(w_self: W_Root) -> W_AnyDate:
    w_plain = w_self.plain()
    assert isinstance(w_plain, W_AnyDate)
    return w_plain


@inline
def plain_clocked(w_self: W_Root) -> W_Clocked:
    w_plain = w_self.plain()
    assert isinstance(w_plain, W_Clocked)
    return w_plain


@inline
def plain_datetime(w_self: W_Root) -> W_DateTime:
    w_plain = w_self.plain()
    assert isinstance(w_plain, W_DateTime)
    return w_plain
