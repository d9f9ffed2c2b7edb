"""The codecs ASCII, Latin-1, UTF-8, UTF-16 and UTF-32, and finding a codec by its name.

Encoded data is a host string with a unit for each byte, as `bytes` holds it.
"""

from __future__ import annotations

import codecs
from encodings.aliases import aliases
from typing import Final

from interp.objects import (
    codec_errors,
    errors,
    registered_codecs,
    text_case,
    unicode_data,
)
from interp.objects.byte_strings import new_byte_string
from interp.objects.code_points import (
    MAX_POINT,
    all_below,
    count_points,
    count_wide,
    first_points,
    is_surrogate,
    point_at,
    width_at,
)
from interp.objects.strings import new_str
from interp.objects.text_decoder import Decoder
from interp.objects.texts import W_Text
from translator.restricted import host
from translator.restricted.arrays import array_of
from translator.restricted.hints import foldable, inline, is_constant, pure
from translator.restricted.host import Builder

_MARK = 0xFEFF


def spellings(*modules: str) -> str:
    """Every name of the codecs in these modules, between spaces. Not restricted Python."""
    names = {*modules, *(alias for alias, module in aliases.items() if module in modules)}
    return f" {' '.join(sorted(names))} "


class Codec:
    name: Final[str]  # as errors show it
    canonical_name: Final[str]
    spellings: Final[str]
    unit_size: Final[int]
    # The first code point that cannot be encoded, apart from surrogates.
    limit: Final[int]
    is_big_endian: Final[bool]
    has_mark: Final[bool]
    keeps_ascii: bool

    def __init__(
        self, name: str, canonical_name: str, known_as: str, unit_size: int, limit: int
    ) -> None:
        self.name = name
        self.canonical_name = canonical_name
        self.spellings = known_as
        self.unit_size = unit_size
        self.limit = limit
        self.is_big_endian = name.endswith("-be")
        self.has_mark = canonical_name in ("utf-8-sig", "utf-16", "utf-32")
        self.keeps_ascii = unit_size == 1 and not self.has_mark

    def refusal(self) -> str:
        return (
            "surrogates not allowed" if self.is_unicode() else f"ordinal not in range({self.limit})"
        )

    def is_unicode(self) -> bool:
        return self.limit > MAX_POINT

    def keeps(self, text: str) -> bool:
        """Whether the text and its encoding are the same units."""
        return self.keeps_ascii and all_below(text, 256 if self.limit == 256 else 128)

    def encode(self, text: str, handler: str) -> str:
        return text if self.keeps(text) else _encode(self, text, handler)

    def decode(self, data: str, handler: str) -> str:
        if self.keeps(data):
            return data
        if self is UTF_8:
            text = host.str_from_utf8(data)
            if host.str_find_unit(text, 0xFFFD, 0) < 0 and count_wide(text) == 0:
                return text
        if self.unit_size == 1:
            return Decoder(self.unmarked(data), data[self.mark_length(data) :], handler).run(0)
        return Decoder(self.unmarked(data), data, handler).run(self.mark_length(data))

    def unmarked(self, data: str) -> Codec:
        """The codec for what follows any byte order mark at the start of the data."""
        if not self.has_mark:
            return self
        if self.unit_size == 1:
            return UTF_8
        if self.unit_size == 2:
            return _UTF_16_BE if data.startswith("\xfe\xff") else _UTF_16_LE
        return _UTF_32_BE if data.startswith("\0\0\xfe\xff") else _UTF_32_LE

    def mark_length(self, data: str) -> int:
        mark = self.unmarked(data).encode("\ufeff", "strict") if self.has_mark else ""
        return len(mark) if data.startswith(mark) else 0

    def may_start_mark(self, data: str) -> bool:
        if self.unit_size == 1:
            return self.has_mark and len(data) < 3 and "\xef\xbb".startswith(data)
        return self.has_mark and len(data) < self.unit_size

    def whole_length(self, data: str) -> int:
        """The length of the data without any unfinished character at its end."""
        end = len(data) - len(data) % self.unit_size
        if self.unit_size == 2 and end > 0 and self.read_unit(data, end - 2) >> 10 == 0x36:
            return end - 2
        if self.unit_size == 1 and self.is_unicode():
            for count in range(1, min(end, 3) + 1):
                byte = ord(data[end - count])
                if byte >> 6 != 2:
                    is_short = 0xC2 <= byte <= 0xF4 and count <= 1 + int(byte >= 0xE0) + int(
                        byte >= 0xF0
                    )
                    return end - count if is_short else end
        return end

    def accepts(self, point: int) -> bool:
        return point < self.limit and not is_surrogate(point)

    def add_encoded(self, builder: Builder, point: int) -> None:
        if self.unit_size == 1 and self.is_unicode() and point >= 0x80:
            following = 1 if point < 0x800 else 2 if point < 0x10000 else 3
            host.builder_add_unit(builder, 0xFF80 >> following & 0xFF | point >> 6 * following)
            for index in range(following - 1, -1, -1):
                host.builder_add_unit(builder, 0x80 | point >> 6 * index & 0x3F)
        elif self.unit_size == 2 and point > 0xFFFF:
            self.add_encoded(builder, 0xD7C0 + (point >> 10))
            self.add_encoded(builder, 0xDC00 | point & 0x3FF)
        else:
            for index in range(self.unit_size):
                host.builder_add_unit(builder, point >> self._shift_of(index) & 0xFF)

    def read_unit(self, data: str, offset: int) -> int:
        unit = 0
        for index in range(self.unit_size):
            unit |= ord(data[offset + index]) << self._shift_of(index)
        return unit

    def _shift_of(self, index: int) -> int:
        return 8 * (self.unit_size - 1 - index if self.is_big_endian else index)


