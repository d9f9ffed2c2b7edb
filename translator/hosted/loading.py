"""Translates a module as a library, and opens it."""

import atexit
import importlib
import importlib.util
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from translator import vms
from translator.backends.registry import backend_named, backend_names
from translator.errors import TranslationError
from translator.hosted.hosts import DotNetSession, JavaSession

_NUMBERS = itertools.count()


def load(name: str, backend: str) -> Any:
    if backend not in backend_names():
        raise ValueError(f"there is no backend '{backend}'; there are {', '.join(backend_names())}")
    target = backend_named(backend)
    spec = importlib.util.find_spec(name.partition(".")[0])
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named '{name}'", name=name)
    source = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    folder = Path(tempfile.mkdtemp(prefix="twinpath-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    namespace = f"Loaded{next(_NUMBERS)}"
    output = folder / (namespace + target.suffix)
    # The translator changes the process that it runs in.
    command = [sys.executable, "-m", "translator", f"--backend={backend}", "--library", str(source)]
    command += ["--namespace", namespace, "--library-version", "0", "-o", str(output)]
    paths = {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *sys.path])}
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | paths)
    if done.returncode != 0:
        raise TranslationError(done.stderr.strip())
    vm = Path(vms.find(backend)).resolve()
    session = (JavaSession if target.dialect == "java" else DotNetSession)(vm, output)
    return session.fetch(session.module(name))
