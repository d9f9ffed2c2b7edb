"""The `%` operator of `str` and `bytes`."""

from __future__ import annotations

from typing import Final

from interp.objects import (
    byte_strings,
    errors,
    longs,
    names,
    number_format,
    numbers,
    space,
    special,
    text_repr,
)
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import W_Bytes, new_byte_string
from interp.objects.code_points import count_points, first_points, point_at, width_at
from interp.objects.errors import type_name
from interp.objects.floats import W_Float
from interp.objects.format_spec import ABSENT, Spec, after_digits, read_count
from interp.objects.formatting import LITERAL, UNROLLED, Piece, joined, piece_at, text_of
from interp.objects.ints import W_Int
from interp.objects.strings import W_Str, new_str
from interp.objects.texts import W_Text
from interp.objects.tuples import W_Tuple, w_empty_tuple
from translator.restricted import host
from translator.restricted.arrays import MAX_ARRAY_LENGTH, Array, array_of, new_array
from translator.restricted.hints import foldable, inline, is_constant, is_single, out_of_line

_NUMBER_KINDS = "dfxXiuoeEFgG"
_KINDS = f"s{_NUMBER_KINDS}rac"


@inline
def interpolate(template: str, w_values: W_Root, is_bytes: bool) -> str:
    if is_constant(template) and is_constant(is_bytes) and is_single(w_values):
        pieces = _parsed(template, _count_of(w_values))
        if pieces is not None:
            texts = new_array(str, len(pieces))
            for position in range(len(pieces)):
                texts[position] = _filled(piece_at(pieces, position), w_values, is_bytes)
            return joined(texts)
    return _interpolated(template, w_values, is_bytes)


@out_of_line
def _interpolated(template: str, w_values: W_Root, is_bytes: bool) -> str:
    return _Interpolation(template, w_values, is_bytes).run()


@inline
def _count_of(w_values: W_Root) -> int:
    """How many values there are, or -1 if that is not evident."""
    if isinstance(w_values, W_Tuple):
        return len(w_values.items) if is_constant(len(w_values.items)) else -1
    is_scalar = isinstance(w_values, W_Int) or isinstance(w_values, W_Float)
    return 1 if is_scalar or isinstance(w_values, W_Text) else -1


@foldable
def _parsed(template: str, count: int) -> Array[Piece] | None:
    """None unless the template is short and valid, and has just that many plain conversions."""
    parser, index = _Interpolation(template, w_empty_tuple, False), 0
    pieces: list[Piece] = []
    try:
        while parser.offset < len(template):
            literal, start = parser.read_literal(), parser.offset
            if len(literal) != 0:
                pieces.append(Piece(literal))
            elif parser.read_spec().kind_is(_KINDS):
                pieces.append(Piece(template[start : parser.offset], index))
                index += 1
            else:
                return None
    except OperationError:
        return None
    return array_of(Piece, pieces) if index == count and len(pieces) <= UNROLLED else None


@foldable
def _spec_of(conversion: str, is_bytes: bool) -> Spec:
    return _Interpolation(conversion, w_empty_tuple, is_bytes).read_spec()


@inline
def _filled(piece: Piece, w_values: W_Root, is_bytes: bool) -> str:
    if piece.index == LITERAL:
        return piece.text
    w_value = w_values.items[piece.index] if isinstance(w_values, W_Tuple) else w_values
    return _converted(w_value, piece.text, is_bytes)


@inline
def _converted(w_value: W_Root, conversion: str, is_bytes: bool) -> str:
    if is_single(w_value):
        if isinstance(w_value, W_Text) and w_value.is_bytes() == is_bytes and conversion == "%s":
            return text_of(w_value)
        if isinstance(w_value, W_Int) and conversion.endswith("d"):
            return number_format.word_by_spec(w_value.value, _spec_of(conversion, is_bytes))
        if isinstance(w_value, W_Float) and conversion.endswith("f"):
            return number_format.float_by_spec(w_value.value, _spec_of(conversion, is_bytes))
    return _convert(w_value, _spec_of(conversion, is_bytes), is_bytes)


