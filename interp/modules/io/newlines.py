"""What ends a line of a text file, and `IncrementalNewlineDecoder`."""

from __future__ import annotations

from typing import Final

from interp.modules.io import base
from interp.objects import errors, space, text_algorithms
from interp.objects.base import W_Root
from interp.objects.byte_strings import w_empty_bytes
from interp.objects.gateway import constructor, getter, method
from interp.objects.ints import new_bool, new_int
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.arrays import Array
from translator.restricted.hints import inline

DECODER = base.MODULE.new_type("_io.IncrementalNewlineDecoder", can_subclass=True)
_CR, _LF, _CRLF = 1, 2, 4
_DECODE, _RESET, _GETSTATE, _SETSTATE = map(intern, "decode reset getstate setstate".split())


class Newlines:
    """The meaning of a `newline` argument, and the endings that have been met."""

    given: Final[str]  # empty if any ending counts
    translates: Final[bool]
    seen: int = 0

    def __init__(self, given: str, translates: bool) -> None:
        self.given = given
        self.translates = translates

    def is_universal(self) -> bool:
        return len(self.given) == 0

    def note(self, text: str) -> None:
        if host.str_find_unit(text, ord("\r"), 0) < 0:
            self.seen |= _LF if host.str_find_unit(text, ord("\n"), 0) >= 0 else 0
            return
        for offset in range(len(text)):
            if text[offset] == "\r":
                self.seen |= _CRLF if offset + 1 < len(text) and text[offset + 1] == "\n" else _CR
            elif text[offset] == "\n" and (offset == 0 or text[offset - 1] != "\r"):
                self.seen |= _LF

    def incoming(self, text: str) -> str:
        if not self.translates or self.seen & (_CR | _CRLF) == 0:
            return text
        return text_algorithms.replace(
            text_algorithms.replace(text, "\r\n", "\n", -1), "\r", "\n", -1
        )

    def changes_output(self) -> bool:
        return self.given.startswith("\r")

    def outgoing(self, text: str) -> str:
        return (
            text_algorithms.replace(text, "\n", self.given, -1) if self.changes_output() else text
        )

    def line_end(self, text: str, start: int) -> int:
        """The offset after the first ending, or -1."""
        if self.is_universal() and self.seen & (_CR | _CRLF) != 0:
            for offset in range(start, len(text)):
                if text[offset] == "\n":
                    return offset + 1
                if text[offset] == "\r":
                    return offset + 1 + int(offset + 1 < len(text) and text[offset + 1] == "\n")
            return -1
        if self.changes_output():
            found = host.str_find(text, self.given, start)
            return -1 if found < 0 else found + len(self.given)
        found = host.str_find_unit(text, ord("\n"), start)
        return -1 if found < 0 else found + 1

    def met(self) -> W_Root:
        w_endings = W_List()
        if self.seen & _CR != 0:
            w_endings.add(new_str("\r"))
        if self.seen & _LF != 0:
            w_endings.add(new_str("\n"))
        if self.seen & _CRLF != 0:
            w_endings.add(new_str("\r\n"))
        if w_endings.size > 1:
            return tuple_from(w_endings)
        return w_None if w_endings.size == 0 else w_endings.load(0)


def newlines_for(text: str | None, shown: str) -> Newlines:
    if text is None:
        return Newlines("", True)
    if text not in ("", "\n", "\r", "\r\n"):
        raise errors.value_error(f"illegal newline value: {shown}")
    return Newlines(text, False)


class W_NewlineDecoder(W_Root):
    w_decoder: W_Root
    newlines: Newlines
    holds_return: bool = False

    def __init__(self, w_decoder: W_Root, translates: bool) -> None:
        self.w_decoder = w_decoder
        self.newlines = Newlines("", translates)

    @inline
    def type_of(self) -> W_Type:
        return DECODER


def _empty(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_NewlineDecoder(w_None, False)


@constructor(DECODER, _empty)
def new_decoder(w_decoder: W_Root, translate: bool, w_errors: W_Root = w_None) -> W_Root:
    return W_NewlineDecoder(w_decoder, translate)


@method(DECODER)
def __init__(
    self: W_NewlineDecoder, /, w_decoder: W_Root, translate: bool, w_errors: W_Root = w_None
) -> None:
    self.w_decoder, self.newlines = w_decoder, Newlines("", translate)


@method(DECODER)
def decode(self: W_NewlineDecoder, /, w_input: W_Root, final: bool = False) -> str:
    if self.w_decoder is not w_None:
        w_input = base.send2(self.w_decoder, _DECODE, w_input, new_bool(final))
    w_text = w_input.plain()
    if not isinstance(w_text, W_Str):
        given = errors.type_name(w_input)
        raise errors.type_error(f"decoder should return a string result, not '{given}'")
    text = "\r" + w_text.text if self.holds_return else w_text.text
    self.holds_return = text.endswith("\r") and not final
    text = text[: len(text) - int(self.holds_return)]
    self.newlines.note(text)
    return self.newlines.incoming(text)


@method(DECODER)
def getstate(self: W_NewlineDecoder, /) -> W_Root:
    if self.w_decoder is w_None:
        return new_pair(w_empty_bytes, new_int(int(self.holds_return)))
    w_state = base.send(self.w_decoder, _GETSTATE)
    flags = 2 * space.to_word(w_state.getitem(new_int(1))) + int(self.holds_return)
    return new_pair(w_state.getitem(new_int(0)), new_int(flags))


@method(DECODER)
def setstate(self: W_NewlineDecoder, w_state: W_Root, /) -> None:
    if not isinstance(w_state, W_Tuple):
        raise errors.type_error("state argument must be a tuple")
    flags = space.to_word(w_state.getitem(new_int(1)))
    self.holds_return = flags & 1 != 0
    if self.w_decoder is not w_None:
        base.send1(self.w_decoder, _SETSTATE, new_pair(w_state.items[0], new_int(flags >> 1)))


@method(DECODER)
def reset(self: W_NewlineDecoder, /) -> None:
    self.newlines.seen, self.holds_return = 0, False
    if self.w_decoder is not w_None:
        base.send(self.w_decoder, _RESET)


@getter(DECODER)
def newlines(self: W_NewlineDecoder) -> W_Root:
    return self.newlines.met()
