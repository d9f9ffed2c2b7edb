"""The report for a terminal."""

import textwrap

from translator.explain.report import File, Line, Mark, Report, count_marks, visible

_WIDTH = 100
_TYPES_COLUMN = 64


def as_text(report: Report) -> str:
    counts = count_marks(report.files)
    rows = [f"{counts[mark]:>5} {mark.label:<8} {mark.value}" for mark in Mark]
    if report.profile_runs:
        rows += [
            "",
            f"With a profile of {report.profile_runs} run{'s' * (report.profile_runs > 1)}.",
        ]
    if notable := report.worth_a_look():
        rows += ["", "Worth a look:"]
        for file, line in notable:
            reason = line.reason()
            rows += _wrapped(f"  {file.name}:{line.number}: ", reason)
    for file in report.files:
        rows += ["", *_rows_of(file)]
    return "".join(visible(row).rstrip() + "\n" for row in rows)


def _rows_of(file: File) -> list[str]:
    rows = [file.name, "=" * len(file.name)]
    for line in file.lines:
        rows += _rows_of_line(line)
    return rows


def _rows_of_line(line: Line) -> list[str]:
    text = line.text.expandtabs()
    row = f"{line.number:>5} {line.mark.label if line.mark else '':<8}| {text}"
    margin = f"{'':<14}| {'':<{min(len(text) - len(text.lstrip()), 24)}}    "
    types = "; ".join(line.types)
    if types and max(len(row), _TYPES_COLUMN) + len(types) + 4 <= _WIDTH + 20:
        rows = [f"{row:<{_TYPES_COLUMN}}  # {types}"]
    else:
        rows = [row, *(f"{margin}# {each}" for each in line.types)]
    for note in line.notes:
        rows += _wrapped(f"{margin}^ {note.topic.value}: ", note.text, margin + "  ")
    return rows


def _wrapped(lead: str, text: str, indent: str = "      ") -> list[str]:
    return textwrap.wrap(
        text, _WIDTH + 20, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False
    )
