"""How long the command takes, on a copy of the toolchain with a cache of its own."""

import ast
import compileall
import os
import shutil
import time
from pathlib import Path

from bench.measuring import CHECKOUT, TRANSLATE, Setup, print_heading, print_row, run

_SAMPLE = "bm_barnes_hut.py"


def report(setup: Setup) -> bool:
    columns = [_measure(setup, backend) for backend in setup.backends]
    print_heading("Seconds to translate, in one run of the command", "", *setup.backends)
    for label in columns[0]:
        print_row(label, *(f"{column[label]:.2f}" for column in columns))
    return True


def _measure(setup: Setup, backend: str) -> dict[str, float]:
    copy = setup.folder / f"toolchain-{backend}"
    for package in ("translator", "interp"):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(CHECKOUT / package, copy / package, ignore=ignored)
    compileall.compile_dir(copy, quiet=1)  # as installing does
    environment = os.environ | {"TWINPATH_CACHE": str(copy / "cache")}

    def seconds(name: str, source: str) -> float:
        """Each program is new to the cache, so only the runtime can be found there."""
        program = setup.folder / f"{name}.py"
        program.write_text(source, encoding="utf-8")
        start = time.perf_counter()
        # `python -m` finds the packages in the current folder before the installed ones.
        run([*TRANSLATE, f"--backend={backend}", program], copy, environment)
        return time.perf_counter() - start

    sample = (setup.folder / _SAMPLE).read_text(encoding="utf-8")
    times = {
        "the runtime, from an empty cache": seconds("cold", 'print("cold")\n'),
        "hello, with a warm cache": seconds("hello", 'print("hello")\n'),
        f"{len(sample.splitlines())} lines, with a warm cache": seconds("sample", sample),
    }
    _reword_an_error(max((copy / "interp" / "objects").glob("*.py"), key=_count_messages))
    times["the runtime, after one edit"] = seconds("edited", 'print("edited")\n')
    return times


def _messages(module: ast.Module) -> list[ast.Constant]:
    return [
        node
        for statement in ast.walk(module)
        if isinstance(statement, ast.Raise)
        for node in ast.walk(statement)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]


def _count_messages(path: Path) -> tuple[int, str]:
    return len(_messages(ast.parse(path.read_bytes()))), path.name


def _reword_an_error(path: Path) -> None:
    """An edit that changes the emitted code, and moves the module's other functions too."""
    module = ast.parse(path.read_bytes())
    _messages(module)[0].value = "reworded"
    path.write_text(ast.unparse(module), encoding="utf-8")
