"""Decides which functions to derive for each routine, and keeps them within the VMs' limits."""

import itertools
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from translator.annotator.predictions import ANY, Prediction
from translator.flow import types
from translator.flow.model import Block, Const, FunctionRef, Goto, Graph, Link, Op, Return, Var
from translator.flow.program import Function
from translator.optimizer.dead_code import remove_dead_code
from translator.optimizer.declarations import Declarations
from translator.optimizer.jumps import thread_jumps
from translator.optimizer.size import estimated_size
from translator.specializer.builder import Builder
from translator.specializer.cached_variables import CachingPath
from translator.specializer.calls import Caller
from translator.specializer.direct_calls import DirectPath
from translator.specializer.frame_paths import FramePath
from translator.specializer.heat import often_run
from translator.specializer.inference import Clone, Table, combined, shapes_for
from translator.specializer.inlining import (
    ALLOWANCES,
    FEW_CASES,
    NO_INLINING,
    THRIFTY,
    Allowance,
    Inliner,
)
from translator.specializer.interfaces import Interfaces
from translator.specializer.language import Routine
from translator.specializer.lazy import fetch_lazy_values
from translator.specializer.loops import Refutations, Refuted
from translator.specializer.safe_path import SafePath
from translator.specializer.shapes import Shape, carriers, fit_each, shape_of
from translator.specializer.unit import MODULE
from translator.specializer.values import NONE, State, Unknown, Value
from translator.specializer.world import World

# HotSpot compiles no method over 8,000 bytes, and the estimate can be a tenth too low.
_LARGEST_METHOD = 7000
_MOST_ARGUMENTS = 120
# Longer runs of instructions are not even tried as one method.
_MOST_STEPS = 600
_MOST_PIECES = 16  # for one dispatcher
# A VM would take longer to compile more of one span than the safe path takes to run it.
_MOST_FAST_PIECES = 48

_Piece = tuple[int, str]  # a first pc, and the function for the instructions from there


@dataclass
class Derived:
    """The names of a routine's functions. Where one is None, the interpreter's own will do."""

    entry: str | None = None
    fast_path: str | None = None
    safe_path: str | None = None

    def attach(self, code: object) -> list[str]:
        """Put the functions in the code's fields of these names. Gives the functions' names."""
        named = {field: name for field, name in vars(self).items() if name is not None}
        for field, name in named.items():
            setattr(code, field, FunctionRef(name))
        return list(named.values())


@dataclass(frozen=True)
class Testing:
    counts: bool = False  # count fast entries and guard exits
    guards: bool = False  # let the running program make any guard fail


