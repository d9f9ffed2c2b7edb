"""The Unicode character database. `host/unicode_tables.py` describes the tables."""

from typing import Any

import _unicode_tables as _tables

unidata_version: str = _tables.VERSION

_ABSENT: Any = object()
_HANGUL, _UNIFIED = "HANGUL SYLLABLE ", "CJK UNIFIED IDEOGRAPH-"
# A Hangul syllable is numbered by its initial, its vowel and its final, if it has one.
_SYLLABLES = range(0xAC00, 0xD7A4)
_INITIALS, _VOWELS, _FINALS = range(0x1100, 0x1113), range(0x1161, 0x1176), range(0x11A7, 0x11C3)


def _refuse(function: str, argument: str, wanted: str, given: object) -> TypeError:
    kind = "None" if given is None else type(given).__name__
    return TypeError(f"{function}() {argument} must be {wanted}, not {kind}")


def _read(table: str, char: str, function: str, argument: str = "argument") -> str:
    if not isinstance(char, str) or len(char) != 1:
        raise _refuse(function, argument, "a unicode character", char)
    key, low, high = f"{ord(char):06X}", 0, len(table) - 1
    while high - low > 1:
        middle = (low + high) // 2
        start = table.rfind("\n", 0, middle + 1) + 1
        if table[start : start + 6] <= key:
            low = middle
        else:
            high = middle
    start = table.rfind("\n", 0, low + 1) + 7
    return table[start : table.find("\n", start)]


def category(char: str, /) -> str:
    return _read(_tables.PROPERTIES, char, "category").split(";")[0]


def bidirectional(char: str, /) -> str:
    return _read(_tables.PROPERTIES, char, "bidirectional").split(";")[1]


def combining(char: str, /) -> int:
    return int(_read(_tables.PROPERTIES, char, "combining").split(";")[2])


def east_asian_width(char: str, /) -> str:
    return _read(_tables.PROPERTIES, char, "east_asian_width").split(";")[3]


def mirrored(char: str, /) -> int:
    return int(_read(_tables.PROPERTIES, char, "mirrored").split(";")[4])


def decomposition(char: str, /) -> str:
    return _read(_tables.DECOMPOSITIONS, char, "decomposition")


def _or_default(default: Any, complaint: str) -> Any:
    if default is _ABSENT:
        raise ValueError(complaint)
    return default


def decimal(char: str, default: Any = _ABSENT, /) -> Any:
    text = _read(_tables.NUMBERS, char, "decimal", "argument 1").split(";")[0]
    return int(text) if text else _or_default(default, "not a decimal")


def digit(char: str, default: Any = _ABSENT, /) -> Any:
    text = _read(_tables.NUMBERS, char, "digit", "argument 1").split(";")[1]
    return int(text) if text else _or_default(default, "not a digit")


def numeric(char: str, default: Any = _ABSENT, /) -> Any:
    text = _read(_tables.NUMBERS, char, "numeric", "argument 1").split(";")[2]
    return float(text) if text else _or_default(default, "not a numeric character")


def _syllable_parts(point: int) -> tuple[int, int, int]:
    rest, final = divmod(point - _SYLLABLES[0], len(_FINALS))
    return rest // len(_VOWELS), rest % len(_VOWELS), final


def _syllable_name(point: int) -> str:
    initial, vowel, final = _syllable_parts(point)
    return f"{_HANGUL}{_tables.INITIALS[initial]}{_tables.VOWELS[vowel]}{_tables.FINALS[final]}"


def name(char: str, default: Any = _ABSENT, /) -> Any:
    text = _read(_tables.NAMES, char, "name", "argument 1")[1:]
    if text == _HANGUL:
        return _syllable_name(ord(char))
    if text == _UNIFIED:
        return f"{text}{ord(char):04X}"
    return text or _or_default(default, "no such name")


def lookup(wanted: str, /) -> str:
    if wanted.startswith(_HANGUL):
        for point in _SYLLABLES:
            if _syllable_name(point) == wanted:
                return chr(point)
    elif wanted.startswith(_UNIFIED):
        digits = wanted[len(_UNIFIED) :]
        if len(digits) in (4, 5) and not digits.strip("0123456789ABCDEF"):
            if name(chr(int(digits, 16)), "") == wanted:
                return chr(int(digits, 16))
    elif wanted.isascii() and wanted.isprintable() and wanted[-1:].strip(" -"):
        found = _tables.NAMES.find(f":{wanted.upper()}\n")
        if found >= 0:
            return chr(int(_tables.NAMES[found - 6 : found], 16))
    raise KeyError(f"undefined character name '{wanted}'")


def _decompose(char: str, is_compatible: bool, parts: list[str]) -> None:
    if ord(char) in _SYLLABLES:
        initial, vowel, final = _syllable_parts(ord(char))
        parts += map(chr, (_INITIALS[initial], _VOWELS[vowel], _FINALS[final])[: 3 if final else 2])
        return
    codes = [] if char.isascii() else decomposition(char).split()
    if not codes or (codes[0][0] == "<" and not is_compatible):
        parts.append(char)
        return
    for code in codes:
        if code[0] != "<":
            _decompose(chr(int(code, 16)), is_compatible, parts)


def _composed(first: str, second: str) -> str:
    a, b = ord(first), ord(second)
    if a in _INITIALS and b in _VOWELS:
        number = (a - _INITIALS[0]) * len(_VOWELS) + b - _VOWELS[0]
        return chr(_SYLLABLES[number * len(_FINALS)])
    if a in _SYLLABLES and b in _FINALS[1:] and _syllable_parts(a)[2] == 0:
        return chr(a + b - _FINALS[0])
    found = -1 if second.isascii() else _tables.COMPOSITIONS.find(f"\n{first}{second}")
    return "" if found < 0 else str(_tables.COMPOSITIONS[found + 3])


def normalize(form: str, text: str, /) -> str:
    for argument, given in (("argument 1", form), ("argument 2", text)):
        if not isinstance(given, str):
            raise _refuse("normalize", argument, "str", given)
    if text and form not in ("NFC", "NFD", "NFKC", "NFKD"):
        raise ValueError("invalid normalization form")
    if text.isascii():
        return text
    parts: list[str] = []
    for char in text:
        _decompose(char, "K" in form, parts)
    # Marks are sorted by class, between the characters of class 0.
    keyed, starters = [], 0
    for position, char in enumerate(parts):
        class_ = 0 if char.isascii() else combining(char)
        starters += class_ == 0
        keyed.append((starters, class_, position, char))
    keyed.sort()
    result: list[str] = []
    starter, last_class = -1, 0
    for _, class_, _, char in keyed:
        is_free = starter >= 0 and (starter == len(result) - 1 or last_class < class_)
        if form[-1] == "C" and is_free and (both := _composed(result[starter], char)):
            result[starter] = both
            continue
        if class_ == 0:
            starter = len(result)
        last_class = class_
        result.append(char)
    return "".join(result)


def is_normalized(form: str, text: str, /) -> bool:
    return normalize(form, text) == text
