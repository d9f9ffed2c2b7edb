"""What `@dataclass` does to a class, which inference cannot follow through `exec`."""

import ast
from collections import Counter
from collections.abc import Callable

from interp.code import CLASS_BODY, Code
from interp.host.generated_methods import MAKER, Dataclass, find_dataclasses, texts_of
from interp.objects import types
from interp.objects.instance import W_Instance
from interp.objects.strings import encode_text, intern
from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.python.bases import global_named
from translator.python.classes import PredictedClass
from translator.python.sources.syntax import Source, plain_text
from translator.python.sources.vocabulary import Vocabulary

_OF_SKELETONS = ("__module__", "__annotations__", "__dict__", "__weakref__", "__doc__")
# Gives what a call of that code with those arguments returns, or nothing until that is known.
Call = Callable[[Code, list[Prediction]], Prediction]


class Dataclasses:
    def __init__(self, sources: list[Source], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.classes = classes = vocabulary.classes
        self.world = classes.world
        self.by_body: dict[Code, Dataclass] = {}
        # By class body and method: the function that makes it.
        self._makers: dict[Code, dict[str, Code]] = {}
        # The default of a parameter whose field has a factory.
        self.marker = self.world.atoms.made_at(classes.runtime.class_name(W_Instance), "factory")
        for source in sources:
            if "dataclass" in source.builder.mentioned:
                self._add(source)
        self._uses = Counter(code for each in self._makers.values() for code in each.values())

    def _add(self, source: Source) -> None:
        found, codes = find_dataclasses(source.tree), source.builder.codes
        makers = (code for code in codes if code.name.text == MAKER)
        by_text = dict(zip(texts_of(found), makers, strict=False))
        by_node: dict[object, Dataclass] = {each.node: each for each in found}
        for code in codes:
            if code.kind == CLASS_BODY and (own := by_node.get(source.definition_of(code))):
                self.by_body[code] = own
                texts = own.texts.items() if own.is_sure else ()
                self._makers[code] = {name: by_text[t] for name, t in texts if t in by_text}
                if "__slots__" in vars(own.skeleton):
                    slots = vars(own.skeleton)["__slots__"]
                    self.classes.copied_with_slots[code] = [*map(encode_text, slots)]

    def complete(self, predicted: PredictedClass, call: Call) -> bool:
        """False if it has to wait for inference."""
        own, made = self.by_body[predicted.code], {}
        for name, member in vars(own.skeleton).items():
            if name in self._makers[predicted.code]:
                maker = self._makers[predicted.code][name]
                names = [each.text for each in maker.variables[: maker.parameter_count()]]
                made[name] = call(maker, [self._argument(predicted, each) for each in names])
                # What is stored is a wrapper.
                made[name] = made[name] and (ANY if name == "__repr__" else made[name])
            elif name.startswith("__") and member is not object and name not in _OF_SKELETONS:
                made[name] = ANY
        if NOTHING in made.values():
            return False
        for statement in own.node.body:
            match statement:
                case ast.AnnAssign(ast.Name(name), value=ast.Call()) if name not in predicted.slots:
                    if name not in vars(own.skeleton):
                        predicted.stored.discard(encode_text(name))
                    elif own.defaults.get(name) is not statement.value:
                        made[encode_text(name)] = self._default(predicted, name)
        self.classes.note_generated(predicted, made)
        return True

    def own_methods(self, predicted: PredictedClass) -> list[Code]:
        """Those that no other class shares."""
        makers = [each for each in self._makers[predicted.code].values() if self._uses[each] == 1]
        return [code for maker in makers for code in maker.constants if isinstance(code, Code)]

    def _argument(self, predicted: PredictedClass, name: str) -> Prediction:
        if name.startswith("_dflt_"):
            return self._default(predicted, plain_text(name.removeprefix("_dflt_")))
        known = {
            "_HAS_DEFAULT_FACTORY": self.marker,
            "__dataclass_builtins_object__": self.world.atoms.constant(
                self.world.constant(types.OBJECT)
            ),
        }
        return known.get(name, ANY)

    def _default(self, predicted: PredictedClass, name: str) -> Prediction:
        node = self.by_body[predicted.code].defaults.get(name)
        for ancestor in self.classes.ancestry_of(predicted):
            body = self.by_body[ancestor.code].node.body if ancestor.code in self.by_body else []
            if node is not None and any(getattr(each, "value", None) is node for each in body):
                cell = self.classes.body_cell(ancestor, encode_text(name))
                return self.world.heap.read(cell) or ANY
        return self._evaluate(predicted.code, node)

    def _evaluate(self, body: Code, node: ast.expr | None) -> Prediction:
        match node:
            case ast.Constant(value):
                name = "None" if value is None else type(value).__name__
                return self.vocabulary.unknown(name) or ANY
            case ast.UnaryOp(ast.USub(), operand):
                return self._evaluate(body, operand)
            case ast.Attribute(owner, name):
                for each in self.classes.of_class_atoms(self._evaluate(body, owner)):
                    return self.classes.look_up(each, None, intern(name))[1] or ANY
        return ANY if node is None else global_named(self.world, body.module, node)
