"""Types: their data, and finding an attribute along the method resolution order."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interp.objects.base import W_Root
from interp.objects.instance import TAINTED, W_Instance
from interp.objects.plans import ClassPlan
from interp.objects.strings import W_Str
from interp.objects.table import W_Table
from translator.restricted.arrays import Array, new_array, nullable_array
from translator.restricted.context import current
from translator.restricted.hints import (
    foldable,
    inline,
    is_constant,
    out_of_line,
    predicted,
    promote,
    pure,
    rare,
    stable,
    stop_inlining,
)
from translator.restricted.host import Weak

if TYPE_CHECKING:
    from interp.objects.plans import Ancestor

CACHE_SIZE = 2048


@stable
class W_Type(W_Instance):
    name: str
    qualname: str
    bases: Array[W_Type]
    mro: Array[W_Type]  # empty until the metaclass has given it
    members: W_Table
    # A built-in type is prebuilt, shared by all engines and never changed.
    is_builtin: bool
    can_subclass: bool
    has_dict: bool
    # The built-in type that decides what an instance is made of.
    w_solid: W_Type
    # What calling a built-in type does, where that is quicker than `__new__` and `__init__`.
    w_factory: W_Root | None
    # Within an engine, no two states of any types have the same version.
    version: int
    # Whether `==` and `hash` are `object`'s.
    by_identity: bool
    # Which of sequence and mapping patterns a built-in type matches, if either.
    collection_kind: int = 0
    is_abstract: bool = False
    has_finalizer: bool = False
    # CPython never forgets that a class, or its base, has overridden `object.__new__`.
    overrode_new: bool = False
    heirs: list[Weak] | None  # see `subclasses`
    # What a class has beyond its built-in base: room for weak references, and so many slots.
    is_referable: bool = False
    slot_count: int = 0
    # The plan of the statement that made this class, and the same for as long as it holds.
    origin: ClassPlan | None
    plan: ClassPlan | None
    learned: ClassPlan | None = None  # the layout of instances that are made without a plan
    # What each of the plan's lookups finds.
    planned: Array[W_Root | None]

    def __init__(self, name: str, bases: Array[W_Type]) -> None:
        self.present = TAINTED
        self.storage = None
        self.name = self.qualname = name
        self.bases = self.mro = bases
        self.members = W_Table()
        self.is_builtin = False
        self.can_subclass = True
        self.has_dict = False
        self.w_solid = self
        self.w_factory = None
        self.version = 0
        self.by_identity = False
        self.heirs = None
        self.origin = self.plan = None
        self.planned = nullable_array(W_Root, 0)

    @inline
    def type_of(self) -> W_Type:
        from interp.objects import types

        if not self.is_predicted():
            return self.w_type
        plan = self.known_plan()
        return self.w_type if plan is not None and plan.has_metaclass else types.TYPE

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        from interp.objects import instantiation, special

        plan = promote(self).known_plan()
        if plan is not None and plan.calls_metaclass:
            return special.call(self, args, keywords)
        return instantiation.call_class(promote(self), args, keywords)

    @inline
    def known_plan(self) -> ClassPlan | None:
        """In compiled code, the plan that this class is predicted to follow, after a guard."""
        plan = promote(self.plan)
        return plan if is_constant(plan) else None

    @inline
    def is_predicted(self) -> bool:
        """Whether compiled code can answer questions about this type while it is compiled."""
        w_type = promote(self)
        return is_constant(w_type) or w_type.known_plan() is not None

    @inline
    def lookup(self, name: W_Str) -> W_Root | None:
        if is_constant(name):
            w_type = promote(self)
            if is_constant(w_type):
                return w_type.search(name, 0)
            plan = w_type.known_plan()
            if plan is not None:
                return planned_lookup(w_type, plan, None, name)
        stop_inlining()
        return self._cached_lookup(name)

    @inline
    def lookup_after(self, w_start: W_Type, name: W_Str) -> W_Root | None:
        """The lookup that `super(w_start, ...)` does for an instance of this type."""
        plan, after = self.known_plan(), w_start.known_plan()
        if plan is not None and after is not None and is_constant(name):
            return planned_lookup(self, plan, after, name)
        return self.search(name, self.position_of(w_start) + 1)

    @pure
    def _cached_lookup(self, name: W_Str) -> W_Root | None:
        from interp.engine import Engine

        cache = current(Engine).lookups
        slot = (self.version * 37 + name.cached_hash) & (CACHE_SIZE - 1)
        if cache.versions[slot] == self.version and cache.pairs[2 * slot] is name:
            return cache.pairs[2 * slot + 1]
        return self._fill_cache(cache, slot, name)

    @out_of_line
    def _fill_cache(self, cache: LookupCache, slot: int, name: W_Str) -> W_Root | None:
        """An entry that another has displaced is kept in the neighbouring slot."""
        pairs, spare = cache.pairs, slot ^ 1
        for place in (spare, slot):
            # A name that was made at run time may be another object than that in the program.
            w_known = pairs[2 * place]
            if cache.versions[place] == self.version and isinstance(w_known, W_Str):
                if w_known.text == name.text:
                    return pairs[2 * place + 1]
        # Comparing keys may run code that changes the class.
        version, w_found = self.version, self.search(name, 0)
        cache.versions[spare] = cache.versions[slot]
        pairs[2 * spare], pairs[2 * spare + 1] = pairs[2 * slot], pairs[2 * slot + 1]
        cache.versions[slot] = version
        cache.pairs[2 * slot] = name
        cache.pairs[2 * slot + 1] = w_found
        return w_found

    @foldable
    @out_of_line
    def search(self, name: W_Str, start: int) -> W_Root | None:
        for index in range(start, len(self.mro)):
            w_found = self.mro[index].members.get(name)
            if w_found is not None:
                return w_found
        return None

    @foldable
    def position_of(self, w_other: W_Type) -> int:
        """Where `w_other` stands in the method resolution order, or -1."""
        mro = self.mro
        for index in range(len(mro)):
            if mro[index] is w_other:
                return index
        return -1

    @inline
    def is_subtype(self, w_other: W_Type) -> bool:
        w_type, w_base = promote(self), promote(w_other)
        if is_constant(w_type):
            if not is_constant(w_base) and w_base.known_plan() is not None:
                return False
        else:
            plan = w_type.known_plan()
            if plan is not None and is_constant(w_base):
                return _includes(plan.mro, w_base, None)
            if plan is not None and w_base.known_plan() is not None:
                return _includes(plan.mro, None, w_base.known_plan())
        return w_type.position_of(w_base) >= 0

    @inline
    def is_same(self, w_other: W_Type) -> bool:
        if self.is_predicted() and w_other.is_predicted():
            return self.is_subtype(w_other) and w_other.is_subtype(self)
        return self is w_other


class LookupCache:
    versions: Array[int]
    pairs: Array[W_Root | None]  # name, result, name, result...

    def __init__(self) -> None:
        self.versions = new_array(int, CACHE_SIZE)
        self.pairs = nullable_array(W_Root, 2 * CACHE_SIZE)


@predicted
def planned_lookup(
    w_type: W_Type, plan: ClassPlan, after: ClassPlan | None, name: W_Str
) -> W_Root | None:
    """A lookup in a class that holds `plan`. The translator adds it to the plan's lookups."""
    return usual(w_type.search(name, plan.position_after(after)))


@inline
def usual(w_found: W_Root | None) -> W_Root | None:
    """For a lookup that the plan allows to find nothing, although that is rare."""
    if w_found is None:
        rare()
    return w_found


@foldable
def _includes(mro: Array[Ancestor], w_builtin: W_Type | None, plan: ClassPlan | None) -> bool:
    for ancestor in mro:
        if ancestor.w_builtin is w_builtin and ancestor.plan is plan:
            return True
    return False
