"""What the glue must know of Java."""

from collections.abc import Callable
from typing import Any

import _host_calls as host
from _host import string, text_of

BYTE_ORDER = "big"
FIRST_DAY = 719163  # the ordinal of day number 0
TICKS_PER_MICROSECOND = 1000
OBJECT, THROWABLE, STRING, BYTES = (
    "java.lang.Object",
    "java.lang.Throwable",
    "java.lang.String",
    "[B",
)
BIG_INT, DECIMAL, DURATION = "java.math.BigInteger", "java.math.BigDecimal", "java.time.Duration"
DATE, TIME, DATETIME = "java.time.LocalDate", "java.time.LocalTime", "java.time.LocalDateTime"
# A kind, and for an integer its number of bits, by the names of a primitive type and of its box.
PRIMITIVES = {
    name: kind
    for primitive, box, kind in [
        ("long", "Long", ("int", 64)),
        ("int", "Integer", ("int", 32)),
        ("short", "Short", ("int", 16)),
        ("byte", "Byte", ("int", 8)),
        ("double", "Double", ("float", 64)),
        ("float", "Float", ("float", 32)),
        ("boolean", "Boolean", ("bool", 1)),
        ("char", "Character", ("char", 16)),
    ]
    for name in (primitive, f"java.lang.{box}")
}
# The methods behind Python's operations, in the order in which they are tried.
PROTOCOLS = {
    "len": ("size", "length"),
    "get": ("get",),
    "set": ("put", "set"),
    "contains": ("containsKey", "contains"),
    "keys": ("keySet",),
    "close": ("close",),
    "compare": ("compareTo",),
    "delete": ("remove",),
}
OPERATORS: dict[str, str] = {}
# What a parameter of each of these classes takes a copy of.
COLLECTIONS = {
    **dict.fromkeys(("java.lang.Iterable", "java.util.Collection", "java.util.List"), list | tuple),
    "java.util.Map": dict,
}
_STATIC = 8
set_array_item = host.set_array_item
is_usable = host.is_accessible
takes_any_number = host.takes_any_number


def is_optional(member: Any, position: int) -> bool:
    return False


def new_collection(value: Any, convert: Callable[[object], Any]) -> Any:
    made = host.new_map() if isinstance(value, dict) else host.new_list()
    for item in value:
        if isinstance(value, dict):
            host.put_entry(made, convert(item), convert(value[item]))
        else:
            host.add_item(made, convert(item))
    return made


def finish_iterator(iterator: Any) -> None:
    """Java's iterators need no closing."""


def new_decimal(value: Any) -> Any:
    return host.new_decimal(string(str(value)))


def decimal_text(handle: Any) -> str:
    return str(text_of(host.describe(handle)))


def is_static(method: Any) -> bool:
    return bool(host.modifiers_of(method) & _STATIC)


def parameter_classes(member: Any) -> list[Any]:
    classes = host.parameters_of(member)
    return [host.array_item(classes, index) for index in range(host.array_length(classes))]


def find_class(name: str) -> Any:
    try:
        return host.class_named(string(name))
    except Exception as error:
        if type(error).__name__ != "ClassNotFoundException":
            raise
        return None


def primitive(value: Any, kind: tuple[str, int], class_: Any) -> Any:
    """For the kinds that Python's own numbers are not."""
    if kind == ("int", 32):
        return host.box_int32(value)
    if kind[0] == "char":
        return host.box_char(ord(value))
    if kind[0] == "float":
        return host.parse_single(host.describe(host.box_float(value)))
    return (host.parse_short if kind[1] == 16 else host.parse_byte)(string(str(value)))


def add_stack(thrown: Any, places: list[tuple[str, str, str, int]]) -> None:
    """The engine's own frames give way to Python's."""
    old = host.stack_of(thrown)
    count, start = host.array_length(old), 0
    while start < count and ".python.internal." in text_of(
        host.frame_class(host.array_item(old, start))
    ):
        start += 1
    frames = host.new_array(host.item_class_of(host.class_of(old)), len(places) + count - start)
    for index, (module, function, file, line) in enumerate(places):
        set_array_item(
            frames, index, host.new_frame(string(module), string(function), string(file), line)
        )
    host.copy_items(old, start, frames, len(places), count - start)
    host.replace_stack(thrown, frames)
