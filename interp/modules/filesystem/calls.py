"""The `_system` module, on which `library/posix.py` builds, and `errno`.

A path here is what `fspath` gave. Each call makes the checks that one host or the other leaves out.
"""

from __future__ import annotations

import errno
import os
from errno import EEXIST, EINVAL, EISDIR, ENOTDIR, ENOTEMPTY
from stat import S_IFIFO, S_IFREG

from interp import arguments, memory
from interp.engine import Engine
from interp.modules.filesystem import carried, descriptors, entropy, failures, masks, paths, state
from interp.modules.filesystem.descriptors import DiskFile
from interp.modules.filesystem.paths import Path
from interp.modules.registry import BuiltinModule
from interp.objects import errors, text_codecs
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes, data_of, new_byte_string
from interp.objects.dicts import W_Dict
from interp.objects.ints import W_Int
from interp.objects.lists import W_List
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.table import W_Table
from translator.restricted import binary, files, host, surroundings
from translator.restricted.arrays import Array, new_array
from translator.restricted.context import current

MODULE = BuiltinModule("_system", home=__name__)
_NAMES_BY_NUMBER = W_Table()


def _start_errno(w_members: W_Dict) -> None:
    w_names = W_Dict()
    w_names.put_all(_NAMES_BY_NUMBER)
    w_members.put(new_str("errorcode"), w_names)


ERRNO = BuiltinModule("errno", _start_errno, home=__name__)
for _number, _name in errno.errorcode.items():
    _NAMES_BY_NUMBER.put(W_Int(_number), intern(_name))
for _name in filter(str.isupper, vars(errno)):
    ERRNO.constant(_name, W_Int(getattr(errno, _name)))
for _name in "RDONLY WRONLY RDWR ACCMODE APPEND CREAT EXCL TRUNC CLOEXEC NONBLOCK".split():
    MODULE.constant(f"O_{_name}", W_Int(getattr(os, f"O_{_name}")))


def _split(text: str, separator: str) -> list[str]:
    parts: list[str] = []
    start = 0
    while start < len(text):
        end = host.str_find(text, separator, start)
        end = len(text) if end < 0 else end
        if end > start:
            parts.append(text[start:end])
        start = end + 1
    return parts


def _numbers(status: Array[int]) -> W_List:
    w_numbers = W_List()
    for number in status:
        w_numbers.add_word(number)
    return w_numbers


@MODULE.function()
def fspath(w_path: W_Root, complaint: str = "expected str, bytes or os.PathLike object") -> W_Root:
    return paths.fspath(w_path, complaint)


@MODULE.function()
def strerror(number: int, /) -> str:
    return failures.message_for(number)


@MODULE.function()
def status(w_path: W_Root, follows_link: bool, /) -> W_List:
    return _numbers(Path(w_path).identified_status(follows_link))


@MODULE.function()
def mode_of(w_path: W_Root, follows_link: bool, /) -> int:
    return Path(w_path).status(follows_link)[paths.MODE]


@MODULE.function()
def descriptor_status(number: int, /) -> W_List:
    file, known = descriptors.file_at(number), new_array(int, paths.STATUS_LENGTH)
    known[paths.MODE] = S_IFIFO | 0o600
    if isinstance(file, DiskFile):
        state.settle_disk()
        known[paths.MODE] = S_IFREG | 0o600
        if file.path.find_status(True) is not None:
            known = file.path.identified_status(True)
        known[paths.SIZE] = max(files.file_size(file.handle), 0)
    return _numbers(known)


def _entries(path: Path) -> list[str]:
    if not paths.is_folder(path.status(True)):
        raise path.error(ENOTDIR)
    if carried.is_inside(path.absolute):
        return carried.entries(path.absolute)
    listing = files.path_list(path.absolute)
    if listing is None:
        raise path.failure()
    return _split(listing, files.SEPARATOR)


@MODULE.function()
def entries(w_path: W_Root, /) -> W_List:
    w_names = W_List()
    for entry in _entries(Path(w_path)):
        path = entry[: len(entry) - 1] if entry.endswith("/") else entry
        w_names.add(new_str(arguments.from_utf16(path[path.rfind("/") + 1 :])))
    return w_names


@MODULE.function()
def getcwd() -> str:
    return arguments.from_utf16(paths.working_folder())


@MODULE.function()
def change_folder(w_path: W_Root, /) -> None:
    path = Path(w_path)
    if not paths.is_folder(path.status(True)):
        raise path.error(ENOTDIR)
    current(Engine).files.folder = path.resolved()


def _parent_problem(path: Path) -> int:
    """The error number, or 0 if the path is in a folder."""
    parent = Path(new_str(arguments.from_utf16(paths.parent_of(path.absolute))))
    known = parent.find_status(True)
    return parent.last_number() if known is None else 0 if paths.is_folder(known) else ENOTDIR


@MODULE.function()
def make_folder(w_path: W_Root, permissions: int, /) -> None:
    path = Path(w_path)
    problem = _parent_problem(path) if paths.own_status(path.absolute) is None else EEXIST
    if problem != 0:
        raise path.error(problem)
    permissions = masks.masked(permissions)
    wanted = files.USUAL_PERMISSIONS if permissions == 0o777 else permissions
    if not files.path_make_folder(path.absolute, wanted):
        raise path.failure()
    masks.restore_bits(path, permissions)


@MODULE.function()
def replace_umask(mask: int, /) -> int:
    known = current(Engine).files
    previous, known.umask = known.umask, mask
    return previous


