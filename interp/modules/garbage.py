"""The `gc` module. The VM collects whatever it is told, as CPython's reference counts do."""

from __future__ import annotations

from interp import finalization, uncaught
from interp.engine import Engine
from interp.modules import weak_references
from interp.modules.registry import BuiltinModule
from interp.objects import errors, lists, space, types
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.ints import new_int
from interp.objects.singletons import w_None
from interp.objects.strings import intern, new_str
from interp.objects.tuples import W_Tuple
from translator.restricted import process
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current

_NAME, _CALLBACKS, _GARBAGE = intern("gc"), intern("callbacks"), intern("garbage")
_ATOMS = array_of(
    W_Root,
    [types.NONE, types.BOOL, types.INT, types.FLOAT, types.COMPLEX, types.STR, types.BYTES]
    + [types.BYTEARRAY, types.RANGE, types.OBJECT],
)


def _start(w_members: W_Dict) -> None:
    w_members.put(_CALLBACKS, lists.W_List())
    w_members.put(_GARBAGE, lists.W_List())


GC = BuiltinModule("gc", _start, home=__name__)


@GC.function()
def collect(generation: int = 2) -> int:
    """The result counts only the objects that had weak references or finalizers."""
    if not 0 <= generation <= 2:
        raise errors.value_error("invalid generation")
    engine = current(Engine)
    _announce("start", generation, 0)
    engine.w_returned = w_None
    process.collect_garbage()
    engine.anchors().sweep()
    count = weak_references.run_callbacks() + finalization.run_due(False)
    _announce("stop", generation, count)
    return count


def _announce(phase: str, generation: int, count: int) -> None:
    w_module = current(Engine).modules.get(_NAME)
    w_callbacks = None if w_module is None else w_module.get_own(_CALLBACKS)
    if not isinstance(w_callbacks, lists.W_List):
        return
    w_details = W_Dict()
    w_details.put(new_str("generation"), new_int(generation))
    w_details.put(new_str("collected"), new_int(count))
    w_details.put(new_str("uncollectable"), new_int(0))
    for w_callback in w_callbacks.to_array():
        try:
            space.call2(w_callback, new_str(phase), w_details)
        except OperationError as error:
            uncaught.report_ignored(error, w_callback)


@GC.function()
def enable() -> None:
    current(Engine).collects_cycles = True


@GC.function()
def disable() -> None:
    current(Engine).collects_cycles = False


@GC.function()
def isenabled() -> bool:
    return current(Engine).collects_cycles


def _thresholds() -> Array[int]:
    engine = current(Engine)
    thresholds = engine.collection_thresholds
    if thresholds is None:
        thresholds = engine.collection_thresholds = array_of(int, [700, 10, 10])
    return thresholds


@GC.function()
def get_threshold() -> W_Root:
    first, second, third = _thresholds()[0], _thresholds()[1], _thresholds()[2]
    return W_Tuple(array_of(W_Root, [new_int(first), new_int(second), new_int(third)]))


@GC.function()
def set_threshold(
    first: int, w_second: W_Root | None = None, w_third: W_Root | None = None, /
) -> None:
    thresholds = _thresholds()
    thresholds[0] = first
    if w_second is not None:
        thresholds[1] = space.to_word(w_second)
    if w_third is not None:
        thresholds[2] = space.to_word(w_third)


@GC.function()
def is_tracked(w_object: W_Root, /) -> bool:
    """Whether it is of a kind that can hold other objects."""
    for w_type in _ATOMS:
        if w_object.type_of() is w_type:
            return False
    return True
