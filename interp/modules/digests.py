"""The `_digests` module: the hash functions that both VMs have."""

from __future__ import annotations

from typing import Final

from interp.modules.registry import BuiltinModule
from interp.objects import buffers, bytes_methods, errors, gateway
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes, is_buffer, new_byte_string, w_empty_bytes
from interp.objects.descriptors import address_of
from interp.objects.gateway import getter, method
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted import binary
from translator.restricted.hints import inline
from translator.restricted.host import Handle

MODULE = BuiltinModule("_digests", home=__name__)
HASH = MODULE.new_type("_hashlib.HASH")


class W_Hash(W_Root):
    name: Final[str]
    digester: Final[Handle]

    def __init__(self, name: str, digester: Handle) -> None:
        self.name = name
        self.digester = digester

    @inline
    def type_of(self) -> W_Type:
        return HASH


def _new_hash(
    name: str, host_name: str, w_string: W_Root = w_empty_bytes, *, usedforsecurity: bool = True
) -> W_Hash:
    w_hash = W_Hash(name, binary.digest_new(host_name))
    update(w_hash, w_string)
    return w_hash


for _host_name in ("MD5", "SHA-1", "SHA-256", "SHA-384", "SHA-512"):
    _name = _host_name.lower().replace("-", "")
    MODULE.constant(
        _name, gateway.builtin(_new_hash, _name, module="_digests", fixed=(_name, _host_name))
    )


@MODULE.function()
def message_bytes(w_data: W_Root, /) -> W_Bytes:
    if isinstance(w_data.plain(), W_Str):
        raise errors.type_error("Strings must be encoded before hashing")
    if not is_buffer(w_data):
        raise errors.type_error("object supporting the buffer API required")
    return new_byte_string(buffers.read_all(w_data))


@method(HASH)
def update(self: W_Hash, w_data: W_Root, /) -> None:
    binary.digest_add(self.digester, binary.data_to_bytes(message_bytes(w_data).text))


@method(HASH)
def digest(self: W_Hash, /) -> W_Bytes:
    array = binary.digest_so_far(self.digester)
    return new_byte_string(binary.bytes_to_data(array, 0, len(array)))


@method(HASH)
def hexdigest(self: W_Hash, /) -> str:
    return bytes_methods.to_hex(digest(self), None, 1)


@method(HASH)
def copy(self: W_Hash, /) -> W_Hash:
    return W_Hash(self.name, binary.digest_copy(self.digester))


@method(HASH)
def __repr__(self: W_Hash, /) -> str:
    return f"<{self.name} _hashlib.HASH object @ {address_of(self)}>"


@getter(HASH)
def name(self: W_Hash) -> str:
    return self.name


@getter(HASH)
def digest_size(self: W_Hash) -> int:
    return len(binary.digest_so_far(self.digester))


@getter(HASH)
def block_size(self: W_Hash) -> int:
    return 128 if digest_size(self) > 32 else 64
