"""Describes the built-in codecs to `codecs`. Those with no state are all alike."""

import _codecs
import codecs
from typing import Any

from _text_codecs import canonical_name


def search(name: str) -> Any:
    from encodings import hex_codec, rot_13, utf_8_sig, utf_16, utf_32
    from encodings.aliases import aliases

    if aliases.get(name, name) == "base64_codec":
        from encodings.base64_codec import getregentry

        return getregentry()
    for module in (hex_codec, rot_13, utf_8_sig, utf_16, utf_32):
        if module.__name__ == f"encodings.{aliases.get(name, name)}":
            return module.getregentry()
    try:
        return _stateless(canonical_name(name))
    except (LookupError, NotImplementedError):
        return None


def __getattr__(name: str) -> Any:
    """Another run may have pickled an instance of a class that this one has yet to make."""
    if ":" in name:
        _stateless(name.partition(":")[2])
    if name not in globals():
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return globals()[name]


def _stateless(name: str) -> Any:
    makers: Any = _codecs
    encode, decode = makers._encoder(name), makers._decoder(name)

    def encode_part(self: Any, input: str, final: bool = False) -> Any:
        return encode(input, self.errors)[0]

    def decode_all(data: Any, errors: str = "strict") -> Any:
        return decode(
            data.encode() if isinstance(data, str) and "escape" in name else data, errors, True
        )

    def subclass(base: Any, member: str, function: Any) -> Any:
        cls = type(base.__name__, (base,), {member: function, "__module__": __name__})
        # Where `pickle` will look for it.
        cls.__qualname__ = f"{base.__name__}:{name}"
        return globals().setdefault(cls.__qualname__, cls)

    return codecs.CodecInfo(
        encode,
        decode_all,
        subclass(codecs.StreamReader, "decode", decode),
        subclass(codecs.StreamWriter, "encode", encode),
        subclass(codecs.IncrementalEncoder, "encode", encode_part),
        subclass(codecs.BufferedIncrementalDecoder, "_buffer_decode", decode),
        name,
    )
