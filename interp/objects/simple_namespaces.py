"""`types.SimpleNamespace`."""

from __future__ import annotations

from interp.objects import dict_methods, errors, gateway, reduction, sequences, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import method, static_method
from interp.objects.instance import W_Instance
from interp.objects.instantiation import allocate, class_to_make
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.strings import W_Str
from translator.restricted.arrays import Array

NAMESPACE = types.builtin_type("types.SimpleNamespace", can_subclass=True, has_dict=True)
NAMESPACE.w_solid = types.OBJECT
gateway.define(NAMESPACE.members, "__hash__", w_None)
reduction.delegate(NAMESPACE, "__reduce__", "reduce_namespace")


@static_method(NAMESPACE, "__new__")
def new_namespace(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return allocate(class_to_make(NAMESPACE, args))


@method(NAMESPACE, "__init__")
def initialize(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    if len(args) - (0 if keywords is None else len(keywords)) > 1:
        raise errors.type_error("no positional arguments expected")
    if keywords is not None:
        for index, name in enumerate(keywords):
            args[0].set_own(name, args[1 + index])


def _compare(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    if not w_other.type_of().is_subtype(NAMESPACE):
        return w_NotImplemented
    assert isinstance(w_self, W_Instance)
    assert isinstance(w_other, W_Instance)
    return dict_methods.compare(op, w_self.get_dict(), w_other.get_dict())


gateway.add_method(NAMESPACE, "__eq__", _compare, ops.EQ)
gateway.add_method(NAMESPACE, "__ne__", _compare, ops.NE)


@method(NAMESPACE, "__repr__")
def namespace_repr(w_self: W_Root, /) -> str:
    assert isinstance(w_self, W_Instance)
    name = "namespace" if w_self.w_type is NAMESPACE else w_self.w_type.name
    if not sequences.enter_repr(w_self):
        return name + "(...)"
    try:
        parts: list[str] = []
        w_dict, entry = w_self.get_dict(), -1
        while (entry := w_dict.next_entry(entry + 1)) >= 0:
            w_key = w_dict.key_at(entry)
            if isinstance(w_key, W_Str) and w_key.text != "":
                parts.append(f"{w_key.text}={w_dict.value_at(entry).to_repr()}")
        return f"{name}({', '.join(parts)})"
    finally:
        sequences.leave_repr()
