"""Host primitives: the few things that restricted Python takes from the VM's own library.

A restricted `str` is a sequence of UTF-16 units; untranslated, it is a Python string with no
character above U+FFFF. Its operators and methods translate to the `str_` functions here.
"""

import math
import os
import struct
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from translator.restricted.arrays import Array, Bytes

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


class Builder(list[str]):
    """A string under construction. Only the `builder_` functions take one."""


class Weak(weakref.ref[Any]):
    """A weak reference. Only the `weak_` functions of `process` take one."""


class Handle:
    """An object of the host's library, for the primitives of the module that made it."""

    def __init__(self, state: Any) -> None:
        self.state = state


@dataclass(frozen=True)
class Primitive:
    body: Callable[..., Any]  # its annotations are the signature
    pure: bool  # the result depends on the arguments alone
    # The instructions that do the same on each VM, in the notation of `backends.routines`.
    jvm: str
    clr: str
    # The machine types that those instructions take and give.
    params: tuple[str, ...]
    result: str
    only_reads: bool  # though not pure, it changes nothing, and may be repeated


PRIMITIVES: dict[str, Primitive] = {}
_MACHINE_TYPES: dict[object, str] = {
    **{each: each.__name__.lower() for each in (bool, int, float, str, object, Builder, Handle)},
    **{Array[int]: "[int", Array[float]: "[float"},
    **{Weak: "weak", T | None: "object"},
    **{Bytes: "[byte", Array[str]: "[str", str | None: "str", None: "void"},
}


def primitive(
    jvm: str, clr: str, narrow: str = "", pure: bool = True, only_reads: bool = False
) -> Callable[[F], F]:
    """`narrow` names the ints, "return" included, that the instructions have in 32 bits."""

    def declare(body: F) -> F:
        *params, result = (
            "int32" if name in narrow.split() else _MACHINE_TYPES[annotation]
            for name, annotation in body.__annotations__.items()
            if annotation != type[T]
        )
        PRIMITIVES[body.__name__] = Primitive(
            body, pure, jvm, clr, tuple(params), result, only_reads
        )
        return body

    return declare


def _math(name: str, arity: int = 1) -> Callable[[F], F]:
    return primitive(
        f"invokestatic java/lang/Math.{name}({'D' * arity})D",
        f"call System.Math::{name.capitalize()}({','.join(['float'] * arity)})float",
    )


def _append(jvm: str, clr: str, narrow: str = "") -> Callable[[F], F]:
    return primitive(
        f"invokevirtual java/lang/StringBuilder.append({jvm})LStringBuilder; pop",
        f"{clr} pop",
        narrow,
        pure=False,
    )


_STRING = "invokevirtual java/lang/String"
_NEW_BUILDER = "new java/lang/StringBuilder dup invokespecial java/lang/StringBuilder.<init>()V"
_JVM_WRITE = "$1 iconst_0 $2 invokevirtual java/io/FileOutputStream.write([BII)V iconst_1 return"


# Strings. Indexes are in range, and comparisons go by unit.
@primitive(f"{_STRING}.length()I", "callvirt str::get_Length()int32", narrow="return")
def str_len(text: str) -> int:
    return len(text)


@primitive(f"{_STRING}.charAt(I)C", "callvirt str::get_Chars(int32)char", narrow="index return")
def str_unit(text: str, index: int) -> int:
    return ord(text[index])


@primitive(
    "invokestatic java/lang/String.valueOf(C)LString;",
    "call char::ToString(char)str",
    narrow="unit",
)
def str_from_unit(unit: int) -> str:
    return chr(unit)


@primitive(f"{_STRING}.concat(LString;)LString;", "call str::Concat(str,str)str")
def str_concat(a: str, b: str) -> str:
    return a + b


def _concatenation(count: int) -> Callable[[F], F]:
    """HotSpot turns such a chain into one allocation of the exact size."""
    append = "invokevirtual java/lang/StringBuilder.append(LString;)LStringBuilder;"
    appends = " ".join(f"${index} {append}" for index in range(count))
    return primitive(
        f"{_NEW_BUILDER} {appends} invokevirtual java/lang/StringBuilder.toString()LString;",
        f"call str::Concat({','.join(['str'] * count)})str",
    )


@_concatenation(3)
def str_concat3(a: str, b: str, c: str) -> str:
    return a + b + c


@_concatenation(4)
def str_concat4(a: str, b: str, c: str, d: str) -> str:
    return a + b + c + d


@primitive(
    "invokestatic java/lang/String.join(LCharSequence;[LCharSequence;)LString;",
    "call str::Join(str,[str)str",
    pure=False,
    only_reads=True,
)
def str_join(separator: str, parts: Array[str]) -> str:
    return separator.join(parts)


