"""A register machine in restricted Python whose sums turn into floats when they grow large."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from translator.restricted import host
from translator.restricted.arrays import Array, new_array, new_bytes, nullable_array
from translator.restricted.context import Context, Error, current
from translator.restricted.hints import boxes, inline, not_none, rare
from translator.restricted.stepping import FINISHED

CONSTANT, ADD, JUMP_IF_LESS, RETURN = range(4)
RESULT, LARGE = 1, 1_000_000


class Value:
    def as_float(self) -> float:
        raise AssertionError


class Whole(Value):
    value: Final[int]

    def __init__(self, value: int) -> None:
        self.value = value

    @inline
    def as_float(self) -> float:
        return float(self.value)


class Real(Value):
    value: Final[float]

    def __init__(self, value: float) -> None:
        self.value = value

    @inline
    def as_float(self) -> float:
        return self.value


@boxes
def whole(value: int) -> Whole:
    return Whole(value)


@inline
def add(a: Value, b: Value) -> Value:
    if isinstance(a, Whole) and isinstance(b, Whole):
        if a.value + b.value < LARGE:
            return whole(a.value + b.value)
        rare()
    return Real(a.as_float() + b.as_float())


class Code(Value):
    ops: Array[int]  # four numbers an instruction
    entry: Callable[[Code, Array[Value]], Value]
    safe: Callable[[Frame], Value | None]
    fast: Callable[[Frame], Value | None] | None


class Frame:
    code: Final[Code]
    registers: Final[Array[Value | None]]
    pc: int
    is_safe: bool

    def __init__(self, code: Code) -> None:
        self.code, self.registers = code, nullable_array(Value, 8)
        self.pc, self.is_safe = 0, False


@inline
def step(frame: Frame, code: Code, pc: int) -> int:
    op, a, b, c = code.ops[pc], code.ops[pc + 1], code.ops[pc + 2], code.ops[pc + 3]
    registers = frame.registers
    if op == CONSTANT:
        registers[a] = whole(b)
    elif op == ADD:
        registers[a] = add(not_none(registers[b]), not_none(registers[c]))
    elif op == RETURN:
        registers[RESULT] = registers[a]
        return FINISHED
    elif not_none(registers[a]).as_float() < not_none(registers[b]).as_float():
        return c
    return pc + 4


def interpret(frame: Frame) -> Value | None:
    while frame.pc != FINISHED:
        frame.pc = step(frame, frame.code, frame.pc)
    return frame.registers[RESULT]


def resume(frame: Frame, depth: int) -> Value:
    while True:
        fast = frame.code.fast
        result = frame.code.safe(frame) if fast is None or frame.is_safe else fast(frame)
        if result is not None:
            return result


def new_frame(code: Code, spare: int) -> Frame:
    return Frame(code)


def call_in_frame(code: Code, args: Array[Value]) -> Value:
    frame = Frame(code)
    frame.registers[0], frame.registers[2] = code, args[0]
    return resume(frame, 0)


def guard_failed(frame: Frame) -> None:
    frame.is_safe = True


def should_retry(frame: Frame) -> bool:
    frame.is_safe = False
    return True


class Unexpected(Error):
    value: Value


def give_unexpected(value: Value) -> None:
    current(Context).pending = carrier = Unexpected()
    carrier.value = value


def take_unexpected() -> Value | None:
    carrier = current(Context).pending
    assert isinstance(carrier, Unexpected)
    current(Context).pending = None
    return carrier.value


def nothing() -> None:
    pass


def assumptions_hold(number: int) -> bool:
    return True


def call_depth() -> int:
    return 0


def set_call_depth(depth: int) -> None:
    pass


expect_depth = set_call_depth


def note_failure(code: Code, pc: int, depth: int) -> None:
    pass


def main(code: Code, argv: Array[str]) -> int:
    args = new_array(Value, 1)
    args[0] = whole(len(argv[0]))
    result = code.entry(code, args)
    text = f"{'whole' if isinstance(result, Whole) else 'real'} {int(result.as_float())}\n"
    data = new_bytes(len(text))
    for index in range(len(text)):
        data[index] = ord(text[index])
    return int(not host.write_stream(1, data, len(data)))
