"""Every operation that a typed flow graph may hold, described once for all stages."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from translator.flow.types import BOOL, FLOAT, INT, VOID, Type
from translator.restricted import words


class Effect(Enum):
    NONE = "none"  # depends on its arguments alone
    READS = "reads"  # reads or allocates memory; may be dropped when its result is unused
    WRITES = "writes"
    CALLS = "calls"  # whatever the callee does; on an exception follows `link`, or else propagates


@dataclass(frozen=True, slots=True)
class Operation:
    effect: Effect
    params: tuple[Type, ...] | None = None  # None where the types come from `attr` or the arguments
    result: Type | None = None
    fold: Callable[..., Any] | None = None


def _pure(params: tuple[Type, ...], result: Type, fold: Callable[..., Any]) -> Operation:
    return Operation(Effect.NONE, params, result, fold)


def _divide_floats(a: float, b: float) -> float:
    if b != 0:
        return a / b
    return math.nan if a == 0 or a != a else math.copysign(math.inf, a) * math.copysign(1, b)


_INTS, _FLOATS, _BOOLS = (INT, INT), (FLOAT, FLOAT), (BOOL, BOOL)
COMPARISONS = ("lt", "le", "eq", "ne", "gt", "ge")
SHIFTS = ("int_shl", "int_shr", "int_ushr")

OPERATIONS: dict[str, Operation] = {
    # Words wrap around. Shift counts are 0 to 63.
    "int_add": _pure(_INTS, INT, words.wrap_add),
    "int_sub": _pure(_INTS, INT, words.wrap_sub),
    "int_mul": _pure(_INTS, INT, words.wrap_mul),
    "int_div": _pure(_INTS, INT, words.truncated_div),
    "int_rem": _pure(_INTS, INT, words.truncated_rem),
    "int_and": _pure(_INTS, INT, operator.and_),
    "int_or": _pure(_INTS, INT, operator.or_),
    "int_xor": _pure(_INTS, INT, operator.xor),
    "int_shl": _pure(_INTS, INT, words.wrap_shl),
    "int_shr": _pure(_INTS, INT, operator.rshift),
    "int_ushr": _pure(_INTS, INT, words.unsigned_shr),
    **{f"int_{name}": _pure(_INTS, BOOL, getattr(operator, name)) for name in COMPARISONS},
    "uint_lt": _pure(_INTS, BOOL, words.unsigned_lt),
    "float_add": _pure(_FLOATS, FLOAT, operator.add),
    "float_sub": _pure(_FLOATS, FLOAT, operator.sub),
    "float_mul": _pure(_FLOATS, FLOAT, operator.mul),
    "float_div": _pure(_FLOATS, FLOAT, _divide_floats),
    "float_neg": _pure((FLOAT,), FLOAT, operator.neg),
    **{f"float_{name}": _pure(_FLOATS, BOOL, getattr(operator, name)) for name in COMPARISONS},
    "int_to_float": _pure((INT,), FLOAT, float),
    "float_to_int": _pure((FLOAT,), INT, int),  # truncates; the value must fit a word
    "bool_to_int": _pure((BOOL,), INT, int),
    "bool_not": _pure((BOOL,), BOOL, operator.not_),
    "bool_and": _pure(_BOOLS, BOOL, operator.and_),
    "bool_or": _pure(_BOOLS, BOOL, operator.or_),
    "bool_xor": _pure(_BOOLS, BOOL, operator.xor),
    "ref_eq": Operation(Effect.NONE, None, BOOL),  # (a, b); null is Const(None)
    # `attr` is a class or an interface. Null is an instance of none.
    "isinstance": Operation(Effect.NONE, None, BOOL),
    # To the result's type. A `cast` follows a test that proves it; the VM checks a `checked_cast`.
    "cast": Operation(Effect.NONE),
    "checked_cast": Operation(Effect.NONE),
    # An instance of the result's class with zeroed fields; `__init__` is a separate call.
    "new": Operation(Effect.READS),
    # `attr` is (the class that declares the field, its name).
    "getfield": Operation(Effect.READS),  # (object)
    "setfield": Operation(Effect.WRITES, None, VOID),  # (object, value)
    # An index is in range, and a length from 0 to `MAX_ARRAY_LENGTH`, or the program has a bug.
    "new_array": Operation(Effect.READS),  # (length), zeroed, of the result's type
    "array_len": Operation(Effect.NONE, None, INT),  # (array)
    "array_get": Operation(Effect.READS),  # (array, index)
    "array_set": Operation(Effect.WRITES, None, VOID),  # (array, index, value)
    "array_copy": Operation(Effect.WRITES, None, VOID),  # (source, start, target, start, count)
    "call": Operation(Effect.CALLS),  # `attr` names the function; a method is called exactly
    "call_method": Operation(Effect.CALLS),  # `attr` is (class or interface, method name)
    "call_indirect": Operation(Effect.CALLS),  # (function, arguments...)
    # `attr` names a function of `restricted.host.PRIMITIVES`, which says whether it is pure.
    "host": Operation(Effect.WRITES),
    # `attr` names a function of `restricted.hints`. Outside the specializer a hint gives its last
    # argument, or False if the result is a bool, or nothing. A class argument is Const(name, STR).
    "hint": Operation(Effect.WRITES),
    "context": Operation(Effect.NONE),  # the program's one `Context` subclass
    "raise": Operation(Effect.WRITES, None, VOID),  # (error); makes it pending, and does not jump
    "catch": Operation(Effect.WRITES),  # takes the pending `Error`
    "guard": Operation(Effect.WRITES, _BOOLS, VOID),  # (value, Const); follows `link` if unequal
}
