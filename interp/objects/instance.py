"""Instances of user classes, and of the built-in types that have a `__dict__`.

An instance of a class that adopted its plan keeps its attributes in the typed fields of a native
subclass, with a bit in `present` for each one that is set. When it departs from the plan it is
tainted: the fields move to a dict. Other instances have `learned_fields`, or else a dict at once.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from interp.objects.base import W_Root
from interp.objects.plans import ClassPlan
from interp.objects.strings import W_Str
from interp.objects.table import W_Table
from translator.restricted.context import current
from translator.restricted.hints import (
    by_class,
    contained,
    extensible,
    foldable,
    inline,
    is_constant,
    natural,
    not_none,
    out_of_line,
    predicted,
    rare,
    stable,
)
from translator.restricted.words import WORD_MIN

if TYPE_CHECKING:
    from interp.finalization import Guardian
    from interp.objects.dicts import W_Dict
    from interp.objects.typeobject import W_Type
    from interp.profiling import Recording

TAINTED = WORD_MIN
# A value of `__slots__` is kept under its name after this mark, apart from the `__dict__`.
SLOT_MARK = "\x00"


class Storage:
    w_dict: W_Dict | None
    w_given_dict: W_Root | None = None  # what was assigned to `__dict__`, perhaps of a subclass
    slots: W_Table | None
    guardian: Guardian | None = None  # if the class has `__del__`
    # While not tainted: the fields that were set up to the last one that came out of turn.
    order: list[int] | None

    def __init__(self) -> None:
        self.w_dict = None
        self.slots = None
        self.order = None


@extensible
@stable
class W_Instance(W_Root):
    w_type: W_Type
    present: int
    storage: Storage | None

    @inline
    def start(self, w_type: W_Type, present: int) -> None:
        self.w_type = w_type
        self.present = present
        self.storage = None

    @predicted
    @inline
    def type_of(self) -> W_Type:
        w_pinned = pinned_class(self)
        if w_pinned is not None:
            # Assigning to `__class__` taints an instance.
            if not self.is_tainted():
                return w_pinned
            rare()
        return self.w_type

    # The translator gives each native class these three.
    @extensible
    @predicted
    def layout(self) -> ClassPlan | None:
        return None

    @extensible
    @predicted
    def load_field(self, index: int) -> W_Root:
        raise AssertionError

    @extensible
    @predicted
    def store_field(self, index: int, w_value: W_Root) -> bool:
        """False, with nothing stored, if the value is not of the field's type."""
        raise AssertionError

    def add_field(self, name: W_Str) -> int:
        """Its index, or -1 if the layout cannot grow."""
        return -1

    def release_fields(self) -> None:
        """Once it is tainted, they need keep nothing alive."""

    @inline
    def is_tainted(self) -> bool:
        return self.present < 0

    @by_class
    def get_own(self, name: W_Str) -> W_Root | None:
        plan = self.layout()
        if plan is not None and is_constant(plan) and is_constant(name):
            index = field_to_read(plan, name)
            if index >= 0 and self.present & (1 << index) != 0:
                natural(self.present)
                return self.load_field(index)
            if not self.is_tainted():
                return None
            rare()
        return self._get_own(name)

    @out_of_line
    def _get_own(self, name: W_Str) -> W_Root | None:
        if not self.is_tainted():
            index = field_index(not_none(self.layout()), name)
            if index < 0 or self.present & (1 << index) == 0:
                return None
            return self.load_field(index)
        storage = self.storage
        if storage is None:
            return None
        if _is_slot(name):
            return None if storage.slots is None else storage.slots.get(name)
        return None if storage.w_dict is None else storage.w_dict.get(name)

    @by_class
    def set_own(self, name: W_Str, w_value: W_Root | None) -> bool:
        plan = self.layout()
        if plan is not None and w_value is not None and is_constant(plan) and is_constant(name):
            index = field_to_write(plan, name, w_value)
            if index >= 0:
                if self._set_field(index, w_value, is_usually_set(plan, name)):
                    return True
                rare()
        return self._set_own(name, w_value)

    @inline
    def _set_field(self, index: int, w_value: W_Root, expects_value: bool) -> bool:
        present, bit = self.present, 1 << index
        is_set = present & bit != 0
        if is_constant(is_set):
            expects_value = is_set
        if expects_value:
            return is_set and natural(present) >= 0 and self.store_field(index, w_value)
        if present < 0 or not self.store_field(index, w_value):
            return False
        if not is_constant(present) or present > bit:
            self._note_order(index)
        self.present = present | bit
        return True

    def set_field(self, index: int, w_value: W_Root) -> bool:
        """For an instance that is not tainted. False if the value is not of the field's type."""
        return self._set_field(index, w_value, False)

    @out_of_line
    def _set_own(self, name: W_Str, w_value: W_Root | None) -> bool:
        if not _is_slot(name) and not self.w_type.has_dict:
            return False
        if not self.is_tainted():
            index = field_index(not_none(self.layout()), name)
            if index < 0 and w_value is not None:
                index = self.add_field(name)
            if index >= 0 and w_value is not None and self.set_field(index, w_value):
                return True
            self.taint()
        if (recording := _recording()) is not None:
            recording.note_store(self, name, w_value)
        table = self._table_for(name)
        if w_value is None:
            return table.remove(name) is not None
        table.put(name, w_value)
        return True

    @contained
    def _note_order(self, index: int) -> None:
        """Call this before a field's bit is set."""
        if self.present >> index & 1 == 0 and self.present >> index != 0:
            self._note_out_of_turn(index)

    @out_of_line
    def _note_out_of_turn(self, index: int) -> None:
        order = self._field_order()
        order.append(index)
        self._storage().order = order

    def _field_order(self) -> list[int]:
        order: list[int] = []
        rest = self.present
        if self.storage is not None and self.storage.order is not None:
            for index in self.storage.order:
                order.append(index)
                rest &= ~(1 << index)
        index = 0
        while rest >> index != 0:
            if rest >> index & 1 != 0:
                order.append(index)
            index += 1
        return order

    @out_of_line
    def taint(self) -> None:
        if self.is_tainted():
            return
        fields = not_none(self.layout()).fields
        for index in self._field_order():
            self._table_for(fields[index]).put(fields[index], self.load_field(index))
        self.present = TAINTED
        self.release_fields()
        if (recording := _recording()) is not None:
            recording.note_taint(self)

    def get_dict(self) -> W_Dict:
        self.taint()
        return self._dict()

    def set_dict(self, w_dict: W_Dict, w_given: W_Root) -> None:
        self.taint()
        storage = self._storage()
        storage.w_dict, storage.w_given_dict = w_dict, w_given

    def expect_finalizer(self) -> None:
        from interp import finalization

        self._storage().guardian = finalization.guard(self, False)

    def _storage(self) -> Storage:
        storage = self.storage
        if storage is None:
            storage = self.storage = Storage()
        return storage

    def _dict(self) -> W_Dict:
        from interp.objects.dicts import W_Dict

        storage = self._storage()
        if storage.w_dict is None:
            storage.w_dict = W_Dict()
        return storage.w_dict

    def _table_for(self, name: W_Str) -> W_Table:
        if not _is_slot(name):
            return self._dict()
        storage = self._storage()
        if storage.slots is None:
            storage.slots = W_Table()
        return storage.slots


