"""What `list[T]` translates to. Restricted Python uses it through list syntax alone."""

from __future__ import annotations

from typing import Generic, TypeVar

from translator.restricted.arrays import Array, copy_items, new_array

T = TypeVar("T")


class List(Generic[T]):
    items: Array[T]  # those from `length` on are spare
    length: int

    def __init__(self, items: Array[T]) -> None:
        self.items = items
        self.length = len(items)

    def reserve(self, capacity: int) -> None:
        if capacity > len(self.items):
            larger: Array[T] = new_array(self.items.item_type, capacity + (capacity >> 1) + 3)
            copy_items(self.items, 0, larger, 0, self.length)
            self.items = larger

    def truncate(self, length: int) -> None:
        # Spare slots are zeroed, so that they keep nothing alive.
        for index in range(length, self.length):
            self.items[index] = zero_item(self.items)
        self.length = length

    def append(self, item: T) -> None:
        length = self.length
        if length == len(self.items):
            self.reserve(length + 1)
        self.items[length] = item
        self.length = length + 1

    def insert(self, index: int, item: T) -> None:
        index = min(index, self.length)
        self.reserve(self.length + 1)
        copy_items(self.items, index, self.items, index + 1, self.length - index)
        self.items[index] = item
        self.length += 1

    def extend(self, other: List[T]) -> None:
        self.append_items(other.items, other.length)

    def extend_array(self, items: Array[T]) -> None:
        self.append_items(items, len(items))

    def append_items(self, items: Array[T], count: int) -> None:
        self.reserve(self.length + count)
        copy_items(items, 0, self.items, self.length, count)
        self.length += count

    def pop(self, index: int = -1) -> T:
        last = self.length - 1
        if index < 0:
            index += self.length
        item = self.items[index]
        if index < last:
            copy_items(self.items, index + 1, self.items, index, last - index)
        self.items[last] = zero_item(self.items)
        self.length = last
        return item

    def delete_slice(self, start: int, stop: int) -> None:
        stop = min(stop, self.length)
        if start < stop:
            copy_items(self.items, stop, self.items, start, self.length - stop)
            self.truncate(self.length - (stop - start))

    def clear(self) -> None:
        self.truncate(0)

    def reverse(self) -> None:
        items = self.items
        for low in range(self.length >> 1):
            high = self.length - 1 - low
            items[low], items[high] = items[high], items[low]

    def contains(self, item: T) -> bool:
        for index in range(self.length):
            if self.items[index] == item:
                return True
        return False

    def to_array(self) -> Array[T]:
        return self.slice(0, self.length).items

    def slice(self, start: int, stop: int) -> List[T]:
        count = min(stop, self.length) - start
        items: Array[T] = new_array(self.items.item_type, max(count, 0))
        if count > 0:
            copy_items(self.items, start, items, 0, count)
        return List(items)

    def copy(self) -> List[T]:
        return self.slice(0, self.length)

    def concatenate(self, other: List[T]) -> List[T]:
        result = self.copy()
        result.extend(other)
        return result

    def repeat(self, times: int) -> List[T]:
        length = self.length
        items: Array[T] = new_array(self.items.item_type, length * max(times, 0))
        for turn in range(times):
            for index in range(length):
                items[turn * length + index] = self.items[index]
        return List(items)


def zero_item(items: Array[T]) -> T:
    """What a new array of this kind is filled with: a constant when translated."""
    zeros: Array[T] = new_array(items.item_type, 1)
    return zeros[0]


def list_is_true(items: List[T] | None) -> bool:
    return items is not None and items.length != 0


def array_is_true(items: Array[T] | None) -> bool:
    return items is not None and len(items) != 0
