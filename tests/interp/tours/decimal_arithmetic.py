"""Seeded operations on decimals, with their flags, under every rounding and several precisions."""

import contextvars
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
    lambda a, b: a * b / b,
    lambda a, b: (-Decimal(a), +Decimal(a), abs(Decimal(b)), a != b),
    lambda a, b: Decimal(a).quantize(b, chance.choice(ROUNDINGS)),
    lambda a, b: round(Decimal(a), chance.randrange(-3, 12)),
    lambda a, b: (hash(a), int(a), float(a), bool(a)) if Decimal(a).is_finite() else None,
    lambda a, b: decimal.Context(prec=12, Emin=-20, Emax=40, traps=[]).divide(a, b),
    lambda a, b: type(Money(a) - b).__name__,
]
chance = random.Random(5)


class Money(Decimal):
    pass


def operand():
    digits = chance.choice(["0", "1", "5", "25", "999", "9" * 28, "1000", "8"])
    if chance.random() < 0.5:
        digits = str(chance.getrandbits(chance.choice([8, 30, 62, 70, 130, 220])))
    elif chance.random() < 0.3:
        # Such limbs make long division correct its guesses.
        limbs = ["000000000", "999999999", "500000000", "000000001", "499999999"]
        digits = "".join(chance.choices(limbs, k=chance.randrange(1, 6)))
    sign, exponent = chance.choice(["", "-"]), chance.choice([0, 0, -1, -2, -3, 2, -25, 70, -500])
    if chance.random() < 0.03:
        return Decimal(chance.choice(["NaN", "-Infinity", "NaN12"]))
    return int(sign + digits) if chance.random() < 0.15 else Decimal(f"{sign}{digits}E{exponent}")


for _ in range(3000):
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

for text in [
    "12.50",
    "-0.00",
    ".5",
    "7.",
    "007",
    "-",
    ".",
    "1.2.3",
    "--1",
    " 1_0 ",
    "٣",
    "+" + "19" * 20,
]:
    try:
        print(repr(number := Decimal(text)), bool(number), hash(number), number.as_tuple())
    except decimal.InvalidOperation:
        print(text, "is not a number")


def third(precision=None):
    if precision is not None:
        decimal.setcontext(decimal.Context(prec=precision))
    return Decimal(1) / 3


print(third(), contextvars.Context().run(third, 4), third(), third(6))
decimal.getcontext().prec = 3
print(third(), contextvars.Context().run(third), third())
decimal.getcontext().clear_flags()
print(decimal.getcontext().flags[decimal.Inexact] == 1, third())
print(decimal.getcontext().flags[decimal.Inexact])
