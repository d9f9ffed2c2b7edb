"""Calls a library on CPython and on one VM, with the same seeded arguments."""

import random
import sys

import compared

import twinpath


def outcome(module, name, arguments, keywords):
    try:
        return repr(getattr(module, name)(*arguments, **keywords))
    except (module.Refused, ArithmeticError) as error:
        return type(error).__name__, str(error), isinstance(error, ValueError)


loaded, chance, count = twinpath.load("compared", backend=sys.argv[1]), random.Random(6), 0
for _ in range(500):
    words = chance.choices(["", "a", "né", "😀x"], k=chance.randrange(5))
    for call in (
        ("power", [chance.randrange(-(2 ** chance.randrange(80)), 9), chance.randrange(5)], {}),
        ("ratio", [chance.uniform(-9, 9), chance.randrange(3)], {}),
        ("tally", [words], {"least": chance.randrange(3)}),
    ):
        assert outcome(loaded, *call) == outcome(compared, *call), call
        count += 1
print(f"agreed on {count} calls")
