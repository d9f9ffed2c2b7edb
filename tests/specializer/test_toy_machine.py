"""The specializer compiles a language that is not Python, from its interpreter alone."""

import importlib
import subprocess
from pathlib import Path

import pytest

from translator import pipeline, vms
from translator.annotator.unit import load_library
from translator.flow import types
from translator.flow.model import Block, FunctionRef, Graph, Op, Return, Var
from translator.restricted.arrays import array_of
from translator.specializer import compiler
from translator.specializer.inference import Inference
from translator.specializer.language import Language, Routine, Services, Step
from translator.specializer.unit import DerivedUnit
from translator.specializer.world import World


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return importlib.import_module("toy_machine")


def doubling(toy):
    """Doubles 1 as many times as its argument says."""
    return [
        (toy.CONSTANT, 3, 1, 0),
        (toy.CONSTANT, 4, 0, 0),
        (toy.CONSTANT, 5, 1, 0),
        (toy.ADD, 3, 3, 3),
        (toy.ADD, 4, 4, 5),
        (toy.JUMP_IF_LESS, 4, 2, 12),
        (toy.RETURN, 3, 0, 0),
    ]


def step_of(toy, pc, op, a, b, c):
    return {
        toy.CONSTANT: Step((), (a,), (pc + 4,)),
        toy.ADD: Step((b, c), (a,), (pc + 4,)),
        toy.JUMP_IF_LESS: Step((a, b), (), (pc + 4, c)),
        toy.RETURN: Step((a,), (toy.RESULT,), ()),
    }[op]


def derive(toy, cache):
    roles = {role: getattr(toy, role, toy.nothing) for role in Services.__annotations__}
    roles["entry_refused"] = roles["entry_missing"] = toy.guard_failed
    runtime = load_library("toy", lambda: [toy.main, *roles.values()], ["toy_machine"], cache)
    name = runtime.class_name
    services = Services(**{role: runtime.name_of(body) for role, body in roles.items()})
    leaves = frozenset({name(toy.Whole), name(toy.Real)})
    language = Language(services, name(toy.Value), name(toy.Code), name(toy.Frame), 1, leaves)
    world = World(DerivedUnit(runtime), language)

    code = toy.Code()
    code.ops = array_of(int, [number for instruction in doubling(toy) for number in instruction])
    steps = {4 * at: step_of(toy, 4 * at, *each) for at, each in enumerate(doubling(toy))}
    routine = Routine("doubling", world.constant(code), 8, (0, 2), steps)
    arguments = [world.predict_type(name(toy.Code)), world.predict_type(name(toy.Whole))]
    clones = Inference(world).run(routine, arguments)
    deriver = compiler.Compiler(world, clones, compiler.Testing())
    derived = deriver.compile_function(routine)
    deriver.finish()
    code.entry, code.fast, code.safe = map(FunctionRef, vars(derived).values())

    argv, status = Var(types.array_of(types.STR)), Var(types.INT)
    call = Op("call", [routine.code, argv], status, runtime.name_of(toy.main))
    unit = world.unit
    unit.entry = unit.add(Graph("program.main", Block([argv], [call], Return(status)), types.INT))
    return unit


def test_the_fast_path_has_no_boxes_and_no_dispatch(toy, cache):
    graph = derive(toy, cache).graph("program.doubling.fast")
    warm = [op for block in graph.blocks() if not block.cold for op in block.ops]
    assert {op.name for op in warm} == {
        "int_add",
        "int_lt",
        "guard",
        "int_to_float",
        "float_lt",
    }


@pytest.mark.parametrize("times, expected", [(10, "whole 1024"), (30, f"real {2**30}")])
def test_both_paths_give_the_interpreters_result(toy, cache, backend, tmp_path, times, expected):
    output = tmp_path / ("toy.jar" if backend == "jvm" else "toy.dll")
    files = pipeline.build(derive(toy, cache), backend, output.name, cache, pipeline.Options())
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    command = [*vms.command(backend, output), "x" * times]
    assert subprocess.run(command, capture_output=True, text=True).stdout == expected + "\n"
