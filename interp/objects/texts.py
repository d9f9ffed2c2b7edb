"""What `str` and `bytes` share. Each holds a host string; a byte is a unit below 256."""

from __future__ import annotations

from typing import Final

from interp import memory
from interp.objects import code_points
from interp.objects import operators as ops
from interp.objects.base import W_Root
from translator.restricted import host
from translator.restricted.arrays import MAX_ARRAY_LENGTH, Int32s, new_bytes, new_int32s
from translator.restricted.binary import bytes_to_data
from translator.restricted.hints import (
    foldable,
    inline,
    is_constant,
    not_none,
    out_of_line,
    pure,
    rare,
    specialized,
)
from translator.restricted.host import Builder
from translator.restricted.words import wrap_add, wrap_mul

# The `offsets` of a text in which every code point is one unit, and of those that are known
# besides to be ASCII, or not to be. No others are empty.
NARROW, ASCII, BEYOND_ASCII = new_int32s(0), new_int32s(0), new_int32s(0)
# The shorter of the two hosts' limits.
MAX_UNITS = MAX_ARRAY_LENGTH // 2

# Adding to a longer sum does not copy it, so that building a text by `+=` takes linear time.
LONGEST_COPIED = 256
# Reading a piece from a builder costs about as much as copying this many more units.
_PEEK_COST = 32

# A text's hash is a polynomial in this, whose coefficients are its units.
_MULTIPLIER = 1000003
_SQUARED = _MULTIPLIER * _MULTIPLIER
_TO_THE_FOURTH = wrap_mul(_SQUARED, _SQUARED)


class Growth:
    """A text that is the start of a builder, which the texts that it grew from share."""

    builder: Final[Builder | None]
    # The index of each wide code point in the builder, in order. It is shared too.
    wide: Final[list[int] | None]
    units: Final[int]
    points: Final[int]
    is_extended: bool
    peeked: int

    def __init__(
        self, builder: Builder | None, wide: list[int] | None, units: int, points: int
    ) -> None:
        self.builder = builder
        self.wide = wide
        self.units = units
        self.points = points
        self.is_extended = False
        self.peeked = 0

    def offset_of(self, index: int) -> int:
        wide = not_none(self.wide)
        low, high = 0, len(wide)
        while low < high:
            middle = (low + high) >> 1
            if wide[middle] < index:
                low = middle + 1
            else:
                high = middle
        return index + 2 * low


SUM = Growth(None, None, 0, 0)


