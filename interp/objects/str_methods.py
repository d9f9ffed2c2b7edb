"""The constructor of `str`, and the methods that `bytes` does not share."""

from __future__ import annotations

from interp.objects import (
    brace_format,
    errors,
    int_text,
    longs,
    names,
    numbers,
    slots,
    special,
    text_case,
    text_codecs,
    unicode_data,
)
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import W_Bytes, frozen, new_byte_string
from interp.objects.code_points import MAX_POINT, SHORT, add_point, point_at, width_at
from interp.objects.dicts import W_Dict
from interp.objects.gateway import constructor, method, static_method
from interp.objects.instance import W_Instance
from interp.objects.ints import W_Int, new_int
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, new_str, w_empty_str
from interp.objects.text_iterators import STR_ITERATOR, W_StrIterator
from interp.objects.types import STR
from translator.restricted import host
from translator.restricted.arrays import Array, new_bytes
from translator.restricted.binary import bytes_to_data, data_to_bytes
from translator.restricted.hints import inline, is_known, not_none
from translator.restricted.host import Builder

slots.expose(W_Str, STR, binary=[ops.ADD, ops.MUL], reflected=[ops.MUL])
slots.expose(W_StrIterator, STR_ITERATOR)


@constructor(STR)
@inline
def make_str(
    w_object: W_Root | None = None, encoding: str | None = None, errors_: str | None = None
) -> W_Root:
    if w_object is None:
        return w_empty_str
    if encoding is not None or errors_ is not None:
        return _decoded(w_object, encoding, errors_)
    if is_known(w_object):
        if isinstance(w_object, W_Str):
            return w_object
        if isinstance(w_object, W_Int):
            return new_str(int_text.word_text(w_object.value))
    return special.usually_exact(_converted(w_object))


def _converted(w_object: W_Root) -> W_Root:
    if isinstance(w_object, W_Instance):
        return special.text_object(w_object, names.STR)
    return w_object if isinstance(w_object, W_Str) else new_str(w_object.to_str())


def _decoded(w_object: W_Root, encoding: str | None, handler: str | None) -> W_Str:
    w_bytes = frozen(w_object)
    if isinstance(w_bytes, W_Str):
        raise errors.type_error("decoding str is not supported")
    if not isinstance(w_bytes, W_Bytes):
        given = errors.type_name(w_object)
        raise errors.type_error(f"decoding to str: need a bytes-like object, {given} found")
    codec = "utf-8" if encoding is None else encoding
    return new_str(
        text_codecs.decode(w_bytes.text, codec, "strict" if handler is None else handler)
    )


@method(STR)
@inline
def encode(self: W_Str, /, encoding: str = "utf-8", errors_: str = "strict") -> W_Bytes:
    return new_byte_string(text_codecs.encode_string(self, encoding, errors_))


@method(STR)
@inline
def casefold(self: W_Str, /) -> str:
    return text_case.casefold(self.text)


@method(STR)
@inline
def isdecimal(self: W_Str, /) -> bool:
    return text_case.all_have(self.text, unicode_data.DECIMAL, False)


@method(STR)
@inline
def isnumeric(self: W_Str, /) -> bool:
    return text_case.all_have(self.text, unicode_data.NUMERIC, False)


@method(STR)
@inline
def isprintable(self: W_Str, /) -> bool:
    return len(self.text) == 0 or text_case.all_have(self.text, unicode_data.PRINTABLE, False)


@method(STR)
@inline
def isidentifier(self: W_Str, /) -> bool:
    return text_case.is_identifier(self.text)


@method(STR, "format")
@inline
def format_arguments(args: Array[W_Root], keywords: Array[W_Str] | None) -> str:
    w_template = args[0].plain()
    assert isinstance(w_template, W_Str)
    return brace_format.format_arguments(w_template.text, args, keywords)


@method(STR)
def format_map(self: W_Str, w_mapping: W_Root, /) -> str:
    return brace_format.Fields(None, None, w_mapping).fill(self.text)


