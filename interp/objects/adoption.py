"""Keeps what is derived from a class true as the class changes: above all, whether its plan holds.

Only the newest class that a statement has made can hold its plan, so in compiled code equal plans
mean the same class. A sealed plan stays with the first.
"""

from __future__ import annotations

from interp import assumptions
from interp.engine import Engine
from interp.objects import names, plans, subclasses, types
from interp.objects.base import W_Root
from interp.objects.descriptors import W_Slot
from interp.objects.functions import W_Function
from interp.objects.plans import ClassPlan, PlannedLookup
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import nullable_array
from translator.restricted.context import current
from translator.restricted.surroundings import end_process


def adopt(w_class: W_Type, plan: ClassPlan) -> None:
    holders = current(Engine).plan_holders
    w_previous = holders[plan.number]
    if w_previous is not None and plan.is_sealed:
        return  # its module runs again
    holders[plan.number] = w_class
    if w_previous is not None:
        class_changed(w_previous, None)
    w_class.origin = plan
    w_class.planned = nullable_array(W_Root, len(plan.lookups))
    class_changed(w_class, None)


def await_class(plan: ClassPlan) -> None:
    """The next class that is made under the plan's name is to adopt it."""
    current(Engine).awaited_plan = plan


def class_made(w_class: W_Type) -> None:
    engine = current(Engine)
    plan = engine.awaited_plan
    if plan is not None and plan.name == w_class.name:
        engine.awaited_plan = None
        adopt(w_class, plan)
    else:
        class_changed(w_class, None)


def check_all() -> None:
    for w_class in current(Engine).plan_holders:
        if w_class is not None:
            _check_plan(w_class, None)
    assumptions.check_all()


def class_changed(w_class: W_Type, name: W_Str | None) -> None:
    """Call this after changing that attribute of a class, or with None for any other change."""
    engine, plan = current(Engine), w_class.origin
    engine.last_version += 1
    w_class.version = engine.last_version
    if name is None or name.text.startswith("__"):
        w_class.by_identity = (
            _is_inherited_from_object(w_class, names.EQ)
            and _is_inherited_from_object(w_class, names.NE)
            and _is_inherited_from_object(w_class, names.HASH)
        )
        w_class.has_finalizer = w_class.search(names.DEL, 0) is not None
        _note_new(w_class)
    _check_plan(w_class, name)
    if plan is not None:
        assumptions.plan_changed(plan)
    if w_class.w_solid is types.TYPE and (name is None or name.text == names.CALL.text):
        check_all()
    if w_class.heirs is not None:
        for w_subclass in subclasses.dependents(w_class):
            class_changed(w_subclass, name)


def _is_inherited_from_object(w_class: W_Type, name: W_Str) -> bool:
    return w_class.search(name, 0) is types.OBJECT.members.get(name)


def _note_new(w_class: W_Type) -> None:
    if not _is_inherited_from_object(w_class, names.NEW):
        w_class.overrode_new = True
    elif w_class.overrode_new or w_class.bases[0].overrode_new:
        # No plan foresees a class that finds `object.__new__` and yet counts as overriding it.
        w_class.overrode_new = True
        check_not_sealed(w_class.plan, w_class)
        w_class.origin = w_class.plan = None


def _check_plan(w_class: W_Type, name: W_Str | None) -> None:
    plan = w_class.origin
    if plan is None:
        return
    if w_class.plan is None:
        name = None
    holds = name is not None or _has_planned_ancestry(w_class, plan)
    for index, lookup in enumerate(plan.lookups):
        if holds and (name is None or name.text == lookup.name.text):
            w_found = w_class.search(lookup.name, plan.position_after(lookup.after))
            w_class.planned[index] = w_found
            holds = _is_expected(w_found, lookup, w_class)
    if not holds:
        check_not_sealed(w_class.plan, w_class)
    w_class.plan = plan if holds else None


def check_not_sealed(plan: ClassPlan | None, w_class: W_Type) -> None:
    """Call this when a class or an instance leaves that plan. No guard would notice if it is
    sealed, and the change cannot be undone, so the program must not go on."""
    from interp.modules import streams

    if plan is not None and plan.is_sealed:
        streams.flush_output()
        streams.write_error(
            f"NotImplementedError: changing the frozen class '{w_class.name}' by a way around its "
            "metaclass that the program's source does not spell out\n"
        )
        end_process(1)


def _has_planned_ancestry(w_class: W_Type, plan: ClassPlan) -> bool:
    if plan.has_metaclass:
        w_call = w_class.w_type.search(names.CALL, 0)
        if w_call is not types.TYPE.members.get(names.CALL) and not plan.calls_metaclass:
            return False
    elif w_class.w_type is not types.TYPE or w_class.is_abstract:
        return False
    if len(w_class.mro) != len(plan.mro) or w_class.has_dict != plan.has_dict:
        return False
    holders = current(Engine).plan_holders
    for index, ancestor in enumerate(plan.mro):
        w_expected = ancestor.w_builtin if ancestor.plan is None else holders[ancestor.plan.number]
        if w_class.mro[index] is not w_expected:
            return False
    return True


def _is_expected(w_found: W_Root | None, lookup: PlannedLookup, w_class: W_Type) -> bool:
    from interp.modules.collections.helpers import W_TupleGetter

    if lookup.kind == plans.ITEM:
        return isinstance(w_found, W_TupleGetter) and w_found.index == lookup.index
    if lookup.kind == plans.NOTHING:
        return w_found is None
    if lookup.kind == plans.CONSTANT:
        return w_found is lookup.w_constant
    if lookup.kind == plans.FUNCTION:
        return isinstance(w_found, W_Function) and w_found.code is lookup.code
    if lookup.kind == plans.SLOT:
        if not isinstance(w_found, W_Slot) or not w_class.is_subtype(w_found.w_owner):
            return False
        return lookup.w_constant is not None and w_found.w_key.equals(lookup.w_constant)
    return True
