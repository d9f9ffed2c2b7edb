"""The digests that `hashlib` looks for under this name."""

from _block_digests import sha224  # noqa: F401
from _digests import sha256  # noqa: F401
