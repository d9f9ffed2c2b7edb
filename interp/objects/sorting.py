"""`list.sort`: a stable merge sort of the runs that the items already have.

The functions that take `keys` are translated once each for words, floats, host strings and
objects. `places`, if it is there, tells where each key came from. Moving those in step with the
keys costs far less than moving the items, which are references.
"""

from __future__ import annotations

from typing import Final, TypeVar

from interp.objects import errors, sequences, space
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.code_points import all_below
from interp.objects.floats import W_Float
from interp.objects.ints import W_Int
from interp.objects.list_storage import copy_to
from interp.objects.lists import ITEMS, W_List
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.turns import Turns, take_turns
from translator.restricted.arrays import Array, copy_items, new_array
from translator.restricted.hints import contained, inline, not_none, out_of_line, pure, recall

K = TypeVar("K", int, float, str, W_Root)
T = TypeVar("T")

_SHORTEST_MERGED = 64
# Below this, the order of units is that of code points.
_FIRST_SURROGATE = 0xD800
_RANKED_UNITS, _UNFINISHED = 7, 8


def sort_list(w_list: W_List, descending: bool) -> None:
    if w_list.words is not None:
        _sort(w_list.words, None, w_list.size, descending)
    elif w_list.floats is not None:
        _sort(w_list.floats, None, w_list.size, descending)
    else:
        items = _take_items(w_list)
        _sort_and_give_back(w_list, items, None, descending)


class _Ranking(Turns):
    w_list: Final[W_List]
    items: Final[Array[W_Root]]
    w_key: Final[W_Root]
    w_ranks: Final[W_List]

    @inline
    def __init__(self, w_list: W_List, items: Array[W_Root], w_key: W_Root) -> None:
        self.w_list = w_list
        self.items = items
        self.w_key = w_key
        self.w_ranks = _new_list()

    @inline
    def turn(self) -> bool:
        done = self.w_ranks.length()
        if done >= len(self.items):
            return False
        w_item = recall(self.w_list, ITEMS, not_none(self.items[done]))
        self.w_ranks.append(space.call1(self.w_key, w_item))
        return True


@inline
def sort_by_key(w_list: W_List, w_key: W_Root, descending: bool) -> None:
    items = _take_items(w_list)
    ranking = _Ranking(w_list, items, w_key)
    try:
        take_turns(ranking)
    except OperationError:
        _give_back(w_list, items)
        raise
    _sort_and_give_back(w_list, items, ranking.w_ranks, descending)


@pure
def _new_list() -> W_List:
    return W_List()


@contained
def _take_items(w_list: W_List) -> Array[W_Root]:
    """Code that runs meanwhile sees an empty list, and any change to it shows."""
    items = w_list.to_array()
    w_list.clear()
    return items


@contained
def _give_back(w_list: W_List, items: Array[W_Root]) -> None:
    w_list.clear()
    w_list.add_all(items)


@out_of_line
def _sort_and_give_back(
    w_list: W_List, items: Array[W_Root], w_ranks: W_List | None, descending: bool
) -> None:
    try:
        if len(items) > 1:
            _sort_items(items, w_ranks, descending)
        was_changed = w_list.capacity() != 0
    finally:
        _give_back(w_list, items)
    if was_changed:
        raise errors.value_error("list modified during sort")


def _sort_items(items: Array[W_Root], w_ranks: W_List | None, descending: bool) -> None:
    if w_ranks is not None and w_ranks.words is not None:
        _sort_by(w_ranks.words, items, descending)
    elif w_ranks is not None and w_ranks.floats is not None:
        _sort_by(w_ranks.floats, items, descending)
    else:
        keys = items if w_ranks is None else w_ranks.to_array()
        if (words := _as_words(keys)) is not None:
            _sort_by(words, items, descending)
        elif (floats := _as_floats(keys)) is not None:
            _sort_by(floats, items, descending)
        elif (texts := _as_texts(keys)) is not None:
            _arrange(items, _places_of_texts(texts, descending))
        elif keys is items:
            _sort(items, None, len(items), descending)
        else:
            _sort_by(keys, items, descending)


