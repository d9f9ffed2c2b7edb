"""The properties and case mappings of code points, as the translating Python has them.

Each table is one constant string, so that a program does not pay for it at start-up: sorted
records of a fixed width, each of which begins with a code point in two units.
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
    return ord(_flag_runs()[_search(_flag_runs(), _FLAGS_WIDTH, point) + 2])


def flags_in(point: int, is_bytes: bool) -> int:
    """Bytes know only ASCII, and fewer kinds of space."""
    return 0 if is_bytes and (point >= 128 or 28 <= point < 32) else flags_of(point)


def is_ascii_space(unit: int) -> bool:
    return unit == 32 or 9 <= unit <= 13


def is_space(unit: int, is_bytes: bool) -> bool:
    """No wide code point is a space, so any unit can be asked about."""
    return not 32 < unit < 128 and flags_in(unit, is_bytes) & SPACE != 0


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


def add_upper(builder: Builder, point: int) -> None:
    if not _add_mapped(builder, _uppercase(), point):
        add_point(builder, point)


def add_lower(builder: Builder, point: int) -> None:
    if not _add_mapped(builder, _lowercase(), point):
        add_point(builder, point)


def add_title(builder: Builder, point: int) -> None:
    if not _add_mapped(builder, _titlecase(), point):
        add_upper(builder, point)


def add_folded(builder: Builder, point: int) -> None:
    if not _add_mapped(builder, _folded(), point):
        add_lower(builder, point)
