"""The constructor, attributes and methods of `slice`."""

from __future__ import annotations

from interp.objects import (
    errors,
    gateway,
    numbers,
    ranges,
)
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, getter, method
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.slots import expose
from interp.objects.tuples import W_Tuple
from interp.objects.types import SLICE
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline

expose(W_Slice, SLICE, hashable=False)


@constructor(SLICE)
@inline
def new_slice(w_first: W_Root, w_stop: W_Root | None = None, w_step: W_Root = w_None, /) -> W_Root:
    return W_Slice(w_None, w_first, w_None) if w_stop is None else W_Slice(w_first, w_stop, w_step)


@getter(SLICE)
@inline
def start(self: W_Slice) -> W_Root:
    return self.w_start


@getter(SLICE)
@inline
def stop(self: W_Slice) -> W_Root:
    return self.w_stop


@getter(SLICE)
@inline
def step(self: W_Slice) -> W_Root:
    return self.w_step


@method(SLICE)
def indices(self: W_Slice, w_length: W_Root, /) -> W_Root:
    w_count = numbers.to_index(w_length)
    if numbers.sign_of(w_count) < 0:
        raise errors.value_error("length should not be negative")
    return W_Tuple(ranges.slice_indices(self, w_count))


def _parts(w_slice: W_Slice) -> W_Tuple:
    return W_Tuple(array_of(W_Root, [w_slice.w_start, w_slice.w_stop, w_slice.w_step]))


@method(SLICE, "__repr__")
def slice_repr(self: W_Slice, /) -> str:
    return "slice" + _parts(self).to_repr()


def _compare_slices(op: int, self: W_Slice, w_other: W_Root, /) -> W_Root:
    if not isinstance(w_other, W_Slice):
        return w_NotImplemented
    return _parts(self).compare(op, _parts(w_other))


for _op, _name in enumerate(ops.COMPARISON_NAMES):
    gateway.add_method(SLICE, f"__{_name}__", _compare_slices, _op)
