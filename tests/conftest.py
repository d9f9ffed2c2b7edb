import subprocess

import pytest

from tests.command import backends_under_test
from translator import pipeline, vms
from translator.backends.registry import suffix_of
from translator.cache import Cache


def pytest_generate_tests(metafunc):
    if "backend" in metafunc.fixturenames:
        metafunc.parametrize("backend", backends_under_test(metafunc.config))


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


@pytest.fixture
def build(backend, cache, tmp_path):
    """Translate a unit for `backend`, write its files, and give the path of the one to run."""

    def build_unit(unit, name=None, **options):
        name = name or f"app{suffix_of(backend)}"
        options = pipeline.Options(**{"verify": True, **options})
        for file, content in pipeline.build(unit, backend, name, cache, options).items():
            (tmp_path / file).write_bytes(content)
        return tmp_path / name

    return build_unit


@pytest.fixture
def run(backend, build):
    """Translate a unit and run it on the real VM."""

    def run_unit(unit, *arguments, stdin=b"", **options):
        command = [*vms.command(backend, build(unit, **options)), *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, timeout=120)

    return run_unit
