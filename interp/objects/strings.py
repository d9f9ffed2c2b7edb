"""`str`. A string's `text` is a host string, laid out as `code_points` describes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interp import memory
from interp.objects.base import OperationError, W_Root
from interp.objects.code_points import offset_after, point_text, width_at
from interp.objects.texts import ASCII, LONGEST_COPIED, NARROW, SUM, W_Text, has_part, require_units
from translator.restricted.arrays import Array, array_of, new_array
from translator.restricted.hints import inline, out_of_line, pure
from translator.restricted.words import unsigned_lt

if TYPE_CHECKING:
    from interp.objects.typeobject import W_Type


class W_Str(W_Text):
    @inline
    def type_of(self) -> W_Type:
        from interp.objects import types

        return types.STR

    @inline
    def is_bytes(self) -> bool:
        return False

    @inline
    def is_like(self, w_other: W_Root) -> bool:
        return isinstance(w_other, W_Str)

    @inline
    def like(self, text: str) -> W_Text:
        return new_str(text)

    @inline
    def part(self, text: str) -> W_Text:
        return _substring(self, text)

    @inline
    def joined(self, w_other: W_Text) -> W_Text:
        return _concatenate(self, w_other)

    @inline
    def item(self, w_key: W_Root) -> W_Root:
        from interp.objects import slices

        return _character(self, slices.to_position(w_key, "string"))

    def equals(self, w_other: W_Root) -> bool:
        if isinstance(w_other, W_Str):
            return self.text == w_other.text
        return super().equals(w_other)

    @inline
    def contains(self, w_item: W_Root) -> bool:
        w_part = w_item.plain()
        if isinstance(w_part, W_Str):
            return has_part(self.text, w_part.text)
        raise _not_a_part(w_item)

    @inline
    def iterate(self) -> W_Root:
        from interp.objects.text_iterators import W_StrIterator

        return W_StrIterator(self.text)

    def characters(self) -> Array[W_Root]:
        memory.require(self.length(), 8)
        text, offset, characters = self.text, 0, new_array(W_Root, self.length())
        for index in range(len(characters)):
            characters[index] = character_at(text, offset)
            offset = offset_after(text, offset)
        return characters

    @inline
    def to_str(self) -> str:
        return self.text

    @inline
    def to_format(self, spec: str) -> str:
        from interp.objects import format_spec

        return format_spec.format_text(self.text, spec)


@inline
@pure
def new_str(text: str) -> W_Str:
    return W_Str(text)


@pure
def from_point(point: int) -> W_Str:
    return _LATIN_1[point] if point < 256 else W_Str(point_text(point))


@pure
def character_at(text: str, offset: int) -> W_Str:
    unit = ord(text[offset])
    return _LATIN_1[unit] if unit < 256 else W_Str(text[offset : offset + width_at(text, offset)])


@pure
def _character(w_str: W_Str, position: int) -> W_Str:
    flat = w_str.flat
    if flat is not None and w_str.is_narrow() and unsigned_lt(position, len(flat)):
        return character_at(flat, position)
    return _any_character(w_str, position)


@out_of_line
def _any_character(w_str: W_Str, position: int) -> W_Str:
    length = w_str.length()
    index = position + length if position < 0 else position
    if not unsigned_lt(index, length):
        from interp.objects import errors

        raise errors.index_error("string index out of range")
    if w_str.flat is None:
        return character_at(w_str.piece(w_str.offset_of(index), w_str.offset_of(index + 1)), 0)
    return character_at(w_str.text, w_str.offset_of(index))


@pure
def _substring(w_whole: W_Str, text: str) -> W_Str:
    if len(text) == 1:
        return character_at(text, 0)
    w_part = W_Str(text)
    if w_whole.is_narrow():
        w_part.offsets = ASCII if w_whole.offsets is ASCII else NARROW
    return w_part


@pure
def _concatenate(w_first: W_Text, w_second: W_Text) -> W_Str:
    flat = w_first.flat
    if flat is None or len(flat) > LONGEST_COPIED:
        return _concatenate_long(w_first, w_second)
    return _copied_sum(w_first, w_second)


def _copied_sum(w_first: W_Text, w_second: W_Text) -> W_Str:
    w_sum = W_Str(w_first.text + w_second.text)
    if w_first.is_narrow() and len(w_second.layout()) == 0:
        w_sum.offsets = w_first.offsets if w_first.offsets is w_second.offsets else NARROW
    return w_sum


@out_of_line
def _concatenate_long(w_first: W_Text, w_second: W_Text) -> W_Str:
    before = w_first.unit_count()
    after = before + w_second.unit_count()
    # A builder's room doubles, so ask only when the length passes a power of two.
    if w_first.growth is None or before ^ after > before:
        require_units(after)
    if w_first.growth is None:
        w_sum = _copied_sum(w_first, w_second)
        w_sum.growth = SUM
    else:
        w_sum = W_Str("")
        w_sum.grow_from(w_first, w_second)
    return w_sum


@pure
def _not_a_part(w_item: W_Root) -> OperationError:
    from interp.objects import errors

    given = errors.type_name(w_item)
    return errors.type_error(f"'in <string>' requires string as left operand, not {given}")


def encode_text(text: str) -> str:
    """The `text` of the string that the translating Python spells so. Not restricted Python."""
    return text if text.isascii() else "".join(point_text(ord(char)) for char in text)


_interned: dict[str, W_Str] = {}


def intern(text: str) -> W_Str:
    """The one prebuilt string with this content. Not restricted Python."""
    w_str = _interned.get(text)
    if w_str is None:
        w_str = _interned[text] = W_Str(encode_text(text))
        w_str.to_hash()
        w_str.layout()
    return w_str


_LATIN_1 = array_of(W_Str, [intern(chr(point)) for point in range(256)])
w_empty_str = intern("")
