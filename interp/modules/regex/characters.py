"""The operations of a pattern that match one character. The locale is always C."""

from __future__ import annotations

from typing import Final

from interp.modules.regex import opcodes as op
from interp.objects import unicode_data
from interp.objects.code_points import point_at
from translator.restricted import host
from translator.restricted.arrays import Array, Bytes, array_of, new_bytes
from translator.restricted.hints import out_of_line

EXACT, ASCII_CASELESS, LOCALE_CASELESS, UNICODE_CASELESS = range(4)
TABLE_SIZE = 256
_CASELESS_OPERATIONS = array_of(int, [op.GROUPREF, op.IN, op.LITERAL, op.NOT_LITERAL])
_LINE_BREAKS = "\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029"


def case_rule(opcode: int) -> int:
    if op.FIRST_ASCII_IGNORE <= opcode < op.FIRST_UNICODE_IGNORE + 4:
        return ASCII_CASELESS + ((opcode - op.FIRST_ASCII_IGNORE) >> 2)
    return EXACT


def plain_operation(opcode: int) -> int:
    """The same operation, not ignoring case."""
    if case_rule(opcode) == EXACT:
        return opcode
    return _CASELESS_OPERATIONS[(opcode - op.FIRST_ASCII_IGNORE) & 3]


def lower(point: int, rule: int) -> int:
    if point < 128 or rule != UNICODE_CASELESS:
        return point + 32 if rule != EXACT and ord("A") <= point <= ord("Z") else point
    builder = host.builder_new()
    unicode_data.add_lower(builder, point)
    return point_at(host.builder_text(builder), 0)


def upper(point: int, rule: int) -> int:
    if point < 128 or rule != UNICODE_CASELESS:
        return point - 32 if ord("a") <= point <= ord("z") else point
    builder = host.builder_new()
    unicode_data.add_upper(builder, point)
    return point_at(host.builder_text(builder), 0)


def is_word(point: int, is_unicode: bool) -> bool:
    if point < 128:
        return ord("a") <= point | 32 <= ord("z") or ord("0") <= point <= ord("9") or point == 95
    return is_unicode and unicode_data.flags_of(point) & unicode_data.ALPHANUMERIC != 0


def _in_category(category: int, point: int) -> bool:
    kind = category & ~1
    if kind == op.DIGIT:
        is_in = ord("0") <= point <= ord("9")
    elif kind == op.SPACE:
        is_in = point == 32 or 9 <= point <= 13
    elif kind == op.LINEBREAK:
        is_in = point == 10
    elif kind == op.UNI_DIGIT:
        is_in = unicode_data.flags_of(point) & unicode_data.DECIMAL != 0
    elif kind == op.UNI_SPACE:
        is_in = unicode_data.flags_of(point) & unicode_data.SPACE != 0
    elif kind == op.UNI_LINEBREAK:
        is_in = point <= 0xFFFF and chr(point) in _LINE_BREAKS
    else:
        is_in = is_word(point, kind == op.UNI_WORD)
    return is_in == (kind == category)


def _has_bit(code: Array[int], at: int, bit: int) -> bool:
    return code[at + (bit >> 5)] >> (bit & 31) & 1 != 0


def _in_set(code: Array[int], at: int, point: int) -> bool:
    found = True
    while (opcode := code[at]) != op.FAILURE:
        is_in = False
        if opcode == op.NEGATE:
            found, at = not found, at + 1
        elif opcode == op.LITERAL:
            is_in, at = point == code[at + 1], at + 2
        elif opcode == op.CATEGORY:
            is_in, at = _in_category(code[at + 1], point), at + 2
        elif opcode == op.CHARSET:
            is_in, at = point < 256 and _has_bit(code, at + 1, point), at + 9
        elif opcode == op.BIGCHARSET:
            # A byte for each 256 characters chooses one of the bitmaps that follow.
            if point <= 0xFFFF:
                block = code[at + 2 + (point >> 10)] >> 8 * (point >> 8 & 3) & 0xFF
                is_in = _has_bit(code, at + 66 + 8 * block, point & 0xFF)
            at += 66 + 8 * code[at + 1]
        else:
            is_in = code[at + 1] <= point <= code[at + 2]
            if opcode == op.RANGE_UNI_IGNORE and not is_in:
                is_in = code[at + 1] <= upper(point, UNICODE_CASELESS) <= code[at + 2]
            at += 3
        if is_in:
            return found
    return not found


class CharacterSet:
    code: Final[Array[int]]
    at: Final[int]
    # 1 for each of the first characters that it has.
    table: Final[Bytes]

    def __init__(self, code: Array[int], at: int) -> None:
        self.code = code
        self.at = at
        self.table = new_bytes(TABLE_SIZE)
        for point in range(TABLE_SIZE):
            self.table[point] = int(self.has(point))

    @out_of_line
    def has(self, point: int) -> bool:
        code, at = self.code, self.at
        opcode, rule = plain_operation(code[at]), case_rule(code[at])
        if opcode == op.ANY or opcode == op.ANY_ALL:
            return point != 10 or opcode == op.ANY_ALL
        if opcode == op.CATEGORY:
            return _in_category(code[at + 1], point)
        lowered = lower(point, rule)
        other = upper(point, rule) if rule == LOCALE_CASELESS else lowered
        if opcode == op.IN:
            return _in_set(code, at + 2, lowered) or (
                other != lowered and _in_set(code, at + 2, other)
            )
        return (code[at + 1] == lowered or code[at + 1] == other) == (opcode == op.LITERAL)

    def step(self, text: str, at: int) -> int:
        """The offset after the character there, or -1 if it is not in the set."""
        unit = ord(text[at])
        if unit < TABLE_SIZE:
            return at + 1 if self.table[unit] != 0 else -1
        point = point_at(text, at)
        return (
            -1
            if not self.has(point)
            else at + 1
            if point == unit and unit >> 11 != 0x1B
            else at + 3
        )
