"""Encode a facade's classes, with the parameters, properties and attributes that C# reads."""

import struct

from translator.backends.clr import classes as flags
from translator.backends.clr.classes import ClrClass, ClrMethod, ClrParameter, Constant, clr_method
from translator.backends.clr.code import Body, Layout, Part
from translator.backends.clr.instructions import encode_instruction, encode_jump, inline, variable
from translator.backends.clr.opcodes import OP
from translator.backends.clr.symbols import (
    ARRAY,
    BY_REFERENCE,
    ClrType,
    Derived,
    FieldSymbol,
    HostType,
    MethodSymbol,
    TypeSymbol,
    Variable,
)
from translator.facade import model
from translator.facade.model import Class, Member, Method, Parameter, Ref, Step
from translator.flow.types import INT32

_EXTENSION = HostType("System.Runtime.CompilerServices.ExtensionAttribute")
_PARAMS = HostType("System.ParamArrayAttribute")
_ENUM_VALUE, _ENUM_MEMBER, _OPTIONAL = 0x606, 0x8056, 0x1010
_PRIVATE, _ASSEMBLY, _ACCESS, _STATIC, _FINAL, _NEW_SLOT, _ACCESSOR = 1, 3, 7, 16, 32, 0x100, 0x800
_FIELD_OPCODES = {
    **{model.GET: "ldfld", model.SET: "stfld"},
    **{model.GET_STATIC: "ldsfld", model.SET_STATIC: "stsfld"},
}
_TYPE_OPCODES = {"array": "newarr", "store_at": "stobj", "clear_at": "initobj"}
# This keeps the stack trace that the exception already has.
_THROW = (
    "castclass System.Exception call System.Runtime.ExceptionServices.ExceptionDispatchInfo"
    "::Throw(System.Exception)void ldnull throw"
)
_SPARE_VALUES = 8


def facade_class(class_: Class) -> ClrClass:
    own = _type(class_.ref)
    is_interface = class_.ref.kind == model.INTERFACE
    kind = "interface" if is_interface else "final" if class_.is_final else "open"
    access = flags.CLASS_FLAGS["static" if class_.is_static else kind] | flags.PUBLIC_CLASS
    fields = [(FieldSymbol(own, "value__", INT32), _ENUM_VALUE)] * (class_.ref.kind == model.ENUM)
    constants = {}
    for field in class_.fields:
        symbol = FieldSymbol(own, field.name, _type(field.type))
        if field.constant is None:
            fields.append((symbol, _ASSEMBLY | _STATIC * field.is_static | _FINAL * field.is_final))
        else:
            fields.append((symbol, _ENUM_MEMBER))
            constants[symbol] = _constant(field.constant, field.type)
    return ClrClass(
        own,
        access - class_.is_hidden,
        None if is_interface else _type(class_.base),
        tuple(map(_type, class_.interfaces)),
        fields,
        [_method(class_, method) for method in class_.methods],
        tuple(constants.items()),
        _EXTENSION if any(method.is_extension for method in class_.methods) else None,
    )


def _type(type_: Ref) -> ClrType:
    if type_.kind == model.NATIVE:
        return type_.name
    if type_.kind == model.VARIABLE:
        return Variable(int(type_.name))
    arguments = tuple(map(_type, type_.arguments))
    if type_.kind in (model.ARRAY, model.REFERENCE):
        return Derived(ARRAY if type_.kind == model.ARRAY else BY_REFERENCE, arguments[0])
    name = f"{type_.name}`{len(arguments)}" if arguments else type_.name
    return HostType(name, type_.assembly, type_.is_value, arguments=arguments)


def _symbol(member: Member) -> MethodSymbol:
    is_initializer = member.use == model.NEW and bool(member.name)
    name = ".cctor" if is_initializer else member.name or ".ctor"
    has_this = member.use != model.STATIC and not is_initializer
    params = tuple(map(_type, member.params))
    return MethodSymbol(_type(member.owner), name, has_this, params, _type(member.result))


