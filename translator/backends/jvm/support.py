"""The classes that the JVM backend writes by itself: the launcher, and routines for primitives."""

from translator.backends import routines
from translator.backends.jvm import files
from translator.backends.jvm.classes import FINAL, STATIC, VOLATILE, ClassFile
from translator.backends.jvm.instructions import (
    OPERANDS,
    SUPPORT,
    comparison,
    holder_of,
    method_name,
)
from translator.backends.jvm.pool import class_of, descriptor, internal_name, method_descriptor
from translator.backends.names import support_class
from translator.flow.operations import COMPARISONS
from translator.flow.types import BOOL, FLOAT, INT, INT32, VOID
from translator.optimizer.entry import (
    CREATE,
    ENTRY,
    EXHAUSTED,
    INTERNAL_ERROR_STATUS,
    STACK_BYTES,
)
from translator.optimizer.stack_code import OBJECT, Target
from translator.restricted.files import JVM_HOLDER
from translator.restricted.host import PRIMITIVES
from translator.restricted.threads import JVM_WORKER
from translator.restricted.words import WORD_MIN

LAUNCHER = internal_name(*support_class("Main"))
_STREAM, _FILE = "java/io/FileOutputStream", "java/io/FileDescriptor"
_FAILURE = "java/lang/IllegalStateException"
_BIASED_ZERO = 0x4338000000000000  # the bits of 1.5 * 2**52
_FROM_BITS = "invokestatic java/lang/Double.longBitsToDouble(J)D"
_RELATIONS = {"uint": ("lt",), "ref": ("eq",), "null": ("eq",)}
_NEW_THREAD = f"""text program long {STACK_BYTES}
    invokespecial java/lang/Thread.<init>(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;LString;J)V"""
_CATCH_INTERNAL_ERROR = f"""
    catch java/lang/Throwable getstatic java/lang/System.err:Ljava/io/PrintStream;
    {routines.INTERNAL_ERROR_TEXT}
    invokevirtual java/io/PrintStream.print(LString;)V
    invokevirtual java/lang/Throwable.printStackTrace()V
    int {INTERNAL_ERROR_STATUS} invokestatic java/lang/System.exit(I)V return"""


def support_files() -> list[ClassFile]:
    holders = {SUPPORT: _common_file(), JVM_HOLDER: ClassFile(JVM_HOLDER)}
    files.add_members(holders[JVM_HOLDER])
    for name, primitive in PRIMITIVES.items():
        if not routines.is_inline(primitive.jvm):
            file = holders.setdefault(holder_of(primitive), ClassFile(holder_of(primitive)))
            file.add_routine(name, primitive.params, primitive.result, primitive.jvm + " return")
    return [*holders.values(), _worker_file()]


def _common_file() -> ClassFile:
    file = ClassFile(SUPPORT)
    file.add_field("alarm", "Z", STATIC | VOLATILE)
    opening = ""
    for name in ("out", "err"):
        file.add_field(name, f"L{_STREAM};", STATIC | FINAL)
        opening += (
            f"new {_STREAM} dup getstatic {_FILE}.{name}:L{_FILE};"
            f" invokespecial {_STREAM}.<init>(L{_FILE};)V putstatic {SUPPORT}.{name}:L{_STREAM}; "
        )
    file.add_routine("<clinit>", (), VOID, opening + "return")
    shift = f"long {WORD_MIN} ladd"
    file.add_routine("compare_unsigned", (INT, INT), INT32, f"$0 {shift} $1 {shift} lcmp return")
    # On x86, `l2d` can wait for whatever last wrote its register, which serializes a loop. A small
    # word is put in the low bits of a float whose last place is 1.
    file.add_routine(
        "to_float",
        (INT,),
        FLOAT,
        f"""$0 long {1 << 51} ladd int 52 lushr lconst_0 lcmp ifeq small $0 l2d return
        small: $0 long {_BIASED_ZERO} ladd {_FROM_BITS}
        long {_BIASED_ZERO} {_FROM_BITS} dsub return""",
    )
    for kind, params in OPERANDS.items():
        for relation in _RELATIONS.get(kind, COMPARISONS):
            before, jump = comparison(kind, relation)
            test = f"{'$0 $1' if len(params) == 2 else '$0'} {before} {jump} yes"
            source = f"{test} iconst_0 return yes: iconst_1 return"
            file.add_routine(f"{kind}_{relation}", params, BOOL, source)
    _add_failure(file, "unreachable", (), routines.UNREACHABLE_TEXT)
    naming = (
        f"{routines.UNCAUGHT_TEXT} $0 invokevirtual java/lang/Object.getClass()Ljava/lang/Class;"
        " invokevirtual java/lang/Class.getName()LString;"
        " invokevirtual java/lang/String.concat(LString;)LString;"
    )
    _add_failure(file, "uncaught", (OBJECT,), naming)
    return file


