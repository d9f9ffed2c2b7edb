"""The class behind `restricted.process`: the threads that watch the process and read its input."""

from translator.backends.jvm.classes import STATIC, VOLATILE, ClassFile
from translator.backends.jvm.pool import internal_name
from translator.backends.names import support_class
from translator.flow.types import INT32, VOID
from translator.optimizer.stack_code import OBJECT
from translator.restricted.host import PRIMITIVES
from translator.restricted.process import (
    ALARM_PERCENT,
    CLOSE_WATCH_PERCENT,
    INTERRUPTED_STATUS,
    WATCH_PERIOD_MS,
)

_SELF = internal_name(*support_class("Watcher"))
_THREAD, _SIGNAL, _HANDLER = "java/lang/Thread", "sun/misc/Signal", "sun/misc/SignalHandler"
_READER = f"{_SELF}.reader:L{_THREAD};"
_INPUT = "getstatic java/lang/System.in:Ljava/io/InputStream;"
_READ = "invokevirtual java/io/InputStream.read([B)I iconst_0 invokestatic java/lang/Math.max(II)I"
_ALARM = PRIMITIVES["raise_alarm"].jvm
_USED_AND_LIMIT = f"{PRIMITIVES['heap_used'].jvm} long 100 lmul {PRIMITIVES['heap_limit'].jvm}"

# With an array, the thread reads into it once. With null, it watches.
_SPAWN = f"""
    new {_THREAD} dup new {_SELF} dup invokespecial {_SELF}.<init>()V
    dup $0 putfield {_SELF}.data:[B invokespecial {_THREAD}.<init>(Ljava/lang/Runnable;)V
    dup iconst_1 invokevirtual {_THREAD}.setDaemon(Z)V dup invokevirtual {_THREAD}.start()V
    return"""
_RUN = f"""
    $0 getfield {_SELF}.data:[B ifnull watch
    {_INPUT} $0 getfield {_SELF}.data:[B {_READ} putstatic {_SELF}.count:I return
    watch: $0 invokevirtual {_SELF}.listen()V
    again: long 1 invokestatic {_THREAD}.sleep(J)V
    {_USED_AND_LIMIT} long {CLOSE_WATCH_PERCENT} lmul lcmp ifgt look
    long {WATCH_PERIOD_MS - 1} invokestatic {_THREAD}.sleep(J)V
    look: {_USED_AND_LIMIT} long {ALARM_PERCENT} lmul lcmp ifgt full
    iconst_0 putstatic {_SELF}.warned:Z goto again
    full: getstatic {_SELF}.warned:Z ifne again
    iconst_1 putstatic {_SELF}.warned:Z {_ALARM} goto again
    catch java/io/IOException pop return"""
# A VM that leaves signals alone (-Xrs), or lacks the jdk.unsupported module, refuses.
_LISTEN = f"""
    new {_SIGNAL} dup text INT invokespecial {_SIGNAL}.<init>(LString;)V
    new {_SELF}Signal dup invokespecial {_SELF}Signal.<init>()V
    invokestatic {_SIGNAL}.handle(L{_SIGNAL};L{_HANDLER};)L{_HANDLER}; pop return
    catch java/lang/Throwable pop return"""
_HANDLE = f"""
    getstatic {_SELF}.interrupted:Z ifeq first
    int {INTERRUPTED_STATUS} invokestatic java/lang/System.exit(I)V
    first: iconst_1 putstatic {_SELF}.interrupted:Z {_ALARM} return"""
_READ_IN_TIME = f"""
    getstatic {_READER} ifnonnull wait
    {_INPUT} invokevirtual java/io/InputStream.available()I ifle spawn
    {_INPUT} $0 {_READ} return
    spawn: iconst_0 putstatic {_SELF}.count:I
    $0 invokestatic {_SELF}.spawn([B)LObject; checkcast {_THREAD} putstatic {_READER}
    wait: getstatic {_READER} $1 i2l invokevirtual {_THREAD}.join(J)V
    getstatic {_READER} invokevirtual {_THREAD}.isAlive()Z ifeq done iconst_m1 return
    done: aconst_null putstatic {_READER} getstatic {_SELF}.count:I return
    catch java/io/IOException pop iconst_0 return"""


def watcher_files() -> list[ClassFile]:
    file = ClassFile(_SELF, interfaces=("java/lang/Runnable",))
    file.add_field("data", "[B")
    file.add_field("reader", f"L{_THREAD};", STATIC)
    for name, type_ in (("interrupted", "Z"), ("warned", "Z"), ("count", "I")):
        file.add_field(name, type_, STATIC | VOLATILE)
    file.add_routine("spawn", ("[byte",), OBJECT, _SPAWN)
    start = f"aconst_null invokestatic {_SELF}.spawn([B)LObject; pop return"
    file.add_routine("start", (), VOID, start)
    file.add_routine("read", ("[byte", INT32), INT32, _READ_IN_TIME)
    file.add_routine("listen", (), VOID, _LISTEN, 0)
    file.add_routine("run", (), VOID, _RUN, 0)

    handler = ClassFile(f"{_SELF}Signal", interfaces=(_HANDLER,))
    handler.add_routine("interrupt", (), VOID, _HANDLE)
    source = f"invokestatic {handler.name}.interrupt()V return"
    body = handler.encoder.routine(source, (OBJECT,), VOID, handler.name)
    handler.add_method("handle", f"(L{_SIGNAL};)V", 0, body)
    return [file, handler]
