"""The `_weakref` module.

Callbacks run in `gc.collect()`, and now and then when another weak reference is made.
"""

from __future__ import annotations

from typing import Final

from interp import uncaught
from interp.anchors import Anchor
from interp.engine import Engine
from interp.modules.builtins import callable_
from interp.modules.registry import BuiltinModule
from interp.objects import (
    aliases,
    attributes,
    errors,
    gateway,
    layouts,
    lists,
    names,
    numbers,
    space,
)
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import address_of
from interp.objects.dicts import W_Dict
from interp.objects.gateway import class_method, getter, method, static_method
from interp.objects.instance import TAINTED, W_Instance
from interp.objects.instantiation import class_to_make, derive
from interp.objects.ints import new_bool
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from translator.restricted import process
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.host import Weak

MODULE = BuiltinModule("_weakref", home=__name__)

REFERENCE = MODULE.new_type("weakref.ReferenceType", can_subclass=True)
PROXY = MODULE.new_type("weakref.ProxyType")
CALLABLE_PROXY = MODULE.new_type("weakref.CallableProxyType")
MODULE.constant("ref", REFERENCE)


class W_Weak(W_Instance):
    """An instance, since only those may show another `__class__` than their own."""

    anchor: Final[Anchor]
    w_callback: W_Root | None
    # What the program holds: this, or an instance of a subclass around it.
    w_outer: W_Root

    def __init__(self, w_type: W_Type, anchor: Anchor, w_callback: W_Root | None) -> None:
        self.start(w_type, TAINTED)
        self.anchor = anchor
        self.w_callback = w_callback
        self.w_outer = self
        if anchor.references is None:
            anchor.references = []
        anchor.references.append(process.weak_new(self))


def _references(anchor: Anchor) -> list[W_Weak]:
    """The references that are themselves still alive. The others are forgotten."""
    found: list[W_Weak] = []
    kept: list[Weak] = []
    if anchor.references is not None:
        for handle in anchor.references:
            w_weak = process.weak_get(handle, W_Weak)
            if w_weak is not None:
                found.append(w_weak)
                kept.append(handle)
        anchor.references = kept
    return found


def _anchor_for(w_object: W_Root) -> Anchor:
    if not layouts.is_referable(w_object.type_of()):
        given = errors.type_name(w_object)
        raise errors.type_error(f"cannot create weak reference to '{given}' object")
    run_callbacks()
    return current(Engine).anchors().anchor_for(w_object)


def _shared(anchor: Anchor, w_type: W_Type) -> W_Root | None:
    """A reference with no callback is made only once."""
    if anchor.references is not None:
        for handle in anchor.references:
            w_weak = process.weak_get(handle, W_Weak)
            if w_weak is not None and w_weak.w_callback is None:
                if w_weak.w_outer.type_of() is w_type:
                    return w_weak
        _references(anchor)
    return None


def run_callbacks() -> int:
    orphans, count = current(Engine).anchors().orphans, 0
    while orphans:
        count += 1
        for w_weak in reversed(_references(orphans.pop())):
            w_callback, w_weak.w_callback = w_weak.w_callback, None
            if w_callback is not None:
                try:
                    space.call1(w_callback, w_weak.w_outer)
                except OperationError as error:
                    uncaught.report_ignored(error, w_callback)
    return count


class W_Reference(W_Weak):
    cached_hash: int = -1

    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        if len(args) > 0:
            raise errors.type_error(f"weakref expected 0 arguments, got {len(args)}")
        w_target = self.anchor.target()
        return w_None if w_target is None else w_target

    def to_hash(self) -> int:
        if self.cached_hash == -1:
            w_target = self.anchor.target()
            if w_target is None:
                raise errors.type_error("weak object has gone away")
            self.cached_hash = w_target.to_hash()
        return self.cached_hash

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        w_other = w_other.plain()
        if op not in (ops.EQ, ops.NE) or not isinstance(w_other, W_Reference):
            return w_NotImplemented
        w_mine, w_theirs = self.anchor.target(), w_other.anchor.target()
        if w_mine is None or w_theirs is None:
            return new_bool((self is w_other) == (op == ops.EQ))
        return space.compare(op, w_mine, w_theirs)

    def to_repr(self) -> str:
        w_target, state = self.anchor.target(), "dead"
        if w_target is not None:
            state = f"to '{errors.type_name(w_target)}' at {address_of(w_target)}"
            w_name = attributes.find_attribute(w_target, names.NAME)
            state += f" ({w_name.text})" if isinstance(w_name, W_Str) else ""
        return f"<weakref at {address_of(self.w_outer)}; {state}>"


expose(W_Reference, REFERENCE)
class_method(REFERENCE, "__class_getitem__")(aliases.new_alias)


