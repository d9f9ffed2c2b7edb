"""Getting, setting and calling attributes, for instances and for classes."""

from __future__ import annotations

from interp.engine import Engine
from interp.objects import attribute_cache, errors, names, space, special, types
from interp.objects.base import OperationError, W_Root
from interp.objects.errors import type_name
from interp.objects.gateway import method, own
from interp.objects.module import W_Module
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.hints import (
    by_class,
    inline,
    is_constant,
    is_known,
    out_of_line,
    predicted,
    pure,
)

CIRCULAR = "(most likely due to a circular import)"


@by_class
@out_of_line
def get_attribute(w_object: W_Root, name: W_Str) -> W_Root:
    if (
        not is_known(w_object)
        and (w_own := attribute_cache.own_attribute(w_object, name)) is not None
    ):
        return w_own
    w_type = w_object.type_of()
    w_fallback = w_type.lookup(names.GETATTR)
    if w_fallback is None:
        w_value = _without_fallback(w_object, w_type, name)
        return _missing(w_object, name) if w_value is None else w_value
    w_value = _if_present(w_object, w_type, name)
    return _ask(w_fallback, w_object, name) if w_value is None else w_value


@inline
def _ask(w_method: W_Root, w_object: W_Root, name: W_Str) -> W_Root:
    try:
        return special.invoke1(w_method, w_object, name)
    except OperationError as error:
        _note_subject(error, w_object, name)
        raise


def _note_subject(error: OperationError, w_object: W_Root, name: W_Str) -> None:
    from interp.objects import exception_kinds

    if error.matches(errors.ATTRIBUTE_ERROR):
        exception_kinds.complete_lookup(error.instance(), name, w_object)


@by_class
@out_of_line
def find_attribute(w_object: W_Root, name: W_Str) -> W_Root | None:
    """None in place of AttributeError."""
    w_type = w_object.type_of()
    w_value = _if_present(w_object, w_type, name)
    if w_value is not None:
        return w_value
    w_fallback = w_type.lookup(names.GETATTR)
    try:
        if w_fallback is not None:
            return special.invoke1(w_fallback, w_object, name)
        return _missing(w_object, name) if isinstance(w_object, W_Module) else None
    except OperationError as error:
        if error.matches(errors.ATTRIBUTE_ERROR):
            return None
        raise


@inline
def _if_present(w_object: W_Root, w_type: W_Type, name: W_Str) -> W_Root | None:
    try:
        return _without_fallback(w_object, w_type, name)
    except OperationError as error:
        if error.matches(errors.ATTRIBUTE_ERROR):
            return None
        raise


@inline
@out_of_line
def _without_fallback(w_object: W_Root, w_type: W_Type, name: W_Str) -> W_Root | None:
    w_getter = w_type.lookup(names.GETATTRIBUTE)
    if w_getter is w_object_getattribute:
        return instance_attribute(w_object, w_type, name)
    if w_getter is w_type_getattribute and isinstance(w_object, W_Type):
        return class_attribute(w_object, w_type, name)
    assert w_getter is not None
    return special.invoke1(w_getter, w_object, name)


@inline
def instance_attribute(w_object: W_Root, w_type: W_Type, name: W_Str) -> W_Root | None:
    w_member = w_type.lookup(name)
    if w_member is None:
        return w_object.get_own(name)
    if not w_member.is_data_descriptor() or special.find(w_member, names.GET) is None:
        w_own = w_object.get_own(name)
        if w_own is not None:
            return w_own
    return w_member.bind(w_object, w_type)


@inline
def class_attribute(w_class: W_Type, w_metaclass: W_Type, name: W_Str) -> W_Root | None:
    w_meta_member = w_metaclass.lookup(name)
    if w_meta_member is not None and w_meta_member.is_data_descriptor():
        if special.find(w_meta_member, names.GET) is not None:
            return w_meta_member.bind(w_class, w_metaclass)
    w_member = w_class.lookup(name)
    if w_member is not None:
        return w_member.bind(None, w_class)
    return None if w_meta_member is None else w_meta_member.bind(w_class, w_metaclass)


@inline
def _missing(w_object: W_Root, name: W_Str) -> W_Root:
    if isinstance(w_object, W_Module):
        w_fallback = w_object.get_dict().get(names.GETATTR)
        if w_fallback is not None:
            return space.call1(w_fallback, name)
    raise no_attribute(w_object, name)


@pure
@out_of_line
def no_attribute(w_object: W_Root, name: W_Str) -> OperationError:
    subject, hint = f"'{type_name(w_object)}' object", ""
    if isinstance(w_object, W_Type):
        subject = f"type object '{w_object.name}'"
    elif isinstance(w_object, W_Module):
        w_name = w_object.get_dict().get(names.NAME)
        subject = f"module '{w_name.text}'" if isinstance(w_name, W_Str) else "module"
        if current(Engine).is_half_imported(w_object):
            subject, hint = "partially initialized " + subject, " " + CIRCULAR
    message = f"{subject} has no attribute '{name.text}'{hint}"
    return errors.LookupFailure(errors.ATTRIBUTE_ERROR, message, name, w_object)


