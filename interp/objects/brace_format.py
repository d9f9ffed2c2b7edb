"""`str.format` and `str.format_map`."""

from __future__ import annotations

from typing import Final

from interp.objects import attributes, errors, text_repr
from interp.objects.base import OperationError, W_Root
from interp.objects.code_points import point_at, width_at
from interp.objects.format_spec import after_digits, read_count
from interp.objects.formatting import LITERAL, UNROLLED, Piece, field_text, joined, piece_at
from interp.objects.ints import W_Int, new_int
from interp.objects.strings import W_Str, new_str
from translator.restricted.arrays import Array, array_of, new_array
from translator.restricted.hints import foldable, inline, is_constant

# A format specification may have fields, but theirs may not.
_DEPTH = 2


class Fields:
    """The values for one template: the arguments of `format`, the string first, or a mapping."""

    args: Final[Array[W_Root] | None]
    keywords: Final[Array[W_Str] | None]
    w_mapping: Final[W_Root | None]
    next_automatic: int
    is_manual: bool

    def __init__(
        self, args: Array[W_Root] | None, keywords: Array[W_Str] | None, w_mapping: W_Root | None
    ) -> None:
        self.args = args
        self.keywords = keywords
        self.w_mapping = w_mapping
        self.next_automatic = 0
        self.is_manual = False

    def fill(self, template: str) -> str:
        return self._expand(template, _DEPTH)

    def _expand(self, template: str, depth: int) -> str:
        if depth == 0:
            raise errors.value_error("Max string recursion exceeded")
        pieces: list[str] = []
        offset = 0
        while offset < len(template):
            start = offset
            while offset < len(template) and ord(template[offset]) not in (ord("{"), ord("}")):
                offset += 1
            if offset > start:
                pieces.append(template[start:offset])
                continue
            unit = ord(template[offset])
            offset += 1
            if offset < len(template) and ord(template[offset]) == unit:
                pieces.append("{" if unit == ord("{") else "}")
                offset += 1
            elif unit == ord("}") or offset == len(template):
                raise errors.value_error(f"Single '{chr(unit)}' encountered in format string")
            else:
                offset = self._add_field(pieces, template, offset, depth)
        return "".join(pieces)

    def _add_field(self, pieces: list[str], template: str, start: int, depth: int) -> int:
        """Fill the field whose name begins at `start`, and give the offset after its brace."""
        name_end = offset = _end_of_name(template, start)
        conversion = 0
        if ord(template[offset]) == ord("!"):
            if offset + 1 == len(template):
                raise errors.value_error("end of string while looking for conversion specifier")
            conversion = point_at(template, offset + 1)
            offset += 1 + width_at(template, offset + 1)
            if offset < len(template) and template[offset] not in ":}":
                raise errors.value_error("expected ':' after conversion specifier")
        spec = ""
        if not template.startswith("}", offset):
            spec_start, offset = offset + 1, _end_of_spec(template, offset + 1)
            spec = template[spec_start:offset]
        self._add_value(pieces, template[start:name_end], conversion, spec, depth)
        return offset + 1

    def _add_value(
        self, pieces: list[str], name: str, conversion: int, spec: str, depth: int
    ) -> None:
        w_value = _converted(self._resolve(name), conversion)
        if "{" in spec:
            spec = self._expand(spec, depth - 1)
        pieces.append(w_value.to_format(spec))

    def _resolve(self, name: str) -> W_Root:
        offset = _end_of_step(name, 0)
        w_value = self._argument(name[:offset])
        while offset < len(name):
            start = offset + 1
            if name[offset] == ".":
                offset = _end_of_step(name, start)
                w_value = attributes.get_attribute(w_value, new_str(_step(name, start, offset)))
            elif name[offset] == "[":
                offset = name.find("]", start) + 1
                key = _step(name, start, offset - 1)
                index = _index_in(key)
                w_key: W_Root = new_str(key) if index < 0 else new_int(index)
                w_value = w_value.getitem(w_key)
            else:
                raise errors.value_error("Only '.' or '[' may follow ']' in format field specifier")
        return w_value

    def _argument(self, name: str) -> W_Root:
        index = _index_in(name)
        if index < 0:
            return self._named(name)
        if len(name) == 0:
            if self.is_manual:
                raise errors.value_error(
                    "cannot switch from manual field specification to automatic field numbering"
                )
            index = self.next_automatic
            self.next_automatic += 1
        elif self.next_automatic != 0:
            raise errors.value_error(
                "cannot switch from automatic field numbering to manual field specification"
            )
        else:
            self.is_manual = True
        args, keywords = self.args, self.keywords
        if args is None:
            raise errors.value_error("Format string contains positional fields")
        if index >= len(args) - 1 - (0 if keywords is None else len(keywords)):
            raise errors.index_error(
                f"Replacement index {index} out of range for positional args tuple"
            )
        return args[index + 1]

    def _named(self, name: str) -> W_Root:
        args, keywords, w_mapping = self.args, self.keywords, self.w_mapping
        if w_mapping is not None:
            return w_mapping.getitem(new_str(name))
        if args is not None and keywords is not None:
            for index, w_keyword in enumerate(keywords):
                if w_keyword.text == name:
                    return args[len(args) - len(keywords) + index]
        raise self._missing(name)

    def _missing(self, name: str) -> OperationError:
        return errors.key_error(new_str(name))


