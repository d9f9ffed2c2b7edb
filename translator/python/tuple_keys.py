"""Which tuples are predicted to hold only what is hashed and compared with no other code run."""

from interp.objects.ints import W_Int
from interp.objects.strings import W_Str
from interp.objects.tuple_keys import seems_plain
from interp.objects.tuples import W_Tuple
from translator.annotator.predictions import ANY, Prediction
from translator.flow import types
from translator.specializer.builder import EVERY_ITEM
from translator.specializer.evaluator import Evaluator
from translator.specializer.values import FALSE, TRUE, Outcomes, State, Value, Virtual
from translator.specializer.world import World


def predict_tuple_keys(world: World) -> None:
    name = world.unit.runtime.class_name
    tuples, field = world.atoms.of_type(name(W_Tuple)), (name(W_Tuple), "items")
    scalars = world.atoms.of_type(name(W_Int)) | world.atoms.of_type(name(W_Str))
    root = world.language.root

    def items_of(evaluator: Evaluator, held: Prediction) -> Prediction:
        arrays = evaluator.held_by(held, (field,), types.array_of(root))
        return evaluator.held_by(arrays, (EVERY_ITEM,), root)

    def given_items(evaluator: Evaluator, state: State, key: Value) -> Prediction:
        array = state.virtuals[key].get(field) if isinstance(key, Virtual) else None
        if not isinstance(array := array and state.resolve(array), Virtual):
            return items_of(evaluator, evaluator.predict(state, key)) or ANY
        items = 0
        for item in state.virtuals[array].values():
            items |= evaluator.predict(state, item)
        return items

    def hook(evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        key = state.resolve(args[0])
        items = given_items(evaluator, state, key) if key.type == name(W_Tuple) else ANY
        others = (items & ~tuples | items_of(evaluator, items & tuples)) & ~scalars
        return [(state, FALSE if others else TRUE)]

    world.language.hooks[world.unit.runtime.name_of(seems_plain)] = hook
