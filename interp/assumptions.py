"""What compiled code takes for granted about globals and classes, in place of guarding each use.

A global that is assigned once, or a method, is expected to stay the object that it first was. That
object is pinned, for good. Whatever could break an assumption checks it again, and each compiled
function has a count of its broken ones, which it tests after it has run other code.

Nothing can depend on a module that has not started or on a class that does not exist, so until
then the assumptions about them count as holding.
"""

from __future__ import annotations

from interp.code import Code, ModuleCode
from interp.engine import Engine
from interp.objects.base import NO_ARGS, W_Root
from interp.objects.functions import W_Function
from interp.objects.module import Globals, W_Module
from interp.objects.plans import ClassPlan, PlannedLookup
from interp.objects.properties import W_Property
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, new_array, nullable_array
from translator.restricted.context import current
from translator.restricted.hints import inline, not_none, out_of_line, pure

# What is expected: that constant, a function of that code, a property with such a getter, the
# class that follows that plan, or that module.
CONSTANT, FUNCTION, PROPERTY, CLASS, MODULE = range(5)


class Assumption:
    number: int
    users: Array[int]  # the numbers of the compiled functions that rely on it
    # It is about a global, or else about the class of a plan or what a lookup finds there.
    home: ModuleCode | None = None
    slot: int = 0
    is_own: bool = False  # whether a builtin will not do in the global's place
    owner: ClassPlan | None = None
    lookup: PlannedLookup | None = None

    kind: int
    w_constant: W_Root | None = None
    code: Code | None = None
    plan: ClassPlan | None = None
    module: ModuleCode | None = None


class Assumptions:
    """All of a program's."""

    function_count: int
    by_slot: Array[Array[Assumption | None]]  # for each module
    by_plan: Array[Array[Assumption]]  # those that a change to its class can break
    every: Array[Assumption]


def start(assumptions: Assumptions) -> None:
    engine = current(Engine)
    engine.pins = nullable_array(W_Root, len(assumptions.every))
    engine.is_broken = new_array(bool, len(assumptions.every))
    engine.broken_counts = new_array(int, assumptions.function_count)
    engine.first_globals = nullable_array(Globals, len(assumptions.by_slot))
    engine.has_held = new_array(bool, len(assumptions.by_plan))


@inline
def hold(function: int) -> bool:
    return current(Engine).broken_counts[function] == 0


@pure
def pinned(number: int) -> W_Root:
    return not_none(current(Engine).pins[number])


@pure
def pinned_getter(number: int) -> W_Root:
    w_property = current(Engine).pins[number]
    assert isinstance(w_property, W_Property)
    return w_property.w_get


@pure
def first_globals(number: int) -> Globals | None:
    """Those that a module ran with first. Fast paths run with no others."""
    return current(Engine).first_globals[number]


@pure
def stand_in(code: Code) -> W_Function:
    """All that a frame needs of a function that has no closure."""
    return W_Function(code, not_none(first_globals(code.module.number)), NO_ARGS, NO_ARGS)


def globals_made(globals_: Globals) -> None:
    engine, number = current(Engine), globals_.module.number
    if number >= 0 and engine.first_globals[number] is None:
        engine.first_globals[number] = globals_
        for slot in range(len(globals_.own)):
            global_changed(globals_, slot)


def global_changed(globals_: Globals, slot: int) -> bool:
    """True if something is assumed about it."""
    assumptions, number = current(Engine).program.assumptions, globals_.module.number
    if assumptions is None or number < 0:
        return False
    assumption = assumptions.by_slot[number][slot]
    if assumption is not None:
        _check(assumption)
    return assumption is not None


def plan_changed(plan: ClassPlan) -> None:
    """Call this after any change to a class that was made to that plan."""
    assumptions = current(Engine).program.assumptions
    if assumptions is not None:
        for assumption in assumptions.by_plan[plan.number]:
            _check(assumption)


def check_all() -> None:
    assumptions = current(Engine).program.assumptions
    if assumptions is not None:
        for assumption in assumptions.every:
            _check(assumption)


@out_of_line
def _check(assumption: Assumption) -> None:
    engine, is_broken = current(Engine), not _holds(assumption)
    if is_broken != engine.is_broken[assumption.number]:
        engine.is_broken[assumption.number] = is_broken
        for function in assumption.users:
            engine.broken_counts[function] += 1 if is_broken else -1


def _holds(assumption: Assumption) -> bool:
    engine, home = current(Engine), assumption.home
    if home is not None:
        globals_ = first_globals(home.number)
        if globals_ is None:
            return True
        values = globals_.own if assumption.is_own else globals_.visible
        return _pin(assumption, values[assumption.slot])
    plan, lookup = not_none(assumption.owner), assumption.lookup
    w_class = engine.plan_holders[plan.number]
    if w_class is None or w_class.plan is not plan:
        return not engine.has_held[plan.number]
    engine.has_held[plan.number] = True
    if lookup is None:
        return _pin(assumption, w_class)
    return _pin(assumption, w_class.search(lookup.name, plan.position_after(lookup.after)))


def _pin(assumption: Assumption, w_value: W_Root | None) -> bool:
    pins = current(Engine).pins
    if w_value is None or not _is_expected(assumption, w_value):
        return False
    if pins[assumption.number] is None:
        pins[assumption.number] = w_value
    return pins[assumption.number] is w_value


def _is_expected(assumption: Assumption, w_value: W_Root) -> bool:
    kind = assumption.kind
    if kind == CONSTANT:
        return w_value is assumption.w_constant
    if kind == CLASS:
        return isinstance(w_value, W_Type) and w_value.plan is assumption.plan
    if kind == MODULE:
        module = not_none(assumption.module)
        if not isinstance(w_value, W_Module) or w_value.module is not module:
            return False
        return w_value.globals is first_globals(module.number)
    if kind == PROPERTY:
        if not isinstance(w_value, W_Property):
            return False
        w_value = w_value.w_get
    code = not_none(assumption.code)
    if not isinstance(w_value, W_Function) or w_value.code is not code:
        return False
    return w_value.globals is first_globals(code.module.number)
