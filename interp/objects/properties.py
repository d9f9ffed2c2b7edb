"""`property`, `classmethod` and `staticmethod`."""

from __future__ import annotations

from typing import Final

from interp.objects import attributes, errors, gateway, names, space
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import W_ClassMethod, W_StaticMethod, W_Wrapper
from interp.objects.dicts import W_Dict
from interp.objects.gateway import constructor, getter, method, setter
from interp.objects.instantiation import replace_value
from interp.objects.singletons import W_None, w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from interp.objects.types import CLASSMETHOD, PROPERTY, STATICMETHOD
from interp.objects.with_dict import dict_of, give_dict
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline

_IS_ABSTRACT = intern("__isabstractmethod__")
_COPIED = array_of(W_Str, [names.MODULE, names.NAME, names.QUALNAME, names.DOC, names.ANNOTATIONS])


class W_Property(W_Root):
    w_get: Final[W_Root]
    w_set: Final[W_Root]
    w_delete: Final[W_Root]
    w_doc: W_Root
    w_name: W_Root | None

    @inline
    def __init__(self, w_get: W_Root, w_set: W_Root, w_delete: W_Root, w_doc: W_Root) -> None:
        self.w_get = w_get
        self.w_set = w_set
        self.w_delete = w_delete
        self.w_doc = w_doc
        self.w_name = None

    @inline
    def type_of(self) -> W_Type:
        return PROPERTY

    @inline
    def bind(self, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
        if w_instance is None:
            return self
        if isinstance(self.w_get, W_None):
            raise self._lacks("getter", w_instance)
        return space.call1(self.w_get, w_instance)

    @inline
    def is_data_descriptor(self) -> bool:
        return True

    @inline
    def assign(self, w_instance: W_Root, w_value: W_Root | None) -> None:
        w_function = self.w_delete if w_value is None else self.w_set
        if isinstance(w_function, W_None):
            raise self._lacks("deleter" if w_value is None else "setter", w_instance)
        if w_value is None:
            space.call1(w_function, w_instance)
        else:
            space.call2(w_function, w_instance, w_value)

    def _lacks(self, role: str, w_instance: W_Root) -> OperationError:
        name = "" if self.w_name is None else self.w_name.to_repr() + " "
        owner = w_instance.type_of().qualname
        return errors.attribute_error(f"property {name}of '{owner}' object has no {role}")


expose(W_Property, PROPERTY)
expose(W_ClassMethod, give_dict(CLASSMETHOD))
expose(W_StaticMethod, give_dict(STATICMETHOD))


def _initialize(w_type: W_Type, args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    replace_value(w_type, args, keywords)
    w_self, w_plain = args[0], args[0].plain()
    if isinstance(w_plain, W_Wrapper):
        copy_names(w_plain.w_function, dict_of(w_self))
    elif isinstance(w_plain, W_Property) and w_plain.w_doc is w_None:
        # The subclass's own docstring would hide the getter's.
        if w_plain.w_get is not w_None:
            attributes.set_attribute(w_self, names.DOC, get_doc(w_plain))


def copy_names(w_function: W_Root, w_dict: W_Dict) -> None:
    for name in _COPIED:
        if (w_value := attributes.find_attribute(w_function, name)) is not None:
            w_dict.put(name, w_value)


def _empty_property(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_Property(w_None, w_None, w_None, w_None)


def _empty_class_method(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_ClassMethod(w_None)


def _empty_static_method(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_StaticMethod(w_None)


@constructor(PROPERTY, empty=_empty_property)
@inline
def new_property(
    w_fget: W_Root = w_None,
    w_fset: W_Root = w_None,
    w_fdel: W_Root = w_None,
    w_doc: W_Root = w_None,
) -> W_Root:
    return W_Property(w_fget, w_fset, w_fdel, w_doc)


@constructor(CLASSMETHOD, empty=_empty_class_method)
@inline
def new_class_method(w_function: W_Root, /) -> W_Root:
    return W_ClassMethod(w_function)


@constructor(STATICMETHOD, empty=_empty_static_method)
@inline
def new_static_method(w_function: W_Root, /) -> W_Root:
    return W_StaticMethod(w_function)


for _w_type in (PROPERTY, CLASSMETHOD, STATICMETHOD):
    gateway.add_method(_w_type, "__init__", _initialize, _w_type)


@getter(PROPERTY)
def fget(self: W_Property) -> W_Root:
    return self.w_get


@getter(PROPERTY)
def fset(self: W_Property) -> W_Root:
    return self.w_set


@getter(PROPERTY)
def fdel(self: W_Property) -> W_Root:
    return self.w_delete


@getter(PROPERTY, "__doc__")
def get_doc(self: W_Property) -> W_Root:
    is_inherited = self.w_doc is w_None and self.w_get is not w_None
    w_doc = attributes.find_attribute(self.w_get, names.DOC) if is_inherited else None
    return self.w_doc if w_doc is None else w_doc


@setter(PROPERTY, "__doc__")
def set_doc(self: W_Property, w_doc: W_Root = w_None) -> None:
    self.w_doc = w_doc


@method(PROPERTY, "__set_name__")
def set_name(self: W_Property, rest: Array[W_Root], /) -> None:
    if len(rest) != 2:
        raise errors.type_error(
            f"__set_name__() takes 2 positional arguments but {len(rest)} were given"
        )
    self.w_name = rest[1]


@inline
def _with_accessor(role: int, w_self: W_Root, w_function: W_Root, /) -> W_Root:
    w_old = w_self.plain()
    assert isinstance(w_old, W_Property)
    args = array_of(W_Root, [w_old.w_get, w_old.w_set, w_old.w_delete, w_old.w_doc])
    if not isinstance(w_function, W_None):
        args[role] = w_function
    w_new = w_self.type_of().call(args, None)
    w_plain = w_new.plain()
    if isinstance(w_plain, W_Property):
        w_plain.w_name = w_old.w_name
    return w_new


for _role, _name in enumerate(["getter", "setter", "deleter"]):
    gateway.add_method(PROPERTY, _name, _with_accessor, _role)


def _is_abstract(w_function: W_Root) -> bool:
    w_flag = attributes.find_attribute(w_function, _IS_ABSTRACT)
    return w_flag is not None and w_flag.is_true()


@getter(PROPERTY, "__isabstractmethod__")
def is_abstract_property(self: W_Property) -> bool:
    return _is_abstract(self.w_get) or _is_abstract(self.w_set) or _is_abstract(self.w_delete)


@getter(CLASSMETHOD, "__func__")
@getter(CLASSMETHOD, "__wrapped__")
@getter(STATICMETHOD, "__func__")
@getter(STATICMETHOD, "__wrapped__")
@inline
def wrapped(w_self: W_Root) -> W_Root:
    w_plain = w_self.plain()
    assert isinstance(w_plain, W_Wrapper)
    return w_plain.w_function


@getter(CLASSMETHOD, "__isabstractmethod__")
@getter(STATICMETHOD, "__isabstractmethod__")
def is_abstract_method(w_self: W_Root) -> bool:
    return _is_abstract(wrapped(w_self))


@method(CLASSMETHOD, "__repr__")
@method(STATICMETHOD, "__repr__")
def wrapper_repr(w_self: W_Root, /) -> str:
    return f"<{errors.type_name(w_self.plain())}({wrapped(w_self).to_repr()})>"
