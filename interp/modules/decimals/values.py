"""The class of decimal numbers, and their conversions."""

from __future__ import annotations

from typing import Final

from interp.modules.decimals import coefficients
from interp.modules.decimals.coefficients import BASE, POWERS, WORD_DIGITS
from interp.modules.registry import BuiltinModule
from interp.objects import operators as ops
from interp.objects import unsigned
from interp.objects.base import W_Root
from interp.objects.ints import W_Int
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import inline
from translator.restricted.words import wrap_mul

MODULE = BuiltinModule("_decimal_numbers", home="interp.modules.decimals")
DECIMAL = MODULE.new_type("decimal.Decimal", can_subclass=True)
DECIMAL.by_identity = False

WORD_LIMIT = 1_000_000_000_000_000_000
_MODULUS = (1 << 61) - 1
_TENTH = pow(10, -1, _MODULUS)


class Unusual:
    """An infinity, a NaN or a number with a vast exponent, as `_pydecimal` has it."""

    digits: Final[str]
    w_exponent: Final[W_Root]
    is_special: Final[bool]

    def __init__(self, digits: str, w_exponent: W_Root, is_special: bool) -> None:
        self.digits = digits
        self.w_exponent = w_exponent
        self.is_special = is_special


class W_Decimal(W_Root):
    is_negative: Final[bool]
    word: Final[int]  # the coefficient if it has at most 18 digits, or else -1
    limbs: Final[Array[int] | None]  # a longer one
    exponent: Final[int]
    unusual: Unusual | None = None

    def __init__(
        self, is_negative: bool, word: int, limbs: Array[int] | None, exponent: int
    ) -> None:
        self.is_negative = is_negative
        self.word = word
        self.limbs = limbs
        self.exponent = exponent

    @inline
    def type_of(self) -> W_Type:
        return DECIMAL

    def coefficient(self) -> Array[int]:
        return coefficients.from_word(self.word) if self.limbs is None else self.limbs

    def digit_count(self) -> int:
        if self.limbs is None:
            return coefficients.word_digit_count(self.word)
        return coefficients.digit_count(self.limbs)

    def digits(self) -> str:
        if self.unusual is not None:
            return self.unusual.digits
        return str(self.word) if self.limbs is None else coefficients.to_text(self.limbs)

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        from interp.modules.decimals import methods

        return methods.operate(op, False, self, w_other, w_None)

    @inline
    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        from interp.modules.decimals import methods

        return methods.operate(op, True, self, w_other, w_None)

    @inline
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        return w_NotImplemented

    @inline
    def unary(self, op: int) -> W_Root:
        from interp.modules.decimals import methods

        return super().unary(op) if op == ops.INVERT else methods.with_sign(op, self, w_None)

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        from interp.modules.decimals import methods

        return methods.compare(op, self, w_other, w_None)

    @inline
    def is_true(self) -> bool:
        return self.word != 0

    def to_hash(self) -> int:
        from interp.modules.decimals import methods

        return methods.hash_of(self)

    def to_str(self) -> str:
        from interp.modules.decimals import methods

        return methods.text_of(self, w_None)


def from_limbs(is_negative: bool, limbs: Array[int], exponent: int) -> W_Decimal:
    size = coefficients.size(limbs)
    if size > 2:
        return W_Decimal(is_negative, -1, limbs, exponent)
    return W_Decimal(is_negative, limbs[0] + (limbs[1] * BASE if size == 2 else 0), None, exponent)


def usual(w_number: W_Root) -> W_Decimal | None:
    """None unless it is a finite decimal or a short int."""
    if isinstance(w_number, W_Decimal):
        return w_number if w_number.unusual is None else None
    if isinstance(w_number, W_Int) and -WORD_LIMIT < w_number.value < WORD_LIMIT:
        return W_Decimal(w_number.value < 0, abs(w_number.value), None, 0)
    return None


def parse(text: str) -> W_Decimal | None:
    """None unless it is ASCII digits, perhaps with a sign and a point."""
    is_negative = text.startswith("-")
    start = int(is_negative or text.startswith("+"))
    word, point = 0, -1
    for offset in range(start, len(text)):
        digit = ord(text[offset]) - ord("0")
        if 0 <= digit <= 9:
            word = word * 10 + digit if 0 <= word < POWERS[WORD_DIGITS - 1] else -1
        elif ord(text[offset]) == ord(".") and point < 0:
            point = offset
        else:
            return None
    if len(text) == start + int(point >= 0):
        return None
    exponent = 0 if point < 0 else point + 1 - len(text)
    if word >= 0:
        return W_Decimal(is_negative, word, None, exponent)
    digits = text[start:] if point < 0 else text[start:point] + text[point + 1 :]
    return from_limbs(is_negative, coefficients.from_text(digits), exponent)


def positional_text(number: W_Decimal) -> str | None:
    """None if it is written with an exponent."""
    digits, sign = number.digits(), "-" if number.is_negative else ""
    whole = len(digits) + number.exponent
    if number.exponent > 0 or whole <= -6:
        return None
    if number.exponent == 0:
        return sign + digits
    if whole <= 0:
        return f"{sign}0.{'0' * -whole}{digits}"
    return f"{sign}{digits[:whole]}.{digits[whole:]}"


def numeric_hash(number: W_Decimal) -> int:
    residue = 0
    for limb in reversed(number.coefficient()):
        residue = (_modular_product(residue, BASE) + limb) % _MODULUS
    factor, count = _TENTH if number.exponent < 0 else 10, abs(number.exponent)
    while count > 0:
        if count & 1 != 0:
            residue = _modular_product(residue, factor)
        factor, count = _modular_product(factor, factor), count >> 1
    return residue if not number.is_negative else -2 if residue == 1 else -residue


def _modular_product(a: int, b: int) -> int:
    low = wrap_mul(a, b)
    return ((low & _MODULUS) + (unsigned.product_high(a, b) << 3 | low >> 61 & 7)) % _MODULUS
