"""The `_struct` module. Native sizes and alignment are those of a 64-bit little-endian machine."""

from __future__ import annotations

from typing import Final

from interp import memory
from interp.modules.registry import BuiltinModule
from interp.objects import buffers, errors, longs, numbers, slices, space
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_arrays import W_ByteArray
from interp.objects.byte_strings import W_Bytes, data_of, new_byte_string
from interp.objects.float_parts import is_finite, is_nan, round_to_even, scale
from interp.objects.floats import new_float
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import W_Int, new_bool, new_int
from interp.objects.iterators import W_Iterator
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.texts import W_Text
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted import binary, host
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import inline, pure
from translator.restricted.host import Builder
from translator.restricted.words import WORD_MAX, wrap_add

MODULE = BuiltinModule("_struct", home=__name__)
ERROR = MODULE.new_exception("struct.error", errors.EXCEPTION)
STRUCT = MODULE.new_type("_struct.Struct", can_subclass=True)
ITERATOR = MODULE.new_type("_struct.unpack_iterator", is_member=False)

_CODES, _NATIVE_SIZES, _STANDARD_SIZES = (
    "xcbB?sphHeiIflLqQdnNP",
    "111111122244488888888",
    "111111122244444888",
)
_SIGNED = "bhilqn"


def _error(message: str) -> OperationError:
    return errors.error(ERROR, message)


class Field:
    """`count` items of `size` bytes each. A string is one item."""

    code: Final[str]
    offset: Final[int]
    size: Final[int]
    count: Final[int]

    def __init__(self, code: str, offset: int, size: int, count: int) -> None:
        is_string = code == "s" or code == "p"
        self.code = code
        self.offset = offset
        self.size = count if is_string else size
        self.count = 1 if is_string else count


