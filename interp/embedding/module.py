"""The `_host` module, on which the glue between a program and its host is written.

A `kind` is a literal that names a host type. Inference remembers under it what has crossed.
"""

from __future__ import annotations

from typing import Final

from interp import finalization
from interp.arguments import from_utf16
from interp.embedding import calls
from interp.embedding.handles import W_Handle
from interp.embedding.hosting import CANCELLED, CLOSED, TIME_IS_UP, hosting
from interp.embedding.links import W_Link
from interp.embedding.ports import Port, Tokens
from interp.engine import Engine
from interp.modules import exit_functions, streams
from interp.modules.filesystem.paths import to_host
from interp.modules.registry import BuiltinModule
from interp.modules.threads.starting import Worker
from interp.objects import errors, space
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes, data_of, new_byte_string
from interp.objects.code_points import all_below
from interp.objects.exceptions import W_Exception
from interp.objects.floats import new_float
from interp.objects.ints import new_int
from interp.objects.lists import W_List, holding
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuples import W_Tuple, unknown_word
from interp.objects.typeobject import W_Type
from translator.restricted import binary, embedding, host
from translator.restricted.arrays import array_of
from translator.restricted.context import current
from translator.restricted.hints import (
    contained,
    inline,
    not_none,
    pure,
    recall,
    remember,
    sketching,
)
from translator.restricted.host import Handle, float_to_bits

MODULE = BuiltinModule("_host", home=__package__)
MODULE.constant("Cancelled", CANCELLED)
MODULE.constant("TIME_IS_UP", intern(TIME_IS_UP))
LIMIT = MODULE.new_type("_host._limit")
_FIRST_SURROGATE = 0xD800


@MODULE.function()
@inline
def word(slot: int, /) -> int:
    return calls.running_port().words[slot]


@MODULE.function()
@inline
def real(slot: int, /) -> float:
    return calls.running_port().reals[slot]


@MODULE.function()
@inline
def take(slot: int, /) -> W_Root:
    objects = calls.running_port().objects
    handle, objects[slot] = objects[slot], None
    return w_None if handle is None else W_Handle(handle)


@MODULE.function()
@inline
def put_word(slot: int, value: int, /) -> None:
    calls.running_port().words[slot] = value


@MODULE.function()
@inline
def put_real(slot: int, value: float, /) -> None:
    calls.running_port().reals[slot] = value


@MODULE.function()
@inline
def put(slot: int, w_handle: W_Root, /) -> None:
    """A handle, a link or None."""
    handle: Handle | None = None
    if isinstance(w_handle, W_Handle):
        handle = w_handle.handle
    elif isinstance(w_handle, W_Link):
        handle = embedding.to_handle(w_handle)
    calls.running_port().objects[slot] = handle


@MODULE.function()
@inline
def perform(number: int, /) -> None:
    calls.perform(number)


@MODULE.function()
@inline
def perform_unlocked(number: int, /) -> None:
    calls.perform_unlocked(number)


@inline
def _required(w_handle: W_Root, expected: str) -> Handle:
    if not isinstance(w_handle, W_Handle):
        raise errors.type_error(f"expected {expected}, got null")
    return w_handle.handle


@MODULE.function()
@inline
def text_of(w_handle: W_Root, /) -> str:
    return _from_host(embedding.handle_text(_required(w_handle, "a string")))


@pure
def _from_host(units: str) -> str:
    return units if all_below(units, _FIRST_SURROGATE) else from_utf16(units)


@MODULE.function()
@inline
def string(w_text: W_Root, /) -> W_Handle:
    w_plain = w_text.plain()
    if not isinstance(w_plain, W_Str):
        raise errors.type_error(f"expected str, got {errors.type_name(w_text)}")
    return W_Handle(embedding.to_handle(_to_host(w_plain.text)))


@pure
def _to_host(text: str) -> str:
    return text if all_below(text, _FIRST_SURROGATE) else to_host(text)


@MODULE.function()
def bytes_of(w_handle: W_Root, /) -> W_Bytes:
    array = embedding.handle_bytes(_required(w_handle, "an array of bytes"))
    return new_byte_string(binary.bytes_to_data(array, 0, len(array)))


@MODULE.function()
def byte_array(w_data: W_Root, /) -> W_Handle:
    return W_Handle(embedding.to_handle(binary.data_to_bytes(data_of(w_data))))


@MODULE.function()
@inline
def linked(w_link: W_Handle, w_kind: W_Str, /) -> W_Root:
    """The object of a link that the host has handed back."""
    link = not_none(embedding.from_handle(w_link.handle, W_Link))
    return recall(w_None, w_kind.text, not_none(link.w_value))


@MODULE.function()
@inline
def value_for(w_handle: W_Root, w_kind: W_Str, /) -> W_Root:
    """The Python object that goes with a host object, or None."""
    w_value = _value_for(_required(w_handle, w_kind.text))
    return w_None if w_value is None else recall(w_None, w_kind.text, w_value)


