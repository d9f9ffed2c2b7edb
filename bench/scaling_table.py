"""How the command's time and memory grow with the length of the program."""

import ast
import itertools
import os
import re
import subprocess
import time
from pathlib import Path

from bench.measuring import TRANSLATE, Failure, Setup, print_heading, print_row, translated

_PARTS = ["order_book", "option_pricing", "sequence_alignment", "rule_engine", "log_stats"]
_LENGTHS = [2_000, 20_000]


def report(setup: Setup) -> bool:
    columns = [column for backend in setup.backends for column in (f"{backend}, s", "MB")]
    print_heading("Seconds and peak memory to translate a long program", "", *columns)
    program = setup.folder / "long.py"
    program.write_text("", encoding="utf-8")
    for backend in setup.backends:
        translated(program, backend, setup.folder)  # puts the runtime in the cache
    for length in _LENGTHS:
        source = _program_of(length, setup.folder)
        # The folder's name is new to the cache.
        program.write_text(f"{source}print({setup.folder.name!r})\n", encoding="utf-8")
        cells = [cell for backend in setup.backends for cell in _measure(program, backend)]
        print_row(f"{len(source.splitlines()):,} lines", *cells)
    return True


def _program_of(length: int, folder: Path) -> str:
    """Copies of the suite's programs, each with globals of its own and each of them called."""
    source = ""
    for number, name in enumerate(itertools.cycle(_PARTS)):
        if source.count("\n") >= length:
            break
        part = (folder / f"{name}.py").read_text(encoding="utf-8").partition("if __name__")[0]
        pattern = rf'(?<![.\w"])({"|".join(_defined_names(part))})\b(?!=)'
        source += re.sub(pattern, rf"\1_{number}", f"{part}print(run(SIZE))\n")
    return source


def _defined_names(source: str) -> list[str]:
    names = []
    for statement in ast.parse(source).body:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.append(name)
            case ast.Assign(targets=[ast.Name(id=name)]):
                names.append(name)
    return names


def _measure(program: Path, backend: str) -> tuple[str, str]:
    start = time.perf_counter()
    process = subprocess.Popen([*TRANSLATE, f"--backend={backend}", program], cwd=program.parent)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise Failure(f"{program.name} did not translate for {backend}")
    return f"{time.perf_counter() - start:.1f}", f"{usage.ru_maxrss / 1024:.0f}"
