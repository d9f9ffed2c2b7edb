"""The Gregorian calendar. Ordinal 1 is Monday, 1 January of year 1."""

from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, pure

SECOND = 1_000_000
MINUTE, HOUR, DAY = 60 * SECOND, 3600 * SECOND, 86400 * SECOND
LAST_YEAR, LAST_ORDINAL, EPOCH_ORDINAL = 9999, 3652059, 719163

_LENGTHS = array_of(int, [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31])
# Years that start in March have their leap day last. Year 0 starts so long before ordinal 0.
_MARCH_OFFSET, _ERA = 305, 146097


@inline
def is_leap(year: int) -> bool:
    return year & 3 == 0 and (year % 100 != 0 or year % 400 == 0)


@pure
def month_length(year: int, month: int) -> int:
    return 29 if month == 2 and is_leap(year) else _LENGTHS[month]


@pure
def ordinal_of(year: int, month: int, day: int) -> int:
    year, month = (year, month - 3) if month > 2 else (year - 1, month + 9)
    leap_days = (year >> 2) - year // 100 + year // 400
    return 365 * year + leap_days + (153 * month + 2) // 5 + day - 1 - _MARCH_OFFSET


@inline
def packed(year: int, month: int, day: int) -> int:
    """One word, in the order of the dates."""
    return year << 9 | month << 5 | day


@pure
def packed_date(ordinal: int) -> int:
    quarters = 4 * (ordinal + _MARCH_OFFSET) + 3
    century, quarters = quarters // _ERA, quarters % _ERA | 3
    year, day = 100 * century + quarters // 1461, quarters % 1461 >> 2
    month = (5 * day + 2) // 153
    day -= (153 * month + 2) // 5 - 1
    return packed(year, month + 3, day) if month < 10 else packed(year + 1, month - 9, day)


@pure
def first_iso_monday(year: int) -> int:
    fourth = ordinal_of(year, 1, 4)
    return fourth - (fourth + 6) % 7
