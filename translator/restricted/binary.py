"""Host primitives for binary data. Data that does not change is a string with a unit for each
byte."""

import hashlib
import math
import struct
import zlib

from translator.restricted.arrays import Byte, Bytes
from translator.restricted.host import Handle, primitive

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


_DIGEST = "java/security/MessageDigest"


@primitive(
    f"invokestatic {_DIGEST}.getInstance(LString;)L{_DIGEST};",
    "text SHA- text SHA callvirt str::Replace(str,str)str newobj HashName::.ctor(str)void"
    " call Hash::CreateHash(HashName)Hash",
    pure=False,
)
def digest_new(name: str) -> Handle:
    """The state of a message digest: "MD5", "SHA-1", "SHA-256", "SHA-384" or "SHA-512"."""
    return Handle(hashlib.new(name.replace("-", "")))


@primitive(
    f"checkcast {_DIGEST} invokevirtual {_DIGEST}.clone()LObject;",
    "callvirt Hash::Clone()Hash",
    pure=False,
)
def digest_copy(digester: Handle) -> Handle:
    return Handle(digester.state.copy())


@primitive(
    f"swap checkcast {_DIGEST} swap invokevirtual {_DIGEST}.update([B)V",
    "callvirt Hash::AppendData([byte)void",
    pure=False,
)
def digest_add(digester: Handle, array: Bytes) -> None:
    digester.state.update(bytes(array))


@primitive(
    f"checkcast {_DIGEST} invokevirtual {_DIGEST}.clone()LObject; checkcast {_DIGEST}"
    f" invokevirtual {_DIGEST}.digest()[B",
    "callvirt Hash::GetCurrentHash()[byte",
    pure=False,
)
def digest_so_far(digester: Handle) -> Bytes:
    return data_to_bytes(digester.state.digest().decode("latin-1"))


_DEFLATER, _SYNC_FLUSH = "java/util/zip/Deflater", 2
_CLR_POSITION = "callvirt Stream::get_Position()int"
_CLR_BASE = "$0 callvirt Deflater::get_BaseStream()Stream"
_CLR_DISPOSE = "$0 callvirt Stream::Dispose()void"


@primitive(
    f"new {_DEFLATER} dup $0 iconst_1 invokespecial {_DEFLATER}.<init>(IZ)V",
    "$1 newobj System.IO.MemoryStream::.ctor([byte)void newobj DeflaterOptions::.ctor()void"
    " dup $0 callvirt DeflaterOptions::set_CompressionLevel(int32)void"
    " int 1 newobj Deflater::.ctor(Stream,DeflaterOptions,bool)void",
    narrow="level",
    pure=False,
)
def deflater_new(level: int, target: Bytes) -> Handle:
    """For one call of `deflater_run` with the same target. The level is from -1 to 9."""
    return Handle(zlib.compressobj(level, wbits=-zlib.MAX_WBITS))


@primitive(
    f"""$0 checkcast {_DEFLATER} $1 invokevirtual {_DEFLATER}.setInput([B)V
    $3 ifeq run $0 checkcast {_DEFLATER} invokevirtual {_DEFLATER}.finish()V
    run: $0 checkcast {_DEFLATER} $2 iconst_0 $2 arraylength int {_SYNC_FLUSH}
    invokevirtual {_DEFLATER}.deflate([BIII)I i2l
    $0 checkcast {_DEFLATER} invokevirtual {_DEFLATER}.end()V""",
    f"""$0 $1 int 0 $1 ldlen conv.i4 callvirt Stream::Write([byte,int32,int32)void
    $3 brfalse flush {_CLR_BASE} {_CLR_DISPOSE} {_CLR_POSITION} return
    flush: $0 callvirt Stream::Flush()void {_CLR_BASE} {_CLR_POSITION} {_CLR_DISPOSE}""",
    pure=False,
)
def deflater_run(deflater: Handle, data: Bytes, target: Bytes, is_last: bool) -> int:
    """Compress data that is not empty into raw blocks that end on a whole byte, and give their
    size. The target is large enough."""
    result = deflater.state.compress(bytes(data))
    result += deflater.state.flush(zlib.Z_FINISH if is_last else zlib.Z_SYNC_FLUSH)
    target[: len(result)] = result
    return len(result)
