"""The constructor of `bytes`, and the methods that `str` does not share."""

from __future__ import annotations

from interp.objects import byte_strings, errors, numbers, slots, space, text_codecs
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import W_Bytes, data_of, new_byte_string, w_empty_bytes
from interp.objects.gateway import class_method, constructor, method, static_method
from interp.objects.int_text import DIGIT_VALUES, LOWER_DIGITS
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.text_algorithms import repeat, translate_bytes
from interp.objects.text_iterators import BYTES_ITERATOR, W_BytesIterator
from interp.objects.texts import W_Text, require_units
from interp.objects.types import BYTES
from interp.objects.unicode_data import is_ascii_space
from translator.restricted.arrays import Bytes, new_bytes
from translator.restricted.binary import bytes_to_data, data_to_bytes
from translator.restricted.hints import inline, pure, rare, sketching

_ALL_BYTES = "".join(map(chr, range(256)))

slots.expose(W_Bytes, BYTES, binary=[ops.ADD, ops.MUL], reflected=[ops.MUL])
slots.expose(W_BytesIterator, BYTES_ITERATOR)


@constructor(BYTES)
@inline
def call_bytes(
    w_source: W_Root | None = None, encoding: str | None = None, errors_: str | None = None
) -> W_Root:
    w_bytes = make_bytes(w_source, encoding, errors_)
    if sketching():
        return new_byte_string(data_of(w_bytes))
    if isinstance(w_bytes, W_Bytes):
        return w_bytes
    rare()
    return w_bytes


def make_bytes(w_source: W_Root | None, encoding: str | None, errors_: str | None) -> W_Root:
    w_plain = None if w_source is None else w_source.plain()
    if isinstance(w_plain, W_Str):
        if encoding is not None:
            handler = "strict" if errors_ is None else errors_
            return new_byte_string(text_codecs.encode(w_plain.text, encoding, handler))
    elif encoding is not None or errors_ is not None:
        which = "errors" if encoding is None else "encoding"
        raise errors.type_error(f"{which} without a string argument")
    if w_source is None:
        return w_empty_bytes
    w_bytes = byte_strings.by_special_method(w_source)
    if w_bytes is not None:
        return w_bytes
    if isinstance(w_plain, W_Str):
        raise errors.type_error("string argument without an encoding")
    if (count := zero_count(w_source)) < 0:
        return byte_strings.bytes_from(w_source)
    return new_byte_string(repeat("\0", count))


def zero_count(w_source: W_Root) -> int:
    """-1 if it is no number, and so may give the bytes themselves."""
    if not numbers.has_index(w_source):
        return -1
    try:
        count = numbers.to_count(w_source)
    except OperationError as error:
        if error.matches(errors.TYPE_ERROR):
            return -1
        raise
    if count < 0:
        raise errors.value_error("negative count")
    return count


@method(BYTES, "__bytes__")
@inline
def itself(self: W_Bytes, /) -> W_Bytes:
    return self


@method(BYTES)
@inline
def decode(self: W_Bytes, /, encoding: str = "utf-8", errors_: str = "strict") -> str:
    return text_codecs.decode_bytes(self, encoding, errors_)


@method(BYTES, "hex")
def to_hex(self: W_Bytes, /, w_sep: W_Root | None = None, bytes_per_sep: int = 1) -> str:
    data = self.text
    separator = "" if w_sep is None else _hex_separator(w_sep)
    is_grouped = len(separator) != 0 and bytes_per_sep != 0
    require_units(3 * len(data))
    digits = new_bytes(2 * len(data))
    for index, byte in enumerate(data_to_bytes(data)):
        digits[2 * index] = ord(LOWER_DIGITS[byte >> 4])
        digits[2 * index + 1] = ord(LOWER_DIGITS[byte & 15])
    if is_grouped:
        return _grouped(digits, ord(separator[0]), bytes_per_sep)
    return bytes_to_data(digits, 0, len(digits))


def _grouped(digits: Bytes, separator: int, size: int) -> str:
    """Groups are counted from the right, unless their size is negative."""
    pairs = len(digits) >> 1
    grouped, count = new_bytes(3 * pairs), 0
    for index in range(pairs):
        if index != 0 and (pairs - index if size > 0 else index) % size == 0:
            grouped[count] = separator
            count += 1
        grouped[count], grouped[count + 1] = digits[2 * index], digits[2 * index + 1]
        count += 2
    return bytes_to_data(grouped, 0, count)


def _hex_separator(w_sep: W_Root) -> str:
    if w_sep.length() != 1:
        raise errors.value_error("sep must be length 1.")
    w_text = w_sep.plain()
    if not isinstance(w_text, W_Text):
        raise errors.type_error("sep must be str or bytes.")
    if not w_text.is_ascii():
        raise errors.value_error("sep must be ASCII.")
    return w_text.text


@class_method(BYTES)
def fromhex(w_class: W_Root, text: str, /) -> W_Root:
    data, count = new_bytes(len(text) >> 1), 0
    offset = 0
    while offset < len(text):
        high, low = _digit_at(text, offset), _digit_at(text, offset + 1)
        if high | low < 16:
            data[count] = high << 4 | low
            count += 1
            offset += 2
        elif is_ascii_space(ord(text[offset])):
            offset += 1
        else:
            raise _not_hexadecimal(offset + int(high < 16))
    w_bytes = new_byte_string(bytes_to_data(data, 0, count))
    return w_bytes if w_class is BYTES else space.call1(w_class, w_bytes)


def _digit_at(text: str, offset: int) -> int:
    return ord(DIGIT_VALUES[min(ord(text[offset]), 255)]) if offset < len(text) else 16


def _not_hexadecimal(offset: int) -> OperationError:
    return errors.value_error(f"non-hexadecimal number found in fromhex() arg at position {offset}")


@method(BYTES)
@pure
def translate(self: W_Bytes, w_table: W_Root, /, w_delete: W_Root = w_empty_bytes) -> W_Bytes:
    table = "" if w_table is w_None else data_of(w_table)
    if w_table is not w_None and len(table) != 256:
        raise errors.value_error("translation table must be 256 characters long")
    data, unwanted = self.text, data_of(w_delete)
    if len(unwanted) != 0:
        data = _without(data, unwanted)
    return new_byte_string(data if w_table is w_None else translate_bytes(data, table))


def _without(data: str, unwanted: str) -> str:
    is_unwanted, array, count = new_bytes(256), data_to_bytes(data), 0
    for index in range(len(unwanted)):
        is_unwanted[ord(unwanted[index])] = 1
    for byte in array:
        array[count] = byte
        count += 1 - is_unwanted[byte]
    return bytes_to_data(array, 0, count)


@static_method(BYTES)
@pure
def maketrans(w_from: W_Root, w_to: W_Root, /) -> W_Bytes:
    old, new = data_of(w_from), data_of(w_to)
    if len(old) != len(new):
        raise errors.value_error("maketrans arguments must have same length")
    table = data_to_bytes(_ALL_BYTES)
    for index in range(len(old)):
        table[ord(old[index])] = ord(new[index])
    return new_byte_string(bytes_to_data(table, 0, 256))
