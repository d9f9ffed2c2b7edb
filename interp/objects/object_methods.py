"""What every object inherits from `object`."""

from __future__ import annotations

from interp import assumptions
from interp.objects import (
    adoption,
    attributes,
    errors,
    gateway,
    layouts,
    lists,
    names,
    space,
    special,
)
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.descriptors import address_of
from interp.objects.dicts import W_Dict
from interp.objects.errors import type_name
from interp.objects.floats import W_Float
from interp.objects.gateway import class_method, getter, method, setter
from interp.objects.instance import W_Instance
from interp.objects.ints import W_Int, new_bool, w_True
from interp.objects.module import W_Module
from interp.objects.singletons import (
    w_None,
    w_NotImplemented,
)
from interp.objects.strings import W_Str
from interp.objects.type_methods import full_name, gather_members, get_members
from interp.objects.typeobject import W_Type
from interp.objects.types import MODULE, OBJECT
from interp.objects.with_dict import dict_of, set_dict_of
from translator.restricted.arrays import Array
from translator.restricted.hints import inline, pure
from translator.restricted.host import identity_hash

gateway.define(OBJECT.members, "__doc__", w_None)


@method(OBJECT, "__eq__")
@inline
def is_equal(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return w_True if w_self is w_other else w_NotImplemented


@method(OBJECT, "__ne__")
@inline
def is_unequal(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    w_equal = w_self.compare(ops.EQ, w_other)
    return w_equal if w_equal is w_NotImplemented else new_bool(not space.truth(w_equal))


@inline
def _unordered(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return w_NotImplemented


for _name in ("__lt__", "__le__", "__gt__", "__ge__"):
    gateway.add_method(OBJECT, _name, _unordered)


@method(OBJECT, "__hash__")
@pure
def object_hash(w_self: W_Root, /) -> int:
    """A number is boxed anew from time to time, so its value is its identity."""
    if isinstance(w_self, W_Int) or isinstance(w_self, W_Float):
        return w_self.to_hash()
    return identity_hash(w_self)


@method(OBJECT, "__repr__")
def object_repr(w_self: W_Root, /) -> str:
    return f"<{full_name(w_self.type_of())} object at {address_of(w_self)}>"


@method(OBJECT, "__str__")
def object_str(w_self: W_Root, /) -> W_Root:
    return special.text_object(w_self, names.REPR)


@method(OBJECT, "__format__")
def object_format(w_self: W_Root, spec: str, /) -> str:
    if spec != "":
        name = type_name(w_self)
        raise errors.type_error(f"unsupported format string passed to {name}.__format__")
    return w_self.to_str()


@getter(OBJECT, "__class__")
@inline
def get_class(w_self: W_Root) -> W_Root:
    return w_self.type_of()


@setter(OBJECT, "__class__")
def set_class(w_self: W_Root, w_class: W_Root | None = None) -> None:
    if w_class is None:
        raise errors.type_error("can't delete __class__ attribute")
    if not isinstance(w_class, W_Type):
        given = type_name(w_class)
        raise errors.type_error(f"__class__ must be set to a class, not '{given}' object")
    w_old = w_self.type_of()
    are_modules = w_old.w_solid is MODULE and w_class.w_solid is MODULE
    if not are_modules and (w_old.is_builtin or w_class.is_builtin):
        raise errors.type_error(
            "__class__ assignment only supported for mutable types or ModuleType subclasses"
        )
    if not layouts.are_alike(w_old, w_class):
        raise errors.type_error(
            f"__class__ assignment: '{w_class.name}' object layout differs from '{w_old.name}'"
        )
    assert isinstance(w_self, W_Instance)
    adoption.check_not_sealed(w_self.layout(), w_old)
    w_self.taint()
    w_self.w_type = w_class
    if isinstance(w_self, W_Module):
        w_self.module = None
        assumptions.check_all()
    elif isinstance(w_self, W_Type):
        adoption.class_changed(w_self, None)


w_class_attribute = gateway.own(OBJECT, "__class__")


@getter(OBJECT, "__dict__")
def get_dict(w_self: W_Root) -> W_Root:
    if isinstance(w_self, W_Type):
        return get_members(w_self)
    if isinstance(w_self, W_Instance) and w_self.storage is not None:
        if (w_given := w_self.storage.w_given_dict) is not None:
            return w_given
    return dict_of(w_self)


@setter(OBJECT, "__dict__")
def set_dict(w_self: W_Root, w_value: W_Root | None = None) -> None:
    if isinstance(w_self, W_Module):
        raise errors.attribute_error("readonly attribute")
    if isinstance(w_self, W_Type):
        raise errors.attribute_error("attribute '__dict__' of 'type' objects is not writable")
    if w_value is None and w_self.type_of().w_solid is errors.BASE_EXCEPTION:
        raise errors.type_error("cannot delete __dict__")
    set_dict_of(w_self, W_Dict() if w_value is None else w_value)


@method(OBJECT, "__dir__")
def object_dir(w_self: W_Root, /) -> W_Root:
    w_class = attributes.find_attribute(w_self, names.CLASS)
    w_names = gather_members(w_class) if isinstance(w_class, W_Type) else W_Dict()
    w_own = attributes.find_attribute(w_self, names.DICT)
    if w_own is not None and isinstance(w_plain := w_own.plain(), W_Dict):
        w_names.put_all(w_plain)
    return lists.list_from(w_names)


@class_method(OBJECT, "__init_subclass__")
def init_subclass(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    w_class = args[0]
    if len(args) > 1 and isinstance(w_class, W_Type):
        problem = f"arguments ({len(args) - 1} given)" if keywords is None else "keyword arguments"
        raise errors.type_error(f"{w_class.qualname}.__init_subclass__() takes no {problem}")


@class_method(OBJECT, "__subclasshook__")
def subclass_hook(w_class: W_Root, rest: Array[W_Root], /) -> W_Root:
    return w_NotImplemented
