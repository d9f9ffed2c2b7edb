"""Infers a program's types from all their sources.

Inference runs first on its own. Only if annotations or a profile know something that it did not
find does it run again, with their advice. Last come guesses about functions with unknown callers.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from interp.code import Code
from interp.host.loading import LoadedProgram
from translator.annotator.predictions import ANY
from translator.annotator.unit import RestrictedUnit
from translator.python import natives
from translator.python.hooks.calls import Calls
from translator.python.hooks.class_statements import ClassStatements
from translator.python.hooks.imports import Imports
from translator.python.hooks.instances import Instances
from translator.python.hooks.shared import Hooks
from translator.python.package_fields import complete_fields, expects_taint
from translator.python.runtime import describe_language
from translator.python.sources.advice import Advice, Origin
from translator.python.sources.annotations import Annotations
from translator.python.sources.feedback import Feedback
from translator.python.sources.sharpening import sharpen
from translator.python.sources.syntax import Source
from translator.python.sources.usage import Guesser
from translator.python.uncalled import Uncalled
from translator.python.widths import Widths
from translator.specializer.inference import Clone, Entry, Inference
from translator.specializer.language import Routine
from translator.specializer.unit import DerivedUnit
from translator.specializer.world import World

# The work of inference on any program, and what each word of its own instructions adds.
_BUDGET, _BUDGET_PER_OWN_WORD = 250_000, 4


@dataclass
class Predictions:
    world: World
    hooks: Hooks
    inference: Inference
    clones: dict[Routine, list[Clone]]
    usage_round: int = -1  # the round of inference that followed guesses from usage


def predict(
    runtime: RestrictedUnit,
    loaded: LoadedProgram,
    sources: list[Source],
    feedback: Feedback,
    *,
    included: Container[str],
    is_instrumented: bool,
    without: Container[str],
) -> Predictions:
    own = [code for each in loaded.builders.values() if not each.is_library for code in each.codes]
    budget = _BUDGET + _BUDGET_PER_OWN_WORD * sum(len(code.ops) for code in own)

    def infer(advice: Advice) -> Predictions:
        language = describe_language(runtime, loaded.program, is_instrumented)
        world = World(DerivedUnit(runtime), language)
        hooks = Hooks(world, loaded, sources, advice)
        for group in (Calls, ClassStatements, Instances, Imports):
            group(hooks)
        natives.Constructors(world)
        Widths(world)
        language.uncalled = Uncalled(hooks, included, feedback.watches).entries
        language.is_own = lambda routine: hooks.is_own(routine.code.value)
        language.is_interpreted = hooks.is_interpreted
        body = loaded.program.modules[0].body
        assert body is not None
        inference = Inference(world, hooks.follower, budget)
        clones = inference.run(hooks.routine(body), [hooks.function_atom(body)])
        return Predictions(world, hooks, inference, clones)

    found = infer(Advice())
    advice = Advice()
    if "annotations" not in without:
        written = [source for source in sources if not source.builder.is_library]
        advice = Annotations(written, found.hooks.classes).advice(distrusted=feedback.failing)
    feedback.advise(advice, found.hooks.classes)
    by_code = {routine.code.value: clones for routine, clones in found.clones.items()}
    if useful := sharpen(advice, by_code, found.hooks.vocabulary):
        found = infer(useful)
        _put_late_fields_last(found.hooks, useful)
    for predicted in found.hooks.classes.all.values():
        if found.hooks.builder_of(predicted.code).is_installed:
            complete_fields(found.hooks.classes, predicted)
            predicted.is_often_tainted = expects_taint(found.hooks.classes, predicted)
    guesses: list[Entry] = []
    if "usage" not in without:
        found.usage_round = found.world.heap.round
        guesses += _guesses(found, sources, feedback.watches)
    found.clones = found.inference.guess(guesses)
    return found


def _put_late_fields_last(hooks: Hooks, advice: Advice) -> None:
    """Fields are cheapest to set in their order, and those that only a profile saw come late."""
    for code, predicted in hooks.classes.all.items():
        hints = advice.fields.get(code, {})
        late = {name for name, hint in hints.items() if hint.origin is Origin.PROFILE}
        predicted.fields.sort(key=lambda name: name.text in late - predicted.stored_fields)


def _guesses(found: Predictions, sources: list[Source], seen: Container[Code]) -> Iterator[Entry]:
    guesser, follower = Guesser(sources, found.hooks.classes), found.hooks.follower
    for routine, arguments in found.inference.uncalled:
        code: Code = routine.code.value
        advised = follower.arguments(routine, arguments)
        if code not in seen and not routine.suspends and found.hooks.is_own(code):
            for guess in guesser.guesses(code):
                guessed = advised.copy()
                for position, expected in enumerate(guess, 1):
                    if advised[position] == ANY:
                        guessed[position] = follower.narrow(expected, (code, position), ANY)
                if guessed != advised:
                    yield routine, guessed
