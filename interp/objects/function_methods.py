"""The attributes of functions, methods, built-in descriptors and cells."""

from __future__ import annotations

from interp.code import Code
from interp.objects import adoption, attributes, errors, names, types
from interp.objects.base import NO_ARGS, W_Root
from interp.objects.descriptors import W_Builtin, W_GetSet, W_Method, W_Slot, address_of
from interp.objects.dicts import W_Dict
from interp.objects.functions import W_Cell, W_Function
from interp.objects.gateway import constructor, getter, method, setter
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str, new_str
from interp.objects.tuples import W_Tuple
from interp.objects.type_methods import docstring
from interp.objects.typeobject import W_Type
from interp.objects.types import (
    BUILTIN_FUNCTION,
    CELL,
    FUNCTION,
    METHOD,
    METHOD_DESCRIPTOR,
    METHOD_WRAPPER,
    WRAPPER_DESCRIPTOR,
)
from interp.objects.with_dict import as_instance_dict
from translator.restricted.hints import inline

expose(W_Function, FUNCTION)
expose(W_Cell, CELL, hashable=False)
expose(W_Method, METHOD)
expose(W_Builtin, BUILTIN_FUNCTION, omit=["__get__"])
expose(W_Builtin, METHOD_DESCRIPTOR)
expose(W_Builtin, WRAPPER_DESCRIPTOR)
expose(W_Method, METHOD_WRAPPER)
expose(W_GetSet, types.GETSET_DESCRIPTOR)
expose(W_Slot, types.MEMBER_DESCRIPTOR)


def _assigned_name(attribute: str, w_value: W_Root) -> W_Str:
    w_plain = w_value.plain()
    if not isinstance(w_plain, W_Str):
        raise errors.type_error(f"{attribute} must be set to a string object")
    return w_plain


def _assigned_dict(attribute: str, w_value: W_Root) -> W_Dict | None:
    if isinstance(w_value, W_Dict):
        return w_value
    if w_value is not w_None:
        raise errors.type_error(f"{attribute} must be set to a dict object")
    return None


@getter(FUNCTION, "__name__")
def get_name(self: W_Function) -> W_Str:
    return self.short_name()


@setter(FUNCTION, "__name__")
def set_name(self: W_Function, w_value: W_Root = w_None) -> None:
    self.rename(_assigned_name("__name__", w_value), self.full_name())


@getter(FUNCTION, "__qualname__")
def get_qualname(self: W_Function) -> W_Str:
    return self.full_name()


@setter(FUNCTION, "__qualname__")
def set_qualname(self: W_Function, w_value: W_Root = w_None) -> None:
    self.rename(self.short_name(), _assigned_name("__qualname__", w_value))


@getter(FUNCTION, "__doc__")
def get_doc(self: W_Function) -> W_Root:
    return self.get_details().w_doc


@setter(FUNCTION, "__doc__")
def set_doc(self: W_Function, w_value: W_Root = w_None) -> None:
    self.get_details().w_doc = w_value


@getter(FUNCTION, "__module__")
def get_module(self: W_Function) -> W_Root:
    return self.get_details().w_module


@setter(FUNCTION, "__module__")
def set_module(self: W_Function, w_value: W_Root = w_None) -> None:
    self.get_details().w_module = w_value


@getter(FUNCTION, "__dict__")
def get_dict(self: W_Function) -> W_Dict:
    return self.get_details().w_dict


@setter(FUNCTION, "__dict__")
def set_dict(self: W_Function, w_value: W_Root | None = None) -> None:
    if w_value is None:
        raise errors.type_error("cannot delete __dict__")
    self.get_details().w_dict = as_instance_dict(w_value)


@getter(FUNCTION, "__code__")
def get_code(self: W_Function) -> W_Root:
    return self.code


@setter(FUNCTION, "__code__")
def set_code(self: W_Function, w_value: W_Root = w_None) -> None:
    if not isinstance(w_value, Code):
        raise errors.type_error("__code__ must be set to a code object")
    if w_value.free_count != len(self.closure):
        raise errors.value_error(
            f"{get_name(self).text}() requires a code object with {len(self.closure)} free vars, "
            f"not {w_value.free_count}"
        )
    # Code finds its globals by their slots in its own module.
    if w_value.module is not self.globals.module and len(w_value.module.slot_names) > 0:
        raise errors.unsupported("giving a function the code of another module")
    self.get_details()
    self.rename(self.short_name(), self.full_name())
    self.code = w_value
    adoption.check_all()


@getter(FUNCTION, "__defaults__")
def get_defaults(self: W_Function) -> W_Root:
    return w_None if len(self.defaults) == 0 else W_Tuple(self.defaults)


@setter(FUNCTION, "__defaults__")
def set_defaults(self: W_Function, w_value: W_Root = w_None) -> None:
    w_plain = w_value.plain()
    if not isinstance(w_plain, W_Tuple) and w_plain is not w_None:
        raise errors.type_error("__defaults__ must be set to a tuple object")
    self.defaults = w_plain.items if isinstance(w_plain, W_Tuple) else NO_ARGS


@getter(FUNCTION, "__kwdefaults__")
def get_keyword_defaults(self: W_Function) -> W_Root:
    return w_None if self.w_keyword_defaults is None else self.w_keyword_defaults


