"""Host primitives for what the whole process shares: the heap, Ctrl-C and standard input.

A watcher thread, which each backend writes, raises one alarm for Ctrl-C and for a heap that fills.
"""

import gc
import os
import resource
import select
import signal
import threading
from dataclasses import dataclass
from pathlib import Path

from translator.restricted.arrays import Bytes
from translator.restricted.host import T, Weak, primitive

# The alarm is raised when the heap becomes this full, and not again until it is rearmed.
ALARM_PERCENT = 85
WATCH_PERIOD_MS = 10
# A heap this full is looked at every millisecond, since a small one can fill within a period.
CLOSE_WATCH_PERCENT = 50
# The exit status when a second Ctrl-C finds the first one still waiting.
INTERRUPTED_STATUS = 130

_WATCHER = "twinpath/Watcher"
_RUNTIME = "invokestatic java/lang/Runtime.getRuntime()Ljava/lang/Runtime;"
_MEMORY = _RUNTIME + " invokevirtual java/lang/Runtime."


class Finalized:
    """The VM calls `finalize` once nothing reaches the object, and after it has cleared the weak
    references to it. That is on a thread with no context, so the method may only store fields. It
    must be called somewhere else too, or it is not translated."""

    def finalize(self) -> None:
        raise AssertionError

    def __del__(self) -> None:
        self.finalize()


@dataclass
class _Untranslated:
    is_interrupted: bool = False
    is_alarmed: bool = False


_state = _Untranslated()


def catch_interrupts() -> None:
    """Untranslated, the main thread's part of `start_watcher`."""
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: setattr(_state, "is_interrupted", True))


@primitive(f"invokestatic {_WATCHER}.start()V", "call Support::start_watching()void", pure=False)
def start_watcher() -> None:
    """From now on, Ctrl-C raises the alarm and does not end the process."""
    if threading.current_thread() is threading.main_thread():
        catch_interrupts()


@primitive(
    "getstatic twinpath/Support.alarm:Z",
    "volatile. ldsfld Support::alarm:bool",
    pure=False,
    only_reads=True,
)
def alarm_is_raised() -> bool:
    return _state.is_interrupted or _state.is_alarmed


@primitive(
    "iconst_1 putstatic twinpath/Support.alarm:Z",
    "int 1 volatile. stsfld Support::alarm:bool",
    pure=False,
)
def raise_alarm() -> None:
    """Any thread may. What it has written before is seen by the one that notices."""
    _state.is_alarmed = True


@primitive(
    "iconst_0 putstatic twinpath/Support.alarm:Z"
    f" getstatic {_WATCHER}.interrupted:Z ifeq calm"
    f" iconst_0 putstatic {_WATCHER}.interrupted:Z iconst_1 return calm: iconst_0",
    "int 0 volatile. stsfld Support::alarm:bool"
    " volatile. ldsfld Support::interrupted:bool brfalse calm"
    " int 0 volatile. stsfld Support::interrupted:bool int 1 return calm: int 0",
    pure=False,
)
def take_interrupt() -> bool:
    """Lower the alarm, and tell whether Ctrl-C raised it."""
    _state.is_alarmed = False
    was_interrupted, _state.is_interrupted = _state.is_interrupted, False
    return was_interrupted


@primitive(
    f"iconst_0 putstatic {_WATCHER}.warned:Z",
    "int 0 volatile. stsfld Support::warned:bool",
    pure=False,
)
def rearm_heap_alarm() -> None:
    """The watcher does so too, when it sees the heap less full. Untranslated, none watches."""


@primitive(
    f"{_MEMORY}totalMemory()J {_MEMORY}freeMemory()J lsub",
    "int 0 call System.GC::GetTotalMemory(bool)int",
    pure=False,
)
def heap_used() -> int:
    """In bytes, garbage included."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


@primitive(
    f"{_MEMORY}maxMemory()J",
    "call System.GC::GetGCMemoryInfo()MemoryInfo box MemoryInfo unbox MemoryInfo"
    " call.instance MemoryInfo::get_TotalAvailableMemoryBytes()int",
    pure=False,
)
def heap_limit() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


@primitive("invokestatic java/lang/System.gc()V", "call System.GC::Collect()void", pure=False)
def collect_garbage() -> None:
    gc.collect()


@primitive(
    "new java/lang/ref/WeakReference dup $0"
    " invokespecial java/lang/ref/WeakReference.<init>(LObject;)V",
    "newobj System.WeakReference::.ctor(object)void",
    pure=False,
)
def weak_new(target: object) -> Weak:
    return Weak(target)


@primitive(
    "invokevirtual java/lang/ref/Reference.get()LObject;",
    "callvirt System.WeakReference::get_Target()object",
    pure=False,
)
def weak_get(reference: Weak, class_: type[T]) -> T | None:
    """The target, or None once it has been collected."""
    target: T | None = reference()
    return target


@primitive(
    f"invokestatic {_WATCHER}.read([BI)I",
    "call Support::read([byte,int32)int32",
    narrow="milliseconds return",
    pure=False,
)
def read_input(data: Bytes, milliseconds: int) -> int:
    """Read from standard input into the start of `data`. The count, which is 0 at the end; or -1
    if nothing came in time, and the read goes on and the next call must pass the same array."""
    if not select.select([0], [], [], milliseconds / 1000)[0]:
        return -1
    chunk = os.read(0, len(data))
    data[: len(chunk)] = chunk
    return len(chunk)


@primitive(
    "new java/lang/String dup new java/io/FileInputStream dup text /proc/self/cmdline"
    " invokespecial java/io/FileInputStream.<init>(LString;)V"
    " invokevirtual java/io/InputStream.readAllBytes()[B text ISO-8859-1"
    " invokespecial java/lang/String.<init>([BLString;)V return"
    " catch java/io/IOException pop aconst_null",
    "text /proc/self/cmdline call System.IO.File::Exists(str)bool brtrue found ldnull return"
    " found: text /proc/self/cmdline call System.Text.Encoding::get_Latin1()System.Text.Encoding"
    " call System.IO.File::ReadAllText(str,System.Text.Encoding)str",
    pure=False,
)
def command_line() -> str | None:
    """Every word that started the process, each ended by a zero, with a unit for each byte. None
    if the system does not tell."""
    path = Path("/proc/self/cmdline")
    return path.read_bytes().decode("latin-1") if path.exists() else None
