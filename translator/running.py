"""Runs a program as a child process, for the user to watch."""

import signal
import subprocess
import sys
from collections.abc import Sequence


def hand_over(command: Sequence[str]) -> int:
    """Give the program this process's streams, and wait for its exit status."""
    sys.stdout.flush()
    # The terminal sends Ctrl-C to the program too, and what it means is for the program to say.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return exit_status(subprocess.run(command).returncode)


def exit_status(return_code: int) -> int:
    """As a shell gives it, where death by a signal is 128 plus the signal's number."""
    return 128 - return_code if return_code < 0 else return_code