@extensible
@stable
class W_Derived(W_Instance):
    """An instance of a user's subclass of a built-in type such as `list` or `int`."""

    w_plain: W_Root

    @inline
    def plain(self) -> W_Root:
        return self.w_plain


def _recording() -> Recording | None:
    from interp.engine import Engine

    return current(Engine).recording


def _is_slot(name: W_Str) -> bool:
    return len(name.text) > 0 and ord(name.text[0]) == ord(SLOT_MARK)


@foldable
def field_index(plan: ClassPlan, name: W_Str) -> int:
    fields = plan.fields
    for index in range(len(fields)):
        if fields[index] is name:
            return index
    hash_ = name.to_hash()
    for index in range(len(fields)):
        if fields[index].cached_hash == hash_ and fields[index].text == name.text:
            return index
    return -1


# Inference discovers a plan's fields, and how they are used, from these calls.
@predicted
def field_to_read(plan: ClassPlan, name: W_Str) -> int:
    return field_index(plan, name)


@predicted
def field_to_write(plan: ClassPlan, name: W_Str, w_value: W_Root) -> int:
    return field_index(plan, name)


@predicted
@inline
def pinned_class(w_instance: W_Instance) -> W_Type | None:
    """The class that all instances of its native class were made with, if that can be assumed."""
    return None


@predicted
def is_usually_set(plan: ClassPlan, name: W_Str) -> bool:
    """Whether the instruction that is being compiled is likely to replace a value."""
    return False
