"""Decodes a character at a time, for data that the host cannot be trusted with."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from interp.objects import (
    codec_errors,
    errors,
    text_repr,
)
from interp.objects.byte_strings import new_byte_string
from interp.objects.code_points import (
    MAX_POINT,
    add_point,
    is_surrogate,
)
from translator.restricted import host
from translator.restricted.host import Builder

if TYPE_CHECKING:
    from interp.objects.text_codecs import Codec


class Decoder:
    """Each step reads at an offset, and gives the offset to go on from."""

    codec: Final[Codec]
    data: Final[str]
    handler: Final[str]
    builder: Final[Builder]

    def __init__(self, codec: Codec, data: str, handler: str) -> None:
        self.codec = codec
        self.data = data
        self.handler = handler
        self.builder = host.builder_new()

    def run(self, offset: int) -> str:
        while offset < len(self.data):
            byte = ord(self.data[offset])
            if self.codec.unit_size != 1:
                offset = self._read_units(offset)
            elif byte < 0x80:
                offset = self.accept(byte, offset + 1)
            elif self.codec.is_unicode():
                offset = self._read_sequence(offset)
            else:
                offset = self.reject(offset, offset + 1, "ordinal not in range(128)")
        return host.builder_text(self.builder)

    def _read_sequence(self, start: int) -> int:
        data = self.data
        lead = ord(data[start])
        if not 0xC2 <= lead <= 0xF4:
            return self.reject(start, start + 1, "invalid start byte")
        length = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
        point = lead & 0x7F >> length
        # The second byte's range rules out overlong forms, surrogates and what is beyond Unicode.
        least = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
        most = 0x8F if lead == 0xF4 else 0xBF
        if lead == 0xED and not (self.handler == "surrogatepass" and self._continues(start + 2)):
            most = 0x9F
        for offset in range(start + 1, start + length):
            if offset == len(data):
                return self.reject(start, offset, "unexpected end of data")
            if not least <= ord(data[offset]) <= most:
                return self.reject(start, offset, "invalid continuation byte")
            point = point << 6 | ord(data[offset]) & 0x3F
            least, most = 0x80, 0xBF
        return self.accept(point, start + length)

    def _continues(self, offset: int) -> bool:
        return offset < len(self.data) and ord(self.data[offset]) >> 6 == 2

    def _read_units(self, start: int) -> int:
        data, stop = self.data, start + self.codec.unit_size
        if stop > len(data):
            return self.reject(start, len(data), "truncated data")
        unit = self.codec.read_unit(data, start)
        if unit > MAX_POINT:
            return self.reject(start, stop, "code point not in range(0x110000)")
        begins_pair = self.codec.unit_size == 2 and 0xD800 <= unit < 0xDC00
        if begins_pair and stop + 2 <= len(data):
            second = self.codec.read_unit(data, stop)
            if 0xDC00 <= second < 0xE000:
                return self.accept((unit - 0xD7C0) << 10 | second & 0x3FF, stop + 2)
        if not is_surrogate(unit) or self.handler == "surrogatepass":
            return self.accept(unit, stop)
        if self.codec.unit_size == 4:
            reason = "code point in surrogate code point range(0xd800, 0xe000)"
            return self.reject(start, stop, reason)
        if begins_pair and stop + 2 > len(data):
            return self.reject(start, len(data), "unexpected end of data")
        reason = "illegal UTF-16 surrogate" if begins_pair else "illegal encoding"
        return self.reject(start, stop, reason)

    def accept(self, point: int, stop: int) -> int:
        add_point(self.builder, point)
        return stop

    def reject(self, start: int, stop: int, reason: str) -> int:
        handler, byte = self.handler, ord(self.data[start])
        if handler == "ignore":
            return stop
        if handler == "replace":
            return self.accept(0xFFFD, stop)
        if handler == "surrogateescape" and byte >= 0x80:
            while start < stop and ord(self.data[start]) >= 0x80:
                start = self.accept(0xDC00 | ord(self.data[start]), start + 1)
            return start
        if handler == "backslashreplace":
            for offset in range(start, stop):
                host.builder_add(self.builder, text_repr.escape(ord(self.data[offset])))
            return stop
        if handler == "xmlcharrefreplace" or handler == "namereplace":
            raise errors.type_error("don't know how to handle UnicodeDecodeError in error callback")
        w_data = new_byte_string(self.data)
        failure = codec_errors.failure(
            errors.UNICODE_DECODE_ERROR, self.codec.name, w_data, start, stop, reason
        )
        w_replacement, stop = codec_errors.recover(handler, failure, len(self.data))
        host.builder_add(self.builder, w_replacement.text)
        return stop
