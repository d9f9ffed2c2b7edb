"""The `itertools` module."""

from interp.modules.itertools import combining, grouping, streams  # noqa: F401
