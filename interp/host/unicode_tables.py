"""Writes the module that `library/unicodedata.py` reads, from the translating Python's data.

A table is a string of lines, sorted by the code point that each starts with in six hex digits.
A line holds for every code point up to that of the next.
"""

import sys
import unicodedata
from collections.abc import Callable

# Their names are computed.
_HANGUL, _UNIFIED = "HANGUL SYLLABLE ", "CJK UNIFIED IDEOGRAPH-"


def _table(describe: Callable[[str], str], characters: list[str]) -> str:
    """`characters` include all that may differ from the one before."""
    lines, last = [], None
    for char in characters:
        if (value := describe(char)) != last:
            lines.append(f"\n{ord(char):06X}{value}")
            last = value
    return "".join(lines) + "\n"


def _properties(char: str) -> str:
    readers = (unicodedata.category, unicodedata.bidirectional, unicodedata.combining)
    others = (unicodedata.east_asian_width, unicodedata.mirrored)
    return ";".join(str(read(char)) for read in (*readers, *others))


def _numbers(char: str) -> str:
    readers = (unicodedata.decimal, unicodedata.digit, unicodedata.numeric)
    return ";".join(str(read(char, "")) for read in readers)


def _name(char: str) -> str:
    name = unicodedata.name(char, "")
    return ":" + next((prefix for prefix in (_HANGUL, _UNIFIED) if name.startswith(prefix)), name)


def _compositions(characters: list[str]) -> str:
    """Triples, of two characters and the one that they compose to, each after a newline."""
    triples = []
    for char in characters:
        codes = unicodedata.decomposition(char).split()
        if len(codes) == 2 and "<" not in codes[0] and unicodedata.is_normalized("NFC", char):
            triples.append("\n" + "".join(chr(int(code, 16)) for code in codes) + char)
    return "".join(triples)


def _jamo(count: int, stride: int, before: str, after: str) -> tuple[str, ...]:
    """Each part's spelling, from the names of syllables that differ only in that part."""
    first = 0xAC00 + (0 if stride > 28 else 11 * 588)  # the twelfth initial is silent
    names = (unicodedata.name(chr(first + index * stride)) for index in range(count))
    return tuple(name.removeprefix(_HANGUL + before).removesuffix(after) for name in names)


def source() -> str:
    categories = [unicodedata.category(chr(point)) for point in range(sys.maxunicode + 1)]
    characters = [
        chr(point)
        for point, category in enumerate(categories)
        if category not in ("Cn", "Co") or category != categories[point - 1]
    ]
    tables = {
        "VERSION": unicodedata.unidata_version,
        "PROPERTIES": _table(_properties, characters),
        "NUMBERS": _table(_numbers, characters),
        "DECOMPOSITIONS": _table(unicodedata.decomposition, characters),
        "NAMES": _table(_name, characters),
        "COMPOSITIONS": _compositions(characters),
        "INITIALS": _jamo(19, 588, "", "A"),
        "VOWELS": _jamo(21, 28, "", ""),
        "FINALS": _jamo(28, 1, "A", ""),
    }
    return "".join(f"{name} = {value!a}\n" for name, value in tables.items())
