"""The differential tester, and a share of the programs that `make fuzz` runs."""

import contextlib
import io
import sys
from dataclasses import replace

import pytest

from fuzz.campaign import BATCH_SIZE, batches, save
from fuzz.generator import LENGTHS, Program, generate
from fuzz.runner import Runner, Target, Unfit
from fuzz.shrinker import shrink
from tests.command import CHECKOUT
from translator.cache import Cache
from translator.specializer.evaluator import Evaluator

# Only CPython knows the path of the source, which no generated program shows.
DIFFERING = """
import sys
total = 0
for number in range(3):
    total += number
    if number == 1:
        print([total, 7, sys.argv[0].startswith("/") + total])
print(total)
"""


def output_of(source):
    with contextlib.redirect_stdout(io.StringIO()) as stream:
        exec(source, {})
    return stream.getvalue()


@pytest.fixture(scope="module")
def runner(warm_cache):
    return Runner(Cache(warm_cache))


def test_a_seed_gives_one_program():
    sources = [generate(seed).source for seed in range(30)]
    assert sources == [generate(seed).source for seed in range(30)]
    assert len(set(sources)) == len(sources)
    assert all(source.count("\n") in LENGTHS for source in sources)


def test_batches_keep_frames_apart_and_fail_guards_on_each_vm():
    found = list(batches(range(90)))
    assert sum(len(batch.programs) for batch in found) == 90
    assert max(len(batch.programs) for batch in found) == BATCH_SIZE
    kinds = {frozenset(program.sees_frames for program in batch.programs) for batch in found}
    assert kinds == {frozenset([False]), frozenset([True])}
    assert len({target for batch in found for target in batch.targets}) == 4


def test_seeded_share_agrees(warm_command):
    result = warm_command.ok(
        *("--count=24", "--jobs=1", "--shrink-seconds=0"),
        launcher=[sys.executable, "-m", "fuzz"],
        env={"PYTHONPATH": str(CHECKOUT)},
    )
    assert result.stdout.splitlines()[-1] == "24 programs agree with CPython, and 0 differ"


def test_shrinking_removes_statements_and_simplifies_expressions():
    def divides_by_zero(source):
        try:
            output_of(source)
        except Exception as error:
            return isinstance(error, ZeroDivisionError)
        return False

    source = (
        "import sys\n"
        "def f(a):\n"
        "    return a + 1\n"
        "for i in range(3):\n"
        "    print(f(i))\n"
        "    if i:\n"
        "        print([f(2), abs(-5) // 0])\n"
    )
    assert shrink(source, divides_by_zero) == "1 // 0\n"


def test_shrinking_keeps_what_the_fault_needs():
    source = "a = 1\nb = 2\nwhile a:\n    b = 3\n    break\n"
    assert shrink(source, lambda candidate: "break" in candidate) == "while a:\n    break\n"


def test_a_difference_is_blamed_on_its_program_and_shrunk(runner, tmp_path):
    agreeing, differing = Program("agreeing", "print(1)\n"), Program("differing", DIFFERING)
    faults = runner.check([agreeing, differing], [Target("clr")])
    assert list(faults) == [differing]
    small = replace(differing, source="import sys\nunused = 1\nprint(sys.argv)\n")
    saved = save(runner, small, faults[differing], tmp_path, 600).read_text()
    assert saved.startswith("# On clr, the output differs:\n# expected ")
    assert saved.endswith("\nimport sys\nprint(sys.argv)\n")


def test_a_dead_process_is_blamed_on_its_program(runner):
    dying = Program("dying", "import sys\nif not sys.argv[0].startswith('/'):\n    sys.exit(3)\n")
    faults = runner.check([dying, Program("agreeing", "print(1)\n")], [Target("clr")])
    assert {program: fault.kind for program, fault in faults.items()} == {dying: "exit status 3"}


def test_a_program_that_shows_an_address_is_unfit(runner):
    with pytest.raises(Unfit):
        runner.check([Program("address", "print(object())\n")], [Target("clr")])


def test_programs_agree_where_inlining_stops_early(runner, monkeypatch):
    monkeypatch.setattr(Evaluator, "max_depth", 7)
    assert runner.check([generate(seed) for seed in range(2054, 2058)], [Target("clr")]) == {}
