"""The `_thread` module."""

from interp.modules.threads import local_data, locks, starting  # noqa: F401
