"""Link encoded classes into an assembly: number them, and give every symbol its token."""

from functools import cache

from translator.backends.clr import metadata as tables
from translator.backends.clr.classes import ClrClass, ClrMethod, Constant
from translator.backends.clr.code import Part, aligned, link_body
from translator.backends.clr.metadata import Metadata, compressed
from translator.backends.clr.pe import CODE_ADDRESS, pe_file
from translator.backends.clr.symbols import (
    BUILT_IN,
    ClrType,
    Data,
    Derived,
    FieldSymbol,
    HostType,
    MethodSymbol,
    Symbol,
    TypeSymbol,
    Variable,
)
from translator.backends.names import class_name
from translator.cache import digest
from translator.flow.types import VOID, is_array

FRAMEWORK_VERSION = (10, 0, 0, 0)
_FRAMEWORK_KEY = bytes.fromhex("b03f5f7f11d50a3a")
_OWN_VERSION = (0, 0, 0, 0)
_STATIC_WITH_DATA = 0x116
_SHA1 = 0x8004
_VALUE_TYPE, _CLASS, _VARIABLE, _ARRAY = b"\x11", b"\x12", b"\x13", b"\x1d"
_FIELD, _LOCALS, _HAS_THIS = b"\x06", b"\x07", 0x20
_TYPE_TAGS = {tables.TYPE_DEF: 0, tables.TYPE_REF: 1, tables.TYPE_SPEC: 2}
_PARENT_TAGS = {tables.TYPE_REF: 1, tables.TYPE_SPEC: 4}
_MARKED_TAGS = {
    tables.METHOD_DEF: 0,
    tables.FIELD: 1,
    tables.TYPE_DEF: 3,
    tables.PARAM: 4,
    tables.ASSEMBLY: 14,
}
_PROPERTY, _SETTER, _GETTER, _NO_ARGUMENTS = 0x08, 1, 2, b"\1\0\0\0"
_ASSEMBLY_SCOPE, _NESTED_SCOPE, _INSTANCE = 2, 3, b"\x15"


def _token(table: int, row: int) -> bytes:
    return (table << 24 | row).to_bytes(4, "little")


def _row_of(token: bytes) -> int:
    return int.from_bytes(token[:3], "little")


def _split_name(type_: ClrType) -> tuple[str, str]:
    if isinstance(type_, str):
        return class_name(type_)
    assert isinstance(type_, HostType)
    namespace, _, name = type_.name.rpartition(".")
    return namespace, name


