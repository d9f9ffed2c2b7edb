"""The `_sre` module. The library's `re` compiles a pattern to a list of numbers, which `building`
turns into linked `nodes`."""

from interp.modules.regex import substitution  # noqa: F401
