"""`open`, which stacks the layers of a file, and the same for the standard streams."""

from __future__ import annotations

from os import O_RDONLY, O_WRONLY

from interp.modules.filesystem import descriptors, paths
from interp.modules.filesystem.descriptors import ERROR, INPUT, StandardInput, StandardOutput
from interp.modules.io import buffered, raw, text
from interp.modules.io.base import BUFFER_SIZE, MODULE, W_IO
from interp.modules.io.buffered import W_Buffered
from interp.modules.io.raw import W_FileIO
from interp.modules.io.text import W_TextStream
from interp.objects import errors, numbers
from interp.objects.base import OperationError, W_Root
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from translator.restricted.hints import foldable, inline, is_constant, promote

_READ_TEXT, _READ_BYTES = intern("r"), intern("rb")


def _check_mode(mode: str, w_encoding: W_Root, w_errors: W_Root, w_newline: W_Root) -> None:
    purposes = 0
    for offset in range(len(mode)):
        if mode[offset] not in "rwaxbt+" or mode.find(mode[offset]) != offset:
            raise errors.value_error(f"invalid mode: '{mode}'")
        purposes += int(mode[offset] in "rwax")
    if "b" in mode and "t" in mode:
        raise errors.value_error("can't have text and binary mode at once")
    if purposes > 1:
        raise errors.value_error("must have exactly one of create/read/write/append mode")
    _check_text_option(mode, w_encoding, "an encoding")
    _check_text_option(mode, w_errors, "an errors")
    _check_text_option(mode, w_newline, "a newline")


def _check_text_option(mode: str, w_option: W_Root, name: str) -> None:
    is_given = text.optional_text(w_option, "open", name[name.find(" ") + 1 :]) is not None
    if is_given and "b" in mode:
        raise errors.value_error(f"binary mode doesn't take {name} argument")


def _open_raw(w_file: W_Root, mode: str, closefd: bool, w_opener: W_Root) -> W_FileIO:
    at = mode.find("t")
    w_file = w_file if numbers.has_index(w_file) else paths.fspath(w_file)
    return raw.new_file(w_file, mode if at < 0 else mode[:at] + mode[at + 1 :], closefd, w_opener)


def _with_buffer(w_raw: W_FileIO, buffering: int) -> W_Buffered:
    w_class = buffered.RANDOM if w_raw.can_read() else buffered.WRITER
    w_buffered = W_Buffered(w_class if w_raw.can_write() else buffered.READER)
    return w_buffered.attach(w_raw, buffering if buffering > 1 else BUFFER_SIZE)


def _open_bytes(w_raw: W_FileIO, buffering: int) -> W_IO:
    return w_raw if buffering == 0 else _with_buffer(w_raw, buffering)


def _open_text(
    w_raw: W_FileIO,
    w_mode: W_Str,
    buffering: int,
    w_encoding: W_Root,
    w_errors: W_Root,
    w_newline: W_Root,
) -> W_TextStream:
    try:
        if buffering == 0:
            raise errors.value_error("can't have unbuffered text I/O")
        by_line = buffering == 1 or (buffering < 0 and raw.isatty(w_raw))
        w_buffer = _with_buffer(w_raw, buffering)
        w_stream = text.new_text_stream(w_buffer, w_encoding, w_errors, w_newline, by_line)
    except OperationError:
        raw.close(w_raw)
        raise
    w_stream.w_mode = w_mode
    return w_stream


@foldable
def _is_binary(w_mode: W_Str) -> bool:
    return "b" in w_mode.text


@MODULE.function()
@inline
def open_(
    w_file: W_Root,
    w_mode: W_Str = _READ_TEXT,
    buffering: int = -1,
    w_encoding: W_Root = w_None,
    w_errors: W_Root = w_None,
    w_newline: W_Root = w_None,
    closefd: bool = True,
    w_opener: W_Root = w_None,
) -> W_Root:
    _check_mode(w_mode.text, w_encoding, w_errors, w_newline)
    w_raw = _open_raw(w_file, w_mode.text, closefd, w_opener)
    if _is_binary(promote(w_mode)):
        if is_constant(buffering) and buffering != 0:
            return _with_buffer(w_raw, buffering)
        return _open_bytes(w_raw, buffering)
    return _open_text(w_raw, w_mode, buffering, w_encoding, w_errors, w_newline)


@MODULE.function()
def open_code(w_path: W_Str) -> W_Root:
    return open_(w_path, _READ_BYTES)


@MODULE.function()
def text_encoding(w_encoding: W_Root, stacklevel: int = 2, /) -> W_Root:
    return new_str("locale") if w_encoding is w_None else w_encoding


def open_standard(number: int, name: str, handler: str) -> W_TextStream:
    """Call it for each descriptor in turn."""
    w_raw, w_stream = W_FileIO(), W_TextStream()
    w_raw.number = descriptors.add(StandardInput() if number == INPUT else StandardOutput(number))
    w_raw.flags = O_RDONLY if number == INPUT else O_WRONLY
    w_raw.owns_descriptor, w_raw.w_name = False, new_str(f"<{name}>")
    w_stream.w_buffer = _with_buffer(w_raw, -1)
    w_stream.can_read, w_stream.can_write = number == INPUT, number != INPUT
    w_stream.handler = handler
    w_stream.w_mode = _READ_TEXT if number == INPUT else new_str("w")
    w_stream.line_buffering = number == ERROR or (number != INPUT and raw.isatty(w_raw))
    return w_stream
