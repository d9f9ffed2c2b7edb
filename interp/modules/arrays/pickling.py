"""Pickles of `array.array`, which say how their machine held the items, and of its iterator."""

from __future__ import annotations

from interp.modules.arrays import kinds, methods
from interp.modules.arrays.storage import ARRAY, ARRAY_ITERATOR, MODULE, W_Array
from interp.objects import attributes, errors, names, numbers, space, text_codecs
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes
from interp.objects.gateway import method
from interp.objects.instantiation import derive
from interp.objects.ints import new_int
from interp.objects.iterator_states import reduce_indexed, seek_indexed
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, new_str
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import array_of

# The type code for each of CPython's machine formats. Each odd one from 3 is big-endian.
_FORMATS = "BbHHhhIIiiLLllffdduuuu"
_UTF_16, _UTF_32 = 18, 20


def _format_of(code: str) -> int:
    return (
        _UTF_32
        if code == "u"
        else _FORMATS.find("l" if code == "q" else "L" if code == "Q" else code)
    )


@MODULE.function()
def _array_reconstructor(w_class: W_Root, w_code: W_Str, number: int, w_data: W_Root, /) -> W_Root:
    if w_code.length() != 1:
        message = "_array_reconstructor() argument 2 must be a unicode character, not str"
        raise errors.type_error(message)
    if not isinstance(w_class, W_Type):
        given = errors.type_name(w_class)
        raise errors.type_error(f"first argument must be a type object, not {given}")
    if not w_class.is_subtype(ARRAY):
        raise errors.type_error(f"{w_class.name} is not a subtype of array.array")
    if kinds.kind_named(w_code) is None:
        raise errors.value_error("second argument must be a valid type code")
    if not 0 <= number < len(_FORMATS):
        raise errors.value_error("third argument must be a valid machine format code.")
    w_bytes = w_data.plain()
    if not isinstance(w_bytes, W_Bytes):
        given = errors.type_name(w_data)
        raise errors.type_error(f"fourth argument should be bytes, not {given}")
    if number == _format_of(w_code.text):
        w_array = methods.new_array_of(w_code, w_bytes)
    else:
        w_array = _convert(w_code, number, w_bytes)
    return w_array if w_class is ARRAY else derive(w_class, w_array)


def _convert(w_code: W_Str, number: int, w_data: W_Bytes) -> W_Root:
    is_big_endian = number > 1 and number & 1 == 1
    if number >= _UTF_16:
        encoding = f"utf-{16 if number < _UTF_32 else 32}-{'be' if is_big_endian else 'le'}"
        text = text_codecs.find_codec(encoding).decode(w_data.text, "surrogatepass")
        return methods.new_array_of(w_code, new_str(text))
    w_array = methods.new_array_of(new_str(_FORMATS[number]), w_data)
    assert isinstance(w_array, W_Array)
    if is_big_endian:
        methods.byteswap(w_array)
    return methods.new_array_of(w_code, w_array) if _FORMATS[number] in "fd" else w_array


_w_reconstructor = MODULE.member("_array_reconstructor")


@method(ARRAY)
def __reduce_ex__(w_self: W_Root, w_protocol: W_Root, /) -> W_Root:
    w_array, w_state = w_self.plain(), attributes.find_attribute(w_self, names.DICT)
    assert isinstance(w_array, W_Array)
    if numbers.exact_int(w_protocol) is None:
        raise errors.type_error("__reduce_ex__ argument should be an integer")
    w_class, w_code = w_self.type_of(), new_str(w_array.kind.code)
    parts: list[W_Root] = [w_class, new_pair(w_code, methods.tolist(w_array))]
    if space.to_word(w_protocol) >= 3:
        args = [w_class, w_code, new_int(_format_of(w_code.text)), w_array.snapshot()]
        parts = [_w_reconstructor, W_Tuple(array_of(W_Root, args))]
    parts.append(w_None if w_state is None else w_state)
    return W_Tuple(array_of(W_Root, parts))


method(ARRAY_ITERATOR, "__reduce__")(reduce_indexed)
method(ARRAY_ITERATOR, "__setstate__")(seek_indexed)
