"""Restricted source beside what a pass makes of it."""

import textwrap

import pytest

from translator import pipeline
from translator.annotator.unit import load_program
from translator.optimizer.size import estimated_size

PRELUDE = """
from translator.restricted import hints
from translator.restricted.arrays import Array
from translator.restricted.context import Error

class Cell:
    value: int

def check(n: int) -> int:
    if n < 0:
        raise Error()
    return n

def bump(cell: Cell) -> int:
    cell.value += 1
    return cell.value

@hints.pure
def square(n: int) -> int:
    return n * n

def main(argv: Array[str]) -> int:
    return f(len(argv), Cell(), argv)

def f(n: int, cell: Cell, items: Array[str]) -> int:
"""


@pytest.fixture
def load(tmp_path, cache):
    def load_unit(body):
        path = tmp_path / "sample.py"
        path.write_text(PRELUDE + textwrap.indent(textwrap.dedent(body), "    "))
        return load_program(path, cache)

    return load_unit


@pytest.fixture
def after(load, cache):
    def dump(name, body):
        dumps = []
        options = pipeline.Options(dump_after=name, dump=dumps.append, verify=True)
        pipeline.build(load(body), "jvm", "app.jar", cache, options)
        (text,) = [each for each in dumps if " sample.f" in each.splitlines()[0]]
        return "; ".join(line.strip() for line in text.splitlines()[1:])

    return dump


def test_a_sketch_vanishes(after):
    body = """
        if hints.sketching():
            bump(cell)
        return hints.promote(n)
    """
    assert "bump" in after("hints", body)
    assert after("stack-code", body) == "load 1 'int'; return 'int'"


def test_unused_values_go_and_effects_stay(after):
    text = after("dead-code", "square(cell.value + n)\ncheck(n)\nbump(cell)\nreturn 0")
    assert "check" in text and "bump" in text
    assert "square" not in text and "getfield" not in text and "int_add" not in text


def test_a_loop_needs_no_moves_and_its_dead_counter_goes(after):
    body = """
        unused = 0
        while n < len(items):
            n += 2
            unused += 1
        return n
    """
    test = "load 1 'int'; load 3 '[str'; array_len; widen; jump_if 'int'"
    assert after("stack-code", body) == (
        f"{test} 'ge' 2; 1:; load 1 'int'; int 2; int_add; store 1 'int'; {test} 'lt' 1; "
        "2:; load 1 'int'; return 'int'"
    )


def test_small_numbers_are_not_widened(after):
    text = after("stack-code", "return 1 if len(items) > 2 and len(items[0]) == 3 else 0")
    assert "widen" not in text and "narrow" not in text


def test_only_calls_that_can_raise_and_are_not_last_are_checked(after):
    assert after("context", "bump(cell)\nreturn check(check(n))").count("check_pending") == 1


def test_a_read_does_not_move_past_a_write(after):
    text = after("stack-code", "old = cell.value\nreturn bump(cell) - old")
    assert text.index("getfield") < text.index("store") < text.index("bump")
    assert "store" not in after("stack-code", "return cell.value - bump(cell)")


def test_handlers_come_last(after):
    body = """
        try:
            n = check(n)
        except Error:
            return bump(cell)
        return square(n)
    """
    text = after("stack-code", body)
    assert text.index("square") < text.index("bump")


def test_estimated_size_grows_with_the_code(load):
    small, large = (
        estimated_size(load("bump(cell)\n" * n + "return n").graph("sample.f")) for n in (1, 50)
    )
    assert 0 < small < 30 < 200 < large < 1000


def test_an_unknown_pass_is_refused(load, cache):
    with pytest.raises(ValueError, match="no pass is named folding"):
        pipeline.build(load("return n"), "jvm", "app.jar", cache, pipeline.Options("folding"))
