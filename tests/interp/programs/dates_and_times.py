"""`datetime` on random values, with a zone of its own, subclasses, text and mistakes."""

import copy
import random
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

dice = random.Random(3)


def attempt(function, *args, **options):
    try:
        return function(*args, **options)
    except (ValueError, TypeError, OverflowError, ZeroDivisionError) as error:
        return error


class Seasonal(tzinfo):
    def utcoffset(self, moment):
        return timedelta(hours=1) + self.dst(moment)

    def dst(self, moment):
        return timedelta(hours=moment is not None and 3 < moment.month < 10)

    def tzname(self, moment):
        return "5%"

    def __repr__(self):
        return "Seasonal()"


class Stamp(datetime):
    pass


ZONES = [None, UTC, timezone(timedelta(minutes=-90, seconds=1), "odd"), Seasonal()]
for _ in range(40):
    size = dice.choice([1, 1e3, 1e6])
    span = timedelta(dice.uniform(-size, size), hours=dice.randrange(99), milliseconds=0.0005)
    step = timedelta(seconds=dice.randrange(1, 10**6))
    print(repr(span), span, -span, abs(span) * 3, span / 7, span * 0.3, span // 4, hash(span))
    print(span / step, divmod(span, step), span.total_seconds(), span < step, bool(span - span))
    day = date.fromordinal(dice.randrange(400, 3652000))
    print(repr(day), day.isocalendar(), day.ctime(), attempt(lambda: day + span), day - date.min)  # noqa: B023
    clock = time(
        dice.randrange(24), 5, dice.choice([0, 9]), dice.choice([0, 1200]), dice.choice(ZONES)
    )
    moment = dice.choice([datetime, Stamp]).combine(day, clock).replace(fold=dice.randrange(2))
    print(repr(moment), repr(clock), moment.isoformat("_", "milliseconds"), moment + step)
    print(f"{moment:%a %d %B %Y %I%p %j %f %z %Z %U %%}", f"{clock:%H.%M%z}", moment.utctimetuple())
    print(datetime.fromisoformat(str(moment)) == moment, copy.deepcopy(moment).__reduce_ex__(4))
    other = moment.replace(tzinfo=dice.choice(ZONES))
    print(moment == other, attempt(lambda: moment < other), attempt(lambda: moment - other))  # noqa: B023
    if moment.tzinfo:
        there = moment.astimezone(dice.choice(ZONES[1:]))
        print(
            repr(there), hash(there) == hash(moment), datetime.fromtimestamp(there.timestamp(), UTC)
        )

for (
    text
) in "2020-W53-7 2021W011 20200229T1030 2021-02-29 2020-01-01😀01:02:03,5-01 2020-1-1".split():
    print(attempt(datetime.fromisoformat, text), attempt(date.fromisoformat, text))
for text in "T01 0102Z 01:02:03.1234567+00:00 24:00 01:2 01:02+24:00 01: 010203.".split():
    print(attempt(time.fromisoformat, text))
for kind, *args in [
    (date, 0, 1, 1),
    (date, 2020, 1),
    (datetime, 1, 1, 1, 0, 0, 0, 0, 5),
    (time, 1, 60),
    (timedelta, 10**9),
    (timedelta, "1"),
    (timezone, timedelta(1)),
    (date.min.__lt__, 1),
    (datetime.min.__lt__, date.min),
]:
    print(repr(attempt(kind, *args)))
print(
    date.min == datetime.min,
    date.min in {datetime.min},
    datetime.fromtimestamp(86400.5).timestamp(),
)
print(datetime.strptime("3 Jan 2001", "%d %b %Y"), datetime.now(UTC).year > 2000, timezone.max)
