"""The `_json` module."""

from interp.modules.json import decoding, encoding  # noqa: F401
