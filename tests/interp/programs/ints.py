"""Ints on both sides of every boundary between their representations."""

MASK = 2**64 - 1
EDGES = [0, 1, -1, 7, -7, 2**32, 2**53 + 1, 2**63 - 1, 2**63, -(2**63), -(2**63) - 1, MASK]
EDGES += [2**64, 2**127 + 12345, 2**128 - 1, 2**128, -(3**100)]


def attempt(action, *args):
    try:
        return action(*args)
    except (ArithmeticError, TypeError, ValueError) as error:
        return f"{type(error).__name__}: {error}"


def arithmetic(a, b):
    return a + b, a - b, a * b, a & b, a | b, a ^ b, a < b, a == b, a >= b


def division(a, b):
    return a // b, a % b, divmod(a, b), a / b


for a in EDGES:
    for b in EDGES:
        print(arithmetic(a, b), attempt(division, a, b))
    print([(a << n, a >> n) for n in (0, 1, 31, 63, 64, 65, 127, 128, 200)])
    print(-a, ~a, abs(a), hash(a), a.bit_length(), a.bit_count(), float(a), a**3, round(a, -2))
    print(bin(a), oct(a), hex(a), f"{a:,} {a:#_x} {a:+025d} {a:.3e}", int(str(a)), int(hex(a), 0))
    print(
        attempt(a.to_bytes, 8, "little"), a.to_bytes(21, signed=True).hex(), attempt(pow, 3, a, 97)
    )
    print(int.from_bytes(a.to_bytes(21, "little", signed=True), "little", signed=True))


def mix(value):
    value = (value ^ value >> 33) * 0xFF51AFD7ED558CCD & MASK
    return (value << 31 | value >> 33) & MASK


state, digest = 1, 0
for step in range(300):
    state = mix(state + step)
    product = state * mix(state)
    divisor = (state >> step % 64) + 1
    digest = (digest * 31 + product % divisor + product // divisor + state % 1000003) % 2**64
print(
    state,
    digest,
    pow(state, digest, 2**61 - 1),
    pow(12345, 67890, 2**63 - 25),
    pow(3, -1, 2**70 + 1),
)

for text in ("12", "-0", " +1_000\n", "1__0", "", "-", "0x1f", "\u0663\u0664", "9" * 19, "1.5"):
    print(attempt(int, text), attempt(int, text, 0), attempt(int, text.encode(), 16))
print(attempt(int, "1" * 4301), attempt(str, 10**4300), len(str(10**4299)))
print(attempt(int, None), attempt(int, 1, 10), attempt(int, "1", 1), attempt(lambda: 1 << -1))
print(
    2**-1,
    attempt(pow, 0, -1),
    attempt(pow, 2, 2, 0),
    attempt(pow, 2, -1, 4),
    attempt(pow, 2, 2.0, 3),
)
print(
    True + True, True & False, True | 2, -True, int(True), True.real, f"{True} {True:d}", bool([])
)


class Count(int):
    def __str__(self):
        return "count"


class Three:
    def __index__(self):
        return 3


print(
    Count(2) + Count(2**70), Count(2) < Count(2**70), type(+Count(2)), repr(Count(5)), f"{Count(5)}"
)
print("%s %d" % (Count(5), Count(5)), "%s" % Count(5), Count.from_bytes(b"\x01\x02") + 0)
print(
    int(Three()),
    float(Three()),
    hex(Three()),
    "ab" * Three(),
    "abcd"[Three()],
    round(1.23456, Three()),
)
print(
    [
        round(value, digits)
        for value in (25, 35, -25, -26, 2**62 - 1, -(2**62) + 1, 5 * 10**17)
        for digits in (-1, -18, -19)
    ]
)
