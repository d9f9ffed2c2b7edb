"""Predicts what each class statement makes: its ancestry, its attributes and its fields."""

from __future__ import annotations

from dataclasses import dataclass, field

from interp.code import Code
from interp.instructions.encoding import Operand, decode
from interp.modules.collections.helpers import W_TupleGetter
from interp.objects import ancestry, errors, layouts, plans, types
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import W_Slot, W_StaticMethod, W_Wrapper
from interp.objects.exceptions import W_Exception
from interp.objects.functions import W_Function
from interp.objects.instance import SLOT_MARK, W_Derived, W_Instance
from interp.objects.plans import Ancestor, ClassPlan, PlannedLookup
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.annotator.predictions import ANY, NOTHING, Cell, Prediction
from translator.flow.program import ClassDef
from translator.flow.types import Type
from translator.restricted.arrays import array_of
from translator.specializer.unit import MODULE
from translator.specializer.world import World

# Making a class changes these members, or adds them.
_REWRITTEN = ("__init_subclass__", "__class_getitem__", "__qualname__", "__classcell__")
_MEDDLING = ("__call__", "__prepare__", "__setattr__", "mro")
_FROZEN_TYPE = ("twinpath.frozen", "FrozenType")
_ENUM_TYPE = ("enum", "EnumType")
# What a generic base adds.
_OF_GENERICS = ("__orig_bases__", "__parameters__")


@dataclass(eq=False)
class PredictedClass:
    code: Code
    plan: ClassPlan
    # A stand-in with the predicted bases, from which the interpreter computes the ancestry.
    twin: W_Type
    native: Type
    class_atom: Prediction
    wraps_value: bool  # whether its instances hold a value of a built-in base
    stored: set[str]  # by the class body
    slots: list[str]
    is_instantiated: bool = False  # in sight of inference
    stored_fields: set[str] = field(default_factory=set)  # likewise
    missed: set[str] = field(default_factory=set)  # read from instances while they were no fields
    is_frozen: bool = False  # its metaclass is `twinpath.FrozenType`
    is_enum: bool = False
    has_typed_fields: bool = True
    # Then compiled code finds its instances' attributes by name, and does not guard.
    is_often_tainted: bool = False
    # The members that its metaclass or decorator adds or replaces.
    generated: set[str] = field(default_factory=set)
    is_sealed: bool = False  # it keeps its plan for good; see `sources.sealing`
    # Its attributes that change, or may, although it is sealed.
    varying: frozenset[str] = frozenset()
    fields: list[W_Str] = field(default_factory=list)
    lookups: dict[tuple[ClassPlan | None, W_Str], tuple[int, PlannedLookup]] = field(
        default_factory=dict
    )

    @property
    def name(self) -> str:
        return f"{self.code.module.name.text}:{self.code.qualname.text}"

    def field_cell(self, name: W_Str) -> Cell:
        return (self, ("field", name.text))

    def late_cell(self, name: W_Str) -> Cell:
        """What is stored in the class after it is made."""
        return (self, ("late", name.text))


