"""The properties and case mappings of code points, as the translating Python has them.

Each table is one constant string, so that a program does not pay for it at start-up: sorted
records of a fixed width, each of which begins with a code point in two units. The commonest code
points have tables that need no search besides.
"""

import unicodedata
from collections.abc import Callable, Iterator

from interp.objects.code_points import MAX_POINT, add_point
from translator.restricted.hints import baked
from translator.restricted.host import Builder

ALPHA, DECIMAL, DIGIT, NUMERIC, LOWER, UPPER, TITLE, SPACE = (1 << bit for bit in range(8))
PRINTABLE, STARTS_NAME, CONTINUES_NAME, CASE_IGNORABLE = (1 << bit for bit in range(8, 12))
CASED = LOWER | UPPER | TITLE
ALPHANUMERIC = ALPHA | DECIMAL | DIGIT | NUMERIC

_FLAGS_WIDTH, _MAPPING_WIDTH = 3, 5
_BLOCK_BITS, _BLOCK_COUNT = 7, 512
# Latin, Greek, Cyrillic and Armenian end here.
_ALPHABETS_END = 0x590


# Making the tables is not restricted Python.
def _measure(char: str) -> int:
    # A sigma is final, or not, according to what lies beyond the characters that casing ignores.
    is_ignorable = f"A\u03a3{char}".lower()[1] != f"A\u03a3{char}A".lower()[1]
    answers = [char.isalpha(), char.isdecimal(), char.isdigit(), char.isnumeric(), char.islower()]
    answers += [char.isupper(), char.istitle() and not char.isupper(), char.isspace()]
    answers += [char.isprintable(), char.isidentifier(), ("a" + char).isidentifier(), is_ignorable]
    return sum(answer << bit for bit, answer in enumerate(answers))


def _assigned() -> Iterator[str]:
    characters = map(chr, range(MAX_POINT + 1))
    return (char for char in characters if unicodedata.category(char) not in ("Cn", "Co", "Cs"))


def _key(point: int) -> str:
    return chr(point >> 12) + chr(point & 0xFFF)


def _mapping(convert: Callable[[str], str], usual: Callable[[str], str]) -> str:
    """Where `convert` differs from `usual`: up to three code points, which stay in their plane."""
    records = []
    for char in _assigned():
        if convert(char) != usual(char):
            assert _measure(char) & CASED
            assert all(ord(mapped) >> 16 == ord(char) >> 16 for mapped in convert(char))
            units = "".join(chr(ord(mapped) & 0xFFFF) for mapped in convert(char))
            records.append(_key(ord(char)) + units.ljust(3, "\0"))
    return "".join(records)


@baked
def _flag_runs() -> str:
    flags = {ord(char): _measure(char) for char in _assigned()}
    edges = sorted({*flags, *(point + 1 for point in flags)})
    starts = [point for point in edges if flags.get(point) != flags.get(point - 1)]
    return "".join(_key(point) + chr(flags.get(point, 0)) for point in starts)


@baked
def _flag_blocks() -> str:
    """Which of the distinct blocks of flags each block of the first plane has, then those."""
    flags = "".join(chr(_measure(chr(point))) for point in range(_BLOCK_COUNT << _BLOCK_BITS))
    blocks = [flags[at << _BLOCK_BITS : (at + 1) << _BLOCK_BITS] for at in range(_BLOCK_COUNT)]
    distinct = list(dict.fromkeys(blocks))
    return "".join([*(chr(distinct.index(block)) for block in blocks), *distinct])


@baked
def _alphabet_cases() -> str:
    """For each letter its upper, lower and folded case, or 0 where that is not one letter."""
    characters = map(chr, range(_ALPHABETS_END))
    cases = [case for char in characters for case in (char.upper(), char.lower(), char.casefold())]
    return "".join(case if len(case) == 1 else "\0" for case in cases)


@baked
def _uppercase() -> str:
    return _mapping(str.upper, str)


