"""`timedelta`. Its length in microseconds may not fit a word, and is then a Python int."""

from __future__ import annotations

from interp.modules.dates.calendar import DAY, HOUR, MINUTE, SECOND
from interp.modules.dates.values import DELTA, MOST_DAYS, W_Delta, new_delta, too_many_days
from interp.objects import attributes, errors, gateway, numbers, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.float_parts import round_to_even, truncate
from interp.objects.floats import W_Float
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import W_Int, compare_words, new_bool, new_int
from interp.objects.singletons import w_NotImplemented
from interp.objects.strings import intern
from interp.objects.tuples import W_Tuple, new_pair
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline, pure

COMPARISONS = {"lt": ops.LT, "le": ops.LE, "eq": ops.EQ, "ne": ops.NE, "gt": ops.GT, "ge": ops.GE}

_ZERO, _ONE, _TWO = W_Int(0), W_Int(1), W_Int(2)
_UNITS = array_of(int, [1, 1000, SECOND, MINUTE, HOUR, DAY, 7 * DAY])
_UNIT_NAMES = array_of(str, "microseconds milliseconds seconds minutes hours days weeks".split())
_SMALL = 1 << 31
# Up to so many days, the microseconds are exact as a float.
_EXACT_DAYS = (1 << 53) // DAY - 1
_RATIO = intern("as_integer_ratio")

gateway.define(DELTA.members, "min", W_Delta(-MOST_DAYS, 0))
gateway.define(DELTA.members, "max", W_Delta(MOST_DAYS, DAY - 1))
gateway.define(DELTA.members, "resolution", W_Delta(0, 1))


@inline
def _is_small(w_count: W_Root) -> bool:
    return isinstance(w_count, W_Int) and -_SMALL < w_count.value < _SMALL


@inline
def _word(w_count: W_Root) -> int:
    assert isinstance(w_count, W_Int)
    return w_count.value


@constructor(DELTA)
@inline
def make_delta(
    w_days: W_Root = _ZERO,
    w_seconds: W_Root = _ZERO,
    w_microseconds: W_Root = _ZERO,
    w_milliseconds: W_Root = _ZERO,
    w_minutes: W_Root = _ZERO,
    w_hours: W_Root = _ZERO,
    w_weeks: W_Root = _ZERO,
) -> W_Delta:
    if _is_small(w_days) and _is_small(w_seconds) and _is_small(w_microseconds):
        if _is_small(w_milliseconds) and _is_small(w_minutes):
            if _is_small(w_hours) and _is_small(w_weeks):
                rest = _word(w_microseconds) + 1000 * _word(w_milliseconds)
                rest += SECOND * _word(w_seconds) + MINUTE * _word(w_minutes)
                return new_delta(_word(w_days) + 7 * _word(w_weeks), rest + HOUR * _word(w_hours))
    counts = [w_microseconds, w_milliseconds, w_seconds, w_minutes, w_hours, w_days, w_weeks]
    return _sum_of(array_of(W_Root, counts))


def _sum_of(counts: Array[W_Root]) -> W_Delta:
    w_total: W_Root = _ZERO
    excess = 0.0
    for index, w_count in enumerate(counts):
        if w_count is _ZERO:
            continue
        w_plain, w_whole = w_count.plain(), numbers.exact_int(w_count)
        if isinstance(w_plain, W_Float):
            w_whole = numbers.float_to_int(w_plain.value)
            fraction = (w_plain.value - truncate(w_plain.value)) * _UNITS[index]
            w_total = space.binary(ops.ADD, w_total, new_int(int(fraction)))
            excess += fraction - truncate(fraction)
        if w_whole is None:
            name, given = _UNIT_NAMES[index], errors.type_name(w_count)
            raise errors.type_error(f"unsupported type for timedelta {name} component: {given}")
        w_part = space.binary(ops.MUL, w_whole, new_int(_UNITS[index]))
        w_total = space.binary(ops.ADD, w_total, w_part)
    parity = float(_is_odd(w_total))
    return _of_length(
        space.binary(ops.ADD, w_total, new_int(int(round_to_even(excess + parity) - parity)))
    )


def _is_odd(w_int: W_Root) -> bool:
    return space.binary(ops.AND, w_int, _ONE).is_true()


def _length(w_delta: W_Delta) -> W_Root:
    w_days = space.binary(ops.MUL, new_int(w_delta.days), new_int(DAY))
    return space.binary(ops.ADD, w_days, new_int(w_delta.clock))


def _of_length(w_length: W_Root) -> W_Delta:
    if isinstance(w_length, W_Int):
        return new_delta(0, w_length.value)
    days = numbers.to_clamped(space.binary(ops.FLOORDIV, w_length, new_int(DAY)))
    if not -MOST_DAYS <= days <= MOST_DAYS:
        raise too_many_days(days)
    return W_Delta(days, space.to_word(space.binary(ops.MOD, w_length, new_int(DAY))))


@getter(DELTA)
@inline
def days(self: W_Delta) -> int:
    return self.days


@getter(DELTA)
@inline
def seconds(self: W_Delta) -> int:
    return self.clock // SECOND


@getter(DELTA)
@inline
def microseconds(self: W_Delta) -> int:
    return self.clock % SECOND


@method(DELTA)
@inline
def total_seconds(self: W_Delta, /) -> float:
    if -_EXACT_DAYS <= self.days <= _EXACT_DAYS:
        return float(self.days * DAY + self.clock) / 1e6
    return _quotient(self, W_Delta(0, SECOND))


