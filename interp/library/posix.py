"""Files, folders and the environment. What is not built fails by name when it is called."""

import time
from errno import EACCES, ECHILD, ENOTTY
from typing import Any, NoReturn

import _system
from _missing import missing
from _records import record_type
from _system import (  # noqa: F401
    O_ACCMODE,
    O_APPEND,
    O_CLOEXEC,
    O_CREAT,
    O_EXCL,
    O_NONBLOCK,
    O_RDONLY,
    O_RDWR,
    O_TRUNC,
    O_WRONLY,
    _exit,
    close,
    cpu_count,
    ftruncate,
    get_blocking,
    getcwd,
    getpid,
    isatty,
    lseek,
    read,
    set_blocking,
    strerror,
    urandom,
    write,
)

error = OSError
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
EX_OK, EX_USAGE, EX_DATAERR, EX_NOINPUT, EX_SOFTWARE, EX_IOERR = 0, 64, 65, 66, 70, 74
WNOHANG = 1
environ = _system.environment()
_have_functions: list[str] = []
_KIND, _FOLDER, _FILE, _LINK = 0o170000, 0o040000, 0o100000, 0o120000
_BILLION, _TICKS = 10**9, 100
_MACHINES = {"amd64": "x86_64", "x64": "x86_64", "arm64": "aarch64"}

terminal_size = record_type("os", "terminal_size", "columns lines")
times_result = record_type(
    "posix", "times_result", "user system children_user children_system elapsed"
)
uname_result = record_type("posix", "uname_result", "sysname nodename release version machine")
stat_result = record_type(
    "os",
    "stat_result",
    "st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime",
    "st_atime st_mtime st_ctime st_atime_ns st_mtime_ns st_ctime_ns st_blksize st_blocks st_rdev",
)


globals().update(
    missing(
        "os",
        "WEXITSTATUS WIFEXITED WIFSIGNALED WIFSTOPPED WSTOPSIG WTERMSIG abort chown execv execve"
        " getlogin kill link mkfifo system waitstatus_to_exitcode",
    )
)


def fspath(path: Any) -> Any:
    return _system.fspath(path)


def _path(function: str, path: Any, *folders: object, name: str = "path", also: str = "") -> Any:
    if any(folder is not None for folder in folders):
        raise NotImplementedError(f"{function}: dir_fd unavailable on this platform")
    kinds = f"string, bytes, os.PathLike{also}" if also else "string, bytes or os.PathLike"
    return _system.fspath(path, f"{function}: {name} should be {kinds}")


def _like(path: Any, text: str) -> Any:
    return text.encode("utf-8", "surrogateescape") if isinstance(path, bytes) else text


