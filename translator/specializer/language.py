"""What the specializer must be told about an interpreter and about the code that it runs."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from translator.annotator.predictions import Prediction
from translator.flow.model import Const
from translator.flow.types import BOOL, Type

if TYPE_CHECKING:
    from translator.specializer.evaluator import Evaluator
    from translator.specializer.values import Outcomes, State, Unknown, Value

# Stands in for a `predicted` function. None means that the function is to be called after all.
Hook = Callable[["Evaluator", "State", list["Value"]], "Outcomes | None"]


@dataclass(frozen=True, slots=True)
class Step:
    """One instruction's effect on registers and control."""

    reads: tuple[int, ...]
    writes: tuple[int, ...]
    successors: tuple[int, ...]
    suspends: bool = False  # its successor runs when the frame is resumed
    handler: tuple[int, int] | None = None  # its pc, and the register that gets the exception
    takes_apart: bool = False  # it tests or unpacks a value, which then need not be built


@dataclass(frozen=True, slots=True)
class Loop:
    end: int  # the pc of its last instruction
    reads: frozenset[int]
    writes: frozenset[int]


@dataclass(eq=False)
class Routine:
    """A piece of constant code. Control goes to higher pcs, except to the headers of loops, which
    are entered there alone. Register 0 holds the callee, and is never written."""

    name: str
    code: Const
    register_count: int
    parameters: tuple[int, ...]  # the registers that a call fills, 0 first
    steps: dict[int, Step]
    # Registers that others can see through the frame, and that are therefore always live.
    visible: frozenset[int] = frozenset()
    # A call only makes its frame, which is resumed later, whether or not any step suspends it.
    suspends: bool = False
    variables: range = range(0)  # the registers that are not temporaries
    # Where others may send a suspended frame, besides the instruction that it stopped before.
    diversions: frozenset[int] = frozenset()
    # It is interpreted, except for its loops.
    only_loops: bool = False

    @cached_property
    def predecessors(self) -> dict[int, list[int]]:
        sources: dict[int, list[int]] = {pc: [] for pc in self.steps}
        for pc, step in self.steps.items():
            for successor in step.successors:
                sources[successor].append(pc)
        return sources

    @cached_property
    def handlers(self) -> frozenset[int]:
        return frozenset(step.handler[0] for step in self.steps.values() if step.handler)

    def entries(self, pcs: range, with_handlers: bool = False) -> set[int]:
        """Where a frame can come into that range: from outside, after a yield, or at a loop."""
        return {
            pc
            for pc in pcs
            if pc in self.steps
            and (
                pc == pcs.start
                or pc in self.loops
                or pc in self.diversions
                or (with_handlers and pc in self.handlers)
                or any(at not in pcs or self.steps[at].suspends for at in self.predecessors[pc])
            )
        }

    @cached_property
    def loops(self) -> dict[int, Loop]:
        """By header, in order."""
        ends: dict[int, int] = {}
        for pc, step in self.steps.items():
            ends.update((target, pc) for target in step.successors if target <= pc)
        loops: dict[int, Loop] = {}
        for header in sorted(ends, reverse=True):
            end = ends[header]
            for inner, loop in reversed(loops.items()):
                if inner > end:
                    break
                end = max(end, loop.end)
            body = [self.steps[pc] for pc in range(header, end + 1) if pc in self.steps]
            handlers = [step.handler for step in body if step.handler is not None]
            caught = {register for pc, register in handlers if header <= pc <= end}
            reads = frozenset(register for step in body for register in step.reads)
            writes = frozenset(register for step in body for register in step.writes) | caught
            loops[header] = Loop(end, reads, writes)
        return dict(reversed(loops.items()))

    def is_in_loop(self, pc: int) -> bool:
        return self.loop_depth(pc) > 0

    def loop_depth(self, pc: int) -> int:
        return sum(header <= pc <= loop.end for header, loop in self.loops.items())

    @cached_property
    def live(self) -> dict[int, tuple[int, ...]]:
        """Before each instruction, the registers whose values may yet be needed."""
        masks = dict.fromkeys(self.steps, _mask([0, *self.visible]))
        changed = True
        while changed:
            changed = False
            for pc, step in reversed(self.steps.items()):
                mask = 0
                for index, successor in enumerate(step.successors):
                    # What an instruction writes, it writes on the way to its first successor.
                    kills = step.writes if index == 0 else ()
                    mask |= masks[successor] & ~_mask(kills)
                if step.handler is not None:
                    handled = masks[step.handler[0]] & ~(1 << step.handler[1])
                    mask |= handled
                    # An exception may be thrown in while the frame is suspended.
                    for successor in step.successors if step.suspends else ():
                        changed |= handled & ~masks[successor] != 0
                        masks[successor] |= handled
                mask |= masks[pc] | _mask(step.reads)
                changed |= mask != masks[pc] and bool(self.loops)
                masks[pc] = mask
        registers = {
            mask: tuple(index for index in range(mask.bit_length()) if mask >> index & 1)
            for mask in set(masks.values())
        }
        return {pc: registers[mask] for pc, mask in masks.items()}


def _mask(registers: Iterable[int]) -> int:
    return sum({1 << register for register in registers})


