"""The state of one running program. Nothing else in the interpreter is global and mutable."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.typeobject import LookupCache, W_Type
from translator.restricted.arrays import Array, nullable_array
from translator.restricted.context import Context, current
from translator.restricted.hints import inline, pure

if TYPE_CHECKING:
    from interp.code import Program
    from interp.frame import Frame
    from interp.modules.streams import Channel
    from interp.objects.exceptions import W_Exception
    from interp.objects.module import Globals, W_Module

# Above the versions of all built-in types.
FIRST_VERSION = 1 << 20


class Engine(Context):
    program: Program
    arguments: Array[str]
    modules: W_Dict
    hidden_modules: W_Dict
    w_builtins: W_Module
    w_sys: W_Module
    # All the globals that fall back on the builtins.
    namespaces: list[Globals]

    recursion_limit: int
    # How many more calls may nest.
    headroom: int
    # The running frame, in a program that can look at frames.
    tracks_frames: bool
    frame: Frame | None
    # In other programs, the future statements of the code that is calling the compiler.
    caller_features: int

    # The exception of the innermost `except` in the running generator, or outside all of them,
    # and the one that was current when that generator was resumed.
    w_handling: W_Exception | None
    w_outer_handling: W_Exception | None
    # What the generator that finished last returned.
    w_returned: W_Root | None
    # Set by `sys.set_asyncgen_hooks`.
    w_first_iteration_hook: W_Root | None = None
    w_finalizer_hook: W_Root | None = None

    lookups: LookupCache
    last_version: int
    # For each class plan, the class that its statement made last.
    plan_holders: Array[W_Type | None]
    being_printed: list[W_Root]
    interned: W_Dict
    id_owners: W_Dict
    nan_count: int
    # The standard streams, by descriptor.
    channels: list[Channel]
    # Fast entries and guard exits by code, in a build that counts them.
    path_counts: Array[int]
    # In a build that tests guards: which is to fail, and the state of a random choice.
    failing_guard: int = 0
    guard_dice: int = 0

    def __init__(self) -> None:
        self.modules = W_Dict()
        self.hidden_modules = W_Dict()
        self.namespaces = []
        self.recursion_limit = self.headroom = 1000
        self.tracks_frames = False
        self.frame = None
        self.caller_features = 0
        self.w_handling = None
        self.w_outer_handling = None
        self.w_returned = None
        self.lookups = LookupCache()
        self.last_version = FIRST_VERSION
        self.plan_holders = nullable_array(W_Type, 0)
        self.being_printed = []
        self.interned = W_Dict()
        self.id_owners = W_Dict()
        self.nan_count = 0
        self.channels = []

    def current_exception(self) -> W_Exception | None:
        return self.w_outer_handling if self.w_handling is None else self.w_handling


@inline
def enter_call(doing: str) -> None:
    """Count one level of nesting, which `leave_call` must undo however it ends."""
    engine = current(Engine)
    if engine.headroom <= 0:
        raise _too_deep(doing)
    engine.headroom -= 1


@inline
def leave_call() -> None:
    current(Engine).headroom += 1


@pure
def _too_deep(doing: str) -> OperationError:
    return errors.error(errors.RECURSION_ERROR, "maximum recursion depth exceeded" + doing)
