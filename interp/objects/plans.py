"""What the translator predicts about a class statement. These objects are program constants.

A class that turns out as predicted adopts its plan: its instances are then of a native class with
typed fields, and compiled code relies on the plan's lookups after one comparison. Any change to
the class or a base checks the plan again; see `adoption`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from interp.objects.base import W_Root
from interp.objects.strings import W_Str
from translator.restricted.arrays import Array

if TYPE_CHECKING:
    from interp.code import Code
    from interp.objects.instance import W_Instance
    from interp.objects.typeobject import W_Type

# What a lookup is expected to find.
ANYTHING, NOTHING, CONSTANT, FUNCTION, SLOT, ITEM = range(6)
MAX_FIELDS = 62
# Which class adopts a plan: the statement's result; the same, before its metaclass is done with it
# and may make instances; or the copy that a decorator makes.
RESULT, UNFINISHED, COPY = range(3)


class PlannedLookup:
    name: W_Str
    after: ClassPlan | None  # for `super`: the search starts past this class
    kind: int
    w_constant: W_Root | None  # the CONSTANT, or the key of the SLOT
    code: Code | None  # of the FUNCTION
    index: int = 0  # of the ITEM that a named tuple's descriptor gets


class Ancestor:
    """An entry of a predicted method resolution order: a built-in type or a class statement."""

    w_builtin: W_Type | None
    plan: ClassPlan | None


class ClassPlan:
    number: int  # among the program's plans
    mro: Array[Ancestor]
    has_dict: bool
    name: str
    adopter: int = RESULT
    has_metaclass: bool  # of its own
    calls_metaclass: bool = False  # else calling the class is left to `type`
    # Nothing can make the class lose the plan, so its instances need no comparison at all.
    is_sealed: bool = False
    lookups: Array[PlannedLookup]
    fields: Array[W_Str]  # in the order in which they are expected to be set
    allocate: Callable[[], W_Instance]

    def position_after(self, after: ClassPlan | None) -> int:
        """Where in the method resolution order a lookup starts."""
        for index in range(len(self.mro)):
            if after is not None and self.mro[index].plan is after:
                return index + 1
        return 0