@MODULE.function()
def remove(w_path: W_Root, is_folder: bool, /) -> None:
    path = Path(w_path)
    if paths.is_folder(path.status(False)) != is_folder:
        raise path.error(ENOTDIR if is_folder else EISDIR)
    if not files.path_remove(path.absolute, is_folder):
        number = path.last_number()
        raise path.error(ENOTEMPTY if is_folder and len(_entries(path)) > 0 else number)


@MODULE.function()
def rename(w_old: W_Root, w_new: W_Root, /) -> None:
    problem = _rename(Path(w_old), Path(w_new))
    if problem != 0:
        raise failures.os_error(problem, w_old, w_new)


def _rename(old: Path, new: Path) -> int:
    moved = paths.own_status(old.absolute)
    if moved is None:
        return old.last_number()
    replaced = paths.own_status(new.absolute)
    if replaced is None:
        if (problem := _parent_problem(new)) != 0:
            return problem
    elif paths.is_folder(moved) != paths.is_folder(replaced):
        return ENOTDIR if paths.is_folder(moved) else EISDIR
    if paths.is_folder(moved):
        if old.resolved() == new.resolved():
            return 0
        if new.resolved().startswith(old.resolved() + "/"):
            return EINVAL
        if replaced is not None and not files.path_remove(new.absolute, True):
            return ENOTEMPTY
    return 0 if files.path_rename(old.absolute, new.absolute) else old.last_number()


@MODULE.function()
def set_permissions(w_path: W_Root, permissions: int, /) -> None:
    path = Path(w_path)
    if not files.path_set_permissions(path.absolute, permissions & 0o7777):
        raise path.failure()


@MODULE.function()
def set_times(w_path: W_Root, accessed_ns: int, modified_ns: int, /) -> None:
    path = Path(w_path)
    if not files.path_set_times(path.resolved(), accessed_ns, modified_ns):
        raise failures.os_error(path.last_number())


@MODULE.function()
def make_link(w_target: W_Root, target: str, w_path: W_Root, /) -> None:
    path = Path(w_path)
    if not files.path_make_link(path.absolute, paths.to_host(target)):
        raise failures.os_error(path.last_number(), w_target, w_path)


@MODULE.function()
def read_link(w_path: W_Root, /) -> str:
    path = Path(w_path)
    if not paths.is_link(path.status(False)):
        raise path.error(EINVAL)
    target = files.path_read_link(path.absolute)
    if target is None:
        raise path.failure()
    return arguments.from_utf16(target)


@MODULE.function()
def open_path(w_path: W_Root, flags: int, permissions: int, /) -> int:
    return masks.open_path(Path(w_path), flags, permissions)


@MODULE.function()
def close(fd: int) -> None:
    descriptors.close(fd)


@MODULE.function()
def read(number: int, count: int, /) -> W_Bytes:
    if count < 0:
        raise failures.os_error(EINVAL)
    return new_byte_string(descriptors.file_at(number).read(count))


@MODULE.function()
def write(number: int, w_data: W_Root, /) -> int:
    data = data_of(w_data)
    return descriptors.file_at(number).write_some(binary.data_to_bytes(data), len(data))


@MODULE.function()
def lseek(number: int, offset: int, whence: int, /) -> int:
    return descriptors.file_at(number).seek(offset, whence)


@MODULE.function()
def ftruncate(number: int, size: int, /) -> None:
    descriptors.disk_file_at(number).truncate(size)


@MODULE.function()
def sync(number: int, /) -> None:
    descriptors.disk_file_at(number).sync()


@MODULE.function()
def duplicate(number: int, target: int, /) -> int:
    return descriptors.duplicate(number, target)


@MODULE.function()
def isatty(number: int, /) -> bool:
    return descriptors.is_terminal(number)


@MODULE.function()
def urandom(count: int, /) -> W_Bytes:
    if count < 0:
        raise errors.value_error("negative argument not allowed")
    memory.require(count, 2)
    data = entropy.read(count)
    if data is None:
        raise errors.unsupported("os.urandom on a system without /dev/urandom")
    return new_byte_string(data)


@MODULE.function()
def environment() -> W_Dict:
    """In bytes. A VM may have garbled what is not ASCII, and then the system is asked."""
    w_variables = W_Dict()
    for name in _split(surroundings.environment_names(), "="):
        value = host.environment(name)
        if value is not None:
            if arguments.REPLACEMENT in name + value and (w_raw := _raw_environment()) is not None:
                return w_raw
            w_variables.put(_encoded(name), _encoded(value))
    return w_variables


def _encoded(units: str) -> W_Root:
    return new_byte_string(text_codecs.encode(arguments.from_utf16(units), "utf-8", "replace"))


def _raw_environment() -> W_Dict | None:
    path = Path(W_Str("/proc/self/environ"))
    if path.find_status(True) is None:
        return None
    number, block = descriptors.open_path(path, os.O_RDONLY, 0), ""
    while (data := descriptors.file_at(number).read(1 << 20)) != "":
        block += data
    descriptors.close(number)
    w_variables = W_Dict()
    for entry in _split(block, "\0"):
        if (end := entry.find("=")) > 0:
            w_variables.put(new_byte_string(entry[:end]), new_byte_string(entry[end + 1 :]))
    return w_variables


@MODULE.function()
def getpid() -> int:
    return surroundings.process_id()


@MODULE.function()
def architecture() -> str:
    return surroundings.architecture()


@MODULE.function()
def cpu_count() -> int:
    return surroundings.processor_count()


@MODULE.function()
def _exit(status: int) -> None:
    state.settle_disk()
    surroundings.end_process(status & 0xFF)