class Compiler:
    def __init__(self, world: World, clones: dict[Routine, list[Clone]], testing: Testing) -> None:
        self.world = world
        self.unit = world.unit
        self.language = world.language
        self.clones = clones
        # These get little inlining, few cases, and the interpreter in place of a safe path.
        self.thrifty: set[Routine] = set()
        self.interfaces = Interfaces(self)
        self.exits: dict[Hashable, str] = {}
        self.safe_entries: dict[Routine, set[int]] = {}
        self.refuted_when_inlined: dict[Clone, Refutations] = {}
        # What each fast path relies on, by its number.
        self.assumptions: list[dict[Hashable, None]] = []
        self.hot = often_run([clone for each in clones.values() for clone in each])
        self.direct_function = cache(self._declare)
        self.testing = testing
        self.guard_numbers = itertools.count()
        self._builder = Builder(world)
        self._declarations = Declarations(self.unit)
        self._oversized: set[Routine] = set()
        self._derived: dict[Routine, Derived] = {}

    def compile_function(self, routine: Routine) -> Derived:
        """The safe path is added by `finish`, once it is known where it can be entered."""
        derived = self._derived[routine] = Derived()
        clones = self.clones.get(routine, [])
        if clones and self._has_direct_calls(routine):
            for clone in clones:
                self._compile_clone(clone)
            derived.entry = self._generic_entry(routine, clones)
        is_whole = not self._has_direct_calls(routine) or routine in self._oversized
        if is_whole or routine not in self.thrifty:
            derived.fast_path = self.compile_frame_path(routine, is_whole)
        return derived

    def finish(self) -> None:
        while self.interfaces.build_next():
            pass
        self.interfaces.link()
        for routine, derived in self._derived.items():
            if routine not in self.thrifty:
                derived.safe_path = self._dispatcher(routine, "safe", self._safe_pieces(routine))

    def _has_direct_calls(self, routine: Routine) -> bool:
        takes_few = len(routine.parameters) <= _MOST_ARGUMENTS
        needs_frame = routine.suspends or routine.only_loops or self.language.exposes_frames
        return takes_few and not needs_frame

    def result_shape(self, clone: Clone) -> Shape:
        shape = shape_of(self.world, self.world.heap.read(clone.result_cell))
        return shape if shape.boxes else Shape(self.language.root)

    def packing(self, clone: Clone) -> Const | None:
        packing = self.language.packing(self.world.heap.read(clone.result_cell))
        return Const(packing, types.INT) if packing else None

    def _declare(self, clone: Clone) -> Function:
        name = self.unit.new_name(f"{clone.routine.name}.fast")
        shapes = clone.shapes[self.language.callees.stand_in(clone.routine) is not None :]
        arguments = (type_ for shape in shapes for type_ in carriers(self.world, shape))
        params = (types.INT, *arguments)  # the depth first
        (result,) = carriers(self.world, self.result_shape(clone))
        self.unit.functions[name] = Function(name, MODULE, params, result)
        return self.unit.functions[name]

    def clone_for(self, routine: Routine, arguments: list[Prediction]) -> Clone | None:
        """The most specific clone that takes such arguments."""
        if not self._has_direct_calls(routine):
            return None
        wanted = shapes_for(self.world, routine, arguments)
        root = Shape(self.language.root)

        def takes(shape: Shape, given: Shape) -> bool:
            return shape in (given, root) or (shape == Shape(given.type) and not given.boxes)

        def rank(clone: Clone) -> tuple[bool, int]:
            pairs = zip(arguments, clone.arguments, strict=True)
            covers = all(not given & ~known for given, known in pairs)
            return covers, sum(shape != root for shape in clone.shapes)

        fitting = [c for c in self.clones.get(routine, []) if all(map(takes, c.shapes, wanted))]
        return max(fitting, key=rank, default=None)

    def _fullness(self, graph: Graph) -> float:
        """Above 1 if the graph is too large for one method."""
        thread_jumps(remove_dead_code(graph, self._declarations), self._declarations)
        fetch_lazy_values(graph)
        widest = max((len(op.args) for block in graph.blocks() for op in block.ops), default=0)
        return max(widest / _MOST_ARGUMENTS, estimated_size(graph) / _LARGEST_METHOD)

    def _attempt(
        self,
        new_path: Callable[[Inliner], DirectPath | FramePath],
        allowances: tuple[Allowance, ...],
        *,
        assumes: bool = True,
    ) -> tuple[Graph, float]:
        """A fast path and its fullness. Less is inlined if that might make it fit."""
        (allowance, *smaller), number = allowances, len(self.assumptions)
        assumes &= bool(self.language.services.assumptions_hold)
        self.assumptions.append({})
        while True:
            self.assumptions[number].clear()
            inliner = Inliner(self, allowance, number if assumes else None)
            try:
                graph = new_path(inliner).compile()
            except Refuted:
                allowance = FEW_CASES if allowance in THRIFTY else allowance
                continue
            fullness = self._fullness(graph)
            if fullness <= 1 or not inliner.spent:
                return graph, fullness
            last = NO_INLINING._replace(cases=allowance.cases)
            allowance = smaller.pop(0) if smaller and fullness < 3 else last

    def _allowances(self, routine: Routine) -> tuple[Allowance, ...]:
        return THRIFTY if routine in self.thrifty else ALLOWANCES

    def _compile_clone(self, clone: Clone) -> None:
        refuted: Refutations = set()
        if len(clone.routine.steps) <= _MOST_STEPS:
            new_path = partial(DirectPath, clone=clone, refuted=refuted)
            graph, fullness = self._attempt(new_path, self._allowances(clone.routine))
            if 1 < fullness < 3 and clone.routine not in self.thrifty:
                graph, fullness = self._attempt(new_path, (FEW_CASES,))
            if fullness <= 1:
                self.unit.add(graph)
                return
        self._oversized.add(clone.routine)
        self.unit.add(
            DirectPath(Inliner(self, NO_INLINING, None), clone, refuted).compile(through_frame=True)
        )

    def _generic_entry(self, routine: Routine, clones: list[Clone]) -> str:
        """Takes boxed arguments in an array, and finds the clone for them."""
        caller = Caller(self)
        fallback = self.world.function(self.language.services.call_in_frame)
        entry = Block([Var(type_) for type_ in fallback.params])
        state = State(entry)
        callee, array = (Unknown(var, ANY, True) for var in entry.params)
        args: list[Value] = [callee]
        for index in range(len(routine.parameters) - 1):
            args.append(
                caller.emit(
                    state, "array_get", [array, Const(index, types.INT)], self.language.root
                )
            )
        root = Shape(self.language.root)
        outcomes, unusual = [], Block()
        for side, is_usual in caller.test_callee(state, routine, callee):
            if is_usual:
                state = side
            else:
                side.block.exit = Goto(Link(unusual, []))
        for clone in sorted(clones, key=lambda clone: sum(shape == root for shape in clone.shapes)):
            other = Block()
            fitted = fit_each(caller, state, caller.passed(clone, args), other)
            if fitted is not None:
                outcomes += caller.call_clone(fitted[0], clone, fitted[1])
            state = State(other)
        state.block.exit = Goto(Link(unusual, []))
        outcomes += caller.residual(State(unusual), fallback, [callee, array])
        caller.return_each(outcomes, self.language.root)
        graph = Graph(self.unit.new_name(f"{routine.name}.entry"), entry, self.language.root)
        return self.unit.add(caller.keep_depth(graph))

    def compile_frame_path(self, routine: Routine, is_whole: bool) -> str | None:
        """For the whole routine, or else for its loops alone."""
        clones = self.clones.get(routine, [])
        spans = [range(0, max(routine.steps) + 1)] if is_whole else list(_outer_loops(routine))
        table = combined(clones)
        pieces = [piece for span in spans for piece in self._fast_pieces(clones, table, span)]
        return self._dispatcher(routine, "resume", pieces)

    def _fast_pieces(self, clones: list[Clone], table: Table, span: range) -> list[_Piece]:
        # Where a direct call's assumptions do not hold, its loops still have this path.
        is_main = not clones or self._derived.get(clones[0].routine, Derived()).entry is None
        hint = "hot" if is_main else "cold"

        def attempt(part: range) -> tuple[Graph | None, float]:
            if not any(pc in table for pc in part):
                return None, 0
            return self._attempt(
                lambda inliner: CachingPath(inliner, clones, table, part),
                self._allowances(clones[0].routine),
                assumes=is_main,
            )

        if not clones:
            return []
        pieces = self._pieces(clones[0].routine, span, attempt, hint)
        return list(itertools.islice(pieces, _MOST_FAST_PIECES))

    def _safe_pieces(self, routine: Routine) -> list[_Piece]:
        def attempt(part: range) -> tuple[Graph | None, float]:
            entries = routine.entries(part, with_handlers=True)
            exits = self.safe_entries.get(routine, set())
            pcs = [pc for pc in part if pc in routine.steps]
            entries.update(pc for pc in pcs if pc in exits)
            graph = SafePath(self, routine, pcs).compile(sorted(entries))
            return graph, self._fullness(graph)

        return list(self._pieces(routine, range(max(routine.steps) + 1), attempt, "cold"))

    def _pieces(
        self,
        routine: Routine,
        span: range,
        attempt: Callable[[range], tuple[Graph | None, float]],
        *hints: str,
    ) -> Iterator[_Piece]:
        """Compile a span in parts that each fit a method. An instruction that does not fit one by
        itself is left to the next slower path."""
        pcs = [pc for pc in span if pc in routine.steps]
        start, count = 0, _MOST_STEPS
        while start < len(pcs):
            stop = len(pcs) if start + count >= len(pcs) else _best_cut(routine, pcs, start, count)
            graph, fullness = attempt(range(pcs[start], pcs[stop - 1] + 1))
            count = max(1, min(int((stop - start) * 0.9 / max(fullness, 0.25)), _MOST_STEPS))
            if graph is not None and fullness <= 1:
                yield pcs[start], self.unit.add(graph, *hints)
            if fullness <= 1 or stop - start == 1:
                start = stop

    def _dispatcher(self, routine: Routine, kind: str, pieces: list[_Piece]) -> str | None:
        """Calls the last piece that starts at or before the frame's pc, or else the first."""
        if len(pieces) <= 1:
            return pieces[0][1] if pieces else None
        if len(pieces) > _MOST_PIECES:
            groups = [pieces[at : at + _MOST_PIECES] for at in range(0, len(pieces), _MOST_PIECES)]
            inner = [(each[0][0], self._dispatcher(routine, kind, each) or "") for each in groups]
            return self._dispatcher(routine, kind, inner)
        state = State(entry := Block([Var(self.language.frame)]))
        frame = Unknown(entry.params[0], ANY)
        pc = self._builder.emit(state, "getfield", [frame], types.INT, (self.language.frame, "pc"))
        for (_, name), (following, _) in itertools.pairwise(pieces):
            test = self._builder.emit(
                state, "int_lt", [pc, Const(following, types.INT)], types.BOOL
            )
            inside, state = self._builder.fork(state, test)
            inside.block.exit = Goto(Link(self._tail_call(name, frame), []))
        state.block.exit = Goto(Link(self._tail_call(pieces[-1][1], frame), []))
        name = self.unit.new_name(f"{routine.name}.{kind}")
        return self.unit.add(Graph(name, entry, self.language.root))

    def _tail_call(self, name: str, frame: Unknown) -> Block:
        result = Var(self.language.root)
        return Block([], [Op("call", [frame.var], result, name)], Return(result))

    def interpret(self, frame: Unknown) -> Block:
        return self._tail_call(self.language.services.interpret, frame)

    def decline(self, frame: Unknown) -> Block:
        """Hands a frame to the safe path, as it stands where the fast path has no entry."""
        services = self.language.services
        notice = Op("call", [frame.var], None, services.entry_missing or services.guard_failed)
        return Block([], [notice], Return(NONE), cold=True)

    def count(self, block: Block, counter: str, routine: Routine) -> None:
        if self.testing.counts:
            block.ops.append(Op("call", [routine.code], None, counter))

    def registers_of(self, state: State, frame: Unknown) -> Unknown:
        array = types.array_of(self.language.root)
        return self._builder.emit(
            state, "getfield", [frame], array, (self.language.frame, "registers")
        )

    def store_registers(
        self, state: State, frame: Unknown, indexes: tuple[int, ...], values: list[Value]
    ) -> None:
        array = self.registers_of(state, frame)
        for index, value in zip(indexes, values, strict=True):
            self._builder.emit(
                state, "array_set", [array, Const(index, types.INT), value], types.VOID
            )

    def store_pc(self, state: State, frame: Unknown, pc: Value) -> None:
        self._builder.emit(state, "setfield", [frame, pc], types.VOID, (self.language.frame, "pc"))


def _outer_loops(routine: Routine) -> Iterator[range]:
    end = -1
    for header, loop in routine.loops.items():
        if header > end:
            end = loop.end
            yield range(header, end + 1)


def _best_cut(routine: Routine, pcs: list[int], start: int, count: int) -> int:
    """Where to end a part of half to all of `count` instructions: inside the fewest loops."""
    stops = range(start + (count + 1) // 2, start + count + 1)
    low, high = pcs[stops[0]], pcs[stops[-1]]
    loops = [(pc, loop.end) for pc, loop in routine.loops.items() if pc <= high and loop.end >= low]
    return min(reversed(stops), key=lambda at: sum(pc < pcs[at] <= end for pc, end in loops))