class _Interpolation:
    template: Final[str]
    w_values: Final[W_Root]
    is_bytes: Final[bool]
    offset: int
    values: Array[W_Root]
    used: int

    def __init__(self, template: str, w_values: W_Root, is_bytes: bool) -> None:
        self.template = template
        self.w_values = w_values
        self.is_bytes = is_bytes
        self.offset = 0
        w_plain = w_values.plain()
        self.values = (
            w_plain.items if isinstance(w_plain, W_Tuple) else array_of(W_Root, [w_values])
        )
        self.used = 0

    def run(self) -> str:
        pieces: list[str] = []
        while self.offset < len(self.template):
            literal = self.read_literal()
            pieces.append(literal if len(literal) != 0 else self._conversion())
        if self.used < len(self.values) and not self._has_mapping():
            kind = "bytes" if self.is_bytes else "string"
            raise errors.type_error(f"not all arguments converted during {kind} formatting")
        return "".join(pieces)

    def read_literal(self) -> str:
        """Empty where a conversion begins."""
        template, start = self.template, self.offset
        found = host.str_find_unit(template, ord("%"), start)
        if found >= 0 and found + 1 < len(template) and ord(template[found + 1]) == ord("%"):
            self.offset = found + 2
            return template[start : found + 1]
        self.offset = len(template) if found < 0 else found
        return template[start : self.offset]

    def _has_mapping(self) -> bool:
        w_plain = self.w_values.plain()
        if isinstance(w_plain, W_Tuple) or isinstance(w_plain, W_Str):
            return False
        if self.is_bytes and byte_strings.is_buffer(w_plain):
            return False
        return special.find(self.w_values, names.GETITEM) is not None

    def _take(self, unit: int) -> bool:
        if self.offset < len(self.template) and ord(self.template[self.offset]) == unit:
            self.offset += 1
            return True
        return False

    def _next_value(self) -> W_Root:
        if self.used == len(self.values):
            raise errors.type_error("not enough arguments for format string")
        self.used += 1
        return self.values[self.used - 1]

    def _select_by_key(self) -> None:
        if not self._has_mapping():
            raise errors.type_error("format requires a mapping")
        start, depth = self.offset, 1
        while depth != 0:
            if self.offset == len(self.template):
                raise errors.value_error("incomplete format key")
            unit = ord(self.template[self.offset])
            depth += int(unit == ord("(")) - int(unit == ord(")"))
            self.offset += 1
        key = self.template[start : self.offset - 1]
        w_key: W_Root = new_byte_string(key) if self.is_bytes else new_str(key)
        self.values = array_of(W_Root, [self.w_values.getitem(w_key)])
        self.used = 0

    def _read_flags(self, spec: Spec) -> None:
        while True:
            if self._take(ord("0")):
                spec.fill = ord("0")
            elif self._take(ord("-")):
                spec.align = ord("<")
            elif self._take(ord("+")):
                spec.sign = ord("+")
            elif self._take(ord(" ")):
                spec.sign = max(spec.sign, ord(" "))
            elif self._take(ord("#")):
                spec.alternate = True
            else:
                return

    def _read_number(self, subject: str) -> int:
        if self._take(ord("*")):
            w_int = numbers.exact_int(self._next_value())
            if w_int is None:
                raise errors.type_error("* wants int")
            if subject == "precision" and longs.bit_length(w_int) > 31:
                raise errors.overflow_error("Python int too large to convert to C int")
            return max(space.to_word(w_int), -MAX_ARRAY_LENGTH)
        start = self.offset
        self.offset = after_digits(self.template, start)
        if self.offset - start > 18:
            raise errors.value_error(f"{subject} too big")
        return read_count(self.template, start, self.offset)

    @out_of_line
    def read_spec(self) -> Spec:
        self.offset += 1
        if self._take(ord("(")):
            self._select_by_key()
        spec = Spec()
        self._read_flags(spec)
        width = self._read_number("width")
        spec.width = abs(width)
        if width < 0:
            spec.align = ord("<")
        if self._take(ord(".")):
            spec.precision = max(self._read_number("precision"), 0)
        if not self._take(ord("l")) and not self._take(ord("h")):
            self._take(ord("L"))
        if self.offset == len(self.template):
            raise errors.value_error("incomplete format")
        spec.kind = point_at(self.template, self.offset)
        self.offset += width_at(self.template, self.offset)
        if spec.kind == ord("s") or not spec.kind_is(_NUMBER_KINDS) or spec.align == ord("<"):
            spec.fill = ord(" ")
        elif spec.fill == ord("0"):
            spec.align = ord("=")
        if self.is_bytes and spec.kind == ord("i"):
            spec.kind = ord("d")  # as the error message has it
        return spec

    def _conversion(self) -> str:
        spec = self.read_spec()
        w_value = self._next_value()
        if not spec.kind_is(_KINDS) and not (self.is_bytes and spec.kind == ord("b")):
            raise self._unsupported(spec.kind)
        return _convert(w_value, spec, self.is_bytes)

    def _unsupported(self, kind: int) -> OperationError:
        shown = chr(kind) if 31 <= kind <= 126 else "?"
        code, index = text_repr.hex_digits(kind, 1), count_points(self.template[: self.offset]) - 1
        return errors.value_error(
            f"unsupported format character '{shown}' (0x{code}) at index {index}"
        )


