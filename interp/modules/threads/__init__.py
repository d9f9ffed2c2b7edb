"""The `_thread` and `_queue` modules."""

from interp.modules.threads import local_data, locks, queues, starting  # noqa: F401
