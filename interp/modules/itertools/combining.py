"""Products, permutations and combinations. Each steps an array of indexes into its pools."""

from __future__ import annotations

from typing import TypeVar

from interp import memory
from interp.modules.itertools.base import W_Tool, tool_type
from interp.objects import errors, numbers, space
from interp.objects.base import W_Root
from interp.objects.gateway import constructor
from interp.objects.lists import ITEMS, W_List
from interp.objects.singletons import w_None
from interp.objects.slices import repeated_length
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple, sketch_tuple, unknown_word
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import fresh, inline, remember, sketching

FRESH, STARTED, ENDED = range(3)


class W_Picker(W_Tool):
    pool: Array[W_Root]
    width: int
    indexes: Array[int]
    state: int

    def __init__(self, pool: Array[W_Root], width: int, is_empty: bool) -> None:
        if width < 0:
            raise errors.value_error("r must be non-negative")
        memory.require(width, 16)
        self.pool = pool
        self.width = width
        self.indexes = new_array(int, width)
        self.state = ENDED if is_empty else FRESH

    def step(self) -> bool:
        """Move the indexes to the next choice, if there is one."""
        raise AssertionError

    def advance(self) -> W_Root | None:
        if self.state == ENDED or (self.state == STARTED and not self.step()):
            self.state = ENDED
            return None
        self.state = STARTED
        items = new_array(W_Root, self.width)
        for place in range(len(items)):
            items[place] = self.pool[self.indexes[place]]
        return W_Tuple(items)

    def count_from_zero(self) -> None:
        for place in range(len(self.indexes)):
            self.indexes[place] = place


T = TypeVar("T", bound=W_Picker)


@inline
def _picking_from(w_picker: T, w_iterable: W_Root) -> T:
    w_fresh = fresh(w_picker)
    if sketching():
        w_item = w_iterable.iterate().next()
        if w_item is not None:
            remember(w_fresh, ITEMS, sketch_tuple(w_item))
    return w_fresh


class W_Product(W_Picker):
    """The pools lie end to end, and `edges` has where each starts and where the last ends."""

    edges: Array[int]

    @inline
    def type_of(self) -> W_Type:
        return PRODUCT

    def step(self) -> bool:
        for place in range(self.width - 1, -1, -1):
            which = place % (len(self.edges) - 1)
            self.indexes[place] += 1
            if self.indexes[place] < self.edges[which + 1]:
                return True
            self.indexes[place] = self.edges[which]
        return False


PRODUCT = tool_type("product", W_Product)


def _product(iterables: Array[W_Root], repeat: int) -> W_Product:
    if repeat < 0:
        raise errors.value_error("repeat argument cannot be negative")
    count = len(iterables) if repeat > 0 else 0
    w_pool, edges, is_empty = W_List(), new_array(int, count + 1), False
    for which in range(count):
        w_pool.extend(iterables[which])
        edges[which + 1] = w_pool.size
        is_empty |= edges[which] == w_pool.size
    w_product = W_Product(w_pool.to_array(), repeated_length(count, repeat), is_empty)
    w_product.edges = edges
    for place in range(w_product.width):
        w_product.indexes[place] = edges[place % count]
    return w_product


@constructor(PRODUCT)
@inline
def new_product(rest: Array[W_Root], *, repeat: int = 1) -> W_Root:
    w_product = _product(rest, repeat)
    if sketching() and len(rest) > 0:
        return _picking_from(w_product, rest[unknown_word()])
    return w_product


class W_Permutations(W_Picker):
    swaps: Array[int]  # how many each place has had since one before it changed

    @inline
    def type_of(self) -> W_Type:
        return PERMUTATIONS

    def step(self) -> bool:
        # The indexes after a place rise whenever its turn comes, so swapping it with the first of
        # them, then the second and so on takes it through them in order.
        indexes, swaps, last = self.indexes, self.swaps, len(self.indexes) - 1
        for place in range(self.width - 1, -1, -1):
            swaps[place] += 1
            other, index = place + swaps[place], indexes[place]
            if other <= last:
                indexes[place], indexes[other] = indexes[other], index
                return True
            swaps[place] = 0
            for later in range(place, last):
                indexes[later] = indexes[later + 1]
            indexes[last] = index
        return False


PERMUTATIONS = tool_type("permutations", W_Permutations)


def _permutations(w_iterable: W_Root, w_width: W_Root) -> W_Permutations:
    pool = tuple_from(w_iterable).items
    if w_width is not w_None and numbers.exact_int(w_width) is None:
        raise errors.type_error("Expected int as r")
    width = len(pool) if w_width is w_None else space.to_word(w_width)
    w_picker = W_Permutations(pool, width, width > len(pool))
    w_picker.indexes = new_array(int, len(pool))
    w_picker.swaps = new_array(int, len(pool))
    w_picker.count_from_zero()
    return w_picker


@constructor(PERMUTATIONS)
@inline
def new_permutations(w_iterable: W_Root, w_r: W_Root = w_None) -> W_Root:
    return _picking_from(_permutations(w_iterable, w_r), w_iterable)


class W_Combinations(W_Picker):
    gap: int  # the least difference between neighbouring indexes

    @inline
    def type_of(self) -> W_Type:
        return COMBINATIONS if self.gap > 0 else WITH_REPLACEMENT

    def step(self) -> bool:
        indexes, place, highest = self.indexes, self.width - 1, len(self.pool) - 1
        while place >= 0 and indexes[place] >= highest:
            place, highest = place - 1, highest - self.gap
        if place < 0:
            return False
        indexes[place] += 1
        for later in range(place + 1, self.width):
            indexes[later] = indexes[later - 1] + self.gap
        return True


COMBINATIONS = tool_type("combinations", W_Combinations)
WITH_REPLACEMENT = tool_type("combinations_with_replacement", W_Combinations)
PICKERS = (PRODUCT, PERMUTATIONS, COMBINATIONS, WITH_REPLACEMENT)


def _combinations(w_iterable: W_Root, width: int, gap: int) -> W_Combinations:
    pool = tuple_from(w_iterable).items
    w_picker = W_Combinations(pool, width, width > 0 and (width - 1) * gap >= len(pool))
    w_picker.gap = gap
    if gap > 0:
        w_picker.count_from_zero()
    return w_picker


@constructor(COMBINATIONS)
@inline
def new_combinations(w_iterable: W_Root, r: int) -> W_Root:
    return _picking_from(_combinations(w_iterable, r, 1), w_iterable)


@constructor(WITH_REPLACEMENT)
@inline
def new_with_replacement(w_iterable: W_Root, r: int) -> W_Root:
    return _picking_from(_combinations(w_iterable, r, 0), w_iterable)
