"""Fields for the instances of a class that has no plan, such as one that a decorator has made.

The class learns its fields as attributes are first set. They hold any value, and the instance is
tainted in the usual ways.
"""

from __future__ import annotations

from interp.objects.base import W_Root
from interp.objects.instance import W_Instance
from interp.objects.plans import ClassPlan
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from translator.restricted.arrays import Array, copy_items, new_array
from translator.restricted.context import current
from translator.restricted.hints import not_none, out_of_line

_IN_PLACE, _MOST_FIELDS = 6, 32


def empty_layout() -> ClassPlan:
    layout = ClassPlan()
    layout.fields = new_array(W_Str, 0)
    return layout


class W_Learner(W_Instance):
    w_first: W_Root
    w_second: W_Root
    w_third: W_Root
    w_fourth: W_Root
    w_fifth: W_Root
    w_sixth: W_Root
    others: Array[W_Root] | None = None

    def layout(self) -> ClassPlan | None:
        return self.w_type.learned

    def load_field(self, index: int) -> W_Root:
        if index < 3:
            return self.w_first if index == 0 else self.w_second if index == 1 else self.w_third
        if index < _IN_PLACE:
            return self.w_fourth if index == 3 else self.w_fifth if index == 4 else self.w_sixth
        return not_none(self.others)[index - _IN_PLACE]

    def store_field(self, index: int, w_value: W_Root) -> bool:
        if index == 0:
            self.w_first = w_value
        elif index == 1:
            self.w_second = w_value
        elif index == 2:
            self.w_third = w_value
        elif index == 3:
            self.w_fourth = w_value
        elif index == 4:
            self.w_fifth = w_value
        elif index == 5:
            self.w_sixth = w_value
        else:
            self._others_up_to(index - _IN_PLACE)[index - _IN_PLACE] = w_value
        return True

    def release_fields(self) -> None:
        self.others = None
        for index in range(_IN_PLACE):
            self.store_field(index, w_None)

    def _others_up_to(self, index: int) -> Array[W_Root]:
        others = self.others
        if others is not None and index < len(others):
            return others
        longer = self.others = new_array(W_Root, len(not_none(self.layout()).fields) - _IN_PLACE)
        if others is not None:
            copy_items(others, 0, longer, 0, len(others))
        return longer

    @out_of_line
    def add_field(self, name: W_Str) -> int:
        from interp.engine import Engine

        layout, engine = not_none(self.layout()), current(Engine)
        count = len(layout.fields)
        if count == _MOST_FIELDS:
            return -1
        fields = new_array(W_Str, count + 1)
        copy_items(layout.fields, 0, fields, 0, count)
        fields[count], layout.fields = name, fields
        # The attribute cache may know the name as that of no field.
        self.w_type.version = engine.last_version = engine.last_version + 1
        return count
