import pytest

from tests.backends.random_graphs import Interpreter, add_main, add_mix, random_unit
from tests.backends.units import lines


@pytest.mark.parametrize("optimize", [True, False])
@pytest.mark.parametrize("seed", [1, 2])
def test_random_graphs_give_what_an_interpreter_does(run, seed, optimize):
    unit, names = random_unit(seed, functions=150)
    add_mix(unit)
    add_main(unit, names)
    interpreter = Interpreter(unit)
    interpreter.call("main", [[]])
    assert "raised" in interpreter.output and len(set(interpreter.output)) > 20
    assert lines(run(unit, optimize=optimize)) == interpreter.output
