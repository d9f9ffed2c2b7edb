"""The clocks of the `time` module, and `sleep`. `library/_calendar_time.py` has the rest."""

from __future__ import annotations

from interp import interrupts
from interp.engine import Engine
from interp.modules.registry import BuiltinModule
from interp.objects import attributes, errors, numbers
from interp.objects.base import W_Root
from interp.objects.float_parts import is_nan
from interp.objects.floats import W_Float
from interp.objects.strings import W_Str
from translator.restricted import host, processor_time
from translator.restricted.context import current
from translator.restricted.hints import contained

MODULE = BuiltinModule("time", home=__name__)
CALENDAR = "_calendar_time"
_BORROWED = (
    " struct_time gmtime localtime mktime strftime strptime asctime ctime timezone altzone"
    " daylight tzname tzset clock_gettime clock_gettime_ns"
    " CLOCK_REALTIME CLOCK_MONOTONIC CLOCK_PROCESS_CPUTIME_ID CLOCK_THREAD_CPUTIME_ID"
    " get_clock_info _STRUCT_TM_ITEMS "
)
CALENDAR_NAMES = frozenset(_BORROWED.split())

LONGEST_WAIT = 9223372036.0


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


@MODULE.function("perf_counter")
@MODULE.function()
@contained
def monotonic() -> float:
    return _seconds(host.monotonic_ns())


@MODULE.function("perf_counter_ns")
@MODULE.function()
@contained
def monotonic_ns() -> int:
    return host.monotonic_ns()


@MODULE.function()
def process_time() -> float:
    return _seconds(process_time_ns())


@MODULE.function()
def process_time_ns() -> int:
    counted, lag = processor_time.process_cpu_ns(), processor_time.process_cpu_lag_ns()
    if lag == 0:
        return counted
    # The thread's finer clock fills in between the steps, so that short work takes some time.
    engine, own = current(Engine), processor_time.thread_cpu_ns()
    estimate = engine.last_process_ns + max(own - engine.last_thread_ns, 0)
    engine.last_process_ns, engine.last_thread_ns = max(counted, min(estimate, counted + lag)), own
    return engine.last_process_ns


@MODULE.function()
def thread_time() -> float:
    return _seconds(thread_time_ns())


@MODULE.function()
def thread_time_ns() -> int:
    spent = processor_time.thread_cpu_ns()
    if spent < 0:
        raise errors.unsupported("time.thread_time on this system")
    return spent


def to_nanoseconds(w_seconds: W_Root) -> int:
    """Rounded away from zero."""
    w_plain = w_seconds.plain()
    seconds = (
        w_plain.value if isinstance(w_plain, W_Float) else float(numbers.to_clamped(w_seconds))
    )
    if is_nan(seconds):
        raise errors.value_error("Invalid value NaN (not a number)")
    if abs(seconds) > LONGEST_WAIT:
        if isinstance(w_plain, W_Float):
            raise errors.overflow_error("timestamp out of range for platform time_t")
        raise errors.overflow_error("timestamp too large to convert to C _PyTime_t")
    size = -int(host.float_floor(-abs(seconds) * 1e9))
    return -size if seconds < 0.0 else size


@MODULE.function()
def sleep(w_seconds: W_Root, /) -> None:
    duration, start = to_nanoseconds(w_seconds), host.monotonic_ns()
    if duration < 0:
        raise errors.value_error("sleep length must be non-negative")
    interrupts.pause(interrupts.milliseconds_left(start, duration))
    while (remaining := interrupts.milliseconds_left(start, duration)) > 0:
        interrupts.pause(remaining)
