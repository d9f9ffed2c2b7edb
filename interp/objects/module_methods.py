"""The constructor, methods and attributes of `module`."""

from __future__ import annotations

from interp.objects import (
    attributes,
    dict_methods,
    errors,
    lists,
    names,
    space,
)
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.gateway import getter, method, setter, static_method
from interp.objects.instantiation import class_to_make
from interp.objects.module import W_Module
from interp.objects.singletons import (
    w_None,
)
from interp.objects.strings import W_Str
from interp.objects.types import MODULE
from translator.restricted.arrays import Array


@static_method(MODULE, "__new__")
def new_module(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_Module(class_to_make(MODULE, args))


@method(MODULE, "__init__")
def initialize_module(self: W_Module, name: W_Str, w_doc: W_Root = w_None) -> None:
    w_dict = self.get_dict()
    w_dict.put(names.NAME, name)
    w_dict.put(names.DOC, w_doc)
    w_dict.put(names.PACKAGE, w_None)
    w_dict.put(names.LOADER, w_None)
    w_dict.put(names.SPEC, w_None)


@method(MODULE, "__repr__")
def module_repr(self: W_Module, /) -> str:
    w_name, w_file = self.get_dict().get(names.NAME), self.get_dict().get(names.FILE)
    name = "'?'" if w_name is None else w_name.to_repr()
    if isinstance(w_file, W_Str):
        return f"<module {name} from {w_file.to_repr()}>"
    return f"<module {name}>" if self.module is None else f"<module {name} (built-in)>"


@method(MODULE, "__dir__")
def module_dir(self: W_Module, /) -> W_Root:
    w_dict = attributes.get_attribute(self, names.DICT)
    if not isinstance(w_dict, W_Dict):
        raise errors.type_error("<module>.__dict__ is not a dictionary")
    w_own = w_dict.get(names.DIR)
    return lists.list_from(w_dict) if w_own is None else space.call0(w_own)


@getter(MODULE, "__annotations__")
def get_annotations(self: W_Module) -> W_Root:
    return dict_methods.setdefault(self.get_dict(), names.ANNOTATIONS, W_Dict())


@setter(MODULE, "__annotations__")
def set_annotations(self: W_Module, w_value: W_Root | None = None) -> None:
    if not self.set_own(names.ANNOTATIONS, w_value):
        raise errors.attribute_error("__annotations__")
