"""The constructor, operators and methods of `dict`."""

from __future__ import annotations

from interp.objects import attributes, errors, gateway, lists, names, sequences, space, special
from interp.objects import operators as ops
from interp.objects.adapters import W_Zip
from interp.objects.base import W_Root
from interp.objects.dict_views import W_Items, W_Keys, W_Values
from interp.objects.dicts import KEYS, VALUES, W_Dict, is_plain_key
from interp.objects.gateway import class_method, constructor, method
from interp.objects.ints import new_bool, new_int
from interp.objects.iterators import inner_next, remember_items
from interp.objects.sets import W_AnySet
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.table import UNSURE, hash_of
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from interp.objects.types import DICT
from translator.restricted.arrays import Array
from translator.restricted.hints import (
    fresh,
    inline,
    is_constant,
    not_none,
    often_caught,
    out_of_line,
    promote,
    rare,
    recall,
    remember,
    sketching,
    transfer,
)
from translator.restricted.host import builder_add, builder_new, builder_text

_KEYS_METHOD = intern("keys")

expose(W_Dict, DICT, binary=[ops.OR], inplace=[ops.OR], hashable=False)
_w_dict_iter = gateway.own(DICT, "__iter__")


def compare(op: int, w_dict: W_Dict, w_other: W_Root) -> W_Root:
    if not isinstance(w_other, W_Dict) or op not in (ops.EQ, ops.NE):
        return w_NotImplemented
    return new_bool(_are_equal(w_dict, w_other) == (op == ops.EQ))


def _are_equal(w_a: W_Dict, w_b: W_Dict) -> bool:
    if w_a.size != w_b.size:
        return False
    entry = -1
    while (entry := w_a.next_entry(entry + 1)) >= 0:
        w_value = w_a.value_at(entry)
        found = w_b.find_from(w_a, entry)
        if found < 0 or not sequences.items_equal(w_value, w_b.value_at(found)):
            return False
    return True


def union(op: int, w_dict: W_Dict, w_other: W_Root) -> W_Root:
    if op != ops.OR or not isinstance(w_other, W_Dict):
        return w_NotImplemented
    w_union = _copy(w_dict)
    w_union.put_all(w_other)
    return w_union


def union_in_place(op: int, w_dict: W_Dict, w_other: W_Root) -> W_Root:
    if op != ops.OR:
        return w_NotImplemented
    update_from(w_dict, w_other)
    return w_dict


def dict_repr(w_dict: W_Dict) -> str:
    if not sequences.enter_repr(w_dict):
        return "{...}"
    try:
        text, separator, entry = builder_new(), "", -1
        while (entry := w_dict.next_entry(entry + 1)) >= 0:
            w_value = w_dict.value_at(entry)
            builder_add(text, separator)
            builder_add(text, not_none(w_dict.key_at(entry)).to_repr())
            builder_add(text, ": ")
            builder_add(text, w_value.to_repr())
            separator = ", "
        return "{" + builder_text(text) + "}"
    finally:
        sequences.leave_repr()


@inline
def is_mapping(w_object: W_Root) -> bool:
    return isinstance(w_object, W_Dict) or _has_keys(w_object)


def _has_keys(w_object: W_Root) -> bool:
    return attributes.find_attribute(w_object, _KEYS_METHOD) is not None


@inline
def update_from(w_dict: W_Dict, w_source: W_Root) -> None:
    """Add the items of a mapping, or of an iterable of pairs."""
    if sketching():
        w_plain = w_source.plain()
        if isinstance(w_plain, W_Dict):
            _transfer_items(w_plain, w_dict)
        elif (w_pair := w_source.iterate().next()) is not None:
            remember(w_dict, KEYS, w_pair.getitem(new_int(0)))
            remember(w_dict, VALUES, w_pair.getitem(new_int(1)))
    _update_from(w_dict, w_source)


@inline
def _transfer_items(w_source: W_Dict, w_target: W_Dict) -> None:
    transfer(w_source, KEYS, w_target, KEYS)
    transfer(w_source, VALUES, w_target, VALUES)


def as_exact(w_mapping: W_Root) -> W_Dict:
    """The dict itself, or one with the items of any other mapping."""
    if isinstance(w_mapping, W_Dict):
        return w_mapping
    _update_from(w_dict := W_Dict(), w_mapping)
    return w_dict


