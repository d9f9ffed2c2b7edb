import textwrap

import pytest

from translator.annotator.unit import load_program
from translator.cache import Cache
from translator.flow.program import Scope
from translator.flow.verifier import verify

PRELUDE = """\
from __future__ import annotations
from collections.abc import Callable
from typing import *
from translator.restricted import hints, host, words
from translator.restricted.arrays import *
from translator.restricted.context import *
class Shape:
    def area(self) -> int: return 0
    def twice(self) -> int: return 2 * self.area()
class Square(Shape):
    side: int
    def area(self) -> int: return self.side
class Circle(Shape):
    radius: int
"""


@pytest.fixture
def translate(tmp_path):
    """Load and verify a program whose `main` is the given statement."""

    def load(source, main):
        path = tmp_path / "p.py"
        entry = f"def main(argv: Array[str]) -> int:\n    {main}\n    return 0\n"
        path.write_text(PRELUDE + textwrap.dedent(source) + "\n" + entry)
        unit = load_program(path, Cache(tmp_path / "cache"))
        for name in unit.functions:
            verify(unit.graph(name), Scope(unit))
        return unit

    return load
