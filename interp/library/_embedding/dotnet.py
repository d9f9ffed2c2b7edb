"""What the glue must know of .NET."""

from typing import Any

import _host_calls as host
from _host import string, text_of

BYTE_ORDER = "little"
FIRST_DAY = 1  # the ordinal of day number 0
TICKS_PER_MICROSECOND = 10
OBJECT, THROWABLE, STRING, BYTES = (
    "System.Object",
    "System.Exception",
    "System.String",
    "System.Byte[]",
)
BIG_INT, DECIMAL, DURATION = "System.Numerics.BigInteger", "System.Decimal", "System.TimeSpan"
DATE, TIME, DATETIME = "System.DateOnly", "System.TimeOnly", "System.DateTime"
# A kind and a number of bits.
PRIMITIVES = {
    **{f"System.Int{bits}": ("int", bits) for bits in (16, 32, 64)},
    **{f"System.UInt{bits}": ("unsigned", bits) for bits in (16, 32, 64)},
    **{"System.SByte": ("int", 8), "System.Byte": ("unsigned", 8), "System.Char": ("char", 16)},
    **{
        "System.Double": ("float", 64),
        "System.Single": ("float", 32),
        "System.Boolean": ("bool", 1),
    },
}
# The methods behind Python's operations, in the order in which they are tried.
PROTOCOLS = {
    "len": ("get_Count", "get_Length"),
    "get": ("get_Item",),
    "set": ("set_Item",),
    "contains": ("ContainsKey", "Contains"),
    "keys": (),
    "close": ("Dispose",),
    "compare": ("CompareTo",),
    "delete": ("RemoveAt", "Remove"),
}
OPERATORS = {
    **{"add": "op_Addition", "sub": "op_Subtraction", "mul": "op_Multiply"},
    **{"truediv": "op_Division", "mod": "op_Modulus", "neg": "op_UnaryNegation"},
}
COLLECTIONS: dict[str, type] = {}
_MOST_PLACES, _MANTISSA_BITS = 28, 96
is_static = host.is_static
left_out = host.left_out


def is_usable(method: Any) -> bool:
    return not host.is_open(method)


def is_optional(member: Any, position: int) -> bool:
    return bool(host.is_optional(host.array_item(host.parameters_of(member), position)))


def takes_any_number(member: Any) -> bool:
    found = host.parameters_of(member)
    last = host.array_item(found, host.array_length(found) - 1)
    is_array = host.item_class_of(host.parameter_class(last)) is not None
    return is_array and host.has_attribute(last, find_class("System.ParamArrayAttribute"), False)


def set_array_item(array: Any, index: int, item: Any) -> None:
    host.store_in_array(array, item, index)


def finish_iterator(iterator: Any) -> None:
    if host.is_disposable(iterator):
        host.dispose(iterator)


def new_decimal(value: Any) -> Any:
    """.NET would round what does not fit."""
    if not value or abs(value.adjusted()) <= _MOST_PLACES:
        text = format(value, "f")
        whole, _, places = text.partition(".")
        places = places.rstrip("0")
        if len(places) <= _MOST_PLACES and not abs(int(whole + places)) >> _MANTISSA_BITS:
            return host.parse_decimal(string(text), host.invariant_culture())
    raise OverflowError(f"{value!r} does not fit in a System.Decimal")


def decimal_text(handle: Any) -> str:
    return str(text_of(host.format_decimal(handle, host.invariant_culture())))


def parameter_classes(member: Any) -> list[Any]:
    found = host.parameters_of(member)
    return [
        host.parameter_class(host.array_item(found, index))
        for index in range(host.array_length(found))
    ]


def find_class(name: str) -> Any:
    """In any loaded assembly. A generic class is found without its number of parameters."""
    assemblies = host.assemblies_of(host.current_domain())
    for suffix in ("", "`1", "`2", "`3"):
        for index in range(host.array_length(assemblies)):
            if found := host.class_in(host.array_item(assemblies, index), string(name + suffix)):
                return found
    return None


def primitive(value: Any, kind: tuple[str, int], class_: Any) -> Any:
    """For the kinds that Python's own numbers are not."""
    return host.change_class(
        host.box_float(value) if kind[0] == "float" else string(str(value)), class_
    )


def add_stack(thrown: Any, places: list[tuple[str, str, str, int]]) -> None:
    lines = [
        f"   at {module}.{function} in {file}:line {line}"
        for module, function, file, line in places
    ]
    if lines:
        host.prepend_stack(thrown, string("\n".join(lines)))
