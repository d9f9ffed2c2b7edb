"""Any backend's output: its names, its size, how it stops, and that it is always the same."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.backends.units import ERROR, HandUnit, constant, lines
from translator.backends.registry import suffix_of
from translator.flow.model import Block, Branch, Goto, Link, Propagate, Var
from translator.flow.types import BOOL, INT, STR

ROOT = Path(__file__).parents[2]
ODD_NAMES = [
    "<lambda>",
    "a.b",
    "a$$b",
    "a/b",
    "a;[b",
    "é\ud800😀",
    "<init>",
    ".ctor",
    "java.lang.Object",
]
ODD_NAMES += ["x" * 2000, "x" * 2001, "a..b.", "twinpath.Main"]


def test_any_text_can_name_a_class_a_member_or_the_output(backend, run):
    unit = HandUnit()
    main = unit.main()
    for number, name in enumerate(ODD_NAMES):
        unit.add_class(name, module=name, **{name: INT})
        method = unit.define(name, [name], INT, module=name, method=name)
        method.give(method.op("getfield", method.params[0], result=INT, attr=(name, name)))
        instance = main.op("new", result=name)
        main.op("setfield", instance, number, attr=(name, name))
        main.say(main.op("call_method", instance, result=INT, attr=(name, name)))
    main.give(0)
    name = "my app, v=1.é" + suffix_of(backend)
    assert lines(run(unit, name=name)) == [str(number) for number in range(len(ODD_NAMES))]


def long_loop(steps):
    """Runs a body of `steps` additions three times, with 300 values alive around it."""
    unit = HandUnit()
    main = unit.main()
    zero = main.op("array_len", main.params[0], result=INT)
    kept = [main.op("int_add", zero, number, result=INT) for number in range(300)]
    turn, total = Var(INT), Var(INT)
    header, body, end = Block([turn, total]), Block(), Block()
    main.block.exit, main.block = Goto(Link(header, [constant(0), constant(0)])), header
    header.exit = Branch(main.op("int_lt", turn, 3, result=BOOL), Link(body, []), Link(end, []))
    main.block, value = body, total
    for _ in range(steps):
        value = main.op("int_add", value, 1000, result=INT)
    body.exit = Goto(Link(header, [main.op("int_add", turn, 1, result=INT), value]))
    main.block = end
    for each in kept:
        total = main.op("int_add", total, each, result=INT)
    main.say(total)
    main.give(0)
    return unit


def test_far_jumps_and_many_locals(run):
    assert lines(run(long_loop(9000), verify=False)) == [str(27_000_000 + sum(range(300)))]


def test_arguments_status_and_deep_recursion(run):
    unit = HandUnit()
    depth = unit.define("depth", [INT], INT)
    bottom = Link(Block(), [])
    depth.op("guard", depth.op("int_gt", depth.params[0], 0, result=BOOL), True, link=bottom)
    less = depth.op("int_sub", depth.params[0], 1, result=INT)
    depth.give(depth.op("int_add", depth.op("call", less, result=INT, attr="depth"), 1, result=INT))
    depth.block = bottom.target
    depth.give(0)
    main = unit.main()
    main.say(main.op("array_get", main.params[0], 1, result=STR))
    main.say(main.op("call", 1_000_000, result=INT, attr="depth"))
    main.give(5)
    result = run(unit, "one", "two words")
    assert (result.returncode, result.stdout) == (5, b"two words\n1000000\n")


@pytest.mark.parametrize("fault", ["uncaught", "unreachable", "Index"])
def test_a_fault_is_reported_with_status_70(run, fault):
    unit = HandUnit()
    main = unit.main()
    if fault == "uncaught":
        main.op("raise", main.op("new", result=ERROR))
        main.block.exit = Propagate()
    elif fault == "Index":
        main.op("array_set", main.params[0], 4, "out of range")
    result = run(unit)
    assert result.returncode == 70
    assert result.stderr.startswith(b"internal error: ") and fault.encode() in result.stderr


def test_output_does_not_depend_on_the_hash_seed(backend, tmp_path):
    script = """if True:
        import sys
        from tests.backends.random_graphs import add_main, add_mix, random_unit
        from tests.backends.test_linking import make_program, make_runtime
        from translator.cache import Cache, digest
        from translator.pipeline import Options, build
        unit, names = random_unit(3, functions=40, modules=3)
        add_mix(unit)
        add_main(unit, names)
        for each in (unit, make_program(make_runtime())):
            files = build(each, sys.argv[2], sys.argv[3], Cache(sys.argv[1]), Options())
            print(digest(*files, *files.values()))
    """
    outputs = [
        subprocess.check_output(
            [sys.executable, "-c", script, tmp_path / seed, backend, f"app{suffix_of(backend)}"],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    ]
    assert outputs[0] == outputs[1] and len(outputs[0].split()) == 2
