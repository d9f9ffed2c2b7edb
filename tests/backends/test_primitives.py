"""Every host primitive and every arithmetic operation, on edge values, against its Python body."""

import itertools
import math
import os
import subprocess
import time

from tests.backends.units import HandUnit, constant, lines
from translator import vms
from translator.flow.model import Block, Branch, Const, Goto, Link, Return, Var
from translator.flow.operations import OPERATIONS
from translator.flow.types import BOOL, BUILDER, FLOAT, INT, STR, WEAK
from translator.restricted import host
from translator.restricted.arrays import Byte, array_of
from translator.restricted.words import WORD_MAX, WORD_MIN

INTS = [0, 1, -1, 7, -128, 1 << 31, -(1 << 31) - 1, WORD_MAX, WORD_MIN]
FLOATS = [0.0, -0.0, 1.0, -2.5, 5e-324, 1.7e308, math.inf, -math.inf, math.nan]
TEXTS = ["", "a", "ab", "B", "a\0", "é", "\ud800", "\uffff", "ss", "ß"]
TEXT = "a\0bé\ud800ab\uffff"
VALUES = {INT: INTS, FLOAT: FLOATS, STR: TEXTS, BOOL: [False, True]}
DIVISIONS = [(a, b) for a in INTS for b in INTS if b and (a, b) != (WORD_MIN, -1)]
SHIFTS = list(itertools.product(INTS, [0, 1, 31, 32, 63]))
APPROXIMATE = "pow exp log log10 sin cos tan asin acos atan atan2 sinh cosh tanh cbrt".split()
# Arguments, where not every value of the parameters' types is allowed.
DOMAINS = {
    "str_unit": [(TEXT, index) for index in range(len(TEXT))],
    "str_from_unit": [(0,), (65,), (0xD800,), (0xFFFF,)],
    "str_slice": [(TEXT, 0, 0), (TEXT, 1, 5), (TEXT, 0, 8), (TEXT, 8, 8)],
    "str_find": [(TEXT, part, start) for part in TEXTS for start in (0, 1, 8)],
    "str_find_unit": [(TEXT, unit, at) for unit in (0, 97, 99, 0xD800) for at in (0, 1, 8)],
    **dict.fromkeys(("ascii_lower", "ascii_upper"), [("",), ("".join(map(chr, range(128))),)]),
    "str_concat3": [("", "", ""), ("a", TEXT, "é")],
    "str_concat4": [("", "a", "", "b"), ("a", TEXT, "é", "ß")],
    "str_repeat": list(itertools.product(TEXTS, [0, 1, 5])),
    "str_replace": [(TEXT, old, new) for old in TEXTS[1:] for new in ("", "x", "a\0")],
    "str_utf8_length": [("",), ("a\0",), ("é\uffff",), ("\ud834\udd1e",)],
    "str_to_utf8": [("",), ("a\0",), ("\ufeffé\uffff",), ("\ud834\udd1e",)],
    "str_from_utf8": [("",), ("\xef\xbb\xbfa\0\xc3\xa9",), ("\xf0\x9d\x84\x9e",), ("a\xffb",)],
    "multiply_high_naturals": [(a, b) for a in INTS for b in INTS if min(a, b) >= 0],
    "float_parse": [(text,) for text in "0e0 1e23 5e-324 2e-324 1e999 9007199254740993e0".split()],
    "float_from_bits": [(bits,) for bits in (0, 1, WORD_MIN, 0x7FF << 52, 1 << 62)],
    "float_to_bits": [(value,) for value in FLOATS[:-1]],
    "single_to_bits": [(value,) for value in (*FLOATS[:-1], 0.1, 1e-40, 3.4028235e38)],
    "float_to_int": [(value,) for value in (0.0, -0.9, 2.5, -2.5, -(2.0**63), 2.0**62)],
    **dict.fromkeys(("int_div", "int_rem"), DIVISIONS),
    **dict.fromkeys(("int_shl", "int_shr", "int_ushr"), SHIFTS),
    **{f"float_{name}": [(0.25,), (0.875,)] for name in APPROXIMATE},
    **dict.fromkeys(("float_pow", "float_atan2"), [(0.5, -3.25), (1e300, 2.0)]),
}


def check(writer, value, expected, name):
    """Print whether `value` is `expected`."""
    if value.type == STR:
        same = writer.op("host", value, expected, result=BOOL, attr="str_eq")
    elif name.endswith("_compare"):
        relation = "int_lt" if expected < 0 else "int_gt" if expected else "int_eq"
        same = writer.op(relation, value, 0, result=BOOL)
    elif value.type != FLOAT:
        same = writer.op("bool_to_int", value, result=INT) if value.type == BOOL else value
        same = writer.op("int_eq", same, int(expected), result=BOOL)
    elif math.isnan(expected):
        same = writer.op("float_ne", value, value, result=BOOL)
    else:
        bits = writer.op("host", value, result=INT, attr="float_to_bits")
        error = writer.op("int_sub", bits, host.float_to_bits(expected), result=INT)
        slack = int(name.removeprefix("float_") in APPROXIMATE)
        error = writer.op("int_add", error, slack, result=INT)
        same = writer.op("uint_lt", error, 2 * slack + 1, result=BOOL)
    writer.say(same)


def failures(run, operations):
    """`operations` are (name, parameter types, result type, Python body, what writes it)."""
    unit = HandUnit()
    main, cases = unit.main(), []
    for number, (name, params, result, body, write) in enumerate(operations):
        writer = unit.define(f"test{number}", [], "void")
        for args in DOMAINS.get(name) or itertools.product(*(VALUES[each] for each in params)):
            value = write(writer, name, list(map(Const, args, params)), result)
            check(writer, value, body(*args), name)
            cases.append((name, args))
        writer.give()
        main.op("call", attr=f"test{number}")
    main.give(0)
    answers = lines(run(unit, optimize=False))
    return [case for case, answer in zip(cases, answers, strict=True) if answer != "1"]


