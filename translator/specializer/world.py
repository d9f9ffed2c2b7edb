"""What all stages of specializing one program share."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from typing import Any

from translator.annotator.predictions import ANY, NULL, Atoms, Heap, Prediction
from translator.flow import types
from translator.flow.model import Block, Const, FunctionRef, Graph, Propagate, Return, Unreachable
from translator.flow.program import Field, Scope
from translator.flow.types import Type
from translator.restricted.context import Error
from translator.specializer.language import Language, Routine
from translator.specializer.unit import DerivedUnit
from translator.specializer.values import NONE, key_of

FieldName = tuple[Type, str]


@dataclass(frozen=True, slots=True)
class BoxClass:
    tag: int
    function: str
    field: FieldName
    content: Type


@dataclass(frozen=True, slots=True)
class Template:
    """A graph of the interpreter, with what the evaluator needs to know about its blocks."""

    graph: Graph
    doomed: frozenset[Block]  # can only end in an exception
    rare: frozenset[Block]  # start with the hint of that name


class World:
    def __init__(self, unit: DerivedUnit, language: Language) -> None:
        self.unit = unit
        self.language = language
        self.scope = Scope(unit)
        self.error_class = unit.runtime.class_name(Error)
        self.atoms = Atoms()
        self.heap = Heap()
        self.boxes: dict[Type, BoxClass] = {}
        for name, function in unit.runtime.functions.items():
            if "boxes" in function.hints:
                (field,) = self.scope.class_def(function.result).fields
                box = BoxClass(len(self.boxes), name, (function.result, field), function.params[0])
                self.boxes[function.result] = box
        # Told where the operations of each specialized instruction start, and whether it goes on.
        self.note_step: Callable[[object, Routine, int, Block, int, bool], None] | None = None
        kinds = {box.content: each for each, box in self.boxes.items() if each in language.leaves}
        self.word_box, self.float_box = kinds.get(types.INT, ""), kinds.get(types.FLOAT, "")
        self.mixed = tuple(sorted([self.word_box, self.float_box]))  # see `Choice`
        self.choosers: dict[tuple[Type, ...], str] = {}
        self.copies: dict[Hashable, str | None] = {}
        self._boxed: dict[tuple[Type, Hashable], Const] = {}
        self.function = cache(self.scope.function)
        self.is_subclass = cache(self.scope.is_subclass)
        self.is_final = cache(self._is_final)
        self.is_stable = cache(self._is_stable)
        self.template = cache(self._template)

    def _is_final(self, type_: Type) -> bool:
        return types.is_class(type_) and self.scope.class_def(type_).final

    def _is_stable(self, type_: Type) -> bool:
        return "stable" in self.scope.class_def(type_).hints

    def field(self, name: FieldName) -> Field:
        return self.scope.class_def(name[0]).fields[name[1]]

    def is_followed(self, name: FieldName) -> bool:
        return self.field(name).final or name in self.language.followed_fields

    def constant(self, value: Any, declared: Type = types.NULL) -> Const:
        """A live value that was read from something of the declared type."""
        if declared == types.INT:
            return Const(value, declared)
        if value is None:
            return NONE
        if types.is_function(declared):
            is_named = isinstance(value, FunctionRef)
            return Const(value if is_named else FunctionRef(self.unit.name_of(value)), declared)
        if declared == types.NULL or types.is_class(declared):
            return Const(value, self.unit.class_of(value))
        return Const(float(value) if declared == types.FLOAT else value, declared)

    def boxed(self, class_: Type, content: Const) -> Const:
        key = (class_, key_of(content))
        if key not in self._boxed:
            view = self.language.views.get(class_)
            box = self.unit.runtime.host_function(
                view.make if view else self.boxes[class_].function
            )
            self._boxed[key] = self.constant(box(content.value))
        return self._boxed[key]

    def predict_constant(self, constant: Const) -> Prediction:
        if constant.value is None:
            return NULL
        if constant.type in self.language.leaves:
            return self.atoms.made_at(constant.type, self.language.site_of_leaf(constant))
        if types.is_class(constant.type) or types.is_array(constant.type):
            return self.atoms.constant(constant)
        return ANY

    def predict_type(self, type_: Type) -> Prediction:
        """What can be said of a value from its declared type alone."""
        return self.atoms.made_at(type_, None) if self.is_final(type_) else ANY

    def _template(self, name: str) -> Template:
        graph = self.scope.graph(name)
        blocks = list(graph.blocks())
        hopeful = {block for block in blocks if isinstance(block.exit, Return)}
        count = 0
        while count != len(hopeful):
            count = len(hopeful)
            for block in reversed(blocks):
                if any(link.target in hopeful for link in block.links()):
                    hopeful.add(block)
        # A handler that only re-raises is reached with the exception pending, so it cannot be left.
        doomed = {block for block in blocks if block not in hopeful}
        if any(op.name == "catch" for block in blocks for op in block.ops):
            doomed = {block for block in doomed if _raises_anew(block)}
        rare = {block for block in blocks if block.ops and block.ops[0].attr == "rare"}
        return Template(graph, frozenset(doomed), frozenset(rare))


def _raises_anew(block: Block) -> bool:
    ends = isinstance(block.exit, Propagate | Unreachable)
    return ends and any(op.name == "call" for op in block.ops)
