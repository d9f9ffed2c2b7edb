"""Instructions that build and unpack containers."""

from __future__ import annotations

from interp.instructions.encoding import instruction
from interp.objects import dict_methods, errors, length_hints, lists, sets, special, table
from interp.objects.adapters import W_Map
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.errors import type_name
from interp.objects.lists import W_List
from interp.objects.slices import W_Slice
from interp.objects.tuples import W_Tuple, sketch_tuple, unknown_word
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import (
    by_class,
    inline,
    is_constant,
    is_virtual,
    pure,
    rare,
    sketching,
)

# Longer lists are unpacked by a call, to keep compiled code small.
_UNROLLED = 12


@instruction()
def build_tuple(items: Array[W_Root]) -> W_Root:
    return W_Tuple(items)


@instruction()
def build_list(items: Array[W_Root]) -> W_Root:
    if not is_constant(len(items)) or len(items) > 4:
        return lists.list_of(items)
    w_list = W_List()
    for w_item in items:
        w_list.append(w_item)
    return w_list


@instruction()
def build_set(items: Array[W_Root]) -> W_Root:
    return sets.set_from(W_Tuple(items))


@instruction()
def build_dict(pairs: Array[W_Root]) -> W_Root:
    w_dict = W_Dict()
    if (hashes := _constant_hashes(pairs)) is not None:
        w_dict.keep(pairs, hashes)
    elif sketching() or (is_constant(len(pairs)) and len(pairs) <= 2):
        for index in range(0, len(pairs), 2):
            w_dict.setitem(pairs[index], pairs[index + 1])
    else:
        _fill_dict(w_dict, pairs)
    return w_dict


@inline
def _constant_hashes(pairs: Array[W_Root]) -> Array[int] | None:
    """Every dict that one display of literal keys makes can share them."""
    if sketching() or not is_virtual(pairs) or len(pairs) == 0:
        return None
    hashes: Array[int] | None = table.NO_HASHES
    for index in range(0, len(pairs), 2):
        if not is_constant(pairs[index]):
            return None
        hashes = table.with_hash_of(hashes, pairs[index])
    return hashes


