from types import SimpleNamespace

import pytest

from translator.flow.model import Block, Branch, Const, Goto, Graph, Link, Op, Return, Var
from translator.flow.printer import format_graph
from translator.flow.program import ClassDef, Field, Function, Scope
from translator.flow.serialize import dump_graph, load_graph
from translator.flow.verifier import VerificationError, verify

ONE, TEXT = Const(1, "int"), Const("a", "str")
SCOPE = Scope(
    SimpleNamespace(
        base=None,
        classes={"m.C": ClassDef("m.C", "m", fields={"size": Field("int")})},
        functions={"m.f": Function("m.f", "m", ("bool",), "int")},
    )
)


def sound():
    flag, called, total, merged = Var("bool"), Var("int"), Var("int"), Var("int")
    join = Block([merged], [], Return(merged))
    handler = Block([], [], Return(ONE))
    call = Op("call", [flag], called, "m.f", Link(handler, []))
    add = Op("int_add", [called, ONE], total)
    side = Block([], [call, add], Goto(Link(join, [total])))
    entry = Block([flag], [], Branch(flag, Link(side, []), Link(join, [ONE])))
    return SimpleNamespace(graph=Graph("m.f", entry, "int"), **locals())


BREAKAGES = [
    (lambda g: setattr(g.join, "exit", Return(g.total)), "not dominated"),
    (lambda g: setattr(g.handler, "exit", Return(g.called)), "not dominated"),
    (lambda g: g.side.ops.append(g.add), "defined twice"),
    (lambda g: g.side.exit.link.args.clear(), "expected 1 values, not 0"),
    (lambda g: setattr(g.side.exit.link, "args", [TEXT]), "expected int, not str"),
    (lambda g: setattr(g.join, "exit", Goto(Link(g.entry, [g.flag]))), "the entry block"),
    (lambda g: setattr(g.add, "args", [ONE, TEXT]), r"int_add\(1, 'a'\)`: expected int, not str"),
    (lambda g: setattr(g.add, "name", "int_lt"), "gives bool, not int"),
    (lambda g: setattr(g.add, "name", "int_pow"), "no such operation"),
    (lambda g: setattr(g.add, "link", Link(g.handler, [])), "only calls and guards"),
    (lambda g: setattr(g.call, "attr", "m.g"), "'m.g' is not declared"),
    (lambda g: setattr(g.call, "args", [ONE]), "expected bool, not int"),
    (lambda g: g.side.ops.append(Op("getfield", [TEXT], None, ("m.C", "size"))), "expected m.C"),
    (lambda g: g.side.ops.append(Op("array_len", [TEXT])), "expected an array"),
    (lambda g: g.side.ops.append(Op("host", [ONE], None, "str_len")), "expected str, not int"),
    (lambda g: setattr(g.entry.exit, "condition", ONE), "expected bool, not int"),
    (lambda g: setattr(g.handler, "exit", Return(None)), "expected 1 values, not 0"),
    (lambda g: setattr(g.graph, "result", "str"), "differ from the declaration"),
]


def test_a_sound_graph_passes_and_survives_storage():
    graph = sound().graph
    copy = load_graph(dump_graph(graph), "", lambda key: key)
    verify(copy, SCOPE)
    assert format_graph(copy) == format_graph(graph)


@pytest.mark.parametrize(("breakage", "message"), BREAKAGES)
def test_a_broken_graph_is_named(breakage, message):
    parts = sound()
    breakage(parts)
    with pytest.raises(VerificationError, match=f"in m.f, at .*{message}"):
        verify(parts.graph, SCOPE)
