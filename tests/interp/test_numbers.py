import itertools
import math
import random
import struct
from decimal import Decimal, localcontext

import pytest

from interp.modules.registry import MODULES
from interp.objects.real_functions import Precise, precise_log
from interp.objects.strings import intern
from tests.interp.oracle import Oracle, wrap

EDGES = [0, 1, 2, 3, 10, 2**31, 2**32 - 1, 2**53 + 1, 2**63, 2**64, 2**127, 2**128, 10**400]
INTS = sorted({sign * (edge + step) for edge in EDGES for step in (-1, 0) for sign in (1, -1)})
FLOATS = [0.0, 5e-324, 2.2250738585072014e-308, 1e-5, 0.1, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 1e15]
FLOATS += [1e16, 1e23, 2.0**53, 2.0**63, 1.7976931348623157e308, math.inf]
FLOATS += [-value for value in FLOATS] + [math.nan]
ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod", "divmod"]


@pytest.fixture
def oracle():
    return Oracle()


@pytest.fixture
def rng():
    return random.Random(11)


def some_int(rng):
    bits = rng.choice([8, 32, 33, 62, 63, 64, 64, 65, 96, 127, 128, 129, 300])
    value = rng.getrandbits(bits) | rng.choice([0, 0, 2**32 - 1, (2**32 - 1) << 32])
    return -value if rng.random() < 0.2 else value


def some_float(rng):
    kind = rng.randrange(3)
    if kind == 0:
        return struct.unpack("d", rng.randbytes(8))[0]
    if kind == 1:
        return rng.randint(-(10**6), 10**6) / rng.choice([8, 10, 1000, 1024])
    return rng.uniform(-1, 1) * 10 ** rng.randint(-25, 25)


def test_int_arithmetic(oracle, rng):
    pairs = list(itertools.product(INTS[::2] + [True], INTS[1::2] + [0, -1]))
    for a, b in pairs + [(some_int(rng), some_int(rng)) for _ in range(1500)]:
        for name in [*ARITHMETIC, "and", "or", "xor"]:
            oracle.binary(name, a, b)
        oracle.compare(a, b)
        oracle.binary("lshift", a, b % 140 - 2)
        oracle.binary("rshift", a, b % 140 - 2)
        oracle.binary("pow", a, b % 8 - 2)
        oracle.builtin("pow", a, b % 1000 - 100, b)
        oracle.method("__rsub__", a, b)
    for a, b in [(7, 10**320), (3, 2**1075), (1, 2**1075), (2**1024 - 1, 1), (0, -(2**70))]:
        oracle.binary("truediv", a, b)
    for a, b in itertools.product([-1, 0, 1], [2**70, 2**70 + 1]):
        oracle.binary("pow", a, b)
    assert not oracle.report()


def long_int(rng, most_limbs):
    """Limbs that are full, empty or nearly so provoke the rare corrections of long division."""
    limbs = [0, 1, 2**59 - 1, 2**59, 2**60 - 2, 2**60 - 1]
    share, value = rng.choice([0, 0.5, 1]), 0
    for _ in range(rng.randint(1, most_limbs)):
        value = value << 60 | (rng.choice(limbs) if rng.random() < share else rng.getrandbits(60))
    return rng.choice([1, 1, -1]) * value


