"""Each sample program prints on both VMs what it prints untranslated."""

import functools
import subprocess
import sys
from pathlib import Path

import pytest

from translator.annotator.unit import load_program

PROGRAMS = Path(__file__).parent / "programs"
ARGUMENTS = ["first", "second word"]
UNTRANSLATED = """if True:
    import importlib, sys
    from translator.restricted import arrays, context
    sys.path.insert(0, sys.argv[1])
    program = importlib.import_module(sys.argv[2])
    context.activate([context.Context, *context.Context.__subclasses__()][-1]())
    sys.exit(program.main(arrays.array_of(str, sys.argv[3:])))
"""


@functools.cache
def untranslated(name):
    command = [sys.executable, "-B", "-c", UNTRANSLATED, PROGRAMS, name, *ARGUMENTS]
    return subprocess.run(command, capture_output=True, cwd=PROGRAMS.parents[2])


@pytest.mark.parametrize("optimize", [True, False])
@pytest.mark.parametrize("name", sorted(path.stem for path in PROGRAMS.glob("*.py")))
def test_program(run, cache, name, optimize):
    expected = untranslated(name)
    assert expected.stdout and not expected.stderr
    result = run(load_program(PROGRAMS / f"{name}.py", cache), *ARGUMENTS, optimize=optimize)
    assert result.stderr == b""
    assert result.stdout.splitlines() == expected.stdout.splitlines()
    assert result.returncode == expected.returncode
