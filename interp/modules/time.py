"""The clocks of the `time` module, and `sleep`. `library/_calendar_time.py` has the rest."""

from __future__ import annotations

from interp import interrupts
from interp.modules.registry import BuiltinModule
from interp.objects import attributes, errors, numbers
from interp.objects.base import W_Root
from interp.objects.float_parts import is_nan
from interp.objects.floats import W_Float
from interp.objects.strings import W_Str
from translator.restricted import host
from translator.restricted.hints import contained

MODULE = BuiltinModule("time", home=__name__)
CALENDAR = "_calendar_time"
_BORROWED = (
    " struct_time gmtime localtime mktime strftime strptime asctime ctime timezone altzone"
    " daylight tzname get_clock_info _STRUCT_TM_ITEMS "
)
CALENDAR_NAMES = frozenset(_BORROWED.split())

_NS_PER_MS = 1000000
_LONGEST_SLEEP = 9223372036.0


@MODULE.function("__getattr__")
def borrowed(name: W_Str, /) -> W_Root:
    from interp.importing import import_by_name

    if f" {name.text} " not in _BORROWED:
        raise errors.attribute_error(f"module 'time' has no attribute '{name.text}'")
    return attributes.get_attribute(import_by_name(CALENDAR), name)


def _seconds(nanoseconds: int) -> float:
    return float(nanoseconds) / 1e9


@MODULE.function()
@contained
def time() -> float:
    return _seconds(host.wall_clock_ns())


@MODULE.function()
@contained
def time_ns() -> int:
    return host.wall_clock_ns()


# The hosts have no common measure of processor time, so `process_time` counts elapsed time.
@MODULE.function("thread_time")
@MODULE.function("process_time")
@MODULE.function("perf_counter")
@MODULE.function()
@contained
def monotonic() -> float:
    return _seconds(host.monotonic_ns())


@MODULE.function("process_time_ns")
@MODULE.function("perf_counter_ns")
@MODULE.function()
@contained
def monotonic_ns() -> int:
    return host.monotonic_ns()


@MODULE.function()
def sleep(w_seconds: W_Root, /) -> None:
    w_plain = w_seconds.plain()
    seconds = (
        w_plain.value if isinstance(w_plain, W_Float) else float(numbers.to_clamped(w_seconds))
    )
    if is_nan(seconds):
        raise errors.value_error("Invalid value NaN (not a number)")
    if abs(seconds) > _LONGEST_SLEEP:
        raise errors.overflow_error("timestamp too large to convert to C _PyTime_t")
    if seconds < 0.0:
        raise errors.value_error("sleep length must be non-negative")
    remaining = -int(host.float_floor(-seconds * 1000.0))
    end = host.monotonic_ns() // _NS_PER_MS + remaining + int(remaining > 0)
    while remaining > 0:
        host.sleep_ms(min(remaining, interrupts.NAP_MS))
        interrupts.poll()
        remaining = end - host.monotonic_ns() // _NS_PER_MS
