"""`super`."""

from __future__ import annotations

from typing import Final

from interp.objects import attributes, errors, gateway, names, space, types
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, getter, method
from interp.objects.instantiation import replace_value
from interp.objects.singletons import W_None, w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import foldable, inline, rare, sketching

_UNRELATED = "super(type, obj): obj must be an instance or subtype of type"


class W_AnySuper(W_Root):
    @inline
    def type_of(self) -> W_Type:
        return types.SUPER


class W_UnboundSuper(W_AnySuper):
    w_start: Final[W_Root]

    def __init__(self, w_start: W_Root) -> None:
        self.w_start = w_start

    def to_repr(self) -> str:
        w_start = self.w_start
        return f"<super: <class '{w_start.name if isinstance(w_start, W_Type) else 'NULL'}'>, NULL>"


class W_Super(W_AnySuper):
    w_start: Final[W_Type]
    w_self: Final[W_Root]
    w_self_class: Final[W_Type]

    @inline
    def __init__(self, w_start: W_Type, w_self: W_Root, w_self_class: W_Type) -> None:
        self.w_start = w_start
        self.w_self = w_self
        self.w_self_class = w_self_class

    def to_repr(self) -> str:
        return f"<super: <class '{self.w_start.name}'>, <{self.w_self_class.name} object>>"


expose(W_Super, types.SUPER)


@inline
def _as_class(w_start: W_Root) -> W_Type:
    if not isinstance(w_start, W_Type):
        given = errors.type_name(w_start)
        raise errors.type_error(f"super() argument 1 must be a type, not {given}")
    return w_start


@inline
def new_super(w_given: W_Root, w_self: W_Root) -> W_Super:
    w_start = _as_class(w_given)
    if isinstance(w_self, W_Type) and w_self.is_subtype(w_start):
        return W_Super(w_start, w_self, w_self)
    w_class = w_self.type_of()
    if not w_class.is_subtype(w_start):
        rare()
        if sketching():
            raise errors.type_error(_UNRELATED)
        w_class = _claimed_class(w_start, w_self)
    return W_Super(w_start, w_self, w_class)


def _claimed_class(w_start: W_Type, w_self: W_Root) -> W_Type:
    """That of a proxy, or a class that has no order yet."""
    w_class = w_self if w_self is w_start else attributes.find_attribute(w_self, names.CLASS)
    if isinstance(w_class, W_Type) and (w_class is w_start or w_class.is_subtype(w_start)):
        return w_class
    raise errors.type_error(_UNRELATED)


def _empty(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_UnboundSuper(w_None)


@constructor(types.SUPER, _empty)
@inline
def super_(w_start: W_Root | None = None, w_self: W_Root | None = None, /) -> W_Root:
    if w_start is None:
        raise errors.runtime_error("super(): no arguments")
    if w_self is None or isinstance(w_self, W_None):
        return W_UnboundSuper(_as_class(w_start))
    return new_super(w_start, w_self)


gateway.add_method(types.SUPER, "__init__", replace_value, types.SUPER)


@method(types.SUPER, "__get__")
def bind_super(w_self: W_Root, w_instance: W_Root, w_owner: W_Root = w_None, /) -> W_Root:
    w_super = w_self.plain()
    if w_instance is w_None or not isinstance(w_super, W_UnboundSuper):
        return w_self
    return space.call2(w_self.type_of(), w_super.w_start, w_instance)


@method(types.SUPER, "__getattribute__")
@inline
def super_getattribute(w_super: W_Root, w_name: W_Root, /) -> W_Root:
    self, name = w_super.plain(), attributes.to_name(w_name)
    if isinstance(self, W_Super) and not _is_class(name):
        w_member = self.w_self_class.lookup_after(self.w_start, name)
        if w_member is not None:
            is_for_class = isinstance(self.w_self, W_Type) and self.w_self is self.w_self_class
            return w_member.bind(None if is_for_class else self.w_self, self.w_self_class)
    return attributes.object_getattribute(w_super, name)


@foldable
def _is_class(name: W_Str) -> bool:
    return name.text == names.CLASS.text


@getter(types.SUPER, "__thisclass__")
def this_class(self: W_AnySuper) -> W_Root:
    if isinstance(self, W_Super):
        return self.w_start
    assert isinstance(self, W_UnboundSuper)
    return self.w_start


@getter(types.SUPER, "__self__")
def self_(self: W_AnySuper) -> W_Root:
    return self.w_self if isinstance(self, W_Super) else w_None


@getter(types.SUPER, "__self_class__")
def self_class(self: W_AnySuper) -> W_Root:
    return self.w_self_class if isinstance(self, W_Super) else w_None
