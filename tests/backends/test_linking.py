"""Programs on a runtime, the cache, and the prebuilt heap."""

import sys
from types import SimpleNamespace

import pytest

from tests.backends.units import HandUnit, Instance, lines
from translator.flow.model import Const, FunctionRef
from translator.flow.types import BOOL, FLOAT, INT, STR
from translator.restricted.arrays import array_of
from translator.restricted.host import float_to_bits
from translator.restricted.words import WORD_MIN

NODE, UNARY = "base.Node", "(int)int"
TEXT = "\0é\ud800" * 30_000


def make_runtime(factor=2, can_raise=False, weight=WORD_MIN):
    runtime = HandUnit(entry=None)
    fields = {"next": NODE, "weight": INT, "size": FLOAT, "text": STR, "act": UNARY}
    runtime.add_class(NODE, module="nodes", **fields)
    runtime.define("base.Node.kind", [NODE], INT, module="nodes", method="kind").give(1)
    scale = runtime.define("scale", [INT], INT, module="scaling", can_raise=can_raise)
    scale.give(scale.op("int_mul", scale.params[0], factor, result=INT))

    inner = Instance(NODE, weight=weight, size=-0.0, text=TEXT)
    inner.act, inner.next = FunctionRef("scale"), Instance(NODE, next=inner)
    runtime.objects["ring"] = inner.next
    runtime.baked["table"] = array_of(int, range(-5000, 5000))
    look = runtime.define("look", [INT], INT, module="users")
    index = look.op("call", look.params[0], result=INT, attr="scale")
    look.give(look.op("array_get", Const(runtime.baked["table"], "[int"), index, result=INT))
    ring = runtime.define("ring", [], NODE, module="users")
    ring.give(Const(runtime.objects["ring"], NODE))
    runtime.keys = dict.fromkeys(("support", "nodes", "users"), "1")
    runtime.keys["scaling"] = f"{factor} {can_raise}"
    return runtime


def make_program(runtime):
    program = HandUnit(runtime)
    program.add_class("Sized", options={"is_interface": True})
    program.declare("Sized.size", ["Sized", FLOAT], INT, method="size")
    program.add_class("Leaf", NODE, options={"final": True, "interfaces": ["Sized"]})
    program.define("Leaf.size", ["Leaf", FLOAT], INT, method="size").give(40)
    kind = program.define("Leaf.kind", ["Leaf"], INT, method="kind")
    inherited = kind.op("call", kind.params[0], result=INT, attr="base.Node.kind")
    kind.give(kind.op("int_add", inherited, 10, result=INT))
    hot = program.define("hot", [INT], INT, hints=frozenset({"hot"}))
    hot.give(hot.op("int_sub", 0, hot.params[0], result=INT))

    main = program.main()

    def field(instance, name):
        type_ = runtime.classes[NODE].fields[name].type
        return main.op("getfield", instance, result=type_, attr=(NODE, name))

    inner = runtime.objects["ring"].next
    leaf = Const(Instance("Leaf", next=inner, act=FunctionRef("hot")), "Leaf")
    ring = main.op("call", result=NODE, attr="ring")
    main.say(main.op("ref_eq", field(ring, "next"), Const(inner, NODE), result=BOOL))
    main.say(main.op("ref_eq", field(field(leaf, "next"), "next"), ring, result=BOOL))
    main.say(field(Const(inner, NODE), "weight"))
    main.say(field(Const(inner, NODE), "size"))
    main.say(main.op("host", field(Const(inner, NODE), "text"), TEXT, result=BOOL, attr="str_eq"))
    for function in (field(Const(inner, NODE), "act"), field(leaf, "act")):
        main.say(main.op("call_indirect", function, 21, result=INT))
    main.say(main.op("ref_eq", field(ring, "act"), Const(None, "null"), result=BOOL))
    scale = Const(FunctionRef("scale"), UNARY)
    main.say(main.op("ref_eq", field(Const(inner, NODE), "act"), scale, result=BOOL))
    main.say(main.op("call_method", leaf, result=INT, attr=(NODE, "kind")))
    main.say(main.op("call", leaf, result=INT, attr="base.Node.kind"))
    for instance in (leaf, ring):
        main.say(main.op("isinstance", instance, result=BOOL, attr="Sized"))
    sized = main.op("cast", leaf, result="Sized")
    main.say(main.op("call_method", sized, 0.5, result=INT, attr=("Sized", "size")))
    main.say(main.op("call", 3, result=INT, attr="look"))
    main.give(0)
    return program


def expected(factor=2, weight=WORD_MIN):
    values = [1, 1, weight, float_to_bits(-0.0), 1, 21 * factor, -21, 1, 1, 11, 1, 1, 0, 40]
    return [str(value) for value in (*values, 3 * factor - 5000)]


def test_a_program_shares_classes_and_objects_with_its_runtime(run):
    assert lines(run(make_program(make_runtime()))) == expected()


def test_a_cached_runtime_is_not_loaded(build, run):
    cold = build(make_program(make_runtime())).read_bytes()
    runtime = make_runtime()
    assert build(make_program(runtime)).read_bytes() == cold
    assert runtime.loaded == []


@pytest.mark.parametrize(
    ("change", "lowered", "output"),
    [
        ({"factor": 3}, ["scale"], expected(factor=3)),
        ({"can_raise": True}, ["scale", "look", "ring"], expected()),
    ],
)
def test_an_edit_lowers_only_the_modules_that_depend_on_it(build, run, change, lowered, output):
    build(make_program(make_runtime()))
    runtime = make_runtime(**change)
    assert lines(run(make_program(runtime))) == output
    assert runtime.loaded == ["prebuilt", *lowered]


def test_an_edit_to_data_alone_relinks_the_runtime(build, run, tmp_path, monkeypatch):
    source = tmp_path / "nodes.py"
    monkeypatch.setitem(sys.modules, "nodes", SimpleNamespace(__file__=source))
    source.write_text("WEIGHT = 4")
    build(make_program(make_runtime(weight=4)))
    source.write_text("WEIGHT = 5")
    runtime = make_runtime(weight=5)
    assert lines(run(make_program(runtime))) == expected(weight=5)
    assert runtime.loaded == ["prebuilt"]


def test_many_function_values_and_types(run):
    unit, count = HandUnit(), 120
    unit.add_class(NODE, act=UNARY)
    nodes = []
    for number in range(count):
        unit.add_class(f"Kind{number}", NODE)
        add = unit.define(f"add{number}", [INT], INT)
        add.give(add.op("int_add", add.params[0], number, result=INT))
        nodes.append(Instance(f"Kind{number}", act=FunctionRef(f"add{number}")))
    main, table = unit.main(), Const(array_of(NODE, nodes), f"[{NODE}")
    for number in range(count):
        node = main.op("array_get", table, number, result=NODE)
        node = main.op("checked_cast", node, result=f"Kind{number}")
        act = main.op("getfield", node, result=UNARY, attr=(NODE, "act"))
        main.say(main.op("call_indirect", act, 1000, result=INT))
    main.give(0)
    assert lines(run(unit)) == [str(1000 + number) for number in range(count)]
