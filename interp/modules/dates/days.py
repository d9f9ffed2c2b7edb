"""`date`. A `datetime` inherits much of it."""

from __future__ import annotations

from interp.importing import import_by_name
from interp.modules.dates import calendar, states
from interp.modules.dates.calendar import LAST_YEAR
from interp.modules.dates.deltas import COMPARISONS
from interp.modules.dates.values import (
    DATE,
    DATETIME,
    MODULE,
    W_AnyDate,
    W_Date,
    W_DateTime,
    W_Delta,
    as_class,
    check_year,
    checked_date,
    days_later,
    fields_of,
    plain_date,
)
from interp.objects import attributes, errors, gateway, space
from interp.objects.base import OperationError, W_Root
from interp.objects.gateway import class_method, constructor, getter, method
from interp.objects.instantiation import derive
from interp.objects.ints import compare_words, new_bool, new_int
from interp.objects.records import new_record, record_type
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.strings import intern
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from interp.objects.types import TUPLE
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, on_demand, pure

_STRUCT_TIME, _TIME, _FROMTIMESTAMP = map(intern, ("struct_time", "time", "fromtimestamp"))
ISO_DATE = record_type("datetime.IsoCalendarDate", ["year", "week", "weekday"])
on_demand(ISO_DATE, MODULE.home)
FIRST_DATE, LAST_DATE = calendar.packed(1, 1, 1), calendar.packed(LAST_YEAR, 12, 31)

gateway.define(DATE.members, "min", W_Date(FIRST_DATE))
gateway.define(DATE.members, "max", W_Date(LAST_DATE))
gateway.define(DATE.members, "resolution", W_Delta(1, 0))


@inline
def given_date(w_year: W_Root | None, w_month: W_Root | None, w_day: W_Root | None) -> int:
    if w_year is None:
        raise _missing("year", 1)
    year = space.to_word(w_year)
    if w_month is None:
        raise _missing("month", 2)
    month = space.to_word(w_month)
    if w_day is None:
        raise _missing("day", 3)
    return checked_date(year, month, space.to_word(w_day))


@pure
def _missing(name: str, position: int) -> OperationError:
    return errors.type_error(f"function missing required argument '{name}' (pos {position})")


@constructor(DATE)
@inline
def new_date(
    w_year: W_Root | None = None, w_month: W_Root | None = None, w_day: W_Root | None = None
) -> W_Date:
    if w_year is not None and w_month is None and states.is_state(w_year, states.DATE_SIZE):
        return W_Date(states.date_in(w_year))
    return W_Date(given_date(w_year, w_month, w_day))


@getter(DATE)
@inline
def year(self: W_AnyDate) -> int:
    return self.year()


@getter(DATE)
@inline
def month(self: W_AnyDate) -> int:
    return self.month()


@getter(DATE)
@inline
def day(self: W_AnyDate) -> int:
    return self.day()


@method(DATE)
@inline
def toordinal(self: W_AnyDate, /) -> int:
    return self.ordinal()


@method(DATE)
@inline
def weekday(self: W_AnyDate, /) -> int:
    return (self.ordinal() + 6) % 7


@method(DATE)
@inline
def isoweekday(self: W_AnyDate, /) -> int:
    return weekday(self) + 1


@method(DATE)
def isocalendar(self: W_AnyDate, /) -> W_Root:
    ordinal, iso_year = self.ordinal(), self.year() + 1
    while ordinal < calendar.first_iso_monday(iso_year):
        iso_year -= 1
    week = (ordinal - calendar.first_iso_monday(iso_year)) // 7 + 1
    items = [new_int(iso_year), new_int(week), new_int(isoweekday(self))]
    return new_record(ISO_DATE, W_Tuple(array_of(W_Root, items)))


@method(ISO_DATE, "__reduce__")
def reduce_iso_date(self: W_Tuple, /) -> W_Root:
    return new_pair(TUPLE, W_Tuple(array_of(W_Root, [self])))


@inline
def _from_date(w_class: W_Type, date: int) -> W_Root:
    if w_class is DATETIME:
        return W_DateTime(date, 0, w_None, 0)
    return as_class(w_class, W_Date(date))


@class_method(DATE)
@inline
def fromordinal(w_class: W_Type, ordinal: int, /) -> W_Root:
    if ordinal < 1:
        raise errors.value_error("ordinal must be >= 1")
    if ordinal >= 1 << 31:
        raise errors.overflow_error("signed integer is greater than maximum")
    date = calendar.packed_date(ordinal)
    check_year(date >> 9)
    return _from_date(w_class, date)


