"""The attributes and methods of classes."""

from __future__ import annotations

from interp.objects import (
    adoption,
    ancestry,
    classes,
    counterparts,
    errors,
    lists,
    names,
    subclasses,
    types,
)
from interp.objects.base import W_Root
from interp.objects.descriptors import W_GetSet
from interp.objects.dicts import W_Dict
from interp.objects.errors import type_name
from interp.objects.gateway import class_method, getter, method, setter
from interp.objects.mapping_proxies import W_MappingProxy
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, new_str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from interp.objects.types import TYPE
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import pure

_IMMUTABLE, _HEAP_TYPE, _BASE_TYPE, _ABSTRACT = 1 << 8, 1 << 9, 1 << 10, 1 << 20


def full_name(w_class: W_Type) -> str:
    w_module = get_module(w_class)
    if w_class.is_builtin or not isinstance(w_module, W_Str) or w_module.text == "builtins":
        return w_class.name if w_class.is_builtin else w_class.qualname
    return f"{w_module.text}.{w_class.qualname}"


@method(TYPE, "__repr__")
def type_repr(self: W_Type, /) -> str:
    return f"<class '{full_name(self)}'>"


def _assigned(w_class: W_Type, attribute: str, w_value: W_Root | None) -> W_Root:
    if w_value is None:
        raise errors.type_error(
            f"cannot delete '{attribute}' attribute of immutable type '{w_class.name}'"
        )
    if w_class.is_builtin:
        raise errors.type_error(
            f"cannot set '{attribute}' attribute of immutable type '{w_class.name}'"
        )
    return w_value


def _assigned_text(w_class: W_Type, attribute: str, w_value: W_Root | None) -> str:
    w_text = _assigned(w_class, attribute, w_value)
    w_plain = w_text.plain()
    if not isinstance(w_plain, W_Str):
        raise errors.type_error(
            f"can only assign string to {w_class.name}.{attribute}, not '{type_name(w_text)}'"
        )
    return w_plain.text


def _set_member(w_class: W_Type, name: W_Str, w_value: W_Root | None) -> None:
    w_class.members.put(name, _assigned(w_class, name.text, w_value))
    adoption.class_changed(w_class, name)


@getter(TYPE, "__name__")
@pure
def get_name(self: W_Type) -> str:
    return self.qualname if self.is_builtin else self.name


@setter(TYPE, "__name__")
def set_name(self: W_Type, w_value: W_Root | None = None) -> None:
    self.name = classes.checked_name(_assigned_text(self, "__name__", w_value))


@getter(TYPE, "__qualname__")
@pure
def get_qualname(self: W_Type) -> str:
    return self.qualname


@setter(TYPE, "__qualname__")
def set_qualname(self: W_Type, w_value: W_Root | None = None) -> None:
    self.qualname = _assigned_text(self, "__qualname__", w_value)


@getter(TYPE, "__module__")
def get_module(self: W_Type) -> W_Root:
    if self.is_builtin:
        dot = self.name.rfind(".")
        return new_str("builtins" if dot < 0 else self.name[:dot])
    w_module = self.members.get(names.MODULE)
    return w_None if w_module is None else w_module


@setter(TYPE, "__module__")
def set_module(self: W_Type, w_value: W_Root | None = None) -> None:
    _set_member(self, names.MODULE, w_value)


@getter(TYPE, "__doc__")
def get_doc(self: W_Type) -> W_Root:
    if self.is_builtin:
        return docstring(self.name)
    w_doc = self.members.get(names.DOC)
    return w_None if w_doc is None or isinstance(w_doc, W_GetSet) else w_doc.bind(None, self)


def docstring(qualname: str) -> W_Root:
    text = counterparts.docstring(qualname)
    return w_None if text is None else new_str(text)


@setter(TYPE, "__doc__")
def set_doc(self: W_Type, w_value: W_Root | None = None) -> None:
    _set_member(self, names.DOC, w_value)


@getter(TYPE, "__annotations__")
def get_annotations(self: W_Type) -> W_Root:
    if self.is_builtin:
        raise errors.attribute_error(
            f"type object '{self.name}' has no attribute '__annotations__'"
        )
    w_annotations = self.members.get(names.ANNOTATIONS)
    if w_annotations is None:
        w_annotations = W_Dict()
        _set_member(self, names.ANNOTATIONS, w_annotations)
    return w_annotations.bind(None, self)


