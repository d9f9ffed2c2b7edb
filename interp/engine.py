"""The state of one running program. Nothing else in the interpreter is global and mutable."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interp.anchors import Anchors
from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.table import W_Table
from interp.objects.typeobject import LookupCache, W_Type
from translator.restricted.arrays import Array, new_array, nullable_array
from translator.restricted.context import Context, current
from translator.restricted.hints import not_none, pure
from translator.restricted.host import Weak

if TYPE_CHECKING:
    from interp.code import Program
    from interp.embedding.hosting import Hosting
    from interp.embedding.ports import Port
    from interp.finalization import Finalizers
    from interp.frame import Frame
    from interp.modules.decimals.contexts import Library
    from interp.modules.exit_functions import ExitCall
    from interp.modules.filesystem.state import Files
    from interp.objects.attribute_cache import Route
    from interp.objects.exceptions import W_Exception
    from interp.objects.module import Globals, W_Module
    from interp.objects.plans import ClassPlan
    from interp.profiling import Recording
    from interp.threads import Threads

# Above the versions of all built-in types.
FIRST_VERSION = 1 << 20
# How many calls the stack is sure to hold, whatever the recursion limit.
DEEPEST = 1_100_000
MAIN_THREAD = 1


class Engine(Context):
    program: Program
    arguments: Array[str]
    modules: W_Dict
    hidden_modules: W_Dict
    loading: list[W_Module]  # those whose bodies are running, `__main__` first
    w_builtins: W_Module
    w_sys: W_Module
    # All the globals that fall back on the builtins.
    namespaces: list[Globals]

    # Made when the second thread starts. Many fields here belong to the running thread, and
    # `threads.Strand` keeps those of the others.
    threads: Threads | None = None
    thread_number: int
    w_context: W_Root | None = None  # of context variables
    switch_interval_ns: int
    stack_size: int = 0
    # In an engine that calls its host or is called by it: what it knows of the host, the running
    # thread's port, and the depth below which that thread's stack must be looked at again.
    hosting: Hosting | None = None
    port: Port | None = None
    deepened_at: int = 0

    recursion_limit: int
    # How many calls are nested, and may be. Compiled code passes the count from call to call, and
    # stores it only before it runs other code.
    call_depth: int
    depth_limit: int
    # How many more levels are left for built-in code that CPython lets nest without bound.
    nesting_room: int
    # Built-in calls are counted apart, since compiled code inlines them and must count alike.
    builtin_depth: int = 0
    # The running frame, in a program that can look at frames.
    tracks_frames: bool
    frame: Frame | None
    # By depth, where each compiled call is, or 0; see `callers`. The length is a power of two.
    positions: Array[int]
    # In other programs, the future statements of the code that is calling the compiler.
    caller_features: int

    # The exception of the innermost `except` in the running generator, or outside all of them,
    # and the one that was current when that generator was resumed.
    w_handling: W_Exception | None
    w_outer_handling: W_Exception | None
    # What the generator that finished last returned.
    w_returned: W_Root | None
    # The items of the tuple that a compiled call has just returned; see `packed_results`.
    returned_words: Array[int]
    returned_floats: Array[float]
    # Set by `sys.set_asyncgen_hooks`.
    w_first_iteration_hook: W_Root | None = None
    w_finalizer_hook: W_Root | None = None

    lookups: LookupCache
    routes: Array[Route | None]
    last_version: int
    # For each class plan, the class that its statement made last.
    plan_holders: Array[W_Type | None]
    awaited_plan: ClassPlan | None = None  # for the next class of its name
    # The state of the program's `assumptions`.
    pins: Array[W_Root | None]
    is_broken: Array[bool]
    broken_counts: Array[int]
    first_globals: Array[Globals | None]
    has_held: Array[bool]  # by plan
    being_printed: list[W_Root]
    interned: W_Dict
    program_names: W_Table | None = None  # for the run-time compiler, each as its own value
    # The numbers that `id` has been asked about, by the answer. Other objects have anchors.
    id_owners: W_Dict
    known_anchors: Anchors | None = None
    finalizers: Finalizers | None = None
    collects_cycles: bool
    collection_thresholds: Array[int] | None = None
    exit_calls: list[ExitCall]
    nan_count: int
    abc_registration_count: int = 0
    most_digits: int  # of an int as text, or 0
    heirs_of_builtins: list[Weak]  # see `subclasses`
    files: Files
    decimals: Library | None = None  # set by `_pydecimal`
    w_zone_rule: W_Root | None = None  # set by `time.tzset`
    # What `time.process_time` gave last, and its thread's own time then.
    last_process_ns: int = 0
    last_thread_ns: int = 0
    # The standard streams that the program started with, by descriptor.
    streams: list[W_Root]
    # Fast entries and guard exits by code, in a build that counts them.
    path_counts: Array[int]
    # In a build that tests guards: which is to fail, and the state of a random choice.
    failing_guard: int = 0
    guard_dice: int = 0
    recording: Recording | None = None  # in an instrumented build

    def __init__(self) -> None:
        from interp.modules.filesystem.state import Files

        self.modules = W_Dict()
        self.hidden_modules = W_Dict()
        self.loading = []
        self.namespaces = []
        self.thread_number = MAIN_THREAD
        self.switch_interval_ns = 5_000_000
        self.recursion_limit = self.depth_limit = 1000
        self.call_depth = 0
        self.nesting_room = DEEPEST
        self.tracks_frames = False
        self.frame = None
        self.positions = new_array(int, 1)
        self.caller_features = 0
        self.w_handling = None
        self.w_outer_handling = None
        self.w_returned = None
        self.returned_words, self.returned_floats = new_array(int, 4), new_array(float, 4)
        self.lookups = LookupCache()
        self.routes = _new_routes()
        self.last_version = FIRST_VERSION
        self.plan_holders = nullable_array(W_Type, 0)
        self.being_printed = []
        self.interned = W_Dict()
        self.id_owners = W_Dict()
        self.nan_count = 0
        self.most_digits = 4300
        self.heirs_of_builtins = []
        self.files = Files()
        self.streams = []
        self.exit_calls = []
        self.collects_cycles = True

    def is_half_imported(self, w_module: W_Root) -> bool:
        return is_among_imports(self.loading, w_module)

    def shift_depth_limit(self, levels: int) -> None:
        self.depth_limit += levels
        if self.port is not None:
            self.port.limit_depth(self.port.cap)

    def allowed_depth(self) -> int:
        return self.depth_limit if self.port is None else self.port.allowed_depth()

    def deepen(self, depth: int) -> None:
        if self.port is not None and self.port.withheld > 0:
            self.port.deepen(depth)

    def out_of_memory(self) -> int:
        """The VM has run out all the same, and has unwound every call. Gives the exit status."""
        from interp.modules import streams

        streams.flush_everything()
        streams.write_error("MemoryError\n")
        return 1

    def anchors(self) -> Anchors:
        anchors = self.known_anchors
        if anchors is None:
            anchors = self.known_anchors = Anchors()
        return anchors

    def depth(self) -> int:
        return self.call_depth

    def note_position(self, position: int, depth: int) -> None:
        self.positions[depth & (len(self.positions) - 1)] = position

    def current_exception(self) -> W_Exception | None:
        return self.w_outer_handling if self.w_handling is None else self.w_handling


def is_among_imports(loading: list[W_Module], w_module: W_Root) -> bool:
    for w_loading in loading:
        if w_loading is w_module:
            return w_loading.globals.module is not current(Engine).program.modules[0]
    return False


def _new_routes() -> Array[Route | None]:
    from interp.objects.attribute_cache import SIZE, Route

    return nullable_array(Route, SIZE)


def enter_call(doing: str) -> None:
    """Count one level of nesting, which `leave_call` must undo however it ends."""
    engine = current(Engine)
    if engine.call_depth >= engine.depth_limit:
        engine.deepen(engine.call_depth + 1)
        if engine.call_depth >= engine.depth_limit:
            raise too_deep(doing)
    engine.call_depth += 1
    if len(doing) != 0:
        engine.note_position(0, engine.call_depth)  # this level is built-in code


def leave_call() -> None:
    engine = current(Engine)
    engine.call_depth -= 1
    if engine.call_depth < engine.deepened_at:
        not_none(engine.port).take_back(engine.call_depth)


def enter_builtin() -> None:
    engine = current(Engine)
    if engine.builtin_depth >= min(engine.recursion_limit, DEEPEST >> 2):
        raise too_deep(" while calling a Python object")
    engine.builtin_depth += 1


def leave_builtin() -> None:
    current(Engine).builtin_depth -= 1


def enter_nested() -> None:
    """`enter_call`, for nesting that the recursion limit does not count."""
    engine = current(Engine)
    if engine.nesting_room <= 0:
        raise too_deep("")
    if engine.port is not None and engine.port.is_hosts:
        enter_call(" on the host's stack")
    engine.nesting_room -= 1


def leave_nested() -> None:
    engine = current(Engine)
    engine.nesting_room += 1
    if engine.port is not None and engine.port.is_hosts:
        leave_call()


@pure
def too_deep(doing: str) -> OperationError:
    return errors.error(errors.RECURSION_ERROR, "maximum recursion depth exceeded" + doing)
