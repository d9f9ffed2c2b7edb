import re

import pytest


@pytest.fixture
def path_counts(warm_command, backend):
    """Runs a program, and gives its output and each function's fast entries and guard exits."""

    def count(program, *options, env=None):
        words = (f"--backend={backend}", "--run", "--count-paths", *options, program)
        result = warm_command.ok(*words, env=env)
        rows = re.findall(r"paths: __main__\.(\S+):\d+ entries=(\d+) exits=(\d+)", result.stderr)
        return result.stdout, {name: (int(entries), int(exits)) for name, entries, exits in rows}

    return count
