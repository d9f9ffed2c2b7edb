"""`slice`, and the arithmetic of indexes that all sequences share."""

from __future__ import annotations

from typing import Final

from interp.objects import errors, types
from interp.objects.base import OperationError, W_Root
from interp.objects.ints import W_Bool, W_Int
from interp.objects.singletons import W_None
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import MAX_ARRAY_LENGTH
from translator.restricted.hints import by_class, inline, is_known, pure, rare, specialized
from translator.restricted.words import WORD_MAX, WORD_MIN, truncated_div

# The bound that None stands for. Real bounds are clamped to the words above it.
OMITTED = WORD_MIN


class W_Slice(W_Root):
    w_start: Final[W_Root]
    w_stop: Final[W_Root]
    w_step: Final[W_Root]

    @inline
    def __init__(self, w_start: W_Root, w_stop: W_Root, w_step: W_Root) -> None:
        self.w_start = w_start
        self.w_stop = w_stop
        self.w_step = w_step

    @inline
    def type_of(self) -> W_Type:
        return types.SLICE

    # Read the step first, then the start and the stop, and only then the sequence's length:
    # `__index__` may change it.
    @inline
    def step(self) -> int:
        if isinstance(self.w_step, W_None):
            return 1
        step = to_bound(self.w_step)
        if step == 0:
            raise errors.value_error("slice step cannot be zero")
        return step

    @inline
    def start(self) -> int:
        return to_bound(self.w_start)

    @inline
    def stop(self) -> int:
        return to_bound(self.w_stop)


@by_class
def to_bound(w_bound: W_Root) -> int:
    if isinstance(w_bound, W_None):
        return OMITTED
    if isinstance(w_bound, W_Int):
        return w_bound.value + int(w_bound.value == OMITTED)
    from interp.objects import numbers

    w_index = numbers.find_index(w_bound)
    if w_index is None:
        raise bad_bound()
    if isinstance(w_index, W_Int):
        return max(w_index.value, -WORD_MAX)
    return -WORD_MAX if numbers.sign_of(w_index) < 0 else WORD_MAX


@pure
def bad_bound() -> OperationError:
    return errors.type_error("slice indices must be integers or None or have an __index__ method")


@pure
@specialized
def first_index(start: int, step: int, length: int) -> int:
    if start == OMITTED:
        return length - 1 if step < 0 else 0
    return _clamp(start, step, length)


@pure
@specialized
def last_bound(stop: int, step: int, length: int) -> int:
    if stop == OMITTED:
        return -1 if step < 0 else length
    return _clamp(stop, step, length)


@inline
def _clamp(bound: int, step: int, length: int) -> int:
    if bound < 0:
        return max(bound + length, -1 if step < 0 else 0)
    return min(bound, length - 1 if step < 0 else length)


@pure
@specialized
def count_between(first: int, last: int, step: int) -> int:
    """The length of `range(first, last, step)`."""
    if step == 1:
        return max(last - first, 0)
    if step == -1:
        return max(first - last, 0)
    if step > 0:
        return truncated_div(last - first - 1, step) + 1 if first < last else 0
    return truncated_div(first - last - 1, -step) + 1 if first > last else 0


@inline
def count_from(first: int, stop: int, step: int, length: int) -> int:
    """How many items a slice has, from `first_index` and the stop that it was given."""
    return count_between(first, last_bound(stop, step, length), step)


@inline
def from_end(index: int, length: int) -> int:
    """Count a negative index from the end, without a branch."""
    return index + (length & (index >> 63))


@inline
def expect_position(w_key: W_Root) -> None:
    """A sequence's subscript of which nothing is known is nearly always an int."""
    if not is_known(w_key) and not isinstance(w_key, W_Int):
        rare()


@by_class
def to_position(w_key: W_Root, sequence: str) -> int:
    """A subscript that is not a slice. `sequence` is the type's name, for the error."""
    if isinstance(w_key, W_Int):
        return w_key.value
    if isinstance(w_key, W_Bool):
        return int(w_key.value)
    from interp.objects import numbers

    w_index = numbers.find_index(w_key)
    if isinstance(w_index, W_Int):
        return w_index.value
    given = errors.type_name(w_key)
    if w_index is not None:
        raise errors.index_error(f"cannot fit '{given}' into an index-sized integer")
    if sequence == "string":
        raise errors.type_error(f"string indices must be integers, not '{given}'")
    raise errors.type_error(f"{sequence} indices must be integers or slices, not {given}")


@pure
def repeated_length(length: int, times: int) -> int:
    if times <= 0 or length == 0:
        return 0
    if times > truncated_div(MAX_ARRAY_LENGTH, length):
        raise errors.memory_error()
    return length * times


def search_bound(w_bound: W_Root | None, omitted: int, length: int) -> int:
    """An optional argument of `index`."""
    from interp.objects import numbers

    if w_bound is None:
        return omitted
    if not numbers.has_index(w_bound):
        raise errors.type_error("slice indices must be integers or have an __index__ method")
    return max(from_end(to_bound(w_bound), length), 0)
