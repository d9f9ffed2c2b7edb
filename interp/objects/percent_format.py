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
from interp.objects.format_spec import ABSENT, Spec, after_digits, read_count
from interp.objects.strings import W_Str, new_str
from interp.objects.texts import W_Text
from interp.objects.tuples import W_Tuple
from translator.restricted import host
from translator.restricted.arrays import MAX_ARRAY_LENGTH, Array, array_of


def interpolate(template: str, w_values: W_Root, is_bytes: bool) -> str:
    return _Interpolation(template, w_values, is_bytes).run()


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
        template = self.template
        pieces: list[str] = []
        while (found := host.str_find_unit(template, ord("%"), self.offset)) >= 0:
            if found > self.offset:
                pieces.append(template[self.offset : found])
            self.offset = found + 1
            pieces.append("%" if self._take(ord("%")) else self._conversion())
        if self.offset < len(template):
            pieces.append(template[self.offset :])
        if self.used < len(self.values) and not self._has_mapping():
            kind = "bytes" if self.is_bytes else "string"
            raise errors.type_error(f"not all arguments converted during {kind} formatting")
        return "".join(pieces)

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

    def _conversion(self) -> str:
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
        return self._convert(self._next_value(), spec)

    def _convert(self, w_value: W_Root, spec: Spec) -> str:
        is_number = spec.kind != ord("s") and spec.kind_is("dfxXiuoeEFgG")
        if not is_number or spec.align == ord("<"):
            spec.fill = ord(" ")
        elif spec.fill == ord("0"):
            spec.align = ord("=")
        if not is_number:
            return spec.pad(self._text(w_value, spec))
        if self.is_bytes and spec.kind == ord("i"):
            spec.kind = ord("d")  # as the error message has it
        if spec.kind_is("dxXiuo"):
            return number_format.int_by_spec(_integer(w_value, spec), spec)
        if self.is_bytes and not numbers.is_real(w_value):
            raise errors.type_error(f"float argument required, not {type_name(w_value)}")
        return number_format.float_by_spec(space.to_float(w_value), spec)

    def _text(self, w_value: W_Root, spec: Spec) -> str:
        kind = spec.kind
        if kind == ord("c"):
            return self._character(w_value)
        if self.is_bytes and (kind == ord("s") or kind == ord("b")):
            text = _data(w_value)
        elif kind == ord("s"):
            text = w_value.to_str()
        elif kind == ord("r") and not self.is_bytes:
            text = w_value.to_repr()
        elif kind == ord("r") or kind == ord("a"):
            text = text_repr.to_ascii(w_value.to_repr())
        else:
            raise self._unsupported(kind)
        return text if spec.precision == ABSENT else first_points(text, spec.precision)

    def _character(self, w_value: W_Root) -> str:
        w_plain = byte_strings.frozen(w_value)
        if isinstance(w_plain, W_Text) and w_plain.is_bytes() == self.is_bytes:
            if w_plain.length() == 1:
                return w_plain.text
        w_int = numbers.find_index(w_value)
        if w_int is None:
            wanted = "an integer in range(256) or a single byte" if self.is_bytes else "int or char"
            raise errors.type_error(f"%c requires {wanted}")
        if self.is_bytes and not 0 <= longs.clamped(w_int) < 256:
            raise errors.overflow_error("%c arg not in range(256)")
        return number_format.character_of(longs.clamped(w_int))

    def _unsupported(self, kind: int) -> OperationError:
        shown = chr(kind) if 31 <= kind <= 126 else "?"
        code, index = text_repr.hex_digits(kind, 1), count_points(self.template[: self.offset]) - 1
        return errors.value_error(
            f"unsupported format character '{shown}' (0x{code}) at index {index}"
        )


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
    return w_bytes.text
