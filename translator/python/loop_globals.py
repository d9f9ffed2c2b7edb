"""Lets a loop at a module's top level keep its numeric globals in registers."""

from collections.abc import Hashable

from interp.code import MODULE_BODY, Code, ModuleCode
from interp.instructions.encoding import decode
from interp.objects.module import Globals, assign_global, own_global, visible_global
from translator.annotator.predictions import Prediction
from translator.flow import types
from translator.flow.model import Const
from translator.python.pinning import Pinning
from translator.specializer.evaluator import Evaluator
from translator.specializer.language import Routine, Variables
from translator.specializer.shapes import shape_of
from translator.specializer.values import VOID, Outcomes, State, Unknown, Value, key_of

# With one of these a program can hold a module's dict, and compiled code reads dicts directly.
_DICT_GETTERS = frozenset({"globals", "vars", "locals", "__dict__", "__globals__", "f_globals"})


class LoopGlobals(Variables):
    def __init__(self, pinning: Pinning) -> None:
        self.pinning = pinning
        self.world, self.hooks = pinning.world, pinning.hooks
        builders = [each for each in self.hooks.loaded.builders.values() if not each.is_standard]
        names = {name for each in builders for name in each.mentioned}
        if names.isdisjoint(_DICT_GETTERS) and not self.world.language.exposes_frames:
            self.world.language.variables = self
            pinning.install(visible_global, self._load_cached)
            pinning.install(own_global, self._load_cached)
            pinning.install(assign_global, self._assign)

    def worth_caching(self, routine: Routine, header: int) -> dict[Hashable, Prediction]:
        code: Code = routine.code.value
        if code.kind != MODULE_BODY:
            return {}
        end, horizon = routine.loops[header].end, 0
        assigned: dict[int, None] = {}
        bound = set()
        for decoded in decode(code):
            is_inside = header <= decoded.pc <= end
            if decoded.instruction.name == "store_global" and decoded.pc <= end:
                slot = code.ops[decoded.pc + 1]
                bound.update([slot] if horizon <= decoded.pc else [])
                assigned.update({slot: None} if is_inside else {})
            elif decoded.instruction.name == "delete_global" and is_inside:
                return {}
            if is_inside and decoded.pc != header and decoded.label is not None:
                horizon = max(horizon, end if decoded.label <= decoded.pc else decoded.label)
        found: dict[Hashable, Prediction] = {}
        for slot in (each for each in assigned if each in bound):
            cell = (self.hooks.atom_of(code.module), code.module.slot_names[slot].text)
            held = self._without_constants(self.world.heap.read(cell))
            if shape_of(self.world, held, choices=True).boxes:
                found[code.module, slot] = held
        return found

    def _without_constants(self, prediction: Prediction) -> Prediction:
        for atom in self.world.atoms.each(prediction):
            if atom.constant is not None:
                prediction = prediction & ~atom.bit | self.world.predict_constant(atom.constant)
        return prediction

    def _place(self, key: Hashable) -> tuple[Value, Value]:
        assert isinstance(key, tuple)
        return self.pinning.globals_of(key[0]), Const(key[1], types.INT)

    def load(self, evaluator: Evaluator, state: State, key: Hashable) -> Unknown:
        (globals_, slot), root = self._place(key), self.world.language.root
        own = evaluator.get_field(state, globals_, (self.hooks.runtime.class_name(Globals), "own"))
        assert own is not None
        return evaluator.emit(state, "array_get", [own, slot], root)

    def store(self, evaluator: Evaluator, state: State, key: Hashable, value: Value) -> None:
        name = self.hooks.runtime.name_of(Globals.store)
        evaluator.emit(state, "call", [*self._place(key), value], types.VOID, name)

    def _key(self, state: State, args: list[Value]) -> tuple[ModuleCode, int] | None:
        module, slot = map(state.resolve, args[1:3])
        if not isinstance(module, Const) or not isinstance(slot, Const):
            return None
        return module.value, slot.value

    def _load_cached(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes | None:
        if (value := evaluator.cached(state, key := self._key(state, args))) is None:
            return None
        assert key is not None
        if key_of(state.resolve(args[0])) != self.pinning.globals_of(key[0]).key:
            evaluator.before_running_code(state)  # they may be the same globals all the same
            return None
        return [(state, value)]

    def _assign(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        return [(state, VOID)] if evaluator.cache(state, self._key(state, args), args[3]) else None
