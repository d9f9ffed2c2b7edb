"""What each of `restricted.hints` means to the specializer."""

from collections.abc import Callable, Hashable

from translator.annotator.predictions import ANY, NOTHING, NULL, Prediction
from translator.flow import types
from translator.flow.model import Const
from translator.restricted.hints import PART
from translator.restricted.words import WORD_MAX, WORD_MIN
from translator.specializer.arithmetic import compute
from translator.specializer.bounds import NATURAL, bounds_of, restrict, unwrapped_bounds
from translator.specializer.cases import MAX_COMBINATIONS, Cases
from translator.specializer.shapes import Shape, mixed_choice
from translator.specializer.values import (
    FALSE,
    TRUE,
    VOID,
    Choice,
    Outcomes,
    State,
    Unknown,
    Value,
    Virtual,
)

Hint = Callable[[Cases, State, list[Value], Hashable], Outcomes]
HINTS: dict[str, Hint] = {}


def _hint(function: Hint) -> Hint:
    HINTS[function.__name__] = function
    return function


def _answer(state: State, truth: object) -> Outcomes:
    return [(state, TRUE if truth else FALSE)]


def _text(state: State, value: Value) -> str:
    """Where inlining has stopped, a slot's name may come from a call. Such slots share a cell."""
    constant = state.resolve(value)
    return str(constant.value) if isinstance(constant, Const) else ""


