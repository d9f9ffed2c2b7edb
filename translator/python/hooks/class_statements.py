"""Predicts the class that a class statement makes."""

from interp.code import Code
from interp.instructions.encoding import decode
from interp.objects import (
    classes,
    functions,
    names,
)
from interp.objects.singletons import W_None
from interp.objects.strings import W_Str
from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.flow import types
from translator.flow.model import Const
from translator.python.bases import resolved_bases
from translator.python.classes import PredictedClass
from translator.python.hooks.shared import HookGroup, Hooks, live_value
from translator.python.package_fields import complete_fields, stores_by_name
from translator.specializer.evaluator import Evaluator
from translator.specializer.values import (
    Outcomes,
    State,
    Value,
)


class ClassStatements(HookGroup):
    def __init__(self, hooks: Hooks) -> None:
        super().__init__(hooks)
        hooks.install({classes.build_class: self._build_class})

    def _build_class(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes | None:
        length = evaluator.array_length(state, args[0])
        if not evaluator.inferring or not isinstance(length, Const):
            return None
        items = [
            evaluator.get_item(state, args[0], Const(at, types.INT)) for at in range(length.value)
        ]
        body, _, *bases = (
            NOTHING if item is None else evaluator.predict(state, item) for item in items
        )
        # A module may hold None in a class's place until it has made it.
        nones = self.atoms.of_type(self.runtime.class_name(W_None))
        bases = [base & ~(nones | ANY) or base for base in bases]
        if bases and bases[0] & nones:
            return []
        outcomes: Outcomes = []
        for code in self.classes.codes_of(body):
            if self.hooks.is_skimming(evaluator) and code.name.text != "Generic":
                return [(state, self.hooks.unknown(ANY))]
            given: list[Value] = [self.hooks.unknown(body), self.hooks.unknown(ANY)]
            if evaluator.call_routine(state, self.hooks.routine(code), given, lambda side: []):
                predicted = self._declare(code, bases, live_value(state, args[1]))
                made = self.classes.mild_metaclasses.get(code, ANY)
                made = made if predicted is None else predicted.class_atom
                self._finish_class(code, predicted, made)
                if predicted is not None and predicted.is_enum:
                    self._finish_enum(evaluator, state, predicted)
                if predicted is not None and code in self.hooks.dataclasses.by_body:
                    if not self._finish_dataclass(evaluator, state, predicted):
                        continue
                outcomes.append((state, self.hooks.unknown(made)))
        return outcomes

    def _declare(
        self, code: Code, arguments: list[Prediction], keywords: list[W_Str] | None
    ) -> PredictedClass | None:
        if (named_tuple := self.hooks.named_tuples.declare(code)) is not None:
            return named_tuple
        count = len(arguments) - len(keywords or ())
        options = {
            name.text: value for name, value in zip(keywords or (), arguments[count:], strict=True)
        }
        if (
            "metaclass" in options
            and options["metaclass"] not in self.classes.mild_metaclasses.values()
        ):
            return None
        bases = arguments[:count]
        if code.module in self.hooks.sources:
            bases = resolved_bases(self.world, self.hooks.sources[code.module], code, bases)
        return self.classes.declare(code, bases, options.get("metaclass", NOTHING))

    def _finish_dataclass(
        self, evaluator: Evaluator, state: State, predicted: PredictedClass
    ) -> bool:
        def call(code: Code, arguments: list[Prediction]) -> Prediction:
            values: list[Value] = [
                *map(self.hooks.unknown, [self.hooks.function_atom(code), *arguments])
            ]
            outcomes = evaluator.call_routine(
                state, self.hooks.routine(code), values, lambda side: []
            )
            return sum(evaluator.predict(*outcome) for outcome in outcomes)

        self.hooks.owners.update(
            dict.fromkeys(self.hooks.dataclasses.own_methods(predicted), predicted)
        )
        outer, pc = self.hooks.position()
        # The next call is that of the decorator, which gives the class.
        self._expect_of_call(outer, pc + 1, predicted.class_atom)
        return self.hooks.dataclasses.complete(predicted, call)

    def _finish_enum(self, evaluator: Evaluator, state: State, predicted: PredictedClass) -> None:
        self.hooks.enums.complete(predicted)
        initializer = self.classes.look_up(predicted, None, names.INIT)[1]
        for code in self.classes.codes_of(initializer) if predicted.is_instantiated else ():
            if code.module in self.hooks.sources:
                given = [initializer, self.classes.instance_of(predicted)]
                given += [ANY] * code.parameter_count()
                values: list[Value] = [
                    *map(self.hooks.unknown, given[: 1 + code.parameter_count()])
                ]
                evaluator.call_routine(state, self.hooks.routine(code), values, lambda side: [])

    def _finish_class(self, code: Code, predicted: PredictedClass | None, made: Prediction) -> None:
        cell = self.runtime.class_name(functions.W_Cell)
        for atom in self.atoms.each(self.heap.read((self.hooks.atom_of(code), "__classcell__"))):
            self.heap.write((atom.bit, (cell, "w_value")), made)
        if predicted is not None:
            self.hooks.follower.advise_fields(predicted)
            if self.hooks.builder_of(code).is_installed and stores_by_name(self.classes, predicted):
                complete_fields(self.classes, predicted)
            self.hooks.owners.update(
                (each, predicted) for each in code.constants if isinstance(each, Code)
            )

    def _expect_of_call(self, code: Code, start: int, expected: Prediction) -> None:
        """Say what the first call from that pc on gives."""
        for decoded in decode(code):
            if decoded.pc >= start and decoded.instruction.name.startswith("call"):
                for register in decoded.writes:
                    edge = (decoded.pc, decoded.next_pc)
                    self.hooks.follower.expect(self.hooks.routine(code), edge, register, expected)
                return
