"""`dict`: its protocols and iterators, and what inference needs to know about them."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, types
from interp.objects.base import OperationError, W_Root
from interp.objects.floats import W_Float, new_float
from interp.objects.ints import W_Int, hash_word, new_int
from interp.objects.iterators import EXHAUSTED, W_Iterator
from interp.objects.strings import W_Str
from interp.objects.table import REAL, UNSURE, WORD, W_Table, boxed
from interp.objects.tuple_keys import (
    hash_of_new_key,
    is_new_key,
    is_surely_key,
    plain_hash,
    seems_plain,
)
from interp.objects.tuples import new_pair
from interp.objects.typeobject import W_Type
from translator.restricted.hints import (
    PART,
    contained,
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
    recalls_only,
    remember,
    sketching,
)
from translator.restricted.host import float_from_bits, float_to_bits
from translator.restricted.words import WORD_MAX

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
        """Compiled code finds a plain key with calls that are known to run no other code."""
        if is_plain_key(w_key):
            entry = self.plain_entry_of(w_key)
            if entry != UNSURE:
                return entry
            rare()
        return self.locate(w_key)

    @inline
    def plain_entry_of(self, w_key: W_Root) -> int:
        """`entry_of`, or `UNSURE`."""
        if is_new_key(w_key) and (hash_ := hash_of_new_key(w_key)) != 0:
            entry = self.first_with(hash_)
            if entry < 0 or is_surely_key(self.pairs[2 * entry], w_key):
                return entry
        if isinstance(w_key, W_Str):
            return self.find_text(w_key)
        return self.find_word(w_key.value) if isinstance(w_key, W_Int) else self.find_tuple(w_key)

    @inline
    def is_simple_for(self, w_key: W_Root) -> bool:
        """Whether compiled code may change the entry for this key with no more ado."""
        if not is_plain_key(w_key):
            return False
        if self.watcher is not None:
            rare()
            return False
        return True

    @inline
    def key_in(self, entry: int) -> W_Root:
        if not sketching() and recalls_only(self, KEYS, W_Int):
            w_key = not_none(self.pairs[2 * entry])
            if w_key is WORD:
                return new_int(self.hashes[entry])
            if isinstance(recall(self, KEYS, w_key), W_Int):
                return w_key
        return recall(self, KEYS, not_none(self.key_at(entry)))

    @inline
    def value_in(self, entry: int, slot: str) -> W_Root:
        """`value_at`, as inference remembers it in that slot."""
        if not sketching() and self._holds_numbers():
            w_value, is_int = self.pairs[2 * entry + 1], recalls_only(self, VALUES, W_Int)
            if w_value is (WORD if is_int else REAL):
                bits = not_none(self.numbers)[entry]
                return new_int(bits) if is_int else new_float(float_from_bits(bits))
            w_boxed = recall(self, VALUES, not_none(w_value))
            if isinstance(w_boxed, W_Int) if is_int else isinstance(w_boxed, W_Float):
                return w_boxed
        return recall(self, slot, self.value_at(entry))

    @inline
    def _holds_numbers(self) -> bool:
        return recalls_only(self, VALUES, W_Int) or recalls_only(self, VALUES, W_Float)

    @inline
    def replace_value(self, entry: int, w_value: W_Root) -> None:
        is_number = self._holds_numbers() and is_single(w_value)
        if is_number and isinstance(w_value, W_Int):
            self.set_number(entry, WORD, w_value.value)
        elif is_number and isinstance(w_value, W_Float):
            self.set_number(entry, REAL, float_to_bits(w_value.value))
        else:
            self.pairs[2 * entry + 1] = w_value

    def increment(self, entry: int) -> bool:
        """Add 1 to a value, in place, if it is a word and can stay one."""
        w_value = self.pairs[2 * entry + 1]
        if w_value is WORD:
            count = not_none(self.numbers)[entry]
        else:
            count = w_value.value if isinstance(w_value, W_Int) else WORD_MAX
        if count == WORD_MAX or self.watcher is not None:
            return False
        self.set_number(entry, WORD, count + 1)
        return True

    @inline
    def append(self, w_key: W_Root, w_value: W_Root) -> None:
        """For a plain key that is absent."""
        if isinstance(w_key, W_Int):
            hash_, w_stored = w_key.to_hash(), _stored_key(w_key.value)
        else:
            hash_ = w_key.to_hash() if isinstance(w_key, W_Str) else plain_hash(w_key)
            w_stored = w_key
        is_number = self._holds_numbers() and is_single(w_value)
        if is_number and isinstance(w_value, W_Int):
            self._append_number(w_stored, hash_, WORD, w_value.value)
        elif is_number and isinstance(w_value, W_Float):
            self._append_number(w_stored, hash_, REAL, float_to_bits(w_value.value))
        else:
            self.add_unwatched(w_stored, hash_, w_value)

    @contained
    def _append_number(self, w_key: W_Root, hash_: int, w_marker: W_Root, bits: int) -> None:
        """A small table whose values have never changed is not worth another array."""
        if self.numbers is None and self.index is None:
            self.add_unwatched(w_key, hash_, boxed(w_marker, bits))
        else:
            self.add_unwatched(w_key, hash_, w_marker)
            self.set_number(self.used - 1, w_marker, bits)

    @inline
    def lookup(self, w_key: W_Root) -> W_Root | None:
        entry = self.entry_of(w_key)
        if entry < 0 or (sketching() and self.never_has(w_key)):
            return None
        return self.value_in(entry, values_under(w_key))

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
        return self.value_in(entry, values_under(w_key))

    @inline
    def setitem(self, w_key: W_Root, w_value: W_Root) -> None:
        remember(self, KEYS, w_key)
        remember(self, values_under(w_key), w_value)
        if not self.is_simple_for(w_key):
            self.put(w_key, w_value)
        elif (entry := self.plain_entry_of(w_key)) >= 0:
            self.replace_value(entry, w_value)
        elif entry != UNSURE:
            self.append(w_key, w_value)
        else:
            rare()
            self.put(w_key, w_value)

    @inline
    def delitem(self, w_key: W_Root) -> None:
        if self.take_out(w_key) is None:
            often_caught()
            raise errors.key_error(w_key)

    @inline
    def take_out(self, w_key: W_Root) -> W_Root | None:
        """`remove`."""
        if self.is_simple_for(w_key):
            if (entry := self.plain_entry_of(w_key)) >= 0:
                w_value = self.value_in(entry, VALUES)
                self.remove_unwatched(entry)
                return w_value
            if entry != UNSURE:
                return None
            rare()
        w_removed = self.remove(w_key)
        return None if w_removed is None else recall(self, VALUES, w_removed)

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


@inline
def is_plain_key(w_key: W_Root) -> bool:
    if sketching() or not is_single(w_key):
        return False
    return isinstance(w_key, W_Str) or isinstance(w_key, W_Int) or seems_plain(w_key)


@pure
def _stored_key(value: int) -> W_Root:
    return WORD if hash_word(value) == value else new_int(value)


class W_DictIterator(W_Iterator):
    w_dict: Final[W_Dict]
    size: Final[int]
    entry: int
    left: int

    @inline
    def __init__(self, w_dict: W_Dict) -> None:
        self.w_dict = w_dict
        self.size = self.left = w_dict.size
        self.entry = 0

    @inline
    def advance(self) -> int:
        """The next entry, or -1."""
        entry = _following(self.w_dict, self.entry, self.size, self.left)
        if entry < 0:
            self.entry = EXHAUSTED
            return -1
        self.entry = entry + 1
        self.left -= 1
        return entry

    @inline
    def key_at(self, entry: int) -> W_Root:
        return self.w_dict.key_in(entry)

    @inline
    def value_at(self, entry: int) -> W_Root:
        return self.w_dict.value_in(entry, VALUES)


@pure
def _following(w_dict: W_Dict, start: int, size: int, left: int) -> int:
    if w_dict.size != size and start != EXHAUSTED:
        raise changed_size()
    entry = w_dict.next_entry(start)
    if left == 0 and entry >= 0:
        raise errors.runtime_error("dictionary keys changed during iteration")
    return entry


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
