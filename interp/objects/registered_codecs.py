"""The codecs and error handlers that are not built in, which `library/_codecs.py` knows."""

from __future__ import annotations

from interp.engine import Engine
from interp.objects import attributes, errors, numbers, space
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import frozen
from interp.objects.ints import new_int
from interp.objects.strings import intern, new_str
from interp.objects.texts import W_Text
from interp.objects.tuples import W_Tuple
from translator.restricted.context import current

_MODULE = intern("_codecs")


def can_be_asked() -> bool:
    """A program that has not imported it has registered nothing."""
    return current(Engine).modules.get(_MODULE) is not None


def _ask(question: str, name: str) -> W_Root:
    w_module = current(Engine).modules.getitem(_MODULE)
    return space.call1(attributes.get_attribute(w_module, new_str(question)), new_str(name))


def convert(w_text: W_Text, encoding: str, handler: str) -> str:
    """Encode a string, or decode bytes."""
    w_codec, decodes = _ask("lookup", encoding), w_text.is_bytes()
    verb = "decode" if decodes else "encode"
    w_is_for_text = attributes.find_attribute(w_codec, new_str("_is_text_encoding"))
    if w_is_for_text is not None and not w_is_for_text.is_true():
        raise errors.error(
            errors.LOOKUP_ERROR,
            f"'{encoding}' is not a text encoding; use codecs.{verb}() to handle arbitrary codecs",
        )
    w_pair = space.call2(w_codec.getitem(new_int(int(decodes))), w_text, new_str(handler))
    if not isinstance(w_pair, W_Tuple) or len(w_pair.items) != 2:
        raise errors.type_error(f"{verb}r must return a tuple (object, integer)")
    w_result = frozen(w_pair.items[0])
    if not isinstance(w_result, W_Text) or w_result.is_bytes() == decodes:
        given, wanted = errors.type_name(w_pair.items[0]), "str" if decodes else "bytes"
        raise errors.type_error(
            f"'{encoding}' {verb}r returned '{given}' instead of '{wanted}'; "
            f"use codecs.{verb}() to {verb} to arbitrary types"
        )
    return w_result.text


def recover(handler: str, failure: OperationError, length: int) -> tuple[W_Text, int]:
    """What the handler of that name puts in place, and the position to go on from."""
    if not can_be_asked():
        raise errors.error(errors.LOOKUP_ERROR, f"unknown error handler name '{handler}'")
    w_pair = space.call1(_ask("lookup_error", handler), failure.instance()).plain()
    decodes = failure.matches(errors.UNICODE_DECODE_ERROR)
    if isinstance(w_pair, W_Tuple) and len(w_pair.items) == 2:
        w_replacement = w_pair.items[0].plain()
        if isinstance(w_replacement, W_Text) and not (decodes and w_replacement.is_bytes()):
            position = numbers.to_clamped(w_pair.items[1])
            position += length if position < 0 else 0
            if not 0 <= position <= length:
                raise errors.index_error(f"position {position} from error handler out of bounds")
            return w_replacement, position
    verb, kinds = ("decoding", "str") if decodes else ("encoding", "str/bytes")
    raise errors.type_error(f"{verb} error handler must return ({kinds}, int) tuple")
