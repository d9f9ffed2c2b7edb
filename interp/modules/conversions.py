"""The `binascii` module: hexadecimal, base 64 and checksums."""

from __future__ import annotations

from interp.modules.registry import BuiltinModule
from interp.objects import buffers, bytes_methods, errors, int_text, numbers, space
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import W_Bytes, is_buffer, new_byte_string
from interp.objects.ints import new_int
from interp.objects.strings import W_Str
from translator.restricted import host
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import baked, inline

MODULE = BuiltinModule("binascii", home=__name__)
ERROR = MODULE.new_exception("binascii.Error", errors.VALUE_ERROR)
MODULE.new_exception("binascii.Incomplete", errors.EXCEPTION)

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

_SEXTETS = "".join(chr(_ALPHABET.find(chr(byte)) & 0xFF) for byte in range(256))
_NO_SEXTET = 0xFF
_ZERO = new_int(0)


def _remainder(byte: int) -> int:
    for _ in range(8):
        byte = byte >> 1 ^ 0xEDB88320 * (byte & 1)
    return byte


@baked
def _remainders() -> Array[int]:
    """Row `n` is for a byte that is followed by `n` more, so that sixteen are taken at once."""
    table = list(map(_remainder, range(256)))
    for index in range(15 * 256):
        table.append(table[index] >> 8 ^ table[table[index] & 0xFF])
    return array_of(int, table)


def conversion_error(message: str) -> OperationError:
    return errors.error(ERROR, message)


def ascii_data(w_data: W_Root) -> str:
    w_text = w_data.plain()
    if isinstance(w_text, W_Str):
        if not w_text.is_ascii():
            raise errors.value_error("string argument should contain only ASCII characters")
        return w_text.text
    if not is_buffer(w_data):
        given = errors.type_name(w_data)
        raise errors.type_error(f"argument should be bytes, buffer or ASCII string, not '{given}'")
    return buffers.read_all(w_data)


def low_bits(w_int: W_Root, mask: int) -> int:
    return space.to_word(space.binary(ops.AND, numbers.to_index(w_int), new_int(mask)))


@MODULE.function("b2a_hex")
@MODULE.function()
def hexlify(w_data: W_Root, w_sep: W_Root | None = None, bytes_per_sep: int = 1) -> W_Bytes:
    return new_byte_string(
        bytes_methods.to_hex(new_byte_string(buffers.read_all(w_data)), w_sep, bytes_per_sep)
    )


@MODULE.function("a2b_hex")
@MODULE.function()
def unhexlify(w_digits: W_Root, /) -> W_Bytes:
    digits, data = ascii_data(w_digits), host.builder_new()
    if len(digits) & 1 != 0:
        raise conversion_error("Odd-length string")
    for offset in range(0, len(digits), 2):
        high, low = (
            int_text.digit_value(ord(digits[offset])),
            int_text.digit_value(ord(digits[offset + 1])),
        )
        if high >= 16 or low >= 16:
            raise conversion_error("Non-hexadecimal digit found")
        host.builder_add_unit(data, high << 4 | low)
    return new_byte_string(host.builder_text(data))


@MODULE.function()
def b2a_base64(w_data: W_Root, /, *, newline: bool = True) -> W_Bytes:
    data, text = buffers.read_all(w_data), host.builder_new()
    for offset in range(0, len(data), 3):
        count = min(len(data) - offset, 3)
        bits = buffers.word_at(data, offset, count, True) << 8 * (3 - count)
        for index in range(4):
            letter = ord(_ALPHABET[bits >> (18 - 6 * index) & 63])
            host.builder_add_unit(text, letter if index <= count else ord("="))
    host.builder_add(text, "\n" if newline else "")
    return new_byte_string(host.builder_text(text))


@MODULE.function()
def a2b_base64(w_text: W_Root, /, *, strict_mode: bool = False) -> W_Bytes:
    text, data = ascii_data(w_text), host.builder_new()
    if strict_mode and text.startswith("="):
        raise conversion_error("Leading padding not allowed")
    count = bits = pads = 0
    is_padded = False
    for offset in range(len(text)):
        sextet = ord(_SEXTETS[ord(text[offset])])
        if text[offset] == "=":
            is_padded, pads = True, pads + int(count & 3 >= 2)
            if pads > 0 and (count & 3) + pads >= 4:
                if strict_mode and offset + 1 < len(text):
                    raise conversion_error("Excess data after padding")
                return new_byte_string(host.builder_text(data))
        elif sextet == _NO_SEXTET:
            if strict_mode:
                raise conversion_error("Only base64 data is allowed")
        elif strict_mode and is_padded:
            raise conversion_error("Discontinuous padding not allowed")
        else:
            bits, pads = (bits & 0xFF) << 6 | sextet, 0
            if count & 3 != 0:
                host.builder_add_unit(data, bits >> (6 - 2 * (count & 3)) & 0xFF)
            count += 1
    if count & 3 == 1:
        raise conversion_error(
            f"Invalid base64-encoded string: number of data characters ({count}) "
            "cannot be 1 more than a multiple of 4"
        )
    if count & 3 != 0:
        raise conversion_error("Incorrect padding")
    return new_byte_string(host.builder_text(data))


@MODULE.function()
def crc32(w_data: W_Root, w_crc: W_Root = _ZERO, /) -> int:
    data, crc = buffers.read_all(w_data), low_bits(w_crc, 0xFFFFFFFF) ^ 0xFFFFFFFF
    table, whole = _remainders(), len(data) & -16
    for start in range(0, whole, 16):
        # Only the first quarter waits for the block before it.
        rest = _remainder_of(table, data, start + 4, 8, 0)
        rest ^= _remainder_of(table, data, start + 8, 4, 0)
        rest ^= _remainder_of(table, data, start + 12, 0, 0)
        crc = rest ^ _remainder_of(table, data, start, 12, crc)
    for offset in range(whole, len(data)):
        crc = table[(crc ^ ord(data[offset])) & 0xFF] ^ crc >> 8
    return crc ^ 0xFFFFFFFF


@inline
def _remainder_of(table: Array[int], data: str, start: int, following: int, crc: int) -> int:
    """Of four bytes, when so many more follow them."""
    return (
        table[(following + 3 << 8) + ((ord(data[start]) ^ crc) & 0xFF)]
        ^ table[(following + 2 << 8) + ((ord(data[start + 1]) ^ crc >> 8) & 0xFF)]
        ^ table[(following + 1 << 8) + ((ord(data[start + 2]) ^ crc >> 16) & 0xFF)]
        ^ table[(following << 8) + ((ord(data[start + 3]) ^ crc >> 24) & 0xFF)]
    )


@MODULE.function()
def crc_hqx(w_data: W_Root, w_crc: W_Root, /) -> int:
    data, crc = buffers.read_all(w_data), low_bits(w_crc, 0xFFFF)
    for offset in range(len(data)):
        crc ^= ord(data[offset]) << 8
        for _ in range(8):
            crc = (crc << 1 ^ 0x1021 * (crc >> 15)) & 0xFFFF
    return crc
