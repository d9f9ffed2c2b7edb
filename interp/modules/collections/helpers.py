"""`defaultdict`, the loop that fills a `Counter`, and the descriptor for a named tuple's field."""

from __future__ import annotations

from typing import Final

from interp.modules.builtins import callable_
from interp.modules.collections.deques import MODULE
from interp.objects import (
    attributes,
    dict_methods,
    errors,
    names,
    sequences,
    space,
    special,
    types,
)
from interp.objects import operators as ops
from interp.objects.base import NO_ARGS, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.gateway import constructor, getter, method, own, setter, static_method
from interp.objects.instance import SLOT_MARK, TAINTED, W_Derived
from interp.objects.instantiation import class_to_make, derive
from interp.objects.ints import W_Int, new_int, word_binary
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.table import hash_of
from interp.objects.tuples import W_Tuple
from interp.objects.type_methods import get_name
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline, promote, pure, recall, remember, sketching

DEFAULTDICT = MODULE.new_type("collections.defaultdict", types.DICT, can_subclass=True)
DEFAULTDICT.w_solid = types.DICT

_FACTORY = intern(SLOT_MARK + "default_factory")
_ITEMS = intern("items")


class W_DefaultDict(W_Derived):
    """With a class of its own, compiled code knows its methods."""

    @inline
    def type_of(self) -> W_Type:
        return DEFAULTDICT


