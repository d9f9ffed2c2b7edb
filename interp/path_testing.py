"""For builds that ask for it: counting fast entries and guard exits, and making guards fail."""

from __future__ import annotations

from interp.code import Code, Program
from interp.engine import Engine
from interp.modules import streams
from interp.objects import errors
from translator.restricted.arrays import new_array
from translator.restricted.context import current
from translator.restricted.host import environment
from translator.restricted.words import wrap_add, wrap_mul

_ALL, _RANDOM = -1, -2


def start(program: Program) -> None:
    if program.counts_paths:
        current(Engine).path_counts = new_array(int, 2 * len(program.codes))
    if program.tests_guards:
        current(Engine).failing_guard = _chosen_guard(environment("TWINPATH_FAIL_GUARDS"))


def _chosen_guard(setting: str | None) -> int:
    if setting is None or setting == "all":
        return _ALL
    if setting == "random":
        return _RANDOM
    number = 0
    for index in range(len(setting)):
        if not "0" <= setting[index] <= "9" or index > 9:
            raise errors.value_error("TWINPATH_FAIL_GUARDS must be all, random or a guard's number")
        number = number * 10 + ord(setting[index]) - ord("0")
    return number


def guard_must_fail(number: int) -> bool:
    engine = current(Engine)
    if engine.failing_guard != _RANDOM:
        return engine.failing_guard == _ALL or engine.failing_guard == number
    engine.guard_dice = wrap_add(wrap_mul(engine.guard_dice, 6364136223846793005), 2 * number + 1)
    return engine.guard_dice >> 60 == 0


def count_entry(code: Code) -> None:
    current(Engine).path_counts[2 * code.number] += 1


def count_exit(code: Code) -> None:
    current(Engine).path_counts[2 * code.number + 1] += 1


def report(program: Program) -> None:
    if not program.counts_paths:
        return
    counts = current(Engine).path_counts
    for code in program.codes:
        entries, exits = counts[2 * code.number], counts[2 * code.number + 1]
        if entries > 0 or exits > 0:
            name = f"{code.module.name.text}.{code.qualname.text}:{code.first_line}"
            streams.write_error(f"paths: {name} entries={entries} exits={exits}\n")
