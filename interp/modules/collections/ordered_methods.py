"""The methods of `OrderedDict`. They go through a subclass's own methods where CPython's do."""

from __future__ import annotations

from interp.modules.collections import orders
from interp.modules.collections.helpers import new_derived_dict
from interp.modules.collections.orders import ORDERED_DICT, W_OrderedDict, dict_of, order_of
from interp.objects import attributes, dict_methods, errors, reduction, sequences, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.dict_views import W_Items
from interp.objects.dicts import KEYS, VALUES, W_Dict
from interp.objects.gateway import add_method, class_method, define, method, static_method
from interp.objects.ints import new_bool
from interp.objects.lists import list_from
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.strings import W_Str, intern
from interp.objects.table import hash_of
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.type_methods import get_name
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import inline, promote, recall, remember, sketching

ORDERED_DICT.w_solid = types.DICT
ORDERED_DICT.has_dict = True
define(ORDERED_DICT.members, "__hash__", w_None)
reduction.delegate(ORDERED_DICT, "__reduce__", "reduce_ordered_dict")

_KEYS_METHOD, _ITEMS_METHOD = intern("keys"), intern("items")


@static_method(ORDERED_DICT, "__new__")
@inline
def new_ordered_dict(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return new_derived_dict(ORDERED_DICT, W_OrderedDict(), args)


@inline
def _positional_count(args: Array[W_Root], keywords: Array[W_Str] | None) -> int:
    return promote(len(args)) - 1 - (0 if keywords is None else len(keywords))


@method(ORDERED_DICT, "__init__")
@inline
def initialize(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    count = _positional_count(args, keywords)
    if count > 1:
        raise errors.type_error(f"expected at most 1 arguments, got {count}")
    update(args, keywords)


@method(ORDERED_DICT)
@inline
def update(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    count = _positional_count(args, keywords)
    if count > 1:
        raise errors.type_error(f"update() takes at most 1 positional argument ({count} given)")
    if sketching():
        dict_methods.update(args, keywords)
    if count == 1:
        _update_from(args[0], args[1])
    if keywords is not None:
        _put_keywords(args, keywords)


def _put_keywords(args: Array[W_Root], keywords: Array[W_Str]) -> None:
    for index, w_name in enumerate(keywords):
        _put(args[0], w_name, args[len(args) - len(keywords) + index])


def _put(w_self: W_Root, w_key: W_Root, w_value: W_Root) -> None:
    if w_self.type_of() is ORDERED_DICT:
        _store(w_self, w_key, w_value)
    else:
        w_self.setitem(w_key, w_value)


def _update_from(w_self: W_Root, w_source: W_Root) -> None:
    if isinstance(w_source, W_Dict):
        _put_pairs(w_self, list_from(W_Items(w_source)))
    elif _are_both_exact(w_self, w_source) and w_source.get_own(_KEYS_METHOD) is None:
        _store_all(w_self, w_source)
    elif (w_keys := attributes.find_attribute(w_source, _KEYS_METHOD)) is not None:
        w_iterator = space.call0(w_keys).iterate()
        while (w_key := w_iterator.next()) is not None:
            _put(w_self, w_key, w_source.getitem(w_key))
    elif (w_items := attributes.find_attribute(w_source, _ITEMS_METHOD)) is not None:
        _put_pairs(w_self, space.call0(w_items))
    else:
        _put_pairs(w_self, w_source)


def _are_both_exact(w_self: W_Root, w_other: W_Root) -> bool:
    return w_self.type_of() is ORDERED_DICT and w_other.type_of() is ORDERED_DICT


def _store_all(w_self: W_Root, w_source: W_Root) -> None:
    w_order, w_links = order_of(w_self), orders.W_OrderedKeyIterator(w_source, False)
    if w_self.length() == 0 and w_order.size == 0:
        w_order.make_room(w_source.length())
    while (w_link := w_links.advance()) is not None:
        w_order.store(w_link.w_key, w_link.hash_, w_links.value_of(w_link))


def _put_pairs(w_self: W_Root, w_pairs: W_Root) -> None:
    w_iterator = w_pairs.iterate()
    while (w_pair := w_iterator.next()) is not None:
        if isinstance(w_pair, W_Tuple) and len(w_pair.items) == 2:
            _put(w_self, w_pair.items[0], w_pair.items[1])
            continue
        w_parts = w_pair.iterate()
        if (w_key := w_parts.next()) is None:
            raise errors.value_error("need more than 0 values to unpack")
        if (w_value := w_parts.next()) is None:
            raise errors.value_error("need more than 1 value to unpack")
        if w_parts.next() is not None:
            raise errors.value_error("too many values to unpack (expected 2)")
        _put(w_self, w_key, w_value)


@class_method(ORDERED_DICT)
@inline
def fromkeys(w_class: W_Type, /, w_iterable: W_Root, w_value: W_Root = w_None) -> W_Root:
    return dict_methods.fromkeys(w_class, w_iterable, w_value)


@method(ORDERED_DICT)
@inline
def __setitem__(w_self: W_Root, w_key: W_Root, w_value: W_Root, /) -> None:
    remember(dict_of(w_self), KEYS, w_key)
    remember(dict_of(w_self), VALUES, w_value)
    _store(w_self, w_key, w_value)


def _store(w_self: W_Root, w_key: W_Root, w_value: W_Root) -> None:
    order_of(w_self).store(w_key, hash_of(w_key), w_value)


@method(ORDERED_DICT)
def __delitem__(w_self: W_Root, w_key: W_Root, /) -> None:
    if _take_out(w_self, w_key) is None:
        raise errors.key_error(w_key)


def _take_out(w_self: W_Root, w_key: W_Root) -> W_Root | None:
    return order_of(w_self).take_out(w_key, hash_of(w_key))


@method(ORDERED_DICT)
@inline
def setdefault(w_self: W_Root, /, w_key: W_Root, w_default: W_Root = w_None) -> W_Root:
    if w_self.contains(w_key):
        return w_self.getitem(w_key)
    w_self.setitem(w_key, w_default)
    return w_default


@method(ORDERED_DICT)
@inline
def pop(w_self: W_Root, /, w_key: W_Root, w_default: W_Root | None = None) -> W_Root:
    w_value = _take_out(w_self, w_key)
    if w_value is not None:
        return recall(dict_of(w_self), VALUES, w_value)
    if w_default is None:
        raise errors.key_error(w_key)
    return w_default


@method(ORDERED_DICT)
@inline
def popitem(w_self: W_Root, /, last: bool = True) -> W_Root:
    w_order, w_dict = order_of(w_self), dict_of(w_self)
    if w_order.size == 0:
        raise errors.error(errors.KEY_ERROR, "dictionary is empty")
    w_link = w_order.end(last)
    w_value = w_order.take_out(w_link.w_key, w_link.hash_)
    if w_value is None:
        raise errors.key_error(w_link.w_key)
    return new_pair(recall(w_dict, KEYS, w_link.w_key), recall(w_dict, VALUES, w_value))


@method(ORDERED_DICT)
def move_to_end(w_self: W_Root, /, w_key: W_Root, last: bool = True) -> None:
    w_order = order_of(w_self)
    entry = -1 if w_order.size == 0 else w_order.locate(w_key)
    if entry < 0:
        raise errors.key_error(w_key)
    w_order.move(w_order.link_at(entry), last)


@method(ORDERED_DICT)
def clear(w_self: W_Root, /) -> None:
    order_of(w_self).empty()


@method(ORDERED_DICT)
def copy(w_self: W_Root, /) -> W_Root:
    w_copy = space.call0(w_self.type_of())
    if _are_both_exact(w_copy, w_self):
        _store_all(w_copy, w_self)
    else:
        w_links = orders.W_OrderedKeyIterator(w_self, False)
        while (w_link := w_links.advance()) is not None:
            _put(w_copy, w_link.w_key, w_self.getitem(w_link.w_key))
    return w_copy


@method(ORDERED_DICT)
@inline
def __iter__(w_self: W_Root, /) -> W_Root:
    return orders.W_OrderedKeyIterator(w_self, False)


@method(ORDERED_DICT)
@inline
def __reversed__(w_self: W_Root, /) -> W_Root:
    return orders.W_OrderedKeyIterator(w_self, True)


@method(ORDERED_DICT)
@inline
def keys(w_self: W_Root, /) -> W_Root:
    return orders.W_OrderedKeys(w_self)


@method(ORDERED_DICT)
@inline
def values(w_self: W_Root, /) -> W_Root:
    return orders.W_OrderedValues(w_self)


@method(ORDERED_DICT)
@inline
def items(w_self: W_Root, /) -> W_Root:
    return orders.W_OrderedItems(w_self)


def _compare(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    w_equal = dict_methods.compare(ops.EQ, dict_of(w_self), w_other.plain())
    if w_equal is w_NotImplemented:
        return w_equal
    is_equal = w_equal.is_true()
    if is_equal and w_other.type_of().is_subtype(ORDERED_DICT):
        is_equal = order_of(w_self).has_same_keys(order_of(w_other))
    return new_bool(is_equal == (op == ops.EQ))


add_method(ORDERED_DICT, "__eq__", _compare, ops.EQ)
add_method(ORDERED_DICT, "__ne__", _compare, ops.NE)


def _union(w_model: W_Root, w_left: W_Root, w_right: W_Root) -> W_Root:
    if not isinstance(w_left.plain(), W_Dict) or not isinstance(w_right.plain(), W_Dict):
        return w_NotImplemented
    return __ior__(space.call1(w_model.type_of(), w_left), w_right)


@method(ORDERED_DICT)
def __or__(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return _union(w_self, w_self, w_other)


@method(ORDERED_DICT)
def __ror__(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return _union(w_self, w_other, w_self)


@method(ORDERED_DICT)
def __ior__(w_self: W_Root, w_other: W_Root, /) -> W_Root:
    _update_from(w_self, w_other)
    return w_self


@method(ORDERED_DICT, "__repr__")
def ordered_dict_repr(w_self: W_Root, /) -> str:
    name = get_name(w_self.type_of())
    if dict_of(w_self).size == 0:
        return name + "()"
    if not sequences.enter_repr(w_self):
        return "..."
    try:
        w_items = space.call0(attributes.get_attribute(w_self, _ITEMS_METHOD))
        return f"{name}({list_from(w_items).to_repr()})"
    finally:
        sequences.leave_repr()
