"""Starting threads, and what happens when they and the program end."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from interp import interrupts, uncaught
from interp.engine import MAIN_THREAD, Engine
from interp.instructions.calls import call_with_options
from interp.modules import streams
from interp.modules.builtins import callable_
from interp.modules.system import SYS
from interp.modules.threads import local_data
from interp.modules.threads.locks import MODULE, W_Lock
from interp.objects import attributes, errors, gateway
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.exceptions import W_Exception
from interp.objects.records import new_record, record_type
from interp.objects.singletons import w_None
from interp.objects.strings import intern, new_str
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple
from interp.threads import Strand, Threads, allow_threads
from translator.restricted.context import current
from translator.restricted.hints import inline, not_none, on_demand
from translator.restricted.threads import start_thread

_SMALLEST_STACK = 1 << 15
_SIGINT, _LAST_SIGNAL = 2, 64
_NAME = intern("name")
_HOOK_FIELDS = ["exc_type", "exc_value", "exc_traceback", "thread"]
_HOOK_FIELD_COUNT = len(_HOOK_FIELDS)
HOOK_ARGUMENTS = on_demand(record_type("_thread._ExceptHookArgs", _HOOK_FIELDS), MODULE.home)
MODULE.constant("_ExceptHookArgs", HOOK_ARGUMENTS)


class Worker(Strand):
    """A thread that the program started."""

    w_function: Final[W_Root]
    w_arguments: Final[W_Tuple]
    w_options: Final[W_Dict]
    w_sentinel: W_Lock | None = None  # released when it ends

    def __init__(
        self, threads: Threads, w_function: W_Root, w_arguments: W_Tuple, w_options: W_Dict
    ) -> None:
        threads.last_serial += 1
        super().__init__(threads.free_number(), threads.last_serial)
        self.w_function = w_function
        self.w_arguments = w_arguments
        self.w_options = w_options


@MODULE.function("start_new")
@MODULE.function()
def start_new_thread(w_function: W_Root, w_args: W_Root, w_kwargs: W_Root | None = None, /) -> int:
    w_arguments, w_options = w_args.plain(), W_Dict() if w_kwargs is None else w_kwargs.plain()
    if not callable_(w_function):
        raise errors.type_error("first arg must be callable")
    if not isinstance(w_arguments, W_Tuple):
        raise errors.type_error("2nd arg must be a tuple")
    if not isinstance(w_options, W_Dict):
        raise errors.type_error("optional 3rd arg must be a dictionary")
    threads = allow_threads()
    worker = Worker(threads, w_function, w_arguments, w_options)
    if not _start(_work, _give_up, worker):
        raise errors.runtime_error("can't start new thread")
    threads.strands[worker.number] = worker
    return worker.number


def _start(body: Callable[[Worker], None], rescue: Callable[[Worker], int], worker: Worker) -> bool:
    return start_thread(body, rescue, current(Engine), worker)


def _work(worker: Worker) -> None:
    threads = not_none(current(Engine).threads)
    threads.enter(worker)
    threads.started_count += 1
    try:
        call_with_options(worker.w_function, worker.w_arguments.items, worker.w_options)
    except OperationError as error:
        if not error.matches(errors.SYSTEM_EXIT):
            _report(error, worker.w_function)
    local_data.forget_thread(worker)
    threads.started_count -= 1
    threads.strands[worker.number] = None
    if worker.w_sentinel is not None:
        worker.w_sentinel.free()
    threads.leave()


def _report(error: OperationError, w_function: W_Root) -> None:
    try:
        uncaught.report_ignored(error, w_function, " thread started by")
    except OperationError:
        return  # there is nobody left to tell


def _give_up(worker: Worker) -> int:
    return current(Engine).out_of_memory()


@MODULE.function()
def get_native_id() -> int:
    threads = current(Engine).threads
    return MAIN_THREAD if threads is None else threads.running.serial


@MODULE.function()
@inline
def get_ident() -> int:
    return current(Engine).thread_number


@MODULE.function()
def _count() -> int:
    threads = current(Engine).threads
    return 0 if threads is None else threads.started_count


@MODULE.function()
def _set_sentinel() -> W_Lock:
    w_lock, threads = W_Lock(), current(Engine).threads
    if threads is not None and isinstance(strand := threads.running, Worker):
        strand.w_sentinel = w_lock
    return w_lock


@MODULE.function("exit_thread")
@MODULE.function()
def exit_() -> None:
    raise OperationError(errors.SYSTEM_EXIT, None, None)


@MODULE.function()
def interrupt_main(signum: int = _SIGINT, /) -> None:
    if not 0 < signum <= _LAST_SIGNAL:
        raise errors.value_error("signal number out of range")
    if signum != _SIGINT:
        raise errors.unsupported("interrupt_main with another signal than SIGINT")
    interrupts.interrupt_main()
    interrupts.attend()


@MODULE.function()
def stack_size(size: int = 0, /) -> int:
    """Every thread has a stack that holds the deepest recursion, whatever is asked for."""
    if size < 0:
        raise errors.value_error("size must be 0 or a positive value")
    if 0 < size < _SMALLEST_STACK:
        raise errors.value_error(f"size not valid: {size} bytes")
    engine = current(Engine)
    previous, engine.stack_size = engine.stack_size, size
    return previous


@SYS.function()
def getswitchinterval() -> float:
    return float(current(Engine).switch_interval_ns // 1000) * 1e-6


@SYS.function()
def setswitchinterval(interval: float, /) -> None:
    if not interval > 0.0:
        raise errors.value_error("switch interval must be strictly positive")
    current(Engine).switch_interval_ns = int(min(interval, 1e9) * 1e6) * 1000


@gateway.static_method(HOOK_ARGUMENTS, "__new__")
def new_hook_arguments(w_class: W_Root, w_sequence: W_Root) -> W_Root:
    w_items = tuple_from(w_sequence)
    if len(w_items.items) != _HOOK_FIELD_COUNT:
        raise errors.type_error(
            f"{HOOK_ARGUMENTS.name}() takes a {_HOOK_FIELD_COUNT}-sequence"
            f" ({len(w_items.items)}-sequence given)"
        )
    return new_record(HOOK_ARGUMENTS, w_items)


@MODULE.function()
def _excepthook(w_args: W_Root, /) -> None:
    if w_args.type_of() is not HOOK_ARGUMENTS:
        raise errors.type_error("_thread.excepthook argument type must be ExceptHookArgs")
    items = tuple_from(w_args).items
    w_exception, w_thread, w_stream = items[1], items[3], streams.standard(streams.STDERR)
    if items[0] is errors.SYSTEM_EXIT or w_stream is w_None:
        return
    w_name = None if w_thread is w_None else attributes.find_attribute(w_thread, _NAME)
    name = str(get_ident()) if w_name is None else w_name.to_str()
    streams.write_to(w_stream, new_str(f"Exception in thread {name}:\n"))
    if isinstance(w_exception, W_Exception):
        uncaught.display(w_exception)
