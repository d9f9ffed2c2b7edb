"""A VM that crashes writes a report of its own, so enabling the handler only records that."""

from typing import Any

from _missing import missing

_state = {"is_enabled": False}


def enable(file: Any = None, all_threads: bool = True) -> None:
    _state["is_enabled"] = True


def disable() -> bool:
    was_enabled, _state["is_enabled"] = is_enabled(), False
    return was_enabled


def is_enabled() -> bool:
    return _state["is_enabled"]


globals().update(
    missing(
        "faulthandler",
        "cancel_dump_traceback_later dump_traceback dump_traceback_later register unregister",
    )
)