@by_class
def find_method(w_object: W_Root, name: W_Str) -> W_Root | None:
    """The attribute as a function that takes the object first, if it is such a method."""
    if (
        not is_known(w_object)
        and (w_method := attribute_cache.method_of(w_object, name)) is not None
    ):
        return w_method
    w_type = w_object.type_of()
    if w_type.lookup(names.GETATTRIBUTE) is not w_object_getattribute:
        return None
    w_member = w_type.lookup(name)
    if w_member is None or not w_member.is_method() or w_object.get_own(name) is not None:
        return None
    return w_member


@by_class
@out_of_line
def call_method(
    w_object: W_Root, name: W_Str, args: Array[W_Root], keywords: Array[W_Str] | None
) -> W_Root:
    """`args` starts with the object."""
    w_method = find_method(w_object, name)
    if w_method is None:
        return get_attribute(w_object, name).call(space.skip(args, 1), keywords)
    return w_method.call(args, keywords)


@by_class
@out_of_line
def set_attribute(w_object: W_Root, name: W_Str, w_value: W_Root | None) -> None:
    """Delete it if the value is None."""
    if not is_known(w_object) and w_value is not None:
        if attribute_cache.set_own_attribute(w_object, name, w_value):
            return
    w_type = w_object.type_of()
    w_setter = w_type.lookup(names.DELATTR if w_value is None else names.SETATTR)
    assert w_setter is not None
    if w_setter is w_object_setattr or w_setter is w_object_delattr:
        set_instance_attribute(w_object, w_type, name, w_value)
    elif w_value is None:
        special.invoke1(w_setter, w_object, name)
    else:
        special.invoke2(w_setter, w_object, name, w_value)


@inline
def set_instance_attribute(
    w_object: W_Root, w_type: W_Type, name: W_Str, w_value: W_Root | None
) -> None:
    w_member = w_type.lookup(name)
    if w_member is not None and w_member.is_data_descriptor():
        w_member.assign(w_object, w_value)
    elif not w_object.set_own(name, w_value):
        if w_member is None or w_type.has_dict:
            raise no_attribute(w_object, name)
        owner = type_name(w_object)
        raise errors.attribute_error(f"'{owner}' object attribute '{name.text}' is read-only")


@inline
def to_name(w_name: W_Root) -> W_Str:
    w_plain = w_name.plain()
    if isinstance(w_plain, W_Str):
        return w_plain
    raise errors.type_error(f"attribute name must be string, not '{type_name(w_name)}'")


@method(types.OBJECT, "__getattribute__")
def object_getattribute(w_self: W_Root, w_name: W_Root, /) -> W_Root:
    name = to_name(w_name)
    w_value = instance_attribute(w_self, w_self.type_of(), name)
    return _missing(w_self, name) if w_value is None else w_value


@method(types.OBJECT, "__setattr__")
@inline
def object_setattr(w_self: W_Root, w_name: W_Root, w_value: W_Root, /) -> None:
    _check_not_class(w_self, "__setattr__")
    set_instance_attribute(w_self, w_self.type_of(), to_name(w_name), w_value)


@method(types.OBJECT, "__delattr__")
def object_delattr(w_self: W_Root, w_name: W_Root, /) -> None:
    _check_not_class(w_self, "__delattr__")
    set_instance_attribute(w_self, w_self.type_of(), to_name(w_name), None)


@inline
def _check_not_class(w_self: W_Root, method_name: str) -> None:
    if isinstance(w_self, W_Type):
        raise errors.type_error(f"can't apply this {method_name} to {type_name(w_self)} object")


@method(types.TYPE, "__getattribute__")
def type_getattribute(self: W_Type, w_name: W_Root, /) -> W_Root:
    name = to_name(w_name)
    w_value = class_attribute(self, self.type_of(), name)
    if w_value is None:
        raise no_attribute(self, name)
    return w_value


@method(types.TYPE, "__setattr__")
@inline
def type_setattr(self: W_Type, w_name: W_Root, w_value: W_Root, /) -> None:
    name = to_name(w_name)
    if is_constant(name):
        expect_class_attribute(self, name, w_value)
    _set_class_attribute(self, name, w_value)


@predicted
def expect_class_attribute(w_class: W_Type, name: W_Str, w_value: W_Root) -> None:
    """Lets inference see what is stored in a class after it is made."""


@method(types.TYPE, "__delattr__")
def type_delattr(self: W_Type, w_name: W_Root, /) -> None:
    _set_class_attribute(self, to_name(w_name), None)


def _set_class_attribute(w_class: W_Type, name: W_Str, w_value: W_Root | None) -> None:
    from interp.objects import adoption

    if w_class.is_builtin:
        raise errors.type_error(
            f"cannot set '{name.text}' attribute of immutable type '{w_class.name}'"
        )
    w_member = w_class.type_of().lookup(name)
    if w_member is not None and w_member.is_data_descriptor():
        w_member.assign(w_class, w_value)
        return
    if w_value is not None:
        w_class.members.put(name, w_value)
    elif w_class.members.remove(name) is None:
        raise no_attribute(w_class, name)
    adoption.class_changed(w_class, name)


w_object_getattribute = own(types.OBJECT, "__getattribute__")
w_object_setattr = own(types.OBJECT, "__setattr__")
w_object_delattr = own(types.OBJECT, "__delattr__")
w_type_getattribute = own(types.TYPE, "__getattribute__")
