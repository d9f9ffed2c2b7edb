"""Classes as they wait for linking, with the flags of ECMA-335 II.23.1."""

from typing import NamedTuple

from translator.backends.clr.code import Body
from translator.backends.clr.instructions import Encoder, constructor_symbol, method_symbol, routine
from translator.backends.clr.symbols import ClrType, FieldSymbol, MethodSymbol
from translator.backends.names import member_name
from translator.optimizer.stack_code import OBJECT, Method, NativeClass, finalizer_of

_INTERFACE, _ABSTRACT_CLASS, _SEALED = 0x20, 0x80, 0x100
PUBLIC_CLASS = 0x1 | 0x100000  # and BeforeFieldInit, so that only its statics wait for `.cctor`
CLASS_FLAGS = {
    "final": _SEALED,
    "open": 0,
    "static": _SEALED | _ABSTRACT_CLASS,
    "abstract": _ABSTRACT_CLASS,
    "interface": _INTERFACE | _ABSTRACT_CLASS,
}
_PUBLIC, _STATIC, _INIT_ONLY = 0x6, 0x10, 0x20
AGGRESSIVE_INLINING = 0x100
MUTABLE_STATIC = _PUBLIC | _STATIC
_VIRTUAL, _HIDE_BY_SIGNATURE, _NEW_SLOT, _ABSTRACT, _SPECIAL = 0x40, 0x80, 0x100, 0x400, 0x1800


Constant = tuple[int, bytes]  # an element type and a value


class ClrParameter(NamedTuple):
    name: str
    flags: int
    default: Constant | None
    marker: ClrType | None  # a custom attribute that takes no arguments


class ClrMethod(NamedTuple):
    symbol: MethodSymbol
    flags: int
    body: Body | None
    implementation: int = 0  # II.23.1.11
    parameters: tuple[ClrParameter, ...] = ()
    overridden: MethodSymbol | None = None
    property_name: str = ""
    marker: ClrType | None = None


class ClrClass(NamedTuple):
    name: ClrType
    flags: int
    base: ClrType | None
    interfaces: tuple[ClrType, ...]
    fields: list[tuple[FieldSymbol, int]]
    methods: list[ClrMethod]
    constants: tuple[tuple[FieldSymbol, Constant], ...] = ()
    marker: ClrType | None = None
    marked_fields: tuple[tuple[FieldSymbol, ClrType], ...] = ()


def clr_method(symbol: MethodSymbol, body: Body | None) -> ClrMethod:
    flags = _PUBLIC | _HIDE_BY_SIGNATURE | (0 if symbol.has_this else _STATIC)
    if symbol.name[0] == ".":
        flags |= _SPECIAL
    elif symbol.has_this:
        flags |= _VIRTUAL | (_ABSTRACT | _NEW_SLOT if body is None else 0)
    return ClrMethod(symbol, flags, body)


def clr_class(native: NativeClass, encoder: Encoder) -> ClrClass:
    def encode(method: Method) -> ClrMethod:
        body = encoder.method(method) if method.code else None
        return clr_method(method_symbol(method.target), body)

    fields = [
        (FieldSymbol(native.name, member_name(name), type_), _PUBLIC | flags)
        for members, flags in ((native.fields, 0), (native.statics, _STATIC | _INIT_ONLY))
        for name, type_ in members
    ]
    methods = [encode(method) for method in native.methods + finalizer_of(native, "Finalize")]
    base, interfaces = native.supertypes()
    if native.kind != "interface":
        base = base or OBJECT
        # No constructor does anything, so none calls its base's.
        methods.append(clr_method(constructor_symbol(native.name), routine("return")))
    flags = PUBLIC_CLASS | CLASS_FLAGS[native.kind]
    return ClrClass(native.name, flags, base, interfaces, fields, methods)
