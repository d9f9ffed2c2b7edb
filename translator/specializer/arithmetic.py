"""Folds and shares the operations that depend on their arguments alone."""

import operator
from collections.abc import Callable
from typing import Any

from translator.flow import types
from translator.flow.model import Const
from translator.flow.operations import OPERATIONS
from translator.flow.types import Type
from translator.specializer.builder import Builder
from translator.specializer.values import (
    FALSE,
    TRUE,
    State,
    Unknown,
    Value,
    is_natural,
    key_of,
    mark_natural,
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
# Whether the result is natural, given whether each operand is.
_KEEP_NATURAL: dict[str, Callable[[bool, bool], bool]] = {
    "int_and": operator.or_,
    **dict.fromkeys(("int_or", "int_xor", "int_div"), operator.and_),
    **dict.fromkeys(("int_shr", "int_ushr", "int_rem"), lambda first, last: first),
    "bool_to_int": lambda first, last: True,
}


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
    if is_natural(first):
        if isinstance(last, Const) and (decided := _decided_by_sign(name, last.value)) is not None:
            return decided
        if name == "uint_lt" and is_natural(last):
            name = "int_lt"
    result = shared(builder, state, name, [first, last][: len(args)], operation.result)
    if name in _KEEP_NATURAL and _KEEP_NATURAL[name](is_natural(first), is_natural(last)):
        result = _as_natural(result)
    if name == "bool_not" and isinstance(result, Unknown) and isinstance(first, Unknown):
        result.negates = first
    return result


def _decided_by_sign(name: str, constant: int) -> Const | None:
    """The result for any left operand that is not negative."""
    if name == "int_shr" and constant == 63:
        return Const(0, types.INT)
    if name in ("int_ge", "int_lt") and constant <= 0:
        return TRUE if name == "int_ge" else FALSE
    return None


def _as_natural(value: Value) -> Value:
    # A copy, since the operands may be natural on this path alone.
    copy = value.refined(value.prediction, False) if isinstance(value, Unknown) else value
    mark_natural(copy)
    return copy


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
