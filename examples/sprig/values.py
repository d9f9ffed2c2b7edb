"""Sprig's values, and what its operators and built-in functions do with them."""

from __future__ import annotations

from typing import Final

from translator.restricted import host
from translator.restricted.arrays import Array, array_of, new_array, new_bytes
from translator.restricted.context import Error
from translator.restricted.hints import boxes, contained, foldable, inline, promote
from translator.restricted.words import unsigned_lt, wrap_add, wrap_mul, wrap_sub

OPERATORS = array_of(str, ["+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!="])
PLUS, MINUS, TIMES, OVER, MODULO, LESS, AT_MOST, MORE, AT_LEAST, EQUAL, UNEQUAL = range(11)
BUILTINS = array_of(str, ["print", "str", "len", "floor", "sqrt", "list"])
PRINT, STR, LEN, FLOOR, SQRT, LIST = range(6)


class Failure(Error):
    message: Final[str]
    line: int

    def __init__(self, message: str, line: int = 0) -> None:
        self.message, self.line = message, line


class Value: ...


class Nil(Value): ...


class Bool(Value):
    value: Final[bool]

    def __init__(self, value: bool) -> None:
        self.value = value


class Int(Value):
    value: Final[int]

    def __init__(self, value: int) -> None:
        self.value = value


class Float(Value):
    value: Final[float]

    def __init__(self, value: float) -> None:
        self.value = value


class Text(Value):
    value: Final[str]

    @inline
    def __init__(self, value: str) -> None:
        self.value = value


class List(Value):
    items: Final[Array[Value]]

    @inline
    def __init__(self, items: Array[Value]) -> None:
        self.items = items


class Shape(Value):
    """The names of the fields of all objects that one literal makes."""

    names: Final[Array[str]]

    def __init__(self, names: Array[str]) -> None:
        self.names = names


class Object(Value):
    shape: Final[Shape]
    fields: Final[Array[Value]]

    @inline
    def __init__(self, shape: Shape, fields: Array[Value]) -> None:
        self.shape, self.fields = shape, fields


NIL, TRUE, FALSE = Nil(), Bool(True), Bool(False)


@boxes
def new_bool(value: bool) -> Bool:
    return TRUE if value else FALSE


@boxes
def new_int(value: int) -> Int:
    return Int(value)


@boxes
def new_float(value: float) -> Float:
    return Float(value)


def show(value: Value) -> str:
    if isinstance(value, Text):
        return value.value
    if isinstance(value, Int):
        return str(value.value)
    if isinstance(value, Float):
        return _show_float(value.value)
    if isinstance(value, Bool):
        return "true" if value.value else "false"
    if isinstance(value, List) or isinstance(value, Object):
        return "a list" if isinstance(value, List) else "an object"
    return "nil" if value is NIL else "a function"


def _show_float(value: float) -> str:
    size, exponent = abs(value), 0
    if size - size != 0.0:
        return "nan" if size != size else "inf" if value > 0.0 else "-inf"
    while size >= 1e12 or (exponent > 0 and size >= 10.0):
        size, exponent = size / 10.0, exponent + 1
    digits = str(int(size * 1e6 + 0.5))
    digits = "0" * (7 - len(digits)) + digits
    sign, suffix = "-" if value < 0.0 else "", f"e{exponent}" if exponent else ""
    return f"{sign}{digits[:-6]}.{digits[-6:]}{suffix}"


@inline
def is_true(value: Value) -> bool:
    return value.value if isinstance(value, Bool) else value is not NIL


@inline
def as_float(value: Value) -> float:
    if isinstance(value, Float):
        return value.value
    if isinstance(value, Int):
        return float(value.value)
    raise Failure(f"{show(value)} is not a number")


