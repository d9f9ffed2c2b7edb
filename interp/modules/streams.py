"""The standard streams, in UTF-8, and the built-in functions that use them."""

from __future__ import annotations

from typing import Final

from interp import interrupts
from interp.engine import Engine
from interp.modules.registry import BUILTINS
from interp.objects import attributes, errors, exceptions, lists, space, text_codecs, types
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import data_of, new_byte_string
from interp.objects.gateway import getter, method
from interp.objects.ints import new_int
from interp.objects.iterators import W_Iterator
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuples import new_pair
from interp.objects.typeobject import W_Type
from translator.restricted import host, process
from translator.restricted.arrays import Array, Bytes, new_bytes
from translator.restricted.context import current
from translator.restricted.hints import inline

INPUT, OUTPUT, ERROR = range(3)
STDIN, STDOUT, STDERR = intern("stdin"), intern("stdout"), intern("stderr")
_WRITE, _FLUSH, _READLINE = intern("write"), intern("flush"), intern("readline")
_CAPACITY = 8192
_BROKEN_PIPE = 32
# CPython's status when it cannot write its last output.
_UNFLUSHED = 120

TEXT_STREAM = types.builtin_type("_io.TextIOWrapper")
BYTE_READER = types.builtin_type("_io.BufferedReader")
BYTE_WRITER = types.builtin_type("_io.BufferedWriter")


def _handler_for_locale() -> str:
    """Without a real locale, CPython lets undecodable bytes pass through the standard streams."""
    chosen = host.environment("PYTHONIOENCODING")
    if chosen is not None and chosen != "":
        return chosen[chosen.find(":") + 1 :] if ":" in chosen else "strict"
    for variable in ("LC_ALL", "LC_CTYPE", "LANG"):
        locale = host.environment(variable)
        if locale is not None and locale != "":
            is_real = locale not in ("C", "POSIX") and not locale.startswith("C.")
            return "strict" if is_real else "surrogateescape"
    return "surrogateescape"


class Channel:
    """A descriptor and its buffer. Data is a string with one unit for each byte."""

    descriptor: Final[int]
    buffer: Final[Bytes]
    start: int
    end: int
    is_line_buffered: bool
    usual_handler: Final[str]

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.buffer = new_bytes(_CAPACITY)
        self.start = self.end = 0
        self.usual_handler = _handler_for_locale()
        self.is_line_buffered = descriptor == ERROR or self.is_terminal()

    def is_terminal(self) -> bool:
        return self.descriptor == OUTPUT and host.output_is_terminal()

    def handler(self) -> str:
        return "backslashreplace" if self.descriptor == ERROR else self.usual_handler

    def write_text(self, text: str) -> None:
        if not self._write_short_ascii(text):
            self.write_data(text_codecs.encode(text, "utf-8", self.handler()))
        if self.is_line_buffered and "\n" in text:
            self.flush()

    def _write_short_ascii(self, text: str) -> bool:
        buffer, end = self.buffer, self.end
        if len(text) > _CAPACITY - end:
            return False
        for offset in range(len(text)):
            unit = ord(text[offset])
            if unit >= 0x80:
                return False
            buffer[end + offset] = unit
        self.end = end + len(text)
        return True

    def write_data(self, data: str) -> None:
        for offset in range(len(data)):
            if self.end == _CAPACITY:
                self.flush()
            self.buffer[self.end] = ord(data[offset])
            self.end += 1

    def flush(self) -> None:
        if not self.try_flush():
            details = new_pair(new_int(_BROKEN_PIPE), new_str("Broken pipe"))
            raise exceptions.with_arguments(errors.BROKEN_PIPE_ERROR, details.items)

    def try_flush(self) -> bool:
        if self.descriptor == INPUT or self.end == 0:
            return True
        count, self.end = self.end, 0
        return host.write_stream(self.descriptor, self.buffer, count)

    def read_data(self, limit: int, one_line: bool, is_text: bool) -> str:
        """Up to `limit` bytes, or characters, unless it is negative."""
        data = host.builder_new()
        following = 0  # the bytes that the current character still lacks
        while limit != 0 or following > 0:
            if self.start == self.end:
                while (count := process.read_input(self.buffer, interrupts.NAP_MS)) < 0:
                    interrupts.poll()
                self.start, self.end = 0, count
                if self.end == 0:
                    break
            byte = self.buffer[self.start]
            self.start += 1
            host.builder_add_unit(data, byte)
            if following > 0:
                following -= 1
            else:
                limit -= 1
                if is_text:
                    following = int(byte >= 0xC0) + int(byte >= 0xE0) + int(byte >= 0xF0)
            if one_line and byte == ord("\n"):
                break
        return host.builder_text(data)


