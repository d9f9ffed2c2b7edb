"""Waiting for the program's own pipes and pairs of sockets. A file on disk is always ready."""

import time
from typing import Any

from _system import await_pipes, is_ready

error = OSError
PIPE_BUF = 4096
_DAY = 86400


def _numbered(files: Any) -> list[tuple[Any, int]]:
    return [(file, _number(file)) for file in files]


def _number(file: Any) -> int:
    if not isinstance(file, int) and not hasattr(file, "fileno"):
        raise TypeError("argument must be an int, or have a fileno() method.")
    if not isinstance(number := file if isinstance(file, int) else file.fileno(), int):
        raise TypeError("fileno() returned a non-integer")
    if number < 0:
        raise ValueError(f"file descriptor cannot be a negative integer ({number})")
    return number


def select(rlist: Any, wlist: Any, xlist: Any, timeout: Any = None, /) -> Any:
    if not (timeout is None or isinstance(timeout, float) or hasattr(timeout, "__index__")):
        raise TypeError("timeout must be a float or None")
    if timeout is not None and timeout < 0:
        raise ValueError("timeout must be non-negative")
    readers, writers, _ = map(_numbered, (rlist, wlist, xlist))
    end = time.monotonic() + (float("inf") if timeout is None else timeout)
    while True:
        readable = [file for file, number in readers if is_ready(number, False)]
        writable = [file for file, number in writers if is_ready(number, True)]
        if readable or writable or (remaining := end - time.monotonic()) <= 0:
            return readable, writable, []
        await_pipes(
            [number for _, number in readers],
            [number for _, number in writers],
            int(min(remaining, _DAY) * 1000) + 1,
        )
