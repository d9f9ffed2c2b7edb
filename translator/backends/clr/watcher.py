"""The members behind `restricted.process`: they watch the process and read its input."""

from translator.restricted.host import PRIMITIVES
from translator.restricted.process import ALARM_PERCENT, CLOSE_WATCH_PERCENT, WATCH_PERIOD_MS

STATICS = (
    *("alarm:bool", "interrupted:bool", "warned:bool", "limit:int"),
    *("registration:object", "input:Stream", "reading:System.IAsyncResult"),
)

_SIGINT = -2
_ALARM = PRIMITIVES["raise_alarm"].clr
_READING, _INPUT = "Support::reading:System.IAsyncResult", "Support::input:Stream"

ROUTINES = {
    "start_watching()void": """
        ldnull ldftn Support::watch(object)void newobj ThreadStart::.ctor(object,native)void
        newobj Thread::.ctor(ThreadStart)void dup int 1 callvirt Thread::set_IsBackground(bool)void
        ldnull callvirt Thread::Start(object)void return""",
    # The first nap spares a short program the loading of what follows.
    "watch(object)void": f"""
        int {WATCH_PERIOD_MS} call Thread::Sleep(int32)void
        int {_SIGINT} ldnull ldftn Support::interrupt(SignalContext)void
        newobj SignalAction::.ctor(object,native)void
        call SignalRegistration::Create(Signal,SignalAction)SignalRegistration
        stsfld Support::registration:object
        again: int 1 call Thread::Sleep(int32)void
        long {CLOSE_WATCH_PERCENT} call Support::is_over(int)bool brtrue look
        int {WATCH_PERIOD_MS - 1} call Thread::Sleep(int32)void
        look: long {ALARM_PERCENT} call Support::is_over(int)bool brtrue full
        int 0 volatile. stsfld Support::warned:bool br again
        full: volatile. ldsfld Support::warned:bool brtrue again
        int 1 volatile. stsfld Support::warned:bool {_ALARM} br again""",
    # The limit is a constant, but asking for it allocates.
    "is_over(int)bool": f"""
        ldsfld Support::limit:int brtrue known
        {PRIMITIVES["heap_limit"].clr} stsfld Support::limit:int
        known: {PRIMITIVES["heap_used"].clr} long 100 mul
        ldsfld Support::limit:int $0 mul cgt return""",
    # A signal that is not cancelled ends the process.
    "interrupt(SignalContext)void": f"""
        $0 volatile. ldsfld Support::interrupted:bool int 0 ceq
        callvirt SignalContext::set_Cancel(bool)void
        int 1 volatile. stsfld Support::interrupted:bool {_ALARM} return""",
    "read([byte,int32)int32": f"""
        ldsfld {_READING} brtrue wait
        call Console::OpenStandardInput()Stream dup stsfld {_INPUT}
        $0 int 0 $0 ldlen conv.i4 ldnull ldnull
        callvirt Stream::BeginRead([byte,int32,int32,System.AsyncCallback,object)System.IAsyncResult
        stsfld {_READING}
        wait: ldsfld {_READING}
        callvirt System.IAsyncResult::get_AsyncWaitHandle()System.Threading.WaitHandle
        $1 callvirt System.Threading.WaitHandle::WaitOne(int32)bool brtrue done int -1 return
        done: ldsfld {_INPUT} ldsfld {_READING} ldnull stsfld {_READING}
        callvirt Stream::EndRead(System.IAsyncResult)int32 return""",
}
