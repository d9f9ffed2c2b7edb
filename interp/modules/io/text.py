"""`TextIOWrapper`. It passes what it encodes straight on, and a position is a count of bytes."""

from __future__ import annotations

from interp.modules.filesystem.descriptors import FROM_END, FROM_HERE, FROM_START
from interp.modules.io import base
from interp.modules.io.base import (
    BUFFER_SIZE,
    TEXT_BASE,
    W_IO,
    io_type,
    send,
    to_limit,
    unsupported,
)
from interp.modules.io.buffered import W_Buffered
from interp.modules.io.newlines import Newlines, newlines_for
from interp.modules.io.output import Output
from interp.objects import attributes, errors, gateway, space, text_codecs
from interp.objects.base import W_Root
from interp.objects.byte_strings import data_of, is_buffer, new_byte_string
from interp.objects.code_points import count_points, width_at
from interp.objects.gateway import constructor, getter, method, setter
from interp.objects.ints import new_int
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, new_str
from interp.objects.text_codecs import Codec
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import inline

TEXT_STREAM = io_type("TextIOWrapper", TEXT_BASE)


class W_TextStream(W_IO):
    w_buffer: W_Root | None = None
    is_detached: bool = False
    can_read: bool = False
    can_write: bool = False
    encoding: str = "utf-8"
    handler: str = "strict"
    codec: Codec
    newlines: Newlines
    line_buffering: bool = False
    write_through: bool = False
    w_mode: W_Root | None = None
    # Where ASCII text can go as it is, after a first write has found that so.
    shortcut: Output | None = None
    # The codec without its byte order mark, once the start of the file has been passed.
    later_codec: Codec | None = None
    # The last bytes that were decoded, their text with its own line endings, and what follows.
    chunk: str = ""
    decoded: str = ""
    at: int = 0
    undecoded: str = ""
    is_iterating: bool = False
    chunk_size: int = BUFFER_SIZE

    def __init__(self) -> None:
        self.codec = text_codecs.UTF_8
        self.newlines = Newlines("\n", False)

    @inline
    def type_of(self) -> W_Type:
        return TEXT_STREAM

    def buffer(self) -> W_Root:
        w_buffer = self.w_buffer
        if w_buffer is None:
            raise errors.value_error(
                "underlying buffer has been detached"
                if self.is_detached
                else "I/O operation on uninitialized object"
            )
        return w_buffer

    def open_buffer(self) -> W_Root:
        w_buffer = self.buffer()
        if w_buffer.is_closed() if isinstance(w_buffer, W_Buffered) else base.is_closed(w_buffer):
            raise errors.value_error(base.CLOSED_FILE)
        return w_buffer

    def set_encoding(self, encoding: str) -> None:
        self.encoding = "UTF-8" if encoding == "locale" else encoding
        self.codec, self.later_codec = text_codecs.find_codec(self.encoding), None
        if self.codec.has_mark and self.can_write and send(self.buffer(), base.SEEKABLE).is_true():
            if send(self.buffer(), base.TELL).is_true():
                self.later_codec = self.codec.unmarked("")

    def forget_input(self) -> None:
        self.chunk = self.decoded = self.undecoded = ""
        self.at = 0

    def write(self, text: str) -> None:
        output = self.shortcut
        if output is None or not output.add_if_below(text, 128):
            self._encode(text)
        if self.line_buffering and ("\n" in text or "\r" in text):
            send(self.buffer(), base.FLUSH)

    def _encode(self, text: str) -> None:
        w_buffer, codec = self.open_buffer(), self.later_codec
        if not self.can_write:
            raise unsupported("not writable")
        outgoing = self.newlines.outgoing(text)
        data = (self.codec if codec is None else codec).encode(outgoing, self.handler)
        if codec is None:
            codec = self.later_codec = self.codec.unmarked("")
        self.forget_input()
        if isinstance(w_buffer, W_Buffered):
            w_buffer.write(data)
            if codec.keeps_ascii and not self.newlines.changes_output():
                self.shortcut = w_buffer.output
        else:
            base.send1(w_buffer, base.WRITE, new_byte_string(data))

    def _fetch(self, size: int) -> str:
        w_buffer = self.open_buffer()
        if not self.can_read:
            raise unsupported("not readable")
        self.shortcut = None
        if isinstance(w_buffer, W_Buffered):
            return w_buffer.read(-1) if size < 0 else w_buffer.read_some(size)
        if size < 0:
            name, w_data = base.READ, send(w_buffer, base.READ)
        else:
            name = (
                base.READ if attributes.find_attribute(w_buffer, base.READ1) is None else base.READ1
            )
            w_data = base.send1(w_buffer, name, new_int(size))
        if not is_buffer(w_data):
            raise errors.type_error(
                f"underlying {name.text}() should have returned a bytes-like object, "
                f"not '{errors.type_name(w_data)}'"
            )
        return data_of(w_data)

    def refill(self, size: int) -> bool:
        """Replace the text, which has all been taken. False at the end of the file."""
        while True:
            fresh = self._fetch(size)
            data, is_last = self.undecoded + fresh, size < 0 or len(fresh) == 0
            codec = self.later_codec
            if codec is None and len(data) > 0:
                if self.codec.may_start_mark(data) and not is_last:
                    self.undecoded = data
                    continue
                codec = self.later_codec = self.codec.unmarked(data)
                data = data[self.codec.mark_length(data) :]
            self.forget_input()
            if codec is not None:
                self._decode(codec, data, is_last)
            if len(self.decoded) > 0 or is_last:
                return len(self.decoded) > 0

    def _decode(self, codec: Codec, data: str, is_last: bool) -> None:
        end = len(data) if is_last else codec.whole_length(data)
        text = codec.decode(data[:end], self.handler)
        # A line feed may follow.
        if not is_last and text.endswith("\r") and len(self.newlines.given) != 1:
            text, end = text[: len(text) - 1], end - codec.unit_size
        self.chunk, self.decoded, self.undecoded = data[:end], text, data[end:]
        if self.newlines.is_universal():
            self.newlines.note(text)

    def _take(self, stop: int, limit: int) -> str:
        """The text up to that offset, or as much of it as makes `limit` characters."""
        start, text = self.at, self.decoded
        if 0 <= limit < stop - start:
            end = start
            while limit > 0 and end < stop:
                is_pair = text[end] == "\r" and end + 1 < stop and text[end + 1] == "\n"
                end += 2 if is_pair and self.newlines.translates else width_at(text, end)
                limit -= 1
            stop = end
        self.at = stop
        return self.newlines.incoming(text[start:stop])

    def read(self, limit: int, one_line: bool) -> str:
        if one_line and limit < 0 and (end := self.newlines.line_end(self.decoded, self.at)) >= 0:
            return self._take(end, -1)
        self.open_buffer()
        size = -1 if limit < 0 and not one_line else max(self.chunk_size, min(limit, BUFFER_SIZE))
        parts: list[str] = []
        while limit != 0 and (self.at < len(self.decoded) or self.refill(size)):
            end = self.newlines.line_end(self.decoded, self.at) if one_line else -1
            parts.append(self._take(len(self.decoded) if end < 0 else end, limit))
            if end >= 0:
                break
            limit -= count_points(parts[-1]) if limit > 0 else 0
        return parts[0] if len(parts) == 1 else "".join(parts)

    @inline
    def next(self) -> W_Root | None:
        line = self.next_line()
        return None if len(line) == 0 else new_str(line)

    def next_line(self) -> str:
        line = self.read(-1, True)
        self.is_iterating = len(line) != 0
        return line

    def bytes_taken(self) -> int:
        """How much of the chunk the text that was taken came from."""
        codec = self.later_codec
        if codec is None or self.at == len(self.decoded):
            return len(self.chunk)
        if self.chunk == self.decoded:
            return self.at
        low, high = 0, len(self.chunk)
        while low < high:
            part = self.chunk[: (low + high) >> 1]
            if len(codec.decode(part[: codec.whole_length(part)], self.handler)) < self.at:
                low = len(part) + 1
            else:
                high = len(part)
        return low