@primitive(
    f"{_STRING}.repeat(I)LString;",
    "$0 callvirt str::get_Length()int32 int 1 bne.un several"
    " $0 int 0 callvirt str::get_Chars(int32)char $1 newobj str::.ctor(char,int32)void return"
    " several: $0 callvirt str::get_Length()int32 $1 mul newobj builder::.ctor(int32)void"
    " int 0 $0 $1 callvirt builder::Insert(int32,str,int32)builder callvirt object::ToString()str",
    narrow="times",
)
def str_repeat(text: str, times: int) -> str:
    """`times` is not negative, and the result is not too long for the host."""
    return text * times


@primitive(
    f"{_STRING}.replace(LCharSequence;LCharSequence;)LString;", "callvirt str::Replace(str,str)str"
)
def str_replace(text: str, old: str, new: str) -> str:
    """`old` is not empty."""
    return text.replace(old, new)


_CHARSET, _ENCODING = "Ljava/nio/charset/Charset;", "System.Text.Encoding"
# How each VM gets an encoding.
_UTF_8, _LATIN_1 = (
    (
        f"getstatic java/nio/charset/StandardCharsets.{jvm}:{_CHARSET}",
        f"call {_ENCODING}::get_{clr}(){_ENCODING}",
    )
    for jvm, clr in (("UTF_8", "UTF8"), ("ISO_8859_1", "Latin1"))
)


def _recoding(encoding: tuple[str, str], decoding: tuple[str, str]) -> Callable[[F], F]:
    return primitive(
        f"new java/lang/String dup $0 {encoding[0]} {_STRING}.getBytes({_CHARSET})[B {decoding[0]}"
        f" invokespecial java/lang/String.<init>([B{_CHARSET})V",
        f"{decoding[1]} {encoding[1]} $0 callvirt {_ENCODING}::GetBytes(str)[byte"
        f" callvirt {_ENCODING}::GetString([byte)str",
    )


@_recoding(_UTF_8, _LATIN_1)
def str_to_utf8(text: str) -> str:
    """A unit for each byte. What an unpaired surrogate becomes depends on the host."""
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return paired.encode().decode("latin-1")


@_recoding(_LATIN_1, _UTF_8)
def str_from_utf8(data: str) -> str:
    """Each unit is a byte. What is malformed becomes one or more of U+FFFD."""
    units = data.encode("latin-1").decode(errors="replace").encode("utf-16-le")
    return "".join(chr(unit) for (unit,) in struct.iter_unpack("<H", units))


@primitive(
    f"$0 {_UTF_8[0]} {_STRING}.getBytes({_CHARSET})[B arraylength",
    f"{_UTF_8[1]} $0 callvirt {_ENCODING}::GetByteCount(str)int32",
    narrow="return",
)
def str_utf8_length(text: str) -> int:
    """An unpaired surrogate counts for one byte or for three, according to the host."""
    return len(str_to_utf8(text))


@primitive(
    f"{_STRING}.substring(II)LString;",
    "$0 $1 $2 $1 sub callvirt str::Substring(int32,int32)str",
    narrow="start stop",
)
def str_slice(text: str, start: int, stop: int) -> str:
    return text[start:stop]


def _recasing(case: str) -> Callable[[F], F]:
    return primitive(
        "getstatic java/util/Locale.ROOT:Ljava/util/Locale;"
        f" {_STRING}.to{case}Case(Ljava/util/Locale;)LString;",
        f"callvirt str::To{case}Invariant()str",
    )


# These two are for ASCII alone: beyond it, the hosts' tables are not CPython's.
@_recasing("Lower")
def ascii_lower(text: str) -> str:
    return text.lower()


@_recasing("Upper")
def ascii_upper(text: str) -> str:
    return text.upper()


@primitive(f"{_STRING}.equals(LObject;)Z", "call str::op_Equality(str,str)bool")
def str_eq(a: str, b: str) -> bool:
    return a == b


@primitive(
    f"{_STRING}.compareTo(LString;)I", "call str::CompareOrdinal(str,str)int32", narrow="return"
)
def str_compare(a: str, b: str) -> int:
    """Only the sign of the result is meaningful."""
    return (a > b) - (a < b)


@primitive(
    f"{_STRING}.indexOf(LString;I)I",
    "int 4 callvirt str::IndexOf(str,int32,StringComparison)int32",
    narrow="start return",
)
def str_find(text: str, part: str, start: int) -> int:
    return text.find(part, start)


@primitive(
    f"{_STRING}.indexOf(II)I", "callvirt str::IndexOf(char,int32)int32", narrow="unit start return"
)
def str_find_unit(text: str, unit: int, start: int) -> int:
    return text.find(chr(unit), start)


