"""What the error handlers do when a codec cannot go on."""

from __future__ import annotations

from interp.objects import errors, registered_codecs, text_repr
from interp.objects.base import OperationError, W_Root
from interp.objects.ints import new_int
from interp.objects.strings import new_str
from interp.objects.texts import W_Text
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import array_of

# Those that give up with the usual error, where they do not apply.
_RAISING_HANDLERS = " strict surrogateescape surrogatepass "
STANDARD_HANDLERS = _RAISING_HANDLERS + "ignore replace backslashreplace xmlcharrefreplace "


def failure(
    w_type: W_Type, encoding: str, w_object: W_Root, start: int, stop: int, reason: str
) -> OperationError:
    from interp.objects import exceptions

    w_name, w_reason = new_str(encoding), new_str(reason)
    args = array_of(W_Root, [w_name, w_object, new_int(start), new_int(stop), w_reason])
    return exceptions.with_arguments(w_type, args)


def recover(handler: str, error: OperationError, length: int) -> tuple[W_Text, int]:
    if f" {handler} " in _RAISING_HANDLERS:
        raise error
    if handler == "namereplace":
        raise errors.unsupported("the error handler 'namereplace'")
    return registered_codecs.recover(handler, error, length)


def replacement(point: int, handler: str) -> str | None:
    if handler == "ignore":
        return ""
    if handler == "replace":
        return "?"
    if handler == "backslashreplace":
        return text_repr.escape(point)
    return f"&#{point};" if handler == "xmlcharrefreplace" else None