@method(STR)
def translate(self: W_Str, w_table: W_Root, /) -> str:
    text, offset = self.text, 0
    if len(text) > SHORT and self.is_ascii():
        translated = _translate_ascii(text, w_table)
        if translated is not None:
            return translated
    builder = host.builder_new()
    while offset < len(text):
        point = point_at(text, offset)
        offset += width_at(text, offset)
        w_mapped = _translation(w_table, new_int(point))
        if w_mapped is None:
            add_point(builder, point)
        elif w_mapped is not w_None:
            _add_translation(builder, w_mapped.plain())
    return host.builder_text(builder)


def _translate_ascii(text: str, w_table: W_Root) -> str | None:
    """Asks once for each character, as CPython does. None if one grows or leaves ASCII."""
    data, outcomes, count = data_to_bytes(text), new_bytes(128), 0
    for unit in data:
        if outcomes[unit] == 0:
            outcomes[unit] = _ascii_outcome(unit, _translation(w_table, new_int(unit)))
            if outcomes[unit] == 0:
                return None
        data[count] = outcomes[unit] & 127
        count += outcomes[unit] >> 7
    return bytes_to_data(data, 0, count)


def _ascii_outcome(unit: int, w_mapped: W_Root | None) -> int:
    """128 plus the character that it becomes, 1 if it is deleted, or else 0."""
    if w_mapped is w_None:
        return 1
    if isinstance(w_mapped, W_Int):
        unit = w_mapped.value
    elif isinstance(w_mapped, W_Str) and len(w_mapped.text) == 1:
        unit = ord(w_mapped.text[0])
    elif w_mapped is not None:
        return 0
    return 128 + unit if 0 <= unit < 128 else 0


def _translation(w_table: W_Root, w_point: W_Root) -> W_Root | None:
    if isinstance(w_table, W_Dict):
        return w_table.get(w_point)
    try:
        return w_table.getitem(w_point)
    except OperationError as error:
        if error.matches(errors.LOOKUP_ERROR):
            return None
        raise


def _add_translation(builder: Builder, w_mapped: W_Root) -> None:
    if isinstance(w_mapped, W_Str):
        host.builder_add(builder, w_mapped.text)
    elif not longs.is_int(w_mapped):
        raise errors.type_error("character mapping must return integer, None or str")
    elif 0 <= longs.clamped(w_mapped) <= MAX_POINT:
        add_point(builder, longs.clamped(w_mapped))
    else:
        raise errors.value_error("character mapping must be in range(0x110000)")


@static_method(STR)
def maketrans(w_x: W_Root, w_y: W_Str | None = None, w_z: W_Str | None = None, /) -> W_Dict:
    if w_y is None:
        return _table_from_dict(w_x)
    w_from = w_x.plain()
    if not isinstance(w_from, W_Str):
        raise errors.type_error(
            "first maketrans argument must be a string if there is a second argument"
        )
    if w_from.length() != w_y.length():
        raise errors.value_error("the first two maketrans arguments must have equal length")
    w_table = W_Dict()
    for index in range(w_from.length()):
        w_table.put(_point_in(w_from, index), _point_in(w_y, index))
    if w_z is not None:
        for index in range(w_z.length()):
            w_table.put(_point_in(w_z, index), w_None)
    return w_table


def _point_in(w_str: W_Str, index: int) -> W_Int:
    return new_int(point_at(w_str.text, w_str.offset_of(index)))


def _table_from_dict(w_source: W_Root) -> W_Dict:
    if not isinstance(w_source, W_Dict):
        raise errors.type_error("if you give only one argument to maketrans it must be a dict")
    w_table = W_Dict()
    w_keys = w_source.iterate()
    while (w_key := w_keys.next()) is not None:
        w_value, w_plain = not_none(w_source.get(w_key)), w_key.plain()
        if isinstance(w_plain, W_Str):
            if w_plain.length() != 1:
                raise errors.value_error("string keys in translate table must be of length 1")
            w_table.put(_point_in(w_plain, 0), w_value)
        elif numbers.exact_int(w_key) is not None:
            w_table.put(w_key, w_value)
        else:
            raise errors.type_error("keys in translate table must be strings or integers")
    return w_table
