"""The `_random` module: the Mersenne Twister MT19937, seeded as CPython seeds it."""

from __future__ import annotations

from typing import Final

from interp import memory
from interp.modules.filesystem import entropy
from interp.modules.registry import BuiltinModule
from interp.objects import errors, int_text, longs, numbers, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, method
from interp.objects.ints import W_Int, new_int
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import contained, inline, is_constant, natural, rare

MODULE = BuiltinModule("_random", home=__name__)
RANDOM = MODULE.new_type("_random.Random", can_subclass=True)

_SIZE, _SHIFT = 624, 397
_LOW_32 = 0xFFFFFFFF


class W_Random(W_Root):
    state: Final[Array[int]]
    index: int
    # Most programs seed the generator before they use it, so the system is asked late.
    awaits_entropy: bool

    def __init__(self) -> None:
        self.state = new_array(int, _SIZE)
        self.index = _SIZE
        self.awaits_entropy = True

    @inline
    def type_of(self) -> W_Type:
        return RANDOM

    def seed_with(self, key: str) -> None:
        """`key` is a whole number of 32-bit words, the least significant byte last."""
        state, count = self.state, len(key) >> 2
        state[0] = 19650218
        for index in range(1, _SIZE):
            state[index] = (1812433253 * _folded(state[index - 1]) + index) & _LOW_32
        at = 1
        for turn in range(max(_SIZE, count)):
            word = turn % count
            addend = word
            for byte in range(4):
                addend += ord(key[len(key) - 1 - 4 * word - byte]) << 8 * byte
            at = self._stir(at, 1664525, addend)
        for _ in range(_SIZE - 1):
            at = self._stir(at, 1566083941, -at)
        state[0] = 0x80000000
        self.index = _SIZE
        self.awaits_entropy = False

    def _stir(self, at: int, factor: int, addend: int) -> int:
        state = self.state
        state[at] = ((state[at] ^ _folded(state[at - 1]) * factor) + addend) & _LOW_32
        if at + 1 < _SIZE:
            return at + 1
        state[0] = state[at]
        return 1

    def settle(self) -> None:
        if self.awaits_entropy:
            key = entropy.read(4 * _SIZE)
            self.seed_with(_key_of(new_int(host.wall_clock_ns())) if key is None else key)

    def _twist(self) -> None:
        self.settle()
        state = self.state
        for at in range(_SIZE - _SHIFT):
            state[at] = state[at + _SHIFT] ^ _twisted(state[at], state[at + 1])
        for at in range(_SIZE - _SHIFT, _SIZE - 1):
            state[at] = state[at + _SHIFT - _SIZE] ^ _twisted(state[at], state[at + 1])
        state[_SIZE - 1] = state[_SHIFT - 1] ^ _twisted(state[_SIZE - 1], state[0])
        self.index = 0

    def next_word(self) -> int:
        if self.index >= _SIZE:
            self._twist()
        word = self.state[self.index]
        self.index += 1
        word ^= word >> 11
        word ^= word << 7 & 0x9D2C5680
        word ^= word << 15 & 0xEFC60000
        return word ^ word >> 18

    @contained
    def few_bits(self, count: int) -> int:
        """From 0 to 63 of them."""
        if count <= 32:
            return 0 if count == 0 else self.next_word() >> (32 - count)
        low = self.next_word()
        return low | self.next_word() >> (64 - count) << 32

    @contained
    def many_bits(self, count: int) -> W_Root:
        memory.require(count >> 3, 4)
        data = host.builder_new()
        while count > 0:
            word = self.few_bits(min(count, 32))
            for byte in range(4):
                host.builder_add_unit(data, word >> 8 * byte & 0xFF)
            count -= 32
        return int_text.from_bytes(host.builder_text(data), True)


def _folded(word: int) -> int:
    return word ^ word >> 30


def _twisted(first: int, second: int) -> int:
    return (first & 0x80000000 | second & 0x7FFFFFFF) >> 1 ^ -(second & 1) & 0x9908B0DF


def _key_of(w_int: W_Root) -> str:
    return int_text.to_bytes(w_int, 4 * max((longs.bit_length(w_int) + 31) >> 5, 1), False)


def _unseeded(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Random:
    return W_Random()


@constructor(RANDOM, _unseeded)
def new_random(w_seed: W_Root = w_None, /) -> W_Random:
    w_random = W_Random()
    seed(w_random, w_seed)
    return w_random


@method(RANDOM, "__init__")
@method(RANDOM)
def seed(self: W_Random, w_seed: W_Root = w_None, /) -> None:
    w_int = numbers.exact_int(w_seed)
    if w_seed is w_None:
        self.index, self.awaits_entropy = _SIZE, True
    elif w_int is None:
        self.seed_with(_key_of(longs.from_words(0, w_seed.to_hash())))
    else:
        self.seed_with(_key_of(w_int.unary(ops.ABS)))


@method(RANDOM)
@contained
def random(self: W_Random, /) -> float:
    high = self.next_word() >> 5
    return float(high << 26 | self.next_word() >> 6) * (1.0 / 9007199254740992.0)


@method(RANDOM)
@inline
def getrandbits(self: W_Random, count: int, /) -> W_Root:
    if count < 0:
        raise errors.value_error("number of bits must be non-negative")
    if count < 64:
        return new_int(natural(self.few_bits(count)))
    if not is_constant(count):
        rare()
    if count >= 1 << 31:
        raise errors.overflow_error("Python int too large to convert to C int")
    return self.many_bits(count)


@method(RANDOM)
def getstate(self: W_Random, /) -> W_Tuple:
    self.settle()
    items = new_array(W_Root, _SIZE + 1)
    for at in range(_SIZE):
        items[at] = new_int(self.state[at])
    items[_SIZE] = new_int(self.index)
    return W_Tuple(items)


@method(RANDOM)
def setstate(self: W_Random, w_state: W_Root, /) -> None:
    w_tuple = w_state.plain()
    if not isinstance(w_tuple, W_Tuple):
        raise errors.type_error("state vector must be a tuple")
    if len(w_tuple.items) != _SIZE + 1:
        raise errors.value_error("state vector is the wrong size")
    words = new_array(int, _SIZE)
    for at in range(_SIZE):
        words[at] = _state_word(w_tuple.items[at])
    index = space.to_word(w_tuple.items[_SIZE])
    if not 0 <= index <= _SIZE:
        raise errors.value_error("invalid state")
    for at in range(_SIZE):
        self.state[at] = words[at]
    self.index, self.awaits_entropy = index, False


def _state_word(w_word: W_Root) -> int:
    w_int = numbers.exact_int(w_word)
    if w_int is None:
        raise errors.type_error("an integer is required")
    if longs.sign_of(w_int) < 0:
        raise errors.overflow_error("can't convert negative value to unsigned int")
    if longs.bit_length(w_int) > 64:
        raise errors.overflow_error("Python int too large to convert to C unsigned long")
    w_low = space.binary(ops.AND, w_int, new_int(_LOW_32))
    assert isinstance(w_low, W_Int)
    return w_low.value
