"""Encode stack code, and the instruction lists of `backends.routines`, as IL.

The IL is correct but not verifiable: a cast that a test has proved is left out, and so is the
check that an array's own item type admits what is stored in it.
"""

import re
import struct
from functools import cache
from typing import Any

from translator.backends import routines
from translator.backends.clr.code import Body, Layout, Part
from translator.backends.clr.opcodes import JUMPS, OP
from translator.backends.clr.symbols import (
    SUPPORT,
    Data,
    FieldSymbol,
    MethodSymbol,
    TypeSymbol,
    parse_member,
    parse_type,
)
from translator.backends.names import member_name
from translator.flow.types import BOOL, BYTE, FLOAT, INT, INT32, VOID, Type
from translator.optimizer.stack_code import INITIALIZER, MAX_LITERAL, Instruction, Method, Target
from translator.restricted.host import PRIMITIVES

_FIXED = {
    **{f"int_{name}": name for name in "add sub mul div rem and or xor shl shr".split()},
    **{f"float_{name}": name for name in ("add", "sub", "mul", "div", "neg")},
    **{f"bool_{name}": name for name in ("and", "or", "xor")},
    **dict.fromkeys(("float_to_int", "widen"), "conv.i8"),
    "int_ushr": "shr.un",
    "bool_not": "int 0 ceq",
    "int_to_float": "conv.r8",
    "narrow": "conv.i4",
    "null": "ldnull",
    "pop": "pop",
    "return": "ret",
    "cast": "",
    "array_len": "ldlen conv.i4",
    "array_copy": "call System.Array::Copy(System.Array,int32,System.Array,int32,int32)void",
    "unreachable": "call Support::unreachable()object throw",
    "uncaught": "call Support::uncaught(object)object throw",
}
_FIELD_OPCODES = {
    "getfield": "ldfld",
    "setfield": "stfld",
    "getstatic": "ldsfld",
    "setstatic": "stsfld",
}
_ITEMS = {BOOL: "u1", BYTE: "u1", INT32: "i4", INT: "i8", FLOAT: "r8"}
_UNARY = (BOOL, "null", "instance")
_FLOAT_NEGATIONS = {"not_lt": "bge.un", "not_le": "bgt.un", "not_gt": "ble.un", "not_ge": "blt.un"}
_TYPE_OPERANDS = ("box", "castclass", "unbox", "unbox.any", "newarr")
_MEMBER_OPERANDS = ("call", "call.instance", "callvirt", "newobj", "ldftn", "ldsfld", "stsfld")
# Surrogates that are near each other make one stretch, so that there are few pieces.
_SURROGATES = re.compile("([\ud800-\udfff](?:[^\ud800-\udfff]{0,20000}+[\ud800-\udfff])*+)")
_UTF8 = "call System.Text.Encoding::get_UTF8()System.Text.Encoding"
_DECODE = "callvirt System.Text.Encoding::GetString(byte*,int32)str"
_INLINE_VALUES = 3  # what an instruction may add to the stack while it works


def method_symbol(target: Target) -> MethodSymbol:
    name = ".cctor" if target.name == INITIALIZER else member_name(target.name)
    has_this = target.dispatch != "static"
    return MethodSymbol(target.holder, name, has_this, target.params, target.result)


def constructor_symbol(class_name: Type) -> MethodSymbol:
    return MethodSymbol(class_name, ".ctor", True, (), VOID)


class Encoder:
    def __init__(self) -> None:
        self._encoded: dict[Instruction, tuple[Part, ...]] = {}

    def method(self, method: Method) -> Body:
        layout = Layout()
        run, encoded, arity = layout.run, self._encoded, method.arity
        for instruction in method.code:
            parts = encoded.get(instruction)
            if parts is not None:
                run += parts
            elif (name := instruction[0]) == "load" or name == "store":
                run.append(variable(name, instruction[1], arity))
            elif name == "jump_if":
                layout.control(encode_jump(instruction[1], instruction[2]), instruction[3])
            elif name in ("label", "jump", "switch"):
                layout.control("br" if name == "jump" else name, instruction[1])
                if name == "switch":  # it falls through on an index that is out of range
                    layout.control("br", instruction[1][-1])
            else:
                run += encoded.setdefault(instruction, encode_instruction(*instruction))
        return Body(layout.finish(), method.depth + _INLINE_VALUES, tuple(method.slots[arity:]))


def routine(source: str) -> Body:
    """A method with no locals. A handler ends at the next label."""
    layout = Layout()
    caught, end = "", ""
    for mnemonic, operand in routines.parse(source, _takes_operand):
        if mnemonic == "catch":
            caught = operand
            layout.control("label", caught)
        elif mnemonic == "label" or mnemonic in JUMPS:
            if mnemonic == "label" and caught and not end:
                end = operand
            layout.control(mnemonic, operand)
        else:
            layout.run += _listed(mnemonic, operand)
    parts, offsets = layout.finish(), layout.offsets
    handler = (offsets[caught], offsets[end], TypeSymbol(parse_type(caught))) if caught else None
    return Body(parts, 8, (), handler)


@cache
def variable(action: str, slot: int, arity: int) -> bytes:
    mnemonic = ("ld" if action == "load" else "st") + ("arg" if slot < arity else "loc")
    number = slot if slot < arity else slot - arity
    if (shortest := OP.get(f"{mnemonic}.{number}")) is not None:
        return shortest
    if number < 256:
        return OP[mnemonic + ".s"] + number.to_bytes()
    return OP[mnemonic] + struct.pack("<H", number)


