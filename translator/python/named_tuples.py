"""Predicts named tuples from their models; see `interp.host.named_tuples`."""

from interp.code import Code, ModuleCode
from interp.host.named_tuples import MODEL_MARK, STATEMENT_MARK
from interp.modules.collections.helpers import W_TupleGetter
from interp.objects import names, plans, types
from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.python.classes import Classes, PredictedClass

_ADDED = """_fields _field_defaults _make _replace _asdict __repr__ __getnewargs__ __match_args__
    __annotations__ __doc__""".split()


class NamedTuples:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self.world = classes.world
        self._models: dict[tuple[ModuleCode, int], PredictedClass] = {}

    def declare(self, code: Code) -> PredictedClass | None:
        """None unless it is the body of a model, or of the statement that one was made for."""
        model = self._models.get((code.module, code.first_line))
        is_model = code.name.text.endswith(MODEL_MARK)
        if not is_model and (model is None or not _has_statement(model.code)):
            return None
        self.classes.copied_with_slots[code] = []
        base = self.world.atoms.constant(self.world.constant(types.TUPLE))
        predicted = self.classes.declare(code, [base], NOTHING)
        assert predicted is not None
        model = self._models.setdefault((code.module, code.first_line), predicted)
        predicted.plan.name = model.code.name.text.removesuffix(MODEL_MARK)
        predicted.plan.adopter = plans.RESULT if _has_statement(model.code) else plans.COPY
        made = dict.fromkeys(_ADDED, ANY)
        if not is_model:
            made["__new__"] = self.classes.look_up(model, None, names.NEW)[1]
        (constructor,) = (each for each in model.code.constants if isinstance(each, Code))
        getter = self.classes.runtime.class_name(W_TupleGetter)
        for index, name in enumerate(constructor.variables[1:]):
            made[name.text] = self.world.atoms.made_at(getter, index)
        self.classes.note_generated(predicted, made)
        return predicted

    def made_by_call(self, module: ModuleCode, line: int) -> Prediction:
        model = self._models.get((module, line))
        return ANY if model is None else model.class_atom


def _has_statement(model: Code) -> bool:
    """Whether it is the model of a subclass of `NamedTuple`, and not of a call."""
    return any(name.text == STATEMENT_MARK for name in model.names)
