"""`cmath` on every kind of number. The last digits may differ, and do not show."""

import cmath
from math import inf, nan

PARTS = [0.0, -0.0, 0.3, -1.0, 1.0, 2.5, -709.9, 1e-310, 1e308, inf, -inf, nan]
NAMES = "sqrt exp log log10 cos sin tan cosh sinh tanh acos asin atan acosh asinh atanh phase"


def shown(function, *args):
    try:
        return format(function(*args), ".9g")
    except (ValueError, OverflowError, TypeError) as error:
        return str(error)


for name in NAMES.split():
    for x in PARTS:
        print(name, x, *[shown(getattr(cmath, name), complex(x, y)) for y in PARTS])
for x in PARTS:
    print(*[shown(cmath.rect, x, y) for y in PARTS])
    print(*[shown(lambda y: complex(*cmath.polar(complex(x, y))), y) for y in PARTS])  # noqa: B023
    print(*[(cmath.isinf(z), cmath.isnan(z), cmath.isfinite(z)) for z in (x, complex(inf, x))])


class Convertible:
    def __complex__(self):
        return -4 + 0j


print(cmath.sqrt(Convertible()), shown(cmath.sqrt, "4"), shown(cmath.log, 8, 2j))
print(shown(cmath.log, 2, 1), cmath.isclose(1j, 1j + 1e-10), cmath.isclose(1, 1.1), cmath.infj)
