"""The insertion-ordered hash table behind dicts, and the attributes of classes and instances.

Entries are appended to `pairs` and `hashes`; a deleted one leaves a null key. A small table is
searched from its start, and a larger one through `index`, by linear probing.

Compiled code may leave a number unboxed, with a marker in its place in `pairs`. Such a key is its
own hash, and the bits of such a value are in `numbers`.
"""

from __future__ import annotations

from interp import memory
from interp.objects.base import W_Root
from interp.objects.strings import W_Str
from translator.restricted.arrays import (
    Array,
    Int32s,
    as_nullable,
    copy_items,
    new_array,
    new_int32s,
    nullable_array,
)
from translator.restricted.hints import (
    contained,
    foldable,
    inline,
    not_none,
    out_of_line,
    pure,
    search,
)
from translator.restricted.host import float_from_bits, leading_zeros
from translator.restricted.words import unsigned_shr, wrap_mul, wrap_shl

SMALL = 8
_GOLDEN_RATIO = -7046029254386353131
_NO_PAIRS = nullable_array(W_Root, 0)
NO_HASHES = new_array(int, 0)
UNSURE = -2


class _Marker(W_Root):
    pass


WORD, REAL = _Marker(), _Marker()


class Watcher:
    """Mirrors a table somewhere else."""

    def changed(self, w_key: W_Root, w_value: W_Root | None) -> None:
        raise AssertionError