@setter(FUNCTION, "__kwdefaults__")
def set_keyword_defaults(self: W_Function, w_value: W_Root = w_None) -> None:
    self.w_keyword_defaults = _assigned_dict("__kwdefaults__", w_value)


@getter(FUNCTION, "__annotations__")
def get_annotations(self: W_Function) -> W_Root:
    w_stored = self.w_annotations
    if isinstance(w_stored, W_Dict):
        return w_stored
    w_dict = W_Dict()
    if isinstance(w_stored, W_Tuple):
        for index in range(0, len(w_stored.items), 2):
            w_dict.put(w_stored.items[index], w_stored.items[index + 1])
    self.w_annotations = w_dict
    return w_dict


@setter(FUNCTION, "__annotations__")
def set_annotations(self: W_Function, w_value: W_Root = w_None) -> None:
    self.w_annotations = _assigned_dict("__annotations__", w_value)


@getter(FUNCTION, "__globals__")
def get_globals(self: W_Function) -> W_Root:
    return self.globals.w_mapping


@getter(FUNCTION, "__builtins__")
def get_builtins(self: W_Function) -> W_Root:
    return self.globals.w_fallback


@getter(FUNCTION, "__closure__")
def get_closure(self: W_Function) -> W_Root:
    return w_None if len(self.closure) == 0 else W_Tuple(self.closure)


@constructor(METHOD)
@inline
def new_method(w_function: W_Root, w_self: W_Root, /) -> W_Root:
    if w_function.type_of().lookup(names.CALL) is None:
        raise errors.type_error("first argument must be callable")
    if w_self is w_None:
        raise errors.type_error("instance must not be None")
    return W_Method(w_function, w_self)


@getter(METHOD, "__func__")
@inline
def method_function(self: W_Method) -> W_Root:
    return self.w_function


@getter(METHOD, "__self__")
@getter(METHOD_WRAPPER, "__self__")
@getter(BUILTIN_FUNCTION, "__self__")
@inline
def method_receiver(w_self: W_Root) -> W_Root:
    if isinstance(w_self, W_Builtin):
        return w_None if w_self.w_home is None else w_self.w_home
    assert isinstance(w_self, W_Method)
    return w_self.w_self


@getter(METHOD, "__doc__")
def method_doc(self: W_Method) -> W_Root:
    return attributes.get_attribute(self.w_function, names.DOC)


@method(METHOD, "__getattr__")
def function_attribute(self: W_Method, name: W_Str, /) -> W_Root:
    return attributes.get_attribute(self.w_function, name)


def _builtin_of(w_self: W_Root) -> W_Builtin:
    w_function = w_self.w_function if isinstance(w_self, W_Method) else w_self
    if isinstance(w_function, W_GetSet):
        return w_function.w_getter
    assert isinstance(w_function, W_Builtin)
    return w_function


def builtin_name(w_self: W_Root) -> str:
    return w_self.name if isinstance(w_self, W_Slot) else _builtin_of(w_self).name


def builtin_qualname(w_self: W_Root) -> str:
    if isinstance(w_self, W_Slot):
        return f"{w_self.w_owner.qualname}.{w_self.name}"
    return _builtin_of(w_self).qualname


def builtin_doc(w_self: W_Root) -> W_Root:
    if isinstance(w_self, W_Slot) or _builtin_of(w_self).module != "builtins":
        return w_None
    return docstring(builtin_qualname(w_self))


@getter(BUILTIN_FUNCTION, "__module__")
def builtin_module(w_self: W_Root) -> W_Root:
    return new_str(w_self.module) if isinstance(w_self, W_Builtin) else w_None


def builtin_owner(w_self: W_Root) -> W_Root:
    w_owner: W_Type | None = (
        w_self.w_owner if isinstance(w_self, W_Slot) else _builtin_of(w_self).w_owner
    )
    return w_None if w_owner is None else w_owner


for _w_type in (
    *(BUILTIN_FUNCTION, METHOD_DESCRIPTOR, WRAPPER_DESCRIPTOR, METHOD_WRAPPER),
    *(types.GETSET_DESCRIPTOR, types.MEMBER_DESCRIPTOR),
):
    getter(_w_type, "__name__")(builtin_name)
    getter(_w_type, "__qualname__")(builtin_qualname)
    getter(_w_type, "__doc__")(builtin_doc)
    if _w_type is not BUILTIN_FUNCTION:
        getter(_w_type, "__objclass__")(builtin_owner)


@constructor(CELL)
def new_cell(w_value: W_Root | None = None, /) -> W_Root:
    return W_Cell(w_value)


@getter(CELL)
def cell_contents(self: W_Cell) -> W_Root:
    if self.w_value is None:
        raise errors.value_error("Cell is empty")
    return self.w_value


@setter(CELL, "cell_contents")
def set_cell_contents(self: W_Cell, w_value: W_Root | None = None) -> None:
    self.w_value = w_value


@method(CELL, "__repr__")
def cell_repr(self: W_Cell, /) -> str:
    w_value = self.w_value
    if w_value is None:
        return f"<cell at {address_of(self)}: empty>"
    contents = f"{errors.type_name(w_value)} object at {address_of(w_value)}"
    return f"<cell at {address_of(self)}: {contents}>"
