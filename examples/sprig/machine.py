"""Sprig's register machine, and the services that compiled code is made of."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, cast

import values
from values import NIL, Failure, List, Object, Shape, Text, Value

from translator.restricted.arrays import Array, array_of, new_array, nullable_array
from translator.restricted.context import Context, Error, current
from translator.restricted.hints import inline, not_none, predicted, promote, pure, rare, stable
from translator.restricted.stepping import FINISHED

# An instruction is one of these and three operands. `language.py` says what they are.
OPERATE = 0  # plus an operator
CONSTANT, MOVE, NOT, JUMP, JUMP_IF, JUMP_UNLESS, CALL, BUILTIN, RETURN = range(11, 20)
NEW_CELL, GET_CELL, SET_CELL, CAPTURED, NEW_CLOSURE, NEW_OBJECT, NEW_LIST = range(20, 27)
GET_FIELD, SET_FIELD, GET_ITEM, SET_ITEM = range(27, 31)
WIDTH, DEEPEST_CALL = 4, 10_000
CALLEE, RESULT, FIRST_PARAMETER = range(3)  # registers


class Machine(Context):
    depth: int = 0  # of calls


class Code(Value):
    name: str
    arity: int
    captures: int
    register_count: int
    ops: Array[int]
    lines: Array[int]
    constants: Array[Value]
    names: Array[str]
    # The compiler replaces these three.
    entry: Callable[[Closure, Array[Value]], Value]
    safe_path: Callable[[Frame], Value | None]
    fast_path: Callable[[Frame], Value | None] | None

    def __init__(self, name: str) -> None:
        self.name = name
        self.entry, self.safe_path, self.fast_path = call_in_frame, interpret, None


@stable
class Cell(Value):
    """A variable that a nested function uses."""

    value: Value | None = None


class Closure(Value):
    code: Final[Code]
    cells: Final[Array[Value]]

    @inline
    def __init__(self, code: Code, cells: Array[Value]) -> None:
        self.code, self.cells = code, cells


class Frame:
    code: Final[Code]
    registers: Final[Array[Value | None]]
    pc: int = 0
    is_safe: bool = False  # it has left the fast path, until the next turn of a loop

    def __init__(self, code: Code, spare: int) -> None:
        self.code, self.registers = code, nullable_array(Value, code.register_count + spare)


@inline
def _read(frame: Frame, register: int) -> Value:
    return not_none(frame.registers[register])


@inline
def _gather(frame: Frame, first: int, count: int) -> Array[Value]:
    gathered = new_array(Value, count)
    for index in range(count):
        gathered[index] = _read(frame, first + index)
    return gathered


@inline
def step(frame: Frame, code: Code, pc: int) -> int:
    """Run one instruction, and give the next pc."""
    op, a, b, c = code.ops[pc], code.ops[pc + 1], code.ops[pc + 2], code.ops[pc + 3]
    registers = frame.registers
    if op < CONSTANT:
        registers[a] = values.operate(op, _read(frame, b), _read(frame, c))
    elif op == CONSTANT:
        registers[a] = code.constants[b]
    elif op == MOVE:
        registers[a] = registers[b]
    elif op == JUMP:
        return c
    elif op == JUMP_IF or op == JUMP_UNLESS:
        if values.is_true(_read(frame, a)) == (op == JUMP_IF):
            return c
    elif op == GET_CELL:
        if (value := cast(Cell, registers[b]).value) is None:
            raise Failure(f"{code.names[c]} has no value yet")
        registers[a] = value
    elif op == SET_CELL:
        cast(Cell, registers[a]).value = registers[b]
    elif op == CAPTURED:
        registers[a] = cast(Closure, registers[CALLEE]).cells[b]
    elif op == GET_FIELD:
        fields, position = values.find_field(_read(frame, b), code.names[c])
        registers[a] = fields[position]
    elif op == SET_FIELD:
        fields, position = values.find_field(_read(frame, a), code.names[c])
        fields[position] = _read(frame, b)
    elif op == CALL:
        registers[a] = _call(_read(frame, b), _gather(frame, b + 1, c))
    elif op == RETURN:
        registers[RESULT] = registers[a]
        return FINISHED
    elif op == GET_ITEM:
        if isinstance(owner := _read(frame, b), Text):
            registers[a] = Text(owner.value[values.below(len(owner.value), _read(frame, c))])
        else:
            items = values.items_of(owner)
            registers[a] = items[values.below(len(items), _read(frame, c))]
    elif op == SET_ITEM:
        items = values.items_of(_read(frame, a))
        items[values.below(len(items), _read(frame, c))] = _read(frame, b)
    elif op == NOT:
        registers[a] = values.new_bool(not values.is_true(_read(frame, b)))
    elif op == BUILTIN:
        registers[a] = values.call_builtin(c, _read(frame, b))
    elif op == NEW_CELL:
        registers[a] = Cell()
    elif op == NEW_LIST:
        registers[a] = List(_gather(frame, b, c))
    elif isinstance(model := code.constants[c], Code):
        registers[a] = Closure(model, _gather(frame, b, model.captures))
    elif isinstance(model, Shape):
        registers[a] = Object(model, _gather(frame, b, len(model.names)))
    return pc + WIDTH


@inline
def _call(callee: Value, args: Array[Value]) -> Value:
    if not isinstance(callee, Closure):
        raise Failure(f"{values.show(callee)} is not a function")
    code = promote(callee.code)
    if code.arity != len(args):
        raise Failure(f"{code.name} takes {code.arity} arguments, and not {len(args)}")
    return invoke(callee, code, args)


@predicted
def invoke(callee: Closure, code: Code, args: Array[Value]) -> Value:
    return code.entry(callee, args)


def call_in_frame(callee: Closure, args: Array[Value]) -> Value:
    frame = Frame(callee.code, 0)
    frame.registers[CALLEE] = callee
    for index, arg in enumerate(args):
        frame.registers[FIRST_PARAMETER + index] = arg
    depth = call_depth()
    result = resume(frame, depth + 1)
    set_call_depth(depth)
    return result


def resume(frame: Frame, depth: int) -> Value:
    if depth > DEEPEST_CALL:
        raise Failure("calls nest too deeply")
    set_call_depth(depth)
    try:
        while True:
            path = frame.code.fast_path
            result = frame.code.safe_path(frame) if path is None or frame.is_safe else path(frame)
            if result is not None:
                return result
    except Failure as failure:
        failure.line = failure.line or frame.code.lines[frame.pc // WIDTH]
        raise


def interpret(frame: Frame) -> Value | None:
    code, pc = frame.code, frame.pc
    while pc != FINISHED:
        frame.pc = pc
        pc = step(frame, code, pc)
    return frame.registers[RESULT]


def run(code: Code, argv: Array[str]) -> int:
    """Call a program's code with the list of its arguments."""
    args = new_array(Value, len(argv))
    for index, argument in enumerate(argv):
        args[index] = Text(argument)
    try:
        code.entry(Closure(code, new_array(Value, 0)), array_of(Value, [List(args)]))
    except Failure as failure:
        return report(code.name, failure)
    return 0


