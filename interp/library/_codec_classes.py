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


def _stateless(name: str) -> Any:
    makers: Any = _codecs
    encode, decode = makers._encoder(name), makers._decoder(name)

    class IncrementalEncoder(codecs.IncrementalEncoder):
        def encode(self, input: str, final: bool = False) -> Any:
            return encode(input, self.errors)[0]

    def decode_all(data: Any, errors: str = "strict") -> Any:
        return decode(
            data.encode() if isinstance(data, str) and "escape" in name else data, errors, True
        )

    def subclass(base: Any, member: str, function: Any) -> Any:
        return type(base.__name__, (base,), {member: staticmethod(function)})

    return codecs.CodecInfo(
        encode,
        decode_all,
        subclass(codecs.StreamReader, "decode", decode),
        subclass(codecs.StreamWriter, "encode", encode),
        IncrementalEncoder,
        subclass(codecs.BufferedIncrementalDecoder, "_buffer_decode", decode),
        name,
    )
