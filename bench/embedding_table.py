"""What a call from Java or C# costs, beside Jython and pythonnet."""

import ast
import importlib.util
import os
from pathlib import Path

from bench import host_programs
from bench.measuring import Failure, Setup, print_heading, print_row, run, translated
from interp.host.adaptations import WithoutTypes

_LIBRARY = Path(__file__).parent / "embedded" / "calls.py"
_JYTHON = Path(os.environ.get("JYTHON_JAR", "/usr/share/java/jython.jar"))
_LIBPYTHON = "import sysconfig; print(sysconfig.get_config_var('INSTSONAME'))"


def report(setup: Setup) -> bool:
    source = ast.unparse(WithoutTypes().visit(ast.parse(_LIBRARY.read_text())))  # valid in Python 2
    for backend in setup.backends:
        library = Path(translated(_LIBRARY, backend, setup.folder, "--library")[-1])
        rival, name = (_JYTHON, "Jython") if backend == "jvm" else (_pythonnet(), "pythonnet")
        if not rival.exists():
            raise Failure(f"there is no {rival}; install {name}, or name its jar in JYTHON_JAR")
        command = host_programs.built("Embedding", backend, setup.folder, (library, rival))
        libpython = run([setup.python, "-c", _LIBPYTHON]).stdout.strip()
        rows: dict[str, dict[str, str]] = {}
        for line in run([*command, source, libpython]).stdout.splitlines():
            label, column, number = line.split("|")
            rows.setdefault(label, {})[column] = f"{float(number):.1f}"
        print_heading("Nanoseconds a call, unless a row says otherwise", "", "host", backend, name)
        for label, cells in rows.items():
            print_row(label, *(cells.get(column, "") for column in ("host", "ours", "rival")))
    return True


def _pythonnet() -> Path:
    spec = importlib.util.find_spec("pythonnet")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "runtime" / "Python.Runtime.dll"
