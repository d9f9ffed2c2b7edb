"""The format specification mini-language. Compiled code parses a constant one while translating."""

from __future__ import annotations

from interp.objects import errors, text_algorithms
from interp.objects.base import OperationError
from interp.objects.code_points import count_points, first_points, point_at, point_text, width_at
from interp.objects.text_repr import hex_digits
from translator.restricted.hints import foldable, inline, out_of_line, pure
from translator.restricted.words import WORD_MAX

ABSENT = -1


class Spec:
    """The characters are code points, or `ABSENT`, as is a precision that was not given."""

    fill: int
    align: int
    sign: int
    drops_negative_zero: bool
    alternate: bool
    width: int
    separator: int
    precision: int
    kind: int

    def __init__(self) -> None:
        self.fill = ord(" ")
        self.align = ord(">")
        self.sign = ABSENT
        self.drops_negative_zero = False
        self.alternate = False
        self.width = 0
        self.separator = ABSENT
        self.precision = ABSENT
        self.kind = ABSENT

    @out_of_line
    def pad(self, text: str) -> str:
        if self.width <= len(text) // 3:
            return text
        missing = self.width - count_points(text)
        if self.align == ord("<"):
            return text_algorithms.pad(text, 0, missing, self.fill)
        before = missing // 2 if self.align == ord("^") else missing
        return text_algorithms.pad(text, before, missing - before, self.fill)

    def kind_is(self, letters: str) -> bool:
        return 0 <= self.kind < 128 and chr(self.kind) in letters

    def quoted_kind(self) -> str:
        if 32 < self.kind < 128:
            return f"'{point_text(self.kind)}'"
        return f"'\\x{hex_digits(self.kind, 1)}'"

    def unknown_kind(self, type_name: str) -> OperationError:
        return errors.value_error(
            f"Unknown format code {self.quoted_kind()} for object of type '{type_name}'"
        )


def _unit(text: str, index: int) -> int:
    return ord(text[index]) if index < len(text) else ABSENT


def _is_alignment(unit: int) -> bool:
    return unit == ord("<") or unit == ord(">") or unit == ord("^") or unit == ord("=")


def after_digits(text: str, index: int) -> int:
    while 48 <= _unit(text, index) <= 57:
        index += 1
    return index


def read_count(text: str, start: int, stop: int) -> int:
    count = 0
    for index in range(start, stop):
        digit = ord(text[index]) - 48
        if count > (WORD_MAX - digit) // 10:
            raise errors.value_error("Too many decimal digits in format string")
        count = count * 10 + digit
    return count


def parse_spec(text: str, type_name: str, default_kind: int) -> Spec:
    spec = Spec()
    spec.kind = default_kind
    is_number = default_kind != ord("s")
    if not is_number:
        spec.align = ord("<")
    index = 0
    has_fill = len(text) > 1 and _is_alignment(_unit(text, width_at(text, 0)))
    if has_fill:
        spec.fill, index = point_at(text, 0), width_at(text, 0)
    has_alignment = _is_alignment(_unit(text, index))
    if has_alignment:
        spec.align = ord(text[index])
        index += 1
    unit = _unit(text, index)
    if unit == ord("+") or unit == ord("-") or unit == ord(" "):
        spec.sign = unit
        index += 1
    spec.drops_negative_zero = _unit(text, index) == ord("z")
    index += int(spec.drops_negative_zero)
    spec.alternate = _unit(text, index) == ord("#")
    index += int(spec.alternate)
    if not has_fill and _unit(text, index) == ord("0"):
        spec.fill = ord("0")
        if is_number and not has_alignment:
            spec.align = ord("=")
    stop = after_digits(text, index)
    spec.width = read_count(text, index, stop)
    index = _parse_precision(spec, text, _parse_separator(spec, text, stop))
    if index < len(text):
        if index + width_at(text, index) < len(text):
            raise errors.value_error(
                f"Invalid format specifier '{text}' for object of type '{type_name}'"
            )
        spec.kind = point_at(text, index)
    if spec.separator != ABSENT and spec.kind != ABSENT and not spec.kind_is("deEfFgG%"):
        if spec.separator == ord(",") or not spec.kind_is("boxX"):
            separator = chr(spec.separator)
            raise errors.value_error(f"Cannot specify '{separator}' with {spec.quoted_kind()}.")
    return spec


def _parse_separator(spec: Spec, text: str, index: int) -> int:
    unit = _unit(text, index)
    if unit != ord(",") and unit != ord("_"):
        return index
    if _unit(text, index + 1) == (ord("_") if unit == ord(",") else ord(",")):
        raise errors.value_error("Cannot specify both ',' and '_'.")
    spec.separator = unit
    return index + 1


def _parse_precision(spec: Spec, text: str, index: int) -> int:
    if _unit(text, index) != ord("."):
        return index
    stop = after_digits(text, index + 1)
    if stop == index + 1:
        raise errors.value_error("Format specifier missing precision")
    spec.precision = read_count(text, index + 1, stop)
    return stop


@inline
def format_text(text: str, spec_text: str) -> str:
    return text if len(spec_text) == 0 else _text_by_spec(text, _text_spec(spec_text))


@pure
def _text_by_spec(text: str, spec: Spec) -> str:
    return spec.pad(text if spec.precision == ABSENT else first_points(text, spec.precision))


@foldable
def _text_spec(spec_text: str) -> Spec:
    spec = parse_spec(spec_text, "str", ord("s"))
    if spec.kind != ord("s"):
        raise spec.unknown_kind("str")
    if spec.sign != ABSENT:
        raise not_allowed("Space" if spec.sign == ord(" ") else "Sign", "string")
    if spec.drops_negative_zero:
        raise not_allowed("Negative zero coercion (z)", "string")
    if spec.alternate:
        raise not_allowed("Alternate form (#)", "string")
    if spec.align == ord("="):
        raise not_allowed("'=' alignment", "string")
    return spec


def not_allowed(feature: str, kind: str) -> OperationError:
    return errors.value_error(f"{feature} not allowed in {kind} format specifier")
