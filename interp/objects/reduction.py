"""The methods that `copy` and `pickle` take objects apart with. `library/_reduction.py` has their
bodies, and ships with the programs that name one of them."""

from __future__ import annotations

from interp.objects import attributes, errors, gateway, types
from interp.objects.base import W_Root
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array


def _call_body(name: W_Str, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    from interp.importing import import_by_name

    return attributes.get_attribute(import_by_name("_reduction"), name).call(args, keywords)


def delegate(w_type: W_Type, method: str, body: str) -> None:
    """Not restricted Python."""
    gateway.add_method(w_type, method, _call_body, intern(body))


delegate(types.OBJECT, "__reduce_ex__", "reduce_for_protocol")
delegate(types.OBJECT, "__getstate__", "state_of")
delegate(errors.BASE_EXCEPTION, "__setstate__", "restore_exception")
for _w_type in (
    *(types.OBJECT, types.SET, types.FROZENSET, types.BYTEARRAY, types.RANGE, types.SLICE),
    *(types.METHOD, types.BUILTIN_FUNCTION, types.ELLIPSIS, types.NOT_IMPLEMENTED),
    *(errors.BASE_EXCEPTION, errors.OS_ERROR, errors.IMPORT_ERROR),
):
    delegate(_w_type, "__reduce__", f"reduce_{_w_type.name.lower()}")
