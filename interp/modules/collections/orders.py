"""The order of an `OrderedDict`, and the views and the iterator that follow it.

The instance holds a plain dict, as any of a subclass does. Its order is a ring of links, with a
table of its own to find them. A subclass keeps it in a hidden slot.
"""

from __future__ import annotations

from typing import Final

from interp.modules.collections.deques import MODULE
from interp.objects import dict_views, errors, sets, space, types
from interp.objects.base import W_Root
from interp.objects.dict_views import W_DictView, W_SetLikeView
from interp.objects.dicts import KEYS, VALUES, W_Dict
from interp.objects.gateway import method
from interp.objects.instance import SLOT_MARK, W_Derived
from interp.objects.iterator_states import recipe_for_iter
from interp.objects.iterators import W_Iterator
from interp.objects.lists import list_from
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import intern
from interp.objects.table import W_Table
from interp.objects.tuples import new_pair
from interp.objects.typeobject import W_Type
from interp.objects.types import builtin_type
from translator.restricted.hints import inline, on_demand, pure, recall

ORDERED_DICT = MODULE.new_type("collections.OrderedDict", types.DICT, can_subclass=True)

_ORDER = intern(SLOT_MARK + "order")


class W_Link(W_Root):
    w_key: Final[W_Root]
    hash_: Final[int]
    before: W_Link
    after: W_Link

    def __init__(self, w_key: W_Root, hash_: int) -> None:
        self.w_key = w_key
        self.hash_ = hash_
        self.before = self.after = self


class W_Order(W_Table):
    """Maps each key to its link."""

    w_dict: Final[W_Dict]
    ends: Final[W_Link]  # after the last link, and before the first
    changes: int

    def __init__(self, w_dict: W_Dict) -> None:
        super().__init__()
        self.w_dict = w_dict
        self.ends = W_Link(w_None, 0)
        self.changes = 0

    def link_at(self, entry: int) -> W_Link:
        w_link = self.value_at(entry)
        assert isinstance(w_link, W_Link)
        return w_link

    def end(self, last: bool) -> W_Link:
        return self.ends.before if last else self.ends.after

    def make_room(self, count: int) -> None:
        self.reserve(count)
        self.w_dict.reserve(count)

    def store(self, w_key: W_Root, hash_: int, w_value: W_Root) -> None:
        entry = self.w_dict.find(w_key, hash_)
        self.w_dict.put_at(entry, w_key, hash_, w_value)
        # The two agree, unless a method of `dict` has been called on the instance.
        if (entry < 0 or self.size != self.w_dict.size) and self.find(w_key, hash_) < 0:
            w_link = W_Link(w_key, hash_)
            self.add(w_key, hash_, w_link)
            self._attach(w_link, True)

    def take_out(self, w_key: W_Root, hash_: int) -> W_Root | None:
        """Delete the key and give its value, or None if it is absent."""
        entry = self.find(w_key, hash_)
        if entry >= 0:
            self._detach(self.link_at(entry))
            self.remove_at(entry)
        entry = self.w_dict.find(w_key, hash_)
        return None if entry < 0 else self.w_dict.remove_at(entry)

    def move(self, w_link: W_Link, last: bool) -> None:
        if w_link is not self.end(last):
            self._detach(w_link)
            self._attach(w_link, last)

    def empty(self) -> None:
        self.w_dict.clear()
        self.clear()
        self.ends.before = self.ends.after = self.ends
        self.changes += 1

    def value_of(self, w_link: W_Link) -> W_Root:
        entry = self.w_dict.find(w_link.w_key, w_link.hash_)
        if entry < 0:
            raise errors.key_error(w_link.w_key)
        return self.w_dict.value_at(entry)

    def has_same_keys(self, w_other: W_Order) -> bool:
        w_ours, w_theirs = self.end(False), w_other.end(False)
        while w_ours is not self.ends and w_theirs is not w_other.ends:
            if not space.same_or_equal(w_ours.w_key, w_theirs.w_key):
                return False
            w_ours, w_theirs = w_ours.after, w_theirs.after
        return w_ours is self.ends and w_theirs is w_other.ends

    def _attach(self, w_link: W_Link, last: bool) -> None:
        w_link.before = self.ends.before if last else self.ends
        w_link.after = w_link.before.after
        w_link.before.after = w_link.after.before = w_link
        self.changes += 1

    def _detach(self, w_link: W_Link) -> None:
        w_link.before.after = w_link.after
        w_link.after.before = w_link.before
        self.changes += 1


@inline
def dict_of(w_self: W_Root) -> W_Dict:
    w_dict = w_self.plain()
    assert isinstance(w_dict, W_Dict)
    return w_dict


class W_OrderedDict(W_Derived):
    """An instance of the class itself, whose methods compiled code then knows."""

    order: W_Order | None = None

    @inline
    def type_of(self) -> W_Type:
        return ORDERED_DICT


@pure
def order_of(w_self: W_Root) -> W_Order:
    if isinstance(w_self, W_OrderedDict):
        if w_self.order is None:
            w_self.order = W_Order(dict_of(w_self))
        return w_self.order
    w_order = w_self.get_own(_ORDER)
    if w_order is None:
        w_order = W_Order(dict_of(w_self))
        w_self.set_own(_ORDER, w_order)
    assert isinstance(w_order, W_Order)
    return w_order


