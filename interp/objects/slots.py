"""The special methods of built-in types, derived from the protocols that their classes override."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from interp.objects import errors, gateway, operators, space
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import W_Builtin
from interp.objects.iterators import W_Iterator
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import inline


def expose(
    class_: type[W_Root],
    w_type: W_Type,
    *,
    binary: Iterable[int] = (),
    reflected: Iterable[int] | None = None,
    inplace: Iterable[int] = (),
    unary: Iterable[int] = (),
    omit: Iterable[str] = (),
    hashable: bool = True,
) -> None:
    """Give a built-in type a special method for each protocol that `class_` overrides, less those
    to `omit`, and for these operators. `reflected` is `binary` unless it is given."""

    def overrides(protocol: str) -> bool:
        return getattr(class_, protocol) is not getattr(W_Root, protocol)

    def add(name: str, body: Callable[..., Any], *fixed: object) -> None:
        name = f"__{name}__"
        if name not in omit:
            qualname = f"{w_type.qualname}.{name}"
            w_method = W_Builtin(qualname, "builtins", w_type, _shared(body, name, fixed))
            gateway.define(w_type.members, name, w_method)

    binary = list(binary)
    for op in binary:
        add(operators.BINARY_NAMES[op], _binary, op)
    for op in binary if reflected is None else reflected:
        name = "r" + operators.BINARY_NAMES[op]
        if overrides("reflected"):
            add(name, _reflected, op)
        else:
            add(name, _swapped, w_type, op)
    for op in inplace:
        add("i" + operators.BINARY_NAMES[op], _inplace, op)
    for op in unary:
        add(operators.UNARY_NAMES[op], _unary, op)
    if overrides("compare"):
        for op, name in enumerate(operators.COMPARISON_NAMES):
            add(name, _compare, op)
    for protocol, (name, body) in _PROTOCOLS.items():
        if overrides(protocol):
            add(name, body)
    if overrides("is_method") and not overrides("bind"):
        add("get", _get)
    if overrides("is_true") and not overrides("length"):
        add("bool", _bool)
    if overrides("assign"):
        add("delete", _delete)
    if not hashable:
        gateway.define(w_type.members, "__hash__", w_None)


@cache
def _shared(body: Callable[..., Any], name: str, fixed: tuple[object, ...]) -> Any:
    return gateway.wrap(body, name, 1, fixed)


@inline
def _binary(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return w_self.plain().binary(op, w_other.plain())


@inline
def _reflected(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return w_self.plain().reflected(op, w_other.plain())


@inline
def _swapped(w_type: W_Type, op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    if w_other.type_of().is_subtype(w_type):
        return w_other.plain().binary(op, w_self.plain())
    return w_NotImplemented


@inline
def _inplace(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return _unwrapped_self(w_self, w_self.plain().inplace(op, w_other.plain()))


@inline
def _unwrapped_self(w_self: W_Root, w_result: W_Root) -> W_Root:
    return w_self if w_result is w_self.plain() else w_result


@inline
def _unary(op: int, w_self: W_Root, /) -> W_Root:
    return w_self.plain().unary(op)


@inline
def _compare(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return w_self.plain().compare(op, w_other.plain())


@inline
def _bool(w_self: W_Root, /) -> bool:
    return w_self.plain().is_true()


def _hash(w_self: W_Root, /) -> int:
    return w_self.plain().to_hash()


def _repr(w_self: W_Root, /) -> str:
    return w_self.plain().to_repr()


def _str(w_self: W_Root, /) -> str:
    return w_self.plain().to_str()


def _format(w_self: W_Root, spec: str, /) -> str:
    return w_self.to_str() if spec == "" else w_self.plain().to_format(spec)


@inline
def _len(w_self: W_Root, /) -> int:
    return w_self.plain().length()


@inline
def _getitem(w_self: W_Root, w_key: W_Root, /) -> W_Root:
    return w_self.plain().getitem(w_key)


@inline
def _setitem(w_self: W_Root, w_key: W_Root, w_value: W_Root, /) -> None:
    w_self.plain().setitem(w_key, w_value)


def _delitem(w_self: W_Root, w_key: W_Root, /) -> None:
    w_self.plain().delitem(w_key)


@inline
def _contains(w_self: W_Root, w_item: W_Root, /) -> bool:
    return w_self.plain().contains(w_item)


@inline
def _iter(w_self: W_Root, /) -> W_Root:
    w_plain = w_self.plain()
    return w_self if isinstance(w_plain, W_Iterator) else w_plain.iterate()


def _next(w_self: W_Root, /) -> W_Root:
    w_item = w_self.plain().next()
    if w_item is None:
        raise OperationError(errors.STOP_ITERATION, None, None)
    return w_item


@inline
def _call(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return args[0].plain().call(space.skip(args, 1), keywords)


def _get(w_self: W_Root, w_instance: W_Root, w_owner: W_Root = w_None, /) -> W_Root:
    if w_instance is w_None and w_owner is w_None:
        raise errors.type_error("__get__(None, None) is invalid")
    w_type = w_owner if isinstance(w_owner, W_Type) else w_instance.type_of()
    w_bound = w_self.plain().bind(None if w_instance is w_None else w_instance, w_type)
    return _unwrapped_self(w_self, w_bound)


def _set(w_self: W_Root, w_instance: W_Root, w_value: W_Root, /) -> None:
    w_self.plain().assign(w_instance, w_value)


def _delete(w_self: W_Root, w_instance: W_Root, /) -> None:
    w_self.plain().assign(w_instance, None)


_PROTOCOLS: dict[str, tuple[str, Callable[..., Any]]] = {
    "to_hash": ("hash", _hash),
    "to_repr": ("repr", _repr),
    "to_str": ("str", _str),
    "to_format": ("format", _format),
    "length": ("len", _len),
    "getitem": ("getitem", _getitem),
    "setitem": ("setitem", _setitem),
    "delitem": ("delitem", _delitem),
    "contains": ("contains", _contains),
    "iterate": ("iter", _iter),
    "next": ("next", _next),
    "call": ("call", _call),
    "bind": ("get", _get),
    "assign": ("set", _set),
}
