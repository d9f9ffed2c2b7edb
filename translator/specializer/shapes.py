"""How a predicted value is carried across a call, around a loop or in a field."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from translator.annotator.predictions import ANY, NULL, Prediction
from translator.flow import model, types
from translator.flow.model import Block, Const, Goto, Link, Var
from translator.flow.types import Type
from translator.specializer.arithmetic import compute
from translator.specializer.cases import Cases
from translator.specializer.values import TRUE, VOID, Box, Choice, State, Unknown, Value, zero_of
from translator.specializer.world import World

EXACT = 1 << 53  # floats hold all the words up to this


@dataclass(frozen=True, slots=True)
class Shape:
    """Bare, as one of `boxes`; or not at all, as it is a constant; or else as a `type`."""

    type: Type
    boxes: tuple[Type, ...] = ()
    constant_atom: Prediction = 0
    constant: Const | None = field(default=None, compare=False)


def shape_of(
    world: World, prediction: Prediction, *, choices: bool = False, constants: bool = False
) -> Shape:
    root = world.language.root
    atoms = world.atoms.each(prediction)
    classes = sorted({atom.type for atom in atoms})
    for class_, view in world.language.views.items():
        if prediction & view.needs and not prediction & ~view.covers:
            return Shape(class_, (class_,))
    if prediction & (ANY | NULL) or not classes or not all(map(world.is_final, classes)):
        return Shape(root)
    if all(class_ in world.boxes for class_ in classes) and (choices or len(classes) == 1):
        return Shape(classes[0] if len(classes) == 1 else root, tuple(classes))
    if len(classes) > 1:
        return Shape(root)
    if (
        len(atoms) == 1
        and atoms[0].constant is not None
        and classes[0] not in world.language.leaves
    ):
        return Shape(classes[0], (), prediction, atoms[0].constant) if constants else Shape(root)
    return Shape(classes[0])


def carriers(world: World, shape: Shape) -> list[Type]:
    if shape.boxes == world.mixed:
        return [types.INT, types.FLOAT]
    if shape.boxes:
        tag = [types.INT] if len(shape.boxes) > 1 else []
        return tag + [world.boxes[class_].content for class_ in shape.boxes]
    return [] if shape.constant is not None else [shape.type]


def new_carriers(world: World, shape: Shape) -> list[Var]:
    return [Var(type_) for type_ in carriers(world, shape)]


def carried(shape: Shape, variables: list[Var], prediction: Prediction, nonnull: bool) -> Value:
    if shape.constant is not None:
        return shape.constant
    if not shape.boxes:
        return Unknown(variables[0], prediction or ANY, nonnull)
    if len(variables) == len(shape.boxes) == 2:
        return mixed_choice(shape, Unknown(variables[0], ANY), Unknown(variables[1], ANY))
    contents = variables[-len(shape.boxes) :]
    boxes = [
        Box(type_, Unknown(var, ANY)) for type_, var in zip(shape.boxes, contents, strict=True)
    ]
    return boxes[0] if len(boxes) == 1 else Choice(shape.type, Unknown(variables[0], ANY), boxes)


def mixed_choice(shape: Shape, tag: Value, real: Value) -> Choice:
    return Choice(shape.type, tag, [Box(class_, real) for class_ in shape.boxes])


Fitted = Iterator[tuple[State, list[model.Value] | None]]


def fit(cases: Cases, state: State, value: Value, shape: Shape, *, guard: bool = True) -> Fitted:
    """The carriers of the value on each path, or None where it has not that shape. With `guard`,
    those paths leave the fast path if they can."""
    for side, fitted in _fit(cases, state, state.resolve(value), shape, guard):
        staying = cases.leave(side) if fitted is None and guard else side
        if staying is not None:
            yield staying, fitted


def _fit(cases: Cases, state: State, value: Value, shape: Shape, guard: bool) -> Fitted:
    world = cases.world
    if value is VOID:  # nothing will read it
        yield state, [zero_of(type_) for type_ in carriers(world, shape)]
    elif shape.constant is not None:
        if isinstance(value, Unknown) and guard:
            value = state.known[value.key] = value.refined(shape.constant_atom, value.nonnull)
        for side, same in cases.test_identity(state, value, shape.constant):
            yield side, [] if same is TRUE else None
    elif shape == Shape(world.language.root):
        yield state, [cases.lower(state, value)]
    elif view := world.language.views.get(shape.type):
        for tested, fits in cases.inline(state, view.fits, [value]):
            for side, does_fit in cases.sides(tested, tested.resolve(fits), True, not guard):
                contents = (
                    cases.inline(side, view.content, [value]) if does_fit else [(side, value)]
                )
                for last, content in contents:
                    yield last, [cases.lower(last, content)] if does_fit else None
    elif isinstance(value, Choice) and {box.type for box in value.boxes} <= set(shape.boxes):
        if shape.boxes == world.mixed:
            yield state, [cases.lower(state, each) for each in (value.tag, value.boxes[0].value)]
        else:
            boxes = [cases.proper(state, box) for box in value.boxes]
            yield state, _contents(cases, state, shape, value.tag, boxes)
    else:
        yield from _fit_classes(cases, state, value, shape, shape.boxes or (shape.type,), guard)


def _fit_classes(
    cases: Cases, state: State, value: Value, shape: Shape, classes: tuple[Type, ...], guard: bool
) -> Fitted:
    value = state.resolve(value)
    if not classes:
        yield state, None
        return
    if isinstance(value, Unknown) and not cases.exact_class(value):
        # Whatever was predicted, it is now expected to be of these classes.
        expected = sum(
            value.prediction & cases.atoms.of_type(class_) or cases.world.predict_type(class_)
            for class_ in classes
        )
        state.known[value.key] = value.refined(expected if guard else expected | ANY, value.nonnull)
    for side, is_instance in cases.test_class(state, value, classes[0]):
        if is_instance is not TRUE:
            yield from _fit_classes(cases, side, value, shape, classes[1:], guard)
        elif not shape.boxes:
            yield side, [cases.lower(side, side.resolve(value))]
        else:
            box_class = cases.world.boxes[classes[0]]
            content = cases.get_field(side, value, box_class.field)
            assert content is not None
            tag = Const(box_class.tag, types.INT)
            if shape.boxes != cases.world.mixed:
                yield side, _contents(cases, side, shape, tag, [Box(classes[0], content)])
            elif box_class.content == types.FLOAT:
                yield side, [tag, cases.lower(side, content)]
            else:
                yield from _word_as_float(cases, side, tag, content, guard)


def _word_as_float(cases: Cases, state: State, tag: Const, word: Value, guard: bool) -> Fitted:
    shifted = compute(cases, state, "int_add", [word, Const(EXACT, types.INT)])
    is_exact = compute(cases, state, "uint_lt", [shifted, Const(2 * EXACT, types.INT)])
    for side, fits in cases.sides(state, is_exact, True, not guard):
        real = compute(cases, side, "int_to_float", [word]) if fits else None
        yield side, None if real is None else [tag, cases.lower(side, real)]


def _contents(
    cases: Cases, state: State, shape: Shape, tag: Value, boxes: list[Box]
) -> list[model.Value]:
    given = {box.type: box.value for box in boxes}
    values = [
        given.get(type_) or zero_of(cases.world.boxes[type_].content) for type_ in shape.boxes
    ]
    return [cases.lower(state, value) for value in ([tag] if len(values) > 1 else []) + values]


def fit_all(cases: Cases, state: State, pairs: list[tuple[Value, Shape]]) -> Fitted:
    """`fit` for several values, with their carriers in one list."""
    # Guards come first, so that no exit has to be preceded by an allocation.
    order = sorted(range(len(pairs)), key=lambda at: pairs[at][1] == Shape(cases.language.root))
    paths: list[tuple[State, dict[int, list[model.Value]]]] = [(state, {})]
    for index in order:
        longer = []
        for path, done in paths:
            for side, fitted in fit(cases, path, *pairs[index]):
                if fitted is None:
                    yield side, None
                else:
                    longer.append((side, {**done, index: fitted}))
        paths = longer
    for path, done in paths:
        yield path, [carrier for index in range(len(pairs)) for carrier in done[index]]


def fit_each(
    cases: Cases, state: State, pairs: list[tuple[Value, Shape]], other: Block
) -> tuple[State, list[model.Value]] | None:
    """Test, without guarding, that each value has its shape; go to `other` if one has not."""
    carriers_: list[model.Value] = []
    for value, shape in pairs:
        matched = None
        for side, fitted in fit(cases, state, value, shape, guard=False):
            if fitted is None:
                side.block.exit = Goto(Link(other, []))
            else:
                matched = side
                carriers_ += fitted
        if matched is None:
            return None
        state = matched
    return state, carriers_
