"""What stands in for each of the interpreter's `predicted` functions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from interp import importing
from interp.code import CLASS_BODY, COROUTINE, GENERATOR_BODY, MODULE_BODY, Code, ModuleCode
from interp.host.generated_methods import MAKER
from interp.host.loading import LoadedProgram
from interp.host.modules import ModuleBuilder
from interp.instructions.encoding import decode
from interp.modules.collections.helpers import W_TupleGetter
from interp.modules.registry import BUILTINS, MODULES
from interp.objects import (
    attributes,
    classes,
    exceptions,
    functions,
    instance,
    instantiation,
    ints,
    names,
    plans,
    typeobject,
)
from interp.objects.base import OperationError
from interp.objects.descriptors import W_Slot
from interp.objects.functions import W_Function
from interp.objects.generators import W_Generator, may_run_inline, start_generator, start_inline
from interp.objects.instance import SLOT_MARK, W_Instance
from interp.objects.module import W_Module
from interp.objects.singletons import W_None
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.flow import types
from translator.flow.model import Const, Var
from translator.python import natives
from translator.python.bases import resolved_bases
from translator.python.classes import Classes, PredictedClass
from translator.python.enums import Enums
from translator.python.named_tuples import NamedTuples
from translator.python.package_fields import complete_fields, stores_by_name
from translator.python.routines import routine_of
from translator.python.sources.advice import Advice, Follower
from translator.python.sources.data_classes import Dataclasses
from translator.python.sources.syntax import Source
from translator.python.sources.vocabulary import Vocabulary
from translator.specializer.evaluator import Evaluator
from translator.specializer.hints import without_leaf_constants
from translator.specializer.inference import Inference
from translator.specializer.language import Hook, Routine
from translator.specializer.values import (
    NONE,
    VOID,
    Outcomes,
    State,
    Unknown,
    Value,
)
from translator.specializer.world import World

# By importer: modules that are slow to infer, and serve nothing that is busy.
_IDLE_IMPORTS = {("enum", "functools"), ("enum", "operator")}


def _live(state: State, value: Value) -> Any:
    """The object that a constant stands for, or None if it is no constant."""
    constant = state.resolve(value)
    return constant.value if isinstance(constant, Const) else None


def _always(expected: Prediction, found: Prediction) -> Prediction:
    return expected


class Hooks:
    def __init__(
        self,
        world: World,
        loaded: LoadedProgram,
        sources: list[Source],
        advice: Advice,
    ) -> None:
        self.world = world
        self.atoms = world.atoms
        self.heap = world.heap
        self.runtime = runtime = world.unit.runtime
        self.loaded = loaded
        self.classes = Classes(world)
        self.vocabulary = Vocabulary(self.classes)
        self.follower = Follower(advice, self.vocabulary)
        self.sources = {source.builder.module: source for source in sources}
        self.enums = Enums(self.follower)
        self.named_tuples = NamedTuples(self.classes)
        self.dataclasses = Dataclasses(sources, self.vocabulary)
        # These do much when they are imported, and little that is busy depends on it. Inference
        # sees their plain functions, and takes all else that they import, call or make as unknown.
        self.skimmed = {"typing", "enum"}
        if any(each.name == "enum" for source in sources for each in source.builder.imports):
            self.skimmed.remove("enum")
        self._is_unfinished = False  # whether a module that is being imported has yet to end
        self.replaced: set[tuple[ModuleCode, str]] = set()  # globals; see `_expect_accelerated`
        self.routines: dict[Code, Routine] = {}
        # The class whose body defines each method.
        self.owners: dict[Code, PredictedClass] = {}
        hooks: dict[Callable[..., Any], Hook] = {
            functions.invoke: self._invoke,
            classes.build_class: self._build_class,
            typeobject.planned_lookup: self._planned_lookup,
            attributes.expect_class_attribute: self._expect_class_attribute,
            instantiation.new_native: self._new_native,
            W_Instance.layout: self._layout,
            W_Instance.load_field: self._load_field,
            W_Instance.store_field: self._store_field,
            instance.field_to_read: self._field_to_read,
            instance.field_to_write: self._field_to_write,
            ints.expects_long_ints: self._expects_long_ints,
            exceptions.matches: self._catch,
            importing.import_statement: self._import,
            importing.import_star: self._import_star,
        }
        world.language.hooks = {runtime.name_of(body): hook for body, hook in hooks.items()}
        for builder in loaded.builders.values():
            self._seed_globals(builder.module, builder.stored)
            self._expect_accelerated(builder)

    def routine(self, code: Code) -> Routine:
        if code not in self.routines:
            exposes_frames = self.world.language.exposes_frames
            self.routines[code] = routine_of(code, self.world.constant(code), exposes_frames)
        return self.routines[code]

    def atom_of(self, value: object) -> Prediction:
        return self.atoms.constant(self.world.constant(value))

    def _made(self, class_: type, site: object, field: str, held: object) -> Prediction:
        """The atom for an object whose field holds that constant."""
        name = self.runtime.class_name(class_)
        atom = self.atoms.made_at(name, site)
        self.heap.write((atom, (name, field)), self.atom_of(held))
        return atom

    def function_atom(self, code: Code) -> Prediction:
        return self._made(W_Function, code, "code", code)

    def _module_atom(self, module: ModuleCode) -> Prediction:
        return self._made(W_Module, module, "module", module)

    def _predicted(self, prediction: Prediction) -> Unknown:
        return Unknown(Var(self.world.language.root), prediction, True)

    def _as_written(
        self, evaluator: Evaluator, state: State, body: object, args: list[Value]
    ) -> Outcomes:
        return evaluator.residual(state, self.world.function(self.runtime.name_of(body)), args)

    def _seed_globals(self, module: ModuleCode, stored: set[str]) -> None:
        members = BUILTINS.members if module.builtin is None else module.builtin.members
        text = self.world.predict_type(self.runtime.class_name(W_Str))
        for name in module.slot_names:
            w_value = None if name.text in stored else members.get(name)
            if name.text in ("__name__", "__file__"):
                self.heap.write((self.atom_of(module), name.text), text)
            elif w_value is not None:
                self.heap.write((self.atom_of(module), name.text), self.atom_of(w_value))

    def _expect_accelerated(self, builder: ModuleBuilder) -> None:
        """A standard module defines in Python what it then replaces from its built-in twin."""
        for statement in builder.imports if builder.is_hosts else ():
            if statement.name == f"_{builder.name}" and statement.name in MODULES:
                for name in builder.module.slot_names:
                    w_value = MODULES[statement.name].members.get(name)
                    if w_value is not None and not {"*", name.text}.isdisjoint(statement.names):
                        cell, atom = (
                            (self.atom_of(builder.module), name.text),
                            self.atom_of(w_value),
                        )
                        self.heap.filters[cell] = partial(_always, atom)
                        self.replaced.add((builder.module, name.text))

    def _invoke(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        code: Code | None = _live(state, args[1])
        if code is None or state.plain:
            return None
        if self._is_skimming(evaluator):
            return [(state, self._predicted(ANY))]
        if (code.module.name.text, code.qualname.text) == ("collections", "namedtuple"):
            if not evaluator.inferring:
                return None
            caller, pc = self._position()
            made = self.named_tuples.made_by_call(caller.module, caller.line_at(pc))
            return [(state, self._predicted(made))]
        routine = self.routine(code)
        if isinstance(evaluator, Inference) and not self._is_worth_following(evaluator, routine):
            return [(state, self._predicted(ANY))]
        values = [self._with_code(evaluator, state, args[0], code)]
        for index in range(code.parameter_count()):
            if (value := evaluator.get_item(state, args[2], Const(index, types.INT))) is None:
                return []
            values.append(value)
        if not evaluator.inferring and code in self.follower.advice.parameters:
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
            made = ANY if code.flavor >= COROUTINE else self._made(W_Generator, code, "code", code)
            return [(state, self._predicted(made))]
        outcomes: Outcomes = []
        for side in self._for_each_self(evaluator, state, code, values):
            outcomes += evaluator.call_routine(side, routine, values, generically)
        if expected := self.enums.result_of(code, partial(evaluator.predict, state), values[1:]):
            for side, result in outcomes:
                if isinstance(result := side.resolve(result), Unknown):
                    side.known[result.key] = result.refined(expected, result.nonnull)
        return outcomes

    def _is_worth_following(self, inference: Inference, routine: Routine) -> bool:
        caller, _ = self._position()
        is_import = caller.kind in (MODULE_BODY, CLASS_BODY) and self.builder_of(caller).is_library
        return inference.can_follow(routine) and not (is_import and inference.is_thrifty(routine))

    def _position(self) -> tuple[Code, int]:
        """Of the instruction that is being inferred."""
        assert isinstance(self.heap.reader, tuple)
        clone, pc = self.heap.reader
        return clone.routine.code.value, pc

    def _is_skimming(self, evaluator: Evaluator) -> bool:
        if not evaluator.inferring:
            return False
        code, _ = self._position()
        return code.kind in (MODULE_BODY, CLASS_BODY) and code.module.name.text in self.skimmed

    def _expect_arguments(
        self, evaluator: Evaluator, state: State, routine: Routine, values: list[Value]
    ) -> None:
        """Predict them as inference did for the callee, so that the call finds its clone."""
        given = [evaluator.predict(state, value) for value in values]
        for value, expected in zip(values, self.follower.arguments(routine, given), strict=True):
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
        owner = self.owners.get(code)
        receiver = state.resolve(values[1]) if owner is not None and len(values) > 1 else None
        if owner is None or not isinstance(receiver, Unknown):
            return [state]
        # A method that was found before its arguments were computed has lost track of its class.
        family = self.classes.family_of(owner)
        if (exact := self._native(evaluator, state, receiver)) is not None:
            return [] if evaluator.inferring and exact not in family else [state]
        finders = [each for each in family if self.finds(each, code)] or family
        expected = receiver.prediction & sum(self.atoms.of_type(each.native) for each in finders)
        if not expected:
            return [state]
        state.known[receiver.key] = receiver.refined(expected | receiver.prediction & ANY, True)
        return [side for side, _ in evaluator.split(state, receiver)]

    def finds(self, predicted: PredictedClass, code: Code) -> bool:
        return code in self.classes.codes_of(self.classes.look_up(predicted, None, code.name)[1])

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
            if self._is_skimming(evaluator) and code.name.text != "Generic":
                return [(state, self._predicted(ANY))]
            given: list[Value] = [self._predicted(body), self._predicted(ANY)]
            if evaluator.call_routine(state, self.routine(code), given, lambda side: []):
                predicted = self._declare(code, bases, _live(state, args[1]))
                made = self.classes.mild_metaclasses.get(code, ANY)
                made = made if predicted is None else predicted.class_atom
                self._finish_class(code, predicted, made)
                if predicted is not None and predicted.is_enum:
                    self._finish_enum(evaluator, state, predicted)
                if predicted is not None and code in self.dataclasses.by_body:
                    if not self._finish_dataclass(evaluator, state, predicted):
                        continue
                outcomes.append((state, self._predicted(made)))
        return outcomes

    def _declare(
        self, code: Code, arguments: list[Prediction], keywords: list[W_Str] | None
    ) -> PredictedClass | None:
        if (named_tuple := self.named_tuples.declare(code)) is not None:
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
        if code.module in self.sources:
            bases = resolved_bases(self.world, self.sources[code.module], code, bases)
        return self.classes.declare(code, bases, options.get("metaclass", NOTHING))

    def _finish_dataclass(
        self, evaluator: Evaluator, state: State, predicted: PredictedClass
    ) -> bool:
        def call(code: Code, arguments: list[Prediction]) -> Prediction:
            values: list[Value] = [*map(self._predicted, [self.function_atom(code), *arguments])]
            outcomes = evaluator.call_routine(state, self.routine(code), values, lambda side: [])
            return sum(evaluator.predict(*outcome) for outcome in outcomes)

        self.owners.update(dict.fromkeys(self.dataclasses.own_methods(predicted), predicted))
        outer, pc = self._position()
        # The next call is that of the decorator, which gives the class.
        self._expect_of_call(outer, pc + 1, predicted.class_atom)
        return self.dataclasses.complete(predicted, call)

    def _expect_of_call(self, code: Code, start: int, expected: Prediction) -> None:
        """Say what the first call from that pc on gives."""
        for decoded in decode(code):
            if decoded.pc >= start and decoded.instruction.name.startswith("call"):
                for register in decoded.writes:
                    edge = (decoded.pc, decoded.next_pc)
                    self.follower.expect(self.routine(code), edge, register, expected)
                return

    def _finish_enum(self, evaluator: Evaluator, state: State, predicted: PredictedClass) -> None:
        self.enums.complete(predicted)
        initializer = self.classes.look_up(predicted, None, names.INIT)[1]
        for code in self.classes.codes_of(initializer) if predicted.is_instantiated else ():
            if code.module in self.sources:
                given = [initializer, self.classes.instance_of(predicted)]
                given += [ANY] * code.parameter_count()
                values: list[Value] = [*map(self._predicted, given[: 1 + code.parameter_count()])]
                evaluator.call_routine(state, self.routine(code), values, lambda side: [])

    def _finish_class(self, code: Code, predicted: PredictedClass | None, made: Prediction) -> None:
        cell = self.runtime.class_name(functions.W_Cell)
        for atom in self.atoms.each(self.heap.read((self.atom_of(code), "__classcell__"))):
            self.heap.write((atom.bit, (cell, "w_value")), made)
        if predicted is not None:
            self.follower.advise_fields(predicted)
            if self.builder_of(code).is_installed and stores_by_name(self.classes, predicted):
                complete_fields(self.classes, predicted)
            self.owners.update(
                (each, predicted) for each in code.constants if isinstance(each, Code)
            )

    def _planned_lookup(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes | None:
        # Where inlining has stopped, the plans come from calls.
        if not all(isinstance(state.resolve(arg), Const) for arg in args[1:]):
            return None
        plan, after, name = (_live(state, arg) for arg in args[1:])
        predicted = self.classes.by_plan[plan]
        lookup, prediction = self.classes.look_up(predicted, after, name)
        index = 0
        if not evaluator.inferring:
            index, _ = predicted.lookups.setdefault((after, name), (len(predicted.lookups), lookup))
        if lookup.kind in (plans.NOTHING, plans.CONSTANT):
            return [(state, self.world.constant(lookup.w_constant))]
        owner = self.runtime.class_name(typeobject.W_Type)
        planned = evaluator.get_field(state, args[0], (owner, "planned"))
        assert planned is not None
        root = self.world.language.root
        found = evaluator.emit(state, "array_get", [planned, Const(index, types.INT)], root)
        if lookup.kind == plans.ANYTHING:
            found.prediction = without_leaf_constants(evaluator, prediction)
            # An enumeration lacks a member only while it is being made.
            if predicted.is_enum and prediction != ANY:
                if not evaluator.inferring:
                    return evaluator.inline(state, self.runtime.name_of(typeobject.usual), [found])
                found = found.refined(found.prediction, True)
            return [(state, found)]
        if lookup.kind == plans.ITEM:
            getter = self.runtime.class_name(W_TupleGetter)
            found = evaluator.emit(state, "cast", [found], getter).refined(prediction, True)
            state.facts[(getter, "index"), found.key] = Const(lookup.index, types.INT)
            return [(state, found)]
        is_function = lookup.kind == plans.FUNCTION
        class_ = self.runtime.class_name(W_Function if is_function else W_Slot)
        found = evaluator.emit(state, "cast", [found], class_).refined(prediction, True)
        if is_function:
            state.loads[(class_, "code"), found.key] = self.world.constant(lookup.code)
        else:
            state.facts[(class_, "w_key"), found.key] = self.world.constant(lookup.w_constant)
        return [(state, found)]

    def _expect_class_attribute(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes:
        if evaluator.inferring:
            for predicted in self.classes.of_class_atoms(evaluator.predict(state, args[0])):
                cell = predicted.late_cell(_live(state, args[1]))
                self.heap.write(cell, evaluator.predict(state, args[2]))
        return [(state, VOID)]

    def _new_native(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        predicted = self.classes.by_plan.get(_live(state, args[0]))
        if predicted is None:
            return None
        predicted.is_instantiated = True
        if isinstance(w_class := state.resolve(args[1]), Unknown):
            state.known[w_class.key] = w_class.refined(predicted.class_atom, True)
        # What a subclass of a container holds depends on where the instance was made.
        atom = self.atoms.made_at(predicted.native, predicted.code)
        if predicted.wraps_value:
            atom = evaluator.made_here(predicted.native, None)
        return [(state, evaluator.new(state, predicted.native, atom))]

    def _native(self, evaluator: Evaluator, state: State, value: Value) -> PredictedClass | None:
        return self.classes.by_native.get(evaluator.exact_class(state.resolve(value)) or "")

    def _layout(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted = self._native(evaluator, state, args[0])
        if predicted is None or (predicted.is_often_tainted and not evaluator.inferring):
            return [(state, NONE)]
        return [(state, self.world.constant(predicted.plan))]

    def _load_field(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted, index = self._native(evaluator, state, args[0]), _live(state, args[1])
        assert predicted is not None
        return [(state, natives.load_field(evaluator, state, predicted, args[0], index))]

    def _store_field(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted = self._native(evaluator, state, args[0])
        assert predicted is not None
        return natives.store_field(evaluator, state, predicted, args, guard=not state.plain)

    def _field_to_read(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted, name = self.classes.by_plan[_live(state, args[0])], _live(state, args[1])
        is_field = self.heap.read(predicted.field_cell(name)) != NOTHING
        if not is_field:
            predicted.missed.add(name.text)
        return [(state, Const(predicted.fields.index(name) if is_field else -1, types.INT))]

    def _field_to_write(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        predicted, name = self.classes.by_plan[_live(state, args[0])], _live(state, args[1])
        can_hold = predicted.plan.has_dict or name.text.startswith(SLOT_MARK)
        has_room = name in predicted.fields or len(predicted.fields) < plans.MAX_FIELDS
        # `enum` sets these in code that all enumerations share, which would mix their types.
        is_foreseen = predicted.is_enum and name.text in ("_name_", "_value_")
        if evaluator.inferring and can_hold and has_room and not is_foreseen:
            if name not in predicted.fields:
                predicted.fields.append(name)
            predicted.stored_fields.add(name.text)
            held = evaluator.predict(state, args[2]) & ~self.dataclasses.marker
            self.heap.write(predicted.field_cell(name), held)
        return self._field_to_read(evaluator, state, args)

    def _expects_long_ints(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        """Inference misses some of a package's long ints, and leaving costs most there."""
        is_package = evaluator.inferring and self.builder_of(self._position()[0]).is_installed
        return [(state, Const(is_package, types.BOOL))]

    def _catch(self, evaluator: Evaluator, state: State, args: list[Value]) -> None:
        """Past `except X`, the exception is predicted to be of that family."""
        caught = evaluator.predict(state, args[1])
        named = self.classes.of_class_atoms(caught) if evaluator.inferring else []
        if not named or len(named) != caught.bit_count():
            return
        code, pc = self._position()
        family = {each for predicted in named for each in self.classes.family_of(predicted)}
        expected, holders = sum(map(self.classes.instance_of, family)), set()
        for decoded in (each for each in decode(code) if each.pc >= pc):
            name = decoded.instruction.name
            if name == "match_exception":
                holders.add(decoded.reads[1])
            elif name == "move" and decoded.reads[-1] in holders:
                holders.update(decoded.writes)
            elif name != "move":
                for register in holders if name == "jump_if" else ():
                    edge = (decoded.pc, decoded.next_pc)
                    self.follower.expect(self.routine(code), edge, register, expected)
                return

    def _import(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        if not evaluator.inferring:
            return None
        self._is_unfinished = False
        importer, name, w_names, level = (_live(state, arg) for arg in args[1:])
        if self._is_skimming(evaluator) or (importer.name.text, name.text) in _IDLE_IMPORTS:
            return [(state, self._predicted(ANY))]
        try:
            full_name = importing.absolute_name(importing.package_of(importer), name.text, level)
        except OperationError:
            return []
        if not self._run_module(evaluator, state, full_name):
            top = self.loaded.builders.get(full_name.partition(".")[0])
            may_be_made = top is not None and top.makes_modules()
            return [(state, self._predicted(ANY))] if may_be_made else []
        if isinstance(w_names, W_Tuple):
            for w_name in w_names.items:
                self._run_module(evaluator, state, f"{full_name}.{w_name.to_str()}")
        else:
            full_name = full_name.partition(".")[0]
        # A name that is read before its module has stored it would count as unknown for good.
        assert isinstance(evaluator, Inference)
        if self._is_unfinished and evaluator.waits_for((evaluator.heap.reader, "import")):
            return []
        return [(state, self._predicted(self._module_atom(self.loaded.builders[full_name].module)))]

    def _run_module(self, evaluator: Evaluator, state: State, name: str) -> bool:
        if name not in self.loaded.builders:
            return False
        module = self.loaded.builders[name].module
        parent, _, last = name.rpartition(".")
        if parent and self._run_module(evaluator, state, parent):
            package = self.atom_of(self.loaded.builders[parent].module)
            self.heap.write((package, last), self._module_atom(module))
        if module.body is not None:
            callee: list[Value] = [self._predicted(self.function_atom(module.body))]
            ends = evaluator.call_routine(state, self.routine(module.body), callee, lambda side: [])
            is_within_library = self.builder_of(self._position()[0]).is_standard
            is_within_library &= self.loaded.builders[name].is_standard
            self._is_unfinished |= not ends and not is_within_library
        return True

    def _import_star(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes | None:
        if not evaluator.inferring:
            return None
        importer: ModuleCode = _live(state, args[1])
        for atom in self.atoms.each(evaluator.predict(state, args[2])):
            if isinstance(atom.site, ModuleCode):
                for name in importer.slot_names:
                    if atom.site.slot_of(name) >= 0 and not name.text.startswith("_"):
                        held = self.heap.read((self.atom_of(atom.site), name.text))
                        self.heap.write((self.atom_of(importer), name.text), held)
        return [(state, VOID)]

    def builder_of(self, code: Code) -> ModuleBuilder:
        return self.loaded.builders[code.module.name.text]

    def is_own(self, code: Code) -> bool:
        return not self.builder_of(code).is_library

    def is_interpreted(self, routine: Routine) -> bool:
        """What a library does when it is imported, and where it needs its own frame."""
        code: Code = routine.code.value
        builder = self.builder_of(code)
        needs_frame = self.world.language.notes_positions and code in builder.own_frame_users
        is_library_body = builder.is_library and code.kind == MODULE_BODY
        return is_library_body or (builder.is_library and needs_frame) or code.name.text == MAKER
