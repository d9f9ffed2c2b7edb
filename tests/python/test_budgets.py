"""Running out of the budgets for inference and compiling changes no result."""

import subprocess
import sys

import pytest

from tests.command import CHECKOUT, SUFFIXES, run_output
from translator import output, pipeline
from translator.cache import Cache
from translator.python import prediction
from translator.python.runtime import load_runtime
from translator.python.translation import Settings, specialize_program
from translator.specializer import heat, inference

PROGRAM = CHECKOUT / "bench" / "programs" / "rule_engine.py"
SHORTAGES = {
    "inference": [(prediction, "_BUDGET", 3000), (prediction, "_BUDGET_PER_OWN_WORD", 0)],
    "instructions": [(inference, "_HOPELESS", 0), (inference, "_THRIFTY_HOPELESS", 0)],
    "compiling": [(heat, "_COMPILED", 300), (heat, "_COMPILED_IN_FULL", 0)],
}


@pytest.mark.parametrize("shortage", SHORTAGES)
def test_a_program_agrees_with_cpython_when_short_of(shortage, monkeypatch, warm_cache, tmp_path):
    for module, name, value in [*SHORTAGES[shortage], *SHORTAGES["compiling"]]:
        monkeypatch.setattr(module, name, value)
    cache, options = Cache(warm_cache), pipeline.Options()
    for backend in SUFFIXES:
        pipeline.build_runtime(load_runtime(cache), backend, cache, options)
    unit = specialize_program(PROGRAM, cache, options, Settings())
    assert "program.__main__.run.fast" in unit.graphs, "what a loop calls is compiled in any case"
    command = [sys.executable, PROGRAM, "50"]
    expected = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for backend, suffix in SUFFIXES.items():
        path = tmp_path / f"app{suffix}"
        output.write(path, pipeline.build(unit, backend, path.name, cache, options))
        assert run_output(backend, path, "50").stdout == expected
