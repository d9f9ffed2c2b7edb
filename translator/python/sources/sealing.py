"""Finds the classes that cannot change, which compiled code then need not check.

A class is sealed if its statement runs once and the program can never hold it. One of
`twinpath.FrozenType` defends itself, so only the ways around its metaclass count.
"""

import ast
from dataclasses import dataclass

from interp.code import Code
from interp.host.loading import LoadedProgram
from interp.objects import types
from translator.python.classes import Classes, PredictedClass
from translator.python.sources.reach import Cause, Reach
from translator.python.sources.syntax import Source, plain_text


@dataclass(frozen=True)
class Verdict:
    cause: Cause | None  # None if the class is sealed
    is_frozen: bool
    can_freeze: bool = False  # whether `FrozenType` would seal it


def seal(loaded: LoadedProgram, sources: list[Source], classes: Classes) -> dict[Code, Verdict]:
    """Mark the classes that are sealed, and give the verdict on each of the program's own."""
    if classes.frozen_type is None:
        sources = [source for source in sources if not source.builder.is_library]
    by_module = {source.builder.module: source for source in sources}
    own = [each for each in classes.all.values() if each.code.module in by_module]
    if not own:
        return {}
    reach = Reach(loaded, sources, {plain_text(each.code.name.text) for each in own})
    verdicts: dict[Code, Verdict] = {}
    for predicted in own:  # bases come first
        source = by_module[predicted.code.module]
        name = plain_text(predicted.code.name.text)
        cause = _obstacle(predicted, source, classes)
        can_freeze = cause is None and reach.bypass is None and not predicted.plan.has_metaclass
        # A decorator is likely to change the class, which it then could not.
        can_freeze &= not getattr(source.definition_of(predicted.code), "decorator_list", None)
        if predicted.is_frozen:
            cause = cause or reach.bypass
        else:
            cause = cause or _given_away(predicted, source) or reach.cause_for(name)
        varying = {"__annotations__"}  # reading it may add it
        for each in classes.ancestry_of(predicted):
            if not each.is_frozen:
                varying |= reach.stored_in(plain_text(each.code.name.text))
        shadowed = varying & {name.text for name in predicted.fields}
        if cause is None and shadowed:
            cause = Cause(f"{min(shadowed)} is set both on a class and on its instances")
        predicted.is_sealed = predicted.plan.is_sealed = cause is None
        predicted.varying = frozenset(varying if cause is None else ())
        verdicts[predicted.code] = Verdict(cause, predicted.is_frozen, can_freeze)
    return verdicts


def _obstacle(predicted: PredictedClass, source: Source, classes: Classes) -> Cause | None:
    if source.definition_of(predicted.code) not in source.tree.body:
        return Cause("its statement is not at the top level of its module")
    for ancestor in classes.ancestry_of(predicted)[1:]:
        if not ancestor.is_sealed:
            return Cause(f"its base {plain_text(ancestor.code.name.text)} may change")
    return None


def _given_away(predicted: PredictedClass, source: Source) -> Cause | None:
    node = source.definition_of(predicted.code)
    assert isinstance(node, ast.ClassDef)
    if node.decorator_list or predicted.plan.has_metaclass:
        return Cause("it is given to a decorator or a metaclass")
    if predicted.twin.w_solid is not types.OBJECT:
        return Cause(f"it derives from {predicted.twin.w_solid.name}")
    return None
