"""Chooses what compiled code assumes about globals and classes; see `interp.assumptions`."""

from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import Any

from interp import assumptions
from interp.assumptions import Assumption, Assumptions
from interp.code import FUNCTION_BODY, Code, ModuleCode
from interp.objects import plans
from interp.objects.functions import W_Function
from interp.objects.instance import pinned_class
from interp.objects.module import Globals, W_Module, own_global, visible_global
from interp.objects.properties import W_Property
from interp.objects.typeobject import W_Type, planned_lookup
from translator.annotator.predictions import ANY, NULL, Prediction
from translator.flow import types
from translator.flow.model import Const
from translator.python.classes import PredictedClass
from translator.python.hooks.shared import Hooks
from translator.python.settled import classes_made_once, settled_slots
from translator.restricted.arrays import Array, array_of
from translator.specializer.arithmetic import shared
from translator.specializer.evaluator import Evaluator
from translator.specializer.language import Callees, Hook, Routine
from translator.specializer.lazy import Lazy
from translator.specializer.values import TRUE, Outcomes, State, Unknown, Value, key_of

_Pin = tuple[Assumption, Value]
_ARRAY_OF_ASSUMPTIONS: Any = Array[Assumption]


class Pinning(Callees):
    """Make it once inference is over."""

    def __init__(self, hooks: Hooks) -> None:
        self.hooks = hooks
        self.world = world = hooks.world
        self.runtime = hooks.runtime
        self.modules = list(hooks.loaded.program.modules)
        for number, module in enumerate(self.modules):
            module.number = number
        self.made: list[Assumption] = []
        self.globals_of = cache(self._first_globals)
        self._global = cache(self._pin_global)
        self._class = cache(self._pin_class)
        self._member = cache(self._pin_member)
        self._stand_in = cache(self._new_stand_in)
        self._settled = cache(settled_slots)
        self._made_once = cache(partial(classes_made_once, routine_of=hooks.routine))
        world.language.callees = self
        self.install(visible_global, partial(self._load_global, is_own=False))
        self.install(own_global, partial(self._load_global, is_own=True))
        self.install(pinned_class, self._pinned_class)
        self.install(planned_lookup, self._planned_lookup)

    def install(self, body: Callable[..., Any], first: Hook) -> None:
        hooks, name = self.world.language.hooks, self.runtime.name_of(body)
        second = hooks.get(name, lambda *_: None)
        hooks[name] = lambda *given: first(*given) or second(*given)

    def _field(self, class_: type, name: str) -> tuple[str, str]:
        return self.runtime.class_name(class_), name

    def _lazy(
        self, class_: type, fetch: object, argument: Const, prediction: Prediction
    ) -> Unknown:
        function = self.world.function(self.runtime.name_of(fetch))
        lazy = Lazy(self.runtime.class_name(class_), function.name, argument, function.result)
        return Unknown(lazy, prediction, True)

    def _first_globals(self, module: ModuleCode) -> Unknown:
        return self._lazy(Globals, assumptions.first_globals, Const(module.number, types.INT), ANY)

    def is_usual(
        self, evaluator: Evaluator, state: State, routine: Routine, callee: Value
    ) -> Value:
        own = evaluator.get_field(state, callee, self._field(W_Function, "globals"))
        first = self.globals_of(routine.code.value.module)
        if own is None or key_of(own) == first.key:
            return TRUE
        return shared(evaluator, state, "ref_eq", [own, first], types.BOOL)

    def note_usual(self, state: State, routine: Routine, callee: Value) -> None:
        field = self._field(W_Function, "globals")
        state.facts[field, key_of(callee)] = self.globals_of(routine.code.value.module)

    def stand_in(self, routine: Routine) -> Value | None:
        code: Code = routine.code.value
        return self._stand_in(code) if code.free_count == 0 and code.kind == FUNCTION_BODY else None

    def _new_stand_in(self, code: Code) -> Unknown:
        constant, atom = self.world.constant(code), self.hooks.function_atom(code)
        return self._with_code(self._lazy(W_Function, assumptions.stand_in, constant, atom), code)

    def _know(
        self, value: Unknown, name: str, held: Value, basis: Assumption | None = None
    ) -> None:
        assert isinstance(value.var, Lazy)
        value.var.fields[value.type, name] = (basis, held)

    def _with_code(self, function: Unknown, code: Code, basis: Assumption | None = None) -> Unknown:
        self._know(function, "code", self.world.constant(code), basis)
        self._know(function, "globals", self.globals_of(code.module))
        return function

    def _load_global(
        self, evaluator: Evaluator, state: State, args: list[Value], *, is_own: bool
    ) -> Outcomes | None:
        globals_, module, slot = map(state.resolve, args)
        if not isinstance(module, Const) or not isinstance(slot, Const):
            return None
        if key_of(globals_) != self.globals_of(module.value).key:
            return None
        pin = self._global(module.value, slot.value)
        if pin is None or (is_own and not pin[0].is_own):
            return None
        return _relying(evaluator, state, pin)

    def _pinned_class(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes | None:
        native = evaluator.exact_class(state.resolve(args[0]))
        predicted = self.hooks.classes.by_native.get(native or "")
        if predicted is not None and predicted.is_often_tainted:
            return None
        return _relying(evaluator, state, self._class(predicted))

    def _planned_lookup(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes | None:
        given = [each.value for each in map(state.resolve, args[1:]) if isinstance(each, Const)]
        if len(given) < len(args) - 1:
            return None
        plan, after, name = given
        pin = self._member(self.hooks.classes.by_plan[plan], after, name)
        return _relying(evaluator, state, pin)

    def _pin_global(self, module: ModuleCode, slot: int) -> _Pin | None:
        name, builder = module.slot_names[slot].text, self.hooks.loaded.builders[module.name.text]
        if name in builder.stored and slot not in self._settled(builder):
            return None
        pin = self._pin(self.world.heap.read((self.hooks.atom_of(module), name)))
        if pin is not None:
            pin[0].home, pin[0].slot = module, slot
            pin[0].is_own = name in builder.stored or module.builtin is not None
        return pin

    def _pin_class(self, predicted: PredictedClass | None) -> _Pin | None:
        pin = None if predicted is None else self._pin(predicted.class_atom)
        if predicted is not None and pin is not None:
            pin[0].owner = predicted.plan
        return pin

    def _pin_member(self, predicted: PredictedClass, after: Any, name: Any) -> _Pin | None:
        classes = self.hooks.classes
        lookup, prediction = classes.look_up(predicted, after, name)
        if lookup.kind not in (plans.FUNCTION, plans.ANYTHING) or self._class(predicted) is None:
            return None
        is_late = any(self.world.heap.read(each.late_cell(name)) for each in classes.all.values())
        pin = None if is_late else self._pin(prediction)
        if pin is not None:
            pin[0].owner, pin[0].lookup = predicted.plan, lookup
        return pin

    def _pin(self, prediction: Prediction) -> _Pin | None:
        """An assumption that something is the one object that it is predicted to be."""
        if prediction.bit_count() != 1 or prediction & (ANY | NULL):
            return None
        assumption = Assumption()
        assumption.number = len(self.made)
        if (value := self._expect(assumption, prediction)) is None:
            return None
        self.made.append(assumption)
        return assumption, value

    def _expect(self, assumption: Assumption, prediction: Prediction) -> Value | None:
        (atom,), number = self.world.atoms.each(prediction), Const(assumption.number, types.INT)
        if atom.constant is not None:
            assumption.kind, assumption.w_constant = assumptions.CONSTANT, atom.constant.value
            return atom.constant
        if isinstance(atom.site, ModuleCode):
            assumption.kind, assumption.module = assumptions.MODULE, atom.site
            value = self._lazy(W_Module, assumptions.pinned, number, prediction)
            self._know(value, "module", self.world.constant(atom.site), assumption)
            self._know(value, "globals", self.globals_of(atom.site))
            return value
        for predicted in self.hooks.classes.of_class_atoms(prediction):
            if predicted.code not in self._made_once(predicted.code.module):
                return None
            assumption.kind, assumption.plan = assumptions.CLASS, predicted.plan
            value = self._lazy(W_Type, assumptions.pinned, number, prediction)
            self._know(value, "plan", self.world.constant(predicted.plan), assumption)
            return value
        if atom.type != self.runtime.class_name(W_Property):
            assumption.kind = assumptions.FUNCTION
            return self._expect_function(assumption, prediction, assumptions.pinned)
        assumption.kind = assumptions.PROPERTY
        held = self.world.heap.read((prediction, self._field(W_Property, "w_get")))
        if (getter := self._expect_function(assumption, held, assumptions.pinned_getter)) is None:
            return None
        value = self._lazy(W_Property, assumptions.pinned, number, prediction)
        self._know(value, "w_get", getter)
        return value

    def _expect_function(
        self, assumption: Assumption, prediction: Prediction, fetch: object
    ) -> Unknown | None:
        codes = self.hooks.classes.codes_of(prediction)
        if len(codes) != 1 or prediction.bit_count() != 1:
            return None
        assumption.code = codes[0]
        function = self._lazy(W_Function, fetch, Const(assumption.number, types.INT), prediction)
        return self._with_code(function, codes[0], assumption)

    def table(self, relied_on: list[dict[Hashable, None]]) -> Assumptions:
        """For the running program, given what each compiled function has relied on."""
        users: dict[Hashable, list[int]] = {each: [] for each in self.made}
        for function, each in enumerate(relied_on):
            for key in each:
                users[key].append(function)
        by_slot: list[list[Any]] = [[None] * len(module.slot_names) for module in self.modules]
        by_plan: list[list[Assumption]] = [[] for _ in self.hooks.classes.all]
        for assumption in self.made:
            assumption.users = array_of(int, users[assumption])
            if assumption.home is not None:
                by_slot[assumption.home.number][assumption.slot] = assumption
            for plan in dict.fromkeys(filter(None, (assumption.owner, assumption.plan))):
                by_plan[plan.number].append(assumption)
        table, nested = Assumptions(), _ARRAY_OF_ASSUMPTIONS
        table.function_count, table.every = len(relied_on), array_of(Assumption, self.made)
        table.by_slot = array_of(nested, [array_of(Assumption, each) for each in by_slot])
        table.by_plan = array_of(nested, [array_of(Assumption, each) for each in by_plan])
        return table


def _relying(evaluator: Evaluator, state: State, pin: _Pin | None) -> Outcomes | None:
    is_sure = pin is not None and evaluator.rely(state, pin[0])
    return [(state, pin[1])] if pin is not None and is_sure else None
