"""What the specializer knows, at one point, about values and about the state of the program."""

from __future__ import annotations

import struct
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from translator.annotator.predictions import Prediction
from translator.flow import types
from translator.flow.model import Block, Const, Var
from translator.flow.types import Type
from translator.specializer.lazy import Lazy

TRUE, FALSE = Const(True, types.BOOL), Const(False, types.BOOL)
NONE = Const(None, types.NULL)


class Unknown:
    """A value that exists at run time. Its type is certain, and its prediction is not."""

    __slots__ = ("compares", "key", "negates", "nonnull", "prediction", "type", "var")

    def __init__(
        self, var: Var, prediction: Prediction, nonnull: bool = False, key: Hashable = None
    ) -> None:
        self.var = var
        self.type = var.type
        self.prediction = prediction
        self.nonnull = nonnull
        self.key = key or var  # the same for all casts of one value
        self.negates: Unknown | None = None
        self.compares: tuple[str, Value, Value] | None = None  # the words that it comes from

    def refined(self, prediction: Prediction, nonnull: bool) -> Unknown:
        return Unknown(self.var, prediction, nonnull, self.key)


class Box:
    """A boxed number that is carried bare. `origin` is the box that it came out of, if any."""

    __slots__ = ("key", "origin", "type", "value")

    def __init__(self, type_: Type, value: Value, origin: Unknown | None = None) -> None:
        self.type = type_
        self.value = value
        self.origin = origin
        self.key = self


class Choice:
    """One of several bare boxes: the one whose class has the number `tag`.

    A choice of just a word and a float is mixed: both boxes then hold one float, and a word that no
    float equals does not fit.
    """

    __slots__ = ("boxes", "key", "tag", "type")

    def __init__(self, type_: Type, tag: Value, boxes: list[Box]) -> None:
        self.type = type_
        self.tag = tag
        self.boxes = boxes
        self.key = self


class Virtual:
    """An object or array that has not been allocated. Each state has its contents."""

    __slots__ = ("atom", "key", "length", "type")

    def __init__(self, type_: Type, atom: Prediction, length: int | None = None) -> None:
        self.type = type_
        self.atom = atom
        self.length = length
        self.key = self


class Marker:
    __slots__ = ("key", "type")

    def __init__(self) -> None:
        self.type = types.VOID
        self.key = self


FRAME = Marker()
REGISTERS = Marker()
RAISED = Marker()  # in place of a result: an exception is pending
VOID = Marker()

Value = Const | Unknown | Box | Choice | Virtual | Marker
# By (declaring class, name) or by index. Never changed in place, since states share them.
Contents = dict[Any, Value]
Bounds = tuple[int, int]


@dataclass(eq=False, slots=True)
class Checkpoint:
    """The start of an instruction, with no visible effect since: a guard can go back to it."""

    path: object  # whose instruction it is: an inlined callee may go back to its caller's
    pc: int
    registers: list[Value]
    virtuals: dict[Virtual, Contents]
    stored: list[Value | None]
    refuses: bool = False  # the fast path has not really started
    exit: Block | None = None


class State:
    __slots__ = (
        "block",
        "bounds",
        "cases",
        "checkpoint",
        "deserted",
        "facts",
        "known",
        "leaving",
        "loads",
        "plain",
        "registers",
        "stored",
        "virtuals",
    )

    def __init__(self, block: Block) -> None:
        self.block = block
        # These two lists are replaced, never changed. `stored` is what a real frame holds.
        self.registers: list[Value] = []
        self.stored: list[Value | None] = []
        self.virtuals: dict[Virtual, Contents] = {}
        self.known: dict[Hashable, Value] = {}  # what tests have shown values to be, by key
        self.facts: dict[Hashable, Value] = {}  # results that cannot change
        self.loads: dict[tuple[Any, ...], Value] = {}  # results that hold until a store
        self.bounds: dict[Hashable, Bounds] = {}  # of words, by key
        self.checkpoint: Checkpoint | None = None
        self.cases = 1  # how many times over this instruction is being compiled, at most
        self.plain = False  # inline nothing more in this instruction
        self.leaving = False  # and go to the safe path after it
        self.deserted = False  # even if it raises and the exception is handled

    def continued_in(self, block: Block) -> State:
        other = State(block)
        other.registers = self.registers
        other.stored = self.stored
        other.virtuals = self.virtuals.copy()
        other.known = self.known.copy()
        other.facts = self.facts.copy()
        other.loads = self.loads.copy()
        other.bounds = self.bounds.copy()
        other.checkpoint = self.checkpoint
        other.cases = self.cases
        other.plain = self.plain
        other.leaving = self.leaving
        other.deserted = self.deserted
        return other

    def resolve(self, value: Value) -> Value:
        return value if isinstance(value, Const) else self.known.get(value.key, value)

    def set_register(self, index: int, value: Value) -> None:
        self.registers = self.registers.copy()
        self.registers[index] = value


Outcomes = list[tuple[State, Value]]


def key_of(value: Value) -> Hashable:
    if not isinstance(value, Const):
        return value.key
    inner = value.value
    if isinstance(inner, float):
        return (struct.pack("d", inner), value.type)
    return (inner, value.type) if isinstance(inner, int | str) else id(inner)


def is_same(first: Value, second: Value) -> bool:
    if isinstance(first, Unknown) and isinstance(second, Unknown) and isinstance(first.var, Lazy):
        return first.var is second.var
    return first is second or (
        isinstance(first, Const) and isinstance(second, Const) and key_of(first) == key_of(second)
    )


def zero_of(type_: Type) -> Const:
    zeros: dict[Type, object] = {types.INT: 0, types.FLOAT: 0.0, types.BOOL: False}
    return Const(zeros[type_], type_) if type_ in zeros else NONE
