"""Turn a lowered graph into stack code.

    b1(v1): v2 = int_lt(v1, 9)          1: load 0; int 9; jump_if int ge 3
      branch v2 b2() b3()       =>         (b2 follows)

A link is a plain jump where its arguments already sit in the right slots. Otherwise its moves
come inline if it is the last way out of its block, and else in a stub. That stands just before its
target if it can, since a VM takes every backward jump for a loop, and compiles a way into it.
"""

import itertools
from collections.abc import Callable, Iterable

from translator.flow.model import (
    Block,
    Branch,
    Const,
    Goto,
    Graph,
    Link,
    Op,
    Return,
    Switch,
    Unreachable,
    Value,
    Var,
)
from translator.flow.types import INT32, UNBOXED, VOID
from translator.optimizer.declarations import Declarations
from translator.optimizer.expressions import ExpressionWriter
from translator.optimizer.layout import lay_out
from translator.optimizer.slots import assign_slots
from translator.optimizer.stack_code import Instruction, Method, zero
from translator.optimizer.trees import nest_expressions

_Moves = tuple[tuple[Var, Value], ...]


def emit_method(
    graph: Graph,
    declarations: Declarations,
    load_constant: Callable[[Const], Instruction],
    private_slots: int,
) -> Method:
    return _Emitter(graph, declarations, load_constant, private_slots).run()


class _Emitter:
    def __init__(
        self,
        graph: Graph,
        declarations: Declarations,
        load_constant: Callable[[Const], Instruction],
        private_slots: int,
    ) -> None:
        self.target = declarations.function(graph.name).target
        self.is_out_of_line = "out_of_line" in declarations.function(graph.name).hints
        self.declarations = declarations
        self.result = graph.result
        self.blocks = lay_out(graph)
        forest = nest_expressions(self.blocks)
        has_receiver = self.target.dispatch != "static"
        self.slots = assign_slots(self.blocks, forest, private_slots, has_receiver)
        self.writer = ExpressionWriter(declarations, forest.nested, self.slots.of, load_constant)
        # A call that takes over may run for long, and a VM's interpreter keeps dead locals alive.
        for slot, type_ in enumerate(self.slots.types):
            if type_ not in UNBOXED and type_ != declarations.context:
                self.writer.release += [zero(type_), ("store", slot, type_)]
        self.code = self.writer.code
        self.labels = {block: number for number, block in enumerate(self.blocks)}
        self.live: dict[int, int] = {}
        self.stubs: dict[Block, dict[_Moves, int]] = {}  # those not yet written, by target
        self.new_labels = itertools.count(len(self.blocks))

    def run(self) -> Method:
        for block, following in zip(self.blocks, [*self.blocks[1:], None], strict=True):
            self.write_stubs(block, block)
            self.code.append(("label", self.labels[block]))
            for op in block.ops:
                self.statement(op)
            self.leave(block, following)
        for target in list(self.stubs):
            self.write_stubs(target, None)
        live = self.live
        code = [each for each in self.code if each[0] != "label" or each[1] in live]
        depth = self.writer.max_depth + 1
        return Method(self.target, self.slots.types, code, live, depth, self.is_out_of_line)

    def write_stubs(self, target: Block, following: Block | None) -> None:
        stubs = self.stubs.pop(target, {})
        for number, (moves, label) in enumerate(stubs.items(), 1):
            self.code.append(("label", label))
            self.go(target, moves, following if number == len(stubs) else None)

    def statement(self, op: Op) -> None:
        writer = self.writer
        if op.link is None:
            found = writer.operation(op, 0)
            if op.result is not None and op.result in self.slots.of:
                wanted = op.result.type
                if found == VOID:  # an override's first declaration never returns
                    self.code.append(zero(wanted))
                elif found != wanted:
                    writer.convert(found, wanted)
                self.code.append(("store", self.slots.of[op.result], wanted))
            elif found != VOID:
                self.code.append(("pop", found))
        elif op.name == "check_pending":
            context = self.declarations.context
            writer.push(op.args[0], context, 0)
            self.code.append(("getfield", *self.declarations.field(context, "pending")))
            self.code.append(("jump_if", "null", "ne", self.label_of(op.link)))
        else:
            value, expected = op.args
            assert isinstance(expected, Const)
            self.jump_if(value, not expected.value, op.link)

    def leave(self, block: Block, following: Block | None) -> None:
        exit_ = block.exit
        if isinstance(exit_, Goto):
            self.go(exit_.link.target, self.moves(exit_.link), following)
        elif isinstance(exit_, Branch):
            away, onward = exit_.if_true, exit_.if_false
            if away.target is following or (onward.target is not following and self.moves(away)):
                away, onward = onward, away
            self.jump_if(exit_.condition, away is exit_.if_true, away)
            self.go(onward.target, self.moves(onward), following)
        elif isinstance(exit_, Switch):
            self.writer.push(exit_.value, INT32, 0)
            self.code.append(("switch", tuple(map(self.label_of, exit_.cases.values()))))
        elif isinstance(exit_, Unreachable):
            self.code.append(("unreachable",))
        else:
            if isinstance(exit_, Return) and exit_.value is not None:
                wanted = exit_.value.type if self.result == VOID else self.result
                self.writer.push(exit_.value, wanted, 0)
                if self.result == VOID:
                    self.code.append(("pop", wanted))
            elif self.result != VOID:
                self.code.append(zero(self.result))
            self.code.append(("return", self.result))

    def jump_if(self, value: Value, expected: bool, link: Link) -> None:
        kind, relation = self.writer.condition(value, expected)
        self.code.append(("jump_if", kind, relation, self.label_of(link)))

    def moves(self, link: Link) -> _Moves:
        if not link.args:
            return ()
        slot_of = self.slots.of
        pairs = zip(link.target.params, link.args, strict=True)
        return tuple(
            [(to, arg) for to, arg in pairs if to in slot_of and slot_of[to] != slot_of.get(arg)]
        )

    def go(self, target: Block, moves: _Moves, following: Block | None) -> None:
        if moves:
            slot_of = self.slots.of
            sources = {slot_of.get(arg) for _, arg in moves}
            held: list[Instruction] = []  # stores that must wait until their slot has been read
            for param, arg in moves:
                self.writer.push(arg, param.type, len(held))
                store = ("store", slot_of[param], param.type)
                (held if slot_of[param] in sources else self.code).append(store)
            self.code += reversed(held)
        if target is not following or target in self.stubs:
            self.code.append(("jump", self.block_label(target)))

    def label_of(self, link: Link) -> int:
        moves = self.moves(link)
        if not moves:
            return self.block_label(link.target)
        stubs = self.stubs.setdefault(link.target, {})
        label = stubs.get(moves)
        if label is None:
            label = stubs[moves] = next(self.new_labels)
            pairs = zip(link.target.params, link.args, strict=True)
            passed = [arg for param, arg in pairs if param in self.slots.of]
            self.live[label] = self.slot_set([*self.slots.live_in[link.target], *passed])
        return label

    def block_label(self, block: Block) -> int:
        label = self.labels[block]
        if label not in self.live:
            self.live[label] = self.slot_set([*self.slots.live_in[block], *block.params])
        return label

    def slot_set(self, values: Iterable[Value]) -> int:
        return sum([1 << slot for slot in set(map(self.slots.of.get, values)) if slot is not None])
