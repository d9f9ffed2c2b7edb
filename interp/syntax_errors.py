"""The lines that show where an uncaught SyntaxError lies."""

from __future__ import annotations

from interp.objects import errors, text_codecs
from interp.objects.base import W_Root
from interp.objects.exception_kinds import SYNTAX_PLACE
from interp.objects.exceptions import W_Exception
from interp.objects.ints import W_Int
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str


def describe_place(w_error: W_Exception, margin: str) -> str:
    """Empty for another kind of exception, or one that has no line."""
    if not w_error.w_type.is_subtype(errors.SYNTAX_ERROR):
        return ""
    w_file, w_line = SYNTAX_PLACE[0].read(w_error), SYNTAX_PLACE[1].read(w_error)
    if not isinstance(w_line, W_Int):
        return ""
    filename = "<string>" if w_file is w_None else w_file.to_str()
    heading = f'{margin}  File "{filename}", line {w_line.value}\n'
    w_text = SYNTAX_PLACE[3].read(w_error)
    if not isinstance(w_text, W_Str):
        return heading
    # CPython measures the text in bytes, although the offsets count characters.
    text = text_codecs.encode(w_text.text, "utf-8", "backslashreplace")
    start, end = _number(SYNTAX_PLACE[2].read(w_error)), -1
    if w_error.w_type is errors.SYNTAX_ERROR:
        end = min(_number(SYNTAX_PLACE[5].read(w_error)), len(text) + 1)
        if _number(SYNTAX_PLACE[4].read(w_error)) > w_line.value:
            end = len(text)
    return heading + _excerpt(text, start - 1, max(end - start, 1))


def _number(w_value: W_Root) -> int:
    return w_value.value if isinstance(w_value, W_Int) else -1


def _excerpt(text: str, column: int, width: int) -> str:
    indent = 0
    while indent < len(text) and text[indent] in " \t\f":
        indent += 1
    text = text[indent:]
    column = min(column - indent, len(text) - int(text.endswith("\n")))
    while 0 <= (line_end := text.find("\n")) < column:
        text, column = text[line_end + 1 :], column - line_end - 1
    shown = "    " + text_codecs.decode(text, "utf-8", "replace")
    shown += "" if text.endswith("\n") else "\n"
    return shown if column < 0 else f"{shown}    {' ' * column}{'^' * width}\n"
