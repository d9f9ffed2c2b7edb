"""The functions that were compiled beforehand for texts that `dataclasses` passes to `exec`."""

from typing import Any

_offered: dict[tuple[object, str], Any] = {}


def offer(text: str, maker: Any) -> None:
    _offered[maker.__globals__.get("__name__"), text] = maker


def supply(text: str, globals_: dict[str, Any] | None, namespace: dict[str, Any]) -> bool:
    """Do what `exec` would, or give False."""
    maker = None if globals_ is None else _offered.get((globals_.get("__name__"), text))
    if maker is None or maker.__globals__ is not globals_:
        return False
    namespace[maker.__name__] = maker
    return True