def _codec(name: str, unit_size: int, limit: int = MAX_POINT + 1) -> Codec:
    """Not restricted Python."""
    known_as = spellings(name.replace("-", "_"))
    return Codec(name.removesuffix("-sig"), codecs.lookup(name).name, known_as, unit_size, limit)


UTF_8 = _codec("utf-8", 1)
_UTF_16_LE, _UTF_16_BE = _codec("utf-16-le", 2), _codec("utf-16-be", 2)
_UTF_32_LE, _UTF_32_BE = _codec("utf-32-le", 4), _codec("utf-32-be", 4)
_CODECS = array_of(
    Codec,
    [UTF_8, _codec("ascii", 1, 128), _codec("latin-1", 1, 256), _codec("utf-8-sig", 1)]
    + [_codec("utf-16", 2), _UTF_16_LE, _UTF_16_BE, _codec("utf-32", 4), _UTF_32_LE, _UTF_32_BE],
)
_KNOWN_TO_PYTHON = spellings(*aliases.values(), "idna", "punycode")


def find_codec(encoding: str) -> Codec:
    if (codec := built_in(encoding)) is not None:
        return codec
    if f" {_normalized(encoding)} " in _KNOWN_TO_PYTHON:
        raise errors.unsupported(f"the encoding '{encoding}'")
    raise errors.error(errors.LOOKUP_ERROR, f"unknown encoding: {encoding}")


@foldable
def runs_no_code(encoding: str, handler: str) -> bool:
    return built_in(encoding) is not None and f" {handler} " in codec_errors.STANDARD_HANDLERS


def built_in(encoding: str) -> Codec | None:
    for codec in _CODECS:
        if codec.name == encoding or (encoding == "UTF-8" and codec is UTF_8):
            return codec
    spelling = f" {_normalized(encoding)} "
    for codec in _CODECS:
        if spelling in codec.spellings:
            return codec
    from interp.objects import other_codecs

    return other_codecs.find(spelling)


def _normalized(encoding: str) -> str:
    name, after_gap = "", False
    for index in range(len(encoding)):
        flags = unicode_data.flags_in(ord(encoding[index]), True)
        is_gap = flags & unicode_data.ALPHANUMERIC == 0 and encoding[index] != "."
        if not is_gap:
            name += "_" + encoding[index] if after_gap and name != "" else encoding[index]
        after_gap = is_gap
    return text_case.lower(name, True)


def encode(text: str, encoding: str, handler: str) -> str:
    return _encode_any(new_str(text), encoding, handler)


