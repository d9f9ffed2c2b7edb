"""How `copy` and `pickle` take the iterators apart and put them together again."""

from __future__ import annotations

from interp.modules.itertools import combining, grouping, streams
from interp.modules.itertools.combining import (
    ENDED,
    FRESH,
    STARTED,
    W_Combinations,
    W_Permutations,
    W_Picker,
    W_Product,
)
from interp.modules.itertools.grouping import (
    Link,
    W_Group,
    W_GroupBy,
    W_Tee,
    W_TeeSource,
    W_ZipLongest,
)
from interp.modules.itertools.streams import (
    W_Accumulate,
    W_Applier,
    W_Chain,
    W_Compress,
    W_Count,
    W_Cycle,
    W_Repeat,
    W_Slice,
)
from interp.objects import errors, names, space, special
from interp.objects.base import W_Root
from interp.objects.gateway import method
from interp.objects.ints import new_bool, new_int
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple, new_pair, w_empty_tuple
from translator.restricted.arrays import Array, array_of, copy_items, new_array


def _tuple(items: list[W_Root]) -> W_Tuple:
    return W_Tuple(array_of(W_Root, items))


def _recipe(w_self: W_Root, args: list[W_Root], w_state: W_Root | None = None) -> W_Root:
    parts: list[W_Root] = [w_self.type_of(), _tuple(args)]
    if w_state is not None:
        parts.append(w_state)
    return _tuple(parts)


def _parts(w_state: W_Root, fewest: int, most: int) -> Array[W_Root]:
    w_tuple = w_state.plain()
    if not isinstance(w_tuple, W_Tuple):
        raise errors.type_error("state is not a tuple")
    if not fewest <= len(w_tuple.items) <= most:
        raise errors.type_error(f"state has {len(w_tuple.items)} items")
    return w_tuple.items


def _reduce(w_self: W_Root, /) -> W_Root:
    self = w_self.plain()
    if isinstance(self, W_Count):
        return _recipe(w_self, [self.w_next, self.w_step])
    if isinstance(self, W_Repeat):
        return _recipe(
            w_self, [self.w_item] if self.left < 0 else [self.w_item, new_int(self.left)]
        )
    if isinstance(self, W_Cycle):
        return _reduce_cycle(w_self, self)
    if isinstance(self, W_Chain):
        w_sources, w_active = self.w_sources, self.w_active
        if w_sources is None:
            return _recipe(w_self, [])
        return _recipe(
            w_self, [], _tuple([w_sources] if w_active is None else [w_sources, w_active])
        )
    if isinstance(self, W_Slice):
        w_source = W_List().iterate() if self.w_source is None else self.w_source
        args = [w_source, new_int(self.wanted), new_int(self.stop), new_int(self.step)]
        return _recipe(w_self, args, new_int(self.taken))
    if isinstance(self, W_Applier):
        return _reduce_applier(w_self, self)
    if isinstance(self, W_Picker):
        return _reduce_picker(w_self, self)
    return _reduce_grouping(w_self, self)


def _reduce_cycle(w_self: W_Root, self: W_Cycle) -> W_Root:
    if self.w_source is not None:
        return _recipe(w_self, [self.w_source], new_pair(self.w_saved, new_int(int(self.is_full))))
    w_rest = self.w_saved.iterate()
    for _ in range(self.index):
        w_rest.next()
    return _recipe(w_self, [w_rest], new_pair(self.w_saved, new_bool(True)))


def _reduce_applier(w_self: W_Root, self: W_Applier) -> W_Root:
    if isinstance(self, W_Accumulate):
        w_state = (
            None if self.w_total is None else new_pair(self.w_total, new_bool(self.has_turned))
        )
        return _recipe(w_self, [self.w_source, self.w_helper], w_state)
    if isinstance(self, W_Compress):
        return _recipe(w_self, [self.w_source, self.w_helper])
    return _recipe(w_self, [self.w_helper, self.w_source], new_int(1) if self.has_turned else None)


def _reduce_picker(w_self: W_Root, self: W_Picker) -> W_Root:
    args: list[W_Root] = [W_Tuple(self.pool), new_int(self.width)]
    if self.state == ENDED:
        args = [w_empty_tuple] if isinstance(self, W_Product) else [w_empty_tuple, new_int(1)]
        return _recipe(w_self, args)
    indexes: list[W_Root] = []
    for place, index in enumerate(self.indexes):
        indexes.append(new_int(index - _lowest(self, place)))
    w_state = _tuple(indexes)
    if isinstance(self, W_Product):
        args = []
        for place in range(self.width):
            start = _lowest(self, place)
            pool = new_array(W_Root, _highest(self, place) + 1 - start)
            copy_items(self.pool, start, pool, 0, len(pool))
            args.append(W_Tuple(pool))
    elif isinstance(self, W_Permutations):
        cycles: list[W_Root] = []
        for place in range(self.width):
            cycles.append(new_int(len(self.pool) - place - self.swaps[place]))
        w_state = new_pair(w_state, _tuple(cycles))
    return _recipe(w_self, args, None if self.state == FRESH else w_state)


def _lowest(self: W_Picker, place: int) -> int:
    return self.edges[place % (len(self.edges) - 1)] if isinstance(self, W_Product) else 0


def _highest(self: W_Picker, place: int) -> int:
    if isinstance(self, W_Product):
        return self.edges[place % (len(self.edges) - 1) + 1] - 1
    gap = self.gap if isinstance(self, W_Combinations) else 0
    return len(self.pool) - 1 - gap * (self.width - 1 - place)


