"""The methods of `Decimal` that are built in. Each tries the usual case, and else calls its
namesake in `_pydecimal`."""

from __future__ import annotations

import importlib

from interp.modules.decimals import arithmetic, contexts, values
from interp.modules.decimals.borrowing import W_Member, as_decimal, borrowed
from interp.modules.decimals.coefficients import POWERS, WORD_DIGITS
from interp.modules.decimals.values import DECIMAL, W_Decimal, usual
from interp.objects import gateway, names, numbers, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, method
from interp.objects.ints import W_Int, compare_words, new_bool, new_int
from interp.objects.longs import is_int
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.strings import W_Str, intern, new_str
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, out_of_line

_ZERO = W_Int(0)
_QUANTIZE, _ROUND, _INT, _FLOAT = map(intern, ("quantize", "__round__", "__int__", "__float__"))
_UNARY = array_of(W_Str, [intern(f"__{name}__") for name in ops.UNARY_NAMES])
_CONTEXT_KEYWORD = array_of(W_Str, [intern("context")])


@out_of_line
def _ask(name: W_Str, w_self: W_Root, w_other: W_Root, w_context: W_Root) -> W_Root:
    return borrowed(name).call(array_of(W_Root, [w_self, w_other, w_context]), _CONTEXT_KEYWORD)


@constructor(DECIMAL)
def make_decimal(w_value: W_Root = _ZERO, w_context: W_Root = w_None) -> W_Decimal:
    number = values.parse(w_value.text) if isinstance(w_value, W_Str) else usual(w_value)
    if number is not None:
        return W_Decimal(number.is_negative, number.word, number.limbs, number.exponent)
    w_class = contexts.library().w_class
    w_new = borrowed(names.NEW).bind(None, w_class)
    return as_decimal(w_new.call(array_of(W_Root, [w_class, w_value, w_context]), None))


@inline
def _is_operand(w_other: W_Root) -> bool:
    w_plain = w_other.plain()
    return isinstance(w_plain, W_Decimal) or is_int(w_plain) or w_plain.type_of() is types.BOOL


@inline
def operate(
    op: int, is_reflected: bool, self: W_Decimal, w_other: W_Root, /, w_context: W_Root = w_None
) -> W_Root:
    if (op > ops.POW and op != ops.DIVMOD) or not _is_operand(w_other):
        return w_NotImplemented
    if op == ops.DIVMOD:
        return _ask_operator(op, is_reflected, self, w_other, w_context)
    return _arithmetic(op, is_reflected, self, w_other, w_context)


def _ask_operator(
    op: int, is_reflected: bool, self: W_Decimal, w_other: W_Root, w_context: W_Root
) -> W_Root:
    name = names.REFLECTED[op] if is_reflected else names.BINARY[op]
    return _ask(name, self, w_other, w_context)


def _arithmetic(
    op: int, is_reflected: bool, self: W_Decimal, w_other: W_Root, w_context: W_Root
) -> W_Decimal:
    other = usual(w_other.plain())
    if op <= ops.TRUEDIV and other is not None and self.unusual is None:
        if (settings := contexts.settings_of(w_context)) is not None:
            a, b = other if is_reflected else self, self if is_reflected else other
            if op == ops.MUL:
                result = arithmetic.multiply(a, b, settings)
            elif op == ops.TRUEDIV:
                result = arithmetic.divide(a, b, settings)
            else:
                result = arithmetic.add(a, b, b.is_negative != (op == ops.SUB), settings)
            if result is not None:
                return result
    return as_decimal(_ask_operator(op, is_reflected, self, w_other, w_context))


def with_sign(op: int, self: W_Decimal, /, w_context: W_Root = w_None) -> W_Decimal:
    if self.unusual is None and (settings := contexts.settings_of(w_context)) is not None:
        is_negative = op != ops.ABS and self.is_negative != (op == ops.NEG)
        if (result := arithmetic.signed(self, is_negative, settings)) is not None:
            return result
    args = array_of(W_Root, [self, w_context])
    return as_decimal(borrowed(_UNARY[op]).call(args, _CONTEXT_KEYWORD))


@inline
def compare(op: int, self: W_Decimal, w_other: W_Root, /, w_context: W_Root = w_None) -> W_Root:
    if _is_operand(w_other):
        return new_bool(_holds(op, self, w_other, w_context))
    return _ask_comparison(op, self, w_other, w_context)