@static_method(DEFAULTDICT, "__new__")
@inline
def new_default_dict(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return new_derived_dict(DEFAULTDICT, W_DefaultDict(), args)


@inline
def new_derived_dict(w_base: W_Type, w_new: W_Derived, args: Array[W_Root]) -> W_Root:
    """`__new__` for a built-in subclass of `dict`, which starts `w_new` unless it is subclassed."""
    w_class = class_to_make(w_base, args)
    if w_class is not w_base:
        return derive(w_class, W_Dict())
    w_new.start(w_base, TAINTED)
    w_new.w_plain = W_Dict()
    return w_new


@method(DEFAULTDICT, "__init__")
@inline
def initialize(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    has_factory = promote(len(args)) - (0 if keywords is None else len(keywords)) > 1
    w_factory = args[1] if has_factory else w_None
    if w_factory is not w_None and not callable_(w_factory):
        raise errors.type_error("first argument must be callable or None")
    set_factory(args[0], w_factory)
    rest = space.skip(args, 1 + int(has_factory))
    dict_methods.initialize(space.prepend(args[0], rest), keywords)


@getter(DEFAULTDICT)
@inline
def default_factory(w_self: W_Root) -> W_Root:
    return recall(w_self.plain(), _FACTORY.text, _stored_factory(w_self))


@pure
def _stored_factory(w_self: W_Root) -> W_Root:
    w_factory = w_self.get_own(_FACTORY)
    return w_None if w_factory is None else w_factory


@method(DEFAULTDICT, "__reduce__")
def reduce_default_dict(w_self: W_Root, /) -> W_Root:
    w_factory = _stored_factory(w_self)
    w_args = W_Tuple(NO_ARGS if w_factory is w_None else array_of(W_Root, [w_factory]))
    w_items = attributes.call_method(w_self, _ITEMS, array_of(W_Root, [w_self]), None).iterate()
    return W_Tuple(array_of(W_Root, [w_self.type_of(), w_args, w_None, w_None, w_items]))


@setter(DEFAULTDICT, "default_factory")
@inline
def set_factory(w_self: W_Root, w_factory: W_Root = w_None) -> None:
    remember(w_self.plain(), _FACTORY.text, w_factory)
    _store_factory(w_self, w_factory)


def _store_factory(w_self: W_Root, w_factory: W_Root) -> None:
    w_self.set_own(_FACTORY, w_factory)


@method(DEFAULTDICT)
@inline
def __missing__(w_self: W_Root, w_key: W_Root, /) -> W_Root:
    w_factory = default_factory(w_self)
    if w_factory is w_None:
        raise errors.key_error(w_key)
    w_value = space.call0(w_factory)
    w_self.setitem(w_key, w_value)
    return w_value


def _alike(w_self: W_Root, w_items: W_Root) -> W_Root:
    return space.call2(w_self.type_of(), default_factory(w_self), w_items)


@method(DEFAULTDICT)
@method(DEFAULTDICT, "__copy__")
def copy(w_self: W_Root, /) -> W_Root:
    return _alike(w_self, w_self)


def _union(w_model: W_Root, w_left: W_Root, w_right: W_Root) -> W_Root:
    if not isinstance(w_left.plain(), W_Dict) or not isinstance(w_right.plain(), W_Dict):
        return w_NotImplemented
    w_union = _alike(w_model, w_left)
    w_dict = w_union.plain()
    if not isinstance(w_dict, W_Dict):
        raise errors.type_error(f"{errors.type_name(w_model)}() did not make a dict")
    dict_methods.update_from(w_dict, w_right)
    return w_union


@method(DEFAULTDICT)
def __or__(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return _union(w_self, w_self, w_other)


@method(DEFAULTDICT)
def __ror__(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return _union(w_self, w_other, w_self)


@method(DEFAULTDICT, "__repr__")
def default_dict_repr(w_self: W_Root, /) -> str:
    items, factory = w_self.plain().to_repr(), "..."
    w_factory = default_factory(w_self)
    if sequences.enter_repr(w_factory):
        try:
            factory = w_factory.to_repr()
        finally:
            sequences.leave_repr()
    return f"{get_name(w_self.type_of())}({factory}, {items})"


_GET = intern("get")
_W_DICT_GET, _W_DICT_SETITEM = own(types.DICT, "get"), own(types.DICT, "__setitem__")


@MODULE.function("_count_elements")
@inline
def count_elements(w_counts: W_Root, w_iterable: W_Root, /) -> None:
    if sketching():
        w_item = w_iterable.iterate().next()
        if w_item is not None:
            _count_by_methods(w_counts, w_item)
    _count_all(w_counts, w_iterable.iterate())


@inline
def _count_by_methods(w_counts: W_Root, w_item: W_Root) -> None:
    w_count = space.call2(attributes.get_attribute(w_counts, _GET), w_item, new_int(0))
    w_counts.setitem(w_item, space.binary(ops.ADD, w_count, new_int(1)))


def _count_all(w_counts: W_Root, w_iterator: W_Root) -> None:
    w_dict = w_counts.plain()
    is_plain = (
        special.find(w_counts, _GET) is _W_DICT_GET
        and special.find(w_counts, names.SETITEM) is _W_DICT_SETITEM
    )
    while (w_item := w_iterator.next()) is not None:
        if is_plain and isinstance(w_dict, W_Dict):
            _count_in(w_dict, w_item)
        else:
            _count_by_methods(w_counts, w_item)


def _count_in(w_dict: W_Dict, w_item: W_Root) -> None:
    hash_ = hash_of(w_item)
    entry = w_dict.find(w_item, hash_)
    if entry >= 0 and w_dict.increment(entry):
        return
    w_count = new_int(0) if entry < 0 else w_dict.value_at(entry)
    if isinstance(w_count, W_Int):
        w_dict.put_at(entry, w_item, hash_, word_binary(ops.ADD, w_count.value, 1))
    else:
        w_dict.put_hashed(w_item, hash_, space.binary(ops.ADD, w_count, new_int(1)))


TUPLE_GETTER = MODULE.new_type("_collections._tuplegetter")
MODULE.constant("_tuplegetter", TUPLE_GETTER)


class W_TupleGetter(W_Root):
    index: Final[int]
    w_doc: W_Root

    def __init__(self, index: int, w_doc: W_Root) -> None:
        self.index = index
        self.w_doc = w_doc

    @inline
    def type_of(self) -> W_Type:
        return TUPLE_GETTER

    @inline
    def bind(self, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
        if w_instance is None:
            return self
        w_tuple = w_instance.plain()
        if not isinstance(w_tuple, W_Tuple):
            raise errors.type_error(
                f"descriptor for index '{self.index}' for tuple subclasses "
                f"doesn't apply to '{errors.type_name(w_instance)}' object"
            )
        if not 0 <= self.index < len(w_tuple.items):
            raise errors.index_error("tuple index out of range")
        return w_tuple.items[self.index]

    @inline
    def is_data_descriptor(self) -> bool:
        return True

    def assign(self, w_instance: W_Root, w_value: W_Root | None) -> None:
        raise errors.attribute_error(f"can't {'delete' if w_value is None else 'set'} attribute")

    def to_repr(self) -> str:
        return f"_tuplegetter({self.index}, {self.w_doc.to_repr()})"


expose(W_TupleGetter, TUPLE_GETTER)


@constructor(TUPLE_GETTER)
def new_getter(index: int, w_doc: W_Root, /) -> W_TupleGetter:
    return W_TupleGetter(index, w_doc)


@getter(TUPLE_GETTER, "__doc__")
def get_doc(self: W_TupleGetter) -> W_Root:
    return self.w_doc


@setter(TUPLE_GETTER, "__doc__")
def set_doc(self: W_TupleGetter, w_doc: W_Root = w_None) -> None:
    self.w_doc = w_doc
