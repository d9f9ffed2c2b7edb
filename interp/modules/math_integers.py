"""The arithmetic behind the integer functions of `math`. Arguments are exact ints."""

from __future__ import annotations

from interp.objects import bigs, errors, limbs, longs
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.bigs import BigInt
from interp.objects.ints import W_Int, new_int, word_binary
from translator.restricted import host
from translator.restricted.hints import pure
from translator.restricted.words import WORD_MAX, truncated_div, truncated_rem


def _apply(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    if isinstance(w_a, W_Int) and isinstance(w_b, W_Int):
        return word_binary(op, w_a.value, w_b.value)
    return longs.binary(op, w_a, w_b)


@pure
def gcd(w_a: W_Root, w_b: W_Root) -> W_Root:
    w_a, w_b = w_a.unary(ops.ABS), w_b.unary(ops.ABS)
    while longs.sign_of(w_b) != 0:
        if isinstance(w_a, W_Int) and isinstance(w_b, W_Int):
            a, b = w_a.value, w_b.value
            while b != 0:
                a, b = b, truncated_rem(a, b)
            return new_int(a)
        w_a, w_b = w_b, longs.binary(ops.MOD, w_a, w_b)
        if isinstance(w_b, longs.W_Long):
            first, second = _shortened(longs.to_big(w_a), longs.to_big(w_b))
            w_a, w_b = longs.from_big(first), longs.from_big(second)
    return w_a


def _shortened(a: BigInt, b: BigInt) -> tuple[BigInt, BigInt]:
    """Lehmer's method: take the steps of Euclid's that the leading bits settle, many in one pass,
    for as long as there are any. `a` is the greater."""
    size = a.size
    first, second = bigs.twos_complement(a, size), bigs.twos_complement(b, size)
    while size > 1:
        position = (size - 2) * limbs.BITS + limbs.length_of(first[size - 1])
        x, y = limbs.word_at(first, size, position), limbs.word_at(second, size, position)
        p, q, r, s = 1, 0, 0, 1
        while y + r > 0 and y + s > 0:
            quotient = truncated_div(x + p, y + r)
            if quotient != truncated_div(x + q, y + s):
                break
            x, y = y, x - quotient * y
            p, q, r, s = r, s, p - quotient * r, q - quotient * s
        if q == 0:
            break
        limbs.combine(first, second, size, p, q, r, s)
        while first[size - 1] == 0:
            size -= 1
    return BigInt(first, size, 1), BigInt(second, size, 1)


@pure
def lcm(w_a: W_Root, w_b: W_Root) -> W_Root:
    if longs.sign_of(w_a) == 0 or longs.sign_of(w_b) == 0:
        return new_int(0)
    return _apply(ops.MUL, _apply(ops.FLOORDIV, w_a, gcd(w_a, w_b)), w_b).unary(ops.ABS)


@pure
def isqrt(w_n: W_Root) -> W_Root:
    if longs.sign_of(w_n) < 0:
        raise errors.value_error("isqrt() argument must be nonnegative")
    if isinstance(w_n, W_Int):
        return new_int(_word_root(w_n.value))
    return longs.from_big(_big_root(longs.to_big(w_n)))


def _word_root(n: int) -> int:
    # Rounding to a float can put the root one too high, and never too low.
    root = int(host.float_sqrt(float(n)))
    return root - 1 if root != 0 and root > truncated_div(n, root) else root


def _big_root(n: BigInt) -> BigInt:
    """Find the upper half of the bits first; one step of Newton's method then nearly finishes."""
    bits = bigs.bit_length(n)
    if bits < 64:
        return bigs.from_word(_word_root(bigs.to_word(n)))
    shift = bits // 4 - 1
    root = bigs.shift_left(_big_root(bigs.shift_right(n, 2 * shift)), shift)
    root = bigs.shift_right(bigs.add(root, bigs.floor_divide(n, root)), 1)
    while bigs.compare(bigs.multiply(root, root), n) > 0:
        root = bigs.subtract(root, bigs.ONE)
    return root


def _falling(w_n: W_Root, count: int) -> W_Root:
    """The product of `count` integers down from `n`, by halves so that the factors stay level."""
    if count <= 1:
        return w_n if count == 1 else new_int(1)
    if isinstance(w_n, W_Int) and count * limbs.length_of(w_n.value) < 64:
        product = 1
        for step in range(count):
            product *= w_n.value - step
        return new_int(product)
    half = count >> 1
    w_lower = _falling(_apply(ops.SUB, w_n, new_int(half)), count - half)
    return _apply(ops.MUL, _falling(w_n, half), w_lower)


def _count(w_count: W_Root, subject: str) -> int:
    if not isinstance(w_count, W_Int):
        raise errors.overflow_error(f"{subject} not exceed {WORD_MAX}")
    if w_count.value > bigs.MAX_BITS:
        raise errors.memory_error()
    return w_count.value


@pure
def factorial(w_n: W_Root) -> W_Root:
    if longs.sign_of(w_n) < 0:
        raise errors.value_error("factorial() not defined for negative values")
    return _falling(w_n, _count(w_n, "factorial() argument should"))


def _can_choose(w_n: W_Root, w_k: W_Root) -> bool:
    if longs.sign_of(w_n) < 0:
        raise errors.value_error("n must be a non-negative integer")
    if longs.sign_of(w_k) < 0:
        raise errors.value_error("k must be a non-negative integer")
    return longs.order(w_k, w_n) <= 0


@pure
def perm(w_n: W_Root, w_k: W_Root) -> W_Root:
    return _falling(w_n, _count(w_k, "k must")) if _can_choose(w_n, w_k) else new_int(0)


@pure
def comb(w_n: W_Root, w_k: W_Root) -> W_Root:
    if not _can_choose(w_n, w_k):
        return new_int(0)
    w_rest = _apply(ops.SUB, w_n, w_k)
    count = _count(w_rest if longs.order(w_rest, w_k) < 0 else w_k, "min(n - k, k) must")
    if isinstance(w_n, W_Int) and (w_n.value <= 60 or count * limbs.length_of(w_n.value) < 64):
        ways = 1
        for taken in range(count):
            ways = truncated_div(ways * (w_n.value - taken), taken + 1)
        return new_int(ways)
    return _apply(ops.FLOORDIV, _falling(w_n, count), _falling(new_int(count), count))
