"""Describes Sprig to the specializer. This file is ordinary Python, and runs while translating."""

from pathlib import Path

import machine
import values
from machine import CALLEE, FIRST_PARAMETER, RESULT, WIDTH, Code
from parsing import parse_file

from translator.errors import TranslationError
from translator.specializer.interpreters import Interpreter, Listing
from translator.specializer.language import Step


def parse(path: Path) -> Code:
    try:
        return parse_file(path.as_posix())
    except values.Failure as failure:
        raise TranslationError(failure.message, str(path), failure.line) from None


def step_at(code: Code, pc: int) -> Step:
    """What an instruction reads and writes, and where it may go on."""
    (op, a, b, c), onward = code.ops[pc : pc + WIDTH], (pc + WIDTH,)
    match op:
        case machine.JUMP:
            return Step((), (), (c,))
        case machine.JUMP_IF | machine.JUMP_UNLESS:
            return Step((a,), (), (*onward, c), takes_apart=True)
        case machine.RETURN:
            return Step((a,), (RESULT,), ())
        case machine.SET_CELL | machine.SET_FIELD:
            return Step((a, b), (), onward)
        case machine.SET_ITEM:
            return Step((a, b, c), (), onward)
        case machine.CAPTURED:
            return Step((CALLEE,), (a,), onward)
        case machine.CONSTANT | machine.NEW_CELL:
            count = 0
        case machine.MOVE | machine.NOT | machine.BUILTIN | machine.GET_CELL | machine.GET_FIELD:
            count = 1
        case machine.CALL | machine.NEW_LIST:
            count = c + (op == machine.CALL)
        case machine.NEW_CLOSURE | machine.NEW_OBJECT:
            model = code.constants[c]
            assert isinstance(model, Code | values.Shape)
            count = model.captures if isinstance(model, Code) else len(model.names)
        case _:
            return Step((b, c), (a,), onward)
    return Step(tuple(range(b, b + count)), (a,), onward)


def listing_of(code: Code) -> Listing:
    steps = {pc: step_at(code, pc) for pc in range(0, len(code.ops), WIDTH)}
    parameters = range(FIRST_PARAMETER, FIRST_PARAMETER + code.arity)
    return Listing(code.name, code.register_count, parameters, steps)


INTERPRETER = Interpreter(
    parse=parse,
    listing_of=listing_of,
    services=machine,
    root=values.Value,
    callee=machine.Closure,
    frame=machine.Frame,
    result_register=RESULT,
    leaves=(values.Bool, values.Int, values.Float, values.Text),
    containers=(values.List,),
    followed_fields=((machine.Cell, "value"),),
)
