"""On both VMs, the run-time compiler compiles whole programs and gives CPython's trees."""

import random
import subprocess
import sys

from tests.command import CHECKOUT, SUFFIXES, run_output
from tests.compiler import mangling, oracle

PROGRAMS = sorted(
    [*CHECKOUT.glob("tests/interp/programs/*.py"), *CHECKOUT.glob("tests/cases/*/*.py")]
)
THROUGH_EXEC = """\
import sys

SOURCES = {sources!r}
exec(compile(SOURCES[sys.argv[1]], sys.argv.pop(), "exec"), globals())
"""
DUMP_TREES = """\
import ast

for source, mode in {cases!r}:
    if mode != "file":
        source = source.decode("utf-8", "surrogatepass")
    mode = mode.replace("file", "exec")
    try:
        print(ascii(ast.dump(ast.parse(source, mode=mode), include_attributes=True)))
        compile(source, "<source>", mode)
    except (SyntaxError, ValueError):
        print("refused")
"""


def test_programs_through_exec(warm_command, folder):
    sources = {path.name: path.read_bytes().decode() for path in PROGRAMS}
    (folder / "app.py").write_text(THROUGH_EXEC.format(sources=sources), encoding="utf-8")
    (folder / "support").symlink_to(CHECKOUT / "tests/interp/programs/support")
    for backend in SUFFIXES:
        warm_command.ok(f"--backend={backend}", "app.py")
    for name in sources:
        command = [sys.executable, "app.py", name]
        expected = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        assert expected.stdout and expected.returncode == 0, name
        for backend, suffix in SUFFIXES.items():
            actual = run_output(backend, folder / f"app{suffix}", name)
            assert (actual.stdout, actual.returncode) == (expected.stdout, 0), (name, actual.stderr)


def test_syntax_trees(warm_command, folder):
    small = [path for path in oracle.library_files() if 2000 < path.stat().st_size < 12000]
    files = [(path.read_bytes(), "file") for path in random.Random(4).sample(small, 6)]
    # As bytes, so that the modules that they import are not shipped.
    pieces = [(s.encode("utf-8", "surrogatepass"), mode) for s, mode in mangling.mangled(5, 300)]
    (folder / "app.py").write_text(DUMP_TREES.format(cases=files + pieces))
    assert warm_command.ok("--compare", "app.py").stdout.count("agrees with CPython") == 2
