"""The `_datetime` module."""

from interp.modules.dates import days, deltas, instants, iso_parsing, states, texts  # noqa: F401
