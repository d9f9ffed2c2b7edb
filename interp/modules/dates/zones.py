"""`tzinfo`, `timezone` and the local zone. An offset is in microseconds east of Greenwich."""

from __future__ import annotations

from typing import Final

from interp.modules import local_zone
from interp.modules.dates.calendar import DAY, EPOCH_ORDINAL, HOUR, MINUTE, SECOND
from interp.modules.dates.deltas import hash_delta
from interp.modules.dates.values import (
    MODULE,
    TIMEZONE,
    TZINFO,
    W_DateTime,
    W_Delta,
    as_class,
    moved,
    plain_clocked,
    plain_datetime,
)
from interp.objects import attributes, errors, gateway, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, method, static_method
from interp.objects.instantiation import allocate, class_to_make
from interp.objects.ints import new_bool
from interp.objects.singletons import W_None, w_None, w_NotImplemented
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import inline
from translator.restricted.words import WORD_MIN

NAIVE = WORD_MIN
UTCOFFSET, DST, TZNAME, FROMUTC = map(intern, ("utcoffset", "dst", "tzname", "fromutc"))
EPOCH = EPOCH_ORDINAL * DAY
_RANGE = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"


class W_Timezone(W_Root):
    w_offset: Final[W_Root]
    offset: Final[int]
    w_name: Final[W_Root | None]

    def __init__(self, w_offset: W_Root, offset: int, w_name: W_Root | None) -> None:
        self.w_offset = w_offset
        self.offset = offset
        self.w_name = w_name

    @inline
    def type_of(self) -> W_Type:
        return TIMEZONE


