"""Reading JSON. Positions are offsets in units until they are shown."""

from __future__ import annotations

from typing import Final

from interp.engine import enter_call, leave_call
from interp.modules.filesystem.failures import raised
from interp.modules.registry import BuiltinModule
from interp.objects import attributes, errors, exceptions, float_text, int_text, space, types
from interp.objects.base import OperationError, W_Root
from interp.objects.code_points import add_point
from interp.objects.dicts import W_Dict
from interp.objects.floats import new_float
from interp.objects.gateway import constructor, method
from interp.objects.ints import new_bool, new_int
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuples import new_pair
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.arrays import Array, array_of, nullable_array
from translator.restricted.hints import inline
from translator.restricted.host import Builder

MODULE = BuiltinModule("_json", home=__package__)
SCANNER = MODULE.new_type("_json.Scanner", is_member=False)
MODULE.constant("make_scanner", SCANNER)

_STRICT, _OBJECT_HOOK, _PAIRS_HOOK = map(intern, ("strict", "object_hook", "object_pairs_hook"))
_FLOAT, _INT, _CONSTANT = map(intern, ("parse_float", "parse_int", "parse_constant"))
_ERROR = intern("JSONDecodeError")
_ESCAPES, _ESCAPED = '"\\/bfnrt', '"\\/\b\f\n\r\t'
_KNOWN_KEYS = 256
_WORD_DIGITS = 18


class Reader:
    w_text: Final[W_Str]
    text: Final[str]
    is_strict: Final[bool]
    at: int

    def __init__(self, w_text: W_Str, index: int, is_strict: bool) -> None:
        self.w_text = w_text
        self.text = w_text.text
        self.is_strict = is_strict
        self.at = 0 if index == 0 else w_text.offset_of(min(index, w_text.length()))

    def error(self, message: str, offset: int) -> OperationError:
        from interp.importing import import_by_name

        w_class = attributes.get_attribute(import_by_name("json.decoder"), _ERROR)
        args = [new_str(message), self.w_text, new_int(self.w_text.index_of(offset))]
        return raised(w_class.call(array_of(W_Root, args), None))

    def unit_at(self, offset: int) -> int:
        return ord(self.text[offset]) if offset < len(self.text) else -1

    def next_unit(self) -> int:
        """The first that is no white space, where the reader then stands. -1 at the end."""
        while (unit := self.unit_at(self.at)) == 32 or unit == 10 or unit == 13 or unit == 9:
            self.at += 1
        return unit

    def plain_end(self, offset: int) -> int:
        text = self.text
        while offset < len(text) and (unit := ord(text[offset])) != 34 and unit != 92:
            if unit < 32 and self.is_strict:
                raise self.error("Invalid control character at", offset)
            offset += 1
        return offset

    def string(self) -> str:
        """The reader stands after the opening quote."""
        text, first = self.text, self.at
        end = self.plain_end(first)
        if self.unit_at(end) == 34:
            self.at = end + 1
            return text[first:end]
        builder, start = host.builder_new(), first
        while self.unit_at(end) != 34:
            if end + 1 >= len(text):
                raise self.error("Unterminated string starting at", first - 1)
            host.builder_add_slice(builder, text, start, end)
            start = self._escape(builder, end + 1)
            end = self.plain_end(start)
        host.builder_add_slice(builder, text, start, end)
        self.at = end + 1
        return host.builder_text(builder)

    def _escape(self, builder: Builder, at: int) -> int:
        if self.text[at] != "u":
            which = _ESCAPES.find(self.text[at])
            if which < 0:
                raise self.error("Invalid \\escape", at - 1)
            host.builder_add_unit(builder, ord(_ESCAPED[which]))
            return at + 1
        point, at = self._hexadecimal(at), at + 5
        if point >> 10 == 0x36 and at + 6 < len(self.text) and self.text[at : at + 2] == "\\u":
            second = self._hexadecimal(at + 1)
            if second >> 10 == 0x37:
                point, at = (point - 0xD7C0) << 10 | second & 0x3FF, at + 6
        add_point(builder, point)
        return at

    def _hexadecimal(self, letter: int) -> int:
        point = 0
        for offset in range(letter + 1, letter + 5):
            digit = (
                int_text.digit_value(self.unit_at(offset)) if letter + 5 < len(self.text) else 16
            )
            if digit >= 16:
                raise self.error("Invalid \\uXXXX escape", letter)
            point = point << 4 | digit
        return point


