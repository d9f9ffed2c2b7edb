"""What IL refers to. Encoded methods hold these in place of tokens, which linking assigns."""

from typing import NamedTuple

from translator.flow.types import BUILDER, HANDLE, WEAK, Type, array_of

CORE = "System.Runtime"
SUPPORT = "runtime.#support"


class HostType(NamedTuple):
    name: str
    assembly: str = CORE
    is_struct: bool = False
    element: int = 0  # the code that stands for it in a signature, if it has one
    arguments: "tuple[ClrType, ...]" = ()  # of an instance of a generic class


class Derived(NamedTuple):
    """A managed pointer to a type, or an array of it."""

    element: int
    of: "ClrType"


class Variable(NamedTuple):
    """A generic class's parameter."""

    number: int


BY_REFERENCE, ARRAY = 0x10, 0x1D


# A type of the flow graphs, or one that only instruction lists need.
ClrType = Type | HostType | Derived | Variable


class TypeSymbol(NamedTuple):
    type: ClrType


class FieldSymbol(NamedTuple):
    owner: ClrType
    name: str
    type: ClrType


class MethodSymbol(NamedTuple):
    owner: ClrType
    name: str
    has_this: bool
    params: tuple[ClrType, ...]
    result: ClrType


class Data(NamedTuple):
    """A static field that lies over these bytes in the assembly's file."""

    content: bytes


# A `str` is a string literal.
Symbol = TypeSymbol | FieldSymbol | MethodSymbol | Data | str

_OBJECT = HostType("System.Object", element=0x1C)
# The types that the flow graphs name and that are the host's own (ECMA-335 II.23.1.16).
BUILT_IN: dict[ClrType, HostType] = {
    "void": HostType("System.Void", element=0x01),
    "bool": HostType("System.Boolean", element=0x02),
    "byte": HostType("System.Byte", element=0x05),
    "int32": HostType("System.Int32", element=0x08),
    "int": HostType("System.Int64", element=0x0A),
    "unsigned": HostType("System.UInt64", element=0x0B),
    "float": HostType("System.Double", element=0x0D),
    "native": HostType("System.IntPtr", element=0x18),
    "str": HostType("System.String", element=0x0E),
    **dict.fromkeys(("object", "null", HANDLE), _OBJECT),
    WEAK: HostType("System.WeakReference"),
    BUILDER: HostType("System.Text.StringBuilder"),
}
_COMPRESSION = "System.IO.Compression"
_CRYPTOGRAPHY = "System.Security.Cryptography"
_INTEROP = "System.Runtime.InteropServices"
_SIGNAL_CONTEXT = HostType(f"{_INTEROP}.PosixSignalContext", _INTEROP)
_UNIX_FILE_MODE = HostType("System.IO.UnixFileMode", is_struct=True)
# Short names for instruction lists. Any other name is that of a class in System.Runtime.
_ABBREVIATIONS: dict[str, ClrType] = {
    "char": HostType("System.Char", element=0x03),
    "byte*": HostType("System.Byte*", element=0x0F05),
    "single": HostType("System.Single", element=0x0C),
    "uint64": HostType("System.UInt64", element=0x0B),
    "Architecture": HostType(f"{_INTEROP}.Architecture", is_struct=True),
    "BindingFlags": HostType("System.Reflection.BindingFlags", is_struct=True),
    "Cancellation": HostType("System.Threading.CancellationToken", is_struct=True),
    "Console": HostType("System.Console", "System.Console"),
    "CpuUsage": HostType("System.Environment+ProcessCpuUsage", is_struct=True),
    "DateTime": HostType("System.DateTime", is_struct=True),
    "DateTimeKind": HostType("System.DateTimeKind", is_struct=True),
    **{
        name: HostType(f"System.IO.{name}", is_struct=True)
        for name in ("FileAccess", "FileAttributes", "FileMode", "FileShare")
    },
    "Deflater": HostType(f"{_COMPRESSION}.DeflateStream", _COMPRESSION),
    "DeflaterOptions": HostType(f"{_COMPRESSION}.ZLibCompressionOptions", _COMPRESSION),
    "Moment": HostType("System.DateTimeOffset", is_struct=True),
    "OptionalFileMode": HostType("System.Nullable`1", is_struct=True, arguments=(_UNIX_FILE_MODE,)),
    "TimeSpan": HostType("System.TimeSpan", is_struct=True),
    "UnixFileMode": _UNIX_FILE_MODE,
    "Handle": HostType("Microsoft.Win32.SafeHandles.SafeFileHandle"),
    "Hash": HostType(f"{_CRYPTOGRAPHY}.IncrementalHash", _CRYPTOGRAPHY),
    "HashName": HostType(f"{_CRYPTOGRAPHY}.HashAlgorithmName", _CRYPTOGRAPHY, is_struct=True),
    "MemoryInfo": HostType("System.GCMemoryInfo", is_struct=True),
    "Semaphore": HostType("System.Threading.SemaphoreSlim", "System.Threading"),
    "Signal": HostType(f"{_INTEROP}.PosixSignal", _INTEROP, is_struct=True),
    "SignalAction": HostType("System.Action`1", arguments=(_SIGNAL_CONTEXT,)),
    "SignalContext": _SIGNAL_CONTEXT,
    "SignalRegistration": HostType(f"{_INTEROP}.PosixSignalRegistration", _INTEROP),
    "Stream": HostType("System.IO.Stream"),
    "StringComparison": HostType("System.StringComparison", is_struct=True),
    "Support": SUPPORT,
    "Thread": HostType("System.Threading.Thread", "System.Threading.Thread"),
    "ThreadStart": HostType("System.Threading.ParameterizedThreadStart", "System.Threading.Thread"),
}


def parse_type(text: str) -> ClrType:
    if text in BUILT_IN:
        return text
    if text[0] == "[":
        return array_of(text[1:])
    if text[-1] == "&":
        return Derived(BY_REFERENCE, parse_type(text[:-1]))
    if "#" in text:
        return text
    return _ABBREVIATIONS.get(text) or HostType(text)


def parse_member(text: str, has_this: bool) -> FieldSymbol | MethodSymbol:
    """Read "Owner::Method(type,type)type" or "Owner::Field:type"."""
    owner, member = text.split("::")
    if "(" not in member:
        name, type_ = member.split(":")
        return FieldSymbol(parse_type(owner), name, parse_type(type_))
    name, params, result = member.replace(")", "(").split("(")
    types = tuple(parse_type(each) for each in params.split(",") if each)
    return MethodSymbol(parse_type(owner), name, has_this, types, parse_type(result))