def readable_dict(w_source: W_Root) -> W_Dict | None:
    """The dict that it is, unless its class goes through the keys in a way of its own."""
    w_plain = w_source.plain()
    if not isinstance(w_plain, W_Dict):
        return None
    is_ordinary = w_plain is w_source or special.find(w_source, names.ITER) is _w_dict_iter
    return w_plain if is_ordinary else None


def keys_of(w_source: W_Root) -> Array[W_Root] | None:
    """None if it is no mapping."""
    w_method = attributes.find_attribute(w_source, _KEYS_METHOD)
    if w_method is None:
        return None
    w_keys = space.call0(w_method)
    if not special.is_iterable(w_keys):
        owner, given = errors.type_name(w_source), errors.type_name(w_keys)
        raise errors.type_error(f"{owner}.keys() returned a non-iterable (type {given})")
    return lists.list_from(w_keys).to_array()


@out_of_line
def _update_from(w_dict: W_Dict, w_source: W_Root) -> None:
    if (w_plain := readable_dict(w_source)) is not None:
        size = w_plain.size
        w_dict.put_all(w_plain)
        if w_plain.size != size:
            raise errors.runtime_error("dict mutated during update")
        return
    if isinstance(w_source, W_Zip) and len(w_source.iterators) == 2 and not w_source.strict:
        _put_zipped(w_dict, w_source.iterators[0], w_source.iterators[1])
        return
    if (keys := keys_of(w_source)) is not None:
        for w_key in keys:
            w_dict.put(w_key, w_source.getitem(w_key))
        return
    w_iterator, index = w_source.iterate(), 0
    while (w_pair := w_iterator.next()) is not None:
        pair = w_pair.items if isinstance(w_pair, W_Tuple) else _element_items(w_pair, index)
        if len(pair) != 2:
            raise errors.value_error(
                f"dictionary update sequence element #{index} has length {len(pair)}; 2 is required"
            )
        w_dict.put(pair[0], pair[1])
        index += 1


def _put_zipped(w_dict: W_Dict, w_keys: W_Root, w_values: W_Root) -> None:
    while (w_key := inner_next(w_keys)) is not None:
        if (w_value := inner_next(w_values)) is None:
            break
        w_dict.put(w_key, w_value)


def _element_items(w_element: W_Root, index: int) -> Array[W_Root]:
    if not special.is_iterable(w_element):
        raise errors.type_error(
            f"cannot convert dictionary update sequence element #{index} to a sequence"
        )
    return lists.list_from(w_element).to_array()


@inline
def _fill(
    w_dict: W_Dict, name: str, args: Array[W_Root], first: int, keywords: Array[W_Str] | None
) -> None:
    """What `dict` and `update` do with their arguments, from `first` on."""
    count = promote(len(args)) - first - (0 if keywords is None else len(keywords))
    if count > 1:
        raise errors.type_error(f"{name} expected at most 1 argument, got {count}")
    if count == 1:
        update_from(w_dict, args[first])
    if keywords is not None:
        if is_constant(keywords):
            for index in range(len(keywords)):
                w_dict.setitem(keywords[index], args[first + count + index])
        else:
            _put_keywords(w_dict, args, keywords)


def _put_keywords(w_dict: W_Dict, args: Array[W_Root], keywords: Array[W_Str]) -> None:
    for index, name in enumerate(keywords):
        w_dict.put(name, args[len(args) - len(keywords) + index])


@inline
def _receiver(args: Array[W_Root]) -> W_Dict:
    w_dict = args[0].plain()
    assert isinstance(w_dict, W_Dict)
    return w_dict