class W_Table(W_Root):
    pairs: Array[W_Root | None]  # key, value, key, value...
    hashes: Array[int]  # shared with other tables only while it is full
    numbers: Array[int] | None
    index: Int32s | None  # entry numbers plus one
    used: int  # entries, deleted ones too
    size: int
    watcher: Watcher | None

    @inline
    def __init__(self) -> None:
        self.pairs = _NO_PAIRS
        self.hashes = NO_HASHES
        self.numbers = None
        self.index = None
        self.used = 0
        self.size = 0
        self.watcher = None

    @pure
    def key_at(self, entry: int) -> W_Root | None:
        """The key of an entry below `used`, or None if it was deleted."""
        from interp.objects.ints import new_int

        w_key = self.pairs[2 * entry]
        return new_int(self.hashes[entry]) if w_key is WORD else w_key

    @pure
    def value_at(self, entry: int) -> W_Root:
        w_value = not_none(self.pairs[2 * entry + 1])
        numbers = self.numbers
        return w_value if numbers is None else boxed(w_value, numbers[entry])

    @contained
    def set_number(self, entry: int, w_marker: W_Root, bits: int) -> None:
        numbers = self.numbers
        if numbers is None:
            numbers = self.numbers = new_array(int, len(self.hashes))
        numbers[entry] = bits
        # Storing a reference costs the collector's barrier.
        if self.pairs[2 * entry + 1] is not w_marker:
            self.pairs[2 * entry + 1] = w_marker

    @out_of_line
    def find(self, w_key: W_Root, hash_: int) -> int:
        """The key's entry, or -1."""
        from interp.objects.ints import W_Int

        entry = -1
        while (entry := self._next_with(hash_, entry)) >= 0:
            pairs = self.pairs
            w_stored = not_none(pairs[2 * entry])
            if w_stored is w_key:
                break
            if isinstance(w_key, W_Int):
                if w_stored is WORD and w_key.value == hash_:
                    break
                if isinstance(w_stored, W_Int) and w_stored.value == w_key.value:
                    break
            w_own = not_none(self.key_at(entry))
            equal = w_own.equals(w_key) or _is_same_nan(w_own, w_key)
            if self.pairs is not pairs or pairs[2 * entry] is not w_stored:
                entry = -1  # `__eq__` has changed the table
            elif equal:
                break
        return entry

    def find_from(self, source: W_Table, entry: int) -> int:
        """`find`, for the key of another table's entry. Tables that are compared or merged often
        have their keys in the same order, and then neither index need be read."""
        from interp.objects.ints import W_Int

        hash_ = source.hashes[entry]
        if entry < self.used and self.hashes[entry] == hash_:
            w_own, w_other = self.pairs[2 * entry], source.pairs[2 * entry]
            if w_own is w_other:
                return entry
            if isinstance(w_own, W_Int) and isinstance(w_other, W_Int):
                if w_own.value == w_other.value:
                    return entry
        return self.find(not_none(source.key_at(entry)), hash_)

    @search
    def find_text(self, w_key: W_Str) -> int:
        """`find`, or `UNSURE` where it takes a comparison with a key of another class."""
        hash_, entry = w_key.to_hash(), -1
        while (entry := self._next_with(hash_, entry)) >= 0:
            w_stored = self.pairs[2 * entry]
            if w_stored is w_key:
                break
            if not isinstance(w_stored, W_Str):
                return UNSURE
            if w_stored.text == w_key.text:
                break
        return entry

    @search
    def find_word(self, value: int) -> int:
        """`find_text` for ints."""
        from interp.objects.ints import W_Int, hash_word

        hash_, entry = hash_word(value), -1
        while (entry := self._next_with(hash_, entry)) >= 0:
            w_stored = self.pairs[2 * entry]
            if w_stored is WORD:
                if hash_ == value:
                    break
            elif not isinstance(w_stored, W_Int):
                return UNSURE
            elif w_stored.value == value:
                break
        return entry

    @search
    def find_tuple(self, w_key: W_Root) -> int:
        """`find_text` for tuples of ints, strings and such tuples."""
        from interp.objects import tuple_keys

        hash_, entry = tuple_keys.plain_hash(w_key), -1
        if hash_ == 0:
            return UNSURE
        while (entry := self._next_with(hash_, entry)) >= 0:
            w_stored = not_none(self.pairs[2 * entry])
            if w_stored is w_key or tuple_keys.are_equal(w_stored, w_key):
                break
            if tuple_keys.plain_hash(w_stored) == 0:
                return UNSURE
        return entry

    @search
    def first_with(self, hash_: int) -> int:
        return self._next_with(hash_, -1)

    def _next_with(self, hash_: int, after: int) -> int:
        """The next live entry that has this hash, or -1. Probing meets them in order."""
        hashes, index = self.hashes, self.index
        if index is None:
            for entry in range(after + 1, self.used):
                if hashes[entry] == hash_ and self.pairs[2 * entry] is not None:
                    return entry
            return -1
        mask = len(index) - 1
        slot = _first_slot(hash_, mask)
        while (entry := index[slot] - 1) >= 0:
            if hashes[entry] == hash_ and entry > after:
                break
            slot = (slot + 1) & mask
        return entry

    def get(self, w_key: W_Root) -> W_Root | None:
        entry = self.locate(w_key)
        return None if entry < 0 else self.value_at(entry)

    def locate(self, w_key: W_Root) -> int:
        from interp.objects.ints import W_Int

        if isinstance(w_key, W_Str) and (entry := self.find_text(w_key)) != UNSURE:
            return entry
        if isinstance(w_key, W_Int) and (entry := self.find_word(w_key.value)) != UNSURE:
            return entry
        return self.find(w_key, hash_of(w_key))

    def put(self, w_key: W_Root, w_value: W_Root) -> None:
        self.put_hashed(w_key, hash_of(w_key), w_value)

    def put_hashed(self, w_key: W_Root, hash_: int, w_value: W_Root) -> None:
        self.put_at(self.find(w_key, hash_), w_key, hash_, w_value)

    def put_at(self, entry: int, w_key: W_Root, hash_: int, w_value: W_Root) -> None:
        """`entry` is what `find` gave."""
        if entry < 0:
            self.add(w_key, hash_, w_value)
        else:
            self.pairs[2 * entry + 1] = w_value
            self._tell(w_key, w_value)

    def add(self, w_key: W_Root, hash_: int, w_value: W_Root) -> None:
        """Append a key that is known to be absent."""
        self.add_unwatched(w_key, hash_, w_value)
        self._tell(w_key, w_value)

    @contained
    def add_unwatched(self, w_key: W_Root, hash_: int, w_value: W_Root) -> None:
        if self.used == len(self.hashes):
            self.reserve(4 if self.size < 2 else max(SMALL, 2 * self.size))
        entry = self.used
        self.used = entry + 1
        self.size += 1
        self.hashes[entry] = hash_
        self.pairs[2 * entry] = w_key
        self.pairs[2 * entry + 1] = w_value
        index = self.index
        if index is not None:
            _link(index, hash_, entry)

    def remove(self, w_key: W_Root) -> W_Root | None:
        """Delete the key and give its value, or None if it is absent."""
        entry = self.find(w_key, hash_of(w_key))
        return None if entry < 0 else self.remove_at(entry)

    def remove_at(self, entry: int) -> W_Root:
        w_key = not_none(self.key_at(entry))
        w_value = self.value_at(entry)
        self.remove_unwatched(entry)
        self._tell(w_key, None)
        return w_value

    @contained
    def remove_unwatched(self, entry: int) -> None:
        if self.index is not None:
            _unlink(self.index, self.hashes, entry)
        self.pairs[2 * entry] = None
        self.pairs[2 * entry + 1] = None
        self.size -= 1

    def remove_last(self) -> W_Root:
        """Delete the newest entry of a table that has one, which `last_entry` gives."""
        entry = self.last_entry()
        if self.index is not None:
            self.used = entry
        return self.remove_at(entry)

    def last_entry(self) -> int:
        entry = self.used - 1
        while entry >= 0 and self.pairs[2 * entry] is None:
            entry -= 1
        return entry

    def next_entry(self, start: int) -> int:
        """The first live entry from `start` on, or -1."""
        for entry in range(start, self.used):
            if self.pairs[2 * entry] is not None:
                return entry
        return -1

    def clear(self) -> None:
        pairs, used = self.pairs, self.used
        self.pairs = _NO_PAIRS
        self.hashes = NO_HASHES
        self.numbers = None
        self.index = None
        self.used = self.size = 0
        if self.watcher is not None:
            for entry in range(used):
                w_key = pairs[2 * entry]
                if w_key is not None and w_key is not WORD:
                    self._tell(w_key, None)

    @contained
    def take_pairs(self, pairs: Array[W_Root]) -> bool:
        """Let a new table keep this array of keys and values, if the keys are a few strings that
        are known to differ."""
        count = len(pairs) >> 1
        if count > SMALL:
            return False
        hashes, seen = new_array(int, count), 0
        for entry in range(count):
            w_key = pairs[2 * entry]
            if not isinstance(w_key, W_Str):
                return False
            hash_ = hashes[entry] = w_key.to_hash()
            bit = wrap_shl(1, hash_ & 63)
            if seen & bit != 0:
                for earlier in range(entry):
                    if hashes[earlier] == hash_:
                        return False
            seen |= bit
        self.keep(pairs, hashes)
        return True

    @inline
    def keep(self, pairs: Array[W_Root], hashes: Array[int]) -> None:
        self.pairs, self.hashes = as_nullable(pairs), hashes
        self.used = self.size = len(hashes)

    @out_of_line
    def put_all(self, source: W_Table) -> None:
        if self.used == 0 and source.size > 0 and self.watcher is None:
            self._copy(source)
            return
        entry = source.next_entry(0)
        while entry >= 0:
            w_key, w_value = not_none(source.key_at(entry)), source.value_at(entry)
            hash_ = source.hashes[entry]  # comparing keys may change the source
            self.put_at(self.find_from(source, entry), w_key, hash_, w_value)
            entry = source.next_entry(entry + 1)

    def _copy(self, source: W_Table) -> None:
        """The keys are known to differ, so the entries are borrowed and then moved."""
        self.pairs, self.hashes, self.numbers = source.pairs, source.hashes, source.numbers
        self.used, self.size = source.used, source.size
        index = source.index
        if index is None or source.used > 2 * source.size:
            self.reserve(source.size + int(source.size != SMALL))
        else:
            # Keeping a few gaps costs less than making the index again.
            self._move_entries(min(source.used + 1, len(source.hashes)), True)
            self.index = new_int32s(len(index))
            copy_items(index, 0, self.index, 0, len(index))

    @out_of_line
    def reserve(self, capacity: int) -> None:
        """Drop the deleted entries and make room for `capacity`, which is at least `size`."""
        self._move_entries(capacity, False)
        self.index = None
        if capacity > SMALL:
            index = self.index = new_int32s(1 << (64 - leading_zeros(2 * capacity - 1)))
            hashes = self.hashes
            for entry in range(self.used):
                _link(index, hashes[entry], entry)

    def _move_entries(self, capacity: int, keeps_gaps: bool) -> None:
        memory.require(2 * capacity, 16)
        pairs = nullable_array(W_Root, 2 * capacity)
        hashes = new_array(int, capacity)
        old_numbers = self.numbers
        numbers = None if old_numbers is None else new_array(int, capacity)
        if keeps_gaps or (self.used == self.size and self.used > 2):
            copy_items(self.pairs, 0, pairs, 0, 2 * self.used)
            copy_items(self.hashes, 0, hashes, 0, self.used)
            if numbers is not None:
                copy_items(not_none(old_numbers), 0, numbers, 0, self.used)
        else:
            kept = 0
            for entry in range(self.used):
                if self.pairs[2 * entry] is not None:
                    pairs[2 * kept] = self.pairs[2 * entry]
                    pairs[2 * kept + 1] = self.pairs[2 * entry + 1]
                    hashes[kept] = self.hashes[entry]
                    if numbers is not None:
                        numbers[kept] = not_none(old_numbers)[entry]
                    kept += 1
            self.used = kept
        self.pairs = pairs
        self.hashes = hashes
        self.numbers = numbers

    def _tell(self, w_key: W_Root, w_value: W_Root | None) -> None:
        watcher = self.watcher
        if watcher is not None:
            watcher.changed(w_key, w_value)


