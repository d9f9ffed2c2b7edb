"""The constructors and methods of `int` and `bool`."""

from __future__ import annotations

from collections.abc import Callable

from interp.objects import bigs, errors, gateway, int_text, longs, numbers, slots, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes, bytes_from, frozen, new_byte_string
from interp.objects.gateway import class_method, constructor, getter, method
from interp.objects.ints import W_Bool, W_Int, new_int
from interp.objects.longs import W_Long
from interp.objects.singletons import W_None, w_None, w_NotImplemented
from interp.objects.texts import W_Text
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from interp.objects.types import BOOL, INT
from translator.restricted import host
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, not_none, pure
from translator.restricted.words import wrap_sub

_BITWISE = [ops.AND, ops.OR, ops.XOR]

slots.expose(W_Int, INT, unary=range(4), omit=["__str__"])
slots.expose(W_Bool, BOOL, omit=["__str__", "__hash__", "__format__", "__bool__"])


@inline
def _value(w_self: W_Root) -> W_Root:
    return w_self if isinstance(w_self, W_Int) else not_none(numbers.exact_int(w_self))


# A word leaves an operation with a longer int to that int, but a special method has to answer.
@inline
def _apply(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    if not longs.is_int(w_a) or not longs.is_int(w_b):
        return w_NotImplemented
    return w_b.reflected(op, w_a) if isinstance(w_b, W_Long) else w_a.binary(op, w_b)


@inline
def _binary(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return _apply(op, _value(w_self), w_other.plain())


@inline
def _reflected(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return _apply(op, w_other.plain(), _value(w_self))


@inline
def _bitwise(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    return _apply(op, w_self, w_other.plain())


@inline
def _compare(op: int, w_self: W_Root, w_other: W_Root, /) -> W_Root:
    w_plain = w_other.plain()
    if isinstance(w_plain, W_Long):
        return w_plain.compare(ops.SWAPPED[op], w_self.plain())
    return w_self.plain().compare(op, w_plain)


def _define_operator(w_type: W_Type, name: str, body: Callable[..., W_Root], op: int) -> None:
    w_method = gateway.builtin(body, f"{w_type.qualname}.__{name}__", w_type, fixed=(op,))
    gateway.define(w_type.members, f"__{name}__", w_method)


for _op, _name in enumerate(ops.BINARY_NAMES):
    if _op != ops.MATMUL:
        _define_operator(INT, _name, _binary, _op)
        _define_operator(INT, "r" + _name, _reflected, _op)
    if _op in _BITWISE:
        _define_operator(BOOL, _name, _bitwise, _op)
        _define_operator(BOOL, "r" + _name, _bitwise, _op)
for _op, _name in enumerate(ops.COMPARISON_NAMES):
    _define_operator(INT, _name, _compare, _op)
    _define_operator(BOOL, _name, _compare, _op)


@method(INT, "__pow__")
@inline
def power(w_self: W_Root, w_exponent: W_Root, w_modulus: W_Root = w_None, /) -> W_Root:
    if isinstance(w_modulus, W_None):
        return _binary(ops.POW, w_self, w_exponent)
    if not longs.is_int(w_exponent.plain()) or not longs.is_int(w_modulus.plain()):
        return w_NotImplemented
    w_result = longs.power_modulo(w_self.plain(), w_exponent.plain(), w_modulus.plain())
    return numbers.usually_word(w_result) if isinstance(w_modulus, W_Int) else w_result


@method(INT, "__repr__")
def int_repr(w_self: W_Root, /) -> str:
    return int_text.to_decimal(_value(w_self))


@constructor(INT)
@inline
def make_int(w_x: W_Root | None = None, /, w_base: W_Root | None = None) -> W_Root:
    if w_x is None:
        if w_base is not None:
            raise errors.type_error("int() missing string argument")
        return new_int(0)
    if w_base is None:
        return numbers.to_int(w_x)
    return numbers.usually_word(_parse_in_base(w_x, numbers.to_clamped(w_base)))


@pure
def _parse_in_base(w_x: W_Root, base: int) -> W_Root:
    if base != 0 and not 2 <= base <= 36:
        raise errors.value_error("int() base must be >= 2 and <= 36, or 0")
    w_text = frozen(w_x)
    is_text = isinstance(w_x.plain(), W_Text) or w_x.type_of().is_subtype(types.BYTEARRAY)
    if not is_text or not isinstance(w_text, W_Text):
        raise errors.type_error("int() can't convert non-string with explicit base")
    return int_text.parse_int(w_text, base)


@constructor(BOOL)
@inline
def make_bool(w_x: W_Root | None = None, /) -> bool:
    return w_x is not None and space.truth(w_x)


@getter(INT, "real")
@getter(INT, "numerator")
@method(INT, "conjugate")
@method(INT, "__int__")
@method(INT, "__index__")
@method(INT, "__trunc__")
@method(INT, "__floor__")
@method(INT, "__ceil__")
@inline
def itself(w_self: W_Root, /) -> W_Root:
    return _value(w_self)


@getter(INT)
@inline
def imag(w_self: W_Root, /) -> int:
    return 0


@getter(INT)
@inline
def denominator(w_self: W_Root, /) -> int:
    return 1


@method(INT, "__float__")
@inline
def to_float(w_self: W_Root, /) -> float:
    return longs.to_float(w_self.plain())


@method(INT, "__getnewargs__")
def new_arguments(w_self: W_Root, /) -> W_Tuple:
    return W_Tuple(array_of(W_Root, [_value(w_self)]))


@method(INT)
@inline
def as_integer_ratio(w_self: W_Root, /) -> W_Tuple:
    return new_pair(_value(w_self), new_int(1))


@method(INT)
@inline
def bit_length(w_self: W_Root, /) -> int:
    if isinstance(w_self, W_Int):
        sign = w_self.value >> 63
        return 64 - host.leading_zeros(wrap_sub(w_self.value ^ sign, sign))
    return longs.bit_length(w_self.plain())


@method(INT)
@pure
def bit_count(w_self: W_Root, /) -> int:
    if isinstance(w_self, W_Int) and w_self.value >= 0:
        return host.count_ones(w_self.value)
    value, total = longs.to_big(w_self.plain()), 0
    for index in range(value.size):
        total += host.count_ones(value.limbs[index])
    return total


@method(INT, "__round__")
@inline
def round_int(w_self: W_Root, w_digits: W_Root | None = None, /) -> W_Root:
    if w_digits is None:
        return _value(w_self)
    w_rounded = _round(_value(w_self), numbers.to_clamped(w_digits))
    return numbers.usually_word(w_rounded) if isinstance(w_self, W_Int) else w_rounded


_TENS = array_of(int, [10**power for power in range(19)])


@pure
def _round(w_int: W_Root, digits: int) -> W_Root:
    if digits >= 0:
        return w_int
    if digits < -longs.bit_length(w_int):
        return new_int(0)
    if isinstance(w_int, W_Int) and digits > -len(_TENS) and longs.bit_length(w_int) < 63:
        step = _TENS[-digits]
        steps, rest = w_int.value // step, w_int.value % step
        return new_int((steps + int(2 * rest + (steps & 1) > step)) * step)
    unit = bigs.power_of_ten(-digits)
    return longs.from_big(bigs.multiply(bigs.divide_to_even(longs.to_big(w_int), unit), unit))


@pure
def _is_little(byteorder: str) -> bool:
    if byteorder != "little" and byteorder != "big":
        raise errors.value_error("byteorder must be either 'little' or 'big'")
    return byteorder == "little"


@method(INT)
@pure
def to_bytes(
    w_self: W_Root, /, length: int = 1, byteorder: str = "big", *, signed: bool = False
) -> W_Bytes:
    w_int, is_little = _value(w_self), _is_little(byteorder)
    if length < 0:
        raise errors.value_error("length argument must be non-negative")
    if length > bigs.MAX_BITS // 8:
        raise errors.memory_error()
    is_negative = longs.sign_of(w_int) < 0
    if is_negative and not signed:
        raise errors.overflow_error("can't convert negative int to unsigned")
    bits = longs.bit_length(w_int.unary(ops.INVERT) if is_negative else w_int)
    if bits > 0 and bits + int(signed) > length * 8:
        raise errors.overflow_error("int too big to convert")
    return new_byte_string(int_text.to_bytes(w_int, length, is_little))


@class_method(INT)
@inline
def from_bytes(
    w_class: W_Root, /, w_bytes: W_Root, byteorder: str = "big", *, signed: bool = False
) -> W_Root:
    is_little = _is_little(byteorder)
    data = w_bytes.text if isinstance(w_bytes, W_Bytes) else bytes_from(w_bytes).text
    w_int = _read_signed(data, is_little) if signed else int_text.from_bytes(data, is_little)
    return w_int if w_class is types.INT else space.call1(w_class, w_int)


@pure
def _read_signed(data: str, is_little: bool) -> W_Root:
    w_int = int_text.from_bytes(data, is_little)
    if len(data) == 0 or ord(data[len(data) - 1 if is_little else 0]) < 128:
        return w_int
    w_range = longs.binary(ops.LSHIFT, new_int(1), new_int(len(data) * 8))
    return longs.binary(ops.SUB, w_int, w_range)
