"""What a build with `--instrument` records as it runs: types, failed guards and taints."""

from __future__ import annotations

from typing import Final

from interp import frame as frames
from interp.engine import Engine
from interp.frame import Frame
from interp.objects import types
from interp.objects.base import W_Root
from interp.objects.functions import W_Function
from interp.objects.instance import SLOT_MARK, W_Instance
from interp.objects.ints import W_Int
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.table import W_Table
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, new_array, nullable_array
from translator.restricted.context import current
from translator.restricted.hints import contained, inline, not_none, sketching

# An object that is used as a dict could have any number.
_MOST_ATTRIBUTES = 64


class Legend:
    """What the translator has numbered. Its texts are ready to be written as JSON."""

    file_name: str
    openings: Array[str]  # of the record about each place
    first_lines: Array[int]  # by code: the place that is its module's line 1, or -1
    class_names: Array[str]  # by plan


class Tally(W_Root):
    names: Final[list[str]]
    counts: Final[list[int]]

    def __init__(self) -> None:
        self.names = []
        self.counts = []

    def add(self, name: str, count: int) -> None:
        for index in range(len(self.names)):
            if self.names[index] == name:
                self.counts[index] += count
                return
        self.names.append(name)
        self.counts.append(count)


class Recording:
    legend: Final[Legend]
    # These three are by place.
    types: Final[Array[Tally | None]]
    taints: Final[Array[Tally | None]]
    failed_guards: Final[Array[int]]
    # By plan: for each attribute, a tally of what was stored in tainted instances.
    stores: Final[Array[W_Table | None]]
    new_taints: Tally | None  # since the last probe

    def __init__(self, legend: Legend) -> None:
        self.legend = legend
        self.types = nullable_array(Tally, len(legend.openings))
        self.taints = nullable_array(Tally, len(legend.openings))
        self.failed_guards = new_array(int, len(legend.openings))
        self.stores = nullable_array(W_Table, len(legend.class_names))
        self.new_taints = None

    def name_of(self, w_value: W_Root) -> str:
        if isinstance(w_value, W_Int):
            return "int"
        if isinstance(w_value, W_List):
            return _list_name(w_value)
        if isinstance(w_value, W_Instance) and (plan := w_value.layout()) is not None:
            return self.legend.class_names[plan.number]
        if w_value is w_None:
            return "None"
        w_type = w_value.type_of()
        if w_type is types.INT:
            return "long"
        return w_type.qualname if w_type.is_builtin else "other"

    def note_taint(self, w_instance: W_Instance) -> None:
        if self.new_taints is None:
            self.new_taints = Tally()
        self.new_taints.add(self.name_of(w_instance), 1)

    def note_store(self, w_instance: W_Instance, name: W_Str, w_value: W_Root | None) -> None:
        plan = w_instance.layout()
        if plan is None or w_value is None:
            return
        by_name = self.stores[plan.number]
        if by_name is None:
            by_name = self.stores[plan.number] = W_Table()
        key = W_Str(name.text[1:]) if name.text.startswith(SLOT_MARK) else name
        tally = by_name.get(key)
        if tally is None and by_name.size < _MOST_ATTRIBUTES:
            tally = Tally()
            by_name.put(key, tally)
        if isinstance(tally, Tally):
            tally.add(self.name_of(w_value), 1)


def _list_name(w_list: W_List) -> str:
    """By how it is stored, since that is what compiled code relies on."""
    if w_list.size == 0:
        return "list[]"
    if w_list.words is not None:
        return "list[int]"
    if w_list.floats is not None:
        return "list[float]"
    return "list" if w_list.bools is None else "list[bool]"


class Probe(W_Root):
    """A constant that instrumented code calls with a value."""

    place: Final[int]  # of the value, or -1
    line: Final[int]  # the place that is its line

    def __init__(self, place: int, line: int) -> None:
        self.place = place
        self.line = line

    @inline
    def type_of(self) -> W_Type:
        return types.OBJECT

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        if not sketching():
            _observe(self.place, self.line, args[0])
        return w_None


@contained
def _observe(place: int, line: int, w_value: W_Root) -> None:
    recording = not_none(current(Engine).recording)
    if place >= 0:
        _tally_at(recording.types, place).add(recording.name_of(w_value), 1)
    taints = recording.new_taints
    if taints is not None:
        recording.new_taints = None
        for name, count in zip(taints.names, taints.counts):  # noqa: B905
            _tally_at(recording.taints, line).add(name, count)


def _tally_at(tallies: Array[Tally | None], place: int) -> Tally:
    tally = tallies[place]
    if tally is None:
        tally = tallies[place] = Tally()
    return tally


# Compiled code calls these three in place of those in `frame`.
def guard_failed(frame: Frame) -> None:
    _count_failure(frame.code.number, frame.code.line_at(frame.pc), 1)
    frames.guard_failed(frame)


def entry_refused(frame: Frame) -> None:
    # This one stands for all the turns since the last attempt.
    _count_failure(frame.code.number, frame.code.line_at(frame.pc), max(frame.patience, 1))
    frames.entry_refused(frame)


def call_in_frame(w_function: W_Function, args: Array[W_Root]) -> W_Root:
    """The arguments fit none of the function's clones."""
    _count_failure(w_function.code.number, w_function.code.first_line, 1)
    return frames.call_in_frame(w_function, args)


def _count_failure(code_number: int, line: int, count: int) -> None:
    recording = not_none(current(Engine).recording)
    first = recording.legend.first_lines[code_number]
    if first >= 0:
        recording.failed_guards[first + max(line, 1) - 1] += count
