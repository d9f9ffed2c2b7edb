"""Type descriptors, and the constant pool of a class file (JVMS 4.3 and 4.4)."""

import struct
from functools import cache

from translator.backends.names import class_name
from translator.errors import TranslationError
from translator.flow.types import (
    BOOL,
    BUILDER,
    BYTE,
    FLOAT,
    HANDLE,
    INT,
    INT32,
    NULL,
    STR,
    VOID,
    WEAK,
    Type,
    is_array,
)
from translator.optimizer.stack_code import OBJECT

ROOT = "java/lang/Object"
MAX_STRING_UNITS = 0xFFFF // 3  # a unit takes up to three bytes
PRIMITIVE_DESCRIPTORS = {VOID: "V", BOOL: "Z", INT: "J", FLOAT: "D", BYTE: "B", INT32: "I"}
PRIMITIVE_DESCRIPTORS["char"] = "C"  # only a facade has it
_HOST_CLASSES = {
    OBJECT: ROOT,
    NULL: ROOT,
    HANDLE: ROOT,
    STR: "java/lang/String",
    WEAK: "java/lang/ref/WeakReference",
    BUILDER: "java/lang/StringBuilder",
}
_UTF8, _INTEGER, _LONG, _DOUBLE, _CLASS, _STRING, _NAME_AND_TYPE = 1, 3, 5, 6, 7, 8, 12
FIELD, METHOD, INTERFACE_METHOD = 9, 10, 11


def internal_name(package: str, name: str) -> str:
    return f"{package.replace('.', '/')}/{name}"


@cache
def class_of(type_: Type) -> str:
    """How the pool names a reference type."""
    if is_array(type_):
        return descriptor(type_)
    return _HOST_CLASSES.get(type_) or internal_name(*class_name(type_))


@cache
def descriptor(type_: Type) -> str:
    if is_array(type_):
        return "[" + descriptor(type_[1:])
    return PRIMITIVE_DESCRIPTORS.get(type_) or f"L{class_of(type_)};"


@cache
def method_descriptor(params: tuple[Type, ...], result: Type) -> str:
    return f"({''.join(map(descriptor, params))}){descriptor(result)}"


def words(type_: Type) -> int:
    return 2 if type_ in (INT, FLOAT) else 1


def u2(value: int) -> bytes:
    return value.to_bytes(2, "big")


def modified_utf8(units: str) -> bytes:
    return units.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")


class Pool:
    """Each method gives the index of an entry, as two bytes, and adds the entry if need be."""

    def __init__(self, owner: str) -> None:
        self._owner = owner
        self._indexes: dict[bytes, bytes] = {}
        self._texts: dict[str, bytes] = {}
        self._count = 1

    def utf8(self, units: str) -> bytes:
        index = self._texts.get(units)
        if index is None:
            data = modified_utf8(units)
            index = self._texts[units] = self._add(_UTF8, u2(len(data)) + data)
        return index

    def class_(self, name: str) -> bytes:
        return self._add(_CLASS, self.utf8(name))

    def string(self, units: str) -> bytes:
        return self._add(_STRING, self.utf8(units))

    def integer(self, value: int) -> bytes:
        return self._add(_INTEGER, struct.pack(">i", value))

    def long(self, value: int) -> bytes:
        return self._add(_LONG, struct.pack(">q", value), 2)

    def double(self, bits: int) -> bytes:
        return self._add(_DOUBLE, struct.pack(">q", bits), 2)

    def member(self, tag: int, owner: str, name: str, type_: str) -> bytes:
        name_and_type = self._add(_NAME_AND_TYPE, self.utf8(name) + self.utf8(type_))
        return self._add(tag, self.class_(owner) + name_and_type)

    def encode(self) -> bytes:
        return u2(self._count) + b"".join(self._indexes)

    def _add(self, tag: int, body: bytes, size: int = 1) -> bytes:
        entry = tag.to_bytes() + body
        index = self._indexes.get(entry)
        if index is None:
            index = self._indexes[entry] = u2(self._count)
            self._count += size
            if self._count > 0xFFFF:
                raise TranslationError(f"{self._owner} needs more constants than a JVM class holds")
        return index
