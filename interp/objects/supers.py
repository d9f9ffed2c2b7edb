"""`super`."""

from __future__ import annotations

from typing import Final

from interp.objects import attributes, errors, names, types
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, getter, method
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.hints import foldable, inline


class W_Super(W_Root):
    w_start: Final[W_Type]
    w_self: Final[W_Root]
    w_self_class: Final[W_Type]

    @inline
    def __init__(self, w_start: W_Type, w_self: W_Root, w_self_class: W_Type) -> None:
        self.w_start = w_start
        self.w_self = w_self
        self.w_self_class = w_self_class

    @inline
    def type_of(self) -> W_Type:
        return types.SUPER

    def to_repr(self) -> str:
        return f"<super: <class '{self.w_start.name}'>, <{self.w_self_class.name} object>>"


expose(W_Super, types.SUPER)


@inline
def new_super(w_start: W_Root, w_self: W_Root) -> W_Super:
    if not isinstance(w_start, W_Type):
        given = errors.type_name(w_start)
        raise errors.type_error(f"super() argument 1 must be a type, not {given}")
    if isinstance(w_self, W_Type) and w_self.is_subtype(w_start):
        return W_Super(w_start, w_self, w_self)
    w_class = w_self.type_of()
    if not w_class.is_subtype(w_start):
        raise errors.type_error("super(type, obj): obj must be an instance or subtype of type")
    return W_Super(w_start, w_self, w_class)


@constructor(types.SUPER)
@inline
def super_(w_start: W_Root | None = None, w_self: W_Root | None = None, /) -> W_Root:
    if w_start is None:
        raise errors.runtime_error("super(): no arguments")
    if w_self is None:
        raise errors.unsupported("super() with one argument")
    return new_super(w_start, w_self)


@method(types.SUPER, "__getattribute__")
@inline
def super_getattribute(self: W_Super, w_name: W_Root, /) -> W_Root:
    name = attributes.to_name(w_name)
    if not _is_class(name):
        w_member = self.w_self_class.lookup_after(self.w_start, name)
        if w_member is not None:
            is_for_class = isinstance(self.w_self, W_Type) and self.w_self is self.w_self_class
            return w_member.bind(None if is_for_class else self.w_self, self.w_self_class)
    return attributes.object_getattribute(self, name)


@foldable
def _is_class(name: W_Str) -> bool:
    return name.text == names.CLASS.text


@getter(types.SUPER, "__thisclass__")
def this_class(self: W_Super) -> W_Root:
    return self.w_start


@getter(types.SUPER, "__self__")
def self_(self: W_Super) -> W_Root:
    return self.w_self


@getter(types.SUPER, "__self_class__")
def self_class(self: W_Super) -> W_Root:
    return self.w_self_class
