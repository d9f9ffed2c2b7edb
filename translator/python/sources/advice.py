"""What annotations and profiles say about a program's values, and how inference follows it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import partial

from interp.code import Code
from interp.objects import plans
from interp.objects.strings import intern
from translator.annotator.predictions import ANY, NOTHING, NULL, Filter, Prediction
from translator.python.classes import PredictedClass
from translator.python.sources.kinds import ANYTHING, Expected, Kind, is_open
from translator.python.sources.syntax import plain_text
from translator.python.sources.vocabulary import SLOTS, Vocabulary
from translator.specializer.inference import Advisor, Edge
from translator.specializer.language import Routine


class Origin(Enum):
    ANNOTATION = "annotation"
    PROFILE = "profile"


@dataclass(frozen=True)
class Hint:
    expected: Expected
    origin: Origin
    # For a field: the class gets it even if inference sees nothing stored there.
    declares: bool = False


@dataclass
class Advice:
    parameters: dict[Code, dict[int, Hint]] = field(default_factory=dict)  # by position
    # By edge and register: what that holds on the way from one instruction to another.
    registers: dict[Code, dict[Edge, dict[int, Hint]]] = field(default_factory=dict)
    fields: dict[Code, dict[str, Hint]] = field(default_factory=dict)  # by class body

    def __bool__(self) -> bool:
        return bool(self.parameters or self.registers or self.fields)


class Follower(Advisor):
    """Narrows predictions to the advice. Compiled code guards them like any others."""

    def __init__(self, advice: Advice, vocabulary: Vocabulary) -> None:
        self.advice = advice
        self.vocabulary = vocabulary
        self.heap = vocabulary.world.heap
        self._filters: dict[Routine, dict[Edge, dict[int, Filter]]] = {}

    def arguments(self, routine: Routine, arguments: list[Prediction]) -> list[Prediction]:
        code = routine.code.value
        narrowed = arguments.copy()
        for position, hint in self.advice.parameters.get(code, {}).items():
            given = arguments[1 + position]
            narrowed[1 + position] = self.narrow(hint.expected, (code, position), given)
        return narrowed

    def filters(self, routine: Routine) -> Mapping[Edge, Mapping[int, Filter]]:
        if routine not in self._filters:
            code = routine.code.value
            self._filters[routine] = {
                edge: {
                    register: partial(self.narrow, hint.expected, (code, edge, register))
                    for register, hint in hints.items()
                }
                for edge, hints in self.advice.registers.get(code, {}).items()
            }
        return self._filters[routine]

    def expect(self, routine: Routine, edge: Edge, register: int, expected: Prediction) -> None:
        """What an instruction that inference cannot follow gives."""
        self.filters(routine)
        self._filters[routine].setdefault(edge, {})[register] = lambda given: expected

    def is_guess(self, routine: Routine) -> bool:
        code = routine.code.value
        hints = [*self.advice.parameters.get(code, {}).values()]
        hints += [h for at in self.advice.registers.get(code, {}).values() for h in at.values()]
        return bool(hints) and all(hint.origin is Origin.ANNOTATION for hint in hints)

    def advise_fields(self, predicted: PredictedClass) -> None:
        for text, hint in self.advice.fields.get(predicted.code, {}).items():
            name = intern(plain_text(text))
            cell = predicted.field_cell(name)
            self.heap.filters[cell] = partial(self.narrow, hint.expected, cell)
            if hint.declares and name not in predicted.fields:
                if len(predicted.fields) < plans.MAX_FIELDS:
                    predicted.fields.append(name)
            if hint.declares and name in predicted.fields:
                self.heap.write(cell, self._select(hint.expected, cell, ANY))

    def narrow(self, expected: Expected, site: Hashable, prediction: Prediction) -> Prediction:
        given = prediction & ~NULL
        if given == NOTHING:
            return prediction
        kept = self._select(expected, site, given) or self._select(expected, site, ANY) or given
        return kept | prediction & NULL

    def _select(self, expected: Expected, site: Hashable, given: Prediction) -> Prediction:
        by_name = self.vocabulary.names_in(given)
        kept = NOTHING
        for kind in expected:
            matching = by_name.pop(kind.name, NOTHING)
            is_unknown = bool(given & ANY) or (kind.is_forced and not matching)
            if kind.name == ANYTHING.name:
                kept |= ANY if is_unknown else NOTHING
            elif kind.contents and (matching or is_unknown):
                kept |= self._view(kind, site, matching, is_unknown)
            else:
                kept |= matching | (self.vocabulary.unknown(kind.name) if is_unknown else NOTHING)
        return kept | sum(by_name.values()) if is_open(expected) else kept

    def _view(self, kind: Kind, site: Hashable, seen: Prediction, is_unknown: bool) -> Prediction:
        """An atom that stands for these containers from here on. Their own atoms are left alone,
        since one place, such as a parser, may make containers of every sort."""
        # Parts that the advice leaves open come from the containers, and stores go back to them.
        site = (site, kind) if any(map(is_open, kind.contents)) else kind
        atom, parts = self.vocabulary.container(kind, site)
        for part, (expected, cells) in enumerate(zip(kind.contents, parts, strict=True)):
            held = ANY
            if is_open(expected):
                held = self.vocabulary.held(seen, kind, part) | ANY * is_unknown
            held = self.narrow(expected, (site, part), held)
            if kind.name in SLOTS:
                self.heap.filters[cells[0]] = partial(self.narrow, expected, (site, part))
            for cell in cells:
                self.heap.write(cell, held)
            for each in self.vocabulary.atoms.each(seen & ~atom):
                if is_open(expected) and kind.name in SLOTS and each.site is not None:
                    self.heap.write((each.bit, cells[0][1]), self.heap.read(cells[0]))
        return atom
