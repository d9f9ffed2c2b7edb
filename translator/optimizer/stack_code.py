"""Stack code: what lowering produces and both backends encode, almost one to one.

An instruction is a tuple of its name and its operands. The stack is empty at every label.

    load, store (slot, type)        pop (type)               null
    int, int32, str (value)         float (its bits)         narrow, widen: int to int32 and back
    getfield, setfield, getstatic, setstatic (class, name, type)
    new, isinstance (class)         cast, checked_cast, new_array (type)
    array_get, array_set (array type)                        array_len, array_copy
    array_slot (array type): stands between the index and the value of an `array_set`
    call (Target)                   host (primitive)         the arithmetic of `flow.operations`
    test (kind, relation): pushes a bool                     jump_if (kind, relation, label)
    jump, label (label)             switch (labels), on an int32 that is a valid index
    return (type)                   unreachable              uncaught: stops, naming an object

Indexes, lengths and the items of byte and int32 arrays are int32, and a bool is an int32 too.
The kinds "int", "int32", "uint", "float" and "ref" compare two values. "bool", "null" and
"instance" (what `isinstance` left) test one, and "eq" then means false or null. The negation of an
ordered float relation holds for NaN, and is written "not_lt" and so on.
"""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from translator.flow.types import BOOL, FLOAT, INT, INT32, VOID, Type

# A longer string may have to be put together, and so is made once and kept in a field.
MAX_LITERAL = 4000
OBJECT = "object"  # any reference
INITIALIZER = "#initialize"  # the static method that sets a class's statics before their first use

Instruction = tuple[Any, ...]


class Target(NamedTuple):
    """A native method, as a call names it."""

    dispatch: str  # "static", "virtual", "interface", or "exact": a virtual method, not dispatched
    holder: str
    name: str
    params: tuple[Type, ...]  # without the receiver
    result: Type


@dataclass(slots=True)
class Method:
    target: Target
    slots: list[Type] = field(default_factory=list)  # the receiver, the parameters, then locals
    code: list[Instruction] = field(default_factory=list)  # empty for an abstract method
    live: dict[int, int] = field(default_factory=dict)  # label -> the slots in use, as a bit set
    depth: int = 8  # no more values than this are ever on the stack
    is_out_of_line: bool = False  # the VM had better not inline it

    @property
    def arity(self) -> int:
        return len(self.target.params) + (self.target.dispatch != "static")


@dataclass(slots=True)
class NativeClass:
    name: str
    kind: str = "final"  # or "open", "abstract" or "interface"
    base: str | None = None
    interfaces: tuple[str, ...] = ()
    fields: tuple[tuple[str, Type], ...] = ()
    statics: list[tuple[str, Type]] = field(default_factory=list)  # set by INITIALIZER alone
    methods: list[Method] = field(default_factory=list)

    def supertypes(self) -> tuple[str | None, tuple[str, ...]]:
        """Its base class and its interfaces. An interface's base is one of the latter."""
        if self.kind == "interface" and self.base is not None:
            return None, (self.base, *self.interfaces)
        return self.base, self.interfaces


def finalizer_of(native: NativeClass, name: str) -> list[Method]:
    """For a class that has `finalize`: the method of that name by which the VM calls it."""
    bridges = []
    for target in (method.target for method in native.methods):
        if target.name == "finalize" and native.kind == "final":
            call: list[Instruction] = [("load", 0, native.name), zero(target.params[0])]
            call += [("call", target), ("return", VOID)]
            bridges.append(
                Method(Target("virtual", native.name, name, (), VOID), [native.name], call)
            )
    return bridges


def float_bits(value: float) -> int:
    return int.from_bytes(struct.pack("<d", value), "little", signed=True)


def utf16_units(text: str) -> str:
    """`text` with a pair of surrogates in place of each character above U+FFFF."""
    if text.isascii() or max(text) <= "\uffff":
        return text
    data = text.encode("utf-16-le", "surrogatepass")
    return "".join(map(chr, struct.unpack(f"<{len(data) // 2}H", data)))


def zero(type_: Type) -> Instruction:
    if type_ in (INT, FLOAT, INT32):
        return (type_, 0)
    return (INT32, 0) if type_ == BOOL else ("null",)


def format_method(method: Method) -> str:
    target = method.target
    lines = [f"{target.holder} {target.name}({', '.join(target.params)}) -> {target.result}"]
    for name, *operands in method.code:
        if name == "label":
            lines.append(f"  {operands[0]}:")
        elif name == "call":
            lines.append(f"    call {operands[0].dispatch} {operands[0].name}")
        else:
            lines.append("    " + " ".join([name, *map(ascii, operands)]))
    return "\n".join(lines)


class Assembler:
    """Writes the few methods that have no flow graph. Every slot is in use at every label."""

    def __init__(self, target: Target, *locals_: Type) -> None:
        receiver = [] if target.dispatch == "static" else [target.holder]
        self.method = Method(target, [*receiver, *target.params, *locals_])
        self.method.depth += len(target.params)
        for slot in range(self.method.arity, len(self.method.slots)):
            self.add(zero(self.method.slots[slot]), self.store(slot))

    def add(self, *instructions: Instruction) -> None:
        self.method.code += instructions

    def load(self, slot: int) -> Instruction:
        return ("load", slot, self.method.slots[slot])

    def store(self, slot: int) -> Instruction:
        return ("store", slot, self.method.slots[slot])

    def label(self) -> int:
        live = self.method.live
        live[len(live)] = (1 << len(self.method.slots)) - 1
        return len(live) - 1

    def switch(self, count: int) -> Iterator[int]:
        """Switch on the top of the stack. The caller writes each case as its number is yielded."""
        labels = tuple(self.label() for _ in range(count))
        self.add(("switch", labels))
        for number, label in enumerate(labels):
            self.add(("label", label))
            yield number

    @contextmanager
    def count(self, slot: int, start: int, *stop: Instruction) -> Iterator[None]:
        """Loop, with an int slot going from `start` to what the `stop` instructions push."""
        top, end = self.label(), self.label()
        self.add((INT, start), self.store(slot), ("label", top))
        self.add(self.load(slot), *stop, ("jump_if", INT, "ge", end))
        yield
        self.add(self.load(slot), (INT, 1), ("int_add",), self.store(slot))
        self.add(("jump", top), ("label", end))

    def finish(self, *instructions: Instruction) -> Method:
        """End with these instructions and a return."""
        self.add(*instructions, ("return", self.method.target.result))
        return self.method


def initializer(holder: str, *locals_: Type) -> Assembler:
    return Assembler(Target("static", holder, INITIALIZER, (), VOID), *locals_)
