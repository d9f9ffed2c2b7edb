"""The `_io` module."""

from interp.modules.io import in_memory, newlines, opening, pairs  # noqa: F401
