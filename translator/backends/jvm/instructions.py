"""Encode stack code, and the instruction lists of `backends.routines`, as JVM bytecode."""

import struct
from functools import cache
from itertools import accumulate
from typing import Any

from translator.backends import routines
from translator.backends.jvm.code import TOP, Body, Frame, Piece, object_type
from translator.backends.jvm.opcodes import OP
from translator.backends.jvm.pool import (
    FIELD,
    INTERFACE_METHOD,
    MAX_STRING_UNITS,
    METHOD,
    Pool,
    class_of,
    descriptor,
    internal_name,
    method_descriptor,
    u2,
    words,
)
from translator.backends.names import member_name, support_class
from translator.flow.types import BOOL, BYTE, FLOAT, INT, INT32, VOID, Type
from translator.optimizer.stack_code import (
    INITIALIZER,
    OBJECT,
    Instruction,
    Method,
    Target,
    float_bits,
    utf16_units,
)
from translator.restricted.host import PRIMITIVES, Primitive

SUPPORT = internal_name(*support_class("Support"))
# What each kind of condition takes from the stack.
OPERANDS = {
    **{kind: (kind, kind) for kind in (INT, INT32, FLOAT)},
    **{"uint": (INT, INT), "ref": (OBJECT, OBJECT), "null": (OBJECT,)},
}

_PREFIXES = {INT: "l", FLOAT: "d", BOOL: "i", INT32: "i", VOID: ""}
_ITEM_PREFIXES = _PREFIXES | {BOOL: "b", BYTE: "b"}
_ARRAY_CODES = {BOOL: 4, FLOAT: 7, BYTE: 8, INT32: 10, INT: 11}
VERIFICATION_TYPES = {BOOL: b"\1", INT32: b"\1", FLOAT: b"\3", INT: b"\4"}
_FIELD_OPCODES = {
    **{"getfield": "getfield", "setfield": "putfield"},
    **{"getstatic": "getstatic", "setstatic": "putstatic"},
}
_FIXED = {
    **{f"int_{name}": f"l{name}" for name in "add sub mul div rem and or xor shl shr ushr".split()},
    **{f"float_{name}": f"d{name}" for name in ("add", "sub", "mul", "div", "neg")},
    **{f"bool_{name}": f"i{name}" for name in ("and", "or", "xor")},
    "bool_not": "iconst_1 ixor",
    "int_to_float": f"invokestatic {SUPPORT}.to_float(J)D",
    "float_to_int": "d2l",
    "narrow": "l2i",
    "widen": "i2l",
    "null": "aconst_null",
    "array_len": "arraylength",
    "array_slot": "",
    "array_copy": "invokestatic java/lang/System.arraycopy(LObject;ILObject;II)V",
    "unreachable": f"invokestatic {SUPPORT}.unreachable()LThrowable; athrow",
    "uncaught": f"invokestatic {SUPPORT}.uncaught(LObject;)LThrowable; athrow",
}
_CONTROL = frozenset({"label", "jump", "jump_if", "switch"})
_CLASS_OPERANDS = ("new", "anewarray", "checkcast", "instanceof")
_WITH_OPERAND = (*_CLASS_OPERANDS, *"invoke get put if goto".split())
# Code that never runs, and takes a method past the 325 bytes that HotSpot inlines at most.
_PADDING, _PADDING_LABEL = OP["nop"] * 324 + OP["aconst_null"] + OP["athrow"], -1
_INLINE_WORDS = 4  # what an instruction may add to the stack while it works


def method_name(target: Target) -> str:
    return "<clinit>" if target.name == INITIALIZER else member_name(target.name)


def exact_name(target: Target) -> str:
    """The bridge through which any class can call a virtual method without dispatch."""
    return member_name(f"{target.name}#{target.holder}")


def comparison(kind: str, relation: str) -> tuple[str, str]:
    """The instructions that prepare a conditional jump, and its mnemonic."""
    if kind == FLOAT:
        # dcmpg takes NaN for "greater", and dcmpl for "less".
        ordered = relation.removeprefix("not_")
        negations = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}
        jump = relation if ordered == relation else negations[ordered]
        return "dcmpg" if ordered in ("lt", "le") else "dcmpl", f"if{jump}"
    if kind == "null":
        return "", "ifnull" if relation == "eq" else "ifnonnull"
    before = {INT: "lcmp", "uint": f"invokestatic {SUPPORT}.compare_unsigned(JJ)I"}.get(kind, "")
    return before, {INT32: "if_icmp", "ref": "if_acmp"}.get(kind, "if") + relation


@cache
def variable(action: str, offset: int, type_: Type) -> bytes:
    prefix = _PREFIXES.get(type_, "a")
    if offset < 4:
        return bytes([OP[f"i{action}_0"][0] + 4 * "ilfda".index(prefix) + offset])
    opcode = OP[prefix + action]
    return opcode + offset.to_bytes() if offset < 256 else OP["wide"] + opcode + u2(offset)


def _expand(signature: str) -> str:
    """Instruction lists may leave out "java/lang/" in a descriptor."""
    for name in ("Object", "String", "StringBuilder", "CharSequence", "Throwable"):
        signature = signature.replace(f"L{name};", f"Ljava/lang/{name};")
    return signature


