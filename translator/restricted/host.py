"""Host primitives: the few things that restricted Python takes from the VM's own library.

A restricted `str` is a sequence of UTF-16 units; untranslated, it is a Python string with no
character above U+FFFF. Its operators and methods translate to the `str_` functions here.
"""

import math
import os
import struct
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NewType, TypeVar

from translator.restricted.arrays import Bytes

F = TypeVar("F", bound=Callable[..., Any])

# Opaque to restricted Python, and never None: only the `big_` functions take one.
BigInt = NewType("BigInt", int)


class Builder(list[str]):
    """A string under construction. Only the `builder_` functions take one."""


@dataclass(frozen=True)
class Primitive:
    body: Callable[..., Any]  # its annotations are the signature
    pure: bool  # the result depends on the arguments alone


PRIMITIVES: dict[str, Primitive] = {}


def primitive(pure: bool = True) -> Callable[[F], F]:
    def declare(body: F) -> F:
        PRIMITIVES[body.__name__] = Primitive(body, pure)
        return body

    return declare


# Strings. Indexes are in range, and comparisons go by unit.
@primitive()
def str_len(text: str) -> int:
    return len(text)


@primitive()
def str_unit(text: str, index: int) -> int:
    return ord(text[index])


@primitive()
def str_from_unit(unit: int) -> str:
    return chr(unit)


@primitive()
def str_concat(a: str, b: str) -> str:
    return a + b


@primitive()
def str_slice(text: str, start: int, stop: int) -> str:
    return text[start:stop]


@primitive()
def str_eq(a: str, b: str) -> bool:
    return a == b


@primitive()
def str_compare(a: str, b: str) -> int:
    """Only the sign of the result is meaningful."""
    return (a > b) - (a < b)


@primitive()
def str_find(text: str, part: str, start: int) -> int:
    return text.find(part, start)


@primitive()
def str_find_unit(text: str, unit: int, start: int) -> int:
    return text.find(chr(unit), start)


@primitive()
def str_from_int(value: int) -> str:
    return str(value)


@primitive(pure=False)
def builder_new() -> Builder:
    return Builder()


@primitive(pure=False)
def builder_add(builder: Builder, text: str) -> None:
    builder.append(text)


@primitive(pure=False)
def builder_add_unit(builder: Builder, unit: int) -> None:
    builder.append(chr(unit))


@primitive(pure=False)
def builder_add_slice(builder: Builder, text: str, start: int, stop: int) -> None:
    builder.append(text[start:stop])


@primitive(pure=False)
def builder_text(builder: Builder) -> str:
    return "".join(builder)


# Words.
@primitive()
def multiply_high(a: int, b: int) -> int:
    """The upper word of the signed 128-bit product."""
    return (a * b) >> 64


@primitive()
def leading_zeros(word: int) -> int:
    return 0 if word < 0 else 64 - word.bit_length()


@primitive(pure=False)
def identity_hash(instance: object) -> int:
    """A non-negative number that is fixed for an object's life, and not unique."""
    return id(instance) >> 4 & 0x7FFFFFFF


# Floats follow IEEE 754, as in C: no primitive raises.
@primitive()
def float_to_bits(value: float) -> int:
    return int(struct.unpack("<q", struct.pack("<d", value))[0])


@primitive()
def float_from_bits(bits: int) -> float:
    return float(struct.unpack("<d", struct.pack("<q", bits))[0])


@primitive()
def float_parse(text: str) -> float:
    """The float nearest to `text`, which is ASCII digits, then "e" and a signed exponent."""
    return float(text)


@primitive()
def float_abs(x: float) -> float:
    return abs(x)


@primitive()
def float_floor(x: float) -> float:
    return math.copysign(math.floor(x), x) if math.isfinite(x) else x


@primitive()
def float_fmod(x: float, y: float) -> float:
    return math.nan if math.isinf(x) or y == 0 else math.fmod(x, y)


@primitive()
def float_sqrt(x: float) -> float:
    return math.nan if x < 0 else math.sqrt(x)


@primitive()
def float_pow(x: float, y: float) -> float:
    """`x` is positive and both are finite."""
    try:
        return math.pow(x, y)
    except OverflowError:
        return math.inf


@primitive()
def float_exp(x: float) -> float:
    try:
        return math.exp(x)
    except OverflowError:
        return math.inf


# The arguments of these are within the function's domain, and its result does not overflow.
@primitive()
def float_log(x: float) -> float:
    return math.log(x)


