"""What the hooks know about the program, and share."""

from collections.abc import Callable, Mapping
from typing import Any

from interp.code import CLASS_BODY, MODULE_BODY, Code, ModuleCode
from interp.host.generated_methods import MAKER
from interp.host.loading import LoadedProgram
from interp.host.modules import ModuleBuilder
from interp.objects.functions import W_Function
from translator.annotator.predictions import Prediction
from translator.flow.model import Const, Var
from translator.python.classes import Classes, PredictedClass
from translator.python.enums import Enums
from translator.python.named_tuples import NamedTuples
from translator.python.routines import routine_of
from translator.python.sources.advice import Advice, Follower
from translator.python.sources.data_classes import Dataclasses
from translator.python.sources.syntax import Source
from translator.python.sources.vocabulary import Vocabulary
from translator.specializer.evaluator import Evaluator
from translator.specializer.language import Hook, Routine
from translator.specializer.values import (
    State,
    Unknown,
    Value,
)
from translator.specializer.world import World


def live_value(state: State, value: Value) -> Any:
    """The object that a constant stands for, or None if it is no constant."""
    constant = state.resolve(value)
    return constant.value if isinstance(constant, Const) else None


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
        self.runtime = world.unit.runtime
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
        self.replaced: set[tuple[ModuleCode, str]] = set()  # globals; see `imports`
        self.routines: dict[Code, Routine] = {}
        # The class whose body defines each method.
        self.owners: dict[Code, PredictedClass] = {}

    def install(self, hooks: Mapping[Callable[..., Any], Hook]) -> None:
        self.world.language.hooks |= {
            self.runtime.name_of(body): hook for body, hook in hooks.items()
        }

    def routine(self, code: Code) -> Routine:
        if code not in self.routines:
            exposes_frames = self.world.language.exposes_frames
            self.routines[code] = routine_of(code, self.world.constant(code), exposes_frames)
        return self.routines[code]

    def atom_of(self, value: object) -> Prediction:
        return self.atoms.constant(self.world.constant(value))

    def atom_holding(self, class_: type, site: object, field: str, held: object) -> Prediction:
        """The atom for an object whose field holds that constant."""
        name = self.runtime.class_name(class_)
        atom = self.atoms.made_at(name, site)
        self.heap.write((atom, (name, field)), self.atom_of(held))
        return atom

    def function_atom(self, code: Code) -> Prediction:
        return self.atom_holding(W_Function, code, "code", code)

    def unknown(self, prediction: Prediction) -> Unknown:
        return Unknown(Var(self.world.language.root), prediction, True)

    def position(self) -> tuple[Code, int]:
        """Of the instruction that is being inferred."""
        assert isinstance(self.heap.reader, tuple)
        clone, pc = self.heap.reader
        return clone.routine.code.value, pc

    def is_skimming(self, evaluator: Evaluator) -> bool:
        if not evaluator.inferring:
            return False
        code, _ = self.position()
        return code.kind in (MODULE_BODY, CLASS_BODY) and code.module.name.text in self.skimmed

    def finds(self, predicted: PredictedClass, code: Code) -> bool:
        return code in self.classes.codes_of(self.classes.look_up(predicted, None, code.name)[1])

    def native_class(
        self, evaluator: Evaluator, state: State, value: Value
    ) -> PredictedClass | None:
        return self.classes.by_native.get(evaluator.exact_class(state.resolve(value)) or "")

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


class HookGroup:
    """The hooks on one subject. A subclass installs them when it is made."""

    def __init__(self, hooks: Hooks) -> None:
        self.hooks = hooks
        self.world = hooks.world
        self.atoms = hooks.atoms
        self.heap = hooks.heap
        self.runtime = hooks.runtime
        self.classes = hooks.classes
