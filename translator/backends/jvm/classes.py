"""Write class files (JVMS 4.1)."""

import struct
from collections.abc import Sequence

from translator.backends.jvm.code import Body, code_attribute
from translator.backends.jvm.instructions import Encoder, exact_name, method_name
from translator.backends.jvm.pool import (
    ROOT,
    Pool,
    class_of,
    descriptor,
    method_descriptor,
    u2,
    words,
)
from translator.backends.names import member_name
from translator.errors import TranslationError
from translator.flow.types import VOID, Type
from translator.optimizer.stack_code import Method, NativeClass, finalizer_of

PUBLIC, STATIC, FINAL, _SUPER, _INTERFACE, ABSTRACT = 0x1, 0x8, 0x10, 0x20, 0x200, 0x400
VOLATILE = 0x40
_CLASS_FLAGS = {
    "final": _SUPER | FINAL,
    "open": _SUPER,
    "abstract": _SUPER | ABSTRACT,
    "interface": _INTERFACE | ABSTRACT,
}
_JAVA_17 = 61
_MAX_PARAMETER_WORDS = 255


class ClassFile:
    def __init__(
        self,
        name: str,
        kind: str = "final",
        base: str = ROOT,
        interfaces: tuple[str, ...] = (),
        flags: int = 0,
        has_constructor: bool = True,
    ) -> None:
        self.name = name
        self.pool = pool = Pool(name)
        self.encoder = Encoder(pool)
        self._header = (
            u2(PUBLIC | _CLASS_FLAGS[kind] | flags) + pool.class_(name) + pool.class_(base)
        )
        self._header += _table([pool.class_(interface) for interface in interfaces])
        self._fields: list[bytes] = []
        self._methods: list[bytes] = []
        self.attributes: list[bytes] = []
        if kind != "interface" and has_constructor:
            self.add_routine("<init>", (), VOID, f"$0 invokespecial {base}.<init>()V return", 0)

    def add_field(self, name: str, type_: str, flags: int = 0) -> None:
        self._fields.append(self._member(name, type_, flags) + u2(0))

    def add_method(
        self,
        name: str,
        signature: str,
        flags: int,
        body: Body | None,
        attributes: Sequence[bytes] = (),
    ) -> None:
        code = [] if body is None else [code_attribute(body, self.pool)]
        self._methods.append(self._member(name, signature, flags) + _table([*code, *attributes]))

    def add_routine(
        self, name: str, params: tuple[Type, ...], result: Type, source: str, flags: int = STATIC
    ) -> None:
        body = self.encoder.routine(source, params, result, "" if flags & STATIC else self.name)
        self.add_method(name, method_descriptor(params, result), flags, body)

    def encode(self) -> bytes:
        version = struct.pack(">IHH", 0xCAFEBABE, 0, _JAVA_17)
        members = _table(self._fields) + _table(self._methods)
        return version + self.pool.encode() + self._header + members + _table(self.attributes)

    def _member(self, name: str, type_: str, flags: int) -> bytes:
        return u2(PUBLIC | flags) + self.pool.utf8(name) + self.pool.utf8(type_)


def _table(entries: list[bytes]) -> bytes:
    return u2(len(entries)) + b"".join(entries)


def class_file(native: NativeClass) -> ClassFile:
    base, interfaces = native.supertypes()
    base = ROOT if base is None else class_of(base)
    file = ClassFile(class_of(native.name), native.kind, base, tuple(map(class_of, interfaces)))
    for name, type_ in native.fields:
        file.add_field(member_name(name), descriptor(type_))
    for name, type_ in native.statics:
        file.add_field(member_name(name), descriptor(type_), STATIC | FINAL)
    for method in native.methods + finalizer_of(native, "finalize"):
        _add_method(file, method)
    return file


def _add_method(file: ClassFile, method: Method) -> None:
    target = method.target
    if sum(map(words, target.params)) >= _MAX_PARAMETER_WORDS:
        raise TranslationError(f"{target.name} has more parameters than the JVM allows")
    name, signature = method_name(target), method_descriptor(target.params, target.result)
    if not method.code:
        file.add_method(name, signature, ABSTRACT, None)
        return
    flags = STATIC if target.dispatch == "static" else 0
    file.add_method(name, signature, flags, file.encoder.method(method))
    if target.dispatch == "exact":
        arguments = " ".join(f"${index}" for index in range(method.arity))
        source = f"{arguments} invokespecial {file.name}.{name}{signature} return"
        file.add_routine(exact_name(target), target.params, target.result, source, FINAL)