class Encoder:
    """Encodes the methods of one class."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._encoded: dict[Instruction, bytes] = {}
        self._jumps: dict[Instruction, tuple[bytes, bytes]] = {}

    def method(self, method: Method) -> Body:
        offsets = [0, *accumulate(map(words, method.slots))]
        types = [self._verification_type(type_) for type_ in method.slots]
        gaps = [(TOP,) * words(type_) for type_ in method.slots]

        @cache
        def frame(live: int) -> Frame:
            entries: list[bytes] = []
            for slot in range(live.bit_length()):
                entries += (types[slot],) if live >> slot & 1 else gaps[slot]
            return tuple(entries)

        pieces: list[Piece] = []
        encoded = self._encoded
        for instruction in method.code:
            piece = encoded.get(instruction)
            if piece is not None:
                pieces.append(piece)
            elif (name := instruction[0]) == "load" or name == "store":
                pieces.append(variable(name, offsets[instruction[1]], instruction[2]))
            elif name in _CONTROL:
                pieces += self.control(instruction)
            else:
                pieces.append(encoded.setdefault(instruction, self.instruction(*instruction)))

        frames = {label: frame(live) for label, live in method.live.items()}
        if method.is_out_of_line:
            frames[_PADDING_LABEL] = ()
            pieces += [(None, _PADDING_LABEL), _PADDING]

        def frames_after_jumps() -> dict[int, Frame]:
            frames, live, index = {}, (1 << method.arity) - 1, 0
            for name, *operands in method.code:
                if name == "label":
                    live = method.live[operands[0]]
                elif name == "store":
                    live |= 1 << operands[0]
                elif name == "jump_if":
                    index += 1
                    frames[index] = frame(live)
                index += 1
            return frames

        return Body(
            method.target.name,
            2 * method.depth + _INLINE_WORDS,
            offsets[-1],
            frame((1 << method.arity) - 1),
            frames,
            pieces,
            frames_after_jumps,
        )

    def routine(self, source: str, params: tuple[Type, ...], result: Type, this: str = "") -> Body:
        """A method with no locals. `this` is the class of its receiver, which is then "$0"."""
        entry = tuple(map(self._verification_type, params))
        if this:
            params, entry = (OBJECT, *params), (object_type(self.pool.class_(this)), *entry)
        offsets = [0, *accumulate(map(words, params))]
        body = Body(source, offsets[-1] + 3 * _INLINE_WORDS, offsets[-1], entry, {})
        for mnemonic, operand in routines.parse(source, _takes_operand):
            if mnemonic in ("label", "catch"):
                body.frames[operand] = entry
                body.pieces.append((None, operand))
                if mnemonic == "catch":
                    body.handler = (operand, operand)
            elif mnemonic == "$":
                body.pieces.append(variable("load", offsets[int(operand)], params[int(operand)]))
            elif mnemonic == "return":
                body.pieces.append(self.instruction("return", result))
            elif mnemonic.startswith(("if", "goto")):
                body.pieces.append((OP[mnemonic], operand))
            else:
                body.pieces.append(self._listed(mnemonic, operand))
        return body

    def _verification_type(self, type_: Type) -> bytes:
        return VERIFICATION_TYPES.get(type_) or object_type(self.pool.class_(class_of(type_)))

    def control(self, instruction: Instruction) -> tuple[Piece, ...]:
        name, label = instruction[0], instruction[-1]
        if name == "label":
            return ((None, label),)
        if name != "jump_if":
            return ((OP["goto" if name == "jump" else "tableswitch"], label),)
        jump = self._jumps.get(instruction[1:3])
        if jump is None:
            before, mnemonic = comparison(*instruction[1:3])
            jump = self._jumps[instruction[1:3]] = (self._inline(before), OP[mnemonic])
        return jump[0], (jump[1], label)

    def instruction(self, name: str, *operands: Any) -> bytes:
        if name in _FIXED:
            return self._inline(_FIXED[name])
        pool, first = self.pool, operands[0]
        if name in _FIELD_OPCODES:
            member = (class_of(first), member_name(operands[1]), descriptor(operands[2]))
            return OP[_FIELD_OPCODES[name]] + pool.member(FIELD, *member)
        item = first[1:] if isinstance(first, str) else ""
        match name:
            case "call":
                return self._call(first)
            case "int32":
                return self._int32(first)
            case "int":
                return self._long(first)
            case "float":
                short = {0: OP["dconst_0"], float_bits(1.0): OP["dconst_1"]}.get(first)
                return short or OP["ldc2_w"] + pool.double(first)
            case "str":
                return self._string(utf16_units(first))
            case "pop":
                return OP["pop2" if words(first) == 2 else "pop"]
            case "return":
                return OP[_PREFIXES.get(first, "a") + "return"]
            case "new":
                constructor = pool.member(METHOD, class_of(first), "<init>", "()V")
                new = OP["new"] + pool.class_(class_of(first))
                return new + OP["dup"] + OP["invokespecial"] + constructor
            case "cast" | "checked_cast":
                return OP["checkcast"] + pool.class_(class_of(first))
            case "isinstance":
                return OP["instanceof"] + pool.class_(class_of(first))
            case "new_array" if item in _ARRAY_CODES:
                return OP["newarray"] + _ARRAY_CODES[item].to_bytes()
            case "new_array":
                return OP["anewarray"] + pool.class_(class_of(item))
            case "array_get":
                unsigned = self._int32(0xFF) + OP["iand"] if item == BYTE else b""
                return OP[_ITEM_PREFIXES.get(item, "a") + "aload"] + unsigned
            case "array_set":
                return OP[_ITEM_PREFIXES.get(item, "a") + "astore"]
            case "test" if first == "instance":
                return b""
            case "test":
                # A call keeps the stack empty at every label, and is always inlined.
                return self._support(f"{first}_{operands[1]}", OPERANDS[first], BOOL)
            case "host":
                primitive = PRIMITIVES[first]
                if routines.is_inline(primitive.jvm):
                    return self._inline(primitive.jvm)
                return self._support(
                    first, primitive.params, primitive.result, holder_of(primitive)
                )
        raise NotImplementedError(f"the JVM backend cannot encode {name}")

    def _support(
        self, name: str, params: tuple[Type, ...], result: Type, holder: str = SUPPORT
    ) -> bytes:
        signature = method_descriptor(params, result)
        return OP["invokestatic"] + self.pool.member(METHOD, holder, name, signature)

    def _call(self, target: Target) -> bytes:
        owner, signature = class_of(target.holder), method_descriptor(target.params, target.result)
        name = exact_name(target) if target.dispatch == "exact" else method_name(target)
        if target.dispatch == "interface":
            member = self.pool.member(INTERFACE_METHOD, owner, name, signature)
            return OP["invokeinterface"] + member + bytes([1 + sum(map(words, target.params)), 0])
        opcode = OP["invokestatic" if target.dispatch == "static" else "invokevirtual"]
        return opcode + self.pool.member(METHOD, owner, name, signature)

    def _int32(self, value: int) -> bytes:
        if -1 <= value <= 5:
            return bytes([OP["iconst_0"][0] + value])
        if -0x80 <= value < 0x80:
            return OP["bipush"] + struct.pack(">b", value)
        if -0x8000 <= value < 0x8000:
            return OP["sipush"] + struct.pack(">h", value)
        return _load_constant(self.pool.integer(value))

    def _long(self, value: int) -> bytes:
        if value in (0, 1):
            return OP[f"lconst_{value}"]
        if -0x80 <= value < 0x80:
            return self._int32(value) + OP["i2l"]
        return OP["ldc2_w"] + self.pool.long(value)

    def _string(self, units: str) -> bytes:
        if len(units) <= MAX_STRING_UNITS:
            return _load_constant(self.pool.string(units))
        code = self._inline("new java/lang/StringBuilder dup")
        code += self._inline("invokespecial java/lang/StringBuilder.<init>()V")
        for start in range(0, len(units), MAX_STRING_UNITS):
            code += self._string(units[start : start + MAX_STRING_UNITS])
            code += self._inline(
                "invokevirtual java/lang/StringBuilder.append(LString;)LStringBuilder;"
            )
        return code + self._inline("invokevirtual java/lang/StringBuilder.toString()LString;")

    def _inline(self, source: str) -> bytes:
        return b"".join([self._listed(*each) for each in routines.parse(source, _takes_operand)])

    def _listed(self, mnemonic: str, operand: str) -> bytes:
        """Besides opcodes there is "invokestatic.interface", for an interface's static methods."""
        if mnemonic in ("int", "long"):
            return (self._int32 if mnemonic == "int" else self._long)(int(operand, 0))
        if mnemonic == "text":
            return self._string(operand)
        if not operand:
            return OP[mnemonic]
        if mnemonic in _CLASS_OPERANDS:
            return OP[mnemonic] + self.pool.class_(operand)
        owner, member = operand.split(".")
        if mnemonic.startswith("invoke"):
            name, signature = member.split("(")
            kind = INTERFACE_METHOD if mnemonic.endswith("interface") else METHOD
            method = self.pool.member(kind, owner, name, _expand("(" + signature))
            if mnemonic == "invokeinterface":
                # Instruction lists pass only references to these.
                return OP[mnemonic] + method + bytes([1 + signature.split(")")[0].count(";"), 0])
            return OP[mnemonic.removesuffix(".interface")] + method
        name, type_ = member.split(":")
        return OP[mnemonic] + self.pool.member(FIELD, owner, name, _expand(type_))


def holder_of(primitive: Primitive) -> str:
    """Verifying a class loads those that it names, so what few programs need is kept apart."""
    module = primitive.body.__module__.rpartition(".")[2]
    return SUPPORT if module in ("host", "process") else f"{SUPPORT}${module}"


def _takes_operand(mnemonic: str) -> bool:
    return mnemonic.startswith(_WITH_OPERAND)


def _load_constant(index: bytes) -> bytes:
    return OP["ldc_w"] + index if index[0] else OP["ldc"] + index[1:]
