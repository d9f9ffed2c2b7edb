"""Keeps the advice that tells inference something, judged by a run of inference without any.

Where a value's class was inferred, advice is dropped, whether it agrees or not. So a program that
is well inferred compiles to the same code with annotations as without.
"""

from collections.abc import Iterable
from dataclasses import replace

from interp.code import Code
from interp.objects.strings import intern
from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.python.sources.advice import Advice, Hint, Origin
from translator.python.sources.kinds import (
    ANYTHING,
    LONG,
    NONE,
    OPEN,
    Expected,
    Kind,
    is_open,
    is_own_class,
    union,
)
from translator.python.sources.syntax import plain_text
from translator.python.sources.vocabulary import BUILT_IN, Vocabulary
from translator.specializer.inference import Clone, Edge

# With so many classes besides None, a prediction is too vague to stand against the advice.
_VAGUE_FROM = {Origin.ANNOTATION: 3, Origin.PROFILE: 2}
# What an annotation also admits, where inference predicts it.
_ADMITTED = {"float": ("int",), "int": ("bool", LONG), "complex": ("int", "float")}
# So many of the program's own classes are told apart cheaply, and count as one.
_MOST_TESTED = 4
_UNBOXED = ("int", "float", "bool")


def sharpen(advice: Advice, clones: dict[Code, list[Clone]], vocabulary: Vocabulary) -> Advice:
    useful = Advice()
    for code, hints in advice.parameters.items():
        for position, hint in hints.items():
            given = [clone.arguments[1 + position] for clone in clones.get(code, ())]
            if sharp := _Judge(vocabulary, hint).of(given):
                useful.parameters.setdefault(code, {})[position] = sharp
    _sharpen_registers(advice, useful, clones, vocabulary)
    _sharpen_fields(advice, useful, vocabulary)
    return useful


def _sharpen_registers(
    advice: Advice, useful: Advice, clones: dict[Code, list[Clone]], vocabulary: Vocabulary
) -> None:
    # What a profile saw where inference never got to, and whether inference stopped just short.
    unreached: list[tuple[Code, Edge, int, Hint]] = []
    has_stopped = False
    for code, by_edge in advice.registers.items():
        own = clones.get(code, [])
        for edge, hints in by_edge.items():
            is_reached = any(edge[1] in clone.table for clone in own)
            for register, hint in hints.items():
                given = [each for clone in own if (each := clone.along(edge, register))]
                if not is_reached and hint.origin is Origin.PROFILE:
                    unreached.append((code, edge, register, hint))
                    has_stopped |= any(edge[0] in clone.table for clone in own)
                elif sharp := _Judge(vocabulary, hint).of(given):
                    useful.registers.setdefault(code, {}).setdefault(edge, {})[register] = sharp
    for code, edge, register, hint in unreached if has_stopped else ():
        useful.registers.setdefault(code, {}).setdefault(edge, {})[register] = hint


def _sharpen_fields(advice: Advice, useful: Advice, vocabulary: Vocabulary) -> None:
    unseen: list[tuple[Code, str, Hint]] = []
    is_missed = False
    for code, fields in advice.fields.items():
        predicted = vocabulary.classes.all[code]
        for name, hint in fields.items():
            held = vocabulary.world.heap.read(predicted.field_cell(intern(plain_text(name))))
            if held == NOTHING and hint.declares:
                unseen.append((code, name, hint))
                is_missed |= name in predicted.missed or hint.origin is Origin.PROFILE
            elif held and (sharp := _Judge(vocabulary, replace(hint, declares=False)).of([held])):
                useful.fields.setdefault(code, {})[name] = sharp
    # Other advice may lead inference to reads of these that it has not reached so far.
    for code, name, hint in unseen if is_missed or useful else ():
        useful.fields.setdefault(code, {})[name] = hint


class _Judge:
    def __init__(self, vocabulary: Vocabulary, hint: Hint) -> None:
        self.vocabulary = vocabulary
        self.hint = hint

    def of(self, predictions: list[Prediction]) -> Hint | None:
        """The hint, widened to what inference is sure of, or None if it would change nothing.
        There is a prediction for each clone."""
        expected, is_useful = self._judge(self.hint.expected, predictions)
        return replace(self.hint, expected=expected) if is_useful else None

    def _judge(self, expected: Expected, predictions: list[Prediction]) -> tuple[Expected, bool]:
        named = {kind.name for kind in expected}
        admitted: set[str] = set()
        if self.hint.origin is Origin.ANNOTATION:
            admitted.update(other for name in named for other in _ADMITTED.get(name, ()))
        by_name = [self.vocabulary.names_in(prediction) for prediction in predictions]
        has_any = any(prediction & ANY for prediction in predictions)
        is_useful = has_any and expected != OPEN
        kept: set[str] = set()
        for prediction, names in zip(predictions, by_name, strict=True):
            outside = names.keys() - named
            may_agree = prediction & ANY or (names.keys() & named) - {NONE}
            if may_agree and self._is_vague(names) and not is_open(expected):
                is_useful |= bool(outside - admitted - {NONE})
                outside &= admitted
            kept |= outside
        kinds = [Kind(n) if n in BUILT_IN or is_own_class(n) else ANYTHING for n in sorted(kept)]
        for kind in expected:
            matching = [
                names.get(kind.name, NOTHING) | prediction & ANY
                for prediction, names in zip(predictions, by_name, strict=True)
            ]
            is_news = kind.is_forced and bool(predictions) and not any(matching)
            kind, helps = self._judge_contents(kind, matching) if not is_news else (kind, True)
            kinds.append(replace(kind, is_forced=is_news))
            is_useful |= helps
        return union(kinds), is_useful

    def _is_vague(self, names: Iterable[str]) -> bool:
        counted = set(names) - {NONE}
        if self.hint.origin is Origin.ANNOTATION and len(counted) <= _MOST_TESTED:
            counted = {"" if is_own_class(name) else name for name in counted}
        return len(counted) >= _VAGUE_FROM[self.hint.origin]

    def _judge_contents(self, kind: Kind, matching: list[Prediction]) -> tuple[Kind, bool]:
        parts: list[Expected] = []
        helps = False
        for part, expected in enumerate(kind.contents):
            held = [self.vocabulary.held(each, kind, part) for each in matching if each]
            if kind.is_forced and expected == OPEN and any(map(self._is_unboxed, held)):
                # Such lists were expected to hold bare numbers, and were seen not to.
                parts.append((replace(ANYTHING, is_forced=True),))
            else:
                sharp, is_useful = self._judge(expected, held)
                parts.append(sharp if is_useful else OPEN)
            helps |= parts[-1] != OPEN
        return (replace(kind, contents=tuple(parts)) if helps else Kind(kind.name)), helps

    def _is_unboxed(self, held: Prediction) -> bool:
        names = list(self.vocabulary.names_in(held))
        return not held & ANY and len(names) == 1 and names[0] in _UNBOXED
