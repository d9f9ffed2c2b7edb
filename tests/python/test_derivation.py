"""The compiler is derived from the interpreter: editing `interp/` alone changes compiled code."""

import re
import shutil
import sys

import pytest

from tests.command import CHECKOUT, Command

PROGRAM = """
class Point:
    def __init__(self):
        self.colour = 1
        self.color = 2

def add(a, b):
    for _ in range(3):
        a = a + b
    return a

def read(point):
    for _ in range(3):
        found = point.colour
    return found

def double(n):
    for _ in range(3):
        n = n.doubled()
    return n

print(add(10, 1), read(Point()), double(5))
"""
EDITS = [
    ("objects/ints.py", "result = wrap_add(a, b)", "result = wrap_add(a, b) + 100"),
    (
        "objects/attributes.py",
        "    w_member = w_type.lookup(name)\n    if w_member is None:\n",
        '    if name.text == "colour":\n        name = COLOR\n'
        "    w_member = w_type.lookup(name)\n    if w_member is None:\n",
    ),
]
ADDITIONS = {
    "objects/attributes.py": 'from interp.objects.strings import intern\nCOLOR = intern("color")\n',
    "objects/int_methods.py": (
        "@method(types.INT)\n@inline\ndef doubled(self: W_Int, /) -> int:\n"
        "    return self.value * 2\n"
    ),
}


@pytest.fixture(scope="module")
def edited(tmp_path_factory, warm_cache):
    """The command, with an edited copy of `interp/` ahead of the real one."""
    folder = tmp_path_factory.mktemp("edited")
    copy = shutil.copytree(CHECKOUT / "interp", folder / "packages" / "interp")
    for file, old, new in EDITS:
        text = (copy / file).read_text()
        assert text.count(old) == 1
        (copy / file).write_text(text.replace(old, new))
    for file, addition in ADDITIONS.items():
        (copy / file).write_text((copy / file).read_text() + addition)
    (folder / "app.py").write_text(PROGRAM)
    command = Command(folder, shutil.copytree(warm_cache, folder / "cache", ignore=_unfinished))
    command.environment["PYTHONPATH"] = f"{copy.parent}:{CHECKOUT}"
    return lambda *words: command.ok(
        *words, "app.py", launcher=[sys.executable, "-m", "translator"]
    )


def _unfinished(folder, names):
    """Other tests may be writing to the cache."""
    return [name for name in names if name.startswith((".", "tmp"))]


def test_the_fast_path_computes_what_the_edited_interpreter_does(edited, backend):
    result = edited(f"--backend={backend}", "--run", "--count-paths")
    assert result.stdout == "313 2 40\n"
    for function in ("add", "read", "double"):
        assert re.search(rf"__main__\.{function}:\d+ entries=1 exits=0\n", result.stderr)


def test_an_added_method_is_inlined_and_unboxed(edited):
    dump = edited("--dump-after=jumps").stdout
    (function,) = [text for text in dump.split("\n\n") if "__main__.double.fast -> int" in text]
    warm = [block for block in re.split(r"\n(?=b\d)", function) if "cold" not in block]
    assert "int_mul" in "".join(warm)
    assert not re.search(r"call\w*\[|new\(", "".join(warm))