@_hint
def rare(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    staying = cases.leave(state)
    return [] if staying is None else [(staying, VOID)]


@_hint
def unpredicted(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return [(state, VOID)] if cases.result_is_open() else rare(cases, state, args, site)


@_hint
def stop_inlining(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    state.plain = True
    return [(state, VOID)]


# The rest of this one's meaning is in how the evaluator takes branches.
HINTS["often_caught"] = stop_inlining


@_hint
def promote(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return cases.promote(state, args[0])


@_hint
def settle(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return cases.promote(state, args[0], only_one=True)


@_hint
def is_constant(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return _answer(state, isinstance(state.resolve(args[0]), Const))


@_hint
def is_known(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    outcomes = cases.split(state, args[0])
    return [(side, TRUE if cases.exact_class(value) else FALSE) for side, value in outcomes]


@_hint
def is_single(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    if cases.count_cases(state, args[0]) != 1:
        return _answer(state, False)
    return is_known(cases, state, args, site)


@_hint
def are_known(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    first, second = (cases.count_cases(state, arg) for arg in args)
    is_many = first * second > MAX_COMBINATIONS and not cases.inferring
    if first * second == 0 or is_many or not cases.can_afford(state, first * second):
        return _answer(state, False)
    outcomes: Outcomes = []
    for side, known in is_known(cases, state, args[:1], site):
        outcomes += is_known(cases, side, args[1:], site) if known is TRUE else [(side, known)]
    return outcomes


@_hint
def is_virtual(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return _answer(state, not cases.inferring and isinstance(state.resolve(args[0]), Virtual))


def _mixed(cases: Cases, state: State, value: Value) -> Choice | None:
    choice = state.resolve(value)
    is_mixed = (
        isinstance(choice, Choice) and tuple(box.type for box in choice.boxes) == cases.world.mixed
    )
    return choice if isinstance(choice, Choice) and is_mixed else None


@_hint
def is_mixed(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return _answer(state, _mixed(cases, state, args[0]))


@_hint
def mixed_mark(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    choice = _mixed(cases, state, args[0])
    assert choice is not None
    tag = Const(cases.world.boxes[cases.world.float_box].tag, types.INT)
    return [(state, compute(cases, state, "int_xor", [choice.tag, tag]))]


@_hint
def mixed_as_float(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    choice = _mixed(cases, state, args[0])
    assert choice is not None
    return [(state, choice.boxes[0].value)]


@_hint
def mixed_word(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    world = cases.world
    tag = Const(world.boxes[world.word_box].tag, types.INT)
    return [(state, mixed_choice(Shape(world.language.root, world.mixed), tag, args[0]))]


@_hint
def expect_numbers(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    words, floats = (
        cases.world.predict_type(each) for each in (cases.world.word_box, cases.world.float_box)
    )
    numbers = cases.atoms.of_type(cases.world.word_box) | cases.atoms.of_type(cases.world.float_box)
    both = cases.predict(state, args[0]) | cases.predict(state, args[1])
    if both & ANY and both & floats and not both & ~(numbers | ANY):
        for value in map(state.resolve, args):
            if (
                isinstance(value, Unknown)
                and value.prediction & ANY
                and not cases.exact_class(value)
            ):
                state.known[value.key] = value.refined(words | floats, value.nonnull)
    return [(state, VOID)]


@_hint
def is_quiet_turn(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return _answer(state, cases.is_quiet_turn(state))


@_hint
def is_view(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return _answer(state, state.resolve(args[0]).type in cases.language.views)


@_hint
def is_natural(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return _answer(state, bounds_of(state, args[0])[0] >= 0)


@_hint
def natural(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    restrict(state, args[0], *NATURAL)
    return [(state, args[0])]


@_hint
def within(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    restrict(state, args[2], bounds_of(state, args[0])[0], bounds_of(state, args[1])[1])
    return [(state, args[2])]


@_hint
def cannot_wrap(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    bounds = unwrapped_bounds(state, args[0])
    return _answer(state, bounds is not None and WORD_MIN <= bounds[0] and bounds[1] <= WORD_MAX)


@_hint
def unwrapped(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    if (bounds := unwrapped_bounds(state, args[0])) is not None:
        restrict(state, args[0], *bounds)
    return [(state, args[0])]


@_hint
def remember(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    if cases.inferring:
        owner, value = state.resolve(args[0]), state.resolve(args[2])
        held = cases.predict(state, value)
        # A variable of a constant owner, such as a global, is often itself a constant number.
        if isinstance(owner, Const) and isinstance(value, Const) and value.value is not None:
            held = cases.atoms.constant(value)
        whole, separator, _ = (slot := _text(state, args[1])).partition(PART)
        for each in dict.fromkeys([slot, whole + separator]):
            cases.store_prediction(cases.predict(state, owner), each, held)
    return [(state, VOID)]


@_hint
def recall(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    value = state.resolve(args[2])
    if not isinstance(value, Unknown):
        return [(state, value)]
    recalled = cases.holding(value, cases.predict(state, args[0]), (_text(state, args[1]),))
    if recalled is None:
        return []
    recalled.prediction = without_leaf_constants(cases, recalled.prediction)
    if value.key in state.known:
        state.known[value.key] = recalled
    return [(state, recalled)]


def without_leaf_constants(cases: Cases, prediction: Prediction) -> Prediction:
    """Unless there is just one, it no longer matters which numbers or strings they are."""
    if prediction.bit_count() > 1:
        for atom in cases.atoms.each(prediction):
            if atom.constant is not None and atom.type in cases.language.leaves:
                prediction = prediction & ~atom.bit | cases.world.predict_constant(atom.constant)
    return prediction


def _recalled(cases: Cases, state: State, owner: Value, slot: Value) -> Prediction:
    return cases.held_by(cases.predict(state, owner), (_text(state, slot),), cases.language.root)


@_hint
def transfer(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    if cases.inferring:
        held = _recalled(cases, state, args[0], args[1])
        cases.store_prediction(cases.predict(state, args[2]), _text(state, args[3]), held)
    return [(state, VOID)]


def _instances(cases: Cases, state: State, args: list[Value]) -> tuple[Prediction, Prediction]:
    held, class_ = _recalled(cases, state, args[0], args[1]), _text(state, args[2])
    atoms = cases.atoms.each(held)
    return held, sum(atom.bit for atom in atoms if cases.world.is_subclass(atom.type, class_))


@_hint
def recalls(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    held, instances = _instances(cases, state, args)
    return _answer(state, instances or held & ANY)


@_hint
def recalls_only(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    held, instances = _instances(cases, state, args)
    return _answer(state, held != NOTHING and held == instances)


@_hint
def recalls_boxes(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    held = _recalled(cases, state, args[0], args[1])
    return _answer(
        state, held != NOTHING and not held & ~sum(map(cases.atoms.of_type, cases.world.boxes))
    )


@_hint
def fresh(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    value = state.resolve(args[0])
    if isinstance(value, Unknown) and cases.exact_class(value):
        value = value.refined(cases.made_here(value.type, site), True)
        state.known[value.key] = value
    return [(state, value)]


@_hint
def sketching(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    return _answer(state, cases.inferring)


@_hint
def not_none(cases: Cases, state: State, args: list[Value], site: Hashable) -> Outcomes:
    value = state.resolve(args[0])
    if isinstance(value, Const) and value.value is None:
        return []
    if isinstance(value, Unknown) and not value.nonnull:
        if value.prediction == NULL and cases.inferring:
            return []
        value = state.known[value.key] = value.refined(value.prediction & ~NULL or ANY, True)
    return [(state, value)]