@pure
def _value_for(handle: Handle) -> W_Root | None:
    w_link = hosting().links.of_host(handle)
    return None if w_link is None else w_link.w_value


@MODULE.function()
@inline
def host_for(w_value: W_Root, w_kind: W_Str, /) -> W_Root:
    """The host object of that kind that goes with a Python object, or None."""
    remember(w_None, w_kind.text, w_value)
    handle = _host_for(w_value, w_kind.text)
    return w_None if handle is None else W_Handle(handle)


@pure
def _host_for(w_value: W_Root, kind: str) -> Handle | None:
    w_link = hosting().links.of_value(w_value, kind)
    return None if w_link is None else w_link.host


@MODULE.function()
@inline
def new_link(w_value: W_Root, w_kind: W_Str, /) -> W_Link:
    remember(w_None, w_kind.text, w_value)
    return W_Link(w_value, w_kind.text)


@MODULE.function()
@contained
def attach(w_link: W_Link, w_handle: W_Handle, is_lent: bool = False, /) -> None:
    if is_lent:
        w_link.thread = current(Engine).thread_number
    hosting().links.add(w_link, w_handle.handle)


@MODULE.function()
def detach(w_link: W_Link, /) -> None:
    hosting().links.cut(w_link)


@MODULE.function()
@inline
def list_of_int(w_array: W_Handle, /) -> W_List:
    """It takes over an array that nothing else has."""
    return holding(_list_over(w_array.handle, False), new_int(unknown_word()))


@MODULE.function()
@inline
def list_of_float(w_array: W_Handle, /) -> W_List:
    return holding(_list_over(w_array.handle, True), new_float(float(unknown_word())))


@pure
def _list_over(array: Handle, has_floats: bool) -> W_List:
    w_list = W_List()
    if has_floats:
        w_list.floats = floats = embedding.handle_floats(array)
        w_list.size = len(floats)
    else:
        w_list.words = words = embedding.handle_words(array)
        w_list.size = len(words)
    return w_list


@MODULE.function()
def same_items(w_first: W_List, w_second: W_List, /) -> bool:
    count, index = w_first.length(), 0
    if count != w_second.length():
        return False
    first, second = w_first.floats, w_second.floats
    if first is not None and second is not None:
        while index < count and float_to_bits(first[index]) == float_to_bits(second[index]):
            index += 1
    while index < count and space.is_same(w_first.item(index), w_second.item(index)):
        index += 1
    return index == count


@MODULE.function()
@inline
def is_imagined() -> bool:
    """False. To inference alone it may be true."""
    return sketching() and unknown_word() == 0


@MODULE.function()
def convert_exceptions(w_to_thrown: W_Root, w_from_thrown: W_Root, /) -> None:
    known = hosting()
    known.w_to_thrown, known.w_from_thrown = w_to_thrown, w_from_thrown


@MODULE.function()
def serve(w_entries: W_List, /) -> None:
    hosting().entries = w_entries.to_array()


@MODULE.function()
def places_of(w_exception: W_Exception, /) -> W_List:
    """The module, function, file and line of each entry of the traceback, outermost first."""
    w_places, entry = W_List(), w_exception.w_traceback
    while entry is not None:
        code = entry.code
        w_file, w_line = new_str(code.module.filename), new_int(code.line_at(entry.pc))
        w_places.add(W_Tuple(array_of(W_Root, [code.module.name, code.qualname, w_file, w_line])))
        entry = entry.w_next
    return w_places


class W_Limit(W_Root):
    """What a port's limits were."""

    port: Final[Port]
    deadline_ns: Final[int]
    tokens: Final[Tokens | None]

    def __init__(self, port: Port) -> None:
        self.port = port
        self.deadline_ns, self.tokens = port.deadline_ns, port.tokens

    def type_of(self) -> W_Type:
        return LIMIT


@MODULE.function()
def limit_calls(nanoseconds: int, w_token: W_Root, /) -> W_Root:
    """Cancel this thread's calls after that long, if it is not negative, or when the token says so.
    Gives what `lift_limit` takes."""
    port = calls.running_port()
    w_limit = W_Limit(port)
    if nanoseconds >= 0:
        port.deadline_ns = min(port.deadline_ns, host.monotonic_ns() + nanoseconds)
    if isinstance(w_token, W_Handle):
        port.tokens = Tokens(w_token.handle, port.tokens)
    return w_limit


@MODULE.function()
def lift_limit(w_limit: W_Root, /) -> None:
    assert isinstance(w_limit, W_Limit)
    w_limit.port.deadline_ns, w_limit.port.tokens = w_limit.deadline_ns, w_limit.tokens


@MODULE.function()
def close() -> None:
    """Calls that are running may finish. Threads that the library started are told to exit."""
    exit_functions.run_all()
    finalization.run_due(True)
    streams.flush_everything()
    hosting().state = CLOSED
    for strand in not_none(current(Engine).threads).strands:
        if isinstance(strand, Worker):
            strand.interrupt(errors.SYSTEM_EXIT)