def optional_text(w_text: W_Root, function: str, parameter: str) -> str | None:
    w_plain = w_text.plain()
    if isinstance(w_plain, W_Str):
        return w_plain.text
    if w_text is w_None:
        return None
    given = errors.type_name(w_text)
    raise errors.type_error(f"{function}() argument '{parameter}' must be str or None, not {given}")


def _empty(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_TextStream()


@constructor(TEXT_STREAM, _empty)
def new_text_stream(
    w_buffer: W_Root,
    w_encoding: W_Root = w_None,
    w_errors: W_Root = w_None,
    w_newline: W_Root = w_None,
    line_buffering: bool = False,
    write_through: bool = False,
) -> W_TextStream:
    w_stream = W_TextStream()
    __init__(w_stream, w_buffer, w_encoding, w_errors, w_newline, line_buffering, write_through)
    return w_stream


@method(TEXT_STREAM)
def __init__(
    self: W_TextStream,
    /,
    w_buffer: W_Root,
    w_encoding: W_Root = w_None,
    w_errors: W_Root = w_None,
    w_newline: W_Root = w_None,
    line_buffering: bool = False,
    write_through: bool = False,
) -> None:
    self.w_buffer = self.shortcut = None
    self.forget_input()
    encoding = optional_text(w_encoding, "TextIOWrapper", "encoding")
    handler = optional_text(w_errors, "TextIOWrapper", "errors")
    newline = optional_text(w_newline, "TextIOWrapper", "newline")
    self.newlines = newlines_for(newline, w_newline.to_str())
    self.can_read = send(w_buffer, base.READABLE).is_true()
    self.can_write = send(w_buffer, base.WRITABLE).is_true()
    self.w_buffer = w_buffer
    self.set_encoding("locale" if encoding is None else encoding)
    self.handler = "strict" if handler is None else handler
    self.line_buffering, self.write_through = line_buffering, write_through


@method(TEXT_STREAM)
def reconfigure(
    self: W_TextStream,
    /,
    *,
    w_encoding: W_Root = w_None,
    w_errors: W_Root = w_None,
    w_newline: W_Root | None = None,
    w_line_buffering: W_Root = w_None,
    w_write_through: W_Root = w_None,
) -> None:
    encoding = optional_text(w_encoding, "reconfigure", "encoding")
    handler = optional_text(w_errors, "reconfigure", "errors")
    if self.decoded != "" and (
        encoding is not None or handler is not None or w_newline is not None
    ):
        raise unsupported(
            "It is not possible to set the encoding or newline of stream after the first read"
        )
    flush(self)
    if w_newline is not None:
        newline = optional_text(w_newline, "reconfigure", "newline")
        self.newlines = newlines_for(newline, w_newline.to_str())
    self.shortcut = None
    if encoding is not None:
        self.set_encoding(encoding)
        self.handler = "strict"
    if handler is not None:
        self.handler = handler
    if w_line_buffering is not w_None:
        self.line_buffering = space.to_word(w_line_buffering) != 0
    if w_write_through is not w_None:
        self.write_through = space.to_word(w_write_through) != 0


@method(TEXT_STREAM)
@inline
def write(self: W_TextStream, w_text: W_Str, /) -> int:
    self.write(w_text.text)
    return w_text.length()


@method(TEXT_STREAM)
@inline
def read(self: W_TextStream, w_size: W_Root = w_None, /) -> str:
    return self.read(to_limit(w_size), False)


@method(TEXT_STREAM)
@inline
def readline(self: W_TextStream, size: int = -1, /) -> str:
    return self.read(size, True)


@method(TEXT_STREAM)
def __next__(w_self: W_Root, /) -> W_Root:
    self = w_self.plain()
    assert isinstance(self, W_TextStream)
    self.is_iterating = False
    w_line = base.next_line(w_self)
    self.is_iterating = True
    return w_line


@method(TEXT_STREAM)
def flush(self: W_TextStream, /) -> None:
    self.is_iterating = False
    send(self.open_buffer(), base.FLUSH)


@method(TEXT_STREAM)
def close(w_self: W_Root, /) -> None:
    self = w_self.plain()
    assert isinstance(self, W_TextStream)
    if not base.is_closed(self.buffer()):
        self.forget_input()
        base.close_after(w_self, base.FLUSH, self.buffer())


@method(TEXT_STREAM)
def detach(self: W_TextStream, /) -> W_Root:
    w_buffer = self.buffer()
    flush(self)
    self.forget_input()
    self.w_buffer, self.shortcut, self.is_detached = None, None, True
    return w_buffer


def _seekable_buffer(self: W_TextStream) -> W_Root:
    w_buffer = self.open_buffer()
    if not send(w_buffer, base.SEEKABLE).is_true():
        raise unsupported("underlying stream is not seekable")
    return w_buffer


@method(TEXT_STREAM)
def tell(self: W_TextStream, /) -> int:
    w_buffer = _seekable_buffer(self)
    if self.is_iterating:
        raise errors.error(errors.OS_ERROR, "telling position disabled by next() call")
    flush(self)
    position = space.to_word(send(w_buffer, base.TELL))
    return position - len(self.undecoded) - len(self.chunk) + self.bytes_taken()


@method(TEXT_STREAM)
def seek(self: W_TextStream, position: int, whence: int = FROM_START, /) -> W_Root:
    w_buffer = _seekable_buffer(self)
    if not FROM_START <= whence <= FROM_END:
        raise errors.value_error(f"invalid whence ({whence}, should be 0, 1 or 2)")
    if whence != FROM_START and position != 0:
        origin = "cur" if whence == FROM_HERE else "end"
        raise unsupported(f"can't do nonzero {origin}-relative seeks")
    if position < 0:
        raise errors.value_error(f"negative seek position {position}")
    if whence == FROM_HERE:
        position, whence = tell(self), FROM_START
    flush(self)
    self.forget_input()
    w_position = base.send2(w_buffer, base.SEEK, new_int(position), new_int(whence))
    self.shortcut = None
    if not w_position.is_true():
        self.later_codec, self.newlines.seen = None, 0
    elif self.later_codec is None:
        self.later_codec = self.codec.unmarked("")
    return w_position


@method(TEXT_STREAM)
def truncate(self: W_TextStream, w_size: W_Root = w_None, /) -> W_Root:
    flush(self)
    return base.send1(self.buffer(), base.TRUNCATE, w_size)


def _ask_buffer(name: W_Str, self: W_TextStream, /) -> W_Root:
    return send(self.buffer(), name)


def _buffer_attribute(name: W_Str, self: W_TextStream) -> W_Root:
    return attributes.get_attribute(self.buffer(), name)


for _name in (base.FILENO, base.ISATTY, base.SEEKABLE, base.READABLE, base.WRITABLE):
    gateway.add_method(TEXT_STREAM, _name.text, _ask_buffer, _name)
for _name in (base.CLOSED, base.NAME):
    gateway.add_attribute(TEXT_STREAM, _name.text, _buffer_attribute, None, _name)
method(TEXT_STREAM, "__getstate__")(base.refuse_pickling)


@getter(TEXT_STREAM)
def buffer(self: W_TextStream) -> W_Root:
    return w_None if self.w_buffer is None else self.w_buffer


@getter(TEXT_STREAM)
def encoding(self: W_TextStream) -> str:
    return self.encoding


@getter(TEXT_STREAM, "errors")
def error_handler(self: W_TextStream) -> str:
    return self.handler


@getter(TEXT_STREAM)
def newlines(self: W_TextStream) -> W_Root:
    return self.newlines.met()


@getter(TEXT_STREAM)
def line_buffering(self: W_TextStream) -> bool:
    return self.line_buffering


@getter(TEXT_STREAM)
def write_through(self: W_TextStream) -> bool:
    return self.write_through


@getter(TEXT_STREAM, "_CHUNK_SIZE")
def chunk_size(self: W_TextStream) -> int:
    return self.chunk_size


@setter(TEXT_STREAM, "_CHUNK_SIZE")
def set_chunk_size(self: W_TextStream, size: int) -> None:
    if size <= 0:
        raise errors.value_error("a strictly positive integer is required")
    self.chunk_size = size


@getter(TEXT_STREAM)
def mode(self: W_TextStream) -> W_Root:
    if self.w_mode is None:
        raise attributes.no_attribute(self, base.MODE)
    return self.w_mode


@setter(TEXT_STREAM, "mode")
def set_mode(self: W_TextStream, w_mode: W_Root | None = None) -> None:
    self.w_mode = w_mode


@method(TEXT_STREAM)
def __repr__(self: W_TextStream, /) -> str:
    if not self.is_detached:
        self.buffer()
    shown_mode = "" if self.w_mode is None else f" mode={self.w_mode.to_repr()}"
    shown_encoding = new_str(self.encoding).to_repr()
    return f"<_io.TextIOWrapper{base.name_for_repr(self)}{shown_mode} encoding={shown_encoding}>"
