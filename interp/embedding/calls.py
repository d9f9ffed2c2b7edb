"""Calls from the host into an engine, and from an engine out to the host."""

from __future__ import annotations

from interp import interrupts, main
from interp.code import Program
from interp.embedding.handles import W_Handle
from interp.embedding.hosting import CLOSED, NEW, READY, STARTING, hosting, raise_if_cancelled
from interp.embedding.links import W_Link
from interp.embedding.ports import NO_DEADLINE, Port, Slots
from interp.engine import Engine
from interp.modules.filesystem import state
from interp.modules.threads import local_data
from interp.objects import exceptions, space
from interp.objects.base import NO_ARGS, OperationError, W_Root
from interp.objects.functions import W_Function
from interp.objects.singletons import w_None
from interp.threads import Threads
from translator.restricted import embedding
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.hints import inline, not_none
from translator.restricted.host import Handle

# The first operation of every bridge makes an exception from a text, for an engine that is closed.
REFUSAL = 0
# The first entry closes the engine, and may be called again.
CLOSING = 0


def open_library(program: Program, arguments: Array[str]) -> int:
    """The entry point of a library. Its modules run when it is first called."""
    main.prepare(program, arguments)
    hosting()
    not_none(current(Engine).threads).leave()
    return 0


def engine_link() -> W_Link:
    return not_none(current(Engine).hosting).w_own_link


def port_for_call() -> Port:
    return not_none(current(Engine).hosting).own_port()


def call(port: Port, number: int) -> None:
    """Run an entry on the port's slots. If it fails, this sets `thrown`."""
    engine = current(Engine)
    known, threads = not_none(engine.hosting), not_none(engine.threads)
    threads.enter(port.strand)
    port.holds_lock = True
    if port.calls == 0 and port.is_hosts and port.strand.number != 0 and known.state == READY:
        port.calls, port.can_cancel = 1, number >= known.bridge.first_cancellable
        port.started += 1
        port.cancelled_at_ns = 0
        port.sure_depth = port.known_room()
        port.limit_depth(port.sure_depth)
        _run_entry(port, number)
        port.calls = 0
    else:
        _call_otherwise(port, number, threads)
    state.settle_disk()  # the host may end at any time
    port.holds_lock = False
    threads.leave()


def _call_otherwise(port: Port, number: int, threads: Threads) -> None:
    """The thread's first call, the engine's first, one within a callback, or one too many."""
    engine, known = current(Engine), hosting()
    if port.strand.number == 0:
        _admit(port, threads)
    could_cancel, cap, deepened_at = port.can_cancel, port.cap, engine.deepened_at
    port.calls += 1
    port.can_cancel = number >= known.bridge.first_cancellable
    if port.is_hosts:
        port.limit_depth(min(cap, engine.call_depth + port.known_room()))
    if known.state == CLOSED and port.calls == 1:
        if number != CLOSING:
            _refuse(port, "the Python engine is closed")
    elif known.state == READY or known.state == CLOSED or _is_started(port):
        _run_entry(port, number)
    port.calls -= 1
    port.can_cancel, engine.deepened_at = could_cancel, deepened_at
    port.limit_depth(cap)


def _admit(port: Port, threads: Threads) -> None:
    """Give a thread a number, which may be that of one that has ended."""
    engine = current(Engine)
    for number, strand in enumerate(threads.strands):
        other = None if strand is None or strand is port.strand else strand.port
        if other is not None and not embedding.thread_is_alive(other.thread):
            local_data.forget_thread(other.strand)
            threads.strands[number] = None
    port.strand.number = engine.thread_number = threads.free_number()
    threads.strands[port.strand.number] = port.strand
    port.strand.serial = threads.last_serial = threads.last_serial + 1


def _run_entry(port: Port, number: int) -> None:
    known = not_none(port.engine.hosting)
    if not known.is_watched:
        known.start_watching()
    try:
        if port.tokens is not None or port.deadline_ns != NO_DEADLINE:
            raise_if_cancelled(port)
        w_entry = known.entries[number]
        assert isinstance(w_entry, W_Function)
        w_entry.code.entry(w_entry, NO_ARGS)
    except OperationError as error:
        _throw(port, error)


def _is_started(port: Port) -> bool:
    """The modules' bodies may call the host, so the slots are put aside meanwhile."""
    engine, known = current(Engine), hosting()
    saved = Slots(len(port.words))
    saved.copy_from(port)
    could_cancel, port.can_cancel = port.can_cancel, True
    try:
        while known.state == STARTING and known.starter is not port:
            interrupts.pause(1)
        if known.state == STARTING:
            _refuse(port, "the library's modules are still being imported")
            return False
        if known.state == NEW:
            known.state, known.starter = STARTING, port
            if not known.is_watched:
                known.start_watching()
            try:
                main.start_modules(engine.program)
                known.state = READY
            finally:
                known.state, known.starter = READY if known.state == READY else NEW, None
    except OperationError as error:
        _throw(port, error)
        return False
    port.can_cancel = could_cancel
    port.copy_from(saved)
    return True


def _throw(port: Port, error: OperationError) -> None:
    port.can_cancel = False
    w_converter = hosting().w_to_thrown
    try:
        w_thrown = w_None if w_converter is None else space.call1(w_converter, error.instance())
    except OperationError:
        w_thrown = w_None
    if isinstance(w_thrown, W_Handle):
        port.thrown = w_thrown.handle
    else:
        _refuse(port, f"{error.w_type.name} could not be passed on from Python")


def _refuse(port: Port, reason: str) -> None:
    port.objects[0] = embedding.to_handle(reason)
    hosting().bridge.perform(port, REFUSAL)
    port.thrown = port.objects[0]


def recover(port: Port) -> None:
    """The VM has unwound a call with an error of its own, such as a lack of memory."""
    engine = current(Engine)
    threads, known = not_none(engine.threads), hosting()
    if not port.holds_lock:
        threads.enter(port.strand)
    engine.pending = None
    port.calls, port.holds_lock = max(port.calls - 1, 0), False
    if port.calls == 0:
        engine.call_depth = engine.builtin_depth = engine.deepened_at = 0
        engine.frame, engine.w_handling, engine.w_outer_handling = None, None, None
        engine.being_printed.clear()
    if known.starter is port:
        known.state, known.starter = NEW, None
    threads.leave()


@inline
def running_port() -> Port:
    port = current(Engine).port
    return _new_own_port() if port is None else port


def _new_own_port() -> Port:
    engine, known = current(Engine), hosting()
    strand = not_none(engine.threads).running
    port = engine.port = known.add_port(strand)
    if known.state == NEW:  # it is a program, and has started by itself
        known.state = READY
    return port


def perform(number: int) -> None:
    """For an operation that runs none of the application's code."""
    port = running_port()
    not_none(port.engine.hosting).bridge.perform(port, number)
    if port.thrown is not None:
        _raise_thrown(port)


def perform_unlocked(number: int) -> None:
    """The application's code may wait for another thread that calls in."""
    port = running_port()
    threads = not_none(port.engine.threads)
    port.holds_lock = False
    threads.leave()
    not_none(port.engine.hosting).bridge.perform(port, number)
    threads.enter(port.strand)
    port.holds_lock = True
    if port.thrown is not None:
        _raise_thrown(port)


def _raise_thrown(port: Port) -> None:
    thrown: Handle = not_none(port.thrown)
    port.thrown = None
    w_converter: W_Root = not_none(hosting().w_from_thrown)
    exceptions.raise_value(space.call1(w_converter, W_Handle(thrown)), None)
