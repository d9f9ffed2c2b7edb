"""`list.sort`: a stable merge sort of the runs that the items already have.

The functions that take `keys` are translated once each for words, floats, host strings and
objects. `items`, if it is there, is moved in step with the keys.
"""

from __future__ import annotations

from typing import Final, TypeVar

from interp.objects import errors, sequences, space
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.code_points import all_below
from interp.objects.floats import W_Float
from interp.objects.ints import W_Int
from interp.objects.lists import ITEMS, W_List
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.turns import Turns, take_turns
from translator.restricted.arrays import Array, copy_items, new_array
from translator.restricted.hints import contained, inline, not_none, pure, recall

K = TypeVar("K", int, float, str, W_Root)
T = TypeVar("T")

_SHORTEST_MERGED = 64
# Below this, the order of units is that of code points.
_FIRST_SURROGATE = 0xD800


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


def _sort_and_give_back(
    w_list: W_List, items: Array[W_Root], w_ranks: W_List | None, descending: bool
) -> None:
    try:
        if w_ranks is not None and w_ranks.words is not None:
            _sort(w_ranks.words, items, len(items), descending)
        elif w_ranks is not None and w_ranks.floats is not None:
            _sort(w_ranks.floats, items, len(items), descending)
        elif len(items) > 0:
            _sort_by(items if w_ranks is None else w_ranks.to_array(), items, descending)
        was_changed = w_list.capacity() != 0
    finally:
        _give_back(w_list, items)
    if was_changed:
        raise errors.value_error("list modified during sort")


def _sort_by(keys: Array[W_Root], items: Array[W_Root], descending: bool) -> None:
    count = len(keys)
    if (words := _as_words(keys)) is not None:
        _sort(words, items, count, descending)
    elif (floats := _as_floats(keys)) is not None:
        _sort(floats, items, count, descending)
    elif (texts := _as_texts(keys)) is not None:
        _sort(texts, items, count, descending)
    else:
        _sort(keys, None if keys is items else items, count, descending)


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


def _sort(keys: Array[K], items: Array[W_Root] | None, count: int, descending: bool) -> None:
    # Reversing before and after keeps equal items in their order.
    if descending:
        _reverse_both(keys, items, 0, count)
    try:
        if count < _SHORTEST_MERGED:
            _make_run(keys, items, 0, count, count)
        else:
            _merge_runs(keys, items, count)
    finally:
        if descending:
            _reverse_both(keys, items, 0, count)


def _merge_runs(keys: Array[K], items: Array[W_Root] | None, count: int) -> None:
    spare_keys: Array[K] = new_array(keys.item_type, count)
    spare_items = None if items is None else new_array(W_Root, count)
    # Where the waiting runs start. Each is over twice as long as the next, so they are few.
    starts = new_array(int, 64)
    waiting, end = 0, 0
    while end < count:
        starts[waiting] = end
        waiting += 1
        end = _make_run(keys, items, end, min(end + _SHORTEST_MERGED // 2, count), count)
        while waiting > 1:
            low, middle = starts[waiting - 2], starts[waiting - 1]
            if end < count and middle - low >= 2 * (end - middle):
                break
            _merge(keys, items, low, middle, end, spare_keys, spare_items)
            waiting -= 1


def _make_run(
    keys: Array[K], items: Array[W_Root] | None, low: int, at_least: int, count: int
) -> int:
    """Sort from `low` up to `at_least`, or as far as the order goes on. Gives that end."""
    if count - low < 2:
        return count
    end = low + 2
    is_falling = _less(keys[low + 1], keys[low])
    while end < count and _less(keys[end], keys[end - 1]) == is_falling:
        end += 1
    if is_falling:
        _reverse_both(keys, items, low, end)
    while end < at_least:
        place = _place_after_equals(keys, keys[end], low, end)
        _rotate(keys, place, end)
        if items is not None:
            _rotate(items, place, end)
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
    items: Array[W_Root] | None,
    low: int,
    middle: int,
    high: int,
    spare_keys: Array[K],
    spare_items: Array[W_Root] | None,
) -> None:
    target = _place_after_equals(keys, keys[middle], low, middle)
    left, left_end, right = 0, middle - target, middle
    copy_items(keys, target, spare_keys, 0, left_end)
    if items is not None:
        copy_items(items, target, not_none(spare_items), 0, left_end)
    try:
        while left < left_end and right < high:
            if _less(keys[right], spare_keys[left]):
                keys[target] = keys[right]
                if items is not None:
                    items[target] = items[right]
                right += 1
            else:
                keys[target] = spare_keys[left]
                if items is not None:
                    items[target] = not_none(spare_items)[left]
                left += 1
            target += 1
    finally:
        # This fills the gap exactly, so no item is lost even if a comparison fails.
        copy_items(spare_keys, left, keys, target, left_end - left)
        if items is not None:
            copy_items(not_none(spare_items), left, items, target, left_end - left)


def _rotate(values: Array[T], place: int, last: int) -> None:
    value = values[last]
    for index in range(last, place, -1):
        values[index] = values[index - 1]
    values[place] = value


def _reverse_both(keys: Array[K], items: Array[W_Root] | None, low: int, end: int) -> None:
    reverse(keys, low, end)
    if items is not None:
        reverse(items, low, end)


def reverse(values: Array[T], low: int, end: int) -> None:
    high = end - 1
    while low < high:
        values[low], values[high] = values[high], values[low]
        low += 1
        high -= 1