class W_Stream(W_Iterator):
    channel: Final[Channel]
    is_text: Final[bool]

    def __init__(self, channel: Channel, is_text: bool) -> None:
        self.channel = channel
        self.is_text = is_text

    @inline
    def type_of(self) -> W_Type:
        if self.is_text:
            return TEXT_STREAM
        return BYTE_READER if self.channel.descriptor == INPUT else BYTE_WRITER

    def read(self, limit: int, one_line: bool) -> W_Root:
        if self.channel.descriptor != INPUT:
            raise errors.error(errors.OS_ERROR, "not readable")
        data = self.channel.read_data(limit, one_line, self.is_text)
        if self.is_text:
            return new_str(text_codecs.decode(data, "utf-8", self.channel.handler()))
        return new_byte_string(data)

    def next(self) -> W_Root | None:
        w_line = self.read(-1, True)
        return w_line if w_line.is_true() else None

    def to_repr(self) -> str:
        details = f" mode='{mode(self)}' encoding='utf-8'" if self.is_text else ""
        return f"<{errors.type_name(self)} name='{name(self)}'{details}>"


for _w_type in (TEXT_STREAM, BYTE_READER, BYTE_WRITER):
    expose(W_Stream, _w_type)


def open_stream(descriptor: int) -> W_Root:
    channel = Channel(descriptor)
    current(Engine).channels.append(channel)
    return W_Stream(channel, True)


def flush_output() -> bool:
    return current(Engine).channels[OUTPUT].try_flush()


def write_error(text: str) -> None:
    """Write to the process's standard error, whatever `sys.stderr` has become."""
    channel = current(Engine).channels[ERROR]
    try:
        channel.write_text(text)
    except OperationError:
        return
    channel.try_flush()


def flush_at_exit(status: int) -> int:
    try:
        w_file = current(Engine).w_sys.get_dict().get(STDOUT)
        if w_file is not None and attributes.find_attribute(w_file, _FLUSH) is not None:
            _flush(w_file)
    except OperationError:
        status = _UNFLUSHED
    current(Engine).channels[ERROR].try_flush()
    return status if flush_output() else _UNFLUSHED


@method(TEXT_STREAM)
@method(BYTE_WRITER)
def write(self: W_Stream, w_data: W_Root, /) -> int:
    if self.channel.descriptor == INPUT:
        raise errors.error(errors.OS_ERROR, "not writable")
    w_plain = w_data.plain()
    if not self.is_text:
        data = data_of(w_data)
        self.channel.write_data(data)
        return len(data)
    if isinstance(w_plain, W_Str):
        self.channel.write_text(w_plain.text)
    else:
        raise errors.type_error(f"write() argument must be str, not {errors.type_name(w_data)}")
    return w_plain.length()


@method(TEXT_STREAM)
@method(BYTE_WRITER)
def writelines(self: W_Stream, w_lines: W_Root, /) -> None:
    w_iterator = w_lines.iterate()
    while (w_line := w_iterator.next()) is not None:
        write(self, w_line)


@method(TEXT_STREAM)
@method(BYTE_WRITER)
def flush(self: W_Stream, /) -> None:
    self.channel.flush()


