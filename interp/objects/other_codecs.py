"""The codecs that map each byte to a character, and those that write escapes."""

from __future__ import annotations

import codecs
import encodings
import pkgutil
from importlib import import_module
from typing import Final

from interp.objects import errors, int_text, text_codecs, text_repr
from interp.objects.code_points import MAX_POINT, point_at, width_at
from interp.objects.text_codecs import Codec
from interp.objects.text_decoder import Decoder
from translator.restricted import host
from translator.restricted.hints import baked
from translator.restricted.host import Builder

_UNDEFINED = 0xFFFE
_LETTERS, _MEANINGS = "\\'\"abfnrtv", "\\'\"\a\b\f\n\r\t\v"


@baked
def _charmaps() -> str:
    """For each, its spellings between spaces, a bar, its name, a bar and its 256 characters."""
    records = []
    for module in sorted(each.name for each in pkgutil.iter_modules(encodings.__path__)):
        if module.startswith(("cp", "iso8859", "koi8", "mac_", "tis", "hp_", "kz", "pt", "palm")):
            table = getattr(import_module(f"encodings.{module}"), "decoding_table", None)
            if table is not None:
                records.append(
                    f"{text_codecs.spellings(module)}|{codecs.lookup(module).name}|{table}"
                )
    return "".join(records)


def find(spelling: str) -> Codec | None:
    if spelling in (" unicode_escape ", " raw_unicode_escape "):
        return EscapeCodec(spelling == " raw_unicode_escape ")
    records = _charmaps()
    at = records.find(spelling) if len(spelling) > 2 else -1
    if at < 0:
        return None
    name = host.str_find(records, "|", at) + 1
    table = host.str_find(records, "|", name) + 1
    return CharmapCodec(records[name : table - 1], records[table : table + 256])


class CharmapCodec(Codec):
    table: Final[str]

    def __init__(self, canonical_name: str, table: str) -> None:
        super().__init__("charmap", canonical_name, "", 1, 0)
        self.table = table
        for byte in range(128):
            self.keeps_ascii &= ord(table[byte]) == byte

    def accepts(self, point: int) -> bool:
        return point < _UNDEFINED and host.str_find_unit(self.table, point, 0) >= 0

    def add_encoded(self, builder: Builder, point: int) -> None:
        host.builder_add_unit(builder, host.str_find_unit(self.table, point, 0))

    def refusal(self) -> str:
        return "character maps to <undefined>"

    def decode(self, data: str, handler: str) -> str:
        decoder, offset = Decoder(self, data, handler), 0
        while offset < len(data):
            point = ord(self.table[ord(data[offset])])
            if point == _UNDEFINED:
                offset = decoder.reject(offset, offset + 1, self.refusal())
            else:
                offset = decoder.accept(point, offset + 1)
        return host.builder_text(decoder.builder)


class EscapeCodec(Codec):
    is_raw: Final[bool]

    def __init__(self, is_raw: bool) -> None:
        name = "raw-unicode-escape" if is_raw else "unicode-escape"
        super().__init__("rawunicodeescape" if is_raw else "unicodeescape", name, "", 1, 0)
        self.is_raw = is_raw
        self.keeps_ascii = False

    def encode(self, text: str, handler: str) -> str:
        builder, offset = host.builder_new(), 0
        while offset < len(text):
            point = point_at(text, offset)
            if point < 256 if self.is_raw else 32 <= point < 127 and point != 92:
                host.builder_add_unit(builder, point)
            elif point in (9, 10, 13, 92):
                host.builder_add(builder, "\\" + _LETTERS[_MEANINGS.find(chr(point))])
            else:
                host.builder_add(builder, text_repr.escape(point))
            offset += width_at(text, offset)
        return host.builder_text(builder)

    def decode(self, data: str, handler: str) -> str:
        decoder, offset = Decoder(self, data, handler), 0
        while offset < len(data):
            if data[offset] != "\\" or (self.is_raw and offset + 1 == len(data)):
                offset = decoder.accept(ord(data[offset]), offset + 1)
            elif offset + 1 == len(data):
                offset = decoder.reject(offset, offset + 1, "\\ at end of string")
            else:
                offset = self._escape(decoder, data, offset)
        return host.builder_text(decoder.builder)

    def _escape(self, decoder: Decoder, data: str, start: int) -> int:
        letter = data[start + 1]
        if letter == "u" or letter == "U" or (letter == "x" and not self.is_raw):
            count = 2 if letter == "x" else 4 if letter == "u" else 8
            point, end = _digits(data, start + 2, count, 16)
            if end < start + 2 + count:
                return decoder.reject(start, end, f"truncated \\{letter}{'X' * count} escape")
            if point > MAX_POINT:
                reason = "\\Uxxxxxxxx out of range" if self.is_raw else "illegal Unicode character"
                return decoder.reject(start, end, reason)
            return decoder.accept(point, end)
        if not self.is_raw:
            if letter == "N":
                raise errors.unsupported("\\N{...} in the codec 'unicode_escape'")
            if letter == "\n":
                return start + 2
            if letter in _LETTERS:
                return decoder.accept(ord(_MEANINGS[_LETTERS.find(letter)]), start + 2)
            point, end = _digits(data, start + 1, 3, 8)
            if end > start + 1:
                return decoder.accept(point, end)
        decoder.accept(92, start)
        return decoder.accept(ord(letter), start + 2)


def _digits(data: str, offset: int, most: int, base: int) -> tuple[int, int]:
    value, stop = 0, min(offset + most, len(data))
    while offset < stop and (digit := int_text.digit_value(ord(data[offset]))) < base:
        value, offset = value * base + digit, offset + 1
    return value, offset
