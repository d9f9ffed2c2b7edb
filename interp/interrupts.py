"""What the VM's alarm means: Ctrl-C, a heap that is nearly full, or another thread's turn."""

from __future__ import annotations

from interp import memory
from interp.engine import MAIN_THREAD, Engine
from interp.engine_lock import NS_PER_MS
from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from translator.restricted import host, process
from translator.restricted.context import current
from translator.restricted.hints import inline, out_of_line, rare
from translator.restricted.threads import LONGEST_WAIT_MS, semaphore_acquire

# The longest that the main thread waits without looking at the alarm.
NAP_MS = 20


@inline
def poll() -> None:
    if process.alarm_is_raised():
        rare()
        attend()


@inline
def poll_without_switching() -> None:
    """For a built-in function that other threads must not find half done."""
    if process.alarm_is_raised():
        _answer_alarm()


@out_of_line
def attend() -> None:
    engine = current(Engine)
    if process.alarm_is_raised():
        _answer_alarm()
    threads = engine.threads
    if threads is not None:
        if threads.lock.is_wanted:
            threads.enter(threads.leave())
        threads.running.raise_interruption()


@out_of_line
def _answer_alarm() -> None:
    if process.take_interrupt():
        interrupt_main()
    threads = current(Engine).threads
    if threads is not None:
        threads.running.raise_interruption()
    if not memory.has_room(0):
        raise errors.memory_error()
    process.rearm_heap_alarm()


def interrupt_main() -> None:
    threads = current(Engine).threads
    if threads is None:
        raise OperationError(errors.KEYBOARD_INTERRUPT, None, None)
    threads.main().interrupt(errors.KEYBOARD_INTERRUPT)


def pause(milliseconds: int) -> None:
    """Let other threads run, for that long at most or until this one is woken."""
    engine = current(Engine)
    threads = engine.threads
    longest = NAP_MS if engine.thread_number == MAIN_THREAD else LONGEST_WAIT_MS
    if threads is None:
        host.sleep_ms(min(milliseconds, longest))
    else:
        strand = threads.leave()
        semaphore_acquire(strand.bell, min(milliseconds, longest))
        threads.enter(strand)
    attend()


def milliseconds_left(start_ns: int, duration_ns: int) -> int:
    return max(0, -((host.monotonic_ns() - start_ns - duration_ns) // NS_PER_MS))


def await_import(w_module: W_Root) -> bool:
    """Wait while another thread runs the module's body. True if one did."""
    threads = current(Engine).threads
    if threads is None or not threads.must_await(w_module):
        return False
    threads.running.w_awaited_module = w_module
    try:
        while threads.must_await(w_module):
            pause(1)
    finally:
        threads.running.w_awaited_module = None
    return True
