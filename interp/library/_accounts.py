"""Reads the system's files of users and groups, for `pwd` and `grp`."""

from collections.abc import Iterator
from typing import Any


def rows(path: str, length: int) -> Iterator[list[str]]:
    with open(path, encoding="utf-8", errors="surrogateescape") as file:
        lines = file.read().splitlines()
    return (row for line in lines if len(row := line.split(":")) == length and row[2].isdigit())


def by_number(entries: list[Any], number: Any, function: str, noun: str) -> Any:
    if not hasattr(number, "__index__"):
        raise TypeError(f"{noun} should be integer, not {type(number).__name__}")
    return _find(entries, 2, number.__index__(), f"{function}(): {noun} not found: {number}")


def by_name(entries: list[Any], name: Any, function: str) -> Any:
    if not isinstance(name, str):
        raise TypeError(f"{function}() argument must be str, not {type(name).__name__}")
    if "\0" in name:
        raise ValueError("embedded null byte")
    return _find(entries, 0, name, f"{function}(): name not found: {name!r}")


def _find(entries: list[Any], index: int, key: object, complaint: str) -> Any:
    for entry in entries:
        if entry[index] == key:
            return entry
    raise KeyError(complaint)
