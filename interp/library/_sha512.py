"""The digests that `hashlib` looks for under this name."""

from _digests import sha384, sha512  # noqa: F401
