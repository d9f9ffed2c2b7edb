"""What an engine keeps about the application around it, and the thread that watches its calls."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from interp.embedding.links import Links, W_Link
from interp.embedding.ports import Port
from interp.engine import Engine
from interp.objects import errors, types
from interp.objects.base import OperationError, W_Root
from interp.objects.singletons import w_None
from interp.threads import Strand, allow_threads
from translator.restricted import embedding, host, process
from translator.restricted.arrays import Array, new_array, nullable_array
from translator.restricted.context import current
from translator.restricted.hints import not_none, on_demand
from translator.restricted.host import Handle
from translator.restricted.threads import (
    LONGEST_WAIT_MS,
    mutex_acquire,
    mutex_new,
    mutex_release,
    start_thread,
)

CANCELLED = on_demand(types.builtin_type("_host.Cancelled", errors.BASE_EXCEPTION), __package__)
CANCELLED.has_dict = CANCELLED.by_identity = True
CANCELLED.w_solid = errors.BASE_EXCEPTION.w_solid

NEW, STARTING, READY, CLOSED = range(4)
TIME_IS_UP, WAS_CANCELLED = "the call ran past its time limit", "the call was cancelled"
_WATCH_PERIOD_MS = 10
_IDLE_PERIODS = 50


class Bridge:
    """The part of a program that is generated for its host."""

    slots: int
    # Does the operation of that number on the port's slots, and sets `thrown` if it fails.
    perform: Callable[[Port, int], None]
    # The entries below this number are never cancelled.
    first_cancellable: int


class Hosting:
    bridge: Final[Bridge]
    links: Final[Links]
    w_own_link: Final[W_Link]  # stands for the engine itself
    state: int = NEW
    starter: Port | None = None
    # Set by the program as it starts: what the host may call, and how exceptions cross.
    entries: Array[W_Root]
    w_to_thrown: W_Root | None = None
    w_from_thrown: W_Root | None = None

    # It is replaced and never changed, so that a thread can find its own with no lock.
    ports: Array[Port | None]
    last_port: Port | None = None
    ports_guard: Final[Handle]
    is_watched: bool = False

    def __init__(self, bridge: Bridge) -> None:
        self.bridge = bridge
        self.links = Links()
        self.w_own_link = W_Link(w_None, "")
        self.entries = new_array(W_Root, 0)
        self.ports = nullable_array(Port, 0)
        self.ports_guard = mutex_new()

    def own_port(self) -> Port:
        """That of the calling thread, which need not hold the engine's lock."""
        port, thread = self.last_port, embedding.current_thread()
        if port is None or port.thread is not thread:
            port = self._search(thread)
            if port is None:
                port = self.add_port(None)
            self.last_port = port
        return port

    def _search(self, thread: Handle) -> Port | None:
        for port in self.ports:
            if port is not None and port.thread is thread:
                return port
        return None

    def add_port(self, strand: Strand | None) -> Port:
        """For a thread of the program's own, or else for one of the host's."""
        while not mutex_acquire(self.ports_guard, LONGEST_WAIT_MS):
            pass
        # What another thread had put in `ports` may have been out of sight until now.
        port = self._search(embedding.current_thread())
        if port is None:
            port = Port(
                Strand(0, 0) if strand is None else strand, self.bridge.slots, strand is None
            )
            kept: list[Port] = [port]
            for other in self.ports:
                if embedding.thread_is_alive(not_none(other).thread):
                    kept.append(not_none(other))
            ports = nullable_array(Port, len(kept))
            for index, each in enumerate(kept):
                ports[index] = each
            self.ports = ports
        mutex_release(self.ports_guard)
        return port

    def start_watching(self) -> None:
        self.is_watched = _start(_watch, _give_up, self)


def hosting() -> Hosting:
    engine = current(Engine)
    if engine.hosting is None:
        bridge = engine.program.bridge
        if bridge is None:
            raise errors.runtime_error("this program was not translated with a bridge to its host")
        allow_threads()
        engine.hosting = Hosting(bridge)
    return engine.hosting


def raise_if_cancelled(port: Port) -> None:
    if port.should_stop():
        port.cancelled_at_ns = host.monotonic_ns()
        raise OperationError(CANCELLED, TIME_IS_UP if port.is_late() else WAS_CANCELLED, None)


def _start(body: Callable[[Hosting], None], rescue: Callable[[Hosting], int], it: Hosting) -> bool:
    return start_thread(body, rescue, current(Engine), it)


def _watch(watched: Hosting) -> None:
    """It ends once the engine is idle, so that it keeps no engine alive. It allocates nothing."""
    idle = started = 0
    while True:
        host.sleep_ms(_WATCH_PERIOD_MS)
        before, started, running = started, 0, 0
        for port in watched.ports:
            if port is not None:
                started, running = started + port.started, running + port.calls
                if port.should_stop():
                    port.strand.wake()
                    process.raise_alarm()
        idle = idle + 1 if running == 0 and started == before else 0
        if idle > _IDLE_PERIODS or (watched.state == CLOSED and running == 0):
            return
        # One period before the end, in case a call is starting that has seen it still watched.
        watched.is_watched = idle < _IDLE_PERIODS


def _give_up(watched: Hosting) -> int:
    return 1
