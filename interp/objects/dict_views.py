"""The views of a dict, and the iterators that go backwards over one."""

from __future__ import annotations

from typing import Final

from interp.objects import dicts, errors, sequences, sets, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict, W_DictIterator
from interp.objects.gateway import getter, method
from interp.objects.ints import compare_words, new_bool
from interp.objects.iterators import W_Iterator
from interp.objects.mapping_proxies import W_MappingProxy
from interp.objects.sets import W_AnySet, W_Set
from interp.objects.singletons import w_NotImplemented
from interp.objects.slots import expose
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline, not_none

KEYS_VIEW = types.builtin_type("dict_keys")
VALUES_VIEW = types.builtin_type("dict_values")
ITEMS_VIEW = types.builtin_type("dict_items")
REVERSED_KEYS = types.builtin_type("dict_reversekeyiterator")
REVERSED_VALUES = types.builtin_type("dict_reversevalueiterator")
REVERSED_ITEMS = types.builtin_type("dict_reverseitemiterator")


class W_DictView(W_Root):
    w_dict: Final[W_Dict]

    @inline
    def __init__(self, w_dict: W_Dict) -> None:
        self.w_dict = w_dict

    @inline
    def length(self) -> int:
        return self.w_dict.size

    @inline
    def is_true(self) -> bool:
        return self.w_dict.size != 0

    def to_repr(self) -> str:
        return sequences.items_repr(self, errors.type_name(self) + "([", "])", "...")


class W_SetLikeView(W_DictView):
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        return _combine(op, self, w_other)

    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        return _combine(op, self, w_other) if op == ops.AND else _combine(op, w_other, self)

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_SetLikeView) and not isinstance(w_other, W_AnySet):
            return w_NotImplemented
        related = compare_words(ops.EQ if op == ops.NE else op, self.length(), w_other.length())
        if related and op in (ops.GT, ops.GE):
            related = _is_within(w_other, self)
        elif related:
            related = _is_within(self, w_other)
        return new_bool(related != (op == ops.NE))


def _is_within(w_part: W_Root, w_whole: W_Root) -> bool:
    if isinstance(w_part, W_Keys) and isinstance(w_whole, W_Keys):
        return _has_entries(w_whole.w_dict, w_part.w_dict, False)
    if isinstance(w_part, W_Items) and isinstance(w_whole, W_Items):
        return _has_entries(w_whole.w_dict, w_part.w_dict, True)
    return not sets.has_any(w_whole, w_part, False)


def _has_entries(w_whole: W_Dict, w_part: W_Dict, with_values: bool) -> bool:
    w_entries = dicts.W_KeyIterator(w_part)
    while (entry := w_entries.advance()) >= 0:
        w_value = w_part.value_at(entry) if with_values else None
        found = w_whole.find_from(w_part, entry)
        if found < 0:
            return False
        if w_value is not None and not space.same_or_equal(w_whole.value_at(found), w_value):
            return False
    return True


def _combine(op: int, w_left: W_Root, w_right: W_Root) -> W_Root:
    if not sets.is_set_operator(op):
        return w_NotImplemented
    if op == ops.AND:
        return _intersect(w_left, w_right)
    if op == ops.XOR and isinstance(w_left, W_Items) and isinstance(w_right, W_Items):
        return _differing_items(w_left.w_dict, w_right.w_dict)
    w_result = sets.set_from(w_left.w_dict if isinstance(w_left, W_Keys) else w_left)
    w_result.change(op, w_right)
    return w_result


def _differing_items(w_left: W_Dict, w_right: W_Dict) -> W_Set:
    """Only these are hashed, so the values that both have need not be hashable."""
    w_rest, w_result = W_Dict(), W_Set()
    w_rest.put_all(w_left)
    entry = -1
    while (entry := w_right.next_entry(entry + 1)) >= 0:
        w_key, w_value = not_none(w_right.key_at(entry)), w_right.value_at(entry)
        found = w_rest.find_from(w_right, entry)
        if found >= 0 and space.same_or_equal(w_rest.value_at(found), w_value):
            w_rest.remove_at(found)
        else:
            w_result.add(new_pair(w_key, w_value))
    w_result.add_all(W_Items(w_rest))
    return w_result


def _intersect(w_view: W_Root, w_other: W_Root) -> W_Root:
    if isinstance(w_other, W_Set) and w_view.length() <= w_other.size:
        return w_other.combine(ops.AND, w_view)
    if isinstance(w_other, W_SetLikeView) and w_other.length() > w_view.length():
        return _intersect(w_other, w_view)
    if isinstance(w_view, W_Keys) and isinstance(w_other, W_Keys):
        return _shared_keys(w_view.w_dict, w_other.w_dict)
    w_result, w_iterator = W_Set(), w_other.iterate()
    while (w_item := w_iterator.next()) is not None:
        if w_view.contains(w_item):
            w_result.add(w_item)
    return w_result


