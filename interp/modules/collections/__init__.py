"""The `_collections` module, which the host's `collections` builds on."""

from interp.modules.collections import deque_methods, helpers, ordered_methods  # noqa: F401