def _convert(w_value: W_Root, spec: Spec, is_bytes: bool) -> str:
    if spec.kind == ord("s") or not spec.kind_is(_NUMBER_KINDS):
        return spec.pad(_text(w_value, spec, is_bytes))
    if spec.kind == ord("d") and isinstance(w_value, W_Int):
        return number_format.word_by_spec(w_value.value, spec)
    if spec.kind_is("dxXiuo"):
        return number_format.int_by_spec(_integer(w_value, spec), spec)
    if is_bytes and not numbers.is_real(w_value):
        raise errors.type_error(f"float argument required, not {type_name(w_value)}")
    return number_format.float_by_spec(space.to_float(w_value), spec)


def _text(w_value: W_Root, spec: Spec, is_bytes: bool) -> str:
    kind = spec.kind
    if kind == ord("c"):
        return _character(w_value, is_bytes)
    if is_bytes and (kind == ord("s") or kind == ord("b")):
        text = _data(w_value)
    elif kind == ord("s"):
        text = w_value.to_str()
    elif kind == ord("r") and not is_bytes:
        text = w_value.to_repr()
    else:
        text = text_repr.to_ascii(w_value.to_repr())
    return text if spec.precision == ABSENT else first_points(text, spec.precision)


def _character(w_value: W_Root, is_bytes: bool) -> str:
    w_plain = byte_strings.frozen(w_value)
    if isinstance(w_plain, W_Text) and w_plain.is_bytes() == is_bytes:
        if w_plain.length() == 1:
            return w_plain.text
    w_int = numbers.find_index(w_value)
    if w_int is None:
        wanted = "an integer in range(256) or a single byte" if is_bytes else "int or char"
        raise errors.type_error(f"%c requires {wanted}")
    if is_bytes and not 0 <= longs.clamped(w_int) < 256:
        raise errors.overflow_error("%c arg not in range(256)")
    return number_format.character_of(longs.clamped(w_int))


def _integer(w_value: W_Root, spec: Spec) -> W_Root:
    w_int = numbers.exact_int(w_value)
    if w_int is not None:
        return w_int
    if spec.kind_is("xXo"):
        w_int, wanted = numbers.find_index(w_value), "an integer"
        if w_int is not None:
            return w_int
    elif numbers.has_index(w_value) or special.find(w_value, names.INT) is not None:
        return numbers.to_int(w_value)
    else:
        wanted = "a real number"
    given = type_name(w_value)
    raise errors.type_error(f"%{chr(spec.kind)} format: {wanted} is required, not {given}")


def _data(w_value: W_Root) -> str:
    w_plain = byte_strings.frozen(w_value)
    if isinstance(w_plain, W_Bytes):
        return w_plain.text
    w_bytes = byte_strings.by_special_method(w_value)
    if w_bytes is None:
        raise errors.type_error(
            "%b requires a bytes-like object, or an object that implements __bytes__, "
            f"not '{type_name(w_value)}'"
        )
    return byte_strings.data_of(w_bytes)