@pure
def _quotient(w_a: W_Delta, w_b: W_Delta) -> float:
    return space.to_float(space.binary(ops.TRUEDIV, _length(w_a), _length(w_b)))


@method(DELTA)
@inline
def __bool__(self: W_Delta, /) -> bool:
    return self.days != 0 or self.clock != 0


def parts_of(w_delta: W_Delta) -> W_Tuple:
    parts = [new_int(w_delta.days), new_int(seconds(w_delta)), new_int(microseconds(w_delta))]
    return W_Tuple(array_of(W_Root, parts))


@method(DELTA, "__hash__")
@pure
def hash_delta(self: W_Delta, /) -> int:
    return parts_of(self).to_hash()


@inline
def _compare(op: int, self: W_Delta, w_other: W_Root, /) -> W_Root:
    other = w_other.plain()
    if not isinstance(other, W_Delta):
        return w_NotImplemented
    if self.days != other.days:
        return new_bool(compare_words(op, self.days, other.days))
    return new_bool(compare_words(op, self.clock, other.clock))


@inline
def _add(own_sign: int, other_sign: int, self: W_Delta, w_other: W_Root, /) -> W_Root:
    other = w_other.plain()
    if not isinstance(other, W_Delta):
        return w_NotImplemented
    clock = own_sign * self.clock + other_sign * other.clock
    return new_delta(own_sign * self.days + other_sign * other.days, clock)


for _name, _op in COMPARISONS.items():
    gateway.add_method(DELTA, f"__{_name}__", _compare, _op)
for _name, _signs in {"add": (1, 1), "radd": (1, 1), "sub": (1, -1), "rsub": (-1, 1)}.items():
    gateway.add_method(DELTA, f"__{_name}__", _add, *_signs)


@method(DELTA)
@inline
def __neg__(self: W_Delta, /) -> W_Delta:
    return new_delta(-self.days, -self.clock)


@method(DELTA)
@inline
def __pos__(self: W_Delta, /) -> W_Delta:
    return W_Delta(self.days, self.clock)


@method(DELTA)
@inline
def __abs__(self: W_Delta, /) -> W_Delta:
    return __neg__(self) if self.days < 0 else __pos__(self)


@inline
def _is_factor(w_number: W_Root) -> bool:
    return isinstance(w_number.plain(), W_Float) or numbers.exact_int(w_number) is not None


def _scaled(w_delta: W_Delta, w_factor: W_Root, divides: bool) -> W_Delta:
    """To the nearest microsecond, and the even one of two."""
    w_above, w_below = numbers.exact_int(w_factor), _ONE.plain()
    if w_above is None:
        w_ratio = space.call0(attributes.get_attribute(w_factor, _RATIO))
        if not isinstance(w_ratio, W_Tuple):
            given = errors.type_name(w_ratio)
            raise errors.type_error(
                f"unexpected return type from as_integer_ratio(): expected tuple, got '{given}'"
            )
        if len(w_ratio.items) != 2:
            raise errors.value_error("as_integer_ratio() must return a 2-tuple")
        w_above, w_below = numbers.to_index(w_ratio.items[0]), numbers.to_index(w_ratio.items[1])
    if divides:
        w_above, w_below = w_below, w_above
    w_product = space.binary(ops.MUL, _length(w_delta), w_above)
    if w_below is _ONE:
        return _of_length(w_product)
    w_whole = space.binary(ops.FLOORDIV, w_product, w_below)
    w_twice = space.binary(ops.MUL, space.binary(ops.MOD, w_product, w_below), _TWO)
    side = numbers.sign_of(space.binary(ops.SUB, w_twice, w_below)) * numbers.sign_of(w_below)
    rounds_up = side > 0 or (side == 0 and _is_odd(w_whole))
    return _of_length(space.binary(ops.ADD, w_whole, _ONE) if rounds_up else w_whole)


@method(DELTA, "__rmul__")
@method(DELTA)
@inline
def __mul__(self: W_Delta, w_factor: W_Root, /) -> W_Root:
    return _scaled(self, w_factor, False) if _is_factor(w_factor) else w_NotImplemented


@method(DELTA)
@inline
def __truediv__(self: W_Delta, w_divisor: W_Root, /) -> W_Root:
    divisor = w_divisor.plain()
    if isinstance(divisor, W_Delta):
        return W_Float(_quotient(self, divisor))
    return _scaled(self, w_divisor, True) if _is_factor(w_divisor) else w_NotImplemented


@method(DELTA)
@inline
def __floordiv__(self: W_Delta, w_divisor: W_Root, /) -> W_Root:
    divisor = w_divisor.plain()
    if isinstance(divisor, W_Delta):
        return numbers.usually_word(space.binary(ops.FLOORDIV, _length(self), _length(divisor)))
    w_int = numbers.exact_int(w_divisor)
    if w_int is None:
        return w_NotImplemented
    return _of_length(space.binary(ops.FLOORDIV, _length(self), w_int))


@method(DELTA)
@inline
def __mod__(self: W_Delta, w_divisor: W_Root, /) -> W_Root:
    divisor = w_divisor.plain()
    if not isinstance(divisor, W_Delta):
        return w_NotImplemented
    return _of_length(space.binary(ops.MOD, _length(self), _length(divisor)))


@method(DELTA)
@inline
def __divmod__(self: W_Delta, w_divisor: W_Root, /) -> W_Root:
    if not isinstance(w_divisor.plain(), W_Delta):
        return w_NotImplemented
    return new_pair(__floordiv__(self, w_divisor), __mod__(self, w_divisor))
