"""The CLR's opcodes (ECMA-335 III.1.2.1), in runs of consecutive numbers."""

_JUMPS = "br brfalse brtrue beq bge bgt ble blt bne.un bge.un bgt.un ble.un blt.un"
_RUNS = {
    0x02: "ldarg.0 ldarg.1 ldarg.2 ldarg.3 ldloc.0 ldloc.1 ldloc.2 ldloc.3"
    " stloc.0 stloc.1 stloc.2 stloc.3 ldarg.s ldarga.s starg.s ldloc.s ldloca.s stloc.s"
    " ldnull ldc.i4.m1 ldc.i4.0",
    0x1F: "ldc.i4.s ldc.i4 ldc.i8 ldc.r4 ldc.r8",
    0x25: "dup pop jmp call calli ret",
    0x2B: " ".join(f"{name}.s" for name in _JUMPS.split()) + f" {_JUMPS} switch",
    0x51: "stind.ref stind.i1",
    0x58: "add sub mul div div.un rem rem.un and or xor shl shr shr.un neg not"
    " conv.i1 conv.i2 conv.i4 conv.i8 conv.r4 conv.r8 conv.u4 conv.u8"
    " callvirt cpobj ldobj ldstr newobj castclass isinst",
    0x79: "unbox throw ldfld ldflda stfld ldsfld ldsflda stsfld stobj",
    0x8C: "box newarr ldlen ldelema ldelem.i1 ldelem.u1 ldelem.i2 ldelem.u2 ldelem.i4 ldelem.u4"
    " ldelem.i8 ldelem.i ldelem.r4 ldelem.r8 ldelem.ref"
    " stelem.i stelem.i1 stelem.i2 stelem.i4 stelem.i8 stelem.r4 stelem.r8 stelem.ref"
    " ldelem stelem unbox.any",
    0xB7: "conv.ovf.i4",
    0xD0: "ldtoken",
    0xD3: "conv.i",
    0xDD: "leave leave.s",
    0xFE01: "ceq cgt cgt.un clt clt.un ldftn",
    0xFE09: "ldarg ldarga starg ldloc ldloca stloc",
    0xFE0F: "localloc",
    0xFE13: "volatile. tail. initobj",
    0xFE1E: "readonly.",
}

OP = {
    name: code.to_bytes(1 if code < 0x100 else 2, "big")
    for first, names in _RUNS.items()
    for code, name in enumerate(names.split(), first)
}
JUMPS = frozenset([*_JUMPS.split(), "leave"])
