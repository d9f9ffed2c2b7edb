"""Declares instructions and generates their decoding. Not restricted Python.

An instruction is an annotated function. Its parameters say what operands follow the opcode in
`Code.ops`, and its result says what is written and where control goes:

    parameter             operand                    result          operands, after the others
    W_Root                a source                   None            none
    W_Root | None         a source that may be null  W_Root          a target register
    Array[W_Root]         a count, then sources      Array[W_Root]   a count, then target registers
    W_Str                 an index into `names`      bool            a pc, jumped to if true
    int                   itself
    Array[W_Str] | None   a `KeywordNames` source    with `Flow.ITERATES`, a register and then a pc,
    Code, W_Function,     none: the running one      jumped to if the result is None
    Frame

A source is a register, or if negative the complement of an index into `constants`.
"""

from __future__ import annotations

import typing
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NoReturn, TypeVar

from interp.code import FUNCTION_REGISTER, RESULT_REGISTER, Code, KeywordNames
from interp.frame import Frame
from interp.instructions import operands
from interp.objects.base import W_Root
from interp.objects.functions import W_Function
from interp.objects.strings import W_Str
from translator.restricted.arrays import Array
from translator.restricted.hints import inline, not_none
from translator.restricted.stepping import FINISHED, suspend

F = TypeVar("F", bound=Callable[..., Any])


class Operand(Enum):
    SOURCE = auto()
    SOURCES = auto()
    NAME = auto()
    NUMBER = auto()
    TARGET = auto()
    TARGETS = auto()
    LABEL = auto()


class Flow(Enum):
    CONTINUES = auto()
    ITERATES = auto()
    JUMPS = auto()
    RETURNS = auto()
    YIELDS = auto()
    RAISES = auto()


@dataclass(frozen=True)
class Instruction:
    name: str
    opcode: int
    operands: tuple[Operand, ...]
    flow: Flow
    handler: Callable[[Frame, Code, int], int]


@dataclass(frozen=True)
class Decoded:
    instruction: Instruction
    pc: int
    next_pc: int
    reads: list[int]
    writes: list[int]
    constants: list[int]
    label: int | None


INSTRUCTIONS: list[Instruction] = []
BY_NAME: dict[str, Instruction] = {}

_SCOPE = {
    "W_Function": W_Function,
    "KeywordNames": KeywordNames,
    "not_none": not_none,
    "suspend": suspend,
    "read_all": operands.read_all,
    "write_all": operands.write_all,
}


def instruction(flow: Flow = Flow.CONTINUES) -> Callable[[F], F]:
    def register(body: F) -> F:
        hints = typing.get_type_hints(body)
        result = hints.pop("return")
        kinds: list[Operand] = []
        lines = ["ops = code.ops", "registers = frame.registers"]
        for index, hint in enumerate(hints.values()):
            lines += _read(f"a{index}", hint, kinds)
        call = f"body({', '.join(f'a{index}' for index in range(len(hints)))})"
        actual_flow = Flow.RAISES if result is NoReturn else flow
        lines += _finish(call, result, actual_flow, kinds)
        scope: dict[str, Any] = {"__name__": body.__module__, "body": body, **_SCOPE}
        exec("\n    ".join(["def handler(frame, code, pc):", *lines]), scope)
        handler = inline(scope["handler"])
        name = body.__name__.removesuffix("_")
        handler.__name__ = handler.__qualname__ = f"handle_{name}"
        handler.__annotations__ = {"frame": Frame, "code": Code, "pc": int, "return": int}
        BY_NAME[name] = Instruction(name, len(INSTRUCTIONS), tuple(kinds), actual_flow, handler)
        INSTRUCTIONS.append(BY_NAME[name])
        return inline(body)

    return register


def _next(kinds: list[Operand]) -> str:
    """An expression for the place of the next operand. `end` follows one of varying length."""
    for offset, kind in enumerate(reversed(kinds)):
        if kind in (Operand.SOURCES, Operand.TARGETS):
            return f"end + {offset}" if offset else "end"
    return f"pc + {len(kinds) + 1}"


