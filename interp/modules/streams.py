"""The standard streams, in UTF-8, and the built-in functions that use them."""

from __future__ import annotations

from interp.engine import Engine
from interp.modules.filesystem import state
from interp.modules.filesystem.descriptors import ERROR, OUTPUT
from interp.modules.io import base, opening
from interp.modules.io.in_memory import W_StringIO
from interp.modules.io.text import W_TextStream
from interp.modules.registry import BUILTINS
from interp.objects import attributes, errors, text_codecs
from interp.objects.base import OperationError, W_Root
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from translator.restricted import binary, host
from translator.restricted.arrays import Array
from translator.restricted.context import current

STDIN, STDOUT, STDERR = intern("stdin"), intern("stdout"), intern("stderr")
_SPACE, _NEWLINE = intern(" "), intern("\n")
# CPython's status when it cannot write its last output.
_UNFLUSHED = 120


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


def open_stream(descriptor: int, name: str) -> W_Root:
    handler = "backslashreplace" if descriptor == ERROR else _handler_for_locale()
    w_stream = opening.open_standard(descriptor, name, handler)
    current(Engine).streams.append(w_stream)
    return w_stream


def _try_flush(w_file: W_Root | None) -> bool:
    try:
        if w_file is not None and attributes.find_attribute(w_file, base.FLUSH) is not None:
            if not _is_unusable(w_file):
                base.send(w_file, base.FLUSH)
    except OperationError:
        return False
    return True


def _is_unusable(w_file: W_Root) -> bool:
    return (isinstance(w_file, W_TextStream) and w_file.is_detached) or base.is_closed(w_file)


def flush_output() -> bool:
    return _try_flush(current(Engine).streams[OUTPUT])


def write_error(text: str) -> None:
    """Write to the process's standard error, whatever `sys.stderr` has become."""
    _try_flush(current(Engine).streams[ERROR])
    data = text_codecs.encode(text, "utf-8", "backslashreplace")
    host.write_stream(ERROR, binary.data_to_bytes(data), len(data))


def flush_everything() -> None:
    """Write what waits in any buffer, and report what is lost."""
    known = current(Engine).files
    while len(known.disk_backlogs) + len(known.other_backlogs) > 0:
        state.settle_disk()
        backlogs, known.other_backlogs = known.other_backlogs, []
        for backlog in backlogs:
            try:
                backlog.give_up_output()
            except OperationError as error:
                if not error.matches(errors.BROKEN_PIPE_ERROR):
                    problem = f"{error.w_type.name}: {error.instance().to_str()}"
                    write_error(f"Exception ignored while flushing a file:\n{problem}\n")


def flush_at_exit(status: int) -> int:
    w_members = current(Engine).w_sys.get_dict()
    is_flushed = _try_flush(w_members.get(STDOUT))
    _try_flush(w_members.get(STDERR))
    is_flushed &= flush_output()
    flush_everything()
    return status if is_flushed else _UNFLUSHED


def standard(stream: W_Str) -> W_Root:
    """What `sys` has by that name now."""
    w_file = current(Engine).w_sys.get_dict().get(stream)
    if w_file is None:
        raise errors.runtime_error(f"lost sys.{stream.text}")
    return w_file


def write_to(w_file: W_Root, w_value: W_Root) -> None:
    """Write `str(w_value)`. A string goes as it is, since a new one would count its length anew."""
    if isinstance(w_file, W_TextStream) and w_file.w_dict is None:
        w_file.write(w_value.to_str())
    elif isinstance(w_file, W_StringIO) and w_file.w_dict is None:
        w_file.write(w_value.to_str())
    else:
        w_text = w_value if isinstance(w_value, W_Str) else new_str(w_value.to_str())
        base.send1(w_file, base.WRITE, w_text)


def _text_or(w_default: W_Str, w_text: W_Root, parameter: str) -> W_Root:
    if isinstance(w_text.plain(), W_Str):
        return w_text
    if w_text is not w_None:
        given = errors.type_name(w_text)
        raise errors.type_error(f"{parameter} must be None or a string, not {given}")
    return w_default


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
    w_sep, w_end = _text_or(_SPACE, w_sep, "sep"), _text_or(_NEWLINE, w_end, "end")
    for index, w_value in enumerate(rest):
        if index > 0:
            write_to(w_target, w_sep)
        write_to(w_target, w_value)
    write_to(w_target, w_end)
    if flush:
        base.send(w_target, base.FLUSH)


@BUILTINS.function()
def input_(w_prompt: W_Root | None = None, /) -> str:
    if w_prompt is not None:
        write_to(standard(STDOUT), w_prompt)
    flush_output()
    line = base.send(standard(STDIN), base.READLINE).to_str()
    if line == "":
        raise errors.error(errors.EOF_ERROR, "EOF when reading a line")
    return line[: len(line) - 1] if line.endswith("\n") else line
