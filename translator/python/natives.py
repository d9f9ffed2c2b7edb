"""Native classes: a typed field for each attribute that instances are predicted to have."""

from interp.objects.instance import W_Instance, is_usually_set
from interp.objects.plans import PlannedLookup
from interp.objects.strings import W_Str
from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import Block, Const, FunctionRef, Graph, Link, Return, Switch, Var
from translator.flow.program import Field
from translator.flow.types import Type
from translator.python.classes import PredictedClass
from translator.restricted.arrays import array_of
from translator.specializer.arithmetic import compute
from translator.specializer.evaluator import Evaluator
from translator.specializer.inference import Clone
from translator.specializer.shapes import Shape, carriers, fit, mixed_choice, shape_of
from translator.specializer.values import (
    FALSE,
    TRUE,
    Box,
    Outcomes,
    State,
    Unknown,
    Value,
    Virtual,
)
from translator.specializer.world import FieldName, World


def _field(world: World, predicted: PredictedClass, index: int) -> tuple[FieldName, Shape]:
    name = predicted.fields[index]
    prediction = world.heap.read(predicted.field_cell(name)) if predicted.has_typed_fields else ANY
    shape = shape_of(world, prediction, choices=True)
    if shape.boxes != world.mixed:
        shape = shape_of(world, prediction)
    return (predicted.native, f"{name.text.lstrip(chr(0))}_{index}"), shape


def _tag_of(name: FieldName) -> FieldName:
    """An int or a float is kept as a float, beside a field that is true for an int."""
    return name[0], f"{name[1]}_tag"


def declare_fields(world: World, predicted: PredictedClass) -> None:
    """Call this once inference is over."""
    fields = world.unit.classes[predicted.native].fields
    for index in range(len(predicted.fields)):
        name, shape = _field(world, predicted, index)
        if len(shape.boxes) > 1:
            fields[name[1]], fields[_tag_of(name)[1]] = Field(types.FLOAT), Field(types.BOOL)
        else:
            fields[name[1]] = Field(carriers(world, shape)[0])


def load_field(
    evaluator: Evaluator, state: State, predicted: PredictedClass, instance: Value, index: int
) -> Value:
    prediction = evaluator.heap.read(predicted.field_cell(predicted.fields[index]))
    if evaluator.inferring:
        return Unknown(Var(evaluator.language.root), prediction, True)
    name, shape = _field(evaluator.world, predicted, index)
    value = evaluator.get_field(state, instance, name)
    assert value is not None
    if len(shape.boxes) > 1:
        is_word = evaluator.get_field(state, instance, _tag_of(name))
        assert is_word is not None
        if isinstance(known := state.resolve(is_word), Const) and not known.value:
            return _boxed(evaluator, evaluator.world.float_box, state.resolve(value))
        base, step = _tags(evaluator.world)
        tag = compute(evaluator, state, "bool_to_int", [is_word])
        tag = compute(evaluator, state, "int_mul", [tag, step])
        return mixed_choice(shape, compute(evaluator, state, "int_add", [tag, base]), value)
    if shape.boxes:
        return _boxed(evaluator, shape.type, state.resolve(value))
    value = state.resolve(value)
    if isinstance(value, Unknown) and not value.nonnull:
        value = state.known[value.key] = value.refined(prediction, True)
    return value


def _boxed(evaluator: Evaluator, class_: Type, content: Value) -> Value:
    return (
        evaluator.world.boxed(class_, content)
        if isinstance(content, Const)
        else Box(class_, content)
    )


