import subprocess

import pytest

from translator import pipeline, vms
from translator.cache import Cache

OUTPUT_NAMES = {"jvm": "app.jar", "clr": "app.dll"}


@pytest.fixture(params=list(OUTPUT_NAMES))
def backend(request):
    return request.param


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


@pytest.fixture
def build(backend, cache, tmp_path):
    """Translate a unit for `backend`, write its files, and give the path of the one to run."""

    def build_unit(unit, name=OUTPUT_NAMES[backend], **options):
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
