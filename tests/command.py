"""Fixtures for tests that go through the real `translate` command. pytest loads them for all."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from translator import vms
from translator.backends.registry import BUILT_IN, suffix_of

CHECKOUT = Path(__file__).parent.parent
TRANSLATE = [str(Path(sys.executable).with_name("translate"))]
SUFFIXES = {backend: suffix_of(backend) for backend in BUILT_IN}
TIMEOUT = 900  # only ends a test that hangs


def pytest_addoption(parser):
    parser.addoption("--backend", action="append", help="default: the built-in ones")


def backends_under_test(config):
    return config.getoption("backend") or BUILT_IN


class Command:
    """Runs `translate` in a folder, with a given cache."""

    def __init__(self, folder, cache):
        self.folder = folder
        self.environment = os.environ | {"TWINPATH_CACHE": str(cache)}
        # A user's Python writes `__pycache__`, so the tests must see it if the command does.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def __call__(self, *words, env=None, launcher=TRANSLATE, **options):
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        options |= {"capture_output": True, "encoding": "utf-8", "timeout": TIMEOUT}
        return subprocess.run([*launcher, *words], **self._options(env, options))

    def ok(self, *words, **options):
        result = self(*words, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    def start(self, *words, env=None, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        options = {**pipes, "encoding": "utf-8", **options}
        return subprocess.Popen([*TRANSLATE, *words], **self._options(env, options))

    def _options(self, env, options):
        return {"cwd": self.folder, "env": self.environment | (env or {}), **options}


def run_output(backend, path, *arguments, executable=None, **options):
    command = [*vms.command(backend, path, executable), *arguments]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=TIMEOUT, **options
    )


def default_interrupts():
    """A test run that was started in the background ignores Ctrl-C, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def contents(folder):
    """Everything under a folder, with None for a subfolder's content."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


@pytest.fixture(scope="session")
def session_cache(tmp_path_factory):
    """The folder of a cache that all the workers of this test run share."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "translation-cache"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def runtimes_alone(session_cache, tmp_path_factory, pytestconfig):
    """A cache with nothing else, to be copied. One worker fills it while the others wait."""
    folder, cache = tmp_path_factory.mktemp("warm-up"), session_cache.with_name("runtimes-alone")
    (folder / "empty.py").touch()
    with open(session_cache.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not cache.exists():
            for backend in backends_under_test(pytestconfig):
                Command(folder, folder / "cache").ok(f"--backend={backend}", "empty.py")
            shutil.copytree(folder / "cache", session_cache, dirs_exist_ok=True)
            (folder / "cache").rename(cache)
    return cache


@pytest.fixture(scope="session")
def warm_cache(session_cache, runtimes_alone):
    """`session_cache` with the runtimes."""
    return session_cache


@pytest.fixture
def folder(tmp_path):
    """An empty folder, which is the current one for `command` and `warm_command`."""
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def command(folder, session_cache):
    """For what needs no runtime: restricted programs, and early errors."""
    return Command(folder, session_cache)


@pytest.fixture
def warm_command(folder, warm_cache):
    return Command(folder, warm_cache)
