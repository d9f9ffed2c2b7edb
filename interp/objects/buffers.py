"""Reading and writing part of a bytes-like object, and numbers as bytes."""

from __future__ import annotations

from interp.objects import errors, longs
from interp.objects.base import W_Root
from interp.objects.byte_arrays import W_ByteArray
from interp.objects.byte_strings import W_Buffer, W_Bytes, new_byte_string
from interp.objects.ints import W_Int
from translator.restricted import binary, host
from translator.restricted.hints import pure
from translator.restricted.host import Builder
from translator.restricted.words import WORD_MAX, wrap_shl


class W_Exporter(W_Buffer):
    """A bytes-like object other than `bytes` and `bytearray`. Ranges are within its length."""

    def byte_length(self) -> int:
        raise AssertionError

    def item_format(self) -> str:
        raise AssertionError

    def is_writable(self) -> bool:
        return True

    def read_bytes(self, start: int, count: int) -> str:
        raise AssertionError

    def write_bytes(self, start: int, data: str) -> None:
        raise AssertionError

    def snapshot(self) -> W_Bytes:
        return new_byte_string(self.read_bytes(0, self.byte_length()))


def length_of(w_object: W_Root) -> int:
    if isinstance(w_object, W_ByteArray):
        return w_object.size
    w_plain = w_object.plain()
    if isinstance(w_plain, W_Exporter):
        return w_plain.byte_length()
    if isinstance(w_plain, W_Bytes) or isinstance(w_plain, W_ByteArray):
        return w_plain.length()
    given = errors.type_name(w_object)
    raise errors.type_error(f"a bytes-like object is required, not '{given}'")


def is_writable(w_object: W_Root) -> bool:
    w_plain = w_object.plain()
    return (
        w_plain.is_writable()
        if isinstance(w_plain, W_Exporter)
        else isinstance(w_plain, W_ByteArray)
    )


def writable_length(w_object: W_Root, function: str) -> int:
    if not is_writable(w_object):
        given = errors.type_name(w_object)
        raise errors.type_error(
            f"{function}argument must be read-write bytes-like object, not {given}"
        )
    return length_of(w_object)


def read(w_object: W_Root, start: int, count: int) -> str:
    w_plain = w_object.plain()
    if isinstance(w_plain, W_Exporter):
        return w_plain.read_bytes(start, count)
    if isinstance(w_plain, W_ByteArray):
        return binary.bytes_to_data(w_plain.data, w_plain.first + start, count)
    assert isinstance(w_plain, W_Bytes)
    return w_plain.text[start : start + count]


def byte_at(w_object: W_Root, index: int) -> int:
    if isinstance(w_object, W_ByteArray):
        return w_object.data[w_object.first + index]
    return ord(
        w_object.text[index] if isinstance(w_object, W_Bytes) else read(w_object, index, 1)[0]
    )


def set_byte(w_object: W_Root, index: int, byte: int) -> None:
    if isinstance(w_object, W_ByteArray):
        w_object.set_byte(index, byte)
    else:
        write(w_object, index, chr(byte))


def read_all(w_object: W_Root) -> str:
    return read(w_object, 0, length_of(w_object))


def write(w_object: W_Root, start: int, data: str) -> None:
    if start + len(data) > length_of(w_object):
        raise errors.error(errors.BUFFER_ERROR, "the buffer has been resized")
    w_plain = w_object.plain()
    if isinstance(w_plain, W_Exporter):
        w_plain.write_bytes(start, data)
    else:
        assert isinstance(w_plain, W_ByteArray)
        w_plain.write(start, 1, data)


@pure
def word_at(data: str, start: int, size: int, is_big_endian: bool) -> int:
    word = 0
    for index in range(size):
        word = wrap_shl(word, 8) | ord(data[start + (index if is_big_endian else size - 1 - index)])
    return word


def add_word(builder: Builder, word: int, size: int, is_big_endian: bool) -> None:
    for index in range(size):
        shift = 8 * (size - 1 - index if is_big_endian else index)
        host.builder_add_unit(builder, word >> shift & 0xFF)


@pure
def with_sign(word: int, size: int) -> int:
    return wrap_shl(word, 64 - 8 * size) >> (64 - 8 * size)


def unsigned_word(w_int: W_Root) -> int:
    """The bits of an int from 0 to 2⁶⁴ - 1."""
    if isinstance(w_int, W_Int):
        return w_int.value
    assert isinstance(w_int, longs.W_Wide) and longs.clamped(w_int) == WORD_MAX
    return w_int.low
