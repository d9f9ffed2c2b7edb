"""Words, floats and bools, at their boundaries."""

from support.output import say, say_float

from translator.restricted import host, words
from translator.restricted.arrays import Array, array_of

SAMPLES = array_of(int, [0, 1, -1, 7, -7, 8, -8, 1000003, -(1 << 31), 1 << 31])
SCALE = 2.5
LIMITS = (3, 1 << 40)


def divisions(a: int) -> None:
    for b in SAMPLES:
        if b != 0:
            say(
                f"{a} {b}: {a // b} {a % b} {words.truncated_div(a, b)} {words.truncated_rem(a, b)}"
            )
    say(f"{a // 8} {a % 8} {a // 10} {a % 10} {a // -3} {a % -3} {a // 1} {a % 1}")


def bits(a: int, b: int) -> None:
    say(f"{a & b} {a | b} {a ^ b} {~a} {-a} {+a} {a >> 2} {a << 3}")
    say(f"{abs(a)} {min(a, b)} {max(a, b, 3)}")
    say(f"{a < b} {a <= b} {a == b} {a != b} {a > b} {a >= b} {words.unsigned_lt(a, b)}")


def wrapping(large: int) -> None:
    say(f"{words.wrap_add(large, 1)} {words.wrap_sub(-large, 2)} {words.wrap_mul(large, 3)}")
    say(f"{words.wrap_shl(large, 63)} {words.unsigned_shr(-large, 1)} {words.WORD_MIN}")
    say(f"{host.multiply_high(large, -large)} {host.leading_zeros(large >> 9)}")


def floats(x: float, n: int) -> None:
    say_float("sum", x + n - SCALE * x)
    say_float("quotient", n / 4 + x / 3)
    say_float("negative", -x)
    say_float("extremes", min(x, 1.0) + max(abs(x), float(n)))
    nan = host.float_from_bits(0x7FF8000000000000)
    say(f"{int(x)} {x < n} {bool(x)} {nan == nan} {nan != nan} {nan < x} {not nan >= x}")
    total: float = 0
    for _ in range(3):
        total += x
    say_float("total", total)


def bools(p: bool, q: bool) -> None:
    say(f"{p & q} {p | q} {p ^ q} {p == q} {p != q} {not p} {p and q} {p or q} {p + q} {int(p)}")


def main(argv: Array[str]) -> int:
    for a in SAMPLES:
        divisions(a)
        bits(a, 5 - a)
    wrapping(words.WORD_MAX)
    floats(-2.75, 3)
    floats(0.0, -1)
    for mask in range(4):
        bools(mask & 1 != 0, mask > 1)
    say(str(LIMITS[1] + len(LIMITS)))
    return 0