class Classes:
    def __init__(self, world: World) -> None:
        self.world = world
        self.runtime = world.unit.runtime
        self.all: dict[Code, PredictedClass] = {}
        self.by_plan: dict[ClassPlan, PredictedClass] = {}
        self.by_native: dict[Type, PredictedClass] = {}
        # Those whose classes are likely to be what their bodies say, as with `ABCMeta`.
        self.mild_metaclasses: dict[Code, Prediction] = {}
        # By class body: the slots of the copy that a decorator is known to make of the class.
        self.copied_with_slots: dict[Code, list[str]] = {}
        self.frozen_type: PredictedClass | None = None
        self.enum_type: PredictedClass | None = None
        self._by_twin: dict[W_Type, PredictedClass] = {}
        self._type = self.runtime.class_name(W_Type)
        self._instance = self.runtime.class_name(W_Instance)
        self._getter = self.runtime.class_name(W_TupleGetter)
        self._function = self.runtime.class_name(W_Function)

    def of_class_atoms(self, prediction: Prediction) -> list[PredictedClass]:
        sites = [atom.site for atom in self.world.atoms.each(prediction) if atom.type == self._type]
        return [self.all[site] for site in sites if isinstance(site, Code)]

    def codes_of(self, prediction: Prediction) -> list[Code]:
        """The codes that these functions are predicted to have."""
        codes = NOTHING
        for atom in self.world.atoms.each(prediction):
            if atom.type == self._function:
                codes |= self.world.heap.read((atom.bit, (self._function, "code")))
        return [atom.constant.value for atom in self.world.atoms.each(codes) if atom.constant]

    def declare(
        self, code: Code, bases: list[Prediction], metaclass: Prediction
    ) -> PredictedClass | None:
        if code in self.all:
            return self.all[code]
        twins = [twin for twin in map(self._twin_of, bases) if twin is not None]
        if len(twins) < len(bases):
            return None
        try:
            twin = W_Type(code.name.text, ancestry.checked_bases(array_of(W_Root, twins)))
            twin.w_solid = ancestry.common_solid(twin.bases)
            twin.mro = ancestry.linearize(twin)
        except OperationError:
            return None
        stored, slots = _read_body(code)
        if code in self.copied_with_slots:
            stored, slots = stored | {"__slots__"}, self.copied_with_slots[code]
        if (title := (code.module.name.text, code.qualname.text)) in (_FROZEN_TYPE, _ENUM_TYPE):
            # With a plan of its own, it does not slow the lookups that go through its classes.
            twin.has_dict = True
            predicted = self._add(code, twin, stored, [], ANY)
            self.mild_metaclasses[code] = predicted.class_atom
            if title == _FROZEN_TYPE:
                self.frozen_type = predicted
            else:
                self.enum_type = predicted
            return predicted
        if list(twin.bases) == [types.TYPE] and stored.isdisjoint(_MEDDLING):
            atom = self.mild_metaclasses[code] = self.world.atoms.made_at(
                self._type, ("meta", code)
            )
            for field_name in ((self._type, "plan"), (self._instance, "w_type")):
                self.world.heap.write((atom, field_name), ANY)
        if twin.w_solid in (types.TYPE, types.MODULE):
            return None
        has_own_dict = "__slots__" not in stored or "__dict__" in slots
        twin.has_dict = has_own_dict or any(w_base.has_dict for w_base in twin.bases)
        own_bases = [self._by_twin[w_base] for w_base in twin.bases if not w_base.is_builtin]
        frozen = NOTHING if self.frozen_type is None else self.frozen_type.class_atom
        enum = NOTHING if self.enum_type is None else self.enum_type.class_atom
        metaclasses = {
            frozen if base.is_frozen else enum if base.is_enum else ANY
            for base in own_bases
            if base.plan.has_metaclass
        }
        metaclasses |= {metaclass} - {NOTHING}
        is_frozen, is_enum = metaclasses == {frozen}, metaclasses == {enum}
        mangled = [layouts.mangle(twin.name, name) for name in slots]
        predicted = self._add(
            code, twin, stored, mangled, frozen if is_frozen else enum if is_enum else ANY
        )
        predicted.is_frozen, predicted.plan.has_metaclass = is_frozen, bool(metaclasses)
        if code in self.copied_with_slots:
            predicted.plan.adopter = plans.COPY
        if is_enum:
            predicted.is_enum = predicted.plan.calls_metaclass = True
            predicted.plan.adopter = plans.UNFINISHED
        return predicted

    def _twin_of(self, prediction: Prediction) -> W_Type | None:
        atoms = self.world.atoms.each(prediction)
        if prediction.bit_count() != 1 or not atoms or atoms[0].type != self._type:
            return None
        if atoms[0].constant is not None:
            w_builtin: W_Type = atoms[0].constant.value
            return w_builtin
        return next((predicted.twin for predicted in self.of_class_atoms(prediction)), None)

    def _add(
        self, code: Code, twin: W_Type, stored: set[str], slots: list[str], metaclass: Prediction
    ) -> PredictedClass:
        world, plan = self.world, ClassPlan()
        plan.number, plan.name, plan.has_dict = len(self.all), twin.name, twin.has_dict
        base = {types.OBJECT: W_Instance, errors.BASE_EXCEPTION: W_Exception}.get(
            twin.w_solid, W_Derived
        )
        native = world.unit.new_name(f"{code.module.name.text}.{code.qualname.text}")
        world.unit.classes[native] = ClassDef(
            native, MODULE, self.runtime.class_name(base), final=True, hints=frozenset({"stable"})
        )
        world.language.natives.add(native)
        class_atom = world.atoms.made_at(self._type, code)
        predicted = PredictedClass(
            code, plan, twin, native, class_atom, base is W_Derived, stored, slots
        )
        self.all[code] = self.by_plan[plan] = predicted
        self.by_native[native] = self._by_twin[twin] = predicted
        plan.mro = array_of(Ancestor, map(self._ancestor, twin.mro))
        type_field = (self._instance, "w_type")
        world.heap.write((world.atoms.made_at(native, code), type_field), class_atom)
        world.heap.write(self.instances_cell(predicted.name), world.atoms.made_at(native, code))
        world.heap.write((class_atom, type_field), metaclass)
        plan_atom = world.atoms.constant(world.constant(plan))
        world.heap.write((class_atom, (self._type, "plan")), plan_atom)
        return predicted

    def _ancestor(self, w_type: W_Type) -> Ancestor:
        ancestor = Ancestor()
        ancestor.w_builtin = w_type if w_type.is_builtin else None
        ancestor.plan = None if w_type.is_builtin else self._by_twin[w_type].plan
        return ancestor

    def instances_cell(self, name: str) -> Cell:
        """Filled when a class of that name is declared."""
        return (self, name)

    def instance_of(self, predicted: PredictedClass) -> Prediction:
        return self.world.atoms.made_at(predicted.native, predicted.code)

    def note_generated(self, predicted: PredictedClass, members: dict[str, Prediction]) -> None:
        predicted.generated.update(members)
        for name, held in members.items():
            self.world.heap.write((predicted, ("generated", name)), held)

    def has_slot(self, predicted: PredictedClass, name: str) -> bool:
        return any(name in each.slots for each in self.ancestry_of(predicted))

    def ancestry_of(self, predicted: PredictedClass) -> list[PredictedClass]:
        """The class and those of its ancestors that are not built in."""
        return [self._by_twin[w_type] for w_type in predicted.twin.mro if not w_type.is_builtin]

    def body_cell(self, predicted: PredictedClass, name: str) -> Cell:
        return (self.world.atoms.constant(self.world.constant(predicted.code)), name)

    def look_up(
        self, predicted: PredictedClass, after: ClassPlan | None, name: W_Str
    ) -> tuple[PlannedLookup, Prediction]:
        """What the lookup is expected to find, and if that varies, a prediction of it."""
        lookup = PlannedLookup()
        lookup.name, lookup.after, lookup.w_constant, lookup.code = name, after, None, None
        lookup.kind = plans.NOTHING
        late = found = NOTHING
        for w_type in predicted.twin.mro[predicted.plan.position_after(after) :]:
            if w_type.is_builtin:
                if (w_member := w_type.members.get(name)) is not None:
                    found = self.world.atoms.constant(self.world.constant(w_member))
            else:
                late |= self.world.heap.read(self._by_twin[w_type].late_cell(name))
                found = self._member(self._by_twin[w_type], name.text)
            if found:
                break
        atoms = self.world.atoms.each(found)
        if name.text in predicted.varying:
            late = late or (NOTHING if found else ANY)
            lookup.kind = plans.ANYTHING
        elif late or found.bit_count() > 1 or found == ANY:
            lookup.kind = plans.ANYTHING
        elif atoms and atoms[0].constant is not None:
            lookup.kind, lookup.w_constant = plans.CONSTANT, atoms[0].constant.value
        elif atoms and atoms[0].type == self.runtime.class_name(W_Slot):
            lookup.kind, lookup.w_constant = plans.SLOT, intern(SLOT_MARK + name.text)
        elif atoms and atoms[0].type == self._getter and isinstance(atoms[0].site, int):
            lookup.kind, lookup.index = plans.ITEM, atoms[0].site
        elif len(codes := self.codes_of(found)) == 1:
            lookup.kind, lookup.code = plans.FUNCTION, codes[0]
        elif found:
            lookup.kind = plans.ANYTHING
        return lookup, found | late

    def _member(self, predicted: PredictedClass, name: str) -> Prediction:
        world = self.world
        if name in predicted.slots and name not in ("__dict__", "__weakref__"):
            return world.predict_type(self.runtime.class_name(W_Slot))
        if name in predicted.generated:
            return world.heap.read((predicted, ("generated", name))) or ANY
        if name not in predicted.stored:
            is_added = name == "__doc__" or (name == "__hash__" and "__eq__" in predicted.stored)
            is_added |= name == "__weakref__"
            is_added |= name == "__frozen__" and predicted.is_frozen
            is_added |= name in _OF_GENERICS and len(predicted.twin.mro) > 2
            return ANY if is_added else NOTHING
        held = world.heap.read(self.body_cell(predicted, name))
        if name == "__new__":
            atom = world.atoms.made_at(self.runtime.class_name(W_StaticMethod), predicted.code)
            world.heap.write((atom, (self.runtime.class_name(W_Wrapper), "w_function")), held)
            return atom
        return ANY if name in _REWRITTEN else held or ANY

    def family_of(self, predicted: PredictedClass) -> list[PredictedClass]:
        """The class and its subclasses."""
        return [other for other in self.all.values() if predicted.twin in other.twin.mro]


def _read_body(code: Code) -> tuple[set[str], list[str]]:
    """The names that a class body stores, and the strings in what it stores in `__slots__`."""
    stored: set[str] = set()
    slots: list[str] = []
    strings: list[str] = []
    for decoded in decode(code):
        for w_constant in [code.constants[index] for index in decoded.constants]:
            items = w_constant.items if isinstance(w_constant, W_Tuple) else [w_constant]
            strings += [w_item.text for w_item in items if isinstance(w_item, W_Str)]
        if decoded.instruction.name == "store_name":
            at = decoded.pc + 1 + decoded.instruction.operands.index(Operand.NAME)
            stored.add(name := code.names[code.ops[at]].text)
            slots, strings = strings if name == "__slots__" else slots, []
    return stored, slots
