"""The `array` module."""

from interp.modules.arrays import methods, pickling  # noqa: F401
