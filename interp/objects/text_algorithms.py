"""Searching, trimming and padding the host strings of `str` and `bytes`. Positions are offsets."""

from interp.objects.code_points import SHORT, count_points, offset_before, point_text, width_at
from interp.objects.texts import MAX_UNITS, require_units
from interp.objects.unicode_data import is_space
from translator.restricted import host
from translator.restricted.arrays import Bytes, array_of, new_array
from translator.restricted.binary import bytes_to_data, data_to_bytes
from translator.restricted.hints import out_of_line, pure

_SPACES = array_of(str, [" " * count for count in range(12)])
_ZEROS = array_of(str, ["0" * count for count in range(12)])
_MANY_SPACES, _MANY_ZEROS = " " * 1024, "0" * 1024
_LARGEST_WINDOW = 4096
_SURELY_FITS = 1 << 22


def find(text: str, part: str, start: int, stop: int) -> int:
    if _may_overrun(text, start, stop):
        found = _find_from(text, part, start)
        return found if found + len(part) <= stop else -1
    # The host's search would read far past `stop`, so it gets slices of growing length.
    size = SHORT + len(part)
    while start + len(part) <= stop:
        found = _find_from(text[start : min(start + size + len(part), stop)], part, 0)
        if found >= 0:
            return start + found
        start += size
        size += min(size, _LARGEST_WINDOW)
    return -1


def _may_overrun(text: str, start: int, stop: int) -> bool:
    """Whether reading on to the end of the text costs less than copying the range."""
    return len(text) - stop <= stop - start


def _find_from(text: str, part: str, start: int) -> int:
    if len(part) == 1:
        return host.str_find_unit(text, ord(part[0]), start)
    return text.find(part, start)


def find_last(text: str, part: str, start: int, stop: int) -> int:
    """Only the search forwards is fast on both hosts, so it rules out more and more of the end."""
    if len(part) == 0:
        return stop
    near = max(stop - len(part) - SHORT, start)
    found = _find_last_in_windows(text, part, near, stop)
    if found >= 0 or near == start:
        return found
    if stop != len(text):
        return _find_last_in_windows(text, part, start, stop)
    while found < 0 and near > start:
        near = max(stop - 8 * (stop - near), start)
        found = _find_from(text, part, near)
    later = -1 if found < 0 else _find_from(text, part, found + 1)
    return found if later < 0 else _find_last_in_windows(text, part, later, stop)


def _find_last_in_windows(text: str, part: str, start: int, stop: int) -> int:
    last, size, unit = stop - len(part), SHORT, ord(part[0])
    while last >= start:
        first = max(last - size, start)
        if size == SHORT or _find_from(text[first : last + len(part)], part, 0) >= 0:
            for offset in range(last, first - 1, -1):
                if ord(text[offset]) == unit and text.startswith(part, offset):
                    return offset
        last = first - 1
        size = min(4 * size, _LARGEST_WINDOW + len(part))
    return -1


def count(text: str, part: str, start: int, stop: int) -> int:
    """`part` is not empty."""
    if not _may_overrun(text, start, stop):
        text, start, stop = text[start:stop], 0, stop - start
    total = 0
    found = _find_from(text, part, start)
    while 0 <= found <= stop - len(part):
        if len(part) == 1 and total >= 4 and found - start < total * SHORT // 2:
            return total + _count_unit(text, ord(part[0]), found, stop)
        total += 1
        found = _find_from(text, part, found + len(part))
    return total


def _count_unit(text: str, unit: int, start: int, stop: int) -> int:
    """Where it is common, this beats a search for each."""
    total = 0
    for offset in range(start, stop):
        total += int(ord(text[offset]) == unit)
    return total