@inline
def _empty_dict(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_Dict()


@constructor(DICT, empty=_empty_dict)
@inline
def new_dict(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_dict = W_Dict()
    _fill(w_dict, "dict", args, 0, keywords)
    return w_dict


@method(DICT, "__init__")
@inline
def initialize(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    _fill(_receiver(args), "dict", args, 1, keywords)


@method(DICT)
@inline
def update(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    _fill(_receiver(args), "update", args, 1, keywords)


@method(DICT, "__getitem__")
@inline
def get_or_missing(w_self: W_Root, w_key: W_Root, /) -> W_Root:
    w_dict = w_self.plain()
    assert isinstance(w_dict, W_Dict)
    w_value = w_dict.lookup(w_key)
    if w_value is not None:
        return w_value
    w_missing = special.find(w_self, names.MISSING)
    if w_missing is None:
        raise errors.key_error(w_key)
    return special.invoke1(w_missing, w_self, w_key)


@method(DICT)
@inline
def get(self: W_Dict, w_key: W_Root, w_default: W_Root = w_None, /) -> W_Root:
    w_value = self.lookup(w_key)
    return w_default if w_value is None else w_value


@method(DICT)
@inline
def setdefault(self: W_Dict, w_key: W_Root, w_default: W_Root = w_None, /) -> W_Root:
    remember(self, KEYS, w_key)
    remember(self, VALUES, w_default)
    if self.is_simple_for(w_key):
        if (entry := self.plain_entry_of(w_key)) >= 0:
            return self.value_in(entry, VALUES)
        if entry != UNSURE:
            self.append(w_key, w_default)
            return w_default
        rare()
    return recall(self, VALUES, _set_default(self, w_key, w_default))


def _set_default(w_dict: W_Dict, w_key: W_Root, w_default: W_Root) -> W_Root:
    hash_ = hash_of(w_key)
    entry = w_dict.find(w_key, hash_)
    if entry >= 0:
        return w_dict.value_at(entry)
    w_dict.add(w_key, hash_, w_default)
    return w_default


@method(DICT)
@inline
def pop(self: W_Dict, w_key: W_Root, w_default: W_Root | None = None, /) -> W_Root:
    # CPython does not hash the key for an empty dict.
    may_have = is_plain_key(w_key) or self.size != 0
    if may_have and (w_value := self.take_out(w_key)) is not None:
        return w_value
    if w_default is None:
        often_caught()
        raise errors.key_error(w_key)
    return w_default


@method(DICT)
@inline
def popitem(self: W_Dict, /) -> W_Root:
    if self.size == 0:
        raise errors.error(errors.KEY_ERROR, "popitem(): dictionary is empty")
    w_key = recall(self, KEYS, not_none(self.key_at(self.last_entry())))
    return new_pair(w_key, recall(self, VALUES, self.remove_last()))


@method(DICT)
def clear(self: W_Dict, /) -> None:
    self.clear()


@method(DICT)
@inline
def copy(self: W_Dict, /) -> W_Root:
    w_copy = fresh(_copy(self))
    _transfer_items(self, w_copy)
    return w_copy


def _copy(w_dict: W_Dict) -> W_Dict:
    w_copy = W_Dict()
    w_copy.put_all(w_dict)
    return w_copy


@method(DICT)
@inline
def keys(self: W_Dict, /) -> W_Root:
    return W_Keys(self)


@method(DICT)
@inline
def values(self: W_Dict, /) -> W_Root:
    return W_Values(self)


@method(DICT)
@inline
def items(self: W_Dict, /) -> W_Root:
    return W_Items(self)


@class_method(DICT)
@inline
def fromkeys(w_class: W_Type, w_keys: W_Root, w_value: W_Root = w_None, /) -> W_Root:
    w_dict = space.call0(w_class)
    remember_items(w_dict, KEYS, w_keys)
    remember(w_dict, VALUES, w_value)
    _set_each(w_dict, w_keys, w_value)
    return w_dict


def _set_each(w_dict: W_Root, w_keys: W_Root, w_value: W_Root) -> None:
    if isinstance(w_dict, W_Dict):
        # Their hashes are known.
        if isinstance(w_keys, W_Dict):
            entry = -1
            while (entry := w_keys.next_entry(entry + 1)) >= 0:
                w_dict.put_hashed(not_none(w_keys.key_at(entry)), w_keys.hashes[entry], w_value)
            return
        if isinstance(w_keys, W_AnySet):
            slot = -1
            while (slot := w_keys.next_slot(slot + 1)) >= 0:
                w_dict.put_hashed(w_keys.key_at(slot), w_keys.hashes[slot], w_value)
            return
    w_iterator = w_keys.iterate()
    while (w_key := w_iterator.next()) is not None:
        w_dict.setitem(w_key, w_value)