def _read(local: str, hint: Any, kinds: list[Operand]) -> list[str]:
    at = _next(kinds)
    if hint is Code or hint is Frame:
        return [f"{local} = {hint.__name__.lower()}"]
    if hint is W_Function:
        return [
            f"{local} = registers[{FUNCTION_REGISTER}]",
            f"assert isinstance({local}, W_Function)",
        ]
    if hint is int:
        kinds.append(Operand.NUMBER)
        return [f"{local} = ops[{at}]"]
    if hint is W_Str:
        kinds.append(Operand.NAME)
        return [f"{local} = code.names[ops[{at}]]"]
    if hint == Array[W_Root]:
        kinds.append(Operand.SOURCES)
        return [f"{local} = read_all(frame, code, {at})", f"end = {at} + 1 + ops[{at}]"]
    kinds.append(Operand.SOURCE)
    lines = [f"n = ops[{at}]", "w = registers[n] if n >= 0 else code.constants[~n]"]
    if hint is W_Root:
        return [*lines, f"{local} = not_none(w)"]
    if hint == W_Root | None:
        return [*lines, f"{local} = w"]
    assert hint == Array[W_Str] | None
    return [*lines, f"{local} = w.names if isinstance(w, KeywordNames) else None"]


def _finish(call: str, result: Any, flow: Flow, kinds: list[Operand]) -> list[str]:
    at = _next(kinds)
    if flow is Flow.RAISES:
        return [call]
    if flow is Flow.RETURNS:
        return [f"registers[{RESULT_REGISTER}] = {call}", f"return {FINISHED}"]
    if flow is Flow.YIELDS:
        return [f"registers[{RESULT_REGISTER}] = {call}", f"return suspend({at})"]
    if flow is Flow.JUMPS:
        kinds.append(Operand.LABEL)
        return [call, f"return ops[{at}]"]
    if flow is Flow.ITERATES:
        kinds += [Operand.TARGET, Operand.LABEL]
        lines = [f"w = {call}", "if w is None:", f"    return ops[{at} + 1]"]
        return [*lines, f"registers[ops[{at}]] = w", f"return {at} + 2"]
    if result is bool:
        kinds.append(Operand.LABEL)
        return [f"if {call}:", f"    return ops[{at}]", f"return {at} + 1"]
    if result is type(None):
        return [call, f"return {at}"]
    if result == Array[W_Root]:
        kinds.append(Operand.TARGETS)
        return [f"write_all(frame, code, {at}, {call})", f"return {at} + 1 + ops[{at}]"]
    kinds.append(Operand.TARGET)
    value = f"not_none({call})" if result is W_Root else call
    return [f"registers[ops[{at}]] = {value}", f"return {at} + 1"]


def decode(code: Code) -> Iterator[Decoded]:
    ops, pc = code.ops, 0
    while pc < len(ops):
        found = INSTRUCTIONS[ops[pc]]
        at, reads, writes, label = pc + 1, [FUNCTION_REGISTER], [], None
        constants: list[int] = []
        for kind in found.operands:
            count = 1
            if kind in (Operand.SOURCES, Operand.TARGETS):
                at, count = at + 1, ops[at]
            if kind in (Operand.SOURCE, Operand.SOURCES):
                reads += [source for source in ops[at : at + count] if source >= 0]
                constants += [~source for source in ops[at : at + count] if source < 0]
            elif kind in (Operand.TARGET, Operand.TARGETS):
                writes += ops[at : at + count]
            elif kind is Operand.LABEL:
                label = ops[at]
            at += count
        if found.flow in (Flow.RETURNS, Flow.YIELDS):
            writes.append(RESULT_REGISTER)
        yield Decoded(found, pc, at, reads, writes, constants, label)
        pc = at