def test_pure_primitives(run):
    def write(writer, name, args, result):
        return writer.op("host", *args, result=result, attr=name)

    def wide(type_):
        return INT if type_ == "int32" else type_

    operations = [
        (name, [wide(param) for param in each.params], wide(each.result), each.body, write)
        for name, each in host.PRIMITIVES.items()
        if each.pure
    ]
    assert failures(run, operations) == []


def test_operations_as_values_and_as_branches(run):
    def as_value(writer, name, args, result):
        return writer.op(name, *args, result=result)

    def as_guard(expected):
        def write(writer, name, args, result):
            after = Block([Var(BOOL)])
            link = Link(after, [constant(not expected)])
            writer.op("guard", writer.op(name, *args, result=BOOL), expected, link=link)
            writer.block.exit, writer.block = Goto(Link(after, [constant(expected)])), after
            return after.params[0]

        return write

    operations = [
        (name, each.params, each.result, each.fold, write)
        for name, each in OPERATIONS.items()
        if each.fold
        for write in (as_value, as_guard(True), as_guard(False))[: 3 if each.result == BOOL else 1]
    ]
    assert failures(run, operations) == []


def test_impure_primitives(run, monkeypatch):
    monkeypatch.setenv("TWINPATH_TEST", "set")
    unit = HandUnit()
    main, used = unit.main(), {"write_stream"}

    def call(name, *args, result=None):
        used.add(name)
        return main.op("host", *args, result=result, attr=name)

    builder = call("builder_new", result=BUILDER)
    call("builder_add", builder, "ab")
    call("builder_add_unit", builder, 67)
    call("builder_add_slice", builder, "01234", 1, 3)
    main.say(call("builder_text", builder, result=STR))
    middle = call("builder_slice", builder, 1, 4, result=STR)
    main.say(call("str_join", middle, Const(array_of(str, ["x", "", "y"]), "[str"), result=STR))
    main.say(call("environment", "TWINPATH_TEST", result=STR))
    unset = call("environment", "TWINPATH_UNSET", result=STR)
    main.say(main.op("ref_eq", unset, Const(None, "null"), result=BOOL))
    main.say(call("output_is_terminal", result=BOOL))
    data = main.op("new_array", 8, result="[byte")
    count = call("read_input", data, 20_000, result=INT)
    call("write_stream", 2, data, count, result=BOOL)
    main.say(main.op("array_get", data, 0, result=INT))
    main.say(call("read_input", data, 20_000, result=INT))
    start = call("monotonic_ns", result=INT)
    call("sleep_ms", 30)
    main.say(main.op("int_sub", call("monotonic_ns", result=INT), start, result=INT))
    main.say(call("wall_clock_ns", result=INT))
    for _ in range(2):
        main.say(call("identity_hash", builder, result=INT))
    call("start_watcher")
    call("rearm_heap_alarm")
    reference = call("weak_new", builder, result=WEAK)
    call("collect_garbage")
    kept = call("weak_get", reference, result=BUILDER)
    facts = [
        main.op("ref_eq", kept, builder, result=BOOL),
        main.op(
            "int_lt", call("heap_used", result=INT), call("heap_limit", result=INT), result=BOOL
        ),
        call("alarm_is_raised", result=BOOL),
        call("raise_alarm") or call("alarm_is_raised", result=BOOL),
        call("take_interrupt", result=BOOL),
    ]
    for fact in facts:
        main.say(fact)
    main.say(call("command_line", result=STR))
    main.give(0)

    before = time.time_ns()
    result = run(unit, "word", stdin=b"\xff\0\n")
    *exact, slept, now, first_hash, second_hash = lines(result)[:-6]
    assert lines(result)[-6:-1] == ["1", "1", "0", "1", "0"]
    assert lines(result)[-1].endswith("\0word\0")
    assert exact == ["abC12", "xbC1bC1y", "set", "1", "0", "255", "0"]
    assert result.stderr == b"\xff\0\n"
    assert 25e6 < int(slept) < 20e9 and before < int(now) < time.time_ns()
    assert int(first_hash) == int(second_hash) >= 0
    # Whole programs cover those of the other modules, through `os`, `io`, `time` and `hashlib`.
    assert used == {
        name
        for name, each in host.PRIMITIVES.items()
        if not each.pure and each.body.__module__.endswith((".host", ".process"))
    }


def writing_unit(*descriptors):
    """Writes its descriptor's digit to each in turn, and exits with 3 if the last write failed."""
    unit = HandUnit()
    main = unit.main()
    for descriptor in descriptors:
        data = Const(array_of(Byte, b"%d!" % descriptor), "[byte")
        written = main.op("host", descriptor, data, 1, result=BOOL, attr="write_stream")
    exits = [Link(Block(exit=Return(constant(status))), []) for status in (0, 3)]
    main.block.exit = Branch(written, *exits)
    return unit


def test_writing_to_a_closed_pipe_fails(backend, build):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = vms.command(backend, build(writing_unit(1)))
        assert subprocess.run(command, stdout=pipe).returncode == 3


def test_both_streams_can_share_a_file(backend, build, tmp_path):
    with open(tmp_path / "log", "wb", buffering=0) as log:
        command = vms.command(backend, build(writing_unit(1, 2, 1, 2)))
        subprocess.run(command, stdout=log, stderr=log, check=True)
        log.write(b".")
    assert (tmp_path / "log").read_bytes() == b"1212."
