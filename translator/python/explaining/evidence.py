"""Finds, in the finished graphs, what is left of each instruction: its guards and generic calls."""

from collections import defaultdict
from dataclasses import dataclass, field

from interp.code import Code
from translator.flow.model import Block, Branch, Const, Graph, Op, Var
from translator.specializer.calls import Caller
from translator.specializer.frame_paths import FramePath
from translator.specializer.language import Routine
from translator.specializer.world import World

# The modules of `interp/objects/` that decide at run time what an operation means.
_DISPATCHING = ("base", "space", "special", "attributes", "functions", "instance", "instantiation")
# Every call and every loop has these, and no program can change them.
_HOUSEKEEPING = ("depth", "alarm")
_SOURCES_SEARCHED = 12

# A routine, a pc, and whether it was compiled to run in a frame.
_Owner = tuple[Routine, int, bool]


@dataclass(frozen=True)
class Guard:
    """What a guard's condition is computed from."""

    class_tested: str | None
    constant: object  # that something is compared with
    fields: frozenset[str]


@dataclass
class Remains:
    guards: list[Guard] = field(default_factory=list)
    calls_generically: bool = False
    calls_interface: bool = False  # beside which a generic call is only the way out
    goes_on: bool = False  # whether the fast path ever gets past it

    @property
    def is_generic(self) -> bool:
        return self.calls_generically and not self.calls_interface


class Evidence:
    def __init__(self, world: World) -> None:
        self.world = world
        self._owners: dict[Op, _Owner] = {}
        self._remains: dict[_Owner, Remains] = defaultdict(Remains)
        self._originals: dict[str, str] = {}  # of specialized copies
        # Handlers are cold too, unlike other code that an instruction starts in.
        self._in_handlers: set[Op] = set()
        self._direct: set[Routine] = set()

    def note_step(
        self, evaluator: object, routine: Routine, pc: int, block: Block, start: int, goes_on: bool
    ) -> None:
        """The operations from `start` of that block on are those of one instruction."""
        if not isinstance(evaluator, Caller):
            return
        owner = (routine, pc, isinstance(evaluator, FramePath) and evaluator.routine is routine)
        self._remains[owner].goes_on |= goes_on
        seen = {block}
        for each in (work := [block]):
            for op in each.ops[start if each is block else 0 :]:
                self._owners.setdefault(op, owner)  # an inlined callee has claimed its own
                if block.cold:
                    self._in_handlers.add(op)
            following = [link.target for link in each.exit_links() if link.target not in seen]
            seen.update(following)
            work += following

    def collect(self) -> dict[Code, dict[int, Remains]]:
        """Call this once abandoned graphs are dropped."""
        for key, copy in self.world.copies.items():
            if isinstance(key, tuple) and copy is not None:
                self._originals[copy] = key[0]
        for graph in self.world.unit.graphs.values():
            self._read(graph)
        found: dict[Code, dict[int, Remains]] = defaultdict(dict)
        in_frames = {routine for routine, _, in_frame in self._remains if in_frame}
        for (routine, pc, in_frame), remains in self._remains.items():
            # A function's loops are compiled again, for frames that come back from the safe path.
            if in_frame != (routine in self._direct or routine not in in_frames):
                found[routine.code.value][pc] = remains
            elif in_frame:
                found[routine.code.value].setdefault(pc, remains)
        return found

    def _read(self, graph: Graph) -> None:
        blocks = [
            block
            for block in graph.blocks()
            if not block.cold or not self._in_handlers.isdisjoint(block.ops)
        ]
        makers = {op.result: op for block in blocks for op in block.ops if op.result is not None}
        owner = None
        for block in blocks:
            for op in block.ops:
                # A guard between two instructions, as at a loop's header, counts for the earlier.
                if (owner := self._owners.get(op, owner)) is None:
                    continue
                if not owner[2]:
                    self._direct.add(owner[0])
                if op.name == "guard":
                    self._remains[owner].guards += filter(None, [self._guard(op.args[0], makers)])
                elif (
                    op.name == "call_method" and self.world.scope.class_def(op.attr[0]).is_interface
                ):
                    self._remains[owner].calls_interface = True
                elif op in self._owners and self._is_generic(op):
                    self._remains[owner].calls_generically = True
            exit_ = block.exit
            if owner is not None and isinstance(exit_, Branch) and not block.cold:
                if exit_.if_true.target.cold or exit_.if_false.target.cold:
                    guard = self._guard(exit_.condition, makers)
                    self._remains[owner].guards += filter(None, [guard])

    def _guard(self, condition: Var | Const, makers: dict[Var, Op]) -> Guard | None:
        if not isinstance(condition, Var) or (test := makers.get(condition)) is None:
            return Guard(None, None, frozenset())
        fields: set[str] = set()
        for op in (work := [test]):
            if op.name == "getfield":
                fields.add(op.attr[1])
            elif op.name in ("host", "call") and any(word in op.attr for word in _HOUSEKEEPING):
                return None
            elif len(work) < _SOURCES_SEARCHED and op.name != "call":
                work += [makers[arg] for arg in op.args if isinstance(arg, Var) and arg in makers]
        if any(word in name for word in _HOUSEKEEPING for name in fields):
            return None
        constants = [arg.value for arg in test.args if isinstance(arg, Const)]
        constant = constants[0] if test.name == "ref_eq" and constants else None
        return Guard(test.attr if test.name == "isinstance" else None, constant, frozenset(fields))

    def _is_generic(self, op: Op) -> bool:
        if op.name != "call":
            return op.name in ("call_method", "call_indirect")
        name = self._originals.get(op.attr, op.attr)
        if name in self.world.unit.functions:
            return False
        function = self.world.function(name)
        if not function.hints.isdisjoint(("pure", "contained", "noreturn")):
            return False
        return "by_class" in function.hints or function.module.rpartition(".")[2] in _DISPATCHING
