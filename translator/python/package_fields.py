"""Fields for the classes of installed packages, whose methods inference may not all have seen.

An attribute without a field, or a value that its field cannot hold, would taint the instance.
"""

from interp.code import FIRST_VARIABLE, Code
from interp.instructions.encoding import decode
from interp.objects import plans
from interp.objects.instance import SLOT_MARK
from interp.objects.strings import W_Str, intern
from translator.annotator.predictions import ANY
from translator.python.classes import Classes, PredictedClass


def complete_fields(classes: Classes, predicted: PredictedClass) -> None:
    predicted.has_typed_fields = False
    for ancestor in classes.ancestry_of(predicted)[::-1]:
        names = [intern(SLOT_MARK + name) for name in ancestor.slots if not name.endswith("__")]
        for name in _stored_on_self(ancestor.code) if predicted.plan.has_dict else ():
            names += [] if classes.has_slot(predicted, name.text) else [name]
        for name in names:
            if len(predicted.fields) < plans.MAX_FIELDS and name not in predicted.fields:
                predicted.fields.append(name)
                classes.world.heap.write(predicted.field_cell(name), ANY)


def stores_by_name(classes: Classes, predicted: PredictedClass) -> bool:
    """Whether its constructor uses `setattr`, so that any field may hold anything."""
    return any(
        method.module.slot_names[method.ops[decoded.pc + 1]].text == "setattr"
        for method in _constructors(classes, predicted)
        for decoded in decode(method)
        if decoded.instruction.name == "load_global"
    )


def expects_taint(classes: Classes, predicted: PredictedClass) -> bool:
    """Whether it has more attributes than a plan has fields, or its constructor uses the dict."""
    return len(predicted.fields) >= plans.MAX_FIELDS or any(
        name.text == "__dict__"
        for method in _constructors(classes, predicted)
        for name in method.names
    )


def _constructors(classes: Classes, predicted: PredictedClass) -> list[Code]:
    return [
        method
        for ancestor in classes.ancestry_of(predicted)
        for method in ancestor.code.constants
        if isinstance(method, Code) and method.name.text == "__init__"
    ]


def _stored_on_self(body: Code) -> list[W_Str]:
    methods = [each for each in body.constants if isinstance(each, Code)]
    return [
        method.names[method.ops[decoded.next_pc - 1]]
        for method in sorted(methods, key=lambda method: method.name.text != "__init__")
        for decoded in decode(method)
        if decoded.instruction.name == "set_attribute" and decoded.reads[-1] == FIRST_VARIABLE
    ]