def _holds(op: int, self: W_Decimal, w_other: W_Root, w_context: W_Root) -> bool:
    if self.unusual is None and (other := usual(w_other.plain())) is not None:
        return compare_words(op, arithmetic.order(self, other), 0)
    return _ask_comparison(op, self, w_other, w_context).is_true()


def _ask_comparison(op: int, self: W_Decimal, w_other: W_Root, w_context: W_Root) -> W_Root:
    w_result = _ask(names.COMPARISON[ops.EQ if op == ops.NE else op], self, w_other, w_context)
    if op == ops.NE and w_result is not w_NotImplemented:
        return new_bool(not w_result.is_true())
    return w_result


@method(DECIMAL)
def quantize(
    self: W_Decimal, /, w_exp: W_Root, w_rounding: W_Root = w_None, w_context: W_Root = w_None
) -> W_Decimal:
    if self.unusual is None and (model := usual(w_exp.plain())) is not None:
        if (settings := contexts.settings_of(w_context)) is not None:
            mode = settings.rounding if w_rounding is w_None else contexts.rounding_of(w_rounding)
            result = (
                arithmetic.quantize(self, model.exponent, mode, settings) if mode >= 0 else None
            )
            if result is not None:
                return result
    args = array_of(W_Root, [self, w_exp, w_rounding, w_context])
    return as_decimal(borrowed(_QUANTIZE).call(args, None))


@method(DECIMAL)
@inline
def __round__(self: W_Decimal, w_places: W_Root = w_None, /) -> W_Root:
    if isinstance(w_places, W_Int):
        if -contexts.LARGEST_EXPONENT < w_places.value < contexts.LARGEST_EXPONENT:
            return quantize(self, W_Decimal(False, 1, None, -w_places.value), w_None, w_None)
    return space.call2(borrowed(_ROUND), self, w_places)


@method(DECIMAL, "__trunc__")
@method(DECIMAL)
def __int__(self: W_Decimal, /) -> W_Root:
    if self.unusual is None and self.word >= 0 and -WORD_DIGITS <= self.exponent <= 0:
        whole = self.word // POWERS[-self.exponent]
        return new_int(-whole if self.is_negative else whole)
    return space.call1(borrowed(_INT), self)


@method(DECIMAL)
def __float__(self: W_Decimal, /) -> float:
    if self.unusual is not None:
        return space.to_float(space.call1(borrowed(_FLOAT), self))
    text = f"{'-' if self.is_negative else ''}{self.digits()}e{self.exponent}"
    return space.to_float(space.call1(types.FLOAT, new_str(text)))


@method(DECIMAL)
@inline
def __bool__(self: W_Decimal, /) -> bool:
    return self.is_true()


@method(DECIMAL, "__hash__")
def hash_of(w_self: W_Root, /) -> int:
    """A NaN goes by the identity of the whole instance."""
    if (number := usual(w_self.plain())) is not None:
        return values.numeric_hash(number)
    return numbers.to_clamped(space.call1(borrowed(names.HASH), w_self))


@method(DECIMAL, "__str__")
def text_of(self: W_Decimal, /, w_context: W_Root = w_None, *, w_eng: W_Root = w_None) -> str:
    if self.unusual is None and (text := values.positional_text(self)) is not None:
        return text
    return borrowed(names.STR).call(array_of(W_Root, [self, w_eng, w_context]), None).to_str()


@method(DECIMAL)
def __repr__(self: W_Decimal, /) -> str:
    return f"Decimal('{self.to_str()}')"


for _op in (ops.ADD, ops.SUB, ops.MUL, ops.TRUEDIV):
    gateway.add_method(DECIMAL, f"__{ops.BINARY_NAMES[_op]}__", operate, _op, False)
    gateway.add_method(DECIMAL, f"__r{ops.BINARY_NAMES[_op]}__", operate, _op, True)
for _op in (ops.NEG, ops.POS, ops.ABS):
    gateway.add_method(DECIMAL, _UNARY[_op].text, with_sign, _op)
for _op, _name in enumerate(ops.COMPARISON_NAMES):
    gateway.add_method(DECIMAL, f"__{_name}__", compare, _op)

_ORIGINAL = vars(importlib.import_module("_pydecimal").Decimal)
for _name in _ORIGINAL:
    if _name not in ("__module__", "__doc__", "__slots__", *_ORIGINAL["__slots__"]):
        _w_builtin = DECIMAL.members.get(intern(_name))
        gateway.define(DECIMAL.members, _name, W_Member(intern(_name), _w_builtin))