def boxed(w_stored: W_Root, bits: int) -> W_Root:
    from interp.objects.floats import new_float
    from interp.objects.ints import new_int

    if w_stored is WORD:
        return new_int(bits)
    return new_float(float_from_bits(bits)) if w_stored is REAL else w_stored


@foldable
def with_hash_of(hashes: Array[int] | None, w_key: W_Root) -> Array[int] | None:
    """For `keep`: the hashes of a few strings that differ, or None."""
    if hashes is None or len(hashes) == SMALL or not isinstance(w_key, W_Str):
        return None
    longer = new_array(int, len(hashes) + 1)
    for entry, hash_ in enumerate(hashes):
        if hash_ == w_key.to_hash():
            return None
        longer[entry] = hash_
    longer[len(hashes)] = w_key.to_hash()
    return longer


def hash_of(w_key: W_Root) -> int:
    from interp.objects.ints import W_Int
    from interp.objects.tuples import W_Tuple

    # The tests spare the commonest keys a dispatched call.
    if isinstance(w_key, W_Str):
        return w_key.to_hash()
    if isinstance(w_key, W_Int):
        return w_key.to_hash()
    if isinstance(w_key, W_Tuple):
        return w_key.to_hash()
    return w_key.to_hash()


def _is_same_nan(w_a: W_Root, w_b: W_Root) -> bool:
    from interp.objects import space

    return space.is_same(w_a, w_b)


def _first_slot(hash_: int, mask: int) -> int:
    """One product alone would pile up the keys of some strides, whichever bits were taken."""
    mixed = wrap_mul(hash_, _GOLDEN_RATIO)
    return unsigned_shr(wrap_mul(mixed ^ unsigned_shr(mixed, 32), _GOLDEN_RATIO), 32) & mask


def _link(index: Int32s, hash_: int, entry: int) -> None:
    mask = len(index) - 1
    slot = _first_slot(hash_, mask)
    while index[slot] != 0:
        slot = (slot + 1) & mask
    index[slot] = entry + 1


def _unlink(index: Int32s, hashes: Array[int], entry: int) -> None:
    """Close the gap, or a key that comes and goes would make its probe sequence ever longer."""
    mask = len(index) - 1
    gap = _first_slot(hashes[entry], mask)
    while index[gap] != entry + 1:
        gap = (gap + 1) & mask
    slot = (gap + 1) & mask
    while index[slot] != 0:
        if (slot - _first_slot(hashes[index[slot] - 1], mask)) & mask >= (slot - gap) & mask:
            index[gap] = index[slot]
            gap = slot
        slot = (slot + 1) & mask
    index[gap] = 0
