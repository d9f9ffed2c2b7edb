"""The type codes of `array`, and what each can hold."""

from __future__ import annotations

from typing import Final

from interp.objects import buffers, errors, longs, numbers
from interp.objects.base import W_Root
from interp.objects.ints import W_Int
from interp.objects.strings import W_Str
from translator.restricted.arrays import array_of
from translator.restricted.hints import foldable
from translator.restricted.words import WORD_MAX, WORD_MIN

CODES = "bBuhHiIlLqQfd"
BYTES, INT32S, WORDS, FLOATS, CHARACTERS = range(5)


class Kind:
    code: Final[str]
    size: Final[int]
    storage: Final[int]
    # The ints that need no closer look.
    lowest: Final[int]
    highest: Final[int]
    noun: Final[str]

    def __init__(self, code: str, size: int, storage: int, noun: str = "") -> None:
        self.code = code
        self.size = size
        self.storage = storage
        self.lowest = 0 if code.isupper() else max(-1 << (8 * size - 1), WORD_MIN)
        self.highest = min((1 << (8 * size - code.islower())) - 1, WORD_MAX)
        self.noun = noun


_SHORT, _INT = Kind("h", 2, INT32S, "signed short integer"), Kind("i", 4, INT32S, "signed integer")
_KINDS = array_of(
    Kind,
    [Kind("b", 1, BYTES, "signed char"), Kind("B", 1, BYTES, "unsigned byte integer")]
    + [Kind("u", 4, CHARACTERS), _SHORT, Kind("H", 2, INT32S, "unsigned short"), _INT]
    + [Kind("I", 4, INT32S, "unsigned int"), *(Kind(code, 8, WORDS) for code in "lLqQ")]
    + [Kind("f", 4, FLOATS), Kind("d", 8, FLOATS)],
)


@foldable
def kind_named(w_code: W_Str) -> Kind | None:
    index = CODES.find(w_code.text) if len(w_code.text) == 1 else -1
    return None if index < 0 else _KINDS[index]


def checked_bits(kind: Kind, w_value: W_Root) -> int:
    """What an array of ints stores for any object. The errors are those of CPython's steps."""
    w_int, code = numbers.to_index(w_value), kind.code
    too_large = "int too big to convert"
    if code in "ILQ":
        if longs.sign_of(w_int) < 0:
            what = "int to unsigned" if code == "Q" else "value to unsigned int"
            raise errors.overflow_error(f"can't convert negative {what}")
        if longs.bit_length(w_int) > 64:
            too_large = (
                too_large if code == "Q" else "Python int too large to convert to C unsigned long"
            )
            raise errors.overflow_error(too_large)
        if kind.size == 8:
            return buffers.unsigned_word(w_int)
    elif not isinstance(w_int, W_Int):
        raise errors.overflow_error(
            too_large if code == "q" else "Python int too large to convert to C long"
        )
    value = longs.clamped(w_int)
    _check_range(_SHORT if code == "b" else _INT if code == "H" else kind, value)
    _check_range(kind, value)
    return value


def _check_range(kind: Kind, value: int) -> None:
    if value < kind.lowest:
        raise errors.overflow_error(f"{kind.noun} is less than minimum")
    if value > kind.highest:
        raise errors.overflow_error(f"{kind.noun} is greater than maximum")
