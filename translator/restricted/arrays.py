"""Arrays of fixed length: the host's own when translated."""

from collections.abc import Iterable
from typing import Any, NewType, TypeVar

T = TypeVar("T")

MAX_ARRAY_LENGTH = (1 << 31) - 64


class Array(list[T]):
    """Supports `len`, `for`, and indexes from 0 to its length; nothing else of `list`."""

    __slots__ = ("item_type",)
    # The class given to `new_array` or `array_of`, or `Byte` or `Int32`.
    item_type: Any


Byte = NewType("Byte", int)
Int32 = NewType("Int32", int)


class Bytes(Array[int]):
    """An array of unsigned bytes. What is stored must be from 0 to 255."""

    __slots__ = ()


class Int32s(Array[int]):
    """An array of signed 32-bit integers. What is stored must fit."""

    __slots__ = ()


_ZEROS: dict[object, object] = {int: 0, float: 0.0, bool: False}


def array_of(item_type: type[T], items: Iterable[T]) -> Array[T]:
    """An array of these items. In translated code they are a list display: `[a, b]`."""
    array = Array(items)
    array.item_type = item_type
    return array


def new_array(item_type: type[T], length: int) -> Array[T]:
    """An array of zeros, or of nulls that must be overwritten before they are read."""
    zeros: list[Any] = [_ZEROS.get(item_type)] * length
    return array_of(item_type, zeros)


def nullable_array(item_type: type[T], length: int) -> Array[T | None]:
    """An array of None. To the translator its type is the same as `new_array`'s."""
    array: Array[Any] = new_array(item_type, length)
    return array


def as_nullable(array: Array[T]) -> Array[T | None]:
    """The same array, for mypy's sake."""
    same: Array[Any] = array
    return same


def new_bytes(length: int) -> Bytes:
    array = Bytes([0] * length)
    array.item_type = Byte
    return array


def new_int32s(length: int) -> Int32s:
    array = Int32s([0] * length)
    array.item_type = Int32
    return array


def copy_items(source: Array[T], start: int, target: Array[T], at: int, count: int) -> None:
    """Copy `count` items between arrays of one type. The two ranges may overlap."""
    assert 0 <= start <= start + count <= len(source) and 0 <= at <= len(target) - count
    target[at : at + count] = source[start : start + count]
