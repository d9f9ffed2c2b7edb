"""Joins the states that reach one instruction, keeping as much as possible unboxed and virtual."""

from collections.abc import Hashable
from typing import Any, TypeVar

from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.flow import model, types
from translator.flow.model import Block, Const, Goto, Link, Var
from translator.flow.types import Type
from translator.specializer.bounds import joined_bounds, restrict
from translator.specializer.cases import Cases
from translator.specializer.shapes import EXACT, Shape, carried, fit, new_carriers, shape_of
from translator.specializer.values import (
    NONE,
    Box,
    Choice,
    Contents,
    State,
    Unknown,
    Value,
    Virtual,
    is_same,
    key_of,
    zero_of,
)

K = TypeVar("K", bound=Hashable)

# Older results are forgotten, so that long functions take linear time.
_MOST_FACTS = 256


def compact(state: State, live: tuple[int, ...]) -> None:
    """Between instructions: drop dead registers and virtuals, and name escaped ones as they are."""
    old = state.virtuals
    kept: dict[Virtual, Contents] = {}

    def keep(value: Value) -> Value:
        if isinstance(value, Virtual):
            if value not in old:
                return state.known[value]
            if value not in kept:
                kept[value] = old[value]
                kept[value] = {slot: keep(item) for slot, item in old[value].items()}
        return value

    registers: list[Value] = [NONE] * len(state.registers)
    for index in live:
        registers[index] = keep(state.registers[index])
    state.registers, state.virtuals = registers, kept
    if len(state.facts) > _MOST_FACTS:
        state.facts = dict(list(state.facts.items())[_MOST_FACTS // 2 :])
    if len(state.bounds) > _MOST_FACTS:
        held = [*registers, *(item for contents in kept.values() for item in contents.values())]
        words = {key_of(item.value if isinstance(item, Box) else item) for item in held}
        state.bounds = {key: bounds for key, bounds in state.bounds.items() if key in words}
    if len(state.known) > _MOST_FACTS:
        in_use = {value.key for value in registers if not isinstance(value, Const)}
        items = list(state.known.items())
        state.known = {key: value for key, value in items[: _MOST_FACTS // 2] if key in in_use}
        state.known.update(items[_MOST_FACTS // 2 :])


def reachable(state: State, value: Value) -> list[Virtual]:
    found = [value] if isinstance(value, Virtual) and value in state.virtuals else []
    for virtual in found:
        for item in state.virtuals[virtual].values():
            if isinstance(item, Virtual) and item in state.virtuals and item not in found:
                found.append(item)
    return found


class Merge:
    def __init__(self, cases: Cases, states: list[State]) -> None:
        self.cases = cases
        self.world = cases.world
        self.states = states
        self.merged = State(Block(cold=all(state.block.cold for state in states)))
        self.arguments: list[list[model.Value]] = [[] for _ in states]

    def run(self, live: tuple[int, ...], predictions: dict[int, Prediction]) -> State:
        states, merged = self.states, self.merged
        for index in live:
            self._unbox(index, predictions.get(index, ANY))
        for index in live:
            self._identify(index)
        while any([self._escape([s.registers[index] for s in states], set()) for index in live]):
            pass
        merged.registers = states[0].registers.copy()
        for index in live:
            values = [state.registers[index] for state in states]
            merged.registers[index] = self._join(values, self.world.language.root)
        if states[0].stored:
            merged.stored = [None] * len(merged.registers)
            for index in live:
                if all(state.stored[index] is state.registers[index] for state in states):
                    merged.stored[index] = merged.registers[index]
        if all(state.checkpoint is states[0].checkpoint for state in states):
            merged.checkpoint = states[0].checkpoint
        for key, bounds in states[0].bounds.items():
            for state in states[1:]:
                if (other := state.bounds.get(key)) is None:
                    break
                if other is not bounds:
                    bounds = joined_bounds([bounds, other])
            else:
                merged.bounds[key] = bounds
        merged.known = _common([state.known for state in states])
        merged.facts = _common([state.facts for state in states])
        merged.loads = _common([state.loads for state in states])
        for state, arguments in zip(states, self.arguments, strict=True):
            state.block.exit = Goto(Link(merged.block, arguments))
        return merged

    def _unbox(self, index: int, prediction: Prediction) -> None:
        """Where a number is bare on one path, a guard on the others is cheaper than a box."""
        values = [state.registers[index] for state in self.states]
        if all(value is values[0] for value in values):
            return
        shape = shape_of(self.world, prediction)
        values = [state.resolve(value) for state, value in zip(self.states, values, strict=True)]
        if shape.type in self.world.language.views:
            for state, value in zip(self.states, values, strict=True):
                if value.type != shape.type and state.checkpoint is not None:
                    self._make_view(state, index, shape)
        elif shape.boxes and any(isinstance(value, Box) for value in values):
            for state, value in zip(self.states, values, strict=True):
                if isinstance(value, Unknown) and value.type == self.world.language.root:
                    if value.prediction & (ANY | self.world.atoms.of_type(shape.type)):
                        list(fit(self.cases, state, value, shape))

    def _make_view(self, state: State, index: int, shape: Shape) -> None:
        value = state.resolve(state.registers[index])
        if (
            self.cases.count_cases(state, value) > 1
            and isinstance(value, Unknown)
            or self.cases.bounds_in(state, value)[0] >= 0
        ):
            state.plain = False
            for _, fitted in fit(self.cases, state, value, shape):
                assert fitted is not None
                word = fitted[0] if isinstance(fitted[0], Const) else Unknown(fitted[0], ANY)
                state.set_register(index, Box(shape.type, word))

    def _identify(self, index: int) -> None:
        """Where each path has made an object of the same structure, which only this register leads
        to, call them all by the first path's name so that they can stay virtual."""
        first, *others = self.states
        names = reachable(first, first.registers[index])
        if not names or all(state.registers[index] is names[0] for state in others):
            return
        found = [_own_virtuals(state, index, names) for state in self.states]
        structure = _structure(first, names)
        if any(
            _structure(state, own) != structure
            for state, own in zip(self.states, found, strict=True)
        ):
            return
        for state, own in zip(others, found[1:], strict=True):
            renamed: dict[Value, Virtual] = dict(zip(own, names, strict=True))
            contents = [state.virtuals.pop(virtual) for virtual in own]
            for name, items in zip(names, contents, strict=True):
                state.virtuals[name] = {
                    slot: renamed.get(item, item) for slot, item in items.items()
                }
            state.set_register(index, names[0])

    def _escape(self, values: list[Value], seen: set[Virtual]) -> bool:
        """Allocate the virtuals that are not the same one on every path. True if there were any."""
        first = values[0]
        pairs = list(zip(self.states, values, strict=True))
        if isinstance(first, Virtual) and all(v is first and v in s.virtuals for s, v in pairs):
            if first in seen:
                return False
            seen.add(first)
            return any(self._escape(self._items(first, slot), seen) for slot in self._slots(first))
        escaped = False
        for state, value in pairs:
            if isinstance(value, Virtual) and value in state.virtuals:
                self.cases.realize(state, value)
                escaped = True
        return escaped

    def _slots(self, virtual: Virtual) -> list[Any]:
        return list(
            dict.fromkeys(slot for state in self.states for slot in state.virtuals[virtual])
        )

    def _slot_type(self, virtual: Virtual, slot: Any) -> Type:
        is_array = virtual.length is not None
        return types.item_of(virtual.type) if is_array else self.world.field(slot).type

    def _items(self, virtual: Virtual, slot: Any) -> list[Value]:
        zero = zero_of(self._slot_type(virtual, slot))
        return [state.virtuals[virtual].get(slot, zero) for state in self.states]

    def _join(self, values: list[Value], declared: Type) -> Value:
        first = values[0]
        if isinstance(first, Virtual) and first in self.states[0].virtuals:
            if first not in self.merged.virtuals:
                self.merged.virtuals[first] = {}
                self.merged.virtuals[first] = {
                    slot: self._join(self._items(first, slot), self._slot_type(first, slot))
                    for slot in self._slots(first)
                }
            return first
        if not isinstance(first, Virtual) and all(is_same(value, first) for value in values):
            return first
        values = [state.resolve(value) for state, value in zip(self.states, values, strict=True)]
        joined = self._add_parameter(values, declared)
        if (word := self.cases.word_in(self.merged, joined)) is not None:
            each = list(map(self.cases.bounds_in, self.states, values))
            restrict(self.merged, word, *joined_bounds(each))
        return joined

    def _add_parameter(self, values: list[Value], declared: Type) -> Value:
        shape = self._bare_shape(values)
        if shape is not None:
            variables = new_carriers(self.world, shape)
            for state, value, arguments in zip(self.states, values, self.arguments, strict=True):
                ((_, carriers),) = fit(self.cases, state, value, shape)
                assert carriers is not None
                arguments += carriers
            self.merged.block.params += variables
            return carried(shape, variables, NOTHING, True)
        reals = [self.cases.realize(s, value) for s, value in zip(self.states, values, strict=True)]
        real_types = {real.type for real in reals}
        variable = Var(reals[0].type if len(real_types) == 1 else declared)
        self.merged.block.params.append(variable)
        prediction, nonnull = NOTHING, True
        for state, real, arguments in zip(self.states, reals, self.arguments, strict=True):
            arguments.append(self.cases.lower(state, real))
            prediction |= self.cases.predict(state, real)
            nonnull &= real.nonnull if isinstance(real, Unknown) else real.value is not None
        return Unknown(variable, prediction, nonnull)

    def _can_mix(self, state: State, value: Value) -> bool:
        if value.type != self.world.word_box:
            return True
        low, high = self.cases.bounds_in(state, value)
        is_sure = -EXACT < low and high < EXACT
        can_guard = state.checkpoint is not None and not state.plain
        return is_sure or (can_guard and low <= 1 and high >= -1)

    def _bare_shape(self, values: list[Value]) -> Shape | None:
        classes: set[Type] = set()
        for value in values:
            classes |= (
                {box.type for box in value.boxes} if isinstance(value, Choice) else {value.type}
            )
        has_view = len(classes) > 1 and not classes.isdisjoint(self.world.language.views)
        if has_view or not classes <= self.world.boxes.keys():
            return None
        if tuple(sorted(classes)) == self.world.mixed and not all(
            map(self._can_mix, self.states, values)
        ):
            return None
        return Shape(
            min(classes) if len(classes) == 1 else self.world.language.root, tuple(sorted(classes))
        )


def _own_virtuals(state: State, index: int, names: list[Virtual]) -> list[Virtual]:
    """Those that a register leads to, if no other leads to them or to any of `names`."""
    own = reachable(state, state.registers[index])
    for other, value in enumerate(state.registers):
        if other != index and not {*own, *names}.isdisjoint(reachable(state, value)):
            return []
    return [] if any(name in state.known for name in names) else own


def _structure(state: State, virtuals: list[Virtual]) -> list[object]:
    places: dict[Value, int] = {virtual: place for place, virtual in enumerate(virtuals)}
    return [
        (virtual.atom, {slot: places.get(item) for slot, item in state.virtuals[virtual].items()})
        for virtual in virtuals
    ]


def _common(tables: list[dict[K, Value]]) -> dict[K, Value]:
    common = tables[0]
    for table in tables[1:]:
        narrower = {}
        for key, value in common.items():
            other = table.get(key)
            if other is value:
                narrower[key] = value
            elif (
                isinstance(other, Unknown) and isinstance(value, Unknown) and other.var is value.var
            ):
                nonnull = value.nonnull and other.nonnull
                narrower[key] = value.refined(value.prediction | other.prediction, nonnull)
        common = narrower
    return common
