"""Plans meetings with python-dateutil: parsing, recurrence rules and time zones."""

import hashlib
import sys
import time

from dateutil import parser, rrule, tz
from dateutil.relativedelta import FR, relativedelta

SIZE = 2500
FORMS = [
    "2021-{month:02}-{day:02}T09:30:00+01:00",
    "{day} March 2022 at 4:15 pm UTC",
    "Thu, {day} Sep 2019 10:49:41 -0300",
    "{month}/{day}/2023 17:05 Z",
]
ZONE = tz.tzstr("CET-1CEST,M3.5.0,M10.5.0/3")


def run(size):
    lines = []
    for number in range(size):
        start = parser.parse(FORMS[number % 4].format(month=number % 12 + 1, day=number % 28 + 1))
        review = start + relativedelta(months=number % 14, weekday=FR(-1))
        weekly = rrule.rrule(rrule.WEEKLY, start, count=6, byweekday=(rrule.TU, rrule.TH))
        gap = relativedelta(review, start)
        lines.append(f"{weekly[-1].isoformat()} {review.astimezone(ZONE).isoformat()} {gap}")
    return "\n".join([*lines[:4], hashlib.sha256("".join(lines).encode()).hexdigest()])


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
