"""Classes that the standard library completes are predicted, and behave as on CPython."""

import re
import subprocess
import sys

import pytest

BUSY = {
    "enums.py": ("members", "lookups", "mixed", "generic"),
    "records.py": ("plain", "inherited", "slotted", "local"),
    "named_tuples.py": ("called", "declared", "derived"),
}
CATCHING = """
class Stop(Exception):
    def __init__(self, at):
        self.at = at
def run(count):
    try:
        raise Stop(count)
    except Stop as stop:
        return stop.at
run(3)
"""


@pytest.mark.parametrize("program", BUSY)
def test_busy_functions_stay_on_the_fast_path(warm_command, folder, backend, program):
    oracle = subprocess.run([sys.executable, program], cwd=folder, capture_output=True, text=True)
    result = warm_command.ok(f"--backend={backend}", "--run", "--count-paths", program)
    assert result.stdout == oracle.stdout
    counts = dict(re.findall(r"paths: __main__\.(\S+):\d+ (.*)", result.stderr))
    busy = BUSY[program]
    assert {name: counts[name] for name in busy} == dict.fromkeys(busy, "entries=1 exits=0")


def test_members_and_generic_classes_have_types(explain):
    explanation = explain("enums.py")
    assert "._value_: int" in explanation["class Color"]
    assert "(count: int) -> int" in explanation["def lookups"]
    assert explanation.mark("total += color.value") == "guarded"
    assert ".items: list[int]" in explanation["class Counts"]


def test_a_caught_exception_has_its_class(explain, folder):
    (folder / "app.py").write_text(CATCHING)
    assert "(count: int) -> int\n" in explain("app.py").text
