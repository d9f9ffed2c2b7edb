"""The heaps and tables of metadata, and their physical layout (ECMA-335 II.22 and II.24)."""

import hashlib
import struct
from itertools import starmap
from operator import itemgetter

from translator.backends.clr.code import aligned
from translator.errors import TranslationError

MODULE, TYPE_REF, TYPE_DEF, FIELD, METHOD_DEF, PARAM = 0x00, 0x01, 0x02, 0x04, 0x06, 0x08
INTERFACE_IMPL, MEMBER_REF, STAND_ALONE_SIG, TYPE_SPEC = 0x09, 0x0A, 0x11, 0x1B
FIELD_RVA, ASSEMBLY, ASSEMBLY_REF, USER_STRING = 0x1D, 0x20, 0x23, 0x70
CONSTANT, CUSTOM_ATTRIBUTE, PROPERTY_MAP, PROPERTY = 0x0B, 0x0C, 0x15, 0x17
METHOD_SEMANTICS, METHOD_IMPL = 0x18, 0x19

# A column is a struct code, or an index: the bits of its tag and the tables that it can refer to
# (of those written here). Indexes into the heaps always take four bytes.
_Column = str | tuple[int, tuple[int, ...]]
_TYPE = (2, (TYPE_DEF, TYPE_REF, TYPE_SPEC))
_METHOD = (1, (METHOD_DEF, MEMBER_REF))
_WITH_ATTRIBUTES = (
    *(METHOD_DEF, FIELD, TYPE_REF, TYPE_DEF, PARAM, INTERFACE_IMPL, MEMBER_REF, PROPERTY),
    *(STAND_ALONE_SIG, TYPE_SPEC, ASSEMBLY_REF),
)
_COLUMNS: dict[int, tuple[_Column, ...]] = {
    MODULE: ("HIIII",),
    TYPE_REF: ((2, (MODULE, ASSEMBLY_REF, TYPE_REF)), "II"),
    TYPE_DEF: ("III", _TYPE, (0, (FIELD,)), (0, (METHOD_DEF,))),
    FIELD: ("HII",),
    METHOD_DEF: ("IHHII", (0, (PARAM,))),
    PARAM: ("HHI",),
    INTERFACE_IMPL: ((0, (TYPE_DEF,)), _TYPE),
    MEMBER_REF: ((3, (TYPE_DEF, TYPE_REF, METHOD_DEF, TYPE_SPEC)), "II"),
    CONSTANT: ("H", (2, (FIELD, PARAM, PROPERTY)), "I"),
    CUSTOM_ATTRIBUTE: ((5, _WITH_ATTRIBUTES), (3, (METHOD_DEF, MEMBER_REF)), "I"),
    STAND_ALONE_SIG: ("I",),
    PROPERTY_MAP: ((0, (TYPE_DEF,)), (0, (PROPERTY,))),
    PROPERTY: ("HII",),
    METHOD_SEMANTICS: ("H", (0, (METHOD_DEF,)), (1, (PROPERTY,))),
    METHOD_IMPL: ((0, (TYPE_DEF,)), _METHOD, _METHOD),
    TYPE_SPEC: ("I",),
    FIELD_RVA: ("I", (0, (FIELD,))),
    ASSEMBLY: ("IHHHHIIII",),
    ASSEMBLY_REF: ("HHHHIIIII",),
}
# These are sorted by that column as they are written. The other sorted tables are filled in order.
_KEYS = {CONSTANT: 1, CUSTOM_ATTRIBUTE: 0, METHOD_SEMANTICS: 2}
_SORTED = sum(1 << table for table in (INTERFACE_IMPL, FIELD_RVA, METHOD_IMPL, *_KEYS))
_WIDE_HEAPS = 0x7
_VERSION = b"v4.0.30319\0\0"


def compressed(value: int) -> bytes:
    if value < 0x80:
        return value.to_bytes()
    return (
        struct.pack(">H", value | 0x8000)
        if value < 0x4000
        else struct.pack(">I", value | 0xC << 28)
    )


class _Heap:
    def __init__(self) -> None:
        self._offsets = {b"\0": 0}
        self._size = 1

    def add(self, entry: bytes) -> int:
        offset = self._offsets.get(entry)
        if offset is None:
            offset = self._offsets[entry] = self._size
            self._size += len(entry)
        return offset

    def content(self) -> bytes:
        return aligned(b"".join(self._offsets))


class Metadata:
    def __init__(self) -> None:
        self.tables: dict[int, list[tuple[int, ...]]] = {table: [] for table in _COLUMNS}
        self._strings, self._blobs, self._user_strings = _Heap(), _Heap(), _Heap()
        self._shared: dict[tuple[int, ...], int] = {}

    def string(self, text: str) -> int:
        return self._strings.add(text.encode("utf-8", "replace") + b"\0")

    def blob(self, data: bytes) -> int:
        return self._blobs.add(compressed(len(data)) + data)

    def user_string(self, text: str) -> int:
        # The last byte says whether the string needs more than 8-bit handling (II.24.2.4).
        is_plain = text.isascii() and text.isprintable() and "'" not in text and "-" not in text
        data = text.encode("utf-16-le", "surrogatepass") + bytes([not is_plain])
        offset = self._user_strings.add(compressed(len(data)) + data)
        if offset >> 24:
            raise TranslationError("the program's strings pass an assembly's limit of 16 MB")
        return offset

    def add(self, table: int, *row: int) -> int:
        """Append a row, and give its number."""
        self.tables[table].append(row)
        return len(self.tables[table])

    def share(self, table: int, *row: int) -> int:
        """The number of a row, which is appended only if it is new."""
        key = (table, *row)
        if key not in self._shared:
            self._shared[key] = self.add(table, *row)
        return self._shared[key]

    def encode(self, code: bytes) -> bytes:
        """The module's identity is a hash of the metadata and of `code`."""
        streams = {
            "#~": self._table_stream(),
            "#Strings": self._strings.content(),
            "#US": self._user_strings.content(),
            "#Blob": self._blobs.content(),
        }
        streams["#GUID"] = hashlib.sha256(b"".join([code, *streams.values()])).digest()[:16]
        names = [aligned(name.encode() + b"\0") for name in streams]
        root = struct.pack("<4sHHII", b"BSJB", 1, 1, 0, len(_VERSION)) + _VERSION
        root += struct.pack("<HH", 0, len(streams))
        offset = len(root) + sum(8 + len(name) for name in names)
        for name, content in zip(names, streams.values(), strict=True):
            root += struct.pack("<II", offset, len(content)) + name
            offset += len(content)
        return b"".join([root, *streams.values()])

    def _table_stream(self) -> bytes:
        for table, key in _KEYS.items():
            self.tables[table].sort(key=itemgetter(key))
        present = {table: rows for table, rows in self.tables.items() if rows}
        valid = sum(1 << table for table in present)
        parts = [struct.pack("<IBBBBQQ", 0, 2, 0, _WIDE_HEAPS, 1, valid, _SORTED)]
        parts += [struct.pack("<I", len(rows)) for rows in present.values()]
        for table, rows in present.items():
            parts += starmap(
                struct.Struct("<" + "".join(map(self._code, _COLUMNS[table]))).pack, rows
            )
        return aligned(b"".join(parts) + b"\0")

    def _code(self, column: _Column) -> str:
        if isinstance(column, str):
            return column
        tag_bits, tables = column
        return "H" if max(len(self.tables[table]) for table in tables) < 1 << 16 - tag_bits else "I"
