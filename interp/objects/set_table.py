"""The hash table behind sets.

Programs print sets of numbers, so this probes, grows and merges exactly when CPython's does.
An int that is its own hash needs no object: its slot holds the marker `WORD`.
"""

from __future__ import annotations

from interp import memory
from interp.objects import space, tuple_keys
from interp.objects.base import W_Root
from interp.objects.ints import W_Int, hash_word, new_int
from interp.objects.strings import W_Str
from translator.restricted.arrays import Array, copy_items, new_array, nullable_array
from translator.restricted.hints import contained, inline, not_none, pure
from translator.restricted.words import WORD_MIN, unsigned_shr

MIN_SLOTS = 8
_NEIGHBOURS = 9
# A slot with no key has this hash if it once had one, and 0 if not. No object hashes to -1.
_VACATED = -1
_NO_KEYS = nullable_array(W_Root, MIN_SLOTS)
_NO_HASHES = new_array(int, MIN_SLOTS)
WORD: W_Root = W_Int(0)
# What `probe_plainly` gives where it would have to run `__eq__`.
UNSURE = WORD_MIN


class W_SetTable(W_Root):
    keys: Array[W_Root | None]
    hashes: Array[int]
    size: int
    filled: int  # slots, vacated ones too
    finger: int  # where `remove_any` looks first

    @inline
    def __init__(self) -> None:
        self.keys = _NO_KEYS
        self.hashes = _NO_HASHES
        self.size = self.filled = self.finger = 0

    # A key that these methods take may be `WORD`, as may one from `stored_at`.
    def probe(self, w_key: W_Root, hash_: int) -> int:
        """The key's slot, or else the complement of the slot where it would go."""
        w_key = _stored_form(w_key, hash_)
        slot = self.probe_plainly(w_key, hash_)
        return slot if slot != UNSURE else self._probe(w_key, hash_, True)

    @pure
    def probe_plainly(self, w_stored_form: W_Root, hash_: int) -> int:
        """`probe`, or `UNSURE`."""
        slot = hash_ & (len(self.keys) - 1)
        w_stored = self.keys[slot]
        if w_stored is None:
            if self.hashes[slot] != _VACATED:
                return ~slot
        elif w_stored is w_stored_form and self.hashes[slot] == hash_:
            return slot
        return self._probe(w_stored_form, hash_, False)

    def _probe(self, w_key: W_Root, hash_: int, may_run_code: bool) -> int:
        keys, hashes = self.keys, self.hashes
        mask = len(keys) - 1
        slot = start = hash_ & mask
        perturbation, vacated = hash_, -1
        while True:
            w_stored = keys[slot]
            if w_stored is None:
                if hashes[slot] != _VACATED:
                    return ~slot if vacated < 0 else ~vacated
                vacated = slot
            elif hashes[slot] == hash_:
                if w_stored is w_key:
                    return slot
                if isinstance(w_stored, W_Str) and isinstance(w_key, W_Str):
                    equal = w_stored.text == w_key.text
                elif isinstance(w_stored, W_Int) and isinstance(w_key, W_Int):
                    equal = _value_of(w_stored, hash_) == _value_of(w_key, hash_)
                elif tuple_keys.plain_hash(w_key) != 0 and tuple_keys.plain_hash(w_stored) != 0:
                    equal = tuple_keys.are_equal(w_stored, w_key)
                elif may_run_code:
                    equal = space.same_or_equal(
                        _object_of(w_stored, hash_), _object_of(w_key, hash_)
                    )
                    # `__eq__` may have changed the table.
                    if self.keys is not keys or keys[slot] is not w_stored or hashes[slot] != hash_:
                        return self._probe(w_key, hash_, True)
                else:
                    return UNSURE
                if equal:
                    return slot
            slot += 1
            if slot == _end_of_run(start, mask):
                perturbation = unsigned_shr(perturbation, 5)
                slot = start = (5 * start + 1 + perturbation) & mask

    @pure
    def lacks(self, hash_: int) -> bool:
        """True only if no key has this hash."""
        slot = self._probe(WORD, hash_, False)
        return slot < 0 and slot != UNSURE

    def holds(self, w_key: W_Root, hash_: int) -> bool:
        return self.probe(w_key, hash_) >= 0

    def insert(self, w_key: W_Root, hash_: int) -> None:
        if (slot := self.probe(w_key, hash_)) < 0:
            self.insert_at(~slot, _stored_form(w_key, hash_), hash_)

    @contained
    def insert_at(self, slot: int, w_stored_form: W_Root, hash_: int) -> None:
        if self.keys is _NO_KEYS:
            self._allocate(MIN_SLOTS)
        is_new = self.hashes[slot] != _VACATED
        self.keys[slot] = w_stored_form
        self.hashes[slot] = hash_
        self.size += 1
        if is_new:
            self.filled += 1
            if self._is_crowded(0):
                self._grow()

    def discard(self, w_key: W_Root, hash_: int) -> bool:
        slot = self.probe(w_key, hash_)
        if slot >= 0:
            self.vacate(slot)
        return slot >= 0

    @contained
    def vacate(self, slot: int) -> None:
        self.keys[slot] = None
        self.hashes[slot] = _VACATED
        self.size -= 1

    def remove_any(self) -> W_Root:
        """Remove some key from a table that has one."""
        slot = self.next_slot(self.finger & (len(self.keys) - 1))
        if slot < 0:
            slot = self.next_slot(0)
        w_key = self.key_at(slot)
        self.vacate(slot)
        self.finger = slot + 1
        return w_key

    @pure
    def key_at(self, slot: int) -> W_Root:
        return _object_of(self.stored_at(slot), self.hashes[slot])

    @inline
    def stored_at(self, slot: int) -> W_Root:
        return not_none(self.keys[slot])

    @pure
    def word_at(self, slot: int) -> int:
        """The key is a `W_Int`."""
        w_stored = self.stored_at(slot)
        assert isinstance(w_stored, W_Int)
        return _value_of(w_stored, self.hashes[slot])

    def next_slot(self, start: int) -> int:
        """The first slot from `start` on that has a key, or -1."""
        keys = self.keys
        for slot in range(start, len(keys)):
            if keys[slot] is not None:
                return slot
        return -1

    def clear(self) -> None:
        self.keys = _NO_KEYS
        self.hashes = _NO_HASHES
        self.size = self.filled = 0

    def take_over(self, other: W_SetTable) -> None:
        """Become a table that is not used again."""
        self.keys = other.keys
        self.hashes = other.hashes
        self.size = other.size
        self.filled = other.filled

    def merge(self, other: W_SetTable) -> None:
        if other is self or other.size == 0:
            return
        self.expect(other.size)
        if self.filled != 0:
            slot = -1
            while (slot := other.next_slot(slot + 1)) >= 0:
                self.insert(other.stored_at(slot), other.hashes[slot])
            return
        if self.keys is _NO_KEYS:
            self._allocate(MIN_SLOTS)
        if len(self.keys) == len(other.keys) and other.filled == other.size:
            copy_items(other.keys, 0, self.keys, 0, len(self.keys))
            copy_items(other.hashes, 0, self.hashes, 0, len(self.keys))
        else:
            self._place_all(other.keys, other.hashes)
        self.size = self.filled = other.size

    def expect(self, count: int) -> None:
        """Grow once for that many more keys."""
        if self._is_crowded(count):
            self._resize(2 * (self.size + count))

    def sweep(self) -> None:
        """Rebuild a table that has many vacated slots."""
        if self.filled - self.size > (len(self.keys) - 1) >> 2:
            self._grow()

    def _is_crowded(self, extra: int) -> bool:
        return 5 * (self.filled + extra) >= 3 * (len(self.keys) - 1)

    def _grow(self) -> None:
        self._resize(self.size * (2 if self.size > 50000 else 4))

    def _resize(self, more_than: int) -> None:
        keys, hashes = self.keys, self.hashes
        count = MIN_SLOTS
        while count <= more_than:
            count <<= 1
        if count > MIN_SLOTS or len(keys) > MIN_SLOTS or self.filled != self.size:
            self._allocate(count)
            self._place_all(keys, hashes)
            self.filled = self.size

    def _allocate(self, count: int) -> None:
        memory.require(count, 16)
        self.keys = nullable_array(W_Root, count)
        self.hashes = new_array(int, count)

    def _place_all(self, keys: Array[W_Root | None], hashes: Array[int]) -> None:
        new_keys, new_hashes = self.keys, self.hashes
        for old, w_key in enumerate(keys):
            if w_key is not None:
                hash_ = hashes[old]
                slot = hash_ & (len(new_keys) - 1)
                if new_keys[slot] is not None:
                    slot = free_slot(new_keys, hash_)
                new_keys[slot] = w_key
                new_hashes[slot] = hash_


@pure
def word_key(value: int) -> W_Root:
    """The stored form of an int."""
    return WORD if hash_word(value) == value else new_int(value)


def _stored_form(w_key: W_Root, hash_: int) -> W_Root:
    return WORD if isinstance(w_key, W_Int) and w_key.value == hash_ else w_key


def _object_of(w_stored: W_Root, hash_: int) -> W_Root:
    return new_int(hash_) if w_stored is WORD else w_stored


@inline
def _value_of(w_stored: W_Int, hash_: int) -> int:
    return hash_ if w_stored is WORD else w_stored.value


def free_slot(keys: Array[W_Root | None], hash_: int) -> int:
    mask = len(keys) - 1
    start, perturbation = hash_ & mask, hash_
    while True:
        for slot in range(start, _end_of_run(start, mask)):
            if keys[slot] is None:
                return slot
        perturbation = unsigned_shr(perturbation, 5)
        start = (5 * start + 1 + perturbation) & mask


@inline
def _end_of_run(start: int, mask: int) -> int:
    return start + 1 + (_NEIGHBOURS if start + _NEIGHBOURS <= mask else 0)
