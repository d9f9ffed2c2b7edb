"""Host primitives for files and folders.

A path is a host string, and a relative one starts at the folder that the process started in. An
open file has a number of its own, which is not the system's descriptor. A primitive that fails
gives -1, False or None, and `file_failure` then tells why.
"""

import os
from collections.abc import Callable

from translator.restricted.arrays import Bytes
from translator.restricted.host import F, primitive

# The options of `file_open`, in the order of Java's StandardOpenOption. `APPEND` goes with `WRITE`
# alone, and only some hosts heed it. The last three need `WRITE`, and `EXCLUSIVE` needs `CREATE`.
READ, WRITE, APPEND, TRUNCATE, CREATE, EXCLUSIVE = (1 << bit for bit in range(6))
# What the host gives a new file or folder unless it is told otherwise.
USUAL_PERMISSIONS = -1
# Ends each path in the result of `path_list`.
SEPARATOR = "\0"

JVM_HOLDER = "twinpath/Support$files"
_HELP = f"invokestatic {JVM_HOLDER}"
_FILES, _CHANNEL = "invokestatic java/nio/file/Files", "java/nio/channels/FileChannel"
_PATH, _ATTRIBUTES = "Ljava/nio/file/Path;", "[Ljava/nio/file/attribute/FileAttribute;"
_TIME = "java/nio/file/attribute/FileTime"
_AS_PATH = f"{_HELP}.path(LString;)LObject;"
_AS_ATTRIBUTES = f"{_HELP}.attributes(I)LObject; checkcast {_ATTRIBUTES}"
_JVM_FILE = f"$0 {_HELP}.opened(I)LObject; checkcast {_CHANNEL}"
_CLR_FILE = "$0 call Support::opened(int32)object"
_FILE, _FOLDER = "call System.IO.File", "call System.IO.Directory"
_FAILED = {int: ("iconst_m1", "int -1"), bool: ("iconst_0", "int 0")}


class _Failure:
    """Untranslated, it notes and suppresses the error of a `with` block."""

    text = ""

    def __enter__(self) -> None:
        pass

    def __exit__(self, class_: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, OSError):
            self.text = f"OSError: {error.errno}"
        return isinstance(error, OSError)


_failure = _Failure()


def _fallible(jvm: str, clr: str, narrow: str = "") -> Callable[[F], F]:
    """The instructions may throw. Those of a bool leave no value: it tells whether they did not."""

    def declare(body: F) -> F:
        result = body.__annotations__["return"]
        jvm_failed, clr_failed = _FAILED.get(result, ("aconst_null", "ldnull"))
        jvm_done, clr_done = ("iconst_1", "int 1") if result is bool else ("", "")
        if result is int and "return" not in narrow:
            jvm_failed, clr_failed = "long -1", "long -1"
        # No value survives leaving a protected block of IL.
        slot = {int: "number:int", bool: "flag:bool"}.get(result, "text:str")
        widen, shorten = ("conv.i8", "conv.i4") if "return" in narrow else ("", "")

        return primitive(
            f"{jvm} {jvm_done} return catch java/lang/Exception"
            f" invokestatic {JVM_HOLDER}.fail(LObject;)V {jvm_failed}",
            f"{clr} {clr_done} {widen} stsfld Support::{slot} leave done"
            " catch System.Exception stsfld Support::failure:object leave failed"
            f" failed: {clr_failed} return done: ldsfld Support::{slot} {shorten}",
            narrow,
            pure=False,
        )(body)

    return declare


@primitive(
    f"invokestatic {JVM_HOLDER}.failed()LObject; invokevirtual java/lang/Object.toString()LString;",
    "ldsfld Support::failure:object callvirt object::GetType()System.Type text :_"
    " ldsfld Support::failure:object callvirt System.Exception::get_HResult()int32 box int32"
    " call str::Concat(object,object,object)str",
    pure=False,
)
def file_failure() -> str:
    """The class of the host's last error, a colon, and text that may end in the system's error
    number or in its wording of the error."""
    return _failure.text


