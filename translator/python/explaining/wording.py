"""Puts predictions and guards into a programmer's words."""

from typing import NamedTuple

from interp.code import Code
from interp.objects.base import W_Root
from interp.objects.plans import ClassPlan
from translator.annotator.predictions import ANY, Prediction
from translator.python.explaining.evidence import Guard
from translator.python.sources.kinds import (
    ANYTHING,
    LONG,
    Expected,
    Kind,
    is_own_class,
    spell,
    union,
)
from translator.python.sources.syntax import plain_text
from translator.python.sources.vocabulary import BUILT_IN, SLOTS, Vocabulary

_DEEPEST = 3
_LONGEST_RECORD = 6
_MOST_SPELLED = 6
_STORAGE = {"words": "ints", "floats": "floats", "bools": "bools", "objects": "objects"}
_BY_INSTRUCTION = {
    **dict.fromkeys(("binary", "inplace", "unary"), "no overflow or arithmetic error"),
    **dict.fromkeys(("get_item", "set_item"), "the index or key is there"),
    **dict.fromkeys(("unpack", "unpack_star"), "the number of items"),
    **dict.fromkeys(("check_bound", "load_cell"), "the variable is set"),
}
_UNNAMED = "the values are of the usual sort"


class Check(NamedTuple):
    phrase: str  # in which the subjects of all like it take the place of the braces
    subject: str = ""


_SAME_FUNCTIONS = Check("which function is called")


class Wording:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def type_of(self, prediction: Prediction) -> str:
        return plain_text(spell(self.kinds_of(prediction)))

    def kinds_of(self, prediction: Prediction, depth: int = 0) -> Expected:
        kinds = [ANYTHING] if prediction & ANY else []
        for name, atoms in self.vocabulary.names_in(prediction).items():
            kind = Kind(_common_name(name))
            parts = len(SLOTS.get(name, ()))
            if name == "tuple":
                length = self.vocabulary.length_of(atoms) or 0
                kind = Kind(name, is_record=0 < length <= _LONGEST_RECORD)
                parts = length if kind.is_record else 1
            held = [self.vocabulary.held(atoms, kind, part) for part in range(parts)]
            if depth < _DEEPEST and all(held) and any(each != ANY for each in held):
                contents = tuple(self.kinds_of(each, depth + 1) for each in held)
                is_brief = depth == 0 or all(len(each) <= 2 for each in contents)
                kind = Kind(name, contents, kind.is_record) if is_brief else kind
            kinds.append(kind)
        expected = union(kinds)
        if len(expected) > _MOST_SPELLED:
            return (Kind(f"one of {len(expected)} types"),)
        return expected

    def check_of(self, guard: Guard, instruction: str, subject: str) -> Check:
        """`subject` is the instruction's own source."""
        if "broken_counts" in guard.fields:
            return Check("no change to the globals and classes in use")
        if guard.class_tested is not None:
            name = self.type_of(self.vocabulary.atoms.made_at(guard.class_tested, None))
            if name == "function":
                return _SAME_FUNCTIONS
            is_one = self.vocabulary.world.is_final(guard.class_tested)
            return Check("a value's type ({})", f"`{name}`" if is_one else "one of several")
        if isinstance(guard.constant, ClassPlan):
            name = self.vocabulary.classes.by_plan[guard.constant].code.name.text
            return Check("no change to class {}", f"`{plain_text(name)}`")
        if isinstance(guard.constant, Code):
            return _SAME_FUNCTIONS
        if "visible" in guard.fields or "own" in guard.fields:
            is_same = isinstance(guard.constant, W_Root)
            return Check("no change to {}" if is_same else "a value for {}", f"`{subject}`")
        if "present" in guard.fields:
            return Check("the object has its usual attributes")
        if len(guard.fields) == 1 and (stored := _STORAGE.get(min(guard.fields))):
            if instruction not in ("binary", "inplace", "unary"):
                return Check("what a list holds ({})", stored)
        return Check(_BY_INSTRUCTION.get(instruction, _UNNAMED))


def summary_of(checks: list[Check]) -> str:
    subjects: dict[str, dict[str, None]] = {}
    for check in checks:
        subjects.setdefault(check.phrase, {})[check.subject] = None
    if len(subjects) > 1:
        subjects.pop(_UNNAMED, None)
    return "; ".join(phrase.format(", ".join(each)) for phrase, each in subjects.items())


def _common_name(name: str) -> str:
    if name in BUILT_IN or is_own_class(name):
        return "int" if name == LONG else name
    return name.rpartition(".")[2].removeprefix("W_").lower() if ".W_" in name else name
