"""A payroll on dataclasses: construction, comparison, hashing and `replace`."""

import sys
import time
from dataclasses import dataclass, field, replace

SIZE = 120000


@dataclass(frozen=True, order=True)
class Grade:
    band: int
    step: int


@dataclass
class Worker:
    name: str
    grade: Grade
    hourly: float
    shifts: list = field(default_factory=list)

    def pay(self):
        return sum(shift.hours * (1.5 if shift.is_night else 1.0) for shift in self.shifts) * self.hourly


@dataclass(slots=True)
class Shift:
    hours: float
    is_night: bool = False


def run(size):
    totals, repeated, last = {}, 0, Shift(0.0)
    for number in range(size):
        worker = Worker(f"worker {number}", Grade(number % 7, number % 4), 14.5 + number % 9)
        for day in range(5):
            shift = Shift(6.0 + (number * day) % 3, is_night=day == number % 6)
            repeated += shift == last
            worker.shifts.append(last := shift)
        if number % 20 == 0:
            worker = replace(worker, hourly=worker.hourly * 1.25)
        totals[worker.grade] = totals.get(worker.grade, 0.0) + worker.pay()
    return f"{repeated} {sorted(totals.items())[-2:]}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
