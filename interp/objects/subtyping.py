"""`isinstance` and `issubclass`."""

from __future__ import annotations

from interp.engine import enter_call, leave_call
from interp.objects import attributes, errors, names, space, special, types
from interp.objects.aliases import W_Alias, W_Union
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.floats import W_Float
from interp.objects.gateway import method
from interp.objects.instance import W_Instance
from interp.objects.ints import W_Bool
from interp.objects.lists import W_List
from interp.objects.longs import is_int
from interp.objects.object_methods import w_class_attribute
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline, is_constant, is_known, out_of_line, promote


@inline
def is_instance(w_object: W_Root, w_classes: W_Root) -> bool:
    if isinstance(w_classes, W_Tuple) and is_constant(promote(len(w_classes.items))):
        for index in range(promote(len(w_classes.items))):
            if _is_instance_of_one(w_object, promote(w_classes.items[index])):
                return True
        return False
    return _is_instance_of_one(w_object, promote(w_classes))


@inline
def _is_instance_of_one(w_object: W_Root, w_class: W_Root) -> bool:
    if isinstance(w_class, W_Type) and w_class.type_of() is types.TYPE:
        return instance_check(w_class, w_object)
    return w_object.type_of() is w_class or _check_any(w_object, w_class, True)


@method(types.TYPE, "__instancecheck__")
@inline
def instance_check(self: W_Type, w_object: W_Root, /) -> bool:
    if is_known(w_object):
        return _instance_check(self, w_object)
    # A test of the native class also tells compiled code what the object is.
    if not is_constant(self):
        return _any_instance_check(self, w_object)
    if self is types.INT:
        is_exact = is_int(w_object)
    elif self is types.STR:
        is_exact = isinstance(w_object, W_Str)
    elif self is types.FLOAT:
        is_exact = isinstance(w_object, W_Float)
    elif self is types.BOOL:
        is_exact = isinstance(w_object, W_Bool)
    elif self is types.LIST:
        is_exact = isinstance(w_object, W_List)
    elif self is types.TUPLE:
        is_exact = isinstance(w_object, W_Tuple)
    elif self is types.DICT:
        is_exact = isinstance(w_object, W_Dict)
    else:
        return _any_instance_check(self, w_object)
    return is_exact or (isinstance(w_object, W_Instance) and _any_instance_check(self, w_object))


def _any_instance_check(w_class: W_Type, w_object: W_Root) -> bool:
    if not isinstance(w_object, W_Instance):
        return w_class.is_builtin and w_object.type_of().is_subtype(w_class)
    return w_object.w_type is w_class or _instance_check(w_class, w_object)


@inline
def _instance_check(w_class: W_Type, w_object: W_Root) -> bool:
    w_type = w_object.type_of()
    if w_type.is_subtype(w_class):
        return True
    if not isinstance(w_object, W_Instance):
        return False
    if w_type.lookup(names.CLASS) is w_class_attribute:
        w_getter = w_type.lookup(names.GETATTRIBUTE)
        if w_getter is attributes.w_object_getattribute:
            return False
        if w_getter is attributes.w_type_getattribute:
            return False
    return _claims_class(w_object, w_class)


def _claims_class(w_object: W_Root, w_class: W_Type) -> bool:
    w_claimed = attributes.find_attribute(w_object, names.CLASS)
    return isinstance(w_claimed, W_Type) and w_claimed.is_subtype(w_class)


@inline
def is_subclass(w_derived: W_Root, w_classes: W_Root) -> bool:
    if isinstance(w_classes, W_Tuple) and is_constant(promote(len(w_classes.items))):
        for index in range(promote(len(w_classes.items))):
            if _is_subclass_of_one(w_derived, promote(w_classes.items[index])):
                return True
        return False
    return _is_subclass_of_one(w_derived, promote(w_classes))


@inline
def _is_subclass_of_one(w_derived: W_Root, w_class: W_Root) -> bool:
    if isinstance(w_class, W_Type) and w_class.type_of() is types.TYPE:
        return subclass_check(w_class, w_derived)
    return _check_any(w_derived, w_class, False)


@method(types.TYPE, "__subclasscheck__")
@inline
def subclass_check(self: W_Type, w_derived: W_Root, /) -> bool:
    if not isinstance(w_derived, W_Type):
        return _is_abstract_subclass(w_derived, self)
    return w_derived.is_subtype(self)


@out_of_line
def _check_any(w_subject: W_Root, w_classes: W_Root, of_instance: bool) -> bool:
    w_plain = w_classes.w_arguments if isinstance(w_classes, W_Union) else w_classes.plain()
    if isinstance(w_plain, W_Tuple):
        return _check_each(w_subject, w_plain, of_instance)
    name = "isinstance" if of_instance else "issubclass"
    if isinstance(w_classes, W_Alias):
        raise errors.type_error(f"{name}() argument 2 cannot be a parameterized generic")
    w_check = special.find(w_classes, names.INSTANCECHECK if of_instance else names.SUBCLASSCHECK)
    if w_check is not None:
        return space.truth(special.invoke1(w_check, w_classes, w_subject))
    if not of_instance:
        return _is_abstract_subclass(w_subject, w_classes)
    if _bases_of(w_classes) is None:
        raise errors.type_error("isinstance() arg 2 must be a type, a tuple of types, or a union")
    w_class = attributes.find_attribute(w_subject, names.CLASS)
    return w_class is not None and _descends(w_class, w_classes)


def _bases_of(w_class: W_Root) -> W_Tuple | None:
    """Any object passes for a class if it has a tuple of bases."""
    w_bases = attributes.find_attribute(w_class, names.BASES)
    w_plain = None if w_bases is None else w_bases.plain()
    return w_plain if isinstance(w_plain, W_Tuple) else None


def _is_abstract_subclass(w_derived: W_Root, w_class: W_Root) -> bool:
    if _bases_of(w_derived) is None:
        raise errors.type_error("issubclass() arg 1 must be a class")
    if _bases_of(w_class) is None:
        kinds = "a class, a tuple of classes, or a union"
        raise errors.type_error(f"issubclass() arg 2 must be {kinds}")
    return _descends(w_derived, w_class)


def _descends(w_derived: W_Root, w_class: W_Root) -> bool:
    if w_derived is w_class:
        return True
    if (w_bases := _bases_of(w_derived)) is None:
        return False
    enter_call(" in __issubclass__")
    try:
        for w_base in w_bases.items:
            if _descends(w_base, w_class):
                return True
        return False
    finally:
        leave_call()


def _check_each(w_subject: W_Root, w_classes: W_Tuple, of_instance: bool) -> bool:
    enter_call(" in __instancecheck__" if of_instance else " in __subclasscheck__")
    try:
        for w_class in w_classes.items:
            if of_instance and _is_instance_of_one(w_subject, w_class):
                return True
            if not of_instance and _is_subclass_of_one(w_subject, w_class):
                return True
        return False
    finally:
        leave_call()
