"""Behind the host's views of Python's collections, and Python's copies of the host's."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import _host
import _host_calls as host
from _embedding import values
from _host import string

_NOTHING = object()


class Cursor:
    """An iterator that can look ahead, as Java's must."""

    def __init__(self, items: Iterable[Any], remover: Callable[[Any], None] | None = None) -> None:
        self.items = iter(items)
        self.remover = remover
        self.current: Any = _NOTHING
        self.following: Any = _NOTHING

    def advance(self) -> bool:
        self.current = next(self.items, _NOTHING)
        return self.current is not _NOTHING

    def has_next(self) -> bool:
        if self.following is _NOTHING:
            self.following = next(self.items, _NOTHING)
        return self.following is not _NOTHING

    def next(self) -> Any:
        if not self.has_next():
            raise values.from_host(host.missing_item(string("there are no more items")))
        self.current, self.following = self.following, _NOTHING
        return self.current

    def remove(self) -> None:
        if self.remover is None or self.current is _NOTHING:
            raise TypeError("this iterator has nothing that it can remove")
        self.remover(self.current)

    def reset(self) -> None:
        raise TypeError("a Python iterator cannot start again")


class Repeatable:
    def __init__(self, start: Callable[[], Iterator[Any]]) -> None:
        self.start = start

    def __iter__(self) -> Iterator[Any]:
        return self.start()


def checked(index: int, size: int) -> int:
    if not 0 <= index < size:
        raise values.from_host(host.bad_index(string(f"index {index} is out of range")))
    return index


def replace_item(items: list[Any], index: int, item: object) -> Any:
    old, items[index] = items[checked(index, len(items))], item
    return old


def insert_item(items: list[Any], index: int, item: object) -> None:
    items.insert(checked(index, len(items) + 1), item)


def drop(mapping: dict[Any, Any], key: object) -> bool:
    del mapping[key]
    return True


def remove_item(items: list[Any] | set[Any], item: object) -> bool:
    if is_found := item in items:
        items.remove(item)
    return is_found


def value_at(mapping: dict[Any, Any], key: object) -> Any:
    if key not in mapping:
        raise values.from_host(host.missing_item(string(f"there is no key {key!r}")))
    return mapping[key]


def replace_value(mapping: dict[Any, Any], key: object, value: object) -> Any:
    old, mapping[key] = mapping.get(key), value
    return old


def add_entry(mapping: dict[Any, Any], key: object, value: object) -> None:
    if key in mapping:
        raise values.from_host(host.bad_index(string(f"the key {key!r} is there already")))
    mapping[key] = value


def key_remover(mapping: dict[Any, Any]) -> Callable[[Any], None]:
    return lambda item: mapping.pop(item[0], None)


def _contents(value: Any) -> list[Any]:
    return [*value, *value.values()] if isinstance(value, dict) else list(value)


def lend(loans: list[Any] | None, value: Any, handle: Any, kind: str, restore: Any) -> None:
    """For as long as the call runs, the copy stands for the host's collection."""
    if loans is not None:
        link = _host.new_link(value, kind)
        _host.attach(link, handle, True)
        loans.append((link, value, _contents(value), handle, restore))


def settle(loans: list[Any]) -> None:
    """What has changed in the copies is written back."""
    try:
        for _, value, before, handle, restore in loans:
            if not _host.same_items(value if type(value) is list else _contents(value), before):
                restore(handle, value, len(before))
    finally:
        for loan in loans:
            _host.detach(loan[0])
