"""What Python sees of `_deflate`."""

from __future__ import annotations

from typing import Final

from interp.modules.conversions import low_bits
from interp.modules.deflate.inflation import ENDED, Inflater
from interp.modules.registry import BuiltinModule
from interp.objects import buffers
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes, new_byte_string
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import new_int
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from translator.restricted import binary
from translator.restricted.arrays import new_bytes
from translator.restricted.hints import inline

MODULE = BuiltinModule("_deflate", home="interp.modules.deflate")
INFLATER = MODULE.new_type("_deflate.Inflater")

_ONE = new_int(1)
_ADLER_MODULUS, _ADLER_RUN = 65521, 1 << 20


@MODULE.function()
def deflate(w_data: W_Bytes, level: int, is_last: bool, /) -> W_Bytes:
    """Blocks that refer to nothing before them and end on a whole byte. `data` is not empty."""
    target = new_bytes(len(w_data.text) + len(w_data.text) // 4 + 1024)
    deflater = binary.deflater_new(level, target)
    size = binary.deflater_run(deflater, binary.data_to_bytes(w_data.text), target, is_last)
    return new_byte_string(binary.bytes_to_data(target, 0, size))


@MODULE.function()
def adler32(w_data: W_Root, w_value: W_Root = _ONE, /) -> int:
    data, value = buffers.read_all(w_data), low_bits(w_value, 0xFFFFFFFF)
    low, high, start = value & 0xFFFF, value >> 16, 0
    while True:
        stop = min(start + _ADLER_RUN, len(data))
        for offset in range(start, stop):
            low += ord(data[offset])
            high += low
        low, high, start = low % _ADLER_MODULUS, high % _ADLER_MODULUS, stop
        if start == len(data):
            return high << 16 | low


class W_Inflater(W_Root):
    inflater: Final[Inflater]

    def __init__(self, inflater: Inflater) -> None:
        self.inflater = inflater

    @inline
    def type_of(self) -> W_Type:
        return INFLATER


@constructor(INFLATER)
def new_inflater(w_history: W_Bytes, /) -> W_Root:
    return W_Inflater(Inflater(w_history.text))


@method(INFLATER)
def run(self: W_Inflater, w_data: W_Bytes, most: int, /) -> W_Tuple:
    result, rest = self.inflater.run(w_data.text, most)
    return new_pair(new_byte_string(result), new_byte_string(rest))


@method(INFLATER)
def copy(self: W_Inflater, /) -> W_Inflater:
    return W_Inflater(self.inflater.copy())


@getter(INFLATER)
def has_ended(self: W_Inflater) -> bool:
    return self.inflater.stage == ENDED
