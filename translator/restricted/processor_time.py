"""Host primitives for the time that the processor has spent."""

import time

from translator.restricted.host import primitive

_BEANS = "java/lang/management"
_SYSTEM_BEAN = "com/sun/management/OperatingSystemMXBean"
_STATISTICS = "text /proc/thread-self/schedstat"


@primitive(
    f"invokestatic {_BEANS}/ManagementFactory.getOperatingSystemMXBean()"
    f"L{_BEANS}/OperatingSystemMXBean; checkcast {_SYSTEM_BEAN}"
    f" invokeinterface {_SYSTEM_BEAN}.getProcessCpuTime()J",
    "call System.Environment::get_CpuUsage()CpuUsage box CpuUsage unbox CpuUsage"
    " call.instance CpuUsage::get_TotalTime()TimeSpan box TimeSpan unbox TimeSpan"
    " call.instance TimeSpan::get_Ticks()int long 100 mul",
    pure=False,
)
def process_cpu_ns() -> int:
    """For all its threads, the VM's own included."""
    return time.process_time_ns()


@primitive("long 10000000", "long 0", pure=False)
def process_cpu_lag_ns() -> int:
    """How far `process_cpu_ns` may be behind."""
    return 0


@primitive(
    f"invokestatic {_BEANS}/ManagementFactory.getThreadMXBean()L{_BEANS}/ThreadMXBean;"
    f" invokeinterface {_BEANS}/ThreadMXBean.getCurrentThreadCpuTime()J",
    # Yielding makes Linux bring the figure up to date.
    f"{_STATISTICS} call System.IO.File::Exists(str)bool brtrue found long -1 return"
    f" found: call Thread::Yield()bool pop {_STATISTICS} call System.IO.File::ReadAllText(str)str"
    " dup int 32 callvirt str::IndexOf(char)int32 callvirt str::Remove(int32)str"
    " call int::Parse(str)int",
    pure=False,
)
def thread_cpu_ns() -> int:
    """-1 if the system does not tell."""
    return time.thread_time_ns()