def _result(numbers: list[int]) -> Any:
    stamps = numbers[7:]
    seconds = [stamp // _BILLION for stamp in stamps]
    exact = [stamp // _BILLION + stamp % _BILLION * 1e-9 for stamp in stamps]
    return stat_result(numbers[:7] + seconds + exact + stamps + [4096, -(-numbers[6] // 512), 0])


def stat(path: Any, *, dir_fd: None = None, follow_symlinks: bool = True) -> Any:
    if isinstance(path, int):
        return fstat(path)
    return _result(_system.status(_path("stat", path, dir_fd, also=" or integer"), follow_symlinks))


def lstat(path: Any, *, dir_fd: None = None) -> Any:
    return _result(_system.status(_path("lstat", path, dir_fd), False))


def fstat(fd: int) -> Any:
    return _result(_system.descriptor_status(fd))


def getuid() -> int:
    return int(stat("/proc/self").st_uid)


def getgid() -> int:
    return int(stat("/proc/self").st_gid)


geteuid, getegid = getuid, getgid


def access(
    path: Any,
    mode: int,
    *,
    dir_fd: None = None,
    effective_ids: bool = False,
    follow_symlinks: bool = True,
) -> bool:
    path = _path("access", path, dir_fd)
    try:
        bits = _system.mode_of(path, follow_symlinks)
        is_folder = bits & _KIND == _FOLDER
        if mode & X_OK and not is_folder and not bits & 0o111:
            return False
        if is_folder and mode & W_OK and not bits & 0o222 and getuid() != 0:
            raise OSError(EACCES, strerror(EACCES))
        if is_folder and mode & R_OK:
            _system.entries(path)
        elif bits & _KIND == _FILE and mode & (R_OK | W_OK):
            flags = O_RDONLY if not mode & W_OK else O_RDWR if mode & R_OK else O_WRONLY
            close(_system.open_path(path, flags, 0))
    except OSError:
        return False
    return True


def getcwdb() -> bytes:
    return bytes(_like(b"", getcwd()))


def chdir(path: Any) -> None:
    _system.change_folder(_path("chdir", path, also=" or integer"))


def listdir(path: Any = None) -> list[Any]:
    path = "." if path is None else _path("listdir", path, also=", integer or None")
    return [_like(path, name) for name in _system.entries(path)]


class DirEntry:
    __slots__ = ("_modes", "name", "path")

    def __init__(self, folder: Any, name: Any) -> None:
        slash = _like(folder, "/")
        self.name = name
        self.path = folder + name if folder.endswith(slash) else folder + slash + name
        self._modes: dict[bool, int] = {}

    def _kind(self, follows: bool) -> int:
        if follows and self._kind(False) != _LINK:
            follows = False
        if follows not in self._modes:
            try:
                self._modes[follows] = _system.mode_of(self.path, follows)
            except FileNotFoundError:
                return 0
        return self._modes[follows] & _KIND

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == _FOLDER

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == _FILE

    def is_symlink(self) -> bool:
        return self._kind(False) == _LINK

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        return stat(self.path, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return int(lstat(self.path).st_ino)

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    __class_getitem__: Any = classmethod(type(list[int]))


class _ScandirIterator:
    def __init__(self, folder: Any) -> None:
        self._folder = folder
        self._names = iter(listdir(folder))

    def __iter__(self) -> Any:
        return self

    __enter__ = __iter__

    def __next__(self) -> DirEntry:
        return DirEntry(self._folder, next(self._names))

    def close(self) -> None:
        self._names = iter(())

    def __exit__(self, *details: object) -> None:
        self.close()


def scandir(path: Any = None) -> _ScandirIterator:
    return _ScandirIterator(
        "." if path is None else _path("scandir", path, also=", integer or None")
    )


def mkdir(path: Any, mode: int = 0o777, *, dir_fd: None = None) -> None:
    _system.make_folder(_path("mkdir", path, dir_fd), mode)


def rmdir(path: Any, *, dir_fd: None = None) -> None:
    _system.remove(_path("rmdir", path, dir_fd), True)


def remove(path: Any, *, dir_fd: None = None) -> None:
    _system.remove(_path("remove", path, dir_fd), False)


def unlink(path: Any, *, dir_fd: None = None) -> None:
    _system.remove(_path("unlink", path, dir_fd), False)


def rename(src: Any, dst: Any, *, src_dir_fd: None = None, dst_dir_fd: None = None) -> None:
    _system.rename(
        _path("rename", src, src_dir_fd, name="src"), _path("rename", dst, dst_dir_fd, name="dst")
    )


replace = rename


def chmod(path: Any, mode: int, *, dir_fd: None = None, follow_symlinks: bool = True) -> None:
    if not follow_symlinks:
        raise NotImplementedError("chmod: follow_symlinks unavailable on this platform")
    _system.set_permissions(_path("chmod", path, dir_fd, also=" or integer"), mode)


def utime(
    path: Any,
    times: Any = None,
    *,
    ns: Any = None,
    dir_fd: None = None,
    follow_symlinks: bool = True,
) -> None:
    if not follow_symlinks:
        raise NotImplementedError("utime: follow_symlinks unavailable on this platform")
    if times is not None and ns is not None:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    if times is not None:
        if not isinstance(times, tuple) or len(times) != 2:
            raise TypeError("utime: 'times' must be either a tuple of two ints or None")
        ns = [int(seconds // 1) * _BILLION + int(seconds % 1 * 1e9) for seconds in times]
    _system.set_times(
        _path("utime", path, dir_fd, also=" or integer"), *(ns or [time.time_ns()] * 2)
    )


def symlink(src: Any, dst: Any, target_is_directory: bool = False, *, dir_fd: None = None) -> None:
    src = _path("symlink", src, name="src")
    target = src.decode("utf-8", "surrogateescape") if isinstance(src, bytes) else src
    _system.make_link(src, target, _path("symlink", dst, dir_fd, name="dst"))


def readlink(path: Any, *, dir_fd: None = None) -> Any:
    path = _path("readlink", path, dir_fd)
    return _like(path, _system.read_link(path))


def open(path: Any, flags: int, mode: int = 0o777, *, dir_fd: None = None) -> int:
    return int(_system.open_path(_path("open", path, dir_fd), flags, mode))


def truncate(path: Any, length: int) -> None:
    if isinstance(path, int):
        ftruncate(path, length)
        return
    fd = open(path, O_WRONLY)
    try:
        ftruncate(fd, length)
    finally:
        close(fd)


def fsync(fd: Any) -> None:
    _system.sync(fd if isinstance(fd, int) else fd.fileno())


fdatasync = fsync


def dup(fd: int, /) -> int:
    return int(_system.duplicate(fd, -1))


def dup2(fd: int, fd2: int, inheritable: bool = True) -> int:
    return fd2 if fd == fd2 else int(_system.duplicate(fd, fd2))


def pipe() -> Any:
    return _system.connected_pair(False)


def umask(mask: int, /) -> int:
    previous: int = _system.replace_umask(mask & 0o777)
    return previous if previous >= 0 else int(_told("self/status").split("Umask:")[1][:5], 8)


def _told(name: str) -> str:
    """What Linux says in that file of `/proc`."""
    if not access("/proc/self", F_OK):
        raise NotImplementedError(f"Twinpath does not support a system without /proc/{name} yet")
    fd = open(f"/proc/{name}", O_RDONLY)
    try:
        return str(read(fd, 4096).decode(errors="replace").strip())
    finally:
        close(fd)


def _statistics() -> list[str]:
    """The process's, from the third on. The second is a name, and may hold anything."""
    return _told("self/stat").rpartition(")")[2].split()


def getppid() -> int:
    return int(_statistics()[1])


def times() -> Any:
    user, system = (int(ticks) / _TICKS for ticks in _statistics()[11:13])
    return times_result((user, system, 0.0, 0.0, time.monotonic()))


def uname() -> Any:
    names = [_told(f"sys/kernel/{name}") for name in ("ostype", "hostname", "osrelease", "version")]
    machine = _system.architecture().lower()
    return uname_result([*names, _MACHINES.get(machine, machine)])


def waitpid(pid: int, options: int, /) -> NoReturn:
    """None can have been started."""
    raise OSError(ECHILD, strerror(ECHILD))


def wait() -> NoReturn:
    waitpid(-1, 0)


def get_inheritable(fd: int, /) -> bool:
    """No child process can be started, but it would get the first three."""
    get_blocking(fd)
    return fd < 3


def get_terminal_size(fd: int = 1, /) -> NoReturn:
    """Neither VM can ask the terminal. Callers fall back as they do for a pipe."""
    raise OSError(ENOTTY, strerror(ENOTTY))


def putenv(name: Any, value: Any, /) -> None:
    """No child process can be started, so `os.environ` is all that needs to change."""
    if _like(name, "=") in name or not name:
        raise ValueError("illegal environment variable name")
    if _like(name, "\0") in name or _like(value, "\0") in value:
        raise ValueError("embedded null byte")


def unsetenv(name: Any, /) -> None:
    putenv(name, name[:0])


_IMPORTED = ("EACCES", "ECHILD", "ENOTTY", "missing", "record_type", "time")
__all__ = [name for name in globals() if name[0] != "_" and name not in _IMPORTED]