class Layout:
    format: Final[str]
    is_big_endian: Final[bool]
    is_native: Final[bool]
    fields: Final[list[Field]]
    size: int = 0
    item_count: int = 0

    def __init__(self, format_: str) -> None:
        has_order = len(format_) > 0 and format_[0] in "@=<>!"
        self.format = format_
        self.is_big_endian = has_order and format_[0] in ">!"
        self.is_native = not has_order or format_[0] == "@"
        self.fields = []
        if "\0" in format_:
            raise _error("embedded null character")
        count = -1
        for offset in range(int(has_order), len(format_)):
            unit = ord(format_[offset])
            if ord("0") <= unit <= ord("9"):
                if count > (WORD_MAX - 9) // 10:
                    raise _error("total struct size too long")
                count = 10 * max(count, 0) + unit - ord("0")
            elif count >= 0 or not (unit == 32 or 9 <= unit <= 13):
                self._add(format_[offset], 1 if count < 0 else count)
                count = -1
        if count >= 0:
            raise _error("repeat count given without format specifier")

    def _add(self, code: str, count: int) -> None:
        index, sizes = _CODES.find(code), _NATIVE_SIZES if self.is_native else _STANDARD_SIZES
        if not 0 <= index < len(sizes):
            raise _error("bad char in struct format")
        size = ord(sizes[index]) - ord("0")
        padding = -self.size % size if self.is_native else 0
        if padding > WORD_MAX - self.size or count > (WORD_MAX - self.size - padding) // size:
            raise _error("total struct size too long")
        field = Field(code, self.size + padding, size, count)
        self.size += padding + count * size
        if code != "x":
            self.fields.append(field)
            self.item_count += field.count

    def pack(self, values: Array[W_Root], function: str) -> str:
        if len(values) != self.item_count:
            wanted = f"expected {self.item_count} items for packing"
            raise _error(f"{function} {wanted} (got {len(values)})")
        memory.require(self.size, 4)
        data, written, taken = host.builder_new(), 0, 0
        for field in self.fields:
            _pad(data, field.offset - written)
            for index in range(field.count):
                self._pack_item(data, field, values[taken + index])
            written, taken = field.offset + field.size * field.count, taken + field.count
        _pad(data, self.size - written)
        return host.builder_text(data)

    def _pack_item(self, data: Builder, field: Field, w_value: W_Root) -> None:
        code = field.code
        if code == "s" or code == "p":
            _pack_string(data, field, w_value)
            return
        if code == "?":
            word = int(w_value.is_true())
        elif code == "c":
            w_bytes = w_value.plain()
            if not isinstance(w_bytes, W_Bytes) or len(w_bytes.text) != 1:
                raise _error("char format requires a bytes object of length 1")
            word = ord(w_bytes.text[0])
        elif code == "d" or code == "f" or code == "e":
            word = self._float_bits(code, w_value)
        else:
            word = self._int_bits(field, w_value)
        buffers.add_word(data, word, field.size, self.is_big_endian)

    def _float_bits(self, code: str, w_value: W_Root) -> int:
        try:
            value = space.to_float(w_value)
        except OperationError:
            raise _error("required argument is not a float")  # noqa: B904
        if code == "d":
            return host.float_to_bits(value)
        bits = _half_bits(value) if code == "e" else binary.single_to_bits(value)
        is_infinite = bits & 0x7FFF == 0x7C00 if code == "e" else bits & 0x7FFFFFFF == 0x7F800000
        if is_infinite and is_finite(value) and (code == "e" or not self.is_native):
            raise errors.overflow_error(f"float too large to pack with {code} format")
        return bits

    def _int_bits(self, field: Field, w_value: W_Root) -> int:
        w_int = w_value if isinstance(w_value, W_Int) else numbers.find_index(w_value)
        if w_int is None:
            raise _error("required argument is not an integer")
        is_signed = field.code in _SIGNED
        if isinstance(w_int, W_Int):
            value = w_int.value
            if field.size == 8 and (value >= 0 or is_signed or field.code == "P"):
                return value
            if field.size < 8 and (
                buffers.with_sign(value, field.size) == value
                if is_signed
                else value >> 8 * field.size == 0
            ):
                return value
        elif (
            field.size == 8
            and not is_signed
            and longs.sign_of(w_int) > 0
            and longs.bit_length(w_int) == 64
        ):
            return buffers.unsigned_word(w_int)
        raise _error(self._range_complaint(field, w_int))

    def _range_complaint(self, field: Field, w_int: W_Root) -> str:
        """CPython has one wording for its native routines, which serve the machine's own byte
        order too, and another for the rest."""
        code, size = field.code, field.size
        is_signed, is_own = (
            code in _SIGNED,
            size == 1 or not self.is_big_endian and (size == 8 or code not in "lL"),
        )
        if size == 8:
            return "argument out of range" if is_own else "int too large to convert"
        if code in "IL" or (code == "H" and not is_own):
            if longs.sign_of(w_int) < 0 or longs.bit_length(w_int) > 64:
                return "argument out of range"
        elif not isinstance(w_int, W_Int):
            return "argument out of range"
        highest = (1 << (8 * size - int(is_signed))) - 1
        name = f"'{code}'"
        if is_own and size < 4:
            name = ("" if is_signed else "u") + ("byte" if size == 1 else "short")
        return f"{name} format requires {-highest - 1 if is_signed else 0} <= number <= {highest}"

    @pure
    def unpack(self, data: str, start: int) -> W_Tuple:
        items, filled = new_array(W_Root, self.item_count), 0
        for field in self.fields:
            for index in range(field.count):
                items[filled + index] = self._item(
                    field, data, start + field.offset + index * field.size
                )
            filled += field.count
        return W_Tuple(items)

    def _item(self, field: Field, data: str, at: int) -> W_Root:
        code, size = ord(field.code[0]), field.size
        if code == ord("s") or code == ord("c"):
            return new_byte_string(data[at : at + size])
        if code == ord("p"):
            return new_byte_string(
                "" if size == 0 else data[at + 1 : at + 1 + min(ord(data[at]), size - 1)]
            )
        word = buffers.word_at(data, at, size, self.is_big_endian)
        if code == ord("d"):
            return new_float(host.float_from_bits(word))
        if code == ord("f"):
            return new_float(binary.single_from_bits(word))
        if code == ord("e"):
            return new_float(_half_value(word))
        if code == ord("?"):
            return new_bool(word != 0)
        return (
            new_int(buffers.with_sign(word, size))
            if code >= ord("a")
            else longs.from_words(0, word)
        )


def _pad(data: Builder, count: int) -> None:
    for _ in range(count):
        host.builder_add_unit(data, 0)


def _pack_string(data: Builder, field: Field, w_value: W_Root) -> None:
    if not isinstance(w_value.plain(), W_Bytes) and not isinstance(w_value.plain(), W_ByteArray):
        raise _error(f"argument for '{field.code}' must be a bytes object")
    text, room = data_of(w_value), field.size
    if field.code == "p" and room > 0:
        room -= 1
        host.builder_add_unit(data, min(min(len(text), room), 255))
    host.builder_add_slice(data, text, 0, min(len(text), room))
    _pad(data, room - len(text))


def _half_bits(value: float) -> int:
    bits = host.float_to_bits(value)
    sign, exponent = bits >> 48 & 0x8000, max((bits >> 52 & 0x7FF) - 1023, -14)
    if is_nan(value) or exponent > 15:
        return sign | (0x7E00 if is_nan(value) else 0x7C00)
    # A carry out of the fraction goes into the exponent, as it should.
    return sign | ((exponent + 14) << 10) + int(round_to_even(scale(abs(value), 10 - exponent)))


def _half_value(bits: int) -> float:
    exponent, fraction = bits >> 10 & 0x1F, bits & 0x3FF
    if exponent == 0x1F:
        return binary.single_from_bits(bits >> 15 << 31 | 0x7F800000 | int(fraction != 0) << 22)
    magnitude = scale(float(fraction | int(exponent != 0) << 10), max(exponent, 1) - 25)
    return -magnitude if bits >> 15 != 0 else magnitude


