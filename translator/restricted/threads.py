"""Host primitives for threads. What one writes before it releases a semaphore or a mutex is
seen by the one that then acquires it."""

import os
import threading
import traceback
from collections.abc import Callable
from typing import Any, cast

from translator.restricted.host import Handle, primitive

JVM_WORKER = "twinpath/Worker"
LONGEST_WAIT_MS = (1 << 31) - 1

_SEMAPHORE, _UNIT = "java/util/concurrent/Semaphore", "java/util/concurrent/TimeUnit"
_MUTEX = "java/util/concurrent/locks/ReentrantLock"
# The interrupt belongs to the application whose thread this is.
_KEEP_INTERRUPT = (
    "catch java/lang/InterruptedException pop invokestatic java/lang/Thread.yield()V"
    " invokestatic java/lang/Thread.currentThread()Ljava/lang/Thread;"
    " invokevirtual java/lang/Thread.interrupt()V"
)
_INTERNAL_ERROR_STATUS = os.EX_SOFTWARE


@primitive(
    f"new {_SEMAPHORE} dup $0 invokespecial {_SEMAPHORE}.<init>(I)V",
    "newobj Semaphore::.ctor(int32)void",
    narrow="permits",
    pure=False,
)
def semaphore_new(permits: int) -> Handle:
    return Handle(threading.Semaphore(permits))


@primitive(
    f"$0 checkcast {_SEMAPHORE} $1 i2l getstatic {_UNIT}.MILLISECONDS:L{_UNIT};"
    f" invokevirtual {_SEMAPHORE}.tryAcquire(JL{_UNIT};)Z return"
    f" {_KEEP_INTERRUPT} $0 checkcast {_SEMAPHORE} invokevirtual {_SEMAPHORE}.tryAcquire()Z",
    "callvirt Semaphore::Wait(int32)bool",
    narrow="milliseconds",
    pure=False,
)
def semaphore_acquire(semaphore: Handle, milliseconds: int) -> bool:
    """False if the time ran out, or the wait was cut short."""
    return bool(semaphore.state.acquire(timeout=milliseconds / 1000))


@primitive(
    f"checkcast {_SEMAPHORE} invokevirtual {_SEMAPHORE}.release()V",
    "callvirt Semaphore::Release()int32 pop",
    pure=False,
)
def semaphore_release(semaphore: Handle) -> None:
    semaphore.state.release()


@primitive(
    f"new {_MUTEX} dup invokespecial {_MUTEX}.<init>()V",
    "newobj System.Threading.Lock::.ctor()void",
    pure=False,
)
def mutex_new() -> Handle:
    """Faster than a semaphore, but not fair, and only the thread that took it may release it."""
    return Handle(threading.Lock())


@primitive(
    f"checkcast {_MUTEX} invokevirtual {_MUTEX}.tryLock()Z",
    "callvirt System.Threading.Lock::TryEnter()bool",
    pure=False,
)
def mutex_try(mutex: Handle) -> bool:
    return bool(mutex.state.acquire(blocking=False))


@primitive(
    f"$0 checkcast {_MUTEX} $1 i2l getstatic {_UNIT}.MILLISECONDS:L{_UNIT};"
    f" invokevirtual {_MUTEX}.tryLock(JL{_UNIT};)Z return"
    f" {_KEEP_INTERRUPT} $0 checkcast {_MUTEX} invokevirtual {_MUTEX}.tryLock()Z",
    "callvirt System.Threading.Lock::TryEnter(int32)bool",
    narrow="milliseconds",
    pure=False,
)
def mutex_acquire(mutex: Handle, milliseconds: int) -> bool:
    """False if the time ran out, or the wait was cut short."""
    return bool(mutex.state.acquire(timeout=milliseconds / 1000))


@primitive(
    f"checkcast {_MUTEX} invokevirtual {_MUTEX}.unlock()V",
    "callvirt System.Threading.Lock::Exit()void",
    pure=False,
)
def mutex_release(mutex: Handle) -> None:
    mutex.state.release()


@primitive(
    f"invokestatic {JVM_WORKER}.start(LObject;LObject;LObject;LObject;)Z",
    "int 3 newarr object dup int 0 $0 stelem.ref dup int 1 $1 stelem.ref dup int 2"
    " int 2 newarr object dup int 0 $2 stelem.ref dup int 1 $3 stelem.ref stelem.ref"
    " call Support::start_worker([object)bool",
    pure=False,
)
def start_thread(body: object, rescue: object, context: object, argument: object) -> bool:
    """Call the function value `body` with the argument, in that context, on a thread that has as
    large a stack as the first and does not keep the process alive. If the VM runs out of memory
    there, `rescue` is called likewise and gives the exit status. False if no thread is to be had.
    """

    def run() -> None:
        try:
            cast(Callable[[Any], None], body)(argument)
        except Exception:
            traceback.print_exc()
            os._exit(_INTERNAL_ERROR_STATUS)

    try:
        threading.Thread(target=run, daemon=True).start()
    except RuntimeError:
        return False
    return True
