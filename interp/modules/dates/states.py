"""The bytes in which dates and times are pickled: each field in turn, with its high byte first."""

from __future__ import annotations

from interp.modules.dates.calendar import DAY, HOUR, MINUTE, SECOND, packed
from interp.modules.dates.deltas import parts_of
from interp.modules.dates.values import (
    DATE,
    DATETIME,
    DELTA,
    TIME,
    TIME_DATE,
    TIMEZONE,
    TZINFO,
    W_Clocked,
    W_DateTime,
    W_Delta,
    W_Time,
    fields_of,
    plain_date,
)
from interp.modules.dates.zones import W_Timezone
from interp.objects import attributes, buffers, errors, space
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes, new_byte_string
from interp.objects.gateway import method
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import W_Tuple, new_pair, w_empty_tuple
from translator.restricted import host
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, pure

DATE_SIZE, TIME_SIZE, DATETIME_SIZE = 4, 6, 10
# In the byte of the month, or of a time's hour.
_FOLD = 0x80
_FIELD_SIZES = array_of(int, [2, 1, 1, 1, 1, 1, 3])
_INIT_ARGS, _GETSTATE = intern("__getinitargs__"), intern("__getstate__")


@inline
def is_state(w_first: W_Root, size: int) -> bool:
    """Python 2 pickled it as a string."""
    return (isinstance(w_first, W_Bytes) or isinstance(w_first, W_Str)) and _fits(w_first, size)


def _data(w_state: W_Root) -> str:
    if isinstance(w_state, W_Bytes):
        return w_state.text
    assert isinstance(w_state, W_Str)
    for letter in w_state.text:
        if ord(letter) > 0xFF:
            raise errors.value_error(
                "Failed to encode latin1 string when unpickling a datetime object."
                " pickle.load(data, encoding='latin1') is assumed."
            )
    return w_state.text


@pure
def _fits(w_state: W_Root, size: int) -> bool:
    if w_state.length() != size:
        return False
    data = _data(w_state)
    if size == TIME_SIZE:
        return ord(data[0]) & ~_FOLD < 24
    return 1 <= ord(data[2]) & (0xFF if size == DATE_SIZE else ~_FOLD) <= 12


@pure
def date_in(w_state: W_Root) -> int:
    data = _data(w_state)
    return packed(buffers.word_at(data, 0, 2, True), ord(data[2]) & ~_FOLD, ord(data[3]) & 31)


def _clock_in(data: str) -> int:
    """Like CPython, it takes any bytes."""
    seconds = (ord(data[0]) & ~_FOLD) * HOUR + ord(data[1]) * MINUTE + ord(data[2]) * SECOND
    return (seconds + buffers.word_at(data, 3, 3, True)) % DAY


def _zone(w_zone: W_Root | None) -> W_Root:
    if w_zone is not None and w_zone is not w_None and not w_zone.type_of().is_subtype(TZINFO):
        raise errors.type_error("bad tzinfo state arg")
    return w_None if w_zone is None else w_zone


def datetime_in(w_state: W_Root, w_zone: W_Root | None) -> W_DateTime:
    data = _data(w_state)
    return W_DateTime(date_in(w_state), _clock_in(data[4:]), _zone(w_zone), ord(data[2]) >> 7)


def time_in(w_state: W_Root, w_zone: W_Root | None) -> W_Time:
    data = _data(w_state)
    return W_Time(TIME_DATE, _clock_in(data), _zone(w_zone), ord(data[0]) >> 7)


@method(DATETIME)
@method(TIME)
def __reduce_ex__(w_self: W_Root, protocol: int, /) -> W_Root:
    self, builder = plain_date(w_self), host.builder_new()
    fields, skipped = fields_of(self), 3 if isinstance(self, W_Time) else 0
    if isinstance(self, W_Clocked) and self.fold != 0 and protocol > 3:
        fields[0 if isinstance(self, W_Time) else 1] |= _FOLD
    for index, field in enumerate(fields):
        buffers.add_word(builder, field, _FIELD_SIZES[skipped + index], True)
    args: list[W_Root] = [new_byte_string(host.builder_text(builder))]
    if isinstance(self, W_Clocked) and self.w_zone is not w_None:
        args.append(self.w_zone)
    return new_pair(w_self.type_of(), W_Tuple(array_of(W_Root, args)))


@method(DATE)
@method(DATETIME)
@method(TIME)
def __reduce__(w_self: W_Root, /) -> W_Root:
    return __reduce_ex__(w_self, 2)


@method(DELTA, "__reduce__")
def reduce_delta(w_self: W_Root, /) -> W_Root:
    self = w_self.plain()
    assert isinstance(self, W_Delta)
    return new_pair(w_self.type_of(), parts_of(self))


@method(TZINFO, "__reduce__")
def reduce_zone(w_self: W_Root, /) -> W_Root:
    w_method = attributes.find_attribute(w_self, _INIT_ARGS)
    w_args = w_empty_tuple if w_method is None else space.call0(w_method)
    w_state = space.call0(attributes.get_attribute(w_self, _GETSTATE))
    return W_Tuple(array_of(W_Root, [w_self.type_of(), w_args, w_state]))


@method(TIMEZONE)
def __getinitargs__(self: W_Timezone, /) -> W_Root:
    if self.w_name is None:
        return W_Tuple(array_of(W_Root, [self.w_offset]))
    return new_pair(self.w_offset, self.w_name)
