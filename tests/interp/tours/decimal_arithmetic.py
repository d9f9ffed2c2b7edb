"""Seeded operations on decimals, with their flags, under every rounding and several precisions."""

import decimal
import operator
import random
from decimal import Decimal

ROUNDINGS = [getattr(decimal, name) for name in sorted(dir(decimal)) if name.startswith("ROUND_")]
OPERATIONS = [operator.add, operator.sub, operator.mul, operator.truediv, operator.lt, operator.eq]
OPERATIONS += [
    operator.ge,
    lambda a, b: Decimal(a).quantize(b),
    lambda a, b: Decimal(a) * 2 - a - a,
]
chance = random.Random(5)


def operand():
    digits = chance.choice(["0", "1", "5", "25", "999", "9" * 28, "1000", "8"])
    if chance.random() < 0.5:
        digits = str(chance.getrandbits(chance.choice([8, 30, 62, 70, 130, 220])))
    sign, exponent = chance.choice(["", "-"]), chance.choice([0, 0, -1, -2, -3, 2, -25, 70, -500])
    if chance.random() < 0.03:
        return Decimal(chance.choice(["NaN", "-Infinity", "NaN12"]))
    return int(sign + digits) if chance.random() < 0.15 else Decimal(f"{sign}{digits}E{exponent}")


for _ in range(1500):
    with decimal.localcontext() as context:
        context.prec = chance.choice([1, 3, 9, 18, 28, 28, 60, 70])
        context.rounding = chance.choice(ROUNDINGS)
        context.traps[decimal.Inexact] = chance.random() < 0.1
        first, second, operation = operand(), operand(), chance.choice(OPERATIONS)
        try:
            result = operation(first, Decimal(second) if isinstance(first, int) else second)
        except decimal.DecimalException:
            print(first, second, "trapped")
        else:
            flags = sorted(kind.__name__ for kind, is_set in context.flags.items() if is_set)
            print(first, second, result, flags)

for text in ["12.50", "-0.00", ".5", "7.", "007", "-", ".", "1.2.3", "--1", " 1_0 ", "٣"]:
    try:
        print(repr(number := Decimal(text)), bool(number), hash(number), number.as_tuple())
    except decimal.InvalidOperation:
        print(text, "is not a number")