class W_Struct(W_Root):
    layout: Layout

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    @inline
    def type_of(self) -> W_Type:
        return STRUCT


def _layout_of(w_format: W_Root) -> Layout:
    w_text = w_format.plain()
    if not isinstance(w_text, W_Text):
        given = errors.type_name(w_format)
        raise errors.type_error(f"Struct() argument 1 must be a str or bytes object, not {given}")
    return Layout(w_text.text)


def _empty(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_Struct(Layout(""))


@constructor(STRUCT, _empty)
def new_struct(w_format: W_Root) -> W_Struct:
    return W_Struct(_layout_of(w_format))


@method(STRUCT)
def __init__(self: W_Struct, /, w_format: W_Root) -> None:
    self.layout = _layout_of(w_format)


@getter(STRUCT)
def format_(self: W_Struct) -> str:
    return self.layout.format


@getter(STRUCT)
def size(self: W_Struct) -> int:
    return self.layout.size


@method(STRUCT)
def __reduce__(self: W_Struct, /) -> None:
    raise errors.type_error("cannot pickle '_struct.Struct' object")


@MODULE.function()
def calcsize(w_format: W_Root, /) -> int:
    return _layout_of(w_format).size


@MODULE.function()
def _clearcache() -> None:
    """Formats are not cached."""


# Each of these is both a method, and a function that takes a format in its place.
def _layout_for(w_first: W_Root) -> Layout:
    w_plain = w_first.plain()
    return w_plain.layout if isinstance(w_plain, W_Struct) else _layout_of(w_first)


@MODULE.function()
@method(STRUCT)
def pack(w_format: W_Root, rest: Array[W_Root], /) -> W_Bytes:
    return new_byte_string(_layout_for(w_format).pack(rest, "pack"))


@MODULE.function()
@method(STRUCT)
def pack_into(w_format: W_Root, w_buffer: W_Root, w_offset: W_Root, rest: Array[W_Root], /) -> None:
    layout, length = _layout_for(w_format), buffers.writable_length(w_buffer, "")
    data = layout.pack(rest, "pack_into")
    offset = slices.to_position(numbers.to_index(w_offset), "")
    buffers.write(w_buffer, _start_of(offset, layout.size, length, "pack"), data)


def _start_of(offset: int, size: int, length: int, action: str) -> int:
    if offset < 0:
        if offset + size > 0:
            lack = "no space" if action == "pack" else "not enough data"
            raise _error(f"{lack} to {action} {size} bytes at offset {offset}")
        if offset + length < 0:
            raise _error(f"offset {offset} out of range for {length}-byte buffer")
        return offset + length
    if length - offset < size:
        needed = longs.from_words(0, wrap_add(size, offset)).to_str()
        raise _error(
            f"{'pack_into' if action == 'pack' else 'unpack_from'} requires a buffer of at least "
            f"{needed} bytes for {action}ing {size} bytes at offset {offset} "
            f"(actual buffer size is {length})"
        )
    return offset


@MODULE.function()
@method(STRUCT)
def unpack(w_format: W_Root, w_buffer: W_Root, /) -> W_Tuple:
    layout = _layout_for(w_format)
    if buffers.length_of(w_buffer) != layout.size:
        raise _error(f"unpack requires a buffer of {layout.size} bytes")
    return layout.unpack(buffers.read(w_buffer, 0, layout.size), 0)


@MODULE.function()
@method(STRUCT)
def unpack_from(w_format: W_Root, /, w_buffer: W_Root, offset: int = 0) -> W_Tuple:
    layout = _layout_for(w_format)
    start = _start_of(offset, layout.size, buffers.length_of(w_buffer), "unpack")
    return layout.unpack(buffers.read(w_buffer, start, layout.size), 0)


class W_Unpacking(W_Iterator):
    layout: Final[Layout]
    w_buffer: Final[W_Root]
    at: int = 0

    def __init__(self, layout: Layout, w_buffer: W_Root) -> None:
        self.layout = layout
        self.w_buffer = w_buffer

    @inline
    def type_of(self) -> W_Type:
        return ITERATOR

    def next(self) -> W_Root | None:
        if items_left(self) == 0:
            return None
        self.at += self.layout.size
        return self.layout.unpack(
            buffers.read(self.w_buffer, self.at - self.layout.size, self.layout.size), 0
        )


expose(W_Unpacking, ITERATOR)


@method(ITERATOR, "__length_hint__")
def items_left(self: W_Unpacking, /) -> int:
    return max(buffers.length_of(self.w_buffer) - self.at, 0) // self.layout.size


@MODULE.function()
@method(STRUCT)
def iter_unpack(w_format: W_Root, w_buffer: W_Root, /) -> W_Unpacking:
    layout = _layout_for(w_format)
    if layout.size == 0:
        raise _error("cannot iteratively unpack with a struct of length 0")
    if buffers.length_of(w_buffer) % layout.size != 0:
        raise _error(f"iterative unpacking requires a buffer of a multiple of {layout.size} bytes")
    return W_Unpacking(layout, w_buffer)
