"""Installed away from the checkout, the command works, and its output needs no Python."""

import shutil
import subprocess
import sys

import pytest

from tests.command import CHECKOUT, SUFFIXES, TIMEOUT, run_output

PROGRAM = "import heapq, sys\nprint(heapq.nsmallest(2, sys.argv[1:]), eval('2**70', {}))\n"


def check(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel(place):
    # Building writes into the source tree, so it gets a copy.
    source = place / "source"
    ignored = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    shutil.copytree(CHECKOUT, source, ignore=ignored)
    check(sys.executable, "-m", "build", "--wheel", "--outdir", place, source, cwd=place)
    shutil.rmtree(source)
    (built,) = place.glob("twinpath-*.whl")
    return built


def git_url(place):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("requirement", [wheel, git_url])
def test_installed_command(warm_command, folder, tmp_path, requirement):
    home = tmp_path / "python environment"
    python, launcher = home / "bin" / "python", [home / "bin" / "translate"]
    check(sys.executable, "-m", "venv", home)
    check(python, "-m", "pip", "install", requirement(tmp_path), cwd=folder)
    location = check(python, "-c", "import translator; print(translator.__file__)", cwd=folder)
    assert location.startswith(str(home))
    check(python, "-c", "from twinpath import FrozenType", cwd=folder)

    (folder / "app.py").write_text(PROGRAM)
    for backend in SUFFIXES:
        warm_command.ok(f"--backend={backend}", "app.py", launcher=launcher)
    (folder / "app.py").unlink()
    shutil.rmtree(home)

    elsewhere = folder.rename(tmp_path / "elsewhere")
    bare = {"PATH": str(elsewhere)}
    for backend, suffix in SUFFIXES.items():
        result = run_output(backend, elsewhere / f"app{suffix}", "c", "a", "b", env=bare, cwd="/")
        assert (result.stdout, result.stderr) == ("['a', 'b'] 1180591620717411303424\n", "")
