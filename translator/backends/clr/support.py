"""The classes that the CLR backend writes by itself: the launcher, and routines for primitives."""

from translator.backends import routines
from translator.backends.clr import files, watcher
from translator.backends.clr.classes import (
    AGGRESSIVE_INLINING,
    MUTABLE_STATIC,
    ClrClass,
    ClrMethod,
    clr_class,
    clr_method,
)
from translator.backends.clr.instructions import Encoder, routine
from translator.backends.clr.symbols import (
    SUPPORT,
    FieldSymbol,
    HostType,
    MethodSymbol,
    parse_member,
)
from translator.optimizer.entry import (
    CREATE,
    ENTRY,
    EXHAUSTED,
    INTERNAL_ERROR_STATUS,
    STACK_BYTES,
)
from translator.optimizer.stack_code import NativeClass
from translator.restricted.host import PRIMITIVES

_LAUNCHER = "program.#main"
MAIN = parse_member(f"{_LAUNCHER}::Main([str)void", has_this=False)
_PER_THREAD, _SYNCHRONIZED = HostType("System.ThreadStaticAttribute"), 0x20
_FAILURE = "newobj System.InvalidOperationException::.ctor(str)void return"

# The console's streams hide a closed pipe, and a file stream keeps an offset of its own, which is
# wrong for a file that two descriptors share. So pipes and terminals get one, and files the other.
_FILE_STREAM = """
    $0 conv.i int 0 newobj Handle::.ctor(native,bool)void
    int 2 int 0 newobj System.IO.FileStream::.ctor(Handle,FileAccess,int32)void"""
_OPEN_OUTPUT = f"""
    call System.OperatingSystem::IsWindows()bool brtrue console
    {_FILE_STREAM} dup callvirt Stream::get_CanSeek()bool brfalse done pop
    console: $0 int 1 beq output call Console::OpenStandardError()Stream return
    output: call Console::OpenStandardOutput()Stream
    done: return"""
_SUPPORT_ROUTINES = {
    "open_output(int32)Stream": _OPEN_OUTPUT,
    "unreachable()object": f"{routines.UNREACHABLE_TEXT} {_FAILURE}",
    "uncaught(object)object": f"""
        {routines.UNCAUGHT_TEXT} $0 call str::Concat(object,object)str {_FAILURE}""",
    # On its own, so that a run that goes well need not load System.Console for it.
    "report(object)void": f"""
        call Console::get_Error()System.IO.TextWriter
        {routines.INTERNAL_ERROR_TEXT} $0 call str::Concat(object,object)str
        callvirt System.IO.TextWriter::WriteLine(str)void
        int {INTERNAL_ERROR_STATUS} call System.Environment::set_ExitCode(int32)void return""",
}
# Behind `threads.start_thread`, which passes its two functions and their arguments in an array. A
# function value's class derives from the program's own types, so it is called by reflection.
_EXIT = "call System.Environment::Exit(int32)void"
_DO_NOT_WRAP_EXCEPTIONS = 0x2000000
_INVOKE_PARAMETERS = (
    "object,BindingFlags,System.Reflection.Binder,[object,System.Globalization.CultureInfo"
)
_WORKER_ROUTINES = {
    "start_worker([object)bool": f"""
        ldnull ldftn Support::work(object)void newobj ThreadStart::.ctor(object,native)void
        int {STACK_BYTES} newobj Thread::.ctor(ThreadStart,int32)void
        dup int 1 callvirt Thread::set_IsBackground(bool)void
        $0 callvirt Thread::Start(object)void leave started
        catch System.SystemException pop leave failed failed: int 0 return started: int 1 return""",
    "work(object)void": f"""
        $0 call Support::attempt_work([object)void leave done
        catch System.Exception call Support::report(object)void int {INTERNAL_ERROR_STATUS} {_EXIT}
        leave done done: return""",
    "attempt_work([object)void": f"""
        $0 $0 int 0 ldelem.ref call Support::call_value([object,object)object pop leave done
        catch System.OutOfMemoryException pop
        $0 $0 int 1 ldelem.ref call Support::call_value([object,object)object
        call System.Convert::ToInt32(object)int32 {_EXIT} leave done done: return""",
    "call_value([object,object)object": f"""
        $1 callvirt object::GetType()System.Type text invoke
        callvirt System.Type::GetMethod(str)System.Reflection.MethodInfo
        $1 int {_DO_NOT_WRAP_EXCEPTIONS} ldnull $0 int 2 ldelem.ref ldnull
        callvirt System.Reflection.MethodBase::Invoke({_INVOKE_PARAMETERS})object return""",
}
_LAUNCHER_ROUTINES = {
    "Main([str)void": f"""
        ldnull ldftn {_LAUNCHER}::run(object)void newobj ThreadStart::.ctor(object,native)void
        int {STACK_BYTES} newobj Thread::.ctor(ThreadStart,int32)void
        dup $0 callvirt Thread::Start(object)void callvirt Thread::Join()void return""",
    "run(object)void": f"""
        call {ENTRY.holder}::{CREATE.name}()object $0 call {_LAUNCHER}::attempt(object,[str)void
        leave done
        catch System.Exception call Support::report(object)void leave done
        done: return""",
    "attempt(object,[str)void": f"""
        $0 $1 call {ENTRY.holder}::{ENTRY.name}(object,[str)int32
        call System.Environment::set_ExitCode(int32)void leave done
        catch System.OutOfMemoryException $0 call {ENTRY.holder}::{EXHAUSTED.name}(object)int32
        call {_LAUNCHER}::survive(object,int32)void leave done
        done: return""",
    "survive(object,int32)void": """
        $1 int 0 bge survived $0 throw
        survived: $1 call System.Environment::set_ExitCode(int32)void return""",
}


def support_class() -> ClrClass:
    sources = _SUPPORT_ROUTINES | _WORKER_ROUTINES | watcher.ROUTINES | files.ROUTINES
    support = _class_of_routines(SUPPORT, sources)
    for static in (*watcher.STATICS, *files.STATICS, *files.THREAD_STATICS):
        field = parse_member(f"Support::{static}", has_this=False)
        assert isinstance(field, FieldSymbol)
        support.fields.append((field, MUTABLE_STATIC))
        if static in files.THREAD_STATICS:
            support = support._replace(marked_fields=(*support.marked_fields, (field, _PER_THREAD)))
    for name, primitive in PRIMITIVES.items():
        if not routines.is_inline(primitive.clr):
            symbol = MethodSymbol(SUPPORT, name, False, primitive.params, primitive.result)
            method = clr_method(symbol, routine(primitive.clr + " return"))
            flags = AGGRESSIVE_INLINING if primitive.pure else 0
            support.methods.append(method._replace(implementation=flags))
    return support


def launcher_class() -> ClrClass:
    return _class_of_routines(_LAUNCHER, _LAUNCHER_ROUTINES)


def _class_of_routines(name: str, sources: dict[str, str]) -> ClrClass:
    def method(signature: str, source: str) -> ClrMethod:
        symbol = parse_member(f"{name}::{signature}", has_this=False)
        assert isinstance(symbol, MethodSymbol)
        flags = _SYNCHRONIZED if symbol.name in files.SYNCHRONIZED else 0
        return clr_method(symbol, routine(source))._replace(implementation=flags)

    result = clr_class(NativeClass(name), Encoder())
    result.methods.extend(method(*each) for each in sources.items())
    return result
