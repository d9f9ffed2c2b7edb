"""What f-strings do: formatting each value, and putting the parts together. Compiled code does the
same for `%` and `str.format`, where it can parse the template while translating."""

from __future__ import annotations

from typing import Final

from interp.objects import format_spec, number_format
from interp.objects.base import W_Root
from interp.objects.floats import W_Float
from interp.objects.ints import W_Int
from interp.objects.strings import W_Str, new_str
from interp.objects.texts import W_Text
from translator.restricted import host
from translator.restricted.arrays import Array, copy_items, new_array
from translator.restricted.hints import (
    by_class,
    foldable,
    inline,
    is_constant,
    is_single,
    out_of_line,
    pure,
)

UNROLLED = 32
LITERAL = -1


@by_class
def formatted(w_value: W_Root, spec: str) -> W_Str:
    if isinstance(w_value, W_Str) and len(spec) == 0:
        return w_value
    if isinstance(w_value, W_Int):
        return new_str(number_format.format_word(w_value.value, spec))
    if isinstance(w_value, W_Float):
        return new_str(number_format.format_float(w_value.value, spec))
    return new_str(w_value.to_format(spec))


# The fields of a template are in one instruction, where a branch for each would multiply the code.
@inline
def field_text(w_value: W_Root, spec: str) -> str:
    if is_single(w_value):
        if isinstance(w_value, W_Int) or isinstance(w_value, W_Float):
            return formatted(w_value, spec).text
        if isinstance(w_value, W_Str):
            return format_spec.format_text(text_of(w_value), spec)
    return _any_text(w_value, spec)


def _any_text(w_value: W_Root, spec: str) -> str:
    return w_value.to_format(spec)


@pure
def text_of(w_text: W_Text) -> str:
    return w_text.text


@inline
def concatenated(parts: Array[W_Root]) -> W_Str:
    """The parts are exact strings."""
    if not is_constant(len(parts)) or len(parts) > UNROLLED:
        return new_str(_joined_by_call(parts))
    return new_str(joined(_texts(parts)))


@inline
def joined(texts: Array[str]) -> str:
    if not is_constant(len(texts)) or not 0 < len(texts) <= 10:
        return host.str_join("", texts)
    # The hosts join three or four texts in place, and that is quicker twice than their `join` once.
    if len(texts) > 4:
        fewer = new_array(str, len(texts) - 3)
        fewer[0] = host.str_concat4(texts[0], texts[1], texts[2], texts[3])
        copy_items(texts, 4, fewer, 1, len(texts) - 4)
        return joined(fewer)
    if len(texts) == 1:
        return texts[0]
    if len(texts) == 2:
        return texts[0] + texts[1]
    if len(texts) == 3:
        return host.str_concat3(texts[0], texts[1], texts[2])
    return host.str_concat4(texts[0], texts[1], texts[2], texts[3])


@pure
@out_of_line
def _joined_by_call(parts: Array[W_Root]) -> str:
    return joined(_texts(parts))


@inline
def _texts(parts: Array[W_Root]) -> Array[str]:
    texts = new_array(str, len(parts))
    for index in range(len(parts)):
        w_part = parts[index]
        assert isinstance(w_part, W_Str)
        texts[index] = w_part.text
    return texts


class Piece:
    """Part of a parsed template: literal text, or a field for the value at an index."""

    text: Final[str]  # a field's is its specification
    index: Final[int]

    def __init__(self, text: str, index: int = LITERAL) -> None:
        self.text = text
        self.index = index


@foldable
def piece_at(pieces: Array[Piece], position: int) -> Piece:
    return pieces[position]