@pure
@out_of_line
def replace(text: str, old: str, new: str, limit: int) -> str:
    """A negative limit is no limit."""
    if limit < 0 and len(old) != 0:
        if len(new) > len(old) and len(text) * len(new) > _SURELY_FITS:
            require_units(len(text) + count(text, old, 0, len(text)) * (len(new) - len(old)))
        return host.str_replace(text, old, new)
    found = find(text, old, 0, len(text))
    if found < 0:
        return text
    builder = host.builder_new()
    copied = 0
    while found >= 0 and limit != 0:
        host.builder_add_slice(builder, text, copied, found)
        host.builder_add(builder, new)
        copied = found + len(old)
        limit -= int(limit > 0)
        if len(old) != 0:
            found = find(text, old, copied, len(text))
        else:
            found = copied + width_at(text, copied) if copied < len(text) else -1
    host.builder_add_slice(builder, text, copied, len(text))
    return host.builder_text(builder)


def after_spaces(text: str, offset: int, is_bytes: bool) -> int:
    while offset < len(text) and is_space(ord(text[offset]), is_bytes):
        offset += 1
    return offset


def before_spaces(text: str, offset: int, is_bytes: bool) -> int:
    while offset > 0 and is_space(ord(text[offset - 1]), is_bytes):
        offset -= 1
    return offset


@pure
@out_of_line
def strip_spaces(text: str, left: bool, right: bool, is_bytes: bool) -> str:
    start = after_spaces(text, 0, is_bytes) if left else 0
    stop = before_spaces(text, len(text), is_bytes) if right and start < len(text) else len(text)
    return text[start:stop]


@pure
@out_of_line
def strip_any(text: str, left: bool, right: bool, unwanted: str) -> str:
    start, stop = 0, len(text)
    while left and start < stop and _is_among(text, start, unwanted):
        start += width_at(text, start)
    while right and start < stop and _is_among(text, offset_before(text, stop), unwanted):
        stop = offset_before(text, stop)
    return text[start:stop]


def _is_among(text: str, offset: int, characters: str) -> bool:
    if width_at(text, offset) == 1:
        return host.str_find_unit(characters, ord(text[offset]), 0) >= 0
    return text[offset : offset + 3] in characters


@pure
def without_prefix(text: str, prefix: str) -> str:
    return text[len(prefix) :] if text.startswith(prefix) else text


@pure
def without_suffix(text: str, suffix: str) -> str:
    return text[: len(text) - len(suffix)] if text.endswith(suffix) else text


@pure
def repeat(text: str, times: int) -> str:
    if times <= 0 or len(text) == 0:
        return ""
    require_units(len(text) * min(times, MAX_UNITS + 1))
    if len(text) <= SHORT or times > len(text):
        return host.str_repeat(text, times)
    copies = new_array(str, times)  # joining copies each once, and the CLR's repetition twice
    for index in range(times):
        copies[index] = text
    return host.str_join("", copies)


@pure
def pad(text: str, before: int, after: int, fill: int) -> str:
    """Put a code point so many times on each side; a negative number is none."""
    if after <= 0:
        return text if before <= 0 else _run(fill, before) + text
    if before <= 0:
        return text + _run(fill, after)
    return host.str_concat3(_run(fill, before), text, _run(fill, after))


def _run(point: int, count: int) -> str:
    if point == ord(" ") and count < len(_MANY_SPACES):
        return _SPACES[count] if count < len(_SPACES) else _MANY_SPACES[:count]
    if point == ord("0") and count < len(_MANY_ZEROS):
        return _ZEROS[count] if count < len(_ZEROS) else _MANY_ZEROS[:count]
    return repeat(point_text(point), count)


def translate_bytes(data: str, table: str) -> str:
    array = data_to_bytes(data)
    translate_in_place(array, table)
    return bytes_to_data(array, 0, len(array))


def translate_in_place(array: Bytes, table: str) -> None:
    for index in range(len(array)):
        array[index] = ord(table[array[index]])


@pure
def expand_tabs(text: str, size: int) -> str:
    pieces: list[str] = []
    start = 0
    while (tab := host.str_find_unit(text, 9, start)) >= 0:
        # What precedes `start` ends at a tab stop, or is nothing.
        line = tab
        while line > start and ord(text[line - 1]) not in (10, 13):
            line -= 1
        pieces.append(text[start:tab])
        if size > 0:
            pieces.append(_run(ord(" "), size - count_points(text[line:tab]) % size))
        start = tab + 1
    pieces.append(text[start:])
    return "".join(pieces)