def _fixed(offset: int) -> W_Timezone:
    return W_Timezone(W_Delta(offset // DAY, offset % DAY), offset, None)


UTC = _fixed(0)
MODULE.constant("UTC", UTC)
for _name, _w_zone in {
    "utc": UTC,
    "min": _fixed(MINUTE - DAY),
    "max": _fixed(DAY - MINUTE),
}.items():
    gateway.define(TIMEZONE.members, _name, _w_zone)


def _as_offset(w_delta: W_Delta) -> int:
    is_within_a_day = w_delta.days == 0 or (w_delta.days == -1 and w_delta.clock != 0)
    return w_delta.days * DAY + w_delta.clock if is_within_a_day else NAIVE


@constructor(TIMEZONE)
def new_timezone(w_offset: W_Root, w_name: W_Root | None = None) -> W_Timezone:
    w_delta = w_offset.plain()
    if not isinstance(w_delta, W_Delta):
        given = "None" if w_offset is w_None else errors.type_name(w_offset)
        raise errors.type_error(f"timezone() argument 1 must be datetime.timedelta, not {given}")
    if w_name is not None and not isinstance(w_name.plain(), W_Str):
        given = "None" if w_name is w_None else errors.type_name(w_name)
        raise errors.type_error(f"timezone() argument 2 must be str, not {given}")
    offset = _as_offset(w_delta)
    if offset == NAIVE:
        raise errors.value_error(f"{_RANGE}, not {w_offset.to_repr()}.")
    return UTC if offset == 0 and w_name is None else W_Timezone(w_offset, offset, w_name)


def ask(w_zone: W_Root, name: W_Str, w_moment: W_Root) -> W_Root:
    """What the zone's `utcoffset`, `dst` or `tzname` says, checked."""
    if w_zone is w_None:
        return w_None
    w_answer = space.call1(attributes.get_attribute(w_zone, name), w_moment)
    w_plain, given = w_answer.plain(), errors.type_name(w_answer)
    if w_answer is w_None or (name is TZNAME and isinstance(w_plain, W_Str)):
        return w_answer
    if name is TZNAME:
        raise errors.type_error(f"tzinfo.tzname() must return None or a string, not '{given}'")
    if not isinstance(w_plain, W_Delta):
        raise errors.type_error(
            f"tzinfo.{name.text}() must return None or timedelta, not '{given}'"
        )
    if _as_offset(w_plain) == NAIVE:
        raise errors.value_error(_RANGE + ".")
    return w_answer


def ask_about(name: W_Str, w_self: W_Root, /) -> W_Root:
    """`ask`, for a `datetime` or a `time`."""
    self = plain_clocked(w_self)
    return ask(self.w_zone, name, w_self if isinstance(self, W_DateTime) else w_None)


def _offset_in(w_answer: W_Root) -> int:
    w_delta = w_answer.plain()
    return _as_offset(w_delta) if isinstance(w_delta, W_Delta) else NAIVE


@inline
def offset_of(w_self: W_Root) -> int:
    w_zone = plain_clocked(w_self).w_zone
    if isinstance(w_zone, W_None):
        return NAIVE
    if isinstance(w_zone, W_Timezone):
        return w_zone.offset
    return _offset_in(ask_about(UTCOFFSET, w_self))


def two_digits(number: int) -> str:
    return chr(ord("0") + number // 10) + chr(ord("0") + number % 10)


def padded(number: int, width: int) -> str:
    digits = str(number)
    return "0" * (width - len(digits)) + digits


def offset_text(offset: int, colon: str) -> str:
    if offset == NAIVE:
        return ""
    size = abs(offset)
    text = ("-" if offset < 0 else "+") + two_digits(size // HOUR)
    text += colon + two_digits(size // MINUTE % 60)
    if size % MINUTE != 0:
        text += colon + two_digits(size // SECOND % 60)
    return text if size % SECOND == 0 else f"{text}.{padded(size % SECOND, 6)}"


# The local zone. An instant is in microseconds from the start of ordinal 0.
def local_offset(instant: int) -> int:
    return local_zone.offset_at((instant - EPOCH) // SECOND) * SECOND


def local_timezone(instant: int) -> W_Timezone:
    w_zone, name = _fixed(local_offset(instant)), local_zone.name_at((instant - EPOCH) // SECOND)
    return W_Timezone(w_zone.w_offset, w_zone.offset, new_str(name))


def is_repeated(instant: int) -> bool:
    """Whether the local clock has shown this time before."""
    offset = local_offset(instant)
    change = offset - local_offset(instant - DAY)
    return change < 0 and local_offset(instant + change) == offset - change


def instant_of_local(shown: int, fold: int) -> int:
    """The fold chooses between the offsets before and after a change, as in PEP 495."""
    before, after = local_offset(shown - DAY), local_offset(shown + DAY)
    wanted, other = (before, after) if fold == 0 else (after, before)
    if local_offset(shown - wanted) != wanted and local_offset(shown - other) == other:
        return shown - other
    return shown - wanted


@static_method(TZINFO, "__new__")
def new_zone(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_class = class_to_make(TZINFO, args)
    if w_class is TIMEZONE:
        raise errors.type_error("datetime.tzinfo.__new__(datetime.timezone) is not safe")
    return allocate(w_class)


def _abstract(name: str, w_self: W_Root, w_moment: W_Root, /) -> W_Root:
    message = f"a tzinfo subclass must implement {name}()"
    raise errors.error(errors.NOT_IMPLEMENTED_ERROR, message)


def _describe(name: W_Str, self: W_Timezone, w_moment: W_Root, /) -> W_Root:
    if w_moment is not w_None and not isinstance(w_moment.plain(), W_DateTime):
        given = errors.type_name(w_moment)
        raise errors.type_error(
            f"{name.text}(dt) argument must be a datetime instance or None, not {given}"
        )
    return self.w_offset if name is UTCOFFSET else w_None if name is DST else __str__(self)


for _w_name in (UTCOFFSET, DST, TZNAME):
    gateway.add_method(TZINFO, _w_name.text, _abstract, _w_name.text)
    gateway.add_method(TIMEZONE, _w_name.text, _describe, _w_name)


def _check_from_utc(w_zone: W_Root, w_moment: W_Root) -> None:
    w_plain = w_moment.plain()
    if not isinstance(w_plain, W_DateTime):
        raise errors.type_error("fromutc: argument must be a datetime")
    if w_plain.w_zone is not w_zone:
        raise errors.value_error("fromutc: dt.tzinfo is not self")


def _later(w_moment: W_Root, offset: int) -> W_Root:
    w_plain = plain_datetime(w_moment)
    return as_class(w_moment.type_of(), moved(w_plain, 0, offset, w_plain.w_zone))


@method(TZINFO, "fromutc")
def from_utc_by_rule(w_self: W_Root, w_moment: W_Root, /) -> W_Root:
    _check_from_utc(w_self, w_moment)
    if (offset := offset_of(w_moment)) == NAIVE:
        raise errors.value_error("fromutc: non-None utcoffset() result required")
    if (saving := _offset_in(ask_about(DST, w_moment))) == NAIVE:
        raise errors.value_error("fromutc: non-None dst() result required")
    w_standard = _later(w_moment, offset - saving)
    if (saving := _offset_in(ask_about(DST, w_standard))) == NAIVE:
        raise errors.value_error("fromutc: tz.dst() gave inconsistent results; cannot convert")
    return w_standard if saving == 0 else _later(w_standard, saving)


@method(TIMEZONE)
def fromutc(self: W_Timezone, w_moment: W_Root, /) -> W_Root:
    _check_from_utc(self, w_moment)
    return _later(w_moment, self.offset)


@method(TIMEZONE)
def __str__(self: W_Timezone, /) -> W_Root:
    if self.w_name is not None:
        return self.w_name
    return new_str("UTC" if self.offset == 0 else "UTC" + offset_text(self.offset, ":"))


@method(TIMEZONE)
def __repr__(self: W_Timezone, /) -> str:
    if self is UTC:
        return "datetime.timezone.utc"
    name = "" if self.w_name is None else ", " + self.w_name.to_repr()
    return f"datetime.timezone({self.w_offset.to_repr()}{name})"


@method(TIMEZONE)
def __hash__(self: W_Timezone, /) -> int:
    return hash_delta(W_Delta(self.offset // DAY, self.offset % DAY))


def _compare(op: int, self: W_Timezone, w_other: W_Root, /) -> W_Root:
    if not isinstance(w_other, W_Timezone):
        return w_NotImplemented
    return new_bool((self.offset == w_other.offset) == (op == ops.EQ))


gateway.add_method(TIMEZONE, "__eq__", _compare, ops.EQ)
gateway.add_method(TIMEZONE, "__ne__", _compare, ops.NE)
