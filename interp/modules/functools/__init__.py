"""The `_functools` module."""

from interp.modules.functools import caches, ordering, partials  # noqa: F401