@setter(TYPE, "__annotations__")
def set_annotations(self: W_Type, w_value: W_Root | None = None) -> None:
    if w_value is not None:
        _set_member(self, names.ANNOTATIONS, w_value)
    elif self.members.remove(names.ANNOTATIONS) is None:
        raise errors.attribute_error("__annotations__")
    adoption.class_changed(self, names.ANNOTATIONS)


@getter(TYPE, "__dict__")
def get_members(self: W_Type) -> W_Root:
    return W_MappingProxy(self.members)


def _as_tuple(order: Array[W_Type]) -> W_Tuple:
    items = new_array(W_Root, len(order))
    for index, w_class in enumerate(order):
        items[index] = w_class
    return W_Tuple(items)


@getter(TYPE, "__mro__")
def get_mro(self: W_Type) -> W_Root:
    return w_None if len(self.mro) == 0 else _as_tuple(self.mro)


@method(TYPE)
def mro(self: W_Type, /) -> W_Root:
    return lists.list_from(_as_tuple(ancestry.linearize(self)))


@getter(TYPE, "__base__")
def get_base(self: W_Type) -> W_Root:
    return w_None if self is types.OBJECT else ancestry.best_base(self)


@getter(TYPE, "__bases__")
def get_bases(self: W_Type) -> W_Root:
    return _as_tuple(self.bases)


@setter(TYPE, "__bases__")
def set_bases(self: W_Type, w_value: W_Root | None = None) -> None:
    w_bases, target = _assigned(self, "__bases__", w_value), f"{self.name}.__bases__"
    if not isinstance(w_bases, W_Tuple):
        raise errors.type_error(f"can only assign tuple to {target}, not {type_name(w_bases)}")
    if len(w_bases.items) == 0:
        raise errors.type_error(f"can only assign non-empty tuple to {target}, not ()")
    ancestry.change_bases(self, w_bases.items)


@method(TYPE, "__subclasses__")
def list_subclasses(self: W_Type, /) -> W_Root:
    """Of the built-in types, only those that are in `builtins` are listed."""
    from interp.modules.registry import BUILTINS

    w_list = lists.W_List()
    for entry in range(BUILTINS.members.used if self.is_builtin else 0):
        w_class = BUILTINS.members.value_at(entry)
        if isinstance(w_class, W_Type) and subclasses.is_base(self, w_class):
            if not w_list.contains(w_class):
                w_list.add(w_class)
    for w_subclass in subclasses.direct(self):
        w_list.add(w_subclass)
    return w_list


@class_method(TYPE, "__prepare__")
def prepare(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_Dict()


def gather_members(w_class: W_Type) -> W_Dict:
    """A dict whose keys are the attributes of a class and of its ancestors."""
    w_names = W_Dict()
    for w_ancestor in w_class.mro:
        w_names.put_all(w_ancestor.members)
    if not w_class.has_dict:
        w_names.remove(names.DICT)
    return w_names


@method(TYPE, "__dir__")
def type_dir(self: W_Type, /) -> W_Root:
    return lists.list_from(gather_members(self))


@getter(TYPE, "__abstractmethods__")
def get_abstract_methods(self: W_Type) -> W_Root:
    w_names = None if self.is_builtin else self.members.get(names.ABSTRACTMETHODS)
    if w_names is None:
        raise errors.attribute_error("__abstractmethods__")
    return w_names


@setter(TYPE, "__abstractmethods__")
def set_abstract_methods(self: W_Type, w_value: W_Root | None = None) -> None:
    if w_value is not None:
        _set_member(self, names.ABSTRACTMETHODS, w_value)
    elif self.is_builtin or self.members.remove(names.ABSTRACTMETHODS) is None:
        raise errors.attribute_error("__abstractmethods__")
    self.is_abstract = w_value is not None and w_value.is_true()
    adoption.class_changed(self, None)


@getter(TYPE, "__flags__")
def get_flags(self: W_Type) -> int:
    """Only the bits that the standard library looks at."""
    flags = _IMMUTABLE if self.is_builtin else _HEAP_TYPE
    return flags | _BASE_TYPE * self.can_subclass | _ABSTRACT * self.is_abstract
