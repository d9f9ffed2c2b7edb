"""Loop headers. Their shapes come from inference, so a loop's body is compiled once."""

from collections.abc import Hashable
from typing import Any

from translator.annotator.predictions import ANY, Prediction
from translator.flow import types
from translator.flow.model import Block, Goto, Link, Var
from translator.specializer.cases import Cases
from translator.specializer.language import Loop
from translator.specializer.merging import compact, reachable
from translator.specializer.shapes import Shape, carried, fit, fit_all, new_carriers, shape_of
from translator.specializer.values import (
    Box,
    Contents,
    State,
    Unknown,
    Value,
    Virtual,
    is_same,
    mark_natural,
)


class Refuted(Exception):
    """Something that a header assumed does not hold around the loop. Compile again without it."""


# What a header must not assume, after its pc: that what a register leads to stays virtual; or, with
# a field or None, that this int is never negative.
Refutations = set[tuple[int, Hashable]]


class Header:
    def __init__(
        self, cases: Cases, carried_registers: list[int], predictions: dict[int, Prediction]
    ) -> None:
        self.cases = cases
        self.block = Block()
        self.shapes: dict[int, Shape] = {}
        self.values: dict[int, Value] = {}
        for index in carried_registers:
            prediction = predictions.get(index, ANY)
            shape = self.shapes[index] = shape_of(cases.world, prediction, choices=True)
            variables = new_carriers(cases.world, shape)
            self.block.params += variables
            self.values[index] = carried(shape, variables, prediction, False)

    def enter_from(self, state: State) -> None:
        pairs = [(state.registers[index], shape) for index, shape in self.shapes.items()]
        for side, arguments in fit_all(self.cases, state, pairs):
            assert arguments is not None, "there is a checkpoint between instructions"
            extra = [self.cases.lower(side, value) for value in self.extra_values(side)]
            side.block.exit = Goto(Link(self.block, arguments + extra))

    def extra_values(self, state: State) -> list[Value]:
        return []


class DominatingHeader(Header):
    """The header of a loop that has no other entrance. What the loop does not write stays as it
    was, guards on it are made once before the loop, iterators can stay virtual, and an int that
    starts out not negative is assumed to remain so."""

    def __init__(
        self,
        cases: Cases,
        pc: int,
        loop: Loop,
        live: tuple[int, ...],
        predictions: dict[int, Prediction],
        refuted: Refutations,
    ) -> None:
        super().__init__(cases, [index for index in live if index in loop.writes], predictions)
        self.pc = pc
        self.refuted = refuted
        self.loop = loop
        self.live = live
        self.predictions = predictions
        self.fixed = [index for index in live if index not in loop.writes]
        # For each virtual: a register that leads to it, and the contents that do not vary.
        self.virtuals: dict[Virtual, tuple[int, Contents]] = {}
        self.varying: list[tuple[Virtual, Any]] = []
        self.naturals: list[tuple[int, Virtual | None, Any]] = []

    def open(self, state: State) -> State | None:
        """Enter the loop, and give the state at the top of each turn."""
        if not self._hoist_guards(state):
            return None
        for index in self.live:
            for virtual in reachable(state, state.registers[index]):
                stays = index in self.fixed and (self.pc, index) not in self.refuted
                if virtual in state.virtuals and not (stays and self._can_stay(state, virtual)):
                    self.cases.realize(state, virtual)
        compact(state, self.live)
        inside = state.continued_in(self.block)
        inside.checkpoint, inside.loads = None, {}
        for index in self.fixed:
            for virtual in reachable(state, state.registers[index]):
                if virtual not in self.virtuals:
                    self._carry(inside, index, virtual)
        for index, value in self.values.items():
            inside.set_register(index, value)
            if isinstance(value, Box) and self.cases.is_natural(state, state.registers[index]):
                self._assume_natural(value, index, None, None)
        self.enter_from(state)
        return inside

    def _assume_natural(
        self, value: Value, register: int, virtual: Virtual | None, slot: Any
    ) -> None:
        if (self.pc, (register, slot)) not in self.refuted:
            mark_natural(value)
            self.naturals.append((register, virtual, slot))

    def _hoist_guards(self, state: State) -> bool:
        for index in self.fixed:
            value = state.resolve(state.registers[index])
            if isinstance(value, Unknown) and index in self.loop.reads:
                shape = shape_of(self.cases.world, self.predictions.get(index, ANY))
                if not list(fit(self.cases, state, value, shape)):
                    return False
        return True

    def _can_stay(self, state: State, virtual: Virtual) -> bool:
        fields = [] if virtual.length is not None else state.virtuals[virtual]
        declared = map(self.cases.world.field, fields)
        return all(field.final or field.type in types.UNBOXED for field in declared)

    def _carry(self, inside: State, register: int, virtual: Virtual) -> None:
        contents = dict(inside.virtuals[virtual])
        fixed = dict(contents)
        for slot in contents if virtual.length is None else ():
            field = self.cases.world.field(slot)
            if not field.final:
                self.block.params.append(Var(field.type))
                contents[slot] = Unknown(self.block.params[-1], ANY)
                if self.cases.is_natural(inside, fixed[slot]):
                    self._assume_natural(contents[slot], register, virtual, slot)
                self.varying.append((virtual, slot))
                del fixed[slot]
        inside.virtuals[virtual] = contents
        self.virtuals[virtual] = (register, fixed)

    def extra_values(self, state: State) -> list[Value]:
        for virtual, (register, fixed) in self.virtuals.items():
            if virtual not in state.virtuals or not all(
                (virtual, slot) in self.varying or (slot in fixed and is_same(item, fixed[slot]))
                for slot, item in state.virtuals[virtual].items()
            ):
                self.refuted.add((self.pc, register))
                raise Refuted
        for register, owner, slot in self.naturals:
            value = state.registers[register] if owner is None else state.virtuals[owner][slot]
            if not self.cases.is_natural(state, value):
                self.refuted.add((self.pc, (register, slot)))
        if any((self.pc, (register, slot)) in self.refuted for register, _, slot in self.naturals):
            raise Refuted
        return [state.virtuals[virtual][slot] for virtual, slot in self.varying]
