"""The `_deflate` module: the raw format of RFC 1951, on which `library/zlib.py` is built."""

from interp.modules.deflate import functions  # noqa: F401
