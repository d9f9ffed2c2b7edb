"""The math module, to a few digits less than the last, and the clocks."""

import math
import time

FUNCTIONS = """acos acosh asin asinh atan atanh cbrt ceil cos cosh degrees erf erfc exp exp2 expm1 fabs
    floor frexp gamma isfinite isinf isnan lgamma log log10 log1p log2 modf radians sin sinh sqrt tan
    tanh trunc ulp""".split()
PAIRS = "atan2 copysign fmod hypot isclose log nextafter pow remainder".split()
VALUES = [0.0, -0.0, 1e-9, 0.3, -0.75, 1, 2.5, -3.5, 8, 30.25, 800.0, math.inf, -math.inf, math.nan]


def attempt(name, *args):
    try:
        result = getattr(math, name)(*args)
    except (ArithmeticError, TypeError, ValueError) as error:
        return f"{type(error).__name__}: {error}"
    return f"{result:.11g}" if type(result) is float else result


for name in FUNCTIONS:
    print(name, [attempt(name, x) for x in VALUES + [10**400, "1"]])
for name in PAIRS:
    print(name, [attempt(name, x, y) for x in VALUES[1::2] for y in VALUES[::2] + [math.nan]])
for n in (0, 1, 20, 21, 2**63 - 1, 10**40, -1, 2.0):
    print(attempt("isqrt", n), attempt("gcd", n, 360), attempt("lcm", n, 6), attempt("comb", n, 3))
print([attempt("factorial", n) for n in (0, 20, 21, 40, -1)], math.perm(30, 20), math.gcd())
print(
    math.fsum([0.1] * 10), math.fsum([1e100, 1.0, -1e100]), attempt("fsum", [math.inf, -math.inf])
)
print(
    math.prod(range(1, 25)),
    math.prod([], start=2.5),
    math.dist((0, 0, 0), (1, 2, 2)),
    math.hypot(3, 4),
)
print(
    math.ldexp(1.5, -1074),
    attempt("ldexp", 1.0, 1024),
    math.log2(2**80),
    math.log10(1000),
    math.gamma(21),
)
print(math.pi, math.e, math.tau, math.isclose(1, 1.01, rel_tol=0.1))

started, wall = time.perf_counter(), time.time()
time.sleep(0.02)
print(time.perf_counter() - started >= 0.015, wall > 1e9, abs(time.time_ns() / 1e9 - wall) < 600)
print(type(time.monotonic_ns()), type(time.process_time()))
for clock in (time.process_time_ns, time.thread_time_ns):
    readings = [clock()]
    while readings[-1] < readings[0] + 12_000_000:
        readings.append(clock())
    print(readings == sorted(readings))
# Waiting is not work.
started, spent = time.perf_counter(), time.clock_gettime(time.CLOCK_THREAD_CPUTIME_ID)
time.sleep(0.1)
print(time.thread_time() - spent < (time.perf_counter() - started) / 2, time.process_time() > 0)
try:
    time.sleep(-1)
except ValueError as error:
    print(error)
