"""Each sample program prints on both VMs what it prints untranslated."""

import functools
import subprocess
import sys
from pathlib import Path

import pytest

from translator.annotator.unit import load_program

PROGRAMS = Path(__file__).parent / "programs"
ARGUMENTS = ["first", "second word"]


@functools.cache
def untranslated(name):
    command = [sys.executable, "-B", "-m", "translator.untranslated", PROGRAMS / f"{name}.py"]
    return subprocess.run([*command, *ARGUMENTS], capture_output=True, cwd=PROGRAMS.parents[2])


@pytest.mark.parametrize("optimize", [True, False])
@pytest.mark.parametrize("name", sorted(path.stem for path in PROGRAMS.glob("*.py")))
def test_program(run, cache, name, optimize):
    expected = untranslated(name)
    assert expected.stdout and not expected.stderr
    result = run(load_program(PROGRAMS / f"{name}.py", cache), *ARGUMENTS, optimize=optimize)
    assert result.stderr == b""
    assert result.stdout.splitlines() == expected.stdout.splitlines()
    assert result.returncode == expected.returncode
