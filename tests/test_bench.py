"""The benchmarks still run, and the one of the built-ins leaves none out."""

import subprocess
import sys

import pytest

from bench.cliffs import cases, program
from bench.measuring import Failure, best_time

RECIPES = cases.RECIPES.read_text(encoding="utf-8")


def test_every_builtin_has_a_case_that_cpython_runs(tmp_path):
    found, _ = cases.all_cases(RECIPES)
    path = tmp_path / "builtins.py"
    path.write_text(program.source(found), encoding="utf-8")
    result = subprocess.run([sys.executable, path, "1", "8"], capture_output=True, text=True)
    assert (result.stderr, len(result.stdout.splitlines())) == ("", len(found))


def test_a_builtin_without_a_case_is_named():
    with pytest.raises(Failure, match=r"has no case for math\.isqrt, str\.translate$"):
        cases.all_cases(RECIPES.replace("\nisqrt:", "\n#").replace("\ntranslate:", "\n#", 1))


def test_a_run_gives_its_best_repeat_its_cold_time_and_its_own_memory():
    source = (
        "import sys, time; block = b'x' * 50_000_000; time.sleep(0.05);"
        "print(3, 1, 2, sep='\\n', file=sys.stderr); print('done')"
    )
    timing = best_time([sys.executable, "-c", source], "done\n")
    assert timing.seconds == 1
    assert timing.cold_seconds >= 0.05
    assert 50e6 < timing.peak_bytes < 90e6


def test_a_run_that_prints_something_else_does_not_count():
    with pytest.raises(Failure, match="where CPython printed"):
        best_time([sys.executable, "-c", "import sys; print(1, file=sys.stderr)"], "done\n")
