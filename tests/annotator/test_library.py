"""Loading a library in fresh processes: cold, warm, and after edits."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

FILES = {
    "__init__.py": "",
    "base.py": """
from __future__ import annotations
from collections.abc import Callable
from typing import TYPE_CHECKING
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import baked
if TYPE_CHECKING:
    from lib.user import Leaf
LIMIT = 10
BAKED = []
class Base:
    action: Callable[[int], int]
    leaf: Leaf | None
    def size(self) -> int: return 1
@baked
def table() -> Array[int]:
    BAKED.append(1)
    return array_of(int, [1, 2])
def wrapper(name, step):
    namespace = {"STEP": step, "__name__": __name__}
    exec("def wrapper(x): return x + STEP", namespace)
    function = namespace["wrapper"]
    function.__annotations__ = {"x": int, "return": int}
    function.__qualname__ = name
    return function
""",
    "user.py": """
from lib import base
class Leaf(base.Base): pass
ROOT = Leaf()
ROOT.action = base.wrapper("generated", base.LIMIT)
def limited(item: base.Base) -> int: return item.size() + base.LIMIT
def lookup(index: int) -> int: return base.table()[index]
""",
    "other.py": "def alone() -> int: return 7\n",
}
PROBE = """
import json, sys
from lib import base, other, user
from translator.annotator.unit import load_library
from translator.cache import Cache
from translator.flow.printer import format_graph
typed = []
def note(frame, event, arg):
    if event == "call" and frame.f_code.co_name == "infer":
        typed.append(frame.f_locals["name"])
sys.setprofile(note)
roots = [user.ROOT, user.limited, user.lookup, other.alone]
unit = load_library("lib", lambda: roots, ["lib"], Cache(sys.argv[1]))
sys.setprofile(None)
assert list(unit.exported().values()) == [user.ROOT]
assert unit.host_function(unit.name_of(user.ROOT.action)) is user.ROOT.action
assert unit.class_name(user.Leaf) == "lib.user.Leaf"
assert not base.BAKED
print(json.dumps({
    "typed": sorted(typed),
    "read_bytecode": "bytecode" in sys.modules,
    "graphs": {name: format_graph(unit.graph(name)) for name in unit.functions},
    "keys": {module: unit.module_key(module) for module in ("lib.base", "lib.user", "lib.other")},
    "prebuilt": {name: unit.class_of(value) for name, value in unit.prebuilt().items()},
}))
"""


@pytest.fixture
def load(tmp_path):
    (tmp_path / "lib").mkdir()
    for name, text in FILES.items():
        (tmp_path / "lib" / name).write_text(text)

    def run(cache="cache", seed="0"):
        environment = {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONHASHSEED": seed}
        command = [sys.executable, "-B", "-c", PROBE, cache]
        output = subprocess.check_output(command, cwd=tmp_path, env=os.environ | environment)
        return json.loads(output)

    return run


def test_a_warm_load_gives_the_same_and_reads_no_bytecode(load):
    cold, warm, reseeded = load(), load(), load("second cache", seed="1")
    assert cold["typed"] == list(cold["graphs"])
    assert "int_add(v0, 10)" in cold["graphs"]["lib.base.generated"]
    assert cold["prebuilt"] == {"lib.base.table.baked": "[int", "root0": "lib.user.Leaf"}
    assert warm == cold | {"typed": [], "read_bytecode": False}
    assert json.dumps(reseeded) == json.dumps(cold)


@pytest.mark.parametrize(
    ("file", "old", "new", "retyped"),
    [
        ("other.py", "7", "8", "other.alone"),
        ("base.py", "LIMIT = 10", "LIMIT = 11", "base.Base.size base.generated user.limited"),
        (
            "user.py",
            "Base): pass",
            "Base):\n def size(self) -> int: return 2",
            "user.Leaf.size user.limited user.lookup",
        ),
        ("user.py", "base.LIMIT)", "3)", "base.generated user.limited user.lookup"),
    ],
)
def test_an_edit_retypes_only_what_it_affects(load, tmp_path, file, old, new, retyped):
    before = load()
    (tmp_path / "lib" / file).write_text(FILES[file].replace(old, new))
    after, fresh = load(), load("second cache")
    assert after["typed"] == [f"lib.{name}" for name in retyped.split()]
    assert after == fresh | {"typed": after["typed"]}
    assert after["keys"] != before["keys"]
    assert (after["keys"]["lib.other"] == before["keys"]["lib.other"]) == (file != "other.py")
