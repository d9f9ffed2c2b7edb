"""Translates between kinds and the atoms of one run of inference."""

from collections.abc import Hashable

from interp.modules.collections.deques import W_Deque
from interp.objects.byte_arrays import W_ByteArray
from interp.objects.byte_strings import W_Bytes
from interp.objects.complexes import W_Complex
from interp.objects.dicts import KEYS, VALUES, W_Dict
from interp.objects.floats import W_Float
from interp.objects.ints import W_Bool, W_Int
from interp.objects.lists import ITEMS, W_List
from interp.objects.longs import W_Big, W_Wide
from interp.objects.ranges import W_Range
from interp.objects.sets import W_FrozenSet, W_Set
from interp.objects.singletons import W_None, w_None
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from translator.annotator.predictions import ANY, NOTHING, Cell, Prediction
from translator.flow import types
from translator.python.classes import Classes
from translator.python.sources.kinds import LONG, NONE, Kind, is_own_class
from translator.specializer.builder import EVERY_ITEM, SOME_ITEM
from translator.specializer.memory import Memory

BUILT_IN: dict[str, tuple[type, ...]] = {
    "int": (W_Int,),
    LONG: (W_Big, W_Wide),
    "float": (W_Float,),
    "bool": (W_Bool,),
    "complex": (W_Complex,),
    "str": (W_Str,),
    "bytes": (W_Bytes,),
    "bytearray": (W_ByteArray,),
    NONE: (W_None,),
    "range": (W_Range,),
    "tuple": (W_Tuple,),
    "list": (W_List,),
    "dict": (W_Dict,),
    "set": (W_Set,),
    "frozenset": (W_FrozenSet,),
    "deque": (W_Deque,),
}
# Where inference remembers each part of a container other than a tuple.
SLOTS = dict.fromkeys(("list", "set", "frozenset", "deque"), (ITEMS,)) | {"dict": (KEYS, VALUES)}


class Vocabulary:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self.world = world = classes.world
        self.atoms = world.atoms
        self._memory = Memory(world)
        class_name = world.unit.runtime.class_name
        self._types = {name: list(map(class_name, each)) for name, each in BUILT_IN.items()}
        self._names = {type_: name for name, each in self._types.items() for type_ in each}
        self._items = (class_name(W_Tuple), "items")
        self._array = types.array_of(world.language.root)

    def names_in(self, prediction: Prediction) -> dict[str, Prediction]:
        """The atoms by the name of their class. One that is no kind has its name in `interp`."""
        found: dict[str, Prediction] = {}
        for atom in self.atoms.each(prediction):
            own = self.classes.by_native.get(atom.type)
            name = self._names.get(atom.type, atom.type) if own is None else own.name
            found[name] = found.get(name, NOTHING) | atom.bit
        return found

    def unknown(self, name: str) -> Prediction:
        """The atoms for instances of which only the class is known."""
        if is_own_class(name):
            return self.world.heap.read(self.classes.instances_cell(name))
        if name == NONE:
            return self.atoms.constant(self.world.constant(w_None))
        return sum(self.atoms.made_at(type_, None) for type_ in self._types.get(name, ()))

    def held(self, containers: Prediction, kind: Kind, part: int) -> Prediction:
        """What these containers hold in that part."""
        root = self.world.language.root
        if kind.name != "tuple":
            return self._memory.held_by(containers, (SLOTS[kind.name][part],), root)
        slots = (part, SOME_ITEM) if kind.is_record else (EVERY_ITEM,)
        return self._memory.held_by(self._arrays(containers), slots, root)

    def _arrays(self, tuples: Prediction) -> Prediction:
        return self._memory.held_by(tuples, (self._items,), self._array)

    def length_of(self, tuples: Prediction) -> int | None:
        """The length that all these tuples have, if they do."""
        arrays = self._arrays(tuples)
        lengths = {
            atom.length if atom.constant is None else len(atom.constant.value)
            for atom in self.atoms.each(arrays)
        }
        return lengths.pop() if len(lengths) == 1 and not arrays & ANY else None

    def container(self, kind: Kind, site: Hashable) -> tuple[Prediction, list[list[Cell]]]:
        """An atom of its own for such containers, and the cells of each of its parts."""
        atom = self.atoms.made_at(self._types[kind.name][0], site)
        if kind.name != "tuple":
            return atom, [[(atom, slot)] for slot in SLOTS[kind.name]]
        length = len(kind.contents) if kind.is_record else None
        array = self.atoms.made_at(self._array, site, length)
        self.world.heap.write((atom, self._items), array)
        places = [SOME_ITEM] if length is None else range(length)
        return atom, [[(array, place), (array, EVERY_ITEM)] for place in places]