def report(file: str, failure: Failure) -> int:
    place = f"{file}:{failure.line}" if failure.line else file
    values.write_line(2, f"{place}: error: {failure.message}")
    return 1


# The rest only compiled code uses. `Services`, in the specializer, describes each function.


class Unexpected(Error):
    result: Value = NIL


@pure
def new_frame(code: Code, spare: int) -> Frame:
    return Frame(code, spare)


@pure
def call_depth() -> int:
    return current(Machine).depth


@inline
def set_call_depth(depth: int) -> None:
    current(Machine).depth = depth


@inline
def expect_depth(depth: int) -> None:
    if depth > DEEPEST_CALL:
        rare()


def note_failure(code: Code, pc: int, depth: int) -> None:
    failure = cast(Failure, current(Machine).pending)
    failure.line = failure.line or code.lines[pc // WIDTH]


def give_unexpected(result: Value) -> None:
    carrier = Unexpected()
    carrier.result = result
    current(Machine).pending = carrier


def take_unexpected() -> Value | None:
    carrier = current(Machine).pending
    if not isinstance(carrier, Unexpected):
        return None
    current(Machine).pending = None
    return carrier.result


def should_retry(frame: Frame) -> bool:
    frame.is_safe = False
    return frame.code.fast_path is not None


def guard_failed(frame: Frame) -> None:
    frame.is_safe = True
