"""Whole programs do on both VMs what they do on CPython."""

import os
import subprocess
import sys

import pytest

from bench import write_suite
from tests.command import CHECKOUT, run_output
from translator.arguments import SUFFIXES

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


@pytest.fixture
def assert_agrees(warm_command):
    def compare(program, *arguments):
        report = warm_command.ok("--compare", program, "--", *arguments).stdout
        assert report.splitlines() == [
            f"{program}: {backend} agrees with CPython" for backend in ("jvm", "clr")
        ]

    return compare


def test_the_programs_are_found():
    assert PATH_CASES and SEMANTIC_CASES and INTERPRETER_PROGRAMS


@pytest.mark.parametrize("program", PATH_CASES, ids=lambda path: path.stem)
def test_path_case(assert_agrees, program):
    assert_agrees(program)


@pytest.mark.parametrize("program", SEMANTIC_CASES, ids=lambda path: path.stem)
def test_semantic_case_in_every_locale(warm_command, folder, backend, program):
    expected = subprocess.run([sys.executable, program], capture_output=True, encoding="utf-8")
    assert expected.returncode == 0, expected.stderr
    output = folder / f"app{SUFFIXES[backend]}"
    warm_command.ok(f"--backend={backend}", program, "-o", output)
    for locale in LOCALES:
        result = run_output(backend, output, env=os.environ | locale)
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
