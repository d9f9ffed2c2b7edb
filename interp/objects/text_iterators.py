"""The iterators of `str` and `bytes`."""

from __future__ import annotations

from typing import Final

from interp.objects import types
from interp.objects.base import W_Root
from interp.objects.code_points import offset_after
from interp.objects.ints import new_int
from interp.objects.iterators import W_Iterator
from interp.objects.strings import character_at
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline, natural

STR_ITERATOR = types.builtin_type("str_iterator")
BYTES_ITERATOR = types.builtin_type("bytes_iterator")


class W_TextIterator(W_Iterator):
    text: Final[str]
    offset: int

    @inline
    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = 0


class W_StrIterator(W_TextIterator):
    @inline
    def type_of(self) -> W_Type:
        return STR_ITERATOR

    @inline
    def next(self) -> W_Root | None:
        offset = self.offset
        if offset >= len(self.text):
            return None
        self.offset = natural(offset_after(self.text, offset))
        return character_at(self.text, offset)


class W_BytesIterator(W_TextIterator):
    @inline
    def type_of(self) -> W_Type:
        return BYTES_ITERATOR

    @inline
    def next(self) -> W_Root | None:
        offset = self.offset
        if offset >= len(self.text):
            return None
        self.offset = offset + 1
        return new_int(ord(self.text[offset]))
