"""The `atexit` module, and what else runs when a program ends."""

from __future__ import annotations

from typing import Final

from interp import uncaught
from interp.engine import Engine
from interp.modules.builtins import callable_
from interp.modules.registry import BuiltinModule
from interp.objects import attributes, errors, space
from interp.objects.base import OperationError, W_Root
from interp.objects.strings import W_Str, new_str
from translator.restricted.arrays import Array
from translator.restricted.context import current

MODULE = BuiltinModule("atexit", home=__name__)


class ExitCall:
    w_function: Final[W_Root]
    args: Final[Array[W_Root]]
    keywords: Final[Array[W_Str] | None]

    def __init__(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
        self.w_function = args[0]
        self.args = space.skip(args, 1)
        self.keywords = keywords


@MODULE.function()
def register(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    if len(args) == (0 if keywords is None else len(keywords)):
        raise errors.type_error("register() takes at least 1 argument (0 given)")
    if not callable_(args[0]):
        raise errors.type_error("the first argument must be callable")
    current(Engine).exit_calls.append(ExitCall(args, keywords))
    return args[0]


@MODULE.function()
def unregister(w_function: W_Root, /) -> None:
    engine = current(Engine)
    kept: list[ExitCall] = []
    for call in engine.exit_calls:
        if not space.same_or_equal(call.w_function, w_function):
            kept.append(call)
    engine.exit_calls = kept


@MODULE.function("_run_exitfuncs")
def run_all() -> None:
    engine = current(Engine)
    calls = engine.exit_calls
    engine.exit_calls = []
    for call in reversed(calls):
        try:
            call.w_function.call(call.args, call.keywords)
        except OperationError as error:
            uncaught.report_ignored(error, call.w_function, " atexit callback")


def await_threads() -> None:
    """Wait for the threads of `threading` that are not daemons."""
    w_threading = current(Engine).modules.get(new_str("threading"))
    if w_threading is not None:
        try:
            space.call0(attributes.get_attribute(w_threading, new_str("_shutdown")))
        except OperationError as error:
            uncaught.report_ignored(error, w_threading)
