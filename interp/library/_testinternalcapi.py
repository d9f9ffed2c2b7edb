"""What CPython's `test.support` asks the interpreter about itself."""

import sys
from typing import Any


def get_recursion_depth() -> int:
    frame: Any = sys._getframe()
    depth = 0
    while frame := frame.f_back:
        depth += 1
    return depth


def get_config() -> dict[str, int]:
    """Tracebacks have columns unless the program ships with no source."""
    from _twinpath import source_of

    return {"code_debug_ranges": int(bool(source_of(__file__)))}
