import runpy
import textwrap

import pytest

from translator.flow.builder import build_graph
from translator.flow.printer import format_graph


@pytest.fixture
def graph_of(tmp_path):
    def build(source):
        (tmp_path / "m.py").write_text(textwrap.dedent(source))
        return build_graph(runpy.run_path(str(tmp_path / "m.py"))["f"].__code__)

    return build


def names(graph):
    return [op.attr or op.name for block in graph.blocks() for op in block.ops]


def test_only_what_varies_and_is_live_becomes_a_parameter(graph_of):
    graph = graph_of("""
        def f(a, b):
            for dead in a:
                b = b + dead
            return b
        """)
    assert format_graph(graph).splitlines()[1:] == [
        "b0(v0, v1):",
        "    goto b1",
        "b1:",
        "    v2 = iter(v0)",
        "    v3 = iter_start(v2)",
        "    goto b2(v1, v3)",
        "b2(v4, v5):",
        "    v6 = iter_more(v2, v5)",
        "    if v6 then b3 else b5",
        "b3:",
        "    v7 = iter_item(v2, v5)",
        "    v8 = iter_step(v2, v5)",
        "    goto b4",
        "b4:",
        "    v9 = binary[+](v4, v7)",
        "    goto b2(v9, v8)",
        "b5:",
        "    v10 = return(v4)",
        "    unreachable",
    ]


@pytest.mark.parametrize(
    "statement",
    [
        "assert gone()",
        "assert 0 < gone() < 9, f'{gone()!r}'",
        "assert (\n gone() == 1\n or not gone()\n ), gone",
        "assert all(gone(x) for x in gone)",
        "assert gone(1 if a else 2)",
        "assert a or isinstance(gone, gone)",
        "assert a is None or isinstance(gone, gone)",
    ],
)
def test_an_assert_vanishes_and_its_surroundings_stay(graph_of, statement):
    graph = graph_of(f"def f(a):\n if before(): {statement}\n after()\n")
    assert names(graph) == ["before", "call", "truth", "after", "call", "const", "return"]


@pytest.mark.parametrize(
    "test", ["isinstance(a, C)", "a and isinstance(a, C) and a.x", "a is None or isinstance(a, C)"]
)
def test_an_asserted_class_is_assumed(graph_of, test):
    graph = graph_of(f"def f(a):\n assert {test}\n return a\n")
    assert names(graph) == ["isinstance", "C", "call", "assume", "return"]
