"""Folds and shares the operations that depend on their arguments alone."""

from typing import Any

from translator.flow import types
from translator.flow.model import Const
from translator.flow.operations import OPERATIONS
from translator.flow.types import Type
from translator.specializer.bounds import COMPARISONS, bounds_of, decide, note_result
from translator.specializer.builder import Builder
from translator.specializer.values import (
    FALSE,
    TRUE,
    State,
    Unknown,
    Value,
    key_of,
)

_SHIFTS = ("int_shl", "int_shr", "int_ushr")
_COMMUTATIVE = {"int_add", "int_mul", "int_and", "int_or", "int_xor"}
_COMMUTATIVE |= {"bool_and", "bool_or", "bool_xor"}
# The right operand that leaves the left one as it is, and the one that is the result itself.
_NEUTRAL: dict[str, object] = dict.fromkeys(
    ("int_add", "int_sub", "int_or", "int_xor", *_SHIFTS), 0
)
_NEUTRAL |= {"int_mul": 1, "int_and": -1, "bool_and": True, "bool_or": False, "bool_xor": False}
_ABSORBING = {"int_mul": 0, "int_and": 0, "bool_and": False, "bool_or": True}


def compute(builder: Builder, state: State, name: str, args: list[Value]) -> Value:
    operation = OPERATIONS[name]
    assert operation.fold is not None and operation.result is not None
    first, last = state.resolve(args[0]), state.resolve(args[-1])
    if isinstance(first, Const):
        if isinstance(last, Const) and _is_defined(name, last):
            value = operation.fold(*(first.value, last.value)[: len(args)])
            if operation.result == types.BOOL:
                return TRUE if value else FALSE
            return Const(value, operation.result)
        if name in _COMMUTATIVE:
            first, last = last, first
    if isinstance(last, Const) and len(args) == 2:
        if name in _NEUTRAL and _NEUTRAL[name] == last.value:
            return first
        if name in _ABSORBING and _ABSORBING[name] == last.value:
            return last
        if name == "bool_xor":
            return compute(builder, state, "bool_not", [first])
    if name == "bool_not" and isinstance(first, Unknown) and first.negates is not None:
        return first.negates
    if name == "uint_lt" and min(bounds_of(state, first)[0], bounds_of(state, last)[0]) >= 0:
        name = "int_lt"
    if name in COMPARISONS and (decided := decide(state, name, first, last)) is not None:
        return decided
    if name == "float_eq" and _is_nonzero_word(state, first, last):
        return FALSE
    result = shared(builder, state, name, [first, last][: len(args)], operation.result)
    if isinstance(result, Unknown):
        if name == "bool_not" and isinstance(first, Unknown):
            result.negates = first
        elif name in COMPARISONS:
            result.compares = (name, first, last)
        elif name == "int_to_float":
            state.facts["converted", result.key] = first
    return note_result(state, name, first, last, result)


def _is_nonzero_word(state: State, real: Value, zero: Value) -> bool:
    word = state.facts.get(("converted", key_of(real)))
    if word is None or not isinstance(zero, Const) or zero.value != 0:
        return False
    low, high = bounds_of(state, word)
    return low > 0 or high < 0


def _is_defined(name: str, last: Const) -> bool:
    """Code that never runs may break an operation's conditions."""
    if name in _SHIFTS:
        return bool(0 <= last.value < 64)
    if name == "float_to_int":
        return bool(abs(last.value) < 2.0**63)
    return name not in ("int_div", "int_rem") or last.value not in (0, -1)


def shared(
    builder: Builder, state: State, name: str, args: list[Value], result: Type, attr: Any = None
) -> Value:
    """Emit the operation, unless the same one has been already."""
    key = (name, attr, *map(key_of, args))
    value = state.facts.get(key)
    if value is None:
        value = state.facts[key] = builder.emit(state, name, args, result, attr)
    return state.resolve(value)
