"""Compiled programs: the constants that the interpreter runs, or is specialized to."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from interp.objects import types
from interp.objects.base import W_Root
from interp.objects.ints import W_Int
from interp.objects.plans import ClassPlan
from interp.objects.strings import W_Str
from interp.objects.table import W_Table
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, Int32s
from translator.restricted.hints import foldable, inline

if TYPE_CHECKING:
    from interp.assumptions import Assumptions
    from interp.embedding.hosting import Bridge
    from interp.frame import Frame
    from interp.modules.registry import BuiltinModule
    from interp.objects.functions import W_Function

# The registers of a frame: these two, then the parameters, other variables, and temporaries.
FUNCTION_REGISTER, RESULT_REGISTER, FIRST_VARIABLE = range(3)

FUNCTION_BODY, GENERATOR_BODY, CLASS_BODY, MODULE_BODY = range(4)
# What calling a GENERATOR_BODY gives. `types.coroutine` makes a generator awaitable.
GENERATOR, AWAITABLE_GENERATOR, COROUTINE, ASYNC_GENERATOR = range(4)

# The folder that holds the files of packages, and the metadata of their distributions.
CARRIED_ROOT = "/.twinpath"

# The sizes of the records in a code's tables.
HANDLER_SIZE = 4  # first pc, end pc, the handler's pc, the register for the exception
POSITION_SIZE = 5  # first pc, line, last line, column, end column
ANCHOR_SIZE = 5  # an expression's line, column and end column; the same columns of its operator
DELEGATION_SIZE = 3  # the pc after the yield, the iterator's register, the pc after the loop


class KeywordNames(W_Root):
    """A constant that names the last arguments of a call."""

    names: Array[W_Str]


class Code(W_Root):
    number: int  # among the program's codes
    kind: int
    flavor: int = GENERATOR
    name: W_Str
    qualname: W_Str
    w_doc: W_Root
    module: ModuleCode
    first_line: int

    positional_only: int
    positional: int
    keyword_only: int
    has_rest: bool
    has_options: bool
    # The count of arguments that need no binding, or -1.
    plain_count: int
    # Parameters come first: positional, keyword-only, `*rest`, `**options`.
    variables: Array[W_Str]
    is_cell: Array[bool]
    free_count: int  # the last variables
    register_count: int

    ops: Int32s
    constants: Array[W_Root | None]
    names: Array[W_Str]
    handlers: Int32s
    positions: Int32s
    delegations: Int32s
    pours: bool = False  # whether a generator offers its items to what it is sent
    receives: bool  # whether a generator looks at what it is sent
    indexed_attribute: W_Str | None = None  # if all that it does is `return self.<that>[index]`

    # For a class body, what the translator predicts of the class.
    plan: ClassPlan | None
    # Runs a call whose arguments are bound.
    entry: Callable[[W_Function, Array[W_Root]], W_Root]
    # These run a frame from its pc. They give the result, or None to go on from the frame's pc.
    safe_path: Callable[[Frame], W_Root | None]
    fast_path: Callable[[Frame], W_Root | None] | None

    @inline
    def type_of(self) -> W_Type:
        return types.CODE

    @foldable
    def parameter_count(self) -> int:
        return self.positional + self.keyword_only + int(self.has_rest) + int(self.has_options)

    @foldable
    def handler_at(self, pc: int) -> int:
        """Where in `handlers` the record for `pc` starts, or -1."""
        for start in range(0, len(self.handlers), HANDLER_SIZE):
            if self.handlers[start] <= pc < self.handlers[start + 1]:
                return start
        return -1

    def position_at(self, pc: int) -> int:
        """Where in `positions` the record for `pc` starts."""
        low, high = 0, len(self.positions) // POSITION_SIZE
        while high - low > 1:
            middle = (low + high) // 2
            if self.positions[middle * POSITION_SIZE] <= pc:
                low = middle
            else:
                high = middle
        return low * POSITION_SIZE

    def line_at(self, pc: int) -> int:
        """A pc of -1 is before the first instruction, where a new generator waits."""
        return self.first_line if pc < 0 else self.positions[self.position_at(pc) + 1]


class ModuleCode:
    """One of the program's modules. Each global that its code names has a numbered slot."""

    name: W_Str
    filename: str  # relative to its import root; empty for a namespace package
    source: str
    anchors: Int32s
    is_package: bool
    is_hidden: bool = False
    is_shown: bool = False  # whether its package is among the carried files
    number: int = -1  # among the modules that compiled code knows
    features: int = 0  # the flags of its future statements
    body: Code | None
    builtin: BuiltinModule | None
    slot_names: Array[W_Str]
    slots: W_Table
    # Gives a twin that has its code and source, until the module is first needed.
    shelf: Callable[[], ModuleCode] | None = None

    def unshelve(self) -> ModuleCode:
        shelf = self.shelf
        if shelf is not None:
            whole = shelf()
            self.body, self.source, self.anchors = whole.body, whole.source, whole.anchors
            self.slot_names, self.slots = whole.slot_names, whole.slots
            self.shelf = None
        return self

    @foldable
    def slot_of(self, w_name: W_Root) -> int:
        w_slot = self.slots.get(w_name)
        return w_slot.value if isinstance(w_slot, W_Int) else -1

    def file(self) -> str:
        """Its `__file__`, or nothing."""
        return self.located(self.filename) if self.filename != "" else ""

    def located(self, path: str) -> str:
        return f"{CARRIED_ROOT}/{path}" if self.is_shown else path


class Program:
    modules: Array[ModuleCode]  # `__main__` is the first
    hidden: Array[ModuleCode]  # the run-time compiler, if the program can reach it
    extensions: Array[str]  # the modules that it imports and that CPython has in C
    codes: Array[Code]
    file_paths: Array[str]  # under `CARRIED_ROOT`, sorted, and as the host spells them
    file_contents: Array[str]
    shows_specs: bool  # whether its code looks at the import system without importing any of it
    # Whether any of its code can look at frames. Only then are they linked.
    tracks_frames: bool
    # Whether that is library code alone, so that compiled calls need no frames; see `callers`.
    notes_positions: bool
    plan_count: int
    assumptions: Assumptions | None = None
    bridge: Bridge | None = None  # if it calls its host, or is a library
    counts_paths: bool = False
    tests_guards: bool = False
