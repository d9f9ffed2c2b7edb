"""Pays off loans month by month, in exact cents with `decimal`."""

import sys
import time
from decimal import ROUND_HALF_UP, Decimal

SIZE = 3000
CENT = Decimal("0.01")


def interest_on(principal, yearly_rate, months):
    rate = yearly_rate / 1200
    balance, paid = principal, Decimal(0)
    for left in range(months, 0, -1):
        interest = (balance * rate).quantize(CENT, rounding=ROUND_HALF_UP)
        repayment = (balance / left).quantize(CENT)
        if repayment > balance:
            repayment = balance
        balance -= repayment
        paid += interest
    return paid


def run(size):
    loans = (
        interest_on(Decimal(f"{5000 + number * 13}.50"), Decimal(number % 70 + 15) / 10, 120)
        for number in range(size)
    )
    return str(sum(loans))


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
