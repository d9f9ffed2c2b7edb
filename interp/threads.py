"""The threads of an engine, and the switches between them.

The running thread's state is in the engine's own fields, so code pays nothing to reach it. It moves
to the thread's `Strand` when another runs. A switch happens only where other code could run anyway,
so compiled code has stored what it keeps in registers, and tests its assumptions afterwards.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from interp.engine import DEEPEST, MAIN_THREAD, Engine, is_among_imports
from interp.engine_lock import EngineLock
from interp.objects.base import OperationError, W_Root
from translator.restricted import process
from translator.restricted.arrays import Array, new_array
from translator.restricted.context import current
from translator.restricted.hints import not_none
from translator.restricted.host import Handle, Weak
from translator.restricted.threads import semaphore_new, semaphore_release

if TYPE_CHECKING:
    from interp.embedding.ports import Port
    from interp.frame import Frame
    from interp.objects.exceptions import W_Exception
    from interp.objects.module import W_Module
    from interp.objects.plans import ClassPlan
    from interp.objects.typeobject import W_Type


class Strand:
    """One thread's presence in an engine."""

    number: int  # a later thread may get the same
    serial: int  # no other does
    port: Port | None = None
    bell: Final[Handle]  # ends a pause
    # To be raised in this thread when it next looks at the alarm, or ends a pause.
    w_interruption: W_Type | None = None
    w_awaited_module: W_Root | None = None
    locals_used: Final[list[Weak]]  # the `threading.local` objects that hold something for it

    call_depth: int = 0
    deepened_at: int = 0
    extra_depth: int = 0  # allowed beyond the recursion limit
    nesting_room: int = DEEPEST
    builtin_depth: int = 0
    frame: Frame | None = None
    positions: Array[int]
    caller_features: int = 0
    w_handling: W_Exception | None = None
    w_outer_handling: W_Exception | None = None
    w_returned: W_Root | None = None
    w_first_iteration_hook: W_Root | None = None
    w_finalizer_hook: W_Root | None = None
    w_context: W_Root | None = None
    awaited_plan: ClassPlan | None = None
    being_printed: list[W_Root]
    loading: list[W_Module]

    def __init__(self, number: int, serial: int) -> None:
        engine = current(Engine)
        self.number = number
        self.serial = serial
        self.bell = semaphore_new(0)
        self.positions = new_array(int, len(engine.positions))
        self.locals_used = []
        self.being_printed = []
        self.loading = engine.loading[: min(1, len(engine.loading))]

    def wake(self) -> None:
        """A pause may thus end early, so whoever pauses looks again at what it waits for."""
        semaphore_release(self.bell)

    def interrupt(self, w_exception_type: W_Type) -> None:
        """Any host thread may call this, with or without the engine's lock."""
        self.w_interruption = w_exception_type
        self.wake()
        process.raise_alarm()

    def raise_interruption(self) -> None:
        w_type = self.w_interruption
        if w_type is not None:
            self.w_interruption = None
            raise OperationError(w_type, None, None)
        if self.port is not None:
            from interp.embedding.hosting import raise_if_cancelled

            raise_if_cancelled(self.port)

    def exchange_state(self) -> None:
        """Swap the engine's fields that belong to a thread with their namesakes here."""
        e = current(Engine)
        limit = min(e.recursion_limit, DEEPEST)
        e.depth_limit, self.extra_depth = limit + self.extra_depth, e.depth_limit - limit
        e.call_depth, self.call_depth = self.call_depth, e.call_depth
        e.deepened_at, self.deepened_at = self.deepened_at, e.deepened_at
        e.nesting_room, self.nesting_room = self.nesting_room, e.nesting_room
        e.builtin_depth, self.builtin_depth = self.builtin_depth, e.builtin_depth
        e.frame, self.frame = self.frame, e.frame
        e.positions, self.positions = self.positions, e.positions
        e.caller_features, self.caller_features = self.caller_features, e.caller_features
        e.w_handling, self.w_handling = self.w_handling, e.w_handling
        e.w_outer_handling, self.w_outer_handling = self.w_outer_handling, e.w_outer_handling
        e.w_returned, self.w_returned = self.w_returned, e.w_returned
        w_hook = self.w_first_iteration_hook
        e.w_first_iteration_hook, self.w_first_iteration_hook = w_hook, e.w_first_iteration_hook
        e.w_finalizer_hook, self.w_finalizer_hook = self.w_finalizer_hook, e.w_finalizer_hook
        e.w_context, self.w_context = self.w_context, e.w_context
        e.awaited_plan, self.awaited_plan = self.awaited_plan, e.awaited_plan
        e.being_printed, self.being_printed = self.being_printed, e.being_printed
        e.loading, self.loading = self.loading, e.loading


class Threads:
    lock: Final[EngineLock]
    strands: Final[list[Strand | None]]  # by number
    running: Strand
    last_serial: int = MAIN_THREAD
    started_count: int = 0  # of those that the program started and that have not ended

    def __init__(self) -> None:
        self.lock = EngineLock()
        self.running = Strand(MAIN_THREAD, MAIN_THREAD)
        self.strands = [None, self.running]

    def main(self) -> Strand:
        return not_none(self.strands[MAIN_THREAD])

    def free_number(self) -> int:
        for number in range(MAIN_THREAD, len(self.strands)):
            if self.strands[number] is None:
                return number
        self.strands.append(None)
        return len(self.strands) - 1

    def leave(self) -> Strand:
        """Let other threads run. Nothing of the engine may be touched until `enter`."""
        strand = self.running
        self.lock.release()
        return strand

    def enter(self, strand: Strand) -> None:
        engine = current(Engine)
        self.lock.acquire(engine.switch_interval_ns)
        if self.running is not strand:
            self.running.exchange_state()
            self.running, engine.thread_number, engine.port = strand, strand.number, strand.port
            strand.exchange_state()
            engine.shift_depth_limit(0)  # another thread may have set the recursion limit

    def must_await(self, w_module: W_Root) -> bool:
        """Whether another thread is running the module's body, and is not waiting for this one."""
        importer = self._importer_of(w_module)
        if importer is None or importer is self.running:
            return False
        for _ in range(len(self.strands)):
            w_awaited = importer.w_awaited_module
            importer = None if w_awaited is None else self._importer_of(w_awaited)
            if importer is None or importer is self.running:
                break
        return importer is not self.running

    def _importer_of(self, w_module: W_Root) -> Strand | None:
        for strand in self.strands:
            if strand is not None:
                loading = current(Engine).loading if strand is self.running else strand.loading
                if is_among_imports(loading, w_module):
                    return strand
        return None


def allow_threads() -> Threads:
    engine = current(Engine)
    threads = engine.threads
    if threads is None:
        threads = engine.threads = Threads()
    return threads


def step_aside() -> Strand | None:
    """Goes before a call of the host that may block, and `come_back` gets the result after it."""
    threads = current(Engine).threads
    return None if threads is None else threads.leave()


def come_back(strand: Strand | None) -> None:
    if strand is not None:
        not_none(current(Engine).threads).enter(strand)
