"""The digests that `hashlib` looks for under this name."""

from _digests import sha1  # noqa: F401
