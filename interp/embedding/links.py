"""Ties a Python object to the host object that stands for it, or that it stands for."""

from __future__ import annotations

from typing import Final

from interp.engine import Engine
from interp.objects import types
from interp.objects.base import W_Root
from interp.objects.typeobject import W_Type
from translator.restricted import process
from translator.restricted.arrays import Array, nullable_array
from translator.restricted.context import current
from translator.restricted.hints import inline, on_demand
from translator.restricted.host import Handle, Weak, identity_hash

LINK = on_demand(types.builtin_type("_host.link"), __package__)
# Where the collection that a link holds is only lent, its thread's number. Else this.
FOR_ALL = 0
_FIRST_CAPACITY = 64


class W_Link(W_Root):
    """Whichever of the two objects depends on the other holds this, and nothing else does."""

    engine: Final[Engine]
    w_value: Final[W_Root]
    kind: Final[str]  # one object may have a host object of each kind
    thread: int
    host: Handle | None = None

    def __init__(self, w_value: W_Root, kind: str) -> None:
        self.engine = current(Engine)
        self.w_value = w_value
        self.kind = kind
        self.thread = FOR_ALL

    @inline
    def type_of(self) -> W_Type:
        return LINK

    def is_visible(self) -> bool:
        return self.thread == FOR_ALL or self.thread == self.engine.thread_number


class _Entry:
    link: Final[Weak]
    hash: Final[int]
    following: _Entry | None = None

    def __init__(self, link: Weak, hash_: int) -> None:
        self.link = link
        self.hash = hash_


class Links:
    """Finds a link by the identity of either of its objects, and keeps none alive."""

    buckets: Array[_Entry | None]
    count: int = 0

    def __init__(self) -> None:
        self.buckets = nullable_array(_Entry, _FIRST_CAPACITY)

    def add(self, w_link: W_Link, host: Handle) -> None:
        if self.count >= len(self.buckets):
            self._sweep()
        w_link.host, weak = host, process.weak_new(w_link)
        self._insert(_Entry(weak, identity_hash(host)))
        self._insert(_Entry(weak, identity_hash(w_link.w_value)))

    def of_host(self, host: Handle) -> W_Link | None:
        return self._find(identity_hash(host), host, None, "")

    def of_value(self, w_value: W_Root, kind: str) -> W_Link | None:
        return self._find(identity_hash(w_value), None, w_value, kind)

    def _find(
        self, hash_: int, host: Handle | None, w_value: W_Root | None, kind: str
    ) -> W_Link | None:
        entry = self.buckets[hash_ & (len(self.buckets) - 1)]
        while entry is not None:
            w_link = process.weak_get(entry.link, W_Link) if entry.hash == hash_ else None
            if w_link is not None and w_link.host is not None and w_link.is_visible():
                if w_link.host is host or (w_link.w_value is w_value and w_link.kind == kind):
                    return w_link
            entry = entry.following
        return None

    def _insert(self, entry: _Entry) -> None:
        slot = entry.hash & (len(self.buckets) - 1)
        entry.following, self.buckets[slot] = self.buckets[slot], entry
        self.count += 1

    def cut(self, w_link: W_Link) -> None:
        """One collection may be lent again and again, and its old links would pile up."""
        if w_link.host is not None:
            self._remove(identity_hash(w_link.host), w_link)
            self._remove(identity_hash(w_link.w_value), w_link)
            w_link.host = None

    def _remove(self, hash_: int, w_link: W_Link) -> None:
        slot = hash_ & (len(self.buckets) - 1)
        entry, self.buckets[slot] = self.buckets[slot], None
        while entry is not None:
            following = entry.following
            self.count -= 1
            if entry.hash != hash_ or process.weak_get(entry.link, W_Link) is not w_link:
                self._insert(entry)
            entry = following

    def _sweep(self) -> None:
        living: list[_Entry] = []
        for first in self.buckets:
            entry = first
            while entry is not None:
                if process.weak_get(entry.link, W_Link) is not None:
                    living.append(entry)
                entry = entry.following
        capacity = _FIRST_CAPACITY
        while capacity < 2 * len(living):
            capacity *= 2
        self.buckets, self.count = nullable_array(_Entry, capacity), 0
        for survivor in living:
            self._insert(survivor)
