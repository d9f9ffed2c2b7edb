"""Turns predictions into knowledge, by compiling what follows once for each predicted case."""

from dataclasses import dataclass

from translator.annotator.predictions import ANY, NOTHING, NULL, Prediction
from translator.flow import types
from translator.flow.model import Const
from translator.flow.types import Type
from translator.specializer.arithmetic import compute, shared
from translator.specializer.lazy import Lazy
from translator.specializer.memory import Memory
from translator.specializer.values import (
    FALSE,
    NONE,
    TRUE,
    Box,
    Choice,
    Outcomes,
    State,
    Unknown,
    Value,
    Virtual,
    key_of,
)

# For the first value that an instruction tests, and for all of them together.
MAX_CASES, MAX_COMBINATIONS = 8, 5
# Inference follows many more, since it emits nothing.
_MAX_INFERRED_COMBINATIONS = 256


@dataclass(frozen=True, slots=True)
class Case:
    type: Type
    prediction: Prediction
    constant: Const | None = None


class Cases(Memory):
    most_cases = MAX_CASES

    def exact_class(self, value: Value) -> Type | None:
        """The class of a resolved value, if that is certain."""
        if isinstance(value, Unknown):
            return value.type if self.world.is_final(value.type) else None
        is_open = isinstance(value, Choice) or value.type in self.language.views
        return None if is_open or value.type == types.NULL else value.type

    def cases_of(self, prediction: Prediction) -> tuple[list[Case], Prediction]:
        """One case for each final class, and what is left."""
        groups: dict[Type, Prediction] = {}
        rest = prediction & ANY
        for atom in self.atoms.each(prediction):
            if self.world.is_final(atom.type):
                groups[atom.type] = groups.get(atom.type, NOTHING) | atom.bit
            else:
                rest |= atom.bit
        cases = []
        for type_, bits in groups.items():
            first, *others = self.atoms.each(bits)
            is_one = not others and type_ not in self.language.leaves
            cases.append(Case(type_, bits, first.constant if is_one else None))
        # A lone constant is usually a null object, on which most operations fail.
        cases.sort(key=lambda case: case.constant is not None)
        return cases, rest

    def count_cases(self, state: State, value: Value) -> int:
        """How many cases `split` would make if it could; 0 if none is predicted."""
        value = state.resolve(value)
        if isinstance(value, Choice):
            return len(value.boxes)
        if view := self.language.views.get(value.type):
            return len(view.classes)
        if not isinstance(value, Unknown) or self.exact_class(value):
            return 1
        cases, rest = self.cases_of(value.prediction)
        return len(cases) + bool(cases and rest)

    def can_afford(self, state: State, count: int) -> bool:
        if self.inferring:
            return state.cases * count <= _MAX_INFERRED_COMBINATIONS
        most = min(MAX_COMBINATIONS, self.most_cases) if state.cases > 1 else self.most_cases
        return not state.plain and (count == 1 or state.cases * count <= most)

    def split(self, state: State, value: Value) -> Outcomes:
        """The value with its class known, for each predicted class, and perhaps without."""
        value = state.resolve(value)
        if isinstance(value, Choice):
            return self._split_choice(state, value)
        if value.type in self.language.views:
            return self._split_view(state, value)
        if not isinstance(value, Unknown):
            return [(state, value)]
        if self.exact_class(value):
            return [(state, self.narrow(state, value, value.type, value.prediction))]
        cases, rest = self.cases_of(value.prediction)
        if not cases or not self.can_afford(state, len(cases) + bool(rest)):
            return [(state, value)]
        return self._branch(state, value, cases, rest)

    def _split_view(self, state: State, value: Value) -> Outcomes:
        view, plain = self.language.views[value.type], state.plain
        state.cases *= len(view.classes)
        state.plain = False
        outcomes = self.inline(state, view.concrete, [value])
        for side, concrete in outcomes:
            if isinstance(value, Virtual):
                side.virtuals.pop(value, None)
            real = self.realize(side, concrete) if isinstance(concrete, Virtual) else concrete
            side.known[key_of(value)], side.plain = side.resolve(real), plain
        return [(side, side.resolve(value)) for side, _ in outcomes]

    def _split_choice(self, state: State, choice: Choice) -> Outcomes:
        state.cases *= len(choice.boxes)
        outcomes: Outcomes = []
        for box in choice.boxes:
            tag = Const(self.world.boxes[box.type].tag, types.INT)
            is_last = box is choice.boxes[-1]
            test = TRUE if is_last else compute(self, state, "int_eq", [choice.tag, tag])
            if isinstance(test, Unknown):
                matched, state = self.fork(state, test)
                matched.known[choice] = box = self.proper(matched, box)
                outcomes.append((matched, box))
            elif test is TRUE:
                state.known[choice] = box = self.proper(state, box)
                return [*outcomes, (state, box)]
        return outcomes

    def _branch(
        self, state: State, value: Unknown, cases: list[Case], rest: Prediction
    ) -> Outcomes:
        state.cases *= len(cases) + bool(rest)
        outcomes: Outcomes = []
        remaining: State | None = state
        for case in cases:
            if remaining is None:
                break
            if case.constant is None:
                test = shared(self, remaining, "isinstance", [value], types.BOOL, case.type)
            elif value.type == types.INT:
                test = compute(self, remaining, "int_eq", [value, case.constant])
            else:
                test = shared(self, remaining, "ref_eq", [value, case.constant], types.BOOL)
            if isinstance(test, Const) and not test.value:
                if case is cases[-1] and not rest:
                    remaining = self.leave(remaining)
                continue
            if not isinstance(test, Unknown):
                matched, remaining = remaining, None
            elif case is cases[-1] and not rest:
                matched, remaining = self.expect(remaining, test, True)
            else:
                matched, remaining = self.fork(remaining, test)
            if case.constant is None:
                outcomes.append((matched, self.narrow(matched, value, case.type, case.prediction)))
            else:
                matched.known[value.key] = case.constant
                outcomes.append((matched, case.constant))
        if remaining is not None:
            other = remaining.known[value.key] = value.refined(rest or ANY, value.nonnull)
            outcomes.append((remaining, other))
        return outcomes

    def narrow(self, state: State, value: Unknown, type_: Type, prediction: Prediction) -> Value:
        """Record that the value is an instance of that class, which a test has shown."""
        if value.type != type_:
            cast = self.emit(state, "cast", [value], type_)
            value = Unknown(cast.var, prediction, True, value.key)
        elif type_ not in self.world.boxes:
            return value
        narrowed: Value = value
        if (box := self.world.boxes.get(type_)) is not None:
            narrowed = Box(
                type_, self.emit(state, "getfield", [value], box.content, box.field), value
            )
        state.known[value.key] = narrowed
        return narrowed

    def promote(self, state: State, value: Value, *, only_one: bool = False) -> Outcomes:
        value = state.resolve(value)
        if not isinstance(value, Unknown):
            return [(state, value)]
        prediction = self.predict(state, value) & ~NULL
        atoms = [atom for atom in self.atoms.each(prediction) if atom.constant is not None]
        rest = prediction & ~sum(atom.bit for atom in atoms)
        count = len(atoms) + bool(rest)
        if not atoms or (count > 1 and only_one) or not self.can_afford(state, count):
            return [(state, value)]
        cases = [Case(atom.type, atom.bit, atom.constant) for atom in atoms]
        return self._branch(state, value, cases, rest)

    def test_class(self, state: State, value: Value, class_: Type) -> Outcomes:
        """`isinstance`, with each outcome's answer a constant."""
        value = state.resolve(value)
        if isinstance(value, Unknown) and not self._could_be(value.type, class_):
            return [(state, FALSE)]
        if view := self.language.views.get(value.type):
            if class_ == value.type or class_ == self.language.root:
                return [(state, TRUE)]
            if not any(self.world.is_subclass(each, class_) for each in view.classes):
                return [(state, FALSE)]
        is_single = (
            view is not None or self.count_cases(state, value) == 1 and not self._may_be_null(value)
        )
        outcomes: Outcomes = []
        for case_state, case in (
            self.split(state, value) if is_single or isinstance(value, Choice) else [(state, value)]
        ):
            if isinstance(case, Unknown):
                outcomes += self._test_unknown(case_state, case, class_)
            else:
                exact = self.exact_class(case)
                is_instance = exact is not None and self.world.is_subclass(exact, class_)
                outcomes.append((case_state, TRUE if is_instance else FALSE))
        return outcomes

    def _may_be_null(self, value: Value) -> bool:
        return isinstance(value, Unknown) and bool(value.prediction & NULL) and not value.nonnull

    def _could_be(self, type_: Type, class_: Type) -> bool:
        if self.world.scope.class_def(class_).is_interface:
            return True
        return self.world.is_subclass(type_, class_) or self.world.is_subclass(class_, type_)

    def _test_unknown(self, state: State, value: Unknown, class_: Type) -> Outcomes:
        is_subclass = self.world.is_subclass
        if is_subclass(value.type, class_) and (value.nonnull or self.exact_class(value)):
            if not self._may_be_null(value):
                return [(state, TRUE)]
        if not self._could_be(value.type, class_):
            return [(state, FALSE)]
        inside = sum(
            a.bit for a in self.atoms.each(value.prediction) if is_subclass(a.type, class_)
        )
        outside = value.prediction & ~inside
        inside |= value.prediction & ANY
        test = shared(self, state, "isinstance", [value], types.BOOL, class_)
        outcomes: Outcomes = []
        for side, truth in self.sides(state, test, bool(inside), bool(outside)):
            if truth:
                narrower = value.type if is_subclass(value.type, class_) else class_
                self.narrow(side, value, narrower, inside or ANY)
            else:
                side.known[value.key] = value.refined(outside or ANY, value.nonnull)
            outcomes.append((side, TRUE if truth else FALSE))
        return outcomes

    def sides(
        self, state: State, test: Value, may_hold: bool, may_fail: bool
    ) -> list[tuple[State, bool]]:
        """Go each way that is predicted, and guard against the other."""
        if isinstance(test, Const):
            return [(state, test.value)]
        assert isinstance(test, Unknown)
        if may_hold == may_fail or (state.plain and not self.inferring):
            yes, no = self.fork(state, test)
            return [(yes, True), (no, False)]
        expected, other = self.expect(state, test, may_hold)
        return [(expected, may_hold)] + ([] if other is None else [(other, may_fail)])

    def test_identity(self, state: State, first: Value, second: Value) -> Outcomes:
        first, second = state.resolve(first), state.resolve(second)
        if isinstance(first, Const):
            first, second = second, first
        if key_of(first) == key_of(second):
            return [(state, TRUE)]
        if isinstance(first, Const) or isinstance(first, Virtual) or isinstance(second, Virtual):
            return [(state, FALSE)]
        if isinstance(second, Const) and second.value is None:
            return self._test_null(state, first)
        if isinstance(second, Const) and isinstance(getattr(first, "var", None), Lazy):
            return [(state, FALSE)]
        if not self._classes(first) & self._classes(second) and self._are_exact(first, second):
            return [(state, FALSE)]
        if isinstance(first, Unknown) and isinstance(second, Const) and types.is_class(second.type):
            return self._test_constant(state, first, second)
        real: list[Value] = [self.realize(state, first), self.realize(state, second)]
        return [(state, shared(self, state, "ref_eq", real, types.BOOL))]

    def _classes(self, value: Value) -> set[Type]:
        return {box.type for box in value.boxes} if isinstance(value, Choice) else {value.type}

    def _are_exact(self, first: Value, second: Value) -> bool:
        """Whether both classes are certain, and the two cannot both be null."""
        pair = (first, second)
        if all(isinstance(value, Unknown) and not value.nonnull for value in pair):
            return False
        return all(isinstance(value, Choice) or self.exact_class(value) for value in pair)

    def _test_null(self, state: State, value: Value) -> Outcomes:
        if not isinstance(value, Unknown) or value.nonnull:
            return [(state, FALSE)]
        test = shared(self, state, "ref_eq", [value, NONE], types.BOOL)
        outcomes: Outcomes = []
        # Only the predictions of registers say whether they may be null.
        may_be_null = ("is expected", value.key) not in state.facts
        for side, is_null in self.sides(state, test, may_be_null, value.prediction != NULL):
            other = value.refined(value.prediction & ~NULL or ANY, True)
            side.known[value.key] = NONE if is_null else other
            outcomes.append((side, TRUE if is_null else FALSE))
        return outcomes

    def _test_constant(self, state: State, value: Unknown, constant: Const) -> Outcomes:
        bit = self.atoms.constant(constant)
        prediction = self.predict(state, value)
        may_hold = prediction & (ANY | bit | self.world.predict_type(constant.type))
        test = shared(self, state, "ref_eq", [value, constant], types.BOOL)
        outcomes: Outcomes = []
        for side, truth in self.sides(state, test, bool(may_hold), bool(prediction & ~bit)):
            other = value.refined(prediction & ~bit or ANY, value.nonnull)
            side.known[value.key] = constant if truth else other
            outcomes.append((side, TRUE if truth else FALSE))
        return outcomes