@inline
def operate(operator: int, a: Value, b: Value) -> Value:
    if isinstance(a, Int) and isinstance(b, Int) and operator != OVER:
        return _on_ints(operator, a.value, b.value)
    if operator >= EQUAL:
        return new_bool(_are_equal(a, b) == (operator == EQUAL))
    if operator == PLUS and isinstance(a, Text) and isinstance(b, Text):
        return Text(a.value + b.value)
    return _on_floats(operator, as_float(a), as_float(b))


@inline
def _on_ints(operator: int, a: int, b: int) -> Value:
    if operator == PLUS:
        return new_int(wrap_add(a, b))
    if operator == MINUS:
        return new_int(wrap_sub(a, b))
    if operator == TIMES:
        return new_int(wrap_mul(a, b))
    if operator == MODULO:
        if b <= 0:
            raise Failure("% takes a positive int")
        return new_int(a % b)
    if operator >= EQUAL:
        return new_bool(a == b if operator == EQUAL else a != b)
    if operator <= AT_MOST:
        return new_bool(a < b if operator == LESS else a <= b)
    return new_bool(a > b if operator == MORE else a >= b)


@inline
def _on_floats(operator: int, a: float, b: float) -> Value:
    if operator <= TIMES:
        return new_float(a + b if operator == PLUS else a - b if operator == MINUS else a * b)
    if operator == OVER:
        if b == 0.0:
            raise Failure("division by zero")
        return new_float(a / b)
    if operator == MODULO:
        raise Failure("% takes ints")
    if operator <= AT_MOST:
        return new_bool(a < b if operator == LESS else a <= b)
    return new_bool(a > b if operator == MORE else a >= b)


@inline
def _are_equal(a: Value, b: Value) -> bool:
    if b is NIL:
        return a is NIL
    if isinstance(a, Text):
        return isinstance(b, Text) and a.value == b.value
    if isinstance(a, Bool):
        return isinstance(b, Bool) and a.value == b.value
    if isinstance(a, Int) or isinstance(a, Float):
        return (isinstance(b, Int) or isinstance(b, Float)) and as_float(a) == as_float(b)
    return a is b


@foldable
def position_in(names: Array[str], name: str) -> int:
    for position, each in enumerate(names):
        if each == name:
            return position
    return -1


@inline
def find_field(owner: Value, name: str) -> tuple[Array[Value], int]:
    if isinstance(owner, Object):
        position = position_in(promote(owner.shape).names, name)
        if position >= 0:
            return owner.fields, position
    raise Failure(f"{show(owner)} has no field {name}")


@inline
def items_of(value: Value) -> Array[Value]:
    if isinstance(value, List):
        return value.items
    raise Failure(f"{show(value)} is not a list")


@inline
def below(limit: int, value: Value) -> int:
    if isinstance(value, Int) and unsigned_lt(value.value, limit):
        return value.value
    raise Failure(f"{show(value)} is out of range")


@contained
def _fill(items: Array[Value]) -> None:
    for index in range(len(items)):
        items[index] = NIL


@inline
def call_builtin(builtin: int, value: Value) -> Value:
    if builtin == STR:
        return Text(show(value))
    if builtin == LEN:
        return new_int(len(value.value) if isinstance(value, Text) else len(items_of(value)))
    if builtin == FLOOR:
        if not abs(as_float(value)) < 9e18:
            raise Failure(f"{show(value)} does not fit an int")
        return value if isinstance(value, Int) else new_int(int(host.float_floor(as_float(value))))
    if builtin == SQRT:
        if as_float(value) < 0.0:
            raise Failure(f"{show(value)} has no square root")
        return new_float(host.float_sqrt(as_float(value)))
    if builtin == LIST:
        # Inference does not see the nils, and so expects what the program stores later.
        _fill(items := new_array(Value, below(1 << 28, value)))
        return List(items)
    write_line(1, show(value))
    return NIL


def write_line(descriptor: int, text: str) -> None:
    encoded = host.str_to_utf8(text + "\n")
    data = new_bytes(len(encoded))
    for index, unit in enumerate(encoded):
        data[index] = ord(unit)
    host.write_stream(descriptor, data, len(data))
