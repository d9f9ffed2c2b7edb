"""The text of a traceback, with its source lines and the markers under them."""

from __future__ import annotations

from interp.code import ANCHOR_SIZE, Code, ModuleCode
from interp.objects.code_points import point_at, width_at
from interp.objects.exceptions import W_Traceback

_MOST_ENTRIES = 1000
_MOST_REPEATS = 3
_BLANKS = " \t\f"


def describe(w_first: W_Traceback | None, lookup_failed: bool, margin: str) -> str:
    entries: list[W_Traceback] = []
    w_entry = w_first
    while w_entry is not None:
        entries.append(w_entry)
        w_entry = w_entry.w_next
    parts: list[str] = []
    previous, run = "", 0
    for index in range(max(len(entries) - _MOST_ENTRIES, 0), len(entries)):
        code, pc = entries[index].code, entries[index].pc
        heading = f'  File "{code.module.filename}", line {code.line_at(pc)}, in {code.name.text}\n'
        is_generated = pc >= 0 and code.qualname.text.startswith("__create_fn__.")
        if is_generated:  # see `host.generated_methods`
            line = code.positions[code.position_at(pc) + 3]
            heading = f'  File "<string>", line {line}, in {code.name.text}\n'
        if heading != previous:
            parts.append(_repeats(run))
            previous, run = heading, 0
        run += 1
        if run <= _MOST_REPEATS:
            # An instruction that finds a method and calls it has a position for each.
            in_lookup = lookup_failed and index == len(entries) - 1
            excerpt = "" if is_generated else _excerpt(code, pc + int(in_lookup))
            parts.append(indented(heading + excerpt, margin))
    return "".join(parts) + _repeats(run)


def indented(text: str, margin: str) -> str:
    parts: list[str] = []
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1
        end = len(text) if end == 0 else end
        parts.append(margin + text[start:end])
        start = end
    return "".join(parts)


def _repeats(run: int) -> str:
    hidden = run - _MOST_REPEATS
    if hidden <= 0:
        return ""
    return f"  [Previous line repeated {hidden} more time{'' if hidden == 1 else 's'}]\n"


def _excerpt(code: Code, pc: int) -> str:
    record = code.position_at(pc)
    number, last_number = code.line_at(pc), code.positions[record + 2]
    start, end = code.positions[record + 3], code.positions[record + 4]
    line = _source_line(code.module.source, number)
    indent = 0
    while indent < len(line) and line[indent] in _BLANKS:
        indent += 1
    if indent == len(line):
        return ""
    shown = f"    {line[indent:]}\n"
    if pc < 0 or start < 0 or end < 0:
        return shown
    anchor = -1
    if last_number == number:
        anchor = _find_anchor(code.module, number, start, end)
        end = _column(line, end)
    else:
        end = _column(_without_trailing_blanks(line), 1 << 30)
    start = _column(line, start)
    if anchor < 0:
        if end - start == _column(line, 1 << 30) - indent:
            return shown
        marks = "^" * (end - start)
    else:
        left = _column(line, code.module.anchors[anchor + 3])
        right = _column(line, code.module.anchors[anchor + 4])
        marks = "~" * (left - start) + "^" * (right - left) + "~" * (end - right)
    return f"{shown}{' ' * (4 + start - indent)}{marks}\n"


def _source_line(source: str, number: int) -> str:
    start = 0
    for _ in range(number - 1):
        start = source.find("\n", start) + 1
        if start == 0:
            return ""
    end = source.find("\n", start)
    return "" if number < 1 else source[start:] if end < 0 else source[start:end]


def _without_trailing_blanks(line: str) -> str:
    end = len(line)
    while end > 0 and line[end - 1] in _BLANKS:
        end -= 1
    return line[:end]


def _column(line: str, byte_offset: int) -> int:
    """How many characters lie before an offset into the line's UTF-8."""
    offset = column = 0
    while byte_offset > 0 and offset < len(line):
        point = point_at(line, offset)
        byte_offset -= 1 + int(point >= 0x80) + int(point >= 0x800) + int(point >= 0x10000)
        offset += width_at(line, offset)
        column += 1
    return column


def _find_anchor(module: ModuleCode, line: int, start: int, end: int) -> int:
    anchors = module.anchors
    for record in range(0, len(anchors), ANCHOR_SIZE):
        if anchors[record] == line and anchors[record + 1] == start and anchors[record + 2] == end:
            return record
    return -1