@_fallible(
    f"$0 {_AS_PATH} invokestatic java/nio/file/StandardOpenOption.values()"
    f"[Ljava/nio/file/StandardOpenOption; $1 {_HELP}.chosen(LObject;I)LObject; $2 {_AS_ATTRIBUTES}"
    f" invokestatic {_CHANNEL}.open({_PATH}Ljava/util/Set;{_ATTRIBUTES})L{_CHANNEL};"
    f" {_HELP}.keep(LObject;)I",
    "$0 $1 $2 call Support::open_options(int32,int32)object"
    " newobj System.IO.FileStream::.ctor(str,System.IO.FileStreamOptions)void"
    " call Support::keep(object)int32",
    narrow="options permissions return",
)
def file_open(path: str, options: int, permissions: int) -> int:
    """The file's number. `permissions` are the usual ones unless the options have `CREATE`."""
    with _failure:
        flags = [os.O_RDONLY, os.O_WRONLY, os.O_RDWR][(options & (READ | WRITE)) - 1]
        others = {
            APPEND: os.O_APPEND,
            TRUNCATE: os.O_TRUNC,
            CREATE: os.O_CREAT,
            EXCLUSIVE: os.O_EXCL,
        }
        flags |= sum(flag for option, flag in others.items() if options & option)
        return os.open(_joined(path), flags, 0o666 if permissions < 0 else permissions)
    return -1


@_fallible(
    f"$0 {_HELP}.release(I)LObject; checkcast {_CHANNEL} invokevirtual {_CHANNEL}.close()V",
    "$0 call Support::release(int32)object callvirt Stream::Dispose()void",
    narrow="file",
)
def file_close(file: int) -> bool:
    with _failure:
        os.close(file)
        return True
    return False


_BUFFER = "invokestatic java/nio/ByteBuffer.wrap([BII)Ljava/nio/ByteBuffer;"


@_fallible(
    f"{_JVM_FILE} $1 iconst_0 $2 {_BUFFER} invokevirtual {_CHANNEL}.read(Ljava/nio/ByteBuffer;)I"
    " iconst_0 invokestatic java/lang/Math.max(II)I",
    f"{_CLR_FILE} $1 int 0 $2 callvirt Stream::Read([byte,int32,int32)int32",
    narrow="file count return",
)
def file_read(file: int, data: Bytes, count: int) -> int:
    """Read up to `count` bytes into the start of `data`. How many came, which is 0 at the end."""
    with _failure:
        chunk = os.read(file, count)
        data[: len(chunk)] = chunk
        return len(chunk)
    return -1


@_fallible(
    f"{_JVM_FILE} $1 $2 $3 {_BUFFER} invokevirtual {_CHANNEL}.write(Ljava/nio/ByteBuffer;)I",
    f"{_CLR_FILE} $1 $2 $3 callvirt Stream::Write([byte,int32,int32)void $3",
    narrow="file start count return",
)
def file_write(file: int, data: Bytes, start: int, count: int) -> int:
    """How many bytes were written, which may be fewer than `count`."""
    with _failure:
        return os.write(file, bytes(data[start : start + count]))
    return -1


@_fallible(
    f"{_JVM_FILE} invokevirtual {_CHANNEL}.position()J",
    f"{_CLR_FILE} callvirt Stream::get_Position()int",
    narrow="file",
)
def file_position(file: int) -> int:
    with _failure:
        return os.lseek(file, 0, os.SEEK_CUR)
    return -1


@_fallible(
    f"{_JVM_FILE} $1 invokevirtual {_CHANNEL}.position(J)L{_CHANNEL}; pop",
    f"{_CLR_FILE} $1 callvirt Stream::set_Position(int)void",
    narrow="file",
)
def file_seek(file: int, position: int) -> bool:
    with _failure:
        os.lseek(file, position, os.SEEK_SET)
        return True
    return False


@_fallible(
    f"{_JVM_FILE} invokevirtual {_CHANNEL}.size()J",
    f"{_CLR_FILE} callvirt Stream::get_Length()int",
    narrow="file",
)
def file_size(file: int) -> int:
    with _failure:
        return os.fstat(file).st_size
    return -1


