"""Leaves out the guard on the class of an instance, where that class is sealed."""

from interp.objects.instance import W_Instance
from interp.objects.typeobject import W_Type
from translator.python.hooks.shared import Hooks
from translator.specializer.evaluator import Evaluator
from translator.specializer.values import Outcomes, State, Unknown, Value, key_of

_HELD_PLAN = "held plan"  # a fact about a class


def drop_sealed_guards(hooks: Hooks) -> None:
    world, runtime = hooks.world, hooks.runtime
    # Facts survive a merge only if they are one object.
    plans = {
        native: world.constant(predicted.plan)
        for native, predicted in hooks.classes.by_native.items()
        if predicted.is_sealed
    }

    def type_of(evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        """An instance of a native class was made while its class held the plan."""
        plan = plans.get(evaluator.exact_class(state.resolve(args[0])) or "")
        if plan is None:
            return None
        w_type = evaluator.get_field(state, args[0], (runtime.class_name(W_Instance), "w_type"))
        if isinstance(w_type, Unknown):
            state.facts[_HELD_PLAN, w_type.key] = plan
        return None if w_type is None else [(state, w_type)]

    def known_plan(evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        plan = state.facts.get((_HELD_PLAN, key_of(args[0])))
        return None if plan is None else [(state, plan)]

    world.language.hooks[runtime.name_of(W_Type.known_plan)] = known_plan
    world.language.hooks[runtime.name_of(W_Instance.type_of)] = type_of