def _shared_keys(w_larger: W_Dict, w_smaller: W_Dict) -> W_Set:
    w_result, w_entries = W_Set(), dicts.W_KeyIterator(w_smaller)
    while (entry := w_entries.advance()) >= 0:
        w_key, hash_ = not_none(w_smaller.key_at(entry)), w_smaller.hashes[entry]
        if w_larger.find_from(w_smaller, entry) >= 0:
            w_result.insert(w_key, hash_)
    return w_result


class W_Keys(W_SetLikeView):
    @inline
    def type_of(self) -> W_Type:
        return KEYS_VIEW

    @inline
    def iterate(self) -> W_Root:
        return dicts.W_KeyIterator(self.w_dict)

    @inline
    def contains(self, w_item: W_Root) -> bool:
        return self.w_dict.contains(w_item)


class W_Items(W_SetLikeView):
    @inline
    def type_of(self) -> W_Type:
        return ITEMS_VIEW

    @inline
    def iterate(self) -> W_Root:
        return dicts.W_ItemIterator(self.w_dict)

    def contains(self, w_item: W_Root) -> bool:
        w_pair = w_item.plain()
        if not isinstance(w_pair, W_Tuple) or len(w_pair.items) != 2:
            return False
        w_value = self.w_dict.get(w_pair.items[0])
        return w_value is not None and space.same_or_equal(w_value, w_pair.items[1])


class W_Values(W_DictView):
    @inline
    def type_of(self) -> W_Type:
        return VALUES_VIEW

    @inline
    def iterate(self) -> W_Root:
        return dicts.W_ValueIterator(self.w_dict)


class W_ReversedDict(W_Iterator):
    """Points a forward iterator at each entry in turn."""

    w_type: Final[W_Type]
    w_forward: Final[W_DictIterator]
    remaining: int

    @inline
    def __init__(self, w_type: W_Type, w_forward: W_DictIterator) -> None:
        self.w_type = w_type
        self.w_forward = w_forward
        self.remaining = w_forward.w_dict.used

    @inline
    def type_of(self) -> W_Type:
        return self.w_type

    @inline
    def next(self) -> W_Root | None:
        return self.w_forward.next() if self._step_back() else None

    def _step_back(self) -> bool:
        w_dict = self.w_forward.w_dict
        if self.remaining < 0:
            return False
        if w_dict.size != self.w_forward.size:
            raise dicts.changed_size()
        entry = min(self.remaining, w_dict.used) - 1
        while entry >= 0 and w_dict.key_at(entry) is None:
            entry -= 1
        self.remaining = self.w_forward.entry = entry
        return entry >= 0


expose(W_Keys, KEYS_VIEW, binary=sets.OPERATORS, hashable=False)
expose(W_Items, ITEMS_VIEW, binary=sets.OPERATORS, hashable=False)
expose(W_Values, VALUES_VIEW)
expose(dicts.W_KeyIterator, dicts.KEY_ITERATOR)
expose(dicts.W_ValueIterator, dicts.VALUE_ITERATOR)
expose(dicts.W_ItemIterator, dicts.ITEM_ITERATOR)
for _w_type in (REVERSED_KEYS, REVERSED_VALUES, REVERSED_ITEMS):
    expose(W_ReversedDict, _w_type)


@method(types.DICT, "__reversed__")
@inline
def reversed_dict(self: W_Dict, /) -> W_Root:
    return W_ReversedDict(REVERSED_KEYS, dicts.W_KeyIterator(self))


@method(KEYS_VIEW, "__reversed__")
@inline
def reversed_keys(self: W_Keys, /) -> W_Root:
    return reversed_dict(self.w_dict)


@method(VALUES_VIEW, "__reversed__")
@inline
def reversed_values(self: W_Values, /) -> W_Root:
    return W_ReversedDict(REVERSED_VALUES, dicts.W_ValueIterator(self.w_dict))


@method(ITEMS_VIEW, "__reversed__")
@inline
def reversed_items(self: W_Items, /) -> W_Root:
    return W_ReversedDict(REVERSED_ITEMS, dicts.W_ItemIterator(self.w_dict))


@getter(KEYS_VIEW)
@getter(VALUES_VIEW)
@getter(ITEMS_VIEW)
def mapping(self: W_DictView) -> W_Root:
    return W_MappingProxy(self.w_dict)


@method(KEYS_VIEW)
@method(ITEMS_VIEW)
def isdisjoint(self: W_SetLikeView, w_other: W_Root, /) -> bool:
    return not sets.has_any(self, w_other, True)