@_fallible(
    f"{_JVM_FILE} $1 invokevirtual {_CHANNEL}.truncate(J)L{_CHANNEL}; pop",
    f"{_CLR_FILE} $1 callvirt Stream::SetLength(int)void",
    narrow="file",
)
def file_shorten(file: int, size: int) -> bool:
    """`size` is at most the file's. The position may move."""
    with _failure:
        os.ftruncate(file, size)
        return True
    return False


@_fallible(
    f"{_JVM_FILE} iconst_1 invokevirtual {_CHANNEL}.force(Z)V",
    f"{_CLR_FILE} int 1 callvirt System.IO.FileStream::Flush(bool)void",
    narrow="file",
)
def file_sync(file: int) -> bool:
    with _failure:
        os.fsync(file)
        return True
    return False


@_fallible(
    f"$0 {_AS_PATH} text unix:* iconst_1 anewarray java/nio/file/LinkOption dup iconst_0"
    " getstatic java/nio/file/LinkOption.NOFOLLOW_LINKS:Ljava/nio/file/LinkOption; aastore"
    f" {_FILES}.readAttributes({_PATH}LString;[Ljava/nio/file/LinkOption;)Ljava/util/Map;"
    f" {_HELP}.status(LObject;)LString;",
    "$0 newobj System.IO.FileInfo::.ctor(str)void call Support::status(object)str",
)
def path_status(path: str) -> str | None:
    """Ten numbers, each followed by a space, as `os.lstat` has them but with the times in
    nanoseconds. What the host does not tell is 0."""
    with _failure:
        status = os.lstat(_joined(path))
        numbers = (*status[:7], status.st_atime_ns, status.st_mtime_ns, status.st_ctime_ns)
        return "".join(f"{number} " for number in numbers)
    return None


@_fallible(
    f"$0 {_AS_PATH} {_FILES}.newDirectoryStream({_PATH})Ljava/nio/file/DirectoryStream; dup"
    " invokeinterface java/lang/Iterable.iterator()Ljava/util/Iterator;"
    " new java/lang/StringBuilder dup invokespecial java/lang/StringBuilder.<init>()V"
    f" {_HELP}.listing(LObject;LStringBuilder;)LString;"
    " swap invokeinterface java/io/Closeable.close()V",
    f"text {SEPARATOR} $0 {_FOLDER}::GetFileSystemEntries(str)[str call str::Join(str,[str)str"
    f" text {SEPARATOR} call str::Concat(str,str)str",
)
def path_list(path: str) -> str | None:
    """The paths of a folder's entries. There may be an empty one among them."""
    with _failure:
        return "".join(f"{path}/{_split(name)}{SEPARATOR}" for name in os.listdir(_joined(path)))
    return None


@_fallible(
    f"$0 {_AS_PATH} $1 {_AS_ATTRIBUTES} {_FILES}.createDirectory({_PATH}{_ATTRIBUTES}){_PATH} pop",
    f"$1 int 0 blt usual $0 $1 {_FOLDER}::CreateDirectory(str,UnixFileMode)System.IO.DirectoryInfo"
    f" br made usual: $0 {_FOLDER}::CreateDirectory(str)System.IO.DirectoryInfo made: pop",
    narrow="permissions",
)
def path_make_folder(path: str, permissions: int) -> bool:
    """Its parent exists, and it does not."""
    with _failure:
        os.mkdir(_joined(path), 0o777 if permissions < 0 else permissions)
        return True
    return False


@_fallible(
    f"$0 {_AS_PATH} {_FILES}.delete({_PATH})V",
    f"$1 brtrue folder $0 {_FILE}::Delete(str)void br gone"
    f" folder: $0 {_FOLDER}::Delete(str)void gone:",
)
def path_remove(path: str, is_folder: bool) -> bool:
    """The path exists."""
    with _failure:
        (os.rmdir if is_folder else os.unlink)(_joined(path))
        return True
    return False


