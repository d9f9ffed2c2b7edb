"""A library's standard streams write to the host's, which the application may have replaced."""

import sys
from collections.abc import Iterable
from typing import Any

import _host_calls as host
from _host import string

_CONSOLES = {"stdout": host.standard_output, "stderr": host.standard_error}


class Output:
    encoding, errors, closed = "utf-8", "strict", False

    def __init__(self, name: str) -> None:
        self.name = f"<{name}>"
        self.console = _CONSOLES[name]
        self.writer: Any = None

    def write(self, text: str) -> int:
        host.write_text(self.writer or self.console(), string(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        if host.is_flushable(writer := self.writer or self.console()):
            host.flush(writer)

    def isatty(self) -> bool:
        return False

    def writable(self) -> bool:
        return True


_STREAMS = {name: Output(name) for name in _CONSOLES}
sys.stdout = sys.__stdout__ = _STREAMS["stdout"]  # type: ignore[assignment,misc]
sys.stderr = sys.__stderr__ = _STREAMS["stderr"]  # type: ignore[assignment,misc]


def redirect(name: str, writer: Any) -> None:
    """The stream stays the same object, since a logging handler may hold it."""
    _STREAMS[name].writer = writer
