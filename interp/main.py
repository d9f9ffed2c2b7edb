"""Running a program from its start to its exit status."""

from __future__ import annotations

from interp import assumptions, callers, finalization, importing, path_testing, uncaught
from interp.code import Program
from interp.engine import Engine
from interp.modules import exit_functions, streams
from interp.objects.base import OperationError
from interp.objects.module import W_Module
from interp.objects.typeobject import W_Type
from translator.restricted import process
from translator.restricted.arrays import Array, new_array, nullable_array
from translator.restricted.context import current


def prepare(program: Program, arguments: Array[str]) -> None:
    engine = current(Engine)
    engine.program = program
    engine.arguments = arguments
    engine.tracks_frames = program.tracks_frames
    if program.notes_positions:
        engine.positions = new_array(int, callers.DEEPEST_NOTED)
    engine.plan_holders = nullable_array(W_Type, program.plan_count)
    if program.assumptions is not None:
        assumptions.start(program.assumptions)


def start_modules(program: Program) -> None:
    engine = current(Engine)
    engine.w_builtins = _builtin_module("builtins")
    engine.w_sys = _builtin_module("sys")
    path_testing.start(program)
    if program.shows_specs:
        importing.import_by_name(importing.MACHINERY.text)
    importing.run_module(importing.new_module(program.modules[0]))


def run_program(program: Program, arguments: Array[str]) -> int:
    prepare(program, arguments)
    process.start_watcher()
    status = 0
    try:
        start_modules(program)
    except OperationError as error:
        status = uncaught.report(error.instance())
    exit_functions.await_threads()
    exit_functions.run_all()
    finalization.run_due(True)
    status = streams.flush_at_exit(status)
    path_testing.report(program)
    return status


def _builtin_module(name: str) -> W_Module:
    w_module = importing.import_by_name(name)
    assert isinstance(w_module, W_Module)
    return w_module