def _method(class_: Class, method: Method) -> ClrMethod:
    encoded = clr_method(_symbol(class_.member(method)), _body(method) if method.code else None)
    access = encoded.flags | _ACCESSOR * bool(method.property_name)
    if method.use == model.VIRTUAL and method.code:
        access |= _FINAL  # Python would never call an override
    if method.implements is not None:
        access = access & ~_ACCESS | _PRIVATE | _NEW_SLOT
    elif method.is_hidden:
        access = access & ~_ACCESS | _ASSEMBLY
    return encoded._replace(
        flags=access,
        parameters=tuple(map(_parameter, method.params)),
        overridden=None if method.implements is None else _symbol(method.implements),
        property_name=method.property_name,
        marker=_EXTENSION if method.is_extension else None,
    )


def _parameter(parameter: Parameter) -> ClrParameter:
    if parameter.default is model.REQUIRED:
        return ClrParameter(parameter.name, 0, None, _PARAMS if parameter.is_rest else None)
    constant = _constant(parameter.default, parameter.type)
    return ClrParameter(parameter.name, _OPTIONAL, constant, None)


def _constant(value: object, type_: Ref) -> Constant:
    """Its element type and its bytes (ECMA-335 II.22.9)."""
    if value is None:
        return 0x12, bytes(4)
    if isinstance(value, str):
        return 0x0E, value.encode("utf-16-le", "surrogatepass")
    layouts = {model.BOOL: (0x02, "<?"), model.LONG: (0x0A, "<q"), model.DOUBLE: (0x0D, "<d")}
    element, layout = layouts.get(type_, (0x08, "<i"))
    return element, struct.pack(layout, value)


def _body(method: Method) -> Body:
    layout, steps = Layout(), list(method.code)
    if method.handler:
        steps += [("leave", "done"), ("label", "caught"), *method.handler]
        steps += [("leave", "done"), ("label", "done"), ("finish",)]
    for step in steps:
        if step[0] == "jump_if":
            layout.control(encode_jump(step[1], step[2]), step[3])
        elif step[0] in ("label", "leave", "jump", "switch"):
            layout.control("br" if step[0] == "jump" else step[0], step[1])
        else:
            layout.run += _encode(step)
    parts, offsets, handler = layout.finish(), layout.offsets, None
    if method.handler:
        handler = offsets["caught"], offsets["done"], TypeSymbol(HostType("System.Exception"))
    return Body(parts, method.widest_call + _SPARE_VALUES, (), handler)


def _encode(step: Step) -> tuple[Part, ...]:
    match step:
        case "argument", number:
            return (variable("load", number, number + 1),)
        case "use", member:
            return _use(member)
        case "address", member:
            return OP["ldftn"], _symbol(member)
        case ("allocate", _) | ("from_object", model.OBJECT):
            return ()
        case "to_object", type_:
            return (OP["box"], TypeSymbol(_type(type_))) if type_.is_value else ()
        case "from_object", type_ if type_.kind == model.REFERENCE:
            return OP["unbox"], TypeSymbol(_type(type_.arguments[0]))
        case "from_object", type_:
            return OP["unbox.any"], TypeSymbol(_type(type_))
        case "is", type_:
            return OP["isinst"], TypeSymbol(_type(type_)), *inline("ldnull cgt.un")
        case name, type_ if name in _TYPE_OPCODES:
            return OP[_TYPE_OPCODES[name]], TypeSymbol(_type(type_))
        case ("dup" | "drop" | "finish" | "throw" as name,):
            return inline({"dup": "dup", "drop": "pop", "finish": "ret", "throw": _THROW}[name])
    return encode_instruction(*step)


def _use(member: Member) -> tuple[Part, ...]:
    if member.use in _FIELD_OPCODES:
        field = FieldSymbol(_type(member.owner), member.name, _type(member.result))
        return OP[_FIELD_OPCODES[member.use]], field
    is_dispatched = member.use == model.VIRTUAL and not member.owner.is_value
    opcode = "newobj" if member.use == model.NEW else "callvirt" if is_dispatched else "call"
    return OP[opcode], _symbol(member)
