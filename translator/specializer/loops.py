"""Loop headers. Their shapes come from inference, so a loop's body is compiled once."""

from typing import Any

from translator.annotator.predictions import ANY, Prediction
from translator.flow import types
from translator.flow.model import Block, Goto, Link, Var
from translator.specializer.cases import Cases
from translator.specializer.language import Loop
from translator.specializer.merging import compact, reachable
from translator.specializer.shapes import Shape, carried, fit, fit_all, new_carriers, shape_of
from translator.specializer.values import Contents, State, Unknown, Value, Virtual, is_same


class Escaped(Exception):
    """An object that a header keeps virtual did not stay so. Compile again, now that is known."""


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
    was, guards on it are made once before the loop, and iterators can stay virtual."""

    def __init__(
        self,
        cases: Cases,
        pc: int,
        loop: Loop,
        live: tuple[int, ...],
        predictions: dict[int, Prediction],
        escaping: set[tuple[int, int]],
    ) -> None:
        """`escaping` has the pc and the register of each object that cannot stay virtual."""
        super().__init__(cases, [index for index in live if index in loop.writes], predictions)
        self.pc = pc
        self.escaping = escaping
        self.loop = loop
        self.live = live
        self.predictions = predictions
        self.fixed = [index for index in live if index not in loop.writes]
        # For each virtual: a register that leads to it, and the contents that do not vary.
        self.virtuals: dict[Virtual, tuple[int, Contents]] = {}
        self.varying: list[tuple[Virtual, Any]] = []

    def open(self, state: State) -> State | None:
        """Enter the loop, and give the state at the top of each turn."""
        if not self._hoist_guards(state):
            return None
        for index in self.live:
            for virtual in reachable(state, state.registers[index]):
                stays = index in self.fixed and (self.pc, index) not in self.escaping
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
        self.enter_from(state)
        return inside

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
                self.escaping.add((self.pc, register))
                raise Escaped
        return [state.virtuals[virtual][slot] for virtual, slot in self.varying]