@static_method(REFERENCE, "__new__")
def new_reference(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_class = class_to_make(REFERENCE, args)
    count = len(args) - 1 - (0 if keywords is None else len(keywords))
    if not 1 <= count <= 2:
        bound = "at least 1 argument" if count < 1 else "at most 2 arguments"
        raise errors.type_error(f"__new__ expected {bound}, got {count}")
    anchor = _anchor_for(args[1])
    w_callback = args[2] if count == 2 and args[2] is not w_None else None
    w_shared = _shared(anchor, REFERENCE) if w_callback is None and w_class is REFERENCE else None
    if w_shared is not None:
        return w_shared
    w_reference = W_Reference(REFERENCE, anchor, w_callback)
    if w_class is not REFERENCE:
        w_reference.w_outer = derive(w_class, w_reference)
    return w_reference.w_outer


@method(REFERENCE)
def __init__(self: W_Reference, w_object: W_Root, w_callback: W_Root = w_None, /) -> None:
    """`__new__` has used the arguments."""


@getter(REFERENCE)
def __callback__(self: W_Reference) -> W_Root:
    return w_None if self.w_callback is None or self.anchor.target() is None else self.w_callback


class W_Proxy(W_Weak):
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        return space.binary(op, _target(self), _target(w_other))

    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        return space.binary(op, _target(w_other), _target(self))

    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        return space.inplace(op, _target(self), _target(w_other))

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        return space.compare(op, _target(self), _target(w_other))

    def unary(self, op: int) -> W_Root:
        return _target(self).unary(op)

    def is_true(self) -> bool:
        return _target(self).is_true()

    def to_str(self) -> str:
        return _target(self).to_str()

    def length(self) -> int:
        return _target(self).length()

    def getitem(self, w_key: W_Root) -> W_Root:
        return _target(self).getitem(w_key)

    def setitem(self, w_key: W_Root, w_value: W_Root) -> None:
        _target(self).setitem(w_key, w_value)

    def delitem(self, w_key: W_Root) -> None:
        _target(self).delitem(w_key)

    def contains(self, w_item: W_Root) -> bool:
        return _target(self).contains(w_item)

    def iterate(self) -> W_Root:
        return _target(self).iterate()

    def next(self) -> W_Root | None:
        return _target(self).next()

    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        return _target(self).call(args, keywords)

    def to_repr(self) -> str:
        w_living = self.anchor.target()
        w_target = w_None if w_living is None else w_living
        target = f"{errors.type_name(w_target)} at {address_of(w_target)}"
        return f"<weakproxy at {address_of(self)} to {target}>"


def _target(w_object: W_Root) -> W_Root:
    w_target = w_object.anchor.target() if isinstance(w_object, W_Proxy) else w_object
    if w_target is None:
        raise errors.error(errors.REFERENCE_ERROR, "weakly-referenced object no longer exists")
    return w_target


def _get_attribute(self: W_Proxy, name: W_Str, /) -> W_Root:
    return attributes.get_attribute(_target(self), name)


def _class_of_target(self: W_Proxy) -> W_Root:
    return _get_attribute(self, names.CLASS)


def _set_attribute(self: W_Proxy, name: W_Str, w_value: W_Root | None = None, /) -> None:
    attributes.set_attribute(_target(self), name, w_value)


_BYTES = intern("__bytes__")


def _reversed(self: W_Proxy, /) -> W_Root:
    return space.call0(_get_attribute(self, names.REVERSED))


def _bytes(self: W_Proxy, /) -> W_Root:
    return space.call0(_get_attribute(self, _BYTES))


def _index(self: W_Proxy, /) -> W_Root:
    return numbers.to_index(_target(self))


for _w_type in (PROXY, CALLABLE_PROXY):
    _operators = range(len(ops.BINARY_NAMES))
    expose(
        W_Proxy,
        _w_type,
        binary=_operators,
        unary=range(len(ops.UNARY_NAMES)),
        omit=["__call__"] if _w_type is PROXY else [],
        hashable=False,
    )
    gateway.add_attribute(_w_type, "__class__", _class_of_target, None)
    gateway.add_method(_w_type, "__getattribute__", _get_attribute)
    gateway.add_method(_w_type, "__setattr__", _set_attribute)
    gateway.add_method(_w_type, "__delattr__", _set_attribute)
    gateway.add_method(_w_type, "__index__", _index)
gateway.add_method(PROXY, "__reversed__", _reversed)
gateway.add_method(PROXY, "__bytes__", _bytes)


@MODULE.function()
def proxy(w_object: W_Root, w_callback: W_Root = w_None, /) -> W_Root:
    anchor, w_type = _anchor_for(w_object), CALLABLE_PROXY if callable_(w_object) else PROXY
    if w_callback is not w_None:
        return W_Proxy(w_type, anchor, w_callback)
    w_shared = _shared(anchor, w_type)
    return W_Proxy(w_type, anchor, None) if w_shared is None else w_shared


@MODULE.function()
def getweakrefs(w_object: W_Root, /) -> lists.W_List:
    w_found = lists.W_List()
    for w_weak in _references(current(Engine).anchors().anchor_for(w_object)):
        w_found.add(w_weak.w_outer)
    return w_found


def first_reference(w_object: W_Root) -> W_Root:
    w_found = getweakrefs(w_object)
    return w_None if w_found.size == 0 else w_found.load(0)


@MODULE.function()
def getweakrefcount(w_object: W_Root, /) -> int:
    return getweakrefs(w_object).size


@MODULE.function()
def _remove_dead_weakref(w_dict: W_Dict, w_key: W_Root, /) -> None:
    w_value = w_dict.get(w_key)
    w_weak = None if w_value is None else w_value.plain()
    if isinstance(w_weak, W_Weak) and w_weak.anchor.target() is None:
        w_dict.remove(w_key)
