"""Loop headers. Their shapes come from inference, so a loop's body is compiled once."""

from collections.abc import Callable, Hashable
from typing import Any

from translator.annotator.predictions import ANY, Prediction
from translator.flow import types
from translator.flow.model import Block, Const, Goto, Link
from translator.restricted.words import WORD_MAX
from translator.specializer.bounds import restrict
from translator.specializer.cases import Cases
from translator.specializer.language import Loop
from translator.specializer.merging import compact, reachable
from translator.specializer.shapes import Shape, carried, fit, fit_all, new_carriers, shape_of
from translator.specializer.values import (
    NONE,
    VOID,
    Contents,
    State,
    Unknown,
    Value,
    Virtual,
    is_same,
)
from translator.specializer.virtual_frames import VirtualFrame


class Refuted(Exception):
    """Something that a header assumed does not hold around the loop. Compile again without it."""


# What a header must not assume, after its pc: that what a register leads to stays virtual; or, with
# a field or None, that this int is never negative; or, with one of the two marks, that a field of
# such a virtual does not change, or holds one class of value.
Refutations = set[tuple[int, Hashable]]
_FIXED, _BARE = "fixed", "bare"


class Header:
    def __init__(
        self, cases: Cases, carried_registers: list[int], predictions: dict[int, Prediction]
    ) -> None:
        self.cases = cases
        self.block = Block()
        self.is_refuted = False
        self.shapes: dict[int, Shape] = {}
        self.values: dict[int, Value] = {}
        for index in carried_registers:
            prediction = predictions.get(index, ANY)
            self.shapes[index] = shape_of(cases.world, prediction, choices=True)
            self.values[index] = self.add_parameters(self.shapes[index], prediction)

    def add_parameters(self, shape: Shape, prediction: Prediction) -> Value:
        variables = new_carriers(self.cases.world, shape)
        self.block.params += variables
        return carried(shape, variables, prediction, False)

    def enter_from(self, state: State) -> None:
        for side, arguments in fit_all(self.cases, state, self.shaped_values(state)):
            assert arguments is not None, "there is a checkpoint between instructions"
            extra = [self.cases.lower(side, value) for value in self.extra_values(side)]
            side.block.exit = Goto(Link(self.block, arguments + extra))

    def shaped_values(self, state: State) -> list[tuple[Value, Shape]]:
        return [(state.registers[index], shape) for index, shape in self.shapes.items()]

    def extra_values(self, state: State) -> list[Value]:
        return []


