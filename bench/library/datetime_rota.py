"""Lays out shifts with `datetime`: arithmetic, comparison, and ISO text both ways."""

import sys
import time
from datetime import date, datetime, timedelta

SIZE = 200000


def run(size):
    start, holiday = datetime(2020, 1, 6, 6, 30), date(2020, 12, 25)
    by_month, weekend, late = {}, timedelta(), 0
    for number in range(size):
        end = start + timedelta(hours=7, minutes=number % 50)
        if start.weekday() >= 5 or start.date() == holiday:
            weekend += end - start
        if number % 5 == 0:
            late += datetime.fromisoformat(end.isoformat()) > start.replace(hour=18)
        month = start.year, start.month
        by_month[month] = by_month.get(month, 0.0) + (end - start).total_seconds()
        start = end
    return f"{start} {weekend} {late} {max(by_month.values())}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
