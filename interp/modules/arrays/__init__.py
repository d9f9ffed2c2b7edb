"""The `array` module."""

from interp.modules.arrays import methods  # noqa: F401
