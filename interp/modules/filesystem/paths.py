"""Paths: converting them for the host, resolving them, and asking what is there."""

from __future__ import annotations

from errno import ELOOP, ENOENT, ENOTDIR
from stat import S_IFDIR, S_IFLNK
from typing import Final

from interp import arguments
from interp.code import CARRIED_ROOT
from interp.engine import Engine
from interp.modules.filesystem import carried, failures, state
from interp.objects import errors, special, text_codecs
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import W_Bytes
from interp.objects.code_points import point_at, width_at
from interp.objects.strings import W_Str, intern
from interp.objects.texts import W_Text
from translator.restricted import files, host
from translator.restricted.arrays import Array, new_array
from translator.restricted.context import current
from translator.restricted.words import wrap_add, wrap_mul

MODE, INODE, SIZE, STATUS_LENGTH = 0, 1, 6, 10
_KIND_BITS = 0o170000
_MOST_LINKS = 40
_FSPATH = intern("__fspath__")


def fspath(w_path: W_Root, complaint: str = "expected str, bytes or os.PathLike object") -> W_Root:
    if isinstance(w_path.plain(), W_Text):
        return w_path
    w_method, name = special.find(w_path, _FSPATH), errors.type_name(w_path)
    if w_method is None:
        raise errors.type_error(f"{complaint}, not {name}")
    w_result = special.invoke(w_method, w_path)
    if isinstance(w_result.plain(), W_Text):
        return w_result
    given = errors.type_name(w_result)
    raise errors.type_error(f"expected {name}.__fspath__() to return str or bytes, not {given}")


def to_host(text: str) -> str:
    """The same code points in UTF-16."""
    builder, offset = host.builder_new(), 0
    while offset < len(text):
        point = point_at(text, offset)
        if point > 0xFFFF:
            host.builder_add_unit(builder, 0xD7C0 + (point >> 10))
            point = 0xDC00 | point & 0x3FF
        host.builder_add_unit(builder, point)
        offset += width_at(text, offset)
    return host.builder_text(builder)


def working_folder() -> str:
    """As the host spells it. Neither VM can change its own, so every path is made absolute."""
    known = current(Engine).files
    folder = known.folder
    if folder is None:
        folder = known.folder = _starting_folder()
    return folder


def _starting_folder() -> str:
    folder = files.starting_folder()
    if folder is not None and arguments.REPLACEMENT in folder:
        folder = files.path_read_link("/proc/self/cwd")
    if folder is None:
        raise failures.os_error(ENOENT)
    return folder


def is_folder(status: Array[int] | None) -> bool:
    return status is not None and status[MODE] & _KIND_BITS == S_IFDIR


def is_link(status: Array[int] | None) -> bool:
    return status is not None and status[MODE] & _KIND_BITS == S_IFLNK


def own_status(path: str) -> Array[int] | None:
    """That of a link itself."""
    if carried.is_inside(path):
        return _carried_status(path)
    text = files.path_status(path)
    if text is None:
        return None
    status, field, sign = new_array(int, STATUS_LENGTH), 0, 1
    for offset in range(len(text)):
        if text[offset] == " ":
            field, sign = field + 1, 1
        elif text[offset] == "-":
            sign = -1
        else:
            status[field] = wrap_add(wrap_mul(status[field], 10), sign * (ord(text[offset]) - 48))
    return status


def _carried_status(path: str) -> Array[int] | None:
    status, content = new_array(int, STATUS_LENGTH), carried.content(path)
    status[MODE], status[SIZE] = carried.mode(path), 0 if content is None else len(content)
    return None if status[MODE] == 0 else status


def _absolute(path: str) -> str:
    """What a package looks for beside its files, and the program does not carry, is looked for
    where it would be if the program had started in its import root."""
    if not carried.is_inside(path):
        return path if path.startswith("/") else f"{working_folder()}/{path}"
    path = carried.without_dots(path)
    return path if carried.mode(path) != 0 else _starting_folder() + path[len(CARRIED_ROOT) :]


def parent_of(path: str) -> str:
    return path[: max(path.rfind("/"), 1)]


class Path:
    """What a program gave as a path."""

    w_given: Final[W_Root]
    absolute: Final[str]  # as the host spells it
    must_be_folder: Final[bool]

    def __init__(self, w_given: W_Root) -> None:
        """`w_given` is what `fspath` gave."""
        w_text = w_given.plain()
        assert isinstance(w_text, W_Text)
        text = w_text.text
        if isinstance(w_text, W_Bytes):
            text = text_codecs.decode(text, "utf-8", "surrogateescape")
        if "\0" in text:
            raise errors.value_error("embedded null byte")
        if text == "":
            raise failures.os_error(ENOENT, w_given)
        state.settle_disk()
        end = len(text)
        while end > 1 and text[end - 1] == "/":
            end -= 1
        self.w_given = w_given
        self.must_be_folder = end < len(text)
        self.absolute = _absolute(to_host(text[:end]))

    def error(self, number: int) -> OperationError:
        return failures.os_error(number, self.w_given)

    def last_number(self) -> int:
        """The CLR and the newer JDKs do not tell a missing folder from a file in its place."""
        number = failures.last_number()
        if number == ENOENT:
            path = parent_of(self.absolute)
            while (status := own_status(path)) is None and path != "/":
                path = parent_of(path)
            if is_link(status):
                status = own_status(self._resolved(path))
            if status is not None and not is_folder(status):
                return ENOTDIR
        return number

    def failure(self) -> OperationError:
        return self.error(self.last_number())

    def resolved(self) -> str:
        """The path with no link, dot or pair of dots in it, as far as it exists."""
        return self._resolved(self.absolute)

    def _resolved(self, path: str) -> str:
        done, rest, links = "", path + "/", 0
        while rest != "":
            name, rest = rest[: rest.find("/")], rest[rest.find("/") + 1 :]
            if name == "..":
                done = done[: max(done.rfind("/"), 0)]
            elif name != "" and name != ".":
                step = f"{done}/{name}"
                target = files.path_read_link(step) if is_link(own_status(step)) else None
                if target is None:
                    done = step
                else:
                    done, rest = "" if target.startswith("/") else done, f"{target}/{rest}"
                    links += 1
                    if links > _MOST_LINKS:
                        raise self.error(ELOOP)
        return "/" if done == "" else done

    def find_status(self, follows_link: bool) -> Array[int] | None:
        status = own_status(self.absolute)
        if is_link(status) and (follows_link or self.must_be_folder):
            return own_status(self.resolved())
        return status

    def status(self, follows_link: bool) -> Array[int]:
        status = self.find_status(follows_link)
        if status is None:
            raise self.failure()
        if self.must_be_folder and not is_folder(status):
            raise self.error(ENOTDIR)
        return status

    def identified_status(self, follows_link: bool) -> Array[int]:
        """Where the host tells no inode, a hash of the real path tells files apart."""
        status = self.status(follows_link)
        if status[INODE] == 0:
            status[INODE] = W_Str(self.absolute if is_link(status) else self.resolved()).to_hash()
        return status