@cache
def encode_jump(kind: str, relation: str) -> str:
    if kind in _UNARY:
        return "brfalse" if relation == "eq" else "brtrue"
    if kind == "uint" or relation == "ne":
        return f"b{relation}.un"
    return _FLOAT_NEGATIONS.get(relation) or f"b{relation}"


def _test(kind: str, relation: str) -> str:
    if kind in _UNARY:
        return "ldnull ceq" if relation == "eq" else "ldnull cgt.un"
    if kind == "uint":
        return "clt.un"
    if relation in ("lt", "eq", "gt"):
        return f"c{relation}"
    opposite = {"le": "cgt", "ne": "ceq", "ge": "clt"}[relation]
    return opposite + (".un" if kind == FLOAT and relation != "ne" else "") + " int 0 ceq"


def encode_instruction(name: str, *operands: Any) -> tuple[Part, ...]:
    if name in _FIXED:
        return inline(_FIXED[name])
    first = operands[0]
    if name in _FIELD_OPCODES:
        return OP[_FIELD_OPCODES[name]], FieldSymbol(first, member_name(operands[1]), operands[2])
    match name:
        case "call":
            is_dispatched = first.dispatch in ("virtual", "interface")
            return OP["callvirt" if is_dispatched else "call"], method_symbol(first)
        case "int32":
            return (_int32(first),)
        case "int":
            return (_long(first),)
        case "float":
            return (OP["ldc.r8"] + struct.pack("<q", first),)
        case "str":
            return _string(first)
        case "new":
            return OP["newobj"], constructor_symbol(first)
        case "checked_cast":
            return OP["castclass"], TypeSymbol(first)
        case "isinstance":
            return OP["isinst"], TypeSymbol(first)
        case "new_array":
            return OP["newarr"], TypeSymbol(first[1:])
        case "array_get":
            return (OP["ldelem." + _ITEMS.get(first[1:], "ref")],)
        case "array_slot":
            # With this prefix `ldelema` checks the index and not the type.
            return (
                ()
                if first[1:] in _ITEMS
                else (OP["readonly."] + OP["ldelema"], TypeSymbol(first[1:]))
            )
        case "array_set":
            item = _ITEMS.get(first[1:])
            return (OP["stind.ref" if item is None else "stelem." + item.replace("u", "i")],)
        case "test":
            return inline(_test(*operands))
        case "host":
            primitive = PRIMITIVES[first]
            if routines.is_inline(primitive.clr):
                return inline(primitive.clr)
            symbol = MethodSymbol(SUPPORT, first, False, primitive.params, primitive.result)
            return OP["call"], symbol
    raise NotImplementedError(f"the CLR backend cannot encode {name}")


def _int32(value: int) -> bytes:
    if -1 <= value <= 8:
        return bytes([OP["ldc.i4.0"][0] + value])
    if -0x80 <= value < 0x80:
        return OP["ldc.i4.s"] + struct.pack("<b", value)
    return OP["ldc.i4"] + struct.pack("<i", value)


def _long(value: int) -> bytes:
    if -(1 << 31) <= value < 1 << 31:
        return _int32(value) + OP["conv.i8"]
    return OP["ldc.i8"] + struct.pack("<q", value)


def _string(text: str) -> tuple[Part, ...]:
    """Literals are in UTF-16, and all of them together must fit in 16 MB. A long text is decoded
    from UTF-8 instead, in pieces, between the stretches that have surrogates."""
    if len(text) <= MAX_LITERAL:
        return OP["ldstr"], text
    parts: list[Part] = []
    for number, piece in enumerate(filter(None, _SURROGATES.split(text))):
        if _SURROGATES.match(piece):
            parts += OP["ldstr"], piece
        else:
            data = piece.encode()
            parts += *inline(_UTF8), OP["ldsflda"], Data(data), _int32(len(data))
            parts += inline(_DECODE)
        parts += inline("call str::Concat(str,str)str") if number else ()
    return tuple(parts)


@cache
def inline(source: str) -> tuple[Part, ...]:
    listed = routines.parse(source, _takes_operand)
    return tuple(part for mnemonic, operand in listed for part in _listed(mnemonic, operand))


def _takes_operand(mnemonic: str) -> bool:
    return mnemonic in (*JUMPS, *_TYPE_OPERANDS, *_MEMBER_OPERANDS)


def _listed(mnemonic: str, operand: str) -> tuple[Part, ...]:
    """Besides opcodes there is "call.instance", for the methods of structs."""
    if mnemonic == "$":
        return (variable("load", int(operand), int(operand) + 1),)
    if mnemonic == "&":
        return (OP["ldarga.s"] + int(operand).to_bytes(),)
    if mnemonic in ("int", "long"):
        return ((_int32 if mnemonic == "int" else _long)(int(operand, 0)),)
    if mnemonic == "text":
        return OP["ldstr"], operand
    if mnemonic in _TYPE_OPERANDS:
        return OP[mnemonic], TypeSymbol(parse_type(operand))
    if mnemonic in _MEMBER_OPERANDS:
        has_this = mnemonic in ("call.instance", "callvirt", "newobj")
        return OP[mnemonic.removesuffix(".instance")], parse_member(operand, has_this)
    return (OP["ret" if mnemonic == "return" else mnemonic],)
