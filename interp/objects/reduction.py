"""The methods that `copy` and `pickle` take objects apart with. `library/_reduction.py` has most
bodies, and ships with the programs that name one of them."""

from __future__ import annotations

from interp.objects import attributes, dict_methods, gateway, names, types
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of, new_array

_SLOT_NAMES, _WITH_SLOTS = intern("__slotnames__"), intern("with_slots")
_BOUNDS = array_of(W_Str, map(intern, ("start", "stop", "step")))


def _call_body(name: W_Str, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    from interp.importing import import_by_name

    return attributes.get_attribute(import_by_name("_reduction"), name).call(args, keywords)


def delegate(w_type: W_Type, method: str, body: str) -> None:
    """Not restricted Python."""
    gateway.add_method(w_type, method, _call_body, intern(body))


@gateway.method(types.OBJECT)
def __getstate__(w_self: W_Root, /) -> W_Root:
    w_state: W_Root = w_None
    w_own = attributes.find_attribute(w_self, names.DICT)
    if w_own is not None and w_own.is_true():
        w_state = w_copy = W_Dict()
        dict_methods.update_from(w_copy, w_own)
    # `copyreg` leaves the names there, once it has looked for them.
    w_slots = w_self.type_of().members.get(_SLOT_NAMES)
    if w_self.type_of().is_builtin or (w_slots is not None and not w_slots.is_true()):
        return w_state
    return _call_body(_WITH_SLOTS, array_of(W_Root, [w_self, w_state]), None)


@gateway.method(types.RANGE, "__reduce__")
@gateway.method(types.SLICE, "__reduce__")
def reduce_bounds(w_self: W_Root, /) -> W_Root:
    bounds = new_array(W_Root, len(_BOUNDS))
    for index, name in enumerate(_BOUNDS):
        bounds[index] = attributes.get_attribute(w_self, name)
    return new_pair(w_self.type_of(), W_Tuple(bounds))


delegate(types.OBJECT, "__reduce_ex__", "reduce_for_protocol")
delegate(types.METHOD_WRAPPER, "__reduce__", "reduce_method")
for _w_type in (types.METHOD_DESCRIPTOR, types.WRAPPER_DESCRIPTOR, types.MEMBER_DESCRIPTOR):
    delegate(_w_type, "__reduce__", "reduce_descriptor")
for _w_type in (
    *(
        types.OBJECT,
        types.SET,
        types.FROZENSET,
        types.BYTEARRAY,
    ),
    *(types.METHOD, types.BUILTIN_FUNCTION, types.ELLIPSIS, types.NOT_IMPLEMENTED),
):
    delegate(_w_type, "__reduce__", f"reduce_{_w_type.name.lower()}")
