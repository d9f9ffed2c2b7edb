"""Runs a command for its results, within limits."""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from translator.running import exit_status

# A loop that prints without end would use up the memory long before its time.
_MAX_MEGABYTES = 256
_LONGEST_WAIT = 3600.0  # `select` refuses a long time limit


class Outcome(NamedTuple):
    stdout: bytes
    status: int
    stderr: bytes
    seconds: float
    stopped: str | None = None  # why, if it did not end by itself


def observe(command: Sequence[str], stdin: Path, time_limit: float) -> Outcome:
    """The command gets a process group of its own, of which nothing outlives this call."""
    stdout, stderr, start = bytearray(), bytearray(), time.monotonic()
    pipe = subprocess.PIPE
    with (
        stdin.open("rb") as source,
        subprocess.Popen(
            command, stdin=source, stdout=pipe, stderr=pipe, start_new_session=True
        ) as process,
    ):
        try:
            stopped = _collect(process, stdout, stderr, time_limit)
            seconds = time.monotonic() - start
        finally:
            with suppress(ProcessLookupError, PermissionError):  # macOS's word for zombies
                os.killpg(process.pid, signal.SIGKILL)
    return Outcome(bytes(stdout), exit_status(process.returncode), bytes(stderr), seconds, stopped)


def _collect(
    process: subprocess.Popen[bytes], stdout: bytearray, stderr: bytearray, time_limit: float
) -> str | None:
    """Read both streams until the process ends, or give the limit that it has passed."""
    assert process.stdout is not None and process.stderr is not None
    deadline, too_slow = time.monotonic() + time_limit, f"ran for over {time_limit:g} s"
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ, stdout)
        selector.register(process.stderr, selectors.EVENT_READ, stderr)
        while selector.get_map():
            if (remaining := deadline - time.monotonic()) <= 0:
                return too_slow
            if len(stdout) + len(stderr) > _MAX_MEGABYTES << 20:
                return f"printed over {_MAX_MEGABYTES} MB"
            for key, _ in selector.select(min(remaining, _LONGEST_WAIT)):
                if data := os.read(key.fd, 1 << 16):
                    key.data.extend(data)
                else:
                    selector.unregister(key.fileobj)
    try:
        process.wait(deadline - time.monotonic())
    except subprocess.TimeoutExpired:
        return too_slow
    return None