class Assembly:
    def __init__(self, classes: list[ClrClass], runtime: str | None = None) -> None:
        """Classes that are not among these are in the assembly named `runtime`."""
        self._runtime = runtime
        self._marker = next((each.marker for each in classes if each.marker), None)
        self._metadata = Metadata()
        self._code = bytearray()
        self._type_rows = {each.name: row for row, each in enumerate(classes, 2)}
        bodies = [method.body for each in classes for method in each.methods if method.body]
        data = dict.fromkeys(part for body in bodies for part in body.parts if type(part) is Data)
        fields: list[Symbol] = [*data, *(symbol for each in classes for symbol, _ in each.fields)]
        methods = [method.symbol for each in classes for method in each.methods]
        self._defined: dict[Symbol, bytes] = {}
        for table, symbols in ((tables.FIELD, fields), (tables.METHOD_DEF, methods)):
            self._defined |= {symbol: _token(table, row) for row, symbol in enumerate(symbols, 1)}
        self._resolve = cache(self._resolve_part)
        self._signature = cache(self._type_signature)
        self._metadata.add(tables.TYPE_DEF, 0, self._metadata.string("<Module>"), 0, 0, 1, 1)
        for each_data in data:
            self._define_data(each_data)
        for each in classes:
            self._define_class(each)

    def content_digest(self) -> str:
        return digest(self._metadata.encode(bytes(self._code)))

    def finish(self, name: str, entry: Symbol | None = None) -> bytes:
        metadata, code = self._metadata, bytes(self._code)
        metadata.add(tables.MODULE, 0, metadata.string(f"{name}.dll"), 1, 0, 0)
        metadata.add(tables.ASSEMBLY, _SHA1, *_OWN_VERSION, 0, 0, metadata.string(name), 0)
        self._mark(tables.ASSEMBLY, 1, self._marker)  # C# looks for extension methods only then
        return pe_file(code, metadata.encode(code), None if entry is None else self._defined[entry])

    def _define_data(self, data: Data) -> None:
        """As a field of `<Module>`."""
        metadata = self._metadata
        symbol = FieldSymbol("", f"data{len(metadata.tables[tables.FIELD])}", "byte")
        row = metadata.add(tables.FIELD, _STATIC_WITH_DATA, *self._name_and_signature(symbol))
        metadata.add(tables.FIELD_RVA, CODE_ADDRESS + len(self._code), row)
        self._code += aligned(data.content)

    def _define_class(self, class_: ClrClass) -> None:
        metadata = self._metadata
        base = 0 if class_.base is None else self._coded_type(class_.base)
        namespace, name = map(metadata.string, _split_name(class_.name))
        firsts = [len(metadata.tables[table]) + 1 for table in (tables.FIELD, tables.METHOD_DEF)]
        row = metadata.add(tables.TYPE_DEF, class_.flags, name, namespace, base, *firsts)
        for interface in sorted(map(self._coded_type, class_.interfaces)):
            metadata.add(tables.INTERFACE_IMPL, row, interface)
        for symbol, flags in class_.fields:
            metadata.add(tables.FIELD, flags, *self._name_and_signature(symbol))
        for symbol, marker in class_.marked_fields:
            self._mark(tables.FIELD, _row_of(self._defined[symbol]), marker)
        for symbol, constant in class_.constants:
            self._add_constant(_row_of(self._defined[symbol]) << 2, constant)
        for method in class_.methods:
            self._define_method(method, row)
        self._define_properties(class_, row)
        self._mark(tables.TYPE_DEF, row, class_.marker)

    def _define_properties(self, class_: ClrClass, class_row: int) -> None:
        """A getter comes before its setter."""
        metadata, rows = self._metadata, dict[str, int]()
        for method in class_.methods:
            name, symbol = method.property_name, method.symbol
            if name and name not in rows:
                start = bytes([_PROPERTY | _HAS_THIS * symbol.has_this, 0])
                blob = metadata.blob(start + self._signature(symbol.result))
                rows[name] = metadata.add(tables.PROPERTY, 0, metadata.string(name), blob)
            if name:
                role, row = _SETTER if symbol.params else _GETTER, _row_of(self._defined[symbol])
                metadata.add(tables.METHOD_SEMANTICS, role, row, rows[name] << 1 | 1)
        if rows:
            metadata.add(tables.PROPERTY_MAP, class_row, min(rows.values()))

    def _add_constant(self, parent: int, constant: Constant) -> None:
        self._metadata.add(tables.CONSTANT, constant[0], parent, self._metadata.blob(constant[1]))

    def _mark(self, table: int, row: int, marker: ClrType | None) -> None:
        if marker is not None:
            constructor = _row_of(self._resolve(MethodSymbol(marker, ".ctor", True, (), VOID)))
            parent, blob = row << 5 | _MARKED_TAGS[table], self._metadata.blob(_NO_ARGUMENTS)
            self._metadata.add(tables.CUSTOM_ATTRIBUTE, parent, constructor << 3 | 3, blob)

    def _define_method(self, method: ClrMethod, class_row: int) -> None:
        metadata, body, address = self._metadata, method.body, 0
        if body is not None:
            address, locals_token = CODE_ADDRESS + len(self._code), bytes(4)
            if body.locals:
                types = b"".join(map(self._signature, body.locals))
                blob = metadata.blob(_LOCALS + compressed(len(body.locals)) + types)
                row = metadata.share(tables.STAND_ALONE_SIG, blob)
                locals_token = _token(tables.STAND_ALONE_SIG, row)
            self._code += link_body(body, self._resolve, locals_token)
        named = self._name_and_signature(method.symbol)
        flags, first = (method.implementation, method.flags), len(metadata.tables[tables.PARAM]) + 1
        row = metadata.add(tables.METHOD_DEF, address, *flags, *named, first)
        for number, each in enumerate(method.parameters, 1):
            own_row = metadata.add(tables.PARAM, each.flags, number, metadata.string(each.name))
            if each.default is not None:
                self._add_constant(own_row << 2 | 1, each.default)
            self._mark(tables.PARAM, own_row, each.marker)
        if method.overridden is not None:
            token = self._resolve(method.overridden)
            overridden = _row_of(token) << 1 | (token[3] == tables.MEMBER_REF)
            metadata.add(tables.METHOD_IMPL, class_row, row << 1, overridden)
        self._mark(tables.METHOD_DEF, row, method.marker)

    def _resolve_part(self, part: Part) -> bytes:
        if isinstance(part, bytes):
            return part
        if isinstance(part, str):
            return _token(tables.USER_STRING, self._metadata.user_string(part))
        if isinstance(part, TypeSymbol):
            return _token(*self._type_row(part.type))
        if isinstance(part, Data) or part.owner in self._type_rows:
            return self._defined[part]
        table, owner = self._type_row(part.owner)
        parent = owner << 3 | _PARENT_TAGS[table]
        row = self._metadata.share(tables.MEMBER_REF, parent, *self._name_and_signature(part))
        return _token(tables.MEMBER_REF, row)

    def _name_and_signature(self, member: FieldSymbol | MethodSymbol) -> tuple[int, int]:
        if isinstance(member, FieldSymbol):
            signature = _FIELD + self._signature(member.type)
        else:
            signature = bytes([_HAS_THIS * member.has_this]) + compressed(len(member.params))
            signature += b"".join(map(self._signature, (member.result, *member.params)))
        return self._metadata.string(member.name), self._metadata.blob(signature)

    def _type_signature(self, type_: ClrType) -> bytes:
        type_ = BUILT_IN.get(type_, type_)
        if isinstance(type_, Derived):
            return type_.element.to_bytes() + self._signature(type_.of)
        if isinstance(type_, Variable):
            return _VARIABLE + compressed(type_.number)
        if isinstance(type_, str) and is_array(type_):
            return _ARRAY + self._signature(type_[1:])
        if isinstance(type_, HostType) and type_.element:
            return type_.element.to_bytes(2).lstrip(b"\0")
        if isinstance(type_, HostType) and type_.arguments:
            generic = self._signature(type_._replace(arguments=()))
            arguments = b"".join(map(self._signature, type_.arguments))
            return _INSTANCE + generic + compressed(len(type_.arguments)) + arguments
        is_struct = isinstance(type_, HostType) and type_.is_struct
        return (_VALUE_TYPE if is_struct else _CLASS) + compressed(self._coded_type(type_))

    def _coded_type(self, type_: ClrType) -> int:
        table, row = self._type_row(type_)
        return row << 2 | _TYPE_TAGS[table]

    def _type_row(self, type_: ClrType) -> tuple[int, int]:
        metadata = self._metadata
        type_ = BUILT_IN.get(type_, type_)
        if type_ in self._type_rows:
            return tables.TYPE_DEF, self._type_rows[type_]
        if isinstance(type_, HostType) and "+" in type_.name:
            outer, inner = type_.name.split("+")
            scope = self._type_row(HostType(outer, type_.assembly))[1] << 2 | _NESTED_SCOPE
            row = metadata.share(tables.TYPE_REF, scope, *map(metadata.string, (inner, "")))
            return tables.TYPE_REF, row
        if isinstance(type_, HostType) and not type_.arguments:
            scope = self._assembly_row(type_.assembly, FRAMEWORK_VERSION, _FRAMEWORK_KEY)
        elif not isinstance(type_, str) or is_array(type_):
            blob = metadata.blob(self._signature(type_))
            return tables.TYPE_SPEC, metadata.share(tables.TYPE_SPEC, blob)
        elif self._runtime is None:
            raise KeyError(f"the class {type_} is used but not defined")
        else:
            scope = self._assembly_row(self._runtime, _OWN_VERSION, b"")
        names = map(metadata.string, reversed(_split_name(type_)))
        return tables.TYPE_REF, metadata.share(
            tables.TYPE_REF, scope << 2 | _ASSEMBLY_SCOPE, *names
        )

    def _assembly_row(self, name: str, version: tuple[int, ...], key: bytes) -> int:
        metadata = self._metadata
        row = (*version, 0, metadata.blob(key), metadata.string(name), 0, 0)
        return metadata.share(tables.ASSEMBLY_REF, *row)
