"""What the fast paths of the proposal's two examples are made of, on the VMs."""

import re
import subprocess
import sys

import pytest

from tests.command import CHECKOUT, SUFFIXES, run_output
from tests.python.emitted import calls, methods_of, turn_of_loop

VERIFY = """
import sys
from pathlib import Path
from translator import pipeline
from translator.cache import Cache
from translator.flow.program import Scope
from translator.flow.verifier import verify
from translator.python import translation

cache, options, settings = Cache(sys.argv[1]), pipeline.Options(), translation.Settings()
unit = translation.specialize_program(Path(sys.argv[2]), cache, options, settings)
assert len(unit.graphs) > 50
for graph in unit.graphs.values():
    verify(graph, Scope(unit))
"""
SOURCE_CLASS = """
class Source{0}:
    def __init__(self):
        self.closed = 0
    def read(self):
        return "data {0}"
    def close(self):
        self.closed += 1
"""
READ_DATA = """
def read_data(source):
    data = source.read()
    source.close()
    return data

def close_all(sources):
    for source in sources:
        source.close()

class Handle:
    def close(self):
        pass

sources = [{0}]
print([read_data(source) for source in sources][-1])
close_all([Handle(), *sources])
vars(sources[1])["read"] = lambda: "tainted"
print(read_data(sources[0]), read_data(sources[1]), sources[1].closed)
"""


@pytest.fixture
def translate(warm_command, folder, backend):
    def translate_file(program):
        output = folder / f"app{SUFFIXES[backend]}"
        warm_command.ok(f"--backend={backend}", program, "-o", output)
        return output

    return translate_file


@pytest.fixture
def many_sources(folder):
    classes = "".join(SOURCE_CLASS.format(number) for number in range(8))
    instances = ", ".join(f"Source{number}()" for number in range(8))
    source = classes + READ_DATA.format(instances)
    (folder / "app.py").write_text(source)
    return folder / "app.py"


@pytest.mark.parametrize(
    "program", ["tests/cases/paths/tainted_objects.py", "bench/programs/rule_engine.py"]
)
def test_derived_graphs_are_well_formed(warm_cache, program):
    """In a process of its own, since the runtime must be loaded before any of it has run."""
    subprocess.run([sys.executable, "-c", VERIFY, warm_cache, CHECKOUT / program], check=True)


def test_a_turn_of_fibo_makes_no_call_and_no_allocation(translate):
    methods = methods_of(translate(CHECKOUT / "tests/cases/paths/overflow_mid_function.py"))
    turn = turn_of_loop(methods["program.__main__.fibo.fast"])
    assert {"ladd", "add"} & {instruction.opcode for instruction in turn}
    assert calls(turn) == []


def test_read_data_calls_through_an_interface_behind_is_tainted(translate, many_sources, backend):
    output = translate(many_sources)
    instructions = methods_of(output)["program.__main__.read_data.fast"]
    dispatched = [each for each in instructions if each.opcode in ("invokeinterface", "callvirt")]
    assert ["read" in each.operand for each in dispatched] == [True, False]
    assert all("Interface" in each.operand for each in dispatched)
    made = calls(instructions)
    for each in dispatched:
        assert "is_tainted" in made[made.index(each.operand) - 1]
    assert run_output(backend, output).stdout == "data 7\ndata 0 tainted 3\n"


def test_interfaces_are_merged_and_derived(warm_command, many_sources, folder):
    warm_command.ok("--backend=jvm", many_sources)
    interfaces = ("py.program.Interface", "py.program.Interface$23$2")
    listing = warm_command.ok(*interfaces, launcher=["javap", "-cp", "app.jar"]).stdout
    narrow, wide = sorted(listing.split("}")[:2], key=lambda text: "extends" not in text)
    assert "extends py.program.Interface" in narrow and "read" in narrow and "close" in narrow
    assert "close" in wide and "read" not in wide


DISSOLVED = """
LIMIT = 2**64 - 1

class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y
    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)
    @property
    def size(self):
        return abs(self.x) + abs(self.y)

def objects(count):
    total = 0.0
    for index in range(count):
        total += (Vector(index * 0.5, 1.0) + Vector(2.0, total)).size
    return total

def expressions(rows):
    best = 0
    for row in rows:
        best = max(best, sum(item * best for item in row if item % 2))
    return best

def steps(count):
    for index in range(count):
        if index % 3:
            yield index, index * 0.5

def generators(count):
    total = 0.0
    for index, half in steps(count):
        total += index * half
    return total

def keys(items, target):
    odd = sum(map(lambda item: item * item, filter(lambda item: item & 1, range(target))))
    return odd + min(items, key=lambda item: abs(item.x - target)).x

def hashing(count):
    state = 1
    for index in range(count):
        state = (state * 6364136223846793005 + index) & LIMIT
        state ^= state >> 33
    return state % 1000

def handled(items):
    total = 0
    try:
        for index, item in enumerate(items):
            total += index * item
    except TypeError:
        return None
    return total

print(objects(9), expressions([[1, 2, 3], [4]]), hashing(9), handled([1, 2]))
print(generators(9), keys([Vector(1.0, 2.0), Vector(5.0, 2.0)], 4))
area = 0
for step in range(1000):
    area += step * 0.5
print(area)
"""


def test_loops_dissolve_into_arithmetic(warm_command, folder):
    (folder / "app.py").write_text(DISSOLVED)
    dump = warm_command.ok("--backend=jvm", "--dump-after=jumps", "app.py").stdout
    functions = "objects expressions generators keys hashing handled".split()
    for name in (*(f"{each}.fast" for each in functions), "<module>.resume"):
        function = next(text for text in dump.split("\n\n") if f"{name} -> " in text)
        assert not re.search(r"call\w*\[|new\w*\(", _in_loops(function)), name


def _in_loops(function):
    """The text of the blocks that can be reached from themselves and are not cold."""
    blocks = {re.match(r"b\d+", text)[0]: text for text in re.split(r"\n(?=b\d)", function)[1:]}
    blocks = {name: text for name, text in blocks.items() if "cold" not in text}
    found = ""
    for start in blocks:
        reached = []
        for name in (work := [start]):
            following = set(re.findall(r"\bb\d+", blocks[name].partition("\n")[2])) & blocks.keys()
            work += following - set(reached)
            reached += following
        found += blocks[start] if start in reached else ""
    assert found
    return found
