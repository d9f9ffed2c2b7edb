"""Host primitives for code that an application calls on its own threads, with its own objects."""

import threading
from typing import cast

from translator.restricted.arrays import Array, Bytes
from translator.restricted.host import Handle, T, primitive

_THREAD, _HOLDER = "java/lang/Thread", "twinpath/Support$embedding"
# A level of the stack is what one call is allowed for. The JVM's frames cannot be measured, so its
# level is a number of the smallest ones. The CLR's first frames for a method can be very large.
_JVM_FRAMES_PER_LEVEL = 64
_CLR_LEVEL_BITS = 13
BRIDGE_CLASS = "program.#bridge"


@primitive(
    "invokestatic py/program/$23$bridge.perform(LObject;J)V",
    f"call {BRIDGE_CLASS}::perform(object,int)void",
    pure=False,
)
def perform_operation(port: object, number: int) -> None:
    """Only a program that has a facade can use this, and no runtime."""
    raise NotImplementedError("there is no host to call")


@primitive("", "", pure=False, only_reads=True)
def to_handle(value: object) -> Handle:
    return cast(Handle, value)


@primitive("", "", pure=False, only_reads=True)
def from_handle(handle: Handle, class_: type[T]) -> T | None:
    """What `to_handle` was given, which is of that class."""
    return cast(T, handle)


@primitive("checkcast java/lang/String", "castclass str", pure=False, only_reads=True)
def handle_text(handle: Handle) -> str:
    return cast(str, handle)


@primitive("checkcast [B", "castclass [byte", pure=False, only_reads=True)
def handle_bytes(handle: Handle) -> Bytes:
    return cast(Bytes, handle)


@primitive("checkcast [J", "castclass [int", pure=False, only_reads=True)
def handle_words(handle: Handle) -> Array[int]:
    return cast(Array[int], handle)


@primitive("checkcast [D", "castclass [float", pure=False, only_reads=True)
def handle_floats(handle: Handle) -> Array[float]:
    return cast(Array[float], handle)


@primitive(
    f"invokestatic {_THREAD}.currentThread()L{_THREAD};",
    "call Thread::get_CurrentThread()Thread",
    pure=False,
    only_reads=True,
)
def current_thread() -> Handle:
    return cast(Handle, threading.current_thread())


@primitive(
    f"checkcast {_THREAD} invokevirtual {_THREAD}.isAlive()Z",
    "callvirt Thread::get_IsAlive()bool",
    pure=False,
)
def thread_is_alive(thread: Handle) -> bool:
    return cast(threading.Thread, thread).is_alive()


# Each host has one of these two ways to cancel.
@primitive(f"checkcast {_THREAD} invokevirtual {_THREAD}.isInterrupted()Z", "pop int 0", pure=False)
def is_interrupted(thread: Handle) -> bool:
    return False


@primitive(
    "pop iconst_0",
    "unbox Cancellation call.instance Cancellation::get_IsCancellationRequested()bool",
    pure=False,
)
def token_is_cancelled(token: Handle) -> bool:
    return False


@primitive(
    "$0 pop2 lconst_0",
    f"&0 conv.u8 int {_CLR_LEVEL_BITS} shr.un",
    pure=False,
    only_reads=True,
)
def stack_level(unused: int) -> int:
    """It falls as the stack grows, where the host can tell. Elsewhere it is 0."""
    return 0


@primitive(
    f"$0 lconst_0 lcmp ifeq done $0 lconst_1 lsub invokestatic {_HOLDER}.descend(J)J lconst_1 ladd"
    " return done: lconst_0",
    "$0",
    pure=False,
)
def descend(frames: int) -> int:
    """Part of `stack_holds`."""
    return frames


@primitive(
    f"$0 long {_JVM_FRAMES_PER_LEVEL} lmul invokestatic {_HOLDER}.descend(J)J pop2 iconst_1 return"
    " catch java/lang/StackOverflowError pop iconst_0",
    "call System.Runtime.CompilerServices.RuntimeHelpers::TryEnsureSufficientExecutionStack()bool"
    " brtrue room int 0 return room: $0 brtrue deeper int 1 return"
    f" deeper: int {1 << _CLR_LEVEL_BITS} localloc int 0 volatile. stind.i1"
    " $0 long 1 sub call Support::stack_holds(int)bool",
    pure=False,
)
def stack_holds(levels: int) -> bool:
    """Whether this thread's stack has room for that many more."""
    return True