@primitive("invokestatic java/lang/Long.toString(J)LString;", "&0 call.instance int::ToString()str")
def str_from_int(value: int) -> str:
    return str(value)


@primitive(_NEW_BUILDER, "newobj builder::.ctor()void", pure=False)
def builder_new() -> Builder:
    return Builder()


@_append("LString;", "callvirt builder::Append(str)builder")
def builder_add(builder: Builder, text: str) -> None:
    builder.append(text)


@_append("C", "callvirt builder::Append(char)builder", narrow="unit")
def builder_add_unit(builder: Builder, unit: int) -> None:
    builder.append(chr(unit))


@_append(
    "LCharSequence;II",
    "$0 $1 $2 $3 $2 sub callvirt builder::Append(str,int32,int32)builder",
    narrow="start stop",
)
def builder_add_slice(builder: Builder, text: str, start: int, stop: int) -> None:
    builder.append(text[start:stop])


@primitive(
    "invokevirtual java/lang/StringBuilder.toString()LString;",
    "callvirt object::ToString()str",
    pure=False,
)
def builder_text(builder: Builder) -> str:
    return "".join(builder)


@primitive(
    "invokevirtual java/lang/StringBuilder.substring(II)LString;",
    "$0 $1 $2 $1 sub callvirt builder::ToString(int32,int32)str",
    narrow="start stop",
    pure=False,
)
def builder_slice(builder: Builder, start: int, stop: int) -> str:
    builder[:] = ["".join(builder)]
    return builder[0][start:stop]


# Words.
@primitive(
    "invokestatic java/lang/Math.multiplyHigh(JJ)J",
    # The signed `BigMul` is too long for the JIT compiler to inline.
    """$0 int 63 shr $1 and $1 int 63 shr $0 and add neg
    $0 $1 &0 call System.Math::BigMul(unsigned,unsigned,unsigned&)unsigned add""",
)
def multiply_high(a: int, b: int) -> int:
    """The upper word of the signed 128-bit product."""
    return (a * b) >> 64


@primitive(
    "invokestatic java/lang/Math.multiplyHigh(JJ)J",
    "$0 $1 &0 call System.Math::BigMul(uint64,uint64,uint64&)uint64",
)
def multiply_high_naturals(a: int, b: int) -> int:
    """`multiply_high` where neither is negative, which the CLR does faster."""
    return (a * b) >> 64


@primitive(
    "invokestatic java/lang/Long.bitCount(J)I",
    "call System.Numerics.BitOperations::PopCount(uint64)int32",
    narrow="return",
)
def count_ones(word: int) -> int:
    return (word % (1 << 64)).bit_count()


@primitive(
    "invokestatic java/lang/Long.numberOfLeadingZeros(J)I",
    "call System.Numerics.BitOperations::LeadingZeroCount(uint64)int32",
    narrow="return",
)
def leading_zeros(word: int) -> int:
    return 0 if word < 0 else 64 - word.bit_length()


@primitive(
    "invokestatic java/lang/System.identityHashCode(LObject;)I int 0x7FFFFFFF iand",
    "call System.Runtime.CompilerServices.RuntimeHelpers::GetHashCode(object)int32"
    " int 0x7FFFFFFF and",
    narrow="return",
    pure=False,
)
def identity_hash(instance: object) -> int:
    """A non-negative number that is fixed for an object's life, and not unique."""
    return id(instance) >> 4 & 0x7FFFFFFF


# Floats follow IEEE 754, as in C: no primitive raises.
@primitive(
    "invokestatic java/lang/Double.doubleToRawLongBits(D)J",
    "call System.BitConverter::DoubleToInt64Bits(float)int",
)
def float_to_bits(value: float) -> int:
    return int(struct.unpack("<q", struct.pack("<d", value))[0])


@primitive(
    "invokestatic java/lang/Double.longBitsToDouble(J)D",
    "call System.BitConverter::Int64BitsToDouble(int)float",
)
def float_from_bits(bits: int) -> float:
    return float(struct.unpack("<d", struct.pack("<q", bits))[0])


@primitive(
    "invokestatic java/lang/Double.parseDouble(LString;)D",
    "call System.Globalization.CultureInfo::get_InvariantCulture()System.Globalization.CultureInfo"
    " call float::Parse(str,System.IFormatProvider)float",
)
def float_parse(text: str) -> float:
    """The float nearest to `text`, which is ASCII digits, then "e" and a signed exponent."""
    return float(text)


@_math("abs")
def float_abs(x: float) -> float:
    return abs(x)


@_math("floor")
def float_floor(x: float) -> float:
    return math.copysign(math.floor(x), x) if math.isfinite(x) else x