def _limit(w_size: W_Root) -> int:
    return -1 if w_size is w_None else max(space.to_word(w_size), -1)


@method(TEXT_STREAM)
@method(BYTE_READER)
def read(self: W_Stream, w_size: W_Root = w_None, /) -> W_Root:
    return self.read(_limit(w_size), False)


@method(TEXT_STREAM)
@method(BYTE_READER)
def readline(self: W_Stream, w_size: W_Root = w_None, /) -> W_Root:
    return self.read(_limit(w_size), True)


@method(TEXT_STREAM)
@method(BYTE_READER)
def readlines(self: W_Stream, /) -> W_Root:
    return lists.list_from(self)


@method(TEXT_STREAM)
@method(BYTE_READER)
@method(BYTE_WRITER)
def fileno(self: W_Stream, /) -> int:
    return self.channel.descriptor


@method(TEXT_STREAM)
def isatty(self: W_Stream, /) -> bool:
    return self.channel.is_terminal()


@getter(TEXT_STREAM)
def buffer(self: W_Stream) -> W_Root:
    return W_Stream(self.channel, False)


@getter(TEXT_STREAM)
def encoding(self: W_Stream) -> str:
    return "utf-8"


@getter(TEXT_STREAM, "errors")
def error_handler(self: W_Stream) -> str:
    return self.channel.handler()


@getter(TEXT_STREAM)
def closed(self: W_Stream) -> bool:
    return False


@getter(TEXT_STREAM)
def mode(self: W_Stream) -> str:
    return "r" if self.channel.descriptor == INPUT else "w"


@getter(TEXT_STREAM)
def name(self: W_Stream) -> str:
    descriptor = self.channel.descriptor
    return "<stdin>" if descriptor == INPUT else "<stdout>" if descriptor == OUTPUT else "<stderr>"


def standard(stream: W_Str) -> W_Root:
    """What `sys` has by that name now."""
    w_file = current(Engine).w_sys.get_dict().get(stream)
    if w_file is None:
        raise errors.runtime_error(f"lost sys.{stream.text}")
    return w_file


def write_to(w_file: W_Root, text: str) -> None:
    if isinstance(w_file, W_Stream) and w_file.is_text and w_file.channel.descriptor != INPUT:
        w_file.channel.write_text(text)
    else:
        space.call1(attributes.get_attribute(w_file, _WRITE), new_str(text))


def _flush(w_file: W_Root) -> None:
    space.call0(attributes.get_attribute(w_file, _FLUSH))


def _text_or(default: str, w_text: W_Root, parameter: str) -> str:
    w_plain = w_text.plain()
    if isinstance(w_plain, W_Str):
        return w_plain.text
    if w_text is not w_None:
        given = errors.type_name(w_text)
        raise errors.type_error(f"{parameter} must be None or a string, not {given}")
    return default


@BUILTINS.function()
def print_(
    rest: Array[W_Root],
    *,
    w_sep: W_Root = w_None,
    w_end: W_Root = w_None,
    w_file: W_Root = w_None,
    flush: bool = False,
) -> None:
    w_target = standard(STDOUT) if w_file is w_None else w_file
    if w_target is w_None:
        return
    separator, end = _text_or(" ", w_sep, "sep"), _text_or("\n", w_end, "end")
    for index, w_value in enumerate(rest):
        if index > 0:
            write_to(w_target, separator)
        write_to(w_target, w_value.to_str())
    write_to(w_target, end)
    if flush:
        _flush(w_target)


@BUILTINS.function()
def input_(w_prompt: W_Root | None = None, /) -> str:
    if w_prompt is not None:
        write_to(standard(STDOUT), w_prompt.to_str())
    flush_output()
    line = space.call0(attributes.get_attribute(standard(STDIN), _READLINE)).to_str()
    if line == "":
        raise errors.error(errors.EOF_ERROR, "EOF when reading a line")
    return line[: len(line) - 1] if line.endswith("\n") else line