@dataclass(frozen=True)
class Services:
    """The names of the interpreter's functions that compiled code is made of, or calls."""

    step: str  # (frame, code, pc) -> what `restricted.stepping` describes
    interpret: str  # (frame) -> the result, or null to go on from the frame's pc
    call_in_frame: str  # (callee, array of arguments) -> result
    new_frame: str  # (code, a number of spare registers) -> frame
    resume: str  # (frame, depth) -> result, for a call that has left its fast path
    call_depth: str  # () -> how many calls are nested; compiled code passes this as an argument
    set_call_depth: str  # (depth), before it runs other code
    expect_depth: str  # (depth); leaves the fast path if calls may not nest so deeply
    note_failure: str  # (code, pc, depth), as a call ends with an exception pending
    give_unexpected: str  # (value), to return what the caller does not expect; makes it pending
    take_unexpected: str  # () -> that value, or null if what is pending is an exception
    should_retry: str  # (frame) -> whether a loop on the safe path should try the fast path
    guard_failed: str  # (frame)
    # A language needs the rest only for the features that they serve.
    entry_refused: str = ""  # (frame), where a loop's first guards fail; else `guard_failed`
    entry_missing: str = ""  # (frame), where a fast path has no entry; else `guard_failed`
    unwind: str = ""  # (frame, code, pc, error) -> the handler's pc
    assumptions_hold: str = ""  # (a compiled function's number) -> whether what it relies on does
    poll: str = ""  # (), as a call starts, where calls alone can keep a program busy
    pack: str = ""  # (result, packing) -> null if it has been left in the context, else the result
    unpack: str = ""  # (packing) -> that result
    note_position: str = ""  # (code, pc, depth), before a call that has no frame runs other code
    is_tainted: str = ""  # (native instance) -> whether it has departed from its prediction
    count_entry: str = ""  # (code)
    count_exit: str = ""  # (code)
    guard_must_fail: str = ""  # (the guard's number) -> bool, in a build that tests guards


@dataclass(frozen=True)
class View:
    """A class that exists only in the specializer, as a box or a virtual object. It stands for an
    object of one of several real classes, and spares finding out which."""

    classes: tuple[Type, ...]
    make: str  # (its fields) -> the real object
    concrete: str  # (the view) -> the same as a box or a virtual object of a real class
    # A box can be a shape: that of what is predicted within `covers`, and to include `needs`.
    covers: Prediction = 0
    needs: Prediction = 0
    fits: str = ""  # (any value) -> whether the box can stand for it
    content: str = ""  # (such a value) -> what the box then holds


class Callees:
    """What compiled code may take for granted about the function that it runs as. Here, nothing."""

    def is_usual(
        self, evaluator: Evaluator, state: State, routine: Routine, callee: Value
    ) -> Value:
        """Whether the routine's fast paths may run as this function."""
        return Const(True, BOOL)

    def note_usual(self, state: State, routine: Routine, callee: Value) -> None:
        """Record what follows from that."""

    def stand_in(self, routine: Routine) -> Value | None:
        """A function that is as good as any usual one, so that calls need not pass theirs."""
        return None


class Variables:
    """Variables outside the frame that a loop may keep in registers. Here there are none."""

    def worth_caching(self, routine: Routine, header: int) -> dict[Hashable, Prediction]:
        """Those that this loop assigns numbers to, and that are likely to be bound at its top."""
        return {}

    def load(self, evaluator: Evaluator, state: State, key: Hashable) -> Unknown:
        """Its value, or null."""
        raise NotImplementedError

    def store(self, evaluator: Evaluator, state: State, key: Hashable, value: Value) -> None:
        raise NotImplementedError


@dataclass
class Language:
    services: Services
    root: Type  # the class of all values
    callee: Type  # the class of what register 0 holds
    frame: Type  # with the fields `registers` and `pc`
    result_register: int
    # Classes that hold no other values, so that it does not matter where an instance was made.
    leaves: frozenset[Type]
    # Classes whose instances hold any number of values, of any kind.
    containers: frozenset[Type] = frozenset()
    # Fields that are not `Final`, yet in practice are set only by code that inference follows.
    followed_fields: frozenset[tuple[Type, str]] = frozenset()
    # Whether running code can look at frames, which must then exist and be kept up to date.
    exposes_frames: bool = False
    # Whether running code can ask where its callers are, though not what their registers hold.
    notes_positions: bool = False
    routine_of: Callable[[Any], Routine] = field(init=False)  # from the value of its `code`
    hooks: dict[str, Hook] = field(default_factory=dict)
    callees: Callees = field(default_factory=Callees)
    # For a result that is predicted so: how to pack it, if that spares allocating it; else 0.
    packing: Callable[[Prediction], int] = lambda result: 0
    variables: Variables = field(default_factory=Variables)
    views: dict[Type, View] = field(default_factory=dict)
    # Tells apart constants of a class in `leaves`, as the site of their atom.
    site_of_leaf: Callable[[Const], Hashable] = lambda constant: None
    # Classes generated for the program, which may be given interfaces.
    natives: set[Type] = field(default_factory=set)
    # Routines that inference has seen no call of, but that may be called, with their arguments.
    uncalled: Callable[[], Iterable[tuple[Routine, list[Prediction]]]] = list
    # The program's own routines come before a library's, where not all can be afforded.
    is_own: Callable[[Routine], bool] = lambda routine: True
    # Routines that are inferred, yet are not to be compiled, nor is what only they call.
    is_interpreted: Callable[[Routine], bool] = lambda routine: False
