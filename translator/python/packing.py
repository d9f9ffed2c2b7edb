"""Which results are worth packing; see `interp.packed_results`."""

from interp.objects.tuples import W_Tuple
from interp.packed_results import KINDS, LONGEST
from translator.annotator.predictions import ANY, Prediction
from translator.flow import types
from translator.specializer.builder import SOME_ITEM
from translator.specializer.memory import Memory
from translator.specializer.world import World


def packing_for(world: World, result: Prediction) -> int:
    name, memory = world.unit.runtime.class_name, Memory(world)
    tuples = result & world.atoms.of_type(name(W_Tuple))
    arrays = memory.held_by(
        tuples, ((name(W_Tuple), "items"),), types.array_of(world.language.root)
    )
    lengths = {
        atom.length if atom.constant is None else len(atom.constant.value)
        for atom in world.atoms.each(arrays)
    }
    if arrays & ANY or len(lengths) != 1 or not 0 < (length := lengths.pop() or 0) <= LONGEST:
        return 0
    digits = {world.predict_type(name(kind)): digit for digit, kind in enumerate(KINDS, 1)}
    # What is an int at times, such as a sum that starts at 0, is packed when it is a float.
    digits[sum(list(digits)[:2])] = 2
    items = [memory.held_by(arrays, (at, SOME_ITEM), world.language.root) for at in range(length)]
    if not all(item in digits for item in items):
        return 0
    return sum(digits[item] << 2 * at for at, item in enumerate(items))
