"""Writing JSON on one line."""

from __future__ import annotations

from typing import Final

from interp.engine import enter_call, leave_call
from interp.modules.json.decoding import MODULE, text_argument
from interp.objects import attributes, errors, float_text, list_methods, lists, numbers, space
from interp.objects.base import W_Root
from interp.objects.code_points import point_at, width_at
from interp.objects.dicts import W_Dict
from interp.objects.float_parts import is_finite, is_nan
from interp.objects.floats import W_Float
from interp.objects.gateway import constructor, method
from interp.objects.ints import W_Bool
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, not_none
from translator.restricted.host import Builder

ENCODER = MODULE.new_type("_json.Encoder", is_member=False)
MODULE.constant("make_encoder", ENCODER)
_SPECIAL, _LETTERS, _DIGITS = '"\\\b\f\n\r\t', '"\\bfnrt', "0123456789abcdef"
_ITEMS = intern("items")


def _add_quoted(builder: Builder, text: str, as_ascii: bool) -> None:
    host.builder_add_unit(builder, 34)
    start = offset = 0
    while offset < len(text):
        unit = ord(text[offset])
        if unit >= 32 and unit != 34 and unit != 92 and (unit < 127 or not as_ascii):
            offset += 1
            continue
        host.builder_add_slice(builder, text, start, offset)
        point = point_at(text, offset)
        if point < 127 and (which := _SPECIAL.find(text[offset])) >= 0:
            host.builder_add(builder, "\\" + _LETTERS[which])
        elif point > 0xFFFF:
            _add_escape(builder, 0xD7C0 + (point >> 10))
            _add_escape(builder, 0xDC00 | point & 0x3FF)
        else:
            _add_escape(builder, point)
        start = offset = offset + width_at(text, offset)
    host.builder_add(builder, text[start:])
    host.builder_add_unit(builder, 34)


def _add_escape(builder: Builder, unit: int) -> None:
    host.builder_add(builder, "\\u")
    for shift in range(12, -4, -4):
        host.builder_add_unit(builder, ord(_DIGITS[unit >> shift & 15]))


def _quoted(w_string: W_Root, as_ascii: bool) -> str:
    builder = host.builder_new()
    _add_quoted(builder, text_argument(w_string).text, as_ascii)
    return host.builder_text(builder)


@MODULE.function()
def encode_basestring(w_string: W_Root, /) -> str:
    return _quoted(w_string, False)


@MODULE.function()
def encode_basestring_ascii(w_string: W_Root, /) -> str:
    return _quoted(w_string, True)


_AS_IT_IS = not_none(MODULE.members.get(intern("encode_basestring")))
_AS_ASCII = not_none(MODULE.members.get(intern("encode_basestring_ascii")))


class W_Encoder(W_Root):
    w_default: W_Root
    w_quoter: W_Root
    key_separator: str
    item_separator: str
    checks_cycles: bool
    sorts_keys: bool
    skips_keys: bool
    allows_nan: bool

    @inline
    def type_of(self) -> W_Type:
        return ENCODER


