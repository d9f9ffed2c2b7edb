"""`BufferedRWPair`."""

from __future__ import annotations

from interp.modules.io import base, buffered
from interp.modules.io.base import BUFFER_SIZE, BUFFERED_BASE, W_IO, io_type, send
from interp.objects import errors, gateway, space
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import new_int
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import inline

PAIR = io_type("BufferedRWPair", BUFFERED_BASE)


class W_Pair(W_IO):
    w_reader: W_Root | None = None
    w_writer: W_Root | None = None

    @inline
    def type_of(self) -> W_Type:
        return PAIR

    def side(self, writes: bool) -> W_Root:
        w_side = self.w_writer if writes else self.w_reader
        if w_side is None:
            raise errors.value_error("I/O operation on uninitialized object")
        return w_side


def _empty(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_Pair()


@constructor(PAIR, _empty)
def new_pair(w_reader: W_Root, w_writer: W_Root, size: int = BUFFER_SIZE, /) -> W_Root:
    w_pair = W_Pair()
    __init__(w_pair, w_reader, w_writer, size)
    return w_pair


@method(PAIR)
def __init__(self: W_Pair, w_reader: W_Root, w_writer: W_Root, size: int = BUFFER_SIZE, /) -> None:
    self.w_reader = space.call2(buffered.READER, w_reader, new_int(size))
    self.w_writer = space.call2(buffered.WRITER, w_writer, new_int(size))


def _forward(name: W_Str, writes: bool, self: W_Pair, rest: Array[W_Root], /) -> W_Root:
    return base.forward(name, self.side(writes), rest)


for _name in "read read1 readinto readinto1 peek readable write flush writable".split():
    gateway.add_method(PAIR, _name, _forward, intern(_name), _name.startswith(("w", "f")))


@method(PAIR)
def close(self: W_Pair, /) -> None:
    base.close_after(self.side(True), base.CLOSE, self.side(False))


@method(PAIR)
def isatty(self: W_Pair, /) -> bool:
    return (
        send(self.side(True), base.ISATTY).is_true()
        or send(self.side(False), base.ISATTY).is_true()
    )


@getter(PAIR)
def closed(self: W_Pair) -> bool:
    return base.is_closed(self.side(True))
