"""Encode a facade's classes, with what javac and IDEs read (JVMS 4.7.9 and 4.7.24)."""

from itertools import accumulate

from translator.backends.jvm import classes as flags
from translator.backends.jvm.classes import ClassFile
from translator.backends.jvm.code import Body, Piece, attribute, object_type
from translator.backends.jvm.instructions import VERIFICATION_TYPES, variable
from translator.backends.jvm.opcodes import OP
from translator.backends.jvm.pool import (
    FIELD,
    INTERFACE_METHOD,
    METHOD,
    ROOT,
    class_of,
    descriptor,
    u2,
    words,
)
from translator.facade import model
from translator.facade.model import Class, Member, Method, Ref, Step
from translator.optimizer.stack_code import OBJECT, utf16_units

ENUM_BASE = "java.lang.Enum"
_VARARGS, _SYNTHETIC, _ENUM = 0x80, 0x1000, 0x4000
_THROWABLE = "java/lang/Throwable"
_FIELD_OPCODES = {
    **{model.GET: "getfield", model.SET: "putfield"},
    **{model.GET_STATIC: "getstatic", model.SET_STATIC: "putstatic"},
}
_SPARE_WORDS = 12


def facade_file(class_: Class) -> ClassFile:
    kind = "final" if class_.is_final or class_.is_static else "open"
    file = ClassFile(
        _class_of(class_.ref),
        "interface" if class_.ref.kind == model.INTERFACE else kind,
        _class_of(class_.base),
        tuple(map(_class_of, class_.interfaces)),
        flags=_SYNTHETIC * class_.is_hidden | _ENUM * (class_.base.name == ENUM_BASE),
        has_constructor=False,
    )
    supertypes = (class_.base, *class_.interfaces)
    if any(each.arguments for each in (class_.ref, *supertypes)) and not class_.is_hidden:
        variables = "".join(f"{variable_name(each)}:L{ROOT};" for each in class_.ref.arguments)
        signature = (variables and f"<{variables}>") + "".join(map(_signature, supertypes))
        file.attributes.append(_signature_attribute(file, signature))
    for field in class_.fields:
        access = _SYNTHETIC if field.constant is None else _ENUM
        access |= flags.STATIC * field.is_static | flags.FINAL * field.is_final
        file.add_field(utf16_units(field.name), _descriptor(field.type), access)
    for method in class_.methods:
        _add_method(file, class_, method)
    return file


def variable_name(type_: Ref) -> str:
    return f"T{int(type_.name) + 1}"


def _class_of(type_: Ref) -> str:
    if type_.kind == model.NATIVE:
        return class_of(type_.name)
    if type_.kind == model.ARRAY:
        return _descriptor(type_)
    return ROOT if type_.kind == model.VARIABLE else utf16_units(type_.name.replace(".", "/"))


def _descriptor(type_: Ref) -> str:
    if type_.kind == model.ARRAY:
        return "[" + _descriptor(type_.arguments[0])
    return descriptor(type_.name) if type_.kind == model.NATIVE else f"L{_class_of(type_)};"


def _signature(type_: Ref) -> str:
    if type_.kind == model.VARIABLE:
        return f"T{variable_name(type_)};"
    if type_.kind == model.ARRAY or not type_.arguments:
        return _descriptor(type_)
    return f"L{_class_of(type_)}<{''.join(map(_signature, type_.arguments))}>;"


def _signature_attribute(file: ClassFile, signature: str) -> bytes:
    return attribute(file.pool, "Signature", file.pool.utf8(signature))


def _method_descriptor(params: tuple[Ref, ...], result: Ref) -> str:
    return f"({''.join(map(_descriptor, params))}){_descriptor(result)}"


