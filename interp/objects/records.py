"""Tuples whose items have names, such as `sys.version_info`."""

from __future__ import annotations

from interp.objects import errors, gateway, types
from interp.objects.base import W_Root
from interp.objects.instance import TAINTED, W_Derived
from interp.objects.strings import intern
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline


def record_type(type_name: str, names: list[str]) -> W_Type:
    """A new subclass of `tuple`. Not restricted Python."""
    w_type = types.builtin_type(type_name, types.TUPLE)
    for index, name in enumerate(names):
        gateway.add_attribute(w_type, name, _item, None, index)
    gateway.add_method(w_type, "__repr__", _record_repr, array_of(str, names))
    w_type.members.put(intern("__new__"), gateway.own(types.OBJECT, "__new__"))
    return w_type


def new_record(w_type: W_Type, w_items: W_Tuple) -> W_Root:
    w_record = W_Derived()
    w_record.start(w_type, TAINTED)
    w_record.w_plain = w_items
    return w_record


def prebuilt_record(type_name: str, fields: dict[str, W_Root]) -> W_Root:
    """The one instance of a new type. Not restricted Python."""
    w_items = W_Tuple(array_of(W_Root, fields.values()))
    return new_record(record_type(type_name, list(fields)), w_items)


@inline
def _item(index: int, self: W_Tuple) -> W_Root:
    return self.items[index]


def _record_repr(names: Array[str], w_self: W_Root, /) -> str:
    w_tuple = w_self.plain()
    assert isinstance(w_tuple, W_Tuple)
    parts: list[str] = []
    for index, name in enumerate(names):
        parts.append(f"{name}={w_tuple.items[index].to_repr()}")
    return f"{errors.type_name(w_self)}({', '.join(parts)})"
