"""`fromisoformat`, which takes most forms of ISO 8601."""

from __future__ import annotations

from typing import Final

from interp.modules.dates import days
from interp.modules.dates.calendar import HOUR, MINUTE, SECOND
from interp.modules.dates.values import (
    DATE,
    DATETIME,
    TIME,
    TIME_DATE,
    W_Date,
    W_DateTime,
    W_Time,
    as_class,
    checked_clock,
    checked_date,
    new_delta,
)
from interp.modules.dates.zones import UTC, new_timezone
from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from interp.objects.code_points import width_at
from interp.objects.gateway import class_method
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline, pure


class Reader:
    w_text: Final[W_Str]
    text: Final[str]
    at: int = 0
    # The fields of the last clock that was read.
    hour: int = 0
    minute: int = 0
    second: int = 0
    microsecond: int = 0

    def __init__(self, w_given: W_Root) -> None:
        w_text = w_given.plain()
        if not isinstance(w_text, W_Str):
            raise errors.type_error("fromisoformat: argument must be str")
        self.w_text = w_text
        self.text = w_text.text

    def failure(self) -> OperationError:
        return errors.value_error(f"Invalid isoformat string: {self.w_text.to_repr()}")

    def unit(self, offset: int) -> int:
        return ord(self.text[offset]) if offset < len(self.text) else -1

    def is_digit(self, offset: int) -> bool:
        return ord("0") <= self.unit(offset) <= ord("9")

    def skips(self, unit: int) -> bool:
        is_there = self.unit(self.at) == unit
        self.at += int(is_there)
        return is_there

    def number(self, width: int) -> int:
        value = 0
        for _ in range(width):
            if not self.is_digit(self.at):
                raise self.failure()
            value = 10 * value + self.unit(self.at) - ord("0")
            self.at += 1
        return value

    def date_length(self) -> int:
        """Any character may come between a date and a time, even a digit."""
        if self.unit(4) == ord("-"):
            has_day = self.unit(8) == ord("-") and not self.is_digit(10)
            return 10 if self.unit(5) != ord("W") or has_day else 8
        if self.unit(4) != ord("W"):
            return 8
        end = 7
        while self.is_digit(end):
            end += 1
        return end if end < 9 else 7 + end % 2

    def date(self, length: int) -> int:
        year = self.number(4)
        has_dashes, is_by_week = self.skips(ord("-")), self.skips(ord("W"))
        middle, day = self.number(2), 1
        if self.at < length or not is_by_week:
            if has_dashes and not self.skips(ord("-")):
                raise self.failure()
            day = self.number(1 if is_by_week else 2)
        if not is_by_week:
            return checked_date(year, middle, day)
        try:
            return days.iso_week_date(year, middle, day)
        except OperationError:
            raise self.failure() from None

    def _fields(self, end: int) -> bool:
        """False if something is left before the end."""
        self.hour, self.minute, self.second, self.microsecond = self.number(2), 0, 0, 0
        has_colons, count = self.unit(self.at) == ord(":"), 1
        while self.at + 1 < end and not self.skips(ord(".")) and not self.skips(ord(",")):
            if has_colons and not self.skips(ord(":")):
                raise self.failure()
            if count == 3:
                break
            self.minute, self.second = (
                (self.number(2), 0) if count == 1 else (self.minute, self.number(2))
            )
            count += 1
            if self.at + 1 >= end:
                return self.at == end
        if count == 1 and self.at + 1 >= end and self.is_digit(self.at - 1):
            return self.at == end
        width = min(end - self.at, 6)
        self.microsecond = self.number(width)
        for _ in range(6 - width):
            self.microsecond *= 10
        while self.is_digit(self.at):
            self.at += 1
        return self.at == end

    def time(self) -> W_Time:
        end = self.at
        while end < len(self.text) and self.text[end] not in "Z+-":
            end += 1
        is_whole = self._fields(end)
        hour, minute, second, microsecond = self.hour, self.minute, self.second, self.microsecond
        w_zone: W_Root = w_None
        if end < len(self.text):
            self.at, w_zone = end + 1, UTC
            is_whole = (
                self.at == len(self.text) if self.text[end] == "Z" else self._fields(len(self.text))
            )
        if not is_whole:
            raise self.failure()
        if end < len(self.text) and self.text[end] != "Z":
            offset = self.hour * HOUR + self.minute * MINUTE + self.second * SECOND
            offset += self.microsecond if offset != 0 else 0
            w_zone = new_timezone(new_delta(0, -offset if self.text[end] == "-" else offset))
        return W_Time(TIME_DATE, checked_clock(hour, minute, second, microsecond, 0), w_zone, 0)


@pure
def _date(w_text: W_Root) -> W_Date:
    reader = Reader(w_text)
    if len(reader.text) not in (7, 8, 10):
        raise reader.failure()
    return W_Date(reader.date(len(reader.text)))


@pure
def _time(w_text: W_Root) -> W_Time:
    reader = Reader(w_text)
    reader.skips(ord("T"))
    return reader.time()


@pure
def _datetime(w_text: W_Root) -> W_DateTime:
    reader = Reader(w_text)
    length = reader.date_length()
    date = reader.date(length)
    if len(reader.text) <= length:
        return W_DateTime(date, 0, w_None, 0)
    reader.at = length + width_at(reader.text, length)
    w_time = reader.time()
    return W_DateTime(date, w_time.clock, w_time.w_zone, 0)


@class_method(DATE, "fromisoformat")
@inline
def date_from_text(w_class: W_Type, w_text: W_Root, /) -> W_Root:
    return as_class(w_class, _date(w_text))


@class_method(TIME, "fromisoformat")
@inline
def time_from_text(w_class: W_Type, w_text: W_Root, /) -> W_Root:
    return as_class(w_class, _time(w_text))


@class_method(DATETIME, "fromisoformat")
@inline
def datetime_from_text(w_class: W_Type, w_text: W_Root, /) -> W_Root:
    return as_class(w_class, _datetime(w_text))
