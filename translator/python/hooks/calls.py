"""Turns calls of Python functions into calls of their clones, and tells whose code is running."""

from functools import partial

from interp.code import CLASS_BODY, COROUTINE, GENERATOR_BODY, MODULE_BODY, Code
from interp.objects import (
    functions,
    ints,
)
from interp.objects.generators import W_Generator, may_run_inline, start_generator, start_inline
from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import Const
from translator.python.hooks.shared import HookGroup, Hooks, live_value
from translator.specializer.evaluator import Evaluator
from translator.specializer.inference import Inference
from translator.specializer.language import Routine
from translator.specializer.values import (
    Outcomes,
    State,
    Unknown,
    Value,
)


class Calls(HookGroup):
    def __init__(self, hooks: Hooks) -> None:
        super().__init__(hooks)
        hooks.install(
            {functions.invoke: self._invoke, ints.expects_long_ints: self._expects_long_ints}
        )

    def _invoke(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        code: Code | None = live_value(state, args[1])
        if code is None or state.plain:
            return None
        if self.hooks.is_skimming(evaluator):
            return [(state, self.hooks.unknown(ANY))]
        if (code.module.name.text, code.qualname.text) == ("collections", "namedtuple"):
            if not evaluator.inferring:
                return None
            caller, pc = self.hooks.position()
            made = self.hooks.named_tuples.made_by_call(caller.module, caller.line_at(pc))
            return [(state, self.hooks.unknown(made))]
        routine = self.hooks.routine(code)
        if isinstance(evaluator, Inference) and not self._is_worth_following(evaluator, routine):
            return [(state, self.hooks.unknown(ANY))]
        values = [self._with_code(evaluator, state, args[0], code)]
        for index in range(code.parameter_count()):
            if (value := evaluator.get_item(state, args[2], Const(index, types.INT))) is None:
                return []
            values.append(value)
        if not evaluator.inferring and code in self.hooks.follower.advice.parameters:
            self._expect_arguments(evaluator, state, routine, values)

        def generically(side: State) -> Outcomes:
            return self._as_written(evaluator, side, functions.invoke, args)

        if code.kind == GENERATOR_BODY:
            if evaluator.inlines_calls and may_run_inline(code):
                start = self.runtime.name_of(start_inline)
                return evaluator.inline(state, start, [args[1], values[0], args[2]])
            if not evaluator.inferring:
                return self._as_written(evaluator, state, start_generator, [args[0], args[2]])
            evaluator.call_routine(state, routine, values, generically)
            made = (
                ANY
                if code.flavor >= COROUTINE
                else self.hooks.atom_holding(W_Generator, code, "code", code)
            )
            return [(state, self.hooks.unknown(made))]
        outcomes: Outcomes = []
        for side in self._for_each_self(evaluator, state, code, values):
            outcomes += evaluator.call_routine(side, routine, values, generically)
        if expected := self.hooks.enums.result_of(
            code, partial(evaluator.predict, state), values[1:]
        ):
            for side, result in outcomes:
                if isinstance(result := side.resolve(result), Unknown):
                    side.known[result.key] = result.refined(expected, result.nonnull)
        return outcomes

    def _is_worth_following(self, inference: Inference, routine: Routine) -> bool:
        caller, _ = self.hooks.position()
        is_import = (
            caller.kind in (MODULE_BODY, CLASS_BODY) and self.hooks.builder_of(caller).is_library
        )
        return inference.can_follow(routine) and not (is_import and inference.is_thrifty(routine))

    def _expect_arguments(
        self, evaluator: Evaluator, state: State, routine: Routine, values: list[Value]
    ) -> None:
        """Predict them as inference did for the callee, so that the call finds its clone."""
        given = [evaluator.predict(state, value) for value in values]
        for value, expected in zip(
            values, self.hooks.follower.arguments(routine, given), strict=True
        ):
            if isinstance(value := state.resolve(value), Unknown):
                state.known[value.key] = value.refined(expected, value.nonnull)

    def _with_code(self, evaluator: Evaluator, state: State, callee: Value, code: Code) -> Value:
        callee = state.resolve(callee)
        if isinstance(callee, Unknown):
            atoms = self.atoms.each(callee.prediction)
            own = sum(atom.bit for atom in atoms if code in self.classes.codes_of(atom.bit))
            callee = state.known[callee.key] = callee.refined(own or callee.prediction, True)
        return callee

    def _for_each_self(
        self, evaluator: Evaluator, state: State, code: Code, values: list[Value]
    ) -> list[State]:
        """A method has a clone for each class of `self`, in which calls on `self` are direct."""
        owner = self.hooks.owners.get(code)
        receiver = state.resolve(values[1]) if owner is not None and len(values) > 1 else None
        if owner is None or not isinstance(receiver, Unknown):
            return [state]
        # A method that was found before its arguments were computed has lost track of its class.
        family = self.classes.family_of(owner)
        if (exact := self.hooks.native_class(evaluator, state, receiver)) is not None:
            return [] if evaluator.inferring and exact not in family else [state]
        finders = [each for each in family if self.hooks.finds(each, code)] or family
        expected = receiver.prediction & sum(self.atoms.of_type(each.native) for each in finders)
        if not expected:
            return [state]
        state.known[receiver.key] = receiver.refined(expected | receiver.prediction & ANY, True)
        return [side for side, _ in evaluator.split(state, receiver)]

    def _as_written(
        self, evaluator: Evaluator, state: State, body: object, args: list[Value]
    ) -> Outcomes:
        return evaluator.residual(state, self.world.function(self.runtime.name_of(body)), args)

    def _expects_long_ints(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        """Inference misses some of a package's long ints, and leaving costs most there."""
        is_package = (
            evaluator.inferring and self.hooks.builder_of(self.hooks.position()[0]).is_installed
        )
        return [(state, Const(is_package, types.BOOL))]
