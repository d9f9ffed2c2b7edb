"""Translation keeps most of what it allocates, which the cycle collector would keep rescanning."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_YOUNG_OBJECTS = 200_000
_NEVER = 1 << 30


def scan_only_once() -> None:
    """Collect young objects alone, so that time and memory both stay in proportion."""
    gc.set_threshold(_YOUNG_OBJECTS, _NEVER, _NEVER)


@contextmanager
def scanning_only_once() -> Iterator[None]:
    thresholds = gc.get_threshold()
    scan_only_once()
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
