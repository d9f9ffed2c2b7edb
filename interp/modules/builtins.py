"""The built-in names that belong to no other module: types, constants and reflection."""

from __future__ import annotations

from interp import importing
from interp.engine import Engine
from interp.modules.registry import BUILTINS
from interp.objects import (
    adapters,
    attributes,
    classes,
    errors,
    gateway,
    generators,
    names,
    reversals,
    space,
    special,
    subtyping,
    types,
)
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.floats import W_Float
from interp.objects.ints import W_Int, new_int, w_False, w_True
from interp.objects.iterators import W_Iterator
from interp.objects.singletons import w_Ellipsis, w_None, w_NotImplemented
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.hints import by_class, contained, inline, natural

_HASH_MASK = (1 << 31) - 1

for _w_type in (
    *(types.OBJECT, types.TYPE, types.SUPER, types.PROPERTY, types.CLASSMETHOD, types.STATICMETHOD),
    *(types.INT, types.BOOL, types.FLOAT, types.COMPLEX, types.STR, types.BYTES),
    *(types.BYTEARRAY, types.MEMORYVIEW),
    *(types.TUPLE, types.LIST, types.DICT, types.SET, types.FROZENSET, types.RANGE, types.SLICE),
    *(adapters.ENUMERATE, adapters.ZIP, adapters.MAP, adapters.FILTER, reversals.REVERSED),
    *(value for value in vars(errors).values() if isinstance(value, W_Type)),
):
    BUILTINS.constant(_w_type.name, _w_type)

for _name, _w_value in {
    "None": w_None,
    "True": w_True,
    "False": w_False,
    "NotImplemented": w_NotImplemented,
    "Ellipsis": w_Ellipsis,
    "__debug__": w_True,
    "__build_class__": classes.w_build_class,
    "EnvironmentError": errors.OS_ERROR,
    "IOError": errors.OS_ERROR,
}.items():
    BUILTINS.constant(_name, _w_value)


def _refuse(feature: str, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    raise errors.unsupported(feature)


BUILTINS.constant("help", gateway.builtin(_refuse, "help", fixed=("help()",)))


@BUILTINS.function()
@inline
def len_(w_object: W_Root, /) -> int:
    return natural(w_object.length())


@BUILTINS.function()
@inline
def isinstance_(w_object: W_Root, w_classes: W_Root, /) -> bool:
    return subtyping.is_instance(w_object, w_classes)


@BUILTINS.function()
@inline
def issubclass_(w_class: W_Root, w_classes: W_Root, /) -> bool:
    return subtyping.is_subclass(w_class, w_classes)


@BUILTINS.function()
@by_class
def callable_(w_object: W_Root, /) -> bool:
    return special.find(w_object, names.CALL) is not None


@BUILTINS.function()
@inline
def hash_(w_object: W_Root, /) -> int:
    return w_object.to_hash()


@BUILTINS.function()
@contained
def id_(w_object: W_Root, /) -> int:
    if not isinstance(w_object, W_Int) and not isinstance(w_object, W_Float):
        return current(Engine).anchors().anchor_for(w_object).identity()
    # Boxes come and go, so a number is known by its value. No anchor's identity ends like these.
    owners = current(Engine).id_owners
    identity = (w_object.to_hash() & _HASH_MASK) << 4 | 8
    while (w_owner := owners.get(new_int(identity))) is not None:
        if space.is_same(w_owner, w_object):
            return identity
        identity += (_HASH_MASK + 1) << 4
    owners.put(new_int(identity), w_object)
    return identity


@BUILTINS.function()
@inline
def iter_(w_source: W_Root, w_sentinel: W_Root | None = None, /) -> W_Root:
    if w_sentinel is None:
        return w_source.iterate()
    if not callable_(w_source):
        raise errors.type_error("iter(v, w): v must be callable")
    return adapters.W_CallableIterator(w_source, w_sentinel)


@BUILTINS.function()
@inline
def next_(w_iterator: W_Root, w_default: W_Root | None = None, /) -> W_Root:
    if w_default is None and isinstance(w_iterator, generators.W_Generator):
        return w_iterator.next_or_stop()
    if w_default is None and not isinstance(w_iterator, W_Iterator):
        # What a `__next__` raises passes as it is.
        w_method = special.find(w_iterator, names.NEXT)
        if w_method is not None:
            return special.invoke(w_method, w_iterator)
    w_item = w_iterator.next()
    if w_item is not None:
        return w_item
    if w_default is not None:
        return w_default
    raise OperationError(errors.STOP_ITERATION, None, None)


@BUILTINS.function()
@inline
def getattr_(w_object: W_Root, w_name: W_Root, w_default: W_Root | None = None, /) -> W_Root:
    if w_default is None:
        return attributes.get_attribute(w_object, attributes.to_name(w_name))
    w_value = attributes.find_attribute(w_object, attributes.to_name(w_name))
    return w_default if w_value is None else w_value


@BUILTINS.function()
@inline
def hasattr_(w_object: W_Root, w_name: W_Root, /) -> bool:
    return attributes.find_attribute(w_object, attributes.to_name(w_name)) is not None


@BUILTINS.function()
@inline
def setattr_(w_object: W_Root, w_name: W_Root, w_value: W_Root, /) -> None:
    attributes.set_attribute(w_object, attributes.to_name(w_name), w_value)


@BUILTINS.function()
def delattr_(w_object: W_Root, w_name: W_Root, /) -> None:
    attributes.set_attribute(w_object, attributes.to_name(w_name), None)


@BUILTINS.function("__import__")
def import_(
    name: str,
    w_globals: W_Root = w_None,
    w_locals: W_Root = w_None,
    w_fromlist: W_Root = w_None,
    level: int = 0,
) -> W_Root:
    if level != 0:
        w_package = w_globals.get(names.PACKAGE) if isinstance(w_globals, W_Dict) else None
        package = w_package.text if isinstance(w_package, W_Str) else ""
        name = importing.absolute_name(package, name, level)
    return importing.import_with_names(name, w_fromlist)