def _add_failure(file: ClassFile, name: str, params: tuple[str, ...], message: str) -> None:
    source = f"new {_FAILURE} dup {message} invokespecial {_FAILURE}.<init>(LString;)V areturn"
    signature = f"({''.join(map(descriptor, params))})Ljava/lang/Throwable;"
    file.add_method(name, signature, STATIC, file.encoder.routine(source, params, OBJECT))


def _call(target: Target) -> str:
    signature = method_descriptor(target.params, target.result)
    return f"invokestatic {class_of(target.holder)}.{method_name(target)}{signature}"


def launcher_file() -> ClassFile:
    file = ClassFile(LAUNCHER, interfaces=("java/lang/Runnable",))
    file.add_field("arguments", descriptor(ENTRY.params[1]))
    file.add_field("context", descriptor(OBJECT))
    arguments = f"{LAUNCHER}.arguments:[LString;"
    main = f"""
        new java/lang/Thread dup aconst_null
        new {LAUNCHER} dup invokespecial {LAUNCHER}.<init>()V dup $0 putfield {arguments}
        {_NEW_THREAD} invokevirtual java/lang/Thread.start()V return"""
    file.add_routine("main", ENTRY.params[1:], VOID, main)
    context = f"{LAUNCHER}.context:LObject;"
    attempt = f"""
        $0 {_call(CREATE)} putfield {context}
        $0 getfield {context} $0 getfield {arguments} {_call(ENTRY)} return
        catch java/lang/OutOfMemoryError $0 getfield {context} {_call(EXHAUSTED)}
        invokestatic {LAUNCHER}.survive(LObject;I)I return"""
    file.add_routine("attempt", (), INT32, attempt, 0)
    survive = "$1 iflt fatal $1 return fatal: $0 checkcast java/lang/Throwable athrow"
    file.add_routine("survive", (OBJECT, INT32), INT32, survive)
    run = f"""
        $0 invokevirtual {LAUNCHER}.attempt()I invokestatic java/lang/System.exit(I)V return
        {_CATCH_INTERNAL_ERROR}"""
    file.add_routine("run", (), VOID, run, 0)
    return file


def _worker_file() -> ClassFile:
    """The class behind `threads.start_thread`. It cannot name a function value's class, which
    each program derives from its own types, and so calls by reflection."""
    file = ClassFile(JVM_WORKER, interfaces=("java/lang/Runnable",))
    for name in ("body", "rescue", "context", "argument"):
        file.add_field(name, descriptor(OBJECT))
    start = f"""
        new java/lang/Thread dup aconst_null
        new {JVM_WORKER} dup invokespecial {JVM_WORKER}.<init>()V
        dup $0 putfield {JVM_WORKER}.body:LObject; dup $1 putfield {JVM_WORKER}.rescue:LObject;
        dup $2 putfield {JVM_WORKER}.context:LObject; dup $3 putfield {JVM_WORKER}.argument:LObject;
        {_NEW_THREAD} dup iconst_1 invokevirtual java/lang/Thread.setDaemon(Z)V
        invokevirtual java/lang/Thread.start()V iconst_1 return
        catch java/lang/OutOfMemoryError pop iconst_0 return"""
    file.add_routine("start", (OBJECT,) * 4, BOOL, start)
    call = f"""
        $1 invokevirtual java/lang/Object.getClass()Ljava/lang/Class;
        invokevirtual java/lang/Class.getSuperclass()Ljava/lang/Class;
        invokevirtual java/lang/Class.getDeclaredMethods()[Ljava/lang/reflect/Method;
        iconst_0 aaload $1 iconst_2 anewarray java/lang/Object
        dup iconst_0 $0 getfield {JVM_WORKER}.context:LObject; aastore
        dup iconst_1 $0 getfield {JVM_WORKER}.argument:LObject; aastore
        invokevirtual java/lang/reflect/Method.invoke(LObject;[LObject;)LObject; return
        catch java/lang/reflect/InvocationTargetException
        invokevirtual java/lang/Throwable.getCause()Ljava/lang/Throwable; athrow"""
    file.add_routine("call", (OBJECT,), OBJECT, call, 0)
    calling = f"invokevirtual {JVM_WORKER}.call(LObject;)LObject;"
    attempt = f"""
        $0 $0 getfield {JVM_WORKER}.body:LObject; {calling} pop return
        catch java/lang/OutOfMemoryError pop
        $0 $0 getfield {JVM_WORKER}.rescue:LObject; {calling}
        checkcast java/lang/Long invokevirtual java/lang/Long.intValue()I
        invokestatic java/lang/System.exit(I)V return"""
    file.add_routine("attempt", (), VOID, attempt, 0)
    run = f"$0 invokevirtual {JVM_WORKER}.attempt()V return {_CATCH_INTERNAL_ERROR}"
    file.add_routine("run", (), VOID, run, 0)
    return file
