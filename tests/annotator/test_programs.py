"""The graphs of each restricted program, evaluated directly, do what its source does."""

import subprocess
import sys
from pathlib import Path

import pytest

from translator.annotator.unit import load_program
from translator.cache import Cache
from translator.flow import types
from translator.flow.model import Branch, Const, FunctionRef, Goto, Propagate, Return, Switch
from translator.flow.operations import OPERATIONS
from translator.flow.program import Scope
from translator.flow.verifier import verify
from translator.restricted.host import PRIMITIVES

ROOT = Path(__file__).parents[2]
PROGRAMS = sorted((ROOT / "tests/restricted/programs").glob("*.py"))
ZEROS = {"int": 0, "float": 0.0, "bool": False}
UNTRANSLATED = """
import runpy, sys
from pathlib import Path
from translator.restricted.arrays import array_of
from translator.restricted.context import Context, activate
sys.path.insert(0, str(Path(sys.argv[1]).parent))
program = runpy.run_path(sys.argv[1])
activate((Context.__subclasses__() or [Context])[0]())
sys.exit(program["main"](array_of(str, [])))
"""


class Instance:
    def __init__(self, class_name):
        self._class_name = class_name


class Evaluator:
    def __init__(self, unit):
        self.unit, self.scope = unit, Scope(unit)
        self.context, self.pending = Instance(unit.context_class), None
        if (initializer := f"{unit.context_class}.__init__") in unit.functions:
            self.call(initializer, [self.context])

    def class_of(self, value):
        return value._class_name if isinstance(value, Instance) else self.unit.class_of(value)

    def is_instance(self, value, class_name):
        return value is not None and self.scope.is_subclass(self.class_of(value), class_name)

    def call(self, name, args):
        block, values = self.unit.graph(name).entry, {}

        def read(value):
            return value.value if isinstance(value, Const) else values[value]

        while True:
            values.update(zip(block.params, args, strict=True))
            for op in block.ops:
                values[op.result] = self.evaluate(op, *map(read, op.args))
                if op.name.startswith("call") and self.pending is not None:
                    link = op.link
                    break
            else:
                match block.exit:
                    case Return(value):
                        return value and read(value)
                    case Goto(link):
                        pass
                    case Branch(condition, if_true, if_false):
                        link = if_true if read(condition) else if_false
                    case Switch(value, cases, default):
                        link = cases.get(read(value), default)
                    case other:
                        assert isinstance(other, Propagate)
                        link = None
            if link is None:
                assert self.pending is not None and self.unit.functions[name].can_raise
                return None
            block, args = link.target, [read(arg) for arg in link.args]

    def function_name(self, value):
        return value.name if isinstance(value, FunctionRef) else self.unit.name_of(value)

    def evaluate(self, op, *args):
        match op.name:
            case "call":
                return self.call(op.attr, args)
            case "call_method":
                return self.call(self.scope.method(self.class_of(args[0]), op.attr[1]).name, args)
            case "call_indirect":
                return self.call(self.function_name(args[0]), args[1:])
            case "host":
                return PRIMITIVES[op.attr].body(*args)
            case "hint":
                return False if op.result and op.result.type == "bool" else args and args[-1]
            case "ref_eq" if all(types.is_function(arg.type) for arg in op.args):
                return self.function_name(args[0]) == self.function_name(args[1])
            case "ref_eq":
                return args[0] is args[1]
            case "isinstance":
                return self.is_instance(args[0], op.attr)
            case "cast" | "checked_cast":
                assert args[0] is None or self.is_instance(args[0], op.result.type)
                return args[0]
            case "new":
                return Instance(op.result.type)
            case "getfield":
                assert args[0] is not None
                return getattr(args[0], op.attr[1], ZEROS.get(op.result.type))
            case "setfield":
                setattr(args[0], op.attr[1], args[1])
            case "new_array":
                return [ZEROS.get(types.item_of(op.result.type))] * args[0]
            case "array_len":
                return len(args[0])
            case "array_get":
                assert args[1] >= 0
                return args[0][args[1]]
            case "array_set":
                assert args[1] >= 0
                args[0][args[1]] = args[2]
            case "array_copy":
                source, start, target, at, count = args
                assert 0 <= count <= min(len(source) - start, len(target) - at)
                target[at : at + count] = source[start : start + count]
            case "context":
                return self.context
            case "raise":
                self.pending = args[0]
            case "catch":
                caught, self.pending = self.pending, None
                return caught
            case _:
                return OPERATIONS[op.name].fold(*args)


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_graphs_behave_as_the_source(path, tmp_path, capfd):
    command = [sys.executable, "-B", "-c", UNTRANSLATED, str(path)]
    expected = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert expected.stdout and not expected.stderr
    unit = load_program(path, Cache(tmp_path))
    for name in unit.functions:
        verify(unit.graph(name), Scope(unit))
    status = Evaluator(unit).call(unit.entry, [[]])
    assert (capfd.readouterr().out, status) == (expected.stdout, expected.returncode)