def test_arithmetic_on_many_limbs(oracle, rng):
    for most_limbs in [3] * 300 + [9] * 500 + [130] * 12:
        a, b, factor = long_int(rng, most_limbs), long_int(rng, most_limbs), long_int(rng, 2)
        for name in [*ARITHMETIC, "and", "or", "xor"]:
            oracle.binary(name, a, b)
        for name in ("floordiv", "divmod", "truediv"):
            oracle.binary(name, b * factor + rng.randint(-1, 1), b)
        for name in ("lshift", "rshift"):
            oracle.binary(name, a, rng.choice([59, 60, 120, rng.randrange(600)]))
        for name in ("__hash__", "__repr__", "__neg__", "bit_count"):
            oracle.method(name, a)
        oracle.math("gcd", a * factor, b * factor)
        oracle.builtin("oct", a)
        oracle.builtin("int", str(a), rng.choice([10, 11, 16, 32, 36]))
        oracle.method("to_bytes", a, a.bit_length() // 8 + 1, "little", signed=True)
    for _ in range(40):
        oracle.builtin("pow", long_int(rng, 3), long_int(rng, 2), long_int(rng, 2))
    assert not oracle.report()


def test_int_methods(oracle, rng):
    for value in INTS + [True] + [some_int(rng) for _ in range(200)]:
        for name in "__hash__ __neg__ __abs__ __invert__ bit_length bit_count __repr__".split():
            oracle.method(name, value)
        for name in ("bin", "oct", "hex", "float", "str", "chr", "int", "round"):
            oracle.builtin(name, value)
        oracle.builtin("round", value, -rng.randrange(22))
        for length, signed in itertools.product([0, 1, 8, 9, 17], [False, True]):
            order = rng.choice(["big", "little"])
            oracle.method("to_bytes", value, length, order, signed=signed)
            oracle.class_method(int, "from_bytes", rng.randbytes(length), order, signed=signed)
        for base, text in [(10, str(value)), (0, hex(value)), (2, bin(value)), (36, str(value))]:
            oracle.builtin("int", text, base)
    assert not oracle.report()


def test_the_limit_on_digits(oracle):
    for digits in (4300, 4301):
        oracle.builtin("int", "9" * digits)
    for value in (10**4300 - 1, 10**4300):
        oracle.check("repr", lambda n=value: wrap(wrap(n).to_repr()), value.__repr__)
    assert not oracle.report()


def test_parsing(oracle, rng):
    pieces = ["0", "0", "1", "9", "12", "_", ".", "-", "+", "e", "E", " ", "x", "b", "f", "j"]
    pieces += ["inf", "nan", "inity", "\u0663", "\xa0", "p", "(", ")", "\x1c", "400"]
    for _ in range(5000):
        text = "".join(rng.choices(pieces, k=rng.randrange(6)))
        for name in ("int", "float", "complex"):
            oracle.builtin(name, text)
        oracle.builtin("int", text, rng.choice([0, 2, 16]))
        oracle.builtin("float", text.encode())
        oracle.class_method(float, "fromhex", text)
    for name, value in itertools.product(["int", "float", "complex"], [None, [], 1j, 2.5, True]):
        oracle.builtin(name, value)
    assert not oracle.report()


def test_float_text(oracle, rng):
    powers = [2.0**power for power in range(-1074, 1024, 3)] + [n * 5e-324 for n in range(30)]
    for value in FLOATS + powers + [some_float(rng) for _ in range(3000)]:
        oracle.builtin("repr", value)
        oracle.builtin("float", repr(value))
        oracle.builtin("format", value, f".{rng.randrange(22)}{rng.choice('efg')}")
        oracle.builtin("round", value, rng.randint(-5, 20))
        oracle.builtin("round", value)
        oracle.method("hex", value)
        oracle.method("as_integer_ratio", value)
        oracle.class_method(float, "fromhex", value.hex())
        if value == value:
            oracle.method("__hash__", value)
    assert not oracle.report()


def test_float_arithmetic(oracle, rng):
    pairs = list(itertools.product(FLOATS, FLOATS + INTS[::4]))
    for a, b in pairs + [(some_float(rng), float(rng.randint(-9, 9))) for _ in range(300)]:
        for name in [*ARITHMETIC, "pow"]:
            oracle.binary(name, a, b)
        oracle.compare(b, a)
    assert not oracle.report()


def test_complex(oracle):
    parts = [0.0, -0.0, 1.0, -2.5, 3.0]
    values = [complex(real, imag) for real, imag in itertools.product(parts, parts)]
    for a, b in itertools.product(values, values[::2] + [2, 0.5, 2**70, True]):
        for name in ["add", "sub", "mul", "truediv", "mod", "pow"]:
            oracle.binary(name, a, b)
            oracle.binary(name, b, a)
        oracle.compare(a, b)
        oracle.builtin("complex", a, b)
    for value in values + [complex(math.inf, 1e16), complex(1.7e308, 1.7e308)]:
        for name in ("__repr__", "__hash__", "__abs__", "__neg__", "conjugate"):
            oracle.method(name, value)
    assert not oracle.report()


def test_format_specifications(oracle, rng):
    options = [["", "", "<", "*^", "0=", "=", "\U0001d11e>"], ["", "", "+", "-", " "]]
    options += [["", "", "", "z"], ["", "", "#"], ["", "", "0"], ["", "1", "8", "13"]]
    options += [["", "", "", ",", "_", ",_"], ["", "", "", ".0", ".3", "."]]
    options += [["", "", "", *"bcdeEfFgGnosxX%", "dd"]]
    values = [0, -5, 65, 1234567, -(2**70), 0.0, -0.0004, 100.0, 1234567.891, 1e16, -math.inf]
    values += [math.nan, "text", "\U0001d11e", 1234.5 - 2j, 3j]
    for _ in range(8000):
        oracle.builtin("format", rng.choice(values), "".join(map(rng.choice, options)))
    assert not oracle.report()


def test_math_has_every_function():
    Oracle()
    public = [name for name in dir(math) if not name.startswith("_")]
    assert [name for name in public if MODULES["math"].members.get(intern(name)) is None] == []


def test_real_functions(oracle, rng):
    exact = "acos asin atan cbrt ceil cos cosh degrees exp fabs floor frexp isfinite isinf isnan "
    exact += "log log10 modf radians sin sinh sqrt tan tanh trunc ulp"
    close = {"acosh": 2, "asinh": 2, "atanh": 2, "exp2": 1, "expm1": 1, "log1p": 1, "log2": 1}
    close |= {"erf": 2, "erfc": 4, "gamma": 12}
    values = FLOATS + [rng.uniform(-1, 1) * rng.choice([0.1, 1, 6, 30, 180]) for _ in range(300)]
    for value in values + [7, 10**400, 2**70, "1"]:
        for name in exact.split():
            oracle.math(name, value)
        for name, ulps in close.items():
            oracle.math(name, value, ulps=ulps)
        # CPython's lgamma loses many digits near its zeros.
        if not (type(value) is float and -6 < value < 4 and value % 1):
            oracle.math("lgamma", value, ulps=12)
    for a, b in itertools.product(FLOATS, FLOATS):
        for name in "atan2 copysign fmod hypot isclose nextafter pow remainder log".split():
            oracle.math(name, a, b)
    for value, exponent in itertools.product(FLOATS, [-(2**70), -1075, -1023, 5, 1024, 2090]):
        oracle.math("ldexp", value, exponent)
    for _ in range(300):
        oracle.math("fsum", [rng.choice(FLOATS[:16] + FLOATS[18:34]) for _ in range(6)])
        oracle.math("fsum", rng.choices(FLOATS, k=3))
        oracle.math("hypot", *[rng.random() for _ in range(rng.randrange(5))])
        oracle.math("dist", (rng.random(), 2), [3, rng.random()])
    assert not oracle.report()


def test_integer_functions(oracle, rng):
    squares = [root * root + step for root in (94906267, 3037000499, 10**30) for step in (-1, 0)]
    for value in INTS + squares + [1.5] + [some_int(rng) for _ in range(200)]:
        oracle.math("isqrt", value)
        oracle.math("gcd", value, some_int(rng))
        oracle.math("lcm", value, 12, some_int(rng))
        oracle.math("comb", value, rng.randint(-1, 5))
        oracle.math("perm", value, rng.randint(-1, 5))
    for value in [*range(-1, 40), 2**70]:
        oracle.math("factorial", value)
        oracle.math("comb", 30, value)
        oracle.math("prod", [value, 2.5, 3])
    assert not oracle.report()


def test_logarithms_have_the_digits_that_they_promise(rng):
    edges = [5e-324, 1.7e308, math.sqrt(0.5), math.nextafter(math.sqrt(0.5), 0), 1 + 2**-52]
    with localcontext(prec=50):
        for x in edges + [rng.uniform(0.5, 2) for _ in range(400)]:
            log, exact = precise_log(Precise(x, 0.0)), Decimal(x).ln()
            error = abs(Decimal(log.high) + Decimal(log.low) - exact)
            assert error < min(1e-20, 1e-18 * abs(float(exact))), x
