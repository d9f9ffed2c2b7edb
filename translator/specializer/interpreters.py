"""Derives a compiler from an interpreter that needs no prediction of its own.

Inference follows such an interpreter through its hints alone. The one thing that it cannot see by
itself is which function calls interpreted code.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from translator.annotator.predictions import ANY
from translator.annotator.unit import RestrictedUnit
from translator.errors import TranslationError
from translator.flow import types
from translator.flow.model import Const
from translator.specializer.compiler import Compiler, Testing
from translator.specializer.evaluator import Evaluator
from translator.specializer.heat import worth_compiling
from translator.specializer.inference import Inference
from translator.specializer.language import Language, Routine, Services, Step
from translator.specializer.unit import DerivedUnit
from translator.specializer.values import Outcomes, State, Unknown, Value
from translator.specializer.world import World


class Listing(NamedTuple):
    """A function's code, as `Routine` describes it."""

    name: str
    register_count: int
    parameters: Iterable[int]  # the registers of its arguments; the callee is in register 0
    steps: dict[int, Step]  # by pc


@dataclass(frozen=True)
class Interpreter:
    parse: Callable[[Path], Any]  # gives the program's code
    listing_of: Callable[[Any], Listing]
    # It has functions with the names in `Services`, and two more:
    # `run(code, argv) -> status`, and `invoke(callee, code, array of arguments) -> result`.
    services: ModuleType
    # `Language` describes the rest. A callee has a `code`, which has the fields of `Derived`.
    root: type
    callee: type
    frame: type
    result_register: int
    leaves: Sequence[type]
    containers: Sequence[type] = ()
    followed_fields: Sequence[tuple[type, str]] = ()

    def functions(self) -> Mapping[str, Any]:
        """By role."""
        required = [each.name for each in fields(Services) if each.default is MISSING]
        if missing := [n for n in (*required, "run", "invoke") if not hasattr(self.services, n)]:
            message = f"an interpreter's services lack {', '.join(missing)}"
            raise TranslationError(message, self.services.__file__ or "")
        roles = ["run", "invoke", *(each.name for each in fields(Services))]
        return {
            each: getattr(self.services, each) for each in roles if hasattr(self.services, each)
        }

    def roots(self) -> Iterator[object]:
        yield from self.functions().values()
        # The constants of a program may be of classes that only its parser makes.
        for class_ in (work := [self.root]):
            work += class_.__subclasses__()
            yield class_


class Derivation:
    def __init__(self, interpreter: Interpreter, runtime: RestrictedUnit) -> None:
        self.interpreter, name = interpreter, runtime.class_name
        roles = {role: runtime.name_of(body) for role, body in interpreter.functions().items()}
        self.run, self.invoke = roles.pop("run"), roles.pop("invoke")
        self.language = Language(
            Services(**roles),
            name(interpreter.root),
            name(interpreter.callee),
            name(interpreter.frame),
            interpreter.result_register,
            frozenset(map(name, interpreter.leaves)),
            frozenset(map(name, interpreter.containers)),
            frozenset((name(class_), field) for class_, field in interpreter.followed_fields),
            hooks={self.invoke: self._call_directly},
        )
        self.world = World(DerivedUnit(runtime), self.language)
        self.routine = self.language.routine_of = cache(self._routine)

    def compile(self, code: object, *, fast_paths: bool = True) -> DerivedUnit:
        world, main = self.world, self.routine(code)
        arguments = [world.predict_type(self.language.callee), *[ANY] * len(main.parameters[1:])]
        inferred = Inference(world).run(main, arguments)
        clones, thrifty = worth_compiling(inferred, self.language.is_own)
        compiler = Compiler(world, clones if fast_paths else {}, Testing())
        compiler.thrifty = thrifty if fast_paths else set()
        derived = {routine: compiler.compile_function(routine) for routine in clones}
        compiler.finish()
        roots = [name for key, each in derived.items() for name in each.attach(key.code.value)]
        world.unit.add_entry(self.run, [main.code])
        world.unit.drop_unused(roots)
        return world.unit

    def _routine(self, code: object) -> Routine:
        name, register_count, parameters, steps = self.interpreter.listing_of(code)
        return Routine(name, self.world.constant(code), register_count, (0, *parameters), steps)

    def _call_directly(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes | None:
        callee, code = map(state.resolve, args[:2])
        if not isinstance(code, Const) or state.plain:
            return None
        routine = self.routine(code.value)
        values = [self._with_code(state, callee, code)]
        for index in range(len(routine.parameters) - 1):
            if (value := evaluator.get_item(state, args[2], Const(index, types.INT))) is None:
                return []
            values.append(value)
        invoke = self.world.function(self.invoke)
        return evaluator.call_routine(
            state, routine, values, lambda side: evaluator.residual(side, invoke, args)
        )

    def _with_code(self, state: State, callee: Value, code: Const) -> Value:
        """Forget the functions that have other code, so that their closures do not mix."""
        if isinstance(callee, Unknown):
            atoms, field = self.world.atoms, (self.language.callee, "code")
            own = sum(
                atom.bit
                for atom in atoms.each(callee.prediction)
                if self.world.heap.read((atom.bit, field)) & atoms.constant(code)
            )
            callee = state.known[callee.key] = callee.refined(own or callee.prediction, True)
        return callee
