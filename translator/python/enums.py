"""Predicts what `enum`'s metaclass makes of a class statement, which inference cannot follow."""

from collections.abc import Callable
from itertools import product

from interp.code import Code
from interp.objects import plans, types
from interp.objects.instance import W_Derived, W_Instance
from interp.objects.strings import intern
from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.python.classes import PredictedClass
from translator.python.sources.advice import Follower
from translator.python.sources.kinds import OPEN, Kind
from translator.specializer.values import Value

# What the metaclass adds or may replace, besides the members and their tables.
_ADDED = """_new_member_ _use_args_ _unhashable_values_ _member_type_ _value_repr_ _boundary_
    _flag_mask_ _singles_mask_ _all_bits_ _inverted_ _generate_next_value_ __new_member__
    __repr__ __str__ __format__ __reduce_ex__""".split()
_OF_FLAGS = "__or__ __and__ __xor__ __ror__ __rand__ __rxor__ __invert__".split()
_ACCESSORS = {"name": "_name_", "value": "_value_"}
_FINDING_MEMBERS = ("EnumType.__call__", "EnumType.__getitem__", "EnumType.__getattr__")
_DESCRIPTORS = ("W_Function", "W_Property", "W_ClassMethod", "W_StaticMethod", "property")


class Enums:
    def __init__(self, follower: Follower) -> None:
        self.follower = follower
        self.vocabulary = follower.vocabulary
        self.classes = follower.vocabulary.classes
        self.world = self.classes.world
        self._w_type = (self.classes.runtime.class_name(W_Instance), "w_type")

    def complete(self, predicted: PredictedClass) -> None:
        """Call this whenever the class's body has been inferred anew."""
        classes, heap = self.classes, self.world.heap
        ancestry = {each.name: each for each in classes.ancestry_of(predicted)}
        instance, values = classes.instance_of(predicted), NOTHING
        made = dict.fromkeys(_ADDED + (_OF_FLAGS if "enum:Flag" in ancestry else []), ANY)
        for name in sorted(predicted.stored):
            held = heap.read(classes.body_cell(predicted, name))
            if not name.startswith("_") and not self._is_descriptor(held):
                made[name] = instance
                values |= self._value(predicted, held)
        text, member = (Kind("str"),), (Kind(predicted.name),)
        tables = {
            "_member_names_": Kind("list", (text,)),
            "_member_map_": Kind("dict", (text, member)),
            "_value2member_map_": Kind("dict", (OPEN, member)),
        }
        for name, kind in tables.items():
            made[name] = self.follower.narrow((kind,), (predicted, name), ANY)
        if (root := ancestry.get("enum:Enum", predicted)) is not predicted:
            # It is put there after the members are made, and the plan must hold for them too.
            made["__new__"] = heap.read(classes.body_cell(root, "__new__")) | ANY
        else:
            made |= {name: self._accessor(predicted, name) for name in _ACCESSORS}
        classes.note_generated(predicted, made)
        if values:
            self._add_fields(predicted, values)

    def _accessor(self, root: PredictedClass, name: str) -> Prediction:
        """An atom of its own for a property of all members, by which `result_of` knows it."""
        atoms, heap = self.world.atoms, self.world.heap
        for atom in atoms.each(heap.read(self.classes.body_cell(root, name))):
            own, w_type = atoms.made_at(atom.type, _ACCESSORS[name]), self._w_type
            heap.write((own, w_type), heap.read((atom.bit, w_type)))
            return own
        return ANY

    def result_of(
        self, code: Code, predict: Callable[[Value], Prediction], arguments: list[Value]
    ) -> Prediction:
        """What a call gives, if `enum`'s own code for it serves too many classes to tell."""
        classes, found = self.classes, NOTHING
        if code.module.name.text == "enum" and code.qualname.text in _FINDING_MEMBERS:
            for predicted in classes.of_class_atoms(predict(arguments[0])):
                found |= classes.instance_of(predicted) if predicted.is_instantiated else ANY
        elif code.module.name.text == "enum" and code.qualname.text == "property.__get__":
            accessors, owners = (self.world.atoms.each(predict(each)) for each in arguments[:2])
            for accessor, owner in product(accessors, owners):
                if accessor.site not in _ACCESSORS.values() or owner.type not in classes.by_native:
                    return NOTHING
                cell = classes.by_native[owner.type].field_cell(intern(str(accessor.site)))
                found |= self.world.heap.read(cell)
        return found

    def _is_descriptor(self, held: Prediction) -> bool:
        return any(atom.type.endswith(_DESCRIPTORS) for atom in self.world.atoms.each(held))

    def _value(self, predicted: PredictedClass, held: Prediction) -> Prediction:
        if "__new__" in predicted.stored:
            return ANY
        if predicted.wraps_value:
            return self.vocabulary.unknown(predicted.twin.w_solid.name) or ANY
        # A field of one constant would be of no use to the other members.
        values = held & ANY
        for name, atoms in self.vocabulary.names_in(held).items():
            if name in ("enum:auto", "int", "str", "float"):
                atoms = self.vocabulary.unknown("int" if name == "enum:auto" else name)
            values |= atoms
        return values or ANY

    def _add_fields(self, predicted: PredictedClass, values: Prediction) -> None:
        heap, unknown = self.world.heap, self.vocabulary.unknown
        fields = {"_value_": values, "_name_": unknown("str"), "__objclass__": ANY}
        if any(each.name == "enum:Flag" for each in self.classes.ancestry_of(predicted)):
            fields["_name_"] |= unknown("None")
        for text, held in (fields | {"_sort_order_": unknown("int")}).items():
            if (name := intern(text)) not in predicted.fields:
                if len(predicted.fields) == plans.MAX_FIELDS:
                    break
                predicted.fields.append(name)
            heap.write(predicted.field_cell(name), held)
        predicted.is_instantiated = True
        if predicted.twin.w_solid is not types.OBJECT:
            plain = (self.classes.runtime.class_name(W_Derived), "w_plain")
            held = unknown(predicted.twin.w_solid.name) or ANY
            heap.write((self.classes.instance_of(predicted), plain), held)
