"""The members behind `restricted.files`: the table of open files, and what .NET tells of a path."""

import stat

STATICS = ("table:System.Collections.ArrayList",)
# Engines that run in parallel share the class.
THREAD_STATICS = ("failure:object", "number:int", "flag:bool", "text:str")
SYNCHRONIZED = ("keep", "opened", "release")

_LIST = "System.Collections.ArrayList"
_TABLE = f"Support::table:{_LIST}"
_SET_ITEM = f"callvirt {_LIST}::set_Item(int32,object)void"
_FREE_SLOT = f"ldsfld {_TABLE} ldnull callvirt {_LIST}::IndexOf(object)int32"
_OPTIONS, _INFO = "System.IO.FileStreamOptions", "System.IO.FileSystemInfo"
# A FileMode in each hexadecimal digit, by the options `TRUNCATE`, `CREATE` and `EXCLUSIVE`.
_MODES = 0x11112453
_SHARED_IN_EVERY_WAY, _IS_FOLDER, _IS_LINK = 7, 0x10, 0x400
_ATTRIBUTES = f"$0 callvirt {_INFO}::get_Attributes()FileAttributes"
_NUMBER = "callvirt builder::Append(int)builder text _ callvirt builder::Append(str)builder"


def _time(which: str) -> str:
    return (
        f"$0 callvirt {_INFO}::get_Last{which}TimeUtc()DateTime box DateTime unbox DateTime"
        f" call.instance DateTime::get_Ticks()int long 621355968000000000 sub long 100 mul"
        f" {_NUMBER}"
    )


ROUTINES = {
    "keep(object)int32": f"""
        ldsfld {_TABLE} brtrue made newobj {_LIST}::.ctor()void stsfld {_TABLE}
        made: {_FREE_SLOT} int 0 bge reuse
        ldsfld {_TABLE} $0 callvirt {_LIST}::Add(object)int32 return
        reuse: {_FREE_SLOT} ldsfld {_TABLE} {_FREE_SLOT} $0 {_SET_ITEM} return""",
    "opened(int32)object": f"ldsfld {_TABLE} $0 callvirt {_LIST}::get_Item(int32)object return",
    "release(int32)object": f"""
        $0 call Support::opened(int32)object ldsfld {_TABLE} $0 ldnull {_SET_ITEM} return""",
    "open_options(int32,int32)object": f"""
        newobj {_OPTIONS}::.ctor()void
        dup $0 int 3 and callvirt {_OPTIONS}::set_Access(FileAccess)void
        dup int {_MODES} $0 int 1 shr int 28 and shr int 7 and
        callvirt {_OPTIONS}::set_Mode(FileMode)void
        dup int {_SHARED_IN_EVERY_WAY} callvirt {_OPTIONS}::set_Share(FileShare)void
        dup int 0 callvirt {_OPTIONS}::set_BufferSize(int32)void
        $1 int 0 blt usual
        dup $1 box UnixFileMode unbox.any OptionalFileMode
        callvirt {_OPTIONS}::set_UnixCreateMode(OptionalFileMode)void
        usual: return""",
    "mode(object)int32": f"""
        {_ATTRIBUTES} int {_IS_LINK} and brfalse real int {stat.S_IFLNK | 0o777} return
        real: $0 callvirt {_INFO}::get_UnixFileMode()UnixFileMode int 0o7777 and
        {_ATTRIBUTES} int {_IS_FOLDER} and brtrue folder int {stat.S_IFREG} or return
        folder: int {stat.S_IFDIR} or return""",
    "size(object)int": f"""
        {_ATTRIBUTES} int {_IS_FOLDER} and brfalse file long 0 return
        file: $0 callvirt System.IO.FileInfo::get_Length()int return""",
    # A missing path is common, and throwing is slow.
    "status(object)str": f"""
        {_ATTRIBUTES} int -1 bne.un found
        newobj System.IO.FileNotFoundException::.ctor()void stsfld Support::failure:object
        ldnull return
        found: newobj builder::.ctor()void $0 call Support::mode(object)int32 conv.i8 {_NUMBER}
        text 0_0_1_0_0_ callvirt builder::Append(str)builder
        $0 call Support::size(object)int {_NUMBER}
        {_time("Access")} {_time("Write")} {_time("Write")}
        callvirt object::ToString()str return""",
}