def _add_method(file: ClassFile, class_: Class, method: Method) -> None:
    is_initializer = method.use == model.NEW and bool(method.name)
    is_static = method.use == model.STATIC or is_initializer
    access = flags.STATIC * is_static | _SYNTHETIC * method.is_hidden
    access |= _VARARGS * any(each.is_rest for each in method.params)
    if method.use == model.VIRTUAL:
        # Python would never call an override.
        access |= flags.FINAL if method.code else flags.ABSTRACT
    erased = _method_descriptor(method.types, method.result)
    generic = f"({''.join(map(_signature, method.types))}){_signature(method.result)}"
    attributes = [] if generic == erased else [_signature_attribute(file, generic)]
    if method.params:
        names = [file.pool.utf8(utf16_units(each.name)) + u2(0) for each in method.params]
        table = len(names).to_bytes() + b"".join(names)
        attributes.append(attribute(file.pool, "MethodParameters", table))
    params = method.types if is_static else (class_.ref, *method.types)
    body = _Coder(file, method, params).body() if method.code else None
    name = "<clinit>" if is_initializer else utf16_units(method.name) or "<init>"
    file.add_method(name, erased, access, body, attributes)


class _Coder:
    def __init__(self, file: ClassFile, method: Method, params: tuple[Ref, ...]) -> None:
        self.encoder, self.pool = file.encoder, file.pool
        self.method = method
        self.params = params
        self.offsets = [0, *accumulate(words(_machine_type(each)) for each in params)]

    def body(self) -> Body:
        method = self.method
        entry = tuple(
            VERIFICATION_TYPES.get(_machine_type(each))
            or object_type(self.pool.class_(_class_of(each)))
            for each in self.params
        )
        steps = list(method.code)
        if method.handler:
            steps += [("finish",), ("label", _THROWABLE), *method.handler]
            steps += [] if steps[-1] == ("throw",) else [("finish",)]
        stack = 2 * method.widest_call + _SPARE_WORDS
        frames = {step[1]: entry for step in steps if step[0] == "label"}
        body = Body(method.name, stack, self.offsets[-1], entry, frames)
        body.handler = (_THROWABLE, _THROWABLE) if method.handler else None
        for step in steps:
            body.pieces += self._pieces(step)
        return body

    def _pieces(self, step: Step) -> tuple[Piece, ...]:
        if step[0] in ("label", "jump", "jump_if", "switch"):
            return self.encoder.control(step)
        return (self._encode(step),)

    def _encode(self, step: Step) -> bytes:
        class_ = self.pool.class_
        match step:
            case "argument", number:
                return variable("load", self.offsets[number], _machine_type(self.params[number]))
            case "use", member:
                return self._use(member)
            case "allocate", type_:
                return OP["new"] + class_(_class_of(type_)) + OP["dup"]
            case ("to_object", _) | ("from_object", model.OBJECT):
                return b""
            case "from_object" | "is" | "array" | "class" as name, type_:
                opcode = {"from_object": "checkcast", "is": "instanceof", "array": "anewarray"}
                return OP[opcode.get(name, "ldc_w")] + class_(_class_of(type_))
            case ("dup" | "drop" as name,):
                return OP["dup" if name == "dup" else "pop"]
            case ("throw",):
                return OP["checkcast"] + class_(_THROWABLE) + OP["athrow"]
            case ("finish",):
                return self.encoder.instruction("return", _machine_type(self.method.result))
        return self.encoder.instruction(*step)

    def _use(self, member: Member) -> bytes:
        owner, name = _class_of(member.owner), utf16_units(member.name) or "<init>"
        if member.use in _FIELD_OPCODES:
            field = self.pool.member(FIELD, owner, name, _descriptor(member.result))
            return OP[_FIELD_OPCODES[member.use]] + field
        is_interface = member.owner.kind == model.INTERFACE
        signature = _method_descriptor(member.params, member.result)
        method = self.pool.member(
            INTERFACE_METHOD if is_interface else METHOD, owner, name, signature
        )
        if member.use != model.VIRTUAL:
            return OP["invokestatic" if member.use == model.STATIC else "invokespecial"] + method
        if not is_interface:
            return OP["invokevirtual"] + method
        count = 1 + sum(words(_machine_type(each)) for each in member.params)
        return OP["invokeinterface"] + method + bytes([count, 0])


def _machine_type(type_: Ref) -> str:
    return type_.name if type_.kind == model.NATIVE else OBJECT
