import shutil
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"


class Explanation:
    """The text of `translate --explain`, by the source of each line."""

    def __init__(self, text):
        self.text = text
        self.rows = []
        for row in text.splitlines():
            if row[14:15] == "|" and row[:5].strip():
                self.rows.append([row[6:14].strip(), row[16:], row[16:]])
            elif row[14:15] == "|":
                self.rows[-1][2] += " " + row[16:].strip()

    def _row(self, start):
        return next(row for row in self.rows if row[1].lstrip().startswith(start))

    def mark(self, start):
        return self._row(start)[0]

    def __getitem__(self, start):
        """The first line that starts so, with all that is said about it."""
        return self._row(start)[2]


@pytest.fixture
def explain(warm_command):
    return lambda *words: Explanation(warm_command.ok("--explain", *words).stdout)


@pytest.fixture(autouse=True)
def programs(folder):
    shutil.copytree(PROGRAMS, folder, dirs_exist_ok=True)
