"""Python's operators on restricted types."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from translator.annotator.emitter import Emitter
from translator.annotator.invocation import call_support, host
from translator.annotator.places import Refusal, is_baked
from translator.annotator.values import (
    NONE,
    Abstract,
    Items,
    Special,
    Static,
    boolean,
    constant,
    description,
    integer,
    is_known,
    is_none,
)
from translator.flow import types
from translator.flow.model import Const, Value, Var
from translator.flow.serialize import External
from translator.flow.types import BOOL, FLOAT, INT, STR, UNBOXED, Type

# Symbol -> Python's own operator, and the suffix of the machine operations.
_BINARY: dict[str, tuple[Callable[[Any, Any], Any], str]] = {
    "+": (operator.add, "add"),
    "-": (operator.sub, "sub"),
    "*": (operator.mul, "mul"),
    "/": (operator.truediv, "div"),
    "&": (operator.and_, "and"),
    "|": (operator.or_, "or"),
    "^": (operator.xor, "xor"),
    "<<": (operator.lshift, "shl"),
    ">>": (operator.rshift, "shr"),
    "//": (operator.floordiv, "div"),
    "%": (operator.mod, "mod"),
    "**": (operator.pow, "pow"),
    "@": (operator.matmul, "matmul"),
}


def fold(function: Callable[..., Any], *operands: Any) -> Abstract:
    try:
        return constant(function(*operands))
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise Refusal(f"this operation on constants fails: {error}") from None


def list_method(emitter: Emitter, name: str, list_: Abstract, *args: Abstract) -> Value:
    """Call a method of `restricted.lists.List`, letting a display take its type from the use."""
    receiver = emitter.value(list_)
    if name in ("append", "insert", "contains") and args:
        emitter.widen_items(receiver, emitter.type_of(args[-1]))
    elif name in ("extend", "concatenate") and args:
        other = emitter.type_of(args[0])
        if types.is_array(other) and name == "extend":
            name = "extend_array"
            emitter.widen_items(receiver, types.item_of(other))
        elif item := emitter.list_item(other):
            emitter.widen_items(receiver, item)
    result = call_support(emitter, f"lists.List.{name}", receiver, *args)
    if name in ("repeat", "concatenate") and isinstance(list_, Items):
        emitter.sites[result] = emitter.sites[receiver]
    return result


def binary(emitter: Emitter, symbol: str, a: Abstract, b: Abstract) -> Abstract:
    function, suffix = _BINARY[symbol]
    if is_known(a) and is_known(b):
        return fold(function, a.value, b.value)
    left, right = emitter.type_of(a), emitter.type_of(b)
    if left in UNBOXED and right in UNBOXED:
        if FLOAT in (left, right) or symbol == "/":
            if symbol in ("+", "-", "*", "/"):
                return emitter.primitive(f"float_{suffix}", a, b)
        elif left == right == BOOL and symbol in ("&", "|", "^"):
            return emitter.primitive(f"bool_{suffix}", a, b)
        elif symbol in ("//", "%"):
            return _divide(emitter, suffix, a, b)
        elif symbol not in ("**", "@"):
            return emitter.primitive(f"int_{suffix}", a, b)
    elif symbol == "*" and left == INT:
        return binary(emitter, symbol, b, a)
    elif symbol == "+" and left == right == STR:
        return host(emitter, "str_concat", a, b)
    elif symbol == "*" and left == STR:
        return call_support(emitter, "strings.repeat", a, b)
    elif symbol in ("+", "*") and emitter.list_item(left):
        return list_method(emitter, "concatenate" if symbol == "+" else "repeat", a, b)
    raise Refusal(f"`{symbol}` is not defined for {description(a)} and {description(b)}")


def in_place(emitter: Emitter, symbol: str, a: Abstract, b: Abstract) -> Abstract:
    if not emitter.list_item(emitter.type_of(a)):
        return binary(emitter, symbol, a, b)
    if symbol != "+":
        raise Refusal(f"`{symbol}=` is not defined for lists")
    list_ = emitter.value(a)
    list_method(emitter, "extend", list_, b)
    return list_


def _divide(emitter: Emitter, kind: str, a: Abstract, b: Abstract) -> Value:
    if not is_known(b) or b.value <= 0:
        return call_support(emitter, f"arithmetic.floor_{kind}", a, b)
    if b.value & (b.value - 1):
        return call_support(emitter, f"arithmetic.floor_{kind}_by_positive", a, b)
    if kind == "mod":
        return emitter.primitive("int_and", a, integer(b.value - 1))
    return emitter.primitive("int_shr", a, integer(b.value.bit_length() - 1))


def negative(emitter: Emitter, value: Abstract) -> Abstract:
    if emitter.type_of(value) == FLOAT:
        return emitter.primitive("float_neg", value)
    return binary(emitter, "-", integer(0), value)


def invert(emitter: Emitter, value: Abstract) -> Abstract:
    return binary(emitter, "^", value, integer(-1))


def positive(emitter: Emitter, value: Abstract) -> Abstract:
    return emitter.coerce(value, FLOAT if emitter.type_of(value) == FLOAT else INT)


def truth(emitter: Emitter, value: Abstract) -> Value:
    if isinstance(value, Items):
        return boolean(bool(value.items))
    if is_known(value):
        return boolean(bool(value.value))
    type_ = emitter.type_of(value)
    if type_ == BOOL:
        return emitter.value(value)
    if type_ in UNBOXED:
        return compare(emitter, "ne", value, integer(0))
    if type_ == STR:
        return call_support(emitter, "strings.is_true", value)
    if types.is_array(type_):
        return call_support(emitter, "lists.array_is_true", value)
    if emitter.list_item(type_):
        return call_support(emitter, "lists.list_is_true", value)
    _refuse_special_methods(emitter, type_, "__bool__", "__len__")
    return negate(emitter, identical(emitter, value, NONE))


def negate(emitter: Emitter, value: Abstract) -> Value:
    condition = truth(emitter, value)
    if inner := emitter.producer(condition, "bool_not"):
        return inner.args[0]
    return emitter.primitive("bool_not", condition)


def _refuse_special_methods(emitter: Emitter, type_: Type, *names: str) -> None:
    for name in names:
        if types.is_class(type_) and emitter.ask("member", type_, name):
            raise Refusal(f"operators do not call `{name}`; call a method by name")


def identical(emitter: Emitter, a: Abstract, b: Abstract) -> Value:
    if is_none(a):
        a, b = b, a
    if is_none(b):
        if isinstance(a, Const) and isinstance(a.value, External):
            if not is_baked(a.value.key):
                return boolean(False)
        elif is_none(a) or not isinstance(a, Var) or a.type in UNBOXED:
            return boolean(is_none(a))
    elif isinstance(a, Static) and isinstance(b, Static) and a.kind == b.kind != "other":
        return boolean(a.name == b.name)
    left, right = emitter.value(a), emitter.value(b)
    if left.type == right.type == BOOL:
        return compare(emitter, "eq", left, right)
    if left.type in UNBOXED or right.type in UNBOXED:
        raise Refusal("`is` compares references; use `==` for numbers")
    return emitter.emit("ref_eq", [emitter.original(left), emitter.original(right)], BOOL)


def single_unit(emitter: Emitter, text: Abstract) -> Value | None:
    """The one unit of a string, where that is known without making the string."""
    if is_known(text) and text.type == STR and len(text.value) == 1:
        return integer(ord(text.value))
    made = emitter.producer(text, "host", "str_from_unit")
    return made.args[0] if made else None


def compare(emitter: Emitter, name: str, a: Abstract, b: Abstract) -> Value:
    if is_known(a) and is_known(b):
        return emitter.value(fold(getattr(operator, name), a.value, b.value))
    left, right = emitter.type_of(a), emitter.type_of(b)
    if left in UNBOXED and right in UNBOXED:
        if left == right == BOOL and name in ("eq", "ne"):
            differ = emitter.primitive("bool_xor", a, b)
            return differ if name == "ne" else negate(emitter, differ)
        return emitter.primitive(f"{'float' if FLOAT in (left, right) else 'int'}_{name}", a, b)
    if left == right == STR:
        units = single_unit(emitter, a), single_unit(emitter, b)
        if units[0] is not None and units[1] is not None:
            return emitter.primitive(f"int_{name}", units[0], units[1])
        if name not in ("eq", "ne"):
            return emitter.primitive(f"int_{name}", host(emitter, "str_compare", a, b), integer(0))
        # With the constant first, the other may be None.
        equal = host(emitter, "str_eq", *((b, a) if isinstance(b, Const) else (a, b)))
    elif name in ("eq", "ne") and (is_none(a) or is_none(b) or _has_identity(emitter, left, right)):
        equal = identical(emitter, a, b)
    else:
        raise Refusal(f"cannot compare {description(a)} with {description(b)}")
    return equal if name == "eq" else negate(emitter, equal)


def _has_identity(emitter: Emitter, *both: Type) -> bool:
    """Whether `==` means `is` for these types."""
    for type_ in both:
        _refuse_special_methods(emitter, type_, "__eq__")
    return all(
        types.is_function(type_) or (types.is_class(type_) and not type_.endswith(">"))
        for type_ in both
    )


def any_of(emitter: Emitter, conditions: list[Value]) -> Value:
    if any(is_known(condition) and condition.value for condition in conditions):
        return boolean(True)
    unknown = [condition for condition in conditions if not is_known(condition)] or [boolean(False)]
    return reduce(lambda a, b: emitter.primitive("bool_or", a, b), unknown)


def contains(emitter: Emitter, item: Abstract, container: Abstract) -> Value:
    if isinstance(container, Items):
        return any_of(emitter, [compare(emitter, "eq", item, other) for other in container.items])
    if isinstance(container, Special) and container.kind == "range" and container.parts[2] == 1:
        above = compare(emitter, "ge", item, container.parts[0])
        return emitter.primitive(
            "bool_and", above, compare(emitter, "lt", item, container.parts[1])
        )
    type_ = emitter.type_of(container)
    if type_ == STR:
        if (unit := single_unit(emitter, item)) is not None:
            index = host(emitter, "str_find_unit", container, unit, integer(0))
        else:
            index = host(emitter, "str_find", container, item, integer(0))
        return emitter.primitive("int_ge", index, integer(0))
    if emitter.list_item(type_):
        return list_method(emitter, "contains", container, item)
    raise Refusal(f"`in` is not defined for {description(container)}")
