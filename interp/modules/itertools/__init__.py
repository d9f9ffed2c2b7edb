"""The `itertools` module."""

from interp.modules.itertools import combining, grouping, pickling, streams  # noqa: F401
