"""Turns the host's constants into prebuilt objects."""

from __future__ import annotations

from collections.abc import Callable

from interp.host.frozen_sets import prebuilt_frozenset
from interp.objects import byte_strings, complexes, longs
from interp.objects.base import W_Root
from interp.objects.floats import W_Float
from interp.objects.ints import new_bool
from interp.objects.singletons import w_Ellipsis, w_None
from interp.objects.tuples import W_Tuple, w_empty_tuple
from translator.restricted.arrays import array_of


def prebuilt_constant(value: object, convert: Callable[[object], W_Root]) -> W_Root:
    """Of any but a string or code. `convert` is for the items of a container."""
    match value:
        case None:
            return w_None
        case bool():
            return new_bool(value)
        case int():
            return longs.prebuilt_int(value)
        case float():
            return W_Float(value)
        case complex():
            return complexes.W_Complex(value.real, value.imag)
        case bytes():
            return byte_strings.prebuilt_bytes(value)
        case tuple():
            items = array_of(W_Root, map(convert, value))
            return W_Tuple(items) if items else w_empty_tuple
        case frozenset():
            return prebuilt_frozenset(value, convert)
    assert value is Ellipsis
    return w_Ellipsis