class _Parser(Fields):
    """Takes a template apart. Each argument is its own index."""

    parsed: list[Piece]

    def _add_value(
        self, pieces: list[str], name: str, conversion: int, spec: str, depth: int
    ) -> None:
        if conversion != 0 or "{" in spec or _end_of_step(name, 0) < len(name):
            raise errors.value_error("not a plain field")
        w_index = self._argument(name)
        assert isinstance(w_index, W_Int)
        if pieces:
            self.parsed.append(Piece("".join(pieces)))
            pieces.clear()
        self.parsed.append(Piece(spec, w_index.value))

    def _missing(self, name: str) -> OperationError:
        # Making a KeyError takes an engine, and there is none while translating.
        return errors.value_error(name)


@foldable
def _parsed(template: str, count: int, keywords: Array[W_Str] | None) -> Array[Piece] | None:
    """None unless the template is short and valid, and has only plain fields."""
    indexes = new_array(W_Root, count)
    for index in range(count):
        indexes[index] = new_int(index)
    parser = _Parser(indexes, keywords, None)
    parser.parsed = []
    try:
        ending = parser.fill(template)
    except OperationError:
        return None
    if len(ending) != 0:
        parser.parsed.append(Piece(ending))
    return array_of(Piece, parser.parsed) if len(parser.parsed) <= UNROLLED else None


@inline
def format_arguments(template: str, args: Array[W_Root], keywords: Array[W_Str] | None) -> str:
    if is_constant(template) and is_constant(len(args)) and is_constant(keywords):
        pieces = _parsed(template, len(args), keywords)
        if pieces is not None:
            texts = new_array(str, len(pieces))
            for position in range(len(pieces)):
                piece = piece_at(pieces, position)
                if piece.index == LITERAL:
                    texts[position] = piece.text
                else:
                    texts[position] = field_text(args[piece.index], piece.text)
            return joined(texts)
    return _filled(template, args, keywords)


def _filled(template: str, args: Array[W_Root], keywords: Array[W_Str] | None) -> str:
    return Fields(args, keywords, None).fill(template)


def _end_of_name(template: str, offset: int) -> int:
    while 0 <= offset < len(template):
        unit = ord(template[offset])
        if unit == ord("}") or unit == ord(":") or unit == ord("!"):
            return offset
        if unit == ord("{"):
            raise errors.value_error("unexpected '{' in field name")
        offset = template.find("]", offset) if unit == ord("[") else offset + 1
    raise errors.value_error("expected '}' before end of string")


def _end_of_spec(template: str, start: int) -> int:
    depth = 1
    for offset in range(start, len(template)):
        unit = ord(template[offset])
        depth += int(unit == ord("{")) - int(unit == ord("}"))
        if depth == 0:
            return offset
    raise errors.value_error("unmatched '{' in format spec")


def _end_of_step(name: str, offset: int) -> int:
    while offset < len(name) and ord(name[offset]) != ord(".") and ord(name[offset]) != ord("["):
        offset += 1
    return offset


def _step(name: str, start: int, stop: int) -> str:
    if start == stop:
        raise errors.value_error("Empty attribute in format string")
    return name[start:stop]


def _index_in(name: str) -> int:
    """The number that the name spells, or -1."""
    return read_count(name, 0, len(name)) if after_digits(name, 0) == len(name) else -1


def _converted(w_value: W_Root, conversion: int) -> W_Root:
    if conversion == 0:
        return w_value
    if conversion == ord("s"):
        return new_str(w_value.to_str())
    if conversion == ord("r"):
        return new_str(w_value.to_repr())
    if conversion == ord("a"):
        return new_str(text_repr.to_ascii(w_value.to_repr()))
    shown = (
        chr(conversion) if 32 < conversion < 127 else "\\x" + text_repr.hex_digits(conversion, 1)
    )
    raise errors.value_error(f"Unknown conversion specifier {shown}")
