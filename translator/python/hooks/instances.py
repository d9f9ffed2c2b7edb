"""Resolves lookups, fields and `except` clauses on predicted classes."""

from interp.instructions.encoding import decode
from interp.modules.collections.helpers import W_TupleGetter
from interp.objects import (
    attributes,
    exceptions,
    instance,
    instantiation,
    plans,
    typeobject,
)
from interp.objects.descriptors import W_Slot
from interp.objects.functions import W_Function
from interp.objects.instance import SLOT_MARK, W_Instance
from translator.annotator.predictions import ANY, NOTHING
from translator.flow import types
from translator.flow.model import Const
from translator.python import natives
from translator.python.hooks.shared import HookGroup, Hooks, live_value
from translator.specializer.evaluator import Evaluator
from translator.specializer.hints import without_leaf_constants
from translator.specializer.values import (
    NONE,
    VOID,
    Outcomes,
    State,
    Unknown,
    Value,
)


class Instances(HookGroup):
    def __init__(self, hooks: Hooks) -> None:
        super().__init__(hooks)
        hooks.install(
            {
                typeobject.planned_lookup: self._planned_lookup,
                attributes.expect_class_attribute: self._expect_class_attribute,
                instantiation.new_native: self._new_native,
                W_Instance.layout: self._layout,
                W_Instance.load_field: self._load_field,
                W_Instance.store_field: self._store_field,
                instance.field_to_read: self._field_to_read,
                instance.field_to_write: self._field_to_write,
                exceptions.matches: self._catch,
            }
        )

    def _planned_lookup(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes | None:
        # Where inlining has stopped, the plans come from calls.
        if not all(isinstance(state.resolve(arg), Const) for arg in args[1:]):
            return None
        plan, after, name = (live_value(state, arg) for arg in args[1:])
        predicted = self.classes.by_plan[plan]
        lookup, prediction = self.classes.look_up(predicted, after, name)
        index = 0
        if not evaluator.inferring:
            index, _ = predicted.lookups.setdefault((after, name), (len(predicted.lookups), lookup))
        if lookup.kind in (plans.NOTHING, plans.CONSTANT):
            return [(state, self.world.constant(lookup.w_constant))]
        owner = self.runtime.class_name(typeobject.W_Type)
        planned = evaluator.get_field(state, args[0], (owner, "planned"))
        assert planned is not None
        root = self.world.language.root
        found = evaluator.emit(state, "array_get", [planned, Const(index, types.INT)], root)
        if lookup.kind == plans.ANYTHING:
            found.prediction = without_leaf_constants(evaluator, prediction)
            # An enumeration lacks a member only while it is being made.
            if predicted.is_enum and prediction != ANY:
                if not evaluator.inferring:
                    return evaluator.inline(state, self.runtime.name_of(typeobject.usual), [found])
                found = found.refined(found.prediction, True)
            return [(state, found)]
        if lookup.kind == plans.ITEM:
            getter = self.runtime.class_name(W_TupleGetter)
            found = evaluator.emit(state, "cast", [found], getter).refined(prediction, True)
            state.facts[(getter, "index"), found.key] = Const(lookup.index, types.INT)
            return [(state, found)]
        is_function = lookup.kind == plans.FUNCTION
        class_ = self.runtime.class_name(W_Function if is_function else W_Slot)
        found = evaluator.emit(state, "cast", [found], class_).refined(prediction, True)
        if is_function:
            state.loads[(class_, "code"), found.key] = self.world.constant(lookup.code)
        else:
            state.facts[(class_, "w_key"), found.key] = self.world.constant(lookup.w_constant)
        return [(state, found)]

    def _expect_class_attribute(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes:
        if evaluator.inferring:
            for predicted in self.classes.of_class_atoms(evaluator.predict(state, args[0])):
                cell = predicted.late_cell(live_value(state, args[1]))
                self.heap.write(cell, evaluator.predict(state, args[2]))
        return [(state, VOID)]

    def _new_native(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        predicted = self.classes.by_plan.get(live_value(state, args[0]))
        if predicted is None:
            return None
        predicted.is_instantiated = True
        if isinstance(w_class := state.resolve(args[1]), Unknown):
            state.known[w_class.key] = w_class.refined(predicted.class_atom, True)
        # What a subclass of a container holds depends on where the instance was made.
        atom = self.atoms.made_at(predicted.native, predicted.code)
        if predicted.wraps_value:
            atom = evaluator.made_here(predicted.native, None)
        return [(state, evaluator.new(state, predicted.native, atom))]

    def _layout(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted = self.hooks.native_class(evaluator, state, args[0])
        if predicted is None or (predicted.is_often_tainted and not evaluator.inferring):
            return [(state, NONE)]
        return [(state, self.world.constant(predicted.plan))]

    def _load_field(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted, index = (
            self.hooks.native_class(evaluator, state, args[0]),
            live_value(state, args[1]),
        )
        assert predicted is not None
        return [(state, natives.load_field(evaluator, state, predicted, args[0], index))]

    def _store_field(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted = self.hooks.native_class(evaluator, state, args[0])
        assert predicted is not None
        return natives.store_field(evaluator, state, predicted, args, guard=not state.plain)

    def _field_to_read(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted, name = (
            self.classes.by_plan[live_value(state, args[0])],
            live_value(state, args[1]),
        )
        is_field = self.heap.read(predicted.field_cell(name)) != NOTHING
        if not is_field:
            predicted.missed.add(name.text)
        return [(state, Const(predicted.fields.index(name) if is_field else -1, types.INT))]

    def _field_to_write(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted, name = (
            self.classes.by_plan[live_value(state, args[0])],
            live_value(state, args[1]),
        )
        can_hold = predicted.plan.has_dict or name.text.startswith(SLOT_MARK)
        has_room = name in predicted.fields or len(predicted.fields) < plans.MAX_FIELDS
        # `enum` sets these in code that all enumerations share, which would mix their types.
        is_foreseen = predicted.is_enum and name.text in ("_name_", "_value_")
        if evaluator.inferring and can_hold and has_room and not is_foreseen:
            if name not in predicted.fields:
                predicted.fields.append(name)
            predicted.stored_fields.add(name.text)
            held = evaluator.predict(state, args[2]) & ~self.hooks.dataclasses.marker
            self.heap.write(predicted.field_cell(name), held)
        return self._field_to_read(evaluator, state, args)

    def _catch(self, evaluator: Evaluator, state: State, args: list[Value]) -> None:
        """Past `except X`, the exception is predicted to be of that family."""
        caught = evaluator.predict(state, args[1])
        named = self.classes.of_class_atoms(caught) if evaluator.inferring else []
        if not named or len(named) != caught.bit_count():
            return
        code, pc = self.hooks.position()
        family = {each for predicted in named for each in self.classes.family_of(predicted)}
        expected, holders = sum(map(self.classes.instance_of, family)), set()
        for decoded in (each for each in decode(code) if each.pc >= pc):
            name = decoded.instruction.name
            if name == "match_exception":
                holders.add(decoded.reads[1])
            elif name == "move" and decoded.reads[-1] in holders:
                holders.update(decoded.writes)
            elif name != "move":
                for register in holders if name == "jump_if" else ():
                    edge = (decoded.pc, decoded.next_pc)
                    self.hooks.follower.expect(self.hooks.routine(code), edge, register, expected)
                return
