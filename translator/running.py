"""Runs a program as a child process, for the user to watch or for its results."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple


class Outcome(NamedTuple):
    stdout: bytes
    status: int
    stderr: bytes


def hand_over(command: Sequence[str]) -> int:
    """Give the program this process's streams, and wait for its exit status."""
    sys.stdout.flush()
    # The terminal sends Ctrl-C to the program too, and what it means is for the program to say.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return _exit_status(subprocess.run(command).returncode)


def observe(command: Sequence[str]) -> Outcome:
    """Every run gets the same input: stdin if it is a file, which can be read again, else none."""
    if sys.stdin is not None and sys.stdin.seekable():
        position = os.lseek(sys.stdin.fileno(), 0, os.SEEK_CUR)
        result = subprocess.run(command, capture_output=True)
        os.lseek(sys.stdin.fileno(), position, os.SEEK_SET)
    else:
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    return Outcome(result.stdout, _exit_status(result.returncode), result.stderr)


def _exit_status(return_code: int) -> int:
    """As a shell gives it, where death by a signal is 128 plus the signal's number."""
    return 128 - return_code if return_code < 0 else return_code
