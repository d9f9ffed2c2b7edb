"""A short tuple of numbers is returned from a compiled call in the engine, and is not allocated.

A packing has a digit in base 4 for each item, the first lowest.
"""

from interp.engine import Engine
from interp.objects.base import W_Root
from interp.objects.floats import W_Float, new_float
from interp.objects.ints import W_Bool, W_Int, new_bool, new_int
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import new_array
from translator.restricted.context import current
from translator.restricted.hints import foldable, inline, is_mixed, is_single, is_virtual

KINDS = (W_Int, W_Float, W_Bool)  # by their digits, from 1
_WORD, _FLOAT = 1, 2
LONGEST = 4


@inline
def pack(w_result: W_Root, packing: int) -> W_Root | None:
    if not is_virtual(w_result) or not isinstance(w_result, W_Tuple):
        return w_result
    items = w_result.items
    if not is_virtual(items) or len(items) != _length_of(packing):
        return w_result
    for index, w_item in enumerate(items):
        digit = packing >> 2 * index & 3
        if digit == _FLOAT and is_mixed(w_item):
            is_fit = isinstance(w_item, W_Float)
        else:
            is_fit = is_single(w_item) and _digit_for(w_item) == digit
        if not is_fit:
            return w_result
    engine = current(Engine)
    for index, w_item in enumerate(items):
        if isinstance(w_item, W_Float):
            engine.returned_floats[index] = w_item.value
        elif isinstance(w_item, W_Int):
            engine.returned_words[index] = w_item.value
        elif isinstance(w_item, W_Bool):
            engine.returned_words[index] = int(w_item.value)
    return None


@inline
def unpack(packing: int) -> W_Root:
    engine, items = current(Engine), new_array(W_Root, _length_of(packing))
    for index in range(len(items)):
        digit = packing >> 2 * index & 3
        if digit == _FLOAT:
            items[index] = new_float(engine.returned_floats[index])
        elif digit == _WORD:
            items[index] = new_int(engine.returned_words[index])
        else:
            items[index] = new_bool(engine.returned_words[index] != 0)
    return W_Tuple(items)


@inline
def _digit_for(w_item: W_Root) -> int:
    if isinstance(w_item, W_Bool):
        return 3
    return _WORD if isinstance(w_item, W_Int) else _FLOAT if isinstance(w_item, W_Float) else 0


@foldable
def _length_of(packing: int) -> int:
    length = 0
    while packing >> 2 * length != 0:
        length += 1
    return length
