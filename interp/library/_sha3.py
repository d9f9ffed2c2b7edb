"""The digests that `hashlib` looks for under this name."""

from _block_digests import Shake, Sponge


def _variant(base: type, name: str, bits: int) -> type:
    sizes = {"block_size": 200 - bits // 4, "digest_size": 0 if base is Shake else bits // 8}
    return type(
        f"{name}_{bits}", (base,), {"name": f"{name}_{bits}", "__module__": "_sha3"} | sizes
    )


sha3_224, sha3_256, sha3_384, sha3_512 = (_variant(Sponge, "sha3", n) for n in (224, 256, 384, 512))
shake_128, shake_256 = _variant(Shake, "shake", 128), _variant(Shake, "shake", 256)