class W_Text(W_Root):
    flat: str | None
    # What there is if `flat` is not. Beside it, `SUM` marks the result of adding to a long text.
    growth: Growth | None
    cached_hash: int  # 0 until it is asked for, and for good if the text is empty
    # Where each code point begins, then the length in units. None until the text has been scanned.
    offsets: Int32s | None

    @inline
    def __init__(self, text: str) -> None:
        self.flat = text
        self.growth = None
        self.cached_hash = 0
        self.offsets = None

    @property
    @inline
    def text(self) -> str:
        flat = self.flat
        if flat is not None:
            return flat
        rare()
        return self._flatten()

    @pure
    @out_of_line
    def _flatten(self) -> str:
        growth = not_none(self.growth)
        flat = self.flat = host.builder_slice(not_none(growth.builder), 0, growth.units)
        self.growth = None
        return flat

    def unit_count(self) -> int:
        flat = self.flat
        return not_none(self.growth).units if flat is None else len(flat)

    def piece(self, start: int, stop: int) -> str:
        """The units between two offsets. A loop may look at a text while it adds to it."""
        flat = self.flat
        return self._growing_piece(start, stop) if flat is None else flat[start:stop]

    def _growing_piece(self, start: int, stop: int) -> str:
        growth = not_none(self.growth)
        # Copying the text out waits until the pieces have cost as much, so it is never quadratic.
        if growth.peeked > growth.units:
            return self.text[start:stop]
        growth.peeked += _PEEK_COST + stop - start
        return host.builder_slice(not_none(growth.builder), start, stop)

    @out_of_line
    def grow_from(self, w_first: W_Text, w_second: W_Text) -> None:
        """Make this the sum of two texts, without copying the first."""
        tail, growth, points = w_second.text, w_first.growth, w_first.length() + w_second.length()
        units = w_first.unit_count() + len(tail)
        if units > MAX_UNITS:
            require_units(units)
        if growth is None or growth.builder is None or growth.is_extended:
            builder = host.builder_new()
            host.builder_add(builder, w_first.text)
            wide = w_first._note_wide_points([], 0)
        else:
            builder, wide = growth.builder, not_none(growth.wide)
            growth.is_extended = True
        host.builder_add(builder, tail)
        self.growth = Growth(builder, wide, units, points)
        self.flat = None
        if units == points:
            self.offsets = NARROW
        else:
            w_second._note_wide_points(wide, w_first.length())

    def _note_wide_points(self, indexes: list[int], first: int) -> list[int]:
        offsets = self.layout()
        for index in range(len(offsets) - 1):
            if offsets[index + 1] - offsets[index] != 1:
                indexes.append(first + index)
        return indexes

    def is_bytes(self) -> bool:
        raise AssertionError

    def is_like(self, w_other: W_Root) -> bool:
        """Whether the other object is of this class."""
        raise AssertionError

    def like(self, text: str) -> W_Text:
        """An object of this class."""
        raise AssertionError

    def part(self, text: str) -> W_Text:
        """`like`, for a text that has no wide code point unless this one has."""
        raise AssertionError

    def joined(self, w_other: W_Text) -> W_Text:
        raise AssertionError

    def item(self, w_key: W_Root) -> W_Root:
        raise AssertionError

    def layout(self) -> Int32s:
        offsets = self.offsets
        return self._scan() if offsets is None else offsets

    def is_narrow(self) -> bool:
        """Whether every code point is known to be one unit."""
        offsets = self.offsets
        return offsets is not None and len(offsets) == 0

    @out_of_line
    def _scan(self) -> Int32s:
        text = self.text
        offsets = ASCII if code_points.all_below(text, 128) else BEYOND_ASCII
        count = len(text) if offsets is ASCII else len(text) - 2 * code_points.count_wide(text)
        if count != len(text):
            offsets = new_int32s(count + 1)
            for index in range(count):
                offsets[index + 1] = offsets[index] + code_points.width_at(text, offsets[index])
        self.offsets = offsets
        return offsets

    @foldable
    def length(self) -> int:
        flat = self.flat
        if flat is None:
            return not_none(self.growth).points
        offsets = self.layout()
        return len(flat) if len(offsets) == 0 else len(offsets) - 1

    def offset_of(self, index: int) -> int:
        if self.offsets is None and self.flat is None:
            return not_none(self.growth).offset_of(index)
        offsets = self.layout()
        return index if len(offsets) == 0 else offsets[index]

    def index_of(self, offset: int) -> int:
        offsets = self.layout()
        if len(offsets) == 0:
            return offset
        low, high = 0, len(offsets) - 1
        while low < high:
            middle = (low + high) >> 1
            if offsets[middle] < offset:
                low = middle + 1
            else:
                high = middle
        return low

    @pure
    def is_ascii(self) -> bool:
        if self.layout() is NARROW:
            self.offsets = ASCII if code_points.all_below(self.text, 128) else BEYOND_ASCII
        return self.offsets is ASCII

    @foldable
    def to_hash(self) -> int:
        value = self.cached_hash
        return value if value != 0 else self._compute_hash()

    @out_of_line
    def _compute_hash(self) -> int:
        text = self.text
        value, whole = 0, len(text) & ~3
        # Taking four units at a time shortens the chain of multiplications.
        for index in range(0, whole, 4):
            first = ord(text[index]) * _MULTIPLIER + ord(text[index + 1])
            second = ord(text[index + 2]) * _MULTIPLIER + ord(text[index + 3])
            block = wrap_add(wrap_mul(first, _SQUARED), second)
            value = wrap_add(wrap_mul(value, _TO_THE_FOURTH), block)
        for index in range(whole, len(text)):
            value = wrap_add(wrap_mul(value, _MULTIPLIER), ord(text[index]))
        value = (value & 0x3FFFFFFFFFFFFFFF) + int(len(text) != 0)
        self.cached_hash = value
        return value

    @inline
    def is_true(self) -> bool:
        flat = self.flat
        return flat is None or len(flat) != 0

    @inline
    def getitem(self, w_key: W_Root) -> W_Root:
        from interp.objects.slices import W_Slice, expect_position

        expect_position(w_key)
        if isinstance(w_key, W_Slice):
            step = w_key.step()
            return self.part(self._slice(w_key.start(), w_key.stop(), step))
        return self.item(w_key)

    @pure
    @specialized
    def _slice(self, start: int, stop: int, step: int) -> str:
        from interp.objects import slices

        length = self.length()
        first = slices.first_index(start, step, length)
        count = slices.count_from(first, stop, step, length)
        if step == 1:
            return self.piece(self.offset_of(first), self.offset_of(first + count))
        return self._pick(first, step, count)

    def _pick(self, first: int, step: int, count: int) -> str:
        if self.is_bytes() or self.offsets is ASCII:
            text, picked = self.text, new_bytes(count)
            for index in range(count):
                picked[index] = ord(text[first + index * step])
            return bytes_to_data(picked, 0, count)
        builder = host.builder_new()
        for index in range(count):
            offset = self.offset_of(first + index * step)
            code_points.add_point(builder, code_points.point_at(self.text, offset))
        return host.builder_text(builder)

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects.ints import compare_words, new_bool
        from interp.objects.singletons import w_NotImplemented

        if not self.is_like(w_other):
            return w_NotImplemented
        assert isinstance(w_other, W_Text)
        if op == ops.EQ:
            return new_bool(_are_equal(self.text, w_other.text))
        if op == ops.NE:
            return new_bool(not _are_equal(self.text, w_other.text))
        return new_bool(compare_words(op, code_points.order(self.text, w_other.text), 0))

    @inline
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        if op == ops.ADD and self.is_like(w_other):
            assert isinstance(w_other, W_Text)
            return self.joined(w_other)
        if op == ops.MOD:
            from interp.objects import percent_format

            return self.like(percent_format.interpolate(self.text, w_other, self.is_bytes()))
        return self.reflected(op, w_other)

    @inline
    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects import numbers, text_algorithms
        from interp.objects.singletons import w_NotImplemented
        from interp.objects.tuples import is_count

        if op == ops.MUL and is_count(w_other):
            return self.part(text_algorithms.repeat(self.text, numbers.to_count(w_other)))
        return w_NotImplemented

    @inline
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects.singletons import w_NotImplemented

        return w_NotImplemented

    @pure
    def to_repr(self) -> str:
        from interp.objects import text_repr

        return text_repr.literal(self.text, self.is_bytes())


@inline
def _are_equal(text: str, other: str) -> bool:
    if is_constant(other) and len(other) == 1:
        return _is_unit(text, ord(other[0]))
    return text == other


@foldable
def _is_unit(text: str, unit: int) -> bool:
    return len(text) == 1 and ord(text[0]) == unit


def require_units(count: int) -> None:
    """To be called before making a text that long."""
    if count > MAX_UNITS:
        from interp.objects import errors

        raise errors.memory_error()
    memory.require(count, 3)


@pure
def has_part(text: str, part: str) -> bool:
    if len(part) == 1:
        return host.str_find_unit(text, ord(part[0]), 0) >= 0
    return part in text
