"""Floats and complex numbers: text, rounding, division and powers."""

INF = float("inf")
VALUES = [0.0, -0.0, 0.1, 0.5, 2.5, -1.005, 1 / 3, 1e15, 1e16, 1e23, 2e23, 1e-5, 123456.789, 5e-324]
VALUES += [
    2.0**63,
    -(2.0**63),
    2.2250738585072014e-308,
    1.7976931348623157e308,
    INF,
    -INF,
    INF - INF,
]


def attempt(action, *args):
    try:
        return action(*args)
    except (ArithmeticError, TypeError, ValueError) as error:
        return f"{type(error).__name__}: {error}"


for x in VALUES:
    print(x, x.hex(), float.fromhex(x.hex()), float(repr(x)), x.is_integer(), x == x and hash(x))
    print(f"{x:.2f} {x:.0f} {x:12.3e} {x:g} {x:#.3G} {x:.4} {x:+012,.1f} {x:.1%} {x:z.1f} {x:.25f}")
    print(attempt(int, x), attempt(round, x), round(x, 2), attempt(round, x, -308))
    print(attempt(x.as_integer_ratio), x < 2**63, x == 2**63, x > 10**400, x >= -(2**63))
    for y in (0.0, 1.0, -3.0, 0.25, INF):
        print(attempt(divmod, x, y), attempt(lambda a, b: a % b, x, y), end=" ")
    print([attempt(pow, x, y) for y in (0.0, 1, 2, -INF, INF)])

digest, x = 0, 1e-300
for step in range(600):
    x *= 9.87
    for text in (
        repr(x),
        f"{x:.{step % 20}e}",
        f"{step / 7:.{step % 22}f}",
        repr(round(step / 7, 3)),
    ):
        digest = (digest * 131 + sum(text.encode()) + len(text)) % 1000000007
    assert float(repr(x)) == x
print(digest, x)

for text in (" 1_0.5\n", "1e400", "-iNfInItY", ".5", "5.", "1e", "1__0", "", "0.1e-999999999999"):
    print(attempt(float, text), attempt(complex, text + "j"), attempt(float.fromhex, text))
print(attempt(float, []), attempt(float, 10**400), 2**70 + 0.5, 10**400 / 10**399, 7 / 10**320)

NUMBERS = [0j, 1 + 2j, -1.5j, complex(-0.0, 3), complex("(1e16-2.5j)")]
for z in NUMBERS:
    print(
        z, -z, abs(z), hash(z), z.conjugate(), z.real, z.imag, bool(z), f"{z:.2f} {z:>16}", z == 0
    )
    print([(z + w, z * w, attempt(lambda a, b: a / b, z, w)) for w in (0, 2.5, 3 - 4j)])
    print(z**2, attempt(pow, z, -1), attempt(lambda a: a < 1, z), complex(z, z))
print(f"{(-8) ** (1 / 3):.6f} {1j**1j:.6f}", attempt(complex, "1", 2), attempt(complex, None))