def _sort_by(keys: Array[K], items: Array[W_Root], descending: bool) -> None:
    places = _first_places(len(items))
    try:
        _sort(keys, places, len(items), descending)
    finally:
        _arrange(items, places)


def _first_places(count: int) -> Array[int]:
    places = new_array(int, count)
    for index in range(count):
        places[index] = index
    return places


def _arrange(items: Array[W_Root], places: Array[int]) -> None:
    unsorted = new_array(W_Root, len(items))
    copy_to(items, unsorted, 0, len(items))
    for index, place in enumerate(places):
        items[index] = unsorted[place]


def _places_of_texts(texts: Array[str], descending: bool) -> Array[int]:
    """Words compare and move much faster, so texts go by a word made of a few units. Only those
    that it cannot tell apart are compared in full."""
    count, shared = len(texts), _shared_length(texts)
    ranks, places = new_array(int, count), _first_places(count)
    for index, text in enumerate(texts):
        ranks[index] = _rank_of(text, shared)
    _sort(ranks, places, count, descending)
    start = 0
    while start < count:
        stop = start + 1
        while stop < count and ranks[stop] == ranks[start]:
            stop += 1
        if stop - start > 1 and ranks[start] & _UNFINISHED != 0:
            _break_ties(texts, places, start, stop, descending)
        start = stop
    return places


def _shared_length(texts: Array[str]) -> int:
    first = texts[0]
    length = len(first)
    for text in texts:
        limit, length = min(length, len(text)), 0
        while length < limit and text[length] == first[length]:
            length += 1
        if length == 0:
            break
    return length


def _rank_of(text: str, start: int) -> int:
    """A byte for each unit, and then their number, or a mark if they are not the whole rest."""
    rank, count = 0, min(len(text) - start, _RANKED_UNITS)
    for index in range(count):
        unit = min(ord(text[start + index]), 255)
        rank |= unit << 8 * (_RANKED_UNITS - index) - 4
        if unit == 255:
            return rank | _UNFINISHED
    return rank | (count if start + count == len(text) else _UNFINISHED)


def _break_ties(
    texts: Array[str], places: Array[int], start: int, stop: int, descending: bool
) -> None:
    tied, own_places = new_array(str, stop - start), new_array(int, stop - start)
    for index in range(len(tied)):
        own_places[index] = places[start + index]
        tied[index] = texts[own_places[index]]
    _sort(tied, own_places, len(tied), descending)
    copy_items(own_places, 0, places, start, len(tied))


def _as_words(keys: Array[W_Root]) -> Array[int] | None:
    if not isinstance(keys[0], W_Int):
        return None
    words = new_array(int, len(keys))
    for index, w_key in enumerate(keys):
        if not isinstance(w_key, W_Int):
            return None
        words[index] = w_key.value
    return words


def _as_floats(keys: Array[W_Root]) -> Array[float] | None:
    if not isinstance(keys[0], W_Float):
        return None
    floats = new_array(float, len(keys))
    for index, w_key in enumerate(keys):
        if not isinstance(w_key, W_Float):
            return None
        floats[index] = w_key.value
    return floats


def _as_texts(keys: Array[W_Root]) -> Array[str] | None:
    if not isinstance(keys[0], W_Str):
        return None
    texts = new_array(str, len(keys))
    for index, w_key in enumerate(keys):
        if not isinstance(w_key, W_Str) or not all_below(w_key.text, _FIRST_SURROGATE):
            return None
        texts[index] = w_key.text
    return texts


@inline
def _less(a: K, b: K) -> bool:
    if isinstance(a, int) or isinstance(a, float) or isinstance(a, str):
        return a < b  # type: ignore[operator]  # mypy allows for a W_Root that is an int
    return is_less(a, b)