@primitive()
def float_log10(x: float) -> float:
    return math.log10(x)


@primitive()
def float_sin(x: float) -> float:
    return math.sin(x)


@primitive()
def float_cos(x: float) -> float:
    return math.cos(x)


@primitive()
def float_tan(x: float) -> float:
    return math.tan(x)


@primitive()
def float_asin(x: float) -> float:
    return math.asin(x)


@primitive()
def float_acos(x: float) -> float:
    return math.acos(x)


@primitive()
def float_atan(x: float) -> float:
    return math.atan(x)


@primitive()
def float_atan2(y: float, x: float) -> float:
    return math.atan2(y, x)


@primitive()
def float_sinh(x: float) -> float:
    return math.sinh(x)


@primitive()
def float_cosh(x: float) -> float:
    return math.cosh(x)


@primitive()
def float_tanh(x: float) -> float:
    return math.tanh(x)


@primitive()
def float_cbrt(x: float) -> float:
    return math.cbrt(x)


# Big integers, in two's complement where bits matter.
@primitive()
def big_from_int(word: int) -> BigInt:
    return BigInt(word)


@primitive()
def big_to_int(a: BigInt) -> int:
    """`a` fits a word."""
    return a


@primitive()
def big_sign(a: BigInt) -> int:
    return (a > 0) - (a < 0)


@primitive()
def big_compare(a: BigInt, b: BigInt) -> int:
    """Only the sign of the result is meaningful."""
    return (a > b) - (a < b)


@primitive()
def big_bit_length(a: BigInt) -> int:
    """The length of the shortest two's complement form, less its sign bit."""
    return (~a if a < 0 else a).bit_length()


@primitive()
def big_neg(a: BigInt) -> BigInt:
    return BigInt(-a)


@primitive()
def big_add(a: BigInt, b: BigInt) -> BigInt:
    return BigInt(a + b)


@primitive()
def big_sub(a: BigInt, b: BigInt) -> BigInt:
    return BigInt(a - b)


@primitive()
def big_mul(a: BigInt, b: BigInt) -> BigInt:
    return BigInt(a * b)


@primitive()
def big_div(a: BigInt, b: BigInt) -> BigInt:
    """Rounds towards zero. `b` is not zero."""
    quotient = abs(a) // abs(b)
    return BigInt(quotient if (a < 0) == (b < 0) else -quotient)


@primitive()
def big_rem(a: BigInt, b: BigInt) -> BigInt:
    return BigInt(a - b * big_div(a, b))


@primitive()
def big_and(a: BigInt, b: BigInt) -> BigInt:
    return BigInt(a & b)


@primitive()
def big_or(a: BigInt, b: BigInt) -> BigInt:
    return BigInt(a | b)


@primitive()
def big_xor(a: BigInt, b: BigInt) -> BigInt:
    return BigInt(a ^ b)


@primitive()
def big_shl(a: BigInt, count: int) -> BigInt:
    return BigInt(a << count)


@primitive()
def big_shr(a: BigInt, count: int) -> BigInt:
    """Rounds down."""
    return BigInt(a >> count)


@primitive()
def big_to_decimal(a: BigInt) -> str:
    """`a` is not negative, and has at most 4,300 digits."""
    return str(a)


# The process.
@primitive(pure=False)
def monotonic_ns() -> int:
    return time.perf_counter_ns()


@primitive(pure=False)
def wall_clock_ns() -> int:
    return time.time_ns()


@primitive(pure=False)
def sleep_ms(milliseconds: int) -> None:
    time.sleep(milliseconds / 1000)


@primitive(pure=False)
def environment(name: str) -> str | None:
    return os.environ.get(name)


@primitive(pure=False)
def output_is_terminal() -> bool:
    return os.isatty(1)


@primitive(pure=False)
def write_stream(descriptor: int, data: Bytes, count: int) -> bool:
    """Write the first `count` bytes to standard output (1) or error (2), unbuffered.
    False if that failed."""
    rest = bytes(data[:count])
    try:
        while rest:
            rest = rest[os.write(descriptor, rest) :]
    except OSError:
        return False
    return True


@primitive(pure=False)
def read_input(data: Bytes) -> int:
    """Read from standard input into the start of `data`. The count, which is 0 at the end."""
    chunk = os.read(0, len(data))
    data[: len(chunk)] = chunk
    return len(chunk)
