"""What f-strings do: formatting each value, and putting the parts together."""

from __future__ import annotations

from interp.objects import number_format
from interp.objects.base import W_Root
from interp.objects.floats import W_Float
from interp.objects.ints import W_Int
from interp.objects.strings import W_Str, new_str
from translator.restricted import host
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import by_class, inline, is_constant, pure

_UNROLLED = 32


@by_class
def formatted(w_value: W_Root, spec: str) -> W_Str:
    if isinstance(w_value, W_Str) and len(spec) == 0:
        return w_value
    if isinstance(w_value, W_Int):
        return new_str(number_format.format_word(w_value.value, spec))
    if isinstance(w_value, W_Float):
        return new_str(number_format.format_float(w_value.value, spec))
    return new_str(w_value.to_format(spec))


@inline
def concatenated(parts: Array[W_Root]) -> W_Str:
    """The parts are exact strings."""
    if not is_constant(len(parts)) or len(parts) > _UNROLLED:
        return new_str(_joined_by_call(parts))
    if len(parts) == 2:
        return new_str(_text(parts, 0) + _text(parts, 1))
    if len(parts) == 3:
        return new_str(host.str_concat3(_text(parts, 0), _text(parts, 1), _text(parts, 2)))
    if len(parts) == 4:
        first, second = _text(parts, 0), _text(parts, 1)
        return new_str(host.str_concat4(first, second, _text(parts, 2), _text(parts, 3)))
    return new_str(_joined(parts))


@pure
def _joined_by_call(parts: Array[W_Root]) -> str:
    return _joined(parts)


@inline
def _joined(parts: Array[W_Root]) -> str:
    texts = new_array(str, len(parts))
    for index in range(len(parts)):
        texts[index] = _text(parts, index)
    return host.str_join("", texts)


@inline
def _text(parts: Array[W_Root], index: int) -> str:
    w_part = parts[index]
    assert isinstance(w_part, W_Str)
    return w_part.text