@_fallible(
    f"$0 {_AS_PATH} $1 {_AS_PATH} iconst_1 anewarray java/nio/file/CopyOption dup iconst_0"
    " getstatic java/nio/file/StandardCopyOption.ATOMIC_MOVE:Ljava/nio/file/StandardCopyOption;"
    f" aastore {_FILES}.move({_PATH}{_PATH}[Ljava/nio/file/CopyOption;){_PATH} pop",
    f"$0 {_FOLDER}::Exists(str)bool brtrue folder $0 $1 int 1 {_FILE}::Move(str,str,bool)void"
    f" br moved folder: $0 $1 {_FOLDER}::Move(str,str)void moved:",
)
def path_rename(path: str, new_path: str) -> bool:
    """A file replaces any file at the new path, in one step. A folder needs a free path."""
    with _failure:
        os.rename(_joined(path), _joined(new_path))
        return True
    return False


@_fallible(
    f"$0 {_AS_PATH} text unix:mode $1 invokestatic java/lang/Integer.valueOf(I)Ljava/lang/Integer;"
    " iconst_0 anewarray java/nio/file/LinkOption"
    f" {_FILES}.setAttribute({_PATH}LString;LObject;[Ljava/nio/file/LinkOption;){_PATH} pop",
    f"$0 $1 {_FILE}::SetUnixFileMode(str,UnixFileMode)void",
    narrow="permissions",
)
def path_set_permissions(path: str, permissions: int) -> bool:
    with _failure:
        os.chmod(_joined(path), permissions)
        return True
    return False


def _set_time(which: str, parameter: str) -> tuple[str, str]:
    return (
        f"$0 {_AS_PATH} text last{which.replace('Write', 'Modified')}Time {parameter}"
        " getstatic java/util/concurrent/TimeUnit.NANOSECONDS:Ljava/util/concurrent/TimeUnit;"
        f" invokestatic {_TIME}.from(JLjava/util/concurrent/TimeUnit;)L{_TIME};"
        " iconst_0 anewarray java/nio/file/LinkOption"
        f" {_FILES}.setAttribute({_PATH}LString;LObject;[Ljava/nio/file/LinkOption;){_PATH} pop ",
        f"$0 {parameter} long 100 div long 621355968000000000 add int 1"
        " newobj DateTime::.ctor(int,DateTimeKind)void"
        f" {_FILE}::SetLast{which}TimeUtc(str,DateTime)void ",
    )


@_fallible(*map(str.__add__, _set_time("Access", "$1"), _set_time("Write", "$2")))
def path_set_times(path: str, accessed_ns: int, modified_ns: int) -> bool:
    with _failure:
        os.utime(_joined(path), ns=(accessed_ns, modified_ns))
        return True
    return False


@_fallible(
    f"$0 {_AS_PATH} $1 {_AS_PATH} iconst_m1 {_AS_ATTRIBUTES}"
    f" {_FILES}.createSymbolicLink({_PATH}{_PATH}{_ATTRIBUTES}){_PATH} pop",
    f"$0 $1 {_FILE}::CreateSymbolicLink(str,str)System.IO.FileSystemInfo pop",
)
def path_make_link(path: str, target: str) -> bool:
    with _failure:
        os.symlink(_joined(target), _joined(path))
        return True
    return False


@_fallible(
    f"$0 {_AS_PATH} {_FILES}.readSymbolicLink({_PATH}){_PATH} {_HELP}.spelling(LObject;)LString;",
    "$0 newobj System.IO.FileInfo::.ctor(str)void"
    " callvirt System.IO.FileSystemInfo::get_LinkTarget()str",
)
def path_read_link(path: str) -> str | None:
    """The path is a symbolic link."""
    with _failure:
        return _split(os.readlink(_joined(path)))
    return None


@_fallible(
    "text user.dir invokestatic java/lang/System.getProperty(LString;)LString;",
    f"{_FOLDER}::GetCurrentDirectory()str",
)
def starting_folder() -> str | None:
    with _failure:
        return _split(os.getcwd())
    return None


def _joined(units: str) -> str:
    """A host string as CPython has it, with one character for each pair of surrogates."""
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _split(text: str) -> str:
    return "".join(map(chr, memoryview(text.encode("utf-16-le", "surrogatepass")).cast("H")))
