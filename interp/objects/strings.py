"""`str`.

A string's `text` is a host string. A code point in the Basic Multilingual Plane that is no
surrogate is one unit; any other is three, a high surrogate and two low ones. No code point's units
occur inside another's, so searching, splitting, joining, hashing and equality work on `text` as it
is, and only counting, indexing and ordering need to know about the wide ones.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from interp.objects.base import W_Root
from translator.restricted.hints import inline, pure
from translator.restricted.words import wrap_add, wrap_mul

if TYPE_CHECKING:
    from interp.objects.typeobject import W_Type


class W_Str(W_Root):
    text: Final[str]
    cached_hash: int  # 0 until it is asked for

    @inline
    def __init__(self, text: str) -> None:
        self.text = text
        self.cached_hash = 0

    @inline
    def type_of(self) -> W_Type:
        from interp.objects import types

        return types.STR

    def to_hash(self) -> int:
        value = self.cached_hash
        return value if value != 0 else self._compute_hash()

    @pure
    def _compute_hash(self) -> int:
        text = self.text
        value = 0
        for index in range(len(text)):
            value = wrap_add(wrap_mul(value, 1000003), ord(text[index]))
        value = (value & 0x3FFFFFFFFFFFFFFF) + 1
        self.cached_hash = value
        return value

    def equals(self, w_other: W_Root) -> bool:
        if isinstance(w_other, W_Str):
            return self.text == w_other.text
        return super().equals(w_other)

    @inline
    def is_true(self) -> bool:
        return len(self.text) != 0

    @inline
    def to_str(self) -> str:
        return self.text


@pure
def new_str(text: str) -> W_Str:
    return W_Str(text)


def encode_text(text: str) -> str:
    """The `text` of the string that the translating Python spells so. Not restricted Python."""
    units = []
    for char in text:
        point = ord(char)
        if 0xD800 <= point <= 0xDFFF or point > 0xFFFF:
            char = chr(0xD800 | point >> 20) + chr(0xDC00 | point >> 10 & 0x3FF)
            char += chr(0xDC00 | point & 0x3FF)
        units.append(char)
    return "".join(units)


_interned: dict[str, W_Str] = {}


def intern(text: str) -> W_Str:
    """The one prebuilt string with this content. Not restricted Python."""
    w_str = _interned.get(text)
    if w_str is None:
        w_str = _interned[text] = W_Str(text if text.isascii() else encode_text(text))
        w_str.to_hash()
    return w_str