def _new_type(name: str, *bases: W_Type) -> W_Type:
    return on_demand(builtin_type(name, *bases), MODULE.home)


ITERATOR = _new_type("odict_iterator")
KEYS_VIEW = _new_type("odict_keys", dict_views.KEYS_VIEW)
VALUES_VIEW = _new_type("odict_values", dict_views.VALUES_VIEW)
ITEMS_VIEW = _new_type("odict_items", dict_views.ITEMS_VIEW)


class W_OrderIterator(W_Iterator):
    w_dict: Final[W_Dict]
    w_order: Final[W_Order]
    is_reversed: Final[bool]
    changes: Final[int]
    size: Final[int]
    w_next: W_Link

    @inline
    def __init__(self, w_self: W_Root, is_reversed: bool) -> None:
        self.w_dict = dict_of(w_self)
        self.w_order = order_of(w_self)
        self.is_reversed = is_reversed
        self.changes = self.w_order.changes
        self.size = self.w_dict.size
        self.w_next = self.w_order.ends.before if is_reversed else self.w_order.ends.after

    @inline
    def type_of(self) -> W_Type:
        return ITERATOR

    def next(self) -> W_Root | None:
        raise AssertionError

    @inline
    def advance(self) -> W_Link | None:
        w_link = self.w_next
        if w_link is self.w_order.ends:
            return None
        if self.w_order.changes != self.changes:
            self.w_next = self.w_order.ends
            raise errors.runtime_error("OrderedDict mutated during iteration")
        if self.w_dict.size != self.size:
            raise errors.runtime_error("OrderedDict changed size during iteration")
        self.w_next = w_link.before if self.is_reversed else w_link.after
        return w_link

    @inline
    def key_of(self, w_link: W_Link) -> W_Root:
        return recall(self.w_dict, KEYS, w_link.w_key)

    @inline
    def value_of(self, w_link: W_Link) -> W_Root:
        return recall(self.w_dict, VALUES, self.w_order.value_of(w_link))


class W_OrderedKeyIterator(W_OrderIterator):
    @inline
    def next(self) -> W_Root | None:
        w_link = self.advance()
        return None if w_link is None else self.key_of(w_link)


class W_OrderedValueIterator(W_OrderIterator):
    @inline
    def next(self) -> W_Root | None:
        w_link = self.advance()
        return None if w_link is None else self.value_of(w_link)


class W_OrderedItemIterator(W_OrderIterator):
    @inline
    def next(self) -> W_Root | None:
        w_link = self.advance()
        return None if w_link is None else new_pair(self.key_of(w_link), self.value_of(w_link))


class W_OrderedSetView(W_SetLikeView):
    w_owner: Final[W_Root]

    @inline
    def __init__(self, w_owner: W_Root) -> None:
        super().__init__(dict_of(w_owner))
        self.w_owner = w_owner


class W_OrderedKeys(W_OrderedSetView):
    @inline
    def type_of(self) -> W_Type:
        return KEYS_VIEW

    @inline
    def iterate(self) -> W_Root:
        return W_OrderedKeyIterator(self.w_owner, False)

    @inline
    def contains(self, w_item: W_Root) -> bool:
        return self.w_dict.contains(w_item)


class W_OrderedItems(W_OrderedSetView):
    @inline
    def type_of(self) -> W_Type:
        return ITEMS_VIEW

    @inline
    def iterate(self) -> W_Root:
        return W_OrderedItemIterator(self.w_owner, False)

    def contains(self, w_item: W_Root) -> bool:
        return dict_views.W_Items(self.w_dict).contains(w_item)


class W_OrderedValues(W_DictView):
    w_owner: Final[W_Root]

    @inline
    def __init__(self, w_owner: W_Root) -> None:
        super().__init__(dict_of(w_owner))
        self.w_owner = w_owner

    @inline
    def type_of(self) -> W_Type:
        return VALUES_VIEW

    @inline
    def iterate(self) -> W_Root:
        return W_OrderedValueIterator(self.w_owner, False)


expose(W_OrderedKeys, KEYS_VIEW, binary=sets.OPERATORS, hashable=False)
expose(W_OrderedItems, ITEMS_VIEW, binary=sets.OPERATORS, hashable=False)
expose(W_OrderedValues, VALUES_VIEW)
expose(W_OrderIterator, ITERATOR)


@method(KEYS_VIEW, "__reversed__")
@inline
def reversed_keys(self: W_OrderedKeys, /) -> W_Root:
    return W_OrderedKeyIterator(self.w_owner, True)


@method(VALUES_VIEW, "__reversed__")
@inline
def reversed_values(self: W_OrderedValues, /) -> W_Root:
    return W_OrderedValueIterator(self.w_owner, True)


@method(ITEMS_VIEW, "__reversed__")
@inline
def reversed_items(self: W_OrderedItems, /) -> W_Root:
    return W_OrderedItemIterator(self.w_owner, True)


@method(ITERATOR)
def __reduce__(self: W_OrderIterator, /) -> W_Root:
    w_next, w_rest = self.w_next, list_from(self)
    self.w_next = w_next
    return recipe_for_iter(w_rest)