@primitive("drem", "rem")
def float_fmod(x: float, y: float) -> float:
    return math.nan if math.isinf(x) or y == 0 else math.fmod(x, y)


@_math("sqrt")
def float_sqrt(x: float) -> float:
    return math.nan if x < 0 else math.sqrt(x)


@primitive(
    "invokestatic java/lang/Math.fma(DDD)D",
    "call System.Math::FusedMultiplyAdd(float,float,float)float",
)
def fused_multiply_add(x: float, y: float, z: float) -> float:
    """`x * y + z`, rounded once."""
    if not all(map(math.isfinite, (x, y, z))):
        return z if math.isfinite(x) and math.isfinite(y) else x * y + z
    exact = Fraction(x) * Fraction(y) + Fraction(z)
    try:
        return float(exact) if exact else x * y + z
    except OverflowError:
        return math.inf if exact > 0 else -math.inf


@_math("pow", 2)
def float_pow(x: float, y: float) -> float:
    """`x` is positive and both are finite."""
    try:
        return math.pow(x, y)
    except OverflowError:
        return math.inf


@_math("exp")
def float_exp(x: float) -> float:
    try:
        return math.exp(x)
    except OverflowError:
        return math.inf


# The arguments of these are within the function's domain, and its result does not overflow.
@_math("log")
def float_log(x: float) -> float:
    return math.log(x)


@_math("log10")
def float_log10(x: float) -> float:
    return math.log10(x)


@_math("sin")
def float_sin(x: float) -> float:
    return math.sin(x)


@_math("cos")
def float_cos(x: float) -> float:
    return math.cos(x)


@_math("tan")
def float_tan(x: float) -> float:
    return math.tan(x)


@_math("asin")
def float_asin(x: float) -> float:
    return math.asin(x)


@_math("acos")
def float_acos(x: float) -> float:
    return math.acos(x)


@_math("atan")
def float_atan(x: float) -> float:
    return math.atan(x)


@_math("atan2", 2)
def float_atan2(y: float, x: float) -> float:
    return math.atan2(y, x)


@_math("sinh")
def float_sinh(x: float) -> float:
    return math.sinh(x)


@_math("cosh")
def float_cosh(x: float) -> float:
    return math.cosh(x)


@_math("tanh")
def float_tanh(x: float) -> float:
    return math.tanh(x)


@_math("cbrt")
def float_cbrt(x: float) -> float:
    return math.cbrt(x)


# The process.
@primitive(
    "invokestatic java/lang/System.nanoTime()J",
    "call System.Diagnostics.Stopwatch::GetTimestamp()int long 1000000000"
    " ldsfld System.Diagnostics.Stopwatch::Frequency:int div mul",
    pure=False,
)
def monotonic_ns() -> int:
    return time.perf_counter_ns()


@primitive(
    "invokestatic java/time/Instant.now()Ljava/time/Instant;"
    " dup invokevirtual java/time/Instant.getEpochSecond()J long 1000000000 lmul"
    " dup2_x1 pop2 invokevirtual java/time/Instant.getNano()I i2l ladd",
    "call DateTime::get_UtcNow()DateTime box DateTime unbox DateTime"
    " call.instance DateTime::get_Ticks()int long 621355968000000000 sub long 100 mul",
    pure=False,
)
def wall_clock_ns() -> int:
    return time.time_ns()


@primitive(
    "invokestatic java/lang/Thread.sleep(J)V",
    "conv.ovf.i4 call Thread::Sleep(int32)void",
    pure=False,
)
def sleep_ms(milliseconds: int) -> None:
    time.sleep(milliseconds / 1000)


@primitive(
    "invokestatic java/lang/System.getenv(LString;)LString;",
    "call System.Environment::GetEnvironmentVariable(str)str",
    pure=False,
)
def environment(name: str) -> str | None:
    return os.environ.get(name)


@primitive(
    "invokestatic java/lang/System.console()Ljava/io/Console; instanceof java/io/Console",
    "call Console::get_IsOutputRedirected()bool int 0 ceq",
    pure=False,
)
def output_is_terminal() -> bool:
    return os.isatty(1)


@primitive(
    "$0 iconst_1 if_icmpne error"
    f" getstatic twinpath/Support.out:Ljava/io/FileOutputStream; {_JVM_WRITE}"
    f" error: getstatic twinpath/Support.err:Ljava/io/FileOutputStream; {_JVM_WRITE}"
    " catch java/io/IOException pop iconst_0",
    "$0 call Support::open_output(int32)Stream $1 int 0 $2"
    " callvirt Stream::Write([byte,int32,int32)void leave written"
    " catch System.SystemException pop leave failed failed: int 0 return written: int 1",
    narrow="descriptor count",
    pure=False,
)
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