@pure
def iso_week_date(iso_year: int, week: int, iso_day: int) -> int:
    if not 1 <= iso_year <= LAST_YEAR:
        raise errors.value_error(f"Year is out of range: {iso_year}")
    start = calendar.first_iso_monday(iso_year)
    if not 1 <= week <= (calendar.first_iso_monday(iso_year + 1) - start) // 7:
        raise errors.value_error(f"Invalid week: {week}")
    if not 1 <= iso_day <= 7:
        raise errors.value_error(f"Invalid day: {iso_day} (range is [1, 7])")
    date = calendar.packed_date(start + 7 * (week - 1) + iso_day - 1)
    check_year(date >> 9)
    return date


@class_method(DATE)
def fromisocalendar(w_class: W_Type, w_year: W_Root, w_week: W_Root, w_day: W_Root) -> W_Root:
    try:
        iso_year, week, iso_day = space.to_word(w_year), space.to_word(w_week), space.to_word(w_day)
    except OperationError as error:
        if error.matches(errors.OVERFLOW_ERROR):
            raise errors.value_error("ISO calendar component out of range") from None
        raise
    return _from_date(w_class, iso_week_date(iso_year, week, iso_day))


@class_method(DATE)
def today(w_class: W_Type, /) -> W_Root:
    w_now = space.call0(attributes.get_attribute(import_by_name("time"), _TIME))
    return space.call1(attributes.get_attribute(w_class, _FROMTIMESTAMP), w_now)


@inline
def word_or(w_given: W_Root | None, own: int) -> int:
    return own if w_given is None else space.to_word(w_given)


@inline
def replaced_date(
    self: W_AnyDate, w_year: W_Root | None, w_month: W_Root | None, w_day: W_Root | None
) -> int:
    new_year, new_month = word_or(w_year, self.year()), word_or(w_month, self.month())
    return checked_date(new_year, new_month, word_or(w_day, self.day()))


@inline
def like(w_model: W_Root, w_value: W_Root) -> W_Root:
    """An instance of the model's class, which is not called."""
    return w_value if w_model.plain() is w_model else derive(w_model.type_of(), w_value)


@method(DATE)
@inline
def replace(
    w_self: W_Root,
    /,
    w_year: W_Root | None = None,
    w_month: W_Root | None = None,
    w_day: W_Root | None = None,
) -> W_Root:
    self = plain_date(w_self)
    date = replaced_date(self, w_year, w_month, w_day)
    if isinstance(self, W_DateTime):
        return like(w_self, W_DateTime(date, 0, w_None, 0))
    return like(w_self, W_Date(date))


def day_of_year(self: W_AnyDate) -> int:
    return self.ordinal() - calendar.ordinal_of(self.year(), 1, 0)


def time_tuple(self: W_AnyDate, clock: int, in_summer: int) -> W_Root:
    items: list[W_Root] = []
    fields = fields_of(W_DateTime(self.date, clock, w_None, 0))[:6]
    for field in fields + [weekday(self), day_of_year(self), in_summer]:
        items.append(new_int(field))
    w_class = attributes.get_attribute(import_by_name("time"), _STRUCT_TIME)
    return space.call1(w_class, W_Tuple(array_of(W_Root, items)))


@method(DATE)
def timetuple(self: W_AnyDate, /) -> W_Root:
    return time_tuple(self, 0, -1)


@method(DATE, "__radd__")
@method(DATE)
@inline
def __add__(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    other = w_other.plain()
    if not isinstance(other, W_Delta):
        return w_NotImplemented
    return as_class(w_self.type_of(), W_Date(days_later(plain_date(w_self).date, other.days)))


@method(DATE)
@inline
def __sub__(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    self, other = plain_date(w_self), w_other.plain()
    if isinstance(other, W_Date):
        return W_Delta(self.ordinal() - other.ordinal(), 0)
    if not isinstance(other, W_Delta):
        return w_NotImplemented
    return as_class(w_self.type_of(), W_Date(days_later(self.date, -other.days)))


@inline
def _compare(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    other = w_other.plain()
    # A `datetime` has the first word against an exact `date`, as a subclass does.
    if isinstance(other, W_Date) or (
        isinstance(other, W_DateTime) and w_self.type_of() is not DATE
    ):
        return new_bool(compare_words(op, plain_date(w_self).date, other.date))
    return w_NotImplemented


for _name, _op in COMPARISONS.items():
    gateway.add_method(DATE, f"__{_name}__", _compare, _op)


@method(DATE)
@inline
def __hash__(self: W_AnyDate, /) -> int:
    return self.date