def is_less(w_a: W_Root, w_b: W_Root) -> bool:
    if not isinstance(w_a, W_Tuple) or not isinstance(w_b, W_Tuple):
        return space.truth(space.compare(ops.LT, w_a, w_b))
    a, b = w_a.items, w_b.items
    for index in range(min(len(a), len(b))):
        w_x, w_y = a[index], b[index]
        if isinstance(w_x, W_Int) and isinstance(w_y, W_Int):
            if w_x.value != w_y.value:
                return w_x.value < w_y.value
        elif isinstance(w_x, W_Str) and isinstance(w_y, W_Str):
            if w_x.text != w_y.text:
                return space.truth(w_x.compare(ops.LT, w_y))
        elif isinstance(w_x, W_Float) and isinstance(w_y, W_Float) and w_x.value < w_y.value:
            return True
        elif not sequences.items_equal(w_x, w_y):
            return space.truth(space.compare(ops.LT, w_x, w_y))
    return len(a) < len(b)


def _sort(keys: Array[K], places: Array[int] | None, count: int, descending: bool) -> None:
    # Reversing before and after keeps equal places in their order.
    if descending:
        _reverse_both(keys, places, 0, count)
    try:
        if count < _SHORTEST_MERGED:
            _make_run(keys, places, 0, count, count)
        else:
            _merge_runs(keys, places, count)
    finally:
        if descending:
            _reverse_both(keys, places, 0, count)


def _merge_runs(keys: Array[K], places: Array[int] | None, count: int) -> None:
    spare_keys: Array[K] = new_array(keys.item_type, count)
    spare_places = None if places is None else new_array(int, count)
    # Where the waiting runs start. Each is over twice as long as the next, so they are few.
    starts = new_array(int, 64)
    waiting, end = 0, 0
    while end < count:
        starts[waiting] = end
        waiting += 1
        end = _make_run(keys, places, end, min(end + _SHORTEST_MERGED // 2, count), count)
        while waiting > 1:
            low, middle = starts[waiting - 2], starts[waiting - 1]
            if end < count and middle - low >= 2 * (end - middle):
                break
            _merge(keys, places, low, middle, end, spare_keys, spare_places)
            waiting -= 1


def _make_run(
    keys: Array[K], places: Array[int] | None, low: int, at_least: int, count: int
) -> int:
    """Sort from `low` up to `at_least`, or as far as the order goes on. Gives that end."""
    if count - low < 2:
        return count
    end = low + 2
    is_falling = _less(keys[low + 1], keys[low])
    while end < count and _less(keys[end], keys[end - 1]) == is_falling:
        end += 1
    if is_falling:
        _reverse_both(keys, places, low, end)
    while end < at_least:
        place = _place_after_equals(keys, keys[end], low, end)
        _rotate(keys, place, end)
        if places is not None:
            _rotate(places, place, end)
        end += 1
    return end


def _place_after_equals(keys: Array[K], key: K, low: int, high: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if _less(key, keys[middle]):
            high = middle
        else:
            low = middle + 1
    return low


def _merge(
    keys: Array[K],
    places: Array[int] | None,
    low: int,
    middle: int,
    high: int,
    spare_keys: Array[K],
    spare_places: Array[int] | None,
) -> None:
    target = _place_after_equals(keys, keys[middle], low, middle)
    left, left_end, right = 0, middle - target, middle
    copy_items(keys, target, spare_keys, 0, left_end)
    if places is not None:
        copy_items(places, target, not_none(spare_places), 0, left_end)
    try:
        while left < left_end and right < high:
            if _less(keys[right], spare_keys[left]):
                keys[target] = keys[right]
                if places is not None:
                    places[target] = places[right]
                right += 1
            else:
                keys[target] = spare_keys[left]
                if places is not None:
                    places[target] = not_none(spare_places)[left]
                left += 1
            target += 1
    finally:
        # This fills the gap exactly, so no key is lost even if a comparison fails.
        copy_items(spare_keys, left, keys, target, left_end - left)
        if places is not None:
            copy_items(not_none(spare_places), left, places, target, left_end - left)


def _rotate(values: Array[T], place: int, last: int) -> None:
    value = values[last]
    for index in range(last, place, -1):
        values[index] = values[index - 1]
    values[place] = value


def _reverse_both(keys: Array[K], places: Array[int] | None, low: int, end: int) -> None:
    reverse(keys, low, end)
    if places is not None:
        reverse(places, low, end)


def reverse(values: Array[T], low: int, end: int) -> None:
    high = end - 1
    while low < high:
        values[low], values[high] = values[high], values[low]
        low += 1
        high -= 1
