"""Host primitives for binary data. Data that does not change is a string with a unit for each
byte."""

import hashlib
import math
import struct
from typing import Any, cast

from translator.restricted.arrays import Byte, Bytes
from translator.restricted.host import T, primitive

_JVM_LATIN = "getstatic java/nio/charset/StandardCharsets.ISO_8859_1:Ljava/nio/charset/Charset;"
_CLR_LATIN = "call System.Text.Encoding::get_Latin1()System.Text.Encoding"


@primitive(
    f"new java/lang/String dup $0 $1 $2 {_JVM_LATIN}"
    " invokespecial java/lang/String.<init>([BIILjava/nio/charset/Charset;)V",
    f"{_CLR_LATIN} $0 $1 $2 callvirt System.Text.Encoding::GetString([byte,int32,int32)str",
    narrow="start count",
    pure=False,
)
def bytes_to_data(array: Bytes, start: int, count: int) -> str:
    return bytes(array[start : start + count]).decode("latin-1")


@primitive(
    f"{_JVM_LATIN} invokevirtual java/lang/String.getBytes(Ljava/nio/charset/Charset;)[B",
    f"{_CLR_LATIN} $0 callvirt System.Text.Encoding::GetBytes(str)[byte",
    pure=False,
)
def data_to_bytes(data: str) -> Bytes:
    array = Bytes(data.encode("latin-1"))
    array.item_type = Byte
    return array


@primitive(
    "d2f invokestatic java/lang/Float.floatToIntBits(F)I",
    "conv.r4 call System.BitConverter::SingleToInt32Bits(single)int32",
    narrow="return",
)
def single_to_bits(value: float) -> int:
    """The nearest 32-bit float, as a signed number. `value` is not a NaN."""
    try:
        return int(struct.unpack("<i", struct.pack("<f", value))[0])
    except OverflowError:
        return single_to_bits(math.copysign(math.inf, value))


@primitive(
    "invokestatic java/lang/Float.intBitsToFloat(I)F f2d",
    "call System.BitConverter::Int32BitsToSingle(int32)single conv.r8",
    narrow="bits",
)
def single_from_bits(bits: int) -> float:
    """Only the lower 32 bits count."""
    return float(struct.unpack("<f", struct.pack("<I", bits & 0xFFFFFFFF))[0])


class Digester:
    """The state of a message digest. Only the `digest_` functions take one."""

    def __init__(self, state: Any) -> None:
        self.state = state


_DIGEST = "java/security/MessageDigest"


@primitive(
    f"invokestatic {_DIGEST}.getInstance(LString;)L{_DIGEST};",
    "text SHA- text SHA callvirt str::Replace(str,str)str newobj HashName::.ctor(str)void"
    " call Hash::CreateHash(HashName)Hash",
    pure=False,
)
def digest_new(name: str, class_: type[T]) -> T | None:
    """A Digester for "MD5", "SHA-1", "SHA-256", "SHA-384" or "SHA-512"."""
    return cast(T, Digester(hashlib.new(name.replace("-", ""))))


@primitive(
    f"checkcast {_DIGEST} invokevirtual {_DIGEST}.clone()LObject;",
    "callvirt Hash::Clone()Hash",
    pure=False,
)
def digest_copy(digester: object, class_: type[T]) -> T | None:
    return cast(T, Digester(cast(Digester, digester).state.copy()))


@primitive(
    f"swap checkcast {_DIGEST} swap invokevirtual {_DIGEST}.update([B)V",
    "callvirt Hash::AppendData([byte)void",
    pure=False,
)
def digest_add(digester: object, array: Bytes) -> None:
    cast(Digester, digester).state.update(bytes(array))


@primitive(
    f"checkcast {_DIGEST} invokevirtual {_DIGEST}.clone()LObject; checkcast {_DIGEST}"
    f" invokevirtual {_DIGEST}.digest()[B",
    "callvirt Hash::GetCurrentHash()[byte",
    pure=False,
)
def digest_so_far(digester: object) -> Bytes:
    return data_to_bytes(cast(Digester, digester).state.digest().decode("latin-1"))