def _fill_dict(w_dict: W_Dict, pairs: Array[W_Root]) -> None:
    if len(pairs) == 0 or w_dict.take_pairs(pairs):
        return
    w_dict.reserve(len(pairs) // 2)
    for index in range(0, len(pairs), 2):
        w_dict.put(pairs[index], pairs[index + 1])


@instruction()
def build_slice(w_start: W_Root, w_stop: W_Root, w_step: W_Root) -> W_Root:
    return W_Slice(w_start, w_stop, w_step)


@instruction()
def expect_items(w_list: W_Root, w_iterator: W_Root) -> None:
    """A comprehension is about to append one item for each of the iterator's."""
    if is_virtual(w_list) and is_virtual(w_iterator):
        assert isinstance(w_list, W_List)
        w_list.expect(length_hints.items_left(w_iterator))


@instruction()
def list_append(w_list: W_Root, w_item: W_Root) -> None:
    assert isinstance(w_list, W_List)
    w_list.append(w_item)


@instruction()
def list_extend(w_list: W_Root, w_iterable: W_Root) -> None:
    assert isinstance(w_list, W_List)
    if not _is_iterable(w_iterable):
        raise errors.type_error(f"Value after * must be an iterable, not {type_name(w_iterable)}")
    w_list.extend(w_iterable)


@by_class
def _is_iterable(w_object: W_Root) -> bool:
    return special.is_iterable(w_object)


@instruction()
def list_to_tuple(w_list: W_Root) -> W_Root:
    assert isinstance(w_list, W_List)
    return sketch_tuple(w_list.item(unknown_word())) if sketching() else W_Tuple(w_list.to_array())


@instruction()
def set_add(w_set: W_Root, w_item: W_Root) -> None:
    assert isinstance(w_set, sets.W_Set)
    w_set.add(w_item)


@instruction()
def set_update(w_set: W_Root, w_iterable: W_Root) -> None:
    assert isinstance(w_set, sets.W_Set)
    w_set.update(w_iterable)


@instruction()
def dict_add(w_dict: W_Root, w_key: W_Root, w_value: W_Root) -> None:
    assert isinstance(w_dict, W_Dict)
    w_dict.setitem(w_key, w_value)


@instruction()
def dict_update(w_dict: W_Root, w_mapping: W_Root) -> None:
    assert isinstance(w_dict, W_Dict)
    if not dict_methods.is_mapping(w_mapping):
        raise errors.type_error(f"'{type_name(w_mapping)}' object is not a mapping")
    dict_methods.update_from(w_dict, w_mapping)


@instruction()
def unpack(w_iterable: W_Root, count: int) -> Array[W_Root]:
    return _unpack(w_iterable, count)


@by_class
def _unpack(w_iterable: W_Root, count: int) -> Array[W_Root]:
    if isinstance(w_iterable, W_Tuple):
        if len(w_iterable.items) == count:
            return w_iterable.items
        rare()
    elif isinstance(w_iterable, W_List) and is_constant(count) and count <= _UNROLLED:
        if w_iterable.size == count:
            items = new_array(W_Root, count)
            for index in range(count):
                items[index] = w_iterable.item(index)
            return items
        rare()
    elif sketching():
        return _sketch_items(w_iterable)
    elif isinstance(w_iterable, W_Map) and is_virtual(w_iterable) and count <= 4:
        return _take(w_iterable, count, -1)
    elif isinstance(w_iterable, W_List) and w_iterable.size == count:
        return w_iterable.to_array()
    return _take_all(w_iterable, count)


def _take_all(w_iterable: W_Root, count: int) -> Array[W_Root]:
    return _take(_start_unpacking(w_iterable), count, -1)


@inline
def _sketch_items(w_iterable: W_Root) -> Array[W_Root]:
    w_item = w_iterable.iterate().next()
    if w_item is None:
        raise errors.value_error("")
    return sketch_tuple(w_item).items


@instruction()
def unpack_star(w_iterable: W_Root, before: int, after: int) -> Array[W_Root]:
    if not sketching():
        return _take_around(w_iterable, before, after)
    items = new_array(W_Root, before + 1 + after)
    w_item = _sketch_items(w_iterable)[0]
    for index in range(len(items)):
        items[index] = w_item
    items[before] = lists.holding(W_List(), w_item)
    return items


def _start_unpacking(w_iterable: W_Root) -> W_Root:
    if not isinstance(w_iterable, W_List) and not special.is_iterable(w_iterable):
        raise errors.type_error(f"cannot unpack non-iterable {type_name(w_iterable)} object")
    return w_iterable.iterate()


@inline
def _take(w_iterator: W_Root, count: int, after: int) -> Array[W_Root]:
    """The first `count` items, with room for a starred target and those `after` it, if any."""
    items = new_array(W_Root, count + 1 + after)
    for index in range(count):
        w_item = w_iterator.next()
        if w_item is None:
            raise _too_few(count, after, index)
        items[index] = w_item
    if after < 0 and w_iterator.next() is not None:
        raise _too_many(count)
    return items


@pure
def _too_few(before: int, after: int, got: int) -> OperationError:
    expected = str(before) if after < 0 else f"at least {before + after}"
    return errors.value_error(f"not enough values to unpack (expected {expected}, got {got})")


@pure
def _too_many(count: int) -> OperationError:
    return errors.value_error(f"too many values to unpack (expected {count})")


def _take_around(w_iterable: W_Root, before: int, after: int) -> Array[W_Root]:
    w_iterator = _start_unpacking(w_iterable)
    items = _take(w_iterator, before, after)
    w_rest = lists.list_from(w_iterator)
    kept = w_rest.size - after
    if kept < 0:
        raise _too_few(before, after, before + w_rest.size)
    for index in range(after):
        items[before + 1 + index] = w_rest.load(kept + index)
    w_rest.shift_tail(w_rest.size, kept)
    items[before] = w_rest
    return items
