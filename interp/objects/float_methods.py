"""The constructor and methods of `float`."""

from __future__ import annotations

from interp.objects import (
    errors,
    float_digits,
    float_math,
    float_text,
    longs,
    numbers,
    slots,
    space,
)
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.byte_strings import frozen
from interp.objects.float_parts import (
    EXACT_TENS,
    HIDDEN_BIT,
    copy_sign,
    exponent_of,
    is_finite,
    is_infinite,
    is_nan,
    mantissa_of,
    round_to_even,
)
from interp.objects.floats import W_Float, new_float
from interp.objects.gateway import class_method, constructor, getter, method
from interp.objects.ints import W_Int, new_int
from interp.objects.singletons import W_None, w_None
from interp.objects.strings import W_Str
from interp.objects.texts import W_Text
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.types import FLOAT
from translator.restricted import host
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, is_known, pure
from translator.restricted.host import float_floor, float_parse, leading_zeros

slots.expose(
    W_Float,
    FLOAT,
    binary=[ops.ADD, ops.SUB, ops.MUL, ops.TRUEDIV, ops.FLOORDIV, ops.MOD, ops.POW, ops.DIVMOD],
    unary=[ops.NEG, ops.POS, ops.ABS],
    omit=["__str__"],
)


@constructor(FLOAT)
@inline
def make_float(w_x: W_Root | None = None, /) -> float:
    if w_x is None:
        return 0.0
    if is_known(w_x):
        if isinstance(w_x, W_Float):
            return w_x.value
        if isinstance(w_x, W_Int):
            return float(w_x.value)
        if isinstance(w_x, W_Text):
            return float_text.parse_float(w_x)
    return _convert(w_x)


def _convert(w_x: W_Root) -> float:
    if isinstance(w_x, W_Float):
        return w_x.value
    if numbers.is_real(w_x):
        return numbers.convert_to_float(w_x)
    w_text = frozen(w_x)
    if isinstance(w_text, W_Text):
        return float_text.parse_float(w_text)
    raise errors.type_error(
        f"float() argument must be a string or a real number, not '{errors.type_name(w_x)}'"
    )


@method(FLOAT, "__pow__")
@inline
def power(self: W_Float, w_exponent: W_Root, w_modulus: W_Root = w_None, /) -> W_Root:
    if not isinstance(w_modulus, W_None):
        raise errors.type_error("pow() 3rd argument not allowed unless all arguments are integers")
    return self.binary(ops.POW, w_exponent.plain())


@getter(FLOAT, "real")
@method(FLOAT, "conjugate")
@method(FLOAT, "__float__")
@inline
def itself(self: W_Float, /) -> float:
    return self.value


@getter(FLOAT)
@inline
def imag(self: W_Float, /) -> float:
    return 0.0


@method(FLOAT, "__int__")
@method(FLOAT, "__trunc__")
@inline
def truncate(self: W_Float, /) -> W_Root:
    return numbers.float_to_int(self.value)


@method(FLOAT, "__floor__")
@inline
def floor(self: W_Float, /) -> W_Root:
    return numbers.float_to_int(float_floor(self.value))


@method(FLOAT, "__ceil__")
@inline
def ceil(self: W_Float, /) -> W_Root:
    return numbers.float_to_int(-float_floor(-self.value))


@method(FLOAT, "__round__")
@inline
def round_float(self: W_Float, w_digits: W_Root = w_None, /) -> W_Root:
    if isinstance(w_digits, W_None):
        return numbers.float_to_int(round_to_even(self.value))
    return new_float(_round_to_places(self.value, numbers.to_clamped(w_digits)))


@pure
def _round_to_places(value: float, places: int) -> float:
    if not is_finite(value) or places > 323:
        return value
    if places < -308:
        return copy_sign(0.0, value)
    word = float_digits.scaled_word(value, places)
    if 0 <= word <= 2 * HIDDEN_BIT:
        return copy_sign(float(word) / EXACT_TENS[places], value)
    result = float_parse(f"{float_digits.scaled(value, places)}e{-places}")
    if is_infinite(result):
        raise errors.overflow_error("rounded value too large to represent")
    return copy_sign(result, value)


@method(FLOAT)
@inline
def is_integer(self: W_Float, /) -> bool:
    return is_finite(self.value) and float_math.is_whole(self.value)


@method(FLOAT)
@pure
def as_integer_ratio(self: W_Float, /) -> W_Tuple:
    value = self.value
    if is_nan(value):
        raise errors.value_error("cannot convert NaN to integer ratio")
    if is_infinite(value):
        raise errors.overflow_error("cannot convert Infinity to integer ratio")
    if float_math.is_whole(value):
        return new_pair(longs.from_float(value), new_int(1))
    mantissa = mantissa_of(value)
    twos = 63 - leading_zeros(mantissa & -mantissa)
    w_bottom = longs.binary(ops.LSHIFT, new_int(1), new_int(-exponent_of(value) - twos))
    return new_pair(new_int((-mantissa if value < 0.0 else mantissa) >> twos), w_bottom)


@method(FLOAT, "hex")
@pure
def to_hex(self: W_Float, /) -> str:
    return float_text.to_hex(self.value)


@class_method(FLOAT)
def fromhex(w_class: W_Root, w_text: W_Str, /) -> W_Root:
    w_float = new_float(float_text.parse_hex(w_text))
    return w_float if w_class is FLOAT else space.call1(w_class, w_float)


@class_method(FLOAT, "__getformat__")
def get_format(w_class: W_Root, kind: str, /) -> str:
    if kind != "double" and kind != "float":
        raise errors.value_error("__getformat__() argument 1 must be 'double' or 'float'")
    return "IEEE, little-endian"


@method(FLOAT, "__getnewargs__")
def new_arguments(self: W_Float, /) -> W_Tuple:
    return W_Tuple(array_of(W_Root, [self]))


@method(FLOAT, "__hash__")
def float_hash(w_self: W_Root, /) -> int:
    """A NaN equals nothing, so an instance of a subclass goes by its identity."""
    value = space.to_float(w_self)
    is_identified = value != value and not isinstance(w_self, W_Float)
    return host.identity_hash(w_self) if is_identified else w_self.plain().to_hash()
