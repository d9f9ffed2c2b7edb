"""Whole programs do on every VM what they do on CPython."""

import json
import os
import subprocess
import sys
from itertools import chain, cycle
from pathlib import Path

import pytest

from bench import write_suite
from tests import jdks
from tests.command import CHECKOUT, backends_under_test, run_output
from translator import vms
from translator.backends.registry import suffix_of

PATH_CASES = sorted(CHECKOUT.glob("tests/cases/paths/*.py"))
SEMANTIC_CASES = sorted(CHECKOUT.glob("tests/cases/semantics/*.py"))
INTERPRETER_PROGRAMS = sorted(CHECKOUT.glob("tests/interp/programs/*.py"))
TURKISH = {"LANG": "tr_TR.UTF-8", "JAVA_TOOL_OPTIONS": "-Duser.language=tr -Duser.country=TR"}
LOCALES = [{}, {"LC_ALL": ""} | TURKISH, {"LC_ALL": "C"}]
# Each takes CPython about a twentieth of a second.
SMALL_SIZES = {
    "hash_sharding": 3000,
    "log_stats": 5000,
    "option_pricing": 25,
    "order_book": 15000,
    "record_validation": 1500,
    "road_routes": 5,
    "rule_engine": 40,
    "sequence_alignment": 2,
    "bm_nbody": 10000,
    "bm_spectral_norm": 80,
    "bm_fannkuch": 8,
    "bm_nqueens": 8,
    "bm_float": 60000,
    "bm_richards": 2,
    "bm_deltablue": 1500,
    "bm_barnes_hut": 6,
    "bm_pidigits": 1000,
}


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    write_suite.main(folder)
    return folder


@pytest.fixture(scope="module")
def executables(pytestconfig):
    """The VMs to run on, for each backend."""
    return {
        backend: jdks.oldest_and_newest() if backend == "jvm" else [vms.find(backend)]
        for backend in backends_under_test(pytestconfig)
    }


@pytest.fixture
def assert_agrees(warm_command, folder, executables):
    words = [f"--vm={backend}={each}" for backend in executables for each in executables[backend]]
    words += [f"--backend={backend}" for backend in executables if len(executables) == 1]

    def compare(path, *arguments):
        warm_command.ok("--compare", *words, "--json=report.json", path, "--", *arguments)
        programs = json.loads((folder / "report.json").read_text())["programs"]
        for program in programs:
            verdicts = {run["vm"]: run["verdict"] for run in program["runs"]}
            assert verdicts == dict.fromkeys(chain(*executables.values()), "agrees")
        return [Path(program["path"]) for program in programs]

    return compare


def test_the_programs_are_found():
    assert PATH_CASES and SEMANTIC_CASES and INTERPRETER_PROGRAMS


def test_path_cases(assert_agrees):
    assert assert_agrees(PATH_CASES[0].parent) == PATH_CASES


@pytest.mark.parametrize("program", SEMANTIC_CASES, ids=lambda path: path.stem)
def test_semantic_case_in_every_locale(warm_command, folder, backend, executables, program):
    expected = subprocess.run([sys.executable, program], capture_output=True, encoding="utf-8")
    assert expected.returncode == 0, expected.stderr
    output = folder / f"app{suffix_of(backend)}"
    warm_command.ok(f"--backend={backend}", program, "-o", output)
    for locale, executable in zip(LOCALES, cycle(executables[backend])):
        result = run_output(backend, output, executable=executable, env=os.environ | locale)
        assert (result.stdout, result.returncode) == (expected.stdout, 0), (locale, result.stderr)


def test_oversized_program(assert_agrees, folder):
    with open(folder / "oversized.py", "w") as file:
        maker = CHECKOUT / "tests" / "cases" / "make_oversized.py"
        subprocess.run([sys.executable, maker], stdout=file, check=True)
    assert_agrees("oversized.py")


@pytest.mark.parametrize("program", INTERPRETER_PROGRAMS, ids=lambda path: path.stem)
def test_interpreter_program(assert_agrees, program):
    assert_agrees(program)


@pytest.mark.parametrize("name", SMALL_SIZES)
def test_suite_program(assert_agrees, suite, name):
    assert_agrees(suite / f"{name}.py", str(SMALL_SIZES[name]))


def test_example(assert_agrees):
    assert_agrees(CHECKOUT / "examples" / "delivery_route.py", "40", "10")