@inline
def encode_string(w_str: W_Text, encoding: str, handler: str) -> str:
    if is_constant(encoding) and is_constant(handler) and runs_no_code(encoding, handler):
        return _encode_plainly(w_str, encoding, handler)
    return _encode_any(w_str, encoding, handler)


@pure
def _encode_plainly(w_str: W_Text, encoding: str, handler: str) -> str:
    return _encode_any(w_str, encoding, handler)


def _encode_any(w_str: W_Text, encoding: str, handler: str) -> str:
    """A string remembers whether it is ASCII."""
    if (codec := built_in(encoding)) is None and registered_codecs.can_be_asked():
        return registered_codecs.convert(w_str, encoding, handler)
    codec = find_codec(encoding) if codec is None else codec
    if codec.keeps_ascii and w_str.is_ascii():
        return w_str.text
    if codec is UTF_8:
        return _encode(codec, w_str.text, handler)
    return codec.encode(w_str.text, handler)


def _encode(codec: Codec, text: str, handler: str) -> str:
    if codec is UTF_8:
        data = host.str_to_utf8(text)
        # The host misreads a wide code point, as a sequence that starts with this byte.
        if host.str_find_unit(data, 0xF0, 0) < 0:
            return data
    builder = host.builder_new()
    if codec.has_mark:
        codec.add_encoded(builder, _MARK)
    offset = 0
    while offset < len(text):
        point = point_at(text, offset)
        if point < 0x80 and codec.keeps_ascii:
            host.builder_add_unit(builder, point)
        elif codec.accepts(point) or (handler == "surrogatepass" and codec.is_unicode()):
            codec.add_encoded(builder, point)
        elif handler == "surrogateescape" and point >> 7 == 0x1B9 and codec.unit_size == 1:
            host.builder_add_unit(builder, point & 0xFF)
        elif (replacement := codec_errors.replacement(point, handler)) is not None:
            for index in range(len(replacement)):
                codec.add_encoded(builder, ord(replacement[index]))
        else:
            offset = _encode_by_handler(codec, builder, text, offset, handler)
            continue
        offset += width_at(text, offset)
    return host.builder_text(builder)


def _encode_by_handler(codec: Codec, builder: Builder, text: str, offset: int, handler: str) -> int:
    """Gives the offset to go on from."""
    end = offset + width_at(text, offset)
    while codec.unit_size == 1 and end < len(text) and not codec.accepts(point_at(text, end)):
        end += width_at(text, end)
    start, stop = count_points(text[:offset]), count_points(text[:end])
    w_text = new_str(text)
    failure = codec_errors.failure(
        errors.UNICODE_ENCODE_ERROR, codec.name, w_text, start, stop, codec.refusal()
    )
    w_replacement, stop = codec_errors.recover(handler, failure, w_text.length())
    replacement, at = w_replacement.text, 0
    if w_replacement.is_bytes():
        host.builder_add(builder, replacement)
    while not w_replacement.is_bytes() and at < len(replacement):
        if not codec.accepts(point_at(replacement, at)):
            raise failure
        codec.add_encoded(builder, point_at(replacement, at))
        at += width_at(replacement, at)
    return len(first_points(text, stop))


def decode(data: str, encoding: str, handler: str) -> str:
    return _decode_any(new_byte_string(data), encoding, handler)


@inline
def decode_bytes(w_bytes: W_Text, encoding: str, handler: str) -> str:
    if is_constant(encoding) and is_constant(handler) and runs_no_code(encoding, handler):
        return _decode_plainly(w_bytes, encoding, handler)
    return _decode_any(w_bytes, encoding, handler)


@pure
def _decode_plainly(w_bytes: W_Text, encoding: str, handler: str) -> str:
    return _decode_any(w_bytes, encoding, handler)


def _decode_any(w_bytes: W_Text, encoding: str, handler: str) -> str:
    if (codec := built_in(encoding)) is None and registered_codecs.can_be_asked():
        return registered_codecs.convert(w_bytes, encoding, handler)
    codec = find_codec(encoding) if codec is None else codec
    if codec.keeps_ascii and w_bytes.is_ascii():
        return w_bytes.text
    return codec.decode(w_bytes.text, handler)
