"""The operators as functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interp.modules.registry import BuiltinModule
from interp.objects import (
    byte_strings,
    errors,
    gateway,
    length_hints,
    names,
    numbers,
    space,
    special,
)
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.strings import W_Str
from translator.restricted.arrays import Array
from translator.restricted.hints import inline

MODULE = BuiltinModule("_operator", home=__package__)


@inline
def _binary(op: int, w_a: W_Root, w_b: W_Root, /) -> W_Root:
    return space.binary(op, w_a, w_b)


@inline
def _in_place(op: int, w_a: W_Root, w_b: W_Root, /) -> W_Root:
    return space.inplace(op, w_a, w_b)


@inline
def _compare(op: int, w_a: W_Root, w_b: W_Root, /) -> W_Root:
    return space.compare(op, w_a, w_b)


@inline
def _unary(op: int, w_a: W_Root, /) -> W_Root:
    return w_a.unary(op)


def _add(name: str, body: Callable[..., Any], op: int) -> None:
    MODULE.constant(name, gateway.builtin(body, name, module=MODULE.name, fixed=(op,)))


for _op, _name in enumerate(ops.BINARY_NAMES[: ops.DIVMOD]):
    _add(_name + "_" * (_name in ("and", "or")), _binary, _op)
    _add("i" + _name, _in_place, _op)
for _op, _name in enumerate(ops.COMPARISON_NAMES):
    _add(_name, _compare, _op)
for _op, _name in (*enumerate(ops.UNARY_NAMES), (ops.INVERT, "inv")):
    _add(_name, _unary, _op)


@MODULE.function()
@inline
def truth(w_a: W_Root, /) -> bool:
    return space.truth(w_a)


@MODULE.function("not_")
@inline
def is_false(w_a: W_Root, /) -> bool:
    return not space.truth(w_a)


@MODULE.function("is_")
@inline
def is_same(w_a: W_Root, w_b: W_Root, /) -> bool:
    return space.is_same(w_a, w_b)


@MODULE.function()
@inline
def is_not(w_a: W_Root, w_b: W_Root, /) -> bool:
    return not space.is_same(w_a, w_b)


@MODULE.function()
@inline
def index(w_a: W_Root, /) -> W_Root:
    return numbers.to_index(w_a)


@MODULE.function()
@inline
def contains(w_a: W_Root, w_b: W_Root, /) -> bool:
    return w_a.contains(w_b)


@MODULE.function()
@inline
def getitem(w_a: W_Root, w_b: W_Root, /) -> W_Root:
    return w_a.getitem(w_b)


@MODULE.function()
@inline
def setitem(w_a: W_Root, w_b: W_Root, w_c: W_Root, /) -> None:
    w_a.setitem(w_b, w_c)


@MODULE.function()
def delitem(w_a: W_Root, w_b: W_Root, /) -> None:
    w_a.delitem(w_b)


def _sequence(w_a: W_Root) -> W_Root:
    if special.find(w_a, names.GETITEM) is None or isinstance(w_a.plain(), W_Dict):
        raise errors.type_error(f"'{errors.type_name(w_a)}' object can't be concatenated")
    return w_a


@MODULE.function()
def concat(w_a: W_Root, w_b: W_Root, /) -> W_Root:
    return space.binary(ops.ADD, _sequence(w_a), w_b)


@MODULE.function()
def iconcat(w_a: W_Root, w_b: W_Root, /) -> W_Root:
    return space.inplace(ops.ADD, _sequence(w_a), w_b)


@MODULE.function("countOf")
def count_of(w_a: W_Root, w_b: W_Root, /) -> int:
    w_iterator, count = w_a.iterate(), 0
    while (w_item := w_iterator.next()) is not None:
        count += int(space.same_or_equal(w_item, w_b))
    return count


@MODULE.function("indexOf")
def index_of(w_a: W_Root, w_b: W_Root, /) -> int:
    w_iterator, position = w_a.iterate(), 0
    while (w_item := w_iterator.next()) is not None:
        if space.same_or_equal(w_item, w_b):
            return position
        position += 1
    raise errors.value_error("sequence.index(x): x not in sequence")


@MODULE.function()
@inline
def call(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    if len(args) == (0 if keywords is None else len(keywords)):
        raise errors.type_error("call expected at least 1 argument, got 0")
    return args[0].call(space.skip(args, 1), keywords)


@MODULE.function()
def length_hint(w_object: W_Root, default: int = 0, /) -> int:
    return length_hints.estimate(w_object, default)


@MODULE.function()
def _compare_digest(w_a: W_Root, w_b: W_Root, /) -> bool:
    """Its time depends on the length of the second alone."""
    w_first, w_second = w_a.plain(), w_b.plain()
    if isinstance(w_first, W_Str) and isinstance(w_second, W_Str):
        if not w_first.is_ascii() or not w_second.is_ascii():
            raise errors.type_error("comparing strings with non-ASCII characters is not supported")
        a, b = w_first.text, w_second.text
    else:
        a, b = byte_strings.data_of(w_a), byte_strings.data_of(w_b)
    difference = len(a) ^ len(b)
    a = a if difference == 0 else b
    for offset in range(len(b)):
        difference |= ord(a[offset]) ^ ord(b[offset])
    return difference == 0
