"""`range`. One of words iterates without boxes; all else is done with ints of any size."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, longs, numbers, slices, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import W_Int, new_bool, new_int
from interp.objects.iterators import W_Iterator
from interp.objects.singletons import W_None, w_None, w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.slots import expose
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from interp.objects.types import RANGE
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline, is_constant, is_natural, rare, sketching, unwrapped
from translator.restricted.words import unsigned_lt, wrap_add

RANGE_ITERATOR = types.builtin_type("range_iterator")
LONG_RANGE_ITERATOR = types.builtin_type("longrange_iterator")

# Sums of a few numbers below this do not overflow.
_MODEST = 1 << 60
_FEW_TURNS = 1 << 24
_w_zero, _w_one, _w_minus_one = new_int(0), new_int(1), new_int(-1)


class W_AnyRange(W_Root):
    def start_value(self) -> W_Root:
        raise AssertionError

    def stop_value(self) -> W_Root:
        raise AssertionError

    def step_value(self) -> W_Root:
        raise AssertionError

    @inline
    def type_of(self) -> W_Type:
        return RANGE

    def count(self) -> W_Root:
        w_step = self.step_value()
        w_count = _calculate(
            ops.FLOORDIV, _calculate(ops.SUB, self.start_value(), self.stop_value()), w_step
        )
        return w_count.unary(ops.NEG) if longs.sign_of(w_count) < 0 else _w_zero

    def value_at(self, w_index: W_Root) -> W_Root:
        w_offset = _calculate(ops.MUL, w_index, self.step_value())
        return _calculate(ops.ADD, self.start_value(), w_offset)

    def index_of(self, w_int: W_Root) -> W_Root | None:
        w_offset, w_step = _calculate(ops.SUB, w_int, self.start_value()), self.step_value()
        if _calculate(ops.MOD, w_offset, w_step).is_true():
            return None
        w_index = _calculate(ops.FLOORDIV, w_offset, w_step)
        return w_index if self._has_index(w_index) else None

    def _has_index(self, w_index: W_Root) -> bool:
        return longs.sign_of(w_index) >= 0 and longs.order(w_index, self.count()) < 0

    def length(self) -> int:
        return space.to_word(self.count())

    def is_true(self) -> bool:
        return self.count().is_true()

    def getitem(self, w_key: W_Root) -> W_Root:
        if isinstance(w_key, W_Slice):
            bounds = slice_indices(w_key, self.count())
            w_step = _calculate(ops.MUL, bounds[2], self.step_value())
            return _any_range(self.value_at(bounds[0]), self.value_at(bounds[1]), w_step)
        w_index = numbers.find_index(w_key)
        if w_index is None:
            given = errors.type_name(w_key)
            raise errors.type_error(f"range indices must be integers or slices, not {given}")
        if longs.sign_of(w_index) < 0:
            w_index = _calculate(ops.ADD, w_index, self.count())
        if not self._has_index(w_index):
            raise errors.index_error("range object index out of range")
        return self.value_at(w_index)

    def contains(self, w_item: W_Root) -> bool:
        return self.find(w_item) is not None

    def find(self, w_item: W_Root) -> W_Root | None:
        if longs.is_int(w_item):
            return self.index_of(numbers.to_index(w_item))
        w_iterator, index = self.iterate(), 0
        while (w_own := w_iterator.next()) is not None:
            if w_own.equals(w_item):
                return new_int(index)
            index += 1
        return None

    def iterate(self) -> W_Root:
        return W_LongRangeIterator(self.start_value(), self.stop_value(), self.step_value())

    def backwards(self) -> W_Root:
        w_last = self.value_at(_calculate(ops.SUB, self.count(), _w_one))
        w_step = self.step_value().unary(ops.NEG)
        return W_LongRangeIterator(w_last, self.value_at(_w_minus_one), w_step)

    def _identity(self) -> W_Tuple:
        """What equal ranges have in common."""
        w_count = self.count()
        count = longs.clamped(w_count)
        w_start = self.start_value() if count > 0 else w_None
        w_step = self.step_value() if count > 1 else w_None
        return W_Tuple(array_of(W_Root, [w_count, w_start, w_step]))

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_AnyRange) or op not in (ops.EQ, ops.NE):
            return w_NotImplemented
        return new_bool(self._has_items_of(w_other) == (op == ops.EQ))

    def _has_items_of(self, w_other: W_AnyRange) -> bool:
        if isinstance(self, W_Range) and isinstance(w_other, W_Range):
            if self.start == w_other.start and self.stop == w_other.stop:
                if self.step == w_other.step:
                    return True
        return self._identity().equals(w_other._identity())

    def to_hash(self) -> int:
        return self._identity().to_hash()

    def to_repr(self) -> str:
        bounds = f"{self.start_value().to_repr()}, {self.stop_value().to_repr()}"
        step = self.step_value().to_repr()
        return f"range({bounds})" if step == "1" else f"range({bounds}, {step})"


class W_Range(W_AnyRange):
    """Its step is 1 or -1, or all three numbers are modest: so iterating never overflows."""

    start: Final[int]
    stop: Final[int]
    step: Final[int]

    @inline
    def __init__(self, start: int, stop: int, step: int) -> None:
        self.start = start
        self.stop = stop
        self.step = step

    @inline
    def start_value(self) -> W_Root:
        return new_int(self.start)

    @inline
    def stop_value(self) -> W_Root:
        return new_int(self.stop)

    @inline
    def step_value(self) -> W_Root:
        return new_int(self.step)

    @inline
    def is_modest(self) -> bool:
        return _is_modest(self.start) & _is_modest(self.stop)

    @inline
    def length(self) -> int:
        if self.is_modest():
            return slices.count_between(self.start, self.stop, self.step)
        rare()
        return super().length()

    @inline
    def is_true(self) -> bool:
        return _is_before(self.start, self.stop, self.step)

    @inline
    def getitem(self, w_key: W_Root) -> W_Root:
        if isinstance(w_key, W_Int):
            if self.is_modest():
                length = self.length()
                index = slices.from_end(w_key.value, length)
                if unsigned_lt(index, length):
                    return new_int(self.start + index * self.step)
            rare()
        elif isinstance(w_key, W_Slice) and isinstance(w_key.w_step, W_None):
            if self.is_modest() & (self.step == 1):
                start, stop, length = w_key.start(), w_key.stop(), self.length()
                first, last = (
                    slices.first_index(start, 1, length),
                    slices.last_bound(stop, 1, length),
                )
                return W_Range(self.start + first, self.start + last, 1)
            if sketching():
                return self
        return super().getitem(w_key)

    @inline
    def contains(self, w_item: W_Root) -> bool:
        if isinstance(w_item, W_Int) and self.step == 1:
            return (self.start <= w_item.value) & (w_item.value < self.stop)
        return super().contains(w_item)

    @inline
    def iterate(self) -> W_Root:
        return W_RangeIterator(self.start, self.stop, self.step)

    @inline
    def backwards(self) -> W_Root:
        if not self.is_modest():
            rare()
            return super().backwards()
        start, step = self.start, self.step
        end = self.stop if is_constant(step) and step == 1 else start + self.length() * step
        return W_RangeIterator(end - step, start - step, -step)


class W_LongRange(W_AnyRange):
    w_start: Final[W_Root]
    w_stop: Final[W_Root]
    w_step: Final[W_Root]

    def __init__(self, w_start: W_Root, w_stop: W_Root, w_step: W_Root) -> None:
        self.w_start = w_start
        self.w_stop = w_stop
        self.w_step = w_step

    def start_value(self) -> W_Root:
        return self.w_start

    def stop_value(self) -> W_Root:
        return self.w_stop

    def step_value(self) -> W_Root:
        return self.w_step


class W_RangeIterator(W_Iterator):
    current: int
    stop: Final[int]
    step: Final[int]

    @inline
    def __init__(self, start: int, stop: int, step: int) -> None:
        self.current = start
        self.stop = stop
        self.step = step

    @inline
    def type_of(self) -> W_Type:
        return RANGE_ITERATOR

    @inline
    def ends_soon(self) -> bool:
        if is_natural(self.current) and is_constant(self.step) and self.step > 0:
            return self.stop <= _FEW_TURNS
        return False

    @inline
    def next(self) -> W_Root | None:
        current = self.current
        if not _is_before(current, self.stop, self.step):
            return None
        self.current = unwrapped(current + self.step)
        return new_int(current)


class W_LongRangeIterator(W_Iterator):
    w_current: W_Root
    w_stop: Final[W_Root]
    w_step: Final[W_Root]

    def __init__(self, w_start: W_Root, w_stop: W_Root, w_step: W_Root) -> None:
        self.w_current = w_start
        self.w_stop = w_stop
        self.w_step = w_step

    @inline
    def type_of(self) -> W_Type:
        return LONG_RANGE_ITERATOR

    def next(self) -> W_Root | None:
        w_current = self.w_current
        if longs.order(w_current, self.w_stop) * longs.sign_of(self.w_step) >= 0:
            return None
        self.w_current = _calculate(ops.ADD, w_current, self.w_step)
        return w_current


@inline
def _is_before(value: int, stop: int, step: int) -> bool:
    if is_constant(step):
        return value < stop if step > 0 else value > stop
    # Complementing both sides reverses their order.
    flip = step >> 63
    return value ^ flip < stop ^ flip


@inline
def _is_modest(value: int) -> bool:
    return unsigned_lt(wrap_add(value, _MODEST), 2 * _MODEST)


def _calculate(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    return space.binary(op, w_a, w_b)


def slice_indices(w_slice: W_Slice, w_length: W_Root) -> Array[W_Root]:
    """The start, stop and step of a slice of that many items."""
    w_step = _w_one if w_slice.step() == 1 else numbers.to_index(w_slice.w_step)
    falls = longs.sign_of(w_step) < 0
    w_low = _w_minus_one if falls else _w_zero
    w_high = _calculate(ops.ADD, w_length, w_low)
    bounds = array_of(W_Root, [w_slice.w_start, w_slice.w_stop, w_step])
    for index in range(2):
        if isinstance(bounds[index], W_None):
            bounds[index] = w_high if falls == (index == 0) else w_low
            continue
        w_bound = numbers.find_index(bounds[index])
        if w_bound is None:
            raise slices.bad_bound()
        if longs.sign_of(w_bound) < 0:
            w_bound = _calculate(ops.ADD, w_bound, w_length)
        if longs.order(w_bound, w_low) < 0:
            w_bound = w_low
        bounds[index] = w_high if longs.order(w_bound, w_high) > 0 else w_bound
    return bounds


expose(W_AnyRange, RANGE)
expose(W_RangeIterator, RANGE_ITERATOR)
expose(W_LongRangeIterator, LONG_RANGE_ITERATOR)


@constructor(RANGE)
@inline
def new_range(w_first: W_Root, w_stop: W_Root | None = None, w_step: W_Root = _w_one, /) -> W_Root:
    w_start: W_Root = _w_zero if w_stop is None else w_first
    w_end = w_first if w_stop is None else w_stop
    w_range = _word_range(w_start, w_end, w_step)
    if w_range is not None:
        return w_range
    rare()
    return _any_range(w_start, w_end, w_step)


@inline
def _word_range(w_start: W_Root, w_stop: W_Root, w_step: W_Root) -> W_Range | None:
    if isinstance(w_start, W_Int) and isinstance(w_stop, W_Int) and isinstance(w_step, W_Int):
        start, stop, step = w_start.value, w_stop.value, w_step.value
        is_unit = (step == 1) | (step == -1)
        if is_constant(is_unit) and is_unit:
            return W_Range(start, stop, step)
        if is_unit | (_is_modest(start) & _is_modest(stop) & _is_modest(step) & (step != 0)):
            return W_Range(start, stop, step)
    return None


def _any_range(w_start: W_Root, w_stop: W_Root, w_step: W_Root) -> W_Root:
    w_start, w_stop = numbers.to_index(w_start), numbers.to_index(w_stop)
    w_step = numbers.to_index(w_step)
    if not w_step.is_true():
        raise errors.value_error("range() arg 3 must not be zero")
    w_range = _word_range(w_start, w_stop, w_step)
    return W_LongRange(w_start, w_stop, w_step) if w_range is None else w_range


@getter(RANGE)
@inline
def start(self: W_AnyRange) -> W_Root:
    return self.start_value()


@getter(RANGE)
@inline
def stop(self: W_AnyRange) -> W_Root:
    return self.stop_value()


@getter(RANGE)
@inline
def step(self: W_AnyRange) -> W_Root:
    return self.step_value()


@method(RANGE, "__bool__")
def has_items(self: W_AnyRange, /) -> bool:
    return self.is_true()


@method(RANGE, "__reversed__")
@inline
def reversed_range(self: W_AnyRange, /) -> W_Root:
    return self.backwards()


@method(RANGE)
def index(self: W_AnyRange, w_item: W_Root, /) -> W_Root:
    w_index = self.find(w_item)
    if w_index is not None:
        return w_index
    if longs.is_int(w_item):
        raise errors.value_error(f"{w_item.to_repr()} is not in range")
    raise errors.value_error("sequence.index(x): x not in sequence")


@method(RANGE)
def count(self: W_AnyRange, w_item: W_Root, /) -> int:
    if longs.is_int(w_item):
        return int(self.contains(w_item))
    w_iterator, found = self.iterate(), 0
    while (w_own := w_iterator.next()) is not None:
        found += int(w_own.equals(w_item))
    return found
