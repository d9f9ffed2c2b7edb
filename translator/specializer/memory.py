"""Objects and arrays: reading constant and virtual ones, sharing loads, and following contents."""

from collections.abc import Hashable
from typing import Any

from translator.annotator.predictions import ANY, NOTHING, Atom, Prediction
from translator.flow import types
from translator.flow.model import Const
from translator.flow.types import Type
from translator.restricted.arrays import MAX_ARRAY_LENGTH
from translator.restricted.hints import PART
from translator.specializer.bounds import restrict
from translator.specializer.builder import EVERY_ITEM, SOME_ITEM, Builder
from translator.specializer.lazy import Lazy
from translator.specializer.values import (
    NONE,
    Box,
    State,
    Unknown,
    Value,
    Virtual,
    key_of,
    zero_of,
)
from translator.specializer.world import FieldName

_LONGEST_VIRTUAL_ARRAY = 32
# Among the loads: that the function's assumptions have been checked.
ASSUMPTIONS = ("assumptions",)


class Memory(Builder):
    """A method gives None where the path ends: it cannot be reached, or nothing flows there yet."""

    def stuck_on(self, cell: tuple[Hashable, Hashable]) -> None:
        """Called while inferring when a path ends because this cell is empty."""

    def held_by(self, owner: Prediction, slots: tuple[Hashable, ...], type_: Type) -> Prediction:
        """The union of those cells of the owner's atoms."""
        held = self.world.predict_type(type_) if owner & ANY else NOTHING
        for atom in self.atoms.each(owner):
            if atom.site is None and atom.constant is None:
                held |= self.world.predict_type(type_)
            elif atom.constant is not None and not isinstance(slots[0], str):
                held |= self._held_by_constant(atom, slots[0], type_)
            elif atom.constant is not None and slots[0] == EVERY_ITEM:
                held |= self._held_by_constant(atom, None, type_)
            else:
                for slot in _with_parts(slots):
                    held |= self.heap.read((atom.bit, slot))
        return held

    def _held_by_constant(self, atom: Atom, slot: Any, type_: Type) -> Prediction:
        assert atom.constant is not None
        live = atom.constant.value
        if isinstance(slot, tuple):
            items = [getattr(live, slot[1], None)]
        else:
            items = live[:256] if slot is None else live[slot : slot + 1]
        held = NOTHING
        for item in items:
            held |= self.world.predict_constant(self.world.constant(item, type_))
        return held

    def holding(
        self, value: Unknown, owner: Prediction, slots: tuple[Hashable, ...]
    ) -> Unknown | None:
        """The value, predicted to be what those cells hold."""
        if not types.is_class(value.type) and not types.is_array(value.type):
            return value
        held = self.held_by(owner, slots, value.type)
        if held == NOTHING and self.inferring:
            for atom in self.atoms.each(owner)[:1]:
                self.stuck_on((atom.bit, slots[-1]))
            return None
        return value.refined(held or ANY, value.nonnull)

    def made_here(self, type_: Type, site: Hashable, length: int | None = None) -> Prediction:
        """The atoms for what that place in the interpreter makes during this instruction."""
        if type_ in self.language.leaves:
            return self.atoms.made_at(type_, None)
        return sum(self.atoms.made_at(type_, (each, self.pc, site), length) for each in self.clones)

    def new(
        self, state: State, type_: Type, atom: Prediction, length: int | None = None
    ) -> Virtual:
        virtual = Virtual(type_, atom, length)
        state.virtuals[virtual] = {}
        return virtual

    def new_array(self, state: State, type_: Type, site: Hashable, length: Value) -> Value:
        length = state.resolve(length)
        count = length.value if isinstance(length, Const) else None
        if count is not None and 0 <= count <= _LONGEST_VIRTUAL_ARRAY:
            return self.new(state, type_, self.made_here(type_, site, count), count)
        array = self.emit(state, "new_array", [length], type_)
        array.prediction, array.nonnull = self.made_here(type_, site, count), True
        state.facts["array_len", array.key] = length
        return array

    def get_field(self, state: State, target: Value, name: FieldName) -> Value | None:
        target = state.resolve(target)
        field = self.world.field(name)
        if isinstance(target, Const):
            if target.value is None:
                return None
            live = getattr(target.value, name[1], None)
            return zero_of(field.type) if live is None else self.world.constant(live, field.type)
        if isinstance(target, Box):
            return target.value
        if isinstance(target, Virtual):
            return state.virtuals[target].get(name) or zero_of(field.type)
        assert isinstance(target, Unknown)
        if isinstance(target.var, Lazy) and name in target.var.fields:
            assumption, known = target.var.fields[name]
            if assumption is None or self.rely(state, assumption):
                return known
        results: dict[Any, Value] = state.facts if field.final else state.loads
        value = results.get((name, target.key))
        if value is None:
            loaded = self.emit(state, "getfield", [target], field.type, name)
            owner = self.predict(state, target) if self.world.is_followed(name) else ANY
            if (value := self.holding(loaded, owner, (name,))) is not None:
                results[name, target.key] = value
        return value

    def set_field(self, state: State, target: Value, name: FieldName, value: Value) -> None:
        target = state.resolve(target)
        if isinstance(target, Virtual):
            state.virtuals[target] = {**state.virtuals[target], name: value}
            return
        if self.inferring and self.world.is_followed(name):
            self.store_prediction(self.predict(state, target), name, self.predict(state, value))
        self.emit(state, "setfield", [target, value], types.VOID, name)
        self._changed(state, name)
        if not self.world.field(name).final:
            state.loads[name, key_of(target)] = state.resolve(value)

    def _changed(self, state: State, place: Hashable) -> None:
        state.checkpoint = None
        state.loads = {key: value for key, value in state.loads.items() if key[0] != place}

    def forget_loads(self, state: State, *, keep_stable: bool) -> None:
        """After a call that may have changed things."""
        state.checkpoint = None
        state.loads = {
            key: value for key, value in state.loads.items() if keep_stable and self._is_stable(key)
        }

    def _is_stable(self, load: tuple[Any, ...]) -> bool:
        is_field = isinstance(load[0], tuple)
        return self.world.is_stable(load[0][0]) if is_field else load == ASSUMPTIONS

    def array_length(self, state: State, array: Value) -> Value | None:
        array = state.resolve(array)
        if isinstance(array, Const):
            return None if array.value is None else Const(len(array.value), types.INT)
        if isinstance(array, Virtual):
            return Const(array.length, types.INT)
        assert isinstance(array, Unknown)
        length = state.facts.get(("array_len", array.key))
        if length is None:
            length = self.emit(state, "array_len", [array], types.INT)
            length.prediction = array.prediction & ANY
            restrict(state, length, 0, MAX_ARRAY_LENGTH)
            for atom in self.atoms.each(array.prediction):
                count = atom.length if atom.constant is None else len(atom.constant.value)
                known = ANY if count is None else self.atoms.constant(Const(count, types.INT))
                length.prediction |= known
            state.facts["array_len", array.key] = length
        return state.resolve(length)

    def get_item(self, state: State, array: Value, index: Value) -> Value | None:
        array, index = state.resolve(array), state.resolve(index)
        if isinstance(array, Const) and array.value is None:
            return None
        item_type = types.item_of(array.type)
        if isinstance(index, Const):
            length = self.array_length(state, array) if not isinstance(array, Unknown) else None
            if isinstance(length, Const) and not 0 <= index.value < length.value:
                return None
            if isinstance(array, Const):
                return self.world.constant(array.value[index.value], item_type)
            if isinstance(array, Virtual):
                return state.virtuals[array].get(index.value) or zero_of(item_type)
        array = self.realize(state, array)
        key = (array.type, key_of(array), key_of(index))
        value = state.loads.get(key)
        if value is None:
            loaded = self.emit(state, "array_get", [array, index], item_type)
            slots = (index.value, SOME_ITEM) if isinstance(index, Const) else (EVERY_ITEM,)
            if (value := self.holding(loaded, self.predict(state, array), slots)) is not None:
                state.loads[key] = value
        return value

    def set_item(self, state: State, array: Value, index: Value, value: Value) -> None:
        array, index = state.resolve(array), state.resolve(index)
        if isinstance(array, Virtual) and isinstance(index, Const):
            state.virtuals[array] = {**state.virtuals[array], index.value: value}
            return
        if self.inferring and types.is_class(types.item_of(array.type)):
            slot = index.value if isinstance(index, Const) else SOME_ITEM
            self._store_items(self.predict(state, array), slot, self.predict(state, value))
        self.emit(state, "array_set", [array, index, value], types.VOID)
        self._changed(state, array.type)

    def _store_items(self, array: Prediction, slot: Hashable, held: Prediction) -> None:
        self.store_prediction(array, slot, held)
        self.store_prediction(array, EVERY_ITEM, held)

    def copy_items(self, state: State, args: list[Value]) -> Value | None:
        source, start, target, at, count = map(state.resolve, args)
        if isinstance(target, Virtual) and source is not target:
            if isinstance(start, Const) and isinstance(at, Const) and isinstance(count, Const):
                for offset in range(count.value):
                    item = self.get_item(state, source, Const(start.value + offset, types.INT))
                    if item is None:
                        return None
                    self.set_item(state, target, Const(at.value + offset, types.INT), item)
                return NONE
        item_type = types.item_of(target.type)
        if self.inferring and types.is_class(item_type):
            held = self.held_by(self.predict(state, source), (EVERY_ITEM,), item_type)
            self._store_items(self.predict(state, target), SOME_ITEM, held)
        self.emit(state, "array_copy", args, types.VOID)
        self._changed(state, target.type)
        return NONE


def _with_parts(slots: tuple[Hashable, ...]) -> tuple[Hashable, ...]:
    """A slot includes its parts, and a part may hold what was put in the slot as a whole."""
    if not isinstance(slots[0], str) or slots[0] == EVERY_ITEM:
        return slots
    whole, separator, _ = slots[0].partition(PART)
    return (slots[0], whole if separator else whole + PART)