class W_Scanner(W_Root):
    is_strict: Final[bool]
    w_object_hook: Final[W_Root]
    w_pairs_hook: Final[W_Root]
    w_parse_float: Final[W_Root]
    w_parse_int: Final[W_Root]
    w_parse_constant: Final[W_Root]
    # Keys repeat, so the last one for each hash is used again.
    known_keys: Final[Array[W_Str | None]]

    def __init__(self, w_context: W_Root) -> None:
        self.is_strict = attributes.get_attribute(w_context, _STRICT).is_true()
        self.w_object_hook = attributes.get_attribute(w_context, _OBJECT_HOOK)
        self.w_pairs_hook = attributes.get_attribute(w_context, _PAIRS_HOOK)
        self.w_parse_float = attributes.get_attribute(w_context, _FLOAT)
        self.w_parse_int = attributes.get_attribute(w_context, _INT)
        self.w_parse_constant = attributes.get_attribute(w_context, _CONSTANT)
        self.known_keys = nullable_array(W_Str, _KNOWN_KEYS)

    @inline
    def type_of(self) -> W_Type:
        return SCANNER

    def value(self, reader: Reader) -> W_Root:
        unit = reader.unit_at(reader.at)
        if unit == ord('"'):
            reader.at += 1
            return new_str(reader.string())
        if unit == ord("{") or unit == ord("["):
            reader.at += 1
            is_object = unit == ord("{")
            enter_call(
                " while decoding a JSON object from a unicode string"
                if is_object
                else " while decoding a JSON array from a unicode string"
            )
            try:
                return self._object(reader) if is_object else self._array(reader)
            finally:
                leave_call()
        if ord("0") <= reader.unit_at(reader.at + int(unit == ord("-"))) <= ord("9"):
            return self._number(reader)
        if _takes(reader, "null"):
            return w_None
        if _takes(reader, "true") or _takes(reader, "false"):
            return new_bool(unit == ord("t"))
        for name in ("NaN", "Infinity", "-Infinity"):
            if _takes(reader, name):
                return space.call1(self.w_parse_constant, new_str(name))
        raise exceptions.with_argument(
            errors.STOP_ITERATION, new_int(reader.w_text.index_of(reader.at))
        )

    def _array(self, reader: Reader) -> W_Root:
        w_items = W_List()
        if reader.next_unit() != ord("]"):
            w_items.add(self.value(reader))
            while _continues(reader, ord("]")):
                w_items.add(self.value(reader))
        reader.at += 1
        return w_items

    def _object(self, reader: Reader) -> W_Root:
        w_members, w_pairs = W_Dict(), None if self.w_pairs_hook is w_None else W_List()
        has_more = reader.next_unit() != ord("}")
        while has_more:
            if reader.unit_at(reader.at) != ord('"'):
                raise reader.error("Expecting property name enclosed in double quotes", reader.at)
            reader.at += 1
            w_key = self._key(reader)
            if reader.next_unit() != ord(":"):
                raise reader.error("Expecting ':' delimiter", reader.at)
            reader.at += 1
            reader.next_unit()
            if w_pairs is None:
                w_members.put(w_key, self.value(reader))
            else:
                w_pairs.add(new_pair(w_key, self.value(reader)))
            has_more = _continues(reader, ord("}"))
        reader.at += 1
        if w_pairs is not None:
            return space.call1(self.w_pairs_hook, w_pairs)
        return (
            w_members
            if self.w_object_hook is w_None
            else space.call1(self.w_object_hook, w_members)
        )

    def _key(self, reader: Reader) -> W_Str:
        text, start, end, slot = reader.text, reader.at, reader.at, 0
        while end < len(text) and (unit := ord(text[end])) >= 32 and unit != 34 and unit != 92:
            slot, end = (31 * slot + unit) & (_KNOWN_KEYS - 1), end + 1
        if reader.unit_at(end) != 34:
            return new_str(reader.string())
        reader.at = end + 1
        w_key = self.known_keys[slot]
        if w_key is None or len(w_key.text) != end - start or not _has_at(text, start, w_key.text):
            w_key = self.known_keys[slot] = new_str(text[start:end])
        return w_key

    def _number(self, reader: Reader) -> W_Root:
        text, start = reader.text, reader.at
        first = start + int(text[start] == "-")
        whole = end = first + 1 if text[first] == "0" else _after_digits(reader, first)
        if reader.unit_at(end) == ord(".") and _after_digits(reader, end + 1) > end + 1:
            end = _after_digits(reader, end + 1)
        if reader.unit_at(end) | 32 == ord("e"):
            digits = end + 1 + int(reader.unit_at(end + 1) in (43, 45))
            end = _after_digits(reader, digits) if _after_digits(reader, digits) > digits else end
        reader.at = end
        if end != whole:
            if self.w_parse_float is types.FLOAT:
                return new_float(float_text.numeral_value(text, start, end))
            return space.call1(self.w_parse_float, new_str(text[start:end]))
        if self.w_parse_int is not types.INT or end - first > _WORD_DIGITS:
            return space.call1(self.w_parse_int, new_str(text[start:end]))
        value = 0
        for offset in range(first, end):
            value = 10 * value + ord(text[offset]) - ord("0")
        return new_int(value if first == start else -value)