@baked
def _lowercase() -> str:
    return _mapping(str.lower, str)


@baked
def _titlecase() -> str:
    return _mapping(str.title, str.upper)


@baked
def _folded() -> str:
    return _mapping(str.casefold, str.lower)


_LATIN_1_FLAGS = "".join(chr(_measure(chr(point))) for point in range(256))
# Bytes know only ASCII, and fewer kinds of space.
_BYTE_FLAGS = (_LATIN_1_FLAGS[:28] + "\0" * 4 + _LATIN_1_FLAGS[32:128]).ljust(256, "\0")


def _point_of(table: str, record: int) -> int:
    return ord(table[record]) << 12 | ord(table[record + 1])


def _search(table: str, width: int, point: int) -> int:
    """The offset of the last record that is not beyond `point`, or else of the first."""
    low, high = 0, len(table) // width
    while high - low > 1:
        middle = (low + high) >> 1
        if _point_of(table, middle * width) <= point:
            low = middle
        else:
            high = middle
    return low * width


def flags_of(point: int) -> int:
    if point < 256:
        return ord(_LATIN_1_FLAGS[point])
    if point < _BLOCK_COUNT << _BLOCK_BITS:
        start = _BLOCK_COUNT + (ord(_flag_blocks()[point >> _BLOCK_BITS]) << _BLOCK_BITS)
        return ord(_flag_blocks()[start + (point & ((1 << _BLOCK_BITS) - 1))])
    return ord(_flag_runs()[_search(_flag_runs(), _FLAGS_WIDTH, point) + 2])


def flags_in(point: int, is_bytes: bool) -> int:
    if not is_bytes:
        return flags_of(point)
    return ord(_BYTE_FLAGS[point]) if point < 256 else 0


def latin_flags(is_bytes: bool) -> str:
    """The flags of the first 256 code points, for loops to look in."""
    return _BYTE_FLAGS if is_bytes else _LATIN_1_FLAGS


def is_ascii_space(unit: int) -> bool:
    return unit == 32 or 9 <= unit <= 13


def is_space(unit: int, is_bytes: bool) -> bool:
    """No wide code point is a space, so any unit can be asked about."""
    return unit == 32 or (not 32 < unit < 128 and flags_in(unit, is_bytes) & SPACE != 0)


def decimal_value(point: int) -> int:
    """Every script's decimal digits are consecutive, starting with its zero."""
    return (point - _point_of(_flag_runs(), _search(_flag_runs(), _FLAGS_WIDTH, point))) % 10


def _add_mapped(builder: Builder, table: str, point: int) -> bool:
    record = _search(table, _MAPPING_WIDTH, point)
    if _point_of(table, record) != point:
        return False
    for offset in range(record + 2, record + _MAPPING_WIDTH):
        if ord(table[offset]) != 0:
            add_point(builder, point & ~0xFFFF | ord(table[offset]))
    return True


def _add_simply(builder: Builder, column: int, point: int) -> bool:
    """Add a code point that has no case, or that column of a letter's cases, if it is there."""
    if point >= _ALPHABETS_END:
        mapped = point if flags_of(point) & CASED == 0 else 0
    else:
        mapped = ord(_alphabet_cases()[3 * point + column])
    if mapped != 0:
        add_point(builder, mapped)
    return mapped != 0


def add_upper(builder: Builder, point: int) -> None:
    if not _add_simply(builder, 0, point) and not _add_mapped(builder, _uppercase(), point):
        add_point(builder, point)


def add_lower(builder: Builder, point: int) -> None:
    if not _add_simply(builder, 1, point) and not _add_mapped(builder, _lowercase(), point):
        add_point(builder, point)


def add_title(builder: Builder, point: int) -> None:
    if not _add_mapped(builder, _titlecase(), point):
        add_upper(builder, point)


def add_folded(builder: Builder, point: int) -> None:
    if not _add_simply(builder, 2, point) and not _add_mapped(builder, _folded(), point):
        add_lower(builder, point)
