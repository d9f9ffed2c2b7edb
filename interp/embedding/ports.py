"""A host thread's way into an engine, and how deeply its stack lets it call."""

from __future__ import annotations

from typing import Final

from interp.engine import Engine
from interp.threads import Strand
from translator.restricted import embedding, host
from translator.restricted.arrays import Array, new_array, nullable_array
from translator.restricted.context import current
from translator.restricted.host import Handle
from translator.restricted.words import WORD_MAX

_FIRST_REQUEST = 48
NO_DEADLINE = WORD_MAX
# Once cancelled, a call has this long to clean up before it is cancelled again.
_GRACE_NS = 30_000_000


class Slots:
    """Arguments and results pass through these. Whoever is called reads them all first."""

    words: Final[Array[int]]
    reals: Final[Array[float]]
    objects: Final[Array[Handle | None]]

    def __init__(self, count: int) -> None:
        self.words, self.reals = new_array(int, count), new_array(float, count)
        self.objects = nullable_array(Handle, count)

    def copy_from(self, other: Slots) -> None:
        for index in range(len(self.words)):
            self.words[index], self.reals[index] = other.words[index], other.reals[index]
            self.objects[index] = other.objects[index]


class Tokens:
    """The host's tokens of cancellation that apply, innermost first."""

    token: Final[Handle]
    outer: Final[Tokens | None]

    def __init__(self, token: Handle, outer: Tokens | None) -> None:
        self.token = token
        self.outer = outer


class Port(Slots):
    engine: Final[Engine]
    thread: Final[Handle]
    strand: Final[Strand]
    thrown: Handle | None = None  # in place of a result

    holds_lock: bool = False
    calls: int = 0  # from the host, that are running
    started: int = 0  # counts them all
    can_cancel: bool = False
    deadline_ns: int = NO_DEADLINE
    tokens: Tokens | None = None
    cancelled_at_ns: int = 0

    # A thread of the host's may have any stack. One of our own holds the deepest recursion.
    is_hosts: Final[bool]
    floor: int = WORD_MAX >> 1  # the lowest `stack_level` that is known to exist
    sure_depth: int = 0  # that the running call can reach whatever its frames hold
    cap: int = WORD_MAX  # on the engine's `depth_limit`
    withheld: int = 0  # from that limit, until the stack is known to have room

    def __init__(self, strand: Strand, slots: int, is_hosts: bool) -> None:
        super().__init__(slots)
        self.engine = current(Engine)
        self.thread = embedding.current_thread()
        self.strand = strand
        self.is_hosts = is_hosts
        strand.port = self

    def is_late(self) -> bool:
        return self.deadline_ns != NO_DEADLINE and host.monotonic_ns() >= self.deadline_ns

    def should_stop(self) -> bool:
        """Any thread may ask."""
        if self.calls == 0 or not self.can_cancel:
            return False
        tokens = self.tokens
        while tokens is not None and not embedding.token_is_cancelled(tokens.token):
            tokens = tokens.outer
        if tokens is None and not self.is_late() and not embedding.is_interrupted(self.thread):
            return False
        return self.cancelled_at_ns == 0 or host.monotonic_ns() - self.cancelled_at_ns > _GRACE_NS

    def limit_depth(self, depth: int) -> None:
        engine = self.engine
        allowed = self.allowed_depth()
        self.cap, engine.depth_limit = depth, min(depth, allowed)
        self.withheld = allowed - engine.depth_limit

    def allowed_depth(self) -> int:
        return self.engine.depth_limit + self.withheld

    def known_room(self) -> int:
        return max(embedding.stack_level(0) - self.floor, 0)

    def deepen(self, depth: int) -> None:
        """Look for room on the stack beyond this call. What is found holds only until it ends,
        since other calls as deep may have larger frames."""
        engine = self.engine
        levels = max(2 * depth, _FIRST_REQUEST)
        while levels > 0 and not embedding.stack_holds(levels):
            levels >>= 1
        self.floor = min(self.floor, embedding.stack_level(0) - levels)
        if self.calls == 1:
            self.sure_depth = max(self.sure_depth, levels)
        self.limit_depth(max(depth - 1 + levels, engine.depth_limit))
        engine.deepened_at = depth if engine.depth_limit > self.sure_depth else 0

    def take_back(self, depth: int) -> None:
        self.limit_depth(max(depth, self.sure_depth))
        self.engine.deepened_at = depth if depth > self.sure_depth else 0
