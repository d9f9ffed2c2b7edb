"""Runs an instrumented program, and adds its recording to a profile.

A run is appended, never merged in, so whatever the file held stays as it was. The translator sums
the runs when it reads them.
"""

from __future__ import annotations

from interp import main
from interp.code import Program
from interp.engine import Engine
from interp.modules import streams
from interp.objects import code_points
from interp.objects.strings import W_Str
from interp.profiling import Legend, Recording, Tally
from translator.restricted import files, host
from translator.restricted.arrays import Array, new_bytes
from translator.restricted.context import current

_HEADING = '"twinpath-profile"'
_LOCK_ATTEMPTS, _LOCK_PAUSE_MS = 500, 10


def run_recorded(program: Program, legend: Legend, arguments: Array[str]) -> int:
    recording = current(Engine).recording = Recording(legend)
    chosen = host.environment("TWINPATH_PROFILE")
    path = legend.file_name if chosen is None or len(chosen) == 0 else chosen
    status = main.run_program(program, arguments)
    problem = _append_in_turn(path, _text_of(recording))
    if problem is None:
        return status
    streams.write_error(f"{path}: error: cannot add to the profile: {problem}\n")
    return 1 if status == 0 else status


def _text_of(recording: Recording) -> str:
    legend = recording.legend
    lines = ["{" + _HEADING + ": 1}"]
    for place, opening in enumerate(legend.openings):
        if (seen := recording.types[place]) is not None:
            lines.append(f'{opening}, "types": {_object(seen)}}}')
        if recording.failed_guards[place] > 0:
            lines.append(f'{opening}, "failed_guards": {recording.failed_guards[place]}}}')
        if (taints := recording.taints[place]) is not None:
            lines.append(f'{opening}, "tainted": {_object(taints)}}}')
    for plan, class_name in enumerate(legend.class_names):
        by_name = recording.stores[plan]
        if by_name is not None:
            for entry in range(by_name.used):
                name, stored = by_name.key_at(entry), by_name.value_at(entry)
                assert isinstance(name, W_Str) and isinstance(stored, Tally)
                subject = f'"class": "{class_name}", "attribute": "{_escaped(name.text)}"'
                lines.append(f'{{{subject}, "types": {_object(stored)}}}')
    lines.append('{"end": true}\n')
    return "\n".join(lines)


def _object(tally: Tally) -> str:
    pairs: list[str] = []
    for index, name in enumerate(tally.names):
        pairs.append(f'"{name}": {tally.counts[index]}')
    return "{" + ", ".join(pairs) + "}"


def _escaped(text: str) -> str:
    parts: list[str] = []
    offset = 0
    while offset < len(text):
        point = code_points.point_at(text, offset)
        if point > 0xFFFF:
            parts.append(_escape(0xD7C0 + (point >> 10)) + _escape(0xDC00 | point & 0x3FF))
        elif 0x20 <= point < 0x7F and text[offset] not in ('"', "\\"):
            parts.append(text[offset])
        else:
            parts.append(_escape(point))
        offset += code_points.width_at(text, offset)
    return "".join(parts)


def _escape(unit: int) -> str:
    text = "\\u"
    for shift in (12, 8, 4, 0):
        text += "0123456789abcdef"[unit >> shift & 15]
    return text


def _append_in_turn(path: str, text: str) -> str | None:
    """Runs that end together take turns. A lock that stays too long was left by a killed one."""
    lock = path + ".lock"
    options = files.WRITE | files.CREATE | files.EXCLUSIVE
    for attempt in range(_LOCK_ATTEMPTS):
        held = files.file_open(lock, options, files.USUAL_PERMISSIONS)
        if held >= 0:
            files.file_close(held)
            break
        # It may have been released just now, but more likely the folder cannot be written.
        if files.path_status(lock) is None and attempt > 3:
            break
        host.sleep_ms(_LOCK_PAUSE_MS)
    file = files.file_open(path, files.READ | files.WRITE | files.CREATE, files.USUAL_PERMISSIONS)
    problem = files.file_failure() if file < 0 else _append(file, text)
    if file >= 0:
        files.file_close(file)
    files.path_remove(lock, False)
    return problem


def _append(file: int, text: str) -> str | None:
    size = files.file_size(file)
    if size > 0:
        if _HEADING not in _start_of(file):
            return "the file holds something else"
        text = "\n" + text  # its last line may have lost its end in an editor
    data = new_bytes(len(text))
    for offset in range(len(text)):
        data[offset] = ord(text[offset])
    if size < 0 or not files.file_seek(file, size):
        return files.file_failure()
    written = 0
    while written < len(text):
        count = files.file_write(file, data, written, len(text) - written)
        if count < 0:
            problem = files.file_failure()
            files.file_shorten(file, size)
            return problem
        written += count
    return None


def _start_of(file: int) -> str:
    data, builder = new_bytes(64), host.builder_new()
    for offset in range(files.file_read(file, data, len(data))):
        host.builder_add_unit(builder, data[offset])
    return host.builder_text(builder)
