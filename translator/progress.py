"""One status line on a terminal, for work that turns out to take long."""

import os
import sys
import threading
import time
from typing import Self, TextIO

_PATIENCE_SECONDS = 1.0
_REFRESH_SECONDS = 0.25
_DEFAULT_COLUMNS = 80


class Progress:
    """Shows the task, its latest step and the time so far, and erases them when the work ends."""

    def __init__(self, task: str) -> None:
        self._task = self._status = task
        self._shown_width = 0
        self._lock = threading.Lock()
        self._finished = threading.Event()
        self._ticker = threading.Thread(target=self._tick, daemon=True)

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._ticker.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._finished.set()
        if self._ticker.is_alive():
            self._ticker.join()
        self._erase()

    def report(self, step: str) -> None:
        self._status = f"{self._task}: {step}"

    def print_line(self, text: str, stream: TextIO) -> None:
        """Print without running into the status line."""
        with self._lock:
            self._erase()
            print(text, file=stream)

    def _tick(self) -> None:
        start, delay = time.monotonic(), _PATIENCE_SECONDS
        while not self._finished.wait(delay):
            delay = _REFRESH_SECONDS
            # A line that wraps could not be erased.
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or _DEFAULT_COLUMNS
            line = f"[{time.monotonic() - start:.0f} s] {self._status}"[: columns - 1]
            with self._lock:
                print("\r" + line.ljust(self._shown_width), end="", file=sys.stderr, flush=True)
                self._shown_width = len(line)

    def _erase(self) -> None:
        if self._shown_width:
            print(f"\r{' ' * self._shown_width}\r", end="", file=sys.stderr, flush=True)
            self._shown_width = 0
