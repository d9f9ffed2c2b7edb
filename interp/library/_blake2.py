"""The digests that `hashlib` looks for under this name."""

from _block_digests import Blake2


class blake2b(Blake2):  # type: ignore[misc]  # noqa: N801
    name, block_size = "blake2b", 128
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = 64
    SALT_SIZE = PERSON_SIZE = 16
    _rounds, _rotations = 12, (32, 24, 16, 63)


class blake2s(Blake2):  # type: ignore[misc]  # noqa: N801
    name, block_size = "blake2s", 64
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = 32
    SALT_SIZE = PERSON_SIZE = 8
    _rounds, _rotations = 10, (16, 12, 8, 7)
