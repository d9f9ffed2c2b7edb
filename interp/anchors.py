"""What the engine knows of an object without keeping it alive: its `id` and its weak references."""

from __future__ import annotations

from typing import Final

from interp.objects.base import W_Root
from translator.restricted import process
from translator.restricted.arrays import Array, nullable_array
from translator.restricted.host import Weak, identity_hash

_FIRST_CAPACITY = 64
_HASH_BITS, _ALIGNMENT_BITS = 31, 4


class Anchor:
    handle: Final[Weak]
    hash: Final[int]
    # The VMs' identity hashes collide. This tells apart the living objects that share one.
    twin: Final[int]
    following: Anchor | None
    # The references to the object, oldest first. Each of them is held weakly too.
    references: list[Weak] | None

    def __init__(self, w_object: W_Root, twin: int) -> None:
        self.handle = process.weak_new(w_object)
        self.hash = identity_hash(w_object)
        self.twin = twin
        self.following = None
        self.references = None

    def target(self) -> W_Root | None:
        return process.weak_get(self.handle, W_Root)

    def identity(self) -> int:
        return (self.twin << _HASH_BITS | self.hash) << _ALIGNMENT_BITS


class Anchors:
    buckets: Array[Anchor | None]
    count: int
    # Those whose objects have been collected, and whose references have not been told.
    orphans: list[Anchor]

    def __init__(self) -> None:
        self.buckets = nullable_array(Anchor, _FIRST_CAPACITY)
        self.count = 0
        self.orphans = []

    def anchor_for(self, w_object: W_Root) -> Anchor:
        hash_, twin = identity_hash(w_object), 0
        anchor = self.buckets[hash_ & (len(self.buckets) - 1)]
        while anchor is not None:
            if anchor.hash == hash_:
                if anchor.target() is w_object:
                    return anchor
                twin = max(twin, anchor.twin + 1)
            anchor = anchor.following
        if self.count >= len(self.buckets):
            self.sweep()
        anchor = Anchor(w_object, twin)
        self._link(anchor)
        return anchor

    def _link(self, anchor: Anchor) -> None:
        slot = anchor.hash & (len(self.buckets) - 1)
        anchor.following = self.buckets[slot]
        self.buckets[slot] = anchor
        self.count += 1

    def sweep(self) -> None:
        living: list[Anchor] = []
        for first in self.buckets:
            anchor = first
            while anchor is not None:
                following, anchor.following = anchor.following, None
                if anchor.target() is not None:
                    living.append(anchor)
                elif anchor.references is not None:
                    self.orphans.append(anchor)
                anchor = following
        capacity = _FIRST_CAPACITY
        while capacity < 2 * len(living):
            capacity *= 2
        self.buckets = nullable_array(Anchor, capacity)
        self.count = 0
        for survivor in living:
            self._link(survivor)