def store_field(
    evaluator: Evaluator, state: State, predicted: PredictedClass, args: list[Value], guard: bool
) -> Outcomes:
    instance, index, value = args
    if evaluator.inferring:
        return [(state, TRUE)]
    assert isinstance(index, Const)
    name, shape = _field(evaluator.world, predicted, index.value)
    value = state.resolve(value)
    if shape == Shape(evaluator.language.root) or (
        isinstance(value, Virtual) and value.type == shape.type
    ):
        evaluator.set_field(state, instance, name, value)
        return [(state, TRUE)]
    outcomes: Outcomes = []
    for side, fitted in fit(evaluator, state, value, shape, guard=guard):
        if fitted is None:
            outcomes.append((side, FALSE))
        elif len(shape.boxes) > 1:
            tag, real = map(_as_value, fitted)
            is_word = compute(evaluator, side, "int_ne", [tag, _tags(evaluator.world)[0]])
            evaluator.set_field(side, instance, _tag_of(name), is_word)
            evaluator.set_field(side, instance, name, real)
            outcomes.append((side, TRUE))
        else:
            box, content = evaluator.world.boxes.get(shape.type), value
            if shape.type in evaluator.language.views:
                content = _as_value(fitted[0])
            elif box is not None:
                content = evaluator.get_field(side, value, box.field) or value
            evaluator.set_field(side, instance, name, side.resolve(content))
            outcomes.append((side, TRUE))
    return outcomes


def _tags(world: World) -> tuple[Const, Const]:
    """That of a float, and what an int's adds to it."""
    real, word = (world.boxes[each].tag for each in (world.float_box, world.word_box))
    return Const(real, types.INT), Const(word - real, types.INT)


def _as_value(carrier: Var | Const) -> Value:
    return carrier if isinstance(carrier, Const) else Unknown(carrier, ANY)


def complete(world: World, predicted: PredictedClass) -> str:
    """Give the class the methods through which the interpreter reaches its fields, and finish its
    plan. Call this once all code is compiled. Gives the function that allocates an instance."""
    plan, native = predicted.plan, predicted.native
    plan.fields = array_of(W_Str, predicted.fields)
    plan.lookups = array_of(PlannedLookup, [lookup for _, lookup in predicted.lookups.values()])
    predicted.code.plan = plan
    base = world.unit.runtime.class_name(W_Instance)
    evaluator = Evaluator(world)
    for method in ("layout", "load_field", "store_field"):
        declared = world.scope.method(base, method)
        entry = Block([Var(native), *map(Var, declared.params[1:])])
        args = [Unknown(var, ANY, True) for var in entry.params]
        if method == "layout":
            entry.exit = Return(world.constant(plan))
        else:
            cases = {}
            for index in range(len(predicted.fields)):
                cases[index] = Link(Block(), [])
                state = State(cases[index].target)
                if method == "load_field":
                    outcomes = [(state, load_field(evaluator, state, predicted, args[0], index))]
                else:
                    given: list[Value] = [args[0], Const(index, types.INT), args[2]]
                    outcomes = store_field(evaluator, state, predicted, given, guard=False)
                for side, value in outcomes:
                    side.block.exit = Return(evaluator.lower(side, value))
            entry.exit = Switch(entry.params[1], cases, Link(Block(), []))
        graph = Graph(f"{native}.{method}", entry, declared.result)
        world.unit.classes[native].methods[method] = world.unit.add(
            graph, owner=native, can_raise=False
        )
    state = State(Block())
    state.block.exit = Return(evaluator.emit(state, "new", [], native).var)
    allocate = world.unit.add(Graph(f"{native}.allocate", state.block, base), can_raise=False)
    plan.allocate = FunctionRef(allocate)  # type: ignore[assignment]
    return allocate


class Constructors:
    """Takes a store outside `__init__`, to a field that `__init__` sets, to be a replacement."""

    def __init__(self, world: World) -> None:
        self.fields: set[tuple[object, str]] = set()
        world.language.hooks[world.unit.runtime.name_of(is_usually_set)] = self._is_usually_set

    def _is_usually_set(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        (plan, name), clone = map(state.resolve, args), evaluator.clones[0]
        assert isinstance(plan, Const) and isinstance(name, Const)
        if not isinstance(clone, Clone):
            return [(state, FALSE)]
        field, code = (plan.value, name.value.text), clone.routine.code.value
        if code.name.text == "__init__":
            self.fields.add(field)
            return [(state, FALSE)]
        return [(state, TRUE if field in self.fields and not evaluator.inferring else FALSE)]