class Writer:
    options: Final[W_Encoder]
    builder: Final[Builder]
    enclosing: Final[list[W_Root]]

    def __init__(self, options: W_Encoder) -> None:
        self.options = options
        self.builder = host.builder_new()
        self.enclosing = []

    def add(self, text: str) -> None:
        # The hosts take longer to start copying than to add a few units.
        if len(text) > 2:
            host.builder_add(self.builder, text)
        else:
            for offset in range(len(text)):
                host.builder_add_unit(self.builder, ord(text[offset]))

    def _string(self, w_string: W_Root, text: str) -> None:
        w_quoter = self.options.w_quoter
        if w_quoter is _AS_ASCII or w_quoter is _AS_IT_IS:
            _add_quoted(self.builder, text, w_quoter is _AS_ASCII)
            return
        w_quoted = space.call1(w_quoter, w_string)
        if not isinstance(w_quoted.plain(), W_Str):
            raise errors.type_error(
                f"encoder() must return a string, not {errors.type_name(w_quoted)}"
            )
        self.add(w_quoted.plain().to_str())

    def _scalar(self, w_plain: W_Root) -> str | None:
        if w_plain is w_None:
            return "null"
        if isinstance(w_plain, W_Bool):
            return "true" if w_plain.value else "false"
        if isinstance(w_plain, W_Float):
            value = w_plain.value
            if is_finite(value):
                return float_text.float_repr(value)
            if not self.options.allows_nan:
                raise errors.value_error("Out of range float values are not JSON compliant")
            return "NaN" if is_nan(value) else "Infinity" if value > 0.0 else "-Infinity"
        return None if numbers.exact_int(w_plain) is None else w_plain.to_repr()

    def value(self, w_value: W_Root) -> None:
        w_plain = w_value.plain()
        if isinstance(w_plain, W_Str):
            self._string(w_value, w_plain.text)
        elif (scalar := self._scalar(w_plain)) is not None:
            self.add(scalar)
        else:
            if self.options.checks_cycles:
                for w_outer in self.enclosing:
                    if w_outer is w_value:
                        raise errors.value_error("Circular reference detected")
            self.enclosing.append(w_value)
            enter_call(" while encoding a JSON object")
            try:
                self._compound(w_value, w_plain)
            finally:
                leave_call()
            self.enclosing.pop()

    def _compound(self, w_value: W_Root, w_plain: W_Root) -> None:
        if isinstance(w_plain, W_Dict):
            self.add("{")
            self._members(w_value, w_plain)
            self.add("}")
        elif isinstance(w_plain, W_List) or isinstance(w_plain, W_Tuple):
            self.add("[")
            w_iterator, separator = w_value.iterate(), ""
            while (w_item := w_iterator.next()) is not None:
                self.add(separator)
                self.value(w_item)
                separator = self.options.item_separator
            self.add("]")
        else:
            self.value(space.call1(self.options.w_default, w_value))

    def _members(self, w_value: W_Root, w_dict: W_Dict) -> None:
        is_first = True
        if w_value is w_dict and not self.options.sorts_keys:
            entry = -1
            while (entry := w_dict.next_entry(entry + 1)) >= 0:
                is_first &= not self._member(
                    not_none(w_dict.key_at(entry)), w_dict.value_at(entry), is_first
                )
            return
        w_pairs = lists.list_from(space.call0(attributes.get_attribute(w_value, _ITEMS)))
        if self.options.sorts_keys:
            list_methods.sort(w_pairs)
        for w_item in w_pairs.to_array():
            w_pair = w_item.plain()
            if not isinstance(w_pair, W_Tuple) or len(w_pair.items) != 2:
                raise errors.value_error("items must return 2-tuples")
            is_first &= not self._member(w_pair.items[0], w_pair.items[1], is_first)

    def _member(self, w_key: W_Root, w_value: W_Root, is_first: bool) -> bool:
        """False if it is skipped."""
        w_plain = w_key.plain()
        name = w_plain.text if isinstance(w_plain, W_Str) else self._scalar(w_plain)
        if name is None:
            if self.options.skips_keys:
                return False
            given = w_key.type_of().qualname
            raise errors.type_error(f"keys must be str, int, float, bool or None, not {given}")
        if not is_first:
            self.add(self.options.item_separator)
        self._string(w_key if isinstance(w_plain, W_Str) else new_str(name), name)
        self.add(self.options.key_separator)
        self.value(w_value)
        return True


@constructor(ENCODER)
def new_encoder(
    w_markers: W_Root,
    w_default: W_Root,
    w_encoder: W_Root,
    w_indent: W_Root,
    key_separator: str,
    item_separator: str,
    sort_keys: bool,
    skipkeys: bool,
    allow_nan: bool,
) -> W_Encoder:
    if w_markers is not w_None and not isinstance(w_markers.plain(), W_Dict):
        given = errors.type_name(w_markers)
        raise errors.type_error(f"make_encoder() argument 1 must be dict or None, not {given}")
    self = W_Encoder()
    self.w_default, self.w_quoter, self.checks_cycles = (
        w_default,
        w_encoder,
        w_markers is not w_None,
    )
    self.key_separator, self.item_separator = key_separator, item_separator
    self.sorts_keys, self.skips_keys, self.allows_nan = sort_keys, skipkeys, allow_nan
    return self


@method(ENCODER)
def __call__(self: W_Encoder, /, w_obj: W_Root, _current_indent_level: int) -> W_Root:
    writer = Writer(self)
    writer.value(w_obj)
    return W_Tuple(array_of(W_Root, [new_str(host.builder_text(writer.builder))]))
