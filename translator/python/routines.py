"""Describes the interpreter's code objects to the specializer."""

from interp.code import (
    DELEGATION_SIZE,
    FIRST_VARIABLE,
    FUNCTION_BODY,
    FUNCTION_REGISTER,
    GENERATOR_BODY,
    MODULE_BODY,
    Code,
)
from interp.instructions.encoding import Flow, decode
from translator.flow.model import Const
from translator.python.lifetimes import shows_lifetimes
from translator.specializer.language import Routine, Step

_FALLS_THROUGH = (Flow.CONTINUES, Flow.ITERATES, Flow.YIELDS)
_TAKE_APART = ("unpack", "jump_if", "jump_if_none")


def routine_of(code: Code, constant: Const, exposes_frames: bool) -> Routine:
    steps = {}
    instructions = list(decode(code))
    for decoded in instructions:
        flow = decoded.instruction.flow
        successors = [decoded.next_pc] if flow in _FALLS_THROUGH else []
        successors += [] if decoded.label is None else [decoded.label]
        record = code.handler_at(decoded.pc)
        handler = None if record < 0 else (code.handlers[record + 2], code.handlers[record + 3])
        reads = tuple(dict.fromkeys(decoded.reads))
        writes = tuple(decoded.writes)
        suspends, takes_apart = flow is Flow.YIELDS, decoded.instruction.name in _TAKE_APART
        steps[decoded.pc] = Step(reads, writes, tuple(successors), suspends, handler, takes_apart)
    parameters = range(FIRST_VARIABLE, FIRST_VARIABLE + code.parameter_count())
    variables = range(FIRST_VARIABLE, FIRST_VARIABLE + len(code.variables))
    is_function = code.kind in (FUNCTION_BODY, GENERATOR_BODY)
    needs_frame = is_function and shows_lifetimes(code, instructions)
    return Routine(
        f"{code.module.name.text}.{code.qualname.text}",
        constant,
        code.register_count,
        (FUNCTION_REGISTER, *parameters),
        steps,
        frozenset(variables if exposes_frames or needs_frame else ()),
        suspends=code.kind == GENERATOR_BODY,
        variables=variables,
        diversions=frozenset(code.delegations[2::DELEGATION_SIZE]),
        only_loops=code.kind == MODULE_BODY or needs_frame,
    )