def _reduce_grouping(w_self: W_Root, self: W_Root) -> W_Root:
    items: list[W_Root] = []
    if isinstance(self, W_ZipLongest):
        for w_source in self.sources:
            items.append(w_empty_tuple if w_source is None else w_source)
        return _recipe(w_self, items, self.w_filler)
    if isinstance(self, W_GroupBy):
        if self.w_group_key is not None:
            items = [self.w_key, self.w_group_key]
            if self.w_item is not None:
                items.insert(1, self.w_item)
        return _recipe(w_self, [self.w_source, self.w_function], _tuple(items) if items else None)
    if isinstance(self, W_Group):
        w_parent = self.w_parent
        if w_parent.w_group is not self or w_parent.w_group_key is None:
            return _recipe(W_ZipLongest(new_array(W_Root, 0), w_None), [])
        return _recipe(w_self, [w_parent, w_parent.w_group_key])
    if isinstance(self, W_TeeSource):
        return _recipe(w_self, [self.w_iterator])
    assert isinstance(self, W_Tee)
    link = self.link
    while link.following is not None and link.w_item is not None:
        items.append(link.w_item)
        link = link.following
    return _recipe(w_self, [w_empty_tuple], new_pair(self.w_source, _tuple(items)))


@method(streams.CYCLE, "__setstate__")
def restore_cycle(self: W_Cycle, w_state: W_Root, /) -> None:
    parts = _parts(w_state, 2, 2)
    w_saved = parts[0].plain()
    if not isinstance(w_saved, W_List):
        raise errors.type_error(f"argument 1 must be list, not {errors.type_name(parts[0])}")
    self.is_full, self.w_saved, self.index = space.to_word(parts[1]) != 0, w_saved, 0


@method(streams.CHAIN, "__setstate__")
def restore_chain(self: W_Chain, w_state: W_Root, /) -> None:
    parts = _parts(w_state, 1, 2)
    for w_part in parts:
        if special.find(w_part, names.NEXT) is None:
            raise errors.type_error("Arguments must be iterators.")
    self.w_sources, self.w_active = parts[0], parts[1] if len(parts) > 1 else None


@method(streams.ISLICE, "__setstate__")
def restore_slice(self: W_Slice, taken: int, /) -> None:
    self.taken = taken


@method(streams.TAKEWHILE, "__setstate__")
@method(streams.DROPWHILE, "__setstate__")
def restore_turn(self: W_Applier, has_turned: bool, /) -> None:
    self.has_turned = has_turned


@method(streams.ACCUMULATE, "__setstate__")
def restore_total(self: W_Accumulate, w_state: W_Root, /) -> None:
    parts = _parts(w_state, 2, 2)
    self.w_total, self.has_turned = parts[0], parts[1].is_true()


def _restore_picker(self: W_Picker, w_state: W_Root, /) -> None:
    """An index that is out of range counts as the nearest that is not."""
    if isinstance(self, W_Permutations):
        parts = _parts(w_state, 2, 2)
        w_state, count = parts[0], len(self.pool)
        for place, w_cycle in enumerate(_parts(parts[1], self.width, self.width)):
            if place < count:
                cycle = min(max(space.to_word(w_cycle), 1), count - place)
                self.swaps[place] = count - place - cycle
    for place, w_index in enumerate(_parts(w_state, len(self.indexes), len(self.indexes))):
        lowest = _lowest(self, place)
        self.indexes[place] = lowest + min(
            max(space.to_word(w_index), 0), _highest(self, place) - lowest
        )
    if self.state == FRESH:
        self.state = STARTED


@method(grouping.ZIP_LONGEST, "__setstate__")
def restore_filler(self: W_ZipLongest, w_filler: W_Root, /) -> None:
    self.w_filler = w_filler


@method(grouping.GROUPBY, "__setstate__")
def restore_keys(self: W_GroupBy, w_state: W_Root, /) -> None:
    parts = _parts(w_state, 2, 3)
    self.w_key, self.w_group_key = parts[0], parts[-1]
    self.w_item = parts[1] if len(parts) == 3 else None


@method(grouping.TEE, "__setstate__")
def restore_tee(self: W_Tee, w_state: W_Root, /) -> None:
    parts = _parts(w_state, 2, 2)
    w_source = parts[0]
    if not isinstance(w_source, W_TeeSource):
        raise errors.type_error("argument 1 must be itertools._tee_dataobject")
    self.w_source, self.link = w_source, w_source.last
    for w_item in reversed(tuple_from(parts[1]).items):
        link = Link()
        link.w_item, link.following, self.link = w_item, self.link, link


for _w_type in combining.PICKERS:
    method(_w_type, "__setstate__")(_restore_picker)
for _w_type in (
    *combining.PICKERS,
    *(streams.COUNT, streams.REPEAT, streams.CYCLE, streams.CHAIN, streams.ISLICE),
    *(streams.TAKEWHILE, streams.DROPWHILE, streams.FILTERFALSE, streams.COMPRESS),
    *(streams.STARMAP, streams.ACCUMULATE, grouping.ZIP_LONGEST, grouping.GROUPBY),
    *(grouping.GROUPER, grouping.TEE, grouping.TEE_SOURCE),
):
    method(_w_type, "__reduce__")(_reduce)