class DominatingHeader(Header):
    """The header of a loop that has no other entrance. What the loop does not write stays as it
    was, guards on it are made once before the loop, iterators and the frames of generators can
    stay virtual, and an int that starts out not negative is assumed to remain so."""

    def __init__(
        self,
        cases: Cases,
        pc: int,
        loop: Loop,
        live: tuple[int, ...],
        predictions: dict[int, Prediction],
        refuted: Refutations,
        frames: Callable[[State, Value], VirtualFrame | None],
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
        self.varying: dict[tuple[Virtual, Any], Shape] = {}
        self.frames = frames
        # The registers that vary in the virtual frames that the loop resumes.
        self.resumed: dict[tuple[Virtual, int], tuple[Shape, Prediction]] = {}
        self.naturals: list[tuple[int, Virtual | None, Any, int]] = []

    def open(self, state: State) -> State | None:
        """Enter the loop, and give the state at the top of each turn."""
        if not self._hoist_guards(state):
            return None
        for index in self.live:
            for virtual in reachable(state, state.registers[index]):
                stays = index in self.fixed and (self.pc, index) not in self.refuted
                if virtual in state.virtuals and not stays:
                    self.cases.realize(state, virtual)
        self._find_resumed(state)
        compact(state, self.live)
        inside = state.continued_in(self.block)
        inside.checkpoint, inside.loads = None, {}
        for (array, index), shaped in self.resumed.items():
            inside.virtuals[array] = {**inside.virtuals[array], index: self.add_parameters(*shaped)}
        for index in self.fixed:
            for virtual in reachable(state, state.registers[index]):
                if virtual not in self.virtuals:
                    self._carry(inside, index, virtual)
        for index, value in self.values.items():
            inside.set_register(index, value)
            if self._is_natural(state, state.registers[index]):
                self._assume_natural(inside, value, 0, index, None, None)
        self.enter_from(state)
        return inside

    def _find_resumed(self, state: State) -> None:
        world = self.cases.world
        for register in (index for index in self.fixed if index in self.loop.reads):
            for virtual in reachable(state, state.registers[register]):
                if (frame := self.frames(state, virtual)) is None:
                    continue
                for index, held in frame.varying(state, world.language.result_register).items():
                    shape = shape_of(world, held, choices=True)
                    self.resumed[frame.registers, index] = (shape, held)
                    if isinstance(item := frame.given(state).get(index), Virtual):
                        self.cases.realize(state, item)
        self.resumed = {key: each for key, each in self.resumed.items() if key[0] in state.virtuals}

    def shaped_values(self, state: State) -> list[tuple[Value, Shape]]:
        return super().shaped_values(state) + [
            (state.virtuals.get(array, {}).get(index, VOID), shape)
            for (array, index), (shape, _) in self.resumed.items()
        ]

    def _assume_natural(
        self,
        inside: State,
        value: Value,
        least: int,
        register: int,
        virtual: Virtual | None,
        slot: Any,
    ) -> None:
        word = self.cases.word_in(inside, value)
        if word is not None and not self._is_refuted(register, slot):
            restrict(inside, word, least, WORD_MAX)
            self.naturals.append((register, virtual, slot, least))

    def _is_natural(self, state: State, value: Value) -> bool:
        return self.cases.bounds_in(state, value)[0] >= 0

    def _hoist_guards(self, state: State) -> bool:
        for index in self.fixed:
            value = state.resolve(state.registers[index])
            if isinstance(value, Unknown) and index in self.loop.reads:
                shape = shape_of(self.cases.world, self.predictions.get(index, ANY))
                if not list(fit(self.cases, state, value, shape)):
                    return False
        return True

    def _carry(self, inside: State, register: int, virtual: Virtual) -> None:
        contents = dict(inside.virtuals[virtual])
        fixed = dict(contents)
        for slot, item in list(contents.items()) if virtual.length is None else ():
            field = self.cases.world.field(slot)
            # An iterator's position is not even tried as a constant.
            counts = field.type == types.INT and not self.cases.world.is_stable(slot[0])
            if field.final or not (counts or self._is_refuted(register, (_FIXED, slot))):
                continue
            shape, prediction = self._shape_of_field(inside, register, slot, item)
            contents[slot] = self.add_parameters(shape, prediction)
            # A count that starts at 1 can be used less 1 as an index, with no test of its sign.
            if (least := min(self.cases.bounds_in(inside, item)[0], int(counts))) >= 0:
                self._assume_natural(inside, contents[slot], least, register, virtual, slot)
            self.varying[virtual, slot] = shape
            del fixed[slot]
        inside.virtuals[virtual] = contents
        self.virtuals[virtual] = (register, fixed)

    def _shape_of_field(
        self, state: State, register: int, slot: Any, first: Value
    ) -> tuple[Shape, Prediction]:
        world, first = self.cases.world, state.resolve(first)
        declared = world.field(slot).type
        if declared == world.language.root and not self._is_refuted(register, (_BARE, slot)):
            if first.type in world.boxes:
                return Shape(first.type, (first.type,)), ANY
            if self.cases.exact_class(first) and not isinstance(first, Const):
                return Shape(first.type), self.cases.predict(state, first)
        return Shape(declared), ANY

    def _is_refuted(self, register: int, what: Hashable) -> bool:
        return (self.pc, (register, what)) in self.refuted

    def _refute(self, what: Hashable) -> None:
        self.is_refuted = True
        self.refuted.add((self.pc, what))

    def extra_values(self, state: State) -> list[Value]:
        values: list[Value] = []
        for (virtual, slot), shape in self.varying.items():
            item = state.resolve(state.virtuals.get(virtual, {}).get(slot, NONE))
            is_declared = shape.type == self.cases.world.field(slot).type
            if not shape.boxes and (is_declared or item.type == shape.type):
                values.append(self.cases.realize(state, item))
            elif item.type == shape.type and not isinstance(item, Unknown):
                box = self.cases.world.boxes[shape.type]
                values.append(self.cases.get_field(state, item, box.field) or NONE)
            else:
                self._refute((self.virtuals[virtual][0], (_BARE, slot)))
        for virtual, (register, fixed) in self.virtuals.items():
            if virtual not in state.virtuals:
                self._refute(register)
                continue
            for slot, item in state.virtuals[virtual].items():
                varies = (virtual, slot) in self.varying or (virtual, slot) in self.resumed
                if varies or (slot in fixed and is_same(item, fixed[slot])):
                    continue
                can_vary = slot in fixed and virtual.length is None
                can_vary = can_vary and not self.cases.world.field(slot).final
                self._refute((register, (_FIXED, slot)) if can_vary else register)
        for register, owner, slot, least in self.naturals:
            if owner is None or owner in state.virtuals:
                value = state.registers[register] if owner is None else state.virtuals[owner][slot]
                if self.cases.bounds_in(state, value)[0] < least:
                    self._refute((register, slot))
        return values
