"""`dict`: its protocols and iterators, and what inference needs to know about them."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, types
from interp.objects.base import OperationError, W_Root
from interp.objects.ints import W_Int
from interp.objects.iterators import EXHAUSTED, W_Iterator
from interp.objects.strings import W_Str
from interp.objects.table import UNSURE, W_Table
from interp.objects.tuples import hash_of_new_key, is_new_key, is_surely_key, new_pair
from interp.objects.typeobject import W_Type
from translator.restricted.hints import (
    PART,
    foldable,
    inline,
    is_constant,
    is_single,
    not_none,
    often_caught,
    pure,
    rare,
    recall,
    recalls,
    remember,
    sketching,
)

# Where inference remembers what a dict holds.
KEYS, VALUES = "keys", "values"

KEY_ITERATOR = types.builtin_type("dict_keyiterator")
VALUE_ITERATOR = types.builtin_type("dict_valueiterator")
ITEM_ITERATOR = types.builtin_type("dict_itemiterator")


@inline
def values_under(w_key: W_Root) -> str:
    """A dict is often a record, so each literal key has a part of the slot to itself."""
    return _part_for(w_key) if is_constant(w_key) else VALUES


@foldable
def _part_for(w_key: W_Root) -> str:
    return VALUES + PART + w_key.text if isinstance(w_key, W_Str) else VALUES


class W_Dict(W_Table):
    @inline
    def type_of(self) -> W_Type:
        return types.DICT

    @inline
    def length(self) -> int:
        return self.size

    @inline
    def is_true(self) -> bool:
        return self.size != 0

    @inline
    def entry_of(self, w_key: W_Root) -> int:
        """Compiled code finds strings and ints with calls that are known to run no other code."""
        if is_single(w_key) and (isinstance(w_key, W_Str) or isinstance(w_key, W_Int)):
            entry = self._find_plainly(w_key)
            if entry != UNSURE:
                return entry
            rare()
        elif is_new_key(w_key) and (hash_ := hash_of_new_key(w_key)) != 0:
            entry = self.first_with(hash_)
            if entry < 0 or is_surely_key(self.key_at(entry), w_key):
                return entry
        return self.locate(w_key)

    @inline
    def _find_plainly(self, w_key: W_Root) -> int:
        if isinstance(w_key, W_Str):
            return self.find_text(w_key)
        assert isinstance(w_key, W_Int)
        return self.find_word(w_key.value)

    @inline
    def lookup(self, w_key: W_Root) -> W_Root | None:
        entry = self.entry_of(w_key)
        if entry < 0 or (sketching() and self.never_has(w_key)):
            return None
        return recall(self, values_under(w_key), self.value_at(entry))

    @inline
    def never_has(self, w_key: W_Root) -> bool:
        """For a sketch: whether nothing is known to be stored under this literal key."""
        return is_constant(w_key) and not recalls(self, values_under(w_key), W_Root)

    @inline
    def getitem(self, w_key: W_Root) -> W_Root:
        entry = self.entry_of(w_key)
        if entry < 0:
            often_caught()
            raise errors.key_error(w_key)
        return recall(self, values_under(w_key), self.value_at(entry))

    @inline
    def setitem(self, w_key: W_Root, w_value: W_Root) -> None:
        remember(self, KEYS, w_key)
        remember(self, values_under(w_key), w_value)
        if is_single(w_key) and (isinstance(w_key, W_Str) or isinstance(w_key, W_Int)):
            if self.watcher is None:
                if (entry := self.entry_of(w_key)) >= 0:
                    self.pairs[2 * entry + 1] = w_value
                else:
                    self.add_unwatched(w_key, w_key.to_hash(), w_value)
                return
            rare()
        self.put(w_key, w_value)

    def delitem(self, w_key: W_Root) -> None:
        if self.remove(w_key) is None:
            raise errors.key_error(w_key)

    @inline
    def contains(self, w_item: W_Root) -> bool:
        return self.entry_of(w_item) >= 0

    @inline
    def iterate(self) -> W_Root:
        return W_KeyIterator(self)

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects import dict_methods

        return dict_methods.compare(op, self, w_other)

    def binary(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects import dict_methods

        return dict_methods.union(op, self, w_other)

    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects import dict_methods

        return dict_methods.union_in_place(op, self, w_other)

    def to_repr(self) -> str:
        from interp.objects import dict_methods

        return dict_methods.dict_repr(self)


class W_DictIterator(W_Iterator):
    w_dict: Final[W_Dict]
    size: Final[int]
    entry: int

    @inline
    def __init__(self, w_dict: W_Dict) -> None:
        self.w_dict = w_dict
        self.size = w_dict.size
        self.entry = 0

    @inline
    def advance(self) -> int:
        """The next entry, or -1."""
        entry = _following(self.w_dict, self.entry, self.size)
        if entry < 0:
            self.entry = EXHAUSTED
            return -1
        self.entry = entry + 1
        return entry

    @inline
    def key_at(self, entry: int) -> W_Root:
        return recall(self.w_dict, KEYS, not_none(self.w_dict.key_at(entry)))

    @inline
    def value_at(self, entry: int) -> W_Root:
        return recall(self.w_dict, VALUES, self.w_dict.value_at(entry))


@pure
def _following(w_dict: W_Dict, start: int, size: int) -> int:
    if w_dict.size != size and start != EXHAUSTED:
        raise changed_size()
    return w_dict.next_entry(start)


def changed_size() -> OperationError:
    return errors.runtime_error("dictionary changed size during iteration")


class W_KeyIterator(W_DictIterator):
    @inline
    def type_of(self) -> W_Type:
        return KEY_ITERATOR

    @inline
    def next(self) -> W_Root | None:
        entry = self.advance()
        return None if entry < 0 else self.key_at(entry)


class W_ValueIterator(W_DictIterator):
    @inline
    def type_of(self) -> W_Type:
        return VALUE_ITERATOR

    @inline
    def next(self) -> W_Root | None:
        entry = self.advance()
        return None if entry < 0 else self.value_at(entry)


class W_ItemIterator(W_DictIterator):
    @inline
    def type_of(self) -> W_Type:
        return ITEM_ITERATOR

    @inline
    def next(self) -> W_Root | None:
        entry = self.advance()
        return None if entry < 0 else new_pair(self.key_at(entry), self.value_at(entry))
