"""The `_operator` module."""

from interp.modules.operator import getters  # noqa: F401
