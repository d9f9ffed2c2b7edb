"""Host primitives for what surrounds the process: its environment, machine and time zone."""

import os
import time

from translator.restricted.host import primitive

_RUNTIME = "invokestatic java/lang/Runtime.getRuntime()Ljava/lang/Runtime;"
_JVM_ZONE = "invokestatic java/util/TimeZone.getDefault()Ljava/util/TimeZone;"
_CLR_ZONE = "call System.TimeZoneInfo::get_Local()System.TimeZoneInfo"
_CLR_MOMENT = "$0 call Moment::FromUnixTimeSeconds(int)Moment"


@primitive(
    "text = invokestatic java/lang/System.getenv()Ljava/util/Map;"
    " invokeinterface java/util/Map.keySet()Ljava/util/Set;"
    " invokestatic java/lang/String.join(LCharSequence;Ljava/lang/Iterable;)LString;",
    "text = call System.Environment::GetEnvironmentVariables()System.Collections.IDictionary"
    " callvirt System.Collections.IDictionary::get_Keys()System.Collections.ICollection"
    " newobj System.Collections.ArrayList::.ctor(System.Collections.ICollection)void"
    " callvirt System.Collections.ArrayList::ToArray()[object call str::Join(str,[object)str",
    pure=False,
)
def environment_names() -> str:
    """With an equals sign between each two, in no particular order."""
    return "=".join(os.environ)


@primitive(
    "invokestatic.interface java/lang/ProcessHandle.current()Ljava/lang/ProcessHandle;"
    " invokeinterface java/lang/ProcessHandle.pid()J",
    "call System.Environment::get_ProcessId()int32 conv.i8",
    pure=False,
)
def process_id() -> int:
    return os.getpid()


@primitive(
    f"{_RUNTIME} invokevirtual java/lang/Runtime.availableProcessors()I",
    "call System.Environment::get_ProcessorCount()int32",
    narrow="return",
    pure=False,
)
def processor_count() -> int:
    return len(os.sched_getaffinity(0))


@primitive(
    "text os.arch invokestatic java/lang/System.getProperty(LString;)LString;",
    "call System.Runtime.InteropServices.RuntimeInformation::get_OSArchitecture()Architecture"
    " box Architecture callvirt object::ToString()str",
    pure=False,
)
def architecture() -> str:
    """The processor's, as the VM names it."""
    return os.uname().machine


@primitive(
    f"{_RUNTIME} $0 invokevirtual java/lang/Runtime.halt(I)V",
    "call System.Environment::Exit(int32)void",
    narrow="status",
    pure=False,
)
def end_process(status: int) -> None:
    os._exit(status)


@primitive(
    f"{_JVM_ZONE} $0 long 1000 lmul invokevirtual java/util/TimeZone.getOffset(J)I int 1000 idiv",
    f"{_CLR_ZONE} {_CLR_MOMENT} callvirt System.TimeZoneInfo::GetUtcOffset(Moment)TimeSpan"
    " box TimeSpan unbox TimeSpan call.instance TimeSpan::get_Ticks()int long 10000000 div conv.i4",
    narrow="return",
    pure=False,
)
def zone_offset(seconds: int) -> int:
    """How many seconds local time is ahead of UTC at that time, which is in the years 1 to 9999."""
    return time.localtime(seconds).tm_gmtoff


@primitive(
    f"{_JVM_ZONE} new java/util/Date dup $0 long 1000 lmul invokespecial java/util/Date.<init>(J)V"
    " invokevirtual java/util/TimeZone.inDaylightTime(Ljava/util/Date;)Z",
    f"{_CLR_ZONE} {_CLR_MOMENT} callvirt System.TimeZoneInfo::IsDaylightSavingTime(Moment)bool",
    pure=False,
)
def zone_is_in_summer(seconds: int) -> bool:
    return time.localtime(seconds).tm_isdst > 0


@primitive(
    f"{_JVM_ZONE} $0 iconst_0 getstatic java/util/Locale.US:Ljava/util/Locale;"
    " invokevirtual java/util/TimeZone.getDisplayName(ZILjava/util/Locale;)LString;",
    f"$0 brtrue summer {_CLR_ZONE} callvirt System.TimeZoneInfo::get_StandardName()str return"
    f" summer: {_CLR_ZONE} callvirt System.TimeZoneInfo::get_DaylightName()str",
    pure=False,
)
def zone_name(in_summer: bool) -> str:
    return time.tzname[in_summer]
