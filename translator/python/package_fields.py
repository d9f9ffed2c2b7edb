"""Fields for the classes of installed packages, whose methods inference may not all have seen.

An attribute without a field, or a value that its field cannot hold, would taint the instance.
"""

from interp.code import FIRST_VARIABLE, Code
from interp.instructions.encoding import decode
from interp.objects import plans
from interp.objects.strings import W_Str
from translator.annotator.predictions import ANY
from translator.python.classes import Classes, PredictedClass


def complete_fields(classes: Classes, predicted: PredictedClass) -> None:
    predicted.has_typed_fields = False
    for ancestor in classes.ancestry_of(predicted)[::-1] if predicted.plan.has_dict else ():
        for name in _stored_on_self(ancestor.code):
            has_room = len(predicted.fields) < plans.MAX_FIELDS
            if has_room and name not in predicted.fields:
                predicted.fields.append(name)
                classes.world.heap.write(predicted.field_cell(name), ANY)


def _stored_on_self(body: Code) -> list[W_Str]:
    methods = [each for each in body.constants if isinstance(each, Code)]
    return [
        method.names[method.ops[decoded.next_pc - 1]]
        for method in sorted(methods, key=lambda method: method.name.text != "__init__")
        for decoded in decode(method)
        if decoded.instruction.name == "set_attribute" and decoded.reads[-1] == FIRST_VARIABLE
    ]
