"""The built-in functions on numbers and text."""

from __future__ import annotations

from interp.modules.registry import BUILTINS
from interp.objects import errors, int_text, names, numbers, space, special, text_repr
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.byte_strings import frozen
from interp.objects.code_points import MAX_POINT, point_at
from interp.objects.errors import type_name
from interp.objects.formatting import formatted
from interp.objects.instance import W_Instance
from interp.objects.singletons import W_None, w_None, w_NotImplemented
from interp.objects.strings import W_Str, from_point, new_str
from interp.objects.texts import W_Text
from translator.restricted.hints import inline, is_single, pure
from translator.restricted.words import unsigned_lt

_POW = names.BINARY[ops.POW]


@BUILTINS.function()
@inline
def abs_(w_x: W_Root, /) -> W_Root:
    return w_x.unary(ops.ABS)


@BUILTINS.function()
@inline
def divmod_(w_x: W_Root, w_y: W_Root, /) -> W_Root:
    return space.binary(ops.DIVMOD, w_x, w_y)


@BUILTINS.function()
@inline
def pow_(w_base: W_Root, w_exp: W_Root, w_mod: W_Root = w_None) -> W_Root:
    if isinstance(w_mod, W_None):
        return space.binary(ops.POW, w_base, w_exp)
    w_method = special.find(w_base, _POW)
    if w_method is not None:
        w_result = special.invoke2(w_method, w_base, w_exp, w_mod)
        if w_result is not w_NotImplemented:
            return w_result
    return _power_by_other_operand(w_base, w_exp, w_mod)


def _power_by_other_operand(w_base: W_Root, w_exp: W_Root, w_mod: W_Root) -> W_Root:
    """A float or a complex among the other operands has its own refusal of a modulus."""
    for w_other in (w_exp, w_mod):
        w_method = special.find(w_other, _POW)
        if w_method is not None and not isinstance(w_other, W_Instance):
            if numbers.exact_int(w_other) is None:
                special.invoke2(w_method, w_other, w_exp, w_mod)
    kinds = f"'{type_name(w_base)}', '{type_name(w_exp)}', '{type_name(w_mod)}'"
    raise errors.type_error(f"unsupported operand type(s) for ** or pow(): {kinds}")


@BUILTINS.function()
@inline
def round_(w_number: W_Root, w_ndigits: W_Root = w_None) -> W_Root:
    w_method = special.find(w_number, names.ROUND)
    if w_method is None:
        raise errors.type_error(f"type {type_name(w_number)} doesn't define __round__ method")
    if isinstance(w_ndigits, W_None):
        return special.invoke(w_method, w_number)
    return special.invoke1(w_method, w_number, w_ndigits)


@pure
def _with_prefix(w_int: W_Root, prefix: str, bits: int) -> str:
    digits = int_text.binary_digits(w_int, bits, int_text.LOWER_DIGITS)
    return int_text.sign_text(w_int) + prefix + digits


@BUILTINS.function()
@inline
def bin_(w_number: W_Root, /) -> str:
    return _with_prefix(numbers.to_index(w_number), "0b", 1)


@BUILTINS.function()
@inline
def oct_(w_number: W_Root, /) -> str:
    return _with_prefix(numbers.to_index(w_number), "0o", 3)


@BUILTINS.function()
@inline
def hex_(w_number: W_Root, /) -> str:
    return _with_prefix(numbers.to_index(w_number), "0x", 4)


@BUILTINS.function()
@inline
def chr_(w_i: W_Root, /) -> W_Str:
    point = numbers.to_clamped(w_i)
    if unsigned_lt(point, MAX_POINT + 1):
        return from_point(point)
    if not -(1 << 31) <= point < 1 << 31:
        raise errors.overflow_error("Python int too large to convert to C int")
    raise errors.value_error("chr() arg not in range(0x110000)")


@BUILTINS.function()
@pure
def ord_(w_c: W_Root, /) -> int:
    if isinstance(w_c, W_Str) and len(w_c.text) == 1:
        return ord(w_c.text[0])
    return _code_point(w_c)


def _code_point(w_c: W_Root) -> int:
    w_text = frozen(w_c)
    if not isinstance(w_text, W_Text):
        raise errors.type_error(f"ord() expected string of length 1, but {type_name(w_c)} found")
    if w_text.length() != 1:
        raise errors.type_error(
            f"ord() expected a character, but string of length {w_text.length()} found"
        )
    return point_at(w_text.text, 0)


@BUILTINS.function()
@inline
def repr_(w_obj: W_Root, /) -> W_Root:
    if is_single(w_obj) and not isinstance(w_obj, W_Instance):
        return new_str(w_obj.to_repr())
    return special.usually_exact(_represented(w_obj))


def _represented(w_obj: W_Root) -> W_Root:
    if isinstance(w_obj, W_Instance):
        return special.text_object(w_obj, names.REPR)
    return new_str(w_obj.to_repr())


@BUILTINS.function()
@inline
def ascii_(w_obj: W_Root, /) -> W_Root:
    return special.usually_exact(_escaped(_represented(w_obj)))


def _escaped(w_text: W_Root) -> W_Root:
    text = w_text.plain().to_str()
    escaped = text_repr.to_ascii(text)
    return w_text if escaped == text else new_str(escaped)


@BUILTINS.function()
@inline
def format_(w_value: W_Root, format_spec: str = "", /) -> W_Str:
    return formatted(w_value, format_spec)