def _after_digits(reader: Reader, offset: int) -> int:
    while ord("0") <= reader.unit_at(offset) <= ord("9"):
        offset += 1
    return offset


def _has_at(text: str, start: int, word: str) -> bool:
    for offset in range(len(word)):
        if ord(text[start + offset]) != ord(word[offset]):
            return False
    return True


def _takes(reader: Reader, word: str) -> bool:
    if reader.at + len(word) > len(reader.text) or not _has_at(reader.text, reader.at, word):
        return False
    reader.at += len(word)
    return True


def _continues(reader: Reader, closer: int) -> bool:
    unit = reader.next_unit()
    if unit != closer:
        if unit != ord(","):
            raise reader.error("Expecting ',' delimiter", reader.at)
        reader.at += 1
        reader.next_unit()
    return unit != closer


def text_argument(w_string: W_Root) -> W_Str:
    w_text = w_string.plain()
    if not isinstance(w_text, W_Str):
        raise errors.type_error(
            f"first argument must be a string, not {errors.type_name(w_string)}"
        )
    return w_text


@constructor(SCANNER)
def new_scanner(w_context: W_Root) -> W_Scanner:
    return W_Scanner(w_context)


@method(SCANNER)
def __call__(self: W_Scanner, /, w_string: W_Root, idx: int) -> W_Root:
    w_text = text_argument(w_string)
    if idx < 0:
        raise errors.value_error("idx cannot be negative")
    reader = Reader(w_text, idx, self.is_strict)
    w_value = self.value(reader)
    return new_pair(w_value, new_int(w_text.index_of(reader.at)))


@MODULE.function()
def scanstring(w_string: W_Root, end: int, strict: bool = True, /) -> W_Root:
    w_text = text_argument(w_string)
    if not 0 <= end <= w_text.length():
        raise errors.value_error("end is out of bounds")
    reader = Reader(w_text, end, strict)
    w_value = new_str(reader.string())
    return new_pair(w_value, new_int(w_text.index_of(reader.at)))
