"""The constructor and methods of `complex`."""

from __future__ import annotations

from interp.objects import errors, float_text, int_text, names, numbers, slots, special, text_repr
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.complexes import W_Complex
from interp.objects.errors import type_name
from interp.objects.floats import W_Float, new_float
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import W_Int
from interp.objects.singletons import W_None, w_None
from interp.objects.space import to_float
from interp.objects.strings import W_Str
from interp.objects.text_algorithms import strip_spaces
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.types import COMPLEX
from translator.restricted.hints import inline

slots.expose(
    W_Complex,
    COMPLEX,
    binary=[ops.ADD, ops.SUB, ops.MUL, ops.TRUEDIV, ops.POW],
    unary=[ops.NEG, ops.POS, ops.ABS],
)

_ZERO = W_Int(0)


@constructor(COMPLEX)
@inline
def make_complex(w_real: W_Root = _ZERO, w_imag: W_Root | None = None) -> W_Complex:
    if w_imag is not None and _is_machine_number(w_real) and _is_machine_number(w_imag):
        return W_Complex(to_float(w_real), to_float(w_imag))
    return _convert(w_real, w_imag)


@inline
def _is_machine_number(w_object: W_Root) -> bool:
    return isinstance(w_object, W_Float) or isinstance(w_object, W_Int)


def _convert(w_real: W_Root, w_imag: W_Root | None) -> W_Complex:
    w_text = w_real.plain()
    if isinstance(w_text, W_Str):
        if w_imag is not None:
            raise errors.type_error("complex() can't take second arg if first is a string")
        return _parse(w_text)
    if w_imag is not None and isinstance(w_imag.plain(), W_Str):
        raise errors.type_error("complex() second arg can't be a string")
    w_first = by_special_method(w_real)
    if w_first is None and not numbers.is_real(w_real):
        raise errors.type_error(
            f"complex() first argument must be a string or a number, not '{type_name(w_real)}'"
        )
    if w_imag is None:
        return W_Complex(numbers.convert_to_float(w_real), 0.0) if w_first is None else w_first
    w_second = w_imag.plain()
    if not isinstance(w_second, W_Complex) and not numbers.is_real(w_imag):
        raise errors.type_error(
            f"complex() second argument must be a number, not '{type_name(w_imag)}'"
        )
    # A real argument has no imaginary part, not even a zero whose sign could matter.
    real = numbers.convert_to_float(w_real) if w_first is None else w_first.real
    if isinstance(w_second, W_Complex):
        real, imag = real - w_second.imag, w_second.real
    else:
        imag = numbers.convert_to_float(w_imag)
    return W_Complex(real, imag if w_first is None else imag + w_first.imag)


def by_special_method(w_object: W_Root) -> W_Complex | None:
    w_method = special.find(w_object, names.COMPLEX)
    if w_method is None:
        return None
    w_result = special.invoke(w_method, w_object)
    if isinstance(w_result, W_Complex):
        return w_result
    complaint = f"__complex__ returned non-complex (type {type_name(w_result)})"
    if not isinstance(w_plain := w_result.plain(), W_Complex):
        raise errors.type_error(complaint)
    numbers.deprecate_subclass(complaint, "complex")
    return w_plain


def _parse(w_text: W_Str) -> W_Complex:
    text = float_text.without_underscores(int_text.numeral_of(w_text))
    if "_" in text:
        shown = text_repr.literal(w_text.text, False)
        raise errors.value_error(f"could not convert string to complex: {shown}")
    if text.startswith("(") and text.endswith(")"):
        text = strip_spaces(text[1 : len(text) - 1], True, True, True)
    middle = float_text.numeral_end(text, 0)
    if middle > 0 and middle == len(text):
        return W_Complex(float_text.numeral_value(text, 0, middle), 0.0)
    if text.endswith("j") or text.endswith("J"):
        last = len(text) - 1
        start = middle if float_text.after_sign(text, middle) > middle else 0
        real = 0.0 if start == 0 else float_text.numeral_value(text, 0, start)
        if float_text.after_sign(text, start) == last:
            return W_Complex(real, -1.0 if text[start] == "-" else 1.0)
        if float_text.numeral_end(text, start) == last:
            return W_Complex(real, float_text.numeral_value(text, start, last))
    raise errors.value_error("complex() arg is a malformed string")


@method(COMPLEX, "__pow__")
@inline
def power(self: W_Complex, w_exponent: W_Root, w_modulus: W_Root = w_None, /) -> W_Root:
    if not isinstance(w_modulus, W_None):
        raise errors.value_error("complex modulo")
    return self.binary(ops.POW, w_exponent.plain())


@getter(COMPLEX, "real")
@inline
def real_part(self: W_Complex, /) -> float:
    return self.real


@getter(COMPLEX, "imag")
@inline
def imaginary_part(self: W_Complex, /) -> float:
    return self.imag


@method(COMPLEX)
@inline
def conjugate(self: W_Complex, /) -> W_Complex:
    return W_Complex(self.real, -self.imag)


@method(COMPLEX, "__complex__")
@inline
def itself(self: W_Complex, /) -> W_Complex:
    return self


@method(COMPLEX, "__getnewargs__")
def new_arguments(self: W_Complex, /) -> W_Tuple:
    return new_pair(new_float(self.real), new_float(self.imag))
