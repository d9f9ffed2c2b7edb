"""Converts values whose type is not known beforehand, by their classes."""

from collections.abc import Callable
from typing import Any, NoReturn

import _host_calls as host
import _host_dialect as dialect
from _embedding.errors import mismatch, present
from _host import byte_array, bytes_of, string, text_of, value_for

_WORD = 1 << 63
# Makes the Python object for any other of the host's. `objects` sets it.
borrow: Any = None


class Borrowed:
    """A Python object that stands for one of the host's."""

    _handle: Any
    _link: Any


def is_borrowed_apart_from(value: object, proxy: type) -> bool:
    """One host object may implement several interfaces, and needs a proxy for each."""
    return isinstance(value, Borrowed) and type(value) is not proxy


def to_big(value: int) -> Any:
    if not isinstance(value, int):
        mismatch(value, "int")
    data = value.to_bytes(value.bit_length() // 8 + 1, dialect.BYTE_ORDER, signed=True)
    return host.new_big(byte_array(data))


def from_big(handle: Any) -> int:
    return int.from_bytes(
        bytes_of(host.big_bytes(present(handle))), dialect.BYTE_ORDER, signed=True
    )


def nanoseconds_in(duration: Any) -> int:
    ticks: int = host.duration_ticks(present(duration))
    return max(0, min(ticks * (1000 // dialect.TICKS_PER_MICROSECOND), _WORD >> 2))


def _unreachable(value: object) -> NoReturn:
    raise TypeError(f"a {type(value).__name__} cannot be passed to the host from a program")


TO_HOST: dict[type, Callable[[Any], Any]] = {
    type(None): lambda value: None,
    bool: host.box_bool,
    int: lambda value: host.box_int(value) if -_WORD <= value < _WORD else to_big(value),
    float: host.box_float,
    str: string,
    bytes: byte_array,
    Borrowed: lambda value: value._handle,
    object: _unreachable,
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "int": host.unbox_int,
    "unsigned": lambda handle: int(text_of(host.describe(handle))),
    "float": host.unbox_float,
    "bool": host.unbox_bool,
    "char": lambda handle: text_of(host.describe(handle)),
}
# By the names of the host's classes.
FROM_HOST = {name: _READERS[kind] for name, (kind, _) in dialect.PRIMITIVES.items()}
FROM_HOST |= {dialect.STRING: text_of, dialect.BYTES: bytes_of, dialect.BIG_INT: from_big}


def to_host(value: object) -> Any:
    convert = TO_HOST.get(type(value))
    if convert is None:
        convert = next(TO_HOST[each] for each in type(value).__mro__ if each in TO_HOST)
    return convert(value)


def from_host(handle: Any) -> Any:
    if handle is None:
        return None
    convert = FROM_HOST.get(text_of(host.class_name(host.class_of(handle))))
    if convert is not None:
        return convert(handle)
    value = value_for(handle, "any")
    return borrow(handle) if value is None else value


def handles_in(array: Any) -> list[Any]:
    return [host.array_item(array, index) for index in range(host.array_length(array))]


def from_array(array: Any) -> list[Any]:
    """A lone null, given for any number of arguments, arrives in place of the array."""
    return [None] if array is None else [from_host(each) for each in handles_in(array)]


def equals(value: object, handle: Any) -> bool:
    other = None if handle is None else value_for(handle, "any")
    return other is not None and (other is value or bool(value == other))


def hash_code(value: object) -> int:
    """The host hashes anything. What Python cannot hash may change, so its class stands in."""
    try:
        code = hash(value)
    except TypeError:
        code = hash(type(value))
    return ((code ^ code >> 32) + (1 << 31)) % (1 << 32) - (1 << 31)


def type_name(value: object) -> str:
    return f"{type(value).__module__}.{type(value).__qualname__}"
