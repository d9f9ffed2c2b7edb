"""Counts of fast entries and guard exits, in a build that asks for them."""

from __future__ import annotations

from interp.code import Code, Program
from interp.engine import Engine
from interp.modules import streams
from translator.restricted.arrays import new_array
from translator.restricted.context import current


def start(program: Program) -> None:
    if program.counted is not None:
        current(Engine).path_counts = new_array(int, 2 * len(program.counted))


def count_entry(code: Code) -> None:
    current(Engine).path_counts[2 * code.number] += 1


def count_exit(code: Code) -> None:
    current(Engine).path_counts[2 * code.number + 1] += 1


def report(program: Program) -> None:
    if program.counted is None:
        return
    counts = current(Engine).path_counts
    for code in program.counted:
        entries, exits = counts[2 * code.number], counts[2 * code.number + 1]
        if entries > 0 or exits > 0:
            name = f"{code.module.name.text}.{code.qualname.text}:{code.first_line}"
            streams.write_error(f"paths: {name} entries={entries} exits={exits}\n")
